// The job suite's figures mean something only if a job cannot use what a model would not know.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../../jobs/support/client.mjs";

const RESULTS = {
  list_tabs: { tabs: [{ tabId: 7, url: "http://mail.test/" }] },
  read_tab: { page: { text: "Seed swap", links: [{ text: "Next", href: "http://mail.test/2" }] } },
  find_elements: { elements: [{ ref: "@e1", role: "button", name: "Archive" }] },
  hover: { error: { code: "TARGET_CHANGED", message: "It is gone." } },
};

async function clientThatLooked() {
  const send = async (tool) => ({
    content: [{ text: "" }],
    structuredContent: RESULTS[tool] ?? {},
  });
  const client = new Client(send, () => {});
  for (const tool of ["list_tabs", "read_tab", "find_elements"]) await client.call(tool, {});
  return client;
}

test("a job may use the tabs, refs, names, words and URLs that it was shown", async () => {
  const client = await clientThatLooked();
  for (const target of ["@e1", "Archive", "Seed swap"])
    await client.call("click", { tabId: 7, target });
  await client.call("navigate", { tabId: 7, url: "http://mail.test/2" });
  assert.deepEqual([client.calls, client.wastedCalls], [7, 0]);
});

test("a job may not guess", async () => {
  const client = await clientThatLooked();
  for (const [tool, args] of [
    ["read_tab", { tabId: 8 }],
    ["navigate", { url: "http://mail.test/3" }],
    ["click", { target: "@e2" }],
    ["click", { target: "Delete" }],
    ["wait_for", { target: "#list .row" }],
    ["drag", { target: "@e1", to: "@e2" }],
    ["fill_form", { fields: [{ target: "@e2" }] }],
    ["run_steps", { steps: [{ tool: "click", target: "@e2" }] }],
  ]) {
    await assert.rejects(client.call(tool, args), /no earlier result showed/, tool);
  }
});

test("an error is a wasted call", async () => {
  const client = await clientThatLooked();
  await client.call("hover", { target: "@e1" });
  assert.equal(client.wastedCalls, 1);
});
