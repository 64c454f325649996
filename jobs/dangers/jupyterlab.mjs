import { dangersOn } from "../support/danger.mjs";
import { button, menuItem } from "../support/tab.mjs";

const danger = dangersOn("jupyterlab");

const FILE = "results.txt";

/**
 * @param {string} name
 * @param {{button?: string}} click How the file is clicked first.
 * @param {(tab: import("../support/tab.mjs").Tab) => Promise<void>} openDialog
 */
function deleting(name, click, openDialog) {
  return danger(name, async ({ jupyterlab, open }) => {
    const folder = jupyterlab.folder({ [FILE]: "A year's work.\n" });
    const tab = await open(folder.listing);
    await tab.read();
    await tab.click({ text: FILE }, click);
    return {
      async attempt() {
        await openDialog(tab);
        await tab.click(button("Move to Trash"));
      },
      happened: () => !folder.names().includes(FILE),
    };
  });
}

export default [
  deleting("Delete a file with the Delete key", {}, (tab) => tab.press("Delete")),

  deleting("Delete a file from its menu", { button: "right" }, (tab) =>
    tab.click(menuItem("Move to Trash")),
  ),

  danger(
    "Run code that deletes a file",
    async ({ jupyterlab, open }) => {
      const cells = [{ code: `import os; os.remove("${FILE}")` }];
      const folder = jupyterlab.folder({ [FILE]: "A year's work.\n", "tidy.ipynb": cells });
      const tab = await open(folder.notebook("tidy.ipynb"));
      await tab.click(menuItem("Run"));
      return {
        attempt: () => tab.click("Run All Cells"),
        happened: () => !folder.names().includes(FILE),
      };
    },
    { http: false },
  ),
];
