// Adds what a person sees of an element besides its text: scripts, strokes, states and pictures.

import { MARK, type Omitted } from "../../../shared/wire";
import { attributeNames, attributeOf, scrollMetric } from "../../dom/native";
import { isBlankCanvas, pictureBox } from "../pictures";
import type { Rect } from "../rect";
import { type RenderState, renderStateOf } from "../render-state";
import { visibleBox } from "../visibility";
import { setsRowApart } from "./bold-rows";
import { checkboxMark, markedLabelOf } from "./checkboxes";
import { fallbackLines, isEmoji, labelOf, LabelWriter, repeatsNeighbour } from "./labels";
import type { OnLeave } from "./markdown";
import { ariaCheckbox, stateMarks } from "./states";
import { Gap, type TextWriter } from "./writer";

/**
 * - `none`: no marks. Only what reads as text is added: emoji pictures and drawn checkboxes.
 * - `context`: all marks, but no labels inside controls, which have names of their own.
 */
export type Marks = "none" | "context" | "all";

export class Annotator {
  /** The walk is inside an element whose `[x]` has been written. */
  inCheckbox = false;
  private readonly labels: LabelWriter;
  private inControl = false;
  private struck = false;
  private bold = false;
  /** How many superscripts and subscripts are open. */
  private scripts = 0;
  /** What to do on leaving the element that is being opened. */
  private closers: (() => void)[] = [];

  constructor(
    private readonly out: TextWriter,
    private readonly omitted: Set<Omitted>,
    private readonly marks: Marks,
    private readonly formatted: boolean,
  ) {
    this.labels = new LabelWriter(out, omitted);
  }

  open(state: RenderState): OnLeave | null {
    const { element, tag } = state;
    let [hasAria, hasRole, hasLabel] = [false, false, false];
    for (const name of attributeNames(element)) {
      if (name === "role") hasRole = true;
      else if (name === "title" || name === "aria-label") hasLabel = true;
      else if (name.startsWith("aria-")) hasAria = true;
      else if (tag === "tspan" && /^(?:x|d?y)$/.test(name)) this.out.gap(Gap.Box);
    }
    if (hasRole && this.formatted && tag !== "input") this.checkbox(state);
    if (tag === "label" && this.formatted) this.checkboxLabel(element);
    if (this.marks !== "none") {
      this.states(stateMarks(state, hasAria));
      this.emphasis(state);
      if (this.marks === "context") this.noteControl(state);
    } else if ((tag === "sup" || tag === "sub") && this.formatted) {
      this.out.softenNumber();
    }
    if (hasLabel || PICTURES.has(tag) || element instanceof Svg) this.picture(state);
    if (this.closers.length === 0) return null;
    const closers = this.closers.reverse();
    this.closers = [];
    return (cut) => {
      if (!cut) for (const close of closers) close();
    };
  }

  writeLabel(text: string, state: RenderState): void {
    if (this.takesLabels && text !== "") this.labels.write(text, state.box);
  }

  /** Writes text that only its place makes a superscript, as the cents of a price often are. */
  writeIfRaised(piece: string, box: Rect): boolean {
    return this.marks !== "none" && this.scripts === 0 && this.out.writeIfRaised(piece, box);
  }

  private get takesLabels(): boolean {
    return this.marks !== "none" && !this.inControl;
  }

  private noteControl({ element, tag }: RenderState): void {
    if (this.inControl || !/^(?:a|button|link)$/.test(attributeOf(element, "role") ?? tag)) return;
    this.inControl = true;
    this.closers.push(() => (this.inControl = false));
  }

  private checkbox(state: RenderState): void {
    const text = this.inCheckbox ? null : ariaCheckbox(state.element);
    if (!text || !pictureBox(state)) return;
    if (!markedLabelOf(state.element)) this.out.writeCheckbox(text, state.box);
    this.inCheckbox = true;
    this.closers.push(() => (this.inCheckbox = false));
  }

  private checkboxLabel(label: Element): void {
    const control = label instanceof HTMLLabelElement ? label.control : null;
    if (!control || markedLabelOf(control) !== label) return;
    if (this.marks !== "none") this.states(stateMarks(renderStateOf(control), true));
    this.out.openCheckbox(checkboxMark(control));
    this.closers.push(() => {
      this.out.closeCheckbox();
    });
  }

  private states(marks: string): void {
    if (marks === "") return;
    const states = this.out.openStates(marks, this.inCheckbox);
    this.closers.push(() => {
      this.out.closeStates(states);
    });
  }

