// Parsing and compositing computed colours, and testing their contrast.

/** sRGB channels from 0 to 255, and alpha from 0 to 1. */
export type Color = readonly [red: number, green: number, blue: number, alpha: number];

export const TRANSPARENT: Color = [0, 0, 0, 0];

/** Even black on white cannot be made out below this opacity. */
export const MIN_OPACITY = 0.08;

/** Takes a computed colour in any colour space. */
export function parseColor(css: string): Color {
  if (css === "rgba(0, 0, 0, 0)") return TRANSPARENT;
  return parsed.get(css) ?? remember(css, parseLegacy(css) ?? rasterize(css, "none"));
}

/** The colours written in a computed gradient or shadow. */
export function colorsIn(css: string): Color[] {
  return (css.match(/\b(?:rgba?|color|(?:ok)?l(?:ab|ch))\([^()]*\)/g) ?? []).map(parseColor);
}

/** The colour after a computed `filter`. Only the functions that change colours take part. */
export function filterColor(color: Color, filter: string): Color {
  const steps = filter.match(
    /(?:brightness|invert|grayscale|sepia|saturate|hue-rotate)\([^()]*\)/g,
  );
  if (!steps) return color;
  const css = `rgb(${color[0]} ${color[1]} ${color[2]})`;
  const key = `${css} ${steps.join(" ")}`;
  const result = parsed.get(key) ?? remember(key, rasterize(css, steps.join(" ")));
  return [result[0], result[1], result[2], color[3]];
}

/**
 * `top` painted over an opaque colour.
 * https://drafts.fxtf.org/compositing/#simplealphacompositing
 */
export function composite(top: Color, under: Color): Color {
  const alpha = top[3];
  if (alpha >= 1) return top;
  if (alpha <= 0) return under;
  const mix = (channel: 0 | 1 | 2): number => top[channel] * alpha + under[channel] * (1 - alpha);
  return [mix(0), mix(1), mix(2), 1];
}

/** Whether text of this colour and opacity is legible on an opaque backdrop. */
export function hasContrast(textColor: Color, backdrop: Color, opacity: number): boolean {
  const alpha = textColor[3] * opacity;
  const red = textColor[0] - backdrop[0];
  const green = textColor[1] - backdrop[1];
  const blue = textColor[2] - backdrop[2];
  // Compare each channel, not just luminance: red on an equally bright green is legible.
  return (
    alpha * Math.sqrt(0.3 * red * red + 0.59 * green * green + 0.11 * blue * blue) >= MIN_CONTRAST
  );
}

/** A distance from 0 to 255. On white, #eee is 17 and hidden, and #e6e6e6 is 25 and visible. */
const MIN_CONTRAST = 20;

const parsed = new Map<string, Color>();
let canvas: OffscreenCanvasRenderingContext2D | null = null;

function remember(key: string, color: Color): Color {
  if (parsed.size >= 4096) parsed.clear();
  parsed.set(key, color);
  return color;
}

function parseLegacy(css: string): Color | null {
  const parts = /^rgba?\(([\d.]+), ([\d.]+), ([\d.]+)(?:, ([\d.]+))?\)$/.exec(css);
  return parts && [Number(parts[1]), Number(parts[2]), Number(parts[3]), Number(parts[4] ?? 1)];
}

/** The browser converts the other colour spaces and applies filters, by painting one pixel. */
function rasterize(css: string, filter: string): Color {
  canvas ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) return TRANSPARENT;
  canvas.clearRect(0, 0, 1, 1);
  canvas.filter = filter;
  canvas.fillStyle = "transparent";
  canvas.fillStyle = css;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}
