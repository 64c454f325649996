// A next release without a second build.
import fs from "node:fs";
import path from "node:path";
import { run, scratchDir } from "./processes.mjs";

/** A copy of the binary in which a text is overwritten, everywhere, by another of the same length. */
export async function patched(binary, from, to) {
  const bytes = fs.readFileSync(binary);
  for (let at = 0; (at = bytes.indexOf(from, at + 1)) >= 0;) bytes.write(to, at);
  const copy = path.join(scratchDir(), "chrome-browser-mcp");
  fs.writeFileSync(copy, bytes, { mode: 0o755 });
  if (process.platform === "darwin") await run("codesign", ["--force", "--sign", "-", copy]);
  return copy;
}
