// The light Markdown that keeps a page's structure: headings, lists, table rows and code blocks.

import type { Heading } from "../../shared/wire";
import { attributeOf } from "./dom";
import type { Look } from "./look";
import { Gap, type Writer } from "./writer";

/** Called when the walk leaves the element. `cut` is true if the walk stopped inside it. */
export type Closer = (cut: boolean) => void;

interface Row {
  start: number;
  cells: number;
  /** The next column, and the number of covered ones before it that have no bar yet. */
  column: number;
  owed: number;
  spans: number[];
}

export class Structure {
  readonly headings: Heading[] = [];
  /** The next number of each open list, or null for bullets. */
  private readonly lists: (number | null)[] = [];
  private row: Row | null = null;
  /** By row group: for each column, how many more rows its last cell covers. */
  private readonly spans = new Map<Look | null, number[]>();
  private inCode = false;
  private inHeading = false;

  constructor(private readonly out: Writer) {}

  /** Null for an element that gets no markup. */
  open(look: Look): Closer | null {
    if (this.inCode) return null;
    const role = attributeOf(look.element, "role") ?? look.tag;
    switch (
      KINDS.get(role) ??
      (role === "presentation" || role === "none" ? undefined : KINDS.get(look.tag))
    ) {
      case "heading":
        return this.inHeading ? null : this.heading(look);
      case "list":
        return this.list(look);
      case "item":
        return this.item(look);
      case "row":
        return this.tableRow(look);
      case "cell":
        return this.cell(look);
      case "code":
        return this.code();
      case "raised":
        return this.out.inNumber ? this.raised() : null;
      case undefined:
        return null;
    }
  }

  private heading({ element, tag }: Look): Closer {
    const { out } = this;
    const stated = Number(attributeOf(element, "aria-level") ?? /^h(\d)$/.exec(tag)?.[1]);
    const level = stated >= 1 ? Math.min(Math.floor(stated), 6) : 2;
    const mark = out.mark();
    out.lead(Gap.Paragraph, `${"#".repeat(level)} `);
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

  private list({ element }: Look): Closer {
    const ordered = element instanceof HTMLOListElement;
    const counted = ordered && element.reversed && !element.hasAttribute("start");
    this.lists.push(ordered ? (counted ? element.childElementCount : element.start) : null);
    this.out.gap(Gap.Block);
    return () => {
      this.lists.pop();
      this.out.gap(Gap.Block);
    };
  }

  private item({ element, display, parent }: Look): Closer | null {
    if (display === "inline") return null;
    const { out, lists } = this;
    let number = lists.at(-1) ?? null;
    if (number !== null) {
      if (element instanceof HTMLLIElement && element.hasAttribute("value")) number = element.value;
      const reversed = parent?.element instanceof HTMLOListElement && parent.element.reversed;
      lists[lists.length - 1] = number + (reversed ? -1 : 1);
    }
    const mark = out.mark();
    const indent =
      out.prefix === "" ? "  ".repeat(Math.min(Math.max(lists.length - 1, 0), MAX_INDENT)) : "";
    if (out.prefix.length < MAX_PREFIX)
      out.lead(Gap.Line, `${indent}${number === null ? "-" : `${number}.`} `);
    return () => {
      out.cancel(mark);
      out.gap(Gap.Line);
    };
  }

  private tableRow({ element, parent }: Look): Closer {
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
    this.row = layout ? null : { start: mark.length, cells: 0, column: 0, owed: 0, spans };
    return (cut) => {
      const cells = this.row?.cells ?? 0;
      this.row = outer;
      if (!out.cancel(mark) && cells > 0 && !cut)
        out.trail(out.prefix === "" ? " |" : ` ${out.prefix}|`);
      out.gap(Gap.Line);
    };
  }

  /** The columns that an earlier cell covers are left empty, so that each stays under its heading. */
  private cell({ element }: Look): Closer | null {
    const { out, row } = this;
    if (!row) return null;
    for (; (row.spans[row.column] ?? 0) > 0; row.column++) row.owed++;
    if (out.prefix.length < MAX_PREFIX)
      out.lead(out.text.length > row.start ? Gap.Space : Gap.Line, "| ".repeat(row.owed + 1));
    const { colSpan, rowSpan } = element instanceof Cell ? element : { colSpan: 1, rowSpan: 1 };
    const columns = Math.min(colSpan, MAX_SPAN);
    if (rowSpan > 1) {
      for (let at = row.column; at < Math.min(row.column + columns, MAX_SPAN); at++)
        row.spans[at] = rowSpan;
    }
    row.cells++;
    row.column += columns;
    row.owed = columns - 1;
    return ignore;
  }

  /** Or 10⁶ would read as 106. */
  private raised(): Closer {
    const { out } = this;
    const mark = out.mark();
    out.lead(Gap.None, "^");
    return () => {
      out.cancel(mark);
      out.gap(Gap.Inline);
    };
  }

  private code(): Closer {
    const { out } = this;
    const mark = out.mark();
    out.lead(Gap.Line, out.prefix === "" ? "```\n" : "\n```\n");
    this.inCode = true;
    return (cut) => {
      this.inCode = false;
      if (!out.cancel(mark) && !cut) out.trail("\n```");
      out.gap(Gap.Line);
    };
  }
}

const MAX_HEADINGS = 20_000;
const MAX_INDENT = 8;
const MAX_PREFIX = 200;
const MAX_SPAN = 50;
/** Looked up once: a global is slow to reach in a page. */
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
      ["raised", "sup"],
    ] as const
  ).flatMap(([kind, names]) => names.split(" ").map((name) => [name, kind] as const)),
);

function isPresentational(row: HTMLTableRowElement): boolean {
  const role = row.closest("table")?.getAttribute("role");
  return role === "presentation" || role === "none";
}

function ignore(): void {
  // A cell ends where the next one, or its row, says.
}
