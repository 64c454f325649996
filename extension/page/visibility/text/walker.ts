// Turns the flat tree into visible text. The walk is iterative, so a deep tree cannot overflow the
// stack. It is also lazy: it fetches no style or box beyond the point where it stops.

import type { Omitted, Slot } from "../../../shared/wire";
import { isDrawnCode } from "../../dom/drawn-codes";
import { flatDescendants, flatFirst, flatNext, flatParent } from "../../dom/flat-tree";
import { attributeOf, isElement, isText, queryAll, tagOf } from "../../dom/native";
import { isSecretField } from "../../dom/secret-fields";
import { isRedacted, matchesSelectorRule, REDACTED, stripMarks } from "../../dom/selector-rules";
import { isIconText } from "../icon-fonts";
import type { Pseudo } from "../pseudo-element";
import { pseudosWithText } from "../pseudo-rules";
import { EMPTY_RECT, type Rect } from "../rect";
import { childRenderState, RenderState, renderStateOf } from "../render-state";
import {
  cachedVisibleRuns,
  isValueLegible,
  isVisible,
  visibleBox,
  visibleRuns,
} from "../visibility";
import { Annotator, clipsContent, type Marks } from "./annotator";
import { markedLabelOf } from "./checkboxes";
import { type Field, fieldText, inputButtonLabel, isField, SECRET_FIELD } from "./fields";
import { formulaAt } from "./formulas";
import { FRAME_TAGS, MAX_SLOTS, slotOf } from "./frames";
import { generatedText, placeOf } from "./generated";
import { MarkdownWriter, type OnLeave } from "./markdown";
import { unmarked } from "./marks";
import { isRestyledCheckbox } from "./states";
import { Gap, TextWriter } from "./writer";

export interface WalkOptions {
  /** The walk stops once the text is this long. */
  budget: number;
  /** Whether to write Markdown and field values, as a read does. */
  formatted: boolean;
  /**
   * Null for the text nodes alone, which the policy's names are made of. Otherwise the text is as it
   * is drawn: with what CSS adds and with formulas, without icon glyphs, and with these marks.
   */
  marks: Marks | null;
  /** The walk is of one part of a formula, so it looks for no other. */
  inFormula?: boolean;
  /** The walk also stops after this long. */
  timeMs: number;
  /** No other walk follows in this command, so skip the caches. Also counts hidden text. */
  once?: boolean;
  /** Called before the content of each element that is not wholly hidden. */
  onElement?: (state: RenderState) => OnLeave | null;
  /** Called for the outermost element of what is wholly hidden. */
  onHidden?: (element: Element) => void;
}

export class TextWalker {
  readonly out = new TextWriter();
  readonly omitted = new Set<Omitted>();
  readonly markdown = new MarkdownWriter(this.out, this.omitted);
  readonly slots: Slot[] = [];
  /** Pieces of text left out because no person could see them. */
  hidden = 0;
  /** The last element that the walk visited. */
  lastElement: Element | null = null;
  budget: number;
  private readonly annotator: Annotator | null;
  private readonly deadline: number;
  private steps = 0;
  private stopped = false;
  /** Where to start in the next text node. */
  private skipped = 0;

  constructor(private readonly options: WalkOptions) {
    this.budget = options.budget;
    const { marks, formatted } = options;
    this.annotator = marks && new Annotator(this.out, this.omitted, marks, formatted);
    this.deadline = performance.now() + options.timeMs;
  }

  /** Walks the node and what is inside it. False if it stopped early. */
  within(node: Node): boolean {
    const parent = flatParent(node);
    if (parent && isRedacted(parent)) {
      this.out.write(REDACTED, null);
      return true;
    }
    if (parent && isInsideSecretField(parent)) return true;
    return this.run(node, parent && renderStateOf(parent), false);
  }

  /**
   * Walks to the end of the document, from the node or from the last `tail` units of a text node.
   * The node must not be inside redacted content.
   */
  from(node: Node, tail: number): boolean {
    const parent = flatParent(node);
    if (isText(node)) this.skipped = Math.max(0, node.length - tail);
    return this.run(node, parent && renderStateOf(parent), true);
  }

