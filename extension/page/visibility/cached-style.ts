// The computed properties that a read needs for nearly every element. Getting them from Chrome is
// most of a read's cost, so each is fetched once, on first use. Elements that provably have the
// same style share one instance (see style-sharing.ts).

import { type Background, backgroundOf } from "./background";
import { type Color, parseColor } from "./color";
import { styleKey } from "./style-sharing";

export class CachedStyle {
  readonly display: string;
  readonly position: string = "static";
  readonly opacity: number = 1;
  readonly filter: string = "none";
  readonly clipPath: string = "none";
  readonly mask: string = "none";
  readonly contentVisibility: string = "visible";
  /** Paint containment, which clips as `overflow: clip` does. */
  readonly contained: boolean = false;
  readonly overflows: boolean = true;
  /** The styles of its children, by style key. Null if its children may not share styles. */
  private readonly children: Map<string, CachedStyle> | null;
  private readonly style: CSSStyleDeclaration;
  private visibility?: string;
  private cachedTextColor?: Color;
  private cachedBackground?: Background;
  private textSecurity?: string;
  private whiteSpace?: string;
  private decoration?: string;
  private weight?: number;
  private alignment?: string;
  private family?: string;
  private listStyle?: string;

  /** `parent` is null at the root. */
  static of(element: Element, tag: string, parent: CachedStyle | null): CachedStyle {
    if (!parent)
      return new CachedStyle(getComputedStyle(element), tag, styleKey(element, tag) !== "apart");
    if (!parent.children) return new CachedStyle(getComputedStyle(element), tag, false);
    const key = styleKey(element, tag);
    if (typeof key === "string")
      return new CachedStyle(getComputedStyle(element), tag, key === "own");
    let cachedStyle = parent.children.get(key.shared);
    if (!cachedStyle)
      parent.children.set(
        key.shared,
        (cachedStyle = new CachedStyle(getComputedStyle(element), tag, true)),
      );
    return cachedStyle;
  }

  static ofPseudo(style: CSSStyleDeclaration): CachedStyle {
    return new CachedStyle(style, "", false);
  }

  private constructor(style: CSSStyleDeclaration, tag: string, childrenShare: boolean) {
    this.style = style;
    const display = (this.display = style.display || "none");
    this.children = childrenShare ? new Map() : null;
    if (display === "none" || display === "contents") return;
    this.position = style.position;
    this.opacity = Number(style.opacity);
    this.filter = style.filter;
    this.clipPath = style.clipPath;
    // Chrome 120 knows only the prefixed name.
    this.mask = style.getPropertyValue("-webkit-mask-image");
    if (UNCLIPPED.has(display) && tag !== "svg") return;
    this.contentVisibility = style.contentVisibility;
    this.contained = /paint|strict|content/.test(style.contain);
    this.overflows = style.overflow === "visible";
  }

  get visible(): boolean {
    return (this.visibility ??= this.style.visibility) === "visible";
  }

  get textColor(): Color {
    return (this.cachedTextColor ??= parseColor(
      this.style.getPropertyValue("-webkit-text-fill-color"),
    ));
  }

  get background(): Background {
    return (this.cachedBackground ??= backgroundOf(this.style));
  }

  /** `-webkit-text-security` draws its text as dots. */
  get masked(): boolean {
    return (this.textSecurity ??= this.style.getPropertyValue("-webkit-text-security")) !== "none";
  }

  get struck(): boolean {
    return (this.decoration ??= this.style.textDecorationLine).includes("line-through");
  }

  get bold(): boolean {
    return (this.weight ??= Number(this.style.fontWeight)) >= 600;
  }

  get verticalAlign(): string {
    return (this.alignment ??= this.style.verticalAlign);
  }

  /** The first choice, without quotes. */
  get fontFamily(): string {
    return (this.family ??= this.style.fontFamily.replace(/,.*|"/g, ""));
  }

  get listStyleType(): string {
    return (this.listStyle ??= this.style.listStyleType);
  }

  get preservesWhiteSpace(): boolean {
    return (this.whiteSpace ??= this.style.getPropertyValue("white-space-collapse")) !== "collapse";
  }
}

/** Neither overflow nor containment applies to these boxes. */
const UNCLIPPED = new Set([
  "inline",
  "table-row",
  "table-row-group",
  "table-header-group",
  "table-footer-group",
]);
