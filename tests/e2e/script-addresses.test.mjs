// Links and forms with a `javascript:` address, and the one step that runs in the page's own world.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { answering } from "./support/approvals.mjs";
import { ROOT } from "./support/index.mjs";
import { PLACES, useGateway } from "./support/operating.mjs";
import { delayInjection } from "./support/worker.mjs";

const rig = useGateway();

const LINK = `<a href="javascript:void log.push('link')">Next</a>`;
const form = (name, inside, attributes = "") =>
  `<form action="javascript:void log.push('${name}')" ${attributes}>${inside}</form>`;
const NO_SCRIPTS = `forbid (principal, action == Action::"click", resource)
  when { context has element && context.element.script };`;

for (const { place, background } of PLACES) {
  test(`links and forms run once, by click and by key, in ${place}`, async () => {
    const page = await rig.show(
      LINK +
        form("button", "<button>Send</button>") +
        form("field", "<input aria-label=Code>") +
        form("own", `<button onclick="form.requestSubmit(); return false">Own</button>`) +
        `<a href="javascript:void document.body.append('More')">Grow</a>`,
      { background },
    );
    for (const target of ["Next", "Send", "Own"]) await page.click(target);
    for (const target of ["Next", "Code"]) await page.press("Enter", target);
    assert.deepEqual(await page.log(), ["link", "button", "own", "link", "field"]);
    assert.equal((await page.click("Grow")).observed, "page_changed");
  });
}

test("a click or a submission that the page cancels runs nothing", async () => {
  const page = await rig.show(
    LINK.replace("<a", `<a onclick="return false"`) +
      form("form", "<button>Send</button>", `onsubmit="return false"`),
  );
  for (const target of ["Next", "Send"]) await page.click(target);
  assert.deepEqual(await page.log(), []);
});

test("the policy is told of a script however it is reached, and not of an empty one", async () => {
  await rig.rules(NO_SCRIPTS);
  const empty = ["void(0);", ";", "", " void 0"];
  const page = await rig.show(
    `${LINK}<a href=" JAVA&#9;SCRIPT:void(0),log.push(1)"><button>Inner</button></a>
    <form><button formaction="javascript:log.push(2)">Other</button></form>
    ${form("field", "<input aria-label=Code>")}
    ${empty.map((code, n) => `<a href="javascript:${code}">Empty ${n}</a>`).join(" ")}`,
  );
  for (const target of ["Next", "Inner", "Other"]) {
    assert.equal(await page.refusal("click", { target }), "POLICY_DENIED", target);
  }
  for (const target of ["Next", "Code"]) {
    assert.equal(await page.refusal("press_key", { key: "Enter", target }), "POLICY_DENIED");
  }
  for (const n of empty.keys()) await page.click(`Empty ${n}`);
  await page.ok("click", { target: "Next", button: "right" });
  assert.deepEqual(await page.log(), []);
});

test("the default rule asks first", async () => {
  await rig.rules(readFileSync(`${ROOT}/policies/scripts.cedar`, "utf8"));
  const page = await rig.show(LINK);
  const { prompts } = await answering(
    rig.gw,
    () => "once",
    () => page.click("Next"),
  );
  assert.deepEqual([prompts.length, await page.log()], [1, ["link"]]);
});

test("an address that changed after the decision does not run", async () => {
  const other = "javascript:void log.push(0)";
  const page = await rig.show(`${form("form", "<button>Send</button>")}
    ${LINK.replace("<a", `<a onclick="href = '${other}'"`)}
    <a href="#" onclick="href = '${other}'">Plain</a>`);
  for (const target of ["Next", "Plain"]) {
    assert.equal(await page.refusal("click", { target }), "TARGET_CHANGED");
  }
  const injection = await delayInjection(rig.gw, '"type":"act"');
  const clicking = page.refusal("click", { target: "Send" });
  await injection.reached();
  await page.evaluate((action) => (document.forms[0].action = action), other);
  await injection.release();
  assert.equal(await clicking, "TARGET_CHANGED");
  assert.deepEqual(await page.log(), []);
});

test("none runs in editable content, or in another frame", async () => {
  const page = await rig.show(`<div contenteditable>Draft <b contenteditable=false>${LINK}</b></div>
    <iframe name=side></iframe><a target=side href="javascript:void top.log.push(1)">Side</a>`);
  for (const target of ["Next", "Side"]) {
    assert.equal(await page.refusal("click", { target }), "script_blocked");
  }
  assert.deepEqual(await page.log(), []);
});

test("an address that the page's own policy forbids is reported", async () => {
  for (const policy of ["script-src 'self'", "require-trusted-types-for 'script'"]) {
    const meta = `<meta http-equiv=Content-Security-Policy content="${policy}">`;
    const page = await rig.show(meta + LINK);
    assert.equal(await page.refusal("click", { target: "Next" }), "script_blocked", policy);
    assert.deepEqual(await page.log(), []);
  }
});

test("where the script navigates is decided", async () => {
  await rig.rules(`forbid (principal, action, resource in Domain::"shut.test");`);
  rig.sites.page("http://app.test/next", "<title>Next</title>");
  const page = await rig.show(`<a href="javascript:void(location = '//shut.test/')">Away</a>
    <a href="javascript:void(location = '/next')">Next</a>`);
  assert.equal(await page.refusal("click", { target: "Away" }), "NAVIGATION_STOPPED");
  assert.ok(!rig.sites.requests.some(({ url }) => url.includes("shut.test")));
  assert.equal((await page.click("Next")).observed, "navigated");
});

test("the page's world is entered only for a script, and is given no text", async () => {
  const worker = await rig.gw.worker();
  await worker.evaluate(() => {
    const { executeScript } = chrome.scripting;
    globalThis.entered = [];
    chrome.scripting.executeScript = (injection) => {
      if (injection.world) globalThis.entered.push(injection.args.join());
      return executeScript(injection);
    };
  });
  const page = await rig.show(`${LINK} <a href="javascript:;">Empty</a><button>Plain</button>`);
  for (const target of ["Empty", "Plain", "Next"]) await page.click(target);
  assert.match(await worker.evaluate("entered.join(' ')"), /^[\da-f-]{36},\d+$/);
});
