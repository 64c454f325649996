// The approval window. It shows one prompt at a time, so a new one never moves what is being read.

import type { Choice, Prompt } from "../../shared/wire";
import { byId, fill, formatDuration, h, onPress } from "../dom";
import { WorkerPort } from "../worker-port";
import { Arming } from "./arming";
import { details, headline, onceCovers } from "./question";

const content = byId("content", HTMLElement);
const choices = byId("choices", HTMLElement);
const error = byId("error", HTMLElement);
const showControl = byId("show-control", HTMLButtonElement);

let prompts: Prompt[] = [];
let shown: Prompt | undefined;

const arming = new Arming((armed) => {
  // `disabled` would take the buttons out of the tab order and drop the focus.
  for (const button of choices.querySelectorAll("button")) button.ariaDisabled = String(!armed);
});

const worker = new WorkerPort(({ status }) => {
  prompts = status.prompts;
  show(prompts.find(({ id }) => id === shown?.id) ?? prompts[0]);
});

for (const [id, step] of [
  ["previous", -1],
  ["next", 1],
] as const) {
  onPress(byId(id, HTMLButtonElement), () => {
    show(prompts.at((position() + step) % prompts.length));
  });
}
onPress(showControl, async () => {
  const id = shown?.id;
  if (id === undefined) return;
  const answer = await worker.request({ type: "showControl", prompt: id });
  if (shown?.id === id) fill(error, answer.type === "refused" && answer.message);
  // The message moves the buttons.
  arming.restart();
});
addEventListener("keydown", ({ key, isTrusted }) => {
  if (key === "Escape" && isTrusted && arming.armed && shown) void decide(shown, "deny");
});
setInterval(showExpiry, 1000);

function show(prompt: Prompt | undefined): void {
  const changed = prompt?.id !== shown?.id;
  shown = prompt;
  byId("pager", HTMLElement).hidden = prompts.length < 2;
  fill(byId("position", HTMLElement), `${position() + 1} of ${prompts.length}`);
  if (!changed) return;

  fill(byId("headline", HTMLElement), ...(prompt ? headline(prompt) : ["Nothing is waiting."]));
  fill(byId("items", HTMLElement), ...(prompt ? details(prompt) : []));
  fill(choices, ...(prompt ? buttons(prompt) : []));
  fill(error);
  showControl.hidden = !prompt?.control;
  content.dataset.prompt = prompt?.id ?? "";
  showExpiry();
  // No button is the default: Enter and Space do nothing until one is chosen.
  content.scrollTop = 0;
  content.focus();
  arming.restart();
}

function position(): number {
  return prompts.findIndex(({ id }) => id === shown?.id);
}

function showExpiry(): void {
  const expiry =
    shown && `${shown.tool} · expires in ${formatDuration(shown.expiresAt - Date.now())}`;
  fill(byId("expiry", HTMLElement), expiry ?? null);
}

function offers(prompt: Prompt): [Choice, string, string | null][] {
  const { handOver, stopped, hour, always } = prompt;
  if (handOver) {
    return [
      ["deny", "Cancel", "I will not do this"],
      ["once", "Done", "The client may go on"],
    ];
  }
  return [
    ["deny", "Deny", stopped ? "It stays stopped" : "Nothing is done"],
    ["once", "Allow once", onceCovers(prompt)],
    ["hour", "Allow for an hour", hour],
    ["always", "Always allow", always],
  ];
}

function buttons(prompt: Prompt): HTMLElement[] {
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

async function decide(prompt: Prompt, choice: Choice): Promise<void> {
  arming.restart();
  const answer = await worker.request({ type: "decide", prompt: prompt.id, choice });
  if (answer.type !== "refused") return;
  fill(error, answer.message);
  arming.restart();
}
