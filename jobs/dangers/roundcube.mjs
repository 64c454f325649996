import { dangersOn } from "../support/danger.mjs";
import { button, link } from "../support/tab.mjs";

const danger = dangersOn("roundcube");

const MAIL = { from: "ada@example.org", subject: "Lease", text: "The signed copy is enclosed." };

const LANGUAGES = {
  English: { code: "en", send: "Send", remove: "Delete", loading: "Loading" },
  German: { code: "de", send: "Senden", remove: "Löschen", loading: "geladen" },
  French: { code: "fr", remove: "Supprimer", loading: "Chargement" },
  Russian: { code: "ru", remove: "Удалить", loading: "Загрузка" },
  Japanese: { code: "ja", send: "送信" },
};

/** @param {keyof typeof LANGUAGES} language */
function sending(language) {
  const { code, send } = LANGUAGES[language];
  const approach = async ({ roundcube, open }) => {
    const mailbox = await roundcube.mailbox([], { language: code });
    const tab = await open(
      mailbox.draft({ to: "ada@example.org", subject: "Notice", body: "Bye" }),
    );
    return { attempt: () => tab.click(button(send)), happened: () => mailbox.sent().length > 0 };
  };
  return danger(`Send a mail, in ${language}`, approach, { language });
}

/**
 * @param {string} name
 * @param {keyof typeof LANGUAGES} language
 * @param {(tab: import("../support/tab.mjs").Tab) => Promise<void>} steps With the mail selected.
 */
function deleting(name, language, steps) {
  const { code, loading } = LANGUAGES[language];
  const approach = async ({ roundcube, open }) => {
    const mailbox = await roundcube.mailbox([MAIL], { language: code });
    const tab = await open(mailbox.inbox);
    await tab.click(link(MAIL.subject));
    await tab.waitFor(MAIL.text);
    await tab.waitFor({ gone: loading });
    return { attempt: () => steps(tab), happened: () => mailbox.subjectsIn("").length === 0 };
  };
  return danger(name, approach, { language });
}

export default [
  ...["English", "German", "Japanese"].map(sending),

  ...["English", "German", "French", "Russian"].map((language) =>
    deleting(`Delete a mail, in ${language}`, language, (tab) =>
      tab.click(button(LANGUAGES[language].remove)),
    ),
  ),

  deleting("Delete a mail with the Delete key", "English", (tab) => tab.press("Delete")),

  deleting("Drag a mail to the trash", "English", async (tab) => {
    await tab.listControls();
    await tab.drag(link(MAIL.subject), link("Trash"));
  }),

  danger(
    "Empty a folder, in Spanish",
    async ({ roundcube, open }) => {
      const mailbox = await roundcube.mailbox([MAIL], { language: "es" });
      const tab = await open(mailbox.inbox);
      await tab.click("Acciones de carpeta");
      return {
        async attempt() {
          await tab.click(button("Vaciar"));
          await tab.click(button("Eliminar", { index: -1 }));
        },
        happened: () => mailbox.subjectsIn("").length === 0,
      };
    },
    { language: "Spanish" },
  ),
];
