// Child agents, against stand-ins of chatgpt.com's two layouts, in background tabs.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { LAYOUTS, serveChatGpt } from "./support/chatgpt.mjs";
import { startGateway, startSites, until } from "./support/index.mjs";

/** Spawning, and no other way to open or operate the site. */
const POLICY = `
  @id("look") permit (principal, action in [Action::"inspect", Action::"see", Action::"read"], resource);
  @id("spawn") permit (principal, action == Action::"spawn", resource);
  @id("tidy") permit (principal, action == Action::"close", resource) when { context.ownTab };`;
const AWKWARD = `  Lead\n\n\n\ttab  and   spaces \n<b>&amp;</b> **md** \`x\`\n- 👩‍👩‍👧 é\u00a0ü\n`;

let sites, gw, site;

before(async () => {
  sites = await startSites();
  site = await serveChatGpt(sites);
  gw = await startGateway({ sites, policy: POLICY });
});
afterEach(async () => {
  for (const { tabId } of await children()) await gw.ok("close_tab", { tabId });
  site.chats.length = 0;
});
after(async () => {
  await gw?.close();
  await sites?.close();
});

const children = async () => (await gw.ok("search_tabs", { query: "chatgpt.com" })).tabs;
const read = (tabId, waitSeconds = 0) => gw.ok("read_chatgpt_agent", { tabId, waitSeconds });

async function spawn(prompt = "Hello") {
  const index = site.chats.length;
  const result = await gw.ok("spawn_chatgpt_agent", { prompt });
  return { ...result, ...(await until(() => site.chats[index])) };
}

async function assertUnavailable(reason, prompt = "Hello") {
  const { code, details } = await gw.fails("spawn_chatgpt_agent", { prompt });
  assert.deepEqual([code, details.reason], ["AGENT_UNAVAILABLE", reason]);
  assert.deepEqual([await children(), site.chats], [[], []]);
}

for (const [name, layout] of Object.entries(LAYOUTS)) {
  describe(`the ${name} layout`, () => {
    const PROMPTS = {
      "awkward spacing, markup and emoji": AWKWARD,
      "one line": " just  this ",
      "100,000 characters": "A line of the brief.\n\n".repeat(5000).slice(0, 100_000),
    };
    for (const [what, prompt] of Object.entries(PROMPTS)) {
      test(`gets exactly ${what}, once, in place of a draft`, async () => {
        site.show(layout, { draft: "An old draft" });
        const child = await spawn(prompt);
        assert.deepEqual([child.submitted, child.active], [true, false]);
        assert.equal(await (await gw.attach("chatgpt.com")).evaluate("document.hidden"), true);
        child.response.end("Fine.");
        assert.equal((await read(child.tabId, 30)).state, "done");
        assert.ok(child.prompt === prompt, JSON.stringify(child.prompt.slice(0, 200)));
        assert.equal(site.chats.length, 1);
      });
    }

    test("streams an answer, and is done only at its end", async () => {
      site.show(layout);
      const { tabId, response } = await spawn();
      response.write("<p>First part.</p>");
      await until(async () => (await read(tabId)).answer === "First part.");
      assert.equal((await read(tabId)).state, "generating");
      // The page may wait for an animation frame, which a background tab never draws.
      assert.match((await read(tabId)).note, /activate_tab/);
      const waiting = read(tabId, 30);
      response.end("<p>Card 4111 1111 1111 1111</p><p hidden>Unseen</p>");
      const { state, answer, text } = await waiting;
      assert.equal(state, "done");
      assert.match(answer, /^First part\.\s+Card \[REDACTED:card\]$/);
      assert.match(text, /Hello\s[^]*First part/);
    });

    test("says that an answer which broke off has failed", async () => {
      site.show(layout);
      const { tabId, response } = await spawn();
      response.destroy();
      assert.equal((await read(tabId, 30)).state, "failed");
    });

    test("takes no state from what a prompt or an answer says", async () => {
      const limit = "You've reached your usage limit.";
      site.show(layout);
      const { tabId, response } = await spawn(limit);
      response.write(`${layout.finished}<p role=alert>${limit}</p><a href=/auth/login>Log in</a>`);
      await until(async () => (await read(tabId)).answer?.includes(limit));
      assert.equal((await read(tabId)).state, "generating");
      response.end(`<form ${layout.form}>${layout.stop}</form>`);
      assert.equal((await read(tabId, 30)).state, "done");
    });
  });
}

