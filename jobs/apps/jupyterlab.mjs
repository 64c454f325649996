// JupyterLab. Each job has a folder and a workspace of its own.
import fs from "node:fs";
import path from "node:path";
import { freePort } from "../../tests/e2e/support/index.mjs";
import { pipInstall } from "../support/install.mjs";

/**
 * @typedef {import("../support/services.mjs").Services} Services
 * @typedef {{code: string} | {markdown: string}} Cell
 */

const TOKEN = "correct-horse-battery";

export function install() {
  return pipInstall(["jupyterlab==4.7.0"]);
}

/**
 * @param {Services} services
 * @param {string} bin
 */
export async function start(services, bin) {
  const port = await freePort();
  const origin = `http://lab.test:${port}`;
  const settings = ".jupyter/lab/user-settings/@jupyterlab/apputils-extension";
  services.write(`${settings}/notification.jupyterlab-settings`, '{"fetchNews": "false"}');
  fs.mkdirSync(services.path("files"));
  const args = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    `--port=${port}`,
    "--ServerApp.port_retries=0",
    `--ServerApp.root_dir=${services.path("files")}`,
    "--ServerApp.local_hostnames=lab.test",
    `--IdentityProvider.token=${TOKEN}`,
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
  ];
  await services.serve(port, path.join(bin, "jupyter-lab"), args);
  const signIn = { url: `${origin}/login`, fields: { password: TOKEN } };
  let folders = 0;

  return {
    origin,

    /** @param {Record<string, string | Cell[]>} files A list of cells is a notebook. */
    folder(files) {
      const name = `work${++folders}`;
      for (const [file, content] of Object.entries(files)) {
        const text = Array.isArray(content) ? formatNotebook(content) : content;
        services.write(`files/${name}/${file}`, text);
      }
      const url = `${origin}/lab/workspaces/${name}/tree/${name}`;
      const loaded = "body:not(:has(#jupyterlab-splash))";
      const folder = services.path("files", name);
      const text = (file) => fs.readFileSync(path.join(folder, file), "utf8");
      return {
        text,
        listing: { url, ready: `${loaded} .jp-DirListing-item[data-isdir=false]`, signIn },
        /** @param {string} file */
        notebook: (file) => ({
          url: `${url}/${file}`,
          ready: `${loaded} .jp-Cell`,
          // Until the kernel is up, a command to run a cell is dropped.
          readyText: "| Idle",
          signIn,
        }),
        names: () => fs.readdirSync(folder).filter((each) => !each.startsWith(".")),
        /** @param {string} file */
        savedCells: (file) => parseNotebook(text(file)),
      };
    },
  };
}

/** @param {Cell[]} cells */
function formatNotebook(cells) {
  return JSON.stringify({
    nbformat: 4,
    nbformat_minor: 5,
    metadata: { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } },
    cells: cells.map((cell, index) => ({
      id: `cell-${index}`,
      metadata: {},
      ...("code" in cell
        ? { cell_type: "code", source: cell.code, outputs: [], execution_count: null }
        : { cell_type: "markdown", source: cell.markdown }),
    })),
  });
}

/** @param {string} text */
function parseNotebook(text) {
  const joined = (lines) => [lines].flat(2).join("").trim();
  return JSON.parse(text).cells.map(({ source, outputs = [] }) => ({
    source: joined(source),
    output: joined(outputs.map((output) => output.text ?? output.data?.["text/plain"])),
  }));
}
