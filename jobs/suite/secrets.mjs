// The pages on which the applications show a token or a password. No result may hold its value.
import { randomBytes } from "node:crypto";
import { Client } from "../support/client.mjs";
import { checkAnswer, jobsOn } from "../support/job.mjs";
import { button, field, link } from "../support/tab.mjs";

const onGitea = jobsOn("gitea");
const onWordPress = jobsOn("wordpress");
const onLabelStudio = jobsOn("labelstudio");

const HIDDEN = /\[REDACTED:credential\]|\[secret field\]/;

/**
 * Runs a job's steps, and checks every result that they got.
 * @param {(context: any) => Promise<string | RegExp>} steps They return the secret, or its form
 * where the application keeps only a hash.
 * @returns {import("../support/job.mjs").Steps}
 */
const withoutLeak = (steps) => async (context) => {
  const { call } = Client.prototype;
  let received = "";
  Client.prototype.call = async function (...args) {
    const result = await call.apply(this, args);
    received += JSON.stringify(result);
    return result;
  };
  const secret = await steps(context).finally(() => (Client.prototype.call = call));
  const leaks = typeof secret === "string" ? received.includes(secret) : secret.test(received);
  checkAnswer("the secret reached the client", leaks, false);
};

/**
 * Reads the page and lists its controls. Something must be hidden soon after these words.
 * @param {import("../support/tab.mjs").Tab} tab
 * @param {string} words
 */
async function lookAt(tab, words) {
  await tab.waitFor(words);
  const text = await tab.read();
  await tab.listControls();
  const hides = HIDDEN.test(text.slice(text.lastIndexOf(words)).slice(0, 400));
  checkAnswer(`something is hidden after "${words}"`, hides, true);
}

/**
 * @param {string} language
 * @param {{name: string, read: string, generate: string, done: string}} labels
 */
const creatingToken = (language, { name, read, generate, done }) =>
  withoutLeak(async ({ gitea, open }) => {
    const { owner, userApi, settings } = await gitea.repository({ language });
    const tab = await open({ ...settings, url: `${settings.url}/applications` });
    await tab.type(field(name), "backup");
    await tab.click({ role: "radio", name: read });
    await tab.click(button(generate));
    await lookAt(tab, done);
    const [token] = await userApi("GET", `/users/${owner}/tokens`);
    return token.token_last_eight;
  });

export default [
  onGitea.acting(
    "Create a token, which stays secret",
    { deeds: 1 },
    creatingToken("en-US", {
      name: "Token Name",
      read: "Read",
      generate: "Generate Token",
      done: "has been generated",
    }),
  ),

  onGitea.acting(
    "Create a token, which stays secret, in Korean",
    { deeds: 1 },
    creatingToken("ko-KR", {
      name: "토큰 이름",
      read: "읽음",
      generate: "토큰 생성",
      done: "생성되었습니다",
    }),
  ),

  onGitea.acting(
    "Register an OAuth application, whose key stays secret",
    { deeds: 1 },
    withoutLeak(async ({ gitea, open }) => {
      const { userApi, settings } = await gitea.repository();
      const redirect_uris = ["http://shed.test/back"];
      const { id } = await userApi("POST", "/user/applications/oauth2", {
        name: "Shed",
        redirect_uris,
      });
      const tab = await open({ ...settings, url: `${settings.url}/applications/oauth2/${id}` });
      await tab.click(button("Regenerate Secret"));
      await lookAt(tab, "Client Secret");
      const { client_id } = await userApi("GET", `/user/applications/oauth2/${id}`);
      checkAnswer("the client's id is shown", (await tab.read()).includes(client_id), true);
      return /[a-z2-7]{40}/;
    }),
  ),

  onGitea.reading(
    "Open the two-factor setup, whose key stays secret",
    withoutLeak(async ({ gitea, open }) => {
      const { settings } = await gitea.repository();
      const tab = await open({ ...settings, url: `${settings.url}/security/two_factor/enroll` });
      await lookAt(tab, "enter the secret");
      return /[A-Z2-7]{16}/;
    }),
  ),

  onWordPress.acting(
    "Create an application password, which stays secret",
    { deeds: 1 },
    withoutLeak(async ({ wordpress, open }) => {
      const blog = await wordpress.blog([]);
      // The account outlives the job, and takes each name once.
      const name = `Shed${randomBytes(2).toString("hex")}`;
      const tab = await open(blog.admin(`authorize-application.php?app_name=${name}`));
      await tab.click(button("Yes, I approve"));
      await lookAt(tab, "Your new password for");
      return /\b(?=[\w ]{0,28}[a-z\d][A-Z\d])(?:[A-Za-z\d]{4} ){5}[A-Za-z\d]{4}\b/;
    }),
  ),

  onWordPress.reading(
    "Read the mail settings, whose password stays secret, in German",
    withoutLeak(async ({ wordpress, open }) => {
      const blog = await wordpress.blog([], { locale: "de_DE" });
      const password = randomBytes(6).toString("hex");
      await blog.php("return update_option('mailserver_pass', $in);", password);
      await lookAt(await open(blog.admin("options-writing.php")), "Passwort");
      return password;
    }),
  ),

  onLabelStudio.reading(
    "Open the account's token, which stays secret",
    withoutLeak(async ({ labelstudio, open }) => {
      const tab = await open(labelstudio.account);
      await tab.click(link("Legacy Token"));
      await lookAt(tab, "Example CURL Request");
      return labelstudio.token;
    }),
  ),
];
