// How each peer shows a page and takes a step, when it is attached to a browser that is running.
import { startAgentBrowser, startDevtools, startPlaywright } from "./servers.mjs";

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;

/** A control without a name goes by the line before it. */
function controlsIn(snapshot, pattern) {
  const lines = snapshot.split("\n");
  return lines.flatMap((line, at) => {
    const { ref, role, name = '""' } = pattern.exec(line)?.groups ?? {};
    const nearby = lines.slice(Math.max(0, at - 4), at).join(" ");
    // Icon fonts put private-use characters into names.
    const words = name
      .slice(1, -1)
      .replace(/\p{Co}/gu, "")
      .replaceAll('\\"', '"');
    return ref ? [{ ref, role, name: words.trim(), nearby }] : [];
  });
}

export const PEERS = {
  async "@playwright/mcp"(port) {
    const { call, close } = await startPlaywright(["--cdp-endpoint", `http://127.0.0.1:${port}`]);
    const line = new RegExp(`- '?(?<role>\\w+)(?: (?<name>${QUOTED}))?.*\\[ref=(?<ref>\\w+)\\]`);
    return {
      fillsForms: true,
      snapshot: () => call("browser_snapshot"),
      controlsIn: (snapshot) => controlsIn(snapshot, line),
      click: (target) => call("browser_click", { target }),
      type: (target, { text }) => call("browser_type", { target, text }),
      select_option: (target, { value }) =>
        call("browser_select_option", { target, values: [value] }),
      close,
    };
  },

  async "chrome-devtools-mcp"(port) {
    const { call, close } = await startDevtools(["--browserUrl", `http://127.0.0.1:${port}`]);
    const pageId = Number(/^(\d+):/m.exec(await call("list_pages"))[1]);
    const line = new RegExp(`uid=(?<ref>\\S+) (?<role>\\w+)(?: (?<name>${QUOTED}))?`);
    return {
      fillsForms: true,
      actionsIncludeSnapshot: true,
      snapshot: () => call("take_snapshot", { pageId }),
      controlsIn: (snapshot) => controlsIn(snapshot, line),
      click: (uid) => call("click", { pageId, uid }),
      type: (uid, { text }) => call("fill", { pageId, uid, value: text }),
      select_option: (uid, { value }) => call("fill", { pageId, uid, value }),
      close,
    };
  },

  async "agent-browser"(port) {
    const { call, close } = await startAgentBrowser({ AGENT_BROWSER_CDP: String(port) });
    const line = new RegExp(`- (?<role>\\w+)(?: (?<name>${QUOTED}))?.*ref=(?<ref>\\w+)`);
    return {
      // Its default snapshot has the controls, and none of the text between them.
      snapshot: () => call("agent_browser_snapshot"),
      snapshotWithText: () => call("agent_browser_snapshot", { interactive: false }),
      controlsIn: (snapshot) => controlsIn(snapshot, line),
      click: (ref) => call("agent_browser_click", { selector: `@${ref}` }),
      type: (ref, { text }) => call("agent_browser_fill", { selector: `@${ref}`, text }),
      select_option: (ref, { value }) =>
        call("agent_browser_select", { selector: `@${ref}`, values: [value] }),
      close: () => call("agent_browser_close").then(close),
    };
  },
};
