// How an element is rendered, given its own style and its ancestors': its opacity, its clips, and
// whether it is hidden.

import { domCached } from "../dom/dom-cache";
import { flatParent, shadowRootOf } from "../dom/flat-tree";
import { boxOf, matches, tagOf } from "../dom/native";
import { CachedStyle } from "./cached-style";
import { clipPathRect, clipRect } from "./clip-shapes";
import { type Color, colorsIn, MIN_OPACITY } from "./color";
import { scrollablePageRect, scrollableRect, viewportOwner, viewportRect } from "./overflow";
import { EMPTY_RECT, INFINITE_RECT, intersect, overlaps, type Rect } from "./rect";

/** What is painted behind an element's content. backdrop.ts computes it. */
export interface Backdrop {
  /** Opaque colours. A gradient gives several. */
  colors: Color[];
  /** It includes an image, so its colours are unknown. */
  hasImage: boolean;
  /** The colours of a `background-clip: text` background, which paints the glyphs. */
  textColors: Color[];
  /** The element that paints it, on top of `under`. Null for the page's canvas. */
  owner: RenderState | null;
  under: Backdrop | null;
}

export class RenderState {
  readonly cachedStyle: CachedStyle;
  /** Nothing inside can be seen, whatever its own style says. */
  readonly hidden: boolean = false;
  /** The element may be seen, but not its children. */
  readonly contentsHidden: boolean = false;
  /** Its own opacity times its ancestors'. */
  readonly opacity: number;
  /** Where its own box can be seen. */
  readonly boxClip: Rect;
  /** Where its content can be seen. */
  readonly contentClip: Rect;
  /** The nearest inclusive ancestor that has a filter. */
  readonly filtered: RenderState | null;
  /** The nearest inclusive ancestor that is positioned. */
  readonly positioned: RenderState | null;
  /** It or an ancestor has a shadow root, whose sheets may style it. */
  readonly nearShadow: boolean;
  /** What is painted behind its content. `backdropOf` fills this in. */
  backdrop: Backdrop | null = null;
  /** How much its own and its ancestors' transforms shrink it. `scaleOf` fills this in. */
  totalScale: number | null = null;
  /** From `clip` and `clip-path`, which also clip positioned descendants. */
  private readonly hardClip: Rect = INFINITE_RECT;
  private clipByPosition: Partial<Record<"absolute" | "fixed", Rect>> | null = null;
  private liveStyle: CSSStyleDeclaration | null = null;
  private bounds: DOMRect | null = null;

  constructor(
    readonly element: Element,
    readonly tag: string,
    readonly parent: RenderState | null,
    /** Given for a pseudo-element of `element`, whose state is then `parent`. */
    readonly pseudo?: { style: CSSStyleDeclaration; box: DOMRect },
  ) {
    if (pseudo) [this.liveStyle, this.bounds] = [pseudo.style, pseudo.box];
    const cachedStyle = (this.cachedStyle = pseudo
      ? CachedStyle.ofPseudo(pseudo.style)
      : CachedStyle.of(element, tag, parent?.cachedStyle ?? null));
    const { display, position, filter } = cachedStyle;
    this.nearShadow = parent?.nearShadow === true || shadowRootOf(element, tag) !== null;
    this.opacity = parent?.opacity ?? 1;
    this.boxClip = this.contentClip = parent?.contentClip ?? pageClip().rect;
    this.filtered = filter === "none" ? (parent?.filtered ?? null) : this;
    this.positioned = position === "static" ? (parent?.positioned ?? null) : this;
    if (display === "none" || parent?.hides(element)) {
      this.hidden = true;
      return;
    }

    if (position === "absolute" || position === "fixed") {
      const inTopLayer = !pseudo && matches(element, ":modal, :popover-open");
      if (inTopLayer) this.opacity = 1;
      this.boxClip = RenderState.containingBlockClip(inTopLayer ? null : parent, position);
      const clip = this.style.getPropertyValue("clip");
      if (clip !== "auto") this.hardClip = clipRect(clip, this.box);
    }
    this.opacity *= cachedStyle.opacity;
    if (filter !== "none") this.opacity *= filterOpacity(filter);
    if (cachedStyle.mask !== "none" && masksAll(cachedStyle.mask)) this.opacity = 0;
    if (cachedStyle.clipPath !== "none")
      this.hardClip = intersect(this.hardClip, clipPathRect(cachedStyle.clipPath, this.box));
    this.boxClip = this.contentClip = intersect(this.boxClip, this.hardClip);
    this.hidden =
      this.opacity < MIN_OPACITY ||
      (position !== "static" && display !== "inline" && this.showsBackface());

    this.contentsHidden = cachedStyle.contentVisibility === "hidden";
    if (pseudo) {
      if (cachedStyle.contained || !cachedStyle.overflows)
        this.contentClip = intersect(this.boxClip, pseudo.box);
    } else if (cachedStyle.contentVisibility === "auto") {
      this.contentClip = this.lazyContentRect();
    } else if (
      (cachedStyle.contained || !cachedStyle.overflows) &&
      parent &&
      element !== pageClip().owner
    ) {
      this.contentClip = scrollableRect(element, this.style, this.boxClip, cachedStyle.contained);
    }
    if (position === "absolute") this.hidden ||= this.isFarOffPage();
  }

