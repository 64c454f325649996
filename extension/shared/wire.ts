// Generated from src/wire by `UPDATE_WIRE=1 cargo test wire`. Do not edit.

/** How long an ordinary read may keep a frame busy. */
export const READ_TIME_MS = 2500;

/** The largest PDF that is read. */
export const MAX_PDF_BYTES = 67108864;

/** How much of a PDF one reply carries. */
export const PDF_CHUNK_BYTES = 1048576;

/** A guard ends after its tab has been quiet for this long. */
export const GUARD_QUIET_MS = 3000;

/** How long a guard waits for a server that has not answered, and may yet redirect. */
export const GUARD_REQUEST_MS = 120000;

/** How long a guard waits for a page's `load` event, which starts a meta refresh. */
export const GUARD_LOAD_MS = 10000;

/** The marks that the page script writes into text, and the host spells. */
export const MARK = {
  labelStart: "\uFDD1",
  labelEnd: "\uFDD2",
  superscriptStart: "\uFDD3",
  superscriptEnd: "\uFDD4",
  subscriptStart: "\uFDD5",
  subscriptEnd: "\uFDD6",
  struckStart: "\uFDD7",
  struckEnd: "\uFDD8",
  boldStart: "\uFDD9",
  boldEnd: "\uFDDA",
  selected: "\uFDE0",
  current: "\uFDE1",
  expanded: "\uFDE2",
  collapsed: "\uFDE3",
  pressed: "\uFDE4",
  invalid: "\uFDE5",
  disabled: "\uFDE6",
} as const;

/**
 * What the page script saw right after acting.
 */
export type ActOutcome = { 
/**
 * The DOM, the focus or a field changed.
 */
changed: boolean, 
/**
 * The page began to leave or to submit a form, so the worker waits for where it lands.
 */
leaving: boolean, 
/**
 * A link or form was aimed at a new tab, so the worker waits for that tab.
 */
opening: boolean, 
/**
 * The field's value as read back. Never a secret field's.
 */
value: Excerpt | null, checked: boolean | null, scroll: Scrolled | null, 
/**
 * The same for the horizontal axis.
 */
scrollX?: Scrolled, };

/**
 * Whether a failed action happened.
 */
export type Acted = "no" | "yes" | "unknown";

export type Action = { "type": "click", gesture: Gesture, } | { "type": "hover" } | { "type": "type", text: string, mode: TypeMode, } | { "type": "select", value: string, mode: SelectMode, } | { "type": "check", checked: boolean, } | { "type": "key", key: Key, } | { "type": "scroll", deltaX: number, deltaY: number, } | { "type": "drag", to: DecidedElement, } | { "type": "sendPrompt", prompt: string, };

/**
 * A chatgpt.com page, as far as the selector table can tell.
 */
export type AgentPage = { revision: string, state: AgentState, 
/**
 * The visible text of the latest answer, at most 200,000 units.
 */
answer: string | null, };

export type AgentState = "ready" | "generating" | "done" | "failed" | "signedOut" | "challenge" | "usageLimit" | "unknown";

export type Answer = { "type": "allow", allowance: NavigationAllowance, } | { "type": "stop" } | { "type": "overview", overview: Overview, } | { "type": "done", note: string | null, } | { "type": "refused", message: string, };

export type Candidate = { 
/**
 * The control that would take the action: a button, not the span inside it.
 */
element: ElementInfo, 
/**
 * The text that matched a name. The host discards a match that redaction would hide.
 */
matched: Excerpt | null, 
/**
 * In the field's place: the text that the action could edit, or the label of the option
 * that it would choose, as the page spells it. For an append or a prepend, all of the field's
 * text. Never a secret field's text.
 */
touched: Excerpt | null, effects: Effects, };

export type Choice = "once" | "hour" | "always" | "deny";

export type Combinator = "descendant" | "child" | "nextSibling" | "laterSibling";

/**
 * Each variant's comment names its reply. An `expected_url` is the tab's URL as it was decided on: if
 * the tab shows another by now, the command fails with `moved`. Here and in a pin, a URL of more than
 * 65,536 bytes is sent as `sha256:` and its digest in hex.
 */
