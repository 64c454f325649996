// Operating React, Vue, ProseMirror, CodeMirror and Radix, as published on npm. Each test reads the
// library's own state, not the DOM.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { bundle, until } from "./support/index.mjs";
import { PLACES, useGateway } from "./support/operating.mjs";

const rig = useGateway();

const APPS = {
  react: `
    import { useState } from "react";
    import { createRoot } from "react-dom/client";
    function App() {
      const [form, setForm] = useState({ name: "old", bio: "", day: "", size: "S", news: false, code: "" });
      const [people, setPeople] = useState(["Alice", "Bob", "Carol"]);
      window.state = { ...form, people };
      const bind = (key, read = (field) => field.value) => ({
        "aria-label": key, value: form[key], onChange: (e) => setForm({ ...form, [key]: read(e.target) }) });
      return <>
        <form onSubmit={(e) => { e.preventDefault(); log.push(form.name); }}>
          <input {...bind("name")} /><textarea {...bind("bio")} /><input type="date" {...bind("day")} />
          <select {...bind("size")}><option>S</option><option>L</option></select>
          <input type="checkbox" {...bind("news", (box) => box.checked)} checked={form.news} />
          <input {...bind("code", (field) => field.value.replace(/\\D/g, ""))} />
          <p>Hello {form.name}</p><button>Save</button>
        </form>
        {people.map((person, index) => <div key={index}><span>{person}</span>
          <button onClick={() => setPeople(people.toSpliced(index, 1))}>Remove</button></div>)}
      </>;
    }
    createRoot(document.querySelector("#app")).render(<App />);`,

  vue: `
    import { createApp, reactive } from "vue/dist/vue.esm-bundler.js";
    const form = reactive({ name: "old", lazy: "", age: 0, size: "S", news: false, drink: "", saved: 0 });
    createApp({ setup: () => ({ form }), template: \`<form @submit.prevent="form.saved++">
      <input aria-label="name" v-model="form.name"><input aria-label="lazy" v-model.lazy="form.lazy">
      <input aria-label="age" type="number" v-model.number="form.age">
      <select aria-label="size" v-model="form.size"><option>S</option><option>L</option></select>
      <label><input type="checkbox" v-model="form.news">news</label>
      <label><input type="radio" value="tea" v-model="form.drink">tea</label>
      <button>Save</button><p v-if="form.saved">Saved</p></form>\` }).mount("#app");
    Object.defineProperty(window, "state", { get: () => ({ ...form }) });`,

  prosemirror: `
    import { baseKeymap } from "prosemirror-commands";
    import { keymap } from "prosemirror-keymap";
    import { schema } from "prosemirror-schema-basic";
    import { EditorState } from "prosemirror-state";
    import { EditorView } from "prosemirror-view";
    const block = (type, text) => schema.node(type, null, schema.text(text));
    const doc = schema.node("doc", null, [block("heading", "Old title"), block("paragraph", "Old words")]);
    const view = new EditorView(document.querySelector("#app"), {
      state: EditorState.create({ doc, plugins: [keymap(baseKeymap)] }),
      attributes: { "aria-label": "Editor", style: "white-space: pre-wrap" } });
    Object.defineProperty(window, "state", {
      get: () => ({ text: view.state.doc.content.content.map((node) => node.textContent).join("\\n") }) });`,

  codemirror: `
    import { basicSetup, EditorView } from "codemirror";
    const view = new EditorView({ parent: document.querySelector("#app"), doc: "old line\\n".repeat(2000),
      extensions: [basicSetup, EditorView.contentAttributes.of({ "aria-label": "Editor" }),
        EditorView.theme({ "&": { height: "300px" } })] });
    Object.defineProperty(window, "state", { get: () => ({ text: view.state.doc.toString() }) });`,

  radix: `
    import { useState } from "react";
    import { createRoot } from "react-dom/client";
    import { Checkbox, Dialog, DropdownMenu, RadioGroup, Select, Switch, Tabs } from "radix-ui";
    const box = { width: 24, height: 24 };
    function App() {
      const [state, setState] = useState({ tab: "one" });
      window.state = state;
      const set = (key) => (value) => setState((old) => ({ ...old, [key]: value }));
      return <form>
        <Select.Root onValueChange={set("fruit")}>
          <Select.Trigger aria-label="Fruit"><Select.Value placeholder="Pick one" /></Select.Trigger>
          <Select.Portal><Select.Content style={{ background: "white" }}><Select.Viewport>
            {["Apple", "Pear", "Plum"].map((fruit) => <Select.Item key={fruit} value={fruit.toLowerCase()}>
              <Select.ItemText>{fruit}</Select.ItemText></Select.Item>)}
          </Select.Viewport></Select.Content></Select.Portal>
        </Select.Root>
        <Checkbox.Root id="terms" style={box} onCheckedChange={set("terms")} /><label htmlFor="terms">Terms</label>
        <Switch.Root aria-label="Dark" style={box} onCheckedChange={set("dark")} />
        <RadioGroup.Root onValueChange={set("plan")}>
          <RadioGroup.Item value="pro" aria-label="Pro" style={box} /></RadioGroup.Root>
        <Tabs.Root value={state.tab} onValueChange={set("tab")}><Tabs.List>
          <Tabs.Trigger value="one">One</Tabs.Trigger><Tabs.Trigger value="two">Two</Tabs.Trigger>
        </Tabs.List></Tabs.Root>
        <DropdownMenu.Root><DropdownMenu.Trigger>Actions</DropdownMenu.Trigger>
          <DropdownMenu.Portal><DropdownMenu.Content style={{ background: "white" }}>
            <DropdownMenu.Item onSelect={() => set("action")("archive")}>Archive</DropdownMenu.Item>
          </DropdownMenu.Content></DropdownMenu.Portal></DropdownMenu.Root>
        <Dialog.Root onOpenChange={set("open")}><Dialog.Trigger>Rename</Dialog.Trigger><Dialog.Portal>
          <Dialog.Overlay style={{ position: "fixed", inset: 0, background: "#0004" }} />
          <Dialog.Content style={{ position: "fixed", top: 200, left: 200, background: "white" }}>
            <Dialog.Title>New name</Dialog.Title>
            <input aria-label="Title" onChange={(e) => set("title")(e.target.value)} />
            <Dialog.Close>Rename</Dialog.Close>
          </Dialog.Content></Dialog.Portal></Dialog.Root>
      </form>;
    }
    createRoot(document.querySelector("#app")).render(<App />);`,
};

