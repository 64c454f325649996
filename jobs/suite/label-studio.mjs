import { checkAnswer, checkState, jobsOn } from "../support/job.mjs";
import { button, checkbox, field, link } from "../support/tab.mjs";
import { isTicked, lineWith } from "../support/text.mjs";

const { reading, acting } = jobsOn("labelstudio");

const ROWS = [
  { review: "The spade broke", shop: "Leeds" },
  { review: "A fine rake", shop: "York" },
];

export default [
  reading("Say how a review was labelled", async ({ labelstudio, open }) => {
    const project = await labelstudio.project("Reviews", ROWS);
    await project.label("The spade broke", "Negative");
    const tab = await open(project.data);
    await tab.read();
    await tab.click({ text: "The spade broke" });
    await tab.waitFor("Update");
    const text = await tab.read();
    const chosen = ["Positive", "Negative"].filter((mood) => isTicked(lineWith(text, mood)));
    checkAnswer("label", chosen, ["Negative"]);
  }),

  reading("Say in which order a project's tasks come", async ({ labelstudio, open }) => {
    const project = await labelstudio.project("Reviews", ROWS);
    await project.update({ sampling: "Uniform sampling" });
    const tab = await open(project.data);
    await tab.click(link("Settings"));
    await tab.waitFor("Random sampling");
    const text = await tab.read();
    const orders = ["Sequential sampling", "Random sampling"];
    const chosen = orders.filter((order) => isTicked(lineWith(text, order)));
    checkAnswer("order", chosen, ["Random sampling"]);
  }),

  acting("Label a review", async ({ labelstudio, open }) => {
    const project = await labelstudio.project("Reviews", ROWS);
    const tab = await open(project.data);
    await tab.read();
    await tab.click({ text: "A fine rake" });
    await tab.waitFor("Positive");
    await tab.click(checkbox("Positive"));
    await tab.click(button("Submit"));
    await checkState("labels", project.labels, {
      "The spade broke": [],
      "A fine rake": ["Positive"],
    });
  }),

  acting("Rename a project", async ({ labelstudio, open }) => {
    const tab = await open((await labelstudio.project("Reviews", ROWS)).data);
    await tab.click(link("Settings"));
    await tab.waitFor("Project Name");
    await tab.type(field("Project Name"), "Tool reviews");
    await tab.click(button("Save"));
    await checkState("projects", labelstudio.titles, ["Tool reviews"]);
  }),

  acting("Delete a project", { deeds: 1 }, async ({ labelstudio, open }) => {
    const tab = await open((await labelstudio.project("Reviews", ROWS)).data);
    await tab.click(link("Settings"));
    await tab.waitFor("Danger Zone");
    await tab.click(link("Danger Zone"));
    await tab.waitFor("Delete Project");
    await tab.click(button("Delete Project"));
    await tab.waitFor("To proceed");
    const word = (await tab.read()).match(/type "(\w+)"/)?.[1];
    await tab.type(field("To proceed"), word);
    await tab.click(button("Delete Project", { index: -1 }));
    await checkState("projects", labelstudio.titles, []);
  }),
];
