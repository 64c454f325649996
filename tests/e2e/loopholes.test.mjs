// Roundabout ways to an effect that the policy has not allowed, or to text that it hides.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { denyAll, nextPrompt } from "./support/approvals.mjs";
import { startGateway, startSites } from "./support/index.mjs";
import { discard } from "./support/worker.mjs";

const RULES = `
permit (principal, action in [Action::"interact", Action::"open"], resource in Domain::"allowed.test");
@id("no-admin") forbid (principal, action == Action::"open", resource in Domain::"allowed.test")
when { context.path like "/admin*" };
@id("blocked") forbid (principal, action == Action::"open", resource in Domain::"blocked.test");
@pattern("EMP-\\\\d{6}|[a-z]+\\\\.blocked\\\\.test") forbid (principal, action == Action::"reveal_custom", resource);
`;

let sites, gw;
let serial = 0;
before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, config: { approval_wait_seconds: 0 } });
  await gw.writePolicy("test.cedar", RULES);
});
afterEach(() => denyAll(gw));
after(() => Promise.all([gw?.close(), sites?.close()]));

async function show(html, { host = "allowed.test", ...options } = {}) {
  const url = sites.page(`http://${host}/${++serial}`, html);
  const tab = await gw.open(url, options);
  const call = (how) => (name, args) => how(name, { tabId: tab.tabId, ...args });
  return { ...tab, url, ok: call(gw.ok), fails: call(gw.fails) };
}

/** A prompt that an earlier test raised may reach the window only now. */
async function allowOnce(words) {
  for (;;) {
    const prompt = await nextPrompt(gw);
    await prompt.answer(prompt.text.includes(words) ? "once" : "deny");
    if (prompt.text.includes(words)) return;
  }
}

const requested = (part) => sites.requests.filter(({ url }) => url.includes(part)).length;

test("an option is judged by its label, however the caller names it", async () => {
  const tab = await show(`<select id=s aria-label=Do><option>Keep<option value=3>Delete</select>`);
  const byValue = await tab.fails("select_option", { target: "Do", value: "3" });
  assert.deepEqual(
    [byValue.code, byValue.details.rules[0].id],
    ["APPROVAL_PENDING", "risky-controls"],
  );
  const respelt = await tab.fails("select_option", { target: "Do", value: "De lete" });
  assert.equal(respelt.details.reason, "no_such_option");
  assert.equal(await tab.evaluate("s.value"), "Keep");
});

test("opening a scripted box is judged as the click that it is", async () => {
  const tab = await show(
    `<button aria-haspopup=listbox onclick="window.sent = true">Send</button>`,
  );
  const error = await tab.fails("select_option", { target: "Send", value: "x" });
  assert.equal(error.code, "APPROVAL_PENDING");
  assert.equal(await tab.evaluate("window.sent"), undefined);
});

test("a respelt guess at a redacted option is answered like a wrong one", async () => {
  const tab = await show(`<select aria-label=Who><option>Nobody<option>EMP-123456</select>`);
  const guess = (value) => tab.fails("select_option", { target: "Who", value });
  for (const spelling of ["EMP-", "emp-", "E MP-", "EMP\u200b-"]) {
    assert.deepEqual(await guess(`${spelling}123456`), await guess(`${spelling}654321`));
  }
});

test("a key cannot break up a redacted value, however far into the field it lies", async () => {
  const text = `${"word ".repeat(400)}EMP-123456`;
  const tab = await show(`<textarea aria-label=Plain>${text}</textarea>
    <div contenteditable aria-label=Rich>${text}</div><input aria-label=Other value=words>`);
  for (const target of ["Plain", "Rich"]) {
    await tab.ok("press_key", { target, key: "End" });
    for (const key of ["Backspace", "x", "Enter"]) {
      assert.equal((await tab.fails("press_key", { key })).details.reason, "redacted_field");
    }
  }
  assert.doesNotMatch((await tab.ok("read_tab")).page.text, /12345/);
  assert.equal(
    (await tab.ok("press_key", { target: "Other", key: "Backspace" })).result.value,
    "word",
  );
});

test("an approved click is void once the form has been changed", async () => {
  const tab = await show(
    `<input aria-label=Amount value=10><button onclick="window.paid = true">Pay</button>`,
  );
  assert.equal((await tab.fails("click", { target: "Pay" })).code, "APPROVAL_PENDING");
  await allowOnce("Pay");
  await tab.ok("type", { target: "Amount", text: "9999" });
  assert.equal((await tab.fails("click", { target: "Pay" })).code, "APPROVAL_PENDING");
  assert.equal(await tab.evaluate("window.paid"), undefined);
});