const AWKWARD = `  lead (and [brackets "open\n\n\tif (x) {\n    <b>two  spaces</b> 🙂\n}\n`;
const bundles = new Map();

for (const { place, background } of PLACES) {
  async function start(name) {
    if (!bundles.has(name)) bundles.set(name, await bundle(APPS[name]));
    const script = bundles.get(name);
    rig.sites.route(`http://app.test/${name}.js`, (_request, response) =>
      response.writeHead(200, { "content-type": "text/javascript; charset=utf-8" }).end(script),
    );
    const page = await rig.show(`<div id=app></div><script src=/${name}.js></script>`, {
      background,
    });
    await until(() => page.evaluate("Boolean(window.state)"));
    return { ...page, state: () => page.evaluate("state") };
  }

  describe(`in ${place}`, () => {
    test("React's controlled fields accept input, and Enter submits", async () => {
      const page = await start("react");
      const save = await page.ref("Save");
      const values = { name: "Ada", bio: AWKWARD, day: "2030-05-06" };
      await page.ok("fill_form", {
        fields: [
          ...Object.entries(values).map(([target, value]) => ({ target, value })),
          { target: "size", value: "L", kind: "select" },
          { target: "news", value: "true", kind: "check" },
        ],
      });
      const { name, bio, day, size, news } = await page.state();
      assert.deepEqual({ name, bio, day, size, news }, { ...values, size: "L", news: true });
      await page.press("Enter", "name");
      await page.click(save);
      assert.deepEqual(await page.log(), ["Ada", "Ada"]);
    });

    test("text that React's state refuses is an error", async () => {
      const page = await start("react");
      assert.equal(await page.refusal("type", { target: "code", text: "12ab" }), "did_not_land");
    });

    test("a ref fails once React reuses its button for another row", async () => {
      const page = await start("react");
      const target = await page.ref("Remove Alice");
      assert.equal((await page.click(target)).observed, "page_changed");
      assert.equal(await page.refusal("click", { target }), "TARGET_CHANGED");
      assert.deepEqual((await page.state()).people, ["Bob", "Carol"]);
    });

    test("Vue's v-model fields accept input", async () => {
      const page = await start("vue");
      await page.type("name", "Ada");
      await page.type("lazy", "later");
      await page.type("age", "36");
      await page.select("size", "L");
      await page.check("news", true);
      await page.check("tea", true);
      assert.equal((await page.click("Save")).observed, "page_changed");
      const expected = { name: "Ada", lazy: "later", age: 36, size: "L", news: true, drink: "tea" };
      assert.deepEqual(await page.state(), { ...expected, saved: 1 });
    });

    for (const editor of ["prosemirror", "codemirror"]) {
      test(`${editor}'s document is replaced by exactly the text, and accepts keys`, async () => {
        const page = await start(editor);
        const long = Array.from({ length: 3000 }, (_, n) => `line ${n}`).join("\n");
        for (const text of [AWKWARD, "(", long, "", " one  line", "ab"]) {
          await page.type("Editor", text);
          assert.equal((await page.state()).text, text);
        }
        for (const key of ["Backspace", "c", "Enter", "d"]) await page.press(key);
        assert.equal((await page.state()).text, "ac\nd");
      });
    }

    test("Radix's select, checkbox, switch, radio and tabs are set", async () => {
      const page = await start("radix");
      assert.equal((await page.select("Fruit", "Pear")).value, "Pear");
      assert.equal((await page.select("Fruit", "Plum")).value, "Plum");
      const missing = { target: "Fruit", value: "Fig" };
      assert.equal(await page.refusal("select_option", missing), "no_such_option");
      for (const target of ["Terms", "Dark", "Pro"]) await page.check(target, true);
      await page.click("Two");
      const expected = { fruit: "plum", terms: true, dark: true, plan: "pro", tab: "two" };
      assert.deepEqual(await page.state(), expected);
    });

    test("Radix's menu opens and its item is chosen", async () => {
      const page = await start("radix");
      assert.equal((await page.click("Actions")).observed, "page_changed");
      await page.click("Archive");
      assert.equal((await page.state()).action, "archive");
    });

    test("Radix's dialog covers the page, takes input, and closes by button or Escape", async () => {
      const page = await start("radix");
      await page.click("Rename");
      const { details } = await page.fails("click", { target: "Two" });
      assert.deepEqual([details.coveredBy.role, details.coveredBy.name], ["dialog", "New name"]);
      await page.type("Title", "Plans");
      await page.click("Rename");
      assert.deepEqual(await page.state(), { tab: "one", title: "Plans", open: false });
      await page.click("Rename");
      await page.press("Escape");
      assert.equal((await page.state()).open, false);
    });
  });
}
