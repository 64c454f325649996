// The action `send`, `@request`, and which requests the default policy stops.
import assert from "node:assert/strict";
import { test } from "node:test";
import { workbench } from "./workbench.mjs";

const SITE = "https://app.example";
const FORBID = `forbid (principal, action == Action::"send", resource)`;

const expecting = (expect) => (request) => {
  const [method, address] = request.split(" ");
  const url = new URL(address, SITE).href;
  return { name: request, action: "send", method, url, top: SITE, expect };
};

test("addresses that say that they destroy, send or grant ask", async (t) => {
  const requests = [
    "DELETE /notes/1",
    "DELETE https://storage.other.example/a",
    "GET /notes/1/delete",
    "GET /notes/1/%44elete?sure=1",
    "GET /delete.php?id=1",
    "GET /index.php?id=1&action=trash",
    "GET /list?delete_all=1",
    "POST /rpc/deleteNote",
    "POST /notes/bulk-delete",
    "POST /api/note.delete",
    "POST /tasks?do=delete_selected",
    "GET /drafts/1/send",
    "POST /?action=send",
    "POST /posts/1/publish",
    "PUT /changes/4/merge",
    "POST https://api.app.example/invoices/7/pay",
    "GET /users/2/grant?role=admin",
    "POST /me/tokens",
    "PUT /files/1/permissions",
  ];
  await (await workbench(t)).passes(requests.map(expecting("ask")));
});

test("searches, drafts, folders and background traffic pass", async (t) => {
  const requests = [
    "GET /search?q=delete",
    "POST /search?q=send",
    "POST /graphql",
    "POST /drafts",
    "PUT /drafts/1",
    "PATCH /sessions/1",
    "POST /?action=refresh",
    "POST /oauth/token",
    "POST /senders/lookup",
    "GET /mail/trash",
    "GET /mail/sent",
    "GET /mail/deleted",
    "GET /list?status=trash",
    "GET /invoices/7/pay",
    "GET /static/delete.svg",
    "POST https://metrics.other.example/send",
  ];
  await (await workbench(t)).passes(requests.map(expecting("allow")));
});

test("explain decides a request by its method, and names the rule", async (t) => {
  const bench = await workbench(t);
  bench.write("mine.cedar", `@id("frozen") @request("PUT /releases/*") ${FORBID};`);
  const decide = async (address, ...flags) => {
    const { decision, rules } = await bench.explain("send", SITE + address, ...flags);
    return [decision, ...rules.map(({ id }) => id)];
  };
  assert.deepEqual(await decide("/releases/1", "--method", "put"), ["deny", "frozen"]);
  assert.deepEqual(await decide("/releases/1", "--method", "DELETE"), ["ask", "risky-requests"]);
  assert.deepEqual(await decide("/releases/1/publish"), ["ask", "risky-requests"]);
  assert.match(await bench.policy("explain", "send", SITE), /^allow\n +No @request pattern/);
  assert.match(await bench.policy("explain", "open", `${SITE}/1/delete`), /^ask/);
  await bench.policy("allow", "app.example");
  assert.match(await bench.policy("explain", "open", `${SITE}/1/delete`), /^allow[^]*`send`.*ask/);
  assert.match(await bench.exits(1, "explain", "click", SITE, "--method", "GET"), /only `send`/);
});

test("a policy test of send fails when it is wrong", async (t) => {
  const bench = await workbench(t);
  const wrong = [expecting("allow")("DELETE /notes/1")];
  await assert.rejects(bench.passes(wrong), /expected allow, got ask[^]*risky-requests/);
});

test("a send rule that cannot work is an error at its place", async (t) => {
  const bench = await workbench(t);
  for (const [rule, message] of [
    [`@request("GET /a;\n  FETCH /b")\n${FORBID};`, /the method must be[^]*mine\.cedar:3:3/],
    [`@request("GET https://a.example/")\n${FORBID};`, /leave out the scheme[^]*mine\.cedar:2:11/],
    [`@request("/a")\n${FORBID};`, /a method and a pattern[^]*mine\.cedar:2:11/],
    [`${FORBID};`, /this rule stops nothing[^]*mine\.cedar:2:1\b/],
    [`@request("GET /a")\n${FORBID.replace("send", "click")};`, /stops nothing[^]*mine\.cedar:2/],
  ]) {
    bench.write("mine.cedar", `\n${rule}`);
    assert.match(await bench.exits(1, "check"), message);
  }
});
