//! Turns tabs and elements into output, and notes for flow control what the client was shown.

use std::ops::Range;

use super::call::Call;
use super::state::refs::Referent;
use crate::authorize::{Authorized, CallSite, ElementOperation, Reading, See};
use crate::error::Result;
use crate::model::tab::Tab;
use crate::sanitize::{Clean, Document, Output};
use crate::wire::command::{TabInfo, TabStatus};
use crate::wire::page::{ElementInfo, Excerpt, Flag, Handle};

/// A tab that the client may see, with its title and URL sanitized.
pub struct ShownTab {
    pub tab: Tab,
    pub title: Clean,
    pub url: Clean,
}

const MAX_TITLE: usize = 300;
const MAX_ROLE: usize = 40;
const MAX_NAME: usize = 150;
const MAX_VALUE: usize = 300;
const MAX_OPTIONS: usize = 30;

impl Call<'_> {
    /// `None` for a tab that is withheld.
    pub fn sanitize_tab(&self, site: &CallSite, info: TabInfo) -> Result<Option<ShownTab>> {
        let Some(tab) = self.tab(site.run, site.base.profile.clone(), info)? else {
            return Ok(None);
        };
        let redaction =
            self.authorizer.authorize_optional(&self.authorizer.in_tab(&tab), &See(&tab.url))?;
        Ok(redaction.map(|redaction| ShownTab {
            title: redaction.text(&tab.info.title, MAX_TITLE),
            url: redaction.url(&tab.info.url),
            tab,
        }))
    }

    pub fn show_tab(&self, ShownTab { tab, title, url }: ShownTab) -> Output {
        let (flows, host) = (self.flows(), tab.url.origin().host());
        flows.saw_title(self.client(), host, title.as_str());
        flows.saw_link(self.client(), host, url.as_str());
        let [navigation, request] =
            [&self.services.stopped_navigations, &self.services.stopped_requests].map(|stops| {
                let origin = stops.take(self.client(), tab.id)?;
                Some(self.authorizer.sanitize_origin(&self.authorizer.in_tab(&tab), &origin))
            });
        let status = match tab.info.status {
            TabStatus::Unloaded => "unloaded",
            TabStatus::Loading => "loading",
            TabStatus::Complete => "complete",
        };
        Output::object()
            .with("tabId", u64::from(tab.id))
            .with("windowId", tab.info.window_id)
            .with("index", tab.info.index)
            .with("title", title)
            .with("url", url)
            .with("active", tab.info.active)
            .with("pinned", tab.info.pinned)
            .with("discarded", tab.info.discarded)
            .with("status", status)
            .with("profile", Clean::own(&tab.profile))
            .with_some("stoppedNavigation", navigation)
            .with_some("stoppedRequest", request)
    }

    /// A tab after an action, which may have taken it where the client may not look.
    pub fn show_landed(&self, site: &CallSite, info: TabInfo) -> Result<Output> {
        let shown = self.sanitize_tab(site, info)?;
        Ok(shown.map_or_else(|| Output::object().with("withheld", true), |tab| self.show_tab(tab)))
    }

    /// An element in full, with a ref.
    pub fn show_element(&self, reading: &Authorized<Reading>, element: &ElementInfo) -> Output {
        let name = format!("@e{}", self.name_ref(reading, &element.handle));
        let show =
            |text: &Excerpt| self.show_text(reading, reading.redaction.excerpt(text, MAX_NAME));
        let options: Vec<Clean> = element.options.iter().take(MAX_OPTIONS).map(show).collect();
        let frame = reading.frame.info.parent.map(|_| reading.frame.place.origin().to_string());
        let output = self
            .describe(Output::object().with("ref", Clean::own(&name)), reading, element)
            .with_some("nearby", element.nearby.as_ref().map(show))
            .with_some(
                "value",
                element.value.as_ref().map(|text| self.show_value(reading, text, "")),
            )
            .with_some("href", element.href.as_deref().map(|href| self.show_link(reading, href)))
            .with_some("options", (!options.is_empty()).then_some(options))
            .with_some("checked", element.checked)
            .with_some("expanded", element.expanded)
            .with_some("frame", frame.map(|origin| reading.redaction.text(&origin, MAX_TITLE)));
        element.flags.iter().fold(output, |output, flag| output.with(flag_name(*flag), true))
    }

    /// The number of the element's ref.
    pub fn name_ref(&self, reading: &Authorized<Reading>, handle: &Handle) -> u32 {
        self.services.refs.name(Referent {
            client: self.client().clone(),
            tab: reading.tab,
            document: reading.frame.info.document.clone(),
            handle: handle.clone(),
        })
    }

    /// Adds an element's role and name to `output`.
    pub fn describe(&self, output: Output, reading: &Reading, element: &ElementInfo) -> Output {
        let (role, name) = label(reading, element);
        output.with("role", role).with("name", self.show_text(reading, name))
    }

    /// A field that shows what the client has just `typed` shows the client's text, not the site's.
    pub fn show_value(&self, reading: &Reading, value: &Excerpt, typed: &str) -> Clean {
        let shown = reading.redaction.excerpt(value, MAX_VALUE);
        if typed.starts_with(&value.text) { shown } else { self.show_text(reading, shown) }
    }

    pub fn show_link(&self, reading: &Reading, href: &str) -> Clean {
        let (href, host) = (reading.redaction.url(href), reading.frame.place.origin().host());
        self.flows().saw_link(self.client(), host, href.as_str());
        href
    }

    pub fn show_text(&self, reading: &Reading, text: Clean) -> Clean {
        let host = reading.frame.place.origin().host();
        self.flows().saw_text(self.client(), host, text.as_str());
        text
    }

    /// A part of a frame's text. The client could pass it on with its marks or without them.
    pub fn show_part(&self, reading: &Reading, document: &Document, part: Range<usize>) -> Clean {
        if let Some(unmarked) = document.without_marks(part.clone()) {
            self.flows().saw_text(self.client(), reading.frame.place.origin().host(), &unmarked);
        }
        self.show_text(reading, document.slice(part))
    }

    /// Notes the text that an action is about to put into a page.
    pub fn note_typed(&self, operation: &ElementOperation) {
        if let Some(typed) = operation.action.typed().filter(|typed| !typed.is_empty()) {
            let host = operation.reading.frame.place.origin().host();
            self.flows().sent(self.client(), host, &operation.field(), typed);
        }
    }
}

/// The sanitized role, name and nearby text that a query is matched against.
pub fn searchable(reading: &Reading, element: &ElementInfo) -> String {
    let (role, name) = label(reading, element);
    let nearby = element.nearby.as_ref().map(|text| reading.redaction.excerpt(text, MAX_NAME));
    [role.as_str(), name.as_str(), nearby.as_ref().map_or("", Clean::as_str)].join(" ")
}

fn label(reading: &Reading, element: &ElementInfo) -> (Clean, Clean) {
    (
        reading.redaction.text(&element.role, MAX_ROLE),
        reading.redaction.excerpt(&element.name, MAX_NAME),
    )
}

fn flag_name(flag: Flag) -> &'static str {
    match flag {
        Flag::Disabled => "disabled",
        Flag::ReadOnly => "readOnly",
        Flag::Required => "required",
        Flag::Selected => "selected",
        Flag::Focused => "focused",
        Flag::Secret => "secret",
        Flag::Sandboxed => "sandboxed",
    }
}
