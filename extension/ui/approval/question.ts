// Renders a prompt. The headline holds only facts from the gateway. Text that a page or a model
// wrote is shown below it, as a quotation.

import type {
  HandOver,
  PreviewKind,
  PreviewRow,
  Prompt,
  PromptElement,
  PromptItem,
  RuleNote,
} from "../../shared/wire";
import { h, type Child } from "../dom";

/** By Cedar action: what the client wants to do, and what the item's text is. */
const WORDS: Record<string, [verb: string, text: string] | undefined> = {
  click: ["click on", "Input"],
  type: ["type on", "Text"],
  scroll: ["scroll or point on", "Input"],
  open: ["open", "Text"],
  send: ["send a request from", "Text"],
  close: ["close a tab of", "Text"],
  capture: ["take a screenshot of", "Text"],
  spawn: ["start another agent on", "Prompt"],
  read: ["read", "Text"],
  inspect: ["list your tabs", "Text"],
};

const PREVIEW_TERMS: Record<PreviewKind, string> = {
  dialog: "Dialog",
  field: "Field",
  row: "Row",
  selected: "Selected",
};

/** More hosts than this go behind a disclosure. */
const FEW_HOSTS = 6;

export function headline({ client, items, handOver }: Prompt): Child[] {
  if (handOver) {
    return [
      h("b", "", client),
      " asks for your help on",
      h("span", "origin", " ", handOver.origin),
    ];
  }
  const [first] = items;
  const origins = new Set(items.map(({ origin }) => origin));
  const actions = new Set(items.map(({ action }) => action));
  const what = first && actions.size === 1 ? verbOf(first) : "act on";
  const where = origins.size > 1 ? `${origins.size} sites` : first?.origin;
  return [h("b", "", client), ` wants to ${what}`, where ? h("span", "origin", " ", where) : null];
}

export function details(prompt: Prompt): Child[] {
  const { items, handOver, preview, stopped } = prompt;
  if (handOver) return [request(handOver)];
  const cards = items.map((item, index) =>
    h(
      "section",
      "card item",
      items.length > 1 &&
        h("h2", "", `${index + 1} of ${items.length}: ${verbOf(item)} ${item.origin ?? ""}`),
      ...warnings(item),
      h("dl", "", ...facts(item)),
    ),
  );
  const notice =
    "This request was stopped before it reached the server. “Allow once” admits it on the " +
    "client’s next action in that tab.";
  return [
    stopped && h("p", "notice warn item", notice),
    ...cards.slice(0, 1),
    preview.length > 0 && previewCard(preview),
    ...cards.slice(1),
    scopeCard(prompt),
  ];
}

/** What "Allow once" covers, in a few words for its button. */
export function onceCovers(prompt: Prompt): string {
  if (prompt.stopped) return "On the client’s next action";
  const more = [
    prompt.lifts.length > 0 && "its requests",
    coversConfirmation(prompt) && "one confirmation",
  ].filter(Boolean);
  return more.length > 0 ? `With ${more.join(" and ")}` : "Only what is shown here";
}

/**
 * "Always allow" is offered exactly when no `forbid` asks. A step that carries text from another
 * site passes nothing on.
 */
function coversConfirmation({ control, always, stopped, items }: Prompt): boolean {
  const carriesText = items.every(({ carries }) => carries.length > 0);
  return control !== null && always === null && !stopped && !carriesText;
}

function scopeCard(prompt: Prompt): Child {
  const lifts = prompt.lifts.length > 0 && [
    h("p", "", "Lets the page send what these rules ask about:"),
    ...prompt.lifts.map(ruleNote),
  ];
  const confirmation =
    coversConfirmation(prompt) &&
    h("p", "", "Covers one confirmation, in a dialog that this opens, within 30 s.");
  if (!lifts && !confirmation) return null;
  return h(
    "section",
    "card item",
    h("h2", "", "“Allow once” also"),
    confirmation,
    ...(lifts || []),
  );
}

function previewCard(rows: PreviewRow[]): HTMLElement {
  const described = rows.flatMap(({ kind, label, text }) => [
    h("dt", "", label ? h("q", "", h("bdi", "", label)) : PREVIEW_TERMS[kind]),
    h(
      "dd",
      "",
      ...(text === null
        ? [h("span", "muted", "secret, not shown")]
        : quotation(PREVIEW_TERMS[kind], text)),
    ),
  ]);
  const card = h("section", "card item", h("h2", "", "On the page"), h("dl", "", ...described));
  card.id = "preview";
  return card;
}

function ruleNote({ id, reason }: RuleNote): HTMLElement {
  return h("p", "", reason && `${reason} `, h("code", "", id));
}

function request({ origin, reason }: HandOver): HTMLElement {
  const warning =
    "A model wrote the request below, and a page may have told it what to write. Enter a password " +
    `or code only if it belongs to ${origin}. No client can read or use the tab until you answer.`;
  return h(
    "section",
    "card item",
    h("p", "notice warn", warning),
    h("dl", "", h("dt", "", "Request"), h("dd", "", ...quotation("Request", reason))),
  );
}

function verbOf({ action, post }: PromptItem): string {
  return post && action !== "send" ? "send a form to" : (WORDS[action]?.[0] ?? action);
}

function warnings({ carries, element }: PromptItem): Child[] {
  return [
    carries.length > 0 && h("p", "notice warn", "This sends text from ", ...hosts(carries)),
    element?.secret === true && h("p", "notice warn", "This is a password or other secret field."),
  ];
}

function facts(item: PromptItem): Child[] {
  const { top, url, method, element, text, hasRead, rules } = item;
  const row = (term: string, ...content: Child[]): Child[] => [
    h("dt", "", term),
    h("dd", "", ...content),
  ];
  const [relation, place] =
    item.action === "open" ? ["From", "a page of "] : ["Inside", "a frame on "];
  const noted = rules.map(ruleNote);
  return [
    top === null ? [] : row(relation, place, h("b", "", top)),
    element === null ? [] : row("Element", ...describe(element)),
    method === null ? [] : row("Method", h("b", "", method.toUpperCase())),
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
  box.role = "group";
  box.ariaLabel = label;
  const lines = text.split("\n").length;
  const size = `${text.length.toLocaleString("en")} characters${lines > 1 ? `, ${lines} lines` : ""}`;
  const long = text.length > 120 || lines > 3;
  // Only a box that may scroll is a stop for Tab, or a long form would bury the buttons.
  if (long) box.tabIndex = 0;
  return [box, long && h("p", "muted small", size)];
}

function hosts(names: string[]): Child[] {
  const list = (some: string[]): HTMLElement => h("b", "", some.join(", "));
  if (names.length <= FEW_HOSTS) return [list(names)];
  const rest = names.slice(FEW_HOSTS);
  const more = h("details", "", h("summary", "", `and ${rest.length} more`), list(rest));
  return [list(names.slice(0, FEW_HOSTS)), more];
}
