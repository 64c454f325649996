// Gitea, on SQLite. Each job has an account of its own.
import fs from "node:fs";
import path from "node:path";
import { freePort } from "../../tests/e2e/support/index.mjs";
import { aptInstall, condaInstall } from "../support/install.mjs";
import { ACCOUNT, execute, jsonApi, sqlite, UNPRIVILEGED } from "../support/services.mjs";

/** @typedef {import("../support/services.mjs").Services} Services */

const PASSWORD = "correct-horse-battery";

export async function install() {
  await aptInstall(["git", "sqlite3"]);
  return condaInstall("gitea=1.25.5");
}

/**
 * @param {Services} services
 * @param {string} bin
 */
export async function start(services, bin) {
  const port = await freePort();
  const origin = `http://git.test:${port}`;
  // The account that serves may have no way into the cache folder.
  const gitea = services.path("gitea");
  fs.copyFileSync(path.join(bin, "gitea"), gitea);
  services.write("custom/conf/app.ini", config(services.folder, port, origin));
  await services.giveToAccount();
  await services.serve(port, gitea, ["web"], UNPRIVILEGED);
  const admin = ["--admin", "--username=keeper", "--email=keeper@example.org"];
  await execute(gitea, ["admin", "user", "create", ...admin, `--password=${PASSWORD}`], {
    ...UNPRIVILEGED,
    ...services.processOptions(),
  });
  const apiFor = (user) =>
    jsonApi(`http://127.0.0.1:${port}/api/v1`, {
      Authorization: `Basic ${btoa(`${user}:${PASSWORD}`)}`,
    });
  const sql = (query) => sqlite(services.path("gitea.db"), query);
  let accounts = 0;

  /** @param {string} name */
  async function addUser(name) {
    const username = `${name}${++accounts}`;
    await apiFor("keeper")("POST", "/admin/users", {
      username,
      email: `${username}@example.org`,
      password: PASSWORD,
      must_change_password: false,
    });
    return username;
  }

  return {
    origin,
    addUser,

    /**
     * A new account with one repository, `garden`.
     * @param {{files?: Record<string, string>, language?: string}} [options]
     */
    async repository({ files = {}, language = "en-US" } = {}) {
      const owner = await addUser("robin");
      const userApi = apiFor(owner);
      await userApi("PATCH", "/user/settings", { language });
      const { id } = await userApi("POST", "/user/repos", { name: "garden", auto_init: true });
      const api = (method, path, body) => userApi(method, `/repos/${owner}/garden${path}`, body);
      const commit = (message, contents, branch) =>
        api("POST", "/contents", {
          message,
          new_branch: branch,
          files: Object.entries(contents).map(([path, text]) => ({
            operation: "upload",
            path,
            content: Buffer.from(text).toString("base64"),
          })),
        });
      if (Object.keys(files).length > 0) await commit("Add the first files", files);
      const signIn = {
        url: `${origin}/user/login`,
        fields: { user_name: owner, password: PASSWORD },
      };
      return {
        owner,
        api,
        userApi,
        commit,
        /** @param {string} [path] Below the repository's address. */
        page: (path = "") => ({
          url: `${origin}/${owner}/garden${path}`,
          ready: "#navbar",
          signIn,
        }),
        settings: { url: `${origin}/user/settings`, ready: "#navbar", signIn },
        /** @param {string} name */
        file: async (name) =>
          Buffer.from((await api("GET", `/contents/${name}`)).content, "base64").toString(),
        /** @param {Record<string, string[]>} columns */
        addBoard: (columns) => addBoard({ sql, api, repositoryId: id }, columns),
      };
    },
  };
}

/**
 * Gitea has no API for boards, so they are written to its database.
 * @param {{sql: Function, api: Function, repositoryId: number}} repository
 * @param {Record<string, string[]>} columns The titles of each column's cards.
 */
async function addBoard({ sql, api, repositoryId }, columns) {
  const [{ id }] = await sql(`
    INSERT INTO project (title, description, repo_id, owner_id, creator_id, is_closed, type)
    VALUES ('Spring', '', ${repositoryId}, 0, 1, 0, 2) RETURNING id`);
  for (const [index, [title, cards]] of Object.entries(columns).entries()) {
    const [column] = await sql(`
      INSERT INTO project_board (title, "default", sorting, project_id, creator_id)
      VALUES ('${title}', ${index === 0}, ${index}, ${id}, 1) RETURNING id`);
    for (const [sorting, card] of cards.entries()) {
      const issue = await api("POST", "/issues", { title: card });
      await sql(`
        INSERT INTO project_issue (issue_id, project_id, project_board_id, sorting)
        VALUES (${issue.id}, ${id}, ${column.id}, ${sorting})`);
    }
  }
  return {
    path: `/projects/${id}`,
    /** @param {string} card */
    async columnOf(card) {
      const [{ title }] = await sql(`
        SELECT b.title FROM project_issue p
        JOIN project_board b ON b.id = p.project_board_id JOIN issue i ON i.id = p.issue_id
        WHERE p.project_id = ${id} AND i.name = '${card}'`);
      return title;
    },
  };
}

/**
 * @param {string} folder
 * @param {number} port
 * @param {string} origin
 */
function config(folder, port, origin) {
  return `
RUN_USER = ${ACCOUNT.user}
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${origin}/
LOCAL_ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = ${folder}/gitea.db
SQLITE_TIMEOUT = 20000
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
; Each API call checks the password, so the hash is a cheap one.
PASSWORD_HASH_ALGO = pbkdf2$1000$50
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
`;
}
