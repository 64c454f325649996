// The only way these pages make markup: strings become text nodes, never HTML.

export type Child = Node | string | null | false;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/** Only a person's click or key counts, not a script's. */
export function onPress(element: HTMLElement, listener: () => unknown): void {
  element.addEventListener("click", (event) => {
    if (event.isTrusted) listener();
  });
}

/** Shows the parts of a message that are in backticks as code. */
export function withCode(text: string): Child[] {
  return text.split("`").map((part, index) => (index % 2 ? h("code", "", part) : part));
}

/** "40 s", "5 min" or "2 h". */
export function formatDuration(milliseconds: number): string {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes <= 90 ? `${minutes} min` : `${Math.round(minutes / 60)} h`;
}