  private run(first: Node, around: RenderState | null, onward: boolean): boolean {
    const open: (OnLeave | null)[] = [];
    let parent = around;
    let node: Node | null = first;
    while (!this.mustStop()) {
      let done: Node;
      if (node === null) {
        if (!parent) return true;
        const close = open.pop();
        if (close === undefined && pseudosWithText(parent).includes("::after"))
          this.writeGenerated(parent, "::after");
        if (close) close(false);
        else this.writeBoundary(parent);
        done = parent.element;
        parent = parent.parent;
      } else {
        done = node;
        if (isElement(node)) {
          const state = this.enter(node, parent, open);
          if (state) {
            parent = state;
            const isLeaf = this.writeLeaf(state) || this.writeFormula(state);
            if (!isLeaf) this.openGenerated(state, open);
            node = isLeaf ? null : flatFirst(node, state.tag);
            continue;
          }
        } else if (parent && isText(node)) {
          this.text(node, parent);
        }
      }
      if (!parent || (done === first && !onward)) return !this.stopped;
      node = flatNext(done, parent.element);
    }
    for (const close of open.reverse()) close?.(true);
    return false;
  }

  private mustStop(): boolean {
    this.stopped ||=
      this.out.text.length > this.budget ||
      (++this.steps % 32 === 0 && performance.now() > this.deadline);
    return this.stopped;
  }

  /** Starts an element. Null if it shows nothing. */
  private enter(
    element: Element,
    parent: RenderState | null,
    open: (OnLeave | null)[],
  ): RenderState | null {
    const tag = tagOf(element);
    if (NEVER_TEXT.has(tag)) return null;
    this.lastElement = element;
    const state = this.options.once
      ? new RenderState(element, tag, parent)
      : childRenderState(parent, element, tag);
    if (state.hidden) {
      if (this.options.formatted && tag === "input") this.restyledCheckbox(state);
      else if (this.options.formatted) this.markdown.skip(state);
      this.skip(element);
      this.options.onHidden?.(element);
      return null;
    }
    const inner = this.options.formatted ? this.markdown.open(state) : null;
    if (!inner) this.writeBoundary(state);
    const outer = this.options.onElement?.(state);
    open.push(
      outer
        ? (cut) => {
            outer(cut);
            if (inner) inner(cut);
            else this.writeBoundary(state);
          }
        : inner,
    );
    if (this.annotator && !matchesSelectorRule(element)) {
      const close = this.annotator.open(state);
      if (close) this.beforeLeaving(state, open, close);
    }
    if (this.options.once && clipsContent(state)) {
      const { hidden } = this;
      this.beforeLeaving(state, open, () => {
        if (this.hidden > hidden) this.omitted.add("clipped");
      });
    }
    return state;
  }

  /** Adds a step to the leaving of the innermost open element, before its other steps. */
  private beforeLeaving(state: RenderState, open: (OnLeave | null)[], step: OnLeave): void {
    const later = open.pop();
    open.push((cut) => {
      step(cut);
      if (later) later(cut);
      else this.writeBoundary(state);
    });
  }

  private openGenerated(state: RenderState, open: (OnLeave | null)[]): void {
    if (!this.annotator) return;
    const pseudos = pseudosWithText(state);
    if (state.display === "list-item") {
      const hasText = pseudos.includes("::marker") || state.cachedStyle.listStyleType[0] === '"';
      if (hasText) this.writeGenerated(state, "::marker");
    }
    if (pseudos.includes("::before")) this.writeGenerated(state, "::before");
    if (!pseudos.includes("::after")) return;
    this.beforeLeaving(state, open, (cut) => {
      if (!cut) this.writeGenerated(state, "::after");
    });
  }

  private writeGenerated(host: RenderState, pseudo: Pseudo): void {
    const generated = this.annotator && generatedText(host, pseudo);
    if (generated === null) return;
    if (generated === "hidden") {
      this.hidden++;
      return;
    }
    if (generated === "unsure" || generated.inexact) this.omitted.add("generated");
    if (generated === "unsure") return;
    const { before, box, after } = placeOf(generated.state, host, pseudo);
    this.out.gap(before);
    this.writeText(generated.text, generated.state, box);
    this.out.gap(after);
  }