export type Command = { "type": "tabs", current: boolean, } | { "type": "locate", tab: TabKey, } | { "type": "inquire", tab: TabKey, pin: Pin, inquiry: Inquiry, } | { "type": "act", tab: TabKey, pin: Pin, 
/**
 * Absent where the action is aimed at the page as a whole.
 */
element: DecidedElement | null, action: Action, guard: Guard, } | { "type": "navigate", tab: TabKey, expectedUrl: string, url: string, guard: Guard, } | { "type": "history", tab: TabKey, pin: Pin, to: HistoryMove, guard: Guard, } | { "type": "open", url: string, active: boolean, owner: string, guard: Guard, } | { "type": "wake", tab: TabKey, expectedUrl: string, guard: Guard, } | { "type": "activate", tab: TabKey, expectedUrl: string, guard: Guard, } | { "type": "close", tab: TabKey, expectedUrl: string, } | { "type": "capture", tab: TabKey, expectedUrl: string, documents: Array<string>, };

export type Concealed = { 
/**
 * The control's name. The host discards a match that redaction would hide.
 */
matched: Excerpt, 
/**
 * The visible element that would reveal it.
 */
by: ElementInfo, 
/**
 * It shows on a hover, and not on a click.
 */
hover: boolean, };

export type Content = { revision: string, layout: Layout, language: string, description: string, text: string, 
/**
 * False if the budget cut the text short.
 */
complete: boolean, 
/**
 * The whole text's length; a guess unless `complete`.
 */
estimate: number, headings: Array<Heading>, links: Array<Link>, controls: Array<ControlSpan>, 
/**
 * The start and end of the text of the read's `target`, if that is in this frame.
 */
target: [number, number] | null, 
/**
 * Pieces of text left out because no person could see them.
 */
hidden: number, sparse: Sparse | null, omitted: Array<Omitted>, };

export type Control = { tab: TabKey, pin: Pin, handle: Handle, };

/**
 * Where a control stands in the text, so that its ref can stand there too.
 */
export type ControlSpan = { end: number, handle: Handle, 
/**
 * Absent where the text at that place shows what kind of control it is.
 */
role: string | null, 
/**
 * Absent where the text at that place says it already.
 */
name: Excerpt | null, };

/**
 * An element as it was decided on. The action fails with `targetChanged` unless both still hold.
 */
export type DecidedElement = { handle: Handle, effects: Effects, 
/**
 * The digest of the preview that the user was shown. It must still hold too.
 */
preview?: string | null, };

/**
 * Where a link or form leads. A `javascript:` URL or a dialog form leads nowhere.
 */
export type Destination = { 
/**
 * Absolute, of any scheme.
 */
url: string, post: boolean, 
/**
 * The link has a `download` attribute, or is clicked with Alt.
 */
download: boolean, };

/**
 * What the intended action would do: the facts that the policy decides on.
 */
export type Effects = { on: Facts, 
/**
 * What else is clicked. By a key: the element itself, or its form's default button. By a
 * choice: the native option that it means, or the scripted box that it opens.
 */
activates: Facts | null, destination: Destination | null, };

export type ElementInfo = { handle: Handle, role: string, name: Excerpt, 
/**
 * The text of its row or section, to tell twins apart.
 */
nearby: Excerpt | null, 
/**
 * Never a secret field's.
 */
value: Excerpt | null, href: string | null, 
/**
 * A native select's first options.
 */
options: Array<Excerpt>, checked: boolean | null, expanded: boolean | null, flags: Array<Flag>, };

/**
 * Part of a page's text, with up to 200 units of the visible text on either side. The sides are
 * never shown: they let the sanitizer see a secret that the part only overlaps. A text that was
 * cut short goes on in `after`.
 */
export type Excerpt = { before: string, text: string, after: string, 
/**
 * In a table: for each cell that the text covers, the cells that may head its column.
 */
headings?: Array<Array<string>>, };

export type Facts = { role: string, 
/**
 * The accessible name, then the visible label if it says something else.
 */
name: string, 
/**
 * `name` with each running timer held still. An approval rests on this, so a countdown does not
 * void it.
 */
stableName: string, secret: boolean, submits: boolean, 
/**
 * Its link or form runs a `javascript:` address that does something.
 */
script: boolean, 
/**
 * It is a link to another page, and is not drawn or declared as a button.
 */
link?: boolean, 
/**
 * Absent unless it is a button or submits a form.
 */
setting?: Setting, };

