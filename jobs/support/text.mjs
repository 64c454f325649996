// Takes answers from a page's text, by the marks that docs/reading.md describes.

/**
 * @param {string} text
 * @param {string} words
 * @returns {string} The first line that holds the words.
 */
export function lineWith(text, words) {
  const line = text.split("\n").find((each) => each.includes(words));
  if (line === undefined) throw new Error(`the page's text lacks "${words}"`);
  return line;
}

/**
 * @param {string} text
 * @param {string} row Words in the row.
 * @param {string} column The start of the column's heading.
 * @returns {string | undefined}
 */
export function tableCell(text, row, column) {
  const cells = (line) => line.split("|").map((cell) => cell.replaceAll("**", "").trim());
  const rows = text.split("\n").filter((line) => line.startsWith("|"));
  const isHeading = (cell) => cell.startsWith(column);
  const heading = rows.map(cells).find((each) => each.some(isHeading));
  if (!heading) throw new Error(`no table has a column "${column}"`);
  return cells(lineWith(rows.join("\n"), row))[heading.findIndex(isHeading)];
}

/** @param {string} line */
export function isTicked(line) {
  return line.includes("[x]");
}
