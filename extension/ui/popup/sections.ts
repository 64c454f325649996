// Renders the parts of the popup that change.

import type { GrantNote, Recent, SiteAccess, Verdict } from "../../shared/wire";
import { formatDuration, h, onPress, type Child } from "../dom";
import type { Activity } from "../../shared/ui-protocol";
import { hostOf, verbOf } from "../../shared/activity-wording";

const TONE: Record<Verdict, string> = { allow: "good", ask: "warn", deny: "bad" };
const VERDICT_LABEL: Record<Verdict, string> = { allow: "allowed", ask: "asks", deny: "blocked" };

/** Pages write their own titles, so the host comes first. */
export function working(
  { client, acting }: Activity,
  tab: chrome.tabs.Tab,
  here: boolean,
  show: () => unknown,
): HTMLElement {
  const host = hostOf(tab.url);
  const button = h("button", "", "Show");
  button.ariaLabel = `Show the tab of ${host}`;
  onPress(button, show);
  const what = h("p", "", h("b", "", client), ` is ${verbOf(acting)} ${here ? "this tab" : host}`);
  const title = h("p", "small title", h("bdi", "", tab.title ?? ""));
  return h("li", "notice working row", h("div", "", what, title), !here && button);
}

export function access({ client, read, interact, open }: SiteAccess): Child[] {
  const chip = (name: string, verdict: Verdict): HTMLElement =>
    h("span", `chip ${TONE[verdict]}`, `${name}: `, h("b", "", VERDICT_LABEL[verdict]));
  return [
    h("p", "chips", chip("Read", read), chip("Interact", interact), chip("Open", open)),
    h("p", "muted small", `For the client ${client}`),
  ];
}

export function recent(calls: Recent[]): Child[] {
  if (calls.length === 0) return [h("li", "muted", "No calls yet.")];
  return calls.map(({ time, client, tool, origin, verdict, outcome }) => {
    const succeeded = outcome === "ok";
    const fine = verdict === "ask" ? "approved" : "allowed";
    const word = succeeded ? fine : outcome.toLowerCase().replaceAll("_", " ");
    const tone = succeeded ? "good" : verdict === "deny" ? "bad" : "warn";
    const who = h("p", "muted small", `${client} · ${formatDuration(Date.now() - time)} ago`);
    const what = h("p", "", h("b", "", tool), origin && ` ${origin.replace(/^https:\/\//, "")}`);
    return h("li", "row", h("div", "", what, who), h("span", `chip ${tone}`, word));
  });
}

export function grants(notes: GrantNote[], revoke: (id: string) => unknown): Child[] {
  if (notes.length === 0) return [h("li", "muted", "Nothing is remembered.")];
  return notes.map(({ id, covers, expiresAt }) => {
    const lasts =
      expiresAt === null ? "Always" : `For another ${formatDuration(expiresAt - Date.now())}`;
    const button = h("button", "", "Revoke");
    button.ariaLabel = `Revoke: ${covers}`;
    onPress(button, () => revoke(id));
    return h("li", "row", h("div", "", h("p", "", covers), h("p", "muted small", lasts)), button);
  });
}
