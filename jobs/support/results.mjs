// The only file that knows the formats of a tool's result.

/**
 * @typedef {import("./controls.mjs").Control} Control
 *
 * @typedef {object} Result What one call showed.
 * @property {number} characters All of it, as the client received it.
 * @property {string} printed Its text block.
 * @property {{code: string, message: string, acted?: string, reason?: string}} [error]
 * @property {number} [stepsDone] How many steps ran before the error.
 * @property {string} text A page's text, or the lines of it that changed, without refs.
 * @property {boolean} [isNewPage] The text starts at the top of the page.
 * @property {boolean} [isWholePage] It also runs to the end.
 * @property {number} [nextOffset] Where that text goes on, if it was cut.
 * @property {string} [note] What was left out of it.
 * @property {Control[]} controls
 * @property {{text: string, href: string}[]} links
 * @property {{tabId: number, url: string}[]} tabs
 * @property {number[]} openedTabs
 */

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const TAB = new RegExp(String.raw`^tab (\d+) ${QUOTED} (\S+).*$`, "m");
const LISTED = new RegExp(String.raw`^(@e\d+) (\S+) (${QUOTED})(.*)$`, "gm");
const NEARBY = new RegExp(`nearby=(${QUOTED})`);
const HREF = new RegExp(`href=(${QUOTED}|\\S+)`);
const ROLE =
  "button|link|generic|textbox|combobox|checkbox|radio|menu\\w*|list\\w+|tab|cell|\\w+box";
const REF = new RegExp(String.raw`\[(@e\d+)(?: (${ROLE}))?(?: ((?:[^[\]]|\[[^\]]*\])*))?\]`, "g");
const STATE = /\[(?:selected|current|expanded|collapsed|pressed|invalid|disabled)\]|\*\*/g;

/**
 * @param {{content: {text: string}[], structuredContent?: any, isError?: boolean}} raw
 * @returns {Result}
 */
export function parseResult(raw) {
  const printed = raw.content[0].text;
  const { structuredContent, isError } = raw;
  const shown = structuredContent ? fromJson(structuredContent) : fromText(printed, isError);
  return { characters: JSON.stringify(raw).length, printed, ...shown };
}

/** @param {any} value */
function fromJson({ error, page, elements = [], tab, tabs = [], result }) {
  const { acted, reason } = error?.details ?? {};
  const links = elements.filter(({ href }) => href).map(({ name, href }) => ({ text: name, href }));
  return {
    error: error && { code: error.code, message: error.message, acted, reason },
    text: page?.text ?? "",
    nextOffset: page?.truncated ? page.offset + page.returnedCharacters : undefined,
    note: page?.note,
    controls: [...elements, ...(error?.details?.candidates ?? [])],
    links: [...(page?.links ?? []), ...links],
    tabs: tab ? [tab] : tabs,
    openedTabs: (result?.openedTabs ?? []).map((opened) => opened.tabId),
  };
}

/**
 * @param {string} printed
 * @param {boolean} [isError]
 */
function fromText(printed, isError) {
  const [, inside = "", note = ""] =
    /\[UNTRUSTED\]\n([^]*)\n\[END UNTRUSTED\](.*)/s.exec(printed) ?? [];
  const field = (name) => new RegExp(`\\b${name}="?(\\w+)`).exec(printed)?.[1];
  const acted = field("stepActed") ?? field("acted");
  const [, code, message] = /^(\w+): (.*)/.exec(printed) ?? [];
  const [tab, changes] = [TAB.exec(inside), /^Changed:\n/m.exec(inside)];
  const start = changes ?? tab;
  const text = start ? inside.slice(start.index + start[0].length).trimStart() : "";
  const nextOffset = Number(/goes on: .*offset (\d+)/.exec(note)?.[1]) || undefined;
  const isNewPage = !changes && text !== "";
  return {
    error: isError ? { code, message, acted, reason: field("reason") } : undefined,
    stepsDone: Number(/Stopped with (\d+)/.exec(message)?.[1] ?? 0),
    text: text.replace(REF, ""),
    isNewPage,
    isWholePage: isNewPage && !nextOffset,
    nextOffset,
    note,
    controls: [...listedControls(inside), ...text.split("\n").flatMap(controlsInLine)],
    links: listedControls(inside)
      .filter(({ href }) => href)
      .map(({ name, href }) => ({ text: name, href })),
    tabs: tab ? [{ tabId: Number(tab[1]), url: tab[2] }] : [],
    openedTabs: [...inside.matchAll(/^(?:\d+: )?opened tab (\d+)/gm)].map(([, id]) => Number(id)),
  };
}

/**
 * @param {string} text
 * @returns {Control[]}
 */
function listedControls(text) {
  return [...text.matchAll(LISTED)].map(([, ref, role, name, rest]) => {
    const nearby = JSON.parse(NEARBY.exec(rest)?.[1] ?? '""');
    const href = HREF.exec(rest)?.[1].replace(/^".*"$/, (quoted) => JSON.parse(quoted));
    return { ref, role, name: JSON.parse(name), nearby, href };
  });
}

/**
 * A ref that gives no name belongs to the words before it. For a field, those end in its value.
 * @param {string} line
 * @param {number} at
 * @param {string[]} lines
 * @returns {Control[]}
 */
function controlsInLine(line, at, lines) {
  const bare = (text) =>
    text
      .replace(REF, "")
      .replace(STATE, "")
      .replace(/^\s*(?:-|#+) /, "")
      .trim();
  let from = 0;
  return [...line.matchAll(REF)].map(({ 0: whole, 1: ref, 2: role, 3: name, index }) => {
    const before = bare(line.slice(from, index).split("|").at(-1)).replace(
      /\[label: (.*?)\]/g,
      "$1",
    );
    from = index + whole.length;
    const nearby = bare(line);
    const [, ticked] = /^\[[x ]\](.*)/.exec(before) ?? [];
    if (ticked !== undefined)
      return { ref, role: role ?? "checkbox", name: name ?? ticked.trim(), nearby };
    if (!before.endsWith("]")) return { ref, role, name: name ?? before, nearby };
    const [, hint] = /\[placeholder: (.*)\]/.exec(before) ?? [];
    const label = before.replace(/\[.*/, "").trim() || bare(lines[at - 1] ?? "");
    const names = [label, hint].filter(Boolean).join(" ");
    return { ref, role: role ?? "textbox", name: name ?? names, nearby };
  });
}
