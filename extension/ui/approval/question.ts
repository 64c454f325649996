// Renders a prompt. The headline holds only facts from the gateway. Text that a page or a model
// wrote is shown below it, as a quotation.

import type { Prompt, PromptElement, PromptItem } from "../../shared/wire";
import { h, type Child } from "../dom";

/** By Cedar action: what the client wants to do, and what the item's text is. */
const WORDS: Record<string, [verb: string, text: string] | undefined> = {
  click: ["click on", "Input"],
  type: ["type on", "Text"],
  scroll: ["scroll or point on", "Input"],
  open: ["open", "Text"],
  close: ["close a tab of", "Text"],
  capture: ["take a screenshot of", "Text"],
  spawn: ["start another agent on", "Prompt"],
  read: ["read", "Text"],
  inspect: ["list your tabs", "Text"],
};

/** More hosts than this go behind a disclosure. */
const FEW_HOSTS = 6;

export function headline({ client, items }: Prompt): Child[] {
  const [first] = items;
  const origins = new Set(items.map(({ origin }) => origin));
  const actions = new Set(items.map(({ action }) => action));
  const what = first && actions.size === 1 ? verbOf(first) : "act on";
  const where = origins.size > 1 ? `${origins.size} sites` : first?.origin;
  return [h("b", "", client), ` wants to ${what}`, where ? h("span", "origin", " ", where) : null];
}

export function details({ items }: Prompt): HTMLElement[] {
  return items.map((item, index) =>
    h(
      "section",
      "card item",
      items.length > 1 &&
        h("h2", "", `${index + 1} of ${items.length}: ${verbOf(item)} ${item.origin ?? ""}`),
      ...warnings(item),
      h("dl", "", ...facts(item)),
    ),
  );
}

function verbOf({ action, post }: PromptItem): string {
  return post ? "send a form to" : (WORDS[action]?.[0] ?? action);
}

function warnings({ carries, element }: PromptItem): Child[] {
  return [
    carries.length > 0 && h("p", "notice warn", "This sends text from ", ...hosts(carries)),
    element?.secret === true && h("p", "notice warn", "This is a password or other secret field."),
  ];
}

function facts(item: PromptItem): Child[] {
  const { top, url, element, text, hasRead, rules } = item;
  const row = (term: string, ...content: Child[]): Child[] => [
    h("dt", "", term),
    h("dd", "", ...content),
  ];
  const [relation, place] =
    item.action === "open" ? ["From", "a page of "] : ["Inside", "a frame on "];
  const noted = rules.map(({ id, reason }) =>
    h("p", "", reason && `${reason} `, h("code", "", id)),
  );
  return [
    top === null ? [] : row(relation, place, h("b", "", top)),
    element === null ? [] : row("Element", ...describe(element)),
    url === null ? [] : row("Address", ...quotation("Address", url)),
    text === null ? [] : row(WORDS[item.action]?.[1] ?? "Text", ...quotation("Text", text)),
    hasRead.length === 0 ? [] : row("Has read", ...hosts(hasRead)),
    row("Rule", ...(noted.length > 0 ? noted : ["No rule allows this yet."])),
  ].flat();
}

function describe({ role, name, submits }: PromptElement): Child[] {
  return [
    `${role} `,
    name ? h("q", "", h("bdi", "", name)) : h("span", "muted", "with no name"),
    submits && h("span", "muted", " · submits a form"),
  ];
}

/** The length is stated, since blank lines could push the rest of a text out of sight. */
function quotation(label: string, text: string): Child[] {
  if (text === "") return [h("span", "muted", "empty")];
  const box = h("pre", "quotation", text);
  box.tabIndex = 0;
  box.role = "group";
  box.ariaLabel = label;
  const lines = text.split("\n").length;
  const size = `${text.length.toLocaleString("en")} characters${lines > 1 ? `, ${lines} lines` : ""}`;
  return [box, (text.length > 120 || lines > 3) && h("p", "muted small", size)];
}

function hosts(names: string[]): Child[] {
  const list = (some: string[]): HTMLElement => h("b", "", some.join(", "));
  if (names.length <= FEW_HOSTS) return [list(names)];
  const rest = names.slice(FEW_HOSTS);
  const more = h("details", "", h("summary", "", `and ${rest.length} more`), list(rest));
  return [list(names.slice(0, FEW_HOSTS)), more];
}
