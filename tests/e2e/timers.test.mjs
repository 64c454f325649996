// A running timer voids neither a ref nor an approval. Any other change of the text voids both.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { nextPrompt } from "./support/approvals.mjs";
import { OPEN, startGateway, until } from "./support/index.mjs";
import { PLACES, useGateway } from "./support/operating.mjs";

const rig = useGateway({
  policy: `${OPEN}
    @id("payments") forbid (principal, action == Action::"click", resource)
    when { context has element && context.element.words.contains("pay") }
    unless { context.approved };`,
});

/** Each element with `data-show` shows that expression, in which `left` counts down each second. */
const COUNTDOWN = `<script>
  var ticks = 0;
  const clock = (s) => Math.floor(s / 60) + ":" + String(s % 60).padStart(2, "0");
  function draw() {
    const left = 121 - ticks;
    for (const each of document.querySelectorAll("[data-show]")) each.innerHTML = eval(each.dataset.show);
  }
  draw();
  setInterval(() => draw(ticks++), 1000);
  addEventListener("click", (event) => log.push(event.target.closest("button").id));
</script>`;
const live = (expression, attributes = "") =>
  `<span ${attributes} data-show="${expression}"></span>`;
const CLOCK = live("clock(left)");

const dialog = (label = "Pay") => `<dialog open>
  <p>Send <b id=amount>$40.00</b> to <b id=recipient>Ann</b>
  <p>Tickets (<span id=quantity>3</span>) for <span id=date>12/03/2031</span> at <span id=time>10:30</span>
  <p>Seat 7</p><p>${CLOCK}</p><button id=pay>${label}</button></dialog>${COUNTDOWN}`;

async function waitForTicks(page, count) {
  const last = (await page.evaluate("ticks")) + count;
  await until(async () => (await page.evaluate("ticks")) >= last, { timeout: 30_000 });
}

/** Calls `click`, runs `change` and lets the timers tick while the prompt is open, then approves. */
async function approveClick(page, target, change = "") {
  const call = rig.gw.call("click", { tabId: page.tabId, target });
  const prompt = await nextPrompt(rig.gw);
  await page.evaluate(change);
  await waitForTicks(page, 3);
  await prompt.answer("once");
  return (await call).structuredContent.error?.code ?? "ok";
}

describe("a ref survives", () => {
  const IN_ROW = {
    clock: CLOCK,
    words: live("'Expires in ' + left + ' seconds'"),
    parts: live("Math.floor(left / 60) + ' min ' + (left % 60) + ' s'"),
    brackets: live("'(' + left + ')'"),
    elapsed: live("clock(ticks)"),
    german: live("'Noch ' + left + ' Sekunden'"),
    japanese: live("'あと' + left + '秒で終了'"),
    timer: live("[...String(left)].map((d) => '<i>' + d + '</i>').join('')", "role=timer"),
    progressbar: live("ticks * 7 + '% done'", "role=progressbar"),
    progress: `<progress data-show="ticks * 7 + '%'"></progress>`,
  };
  const IN_NAME = {
    nameSeconds: live("'(' + left + 's)'"),
    nameBrackets: live("'(' + left + ')'"),
    nameTimer: live("left", "role=timer"),
  };
  for (const { place, background } of PLACES) {
    test(`each kind of timer in its row or name, in ${place}`, async () => {
      const rows = [
        ...Object.entries(IN_ROW).map(([id, timer]) => `<li>${timer}<button id=${id}>Go</button>`),
        ...Object.entries(IN_NAME).map(
          ([id, timer]) => `<li><button id=${id}>Go ${timer}</button>`,
        ),
      ];
      const html = `<meta charset=utf-8><ul>${rows.join("")}</ul>${COUNTDOWN}`;
      const page = await rig.show(html, { background });
      const refs = (await page.find()).map(({ ref }) => ref);
      await waitForTicks(page, 4);
      for (const ref of refs) await page.click(ref);
      assert.deepEqual(await page.log(), Object.keys({ ...IN_ROW, ...IN_NAME }));
    });
  }
});

describe("a ref fails", () => {
  const CHANGES = {
    amount: "$39.00",
    recipient: "Eve",
    quantity: "2",
    date: "11/03/2031",
    time: "10:15",
  };
  for (const [id, text] of Object.entries(CHANGES)) {
    test(`when the ${id} changes beside a countdown`, async () => {
      const page = await rig.show(dialog("Go"));
      const target = await page.ref("Go");
      await page.evaluate(`${id}.textContent = ${JSON.stringify(text)}`);
      assert.equal(await page.refusal("click", { target }), "TARGET_CHANGED");
      assert.deepEqual(await page.log(), []);
    });
  }

  test("when an amount counts down, even inside role=timer", async () => {
    const amounts = [
      live("'$' + left"),
      live("left + ' points'"),
      live("left + ' EUR'", "role=timer"),
    ];
    const rows = amounts.map((amount) => `<li>${amount}<button>Go</button>`);
    const page = await rig.show(`<ul>${rows.join("")}</ul>${COUNTDOWN}`);
    const refs = (await page.find()).map(({ ref }) => ref);
    await waitForTicks(page, 4);
    const refusals = [];
    for (const target of refs) refusals.push(await page.refusal("click", { target }));
    assert.deepEqual(refusals, Array(3).fill("TARGET_CHANGED"));
  });
});

describe("an approval", () => {
  test("holds while a countdown runs in the dialog", async () => {
    const page = await rig.show(dialog());
    assert.equal(await approveClick(page, "Pay"), "ok");
    assert.deepEqual(await page.log(), ["pay"]);
  });

  test("holds while a countdown runs in the button's name", async () => {
    const page = await rig.show(dialog(`Pay (${live("left")}s)`));
    assert.equal(await approveClick(page, "#pay"), "ok");
    assert.deepEqual(await page.log(), ["pay"]);
  });

  test("holds for a repeated call while a countdown runs in the button's name", async (t) => {
    const gw = await startGateway({ sites: rig.sites, config: { approval_wait_seconds: 0 } });
    t.after(() => gw.close());
    const html = `<script>var log = []</script>${dialog(`Pay (${live("left")}s)`)}`;
    const tab = await gw.open(rig.sites.page("http://shop.test/", html));
    const click = { tabId: tab.tabId, target: "#pay" };
    assert.equal((await gw.fails("click", click)).code, "APPROVAL_PENDING");
    await waitForTicks(tab, 3);
    await (await nextPrompt(gw)).answer("once");
    await gw.ok("click", click);
    assert.deepEqual(await tab.evaluate("log"), ["pay"]);
  });

  for (const [id, text] of Object.entries({
    amount: "$4000.00",
    recipient: "Eve",
    time: "10:45",
  })) {
    test(`is void when the ${id} changes beside a countdown`, async () => {
      const page = await rig.show(dialog());
      const change = `${id}.textContent = ${JSON.stringify(text)}`;
      assert.equal(await approveClick(page, "Pay", change), "TARGET_CHANGED");
      assert.deepEqual(await page.log(), []);
    });
  }
});
