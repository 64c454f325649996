// Double clicks, right clicks and modifier keys, and what the policy is told of each.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useGateway } from "./support/operating.mjs";

const rig = useGateway();

const logging = (types, what) =>
  `<script>for (const type of "${types}".split(" "))
    addEventListener(type, (e) => log.push([type, ${what}].join(" ")))</script>`;
const requestsTo = (host) => rig.sites.requests.filter(({ url }) => url.includes(`//${host}/`));

test("a double click counts its presses, and ends with dblclick", async () => {
  const page = await rig.show(`<p>Report</p>${logging("mousedown click dblclick", "e.detail")}`);
  await page.ok("click", { target: "Report", count: 2 });
  assert.equal((await page.log()).join(), "mousedown 1,click 1,mousedown 2,click 2,dblclick 2");
});

test("the second click is not sent to a button that the first one renamed", async () => {
  const page = await rig.show(
    `<button onclick="log.push(this.textContent); this.textContent = 'Really erase'">Tidy</button>`,
  );
  const { code, details } = await page.fails("click", { target: "Tidy", count: 2 });
  assert.deepEqual([code, details.acted], ["TARGET_CHANGED", "unknown"]);
  assert.deepEqual(await page.log(), ["Tidy"]);
});

test("a right click opens the page's menu, and follows no link or form", async () => {
  await rig.rules(`forbid (principal, action == Action::"open", resource in Domain::"shut.test");
    forbid (principal, action, resource) when { context has element && context.element.submits };`);
  const page =
    await rig.show(`<a href="http://shut.test/">Away</a><form><button>Send</button></form>
    ${logging("mousedown click submit contextmenu", "e.button, e.buttons")}`);
  for (const target of ["Away", "Send"]) {
    assert.equal(await page.refusal("click", { target }), "POLICY_DENIED");
    await page.ok("click", { target, button: "right" });
  }
  const once = ["mousedown 2 2", "contextmenu 2 0"];
  assert.deepEqual(await page.log(), [...once, ...once]);
  assert.deepEqual(requestsTo("shut.test"), []);
});

test("modifier keys reach the page, and Alt on a link is refused as a download", async () => {
  const page = await rig.show(`<p>Row</p><a href=/file>File</a>
    ${logging("click", "e.ctrlKey, e.shiftKey, e.altKey")}`);
  await page.ok("click", { target: "Row", modifiers: ["Control", "Alt"] });
  const refusal = await page.refusal("click", { target: "File", modifiers: ["Alt"] });
  assert.equal(refusal, "RESTRICTED_PAGE");
  assert.deepEqual(await page.log(), ["click true false true"]);
});

for (const modifier of [process.platform === "darwin" ? "Meta" : "Control", "Shift"]) {
  test(`${modifier} on a link opens a tab, which the guard holds`, async () => {
    await rig.rules(`forbid (principal, action, resource in Domain::"shut.test");`);
    rig.sites.page("http://app.test/aside", "<title>Aside</title>");
    rig.sites.route("http://app.test/detour", (_request, response) => {
      response.writeHead(302, { location: "http://shut.test/" }).end();
    });
    const page = await rig.show(`<a href=/aside>Aside</a> <a href=/detour>Detour</a>`);
    const { result, tab } = await page.ok("click", { target: "Aside", modifiers: [modifier] });
    assert.deepEqual([result.observed, result.openedTabs[0].title], ["opened_tab", "Aside"]);
    assert.equal(tab.url, page.url);
    const refusal = await page.refusal("click", { target: "Detour", modifiers: [modifier] });
    assert.equal(refusal, "NAVIGATION_STOPPED");
    assert.deepEqual(requestsTo("shut.test"), []);
  });
}

test("a click that is broken off releases the button, and not on the changed control", async () => {
  const page = await rig.show(`<button onmousedown="this.textContent = 'Erase'">Keep</button>
    ${logging("pointerup mouseup click", "e.target.localName")}`);
  assert.equal(await page.refusal("click", { target: "Keep" }), "TARGET_CHANGED");
  assert.deepEqual(await page.log(), ["pointerup html", "mouseup html"]);
});
