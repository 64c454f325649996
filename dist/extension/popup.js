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
  function withCode(text) {
    return text.split("`").map((part2, index) => index % 2 ? h("code", "", part2) : part2);
  }
  function formatDuration(milliseconds) {
    const seconds = Math.max(0, Math.round(milliseconds / 1e3));
    if (seconds < 60) return `${seconds} s`;
    const minutes = Math.round(seconds / 60);
    return minutes <= 90 ? `${minutes} min` : `${Math.round(minutes / 60)} h`;
  }

  // extension/shared/ui-protocol.ts
  var PAUSE_COMMAND = "pause";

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

  // extension/shared/activity-wording.ts
  function verbOf(acting) {
    return acting ? "working in" : "reading";
  }
  function hostOf(url = "") {
    const origin = URL.canParse(url) ? new URL(url).origin : "null";
    return origin === "null" ? "a new tab" : new URL(origin).host;
  }

  // extension/ui/popup/sections.ts
  var TONE = { allow: "good", ask: "warn", deny: "bad" };
  var VERDICT_LABEL = { allow: "allowed", ask: "asks", deny: "blocked" };
  function working({ client, acting }, tab, here, show) {
    const host = hostOf(tab.url);
    const button = h("button", "", "Show");
    button.ariaLabel = `Show the tab of ${host}`;
    onPress(button, show);
    const what = h("p", "", h("b", "", client), ` is ${verbOf(acting)} ${here ? "this tab" : host}`);
    const title = h("p", "small title", h("bdi", "", tab.title ?? ""));
    return h("li", "notice working row", h("div", "", what, title), !here && button);
  }
  function access({ client, read, interact, open }) {
    const chip = (name, verdict) => h("span", `chip ${TONE[verdict]}`, `${name}: `, h("b", "", VERDICT_LABEL[verdict]));
    return [
      h("p", "chips", chip("Read", read), chip("Interact", interact), chip("Open", open)),
      h("p", "muted small", `For the client ${client}`)
    ];
  }
  function recent(calls) {
    if (calls.length === 0) return [h("li", "muted", "No calls yet.")];
    return calls.map(({ time, client, tool, origin, verdict, outcome }) => {
      const succeeded = outcome === "ok";
      const fine = verdict === "ask" ? "approved" : "allowed";
      const word = succeeded ? fine : outcome.toLowerCase().replaceAll("_", " ");
      const tone = succeeded ? "good" : verdict === "deny" ? "bad" : "warn";
      const who = h("p", "muted small", `${client} \xB7 ${formatDuration(Date.now() - time)} ago`);
      const what = h("p", "", h("b", "", tool), origin && ` ${origin.replace(/^https:\/\//, "")}`);
      return h("li", "row", h("div", "", what, who), h("span", `chip ${tone}`, word));
    });
  }
  function grants(notes, revoke) {
    if (notes.length === 0) return [h("li", "muted", "Nothing is remembered.")];
    return notes.map(({ id, covers, expiresAt }) => {
      const lasts = expiresAt === null ? "Always" : `For another ${formatDuration(expiresAt - Date.now())}`;
      const button = h("button", "", "Revoke");
      button.ariaLabel = `Revoke: ${covers}`;
      onPress(button, () => revoke(id));
      return h("li", "row", h("div", "", h("p", "", covers), h("p", "muted small", lasts)), button);
    });
  }

  // extension/ui/popup/main.ts
  var REFRESH_MS = 1e3;
  var part = (id) => byId(id, HTMLElement);
  var profile = byId("profile", HTMLInputElement);
  var view;
  var siteUrl = "";
  var shownGrants = "";
  var shownActivity = "";
  var worker = new WorkerPort((next) => {
    if (next.profile !== view?.profile) profile.value = next.profile;
    view = next;
    showView(next);
    void refresh();
  });
  setInterval(() => void refresh(), REFRESH_MS);
  void shortcutOf(PAUSE_COMMAND).then((keys) => {
    fill(part("shortcut"), ...keys ? [h("kbd", "", keys), " pauses from any tab"] : []);
  });
  onPress(part("pause"), () => change({ type: "pause", paused: !view?.status.paused }));
  onPress(part("review"), () => change({ type: "review" }));
  onPress(part("allow"), () => change({ type: "allowSite", url: siteUrl }, "Allowed."));
  onPress(part("block"), () => change({ type: "blockSite", url: siteUrl }, "Blocked."));
  onPress(part("forget"), () => change({ type: "forgetReads" }, "Cleared."));
  part("rename").addEventListener("submit", (event) => {
    event.preventDefault();
    void change({ type: "rename", profile: profile.value.trim() }, "Renamed.");
  });
  for (const name of ["click", "keydown"]) {
    addEventListener(name, () => {
      fill(part("note"));
    });
  }
  async function change(request, success = "") {
    const answer = await worker.request(request);
    const refused = answer.type === "refused";
    const text = refused ? answer.message : (answer.type === "done" ? answer.note : null) ?? success;
    part("note").className = `notice ${refused ? "bad" : "good"}`;
    fill(part("note"), ...text ? withCode(text) : []);
    await refresh();
  }
  async function refresh() {
    const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
    await showActivity(tab?.id);
    const url = tab?.url?.startsWith("http") ? tab.url : null;
    const answer = view?.connected ? await worker.request({ type: "overview", url }) : void 0;
    siteUrl = url ?? "";
    showOverview(answer?.type === "overview" ? answer.overview : void 0);
    if (view) document.body.ariaBusy = "false";
  }
  function showView(current) {
    const { paused, prompts } = current.status;
    fill(part("chain"), ...statusNotices(current));
    part("pause").hidden = !current.connected;
    part("pause").ariaChecked = String(paused);
    part("review").hidden = prompts.length === 0;
    fill(part("review"), `Review ${prompts.length} waiting request${prompts.length > 1 ? "s" : ""}`);
  }
  async function showActivity(currentTab) {
    const tabs = view?.activity.length ? await chrome.tabs.query({}) : [];
    const rows = (view?.activity ?? []).flatMap((activity) => {
      const tab = tabs.find(({ id }) => id === activity.tabId);
      if (!tab) return [];
      return working(activity, tab, tab.id === currentTab, () => showTab(activity.tabId));
    });
    const shown = JSON.stringify([view?.activity, rows.map((row) => row.textContent)]);
    if (shown === shownActivity) return;
    shownActivity = shown;
    fill(part("working"), ...rows);
    part("working").hidden = rows.length === 0;
  }
  async function showTab(tabId) {
    const { windowId } = await chrome.tabs.get(tabId);
    await Promise.all([
      chrome.tabs.update(tabId, { active: true }),
      chrome.windows.update(windowId, { focused: true })
    ]);
    close();
  }
  function showOverview(overview) {
    part("activity").hidden = !overview;
    part("site").hidden = !overview?.site;
    if (!overview) return;
    if (overview.site) {
      fill(part("host"), overview.site.host);
      fill(part("access"), ...access(overview.site));
    }
    fill(part("recent-list"), ...recent(overview.recent));
    fill(part("read-count"), String(overview.hasRead.length));
    fill(part("read-list"), overview.hasRead.join(", ") || "None.");
    const json = JSON.stringify(overview.grants);
    if (json === shownGrants) return;
    shownGrants = json;
    const revoke = (grant) => change({ type: "revoke", grant }, "Revoked.");
    const focused = part("grant-list").contains(document.activeElement);
    fill(part("grant-count"), String(overview.grants.length));
    fill(part("grant-list"), ...grants(overview.grants, revoke));
    if (focused) part("grants").querySelector("summary")?.focus();
  }
})();
