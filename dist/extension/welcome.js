"use strict";
(() => {
  // extension/shared/ui-protocol.ts
  var PAUSE_COMMAND = "pause";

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
  function withCode(text) {
    return text.split("`").map((part2, index) => index % 2 ? h("code", "", part2) : part2);
  }

  // extension/ui/shortcuts.ts
  async function shortcutOf(command) {
    const commands = await chrome.commands.getAll();
    return commands.find(({ name }) => name === command)?.shortcut ?? "";
  }

  // extension/ui/status.ts
  function statusNotices({ status, connected }) {
    const state = (tone, title, detail) => h("div", `notice ${tone}`, h("b", "", ...title), h("p", "small", ...detail));
    const states = status.problems.map(({ what, fix }) => state("bad", [what], withCode(fix)));
    if (status.paused) {
      states.push(
        state("warn", ["Paused"], ["Every call is refused until you switch off Pause in the popup."])
      );
    }
    if (states.length > 0) return states;
    return connected && status.endpoint ? [state("good", ["Ready"], [`Serving ${status.endpoint}`])] : [state("warn", ["Starting"], ["Waiting for the gateway."])];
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
    request(request) {
      const port = this.#port;
      if (!port) return Promise.resolve(GONE);
      const id = ++this.#lastId;
      port.postMessage({ id, request });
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

  // extension/ui/welcome/main.ts
  var REFRESH_MS = 1e3;
  var part = (id) => byId(id, HTMLElement);
  new WorkerPort((view) => {
    fill(part("state"), ...statusNotices(view));
  });
  onPress(part("shortcuts"), () => chrome.tabs.create({ url: "chrome://extensions/shortcuts" }));
  void showSettings();
  setInterval(() => void showSettings(), REFRESH_MS);
  async function showSettings() {
    const [{ isOnToolbar }, pause, popup] = await Promise.all([
      chrome.action.getUserSettings(),
      shortcutOf(PAUSE_COMMAND),
      shortcutOf("_execute_action")
    ]);
    part("pinned").hidden = !isOnToolbar;
    part("unpinned").hidden = isOnToolbar;
    fill(part("pause-keys"), pause || "No shortcut");
    fill(part("popup-keys"), popup || "No shortcut");
  }
})();