export type Failure = { fault: Fault, acted: Acted, };

export type Fault = { "type": "tabNotFound" } | { "type": "restricted" } | { "type": "unavailable", reason: Unavailable, } | { "type": "moved" } | { "type": "opaque" } | { "type": "expired" } | { "type": "noHistory" } | { "type": "download" } | { "type": "targetChanged" } | { "type": "notActionable", reason: Obstacle, by: ElementInfo | null, } | { "type": "invalidForm", field: ElementInfo, problem: Validity, 
/**
 * The page's own words for it. The browser's words are left out, since they quote the value.
 */
message: string | null, } | { "type": "internal", message: string, };

export type FetchFailure = "tooLarge" | "notServedAgain" | "revoked" | "network";

export type Flag = "disabled" | "readOnly" | "required" | "selected" | "focused" | "secret" | "sandboxed";

export type Found = { layout: Layout, elements: Array<ElementInfo>, more: boolean, };

export type FrameInfo = { 
/**
 * 0 for the top frame.
 */
frame: number, parent: number | null, 
/**
 * Chrome's `documentId`.
 */
document: string, url: string, 
/**
 * The frame shows Chrome's error page.
 */
failed: boolean, };

/**
 * From extension to host.
 */
export type FromExtension = { "hello": Hello } | { "reply": { id: number, value: unknown, } } | { "failure": { id: number, failure: Failure, } } | { "question": { id: number, question: Question, } };

/**
 * How an element is clicked. The default is a plain left click.
 */
export type Gesture = { double: boolean, right: boolean, ctrl: boolean, alt: boolean, shift: boolean, meta: boolean, };

export type GrantNote = { id: string, covers: string, 
/**
 * Absent for "Always allow".
 */
expiresAt: number | null, };

/**
 * Holds the top-level navigations that a command causes until the host has decided them.
 */
export type Guard = { 
/**
 * Names one step of one client.
 */
id: number, 
/**
 * The client, which owns the tabs that open under this guard.
 */
owner: string, 
/**
 * Destinations that are decided already.
 */
allowances: Array<NavigationAllowance>, requests: RequestRules, };

/**
 * A client asks the user to do something in a tab.
 */
export type HandOver = { 
/**
 * In punycode.
 */
origin: string, 
/**
 * The model's words.
 */
reason: string, };

/**
 * Names one element as it was when it was reported.
 */
export type Handle = { 
/**
 * Random for each document, and known only to the script in it.
 */
instance: string, node: number, 
/**
 * A digest of the element's role, name, link destination and row.
 */
fingerprint: string, };

export type Heading = { level: number, start: number, end: number, };

export type Hello = { version: string, extensionId: string, 
/**
 * The name that the user gave this profile, else "default".
 */
profile: string, 
/**
 * Names the numbering of this browser's tabs, which lasts until the browser quits.
 */
run: number, };

export type HistoryMove = "back" | "forward" | "reload";

/**
 * A question that leaves the page as it was. Each variant's comment names its reply.
 */
export type Inquiry = { "type": "read", budget: number, links: boolean, controls: boolean, target: Handle | null, timeMs: number, } | { "type": "changed", revision: string, waitMs: number, } | { "type": "find", query: string | null, skip: number, limit: number, } | { "type": "resolve", target: Target, intent: Intent, } | { "type": "preview", handle: Handle, intent: Intent, } | { "type": "layout" } | { "type": "blobFrames" } | { "type": "agent" } | { "type": "pdf", offset: number, };

/**
 * What is about to be done to a target, as far as that bears on its effects.
 */
export type Intent = { "type": "click", gesture: Gesture, } | { "type": "type", mode: TypeMode, } | { "type": "select", value: string, } | { "type": "check" } | { "type": "key", key: Key, } | { "type": "drag" } | { "type": "point" };

export type Key = { 
/**
 * A `KeyboardEvent.key` value: one character, or a name such as `Enter`.
 */
key: string, ctrl: boolean, alt: boolean, shift: boolean, meta: boolean, };

/**
 * Where a frame stands in its parent, and where its own children stand.
 */
