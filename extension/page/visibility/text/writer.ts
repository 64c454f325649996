// Joins pieces of text. Separators and markup stay pending until more text follows. So an empty or
// hidden element leaves no trace, and a shorter read is a prefix of a longer one.

import type { Rect } from "../rect";

/** What separates two pieces. Of several pending gaps, the widest wins. */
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

/** A range of the text, without the markup around it. `start` is -1 while it is empty. */
export interface Span {
  start: number;
  end: number;
}

/** A gap made only by CSS. The host shows it as a space, but also detects secrets that span it. */
export const SOFT_SPACE = "\u200A";

export class TextWriter {
  text = "";
  /** Markup that the next piece starts with. */
  prefix = "";
  private pendingGap = Gap.None;
  /** While set, `gap` is ignored, so that the next piece directly follows its markup. */
  private gapLocked = true;
  private last: Rect | null = null;
  private lastPiece = "";
  private groupEnd = -1;
  private readonly opening: Span[] = [];

  gap(gap: Gap): void {
    if (gap > this.pendingGap && !this.gapLocked) this.pendingGap = gap;
  }

  /** A line break that the page asked for. Two in a row leave a blank line. */
  newline(): void {
    this.gap(this.pendingGap >= Gap.Line ? Gap.Paragraph : Gap.Line);
  }

  /** Queues markup for the next piece, after exactly this gap. */
  openMarkup(gap: Gap, markup: string): void {
    if (!this.gapLocked) this.pendingGap = gap;
    this.prefix += markup;
    this.gapLocked = true;
  }

  /** Whether the next piece would join a number. */
  get inNumber(): boolean {
    return this.pendingGap <= Gap.Inline && !this.gapLocked && /\d/.test(this.lastPiece.slice(-1));
  }

  /**
   * Saves the pending state, so that `cancel` can drop the markup of an element that stays empty.
   */
  mark(): Mark {
    return {
      length: this.text.length,
      prefix: this.prefix,
      pendingGap: this.pendingGap,
      gapLocked: this.gapLocked,
    };
  }

  /** Restores the mark and returns true, unless text has been written since. */
  cancel(mark: Mark): boolean {
    if (this.text.length > mark.length) return false;
    this.prefix = mark.prefix;
    this.pendingGap = mark.pendingGap;
    this.gapLocked = mark.gapLocked;
    return true;
  }

  /** Writes markup that ends what was just written. */
  closeMarkup(markup: string): void {
    this.text += markup;
    this.prefix = "";
    this.gapLocked = false;
  }

  write(piece: string, box: Rect | null): void {
    if (piece === "") return;
    this.text += this.separator(box) + this.prefix;
    if (this.opening.length > 0) {
      for (const span of this.opening.splice(0)) span.start = this.text.length;
    }
    this.text += this.lastPiece = piece;
    this.prefix = "";
    this.pendingGap = Gap.None;
    this.gapLocked = false;
    this.last = box;
  }

  /**
   * Writes a field's value that may be one group of a longer number. Groups in fields side by side
   * share their brackets, so that the sanitizer sees the number whole.
   */
  writeGroup(value: string, box: Rect): void {
    const near = this.groupEnd >= 0 && this.text.length - this.groupEnd <= 2 && this.prefix === "";
    const between = near ? /^(?: ?([-–]))?$/.exec(this.text.slice(this.groupEnd)) : null;
    if (between && this.last && distanceOnLine(this.last, box) !== null) {
      this.text = this.text.slice(0, this.groupEnd - 1) + (between[1] ? "-" : "");
      this.pendingGap = between[1] ? Gap.None : Gap.Space;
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

  private separator(box: Rect | null): string {
    switch (this.pendingGap) {
      case Gap.None:
        return "";
      case Gap.Inline: {
        const distance = this.last && box && distanceOnLine(this.last, box);
        return distance !== null && distance >= MIN_WORD_GAP ? SOFT_SPACE : "";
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
        if (distance === null) return this.pendingGap === Gap.Box ? " " : "\n";
        return distance < MIN_SPACE_WIDTH ? "" : " ";
      }
    }
  }
}

export interface Mark {
  length: number;
  prefix: string;
  pendingGap: Gap;
  gapLocked: boolean;
}

/** In pixels. */
const MIN_SPACE_WIDTH = 2.5;
/** In pixels. Wider than the padding of most highlights, which can be in the middle of a word. */
export const MIN_WORD_GAP = 3.5;

/** How far apart two single lines of text are, if they stand on the same line. */
function distanceOnLine(a: Rect, b: Rect): number | null {
  const height = Math.min(a.bottom - a.top, b.bottom - b.top);
  const span = Math.max(a.bottom, b.bottom) - Math.min(a.top, b.top);
  const distance = Math.max(b.left - a.right, a.left - b.right);
  return height < 60 && span < height * 1.6 && distance > -1 ? distance : null;
}
