// Prints the licence texts of the crates that go into the binary for a platform, such as
// x86_64-unknown-linux-gnu. Most of them ask that a copy goes along with a binary.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const LICENCE_FILE = /licen[cs]e|^(copying|copyright|notice)/i;
const NOT_SHIPPED = /\.rs$|^(tests?|examples|benches|\.github)\//;
const RULE = "=".repeat(80);

const args = ["metadata", "--format-version=1", "--locked", `--filter-platform=${process.argv[2]}`];
const cwd = path.join(import.meta.dirname, "..");
const { packages, resolve } = JSON.parse(execFileSync("cargo", args, { cwd, maxBuffer: 1 << 28 }));

/** From each text to the crates that have it, so that it is printed once. */
const crates = new Map();
const linked = linkedIds();
for (const crate of packages.filter(({ id }) => linked.has(id))) {
  for (const text of textsOf(crate)) {
    crates.set(text, [
      ...(crates.get(text) ?? []),
      `${crate.name} ${crate.version} (${crate.license})`,
    ]);
  }
}
console.log("The licences of the Rust crates in chrome-browser-mcp. Their source is on crates.io.");
for (const [text, names] of crates) console.log(["", RULE, ...names, RULE, "", text].join("\n"));

function linkedIds() {
  const ids = new Set([resolve.root]);
  for (const id of ids) {
    for (const { pkg, dep_kinds } of resolve.nodes.find((node) => node.id === id).deps) {
      if (dep_kinds.some(({ kind }) => kind === null)) ids.add(pkg);
    }
  }
  ids.delete(resolve.root);
  return ids;
}

/** A crate's embedded fonts or data may have a licence of their own, in a subfolder. */
function textsOf({ manifest_path, authors, repository }) {
  const folder = path.dirname(manifest_path);
  const texts = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)))
    .filter((file) => !NOT_SHIPPED.test(file))
    .sort()
    .map((file) => readFileSync(path.join(folder, file), "utf8").replaceAll("\r\n", "\n").trim());
  const credit = ["This crate is published without a licence file.", ...authors, repository];
  return new Set(texts.length > 0 ? texts : [credit.filter(Boolean).join("\n")]);
}
