// Times `policy check` and `policy explain` over the default policy and 1,000 more rules, and
// `policy prove` over the defaults alone and with 100 rules and 1,000 grants.
//   node benches/policy.mjs target/release/chrome-browser-mcp
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { CVC5 } from "../tests/policy/solver.mjs";

const [RULES, RUNS, LIMIT_MS] = [1000, 9, 1000];

const binary = process.argv[2];
if (!binary) {
  console.error("usage: node benches/policy.mjs BINARY");
  process.exit(2);
}

const SHAPES = [
  (site) =>
    `permit (principal, action in [Action::"see", Action::"read", Action::"interact", Action::"open"], resource in ${site});`,
  (site) => `forbid (principal, action, resource in ${site});`,
  (site) =>
    `forbid (principal == Client::"cli", action, resource in ${site})
     when { context.path like "/admin*" || context.fragment like "/admin*" };`,
  // Not confined to a site by its head, so every decision evaluates it.
  (site) =>
    `forbid (principal, action in [Action::"interact", Action::"open"], resource)
     when { context.hasRead.contains(${site}) } unless { context.approved };`,
];

const home = fs.mkdtempSync(path.join(os.tmpdir(), "cbmcp-bench-"));
const env = { ...process.env, CHROME_BROWSER_MCP_HOME: home, CVC5 };
try {
  const folder = path.join(home, "policies");
  fs.cpSync(new URL("../policies", import.meta.url), folder, { recursive: true });
  const rule = (_, n) => `@id("r${n}")\n${SHAPES[n % SHAPES.length](`Domain::"s${n}.example"`)}\n`;
  const write = (file, length, each) =>
    fs.writeFileSync(file, Array.from({ length }, each).join("\n"));

  console.log(`${os.cpus().length} x ${os.cpus()[0].model}, load ${os.loadavg()[0].toFixed(1)}`);
  await prove("the defaults");

  write(path.join(folder, "many.cedar"), RULES, rule);
  measure(["check"], /^ok: .* 10\d\d rules/);
  measure(["explain", "click", "https://www.s996.example/"], /^allow\n {2}r996 /);

  write(path.join(folder, "many.cedar"), 100, rule);
  write(path.join(home, "grants.cedar"), 1000, (_, n) => grant(n));
  await prove("100 rules and 1,000 grants");
} finally {
  fs.rmSync(home, { recursive: true });
}

/** What "Always allow" writes. */
function grant(n) {
  return `permit (principal == Client::"c${n % 5}", action in [Action::"interact", Action::"open"], resource == Origin::"https://g${n}.example");`;
}

/** A guarantee's time runs from the line before its own, so the first includes starting up. */
async function prove(label) {
  const child = spawn(binary, ["policy", "prove"], { env, stdio: ["ignore", "pipe", "inherit"] });
  const [exited, start] = [once(child, "exit"), performance.now()];
  let [last, slowest] = [start, 0];
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith("proved: ")) slowest = Math.max(slowest, performance.now() - last);
    last = performance.now();
  }
  if ((await exited)[0] !== 0) throw new Error(`not proved: ${label}`);
  const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;
  console.log(
    `policy prove, ${label}: ${seconds(last - start)}, slowest guarantee ${seconds(slowest)}`,
  );
}

function measure(args, expected) {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const output = execFileSync(binary, ["policy", ...args], { env, encoding: "utf8" });
    if (!expected.test(output)) throw new Error(`unexpected output: ${output}`);
    return Math.round(performance.now() - start);
  }).sort((a, b) => a - b);
  const median = times[RUNS >> 1];
  console.log(`policy ${args[0]}: median ${median} ms, from ${times[0]} to ${times.at(-1)} ms`);
  if (median >= LIMIT_MS) process.exitCode = 1;
}
