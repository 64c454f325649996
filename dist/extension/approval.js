"use strict";
(() => {
  // extension/ui/dom.ts
  function h(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    fill(element, ...children);
    return element;
  }
  function fill(element, ...children) {
    element.replaceChildren(...children.filter((child) => child !== null && child !== false));
  }
  function byId(id, kind) {
    const element = document.getElementById(id);
    if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
    return element;
  }
  function onPress(element, listener) {
    element.addEventListener("click", (event) => {
      if (event.isTrusted) listener();
    });
  }
  function formatDuration(milliseconds) {
    const seconds = Math.max(0, Math.round(milliseconds / 1e3));
    if (seconds < 60) return `${seconds} s`;
    const minutes = Math.round(seconds / 60);
    return minutes <= 90 ? `${minutes} min` : `${Math.round(minutes / 60)} h`;
  }

  // extension/ui/worker-port.ts
  var RECONNECT_MS = 250;
  var GONE = { type: "refused", message: "The extension restarted. Try again." };
  var WorkerPort = class {
    constructor(onView) {
      this.onView = onView;
      this.#connect();
    }
    onView;
    #waiting = /* @__PURE__ */ new Map();
    #port;
    #lastId = 0;
    request(request2) {
      const port = this.#port;
      if (!port) return Promise.resolve(GONE);
      const id = ++this.#lastId;
      port.postMessage({ id, request: request2 });
      return new Promise((resolve) => this.#waiting.set(id, resolve));
    }
    #connect() {
      this.#port = chrome.runtime.connect();
      this.#port.onMessage.addListener((message) => {
        if ("view" in message) {
          this.onView(message.view);
          return;
        }
        this.#waiting.get(message.id)?.(message.answer);
        this.#waiting.delete(message.id);
      });
      this.#port.onDisconnect.addListener(() => {
        this.#port = void 0;
        for (const resolve of this.#waiting.values()) resolve(GONE);
        this.#waiting.clear();
        setTimeout(() => {
          this.#connect();
        }, RECONNECT_MS);
      });
    }
  };

  // extension/ui/approval/arming.ts
  var ARMING_MS = 700;
  var NAVIGATION_KEYS = /^(Tab|Shift|Arrow\w+|Page\w+|Home|End)$/;
  var Arming = class {
    constructor(onChange) {
      this.onChange = onChange;
      const restart = () => {
        this.restart();
      };
      for (const name of ["focus", "blur", "resize"]) addEventListener(name, restart);
      document.addEventListener("visibilitychange", restart);
      addEventListener("pointerdown", this.#press, true);
      addEventListener("keydown", this.#key, true);
    }
    onChange;
    #armed = false;
    /** Whether the pointer went down while the window was armed. */
    #pressedWhileArmed = false;
    #timer;
    /** Whether this click may answer. Assistive technology sends one with no press before it. */
    accepts(click) {
      return click.isTrusted && this.#armed && (this.#pressedWhileArmed || click.detail === 0);
    }
    get armed() {
      return this.#armed;
    }
    restart() {
      clearTimeout(this.#timer);
      this.#pressedWhileArmed = false;
      this.#set(false);
      this.#timer = setTimeout(() => {
        this.#set(document.hasFocus() && document.visibilityState === "visible");
      }, ARMING_MS);
    }
    #press = () => {
      if (this.#armed) this.#pressedWhileArmed = true;
      else this.restart();
    };
    #key = (event) => {
      const activates = ["Enter", " "].includes(event.key) && event.target instanceof HTMLButtonElement;
      const meantForUs = activates || event.key === "Escape" || NAVIGATION_KEYS.test(event.key);
      if (this.#armed && meantForUs && !(activates && event.repeat)) return;
      if (activates && event.target instanceof Element && event.target.closest("#choices")) {
        event.preventDefault();
      }
      this.restart();
    };
    #set(armed) {
      this.#armed = armed;
      this.onChange(armed);
    }
  };

  // extension/ui/approval/question.ts
  var WORDS = {
    click: ["click on", "Input"],
    type: ["type on", "Text"],
    scroll: ["scroll or point on", "Input"],
    open: ["open", "Text"],
    send: ["send a request from", "Text"],
    close: ["close a tab of", "Text"],
    capture: ["take a screenshot of", "Text"],
    spawn: ["start another agent on", "Prompt"],
    read: ["read", "Text"],
    inspect: ["list your tabs", "Text"]
  };
  var PREVIEW_TERMS = {
    dialog: "Dialog",
    field: "Field",
    row: "Row",
    selected: "Selected"
  };
  var FEW_HOSTS = 6;
  function headline({ client, items, handOver }) {
    if (handOver) {
      return [
        h("b", "", client),
        " asks for your help on",
        h("span", "origin", " ", handOver.origin)
      ];
    }
    const [first] = items;
    const origins = new Set(items.map(({ origin }) => origin));
    const actions = new Set(items.map(({ action }) => action));
    const what = first && actions.size === 1 ? verbOf(first) : "act on";
    const where = origins.size > 1 ? `${origins.size} sites` : first?.origin;
    return [h("b", "", client), ` wants to ${what}`, where ? h("span", "origin", " ", where) : null];
  }
  function details(prompt) {
    const { items, handOver, preview, stopped } = prompt;
    if (handOver) return [request(handOver)];
    const cards = items.map(
      (item, index) => h(
        "section",
        "card item",
        items.length > 1 && h("h2", "", `${index + 1} of ${items.length}: ${verbOf(item)} ${item.origin ?? ""}`),
        ...warnings(item),
        h("dl", "", ...facts(item))
      )
    );
    const notice = "This request was stopped before it reached the server. \u201CAllow once\u201D admits it on the client\u2019s next action in that tab.";
    return [
      stopped && h("p", "notice warn item", notice),
      ...cards.slice(0, 1),
      preview.length > 0 && previewCard(preview),
      ...cards.slice(1),
      scopeCard(prompt)
    ];
  }
  function onceCovers(prompt) {
    if (prompt.stopped) return "On the client\u2019s next action";
    const more = [
      prompt.lifts.length > 0 && "its requests",
      coversConfirmation(prompt) && "one confirmation"
    ].filter(Boolean);
    return more.length > 0 ? `With ${more.join(" and ")}` : "Only what is shown here";
  }
  function coversConfirmation({ control, always, stopped, items }) {
    const carriesText = items.every(({ carries }) => carries.length > 0);
    return control !== null && always === null && !stopped && !carriesText;
  }
  function scopeCard(prompt) {
    const lifts = prompt.lifts.length > 0 && [
      h("p", "", "Lets the page send what these rules ask about:"),
      ...prompt.lifts.map(ruleNote)
    ];
    const confirmation = coversConfirmation(prompt) && h("p", "", "Covers one confirmation, in a dialog that this opens, within 30 s.");
    if (!lifts && !confirmation) return null;
    return h(
      "section",
      "card item",
      h("h2", "", "\u201CAllow once\u201D also"),
      confirmation,
      ...lifts || []
    );
  }
  function previewCard(rows) {
    const described = rows.flatMap(({ kind, label, text }) => [
      h("dt", "", label ? h("q", "", h("bdi", "", label)) : PREVIEW_TERMS[kind]),
      h(
        "dd",
        "",
        ...text === null ? [h("span", "muted", "secret, not shown")] : quotation(PREVIEW_TERMS[kind], text)
      )
    ]);
    const card = h("section", "card item", h("h2", "", "On the page"), h("dl", "", ...described));
    card.id = "preview";
    return card;
  }
  function ruleNote({ id, reason }) {
    return h("p", "", reason && `${reason} `, h("code", "", id));
  }
  function request({ origin, reason }) {
    const warning = `A model wrote the request below, and a page may have told it what to write. Enter a password or code only if it belongs to ${origin}. No client can read or use the tab until you answer.`;
    return h(
      "section",
      "card item",
      h("p", "notice warn", warning),
      h("dl", "", h("dt", "", "Request"), h("dd", "", ...quotation("Request", reason)))
    );
  }
  function verbOf({ action, post }) {
    return post && action !== "send" ? "send a form to" : WORDS[action]?.[0] ?? action;
  }
  function warnings({ carries, element }) {
    return [
      carries.length > 0 && h("p", "notice warn", "This sends text from ", ...hosts(carries)),
      element?.secret === true && h("p", "notice warn", "This is a password or other secret field.")
    ];
  }
  function facts(item) {
    const { top, url, method, element, text, hasRead, rules } = item;
    const row = (term, ...content2) => [
      h("dt", "", term),
      h("dd", "", ...content2)
    ];
    const [relation, place] = item.action === "open" ? ["From", "a page of "] : ["Inside", "a frame on "];
    const noted = rules.map(ruleNote);
    return [
      top === null ? [] : row(relation, place, h("b", "", top)),
      element === null ? [] : row("Element", ...describe(element)),
      method === null ? [] : row("Method", h("b", "", method.toUpperCase())),
      url === null ? [] : row("Address", ...quotation("Address", url)),
      text === null ? [] : row(WORDS[item.action]?.[1] ?? "Text", ...quotation("Text", text)),
      hasRead.length === 0 ? [] : row("Has read", ...hosts(hasRead)),
      row("Rule", ...noted.length > 0 ? noted : ["No rule allows this yet."])
    ].flat();
  }
  function describe({ role, name, submits }) {
    return [
      `${role} `,
      name ? h("q", "", h("bdi", "", name)) : h("span", "muted", "with no name"),
      submits && h("span", "muted", " \xB7 submits a form")
    ];
  }
  function quotation(label, text) {
    if (text === "") return [h("span", "muted", "empty")];
    const box = h("pre", "quotation", text);
    box.role = "group";
    box.ariaLabel = label;
    const lines = text.split("\n").length;
    const size = `${text.length.toLocaleString("en")} characters${lines > 1 ? `, ${lines} lines` : ""}`;
    const long = text.length > 120 || lines > 3;
    if (long) box.tabIndex = 0;
    return [box, long && h("p", "muted small", size)];
  }
  function hosts(names) {
    const list = (some) => h("b", "", some.join(", "));
    if (names.length <= FEW_HOSTS) return [list(names)];
    const rest = names.slice(FEW_HOSTS);
    const more = h("details", "", h("summary", "", `and ${rest.length} more`), list(rest));
    return [list(names.slice(0, FEW_HOSTS)), more];
  }

  // extension/ui/approval/main.ts
  var content = byId("content", HTMLElement);
  var choices = byId("choices", HTMLElement);
  var error = byId("error", HTMLElement);
  var showControl = byId("show-control", HTMLButtonElement);
  var prompts = [];
  var shown;
  var arming = new Arming((armed) => {
    for (const button of choices.querySelectorAll("button")) button.ariaDisabled = String(!armed);
  });
  var worker = new WorkerPort(({ status }) => {
    prompts = status.prompts;
    show(prompts.find(({ id }) => id === shown?.id) ?? prompts[0]);
  });
  for (const [id, step] of [
    ["previous", -1],
    ["next", 1]
  ]) {
    onPress(byId(id, HTMLButtonElement), () => {
      show(prompts.at((position() + step) % prompts.length));
    });
  }
  onPress(showControl, async () => {
    const id = shown?.id;
    if (id === void 0) return;
    const answer = await worker.request({ type: "showControl", prompt: id });
    if (shown?.id === id) fill(error, answer.type === "refused" && answer.message);
    arming.restart();
  });
  addEventListener("keydown", ({ key, isTrusted }) => {
    if (key === "Escape" && isTrusted && arming.armed && shown) void decide(shown, "deny");
  });
  setInterval(showExpiry, 1e3);
  function show(prompt) {
    const changed = prompt?.id !== shown?.id;
    shown = prompt;
    byId("pager", HTMLElement).hidden = prompts.length < 2;
    fill(byId("position", HTMLElement), `${position() + 1} of ${prompts.length}`);
    if (!changed) return;
    fill(byId("headline", HTMLElement), ...prompt ? headline(prompt) : ["Nothing is waiting."]);
    fill(byId("items", HTMLElement), ...prompt ? details(prompt) : []);
    fill(choices, ...prompt ? buttons(prompt) : []);
    fill(error);
    showControl.hidden = !prompt?.control;
    content.dataset.prompt = prompt?.id ?? "";
    showExpiry();
    content.scrollTop = 0;
    content.focus();
    arming.restart();
  }
  function position() {
    return prompts.findIndex(({ id }) => id === shown?.id);
  }
  function showExpiry() {
    const expiry = shown && `${shown.tool} \xB7 expires in ${formatDuration(shown.expiresAt - Date.now())}`;
    fill(byId("expiry", HTMLElement), expiry ?? null);
  }
  function offers(prompt) {
    const { handOver, stopped, hour, always } = prompt;
    if (handOver) {
      return [
        ["deny", "Cancel", "I will not do this"],
        ["once", "Done", "The client may go on"]
      ];
    }
    return [
      ["deny", "Deny", stopped ? "It stays stopped" : "Nothing is done"],
      ["once", "Allow once", onceCovers(prompt)],
      ["hour", "Allow for an hour", hour],
      ["always", "Always allow", always]
    ];
  }
  function buttons(prompt) {
    return offers(prompt).flatMap(([choice, label, covers]) => {
      if (covers === null) return [];
      const button = h("button", "choice", h("b", "", label), h("span", "small", covers));
      button.dataset.choice = choice;
      button.addEventListener("click", (click) => {
        if (arming.accepts(click)) void decide(prompt, choice);
      });
      return button;
    });
  }
  async function decide(prompt, choice) {
    arming.restart();
    const answer = await worker.request({ type: "decide", prompt: prompt.id, choice });
    if (answer.type !== "refused") return;
    fill(error, answer.message);
    arming.restart();
  }
})();
