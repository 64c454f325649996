// The default rule against opening the gateway follows its port.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { workbench } from "./workbench.mjs";

const OLD_CONDITION = "resource.local && resource.port == 2091";

async function onAllowedLocalhost(t) {
  const bench = await workbench(t);
  await bench.policy("allow", "localhost");
  return { ...bench, opening: (port) => bench.decision("open", `http://localhost:${port}/`) };
}

test("the rule follows setup --port and an edit of config.toml", async (t) => {
  const { home, port, setup, opening, decision, write, policy } = await onAllowedLocalhost(t);
  assert.equal(await opening(2091), "deny");
  assert.doesNotMatch((await setup()).stdout, /Your rules protect/);
  assert.deepEqual([await opening(port), await opening(2091)], ["deny", "allow"]);

  fs.writeFileSync(path.join(home, "config.toml"), "port = 4000\n");
  assert.deepEqual([await opening(4000), await opening(port)], ["deny", "allow"]);
  assert.equal(await decision("click", "http://[::1]:4000/"), "deny");
  assert.equal(await decision("open", "https://example.com:4000/"), "ask");
  write(
    "port.toml",
    `[[test]]\naction = "open"\nurl = "http://localhost:4000/"\nexpect = "deny"\n`,
  );
  await policy("check");
});

test("a user's rule that names a port keeps its meaning, and setup warns of it", async (t) => {
  const { port, setup, opening, read, write } = await onAllowedLocalhost(t);
  write("origins.cedar", read("origins.cedar").replace("resource.gateway", OLD_CONDITION));
  assert.match((await setup()).stdout, /Your rules protect port 2091[^]*resource\.gateway/);
  assert.deepEqual([await opening(2091), await opening(port)], ["deny", "allow"]);
});
