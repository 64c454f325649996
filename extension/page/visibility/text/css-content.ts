// Parses a computed `content` value, and spells counters.
// https://drafts.csswg.org/css-content/#content-property

export type ContentPart =
  | { type: "text"; text: string }
  | { type: "counter"; name: string; separator: string | null; style: string }
  | { type: "quote"; opens: boolean };

/** What is drawn, without pictures or the alternative after `/`. Chrome has resolved `attr()`. */
export function parseContent(content: string): ContentPart[] {
  const parts: ContentPart[] = [];
  for (const [token, name, inside = ""] of content.matchAll(TOKEN)) {
    if (token === "/") break;
    if (token.startsWith('"')) parts.push({ type: "text", text: unquote(token) });
    else if (token === "open-quote" || token === "close-quote")
      parts.push({ type: "quote", opens: token === "open-quote" });
    else if (name === "counter" || name === "counters") {
      const [counter = "", ...rest] = inside.match(ARGUMENT) ?? [];
      const separator = name === "counters" ? unquote(rest.shift() ?? '""') : null;
      parts.push({ type: "counter", name: counter, separator, style: rest[0] ?? "decimal" });
    }
  }
  return parts;
}

/** The strings in a computed value such as `quotes`. */
export function stringsIn(value: string): string[] {
  return (value.match(new RegExp(STRING, "g")) ?? []).map(unquote);
}

/**
 * A counter's value in a counter style. Null for a style that is not known here.
 * https://drafts.csswg.org/css-counter-styles/#predefined-counters
 */
export function formatCounter(value: number, style: string): string | null {
  if (style === "decimal") return String(value);
  if (style === "decimal-leading-zero") return String(value).padStart(2, "0");
  const symbol = SYMBOLS.get(style);
  if (symbol !== undefined) return symbol;
  const [, letterCase, system] = /^(lower|upper)-(alpha|latin|greek|roman)$/.exec(style) ?? [];
  if (!system) return null;
  if (value < 1 || (system === "roman" && value > 3999)) return String(value);
  const text =
    system === "roman" ? roman(value) : alphabetic(value, system === "greek" ? GREEK : LATIN);
  return letterCase === "upper" ? text.toUpperCase() : text;
}

const STRING = String.raw`"(?:[^"\\]|\\[^])*"`;
/** A string, a function with functions one level inside it, a keyword, or the slash. */
const TOKEN = new RegExp(
  String.raw`${STRING}|([\w-]+)\(((?:${STRING}|\((?:${STRING}|[^"()])*\)|[^"()])*)\)|[\w-]+|/`,
  "g",
);
const ARGUMENT = new RegExp(String.raw`${STRING}|[^\s,]+`, "g");

const LATIN = "abcdefghijklmnopqrstuvwxyz";
const GREEK = "αβγδεζηθικλμνξοπρστυφχψω";
const SYMBOLS = new Map(Object.entries({ none: "", disc: "•", circle: "◦", square: "▪" }));
const NUMERALS = Object.entries({
  ...{ m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90 },
  ...{ l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 },
});

/** https://drafts.csswg.org/cssom/#serialize-a-string */
function unquote(string: string): string {
  return string
    .slice(1, -1)
    .replace(/\\(?:([\da-f]{1,2}) ?|([^]))/g, (_all, code?: string, character?: string) =>
      code ? String.fromCharCode(parseInt(code, 16)) : (character ?? ""),
    );
}

function alphabetic(value: number, letters: string): string {
  let text = "";
  for (let rest = value; rest > 0; rest = Math.floor((rest - 1) / letters.length))
    text = letters.charAt((rest - 1) % letters.length) + text;
  return text;
}

function roman(value: number): string {
  let [text, rest] = ["", value];
  for (const [numeral, worth] of NUMERALS) {
    text += numeral.repeat(Math.floor(rest / worth));
    rest %= worth;
  }
  return text;
}
