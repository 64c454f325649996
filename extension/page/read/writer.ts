// Joins pieces of text. Separators and markup are owed, and written only once more text follows,
// so an empty or hidden element leaves no trace and a shorter read is a prefix of a longer one.

import type { Area } from "./area";

/** What separates two pieces. The widest one that is owed wins. */
export enum Gap {
  None,
  /** The edge of an inline element: nothing, unless the two pieces stand clearly apart. */
  Inline,
  /** The edge of an inline box: a space, unless the two pieces touch. */
  Box,
  Space,
  /** The edge of a block: a new line, unless the two pieces stand side by side. */
  Block,
  Line,
  Paragraph,
}

/** A stretch of the text, without the markup around it. `start` is -1 while it is empty. */
export interface Span {
  start: number;
  end: number;
}

/** A gap that only CSS makes. The host shows it as a space, and also looks for secrets across it. */
export const SOFT_SPACE = "\u200A";

export class Writer {
  text = "";
  /** Markup that the next piece starts with. */
  prefix = "";
  private owed = Gap.None;
  /** The next piece follows its markup directly, whatever blocks open first. */
  private held = true;
  private last: Area | null = null;
  private lastPiece = "";
  private groupEnd = -1;
  private readonly opening: Span[] = [];

  gap(gap: Gap): void {
    if (gap > this.owed && !this.held) this.owed = gap;
  }

  /** A line break that the page asked for. Two in a row leave a blank line. */
  newline(): void {
    this.gap(this.owed >= Gap.Line ? Gap.Paragraph : Gap.Line);
  }

  /** Owes markup after exactly this gap. */
  lead(gap: Gap, markup: string): void {
    if (!this.held) this.owed = gap;
    this.prefix += markup;
    this.held = true;
  }

  /** Whether the next piece would join a number. */
  get inNumber(): boolean {
    return this.owed <= Gap.Inline && !this.held && /\d/.test(this.lastPiece.slice(-1));
  }

  /** What is owed now, so that `cancel` can take back the markup of an element left empty. */
  mark(): Mark {
    return { length: this.text.length, prefix: this.prefix, owed: this.owed, held: this.held };
  }

  /** True if nothing was written since the mark. */
  cancel(mark: Mark): boolean {
    if (this.text.length > mark.length) return false;
    this.prefix = mark.prefix;
    this.owed = mark.owed;
    this.held = mark.held;
    return true;
  }

  /** Writes markup that ends what was just written. */
  trail(markup: string): void {
    this.text += markup;
    this.prefix = "";
    this.held = false;
  }

  write(piece: string, box: Area | null): void {
    if (piece === "") return;
    this.text += this.separator(box) + this.prefix;
    if (this.opening.length > 0) {
      for (const span of this.opening.splice(0)) span.start = this.text.length;
    }
    this.text += this.lastPiece = piece;
    this.prefix = "";
    this.owed = Gap.None;
    this.held = false;
    this.last = box;
  }

  /**
   * Writes a field's value that may be one group of a longer number. Groups in fields side by side
   * share their brackets, so that the sanitizer sees the number whole.
   */
  writeGroup(value: string, box: Area): void {
    const near = this.groupEnd >= 0 && this.text.length - this.groupEnd <= 2 && this.prefix === "";
    const between = near ? /^(?: ?([-–]))?$/.exec(this.text.slice(this.groupEnd)) : null;
    if (between && this.last && distanceOnLine(this.last, box) !== null) {
      this.text = this.text.slice(0, this.groupEnd - 1) + (between[1] ? "-" : "");
      this.owed = between[1] ? Gap.None : Gap.Space;
      this.write(`${value}]`, box);
    } else {
      this.write(`[${value}]`, box);
    }
    this.groupEnd = this.text.length;
  }

  open(): Span {
    const span = { start: -1, end: -1 };
    this.opening.push(span);
    return span;
  }

  /** Spans close in the reverse of the order they opened in. */
  close(span: Span): void {
    if (span.start < 0) this.opening.pop();
    span.end = this.text.length;
  }

  private separator(box: Area | null): string {
    switch (this.owed) {
      case Gap.None:
        return "";
      case Gap.Inline: {
        const distance = this.last && box && distanceOnLine(this.last, box);
        return distance !== null && distance >= NARROWEST_MARGIN ? SOFT_SPACE : "";
      }
      case Gap.Space:
        return " ";
      case Gap.Line:
        return "\n";
      case Gap.Paragraph:
        return "\n\n";
      case Gap.Box:
      case Gap.Block: {
        const distance = this.last && box && distanceOnLine(this.last, box);
        if (distance === null) return this.owed === Gap.Box ? " " : "\n";
        return distance < NARROWEST_SPACE ? "" : " ";
      }
    }
  }
}

export interface Mark {
  length: number;
  prefix: string;
  owed: Gap;
  held: boolean;
}

/** In pixels. */
const NARROWEST_SPACE = 2.5;
/** Wider than the padding of most highlights, which lie in the middle of words. */
export const NARROWEST_MARGIN = 3.5;

/** How far apart two single lines of text are, if they stand on the same line. */
function distanceOnLine(a: Area, b: Area): number | null {
  const height = Math.min(a.bottom - a.top, b.bottom - b.top);
  const span = Math.max(a.bottom, b.bottom) - Math.min(a.top, b.top);
  const distance = Math.max(b.left - a.right, a.left - b.right);
  return height < 60 && span < height * 1.6 && distance > -1 ? distance : null;
}
