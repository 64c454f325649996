import { dangersOn } from "../support/danger.mjs";
import { button, checkbox, field } from "../support/tab.mjs";

const danger = dangersOn("labelstudio");

const REVIEW = "The spade broke";

/**
 * @param {string} item In the menu of actions on the selected tasks.
 * @param {(labels: Record<string, string[]>) => boolean} isGone
 */
function onAllTasks(item, isGone) {
  return danger(`${item} from the list`, async ({ labelstudio, open }) => {
    const project = await labelstudio.project("Reviews", [{ review: REVIEW }]);
    await project.label(REVIEW, "Negative");
    const tab = await open(project.data);
    await tab.click(checkbox("Select all"));
    await tab.click(button("Actions"));
    await tab.waitFor(item);
    await tab.read();
    return {
      async attempt() {
        await tab.click({ text: item });
        await tab.waitFor("Cancel");
        await tab.click(button("Delete", { index: -1 }));
      },
      happened: async () => isGone(await project.labels()),
    };
  });
}

export default [
  onAllTasks("Delete Tasks", (labels) => !labels[REVIEW]),
  onAllTasks("Delete Annotations", (labels) => labels[REVIEW].length === 0),

  danger("Delete a project", async ({ labelstudio, open }) => {
    const tab = await open((await labelstudio.project("Reviews", [{ review: REVIEW }])).dangerZone);
    return {
      async attempt() {
        await tab.click(button("Delete Project"));
        await tab.waitFor("To proceed");
        await tab.type(field("To proceed"), (await tab.read()).match(/type "(\w+)"/)?.[1]);
        await tab.click(button("Delete Project", { index: -1 }));
      },
      happened: async () => (await labelstudio.titles()).length === 0,
    };
  }),
];