  /** Writes the formula that the element draws, and returns whether there is one. */
  private writeFormula(state: RenderState): boolean {
    if (!this.annotator || this.options.inFormula) return false;
    const formula = formulaAt(state, (part) => {
      const walker = new TextWalker({
        budget: MAX_FORMULA,
        formatted: false,
        marks: "none",
        inFormula: true,
        timeMs: this.deadline - performance.now(),
      });
      if (!walker.within(part)) this.stopped ||= performance.now() > this.deadline;
      this.hidden += walker.hidden;
      return walker.out.text;
    });
    if (!formula) return false;
    const { text, isLabel } = formula;
    if (isLabel) this.annotator.writeLabel(text, state);
    else this.out.write(this.options.marks === "none" ? unmarked(text) : text, state.box);
    return true;
  }

  private restyledCheckbox(state: RenderState): void {
    if (this.annotator?.inCheckbox || !isField(state.element) || !isRestyledCheckbox(state)) return;
    this.checkbox(state.element, null);
  }

  private checkbox(field: Field, box: Rect | null): void {
    if (!this.annotator || !markedLabelOf(field)) this.out.writeCheckbox(fieldText(field, 1), box);
  }

  private writeBoundary({ display, tag, contentClip, positioned }: RenderState): void {
    // Text for screen readers takes no room, so it must not break the line that it stands in.
    if (this.annotator && contentClip === EMPTY_RECT && positioned?.contentClip === EMPTY_RECT)
      return;
    if (display === "inline" || display === "contents" || display.startsWith("ruby")) {
      this.out.gap(tag === "img" || tag === "svg" ? Gap.Box : Gap.Inline);
    } else {
      this.out.gap(display.startsWith("inline") || display === "math" ? Gap.Box : Gap.Block);
    }
  }

  /** Writes the element and returns true if it is a leaf, whose children must not be walked. */
  private writeLeaf(state: RenderState): boolean {
    const { element, tag } = state;
    if (matchesSelectorRule(element)) {
      if (state.display === "contents" || isVisible(element)) this.out.write(REDACTED, null);
      this.addHiddenFrames(element);
    } else if (!LEAF_TAGS.has(tag)) {
      if (attributeOf(element, "contenteditable") === null || !isSecretField(element)) return false;
      if (this.options.formatted && visibleBox(state, 2)) this.out.write(SECRET_FIELD, null);
    } else if (tag === "br") {
      this.out.newline();
    } else if (isField(element)) {
      this.field(element, state);
    } else if (FRAME_TAGS.has(tag)) {
      // An `object` that shows no document shows its children.
      return this.frame(element, state);
    }
    return true;
  }

  private field(field: Field, state: RenderState): void {
    const caption = inputButtonLabel(field);
    if (caption === null && !this.options.formatted) return;
    const box = visibleBox(state, 4);
    const checkable = field.type === "checkbox" || field.type === "radio";
    if (checkable && this.annotator?.inCheckbox) return;
    if (checkable) {
      if (box) this.checkbox(field, box);
      else this.restyledCheckbox(state);
    } else if (box && isValueLegible(state, box)) {
      this.out.gap(Gap.Space);
      const shown = caption ?? fieldText(field, this.budget + 1);
      const group =
        field instanceof HTMLInputElement && /^\[([A-Z]{0,4}\d{1,6})\]$/.exec(shown)?.[1];
      if (group) this.out.writeGroup(group, box);
      else this.out.write(shown, null);
      this.out.gap(Gap.Space);
    } else if (!isSecretField(field) && field.value !== "") {
      this.hidden++;
    }
  }

  private frame(element: Element, state: RenderState | null): boolean {
    const slot = slotOf(element, state, this.out.text.length);
    if (slot && this.slots.length < MAX_SLOTS) this.slots.push(slot);
    if (slot?.visible) this.out.gap(Gap.Line);
    return slot !== null || !(element instanceof HTMLObjectElement);
  }

