import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { OPEN, startGateway, startSites } from "./index.mjs";

export const PICTURE = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><rect width="16" height="16" fill="red"/></svg>',
)}`;

const HIDES_PRIVATE = `@id("private") @selector(".private")
  forbid (principal, action == Action::"reveal_custom", resource in Domain::"site.test");`;

/** One gateway and one tab for a file of reading tests. A `@selector` rule hides `.private`. */
export function readingFixture(policy = "") {
  let pages = 0;
  let tab;
  const fixture = {
    async open(html) {
      await tab?.close();
      const url = `http://site.test/${pages++}`;
      fixture.sites.page(url, `<!doctype html><meta charset=utf-8>${html}`);
      return (tab = await fixture.gw.open(url));
    },
    call: (tool, args) => fixture.gw.ok(tool, { tabId: tab.tabId, ...args }),
    async read(html) {
      await fixture.open(html);
      return fixture.call("read_tab", { maxCharacters: 100_000 });
    },
    text: async (html) => (await fixture.read(html)).page.text,
    /** A test for each `name: [html, text]`. */
    reads(cases) {
      for (const [name, [html, text]] of Object.entries(cases))
        test(`a read gives ${name}`, async () => assert.equal(await fixture.text(html), text));
    },
  };
  before(async () => {
    fixture.sites = await startSites();
    fixture.gw = await startGateway({
      sites: fixture.sites,
      policy: OPEN + HIDES_PRIVATE + policy,
    });
  });
  after(async () => {
    await fixture.gw?.close();
    await fixture.sites?.close();
  });
  return fixture;
}
