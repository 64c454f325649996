// Tells a button from a plain link, whichever tag the page used.

import { attributeNames, attributeOf, boxOf, matches, queryAll } from "../dom/native";
import { hasClickHandlerHint, isControl, isLink, roleOf } from "./roles";

const BUTTON_CLASS = /(?:^|[\s_-])(?:btn|button)(?:$|\s)/i;
/** Pages mark a link that their script turns into a request: `data-method`, `data-confirm`. */
const REQUEST_ATTRIBUTE = /-(?:method|confirm|post|put|patch|delete)$/;
/** A taller box is a card or a row. */
const MAX_BUTTON_HEIGHT = 64;
const MIN_PADDING = 4;

/** A button, or a link or scripted element that is declared or drawn as one. */
export function isButtonLike(element: Element): boolean {
  if (roleOf(element) === "button") return true;
  if (!isLink(element) && (isControl(element) || !hasClickHandlerHint(element))) return false;
  if (BUTTON_CLASS.test(attributeOf(element, "class") ?? "")) return true;
  return isDrawnAsButton(element) && queryAll(element, "button, a, input").length === 0;
}

/** A link that only leads to another page. `url` is its destination. */
export function isPlainLink(element: Element, url: string): boolean {
  return (
    isLink(element) &&
    roleOf(element) === "link" &&
    leadsElsewhere(url) &&
    !isButtonLike(element) &&
    queryAll(element, "button, [role=button]").length === 0 &&
    !attributeNames(element).some((name) => REQUEST_ATTRIBUTE.test(name))
  );
}

/** A control that shows, hides or switches something, and so answers no question. */
export function isToggle(element: Element): boolean {
  return matches(
    element,
    "summary, [aria-pressed], [aria-expanded], [aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog])",
  );
}

/** A fragment counts only if it is a route, as in `#/orders`. */
function leadsElsewhere(url: string): boolean {
  const [page, fragment = ""] = url.split("#");
  return page !== document.URL.split("#")[0] || fragment.includes("/");
}

function isDrawnAsButton(element: Element): boolean {
  const style = getComputedStyle(element);
  if (parseFloat(style.paddingLeft) < MIN_PADDING) return false;
  const isFilled = !/^rgba\(.*, 0\)$/.test(style.backgroundColor);
  const isFramed = [style.borderTopWidth, style.borderLeftWidth].every((width) => width !== "0px");
  return (isFilled || isFramed) && boxOf(element).height <= MAX_BUTTON_HEIGHT;
}
