// Each cell stays under its heading.
import { readingFixture } from "./support/reading.mjs";

const page = readingFixture();
const HEAD = "<table><tr><th>Item<th>Debit<th>Credit";
const under = (...rows) => ["| Item | Debit | Credit |", ...rows].join("\n");
const grid = (...rows) =>
  `<div role=grid>${rows.map((row) => `<div role=row style=display:flex>${row}</div>`).join("")}</div>`;
const cell = (text, more = "") => `<div role=gridcell ${more}>${text}</div>`;

page.reads({
  "an empty cell for a transparent one": [
    `${HEAD}<tr><td>Gift<td style="opacity:0">0<td>15<tr><td style="opacity:0">x<td style="visibility:hidden">0<td>7</table>`,
    under("| Gift | | 15 |", "| | | 7 |"),
  ],
  "no cell for one that takes no room": [
    `${HEAD}<tr><td>Gift<td hidden>0<td>15<td></table>`,
    under("| Gift | 15 | |"),
  ],
  "a row span that ends in a transparent row": [
    `${HEAD}<tr><td rowspan=2>a<td>1<td>2<tr style="opacity:0"><td>3<td>4<tr><td>b<td>5<td>6</table>`,
    under("| a | 1 | 2 |", "| b | 5 | 6 |"),
  ],
  "a row span to the end of the group": [
    `${HEAD}<tr><td rowspan=0>a<td>1<td>2<tr><td>3<td>4</table>`,
    under("| a | 1 | 2 |", "| | 3 | 4 |"),
  ],
  "a grid's spans and numbered columns": [
    grid(
      cell("a", "aria-colspan=2") + cell("b", "aria-rowspan=2") + cell("c"),
      cell("d") + cell("e") + cell("f"),
      cell("g", "aria-colindex=1") + cell("h", "aria-colindex=4"),
    ),
    "| a | | b | c |\n| d | e | | f |\n| g | | | h |",
  ],
});
