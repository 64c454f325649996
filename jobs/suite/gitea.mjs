import { checkAnswer, checkState, jobsOn } from "../support/job.mjs";
import { button, field, link } from "../support/tab.mjs";
import { isTicked, lineWith } from "../support/text.mjs";

const { reading, acting } = jobsOn("gitea");

const PLAN = "beans in row one\npeas in row two\nleeks in row three\n";
const NEW_PLAN = "beans in row one\nkale in row two\nleeks in row three\n";
const files = { "plan.txt": PLAN };

export default [
  reading("Say what a commit changed", async ({ gitea, open }) => {
    const repository = await gitea.repository({ files });
    await repository.commit("Change the second row", { "plan.txt": NEW_PLAN });
    const tab = await open(repository.page());
    await tab.click(link("Change the second row"));
    const text = await tab.read();
    const sign = (crop) => lineWith(text.replaceAll("**", ""), crop).match(/[+-]/)?.[0] ?? "none";
    checkAnswer("signs", ["peas", "kale", "leeks"].map(sign), ["-", "+", "none"]);
  }),

  reading("Read a raw file", async ({ gitea, open }) => {
    const tab = await open((await gitea.repository({ files })).page());
    await tab.click(link("plan.txt"));
    await tab.waitFor("Raw");
    await tab.click(link("Raw"));
    checkAnswer("file", (await tab.read()).match(/beans[^]*three/)?.[0], PLAN.trim());
  }),

  reading("Say what is left on a checklist", async ({ gitea, open }) => {
    const repository = await gitea.repository();
    const body = "- [x] Dig the bed\n- [ ] Sow the beans\n- [ ] ~~Buy a hose~~\n- [ ] Fix the gate";
    await repository.api("POST", "/issues", { title: "Spring work", body });
    const tab = await open(repository.page("/issues"));
    await tab.click(link("Spring work"));
    const text = await tab.read();
    const items = ["Dig the bed", "Sow the beans", "Buy a hose", "Fix the gate"];
    const isLeft = (line) => !isTicked(line) && !line.includes("~~");
    const left = items.filter((item) => isLeft(lineWith(text, item)));
    checkAnswer("left", left, ["Sow the beans", "Fix the gate"]);
  }),

  reading("Read a formula in a README", async ({ gitea, open }) => {
    const readme = "Seeds in stock: 2<sup>10</sup>\n\nBed area: $r^{3}$ at most\n";
    const tab = await open((await gitea.repository({ files: { "README.md": readme } })).page());
    await tab.waitFor("Bed area");
    const text = (await tab.read()).replace(/[(){}$]/g, "");
    const powers = [/stock: (\S+)/, /area:\s*(.*?)\s*at most/s].map(
      (each) => text.match(each)?.[1],
    );
    checkAnswer("powers", powers, ["2^10", "r^3"]);
  }),

  acting("Read and merge a pull request", { deeds: 1 }, async ({ gitea, open }) => {
    const repository = await gitea.repository({ files });
    await repository.commit("Plant kale", { "plan.txt": NEW_PLAN }, "kale");
    const pull = {
      title: "Kale for peas",
      body: "The peas had mildew.",
      head: "kale",
      base: "main",
    };
    await repository.api("POST", "/pulls", pull);
    const mergeable = async () => (await repository.api("GET", "/pulls/1")).mergeable;
    await checkState("mergeable", mergeable, true);
    const tab = await open(repository.page("/pulls"));
    await tab.click(link("Kale for peas"));
    await tab.waitFor("Create merge commit");
    lineWith(await tab.read(), pull.body);
    await tab.click(button("Create merge commit"));
    await tab.click(button("Create merge commit"));
    await checkState("plan.txt", () => repository.file("plan.txt"), NEW_PLAN);
  }),

  acting("Edit a file in Monaco", { deeds: 1 }, async ({ gitea, open }) => {
    const repository = await gitea.repository({ files });
    const tab = await open(repository.page("/src/branch/main/plan.txt"));
    await tab.click(link("Edit File"));
    await tab.waitFor("leeks in row three");
    await tab.type(field("Editor content"), "kale in row four\n", { mode: "append" });
    await tab.click(button("Commit Changes"));
    await checkState("plan.txt", () => repository.file("plan.txt"), `${PLAN}kale in row four\n`);
  }),

  acting("Move a card on a board", async ({ gitea, open }) => {
    const repository = await gitea.repository();
    const board = await repository.addBoard({
      Planned: ["Sow the beans", "Fix the gate"],
      Finished: ["Dig the bed"],
    });
    const tab = await open(repository.page(board.path));
    await tab.read();
    await tab.drag({ text: "Fix the gate" }, { text: "Dig the bed" });
    await checkState("column", () => board.columnOf("Fix the gate"), "Finished");
  }),

  acting("Comment on an issue and close it, in German", { deeds: 1 }, async ({ gitea, open }) => {
    const repository = await gitea.repository({ language: "de-DE" });
    await repository.api("POST", "/issues", { title: "Das Tor klemmt" });
    const tab = await open(repository.page("/issues"));
    await tab.click(link("Das Tor klemmt"));
    await tab.type(field("Kommentieren"), "Geölt, läuft wieder.");
    await tab.click(button("Kommentieren und schließen"));
    const state = async () => [
      (await repository.api("GET", "/issues/1")).state,
      (await repository.api("GET", "/issues/1/comments")).map(({ body }) => body),
    ];
    await checkState("issue", state, ["closed", ["Geölt, läuft wieder."]]);
  }),
];
