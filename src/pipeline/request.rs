//! What a tool can ask the pipeline for.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use crate::error::Result;
use crate::model::tab::TabId;
use crate::model::web::WebUrl;
use crate::sanitize::{Output, Sanitized};
use crate::wire::action::Action;
use crate::wire::command::{Fault, HistoryMove};

pub enum Read<'a> {
    Status,
    Tabs(TabQuery<'a>),
    Page(TabId, PageQuery<'a>),
    /// Waits for the user to give back the tab that this call, or an identical one, handed over.
    HandedBack(TabId),
}

pub enum TabQuery<'a> {
    /// `page` counts the tabs that the client may see.
    All {
        window: Option<i64>,
        page: Range<usize>,
    },
    Matching {
        query: &'a str,
        max: usize,
    },
    Active,
    /// Only its id, so that what a tab tells once is left for the read that follows.
    ActiveId,
}

pub enum PageQuery<'a> {
    Text(&'a TextQuery),
    Elements {
        query: Option<&'a str>,
        offset: usize,
        max: usize,
    },
    Wait {
        condition: Condition<'a>,
        timeout: Duration,
    },
    /// A child agent's answer, after waiting at most this long for it to finish.
    Agent {
        wait: Duration,
    },
    /// The three parts of observing an action. None asks the user, and each gives nothing where `read`
    /// is not allowed.
    Observe(Observation),
}

pub struct TextQuery {
    /// It counts characters of the sanitized text, without refs.
    pub window: Range<usize>,
    pub links: bool,
    pub refs: bool,
    /// Only the text of this element or frame.
    pub target: Option<String>,
    /// The window is shortened until its text and refs fit.
    pub max_bytes: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum Observation {
    /// Keeps the page's text, for `Changes` to compare with.
    Baseline,
    /// Waits until the page has been still for this long, and awaits no response.
    Settle(Duration),
    Changes,
}

#[derive(Clone, Copy)]
pub enum Condition<'a> {
    Text(&'a str),
    TextGone(&'a str),
    Target(&'a str),
}

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Element(TabId, &'a ElementStep),
    /// The form's field of that index.
    Field(TabId, &'a Form, usize),
    Drag {
        tab: TabId,
        from: &'a str,
        to: &'a str,
    },
    /// Raises the tab, and asks the user to do something in it for this reason.
    HandOver(TabId, &'a str),
    Navigate(TabId, &'a WebUrl),
    Open {
        url: &'a WebUrl,
        active: bool,
        profile: Option<&'a str>,
    },
    History(TabId, HistoryMove),
    /// Loads the tab again if Chrome has discarded it.
    Wake(TabId),
    Activate(TabId),
    Close(TabId),
    Capture(TabId),
    Spawn {
        prompt: &'a str,
        active: bool,
    },
}

pub struct ElementStep {
    /// Without one, a key goes to the focused element, and anything else to the page.
    pub target: Option<String>,
    pub action: Action,
}

/// Fields that are set one after another in one document, and asked about in one prompt.
pub struct Form {
    pub(super) fields: Vec<ElementStep>,
    pub(super) progress: Mutex<FormProgress>,
}

#[derive(Default)]
pub struct FormProgress {
    pub document: Option<String>,
    /// The elements that have been set.
    pub done: Vec<String>,
}

/// What a step did, sanitized.
pub struct Outcome {
    pub output: Output,
    pub(super) jpeg: Option<String>,
}

impl Step<'_> {
    /// Absent where the step opens a tab.
    pub(super) fn tab(self) -> Option<TabId> {
        match self {
            Self::Element(tab, _)
            | Self::Field(tab, ..)
            | Self::Drag { tab, .. }
            | Self::HandOver(tab, _)
            | Self::Navigate(tab, _)
            | Self::History(tab, _)
            | Self::Wake(tab)
            | Self::Activate(tab)
            | Self::Close(tab)
            | Self::Capture(tab) => Some(tab),
            Self::Open { .. } | Self::Spawn { .. } => None,
        }
    }
}

impl Form {
    pub fn new(fields: Vec<ElementStep>) -> Self {
        Self { fields, progress: Mutex::default() }
    }
}

impl Outcome {
    /// The tab that the step left the client in, unless that is closed or withheld.
    pub fn tab(&self) -> Option<TabId> {
        self.output.number_at("/tab/tabId").map(TabId::from)
    }

    #[must_use]
    pub fn and(self, more: Output) -> Self {
        Self { output: self.output.and(more), ..self }
    }

    pub fn seal(self) -> Result<Sanitized> {
        let Some(jpeg) = self.jpeg else { return Ok(Sanitized::result(self.output)) };
        let no_jpeg = || Fault::Internal { message: "the capture is no JPEG".to_owned() };
        Ok(Sanitized::image(self.output, jpeg).ok_or_else(no_jpeg)?)
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self { output, jpeg: None }
    }
}
