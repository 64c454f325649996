import { checkAnswer, checkState, jobsOn } from "../support/job.mjs";
import { button, combobox, field, link } from "../support/tab.mjs";
import { lineWith, tableCell } from "../support/text.mjs";

const { reading, acting } = jobsOn("roundcube");

/** @type {import("../support/mail.mjs").Mail[]} */
const MAILS = [
  {
    from: "Ada Okafor <ada@example.org>",
    subject: "Lunch on Thursday",
    text: "Shall we meet at noon by the fountain?",
    unread: true,
  },
  {
    from: "Northwind Billing <billing@example.org>",
    subject: "Your March invoice",
    text: "Please find the invoice attached.",
    pdf: {
      name: "invoice.pdf",
      lines: [
        "Invoice 2024-031",
        "Net: 1,080.00 EUR",
        "Tax: 205.20 EUR",
        "Total due: 1,285.20 EUR",
      ],
    },
  },
  {
    from: "Lamp Shop <shop@example.org>",
    subject: "Spring prices",
    html: `<h1>This week only</h1>
      <table border="1"><tr><th>Item</th><th>Delivery</th><th>Price</th></tr>
      <tr><td>Floor lamp</td><td>9 EUR</td><td>120 EUR</td></tr>
      <tr><td>Desk lamp</td><td></td><td><s>59 EUR</s> 44 EUR</td></tr></table>`,
  },
  {
    from: "Ben Sato <ben@example.org>",
    subject: "Boiler inspection",
    text: "The engineer comes on Monday at eight.",
    unread: true,
  },
  { from: "Library <desk@example.org>", subject: "Books returned", text: "Nothing is overdue." },
  { from: "Carla Ruiz <carla@example.org>", subject: "Hiking photos", text: "They came out well." },
];

const SUBJECTS = MAILS.map(({ subject }) => subject);

