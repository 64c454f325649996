// `setup` is killed in the middle of a write, by a limit on file size. The unit tests in
// src/install stop it between each pair of writes.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { filesIn, RELEASES } from "../release/releases.mjs";
import { createInstallation, run } from "./support/index.mjs";

/** In the shell's blocks of 512 bytes. Together they cut each policy file and the receipt. */
const LIMITS = [0, 1, 2, 3, 4, 5, 6, 7];

async function installed(t) {
  const account = await createInstallation();
  t.after(account.remove);
  await account.setup();
  const { home, env } = account;
  const program = path.join(home, "bin/chrome-browser-mcp");
  const limited = (blocks, ...args) =>
    run("sh", ["-c", `ulimit -c 0; ulimit -f ${blocks}; exec "$@"`, "sh", program, ...args], {
      env,
    });
  return { ...account, limited, policies: path.join(home, "policies") };
}

/** The names of all the files in the home folder, and the text of those that hold rules. */
function snapshot({ home, policies }) {
  return [fs.readdirSync(home, { recursive: true }).sort(), filesIn(policies)];
}

/** For each limit: `prepare`, a run that is cut off, and a run that must finish the job. */
async function cutEverywhere(account, prepare) {
  const finish = async () => {
    const { code, stderr } = await account.limited("unlimited", "setup", "--update");
    assert.equal(code, 0, stderr);
    return snapshot(account);
  };
  await prepare();
  const expected = await finish();
  const codes = [];
  for (const blocks of LIMITS) {
    await prepare();
    codes.push((await account.limited(blocks, "setup", "--update")).code);
    const { stdout } = await account.cli("policy", "explain", "read", "bitwarden.com");
    assert.doesNotMatch(stdout, /^(allow|ask)/, `cut at ${blocks} blocks`);
    assert.deepEqual(await finish(), expected, `cut at ${blocks} blocks`);
  }
  assert.ok(
    codes.slice(0, 6).every((code) => code !== 0),
    `exit codes: ${codes}`,
  );
}

/** The files of 0.3.0, with a preset, one edited file and one deleted file. */
function restoreRelease({ home, policies }) {
  fs.rmSync(policies, { recursive: true });
  for (const name of ["policies", "installed.json"]) {
    fs.cpSync(path.join(RELEASES, "0.3.0/home", name), path.join(home, name), { recursive: true });
  }
}

test("a return to the default policies loses no rule, wherever it is cut off", async (t) => {
  const account = await installed(t);
  await cutEverywhere(account, () => fs.rmSync(account.policies, { recursive: true }));
  assert.match((await account.cli("policy", "explain", "read", "bitwarden.com")).stdout, /^deny/);
});

test("an update keeps the user's edits and deletions, wherever it is cut off", async (t) => {
  const account = await installed(t);
  await cutEverywhere(account, () => restoreRelease(account));
  const files = filesIn(account.policies);
  assert.match(files["redaction.cedar"], /staff-numbers/);
  assert.equal(files["flows.cedar"], undefined);
});

test("a half-updated policy folder refuses every call, and verify says why", async (t) => {
  const account = await installed(t);
  restoreRelease(account);
  // The lowest limit that lets the run get as far as the policy folder.
  const before = fs.readdirSync(account.policies).length;
  for (const blocks of LIMITS) {
    await account.limited(blocks, "setup", "--update");
    if (fs.readdirSync(account.policies).length > before) break;
  }
  const { stdout } = await account.cli("policy", "explain", "read", "news.test");
  assert.match(stdout, /^deny[^]*run `chrome-browser-mcp setup` again/);
  assert.match((await account.cli("verify")).stdout, /An update was interrupted/);
});

test("a cut-off write of the extension, the settings or a token leaves the old file or none", async (t) => {
  const { home, port, cli, limited, token } = await installed(t);
  const [secret, extension] = [token(), filesIn(path.join(home, "extension"))];
  assert.notEqual((await limited(0, "token", "test", "--rotate")).code, 0);
  assert.notEqual((await limited(0, "token", "new")).code, 0);
  assert.equal(token(), secret);
  assert.match(token("new"), /^cbmcp_[0-9a-f]{64}$/);

  assert.notEqual((await limited(1, "setup", "--update", "--port", "4000")).code, 0);
  fs.rmSync(path.join(home, "extension"), { recursive: true });
  assert.notEqual((await limited(64, "setup", "--update")).code, 0);
  assert.equal(fs.existsSync(path.join(home, "extension/manifest.json")), false);
  assert.ok((await cli("setup", "--update")).stdout.includes(`:${port}/mcp`));
  assert.deepEqual(filesIn(path.join(home, "extension")), extension);
});
