// Serves npm packages that load their own files, as a site would.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const MODULES = path.join(import.meta.dirname, "../../../node_modules");
const TYPES = { ".js": "text/javascript; charset=utf-8", ".css": "text/css" };

/** Serves each file's folder under `/npm/`, and returns the tags that load the files and `main`. */
export function servePackages(sites, origin, { scripts = [], styles = [], main }) {
  const serve = (url, read) =>
    sites.route(origin + url, (_request, response) =>
      response.writeHead(200, { "content-type": TYPES[path.extname(url)] }).end(read()),
    );
  for (const folder of new Set([...scripts, ...styles].map(path.dirname))) {
    const files = readdirSync(path.join(MODULES, folder), { recursive: true });
    for (const file of files.filter((each) => path.extname(each) in TYPES)) {
      serve(`/npm/${folder}/${file}`, () => readFileSync(path.join(MODULES, folder, file)));
    }
  }
  serve("/main.js", () => main);
  return [
    ...styles.map((file) => `<link rel=stylesheet href=/npm/${file}>`),
    ...scripts.map((file) => `<script src=/npm/${file}></script>`),
    "<script src=/main.js></script>",
  ].join("");
}
