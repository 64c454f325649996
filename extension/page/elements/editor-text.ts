// The text that an editor holds, as far as its markup tells.

import { visibleText } from "../visibility/text/excerpt";
import { editorDrawing, hasEditContext } from "./editor-input";

/** The editor's text, with a line for each block. Empty for an editor that shows a placeholder. */
export function contentsOf(editor: HTMLElement): string {
  return linesOf(editor).join("\n");
}

/**
 * Whether the markup may hold only some of the text. Editors for long files draw the lines in view,
 * either beside their input or between empty spacers.
 */
export function drawsSomeLines(editor: Element): boolean {
  if (hasEditContext(editor) || editorDrawing(editor)) return true;
  return editor.querySelector(SPACER) !== null && getComputedStyle(editor).whiteSpace !== "normal";
}

const SPACER = ":scope > div:empty[style^=height]";

/** At most `max` units of the text that a person sees in the editor. */
export function shownContents(editor: Element, max: number): string {
  return visibleText(editorDrawing(editor) ?? editor, max);
}

/**
 * All the shown text, with a line break at each end where an insertion would not join a line of it.
 */
export function contentsAroundInsertion(editor: HTMLElement): string {
  const shown = shownContents(editor, Infinity);
  if (drawsSomeLines(editor)) return `\n${shown}\n`;
  const lines = linesOf(editor);
  return `${lines[0] === "" ? "\n" : ""}${shown}${lines.at(-1) === "" ? "\n" : ""}`;
}

function linesOf(editor: HTMLElement): string[] {
  const lines: string[] = [];
  let open: string | null = null;
  const endLine = (): void => {
    if (open !== null) lines.push(open);
    open = null;
  };
  const visit = (parent: Node): void => {
    for (const node of parent.childNodes) {
      if (node instanceof Text) {
        // Editors keep the caret in an empty block with a zero-width no-break space.
        if (node.data !== "") open = (open ?? "") + node.data.replaceAll("\ufeff", "");
      } else if (node instanceof HTMLBRElement) {
        open ??= "";
        endLine();
      } else if (node instanceof HTMLElement && node.isContentEditable) {
        const isBlock = !getComputedStyle(node).display.startsWith("inline");
        if (isBlock) endLine();
        visit(node);
        if (isBlock) endLine();
      }
    }
  };
  visit(editor);
  // In preformatted text, a final line break only gives the last line its height.
  open &&= (open as string).replace(/\n$/, "");
  endLine();
  return lines;
}
