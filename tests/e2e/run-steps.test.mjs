// `run_steps`: each step is decided and recorded by itself, and none runs twice.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { denyAll, nextPrompt } from "./support/approvals.mjs";
import { OPEN, startGateway, startSites, until } from "./support/index.mjs";

const POLICY = `${OPEN}
@id("pay") forbid (principal, action == Action::"click", resource)
when { context has element && context.element.name == "pay" } unless { context.approved };
@id("no-keys") forbid (principal, action in Action::"interact", resource) when { context.tool == "press_key" };`;

const PAGE = `<script>log = []; onclick = (event) => log.push(event.target.textContent)</script>
  <input aria-label=Name><button>Add</button><button>Pay</button><button>Last</button>
  <button onclick="setTimeout(() => (later.hidden = false), 30)">More</button><button id=later hidden>Later</button>`;

let sites, gw;
const click = (target) => ({ tool: "click", target });

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: POLICY, config: { approval_wait_seconds: 1 } });
});

after(async () => {
  await gw?.close();
  await sites?.close();
});

afterEach(() => denyAll(gw));

const open = () => gw.open(sites.page("http://app.test/", PAGE));

test("steps run in order, each after the page has settled, and each has its own record", async () => {
  const { tabId, evaluate } = await open();
  const steps = [{ tool: "type", target: "Name", text: "Ann" }, click("More"), click("Later")];
  const { results, count, changes } = await gw.ok("run_steps", { tabId, steps, observe: true });
  assert.deepEqual(
    [count, results.map(({ result }) => result.action)],
    [3, ["type", "click", "click"]],
  );
  assert.deepEqual(await evaluate("log"), ["More", "Later"]);
  assert.match(changes.text, /Later\[@e\d+\]/);

  const records = (await gw.cli("audit", "--json")).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    records
      .slice(-4)
      .map(({ tool }) => tool)
      .sort(),
    ["click", "click", "run_steps", "type"],
  );
});

test("it stops at a step that the policy denies by its own tool, and says which ran", async () => {
  const { tabId, evaluate } = await open();
  const steps = [click("Add"), { tool: "press_key", key: "Enter" }, click("Last")];
  const { code, message, details } = await gw.fails("run_steps", { tabId, steps });
  assert.deepEqual(
    [code, details.count, details.results.length, details.acted, details.stepActed],
    ["POLICY_DENIED", 1, 1, "yes", "no"],
  );
  assert.match(message, /1 of 3 steps/);
  assert.deepEqual(await evaluate("log"), ["Add"]);
});

test("a bad step is refused before any runs", async () => {
  const { tabId, evaluate } = await open();
  for (const bad of [{ tool: "close_tab" }, { tool: "click" }, { ...click("Add"), tabId: 7 }]) {
    const { code, message } = await gw.fails("run_steps", { tabId, steps: [click("Add"), bad] });
    assert.equal(code, "INVALID_ARGUMENT");
    assert.match(message, /^steps\[1\]/);
  }
  assert.deepEqual(await evaluate("log"), []);
});

const steps = [click("Add"), click("Pay"), click("Last")];
for (const [retry, again] of [
  ["an identical retry", steps],
  ["a call with the remaining steps", steps.slice(1)],
]) {
  test(`${retry} picks up the approval, and nothing runs twice`, async () => {
    const { tabId, evaluate } = await open();
    assert.equal((await gw.fails("run_steps", { tabId, steps })).code, "APPROVAL_PENDING");
    await (await nextPrompt(gw)).answer("once");
    await gw.ok("run_steps", { tabId, steps: again });
    assert.deepEqual(await evaluate("log"), ["Add", "Pay", "Last"]);
  });
}

test("one approval does not cover two equal steps", async () => {
  const { tabId, evaluate } = await open();
  const twice = { tabId, steps: [click("Pay"), click("Pay")] };
  await gw.fails("run_steps", twice);
  await (await nextPrompt(gw)).answer("once");
  assert.equal((await gw.fails("run_steps", twice)).details.count, 1);
  assert.deepEqual(await evaluate("log"), ["Pay"]);
});

/** Starts the steps, and cancels the call once `isThere` holds and the gateway has recorded that. */
async function cancelAt(args, isThere, meanwhile = () => {}) {
  const ended = async () => (await gw.cli("audit", "--json")).stdout.split('"run_steps"').length;
  const controller = new AbortController();
  const running = gw.call("run_steps", args, { signal: controller.signal }).catch(() => {});
  await until(isThere);
  await meanwhile();
  const before = await ended();
  controller.abort();
  await running;
  await until(async () => (await ended()) > before);
}

test("a retry after a cancellation resumes, and one that overlaps is refused", async () => {
  const { tabId, evaluate } = await open();
  const wait = { tool: "wait_for", text: "Ready", timeoutMs: 30_000 };
  const args = { tabId, steps: [click("Add"), wait, click("Last")] };
  const overlap = async () => assert.equal((await gw.fails("run_steps", args)).code, "BUSY");
  const clicks = async () => (await gw.cli("audit", "--json")).stdout.split('"click"').length;
  const before = await clicks();
  await cancelAt(
    args,
    async () => (await evaluate("log.length")) && (await clicks()) > before,
    overlap,
  );
  await evaluate("document.body.append('Ready')");
  assert.equal((await gw.ok("run_steps", args)).resumedAt, 1);
  assert.deepEqual(await evaluate("log"), ["Add", "Last"]);
});

test("a retry does not repeat a step that was cancelled while it acted", async () => {
  const hanging = [];
  sites.route("http://app.test/slow", (_, response) => hanging.push(response));
  const { tabId } = await gw.open(sites.page("http://app.test/link", "<a href=/slow>Slow</a>"));
  const args = { tabId, steps: [click("Slow")] };
  await cancelAt(args, () => hanging.length);
  hanging[0].writeHead(204).end();
  assert.match((await gw.fails("run_steps", args)).message, /broken off in step 1/);
  assert.equal(hanging.length, 1);
});
