//! One effect that an operation needs the policy to allow, and the policy's answer to it.

use std::sync::Arc;

use crate::model::tab::{Frame, Tab, TabId};
use crate::model::web::WebUrl;
use crate::policy::{AskingRule, Decision, Effect, Query, Request};
use crate::wire::action::DecidedElement;
use crate::wire::page::{Facts, Handle};
use crate::wire::preview::Preview;
use crate::wire::ui::Control;

/// Where an operation takes place: in which browser, and on which tab if it has one.
#[derive(Clone, Debug)]
pub struct CallSite {
    pub run: u32,
    /// The facts that all of the operation's requirements share.
    pub base: Query,
    pub tab: Option<TabId>,
    pub page: Option<WebUrl>,
    /// The `send` rules that the user has lifted for the step.
    pub lifted: Vec<AskingRule>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    pub effect: Effect,
    /// Absent for the browser as a whole.
    pub resource: Option<WebUrl>,
    /// For `open`: the request is a POST.
    pub post: bool,
    /// For `open`: the URL is a GET form's, whose fields will make the query.
    pub any_query: bool,
    /// What would be typed, selected, pressed or sent, as the prompt shows it.
    pub text: Option<String>,
    pub payload: Payload,
    pub facts: Option<Facts>,
    /// The key that is pressed on the element.
    pub key: Option<String>,
    /// For `send`, the request. Otherwise, where the element's link or form leads.
    pub request: Option<Request>,
    pub shown: Option<Arc<Shown>>,
    pub subject: Subject,
}

/// What a prompt shows of the page. A change to it voids the approval.
#[derive(Debug, PartialEq, Eq)]
pub struct Shown {
    pub preview: Preview,
    pub control: Control,
}

/// Where the client's text travels. Flow control looks there for text from other sites.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Payload {
    Nothing,
    Typed(String),
    /// The client wrote the URL.
    Url,
    /// A page wrote the URL, after the client had put this text into the browser.
    UrlAfter(String),
}

/// The tab, document and element that an approval is bound to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Subject {
    tab: Option<TabId>,
    /// The tab's whole URL, where no document is named.
    page: Option<WebUrl>,
    pub document: Option<String>,
    pub element: Option<Handle>,
}

#[derive(Clone, Debug)]
pub struct Evaluated {
    pub requirement: Requirement,
    pub query: Query,
    pub decision: Decision,
    pub status: Status,
}

/// The policy's verdict together with what the user has granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Allowed,
    /// The policy asks, and "Allow for an hour" covers it.
    Remembered,
    /// The policy asks, and the user approved this very request.
    Approved,
    Ask,
    Denied,
}

impl Requirement {
    pub fn new(effect: Effect, resource: Option<&WebUrl>) -> Self {
        Self {
            effect,
            resource: resource.cloned(),
            post: false,
            any_query: false,
            text: None,
            payload: Payload::Nothing,
            facts: None,
            key: None,
            request: None,
            shown: None,
            subject: Subject::default(),
        }
    }

    pub fn open(url: &WebUrl, post: bool) -> Self {
        Self { post, ..Self::new(Effect::Open, Some(url)) }
    }

    /// A request that is made while `page` is acted on.
    pub fn send(page: &WebUrl, request: Request) -> Self {
        Self { request: Some(request), ..Self::new(Effect::Send, Some(page)) }
    }

    /// A navigation meets the `send` rules of its destination, and those of the page that it leaves.
    pub fn sends(from: Option<&WebUrl>, url: &WebUrl, post: bool) -> Vec<Self> {
        let request = Request::navigation(url, post);
        let pages = from
            .into_iter()
            .chain(Some(url).filter(|url| from.map(WebUrl::origin) != Some(url.origin())));
        pages.map(|page| Self::send(page, request.clone())).collect()
    }

    /// Asks to lift every asking `send` rule for the step that has this requirement.
    pub fn lifting(&self) -> Self {
        let Self { resource, facts, subject, .. } = self.clone();
        Self { facts, subject, ..Self::new(Effect::Send, resource.as_ref()) }
    }

    /// The element whose click opened the dialog that this requirement's element answers.
    pub fn opened_by(&self) -> Option<&str> {
        self.facts.as_ref()?.setting.as_ref()?.opened_by.as_deref()
    }

    /// An effect on the tab as a whole.
    pub fn on_tab(effect: Effect, tab: &Tab) -> Self {
        let subject =
            Subject { tab: Some(tab.id), page: Some(tab.url.clone()), ..Subject::default() };
        Self { subject, ..Self::new(effect, Some(&tab.url)) }
    }

    pub fn in_frame(mut self, tab: &Tab, frame: &Frame) -> Self {
        self.subject.tab = Some(tab.id);
        self.subject.document = Some(frame.info.document.clone());
        self
    }

    pub fn on_element(mut self, element: Option<&DecidedElement>, facts: Option<&Facts>) -> Self {
        self.subject.element = element.map(|element| element.handle.clone());
        Self { facts: facts.cloned(), ..self }
    }

    /// `shown` is for the user. `typed` is the text that reaches the page, if any does.
    pub fn sending(self, shown: &str, typed: Option<&str>) -> Self {
        let payload = typed.map_or(Payload::Nothing, |text| Payload::Typed(text.to_owned()));
        Self { text: Some(shown.to_owned()), payload, ..self }
    }

    /// The URL that would be requested, if this is an `open`.
    pub fn destination(&self) -> Option<&WebUrl> {
        self.resource.as_ref().filter(|_| self.effect == Effect::Open)
    }

    /// Whether what it does depends on more of the page than a prompt shows, such as a form's amount.
    pub fn depends_on_page(&self) -> bool {
        matches!(self.effect, Effect::Click | Effect::Open | Effect::Capture | Effect::Close)
            || self.shown.is_some()
    }
}

impl Status {
    pub fn allows(self) -> bool {
        matches!(self, Self::Allowed | Self::Remembered | Self::Approved)
    }
}
