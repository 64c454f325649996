//! What the script in a page's isolated world is asked, and what it reports.
//!
//! Offsets count UTF-16 units. Every string is well-formed. In any text, U+FDD0 stands for
//! content that a `@selector` rule hides; the script drops that character where a page wrote it.
//! A read's text and an element's `nearby` may also hold the characters of `mark.rs`.

use serde::{Deserialize, Serialize};

use super::input::Intent;
use super::layout::Layout;
use super::selector::Selector;

/// The facts that a command was decided on. The page script checks them before it touches the
/// DOM, in the same task, since an injection can land in the wrong document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pin {
    pub frame: u32,
    /// Chrome's `documentId`, which the worker checks against the injection's result.
    pub document: String,
    pub origin: String,
    pub url: String,
    /// CSS selectors of the content that the user's `@selector` rules hide in this frame.
    pub hide: Vec<String>,
    /// Chrome lists no frame inside this one, so a search for elements need not look for slots.
    pub childless: bool,
}

/// A question that leaves the page as it was. Each variant's comment names its reply.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Inquiry {
    /// [`Content`]: the text from its start, stopping soon after `budget` units or `time_ms`.
    Read { budget: u32, links: bool, controls: bool, target: Option<Handle>, time_ms: u32 },
    /// A boolean: whether what a read would show may differ from that revision. Waits at most
    /// `wait_ms` for it to.
    Changed { revision: String, wait_ms: u32 },
    /// [`Found`]: the visible elements that can be acted on, in reading order. The `query` only
    /// saves work, by a loose match on role, name and nearby text; the host filters again.
    Find { query: Option<String>, skip: u32, limit: u32 },
    /// [`Resolved`].
    Resolve { target: Target, intent: Intent },
    /// A `Preview` of what acting on the element would send or destroy.
    Preview { handle: Handle, intent: Intent },
    /// [`Layout`].
    Layout,
    /// A list of `FrameInfo`: this frame's children on `blob:` URLs, which Chrome does not list.
    BlobFrames,
    /// An `AgentPage`.
    Agent,
    /// [`super::pdf::PdfChunk`]: the file that the frame shows, from that byte on.
    Pdf { offset: u32 },
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Content {
    pub revision: String,
    pub layout: Layout,
    pub language: String,
    pub description: String,
    pub text: String,
    /// False if the budget cut the text short.
    pub complete: bool,
    /// The whole text's length; a guess unless `complete`.
    pub estimate: u32,
    pub headings: Vec<Heading>,
    pub links: Vec<Link>,
    pub controls: Vec<ControlSpan>,
    /// The start and end of the text of the read's `target`, if that is in this frame.
    pub target: Option<(u32, u32)>,
    /// Pieces of text left out because no person could see them.
    pub hidden: u32,
    pub sparse: Option<Sparse>,
    pub omitted: Vec<Omitted>,
}

/// Something that a person can see and the text lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Omitted {
    /// A label was cut, or the bound on all labels was reached.
    Labels,
    /// A large picture, chart or canvas has no label or fallback.
    Pictures,
    /// Text that CSS draws could not be worked out.
    Generated,
    /// The rest of a box that a script scrolls.
    Clipped,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Heading {
    pub level: u8,
    pub start: u32,
    pub end: u32,
}

/// A link's text is a span of the page's text, so it is redacted with what surrounds it.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub start: u32,
    pub end: u32,
    /// Absolute.
    pub href: String,
    /// The accessible name, where the span is empty.
    pub label: Option<String>,
}

/// Where a control stands in the text, so that its ref can stand there too.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct ControlSpan {
    pub end: u32,
    pub handle: Handle,
    /// Absent where the text at that place shows what kind of control it is.
    pub role: Option<String>,
    /// Absent where the text at that place says it already.
    pub name: Option<Excerpt>,
}

/// Why a page has little text, or not all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Sparse {
    Canvas,
    Pdf,
    Media,
    Loading,
}

/// Part of a page's text, with up to 200 units of the visible text on either side. The sides are
/// never shown: they let the sanitizer see a secret that the part only overlaps. A text that was
/// cut short goes on in `after`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Excerpt {
    pub before: String,
    pub text: String,
    pub after: String,
    /// In a table: for each cell that the text covers, the cells that may head its column.
    #[cfg_attr(test, ts(optional))]
    pub headings: Option<Vec<Vec<String>>>,
}