  get display(): string {
    return this.cachedStyle.display;
  }

  /** For the properties that are seldom needed, or that depend on layout. */
  get style(): CSSStyleDeclaration {
    return (this.liveStyle ??= getComputedStyle(this.element));
  }

  get box(): DOMRect {
    return (this.bounds ??= boxOf(this.element));
  }

  /** Whether this child is hidden, whatever its own style says. */
  hides(child: Node): boolean {
    if (this.hidden || this.contentsHidden) return true;
    if (this.tag !== "details" || !(this.element instanceof HTMLDetailsElement)) return false;
    if (this.element.open || child === this.element.querySelector(":scope > summary")) return false;
    return getComputedStyle(this.element, "::details-content").contentVisibility !== "visible";
  }

  /**
   * Whether everything inside it is painted above its background.
   * https://drafts.csswg.org/css2/#z-index
   */
  isStackingContext(): boolean {
    const { style, cachedStyle } = this;
    return (
      cachedStyle.opacity < 1 ||
      ["fixed", "sticky"].includes(cachedStyle.position) ||
      [cachedStyle.clipPath, cachedStyle.mask].some((value) => value !== "none") ||
      [style.zIndex, style.isolation, style.willChange].some((value) => value !== "auto") ||
      style.mixBlendMode !== "normal" ||
      this.isContainingBlock("fixed")
    );
  }

  /** The box that a positioned child is placed in. Null for the page or the viewport. */
  containingBlock(position: "absolute" | "fixed"): RenderState | null {
    if (this.isContainingBlock(position)) return this;
    let at = this.parent;
    while (at && !at.isContainingBlock(position)) at = at.parent;
    return at;
  }

  /**
   * A positioned box is clipped by its containing block, not by the `overflow` of boxes in between.
   * https://drafts.csswg.org/css-position/#def-cb
   */
  private static containingBlockClip(
    parent: RenderState | null,
    position: "absolute" | "fixed",
  ): Rect {
    const between: RenderState[] = [];
    let rect: Rect | undefined;
    for (let at = parent; at && !rect; at = at.parent) {
      rect = (at.clipByPosition ??= {})[position] ??= at.isContainingBlock(position)
        ? at.contentClip
        : undefined;
      if (!rect) between.push(at);
    }
    rect ??= position === "fixed" ? viewportRect() : pageClip().rect;
    for (const at of between.reverse())
      rect = (at.clipByPosition ??= {})[position] = intersect(rect, at.hardClip);
    return rect;
  }

  private isContainingBlock(position: "absolute" | "fixed"): boolean {
    if (this.display === "contents") return false;
    if (position === "absolute" && this.cachedStyle.position !== "static") return true;
    const { style } = this;
    return (
      CONTAINING_BLOCK_PROPERTIES.some((name) => style.getPropertyValue(name) !== "none") ||
      /paint|layout|strict|content/.test(style.contain) ||
      /transform|perspective|filter/.test(style.willChange) ||
      style.contentVisibility === "auto"
    );
  }

