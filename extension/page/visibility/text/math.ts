// Writes a formula on one line: `(a+b)/2`, `√(x)`, and marks for its scripts.
//
// The formula is MathML, or a drawing whose elements are named after MathML's, as in `mjx-mfrac` and
// `data-mml-node="mfrac"`. https://www.w3.org/TR/mathml-core/

import { MARK } from "../../../shared/wire";
import { attributeOf, boxOf, queryAll, tagOf } from "../../dom/native";

/** Gives the text of one number, name or operator. */
export type TokenReader = (token: Element) => string;

/** Whether the element is a whole formula, with nothing in it that must be walked. */
export function isFormula(element: Element): boolean {
  if (kindOf(element) !== "math" || queryAll(element, "*").length > MAX_ELEMENTS) return false;
  return queryAll(element, "a, input, select, textarea, iframe, object, embed").length === 0;
}

/** The MathML that a page keeps for screen readers beside this drawing of the same formula. */
export function formulaBeside(drawing: Element): Element | null {
  if (tagOf(drawing) === "form") return null;
  for (const sibling of [drawing.previousElementSibling, drawing.nextElementSibling]) {
    const inner = sibling && tagOf(sibling) !== "form" ? sibling.firstElementChild : null;
    if (inner instanceof MathMLElement && isFormula(inner)) return inner;
  }
  return null;
}

/** Whether both have the same letters and digits, in any order, and about as much else. */
export function hasSameSymbols(formula: string, drawn: string): boolean {
  const key = (text: string): string =>
    (text.normalize("NFKD").match(/[\p{Lu}\p{Ll}\p{Lo}\p{N}]/gu) ?? []).sort().join("");
  return drawn !== "" && formula.length <= drawn.length * 2 + 10 && key(formula) === key(drawn);
}

export function formulaText(formula: Element, read: TokenReader): string {
  return spell(formula, read, 0).replace(/ +/g, " ").trim();
}

const MAX_ELEMENTS = 5000;
const MAX_DEPTH = 60;
const TOKENS = new Set(["mi", "mn", "mo", "ms", "mtext"]);
const KINDS = new Set([
  ...TOKENS,
  ...`math mrow texatom mstyle mpadded mphantom menclose merror semantics maction mspace mfrac msqrt
  mroot msub msup msubsup munder mover munderover mmultiscripts mprescripts none mtable mtr
  mlabeledtr mtd annotation annotation-xml`.split(/\s+/),
]);

function kindOf(element: Element): string {
  const name = attributeOf(element, "data-mml-node") ?? tagOf(element).replace(/^mjx-/, "");
  return name.toLowerCase();
}

function spell(element: Element, read: TokenReader, depth: number): string {
  const kind = kindOf(element);
  if (kind.startsWith("annotation")) return "";
  if (kind === "mspace") return " ";
  const children = TOKENS.has(kind) || depth > MAX_DEPTH ? [] : operandsOf(element, kind);
  if (children.length === 0) return plainSymbols(read(element));
  const parts = children.map((child) => spell(child, read, depth + 1));
  if (parts.every((part) => part.trim() === "")) return "";
  const [first = "", second = "", third = ""] = parts;
  switch (kind) {
    case "mfrac":
      return hasNoBar(element) ? `${first}; ${second}` : `${grouped(first)}/${grouped(second)}`;
    case "msqrt":
      return `√(${joined(parts.filter(isNotRadical), [])})`;
    case "mroot": {
      const operands = parts.filter(isNotRadical);
      // In SVG the index is drawn first.
      const [base = "", index = ""] = element instanceof SVGElement ? operands.reverse() : operands;
      return `(${base})${raised(`1/${grouped(index)}`)}`;
    }
    case "msub":
    case "munder":
      return baseOf(first) + lowered(second);
    case "mover":
      return baseOf(first) + (accentFor(second) ?? raised(second));
    case "msup":
      return baseOf(first) + (/^[′″‴]+$/.test(second) ? second : raised(second));
    case "msubsup":
    case "munderover":
      return baseOf(first) + lowered(second) + raised(third);
    case "mmultiscripts": {
      const split = children.findIndex((child) => kindOf(child) === "mprescripts");
      const scripts = (some: string[]): string =>
        some.map((part, index) => (index % 2 === 0 ? lowered(part) : raised(part))).join("");
      if (split < 0) return first + scripts(parts.slice(1));
      return `${scripts(parts.slice(split + 1))} ${first}${scripts(parts.slice(1, split))}`;
    }
    case "mtable":
      return parts.join("; ");
    case "mtr":
    case "mlabeledtr":
      return parts.join(", ");
    default:
      return joined(parts, children);
  }
}

