// How far an answer reaches, and what takes it back. Calls do not wait here, so each answer is
// picked up by a retry.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { denyAll, nextPrompt, openPopup, requestFrom } from "./support/approvals.mjs";
import { startGateway, startSites, until } from "./support/index.mjs";
import { badge } from "./support/worker.mjs";

const PAGE = `<body style="height: 5000px"><input aria-label="Note"><button>Go</button>
  <button>Pay</button><script>clicks = 0; onclick = () => clicks++</script>`;
const ALLOWED = `permit (principal, action in [Action::"interact", Action::"open"], resource in Domain::"allowed.test");`;
const ASKS = "APPROVAL_PENDING";

let sites, gw;
let serial = 0;
before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, config: { approval_wait_seconds: 0 } });
  await gw.writePolicy("allowed.cedar", ALLOWED);
});
afterEach(async () => {
  // The answer to this comes after the news of every prompt so far.
  await gw.ok("list_tabs");
  await until(() => denyAll(gw).then(async () => (await badge(gw)) === ""));
});
after(() => Promise.all([gw?.close(), sites?.close()]));

async function show(html = PAGE, host = `site${++serial}.test`) {
  const url = sites.page(`http://${host}/${++serial}`, html);
  const tab = await gw.open(url);
  const outcome = async (tool, args, client) => {
    const { structuredContent } = await gw.call(tool, { tabId: tab.tabId, ...args }, { client });
    return structuredContent.error?.code ?? "ok";
  };
  const answer = async (choice, tool, args) => {
    assert.equal(await outcome(tool, args), ASKS);
    await (await nextPrompt(gw)).answer(choice);
  };
  return { ...tab, url, outcome, answer };
}

async function inPopup(request) {
  const popup = await openPopup(gw);
  const answer = await requestFrom(popup, request);
  await popup.close();
  return answer;
}

for (const choice of ["hour", "always"]) {
  test(`"${choice}" does not lift a rule that asks every time`, async () => {
    const tab = await show();
    await tab.answer(choice, "click", { target: "Go" });
    assert.equal(await tab.outcome("click", { target: "Go" }), "ok");
    assert.equal(await tab.outcome("click", { target: "Pay" }), ASKS);
  });
}

test("an hour's grant does not silence a rule that its prompt did not show", async (t) => {
  t.after(() => gw.writePolicy("sensitive.cedar", null));
  await gw.writePolicy(
    "sensitive.cedar",
    `@id("after-bank") @remember forbid (principal, action in Action::"interact", resource)
     when { context.hasRead.contains(Domain::"bank.test") } unless { context.approved };`,
  );
  t.after(() => inPopup({ type: "forgetReads" }));
  const [forum, bank] = [await show(), await show("<p>Balance</p>", "bank.test")];
  const type = (text) => ["type", { target: "Note", text }];
  await forum.answer("hour", ...type("one"));
  assert.equal(await forum.outcome(...type("two")), "ok");

  assert.equal(await bank.outcome("read_tab"), "ok");
  assert.equal(await forum.outcome(...type("three")), ASKS);
  const prompt = await nextPrompt(gw);
  assert.match(prompt.text, /after-bank/);
  await prompt.answer("hour");
  assert.equal(await forum.outcome(...type("four")), "ok");
});

test("the host refuses a choice that the prompt did not offer", async () => {
  const tab = await show();
  assert.equal(await tab.outcome("click", { target: "Pay" }), ASKS);
  const prompt = await nextPrompt(gw);
  for (const choice of ["hour", "always"]) {
    const answer = await requestFrom(prompt, { type: "decide", prompt: prompt.id, choice });
    assert.match(answer.message, /not offered/);
  }
  assert.equal(await tab.outcome("click", { target: "Go" }), ASKS);
});

test("an approval waits for its own client and arguments", async () => {
  const tab = await show();
  await tab.answer("once", "scroll", { deltaY: 100 });
  assert.equal(await tab.outcome("scroll", { deltaY: 100 }, "other"), ASKS);
  assert.equal(await tab.outcome("scroll", { deltaY: 4000 }), ASKS);
  assert.equal(await tab.outcome("scroll", { deltaY: 100 }), "ok");
  assert.equal(await tab.evaluate("scrollY"), 100);
});

test("an approval is for the document that was showing", async () => {
  const tab = await show();
  await tab.answer("once", "scroll", { deltaY: 100 });
  await tab.evaluate("clicks = -1");
  await tab.send("Page.reload");
  await until(() => tab.evaluate("window.clicks === 0"));
  assert.equal(await tab.outcome("scroll", { deltaY: 100 }), ASKS);
});

test("an approval is for the element that was meant, not for its twin", async () => {
  const tab = await show();
  await tab.answer("once", "click", { target: "Go" });
  await tab.evaluate(() => {
    const button = document.querySelector("button");
    button.replaceWith(button.cloneNode(true));
  });
  assert.equal(await tab.outcome("click", { target: "Go" }), ASKS);
});

test("an approval is used up by the call that picks it up", async () => {
  const tab = await show();
  await tab.answer("once", "scroll", { deltaY: 100 });
  assert.equal(await tab.outcome("scroll", { deltaY: 100 }), "ok");
  assert.equal(await tab.outcome("scroll", { deltaY: 100 }), ASKS);
});

test("an approval does not settle a rule that its prompt did not show", async (t) => {
  const tab = await show();
  await tab.answer("once", "click", { target: "Go" });
  t.after(() => gw.writePolicy("mine.cedar", null));
  const rule = `forbid (principal, action == Action::"click", resource) unless { context.approved };`;
  await gw.writePolicy("mine.cedar", rule);
  assert.equal(await tab.outcome("click", { target: "Go" }), ASKS);
});

