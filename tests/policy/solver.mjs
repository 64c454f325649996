// A workbench with the real solver, for `policy prove` and `policy diff`.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { BINARY, ROOT, run } from "../e2e/support/index.mjs";
import { workbench } from "./workbench.mjs";

const install = () =>
  execFileSync(path.join(ROOT, "scripts/install-solver.sh"), { encoding: "utf8" }).trim();

export const CVC5 = process.env.CVC5 ?? path.join(install(), "cvc5");

export async function provingBench(t, env = {}) {
  const bench = await workbench(t, { env: { CVC5, ...env } });

  /** Runs the `policy explain` lines of an output in a shell, and gives their verdicts. */
  async function replay(output) {
    const verdicts = [];
    for (const [, rest] of output.matchAll(/^ +chrome-browser-mcp (policy explain .*)$/gm)) {
      const { stdout } = await run("sh", ["-c", `"$0" ${rest} --json`, BINARY], { env: bench.env });
      verdicts.push(JSON.parse(stdout).decision);
    }
    return verdicts;
  }

  return { ...bench, replay };
}