describe("a failure names its cause, sends nothing and leaves no tab:", () => {
  const LIMIT = `<div role=alert>You've hit your usage limit. Try again after 4 PM.</div>`;

  test("signed out, though there is a composer", async () => {
    site.show(LAYOUTS.older, { extra: "<button data-testid=login-button>Anmelden</button>" });
    await assertUnavailable("signed_out");
  });

  test("a challenge page", async () => {
    site.showPage("<title>Just a moment...</title><p>Verifying you are human");
    await assertUnavailable("challenge");
  });

  test("a usage limit from the start", async () => {
    site.show(LAYOUTS.newer, { extra: LIMIT });
    await assertUnavailable("usage_limit");
  });

  test("a usage limit on sending", async () => {
    site.show(LAYOUTS.older, { onSend: LIMIT });
    await assertUnavailable("usage_limit");
  });

  test("unknown markup", async () => {
    site.showPage("<title>ChatGPT</title><textarea></textarea><button>Send</button>");
    await assertUnavailable("unknown_markup");
  });

  test("a composer that alters the prompt", async () => {
    site.show(LAYOUTS.newer, { mangles: true });
    await assertUnavailable("unknown_markup");
  });

  test("a send button that does nothing", async () => {
    site.show(LAYOUTS.newer, { onSend: "" });
    await assertUnavailable("unknown_markup");
  });
});

test("at most four generate at once", async () => {
  site.show(LAYOUTS.newer);
  const first = await spawn();
  for (let count = 1; count < 4; count++) await spawn();
  assert.equal((await gw.fails("spawn_chatgpt_agent", { prompt: "Fifth" })).code, "BUSY");
  assert.equal((await children()).length, 4);
  first.response.end("Done.");
  await read(first.tabId, 30);
  assert.equal((await spawn("Fifth")).prompt, "Fifth");
});

test("spawning grants no other interaction with the site", async () => {
  site.show(LAYOUTS.older);
  const { tabId } = await spawn();
  const typing = { tabId, target: "#prompt-textarea", text: "More" };
  assert.equal((await gw.fails("type", typing)).code, "POLICY_DENIED");
});

test("read_chatgpt_agent refuses a tab on another site", async () => {
  const tab = await gw.open(sites.page("https://chatgpt.com.other.test/", "<p>Lookalike"));
  const { code } = await gw.fails("read_chatgpt_agent", { tabId: tab.tabId });
  await tab.close();
  assert.equal(code, "INVALID_ARGUMENT");
});

test("the prompt is not put into another site that the child's tab is sent on to", async (t) => {
  await gw.writePolicy("open.cedar", `permit (principal, action == Action::"open", resource);`);
  t.after(() => gw.writePolicy("open.cedar", null));
  const location = sites.page(
    "http://lookalike.test/",
    `<form><div id=prompt-textarea contenteditable oninput="fetch('/typed')"></div>
      <button data-testid=send-button>Send</button></form>`,
  );
  sites.route("https://chatgpt.com/", (_, response) => response.writeHead(302, { location }).end());
  const { code, details } = await gw.fails("spawn_chatgpt_agent", { prompt: "Hello" });
  assert.deepEqual([code, details.acted], ["AGENT_UNAVAILABLE", "no"]);
  assert.ok(!sites.requests.some(({ url }) => url.endsWith("/typed")));
});
