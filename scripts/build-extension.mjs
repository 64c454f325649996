// Builds extension/ into dist/extension, or into the folder given as the argument.
// The same sources give the same bytes, unminified, so that what ships can be read and compared.

import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const root = resolve(import.meta.dirname, "..");
const source = join(root, "extension");
const target = resolve(process.argv[2] ?? join(root, "dist", "extension"));

const PAGES = ["approval", "popup", "welcome"];
const WORKING_ICONS = ["icons/working-16.png", "icons/working-32.png"];
const ENTRY_POINTS = [
  { out: "worker", in: "worker/main.ts" },
  { out: "page", in: "page/main.ts" },
  ...PAGES.flatMap((page) => [
    { out: page, in: `ui/${page}/main.ts` },
    { out: page, in: `ui/${page}/${page}.css` },
  ]),
];

const manifest = JSON.parse(await readFile(join(source, "manifest.json"), "utf8"));
const cargo = await readFile(join(root, "Cargo.toml"), "utf8");
const version = /^version = "(\d+\.\d+\.\d+)"$/m.exec(cargo)?.[1];
if (!version) throw new Error("Cargo.toml has no version of the form 1.2.3, which Chrome needs");

await rm(target, { recursive: true, force: true });
await mkdir(join(target, "icons"), { recursive: true });
await build({
  absWorkingDir: root,
  entryPoints: ENTRY_POINTS.map((entry) => ({ ...entry, in: join(source, entry.in) })),
  outdir: target,
  bundle: true,
  format: "iife",
  target: `chrome${manifest.minimum_chrome_version}`,
  preserveSymlinks: true,
  logLevel: "warning",
});
for (const page of PAGES) {
  await copyFile(join(source, "ui", page, `${page}.html`), join(target, `${page}.html`));
}
for (const icon of [...Object.values(manifest.icons), ...WORKING_ICONS]) {
  await copyFile(join(source, icon), join(target, icon));
}
await writeFile(
  join(target, "manifest.json"),
  `${JSON.stringify({ ...manifest, version }, null, 2)}\n`,
);