export type Layout = { 
/**
 * This window's index in `parent.frames`. Absent at the top and inside a shadow tree.
 */
place: number | null, 
/**
 * The frame elements, hidden ones too: all of them, or those up to where a read stopped.
 */
slots: Array<Slot>, 
/**
 * How many frame elements without a place the whole document has, if `slots` has a visible one.
 */
unplaced: number, 
/**
 * How long the reply kept the page busy.
 */
busyMs?: number, };

/**
 * A link's text is a span of the page's text, so it is redacted with what surrounds it.
 */
export type Link = { start: number, end: number, 
/**
 * Absolute.
 */
href: string, 
/**
 * The accessible name, where the span is empty.
 */
label: string | null, };

export type Located = { tab: TabInfo, 
/**
 * The frames of the page now showing: none from the back/forward cache or a prerender.
 * Empty for a discarded tab and before the first commit.
 */
frames: Array<FrameInfo>, 
/**
 * The tab awaits a response that may change the page. It is known only while a guard stands.
 */
fetching: boolean, };

export type Navigation = { "type": "none" } | { "type": "usable" } | { "type": "loading" } | { "type": "failed", error: string, };

export type NavigationAllowance = { "type": "origin", origin: string, } | { "type": "path", url: string, post: boolean, } | { "type": "exact", url: string, post: boolean, };

/**
 * A request that was blocked, or whose method can change something.
 */
export type ObservedRequest = { line: RequestLine, source: RequestSource, 
/**
 * Absent if there is no response yet, or was none.
 */
status: number | null, 
/**
 * By this extension or by another one.
 */
blocked: boolean, };

export type Obstacle = "hidden" | "disabled" | "readOnly" | "covered" | "wrongKind" | "fileInput" | "pdf" | "noSuchOption" | "ambiguousOption" | "badValue" | "focusLost" | "scriptAddress" | "didNotLand" | "singleChoice" | "scriptBlocked" | "dropRefused";

/**
 * Something that a person can see and the text lacks.
 */
export type Omitted = "labels" | "pictures" | "generated" | "clipped";

export type Overview = { 
/**
 * Absent off HTTP(S), and while the policy is invalid.
 */
site: SiteAccess | null, 
/**
 * Newest first.
 */
recent: Array<Recent>, grants: Array<GrantNote>, 
/**
 * The hosts that any client has read lately.
 */
hasRead: Array<string>, };

export type PdfChunk = { "type": "pending" } | { "type": "data", base64: string, last: boolean, } | { "type": "failed", reason: FetchFailure, };

export type Picture = { 
/**
 * Base64.
 */
jpeg: string, };

/**
 * The facts that a command was decided on. The page script checks them before it touches the
 * DOM, in the same task, since an injection can land in the wrong document.
 */
export type Pin = { frame: number, 
/**
 * Chrome's `documentId`, which the worker checks against the injection's result.
 */
document: string, origin: string, url: string, 
/**
 * CSS selectors of the content that the user's `@selector` rules hide in this frame.
 */
hide: Array<string>, 
/**
 * Chrome lists no frame inside this one, so a search for elements need not look for slots.
 */
childless: boolean, };

/**
 * In CSS pixels.
 */
export type Point = { x: number, y: number, };

/**
 * The `:nth-child(an+b)` family.
 */
export type Position = { a: number, b: number, ofType: boolean, fromEnd: boolean, };

export type Preview = { rows: Array<PreviewRow>, 
/**
 * Of the rows' whole values, with running timers held still.
 */
digest: string, };

export type PreviewKind = "dialog" | "field" | "row" | "selected";

export type PreviewRow = { kind: PreviewKind, 
/**
 * A field's name. Empty for the other kinds.
 */
label: string, 
/**
 * Absent for a secret field.
 */
text: string | null, };

export type Problem = { what: string, fix: string, };

/**
 * Never changes once shown: another question has another id.
 */