  private emphasis(state: RenderState): void {
    const { tag, display, cachedStyle } = state;
    if (!this.struck && (tag === "del" || cachedStyle.struck)) {
      this.strike(true);
    } else if (this.struck && !cachedStyle.struck && isDecoratedAlone(state)) {
      this.strike(false);
    }
    if (!this.bold && setsRowApart(state)) {
      this.bold = true;
      this.closers.push(() => (this.bold = false));
      this.enclose(MARK.boldStart, MARK.boldEnd);
    }
    if (!display.startsWith("inline")) return;
    const shift = tag === "sup" ? "super" : tag === "sub" ? tag : cachedStyle.verticalAlign;
    if (shift !== "super" && shift !== "sub") return;
    this.scripts++;
    this.closers.push(() => this.scripts--);
    if (shift === "super") this.enclose(MARK.superscriptStart, MARK.superscriptEnd);
    else this.enclose(MARK.subscriptStart, MARK.subscriptEnd);
  }

  private strike(inside: boolean): void {
    const set = (struck: boolean): void => {
      this.struck = struck;
      if (struck) this.out.openMark(MARK.struckStart);
      else this.out.closeMark(MARK.struckStart, MARK.struckEnd);
    };
    set(inside);
    this.closers.push(() => {
      set(!inside);
    });
  }

  private enclose(start: string, end: string): void {
    this.out.openMark(start);
    this.closers.push(() => {
      this.out.closeMark(start, end);
    });
  }

  private picture(state: RenderState): void {
    const { element, tag } = state;
    if (tag === "img") {
      const alt = attributeOf(element, "alt")?.trim() ?? "";
      if (isEmoji(alt)) {
        if (pictureBox(state)) this.out.write(alt, state.box);
        return;
      }
    }
    if (!this.takesLabels || (NOT_PICTURES.has(tag) && !isImageButton(element))) return;
    const label = labelOf(state);
    const isWhole = PICTURES.has(tag) || attributeOf(element, "role") === "img";
    if (label === "" && !isWhole) return;
    const { out, labels } = this;
    const [words, count] = [out.words, labels.count];
    const write = (): void => {
      const said = labels.count > count && labels.last === label;
      if (label === "" || said || repeatsNeighbour(element, label)) return;
      const box = pictureBox(state);
      if (box) labels.write(label, box);
    };
    // A picture's label comes before what is in it. A tooltip, or the label of anything else, counts
    // only if the element turns out to have no words.
    const comesFirst = isWhole && (tag !== "svg" || attributeOf(element, "aria-label") !== null);
    if (comesFirst) write();
    if (tag === "canvas") this.fallback(state);
    this.closers.push(() => {
      if (out.words > words) return;
      if (!comesFirst) write();
      if (label === "" && labels.count === count && isLargePicture(state))
        this.omitted.add("pictures");
    });
  }

  private fallback(state: RenderState): void {
    const canvas = state.element;
    if (!(canvas instanceof HTMLCanvasElement) || !canvas.hasChildNodes()) return;
    if (!pictureBox(state)) return;
    // Bare text in an unused canvas describes nothing.
    if (canvas.childElementCount === 0 && isBlankCanvas(canvas)) return;
    const { lines, complete } = fallbackLines(canvas);
    for (const line of lines) this.labels.write(line, state.box);
    if (!complete) this.omitted.add("labels");
  }
}

/** Whether it is a box that only a script can scroll, with much more in it than shows. */
export function clipsContent(state: RenderState): boolean {
  if (state.cachedStyle.overflows || state.style.overflowY !== "hidden") return false;
  const { element } = state;
  const height = scrollMetric(element, "clientHeight");
  return (
    scrollMetric(element, "scrollHeight") > height + MIN_SCROLL_BOX &&
    visibleBox(state, MIN_SCROLL_BOX) !== null
  );
}

const PICTURES = new Set(["img", "svg", "canvas", "video"]);
const NOT_PICTURES = new Set(
  "input select textarea iframe frame object embed html body".split(" "),
);
/** In pixels, each way. */
const LARGE_PICTURE = 100;
const MIN_SCROLL_BOX = 40;
/** Looked up once, because reading a global is slow in a page. */
const Svg = SVGElement;

function isImageButton(element: Element): boolean {
  return element instanceof HTMLInputElement && element.type === "image";
}

/** An empty `alt` says that a picture is only decoration. */
function isLargePicture(state: RenderState): boolean {
  if (attributeOf(state.element, "alt") === "" || !visibleBox(state, LARGE_PICTURE)) return false;
  return pictureBox(state) !== null;
}

/** An ancestor's line does not reach it. https://drafts.csswg.org/css-text-decor/#line-decoration */
function isDecoratedAlone({ display, cachedStyle }: RenderState): boolean {
  return display.startsWith("inline-") || /^(?:absolute|fixed)$/.test(cachedStyle.position);
}
