// A small stand-in for the parts of Chrome that the worker uses, with one window of tabs.

const ORIGIN = "chrome-extension://extension";

// Chrome has this, and Node 20 does not.
Promise.withResolvers ??= () => {
  const resolvers = {};
  resolvers.promise = new Promise((resolve, reject) =>
    Object.assign(resolvers, { resolve, reject }),
  );
  return resolvers;
};

/** Lets all pending promise callbacks run. */
export const flush = () => new Promise(setImmediate);

/**
 * Sets `chrome` and the worker's other globals, and returns `chrome`. Tests change `chrome.open`, the
 * list of tabs, and call `fire` on an event. `storage` carries stored values over from an earlier stub.
 */
export function stubChrome({ tabs = [tab(1, "https://app.test/")], storage } = {}) {
  const find = (tabId) => chrome.open.find(({ id }) => id === tabId);
  const chrome = {
    open: tabs,
    ports: [],
    rules: [],
    alarms: { ...events("onAlarm"), create: async () => {} },
    declarativeNetRequest: {
      getSessionRules: async () => chrome.rules,
      isRegexSupported: async () => ({ isSupported: true }),
      async updateSessionRules({ removeRuleIds, addRules }) {
        chrome.rules = [
          ...chrome.rules.filter(({ id }) => !removeRuleIds.includes(id)),
          ...addRules,
        ];
      },
    },
    runtime: {
      ...events("onStartup", "onMessage", "onConnect"),
      getPlatformInfo: async () => ({}),
      connectNative() {
        const sent = [];
        const postMessage = (message) => sent.push(message);
        chrome.ports.push({ ...events("onMessage", "onDisconnect"), sent, postMessage });
        return chrome.ports.at(-1);
      },
    },
    scripting: {
      /** Every job succeeds in the document that its frame holds. */
      async executeScript({ target: { tabId, frameIds = [0] } }) {
        const { documentId } = find(tabId).frames.find(({ frameId }) => frameId === frameIds[0]);
        return [{ documentId, result: JSON.stringify({ value: "answer" }) }];
      },
    },
    storage: storage ?? { session: storageArea(), local: storageArea() },
    tabs: {
      ...events("onActivated", "onCreated", "onRemoved", "onReplaced", "onUpdated"),
      ...events("onAttached", "onDetached", "onMoved"),
      query: async () => chrome.open,
      async get(tabId) {
        if (!find(tabId)) throw new Error(`No tab with id: ${tabId}`);
        return { ...find(tabId) };
      },
      async remove(tabId) {
        chrome.open = chrome.open.filter(({ id }) => id !== tabId);
        chrome.tabs.onRemoved.fire(tabId);
      },
      captureVisibleTab: async () => "data:image/jpeg;base64,PIXELS",
    },
    webNavigation: {
      ...events("onBeforeNavigate", "onCommitted", "onDOMContentLoaded", "onCompleted"),
      ...events("onErrorOccurred", "onCreatedNavigationTarget"),
      ...events("onHistoryStateUpdated", "onReferenceFragmentUpdated"),
      getAllFrames: async ({ tabId }) => find(tabId)?.frames ?? null,
    },
    webRequest: events("onBeforeRequest", "onHeadersReceived", "onCompleted", "onErrorOccurred"),
    windows: { ...events("onFocusChanged"), WINDOW_ID_NONE: -1 },
  };
  const self = { addEventListener: (_type, listener) => (chrome.onFetch = listener) };
  const navigator = { userAgent: "Chrome/156.0" };
  for (const [name, value] of Object.entries({
    chrome,
    self,
    navigator,
    location: { origin: ORIGIN },
  })) {
    Object.defineProperty(globalThis, name, { value, configurable: true });
  }
  return chrome;
}

export function tab(id, url, fields = {}) {
  const place = { windowId: 1, index: id, active: true, pinned: false, discarded: false };
  return { id, url, status: "complete", ...place, frames: [frame(0, url)], ...fields };
}

/** Its document id is `doc-` and the frame's id. */
export function frame(frameId, url) {
  const parentFrameId = frameId === 0 ? -1 : 0;
  const documentId = `doc-${frameId}`;
  return {
    frameId,
    parentFrameId,
    url,
    documentId,
    documentLifecycle: "active",
    errorOccurred: false,
  };
}

export function pin(frame, url) {
  const { origin } = new URL(url);
  return { frame, document: `doc-${frame}`, origin, url, hide: [], childless: true };
}

function events(...names) {
  const event = () => {
    const listeners = new Set();
    return {
      addListener: (listener) => listeners.add(listener),
      removeListener: (listener) => listeners.delete(listener),
      fire: (...args) => [...listeners].forEach((listener) => listener(...args)),
    };
  };
  return Object.fromEntries(names.map((name) => [name, event()]));
}

function storageArea() {
  const values = new Map();
  return {
    get: async (key) => ({ [key]: structuredClone(values.get(key)) }),
    set: async (items) =>
      Object.entries(items).forEach(([key, value]) => values.set(key, structuredClone(value))),
    remove: async (key) => void values.delete(key),
    clear: () => values.clear(),
  };
}
