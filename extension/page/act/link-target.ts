// Where the `target` of a link or form leads.
// https://html.spec.whatwg.org/multipage/document-sequences.html#navigable-target-names

export function isOwnFrame(target: string | null): boolean {
  const own = ["", "_self", window.name.toLowerCase()];
  if (window === window.top) own.push("_parent", "_top");
  return own.includes(effectiveTarget(target).toLowerCase());
}

export function replacesPage(target: string | null): boolean {
  return isOwnFrame(target) || ["_parent", "_top"].includes(effectiveTarget(target).toLowerCase());
}

export function opensTab(target: string | null): boolean {
  const name = CSS.escape(effectiveTarget(target));
  return !replacesPage(target) && !document.querySelector(`:is(iframe, frame)[name="${name}"]`);
}

function effectiveTarget(target: string | null): string {
  if (target) return target;
  return document.querySelector("base[target]")?.getAttribute("target") ?? "";
}
