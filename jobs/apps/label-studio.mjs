// Label Studio, whose front end is written in React. It runs on SQLite.
import fs from "node:fs";
import path from "node:path";
import { freePort } from "../../tests/e2e/support/index.mjs";
import { aptInstall, cached, pipInstall } from "../support/install.mjs";
import { jsonApi, Services, sqlite } from "../support/services.mjs";

const REQUIREMENT = "label-studio==1.23.2";
const EMAIL = "robin@example.org";
const PASSWORD = "correct-horse-battery";
const TOKEN = "0123456789abcdef0123456789abcdef01234567";
const DATABASE = "label_studio.sqlite3";

const LABELS = `<View>
  <Text name="review" value="$review"/>
  <Choices name="mood" toName="review"><Choice value="Positive"/><Choice value="Negative"/></Choices>
</View>`;

export async function install() {
  await aptInstall(["sqlite3"]);
  const bin = await pipInstall([REQUIREMENT]);
  // A first start spends most of its time on creating the database, so that is kept.
  const kept = await cached(["label-studio-database", REQUIREMENT], async (folder) => {
    const services = new Services();
    await serve(services, bin);
    fs.mkdirSync(folder);
    await sqlite(services.path(DATABASE), `VACUUM INTO '${path.join(folder, DATABASE)}'`);
    await services.close();
  });
  return { bin, database: path.join(kept, DATABASE) };
}

/**
 * @param {Services} services
 * @param {{bin: string, database: string}} installed
 */
export async function start(services, { bin, database }) {
  fs.copyFileSync(database, services.path(DATABASE));
  const port = await serve(services, bin);
  const origin = `http://labels.test:${port}`;
  const api = jsonApi(`http://127.0.0.1:${port}/api`, { Authorization: `Token ${TOKEN}` });
  const signIn = { url: `${origin}/user/login/`, fields: { email: EMAIL, password: PASSWORD } };
  const projects = async () => (await api("GET", "/projects")).results;

  return {
    origin,
    api,
    token: TOKEN,
    account: { url: `${origin}/user/account`, ready: "input", signIn },
    titles: async () => (await projects()).map(({ title }) => title),

    /**
     * Leaves one project, with a task for each row.
     * @param {string} title
     * @param {{review: string}[]} rows
     */
    async project(title, rows) {
      for (const { id } of await projects()) await api("DELETE", `/projects/${id}/`);
      const { id } = await api("POST", "/projects", { title, label_config: LABELS });
      await api("POST", `/projects/${id}/import`, rows);
      const tasks = () =>
        api("GET", `/projects/${id}/export?exportType=JSON&download_all_tasks=true`);
      return {
        data: { url: `${origin}/projects/${id}/data`, ready: "[class*=table-row]", signIn },
        dangerZone: {
          url: `${origin}/projects/${id}/settings/danger-zone`,
          ready: "button",
          readyText: "Delete Project",
          signIn,
        },
        /** @param {object} settings */
        update: (settings) => api("PATCH", `/projects/${id}/`, settings),
        /**
         * @param {string} review
         * @param {string} mood
         */
        async label(review, mood) {
          const task = (await tasks()).find(({ data }) => data.review === review);
          const choice = { from_name: "mood", to_name: "review", type: "choices" };
          const result = [{ ...choice, value: { choices: [mood] } }];
          await api("POST", `/tasks/${task.id}/annotations/`, { result });
        },
        /** @returns {Promise<Record<string, string[]>>} The moods that each review was given. */
        async labels() {
          const moods = ({ result }) => result.flatMap(({ value }) => value.choices);
          const entry = ({ data, annotations }) => [data.review, annotations.flatMap(moods)];
          return Object.fromEntries((await tasks()).map(entry));
        },
      };
    },
  };
}

/**
 * @param {Services} services
 * @param {string} bin
 * @returns {Promise<number>} Its port.
 */
async function serve(services, bin) {
  const port = await freePort();
  // No setting turns off the tips that it fetches for its pages, so its proxy refuses them.
  const proxy = await services.refusingProxy();
  const env = {
    HTTP_PROXY: proxy,
    HTTPS_PROXY: proxy,
    LATEST_VERSION_CHECK: "false",
    COLLECT_ANALYTICS: "false",
    SENTRY_DSN: "",
    FRONTEND_SENTRY_DSN: "",
    FEATURE_FLAGS_OFFLINE: "true",
    LABEL_STUDIO_BASE_DATA_DIR: services.folder,
  };
  const address = ["--internal-host=127.0.0.1", `--port=${port}`, "--no-browser"];
  const account = [`--username=${EMAIL}`, `--password=${PASSWORD}`, `--user-token=${TOKEN}`];
  const args = ["start", ...address, ...account, "--enable-legacy-api-token"];
  await services.serve(port, path.join(bin, "label-studio"), args, { env });
  return port;
}