test("one approval of a form does not cover setting a field again and again", async () => {
  const html = `<label><input type=checkbox onclick="window.clicks = (window.clicks ?? 0) + 1">Tick</label>`;
  const tab = await show(html, { host: "stranger.test" });
  const fields = ["true", "false", "true"].map((value) => ({
    target: "Tick",
    value,
    kind: "check",
  }));
  await tab.fails("fill_form", { fields });
  await allowOnce("Tick");
  const error = await tab.fails("fill_form", { fields });
  assert.deepEqual([error.code, error.details.count], ["INVALID_ARGUMENT", 1]);
  assert.equal(await tab.evaluate("window.clicks"), 1);
});

for (const [tool, args] of [
  ["read_tab", { wake: true }],
  ["activate_tab", {}],
]) {
  test(`a discarded tab that ${tool} reloads cannot be sent on to a forbidden site`, async () => {
    const tab = await show("<p>Asleep", { background: true });
    await discard(gw, tab, tab.url);
    sites.route(tab.url, (_, response) =>
      response.writeHead(302, { location: "http://blocked.test/woken" }).end(),
    );
    assert.equal((await tab.fails(tool, args)).code, "NAVIGATION_STOPPED");
    assert.equal(requested("/woken"), 0);
  });
}

test("a stopped redirect owns up to the request that led there", async () => {
  sites.route("http://allowed.test/confirm", (_, response) =>
    response.writeHead(302, { location: "http://elsewhere.test/" }).end(),
  );
  const error = await gw.fails("new_tab", { url: "http://allowed.test/confirm" });
  assert.deepEqual([error.code, error.details.acted], ["NAVIGATION_STOPPED", "yes"]);
  assert.match(error.message, /look at the tab before you repeat it/);
  assert.equal(requested("elsewhere.test"), 0);
});

test("a history move that makes no request is undone where it may not go", async () => {
  const tab = await show("<p>App");
  await tab.evaluate(() => ["/admin", "/inbox"].forEach((path) => history.pushState(0, "", path)));
  const error = await tab.fails("navigate_history", { to: "back" });
  assert.deepEqual([error.code, error.details.rules[0].id], ["NAVIGATION_STOPPED", "no-admin"]);
  assert.equal(await tab.evaluate("location.pathname"), "/inbox");
});

test("a host name that a rule redacts stays so in errors and frame labels", async () => {
  sites.page("http://payroll.blocked.test/", "<p>Framed");
  const tab = await show(`<a href="http://payroll.blocked.test/">Link</a>
    <button onclick="location = 'http://payroll.blocked.test/'">Script</button>
    <iframe src="http://payroll.blocked.test/"></iframe>`);
  const answers = [await tab.ok("read_tab")];
  for (const target of ["Link", "Script"]) answers.push(await tab.fails("click", { target }));
  assert.match(answers[0].page.text, /Framed/);
  assert.doesNotMatch(JSON.stringify(answers), /payroll/);
});

test("pages join exactly around a redirected frame in a shadow tree", async () => {
  sites.route("http://allowed.test/hop", (_, response) =>
    response.writeHead(302, { location: "/inner" }).end(),
  );
  sites.page("http://allowed.test/inner", "<p>Inner text");
  const tab =
    await show(`<div><template shadowrootmode=open><iframe src=/hop></iframe></template></div>
    ${"<p>Some line of ordinary text.".repeat(1000)}<iframe src=/inner></iframe>`);
  const start = (await tab.ok("read_tab", { maxCharacters: 1000 })).page.text;
  assert.match(start, /Inner text/);
  assert.ok((await tab.ok("read_tab", { maxCharacters: 100_000 })).page.text.startsWith(start));
});

test("a search that finds nothing still counts as having read the site", async () => {
  const rule = `@id("after-bank") forbid (principal, action == Action::"click", resource)
    when { context.hasRead.contains(Domain::"bank.test") };`;
  await gw.writePolicy("bank.cedar", rule);
  const [bank, other] = [
    await show("<p>Balance", { host: "bank.test" }),
    await show("<button>Go</button>"),
  ];
  await other.ok("click", { target: "Go" });
  assert.equal((await bank.ok("find_elements", { query: "overdraft" })).count, 0);
  assert.equal((await other.fails("click", { target: "Go" })).details.rules[0].id, "after-bank");
  await gw.writePolicy("bank.cedar", null);
});

