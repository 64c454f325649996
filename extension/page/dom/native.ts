// DOM access that markup cannot clobber. A form's controls shadow its properties by name, even in
// the isolated world: `<input name="firstChild">` turns `form.firstChild` into that input. So any
// node that may be a form is read through the prototype.
// https://html.spec.whatwg.org/multipage/forms.html#dom-form-nameditem

export function parentNodeOf(node: Node): ParentNode | null {
  return isForm(node) ? Reflect.get(Node.prototype, "parentNode", node) : node.parentNode;
}

export function firstChildOf(node: Node): Node | null {
  return isForm(node) ? Reflect.get(Node.prototype, "firstChild", node) : node.firstChild;
}

export function lastChildOf(node: Node): Node | null {
  return isForm(node) ? Reflect.get(Node.prototype, "lastChild", node) : node.lastChild;
}

export function nextSiblingOf(node: Node): Node | null {
  return isForm(node) ? Reflect.get(Node.prototype, "nextSibling", node) : node.nextSibling;
}

export function previousSiblingOf(node: Node): Node | null {
  return isForm(node) ? Reflect.get(Node.prototype, "previousSibling", node) : node.previousSibling;
}

export function tagOf(element: Element): string {
  return isForm(element) ? "form" : element.localName;
}

export function isElement(node: Node): node is Element {
  return isForm(node) || node.nodeType === ELEMENT_NODE;
}

export function isText(node: Node): node is Text {
  const type = node.nodeType;
  return type === TEXT_NODE || type === CDATA_SECTION_NODE;
}

export function attributeOf(element: Element, name: string): string | null {
  return ELEMENT.getAttribute.call(element, name);
}

export function attributeNames(element: Element): string[] {
  return ELEMENT.hasAttributes.call(element) ? ELEMENT.getAttributeNames.call(element) : [];
}

export function matches(element: Element, selector: string): boolean {
  return ELEMENT.matches.call(element, selector);
}

export function queryAll(element: Element, selector: string): NodeListOf<Element> {
  return ELEMENT.querySelectorAll.call(element, selector);
}

export function boxOf(element: Element): DOMRect {
  return ELEMENT.getBoundingClientRect.call(element);
}

/**
 * Whether the element has a box and is not inside skipped content. It may still be `visibility:
 * hidden`.
 * https://drafts.csswg.org/cssom-view/#dom-element-checkvisibility
 */
export function hasLayoutBox(element: Element): boolean {
  return ELEMENT.checkVisibility.call(element);
}

/** A `meta` element. Only the head is searched, since the body may be vast. */
export function metaOf(selector: string): Element | null {
  return (document.head as HTMLHeadElement | null)?.querySelector(`meta${selector}`) ?? null;
}

/** One of an element's scroll or client measures. */
export function scrollMetric(
  element: Element,
  name: `${"scroll" | "client"}${"Left" | "Top" | "Width" | "Height"}`,
): number {
  return Reflect.get(ELEMENT, name, element);
}

export type Root = Document | ShadowRoot;

export function rootOf(node: Node): Root {
  const root = Node.prototype.getRootNode.call(node);
  return root instanceof ShadowRoot ? root : document;
}

/** A property as the element's class defines it. */
export function nativeProperty<E extends Element, K extends keyof E>(element: E, key: K): E[K] {
  if (!(element instanceof HTMLFormElement)) return element[key];
  return Reflect.get(HTMLFormElement.prototype, key, element);
}

/** As `hasLayoutBox`, and not `visibility: hidden`. A person may still be unable to see it. */
export function isCssVisible(element: Element): boolean {
  return ELEMENT.checkVisibility.call(element, { checkVisibilityCSS: true });
}

/** The elements that an attribute such as `aria-labelledby` lists by id. */
export function idReferences(element: Element, name: string): Element[] {
  const ids = attributeOf(element, name)?.trim().split(/\s+/, 16) ?? [];
  return ids.flatMap((id) => rootOf(element).getElementById(id) ?? []);
}

export function isRootOrBody(element: Element): boolean {
  return element instanceof HTMLBodyElement || element instanceof HTMLHtmlElement;
}

function isForm(node: Node): boolean {
  return node instanceof Form;
}

/** Looked up once, because reading a global is slow in a page. */
const ELEMENT = Element.prototype;
const Form = HTMLFormElement;
const { ELEMENT_NODE, TEXT_NODE, CDATA_SECTION_NODE } = Node;
