// Writes a page's headings, lists, table rows and code blocks as Markdown.

import type { Heading, Omitted } from "../../../shared/wire";
import { attributeOf } from "../../dom/native";
import { mayGenerateText } from "../pseudo-rules";
import type { RenderState } from "../render-state";
import { formatCounter } from "./css-content";
import { Gap, type TextWriter } from "./writer";

/** Called when the walk leaves the element. `cut` is true if the walk stopped inside it. */
export type OnLeave = (cut: boolean) => void;

interface Row {
  start: number;
  cells: number;
  /** The next column, and how many spanned columns before it still need their `|`. */
  column: number;
  skipped: number;
  spans: number[];
}

export class MarkdownWriter {
  readonly headings: Heading[] = [];
  /** The next number of each open list. */
  private readonly lists: number[] = [];
  private row: Row | null = null;
  /** By row group: for each column, how many more rows its last cell covers. */
  private readonly spans = new Map<RenderState | null, number[]>();
  private inCode = false;
  private inHeading = false;

  constructor(
    private readonly out: TextWriter,
    private readonly omitted: Set<Omitted>,
  ) {}

  /** Null for an element that gets no markup. */
  open(state: RenderState): OnLeave | null {
    if (this.inCode) return null;
    switch (kindOf(state)) {
      case "heading":
        return this.inHeading ? null : this.heading(state);
      case "list":
        return this.list(state);
      case "item":
        return this.item(state);
      case "row":
        return this.tableRow(state);
      case "cell":
        return this.cell(state);
      case "code":
        return this.code();
      case undefined:
        return null;
    }
  }

  /** A transparent row or cell still takes its place in the table. */
  skip(state: RenderState): void {
    if (this.inCode || state.display === "none") return;
    const kind = kindOf(state);
    if (kind === "cell") this.cell(state);
    else if (kind === "row") this.tableRow(state)(false);
  }

  private heading({ element, tag }: RenderState): OnLeave {
    const { out } = this;
    const stated = Number(attributeOf(element, "aria-level") ?? /^h(\d)$/.exec(tag)?.[1]);
    const level = stated >= 1 ? Math.min(Math.floor(stated), 6) : 2;
    const mark = out.mark();
    out.openMarkup(Gap.Paragraph, `${"#".repeat(level)} `);
    const span = out.open();
    this.inHeading = true;
    return () => {
      this.inHeading = false;
      out.close(span);
      if (!out.cancel(mark) && this.headings.length < MAX_HEADINGS)
        this.headings.push({ level, ...span });
      out.gap(Gap.Line);
    };
  }

  private list({ element }: RenderState): OnLeave {
    const ordered = element instanceof HTMLOListElement;
    const counted = ordered && element.reversed && !element.hasAttribute("start");
    this.lists.push(ordered ? (counted ? element.childElementCount : element.start) : 1);
    this.out.gap(Gap.Block);
    return () => {
      this.lists.pop();
      this.out.gap(Gap.Block);
    };
  }

  private item(state: RenderState): OnLeave | null {
    const { element, display, parent } = state;
    if (display === "inline") return null;
    const { out, lists } = this;
    const stated = element instanceof HTMLLIElement && element.hasAttribute("value");
    const number = stated ? element.value : (lists.at(-1) ?? 1);
    const reversed = parent?.element instanceof HTMLOListElement && parent.element.reversed;
    if (lists.length > 0) lists[lists.length - 1] = number + (reversed ? -1 : 1);
    const mark = out.mark();
    const indent =
      out.prefix === "" ? "  ".repeat(Math.min(Math.max(lists.length - 1, 0), MAX_INDENT)) : "";
    if (out.prefix.length < MAX_PREFIX)
      out.openMarkup(Gap.Line, `${indent}${this.bullet(state, number)} `);
    return () => {
      out.cancel(mark);
      out.gap(Gap.Line);
    };
  }

  /** The item's number as the page draws it, or else a dash. */
  private bullet(state: RenderState, number: number): string {
    const type = state.cachedStyle.listStyleType;
    if (!state.display.includes("list-item") || UNNUMBERED.test(type)) return "-";
    const { element, tag } = state;
    if (mayGenerateText(element, tag) && getComputedStyle(element, "::marker").content !== "normal")
      return "-";
    const spelled = formatCounter(number, type);
    if (spelled === null) this.omitted.add("generated");
    return `${spelled ?? number}.`;
  }

