// Joins pieces of text. Separators and markup stay pending until more text follows. So an empty or
// hidden element leaves no trace, and a shorter read is a prefix of a longer one.

import { MARK } from "../../../shared/wire";
import type { Rect } from "../rect";
import { marksIn, SOFT_SPACE, unmarked } from "./marks";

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

/** The state marks of an element, which follow its first line or cell. */
export interface States {
  marks: string;
  started: boolean;
}

export class TextWriter {
  text = "";
  /** How many pieces have been written, and how many of them hold more than signs. */
  pieces = 0;
  words = 0;
  /** Markup that the next piece starts with. */
  prefix = "";
  private pendingGap = Gap.None;
  /** While set, `gap` is ignored, so that the next piece directly follows its markup. */
  private gapLocked = true;
  private last: Rect | null = null;
  private lastPiece = "";
  /** Where the last piece from `writeIfRaised` ends, and the box that it is raised above. */
  private raised: { base: Rect; end: number } | null = null;
  private groupEnd = -1;
  private groupWords = 0;
  /** The spans and marks that start with the next piece, outermost first. */
  private readonly opening: (Span | string)[] = [];
  private readonly states: States[] = [];
  /** The box of the labels that are all that the line or cell holds so far. */
  private leadingLabel: Rect | null = null;
  /** The `[x]` that the next piece starts with. */
  private checkbox = "";
  private inBold = false;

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

  write(piece: string, box: Rect | null, isWord = WORD.test(piece)): void {
    if (piece === "") return;
    const follows = this.leadingLabel && this.staysOnLine(this.leadingLabel, box);
    // The host puts a space between a label and a word.
    this.startPiece(follows ? (/^[\p{L}\p{N}]/u.test(piece) ? "" : " ") : this.separator(box));
    this.flushOpening(true);
    this.text += this.lastPiece = piece;
    this.pieces++;
    if (isWord) this.words++;
    this.leadingLabel = null;
    this.last = box;
  }

  /** Writes the piece as a superscript if it is drawn as one after a number. */
  writeIfRaised(piece: string, box: Rect): boolean {
    const { last, raised } = this;
    if (this.checkbox !== "") return false;
    if (!last || this.gapLocked || this.pendingGap > Gap.Block || piece === "") return false;
    const continues = raised?.end === this.text.length;
    const base = continues ? raised.base : last;
    if (!isRaised(box, base) || Math.abs(box.left - last.right) > MIN_WORD_GAP) return false;
    if (!continues && (this.pendingGap === Gap.Space || !/\d$/.test(this.lastPiece))) return false;
    if (continues) this.text = this.text.slice(0, -1);
    else this.text += MARK.superscriptStart;
    this.pendingGap = Gap.None;
    this.write(piece, box);
    this.text += MARK.superscriptEnd;
    this.raised = { base, end: this.text.length };
    this.last = { ...base, right: box.right };
    return true;
  }

  /**
   * Writes a label. Within a line it adds no gap and uses none up, so the text reads the same once
   * the host has taken the label out to look for secrets.
   */
  writeLabel(label: string, box: Rect): void {
    if (this.checkbox !== "" || !this.staysOnLine(this.leadingLabel ?? this.last, box)) {
      this.startPiece(this.separator(null));
      this.leadingLabel = box;
    }
    this.flushOpening(false);
    this.text += MARK.labelStart + label + MARK.labelEnd;
  }

  writeCheckbox(mark: string, box: Rect | null): void {
    // Without its width, it touches no text beside it.
    const middle = box ? (box.left + box.right) / 2 : 0;
    this.gap(Gap.Space);
    this.write(
      mark,
      box && { left: middle, right: middle, top: box.top, bottom: box.bottom },
      false,
    );
    this.gap(Gap.Space);
  }

  /** Queues a checkbox's mark, so that it stands on the line of the next piece. */
  openCheckbox(mark: string): void {
    this.closeCheckbox();
    this.gap(Gap.Space);
    this.checkbox = mark;
  }

  /** Writes the queued mark, if no piece has followed it. */
  closeCheckbox(): void {
    const mark = this.checkbox;
    this.checkbox = "";
    if (mark !== "") this.writeCheckbox(mark, null);
  }

  /** Sets what follows apart from a number that it would join, as the host does at a script's mark. */
  softenNumber(): void {
    const joins = this.pendingGap <= Gap.Inline && !this.gapLocked;
    if (joins && /\d/.test(this.lastPiece.slice(-1))) this.text += this.lastPiece = SOFT_SPACE;
  }

