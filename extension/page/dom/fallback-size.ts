// Chrome gives a tab that was reloaded after a discard no size until it is shown, and an extension
// cannot give it one without raising it. Such a page is lent a size, so that it can be read.

export const FALLBACK_SIZE = { width: 1280, height: 800 };

/** The transform makes fixed boxes follow the root. The rule ends once the tab has a real size. */
const FALLBACK_RULE = `@media (width: 0) { :root {
  width: ${FALLBACK_SIZE.width}px !important;
  height: ${FALLBACK_SIZE.height}px !important;
  transform: scale(1) !important;
} }`;

let sheet: CSSStyleSheet | undefined;

export function hasZeroViewport(): boolean {
  return window === top && innerWidth === 0;
}

export function applyFallbackSize(): void {
  if (sheet || !hasZeroViewport()) return;
  sheet = new CSSStyleSheet();
  sheet.replaceSync(FALLBACK_RULE);
  document.adoptedStyleSheets.push(sheet);
}
