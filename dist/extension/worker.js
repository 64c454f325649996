"use strict";
(() => {
  // extension/shared/ui-protocol.ts
  var APPROVAL_PAGE = "approval.html";
  var POPUP_PAGE = "popup.html";
  var WELCOME_PAGE = "welcome.html";
  var PAUSE_COMMAND = "pause";
  var PROFILE_NAME = /^[a-z0-9_-]{1,32}$/;
  var PROFILE_RULE = "Use 1 to 32 lower-case letters, digits, - or _.";

  // extension/worker/approval-window.ts
  var SIZE = { width: 480, height: 680 };
  var INSET = 24;
  var TOOLBAR_HEIGHT = 112;
  var known;
  var queue = Promise.resolve();
  var created;
  function showPrompts(prompts) {
    const before = known;
    known = new Set(prompts.map(({ id }) => id));
    if (prompts.some(({ id }) => !before?.has(id))) void enqueue(() => open(false));
    else if (prompts.length === 0 && before?.size !== 0) void enqueue(close);
  }
  function raiseApprovalWindow() {
    return enqueue(() => open(true));
  }
  function enqueue(step2) {
    queue = queue.then(step2).catch(console.error);
    return queue;
  }
  async function open(focus) {
    if (!known?.size) return;
    const [tab] = await approvalTabs();
    if (tab) {
      await chrome.windows.update(tab.windowId, focus ? { focused: true } : { drawAttention: true });
      return;
    }
    const options = { url: APPROVAL_PAGE, type: "popup", focused: true, ...SIZE };
    const window2 = await chrome.windows.create({ ...options, ...await corner() }).catch(() => chrome.windows.create(options));
    created = window2?.tabs?.[0]?.id;
  }
  async function close() {
    const tabs3 = await approvalTabs();
    if (!known?.size) await chrome.tabs.remove(tabs3.flatMap(({ id }) => id ?? []));
  }
  async function approvalTabs() {
    const url = chrome.runtime.getURL(APPROVAL_PAGE);
    const tabs3 = await chrome.tabs.query({ windowType: "popup" });
    return tabs3.filter((tab) => tab.id === created || tab.url === url);
  }
  async function corner() {
    const { left, top, width } = await chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(() => ({}));
    if (left === void 0 || top === void 0 || width === void 0) return {};
    return { left: left + width - SIZE.width - INSET, top: top + TOOLBAR_HEIGHT };
  }

  // extension/shared/activity-wording.ts
  function verbOf(acting) {
    return acting ? "working in" : "reading";
  }
  function hostOf(url = "") {
    const origin = URL.canParse(url) ? new URL(url).origin : "null";
    return origin === "null" ? "a new tab" : new URL(origin).host;
  }

  // extension/worker/badge-look.ts
  var COLOR = { problem: "#c5221f", idle: "#5f6368", waiting: "#b45309", working: "#1967d2" };
  function lookOf(view3, tabs3) {
    const work = view3.activity.flatMap((activity2) => {
      const tab = tabs3.find(({ id }) => id === activity2.tabId);
      return tab ? { ...activity2, tab } : [];
    });
    const notes2 = work.map(
      ({ client, acting, tab }) => `${client} is ${verbOf(acting)} ${hostOf(tab.url)} (tab ${tab.index + 1})`
    );
    const look = { notes: notes2, working: work.length > 0, tabTexts: /* @__PURE__ */ new Map() };
    const alert = alertOf(view3);
    if (alert) return { ...look, ...alert, notes: [...alert.notes, ...notes2] };
    const worked = work.map(({ tab }) => tab);
    const [newest] = worked;
    if (!newest) {
      return { ...look, text: "", color: COLOR.idle, notes: [view3.connected ? "ready" : "starting"] };
    }
    const text = pointerIn(newest.windowId, worked);
    for (const { id, active, windowId } of tabs3) {
      if (!active || id === void 0) continue;
      const own = pointerIn(windowId, worked);
      if (own !== text) look.tabTexts.set(id, own);
    }
    return { ...look, text, color: COLOR.working };
  }
  function alertOf({ status: status2 }) {
    const [problem] = status2.problems;
    const waiting = status2.prompts.length;
    if (problem) return { text: "!", color: COLOR.problem, notes: [problem.what] };
    if (status2.paused) return { text: "off", color: COLOR.idle, notes: ["paused"] };
    if (waiting === 0) return void 0;
    return {
      text: `${waiting}`,
      color: COLOR.waiting,
      notes: [`${waiting} waiting for your answer`]
    };
  }
  function pointerIn(windowId, worked) {
    const inWindow = worked.filter((tab) => tab.windowId === windowId);
    const [newest] = inWindow;
    if (!newest) return "\u2197";
    return inWindow.some(({ active }) => active) ? "here" : `#${newest.index + 1}`;
  }

  // extension/worker/events.ts
  var ABORTED = "net::ERR_ABORTED";
  var listeners = /* @__PURE__ */ new Set();
  function onTab(tabId, listener) {
    return onAnyTab((event, id) => {
      if (id === tabId) listener(event);
    });
  }
  function onAnyTab(listener) {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }
  function emit(tabId, event) {
    for (const listener of listeners) listener(event, tabId);
  }
  var { webNavigation, tabs } = chrome;
  for (const [source, type] of [
    [webNavigation.onBeforeNavigate, "started"],
    [webNavigation.onHistoryStateUpdated, "rewritten"],
    [webNavigation.onReferenceFragmentUpdated, "rewritten"],
    [webNavigation.onDOMContentLoaded, "parsed"],
    [webNavigation.onCompleted, "loaded"]
  ]) {
    source.addListener(({ tabId, frameId }) => {
      emit(tabId, { type, frame: frameId });
    });
  }
  webNavigation.onCommitted.addListener(({ tabId, frameId, url, ...how }) => {
    const typed = ["typed", "generated", "keyword", "auto_bookmark"].includes(how.transitionType) && !how.transitionQualifiers.includes("forward_back");
    emit(tabId, { type: "committed", frame: frameId, url, typed });
  });
  webNavigation.onErrorOccurred.addListener(({ tabId, frameId, error, url }) => {
    emit(tabId, { type: "failed", frame: frameId, error, url });
  });
  webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId, url }) => {
    emit(sourceTabId, { type: "opened", child: tabId, url });
  });
  tabs.onUpdated.addListener((tabId, { status: status2 }) => {
    if (status2 === "complete") emit(tabId, { type: "idle" });
  });
  tabs.onRemoved.addListener((tabId) => {
    emit(tabId, { type: "removed" });
  });
  tabs.onReplaced.addListener((_added, removed) => {
    emit(removed, { type: "removed" });
  });

  // extension/worker/badge.ts
  var NAME = chrome.runtime.getManifest().name;
  var ICON = { 16: "icons/16.png", 32: "icons/32.png" };
  var WORKING_ICON = { 16: "icons/working-16.png", 32: "icons/working-32.png" };
  var view;
  var shown;
  var tabs2 = [];
  var queued = false;
  var queue2 = clearTabTexts();
  function showBadge(current) {
    view = current;
    repaint();
  }
  function repaint() {
    if (queued) return;
    queued = true;
    queue2 = queue2.then(paint).catch(console.error);
  }
  async function paint() {
    queued = false;
    if (!view) return;
    tabs2 = view.activity.length > 0 ? await chrome.tabs.query({}) : [];
    const [before, look] = [shown, lookOf(view, tabs2)];
    shown = look;
    const { text, color, working, tabTexts } = look;
    if (text !== before?.text) void chrome.action.setBadgeText({ text });
    if (color !== before?.color) {
      void chrome.action.setBadgeBackgroundColor({ color });
      void chrome.action.setBadgeTextColor({ color: "#ffffff" });
    }
    if (titleOf(look) !== (before && titleOf(before))) {
      void chrome.action.setTitle({ title: titleOf(look) });
    }
    if (working !== before?.working) {
      void chrome.action.setIcon({ path: working ? WORKING_ICON : ICON });
    }
    for (const tabId of /* @__PURE__ */ new Set([...before?.tabTexts.keys() ?? [], ...tabTexts.keys()])) {
      const own = tabTexts.get(tabId);
      if (own !== before?.tabTexts.get(tabId)) setTabText(tabId, own);
    }
  }
  function titleOf({ notes: notes2 }) {
    return `${NAME}: ${notes2.join("\n")}`;
  }
  function setTabText(tabId, text) {
    chrome.action.setBadgeText({ tabId, text }).catch(() => void 0);
  }
  async function clearTabTexts() {
    for (const { id } of await chrome.tabs.query({})) if (id !== void 0) setTabText(id);
  }
  for (const event of [
    "onActivated",
    "onAttached",
    "onCreated",
    "onDetached",
    "onMoved",
    "onRemoved"
  ]) {
    chrome.tabs[event].addListener(() => {
      if (view?.activity.length) repaint();
    });
  }
  onAnyTab((event, tabId) => {
    if (event.type !== "committed" || event.frame !== 0) return;
    const lostText = shown?.tabTexts.delete(tabId);
    const changedHost = view?.activity.some((each) => each.tabId === tabId) && hostOf(event.url) !== hostOf(tabs2.find(({ id }) => id === tabId)?.url);
    if (lostText || changedHost) repaint();
  });

  // extension/worker/link.ts
  var HOST = "dev.chrome_browser_mcp.host";
  var BACKOFF_MS = [0, 100, 250, 500, 1e3];
  var STABLE_MS = 2e3;
  var WATCHDOG_MINUTES = 2 / 60;
  var questions = /* @__PURE__ */ new Map();
  var handlers;
  var port;
  var retry;
  var failures = 0;
  var lastQuestion = 0;
  var connection = 0;
  function start(given) {
    handlers = given;
    void chrome.alarms.create("watchdog", { periodInMinutes: WATCHDOG_MINUTES });
    connect();
  }
  function connect() {
    if (port || !handlers) return;
    clearTimeout(retry);
    const openedAt = Date.now();
    port = chrome.runtime.connectNative(HOST);
    port.onMessage.addListener(receive);
    port.onDisconnect.addListener(() => {
      const reason = chrome.runtime.lastError?.message ?? "Native host has exited.";
      port = void 0;
      endConnection();
      handlers?.lost(reason);
      if (Date.now() - openedAt > STABLE_MS) failures = 0;
      const pause = BACKOFF_MS[failures++];
      if (pause !== void 0) retry = setTimeout(connect, pause);
    });
  }
  function sender() {
    const current = connection;
    return (message2) => {
      if (current === connection) port?.postMessage(message2);
    };
  }
  function ask(question) {
    return new Promise((resolve) => {
      if (!port) {
        resolve(void 0);
        return;
      }
      const id = ++lastQuestion;
      port.postMessage({ question: { id, question } });
      questions.set(id, resolve);
    });
  }
  function receive(message2) {
    if (message2.type === "answer") {
      questions.get(message2.id)?.(message2.answer);
      questions.delete(message2.id);
      return;
    }
    if (message2.type === "hello") endConnection();
    handlers?.message(message2);
  }
  function endConnection() {
    connection++;
    for (const resolve of questions.values()) resolve(void 0);
    questions.clear();
  }
  chrome.alarms.onAlarm.addListener(connect);
  chrome.runtime.onStartup.addListener(connect);

  // extension/worker/shortcut.ts
  chrome.commands.onCommand.addListener((command) => {
    if (command === PAUSE_COMMAND) void ask({ type: "ui", request: { type: "pause", paused: true } });
  });

  // extension/worker/access.ts
  var SITE_ACCESS = {
    what: "Chrome limits this extension to some sites.",
    fix: "In chrome://extensions, open its details and set Site access to \u201COn all sites\u201D."
  };
  var granted = true;
  function hasSiteAccess() {
    return granted;
  }
  async function hasAccessTo(origin) {
    return granted || chrome.permissions.contains({ origins: [`${origin}/*`] }).catch(() => false);
  }
  function watchSiteAccess(onChange3) {
    const refresh = async () => {
      granted = await chrome.permissions.contains({ origins: ["http://*/*", "https://*/*"] });
      onChange3();
    };
    chrome.permissions.onAdded.addListener(() => void refresh());
    chrome.permissions.onRemoved.addListener(() => void refresh());
    return refresh();
  }

  // extension/worker/registry.ts
  var CARRY_MS = 3e4;
  var entries = /* @__PURE__ */ new Map();
  var ids = /* @__PURE__ */ new Map();
  var state = { run: null, nextKey: 1, epoch: "", focusedAt: 0 };
  var dirty = false;
  var writing = Promise.resolve();
  var loaded = load();
  function runNumber(fresh) {
    if (state.run === null) dirty = true;
    return state.run ??= fresh;
  }
  function epoch() {
    return state.epoch;
  }
  function focusedAt() {
    return state.focusedAt;
  }
  function tabIdOf(key) {
    return ids.get(key);
  }
  function entryOf(tabId) {
    return entries.get(tabId) ?? put(tabId, { key: state.nextKey++, owner: null });
  }
  function setOwner(tabId, owner) {
    put(tabId, { key: entryOf(tabId).key, owner });
    void save();
  }
  function save() {
    if (dirty) {
      dirty = false;
      writing = chrome.storage.session.set({ registry: snapshot() });
    }
    return writing;
  }
  async function carryOverReload() {
    await loaded;
    await chrome.storage.local.set({ carried: { at: Date.now(), registry: snapshot() } });
  }
  async function load() {
    const [{ registry }, { carried }, open3] = await Promise.all([
      chrome.storage.session.get("registry"),
      chrome.storage.local.get("carried"),
      chrome.tabs.query({})
    ]);
    if (carried) await chrome.storage.local.remove("carried");
    const sameBrowser = carried && Date.now() - carried.at < CARRY_MS && carried.registry.tabs.some(([id]) => open3.some((tab) => tab.id === id));
    const { tabs: tabs3, ...rest } = registry ?? (sameBrowser ? carried.registry : snapshot());
    state = { ...rest, epoch: registry?.epoch ?? crypto.randomUUID() };
    for (const [id, entry] of tabs3) put(id, entry);
    dirty = true;
    await save();
  }
  function snapshot() {
    return { ...state, tabs: [...entries] };
  }
  function put(tabId, entry) {
    entries.set(tabId, entry);
    ids.set(entry.key, tabId);
    dirty = true;
    return entry;
  }
  function take(tabId) {
    const entry = entries.get(tabId);
    if (!entry) return void 0;
    entries.delete(tabId);
    ids.delete(entry.key);
    dirty = true;
    return entry;
  }
  function update(change) {
    void loaded.then(change).then(save);
  }
  chrome.tabs.onRemoved.addListener((tabId) => {
    update(() => take(tabId));
  });
  chrome.tabs.onReplaced.addListener((added, removed) => {
    update(() => {
      const entry = take(removed);
      if (!entry) return;
      take(added);
      put(added, entry);
    });
  });
  chrome.windows.onFocusChanged.addListener(
    (windowId) => {
      if (windowId === chrome.windows.WINDOW_ID_NONE) return;
      update(() => {
        state.focusedAt = Date.now();
        dirty = true;
      });
    },
    { windowTypes: ["normal"] }
  );

  // extension/worker/activity.ts
  var TICK_MS = 250;
  var LATEST_MS = 3e4;
  var LEFT_MS = 3e3;
  var notes = /* @__PURE__ */ new Map();
  var latest = /* @__PURE__ */ new Map();
  var activity = [];
  var timer;
  var onChange = () => void 0;
  function watchActivity(listener) {
    onChange = listener;
  }
  function currentActivity() {
    return activity;
  }
  function noteCommand(client, command) {
    if ("tab" in command) note(client, command.tab, "guard" in command);
  }
  function noteOpened(client, { tab }) {
    if (tab) note(client, tab.key, true);
  }
  function clearActivity() {
    notes.clear();
    latest.clear();
    activity = [];
  }
  function note(client, tab, acting) {
    const id = `${tab} ${client}`;
    const noted = { client, tab, acting: acting || notes.get(id)?.acting === true, at: Date.now() };
    notes.set(id, noted);
    latest.set(client, noted);
    timer ??= setInterval(tick, TICK_MS);
  }
  function tick() {
    const next = [];
    for (const [id, noted] of notes) {
      const { client, tab, acting, at } = noted;
      const tabId = tabIdOf(tab);
      const lasts = latest.get(client) === noted ? LATEST_MS : LEFT_MS;
      if (tabId === void 0 || Date.now() - at > lasts) notes.delete(id);
      else next.unshift({ client, tabId, acting });
    }
    if (notes.size === 0) {
      clearInterval(timer);
      timer = void 0;
    }
    if (JSON.stringify(next) === JSON.stringify(activity)) return;
    activity = next;
    onChange();
  }

  // extension/shared/fault.ts
  var PageFault = class extends Error {
    constructor(fault, acted = "no") {
      super(fault.type);
      this.fault = fault;
      this.acted = acted;
    }
    fault;
    acted;
  };

  // extension/shared/page-protocol.ts
  var MOUNT = "chrome-browser-mcp.mount";
  var HANDLER_MESSAGE = "handler";

  // extension/worker/time.ts
  var TIMED_OUT = /* @__PURE__ */ Symbol("timed out");
  async function withDeadline(time, promise) {
    let timer2;
    const late = new Promise((resolve) => {
      timer2 = setTimeout(resolve, time - Date.now(), TIMED_OUT);
    });
    try {
      return await Promise.race([promise, late]);
    } finally {
      clearTimeout(timer2);
    }
  }
  function checkDeadline(deadline) {
    if (Date.now() > deadline) throw new PageFault({ type: "expired" });
  }

  // extension/worker/blob-frames.ts
  var PATIENCE_MS = 1e3;
  function isBlob(url) {
    return url.startsWith("blob:");
  }
  async function blobChildren(tabId, parent) {
    const answers = await ask2({ tabId, allFrames: true });
    if (!answers) throw new PageFault({ type: "unavailable", reason: "blocked" });
    const at = (path) => answers.filter(({ result }) => result?.path.join() === path.join());
    return answers.flatMap((answer2) => {
      if (!answer2.result?.blobUrl || answer2.frameId === 0) return [];
      const [found, ...rivals] = at(answer2.result.path.slice(0, -1));
      return found?.frameId === parent && rivals.length === 0 ? describe(answer2, parent) : [];
    });
  }
  async function blobTop(tabId) {
    const answers = await ask2({ tabId, frameIds: [0] }).catch(() => null);
    return (answers ?? []).flatMap((answer2) => describe(answer2, null));
  }
  async function ask2(target) {
    const asking = chrome.scripting.executeScript({ target, injectImmediately: true, func: locate });
    const answers = await withDeadline(Date.now() + PATIENCE_MS, asking);
    return answers === TIMED_OUT ? null : answers;
  }
  function describe({ frameId, documentId, result }, parent) {
    const url = result?.blobUrl;
    return url ? [{ frame: frameId, parent, document: documentId, url, failed: false }] : [];
  }
  function locate() {
    const path = [];
    for (let frame = window; frame !== frame.parent; frame = frame.parent) {
      let index = frame.parent.length - 1;
      while (index >= 0 && frame.parent[index] !== frame) index--;
      path.unshift(index);
    }
    return { path, blobUrl: location.protocol === "blob:" ? location.href : null };
  }

  // extension/worker/in-flight.ts
  var MAX_WAIT_MS = 2e3;
  var CHANGING_TYPES = ["xmlhttprequest", "script", "main_frame", "sub_frame"];
  var requests = /* @__PURE__ */ new Map();
  function noteStart(requestId, tabId, type) {
    if (CHANGING_TYPES.includes(type)) requests.set(requestId, { tabId, since: Date.now() });
  }
  function noteEnd({ requestId }) {
    requests.delete(requestId);
  }
  function forgetRequests() {
    requests.clear();
  }
  function isFetching(tabId) {
    return [...requests.values()].some(
      (each) => each.tabId === tabId && Date.now() - each.since < MAX_WAIT_MS
    );
  }

  // extension/worker/tabs.ts
  var MAX_TITLE = 4096;
  var CLOSE_MS = 4e3;
  var NO_DOCUMENT = "none";
  async function listTabs(withCurrent) {
    const [all, window2] = await Promise.all([
      chrome.tabs.query({}),
      withCurrent ? chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(() => void 0) : void 0
    ]);
    const tabs3 = all.filter(isReachable).sort((a, b) => a.windowId - b.windowId || a.index - b.index).map(describe2);
    const current = tabs3.find((tab) => tab.active && tab.windowId === window2?.id);
    return { tabs: tabs3, current: current?.key ?? null, focusedAt: focusedAt() };
  }
  async function locate2(key) {
    return { ...await locateById(idOf(key)), fetching: isFetching(idOf(key)) };
  }
  async function locateById(tabId) {
    const [tab, frames] = await Promise.all([getTab(tabId), framesOf(tabId)]);
    if (endedWithoutPage(tab)) {
      const top2 = { frame: 0, parent: null, document: NO_DOCUMENT, url: urlOf(tab), failed: true };
      return { tab: describe2(tab), frames: [top2] };
    }
    if (tab.discarded || !tab.url) return { tab: describe2(tab), frames: [] };
    const top = isBlob(tab.url) ? await blobTop(tabId) : [];
    return { tab: describe2(tab), frames: [...top, ...frames] };
  }
  function endedWithoutPage(tab) {
    return !tab.url && tab.status === "complete" && !tab.discarded;
  }
  async function close2(key, expectedUrl, deadline) {
    const { id } = await getTabAt(key, expectedUrl);
    if (await withDeadline(Math.min(deadline, Date.now() + CLOSE_MS), chrome.tabs.remove(id)) === TIMED_OUT) {
      throw new PageFault({ type: "unavailable", reason: "blocked" }, "unknown");
    }
    return null;
  }
  function idOf(key) {
    const tabId = tabIdOf(key);
    if (tabId === void 0) throw new PageFault({ type: "tabNotFound" });
    return tabId;
  }
  async function findTab(tabId) {
    const tab = await chrome.tabs.get(tabId).catch(() => void 0);
    return tab && isReachable(tab) ? tab : void 0;
  }
  async function getTab(tabId) {
    const tab = await findTab(tabId);
    if (!tab) throw new PageFault({ type: "tabNotFound" });
    return tab;
  }
  async function getTabAt(key, expectedUrl) {
    const tab = await getTab(idOf(key));
    if (urlOf(tab) !== expectedUrl) throw new PageFault({ type: "moved" });
    return tab;
  }
  async function framesOf(tabId) {
    const frames = await chrome.webNavigation.getAllFrames({ tabId }).catch(() => null);
    return (frames ?? []).filter((frame) => frame.documentLifecycle === "active").sort((a, b) => a.frameId - b.frameId).map((frame) => ({
      frame: frame.frameId,
      parent: frame.parentFrameId < 0 ? null : frame.parentFrameId,
      document: frame.documentId,
      url: frame.url,
      failed: frame.errorOccurred
    }));
  }
  function describe2(tab) {
    return {
      ...entryOf(tab.id),
      windowId: tab.windowId,
      index: tab.index,
      title: (tab.title ?? "").slice(0, MAX_TITLE).toWellFormed(),
      url: urlOf(tab),
      active: tab.active,
      pinned: tab.pinned,
      discarded: tab.discarded,
      status: tab.status ?? "complete"
    };
  }
  function urlOf(tab) {
    return tab.url || (tab.pendingUrl ?? "");
  }
  function isReachable(tab) {
    return (tab.id ?? -1) >= 0 && !tab.incognito && !urlOf(tab).startsWith(`${location.origin}/`);
  }

  // extension/worker/unresponsive.ts
  var unanswered = /* @__PURE__ */ new Map();
  async function isResponsive(tabId, pin, patienceMs) {
    const { sentAt, answered } = unanswered.get(pin.document) ?? ping(tabId, pin);
    return await withDeadline(sentAt + patienceMs, answered) !== TIMED_OUT;
  }
  function pingFrame(tabId, frame) {
    const target = { tabId, frameIds: [frame] };
    const answer2 = chrome.scripting.executeScript({
      target,
      injectImmediately: true,
      func: () => true
    });
    return answer2.catch(() => void 0);
  }
  function ping(tabId, { frame, document }) {
    const answered = pingFrame(tabId, frame).then(() => unanswered.delete(document));
    const sent = { tabId, sentAt: Date.now(), answered };
    unanswered.set(document, sent);
    return sent;
  }
  onAnyTab((event, tabId) => {
    if (event.type !== "removed" && !(event.type === "committed" && event.frame === 0)) return;
    for (const [document, sent] of unanswered) if (sent.tabId === tabId) unanswered.delete(document);
  });

  // extension/worker/dialogs.ts
  var HANDLER_MS = 800;
  var BEGIN_MS = 400;
  var PING_MS = 500;
  var stopped = /* @__PURE__ */ new Map();
  var listeners2 = /* @__PURE__ */ new Map();
  async function unlessDialog(tabId, pin, action) {
    const dialog = Promise.withResolvers();
    let timer2;
    let depth = 0;
    const unsubscribe = onTab(tabId, ({ type }) => {
      if (type !== "rewritten") return;
      clearTimeout(timer2);
      listeners2.delete(pin.document);
    });
    const giveUp = async () => {
      if ((await findTab(tabId))?.active && depth > 0) dialog.reject(noteStopped(tabId, pin.frame));
    };
    listeners2.set(pin.document, (running) => {
      depth += running ? 1 : -1;
      clearTimeout(timer2);
      if (depth > 0) timer2 = setTimeout(() => void giveUp(), HANDLER_MS);
    });
    try {
      return await Promise.race([action, dialog.promise]);
    } finally {
      unsubscribe();
      clearTimeout(timer2);
      listeners2.delete(pin.document);
    }
  }
  async function checkLeaving(tabId, tracker) {
    const begun = tracker.begun();
    if (await withDeadline(Date.now() + BEGIN_MS, begun) !== TIMED_OUT) return;
    const sign = Promise.race([begun, pingFrame(tabId, 0)]);
    if (await withDeadline(Date.now() + PING_MS, sign) === TIMED_OUT) throw noteStopped(tabId, 0);
  }
  async function checkNoDialog(tabId, { frame }) {
    if (!stopped.has(tabId)) return;
    const answer2 = await withDeadline(Date.now() + PING_MS, pingFrame(tabId, frame));
    if (answer2 === TIMED_OUT) throw blocked("no");
    if (frame === 0 || stopped.get(tabId) === frame) stopped.delete(tabId);
  }
  function noteStopped(tabId, frame) {
    stopped.set(tabId, frame);
    return blocked("unknown");
  }
  function blocked(acted) {
    return new PageFault({ type: "unavailable", reason: "blocked" }, acted);
  }
  chrome.runtime.onMessage.addListener((message2, { documentId }) => {
    const { type, running } = Object(message2);
    if (type === HANDLER_MESSAGE && documentId) listeners2.get(documentId)?.(running === true);
  });
  onAnyTab((event, tabId) => {
    const replaced = event.type === "committed" && event.frame === 0;
    if (replaced || event.type === "removed") stopped.delete(tabId);
  });

  // extension/worker/guard/allowance.ts
  var SEPARATORS = { path: ["?", "#"], exact: ["#"] };
  var WIDEST_FIRST = ["origin", "path", "exact"];
  var SPECIAL = /[*^|]/g;
  function covers(allowance, url, method) {
    const prefix = prefixOf(allowance);
    if (!url.startsWith(prefix) || method !== "GET" && !allowsPost(allowance)) return false;
    if (allowance.type === "origin" || url === prefix) return true;
    return SEPARATORS[allowance.type].includes(url.charAt(prefix.length));
  }
  function intersect(lists) {
    const [first = [], ...rest] = lists;
    return rest.reduce(
      (common, list) => common.flatMap((a) => list.flatMap((b) => overlap(a, b) ?? [])),
      [...first]
    );
  }
  function conditionsOf(allowance) {
    const methods = allowsPost(allowance) ? {} : { requestMethods: ["get"] };
    const regexFilter = regexOf(allowance);
    if (regexFilter !== void 0) return [{ regexFilter, ...methods }];
    const start3 = `|${prefixOf(allowance).replace(SPECIAL, "^")}`;
    const ends = allowance.type === "origin" ? [""] : ["|", ...SEPARATORS[allowance.type]];
    return ends.map((end2) => ({ urlFilter: start3 + end2, ...methods }));
  }
  function regexOf(allowance) {
    const prefix = prefixOf(allowance);
    if (allowance.type === "exact" || prefix.search(SPECIAL) < 0) return void 0;
    const end2 = allowance.type === "path" ? "([?#]|$)" : "";
    return `^${prefix.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}${end2}`;
  }
  function prefixOf(allowance) {
    return new URL(allowance.type === "origin" ? allowance.origin : allowance.url).href;
  }
  function overlap(a, b) {
    const [wide, narrow] = WIDEST_FIRST.indexOf(a.type) <= WIDEST_FIRST.indexOf(b.type) ? [a, b] : [b, a];
    if (!covers(wide, prefixOf(narrow), "GET")) return void 0;
    return narrow.type === "origin" ? narrow : { ...narrow, post: narrow.post && allowsPost(wide) };
  }
  function allowsPost(allowance) {
    return allowance.type === "origin" || allowance.post;
  }

  // extension/worker/guard/checkpoint-url.ts
  var CHECKPOINT_PATH = "/checkpoint";
  var QUERY = /^\?([^/]+)\/(navigation|send|download)\/(?:new|(guarded|related)-(\d+))\/(.+)$/;
  function checkpointUrl(checkpoint, secret, redirected) {
    const { reason, scope, url } = redirected;
    const name = scope.type === "new" ? scope.type : `${scope.type}-${scope.tabId}`;
    return `${checkpoint}?${secret}/${reason}/${name}/${url}`;
  }
  function parseCheckpointUrl(checkpoint, secret, address) {
    if (!address.startsWith(checkpoint)) return void 0;
    const [, given, reason, type, tabId, url] = QUERY.exec(address.slice(checkpoint.length)) ?? [];
    if (given !== secret || url === void 0) return void 0;
    const scope = type === "guarded" || type === "related" ? { type, tabId: Number(tabId) } : { type: "new" };
    return { reason: reason === "download" || reason === "send" ? reason : "navigation", scope, url };
  }

  // extension/worker/guard/input.ts
  var MESSAGE = "user-input";
  function listenForInput(tabId, frame) {
    chrome.scripting.executeScript({
      target: frame === void 0 ? { tabId, allFrames: true } : { tabId, frameIds: [frame] },
      injectImmediately: true,
      func: reportInput,
      args: [`chrome-browser-mcp.input.${epoch()}`, MESSAGE]
    }).catch(() => void 0);
  }
  function onInput(listener) {
    chrome.runtime.onMessage.addListener((message2, { tab }) => {
      const { type, at } = Object(message2);
      if (type === MESSAGE && typeof at === "number" && tab?.id !== void 0) listener(tab.id, at);
    });
  }
  function reportInput(key, type) {
    const world = globalThis;
    world[Symbol.for(key)]?.abort();
    const listening = world[Symbol.for(key)] = new AbortController();
    const report2 = (event) => {
      if (!event.isTrusted) return;
      listening.abort();
      const runtime = chrome.runtime;
      if (runtime?.id) runtime.sendMessage({ type, at: Date.now() }).catch(() => void 0);
    };
    for (const name of ["pointerdown", "keydown"]) {
      addEventListener(name, report2, { capture: true, passive: true, signal: listening.signal });
    }
  }

  // extension/worker/guard/hosts.ts
  function hostsOf(url) {
    if (!/^(blob:)?https?:/.test(url)) return [];
    try {
      const host2 = new URL(new URL(url).origin).hostname.replace(/\.$/, "");
      return host2 === "" ? [] : [host2];
    } catch {
      return [];
    }
  }
  function isWithin(host2, domain) {
    return host2 === domain || host2.endsWith(`.${domain}`);
  }
  function overlaps(a, b) {
    return isWithin(a, b) || isWithin(b, a);
  }

  // extension/worker/guard/request-rules.ts
  var NO_TAB = -1;
  var PRIORITY = { block: 20, allow: 21, beyondAllowed: 22 };
  var NEVER_BLOCKED = [
    "main_frame",
    "stylesheet",
    "script",
    "font",
    "media"
  ];
  var DAY_MS = 864e5;
  function requestRulesFor(state3) {
    const rule = (kind, from, matching) => ({
      priority: PRIORITY[kind],
      action: { type: kind === "allow" ? "allow" : "block" },
      condition: { ...from, ...matching, excludedResourceTypes: NEVER_BLOCKED }
    });
    const guarded = [...state3.guarded].flatMap(([tabId, tab]) => {
      const { blocks, admitted } = tab.guard.requests;
      const stopped3 = state3.stopped.get(tabId) ?? [];
      const isNeeded = (line) => blocks.some((filter) => matchesFilter(filter, line)) || stopped3.some((each) => isSame(each, line, tab.activeAt));
      return sourcesOf(tabId, tab).flatMap((from) => [
        ...blocks.map((filter) => rule("block", from, conditionOf(filter))),
        ...admitted.filter(isNeeded).flatMap((line) => {
          const repeats = repeatsOf(line, tab.activeAt);
          const wider = withMoreParameters(repeats).map((each) => rule("beyondAllowed", from, each));
          return [rule("allow", from, repeats), ...wider];
        })
      ]);
    });
    const stopped2 = [...state3.stopped].flatMap(
      ([tabId, requests2]) => requests2.map(({ line, at, workerHost }) => {
        const from = workerHost ? { tabIds: [NO_TAB], initiatorDomains: [workerHost] } : { tabIds: [tabId] };
        return rule("block", from, repeatsOf(line, at));
      })
    );
    return [...guarded, ...stopped2];
  }
  function conditionOf({ method, domain, urlFilter, regex }) {
    return {
      ...method && { requestMethods: methodsOf(method) },
      ...domain && { requestDomains: [domain] },
      ...urlFilter && { urlFilter },
      ...regex && { regexFilter: regex }
    };
  }
  function matchesFilter(filter, { method, url }) {
    const { hostname } = new URL(url);
    return (filter.method === null || filter.method === method.toLowerCase()) && (filter.domain === null || `.${hostname}`.endsWith(`.${filter.domain}`)) && new RegExp(filter.regex ?? patternOf(filter.urlFilter ?? ""), "i").test(url);
  }
  function isRepeat(earlier, later, now) {
    return earlier.method === later.method && repeatFilter(earlier.url, now) === repeatFilter(later.url, now);
  }
  function isSame({ line }, other, now) {
    return isRepeat(line, other, now);
  }
  function sourcesOf(tabId, { hosts }) {
    const workers = { tabIds: [NO_TAB], initiatorDomains: hosts.toSorted() };
    return [{ tabIds: [tabId] }, ...hosts.length > 0 ? [workers] : []];
  }
  function repeatsOf({ method, url }, now) {
    return {
      requestMethods: methodsOf(method.toLowerCase()),
      urlFilter: repeatFilter(url, now),
      isUrlFilterCaseSensitive: true
    };
  }
  function withMoreParameters(repeats) {
    const filter = repeats.urlFilter ?? "";
    return [...filter.matchAll(/\*/g)].map(({ index }) => ({
      ...repeats,
      urlFilter: `${filter.slice(0, index)}*&${filter.slice(index)}`
    }));
  }
  function repeatFilter(url, now) {
    const [, path = "", query = ""] = /^([^?#]*)([^#]*)/.exec(url.replace(/[*^|]/g, "^")) ?? [];
    const isNow = (digits) => Math.abs(Number(digits.padEnd(13, "0")) - now) < DAY_MS;
    return `|${path}${query.replace(/\d{10,}/g, (digits) => isNow(digits) ? "*" : digits)}|`;
  }
  function patternOf(urlFilter) {
    const special = { "*": ".*", "^": "(?:[^\\w.%-]|$)" };
    return urlFilter.replace(/[^\w]/g, (sign) => special[sign] ?? `\\${sign}`);
  }
  function methodsOf(method) {
    const named = ["get", "head", "options", "post", "put", "patch", "delete"].find(
      (each) => each === method
    );
    return [named ?? "other"];
  }

  // extension/worker/guard/state.ts
  function initialState(secret) {
    return {
      secret,
      lastOrder: 0,
      guarded: /* @__PURE__ */ new Map(),
      held: /* @__PURE__ */ new Map(),
      pendingTabs: /* @__PURE__ */ new Set(),
      knownTabs: /* @__PURE__ */ new Set(),
      shownHosts: /* @__PURE__ */ new Map(),
      families: [],
      userRequests: /* @__PURE__ */ new Set(),
      stopped: /* @__PURE__ */ new Map()
    };
  }
  function isGuarding(state3) {
    return state3.guarded.size + state3.pendingTabs.size > 0;
  }
  function hasRules(state3) {
    return isGuarding(state3) || state3.stopped.size > 0;
  }
  function guardedRelatives(state3, tabId) {
    return [...state3.guarded].filter(([, { relatedTabs }]) => relatedTabs.includes(tabId));
  }
  function decidersOf(state3, scope) {
    if (scope.type === "new") return [];
    const own = [...state3.guarded].filter(([tabId]) => tabId === scope.tabId);
    const relatives = scope.type === "related" ? guardedRelatives(state3, scope.tabId) : [];
    const byClient = /* @__PURE__ */ new Map();
    for (const [tabId, tab] of [...own, ...relatives]) {
      const newest = byClient.get(tab.guard.owner)?.[1].order ?? -1;
      if (tab.order > newest) byClient.set(tab.guard.owner, [tabId, tab]);
    }
    return [...byClient.values()];
  }

  // extension/worker/guard/rules.ts
  var PRIORITY2 = {
    new: { navigation: 1, allow: 2, send: 3, admit: 4, download: 13 },
    guarded: { navigation: 5, allow: 6, send: 7, admit: 8, download: 14 },
    related: { navigation: 9, allow: 10, send: 11, admit: 12, download: 15 }
  };
  var DOWNLOAD = {
    responseHeaders: [
      { header: "content-disposition", values: ["attachment*"] },
      {
        header: "content-type",
        values: ["application/octet-stream*", "application/zip*", "text/csv*"]
      }
    ],
    excludedResponseHeaders: [{ header: "location" }]
  };
  function rulesFor(state3, browser) {
    const redirect = ({ scope, condition }, reason, more) => {
      const to = checkpointUrl(browser.checkpoint, state3.secret, { reason, scope, url: "\\0" });
      return {
        priority: PRIORITY2[scope.type][reason],
        action: { type: "redirect", redirect: { regexSubstitution: to } },
        condition: {
          ...condition,
          regexFilter: "^https?://.*",
          ...more,
          resourceTypes: ["main_frame"]
        }
      };
    };
    const navigations = coverageOf(state3).flatMap((coverage) => [
      redirect(coverage, "navigation"),
      ...allowRules(coverage.allowed, PRIORITY2[coverage.scope.type].allow),
      ...coverage.holds.map((filter) => redirect(coverage, "send", conditionOf(filter))),
      ...allowRules(
        [{ condition: coverage.condition, allowances: coverage.admitted }],
        PRIORITY2[coverage.scope.type].admit
      ),
      ...coverage.refusesDownloads && browser.matchesResponseHeaders ? [redirect(coverage, "download", DOWNLOAD)] : []
    ]);
    return [...navigations, ...requestRulesFor(state3)];
  }
  function admittedNavigations({ guard }) {
    return guard.requests.admitted.filter(({ url, method }) => guard.allowances.some((each) => covers(each, url, method))).map(({ url, method }) => ({
      type: "exact",
      url: url.replace(/#.*/, ""),
      post: method !== "GET"
    }));
  }
  function allowRules(allowed, priority) {
    return allowed.flatMap(
      ({ condition, allowances }) => allowances.flatMap(conditionsOf).map((matching) => ({
        priority,
        action: { type: "allow" },
        condition: {
          ...condition,
          ...matching,
          isUrlFilterCaseSensitive: true,
          resourceTypes: ["main_frame"]
        }
      }))
    );
  }
  function coverageOf(state3) {
    if (!isGuarding(state3)) return [];
    const related = new Set([...state3.guarded.values()].flatMap((tab) => tab.relatedTabs));
    return [
      ...[...state3.guarded.keys()].map((tabId) => inTab(state3, { type: "guarded", tabId }, {})),
      ...[...related].flatMap((tabId) => inRelatedTab(state3, tabId)),
      ...inNewTabs(state3)
    ];
  }
  function inTab(state3, scope, initiator) {
    const condition = { tabIds: [scope.tabId], ...initiator };
    const deciders = decidersOf(state3, scope).map(([, tab]) => tab);
    const allowed = [{ condition, allowances: sharedAllowances(deciders) }];
    const holds = holdsOf(deciders);
    const admitted = holds.length > 0 ? intersect(deciders.map(admittedNavigations)) : [];
    const refusesDownloads = !state3.userRequests.has(scope.tabId);
    return { scope, condition, allowed, holds, admitted, refusesDownloads };
  }
  function inRelatedTab(state3, tabId) {
    const scope = { type: "related", tabId };
    const own = state3.guarded.get(tabId);
    const initiatorDomains = distinct(
      guardedRelatives(state3, tabId).filter(([, { guard, order }]) => guard.owner !== own?.guard.owner || order > own.order).flatMap(([, { hosts }]) => hosts)
    );
    return initiatorDomains.length > 0 ? [inTab(state3, scope, { initiatorDomains })] : [];
  }
  function inNewTabs(state3) {
    const scope = { type: "new" };
    const excludedTabIds = distinct([NO_TAB, ...state3.knownTabs, ...state3.guarded.keys()]);
    const tabs3 = [...state3.guarded.values()];
    const guardedHosts = distinct(tabs3.flatMap(possibleHosts));
    const userHosts = distinct(
      [...state3.shownHosts].flatMap(([tabId, hosts]) => state3.guarded.has(tabId) ? [] : hosts)
    );
    const fromUnknownPages = {
      scope,
      condition: { excludedTabIds, requestMethods: ["get"], ...excluding(userHosts) },
      allowed: [],
      holds: [],
      admitted: [],
      refusesDownloads: false
    };
    if (guardedHosts.length === 0) return [fromUnknownPages];
    const userSubdomains = userHosts.filter(
      (host2) => guardedHosts.some((guarded) => isWithin(host2, guarded)) && !guardedHosts.some((guarded) => isWithin(guarded, host2))
    );
    const from = (initiatorDomains) => ({
      excludedTabIds,
      initiatorDomains,
      ...excluding(userSubdomains)
    });
    const fromGuardedPages = {
      scope,
      condition: from(guardedHosts),
      allowed: byOpeners(tabs3).map(({ hosts, openers }) => ({
        condition: from(hosts),
        allowances: sharedAllowances(openers)
      })),
      holds: holdsOf(tabs3),
      admitted: [],
      refusesDownloads: true
    };
    return [fromUnknownPages, fromGuardedPages];
  }
  function byOpeners(tabs3) {
    const candidates = tabs3.map((tab) => ({ tab, possible: possibleHosts(tab) }));
    const groups = /* @__PURE__ */ new Map();
    for (const host2 of distinct(tabs3.flatMap(({ hosts }) => hosts))) {
      const openers = candidates.filter(({ possible }) => possible.some((other) => overlaps(host2, other))).map(({ tab }) => tab);
      const key = openers.map(({ order }) => order).join();
      groups.set(key, { hosts: [...groups.get(key)?.hosts ?? [], host2], openers });
    }
    return [...groups.values()];
  }
  function sharedAllowances(tabs3) {
    const byGuard = new Map(tabs3.map(({ order, guard }) => [order, guard.allowances]));
    return intersect([...byGuard.values()]);
  }
  function holdsOf(tabs3) {
    return tabs3.flatMap(({ guard }) => guard.requests.holds);
  }
  function possibleHosts({ hosts, guard }) {
    return [...hosts, ...guard.allowances.map(prefixOf).flatMap(hostsOf)];
  }
  function excluding(hosts) {
    return hosts.length > 0 ? { excludedInitiatorDomains: hosts } : {};
  }
  function distinct(items) {
    return [...new Set(items)].sort();
  }

  // extension/worker/guard/session-rules.ts
  var installed = /* @__PURE__ */ new Map();
  var lastId = 0;
  var clearedLeftovers = false;
  var queue3 = Promise.resolve();
  function installRules(wanted) {
    const done = queue3.then(() => update2(wanted()));
    queue3 = done.catch(() => void 0);
    return done;
  }
  async function update2(wanted) {
    const rules = new Map(wanted.map((rule) => [JSON.stringify(rule), rule]));
    const stale = [...installed].filter(([json]) => !rules.has(json));
    const added = [...rules].filter(([json]) => !installed.has(json)).map(([json, rule]) => ({ json, rule: { ...rule, id: ++lastId } }));
    const leftovers = clearedLeftovers ? [] : await chrome.declarativeNetRequest.getSessionRules();
    const removeRuleIds = [...stale.map(([, id]) => id), ...leftovers.map(({ id }) => id)];
    if (removeRuleIds.length + added.length > 0) {
      const addRules = added.map(({ rule }) => rule);
      await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds, addRules });
    }
    clearedLeftovers = true;
    for (const [json] of stale) installed.delete(json);
    for (const { json, rule } of added) installed.set(json, rule.id);
  }

  // extension/shared/wire.ts
  var READ_TIME_MS = 2500;
  var GUARD_QUIET_MS = 3e3;
  var GUARD_REQUEST_MS = 12e4;
  var GUARD_LOAD_MS = 1e4;

  // extension/worker/guard/stopped.ts
  var MAX_STOPPED = 20;
  var RETRY_MS = 1e4;
  function withStopped(known2, request) {
    const earlier = known2.find(({ line, at }) => isRepeat(line, request.line, at));
    const others = known2.filter((each) => each !== earlier);
    return [...others.slice(1 - MAX_STOPPED), { ...request, at: earlier?.at ?? request.at }];
  }
  function withoutAdmitted(known2, admitted) {
    return known2.filter(({ line, at }) => !isRepeat(line, admitted, at));
  }
  function afterUserInput(known2, now) {
    return known2.filter(({ triedAt }) => now - triedAt < RETRY_MS);
  }

  // extension/worker/guard/step.ts
  var LATEST_RELATIVES = 10;
  function step(before, event) {
    const draft = {
      ...before,
      guarded: new Map(before.guarded),
      held: new Map(before.held),
      pendingTabs: new Set(before.pendingTabs),
      knownTabs: new Set(before.knownTabs),
      shownHosts: new Map(before.shownHosts),
      userRequests: new Set(before.userRequests),
      stopped: new Map(before.stopped),
      effects: []
    };
    apply(draft, event);
    const { effects, ...state3 } = draft;
    return { state: state3, effects };
  }
  function apply(draft, event) {
    switch (event.type) {
      case "begin":
        begin(draft, event);
        break;
      case "acted":
        onActed(draft, event.tabId, event.guardId, event.now);
        break;
      case "creating":
        draft.pendingTabs.add(event.guardId);
        break;
      case "created":
        if (draft.pendingTabs.delete(event.guard.id) && event.tabId !== void 0) {
          const fields = { guard: event.guard, order: ++draft.lastOrder, hosts: [], relatedTabs: [] };
          guardFreshTab(draft, event.tabId, fields, event.now);
        }
        break;
      case "tab":
        onTabEvent(draft, event.tabId, event.event, event.now);
        break;
      case "framesListed":
        addHosts(draft, event.tabId, event.urls.flatMap(hostsOf));
        break;
      case "identified":
        for (const tabId of event.tabIds) draft.knownTabs.add(tabId);
        break;
      case "userInput":
        onUserInput(draft, event.tabId, event.at);
        break;
      case "timer":
        onTimer(draft, event);
        break;
      case "held":
        hold(draft, event.tabId, event.request);
        break;
      case "allowed":
        for (const [tabId, { guard }] of draft.guarded) {
          if (guard.id !== event.guardId) continue;
          const allowances = [...guard.allowances, event.allowance];
          const admitted = guard.requests.admitted.concat(event.line ?? []);
          const requests2 = { ...guard.requests, admitted };
          update3(draft, tabId, { guard: { ...guard, allowances, requests: requests2 } });
        }
        break;
      case "blocked":
        setStopped(draft, event.tabId, (known2) => withStopped(known2, event.request));
        break;
      case "admissionUsed":
        onAdmissionUsed(draft, event);
        break;
      case "released": {
        const request = draft.held.get(event.tabId);
        if (request?.id !== event.requestId) break;
        draft.held.delete(event.tabId);
        announceRelease(draft, request, event.stopped);
        for (const tabId of request.deciders) noteActivity(draft, tabId, event.now);
        break;
      }
      case "hostLost":
        draft.secret = event.secret;
        draft.pendingTabs.clear();
        for (const tabId of draft.guarded.keys()) end(draft, tabId);
        break;
    }
  }
  function begin(draft, event) {
    const { tabId, guard, from, navigates, now } = event;
    const earlier = draft.guarded.get(tabId);
    draft.guarded.set(tabId, {
      guard,
      order: ++draft.lastOrder,
      hosts: union(draft.shownHosts.get(tabId), hostsOf(from)),
      relatedTabs: earlier?.relatedTabs ?? relativesOf(draft, tabId),
      fresh: false,
      listening: earlier?.listening ?? false,
      actedAt: void 0,
      activeAt: now
    });
    if (navigates) forgetUserRequest(draft, tabId);
    noteActivity(draft, tabId, now);
  }
  function onActed(draft, tabId, guardId, now) {
    const tab = draft.guarded.get(tabId);
    if (tab?.guard.id !== guardId) return;
    update3(draft, tabId, { actedAt: now, listening: true });
    noteActivity(draft, tabId, now);
    if (tab.listening) return;
    for (const id of [tabId, ...tab.relatedTabs]) {
      draft.effects.push({ type: "listenForInput", tabId: id });
    }
  }
  function onAdmissionUsed(draft, event) {
    const { tabId, line, now } = event;
    const guard = draft.guarded.get(tabId)?.guard;
    if (!guard) return;
    const admitted = guard.requests.admitted.filter((each) => !isRepeat(each, line, now));
    update3(draft, tabId, { guard: { ...guard, requests: { ...guard.requests, admitted } } });
    setStopped(draft, tabId, (known2) => withoutAdmitted(known2, line));
  }
  function setStopped(draft, tabId, change) {
    const stopped2 = change(draft.stopped.get(tabId) ?? []);
    if (stopped2.length > 0) draft.stopped.set(tabId, stopped2);
    else draft.stopped.delete(tabId);
  }
  function guardFreshTab(draft, tabId, fields, now) {
    draft.guarded.set(tabId, {
      ...fields,
      fresh: true,
      listening: true,
      actedAt: now,
      activeAt: now
    });
    draft.effects.push({ type: "setOwner", tabId, owner: fields.guard.owner });
    forgetUserRequest(draft, tabId);
    noteActivity(draft, tabId, now);
  }
  function end(draft, tabId) {
    if (!draft.guarded.delete(tabId)) return;
    draft.effects.push({ type: "clearTimer", tabId });
    for (const { id, deciders } of draft.held.values()) {
      if (deciders.includes(tabId)) draft.effects.push({ type: "stopRequest", requestId: id });
    }
  }
  function onTabEvent(draft, tabId, event, now) {
    const isTop = "frame" in event && event.frame === 0;
    if (isTop && ["committed", "rewritten", "failed"].includes(event.type)) {
      forgetUserRequest(draft, tabId);
    }
    if (isTop && ["started", "committed", "loaded", "failed"].includes(event.type)) {
      noteActivity(draft, tabId, now);
    }
    switch (event.type) {
      case "started":
        if (!isTop) break;
        if (isCovered(draft, tabId)) forgetUserRequest(draft, tabId);
        else draft.userRequests.add(tabId);
        break;
      case "committed":
        onCommit(draft, tabId, event);
        break;
      case "opened":
        onOpened(draft, tabId, event.child, now);
        break;
      case "removed":
        onRemoved(draft, tabId);
        break;
      default:
    }
  }
  function onCommit(draft, tabId, { frame, url, typed }) {
    draft.knownTabs.add(tabId);
    if (frame === 0) {
      draft.shownHosts.delete(tabId);
      draft.stopped.delete(tabId);
      if (typed && draft.guarded.get(tabId)?.actedAt !== void 0) end(draft, tabId);
    }
    addHosts(draft, tabId, hostsOf(url));
    if (isCovered(draft, tabId)) draft.effects.push({ type: "listenForInput", tabId, frame });
  }
  function onOpened(draft, opener, child, now) {
    const parent = draft.guarded.get(opener);
    if (!parent) return;
    const family = draft.families.find((tabs3) => tabs3.includes(opener)) ?? [opener];
    draft.families = [...draft.families.filter((tabs3) => tabs3 !== family), [...family, child]];
    for (const [tabId, tab] of [[opener, parent], ...guardedRelatives(draft, opener)]) {
      update3(draft, tabId, { relatedTabs: union(tab.relatedTabs, [child]) });
    }
    const { guard, order, hosts } = parent;
    guardFreshTab(draft, child, { guard, order, hosts, relatedTabs: [opener] }, now);
  }
  function onRemoved(draft, tabId) {
    end(draft, tabId);
    forgetUserRequest(draft, tabId);
    draft.knownTabs.delete(tabId);
    draft.stopped.delete(tabId);
    draft.shownHosts.delete(tabId);
    draft.families = draft.families.map((tabs3) => without(tabs3, tabId)).filter((tabs3) => tabs3.length > 1);
    for (const [id, { relatedTabs }] of guardedRelatives(draft, tabId)) {
      update3(draft, id, { relatedTabs: without(relatedTabs, tabId) });
    }
  }
  function onUserInput(draft, tabId, at) {
    const isAfter = ({ actedAt }) => actedAt !== void 0 && at >= actedAt;
    for (const [id, tab] of guardedRelatives(draft, tabId)) {
      if (isAfter(tab)) update3(draft, id, { relatedTabs: without(tab.relatedTabs, tabId) });
    }
    const own = draft.guarded.get(tabId);
    if (own && isAfter(own)) end(draft, tabId);
    if (!draft.guarded.has(tabId)) setStopped(draft, tabId, (known2) => afterUserInput(known2, at));
    if (isCovered(draft, tabId) || draft.stopped.has(tabId))
      draft.effects.push({ type: "listenForInput", tabId });
  }
  function onTimer(draft, event) {
    const { tabId, waiting, now } = event;
    const tab = draft.guarded.get(tabId);
    if (!tab) return;
    const limit = waiting === "response" ? GUARD_REQUEST_MS : GUARD_LOAD_MS;
    const loading = waiting !== void 0 && now - tab.activeAt < limit;
    if (loading || tab.actedAt === void 0 || isDeciding(draft, tabId)) setTimer(draft, tabId);
    else end(draft, tabId);
  }
  function hold(draft, tabId, request) {
    const replaced = draft.held.get(tabId);
    draft.held.set(tabId, request);
    if (replaced) {
      draft.effects.push({ type: "stopRequest", requestId: replaced.id });
      announceRelease(draft, replaced, true);
    }
    for (const id of request.deciders) {
      draft.effects.push({ type: "emit", tabId: id, event: { type: "held" } });
    }
  }
  function announceRelease(draft, { deciders }, stopped2) {
    for (const tabId of deciders.filter((id) => !isDeciding(draft, id))) {
      draft.effects.push({ type: "emit", tabId, event: { type: "released", stopped: stopped2 } });
    }
  }
  function forgetUserRequest(draft, tabId) {
    draft.userRequests.delete(tabId);
  }
  function noteActivity(draft, tabId, now) {
    if (!draft.guarded.has(tabId)) return;
    update3(draft, tabId, { activeAt: now });
    setTimer(draft, tabId);
  }
  function setTimer(draft, tabId) {
    draft.effects.push({ type: "setTimer", tabId, ms: GUARD_QUIET_MS });
  }
  function addHosts(draft, tabId, hosts) {
    if (hosts.length === 0) return;
    draft.shownHosts.set(tabId, union(draft.shownHosts.get(tabId), hosts));
    update3(draft, tabId, { hosts: union(draft.guarded.get(tabId)?.hosts, hosts) });
  }
  function update3(draft, tabId, changes) {
    const tab = draft.guarded.get(tabId);
    if (tab) draft.guarded.set(tabId, { ...tab, ...changes });
  }
  function relativesOf(state3, tabId) {
    const others = without(state3.families.find((tabs3) => tabs3.includes(tabId)) ?? [], tabId);
    return union(others.slice(0, 1), others.slice(-LATEST_RELATIVES));
  }
  function isCovered(state3, tabId) {
    return state3.guarded.has(tabId) || guardedRelatives(state3, tabId).length > 0;
  }
  function isDeciding(state3, tabId) {
    return [...state3.held.values()].some(({ deciders }) => deciders.includes(tabId));
  }
  function union(a, b) {
    return [.../* @__PURE__ */ new Set([...a ?? [], ...b])];
  }
  function without(tabIds, tabId) {
    return tabIds.filter((id) => id !== tabId);
  }

  // extension/worker/guard/adapter.ts
  var BROWSER = {
    checkpoint: location.origin + CHECKPOINT_PATH,
    // Some earlier versions accept a condition on headers, and then match every response.
    matchesResponseHeaders: Number(/Chrome\/(\d+)/.exec(navigator.userAgent)?.[1]) >= 128
  };
  var stoppers = /* @__PURE__ */ new Map();
  var tabCreations = /* @__PURE__ */ new Set();
  var ruleListeners = [];
  var timers = /* @__PURE__ */ new Map();
  var state2 = initialState(crypto.randomUUID());
  var started = start2();
  function currentState() {
    return state2;
  }
  function dispatch(event) {
    const hadRules = hasRules(state2);
    const next = step(state2, event);
    state2 = next.state;
    next.effects.forEach(perform);
    if (hadRules !== hasRules(state2)) for (const listener of ruleListeners) listener(!hadRules);
    if (hadRules || hasRules(state2)) syncRules().catch(console.error);
  }
  function onRules(listener) {
    ruleListeners.push(listener);
  }
  async function syncRules() {
    await started;
    await installRules(() => rulesFor(state2, BROWSER));
  }
  async function identifyTabs() {
    const tabIds = (await chrome.tabs.query({})).flatMap(({ id }) => id ?? []);
    await Promise.allSettled([chrome.runtime.getPlatformInfo(), ...tabCreations]);
    dispatch({ type: "identified", tabIds });
    return tabIds;
  }
  async function isExpressible(allowance) {
    const regex = regexOf(allowance);
    if (regex === void 0) return true;
    return (await chrome.declarativeNetRequest.isRegexSupported({ regex })).isSupported;
  }
  async function start2() {
    await Promise.all((await identifyTabs()).map(listFrames));
    await installRules(() => rulesFor(state2, BROWSER));
  }
  async function listFrames(tabId) {
    const urls = (await framesOf(tabId)).map(({ url }) => url);
    dispatch({ type: "framesListed", tabId, urls });
  }
  function perform(effect) {
    switch (effect.type) {
      case "setTimer": {
        clearTimeout(timers.get(effect.tabId));
        const timer2 = setTimeout(() => void onTimer2(effect.tabId), effect.ms);
        timers.set(effect.tabId, timer2);
        break;
      }
      case "clearTimer":
        clearTimeout(timers.get(effect.tabId));
        timers.delete(effect.tabId);
        break;
      case "listenForInput":
        setTimeout(listenForInput, 0, effect.tabId, effect.frame);
        break;
      case "setOwner":
        setOwner(effect.tabId, effect.owner);
        break;
      case "stopRequest":
        stoppers.get(effect.requestId)?.();
        break;
      case "emit":
        emit(effect.tabId, effect.event);
        break;
    }
  }
  async function onTimer2(tabId) {
    const timer2 = timers.get(tabId);
    const tab = await findTab(tabId);
    if (timers.get(tabId) !== timer2) return;
    const awaited = tab?.pendingUrl ? "response" : "load";
    const waiting = tab?.status === "loading" ? awaited : void 0;
    dispatch({ type: "timer", tabId, waiting, now: Date.now() });
  }
  onAnyTab((event, tabId) => {
    dispatch({ type: "tab", tabId, event, now: Date.now() });
    if (event.type === "committed" && event.frame === 0) void listFrames(tabId);
  });
  onInput((tabId, at) => {
    dispatch({ type: "userInput", tabId, at });
  });
  chrome.tabs.onCreated.addListener(({ id }) => {
    if (isGuarding(state2)) void identifyTabs();
    else if (id !== void 0) dispatch({ type: "identified", tabIds: [id] });
  });
  chrome.tabs.onReplaced.addListener((added) => {
    dispatch({ type: "identified", tabIds: [added] });
  });

  // extension/worker/guard/checkpoint.ts
  var lastRequestId = 0;
  self.addEventListener("fetch", (event) => {
    const fetch2 = event;
    if (fetch2.request.url.startsWith(BROWSER.checkpoint)) fetch2.respondWith(respond(fetch2.request));
  });
  onAnyTab((event, tabId) => {
    if (event.type !== "failed" || event.frame !== 0 || event.error === ABORTED) return;
    const redirected = parse(event.url);
    if (!redirected) return;
    const inherited = redirected.scope.type === "new" && currentState().guarded.has(tabId);
    const scope = inherited ? { type: "guarded", tabId } : redirected.scope;
    admit({ ...redirected, scope }, "GET").then((admitted) => admitted ? chrome.tabs.update(tabId, { url: redirected.url }) : void 0).catch(console.error);
  });
  function parse(address) {
    return parseCheckpointUrl(BROWSER.checkpoint, currentState().secret, address);
  }
  async function respond({ url: address, method }) {
    const redirected = parse(address);
    const admitted = redirected && await admit(redirected, method).catch(() => false);
    return admitted ? Response.redirect(redirected.url, 307) : new Response(null, { status: 204, headers: { "content-type": "text/html" } });
  }
  async function admit({ reason, scope, url }, method) {
    if (scope.type === "new") await identifyTabs();
    if (reason === "download") {
      if (await reportDownload(scope) || method !== "GET") return false;
    } else if (scope.type !== "new") {
      const undecided = decidersOf(currentState(), scope).filter(([, tab]) => {
        const decided = reason === "send" ? admittedNavigations(tab) : tab.guard.allowances;
        return !decided.some((allowance) => covers(allowance, url, method));
      });
      if (undecided.length > 0) return hold2(scope.tabId, undecided, url, method);
    }
    await syncRules();
    return true;
  }
  async function hold2(tabId, deciders, url, method) {
    const id = ++lastRequestId;
    const stopping = Promise.withResolvers();
    stoppers.set(id, () => {
      stopping.resolve(false);
    });
    dispatch({ type: "held", tabId, request: { id, deciders: deciders.map(([each]) => each) } });
    let stopped2 = true;
    try {
      for (const [, { guard }] of deciders) {
        const question = ask({ type: "navigation", guard: guard.id, url, method });
        const answer2 = await Promise.race([question, stopping.promise]);
        if (!answer2 || answer2.type !== "allow") {
          if (currentState().held.get(tabId)?.id === id) await closeIfFreshAndEmpty(tabId);
          return false;
        }
        const { allowance } = answer2;
        if (!covers(allowance, url, method) || !await isExpressible(allowance)) {
          stopped2 = false;
          return false;
        }
        dispatch({ type: "allowed", guardId: guard.id, allowance, line: { method, url } });
      }
      stopped2 = false;
      await syncRules();
      return true;
    } finally {
      stoppers.delete(id);
      dispatch({ type: "released", tabId, requestId: id, stopped: stopped2, now: Date.now() });
    }
  }
  async function reportDownload(scope) {
    const download = { type: "download" };
    if (scope.type === "new") {
      const tabIds2 = [...currentState().guarded.keys()];
      const closed = await Promise.all(tabIds2.map((tabId) => closeIfFreshAndEmpty(tabId, download)));
      return closed.includes(true);
    }
    const tabIds = decidersOf(currentState(), scope).map(([tabId]) => tabId);
    for (const tabId of /* @__PURE__ */ new Set([scope.tabId, ...tabIds])) emit(tabId, download);
    await closeIfFreshAndEmpty(scope.tabId);
    return true;
  }
  async function closeIfFreshAndEmpty(tabId, cause) {
    if (!currentState().guarded.get(tabId)?.fresh) return false;
    const { url = "" } = await chrome.tabs.get(tabId).catch(() => ({ url: "" }));
    if (!["", "about:blank"].includes(url) && !url.startsWith(BROWSER.checkpoint)) return false;
    if (cause) emit(tabId, cause);
    await chrome.tabs.remove(tabId).catch(() => void 0);
    return true;
  }

  // extension/worker/guard/index.ts
  async function withGuard(guarding, act2) {
    const { tabId, from, navigates = false } = guarding;
    const guard = await expressiblePart(guarding.guard);
    dispatch({ type: "begin", tabId, guard, from, navigates, now: Date.now() });
    try {
      await enforce(() => currentState().guarded.get(tabId)?.guard.id === guard.id);
      return await act2();
    } finally {
      dispatch({ type: "acted", tabId, guardId: guard.id, now: Date.now() });
    }
  }
  async function withGuardOnNewTab(given, create) {
    const guard = await expressiblePart(given);
    const creation = Promise.withResolvers();
    tabCreations.add(creation.promise);
    dispatch({ type: "creating", guardId: guard.id });
    let tabId;
    try {
      await enforce(() => currentState().pendingTabs.has(guard.id));
      tabId = await create();
      return tabId;
    } finally {
      dispatch({ type: "created", tabId, guard, now: Date.now() });
      tabCreations.delete(creation.promise);
      creation.resolve(void 0);
    }
  }
  function dropGuards() {
    dispatch({ type: "hostLost", secret: crypto.randomUUID() });
  }
  async function expressiblePart(guard) {
    const expressible = await Promise.all(guard.allowances.map(isExpressible));
    return { ...guard, allowances: guard.allowances.filter((_, index) => expressible[index]) };
  }
  async function enforce(isStillGuarded) {
    if (!hasSiteAccess()) throw new PageFault({ type: "unavailable", reason: "siteAccess" });
    try {
      await syncRules();
    } catch (error) {
      const message2 = `navigation cannot be guarded: ${String(error)}`;
      throw new PageFault({ type: "internal", message: message2 });
    }
    if (!isStillGuarded()) throw new PageFault({ type: "expired" });
  }

  // extension/worker/inject.ts
  var START_MS = READ_TIME_MS + 1500;
  var PING_MS2 = 1e3;
  var SELECT_MS = 12e3;
  var REPLY_MS = 400;
  var DRAG_MS = 4e3;
  var SUSPECT_MS = 250;
  async function inquire(tabId, pin, inquiry, deadline) {
    if (inquiry.type === "blobFrames") return blobChildren(tabId, pin.frame);
    const ask3 = (asked) => inject(tabId, pin, { type: "inquire", inquiry: asked }, deadline);
    const patienceMs = inquiry.type === "read" ? READ_TIME_MS : PING_MS2;
    if (pin.frame !== 0 && !await isResponsive(tabId, pin, patienceMs)) {
      throw new PageFault({ type: "unavailable", reason: "blocked" });
    }
    if (inquiry.type !== "changed" || inquiry.waitMs === 0) return ask3(inquiry);
    const until = Math.min(Date.now() + inquiry.waitMs, deadline - REPLY_MS);
    const atOnce = { ...inquiry, waitMs: 0 };
    if (await ask3(atOnce)) return true;
    const changed = await withDeadline(until, ask3(inquiry));
    return changed === TIMED_OUT ? ask3(atOnce) : changed;
  }
  async function inject(tabId, pin, job, deadline) {
    await checkNoDialog(tabId, pin);
    const startBy = Math.min(deadline, Date.now() + START_MS);
    const finishBy = Math.min(deadline, startBy + durationOf(job));
    const injection = new Injection(tabId, { pin, job, startBy, finishBy });
    const outcome = await injection.outcome();
    if ("value" in outcome) return outcome.value;
    const { fault, acted } = outcome.failure;
    const blocked2 = fault.type === "expired" && Date.now() < deadline;
    throw new PageFault(blocked2 ? { type: "unavailable", reason: "blocked" } : fault, acted);
  }
  var Injection = class {
    constructor(tabId, task) {
      this.tabId = tabId;
      this.task = task;
    }
    tabId;
    task;
    /** Whether the job, if it is an action, could have run by now. */
    #acted = "no";
    async outcome() {
      const { pin, finishBy } = this.task;
      const limit = finishBy + REPLY_MS;
      const left = Promise.withResolvers();
      const unsubscribe = onTab(this.tabId, (event) => {
        const replaced = event.type === "committed" && [0, pin.frame].includes(event.frame);
        if (replaced || event.type === "removed") setTimeout(left.resolve, REPLY_MS, TIMED_OUT);
      });
      try {
        const reply = Promise.race([this.#deliver(), left.promise]);
        let outcome = await withDeadline(Math.min(limit, Date.now() + SUSPECT_MS), reply);
        if (outcome === TIMED_OUT) {
          const obstacle = !changesPage(this.task.job) && await this.#obstacle();
          if (obstacle) return this.#failure(obstacle);
          outcome = await withDeadline(limit, reply);
        }
        if (outcome !== TIMED_OUT) return outcome;
        return this.#failure(await this.#obstacle() ?? { type: "unavailable", reason: "blocked" });
      } catch (error) {
        return this.#failure(await this.#obstacle() ?? refusal(error));
      } finally {
        unsubscribe();
      }
    }
    async #deliver() {
      const target = { tabId: this.tabId, frameIds: [this.task.pin.frame] };
      const { document } = this.task.pin;
      const task = JSON.stringify(this.task);
      const call = async (nonce) => {
        if (changesPage(this.task.job)) this.#acted = "unknown";
        const [reply] = await chrome.scripting.executeScript({
          target,
          injectImmediately: true,
          func: enter,
          args: [MOUNT, epoch(), nonce, document, task]
        });
        if (!reply?.result) throw new Error("the page gave no reply");
        if (reply.documentId === document) return JSON.parse(reply.result);
        return { failure: { fault: { type: "moved" }, acted: "no" } };
      };
      const first = await call("");
      if (!("nonce" in first)) return first;
      this.#acted = "no";
      await chrome.scripting.executeScript({ target, injectImmediately: true, files: ["page.js"] });
      const second = await call(first.nonce);
      return "nonce" in second ? { failure: { fault: { type: "moved" }, acted: "no" } } : second;
    }
    /** The reason why the document cannot answer, if Chrome knows one. */
    async #obstacle() {
      const { pin } = this.task;
      const [tab, frames] = await Promise.all([findTab(this.tabId), framesOf(this.tabId)]);
      if (!tab) return { type: "tabNotFound" };
      if (tab.discarded) return { type: "unavailable", reason: "discarded" };
      if (endedWithoutPage(tab)) return { type: "unavailable", reason: "errorPage" };
      if (!tab.url) return { type: "unavailable", reason: "loading" };
      if (tab.status === "unloaded") {
        return { type: "unavailable", reason: frames.length > 0 ? "crashed" : "discarded" };
      }
      const frame = frames.find((each) => each.frame === pin.frame);
      const unlisted = !frame && isBlob(pin.url);
      if (!unlisted && frame?.document !== pin.document) return { type: "moved" };
      if (frame?.failed) return { type: "unavailable", reason: "errorPage" };
      if (!await hasAccessTo(pin.origin)) return { type: "unavailable", reason: "siteAccess" };
      return tab.frozen ? { type: "unavailable", reason: "frozen" } : void 0;
    }
    #failure(fault) {
      return { failure: { fault, acted: this.#acted } };
    }
  };
  function enter(key, epoch2, nonce, document, task) {
    const world = globalThis;
    let mount = world[Symbol.for(key)];
    if (mount?.epoch !== epoch2) {
      mount = { epoch: epoch2, nonce: crypto.getRandomValues(new Uint32Array(4)).join() };
      world[Symbol.for(key)] = mount;
    }
    if (mount.nonce === nonce) mount.document = document;
    return mount.run && mount.document ? mount.run(task) : JSON.stringify({ nonce: mount.nonce });
  }
  function changesPage(job) {
    return job.type === "act" || job.type === "traverse";
  }
  function durationOf(job) {
    if (job.type === "inquire" && job.inquiry.type === "changed") return job.inquiry.waitMs;
    if (job.type === "inquire" && job.inquiry.type === "read") {
      return Math.max(0, job.inquiry.timeMs - READ_TIME_MS);
    }
    if (job.type === "act" && job.action.type === "drag") return DRAG_MS;
    if (job.type === "act" && job.action.type === "select") return SELECT_MS;
    return job.type === "act" && job.action.type === "sendPrompt" ? Infinity : 0;
  }
  function refusal(error) {
    const message2 = String(error);
    if (/cannot be scripted|cannot access/i.test(message2)) return { type: "restricted" };
    if (/error page/.test(message2)) return { type: "unavailable", reason: "errorPage" };
    if (/was removed|No frame with id|gave no reply/.test(message2)) return { type: "moved" };
    return { type: "internal", message: message2 };
  }

  // extension/worker/main-world.ts
  var LISTEN_MS = 1e4;
  function listenForScript(tabId, { frame }, element) {
    if (!element?.effects.on.script && !element?.effects.activates?.script) return null;
    const channel = crypto.randomUUID();
    chrome.scripting.executeScript({
      target: { tabId, frameIds: [frame] },
      world: "MAIN",
      injectImmediately: true,
      func: followOnce,
      args: [channel, LISTEN_MS]
    }).catch(() => void 0);
    return channel;
  }
  function followOnce(channel, listenMs) {
    const follow = (event) => {
      event.preventDefault();
      location.href = event.detail;
    };
    window.addEventListener(channel, follow, { once: true, signal: AbortSignal.timeout(listenMs) });
  }

  // extension/worker/navigation-tracker.ts
  var SLOW_MS = 8e3;
  var ANNOUNCED_MS = 1e3;
  var MARGIN_MS = 300;
  var NavigationTracker = class _NavigationTracker {
    /** Tracks the top frame and the frame that is acted on. */
    constructor(tabId, frame = 0) {
      this.tabId = tabId;
      this.frame = frame;
      this.#unsubscribe = onTab(tabId, (event) => {
        if ("frame" in event && event.frame !== 0 && event.frame !== frame) return;
        this.#note(event);
        this.#nextEvent.resolve(void 0);
        this.#nextEvent = Promise.withResolvers();
      });
    }
    tabId;
    frame;
    #frames = /* @__PURE__ */ new Map();
    #opened = [];
    #unsubscribe;
    #slowAt = Date.now() + SLOW_MS;
    #heldSince;
    #stopped = false;
    #removed = false;
    #download = false;
    #nextEvent = Promise.withResolvers();
    /** Whether any navigation began. */
    get navigated() {
      return this.#frames.size > 0;
    }
    /** Whether the top frame's request ended without a page, though the host did not stop it. */
    get aborted() {
      return !this.#stopped && this.#frames.get(0)?.result.type === "none";
    }
    /** Resolves once a navigation has begun, or the tab has gone. */
    async begun() {
      while (!this.navigated && !this.#removed) await this.#nextEvent.promise;
    }
    /** Notes a navigation that Chrome has accepted, since its first event may come late. */
    expect() {
      if (!this.#frames.has(0)) this.#note({ type: "started", frame: 0 });
    }
    /** Waits until the tab, and each tab that it opened, is usable, has failed or is slow. */
    async settle(deadline, announced = { leaving: false, opening: false }) {
      const last = deadline - MARGIN_MS;
      const beginBy = Math.min(last, Date.now() + ANNOUNCED_MS);
      const awaited = () => (announced.leaving || announced.opening) && this.#opened.length === 0 && (announced.opening || !this.navigated);
      while (awaited() && !this.#removed && Date.now() < beginBy) {
        await withDeadline(beginBy, this.#nextEvent.promise);
      }
      const { tab, navigation } = await this.#arrival(last);
      const opened = await Promise.all(this.#opened.map((tracker) => tracker.settle(deadline)));
      if (this.#download) throw new PageFault({ type: "download" }, "yes");
      return {
        tab: tab ? describe2(tab) : null,
        navigation,
        opened: opened.flatMap((child) => [child.tab ?? [], child.opened].flat()),
        outcome: null
      };
    }
    stop() {
      this.#unsubscribe();
      for (const tracker of this.#opened) tracker.stop();
    }
    async #arrival(last) {
      for (; ; ) {
        const nextEvent = this.#nextEvent;
        const limit = this.#heldSince === void 0 ? Math.min(last, this.#slowAt) : last;
        const late = Date.now() >= limit;
        if (late || !this.#underWay()) {
          const tab = await findTab(this.tabId);
          if (!tab) return { tab, navigation: { type: "none" } };
          const replaced = this.navigated && tab.status === "loading" && Boolean(tab.pendingUrl);
          const arrived = !replaced && !this.#underWay();
          if (arrived && (late || nextEvent === this.#nextEvent))
            return { tab, navigation: this.#result() };
          if (late) return { tab, navigation: { type: "loading" } };
        }
        await withDeadline(limit, nextEvent.promise);
      }
    }
    #underWay() {
      if (this.#removed) return false;
      const busy = [...this.#frames.values()].some(({ pending, parsing }) => pending || parsing);
      return busy || this.#heldSince !== void 0;
    }
    #result() {
      return (this.#frames.get(0) ?? this.#frames.get(this.frame))?.result ?? { type: "none" };
    }
    #note(event) {
      switch (event.type) {
        case "started":
          this.#progress(event.frame).pending = true;
          break;
        case "committed":
          if (event.frame === 0) this.#frames.delete(this.frame);
          this.#frames.set(event.frame, {
            pending: false,
            parsing: true,
            result: { type: "usable" }
          });
          break;
        case "rewritten":
          Object.assign(this.#progress(event.frame), { pending: false, result: { type: "usable" } });
          break;
        case "parsed":
        case "loaded": {
          const progress = this.#frames.get(event.frame);
          if (progress) progress.parsing = false;
          break;
        }
        case "failed": {
          const progress = this.#progress(event.frame);
          progress.pending = progress.parsing = false;
          if (event.error !== ABORTED) progress.result = { type: "failed", error: event.error };
          break;
        }
        case "idle":
          for (const progress of this.#frames.values()) progress.pending = progress.parsing = false;
          break;
        case "opened": {
          const tracker = new _NavigationTracker(event.child);
          if (event.url.startsWith("http")) tracker.expect();
          this.#opened.push(tracker);
          break;
        }
        case "removed":
          this.#removed = true;
          break;
        case "download":
          this.#download = true;
          break;
        case "held":
          this.#heldSince ??= Date.now();
          break;
        case "released":
          this.#slowAt += Date.now() - (this.#heldSince ?? Date.now());
          this.#heldSince = void 0;
          this.#stopped ||= event.stopped;
          break;
      }
    }
    #progress(frame) {
      let progress = this.#frames.get(frame);
      if (!progress) {
        progress = { pending: false, parsing: false, result: { type: "none" } };
        this.#frames.set(frame, progress);
      }
      return progress;
    }
  };

  // extension/worker/actions.ts
  function act(command, deadline) {
    const { pin, element, action, guard } = command;
    const tabId = idOf(command.tab);
    return tracking(tabId, pin.frame, async (tracker) => {
      const acting = withGuard({ tabId, guard, from: pin.origin }, async () => {
        const scriptChannel = listenForScript(tabId, pin, element);
        const job = { type: "act", element, action, scriptChannel };
        return await inject(tabId, pin, job, deadline);
      });
      const outcome = await unlessDialog(tabId, pin, acting);
      if (outcome.leaving) await checkLeaving(tabId, tracker);
      return { ...await tracker.settle(deadline, outcome), outcome };
    });
  }
  function navigate(command, deadline) {
    const { tab, expectedUrl, url, guard } = command;
    return load2(idOf(tab), guard, expectedUrl, deadline, async () => {
      const { id } = await getTabAt(tab, expectedUrl);
      checkDeadline(deadline);
      await chrome.tabs.update(id, { url });
    });
  }
  async function history(command, deadline) {
    const { pin, to, guard } = command;
    const tabId = idOf(command.tab);
    if (to === "reload") {
      return load2(tabId, guard, pin.origin, deadline, async () => {
        await checkTop(tabId, pin);
        checkDeadline(deadline);
        await chrome.tabs.reload(tabId);
      });
    }
    return tracking(tabId, 0, async (tracker) => {
      const before = await framesOf(tabId);
      const leaving = await withGuard(
        { tabId, guard, from: pin.origin },
        () => traverse(tabId, pin, to, deadline)
      );
      if (leaving) await checkLeaving(tabId, tracker);
      const settled = await tracker.settle(deadline, { leaving, opening: false });
      if (tracker.navigated) return settled;
      const after = await framesOf(tabId);
      const moved = ({ frame, url }) => before.some((earlier) => earlier.frame === frame && earlier.url !== url);
      if (after.some(moved)) return { ...settled, navigation: { type: "usable" } };
      throw new PageFault({ type: "noHistory" }, after.length === 1 ? "no" : "unknown");
    });
  }
  async function open2(command, deadline) {
    const { url, active, owner, guard } = command;
    const tabId = await withGuardOnNewTab(guard, async () => {
      checkDeadline(deadline);
      const created2 = await createTab(url, active);
      setOwner(created2, owner);
      return created2;
    });
    return tracking(tabId, 0, async (tracker) => {
      tracker.expect();
      const settled = await tracker.settle(deadline);
      if (!settled.tab) throw new PageFault({ type: "tabNotFound" }, "yes");
      return failIfAborted(settled, tracker);
    });
  }
  async function wake({ tab, expectedUrl, guard }, deadline) {
    const { id, discarded, status: status2 } = await getTabAt(tab, expectedUrl);
    if (!discarded && status2 !== "unloaded")
      return tracking(id, 0, (tracker) => tracker.settle(deadline));
    return load2(id, guard, expectedUrl, deadline, async () => {
      checkDeadline(deadline);
      await chrome.tabs.reload(id);
    });
  }
  async function activate(command, deadline) {
    const { tab, expectedUrl, guard } = command;
    const tabId = idOf(tab);
    return tracking(tabId, 0, async (tracker) => {
      await withGuard({ tabId, guard, from: expectedUrl }, async () => {
        const { windowId } = await getTabAt(tab, expectedUrl);
        checkDeadline(deadline);
        await Promise.all([
          chrome.tabs.update(tabId, { active: true }),
          chrome.windows.update(windowId, { focused: true })
        ]);
      });
      return tracker.settle(deadline);
    });
  }
  async function tracking(tabId, frame, run) {
    const tracker = new NavigationTracker(tabId, frame);
    try {
      return await run(tracker);
    } finally {
      tracker.stop();
    }
  }
  function load2(tabId, guard, from, deadline, start3) {
    return tracking(tabId, 0, async (tracker) => {
      await withGuard({ tabId, guard, from, navigates: true }, start3);
      await checkLeaving(tabId, tracker);
      tracker.expect();
      return failIfAborted(await tracker.settle(deadline), tracker);
    });
  }
  function failIfAborted(settled, tracker) {
    const aborted = settled.navigation.type === "none" && tracker.aborted;
    return aborted ? { ...settled, navigation: { type: "failed", error: ABORTED } } : settled;
  }
  async function traverse(tabId, pin, to, deadline) {
    try {
      const job = { type: "traverse", delta: to === "back" ? -1 : 1 };
      return await inject(tabId, pin, job, deadline) === true;
    } catch (error) {
      const fault = error instanceof PageFault ? error.fault : void 0;
      if (fault?.type !== "unavailable" || !["errorPage", "crashed"].includes(fault.reason)) {
        throw error;
      }
      await checkTop(tabId, pin);
      await (to === "back" ? chrome.tabs.goBack(tabId) : chrome.tabs.goForward(tabId)).catch(() => {
        throw new PageFault(fault);
      });
      return true;
    }
  }
  async function checkTop(tabId, pin) {
    const [top] = (await locateById(tabId)).frames;
    if (top?.document !== pin.document || top.url !== pin.url) throw new PageFault({ type: "moved" });
  }
  async function createTab(url, active) {
    const window2 = await chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(() => void 0);
    const tab = window2 ? await chrome.tabs.create({ url, active, windowId: window2.id }) : (await chrome.windows.create({ url, focused: active }))?.tabs?.[0];
    if (tab?.id === void 0) throw new Error("Chrome opened no tab");
    return tab.id;
  }

  // extension/worker/capture.ts
  var INTERVAL_MS = 550;
  var CAPTURE_MS = 4e3;
  var QUALITY = 80;
  var nextTurn = 0;
  async function capture(command, deadline) {
    const tabId = idOf(command.tab);
    await check(command);
    await takeTurn(deadline);
    const changes = { moved: false, subframes: [], windows: /* @__PURE__ */ new Set() };
    const onActivated = ({ windowId }) => {
      changes.windows.add(windowId);
    };
    chrome.tabs.onActivated.addListener(onActivated);
    const unsubscribe = onTab(tabId, (event) => {
      if (event.type === "committed" && event.frame !== 0) changes.subframes.push(event.url);
      else if (event.type === "committed" || event.type === "rewritten") changes.moved = true;
    });
    try {
      const { tab, top } = await check(command);
      const { origin } = new URL(top.url);
      const pin = {
        frame: 0,
        document: top.document,
        url: top.url,
        origin,
        hide: [],
        childless: false
      };
      const showsPdf = await inject(tabId, pin, { type: "paint" }, deadline);
      const taking = chrome.tabs.captureVisibleTab(tab.windowId, {
        format: "jpeg",
        quality: QUALITY
      });
      const image = await withDeadline(Math.min(deadline, Date.now() + CAPTURE_MS), taking);
      const after = await check(command);
      const isViewers = (url) => showsPdf === true && (url === top.url || url.startsWith("chrome-extension://"));
      if (changes.moved || !changes.subframes.every(isViewers))
        throw new PageFault({ type: "moved" });
      const switched = changes.windows.has(tab.windowId) || after.tab.windowId !== tab.windowId;
      if (image === TIMED_OUT || switched) {
        throw new PageFault({ type: "unavailable", reason: "background" });
      }
      return { jpeg: image.slice(image.indexOf(",") + 1) };
    } finally {
      chrome.tabs.onActivated.removeListener(onActivated);
      unsubscribe();
    }
  }
  async function check(command) {
    const [tab, { frames }] = await Promise.all([
      getTabAt(command.tab, command.expectedUrl),
      locate2(command.tab)
    ]);
    if (!tab.active) throw new PageFault({ type: "unavailable", reason: "background" });
    const decided = new Set(command.documents);
    const [top] = frames;
    if (!top || frames.length !== decided.size || frames.some((f) => !decided.has(f.document))) {
      throw new PageFault({ type: "moved" });
    }
    return { tab, top };
  }
  async function takeTurn(deadline) {
    const wait = nextTurn - Date.now();
    checkDeadline(deadline - Math.max(wait, 0));
    nextTurn = Math.max(nextTurn, Date.now()) + INTERVAL_MS;
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
  }

  // extension/worker/guard/request-log.ts
  var STATUS_MS = 1e3;
  var MARGIN_MS2 = 300;
  var MAX_ENTRIES = 50;
  var MAX_URL = 2e4;
  var SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];
  var logs = /* @__PURE__ */ new Map();
  var RequestLog = class {
    constructor(guardId) {
      this.guardId = guardId;
      logs.set(guardId, this);
    }
    guardId;
    /** By Chrome's request id. */
    entries = /* @__PURE__ */ new Map();
    /** The requests so far, once each has its status or a short time has passed. */
    async take(deadline) {
      await chrome.runtime.getPlatformInfo();
      const ended = Promise.all([...this.entries.values()].map((entry) => entry.ended.promise));
      await withDeadline(Math.min(deadline - MARGIN_MS2, Date.now() + STATUS_MS), ended);
      const entries2 = [...this.entries.values()];
      this.entries.clear();
      return entries2.filter(({ line, blocked: blocked2 }) => blocked2 || !SAFE_METHODS.includes(line.method)).map(({ line, source, status: status2, blocked: blocked2 }) => ({ line, source, status: status2, blocked: blocked2 }));
    }
    /** A command that failed has no reply to carry its blocked requests, so they are reported here. */
    close() {
      logs.delete(this.guardId);
      for (const { line, blocked: blocked2 } of this.entries.values()) if (blocked2) report(this.guardId, line);
    }
  };
  function onRequest(details) {
    const line = lineOf(details);
    for (const [tabId, tab] of guardedSenders(details)) {
      noteStart(details.requestId, tabId, details.type);
      const isAdmitted = tab.guard.requests.admitted.some((each) => isRepeat(each, line, Date.now()));
      if (isAdmitted && details.type !== "main_frame")
        dispatch({ type: "admissionUsed", tabId, line, now: Date.now() });
      const entries2 = logs.get(tab.guard.id)?.entries;
      const matters = !SAFE_METHODS.includes(line.method) || isOurs(details, tabId, tab);
      if (!entries2 || !matters || entries2.has(details.requestId) || entries2.size >= MAX_ENTRIES)
        continue;
      const ended = Promise.withResolvers();
      entries2.set(details.requestId, {
        line,
        source: sourceOf(details),
        status: null,
        blocked: false,
        ended
      });
    }
  }
  function onResponse({ requestId, statusCode }) {
    for (const { entries: entries2 } of logs.values()) {
      const entry = entries2.get(requestId);
      if (entry) entry.status ??= statusCode;
      entry?.ended.resolve(void 0);
    }
  }
  function onError(details) {
    const isBlocked = details.error === "net::ERR_BLOCKED_BY_CLIENT" && details.type !== "main_frame";
    if (isBlocked) onBlocked(details);
    noteEnd(details);
    for (const { entries: entries2 } of logs.values()) {
      const entry = entries2.get(details.requestId);
      entry?.ended.resolve(void 0);
      if (entry?.status === null && !entry.blocked) entries2.delete(details.requestId);
    }
  }
  function onBlocked(details) {
    const [line, now] = [lineOf(details), Date.now()];
    const workerHost = details.tabId === NO_TAB ? hostsOf(details.initiator ?? "")[0] : void 0;
    const request = { line, at: now, triedAt: now, workerHost };
    const retriedIn = [...currentState().stopped.keys()].filter((tabId) => isRetry(details, tabId));
    const senders = guardedSenders(details).filter(([tabId, tab]) => isOurs(details, tabId, tab));
    for (const [tabId, { guard }] of senders) {
      const entries2 = logs.get(guard.id)?.entries;
      const ended = entries2?.get(details.requestId)?.ended ?? Promise.withResolvers();
      if (entries2)
        entries2.set(details.requestId, {
          line,
          source: sourceOf(details),
          status: null,
          blocked: true,
          ended
        });
      else if (!retriedIn.includes(tabId)) report(guard.id, line);
    }
    for (const tabId of /* @__PURE__ */ new Set([...retriedIn, ...senders.map(([each]) => each)])) {
      dispatch({ type: "blocked", tabId, request });
    }
  }
  function isOurs(details, tabId, { guard }) {
    const line = lineOf(details);
    return guard.requests.blocks.some((filter) => matchesFilter(filter, line)) || isRetry(details, tabId);
  }
  function isRetry(details, tabId) {
    const stopped2 = [tabId, NO_TAB].includes(details.tabId) && currentState().stopped.get(tabId);
    return (stopped2 || []).some(({ line, at }) => isRepeat(line, lineOf(details), at));
  }
  function guardedSenders({ tabId, initiator = "" }) {
    const sends = ([id, { hosts }]) => tabId === NO_TAB ? hostsOf(initiator).some((host2) => hosts.some((shown2) => isWithin(host2, shown2))) : tabId === id;
    return [...currentState().guarded].filter(sends);
  }
  function lineOf({ method, url }) {
    return { method, url: url.slice(0, MAX_URL) };
  }
  function sourceOf({ type, documentId }) {
    if (type === "main_frame") return { type: "tab" };
    return documentId ? { type: "document", id: documentId } : { type: "other" };
  }
  function report(guard, request) {
    void ask({ type: "blocked", guard, request });
  }
  onRules((any) => {
    const { onBeforeRequest, onHeadersReceived, onCompleted, onErrorOccurred } = chrome.webRequest;
    const filter = { urls: ["http://*/*", "https://*/*"] };
    if (any) {
      onBeforeRequest.addListener(onRequest, filter);
      onHeadersReceived.addListener(onResponse, filter);
      onCompleted.addListener(noteEnd, filter);
      onErrorOccurred.addListener(onError, filter);
    } else {
      onBeforeRequest.removeListener(onRequest);
      onHeadersReceived.removeListener(onResponse);
      onCompleted.removeListener(noteEnd);
      onErrorOccurred.removeListener(onError);
      forgetRequests();
    }
  });

  // extension/worker/long-urls.ts
  var DIGEST_PREFIX = "sha256:";
  async function expandUrlDigest(command) {
    if ("expectedUrl" in command && command.expectedUrl.startsWith(DIGEST_PREFIX)) {
      const { tab } = await locate2(command.tab);
      return { ...command, expectedUrl: await verified(tab.url, command.expectedUrl) };
    }
    if ("pin" in command && command.pin.url.startsWith(DIGEST_PREFIX)) {
      const { pin } = command;
      const frame = (await locate2(command.tab)).frames.find((each) => each.frame === pin.frame);
      return { ...command, pin: { ...pin, url: await verified(frame?.url, pin.url) } };
    }
    return command;
  }
  async function verified(url, digest) {
    if (url === void 0 || await digestOf(url) !== digest) throw new PageFault({ type: "moved" });
    return url;
  }
  async function digestOf(url) {
    const bytes = new Uint8Array(
      await crypto.subtle.digest("SHA-256", new TextEncoder().encode(url))
    );
    return DIGEST_PREFIX + Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  // extension/worker/commands.ts
  async function execute(command, deadline) {
    try {
      checkDeadline(deadline);
      const value = await observed(await expandUrlDigest(command), deadline);
      await save();
      return { value };
    } catch (error) {
      return { failure: failureOf(error, command) };
    }
  }
  function failureOf(error, command) {
    if (error instanceof PageFault) return { fault: error.fault, acted: error.acted };
    const readOnly = ["tabs", "locate", "inquire", "capture"].includes(command.type);
    const message2 = String(error).slice(0, 500).toWellFormed();
    const fault = /No tab with id/.test(message2) ? { type: "tabNotFound" } : { type: "internal", message: message2 };
    return { fault, acted: readOnly ? "no" : "unknown" };
  }
  async function observed(command, deadline) {
    if (!("guard" in command)) return dispatch2(command, deadline);
    const log = new RequestLog(command.guard.id);
    try {
      const settled = await dispatch2(command, deadline);
      return { ...settled, requests: await log.take(deadline) };
    } finally {
      log.close();
    }
  }
  function dispatch2(command, deadline) {
    switch (command.type) {
      case "tabs":
        return listTabs(command.current);
      case "locate":
        return locate2(command.tab);
      case "inquire":
        return inquire(idOf(command.tab), command.pin, command.inquiry, deadline);
      case "act":
        return act(command, deadline);
      case "navigate":
        return navigate(command, deadline);
      case "history":
        return history(command, deadline);
      case "open":
        return open2(command, deadline);
      case "wake":
        return wake(command, deadline);
      case "activate":
        return activate(command, deadline);
      case "close":
        return close2(command.tab, command.expectedUrl, deadline);
      case "capture":
        return capture(command, deadline);
    }
  }

  // extension/worker/session.ts
  var VERSION = chrome.runtime.getManifest().version;
  var NO_STATUS = { endpoint: null, problems: [], paused: false, prompts: [] };
  var host;
  var status = NO_STATUS;
  var loss;
  var profile = "default";
  var onChange2 = () => void 0;
  async function startSession(listener) {
    onChange2 = listener;
    watchActivity(listener);
    const [stored] = await Promise.all([
      chrome.storage.local.get("profile"),
      keepStorageFromPages(),
      watchSiteAccess(listener),
      loaded
    ]);
    if (typeof stored.profile === "string" && PROFILE_NAME.test(stored.profile)) {
      profile = stored.profile;
    }
    start({ message, lost });
  }
  function view2() {
    const problems = [...ownProblems(), ...status.problems];
    return {
      status: { ...status, problems },
      connected: host !== void 0,
      profile,
      activity: currentActivity()
    };
  }
  async function rename(name) {
    await chrome.storage.local.set({ profile: name });
    profile = name;
    await greet();
    onChange2();
  }
  async function keepStorageFromPages() {
    try {
      await chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" });
    } catch {
    }
  }
  function message(received) {
    switch (received.type) {
      case "hello":
        dropGuards();
        host = { version: received.version, run: runNumber(received.freshRun) };
        loss = void 0;
        void greet().then(reloadIfStale);
        break;
      case "reload":
        void reload();
        break;
      case "request":
        void serve(received);
        break;
      case "status":
        status = received.status;
        if (status.paused) clearActivity();
        onChange2();
        break;
    }
  }
  function lost(reason) {
    dropGuards();
    clearActivity();
    host = void 0;
    status = NO_STATUS;
    loss = reason;
    onChange2();
  }
  async function greet() {
    if (!host) return;
    const send = sender();
    const { run } = host;
    await save();
    send({ hello: { version: VERSION, extensionId: chrome.runtime.id, profile, run } });
  }
  async function serve(request) {
    const { id, command, deadline, client } = request;
    const send = sender();
    if (client) noteCommand(client, command);
    const result = await execute(command, deadline);
    if (command.type === "open" && "value" in result && !status.paused)
      noteOpened(command.owner, result.value);
    try {
      send("value" in result ? { reply: { id, ...result } } : { failure: { id, ...result } });
    } catch (error) {
      const cause = `the reply is larger than Chrome can send (${String(error)})`;
      send({ failure: { id, failure: failureOf(cause, command) } });
    }
  }
  async function reloadIfStale() {
    if (!host || host.version === VERSION) return;
    onChange2();
    const response = await fetch(chrome.runtime.getURL("manifest.json"), { cache: "no-store" });
    const onDisk = await response.json();
    if (onDisk.version !== VERSION) await reload();
  }
  async function reload() {
    dropGuards();
    await carryOverReload();
    chrome.runtime.reload();
  }
  function ownProblems() {
    const problems = hasSiteAccess() ? [] : [SITE_ACCESS];
    if (loss !== void 0) problems.push(explainLoss(loss));
    return problems;
  }
  function explainLoss(reason) {
    if (/not found/i.test(reason)) {
      return {
        what: "The gateway is not installed for this browser.",
        fix: "Run `chrome-browser-mcp setup` in a terminal."
      };
    }
    if (/forbidden|disabled by the system administrator/i.test(reason)) {
      return {
        what: "Chrome does not let this extension start the gateway.",
        fix: "Run `chrome-browser-mcp setup`. On a managed browser, ask the administrator to allow its native messaging host."
      };
    }
    return {
      what: `The gateway is not running. Chrome says: ${reason}`,
      fix: "It restarts by itself. If this stays, run `chrome-browser-mcp verify` to see why."
    };
  }

  // extension/worker/show-control.ts
  var TIMEOUT_MS = 5e3;
  var GONE = { type: "refused", message: "The page no longer shows this control." };
  async function showControl(promptId) {
    const control = view2().status.prompts.find(({ id }) => id === promptId)?.control;
    if (!control) return GONE;
    try {
      const { id, windowId } = await getTab(idOf(control.tab));
      await chrome.tabs.update(id, { active: true });
      await chrome.windows.update(windowId, { focused: true });
      await raiseApprovalWindow();
      await inject(
        id,
        control.pin,
        { type: "outline", handle: control.handle },
        Date.now() + TIMEOUT_MS
      );
      return { type: "done", note: null };
    } catch (error) {
      return error instanceof PageFault ? GONE : { type: "refused", message: String(error) };
    }
  }

  // extension/worker/ui-requests.ts
  var DONE = { type: "done", note: null };
  var ports = /* @__PURE__ */ new Set();
  function showInPages(current) {
    for (const port2 of ports) post(port2, { view: current });
  }
  chrome.runtime.onConnect.addListener((port2) => {
    const page = pageOf(port2.sender);
    if (!page) {
      port2.disconnect();
      return;
    }
    ports.add(port2);
    port2.onDisconnect.addListener(() => ports.delete(port2));
    port2.onMessage.addListener(({ id, request }) => {
      void answer(page, request).then((given) => {
        if (ports.has(port2)) post(port2, { id, answer: given });
      });
    });
    post(port2, { view: view2() });
    connect();
  });
  function pageOf(sender2) {
    if (sender2?.origin !== location.origin) return void 0;
    return [APPROVAL_PAGE, POPUP_PAGE, WELCOME_PAGE].find(
      (page) => sender2.url === chrome.runtime.getURL(page)
    );
  }
  async function answer(page, request) {
    const allowed = ["decide", "showControl"].includes(request.type) ? APPROVAL_PAGE : POPUP_PAGE;
    if (page !== allowed) {
      return { type: "refused", message: "This page may not do that." };
    }
    switch (request.type) {
      case "rename":
        if (!PROFILE_NAME.test(request.profile)) return { type: "refused", message: PROFILE_RULE };
        await rename(request.profile);
        return DONE;
      case "review":
        await raiseApprovalWindow();
        return DONE;
      case "showControl":
        return showControl(request.prompt);
      default:
        return await ask({ type: "ui", request }) ?? {
          type: "refused",
          message: "The gateway is not running."
        };
    }
  }
  function post(port2, message2) {
    port2.postMessage(message2);
  }

  // extension/worker/welcome.ts
  chrome.runtime.onInstalled.addListener(({ reason }) => {
    if (reason === "install" && !navigator.userAgent.includes("HeadlessChrome")) void welcome();
  });
  async function welcome() {
    const { welcomed } = await chrome.storage.local.get("welcomed");
    if (welcomed) return;
    await chrome.tabs.create({ url: WELCOME_PAGE });
    await chrome.storage.local.set({ welcomed: true });
  }

  // extension/worker/main.ts
  void startSession(() => {
    const current = view2();
    showInPages(current);
    showPrompts(current.status.prompts);
    showBadge(current);
  });
})();
