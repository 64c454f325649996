// A tab that is reloaded after a discard has a zero-sized viewport until it is shown, and an
// extension cannot change that without activating it. Its root gets a fallback size so that it can
// be read.

export const FALLBACK_SIZE = { width: 1280, height: 800 };

/**
 * The transform makes the root the containing block of fixed boxes. The media query stops matching
 * once the tab has a real size.
 */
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