  /** Queues the first of a pair of marks. A pair with no text in it is not written. */
  openMark(start: string): void {
    this.opening.push(start);
  }

  closeMark(start: string, end: string): void {
    const pending = this.opening.lastIndexOf(start);
    if (pending >= 0) this.opening.splice(pending, 1);
    else this.text += end;
    if (start === MARK.boldStart) this.inBold = false;
  }

  /** `started` is true if the element has already written something. */
  openStates(marks: string, started: boolean): States {
    const states = { marks, started };
    this.states.push(states);
    return states;
  }

  closeStates(states: States): void {
    if (this.states.at(-1) !== states) return;
    this.states.pop();
    if (states.started) this.text += states.marks;
  }

  /**
   * Writes a field's value that may be one group of a longer number. Groups in fields side by side
   * share their brackets, so that the sanitizer sees the number whole.
   */
  writeGroup(value: string, box: Rect): void {
    const near = this.groupEnd >= 0 && this.words === this.groupWords && this.prefix === "";
    const onLine = near && this.last !== null && distanceOnLine(this.last, box) !== null;
    const tail = onLine ? this.text.slice(this.groupEnd) : null;
    const between = tail === null ? null : /^(?: ?([-–]))?$/.exec(unmarked(tail));
    if (tail !== null && between) {
      this.text = this.text.slice(0, this.groupEnd - 1) + marksIn(tail) + (between[1] ? "-" : "");
      this.pendingGap = between[1] ? Gap.None : Gap.Space;
      this.write(`${value}]`, box);
    } else {
      this.write(`[${value}]`, box);
    }
    this.groupEnd = this.text.length;
    this.groupWords = this.words;
  }

  open(): Span {
    const span = { start: -1, end: -1 };
    this.opening.push(span);
    return span;
  }

  /** Spans close in the reverse of the order they opened in. */
  close(span: Span): void {
    if (span.start < 0) this.opening.splice(this.opening.lastIndexOf(span), 1);
    span.end = this.text.length;
  }

  private startPiece(separator: string): void {
    if (this.states.length > 0 && (this.prefix !== "" || separator.includes("\n"))) {
      const waiting = this.states.findIndex(({ started }) => !started);
      const due = this.states.splice(0, waiting < 0 ? this.states.length : waiting);
      for (const { marks } of due) this.text += marks;
    }
    // Each line has its own pair of marks, since one that spans lines reads as two stray signs.
    if (this.inBold && separator.includes("\n")) {
      this.closeMark(MARK.boldStart, MARK.boldEnd);
      this.opening.unshift(MARK.boldStart);
    }
    this.text += separator + this.prefix + (this.checkbox && `${this.checkbox} `);
    this.prefix = this.checkbox = "";
    this.pendingGap = Gap.None;
    this.gapLocked = false;
  }

  /** Starts what waits for the next piece. Pairs of marks wait for text, and pass over a label. */
  private flushOpening(withMarks: boolean): void {
    for (const states of this.states) states.started = true;
    if (this.opening.length === 0) return;
    for (const entry of this.opening.splice(0)) {
      if (typeof entry !== "string") entry.start = this.text.length;
      else if (withMarks) this.text += entry;
      else this.opening.push(entry);
      this.inBold ||= withMarks && entry === MARK.boldStart;
    }
  }

  private staysOnLine(last: Rect | null, box: Rect | null): boolean {
    if (this.gapLocked || this.pendingGap > Gap.Block) return false;
    if (this.pendingGap < Gap.Block) return true;
    return last !== null && box !== null && last.top < box.bottom - 2 && box.top < last.bottom - 2;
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

const WORD = /[\p{L}\p{N}\uFDD0]/u;
/** In pixels. */
const MIN_SPACE_WIDTH = 2.5;
/** In pixels. Wider than the padding of most highlights, which can be in the middle of a word. */
export const MIN_WORD_GAP = 3.5;

/** Whether the box is smaller than the base, and beside its upper part. */
function isRaised(box: Rect, base: Rect): boolean {
  const height = base.bottom - base.top;
  return (
    box.bottom < base.bottom - height * 0.25 &&
    box.bottom > base.top &&
    box.bottom - box.top < height * 0.85
  );
}

/** How far apart two single lines of text are, if they stand on the same line. */
function distanceOnLine(a: Rect, b: Rect): number | null {
  const height = Math.min(a.bottom - a.top, b.bottom - b.top);
  const span = Math.max(a.bottom, b.bottom) - Math.min(a.top, b.top);
  const distance = Math.max(b.left - a.right, a.left - b.right);
  return height < 60 && span < height * 1.6 && distance > -1 ? distance : null;
}