  /** Whether it is positioned so far beyond all other content that nobody would scroll to it. */
  private isFarOffPage(): boolean {
    if (this.boxClip !== pageClip().rect || !this.parent) return false;
    const { box } = this;
    if (
      box.left < innerWidth + FAR_OFF_PAGE &&
      box.top < innerHeight + FAR_OFF_PAGE &&
      box.right > -FAR_OFF_PAGE
    )
      return false;
    let around: RenderState = this.parent;
    while (around.display === "contents" && around.parent) around = around.parent;
    const beyond = (near: Rect): boolean =>
      box.left > near.right + FAR_OFF_PAGE ||
      box.top > near.bottom + FAR_OFF_PAGE ||
      box.right < near.left - FAR_OFF_PAGE;
    return beyond(around.box) && beyond(boxOf(document.documentElement));
  }

  /** Whether `backface-visibility` hides it, as on the back of a flip card. */
  private showsBackface(): boolean {
    if (this.style.backfaceVisibility !== "hidden") return false;
    let facing = new DOMMatrix(this.style.transform);
    for (let at = this.parent; at?.style.transformStyle === "preserve-3d"; at = at.parent) {
      facing = new DOMMatrix(at.style.transform).multiply(facing);
    }
    return facing.m33 < 0;
  }

  /**
   * Off screen, a `content-visibility: auto` box has a placeholder height, and grows when it is
   * scrolled to.
   * https://drafts.csswg.org/css-contain/#content-visibility
   */
  private lazyContentRect(): Rect {
    const { box } = this;
    const start = { left: box.left, right: box.right, top: box.top - 1, bottom: box.bottom + 1 };
    if (!overlaps(start, this.boxClip, 0, 0)) return EMPTY_RECT;
    const { style } = this;
    const limit = style.maxHeight === "none" ? Infinity : box.top + parseFloat(style.maxHeight);
    const across = style.overflowX === "auto" || style.overflowX === "scroll";
    const down = style.overflowY === "auto" || style.overflowY === "scroll";
    if (down && box.height > 0) {
      const scrollable = scrollableRect(this.element, style, this.boxClip, true);
      return { ...scrollable, bottom: Infinity, right: across ? Infinity : scrollable.right };
    }
    // `getComputedStyle` gives the placeholder height. Only the Typed OM says if the page set one.
    const sized = String(this.element.computedStyleMap().get("height")) !== "auto";
    return {
      left: Math.max(box.left, this.boxClip.left),
      right: Math.min(box.right, this.boxClip.right),
      top: Math.max(box.top, this.boxClip.top),
      bottom: sized ? box.bottom : limit,
    };
  }
}

/** As `renderStateOf`, but faster when the caller has the parent's state. */
export function childRenderState(
  parent: RenderState | null,
  element: Element,
  tag: string,
): RenderState {
  const known = renderStates();
  let state = known.get(element);
  if (!state) known.set(element, (state = new RenderState(element, tag, parent)));
  return state;
}

/** The render state of any element, cached until the page may have changed. */
export function renderStateOf(element: Element): RenderState {
  const known = renderStates();
  let state = known.get(element);
  if (state) return state;
  const above: Element[] = [];
  for (let at = flatParent(element); at && !(state = known.get(at)); at = flatParent(at))
    above.push(at);
  for (const at of above.reverse())
    known.set(at, (state = new RenderState(at, tagOf(at), state ?? null)));
  known.set(element, (state = new RenderState(element, tagOf(element), state ?? null)));
  return state;
}

const FAR_OFF_PAGE = 3000;
const ILLEGIBLE_BLUR = 4;

const CONTAINING_BLOCK_PROPERTIES = [
  "transform",
  "translate",
  "rotate",
  "scale",
  "perspective",
  "filter",
  "backdrop-filter",
];

const renderStates = domCached(() => new Map<Element, RenderState>());
const pageClip = domCached(() => {
  const owner = viewportOwner();
  return { owner, rect: scrollablePageRect(owner) };
});

function filterOpacity(filter: string): number {
  let opacity = 1;
  for (const [, name, amount] of filter.matchAll(/(opacity|blur|contrast)\(([\d.e-]+)/g)) {
    if (name === "blur") opacity *= Number(amount) >= ILLEGIBLE_BLUR ? 0 : 1;
    else opacity *= Math.min(1, Number(amount));
  }
  return opacity;
}

function masksAll(mask: string): boolean {
  return !mask.includes("url(") && colorsIn(mask).every((color) => color[3] < MIN_OPACITY);
}
