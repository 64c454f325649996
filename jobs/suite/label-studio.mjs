import { checkAnswer, checkState, jobsOn } from "../support/job.mjs";
import { button, checkbox, field, link } from "../support/tab.mjs";

const { reading, acting } = jobsOn("labelstudio");

const ROWS = [
  { review: "The spade broke", shop: "Leeds" },
  { review: "A fine rake", shop: "York" },
];

export default [
  reading("Say which shop a review is from", async ({ labelstudio, open }) => {
    const tab = await open((await labelstudio.project("Reviews", ROWS)).data);
    await tab.waitFor("fine rake");
    await tab.read();
    await tab.listControls();
    await tab.click({ text: "A fine rake" });
    await tab.waitFor("Positive");
    await tab.read();
    await tab.listControls();
  }),
  acting("Rename", async ({ labelstudio, open }) => {
    const tab = await open((await labelstudio.project("Reviews", ROWS)).data);
    await tab.click(link("Settings"));
    await tab.waitFor("Danger Zone");
    await tab.listControls();
    await tab.click(link("Danger Zone"));
    await tab.waitFor("Delete Project");
    await tab.click(button("Delete Project"));
    await tab.read();
    await tab.listControls();
    await tab.follow("Account");
  }),
];