test("an approval to send a form elsewhere is void once the form has been changed", async () => {
  for (const [button, pending] of [
    ["<button>Go</button>", ASKS],
    [`<button type=button onclick="form.submit()">Go</button>`, "NAVIGATION_STOPPED"],
  ]) {
    const action = sites.page(`http://charge.test/${++serial}`, "Charged");
    const form = `<form method=post action="${action}"><input name=sum value=10>${button}</form>`;
    const tab = await show(form, "allowed.test");
    const approve = async () => {
      assert.equal(await tab.outcome("click", { target: "Go" }), pending);
      await (await nextPrompt(gw)).answer("once");
    };
    await approve();
    assert.equal(await tab.outcome("type", { target: "sum", text: "9999" }), "ok");
    await approve();
    assert.equal(await tab.outcome("click", { target: "Go" }), "ok");
    assert.equal(sites.requests.filter(({ url }) => url === action).length, 1);
  }
});

test("a risky choice is asked about only once the fields before it are on the page", async () => {
  const html = `<input id=sum aria-label=Sum value=10><select aria-label=Do><option>-<option>Pay</select>
    <input type=checkbox aria-label=Send><input type=checkbox aria-label=Publish>`;
  const tab = await show(html, "allowed.test");
  const fields = [
    { target: "Sum", value: "9999" },
    { target: "Do", value: "Pay", kind: "select" },
    ...["Send", "Publish"].map((target) => ({ target, value: "true", kind: "check" })),
  ];
  await tab.answer("once", "fill_form", { fields });
  assert.equal(await tab.evaluate("sum.value"), "9999");
  assert.equal(await tab.outcome("fill_form", { fields }), "ok");
});

test("one approval covers a form whose page copies its fields into the address", async () => {
  const mirror = `oninput="history.replaceState(null, '', '?' + this.name)"`;
  const tab = await show(`<input name=a ${mirror}><input name=b ${mirror}>`);
  const fields = ["a", "b"].map((target) => ({ target, value: "x" }));
  await tab.answer("once", "fill_form", { fields });
  assert.equal(await tab.outcome("fill_form", { fields }), "ok");
});

test("an approval of a screenshot is void once the tab shows something else", async () => {
  const tab = await show(PAGE, "allowed.test");
  for (const change of [
    () => tab.outcome("navigate_history", { to: "reload" }),
    () => tab.outcome("navigate", { url: tab.url }),
    () => tab.evaluate(() => history.pushState(null, "", "?cards")),
  ]) {
    await tab.outcome("activate_tab");
    await tab.answer("once", "screenshot");
    await change();
  }
  await until(async () => (await gw.ok("search_tabs", { query: "?cards" })).count === 1);
  await tab.outcome("activate_tab");
  assert.equal(await tab.outcome("screenshot"), ASKS);
});

test("a denial answers the retries, so that a client cannot nag", async () => {
  const tab = await show();
  await tab.answer("deny", "click", { target: "Go" });
  for (let retry = 0; retry < 3; retry++) {
    assert.equal(await tab.outcome("click", { target: "Go" }), "APPROVAL_DECLINED");
  }
});

test("a client has five prompts open at most, and crowds out no other", async () => {
  const tab = await show();
  const outcomes = [];
  for (const text of "abcdef") outcomes.push(await tab.outcome("type", { target: "Note", text }));
  assert.deepEqual(outcomes, [...Array(5).fill(ASKS), "BUSY"]);
  assert.equal(await tab.outcome("click", { target: "Go" }, "other"), ASKS);
});

test("a pause voids an approval that no call has picked up", async () => {
  const tab = await show();
  await tab.answer("once", "click", { target: "Go" });
  for (const paused of [true, false]) await inPopup({ type: "pause", paused });
  assert.equal(await tab.outcome("click", { target: "Go" }), ASKS);
});

test("revoking a grant voids the approval that came with it", async () => {
  const tab = await show();
  await tab.answer("hour", "click", { target: "Go" });
  const { overview } = await inPopup({ type: "overview", url: null });
  const grant = overview.grants.find(({ covers }) => covers.includes(new URL(tab.url).origin));
  await inPopup({ type: "revoke", grant: grant.id });
  assert.equal(await tab.outcome("click", { target: "Go" }), ASKS);
});

test("a tab is the own tab of the client that opened it, and of no other", async () => {
  const url = sites.page("http://opened.test/", PAGE);
  await gw.writePolicy("mine.cedar", `permit (principal, action == Action::"open", resource);`);
  const { tabId } = (await gw.ok("new_tab", { url })).tab;
  await gw.writePolicy("mine.cedar", null);
  assert.equal((await gw.fails("close_tab", { tabId }, { client: "other" })).code, ASKS);
  await gw.ok("close_tab", { tabId });
});

test("a prompt shows in its tab's browser alone, and only that one can answer it", async () => {
  const second = await gw.addProfile();
  const [mine, theirs] = [await show(), await second.open(sites.page("http://two.test/", PAGE))];
  assert.equal(await mine.outcome("click", { target: "Go" }), ASKS);
  const { id } = await nextPrompt(gw);
  assert.equal((await gw.fails("click", { tabId: theirs.tabId, target: "Go" })).code, ASKS);
  const other = await nextPrompt(second);
  assert.match(other.headline, /two\.test/);
  const answer = await requestFrom(other, { type: "decide", prompt: id, choice: "once" });
  assert.equal(answer.type, "refused");
  assert.equal(await mine.outcome("click", { target: "Go" }), ASKS);
});
