// A page that is too much to read gets a bounded result, and costs other tabs nothing.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { OPEN, startGateway, startSites, until } from "./support/index.mjs";

let sites, gw, calm;
let pages = 0;

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: OPEN });
  calm = await gw.open(sites.page("http://calm.test/", "calm"));
});

after(async () => {
  await gw?.close();
  await sites?.close();
});

test("a 50 MB page gives its first page", async () => {
  const { page } = await read(() => {
    // Rendered lazily, as a page this long must be to be usable at all.
    const block = `<pre style="content-visibility:auto">${`${"word ".repeat(19)}word\n`.repeat(1000)}</pre>`;
    document.body.innerHTML = block.repeat(500);
  });
  assert.deepEqual([page.returnedCharacters, page.truncated], [30_000, true]);
});

test("one huge text node is read only as far as was asked", async () => {
  const { page } = await read(() => (document.body.textContent = "word ".repeat(1_000_000)));
  assert.equal(page.text, "word ".repeat(6000));
});

test("a huge field value is cut", async () => {
  const { page } = await read(() => {
    document.body.innerHTML = "<textarea></textarea>";
    document.querySelector("textarea").value = "line\n".repeat(50_000);
  });
  assert.deepEqual([page.returnedCharacters, page.truncated], [30_000, true]);
});

test("nesting 5,000 deep is read to the bottom", async () => {
  const { page } = await read(() => {
    let parent = document.body;
    for (let depth = 0; depth < 5000; depth++) {
      parent = parent.appendChild(document.createElement("span"));
    }
    parent.innerHTML = "<a href=/x>bottom</a>";
  });
  assert.equal(page.text, "bottom");
});

test("a name is resolved at the bottom of nesting 5,000 deep", async () => {
  const tab = await gw.open(sites.page(`http://hostile.test/${pages++}`, "<body>"));
  await tab.evaluate(() => {
    let parent = document.body;
    for (let depth = 0; depth < 5000; depth++) {
      parent = parent.appendChild(document.createElement("span"));
      // Chrome itself takes seconds for each measurement inside so many inline boxes.
      parent.style.display = "contents";
    }
    parent.innerHTML = "<button onclick='window.clicked = true'>Inner</button>";
    return document.body.offsetHeight;
  });
  await gw.ok("click", { tabId: tab.tabId, target: "Inner" });
  assert.equal(await tab.evaluate("window.clicked"), true);
  await tab.close();
});

test("a table of 25,000 rows can be read to its end", async () => {
  const row = (index) =>
    `<tr><td>${index}<td>Customer<td>Item number ${index}<td>0.25<td><b>Open it</b>`;
  const rows = Array.from({ length: 25_000 }, (_, index) => row(index)).join("");
  const tab = await gw.open(sites.page(`http://hostile.test/${pages++}`, `<table>${rows}</table>`));
  const { page } = await gw.ok("read_tab", {
    tabId: tab.tabId,
    offset: 1_400_000,
    maxCharacters: 100_000,
  });
  assert.deepEqual([page.truncated, page.text.includes("Item number 24999")], [false, true]);
  await tab.close();
});

test("text is not taken to be gone from a page that cannot be read to its end", async () => {
  const tab = await gw.open(sites.page(`http://hostile.test/${pages++}`, "<body>"));
  await tab.evaluate(() => (document.body.textContent = `${"word ".repeat(900_000)}Processing`));
  await tab.evaluate("document.body.offsetHeight");
  const { message } = await gw.fails("wait_for", { tabId: tab.tabId, textGone: "Processing" });
  assert.match(message, /too large/);
  await tab.close();
});

test("of 500 frames, those past the limit are withheld and counted", async () => {
  const build = () => {
    for (let count = 0; count < 500; count++) {
      const frame = document.body.appendChild(document.createElement("iframe"));
      frame.contentDocument.body.textContent = "framed";
    }
  };
  // A read that runs out of time says so, and counts only the frames that it reached.
  const { page, security } = await read(build, ({ truncated }) => !truncated);
  const shown = page.text.match(/framed/g).length;
  assert.ok(shown > 0 && shown < 500);
  assert.equal(shown + security.withheldFrames, 500);
});

test("a page that never stops changing is read", async () => {
  const { page } = await read(() => {
    const { port1, port2 } = new MessageChannel();
    let count = 0;
    port1.onmessage = () => {
      document.body.innerHTML = `<p>tick ${count++}</p>`;
      port2.postMessage(0);
    };
    port1.onmessage();
  });
  assert.match(page.text, /^tick \d+$/);
});

test("a huge title, description, language and link are bounded", async () => {
  const result = await read(() => {
    const huge = "long ".repeat(400_000);
    document.head.innerHTML = `<title>${huge}</title><meta name=description content="${huge}">`;
    document.documentElement.lang = huge;
    document.body.innerHTML = `<a href="/${huge}">link</a>`;
  });
  assert.equal(result.page.text, "link");
  assert.ok(JSON.stringify(result).length < 10_000);
});

test("a flood of links without text is bounded", async () => {
  const result = await read(() => {
    const link = (n) => `<a href="/${n}/${"x".repeat(500)}" style="float:left;padding:3px"></a>`;
    document.body.innerHTML = `${Array.from({ length: 20_000 }, (_, n) => link(n)).join("")}`;
  });
  assert.ok(result.page.links.length > 0);
  assert.ok(JSON.stringify(result).length < 300_000);
});

/** Builds a page with the function and reads it, once it is laid out and `isReady` agrees. */
async function read(build, isReady = () => true) {
  const tab = await gw.open(sites.page(`http://hostile.test/${pages++}`, "<!doctype html><body>"), {
    background: true,
  });
  await tab.evaluate(`(${build})(); document.body.offsetHeight`);
  // On a busy machine the page may still be working, and is then refused quickly.
  const answered = async () => {
    const [{ structuredContent: result }, other] = await Promise.all([
      gw.call("read_tab", { tabId: tab.tabId }),
      gw.ok("read_tab", { tabId: calm.tabId }),
    ]);
    assert.equal(other.page.text, "calm");
    if (result.error) assert.equal(result.error.code, "TAB_UNAVAILABLE");
    return result.page && isReady(result.page) && result;
  };
  try {
    return await until(answered, { timeout: 60_000, what: "the page to be read" });
  } finally {
    await tab.close();
  }
}
