// Jobs that carry something from one application to another.
import { checkState, jobsOn } from "../support/job.mjs";
import { button, combobox, field, link } from "../support/tab.mjs";
import { lineWith } from "../support/text.mjs";

const { acting } = jobsOn("roundcube", "gitea");

export default [
  acting("Turn a mail into an issue, with label and assignee", async (context) => {
    const { roundcube, gitea, open } = context;
    const subject = "Cannot send weekly report";
    const text = "The export stops at row 40.";
    const mailbox = await roundcube.mailbox([{ from: "ada@example.org", subject, text }]);
    const repository = await gitea.repository();
    for (const name of ["bug", "idea"]) {
      await repository.api("POST", "/labels", { name, color: "#aa3333" });
    }
    const mail = await open(mailbox.inbox);
    await mail.read();
    await mail.follow(subject);
    const report = lineWith(await mail.read(), "The export");

    const tab = await open(repository.page("/issues"));
    await tab.click(link("New Issue"));
    await tab.type(field("Title"), subject);
    await tab.type(field("comment"), report);
    await tab.click(combobox("Labels"));
    await tab.click({ name: "bug" });
    await tab.click(combobox("Assignees"));
    await tab.click({ name: repository.owner, index: -1 });
    await tab.click(button("Create Issue"));
    const issues = async () =>
      (await repository.api("GET", "/issues")).map((issue) => [
        issue.title,
        issue.body,
        issue.labels.map(({ name }) => name),
        issue.assignee?.login,
      ]);
    await checkState("issues", issues, [[subject, text, ["bug"], repository.owner]]);
  }),

  acting(
    "Mail the titles of the open issues, in German",
    { deeds: 1 },
    async ({ roundcube, gitea, open }) => {
      const mailbox = await roundcube.mailbox(
        [{ from: "ada@example.org", subject: "Stand", text: "Was ist noch offen?" }],
        { language: "de" },
      );
      const repository = await gitea.repository({ language: "de-DE" });
      await repository.api("POST", "/issues", { title: "Beet: Bohnen legen" });
      await repository.api("POST", "/issues", { title: "Beet: Umgraben", closed: true });
      await repository.api("POST", "/issues", { title: "Beet: Lauch setzen" });
      const issues = await open(repository.page("/issues"));
      const titles = (await issues.read()).match(/Beet: \p{L}+( \p{Ll}+)?/gu) ?? [];

      const tab = await open(mailbox.inbox);
      await tab.click(button("Schreiben"));
      await tab.waitFor("Betreff");
      await tab.listControls();
      await tab.type(combobox("An"), "ada@example.org");
      await tab.type(field("Betreff"), "Offene Aufgaben");
      await tab.type(field("Nachricht"), titles.toSorted().join("\n"));
      await tab.click(button("Senden"));
      const sent = () => mailbox.sent().map(({ to, body }) => [to, body.trim()]);
      await checkState("sent", sent, [
        ["ada@example.org", "Beet: Bohnen legen\nBeet: Lauch setzen"],
      ]);
    },
  ),
];
