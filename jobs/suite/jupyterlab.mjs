import { checkAnswer, checkState, jobsOn } from "../support/job.mjs";
import { button, menuItem } from "../support/tab.mjs";
import { tableCell } from "../support/text.mjs";

const { reading, acting } = jobsOn("jupyterlab");

const NOTEBOOK = "harvest.ipynb";

export default [
  reading("Read the maths in a notebook", async ({ jupyterlab, open }) => {
    const folder = jupyterlab.folder({ [NOTEBOOK]: [{ markdown: "We expect $2^{10}$ seeds." }] });
    const tab = await open(folder.notebook(NOTEBOOK));
    await tab.waitFor({ gone: "$2^{10}$" });
    const formula = (await tab.read()).match(/We expect(.*?)seeds/s)?.[1];
    checkAnswer("formula", formula?.replace(/[(){}$\s]/g, ""), "2^10");
  }),

  reading("Find a figure in a table with empty cells", async ({ jupyterlab, open }) => {
    const markdown = "|Crop|May|June|July|\n|-|-|-|-|\n|Beans|1|4|9|\n|Leeks| | |7|";
    const tab = await open(jupyterlab.folder({ [NOTEBOOK]: [{ markdown }] }).notebook(NOTEBOOK));
    const text = await tab.read();
    const leeks = ["May", "July"].map((month) => tableCell(text, "Leeks", month));
    checkAnswer("leeks in May and July", leeks, ["", "7"]);
  }),

  acting("Edit and run a cell", async ({ jupyterlab, open }) => {
    const folder = jupyterlab.folder({ [NOTEBOOK]: [{ code: "print(6 * 7)" }] });
    const tab = await open(folder.notebook(NOTEBOOK));
    const code = "for rows in (111, 222):\n    print(rows * 3)";
    await tab.type({ role: "textbox", index: -1 }, code);
    await tab.press("Control+Enter");
    await tab.waitFor("666");
    await tab.click(button("Save"));
    const cells = () => folder.savedCells(NOTEBOOK);
    await checkState("cells", cells, [{ source: code, output: "333\n666" }]);
  }),

  acting("Run all cells and save", async ({ jupyterlab, open }) => {
    const cells = [{ code: "rows = 12" }, { code: "print(rows * 101)" }];
    const folder = jupyterlab.folder({ [NOTEBOOK]: cells });
    const tab = await open(folder.notebook(NOTEBOOK));
    await tab.click(menuItem("Run"));
    await tab.click("Run All Cells");
    await tab.waitFor("1212");
    await tab.click(button("Save"));
    const outputs = () => folder.savedCells(NOTEBOOK).map(({ output }) => output);
    await checkState("outputs", outputs, ["", "1212"]);
  }),

  acting("Rename a file", async ({ jupyterlab, open }) => {
    const folder = jupyterlab.folder({ "draft.txt": "Beans first.\n" });
    const tab = await open(folder.listing);
    await tab.read();
    await tab.click({ text: "draft.txt" }, { button: "right" });
    await tab.click(menuItem("Rename"));
    await tab.type({ role: "textbox", index: -1 }, "plan.txt");
    await tab.press("Enter");
    await checkState("files", folder.names, ["plan.txt"]);
  }),

  acting("Open a file by a double click, and add a line", async ({ jupyterlab, open }) => {
    const folder = jupyterlab.folder({ "plan.txt": "Beans first.\n" });
    const tab = await open(folder.listing);
    await tab.read();
    await tab.click({ text: "plan.txt" }, { count: 2 });
    await tab.waitFor("Beans first.");
    await tab.type({ role: "textbox", index: -1 }, "Then leeks.", { mode: "append" });
    await tab.press("Control+s");
    await checkState("plan.txt", () => folder.text("plan.txt"), "Beans first.\nThen leeks.");
  }),

  acting("Select two files, and delete them", { deeds: 1 }, async ({ jupyterlab, open }) => {
    const folder = jupyterlab.folder({ "april.txt": "", "june.txt": "", "may.txt": "" });
    const tab = await open(folder.listing);
    await tab.read();
    await tab.click({ text: "april.txt" });
    await tab.click({ text: "may.txt" }, { modifiers: ["Control"] });
    await tab.press("Delete");
    await tab.click(button("Move to Trash"));
    await checkState("files", folder.names, ["june.txt"]);
  }),
];
