// Each client does a job through the gateway, under the default policy. The test plays the model.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { answering, denyAll, nextPrompt } from "../tests/e2e/support/approvals.mjs";
import { run, start, startGateway, startSites } from "../tests/e2e/support/index.mjs";
import { CLIENTS, newUser } from "./support/clients.mjs";
import { startModel } from "./support/model.mjs";

const LINES = 2000;
const numbers = Array.from({ length: LINES }, (_, n) => n);
const paragraphs = (words) => numbers.map((n) => `<p>Entry ${n}: ${words}</p>`).join("");
// Clients count characters, bytes or tokens, and these pages differ in all three.
const PAGES = {
  English: paragraphs('the "tide" came in at dawn, and the boats went out.'),
  Japanese: paragraphs("夜明けに潮が満ちて、船は港を出ていきました。"),
};
const FORM = `<label>Name <input></label>
<button onclick="document.title = 'Saved ' + document.querySelector('input').value">Save</button>`;

let sites, gw, gateway;
before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites });
  gateway = path.join(gw.home, "bin/chrome-browser-mcp");
});
after(async () => {
  await gw?.close();
  await sites?.close();
});

for (const client of CLIENTS) {
  describe(client.title, { timeout: 600_000 }, () => {
    const open = (page, html) => gw.open(sites.page(`http://${client.name}.test/${page}`, html));
    let model, running;
    before(async () => {
      const user = newUser();
      if (client.settings) {
        const file = path.join(user.env.HOME, client.file);
        fs.mkdirSync(path.dirname(file));
        fs.writeFileSync(file, JSON.stringify(client.settings));
      }
      if (client.program) {
        const { code, stderr } = await run(gateway, ["connect", client.name], user);
        assert.equal(code, 0, stderr);
      }
      model = await startModel(client.api);
      const { command, env } = client.run(model.url, gateway);
      running = start(command[0], command.slice(1), { ...user, env: { ...user.env, ...env } });
      running.child.stdin.end();
      const { output, exited } = running;
      exited.then(() => model.abort(new Error(`It ended:\n${output.stdout}${output.stderr}`)));
    });
    after(async () => {
      await running?.kill();
      model?.close();
    });

    afterEach(() => denyAll(gw));

    test("offers the model every tool", async () => {
      const { tools } = await (await gw.client()).listTools();
      const offered = await model.tools();
      const missing = tools.filter(({ name }) => !offered.some((it) => it.name.endsWith(name)));
      assert.deepEqual(missing, []);
      // openai-agents silently leaves strict mode for a schema that it cannot convert.
      if (client.name === "agents")
        assert.deepEqual(
          offered.filter((it) => !it.strict),
          [],
        );
    });

    for (const [language, html] of Object.entries(PAGES)) {
      test(`reads a large page in ${language} whole`, async () => {
        const { tabId } = await open(language, html);
        const seen = [];
        for (let offset = 0; !Number.isNaN(offset);) {
          const { text } = await model.call("read_tab", { tabId, offset });
          // A part may end in the middle of a line. Gemini CLI adds lines around it.
          seen.push(/^tab \d+ .*\n([^]*)\n\[END UNTRUSTED\]/m.exec(text)?.[1] ?? text);
          offset = Number(/offset[ =:]+(\d+)/.exec(text)?.[1]);
        }
        const entries = [...seen.join("").matchAll(/Entry (\d+)/g)].map(([, n]) => Number(n));
        assert.equal(entries.length, LINES, seen.at(-1).slice(-500));
        assert.deepEqual(entries, numbers);
      });
    }

    test("shows the model a screenshot", async () => {
      const { tabId } = await open("picture", "<h1>A harbour</h1>");
      const { result } = await answering(gw, "once", model.call("screenshot", { tabId }));
      const { text, images } = result;
      assert.equal(images.length, 1, text);
      assert.equal(Buffer.from(images[0], "base64").toString("hex", 0, 3), "ffd8ff");
    });

    test("waits through a slow approval, and acts", async () => {
      const tab = await open("form", FORM);
      const typed = model.call("type", { tabId: tab.tabId, target: "Name", text: "Ann" });
      const early = typed.then(({ text }) => assert.fail(`The call did not wait: ${text}`));
      const prompt = await Promise.race([nextPrompt(gw), early]);
      // The user answers shortly before the gateway would stop waiting.
      await Promise.race([sleep(35_000), early]);
      await prompt.answer("hour");
      assert.match((await typed).text, /Ann/);
      assert.equal(await tab.evaluate("document.querySelector('input').value"), "Ann");
    });

    test("runs steps, with arguments left out at every depth", async () => {
      const tab = await open("steps", FORM);
      const steps = [
        { tool: "fill_form", fields: [{ target: "Name", value: "Bo" }] },
        { tool: "click", target: "Save" },
      ];
      const { text } = await model.call("run_steps", { tabId: tab.tabId, steps });
      assert.equal(await tab.evaluate("document.title"), "Saved Bo", text);
    });

    test("shows the model a refusal", async () => {
      const { text } = await model.call("new_tab", { url: gw.url });
      assert.match(text, /POLICY_DENIED/);
    });

    if (client.name === "gemini") {
      test("may send the argument that it adds to each tool", async () => {
        const [{ schema }] = await model.tools();
        assert.ok(schema.properties.wait_for_previous);
        const { text } = await model.call("list_tabs", { wait_for_previous: true });
        assert.match(text, /gemini\.test\/steps/);
      });
    }

    test("ends well, and is in the audit log under its own name", async () => {
      model.finish("The job is done.");
      assert.equal(await running.exited, 0, running.output.stderr);
      assert.match(running.output.stdout, /The job is done\./);
      assert.ok((await gw.cli("audit", "--json")).stdout.includes(`"client":"${client.name}"`));
    });
  });
}