export type Prompt = { id: string, client: string, tool: string, expiresAt: number, 
/**
 * Such a prompt has no items and grants nothing. `once` means "Done", and `deny` "Cancel".
 */
handOver: HandOver | null, items: Array<PromptItem>, 
/**
 * What would be sent or destroyed.
 */
preview: Array<PreviewRow>, 
/**
 * The control that the prompt is about, for the button that shows it.
 */
control: Control | null, 
/**
 * The `send` rules that "Allow once" lifts for this step, and for one confirmation of it.
 */
lifts: Array<RuleNote>, 
/**
 * The request was stopped already. "Allow once" admits it on the client's next action.
 */
stopped: boolean, 
/**
 * What "Allow for an hour" covers, if it is offered.
 */
hour: string | null, 
/**
 * What "Always allow" covers, if it is offered.
 */
always: string | null, };

export type PromptElement = { role: string, name: string, secret: boolean, submits: boolean, };

/**
 * One effect that needs the user's approval.
 */
export type PromptItem = { 
/**
 * The Cedar action: `click`, `type`, `scroll`, `open`, `send`, `close`, `capture`, `spawn`, `read` or `inspect`.
 */
action: string, 
/**
 * In punycode. Absent for `inspect`.
 */
origin: string | null, 
/**
 * The tab's origin, where it is another.
 */
top: string | null, 
/**
 * For `open` and `send`, the full URL.
 */
url: string | null, 
/**
 * For `send`.
 */
method: string | null, 
/**
 * The `open` sends a form's contents.
 */
post: boolean, element: PromptElement | null, 
/**
 * All of what would be typed, selected, pressed or sent.
 */
text: string | null, rules: Array<RuleNote>, 
/**
 * The other hosts whose text this would send.
 */
carries: Array<string>, 
/**
 * The other hosts that the client has read lately.
 */
hasRead: Array<string>, };

export type Question = { "type": "navigation", guard: number, url: string, method: string, } | { "type": "blocked", guard: number, request: RequestLine, } | { "type": "ui", request: UiRequest, };

export type Recent = { time: number, client: string, tool: string, origin: string | null, verdict: Verdict, 
/**
 * `ok`, or an error code.
 */
outcome: string, };

/**
 * Case is ignored.
 */
export type RequestFilter = { 
/**
 * In lower case. Absent for every method.
 */
method: string | null, 
/**
 * The destination or a parent of it. Absent for every host.
 */
domain: string | null, 
/**
 * At most one of these two is given.
 */
urlFilter: string | null, regex: string | null, };

export type RequestLine = { 
/**
 * In upper case.
 */
method: string, url: string, };

/**
 * What the policy's `@request` patterns come to in Chrome's rule language.
 */
export type RequestRules = { 
/**
 * For a page's own requests, which Chrome can only block.
 */
blocks: Array<RequestFilter>, 
/**
 * For top-level navigations. These match too much, and the host decides what they hold.
 */
holds: Array<RequestFilter>, 
/**
 * Requests that were stopped and then approved. Each may go once.
 */
admitted: Array<RequestLine>, };

export type RequestSource = { "type": "tab" } | { "type": "document", id: string, } | { "type": "other" };

export type Resolved = { layout: Layout, 
/**
 * At most 20. For a handle or the focus, the one element.
 */
byName: Array<Candidate>, 
/**
 * At most 20.
 */
bySelector: Array<Candidate>, 
/**
 * Where nothing visible has the name: a control that has it and is not showing yet.
 */
concealed?: Concealed, };

export type RuleNote = { id: string, reason: string | null, };

export type Scrolled = { moved: number, position: number, max: number, };

/**
 * A list of values is chosen one at a time, so that each is decided by itself.
 */
export type SelectMode = "single" | "first" | "further";

/**
 * Matches what any of its alternatives matches.
 */
export type Selector = { 
/**
 * Each runs from left to right, and matches what its last step matches.
 */
alternatives: Array<Array<Step>>, };

/**
 * What stands around a button and says what it does. Timers in it are held still.
 */
export type Setting = { 
/**
 * The text of the dialog that it answers, without that dialog's buttons and field values.
 */
dialog: string, 
/**
 * The heading of the form that it submits.
 */
heading: string, 
/**
 * The labels of the boxes and options in that form which are chosen now and were not at first.
 */
ticked: string, 
/**
 * The element whose click or key opened that dialog, as `instance:node` of its handle.
 */
openedBy: string | null, };

/**
 * How things stand once a command's navigation, if any, is usable, stopped, or slow.
 */
export type Settled = { 
/**
 * Absent if the page closed its own tab.
 */
tab: TabInfo | null, navigation: Navigation, opened: Array<TabInfo>, outcome: ActOutcome | null, requests?: Array<ObservedRequest>, };

