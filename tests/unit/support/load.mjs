// Loads a module of the extension into Node, so that its pure logic can be tested without a browser.
import path from "node:path";
import { build } from "esbuild";

const EXTENSION = path.resolve(import.meta.dirname, "../../../extension");
let copies = 0;

/**
 * Gives the exports of these files, which are named relative to `extension/`. Each call makes a new
 * copy with its own module state. Set `globalThis.chrome` first for a module that uses it on load.
 */
export async function load(...files) {
  const { outputFiles } = await build({
    stdin: {
      contents: files.map((file) => `export * from "./${file}";`).join("\n"),
      resolveDir: EXTENSION,
    },
    bundle: true,
    format: "esm",
    write: false,
    footer: { js: `// Copy ${++copies}` },
  });
  return import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
  );
}
