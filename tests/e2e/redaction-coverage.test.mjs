// Redaction holds wherever the text appears, and however the page splits it.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { useAllowedSite } from "./support/allowed-site.mjs";
import { OPEN } from "./support/index.mjs";
import { useGateway } from "./support/operating.mjs";

const POLICY = `${OPEN}
forbid (principal, action == Action::"click", resource)
when { context has element && context.element.words.contains("delete") };
@selector(".private") forbid (principal, action == Action::"reveal_custom", resource);`;

const CARD = ["4111", "1111", "1111", "1111"];
const textOf = async (tab) => (await tab.ok("read_tab")).page.text;

describe("outside the first page of text", () => {
  const rig = useAllowedSite();

  test("a redacted host name stays redacted in errors and frame labels", async () => {
    rig.sites.page("http://payroll.blocked.test/", "<p>Framed");
    const tab = await rig.show(`<a href="http://payroll.blocked.test/">Link</a>
    <button onclick="location = 'http://payroll.blocked.test/'">Script</button>
    <iframe src="http://payroll.blocked.test/"></iframe>`);
    const answers = [await tab.ok("read_tab")];
    for (const target of ["Link", "Script"]) answers.push(await tab.fails("click", { target }));
    assert.match(answers[0].page.text, /Framed/);
    assert.doesNotMatch(JSON.stringify(answers), /payroll/);
  });

  test("a later page of text obeys a rule that was saved after the earlier ones", async () => {
    const tab = await rig.show(`${"<p>Some line of ordinary text.".repeat(100)}<p>Project Heron`);
    const rest = async () => (await tab.ok("read_tab", { offset: 1000 })).page.text;
    assert.match(await rest(), /Heron/);
    const rule = `@pattern("Heron") forbid (principal, action == Action::"reveal_custom", resource);`;
    await rig.gw.writePolicy("late.cedar", rule);
    assert.match(await rest(), /Project \[REDACTED:custom\]/);
    await rig.gw.writePolicy("late.cedar", null);
  });

  test("pages of text join exactly around a redirected frame in a shadow tree", async () => {
    rig.sites.route("http://allowed.test/hop", (_, response) =>
      response.writeHead(302, { location: "/inner" }).end(),
    );
    rig.sites.page("http://allowed.test/inner", "<p>Inner text");
    const tab =
      await rig.show(`<div><template shadowrootmode=open><iframe src=/hop></iframe></template></div>
    ${"<p>Some line of ordinary text.".repeat(1000)}<iframe src=/inner></iframe>`);
    const start = (await tab.ok("read_tab", { maxCharacters: 1000 })).page.text;
    assert.match(start, /Inner text/);
    assert.ok((await tab.ok("read_tab", { maxCharacters: 100_000 })).page.text.startsWith(start));
  });
});

describe("across elements", () => {
  const rig = useGateway({ policy: POLICY });

  test("a labelled number is redacted in a field and in a table's next cell", async () => {
    const tab = await rig.show(`<label>Account number: <input value=55501234></label>
    <table><tr><th colspan=2>Passport number<td>55501235</table>`);
    const shown = JSON.stringify([await textOf(tab), await tab.find()]);
    assert.doesNotMatch(shown, /5550123/);
  });

  test("a secret is found between elements that only CSS separates", async () => {
    const parts = ["Visa", CARD.join(" "), "12/27"];
    const spans = parts.map((part) => `<span style="margin-right: 4px">${part}</span>`);
    const tab = await rig.show(`<a href=/card>${spans.join("")}</a>`);
    const expected = "Visa [REDACTED:card] 12/27";
    assert.deepEqual([await textOf(tab), ...(await tab.names())], [expected, expected]);
  });

  test("a secret is redacted whole across a highlight's padding", async () => {
    for (const padding of [2, 8]) {
      const token = `ghp_Zq7Xw3Kd9V<mark style="padding: 0 ${padding}px">b2Nm5</mark>Rt8Yc4Hj6Lp1Fs0GaUeWo`;
      const tab = await rig.show(
        `<table><tr><td><a href=/key>${token}</a><td><button>Edit</button></table>`,
      );
      assert.equal(await textOf(tab), "| [REDACTED:credential] | Edit |");
      assert.doesNotMatch(JSON.stringify(await tab.find()), /Zq7X|b2Nm|Rt8Y/);
    }
  });

  test("a name in the middle of a secret is redacted, even with hidden text before it", async () => {
    const filler = `<span style="font-size: 0">${"word ".repeat(100)}</span>`;
    const tab = await rig.show(`4111 1111 ${filler}<a href=/x>1111 1111</a>`);
    assert.deepEqual(await tab.names(), ["[REDACTED:card]"]);
  });

  test("text inside a secret editor is not used as a label", async () => {
    const tab = await rig.show(`<div contenteditable aria-label=Password><b id=in>hunter</b></div>
    <button aria-labelledby=in>Go</button>`);
    assert.deepEqual(await tab.names(), ["Password", "Go"]);
  });

  test("a pattern hides a match that continues past the page of text", async () => {
    await rig.rules(
      `@pattern("(?s)BEGIN.*END") forbid (principal, action == Action::"reveal_custom", resource);`,
    );
    const tab = await rig.show(`BEGIN ${"<p>private words</p>".repeat(2000)} END`);
    const { page } = await tab.ok("read_tab", { maxCharacters: 1000 });
    assert.equal(page.text, "[REDACTED:custom]");
  });
});