  private tableRow({ element, parent }: RenderState): OnLeave {
    const { out, row: outer } = this;
    out.gap(Gap.Line);
    const mark = out.mark();
    const spans = (this.spans.get(parent) ?? []).map((rows) => rows - 1);
    this.spans.set(parent, spans);
    // A row of one cell is there for layout, as in most mail.
    const layout =
      element instanceof HTMLTableRowElement &&
      ((element.childElementCount < 2 && !spans.some((rows) => rows > 0)) ||
        isPresentational(element));
    this.row = layout ? null : { start: mark.length, cells: 0, column: 0, skipped: 0, spans };
    return (cut) => {
      const cells = this.row?.cells ?? 0;
      this.row = outer;
      if (!out.cancel(mark) && cells > 0 && !cut)
        out.closeMarkup(out.prefix === "" ? " |" : ` ${out.prefix}|`);
      out.gap(Gap.Line);
    };
  }

  /**
   * Columns that an earlier cell spans are left empty, so that each cell stays under its heading.
   */
  private cell({ element }: RenderState): OnLeave | null {
    const { out, row } = this;
    if (!row) return null;
    for (; (row.spans[row.column] ?? 0) > 0; row.column++) row.skipped++;
    const isNative = element instanceof Cell;
    // A grid may leave out its empty cells, and number the others.
    const missing = isNative ? 0 : ariaNumber(element, "colindex") - 1 - row.column;
    if (missing > 0 && missing <= MAX_SPAN) {
      row.skipped += missing;
      row.column += missing;
    }
    if (out.prefix.length < MAX_PREFIX)
      out.openMarkup(
        out.text.length > row.start ? Gap.Space : Gap.Line,
        "| ".repeat(row.skipped + 1),
      );
    const colSpan = isNative ? element.colSpan : ariaNumber(element, "colspan");
    // A span of zero reaches to the end of the row group.
    const rowSpan = isNative ? element.rowSpan || Infinity : ariaNumber(element, "rowspan");
    const columns = Math.min(colSpan, MAX_SPAN);
    if (rowSpan > 1) {
      for (let at = row.column; at < Math.min(row.column + columns, MAX_SPAN); at++)
        row.spans[at] = rowSpan;
    }
    row.cells++;
    row.column += columns;
    row.skipped = columns - 1;
    return ignore;
  }

  private code(): OnLeave {
    const { out } = this;
    const mark = out.mark();
    out.openMarkup(Gap.Line, out.prefix === "" ? "```\n" : "\n```\n");
    this.inCode = true;
    return (cut) => {
      this.inCode = false;
      if (!out.cancel(mark) && !cut) out.closeMarkup("\n```");
      out.gap(Gap.Line);
    };
  }
}

const MAX_HEADINGS = 20_000;
const MAX_INDENT = 8;
const MAX_PREFIX = 200;
const MAX_SPAN = 50;
/** Looked up once, because reading a global is slow in a page. */
const Cell = HTMLTableCellElement;

/** By tag name or role. */
const KINDS = new Map(
  (
    [
      ["heading", "h1 h2 h3 h4 h5 h6 heading"],
      ["list", "ul ol list"],
      ["item", "li listitem"],
      ["row", "tr row"],
      ["cell", "td th cell gridcell columnheader rowheader"],
      ["code", "pre"],
    ] as const
  ).flatMap(([kind, names]) => names.split(" ").map((name) => [name, kind] as const)),
);

const UNNUMBERED = /^(?:none|disc|circle|square|disclosure-.*|".*)$/s;

function kindOf({ element, tag }: RenderState): ReturnType<typeof KINDS.get> {
  const role = attributeOf(element, "role") ?? tag;
  return (
    KINDS.get(role) ?? (role === "presentation" || role === "none" ? undefined : KINDS.get(tag))
  );
}

function ariaNumber(element: Element, name: string): number {
  return Math.max(parseInt(attributeOf(element, `aria-${name}`) ?? "") || 1, 1);
}

function isPresentational(row: HTMLTableRowElement): boolean {
  const role = row.closest("table")?.getAttribute("role");
  return role === "presentation" || role === "none";
}

function ignore(): void {
  // The next cell, or the end of the row, writes the closing `|`.
}
