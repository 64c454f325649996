"use strict";
(() => {
  // extension/shared/ui-protocol.ts
  var APPROVAL_PAGE = "approval.html";
  var POPUP_PAGE = "popup.html";
  var PROFILE_NAME = /^[a-z0-9_-]{1,32}$/;
  var PROFILE_RULE = "Use 1 to 32 lower-case letters, digits, - or _.";

  // extension/worker/approval-window.ts
  var SIZE = { width: 480, height: 680 };
  var INSET = 24;
  var known;
  var queue = Promise.resolve();
  var created;
  function showPrompts(prompts) {
    const before = known;
    known = new Set(prompts.map(({ id }) => id));
    if (prompts.some(({ id }) => !before?.has(id))) void inTurn(() => open(false));
    else if (prompts.length === 0 && before?.size !== 0) void inTurn(close);
  }
  function raiseApprovalWindow() {
    return inTurn(() => open(true));
  }
  function inTurn(step) {
    queue = queue.then(step).catch(console.error);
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
    const window = await chrome.windows.create({ ...options, ...await corner() }).catch(() => chrome.windows.create(options));
    created = window?.tabs?.[0]?.id;
  }
  async function close() {
    const tabs2 = await approvalTabs();
    if (!known?.size) await chrome.tabs.remove(tabs2.flatMap(({ id }) => id ?? []));
  }
  async function approvalTabs() {
    const url = chrome.runtime.getURL(APPROVAL_PAGE);
    const tabs2 = await chrome.tabs.query({ windowType: "popup" });
    return tabs2.filter((tab) => tab.id === created || tab.url === url);
  }
  async function corner() {
    const { left, top, width } = await chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(() => ({}));
    if (left === void 0 || top === void 0 || width === void 0) return {};
    return { left: left + width - SIZE.width - INSET, top: top + 3 * INSET };
  }

  // extension/worker/badge.ts
  var NAME = chrome.runtime.getManifest().name;
  var shown;
  function showBadge(view2) {
    const { text, color, note } = badgeOf(view2);
    if (note === shown) return;
    shown = note;
    void chrome.action.setBadgeText({ text });
    void chrome.action.setBadgeBackgroundColor({ color });
    void chrome.action.setBadgeTextColor({ color: "#ffffff" });
    void chrome.action.setTitle({ title: `${NAME}: ${note}` });
  }
  function badgeOf({ status: status2, connected }) {
    const [problem] = status2.problems;
    const waiting = status2.prompts.length;
    if (problem) return { text: "!", color: "#c5221f", note: problem.what };
    if (status2.paused) return { text: "off", color: "#5f6368", note: "paused" };
    if (waiting > 0) {
      return { text: String(waiting), color: "#b45309", note: `${waiting} waiting for your answer` };
    }
    return { text: "", color: "#5f6368", note: connected ? "ready" : "starting" };
  }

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
  var conversation = 0;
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
      endConversation();
      handlers?.lost(reason);
      if (Date.now() - openedAt > STABLE_MS) failures = 0;
      const pause = BACKOFF_MS[failures++];
      if (pause !== void 0) retry = setTimeout(connect, pause);
    });
  }
  function sender() {
    const current = conversation;
    return (message2) => {
      if (current === conversation) port?.postMessage(message2);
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
    if (message2.type === "hello") endConversation();
    handlers?.message(message2);
  }
  function endConversation() {
    conversation++;
    for (const resolve of questions.values()) resolve(void 0);
    questions.clear();
  }
  chrome.alarms.onAlarm.addListener(connect);
  chrome.runtime.onStartup.addListener(connect);

  // extension/worker/access.ts
  var SITE_ACCESS = {
    what: "Chrome limits this extension to some sites.",
    fix: "In chrome://extensions, open its details and set Site access to \u201COn all sites\u201D."
  };
  var granted = true;
  function hasSiteAccess() {
    return granted;
  }
  async function mayEnter(origin) {
    return granted || chrome.permissions.contains({ origins: [`${origin}/*`] }).catch(() => false);
  }
  function watchSiteAccess(onChange2) {
    const refresh = async () => {
      granted = await chrome.permissions.contains({ origins: ["http://*/*", "https://*/*"] });
      onChange2();
    };
    chrome.permissions.onAdded.addListener(() => void refresh());
    chrome.permissions.onRemoved.addListener(() => void refresh());
    return refresh();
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

  // extension/shared/wire.ts
  var READ_TIME_MS = 2500;
  var GUARD_QUIET_MS = 3e3;
  var GUARD_REQUEST_MS = 12e4;
  var GUARD_LOAD_MS = 1e4;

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
    const { tabs: tabs2, ...rest } = registry ?? (sameBrowser ? carried.registry : snapshot());
    state = { ...rest, epoch: registry?.epoch ?? crypto.randomUUID() };
    for (const [id, entry] of tabs2) put(id, entry);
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

  // extension/worker/time.ts
  var LATE = /* @__PURE__ */ Symbol("late");
  async function by(time, promise) {
    let timer;
    const late = new Promise((resolve) => {
      timer = setTimeout(resolve, time - Date.now(), LATE);
    });
    try {
      return await Promise.race([promise, late]);
    } finally {
      clearTimeout(timer);
    }
  }
  function checkDeadline(deadline) {
    if (Date.now() > deadline) throw new PageFault({ type: "expired" });
  }

  // extension/worker/tabs.ts
  var MAX_TITLE = 4096;
  var CLOSE_MS = 4e3;
  async function listTabs(withCurrent) {
    const [all, window] = await Promise.all([
      chrome.tabs.query({}),
      withCurrent ? chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(() => void 0) : void 0
    ]);
    const tabs2 = all.filter(isReachable).sort((a, b) => a.windowId - b.windowId || a.index - b.index).map(describe);
    const current = tabs2.find((tab) => tab.active && tab.windowId === window?.id);
    return { tabs: tabs2, current: current?.key ?? null, focusedAt: focusedAt() };
  }
  async function locate(key) {
    const tabId = idOf(key);
    const [tab, frames] = await Promise.all([getTab(tabId), framesOf(tabId)]);
    return { tab: describe(tab), frames: tab.discarded || !tab.url ? [] : frames };
  }
  async function close2(key, expectedUrl, deadline) {
    const { id } = await tabAsSeen(key, expectedUrl);
    if (await by(Math.min(deadline, Date.now() + CLOSE_MS), chrome.tabs.remove(id)) === LATE) {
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
  async function tabAsSeen(key, expectedUrl) {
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
  function describe(tab) {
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

  // extension/worker/guard/rules.ts
  var PRIORITY = { newTabs: 1, tab: 3 };
  var ABOVE_PASSES = 4;
  var ENDS = { path: ["?", "#"], exact: ["#"] };
  var SPECIAL = /[*^|]/g;
  var SEES_HEADERS = Number(/Chrome\/(\d+)/.exec(navigator.userAgent)?.[1]) >= 128;
  var FILE_HEADERS = [
    { header: "content-disposition", values: ["attachment*"] },
    {
      header: "content-type",
      values: ["application/octet-stream*", "application/zip*", "text/csv*"]
    }
  ];
  var installed = /* @__PURE__ */ new Map();
  var lastId = 0;
  var cleared = false;
  var queue2 = Promise.resolve();
  async function openingOf(pass) {
    const methods = takesPost(pass) ? {} : { requestMethods: ["get"] };
    const conditions = await urlConditionsOf(pass);
    return { pass, conditions: conditions.map((condition) => ({ ...condition, ...methods })) };
  }
  function admits({ pass, conditions }, url, method) {
    const prefix = prefixOf(pass);
    if (conditions.length === 0 || !url.startsWith(prefix)) return false;
    if (method !== "GET" && !takesPost(pass)) return false;
    return pass.type === "origin" || url === prefix || ENDS[pass.type].includes(url.charAt(prefix.length));
  }
  async function urlConditionsOf(pass) {
    const prefix = prefixOf(pass);
    if (pass.type === "exact" || prefix.search(SPECIAL) < 0) {
      const ends = pass.type === "origin" ? [""] : ["|", ...ENDS[pass.type]];
      return ends.map((end3) => ({ urlFilter: `|${prefix.replace(SPECIAL, "^")}${end3}` }));
    }
    const end2 = pass.type === "path" ? "([?#]|$)" : "";
    const regex = `^${prefix.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}${end2}`;
    const { isSupported } = await chrome.declarativeNetRequest.isRegexSupported({ regex });
    return isSupported ? [{ regexFilter: regex }] : [];
  }
  function takesPost(pass) {
    return pass.type === "origin" || pass.post;
  }
  function detour(kind, scope, checkpoint) {
    return {
      priority: PRIORITY[kind],
      action: { type: "redirect", redirect: { regexSubstitution: `${checkpoint}\\0` } },
      condition: { ...scope, regexFilter: "^https?://.*", resourceTypes: ["main_frame"] }
    };
  }
  function refuseFiles(kind, scope, checkpoint) {
    const headers = {
      responseHeaders: FILE_HEADERS,
      excludedResponseHeaders: [{ header: "location" }]
    };
    const rule = detour(kind, { ...scope, ...headers }, checkpoint);
    return SEES_HEADERS ? [{ ...rule, priority: PRIORITY[kind] + ABOVE_PASSES }] : [];
  }
  function allow(kind, scope, openings) {
    return openings.flatMap((opening) => opening.conditions).map((condition) => ({
      priority: PRIORITY[kind] + 1,
      action: { type: "allow" },
      condition: {
        ...scope,
        ...condition,
        isUrlFilterCaseSensitive: true,
        resourceTypes: ["main_frame"]
      }
    }));
  }
  function install(wanted) {
    const done = queue2.then(() => update2(wanted()));
    queue2 = done.catch(() => void 0);
    return done;
  }
  async function update2(wanted) {
    const rules2 = new Map(wanted.map((rule) => [JSON.stringify(rule), rule]));
    const stale = [...installed].filter(([json]) => !rules2.has(json));
    const fresh = [...rules2].filter(([json]) => !installed.has(json)).map(([json, rule]) => ({ json, rule: { ...rule, id: ++lastId } }));
    const inherited = cleared ? [] : await chrome.declarativeNetRequest.getSessionRules();
    const removeRuleIds = [...stale.map(([, id]) => id), ...inherited.map(({ id }) => id)];
    if (removeRuleIds.length + fresh.length > 0) {
      const addRules = fresh.map(({ rule }) => rule);
      await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds, addRules });
    }
    cleared = true;
    for (const [json] of stale) installed.delete(json);
    for (const { json, rule } of fresh) installed.set(json, rule.id);
  }
  function prefixOf(pass) {
    return new URL(pass.type === "origin" ? pass.origin : pass.url).href;
  }

  // extension/worker/guard/watches.ts
  var CHECKPOINT = chrome.runtime.getURL("checkpoint");
  var NEW_TAB = "new";
  var FILE = "file-";
  var watches = /* @__PURE__ */ new Map();
  var births = /* @__PURE__ */ new Set();
  var usersRequests = /* @__PURE__ */ new Set();
  var sorted = /* @__PURE__ */ new Set([chrome.tabs.TAB_ID_NONE]);
  var secret = crypto.randomUUID();
  var started = sortTabs().then(() => install(rules));
  async function sync() {
    await started;
    await install(rules);
  }
  function isSecret(candidate) {
    return candidate === secret;
  }
  function changeSecret() {
    secret = crypto.randomUUID();
  }
  async function sortTabs() {
    const tabs2 = await chrome.tabs.query({});
    await Promise.allSettled([chrome.runtime.getPlatformInfo(), ...births]);
    for (const { id } of tabs2) if (id !== void 0) sorted.add(id);
  }
  function hostsOf(url) {
    return /^(blob:)?https?:/.test(url) ? [new URL(new URL(url).origin).hostname] : [];
  }
  function rules() {
    if (watches.size + births.size === 0) return [];
    const checkpoint = (tab) => `${CHECKPOINT}?${secret}/${tab}/`;
    const excludedTabIds = [.../* @__PURE__ */ new Set([...sorted, ...watches.keys()])];
    const all = [detour("newTabs", { excludedTabIds, requestMethods: ["get"] }, checkpoint(NEW_TAB))];
    for (const [tabId, { openings, hosts, kin }] of watches) {
      const own = { tabIds: [tabId] };
      all.push(detour("tab", own, checkpoint(tabId)), ...allow("tab", own, openings));
      const file = checkpoint(FILE + String(tabId));
      if (!usersRequests.has(tabId)) all.push(...refuseFiles("tab", own, file));
      if (hosts.size === 0) continue;
      const initiatorDomains = [...hosts];
      const opened = { excludedTabIds, initiatorDomains };
      all.push(detour("newTabs", opened, checkpoint(NEW_TAB)), ...allow("newTabs", opened, openings));
      all.push(...refuseFiles("newTabs", opened, checkpoint(FILE + NEW_TAB)));
      if (kin.size === 0) continue;
      const steered = { tabIds: [...kin], initiatorDomains };
      all.push(detour("newTabs", steered, checkpoint(tabId)), ...allow("newTabs", steered, openings));
      const tabIds = steered.tabIds.filter((id) => !usersRequests.has(id));
      if (tabIds.length > 0) all.push(...refuseFiles("newTabs", { tabIds, initiatorDomains }, file));
    }
    return all;
  }
  chrome.tabs.onCreated.addListener(({ id }) => {
    if (id !== void 0 && watches.size + births.size === 0) sorted.add(id);
  });
  chrome.tabs.onReplaced.addListener((added, removed) => {
    sorted.delete(removed);
    sorted.add(added);
  });
  chrome.tabs.onRemoved.addListener((tabId) => sorted.delete(tabId));
  chrome.webNavigation.onCommitted.addListener(({ tabId }) => sorted.add(tabId));

  // extension/worker/guard/checkpoint.ts
  var holds = /* @__PURE__ */ new Map();
  function isHeld(tabId) {
    return holds.has(tabId);
  }
  function stopHeld(tabId) {
    holds.get(tabId)?.();
  }
  self.addEventListener("fetch", (event) => {
    const fetch2 = event;
    if (fetch2.request.url.startsWith(CHECKPOINT)) fetch2.respondWith(respond(fetch2.request));
  });
  onAnyTab((event, tabId) => {
    if (event.type !== "failed" || event.frame !== 0 || event.error === ABORTED) return;
    const detour2 = parse(event.url);
    if (!detour2) return;
    const { url } = detour2;
    admit(watches.has(tabId) ? String(tabId) : NEW_TAB, url, "GET").then((passed) => passed ? chrome.tabs.update(tabId, { url }) : void 0).catch(console.error);
  });
  function parse(address) {
    if (!address.startsWith(CHECKPOINT)) return void 0;
    const [, secret2 = "", tab = "", url = ""] = /^\?([^/]+)\/([^/]+)\/(.+)$/.exec(address.slice(CHECKPOINT.length)) ?? [];
    return isSecret(secret2) ? { tab, url } : void 0;
  }
  async function respond({ url: address, method }) {
    const detour2 = parse(address);
    const passed = detour2 && await admit(detour2.tab, detour2.url, method).catch(() => false);
    return passed ? Response.redirect(detour2.url, 307) : new Response(null, { status: 204, headers: { "content-type": "text/html" } });
  }
  async function admit(tab, url, method) {
    if (tab.startsWith(FILE)) return refuseFile(tab.slice(FILE.length));
    if (tab === NEW_TAB) await sortTabs();
    const tabId = Number(tab);
    const watch = watches.get(tabId);
    if (watch && !watch.openings.some((opening) => admits(opening, url, method))) {
      return hold(tabId, watch, url, method);
    }
    await sync();
    return true;
  }
  async function refuseFile(tab) {
    if (tab === NEW_TAB) await sortTabs();
    else emit(Number(tab), { type: "download" });
    const suspects = tab === NEW_TAB ? [...watches.keys()] : [Number(tab)];
    const close3 = async (tabId) => {
      if (!watches.get(tabId)?.fresh || !await isEmpty(tabId)) return;
      emit(tabId, { type: "download" });
      await chrome.tabs.remove(tabId);
    };
    await Promise.allSettled(suspects.map(close3));
    return false;
  }
  async function hold(tabId, watch, url, method) {
    stopHeld(tabId);
    const cancelled = Promise.withResolvers();
    const cancel = () => {
      cancelled.resolve(void 0);
    };
    holds.set(tabId, cancel);
    emit(tabId, { type: "held" });
    let stopped = true;
    try {
      const question = ask({ type: "navigation", guard: watch.guard.id, url, method });
      const answer2 = await Promise.race([question, cancelled.promise]);
      if (answer2?.type !== "allow") {
        if (watch.fresh && holds.get(tabId) === cancel && await isEmpty(tabId))
          await chrome.tabs.remove(tabId);
        return false;
      }
      stopped = false;
      const opening = await openingOf(answer2.allowance);
      watches.get(tabId)?.openings.push(opening);
      await sync();
      return admits(opening, url, method);
    } finally {
      if (holds.get(tabId) === cancel) {
        holds.delete(tabId);
        emit(tabId, { type: "released", stopped });
      }
    }
  }
  async function isEmpty(tabId) {
    const { url = "" } = await chrome.tabs.get(tabId);
    return ["", "about:blank"].includes(url) || url.startsWith(CHECKPOINT);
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
    const report = (event) => {
      if (!event.isTrusted) return;
      listening.abort();
      const runtime = chrome.runtime;
      if (runtime?.id) runtime.sendMessage({ type, at: Date.now() }).catch(() => void 0);
    };
    for (const name of ["pointerdown", "keydown"]) {
      addEventListener(name, report, { capture: true, passive: true, signal: listening.signal });
    }
  }

  // extension/worker/guard/kin.ts
  var LATEST = 10;
  var families = /* @__PURE__ */ new Map();
  function relate(opener, opened) {
    const family = families.get(opener) ?? /* @__PURE__ */ new Set([opener]);
    families.set(opener, family).set(opened, family.add(opened));
  }
  function kinOf(tabId) {
    const others = [...families.get(tabId) ?? []].filter((other) => other !== tabId);
    return /* @__PURE__ */ new Set([...others.slice(0, 1), ...others.slice(-LATEST)]);
  }
  chrome.tabs.onRemoved.addListener((tabId) => {
    families.get(tabId)?.delete(tabId);
    families.delete(tabId);
  });

  // extension/worker/guard/index.ts
  async function guarding(tabId, guard, from, act2) {
    const openings = await openingsOf(guard);
    const known2 = watches.get(tabId);
    const hosts = /* @__PURE__ */ new Set([...known2?.hosts ?? [], ...hostsOf(from)]);
    const kin = known2?.kin ?? kinOf(tabId);
    const watch = raise(tabId, { guard, openings, hosts, kin, fresh: false, actedAt: Infinity });
    try {
      await enforce();
      if (!watches.has(tabId)) throw new PageFault({ type: "expired" });
      return await act2();
    } finally {
      watch.actedAt = Date.now();
      stir(tabId, watch);
      if (!known2) for (const each of [tabId, ...kin]) setTimeout(listenForInput, 0, each);
    }
  }
  async function guardingNewTab(guard, create) {
    const openings = await openingsOf(guard);
    const birth = Promise.withResolvers();
    births.add(birth.promise);
    try {
      await enforce();
      if (!births.has(birth.promise)) throw new PageFault({ type: "expired" });
      const tabId = await create();
      raise(tabId, {
        guard,
        openings,
        hosts: /* @__PURE__ */ new Set(),
        kin: /* @__PURE__ */ new Set(),
        fresh: true,
        actedAt: Date.now()
      });
      return tabId;
    } finally {
      births.delete(birth.promise);
      birth.resolve(void 0);
      void sync();
    }
  }
  function dropGuards() {
    changeSecret();
    births.clear();
    for (const tabId of watches.keys()) end(tabId);
  }
  function openingsOf(guard) {
    return Promise.all(guard.allowances.map(openingOf));
  }
  async function enforce() {
    if (!hasSiteAccess()) throw new PageFault({ type: "unavailable", reason: "siteAccess" });
    try {
      await sync();
    } catch (error) {
      const message2 = `navigation cannot be guarded: ${String(error)}`;
      throw new PageFault({ type: "internal", message: message2 });
    }
  }
  function raise(tabId, fields) {
    clearTimeout(watches.get(tabId)?.timer);
    if (fields.fresh) usersRequests.delete(tabId);
    const watch = { ...fields, stirredAt: 0 };
    watches.set(tabId, watch);
    stir(tabId, watch);
    return watch;
  }
  function end(tabId) {
    clearTimeout(watches.get(tabId)?.timer);
    watches.delete(tabId);
    stopHeld(tabId);
    void sync();
  }
  function isActing(watch) {
    return watch.actedAt === Infinity;
  }
  function stir(tabId, watch) {
    watch.stirredAt = Date.now();
    awaitQuiet(tabId, watch);
  }
  function awaitQuiet(tabId, watch) {
    clearTimeout(watch.timer);
    watch.timer = setTimeout(() => void endIfQuiet(tabId, watch), GUARD_QUIET_MS);
  }
  async function endIfQuiet(tabId, watch) {
    const { timer } = watch;
    const tab = await findTab(tabId);
    if (watches.get(tabId) !== watch || watch.timer !== timer) return;
    const patience = tab?.pendingUrl ? GUARD_REQUEST_MS : GUARD_LOAD_MS;
    const loading = tab?.status === "loading" && Date.now() - watch.stirredAt < patience;
    if (loading || isActing(watch) || isHeld(tabId)) awaitQuiet(tabId, watch);
    else end(tabId);
  }
  function follow(event, tabId, watch) {
    switch (event.type) {
      case "opened": {
        relate(tabId, event.child);
        watch.kin.add(event.child);
        const kin = /* @__PURE__ */ new Set([tabId]);
        const inherited = { openings: [...watch.openings], hosts: new Set(watch.hosts), kin };
        raise(event.child, { guard: watch.guard, ...inherited, fresh: true, actedAt: Date.now() });
        setOwner(event.child, watch.guard.owner);
        void sync();
        break;
      }
      case "committed":
        if (event.frame === 0 && event.typed && !isActing(watch)) {
          end(tabId);
          break;
        }
        listenForInput(tabId, event.frame);
        if (event.frame !== 0) break;
        for (const host2 of hostsOf(event.url)) watch.hosts.add(host2);
        stir(tabId, watch);
        void sync();
        break;
      case "started":
      case "loaded":
      case "failed":
        if (event.frame === 0) stir(tabId, watch);
        break;
      case "released":
        stir(tabId, watch);
        break;
      case "removed":
        end(tabId);
        break;
      default:
    }
  }
  function steering(tabId) {
    return [...watches.values()].filter(({ kin }) => kin.has(tabId));
  }
  function noteRequest(event, tabId) {
    const top = "frame" in event && event.frame === 0;
    if (event.type === "started" && top && !watches.has(tabId) && steering(tabId).length === 0) {
      usersRequests.add(tabId);
    } else if (event.type === "removed" || top && !["parsed", "loaded"].includes(event.type)) {
      if (usersRequests.delete(tabId) && watches.size > 0) void sync();
    }
  }
  onAnyTab((event, tabId) => {
    noteRequest(event, tabId);
    const watch = watches.get(tabId);
    if (watch) follow(event, tabId, watch);
    else if (event.type === "committed" && steering(tabId).length > 0) {
      listenForInput(tabId, event.frame);
    }
  });
  onInput((tabId, at) => {
    for (const { kin, actedAt } of steering(tabId)) {
      if (at < actedAt) listenForInput(tabId);
      else if (kin.delete(tabId)) void sync();
    }
    const watch = watches.get(tabId);
    if (!watch) return;
    if (at < watch.actedAt) listenForInput(tabId);
    else end(tabId);
  });

  // extension/shared/page-protocol.ts
  var MOUNT = "chrome-browser-mcp.mount";

  // extension/worker/inject.ts
  var START_MS = 4e3;
  var REPLY_MS = 400;
  var SUSPECT_MS = 250;
  async function inquire(tabId, pin, inquiry, deadline) {
    const ask2 = (asked) => inject(tabId, pin, { type: "inquire", inquiry: asked }, deadline);
    if (inquiry.type !== "changed" || inquiry.waitMs === 0) return ask2(inquiry);
    const until = Math.min(Date.now() + inquiry.waitMs, deadline - REPLY_MS);
    const atOnce = { ...inquiry, waitMs: 0 };
    if (await ask2(atOnce)) return true;
    const changed = await by(until, ask2(inquiry));
    return changed === LATE ? ask2(atOnce) : changed;
  }
  async function inject(tabId, pin, job, deadline) {
    const startBy = Math.min(deadline, Date.now() + START_MS);
    const finishBy = Math.min(deadline, startBy + durationOf(job));
    const injection = new Injection(tabId, { pin, job, startBy, finishBy });
    const outcome = await injection.outcome();
    if ("value" in outcome) return outcome.value;
    const { fault, acted } = outcome.failure;
    const blocked = fault.type === "expired" && Date.now() < deadline;
    throw new PageFault(blocked ? { type: "unavailable", reason: "blocked" } : fault, acted);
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
        if (replaced || event.type === "removed") setTimeout(left.resolve, REPLY_MS, LATE);
      });
      try {
        const reply = Promise.race([this.#deliver(), left.promise]);
        let outcome = await by(Math.min(limit, Date.now() + SUSPECT_MS), reply);
        if (outcome === LATE) {
          const hopeless = !changesPage(this.task.job) && await this.#obstacle();
          if (hopeless) return this.#failure(hopeless);
          outcome = await by(limit, reply);
        }
        if (outcome !== LATE) return outcome;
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
    /** What Chrome knows that would keep the document from answering. */
    async #obstacle() {
      const { pin } = this.task;
      const [tab, frames] = await Promise.all([findTab(this.tabId), framesOf(this.tabId)]);
      if (!tab) return { type: "tabNotFound" };
      if (tab.discarded) return { type: "unavailable", reason: "discarded" };
      if (!tab.url) return { type: "unavailable", reason: "loading" };
      if (tab.status === "unloaded") {
        return { type: "unavailable", reason: frames.length > 0 ? "crashed" : "discarded" };
      }
      const frame = frames.find((each) => each.frame === pin.frame);
      if (frame?.document !== pin.document) return { type: "moved" };
      if (frame.failed) return { type: "unavailable", reason: "errorPage" };
      if (!await mayEnter(pin.origin)) return { type: "unavailable", reason: "siteAccess" };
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
    return job.type === "act" && job.action.type === "sendPrompt" ? Infinity : 0;
  }
  function refusal(error) {
    const message2 = String(error);
    if (/cannot be scripted|cannot access/i.test(message2)) return { type: "restricted" };
    if (/error page/.test(message2)) return { type: "unavailable", reason: "errorPage" };
    if (/was removed|No frame with id|gave no reply/.test(message2)) return { type: "moved" };
    return { type: "internal", message: message2 };
  }

  // extension/worker/trail.ts
  var PATIENCE_MS = 8e3;
  var ANNOUNCED_MS = 1e3;
  var MARGIN_MS = 300;
  var Trail = class _Trail {
    /** Follows the top frame, and the frame that is acted on. */
    constructor(tabId, frame = 0) {
      this.tabId = tabId;
      this.frame = frame;
      this.#unsubscribe = onTab(tabId, (event) => {
        if ("frame" in event && event.frame !== 0 && event.frame !== frame) return;
        this.#note(event);
        this.#news.resolve(void 0);
        this.#news = Promise.withResolvers();
      });
    }
    tabId;
    frame;
    #frames = /* @__PURE__ */ new Map();
    #opened = [];
    #unsubscribe;
    #slowAt = Date.now() + PATIENCE_MS;
    #heldSince;
    #stopped = false;
    #removed = false;
    #download = false;
    #news = Promise.withResolvers();
    /** Whether any navigation began. */
    get stirred() {
      return this.#frames.size > 0;
    }
    /** Whether the top frame's request ended without a page, though the host did not stop it. */
    get aborted() {
      return !this.#stopped && this.#frames.get(0)?.result.type === "none";
    }
    /** For a navigation that Chrome has accepted, whose first event may come late. */
    expect() {
      if (!this.#frames.has(0)) this.#note({ type: "started", frame: 0 });
    }
    async settle(deadline, announced = { leaving: false, opening: false }) {
      const last = deadline - MARGIN_MS;
      const beginBy = Math.min(last, Date.now() + ANNOUNCED_MS);
      const awaited = () => (announced.leaving || announced.opening) && this.#opened.length === 0 && (announced.opening || !this.stirred);
      while (awaited() && !this.#removed && Date.now() < beginBy) {
        await by(beginBy, this.#news.promise);
      }
      const { tab, navigation } = await this.#arrival(last);
      const opened = await Promise.all(this.#opened.map((trail) => trail.settle(deadline)));
      if (this.#download) throw new PageFault({ type: "download" }, "yes");
      return {
        tab: tab ? describe(tab) : null,
        navigation,
        opened: opened.flatMap((child) => [child.tab ?? [], child.opened].flat()),
        outcome: null
      };
    }
    stop() {
      this.#unsubscribe();
      for (const trail of this.#opened) trail.stop();
    }
    async #arrival(last) {
      for (; ; ) {
        const news = this.#news;
        const limit = this.#heldSince === void 0 ? Math.min(last, this.#slowAt) : last;
        const late = Date.now() >= limit;
        if (late || !this.#underWay()) {
          const tab = await findTab(this.tabId);
          if (!tab) return { tab, navigation: { type: "none" } };
          const replaced = this.stirred && tab.status === "loading" && Boolean(tab.pendingUrl);
          const arrived = !replaced && !this.#underWay();
          if (arrived && (late || news === this.#news)) return { tab, navigation: this.#result() };
          if (late) return { tab, navigation: { type: "loading" } };
        }
        await by(limit, news.promise);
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
          const trail = new _Trail(event.child);
          if (event.url.startsWith("http")) trail.expect();
          this.#opened.push(trail);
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
    return following(tabId, pin.frame, async (trail) => {
      const outcome = await guarding(tabId, guard, pin.origin, async () => {
        return await inject(tabId, pin, { type: "act", element, action }, deadline);
      });
      return { ...await trail.settle(deadline, outcome), outcome };
    });
  }
  function navigate(command, deadline) {
    const { tab, expectedUrl, url, guard } = command;
    return load2(idOf(tab), guard, expectedUrl, deadline, async () => {
      const { id } = await tabAsSeen(tab, expectedUrl);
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
    return following(tabId, 0, async (trail) => {
      const before = await framesOf(tabId);
      const leaving = await guarding(
        tabId,
        guard,
        pin.origin,
        () => traverse(tabId, pin, to, deadline)
      );
      const settled = await trail.settle(deadline, { leaving, opening: false });
      if (trail.stirred) return settled;
      const after = await framesOf(tabId);
      const moved = ({ frame, url }) => before.some((earlier) => earlier.frame === frame && earlier.url !== url);
      if (after.some(moved)) return { ...settled, navigation: { type: "usable" } };
      throw new PageFault({ type: "noHistory" }, after.length === 1 ? "no" : "unknown");
    });
  }
  async function open2(command, deadline) {
    const { url, active, owner, guard } = command;
    const tabId = await guardingNewTab(guard, async () => {
      checkDeadline(deadline);
      const created2 = await createTab(url, active);
      setOwner(created2, owner);
      return created2;
    });
    return following(tabId, 0, async (trail) => {
      trail.expect();
      const settled = await trail.settle(deadline);
      if (!settled.tab) throw new PageFault({ type: "tabNotFound" }, "yes");
      return explained(settled, trail);
    });
  }
  async function wake({ tab, expectedUrl, guard }, deadline) {
    const { id, discarded, status: status2 } = await tabAsSeen(tab, expectedUrl);
    if (!discarded && status2 !== "unloaded")
      return following(id, 0, (trail) => trail.settle(deadline));
    return load2(id, guard, expectedUrl, deadline, async () => {
      checkDeadline(deadline);
      await chrome.tabs.reload(id);
    });
  }
  async function activate(command, deadline) {
    const { tab, expectedUrl, guard } = command;
    const tabId = idOf(tab);
    return following(tabId, 0, async (trail) => {
      await guarding(tabId, guard, expectedUrl, async () => {
        const { windowId } = await tabAsSeen(tab, expectedUrl);
        checkDeadline(deadline);
        await Promise.all([
          chrome.tabs.update(tabId, { active: true }),
          chrome.windows.update(windowId, { focused: true })
        ]);
      });
      return trail.settle(deadline);
    });
  }
  async function following(tabId, frame, run) {
    const trail = new Trail(tabId, frame);
    try {
      return await run(trail);
    } finally {
      trail.stop();
    }
  }
  function load2(tabId, guard, from, deadline, start2) {
    return following(tabId, 0, async (trail) => {
      usersRequests.delete(tabId);
      await guarding(tabId, guard, from, start2);
      trail.expect();
      return explained(await trail.settle(deadline), trail);
    });
  }
  function explained(settled, trail) {
    const aborted = settled.navigation.type === "none" && trail.aborted;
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
    const [top] = await framesOf(tabId);
    if (top?.document !== pin.document || top.url !== pin.url) throw new PageFault({ type: "moved" });
  }
  async function createTab(url, active) {
    const window = await chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(() => void 0);
    const tab = window ? await chrome.tabs.create({ url, active, windowId: window.id }) : (await chrome.windows.create({ url, focused: active }))?.tabs?.[0];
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
    const disturbed = { moved: false, windows: /* @__PURE__ */ new Set() };
    const onActivated = ({ windowId }) => {
      disturbed.windows.add(windowId);
    };
    chrome.tabs.onActivated.addListener(onActivated);
    const unsubscribe = onTab(tabId, ({ type }) => {
      if (type === "committed" || type === "rewritten") disturbed.moved = true;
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
      await inject(tabId, pin, { type: "paint" }, deadline);
      const taking = chrome.tabs.captureVisibleTab(tab.windowId, {
        format: "jpeg",
        quality: QUALITY
      });
      const image = await by(Math.min(deadline, Date.now() + CAPTURE_MS), taking);
      const after = await check(command);
      if (disturbed.moved) throw new PageFault({ type: "moved" });
      const switched = disturbed.windows.has(tab.windowId) || after.tab.windowId !== tab.windowId;
      if (image === LATE || switched) {
        throw new PageFault({ type: "unavailable", reason: "background" });
      }
      return { jpeg: image.slice(image.indexOf(",") + 1) };
    } finally {
      chrome.tabs.onActivated.removeListener(onActivated);
      unsubscribe();
    }
  }
  async function check(command) {
    const [tab, frames] = await Promise.all([
      tabAsSeen(command.tab, command.expectedUrl),
      framesOf(idOf(command.tab))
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

  // extension/worker/commands.ts
  async function execute(command, deadline) {
    try {
      checkDeadline(deadline);
      const value = await dispatch(command, deadline);
      await save();
      return { value };
    } catch (error) {
      return { failure: failureOf(error, command) };
    }
  }
  function failureOf(error, command) {
    if (error instanceof PageFault) return { fault: error.fault, acted: error.acted };
    const harmless = ["tabs", "locate", "inquire", "capture"].includes(command.type);
    const message2 = String(error).slice(0, 500).toWellFormed();
    const fault = /No tab with id/.test(message2) ? { type: "tabNotFound" } : { type: "internal", message: message2 };
    return { fault, acted: harmless ? "no" : "unknown" };
  }
  function dispatch(command, deadline) {
    switch (command.type) {
      case "tabs":
        return listTabs(command.current);
      case "locate":
        return locate(command.tab);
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
  var onChange = () => void 0;
  async function startSession(listener) {
    onChange = listener;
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
  function view() {
    const problems = [...ownProblems(), ...status.problems];
    return { status: { ...status, problems }, connected: host !== void 0, profile };
  }
  async function rename(name) {
    await chrome.storage.local.set({ profile: name });
    profile = name;
    await greet();
    onChange();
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
        onChange();
        break;
    }
  }
  function lost(reason) {
    dropGuards();
    host = void 0;
    status = NO_STATUS;
    loss = reason;
    onChange();
  }
  async function greet() {
    if (!host) return;
    const send = sender();
    const { run } = host;
    await save();
    send({ hello: { version: VERSION, extensionId: chrome.runtime.id, profile, run } });
  }
  async function serve(request) {
    const { id, command, deadline } = request;
    const send = sender();
    const result = await execute(command, deadline);
    try {
      send("value" in result ? { reply: { id, ...result } } : { failure: { id, ...result } });
    } catch (error) {
      const cause = `the reply is larger than Chrome can send (${String(error)})`;
      send({ failure: { id, failure: failureOf(cause, command) } });
    }
  }
  async function reloadIfStale() {
    if (!host || host.version === VERSION) return;
    onChange();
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

  // extension/worker/pages.ts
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
    post(port2, { view: view() });
    connect();
  });
  function pageOf(sender2) {
    if (sender2?.origin !== location.origin) return void 0;
    return [APPROVAL_PAGE, POPUP_PAGE].find((page) => sender2.url === chrome.runtime.getURL(page));
  }
  async function answer(page, request) {
    if (request.type === "decide" !== (page === APPROVAL_PAGE)) {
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

  // extension/worker/main.ts
  void startSession(() => {
    const current = view();
    showInPages(current);
    showPrompts(current.status.prompts);
    showBadge(current);
  });
})();
