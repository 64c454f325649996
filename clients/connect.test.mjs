// `connect` and `uninstall` with each client's own command, on settings that the user has written.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { createInstallation, run } from "../tests/e2e/support/index.mjs";
import { CLIENTS, newUser } from "./support/clients.mjs";

const SETTINGS = {
  "claude-code": `{\n  "mcpServers": {\n    "notes": { "command": "true" }\n  }\n}\n`,
  codex: `# Mine\napproval_policy = "on-request"\n\n# Notes\n[mcp_servers.notes]\ncommand = "true" # Mine too\n`,
  gemini: `{\n    // Mine\n    "mcpServers": {\n        /* Notes */\n        "notes": { "command": "true" }\n    }\n}\n`,
};

for (const { title, name, program, file } of CLIENTS.filter((client) => client.program)) {
  test(`${title} lists the gateway beside the user's server, until uninstall`, async (t) => {
    const installation = await createInstallation();
    t.after(installation.remove);
    await installation.setup();
    const gateway = path.join(installation.home, "bin/chrome-browser-mcp");
    const user = newUser();
    const settings = path.join(user.env.HOME, file);
    fs.mkdirSync(path.dirname(settings), { recursive: true });
    fs.writeFileSync(settings, SETTINGS[name]);
    const succeed = async (command, ...args) => {
      const { code, stdout, stderr } = await run(command, args, user);
      assert.equal(code, 0, stderr);
      return stdout + stderr;
    };

    await succeed(gateway, "connect", name);
    assert.match(await succeed(gateway, "connect", name), /connected already/);
    const listed = await succeed(program, "mcp", "list");
    assert.match(listed, new RegExp(`chrome.*stdio --client ${name} --format text`));
    assert.match(listed, /notes/);

    await succeed(gateway, "uninstall");
    // Claude Code adds its own state to the file.
    if (name !== "claude-code") assert.equal(fs.readFileSync(settings, "utf8"), SETTINGS[name]);
    const left = await succeed(program, "mcp", "list");
    assert.doesNotMatch(left, /chrome/);
    assert.match(left, /notes/);
  });
}