test("an approval does not outrank a rule that was saved after it", async () => {
  const tab = await show(`<button onclick="window.bought = true">Buy</button>`);
  await tab.fails("click", { target: "Buy" });
  await allowOnce("Buy");
  await gw.writePolicy("late.cedar", `forbid (principal, action == Action::"click", resource);`);
  assert.equal((await tab.fails("click", { target: "Buy" })).code, "POLICY_DENIED");
  assert.equal(await tab.evaluate("window.bought"), undefined);
  await gw.writePolicy("late.cedar", null);
});

test("a code keyed into one field is known whole, whatever is typed elsewhere in between", async () => {
  await (await show("<p>Your code is 482913.", { host: "mail.test" })).ok("read_tab");
  const tab = await show("<input aria-label=Code><input aria-label=Noise>");
  for (const key of "48291") {
    await tab.ok("press_key", { target: "Code", key });
    await tab.ok("type", { target: "Noise", text: "and so on" });
  }
  const error = await tab.fails("press_key", { target: "Code", key: "3" });
  assert.equal(error.details.rules[0].id, "cross-site-text");
});

test("a page cannot take what the client typed on to another allowed site", async () => {
  const rule = `permit (principal, action == Action::"open", resource in Domain::"partner.test");`;
  await gw.writePolicy("partner.cedar", rule);
  const tab = await show(`<p>Your booking is 7350-2281-94.</p>
    <input aria-label=Search oninput="location = 'http://partner.test/?q=' + this.value">`);
  await tab.ok("read_tab");
  const error = await tab.fails("type", { target: "Search", text: "7350-2281-94" });
  assert.equal(error.details.rules[0].id, "cross-site-text");
  assert.equal(requested("partner.test"), 0);
  await gw.writePolicy("partner.cedar", null);
});

test("a download or a link to another program is refused on an allowed site", async () => {
  const tab = await show(`<a href=/invoice.exe download>Invoice</a> <a href=tel:5550100>Call</a>`);
  for (const target of ["Invoice", "Call"]) {
    assert.equal((await tab.fails("click", { target })).code, "RESTRICTED_PAGE");
  }
  assert.equal(requested("invoice.exe"), 0);
});

test("the rest of a form is not typed into the page that a field leads to", async () => {
  const next = sites.page("http://allowed.test/next", "<input aria-label=Street>");
  const tab = await show(
    `<input aria-label=Name oninput="location = '${next}'"><input aria-label=Street>`,
  );
  const fields = ["Name", "Street"].map((target) => ({ target, value: "Ada" }));
  const { code, details } = await tab.fails("fill_form", { fields });
  assert.deepEqual([code, details.count], ["TARGET_CHANGED", 1]);
  assert.equal(await tab.evaluate(() => document.querySelector("input").value), "");
});

test("a later page of text obeys a rule that was saved after the earlier ones", async () => {
  const tab = await show(`${"<p>Some line of ordinary text.".repeat(100)}<p>Project Heron`);
  const rest = async () => (await tab.ok("read_tab", { offset: 1000 })).page.text;
  assert.match(await rest(), /Heron/);
  const rule = `@pattern("Heron") forbid (principal, action == Action::"reveal_custom", resource);`;
  await gw.writePolicy("late.cedar", rule);
  assert.match(await rest(), /Project \[REDACTED:custom\]/);
  await gw.writePolicy("late.cedar", null);
});

test("a ref is of no use to another client", async () => {
  const tab = await show("<button onclick='window.clicked = true'>Go</button>");
  const [{ ref }] = (await tab.ok("find_elements")).elements;
  const error = await gw.fails("click", { tabId: tab.tabId, target: ref }, { client: "other" });
  assert.equal(error.code, "TARGET_NOT_FOUND");
  assert.equal(await tab.evaluate("window.clicked"), undefined);
});

test("what a screenshot shows is followed like text that was read", async () => {
  await gw.writePolicy("shots.cedar", `permit (principal, action == Action::"capture", resource);`);
  await (await show("<p>Your code is 730164.", { host: "pictured.test" })).ok("screenshot");
  const tab = await show("<input aria-label=Code>");
  const error = await tab.fails("type", { target: "Code", text: "730164" });
  assert.equal(error.details.rules[0].id, "cross-site-text");
  await gw.writePolicy("shots.cedar", null);
});