/**
 * What one client, the latest to call, may do on a site.
 */
export type SiteAccess = { host: string, client: string, read: Verdict, interact: Verdict, open: Verdict, };

export type Slot = { 
/**
 * Its window's index in `frames`. Absent inside a shadow tree.
 */
place: number | null, 
/**
 * The absolute URL that the element asks for, `about:srcdoc` or `about:blank`.
 */
src: string, 
/**
 * A person could see it, and no `@selector` rule hides it.
 */
visible: boolean, 
/**
 * Its offset in the text of a read; otherwise 0.
 */
at: number, 
/**
 * Its position in the viewport, if all of it lies outside.
 */
outOfView: Point | null, };

/**
 * Why a page has little text, or not all of it.
 */
export type Sparse = "canvas" | "pdf" | "media" | "loading";

/**
 * Sent after `hello`, and whenever it changes.
 */
export type Status = { 
/**
 * The MCP endpoint's URL, while it is being served.
 */
endpoint: string | null, 
/**
 * What is broken between the client and the browser. Empty if all is well.
 */
problems: Array<Problem>, paused: boolean, 
/**
 * Oldest first. One that leaves the list was answered, or has expired.
 */
prompts: Array<Prompt>, };

export type Step = { 
/**
 * How the element relates to the previous step's. `descendant` in a first step.
 */
combinator: Combinator, 
/**
 * A compound selector for `Element.matches`, written by the host, that tests the element alone.
 */
css: string, positions: Array<Position>, };

export type TabInfo = { key: TabKey, windowId: number, index: number, 
/**
 * At most 4,096 UTF-16 units.
 */
title: string, 
/**
 * The committed URL; the pending one while nothing has committed yet.
 */
url: string, active: boolean, pinned: boolean, discarded: boolean, status: TabStatus, 
/**
 * The client that opened the tab, directly or by acting on a page.
 */
owner: string | null, };

/**
 * The extension's own number for a tab. Unlike Chrome's id it survives a discard, and it is
 * never reused within a run.
 */
export type TabKey = number;

export type TabStatus = "unloaded" | "loading" | "complete";

export type Tabs = { 
/**
 * In window and index order, without the extension's own windows.
 */
tabs: Array<TabInfo>, 
/**
 * The active tab of the browser window that had the focus last.
 */
current: TabKey | null, 
/**
 * When a window of this profile last gained the focus, in milliseconds since the epoch; 0 if unknown.
 */
focusedAt: number, };

export type Target = { "type": "text", name: string, selector: Selector | null, } | { "type": "handle", handle: Handle, } | { "type": "focused" };

/**
 * From host to extension. `hello` and `reload` never change shape, so that any two versions
 * can tell that they differ and mend it.
 */
export type ToExtension = { "type": "hello", version: string, 
/**
 * A number never used before, for an extension that has no run yet.
 */
freshRun: number, } | { "type": "reload" } | { "type": "request", id: number, 
/**
 * Milliseconds since the Unix epoch. Nothing may start after it.
 */
deadline: number, command: Command, 
/**
 * Who reads or acts, for the toolbar to show. Absent where the command only asks about tabs.
 */
client: string | null, } | { "type": "status", status: Status, } | { "type": "answer", id: number, answer: Answer, };

export type TypeMode = "replace" | "append" | "prepend";

export type UiRequest = { "type": "overview", url: string | null, } | { "type": "decide", prompt: string, choice: Choice, } | { "type": "pause", paused: boolean, } | { "type": "allowSite", url: string, } | { "type": "blockSite", url: string, } | { "type": "revoke", grant: string, } | { "type": "forgetReads" };

export type Unavailable = "discarded" | "frozen" | "crashed" | "blocked" | "errorPage" | "loading" | "background" | "siteAccess";

/**
 * The member of a field's `ValidityState` that is set.
 */
export type Validity = "valueMissing" | "typeMismatch" | "patternMismatch" | "tooLong" | "tooShort" | "rangeUnderflow" | "rangeOverflow" | "stepMismatch" | "badInput" | "customError";

/**
 * In rising strictness.
 */
export type Verdict = "allow" | "ask" | "deny";