/** The operands in MathML's order. A drawing has boxes around them, and puts upper ones first. */
function operandsOf(element: Element, kind: string): Element[] {
  if (element instanceof MathMLElement) return [...element.children];
  const [operands, upper]: [Element[], Element[]] = [[], []];
  const gather = (parent: Element, into: Element[], depth: number): void => {
    for (const child of queryAll(parent, ":scope > *")) {
      const name = kindOf(child);
      // A drawing repeats `munder` inside `munderover`, as a box.
      const isBox = kind === "munderover" && name === "munder" && depth > 0 && into !== upper;
      if (KINDS.has(name) && !isBox) into.push(child);
      else if (depth < 8)
        gather(child, name === "over" || name === "root" ? upper : into, depth + 1);
    }
  };
  gather(element, operands, 0);
  const all = [...operands, ...upper];
  if (kind !== "msubsup" && kind !== "munderover") return all;
  return [...all.slice(0, 1), ...all.slice(1).sort((a, b) => boxOf(b).bottom - boxOf(a).bottom)];
}

/** Keeps a script or a fraction from running into what stands beside it. */
function joined(parts: string[], children: Element[]): string {
  const shown = parts.filter((part) => part !== "");
  if (shown.length === 1) return shown.join("");
  let text = "";
  let standsApart = false;
  parts.forEach((part, index) => {
    if (part === "") return;
    const child = children[index];
    const isWord = /^\p{L}{2,}$/u.test(part);
    const isFraction = child !== undefined && /^[^/]+\/[^/]+$/.test(part) && part.length > 2;
    const touches = /[\p{L}\p{N})\uFDD4\uFDD6]$/u.test(text.slice(-2));
    if (touches && /^[\p{L}\p{N}(√]/u.test(part) && (standsApart || isWord || isFraction))
      text += " ";
    text += part;
    standsApart = isWord || isFraction || /[\uFDD4\uFDD6]$/.test(part);
  });
  return text;
}

/** A binomial coefficient is a fraction without its bar. */
function hasNoBar(fraction: Element): boolean {
  if (fraction instanceof MathMLElement)
    return parseFloat(fraction.getAttribute("linethickness") ?? "") === 0;
  return queryAll(fraction, ":scope > rect, mjx-line").length === 0;
}

function isNotRadical(part: string): boolean {
  return part !== "√" && part !== "";
}

function grouped(text: string): string {
  return /^(?:[\p{N}.]+|\p{L}\p{M}*|\([^()]*\))$/u.test(text) ? text : `(${text})`;
}

function baseOf(text: string): string {
  return /[-+−/]/.test(text.slice(1)) && !/[)\]}|]$/.test(text) ? `(${text})` : text;
}

/** The combining form of a sign that is drawn over a letter. */
function accentFor(sign: string): string | undefined {
  return /^\p{M}$/u.test(sign) ? sign : ACCENTS.find(([signs]) => signs.test(sign))?.[1];
}

const ACCENTS: [RegExp, string][] = [
  [/^[\^ˆ]$/, "\u0302"],
  [/^[~˜]$/, "\u0303"],
  [/^[¯ˉ‾―]$/, "\u0304"],
  [/^˙$/, "\u0307"],
];

function raised(text: string): string {
  return text && MARK.superscriptStart + text + MARK.superscriptEnd;
}

function lowered(text: string): string {
  return text && MARK.subscriptStart + text + MARK.subscriptEnd;
}

/** Italic letters become plain ones, and invisible operators go. */
function plainSymbols(text: string): string {
  return text
    .replace(/[\u{1D434}-\u{1D467}\u{1D6E2}-\u{1D71B}ℎ]/gu, (letter) => letter.normalize("NFKC"))
    .replace(/[\u2061-\u2064\u200B]/g, "")
    .replace(/\s+/g, " ");
}