/// Names one element as it was when it was reported.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(Default, ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Handle {
    /// Random for each document, and known only to the script in it.
    pub instance: String,
    pub node: u32,
    /// A digest of the element's role, name, link destination and row.
    pub fingerprint: String,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(Default, ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct ElementInfo {
    pub handle: Handle,
    pub role: String,
    pub name: Excerpt,
    /// The text of its row or section, to tell twins apart.
    pub nearby: Option<Excerpt>,
    /// Never a secret field's.
    pub value: Option<Excerpt>,
    pub href: Option<String>,
    /// A native select's first options.
    pub options: Vec<Excerpt>,
    pub checked: Option<bool>,
    pub expanded: Option<bool>,
    pub flags: Vec<Flag>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Flag {
    Disabled,
    ReadOnly,
    Required,
    Selected,
    Focused,
    Secret,
    /// Its document is sandboxed, so it is never acted on.
    Sandboxed,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Found {
    pub layout: Layout,
    pub elements: Vec<ElementInfo>,
    pub more: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Target {
    /// Visible elements with exactly this name, case and spacing aside, where `[REDACTED:…]`
    /// stands for any text; and those that match the selector, if the name is one too.
    Text { name: String, selector: Option<Selector> },
    /// Fails with `targetChanged` unless the handle still holds.
    Handle { handle: Handle },
    /// The focused element, or the body. No candidate if the focus is in a child frame.
    Focused,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Resolved {
    pub layout: Layout,
    /// At most 20. For a handle or the focus, the one element.
    pub by_name: Vec<Candidate>,
    /// At most 20.
    pub by_selector: Vec<Candidate>,
    /// Where nothing visible has the name: a control that has it and is not showing yet.
    #[cfg_attr(test, ts(optional))]
    pub concealed: Option<Concealed>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Concealed {
    /// The control's name. The host discards a match that redaction would hide.
    pub matched: Excerpt,
    /// The visible element that would reveal it.
    pub by: ElementInfo,
    /// It shows on a hover, and not on a click.
    pub hover: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Candidate {
    /// The control that would take the action: a button, not the span inside it.
    pub element: ElementInfo,
    /// The text that matched a name. The host discards a match that redaction would hide.
    pub matched: Option<Excerpt>,
    /// In the field's place: the text that the action could edit, or the label of the option
    /// that it would choose, as the page spells it. For an append or a prepend, all of the field's
    /// text. Never a secret field's text.
    pub touched: Option<Excerpt>,
    pub effects: Effects,
}

/// What the intended action would do: the facts that the policy decides on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Effects {
    pub on: Facts,
    /// What else is clicked. By a key: the element itself, or its form's default button. By a
    /// choice: the native option that it means, or the scripted box that it opens.
    pub activates: Option<Facts>,
    pub destination: Option<Destination>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Facts {
    pub role: String,
    /// The accessible name, then the visible label if it says something else.
    pub name: String,
    /// `name` with each running timer held still. An approval rests on this, so a countdown does not
    /// void it.
    pub stable_name: String,
    pub secret: bool,
    pub submits: bool,
    /// Its link or form runs a `javascript:` address that does something.
    #[serde(default)]
    pub script: bool,
    /// It is a link to another page, and is not drawn or declared as a button.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub link: bool,
    /// Absent unless it is a button or submits a form.
    #[cfg_attr(test, ts(optional))]
    pub setting: Option<Setting>,
}

/// What stands around a button and says what it does. Timers in it are held still.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Setting {
    /// The text of the dialog that it answers, without that dialog's buttons and field values.
    pub dialog: String,
    /// The heading of the form that it submits.
    pub heading: String,
    /// The labels of the boxes and options in that form which are chosen now and were not at first.
    pub ticked: String,
    /// The element whose click or key opened that dialog, as `instance:node` of its handle.
    pub opened_by: Option<String>,
}

/// Where a link or form leads. A `javascript:` URL or a dialog form leads nowhere.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Destination {
    /// Absolute, of any scheme.
    pub url: String,
    pub post: bool,
    /// The link has a `download` attribute, or is clicked with Alt.
    pub download: bool,
}

impl Handle {
    /// The same for as long as the element lives, whatever changes around it.
    pub fn identity(&self) -> String {
        format!("{}:{}", self.instance, self.node)
    }
}