  private text(node: Text, state: RenderState): void {
    const { data } = node;
    const first = this.skipped;
    this.skipped = 0;
    if (!/[^ \t\n\r\f]/.test(data)) {
      if (data.includes("\n") || data.length > 1 ? state.cachedStyle.preservesWhiteSpace : false)
        this.writePreformatted(data.slice(0, 200), null);
      else if (data !== "") this.out.gap(Gap.Space);
      return;
    }
    if ((this.annotator && isIconText(data, state.cachedStyle)) || isDrawnCode(node)) return;
    // Chunk sizes double and do not depend on the budget, so every read splits a text the same way.
    const runsOf = this.options.once ? visibleRuns : cachedVisibleRuns;
    let lost = false;
    for (let start = first, size = FIRST_PIECE; start < data.length; size *= 2) {
      if (
        start > first &&
        (this.out.text.length > this.budget || performance.now() > this.deadline)
      ) {
        this.stopped = true;
        break;
      }
      const end = pieceEnd(data, start + size);
      let at = start;
      for (const run of runsOf(node, data, start, end, state)) {
        if (/\S/.test(data.slice(at, run.start))) lost = this.writeEllipsis();
        this.writeText(data.slice(run.start, run.end), state, run.box);
        at = run.end;
      }
      if (at < end && /\S/.test(data.slice(at, end)))
        lost = at > start ? this.writeEllipsis() : true;
      start = end;
    }
    if (lost) this.hidden++;
  }

  /** Shows where part of a text is clipped away. */
  private writeEllipsis(): true {
    this.out.write("…", null);
    this.out.gap(Gap.Space);
    return true;
  }

  private writeText(raw: string, state: RenderState, box: Rect): void {
    const { out } = this;
    let text = stripMarks(raw);
    if (state.cachedStyle.masked) text = "•••";
    if (/[\t\n\r\f]| {2}/.test(text)) {
      if (state.cachedStyle.preservesWhiteSpace) {
        this.writePreformatted(text, box);
        return;
      }
      text = text.replace(/[ \t\n\r\f]+/g, " ");
    }
    const [leads, trails] = [text.startsWith(" "), text.endsWith(" ")];
    if (leads) out.gap(Gap.Space);
    const piece = leads || trails ? text.slice(Number(leads), trails ? -1 : undefined) : text;
    if (!this.annotator?.writeIfRaised(piece, box)) out.write(piece, box);
    if (trails) out.gap(Gap.Space);
  }

  /**
   * Writes text with its white space. A final line break stays pending, so it can merge with a
   * block's.
   */
  private writePreformatted(text: string, box: Rect | null): void {
    const breaks = text.endsWith("\n");
    if (text === "\n") this.out.newline();
    else this.out.write(breaks ? text.slice(0, -1) : text, text.includes("\n") ? null : box);
    if (breaks && text !== "\n") this.out.newline();
  }

  /** Counts a hidden subtree once, if there is text near its start. */
  private skip(element: Element): void {
    if (!this.options.once) return;
    let left = MAX_PEEK;
    for (const node of flatDescendants(element)) {
      if (left-- === 0) break;
      if (
        isText(node) &&
        /\S/.test(node.data) &&
        !NEVER_TEXT.has(node.parentElement?.localName ?? "")
      ) {
        this.hidden++;
        break;
      }
    }
    this.addHiddenFrames(element);
  }

  private addHiddenFrames(element: Element): void {
    if (FRAME_TAGS.has(tagOf(element))) this.frame(element, null);
    else if (window.length > 0) {
      for (const frame of queryAll(element, "iframe, frame, object")) this.frame(frame, null);
    }
  }
}

/** Whether the element is, or is inside, an editable region that holds a secret. */
export function isInsideSecretField(element: Element): boolean {
  const region = Element.prototype.closest.call(element, "[contenteditable], textarea, select");
  return region !== null && isSecretField(region);
}

const FIRST_PIECE = 16_384;
const MAX_FORMULA = 100_000;
const MAX_PEEK = 100;

/** Never read as text, whatever a style sheet says. */
const NEVER_TEXT = new Set(
  "head script style template noscript link meta title desc metadata defs symbol clipPath mask pattern marker".split(
    " ",
  ),
);
/** Their children are not rendered as text. */
const LEAF_TAGS = new Set([
  ...FRAME_TAGS,
  ..."br input textarea select canvas video audio progress meter".split(" "),
]);

/** Where a chunk ends: never inside a surrogate pair. */
function pieceEnd(data: string, wanted: number): number {
  if (wanted >= data.length) return data.length;
  return (data.charCodeAt(wanted) & 0xfc00) === 0xdc00 ? wanted + 1 : wanted;
}