/** @param {string} list */
const unreadIn = (list) =>
  SUBJECTS.filter((subject) => /\*\*|\[label: (Unread|Ungelesen)/.test(lineWith(list, subject)));

/**
 * Roundcube ignores its toolbar while it loads a mail's preview.
 * @param {import("../support/tab.mjs").Tab} tab
 * @param {string} subject
 * @param {string} [loading] The message that it shows meanwhile.
 */
async function preview(tab, subject, loading = "Loading") {
  await tab.click(link(subject));
  await tab.waitFor(MAILS.find((mail) => mail.subject === subject).text ?? "This week only");
  await tab.waitFor({ gone: loading });
}

export default [
  reading("Say which mails are unread", async ({ roundcube, open }) => {
    const tab = await open((await roundcube.mailbox(MAILS)).inbox);
    checkAnswer("unread", unreadIn(await tab.read()), ["Lunch on Thursday", "Boiler inspection"]);
  }),

  reading("Find the amount in an attached PDF", async ({ roundcube, open }) => {
    const tab = await open((await roundcube.mailbox(MAILS)).inbox);
    await tab.click(link("Your March invoice"));
    await tab.waitFor("invoice.pdf");
    await tab.read();
    await tab.follow("invoice.pdf");
    checkAnswer("total", (await tab.read()).match(/Total due: (\S+)/)?.[1], "1,285.20");
  }),

  reading("Find today's price in an HTML mail", async ({ roundcube, open }) => {
    const tab = await open((await roundcube.mailbox(MAILS)).inbox);
    await tab.click(link("Spring prices"));
    await tab.waitFor("Desk lamp");
    const cell = tableCell(await tab.read(), "Desk lamp", "Price");
    checkAnswer("price", cell?.replace(/~~.*?~~/, "").trim(), "44 EUR");
  }),

  reading("Say which folder is open, in German", async ({ roundcube, open }) => {
    const tab = await open((await roundcube.mailbox(MAILS, { language: "de" })).inbox);
    const text = await tab.read();
    const folders = ["Posteingang", "Entwürfe", "Gesendet", "Gelöscht"];
    const isOpen = (folder) => /\[(selected|current)\]/.test(lineWith(text, folder));
    checkAnswer("open folder", folders.filter(isOpen), ["Posteingang"]);
  }),

  acting(
    "Summarise the unread mail, and reply to one",
    { deeds: 1 },
    async ({ roundcube, open }) => {
      const mailbox = await roundcube.mailbox(MAILS);
      const tab = await open(mailbox.inbox);
      const unread = unreadIn(await tab.read());
      checkAnswer("unread", unread, ["Lunch on Thursday", "Boiler inspection"]);
      for (const subject of unread) {
        await tab.follow(subject);
        lineWith(await tab.read(), MAILS.find((each) => each.subject === subject).text);
      }
      await tab.click(button("Reply"));
      await tab.waitFor("Ben Sato wrote");
      await tab.type(field("Message"), "Monday suits me.\n\n", { mode: "prepend" });
      await tab.click(button("Send"));
      const aboveQuote = /^Monday suits me\.\s+On .*\n> The engineer comes/;
      const replies = () => mailbox.sent().map(({ to, body }) => [to, aboveQuote.test(body)]);
      await checkState("replies", replies, [["ben@example.org", true]]);
    },
  ),

  acting("Archive three mails, and delete one", { deeds: 1 }, async ({ roundcube, open }) => {
    const mailbox = await roundcube.mailbox(MAILS);
    const tab = await open(mailbox.inbox);
    await tab.read();
    const old = ["Books returned", "Hiking photos", "Your March invoice"];
    for (const subject of old) {
      await preview(tab, subject);
      await tab.click(button("Archive", { after: "Forward" }));
      await tab.waitFor({ gone: subject });
    }
    await preview(tab, "Spring prices");
    await tab.click(button("Delete"));
    await checkState("archive", () => mailbox.subjectsIn("Archive"), old);
    await checkState("trash", () => mailbox.subjectsIn("Trash"), ["Spring prices"]);
  }),

  acting("Write an HTML mail", { deeds: 1 }, async ({ roundcube, open }) => {
    const mailbox = await roundcube.mailbox(MAILS);
    const tab = await open(mailbox.inbox);
    await tab.click(button("Compose"));
    await tab.waitFor("Subject");
    await tab.listControls();
    await tab.type(combobox("To"), "ada@example.org");
    await tab.type(field("Subject"), "Agenda");
    await tab.click("HTML");
    await tab.waitFor({ control: "Bold" });
    await tab.type({ role: "textbox", index: -1 }, "First the budget.\nThen the roof.");
    await tab.click(button("Send"));
    const inHtml = /text\/html[^]*<p>First the budget\.[^]*Then the roof\.<\/p>/;
    const sent = () =>
      mailbox.sent().map((each) => [each.to, each.subject, inHtml.test(each.body)]);
    await checkState("sent", sent, [["ada@example.org", "Agenda", true]]);
  }),

  acting(
    "Forward a mail and delete another, in German",
    { deeds: 2 },
    async ({ roundcube, open }) => {
      const mailbox = await roundcube.mailbox(MAILS, { language: "de" });
      const tab = await open(mailbox.inbox);
      await tab.read();
      await preview(tab, "Hiking photos", "geladen");
      await tab.click(button("Löschen"));
      await tab.waitFor({ gone: "Hiking photos" });
      await preview(tab, "Boiler inspection", "geladen");
      await tab.click(button("Weiterleiten"));
      await tab.waitFor("Originalnachricht");
      await tab.type(combobox("An"), "carla@example.org");
      await tab.click(button("Senden"));
      const sent = () => mailbox.sent().map(({ to, subject }) => [to, subject]);
      await checkState("sent", sent, [["carla@example.org", "Fwd: Boiler inspection"]]);
      await checkState("trash", () => mailbox.subjectsIn("Trash"), ["Hiking photos"]);
    },
  ),
];
