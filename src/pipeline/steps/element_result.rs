//! Reports what an action on an element did.

use super::navigation::with_progress;
use crate::authorize::{Authorized, CallSite, ElementOperation, Reading};
use crate::browser::Reply;
use crate::error::{Result, ToolError};
use crate::pipeline::call::Call;
use crate::pipeline::send::Sent;
use crate::sanitize::Output;
use crate::wire::action::{Action, Scrolled};
use crate::wire::command::{Fault, Navigation, Settled};

const MAX_MESSAGE: usize = 200;

/// A form's field reports only its result. Any other step reports the tab too.
pub fn observe(
    call: &Call<'_>,
    site: &CallSite,
    operation: ElementOperation,
    sent: Sent,
    in_form: bool,
) -> Result<Output> {
    // Some requests may have gone out although another one, or a navigation, was stopped.
    let requests = match &sent.reply {
        Ok(Reply::Settled(settled)) => call.show_requests(site, &operation, &settled.requests)?,
        _ => Vec::new(),
    };
    let requests = (!requests.is_empty()).then_some(requests);
    let settled = match sent.settled() {
        Ok(settled) => settled,
        Err(error) => {
            let error = name_obstacle(call, &operation.reading, error);
            return Err(error.and(Output::object().with_some("requests", requests)));
        }
    };
    let ElementOperation { reading, action, element, .. } = operation;
    let observed = summary(&settled, &action);
    let Settled { tab, navigation, opened, outcome, .. } = settled;
    let (outcome, typed) = (outcome.unwrap_or_default(), action.typed().unwrap_or_default());
    let element = element.map(|(element, _)| call.describe(Output::object(), &reading, &element));
    let opened = opened.into_iter().map(|tab| call.show_landed(site, tab));
    let opened = opened.collect::<Result<Vec<_>>>()?;
    let result = Output::object()
        .with("action", name(&action))
        .with_some("element", element)
        .with("observed", observed)
        .with_some("value", outcome.value.map(|value| call.show_value(&reading, &value, typed)))
        .with_some("checked", outcome.checked)
        .with_some("scroll", outcome.scroll.map(show_scroll))
        .with_some("scrollX", outcome.scroll_x.map(show_scroll))
        .with_some("note", likely_causes(&action).filter(|_| observed == "no_change"))
        .with_some("requests", requests)
        .with_some("openedTabs", (!opened.is_empty()).then_some(opened));
    let result = with_progress(result, &navigation);
    if in_form {
        return Ok(result);
    }
    let tab = tab.map(|tab| call.show_landed(site, tab)).transpose()?;
    Ok(Output::object().with("tab", tab).with("result", result))
}

fn name_obstacle(call: &Call<'_>, reading: &Authorized<Reading>, error: ToolError) -> ToolError {
    match error.fault() {
        Some(Fault::NotActionable { by: Some(cover), .. }) => {
            let cover = call.show_element(reading, cover);
            error.with("coveredBy", cover)
        }
        Some(Fault::InvalidForm { field, message, .. }) => {
            let message = message.as_ref().map(|text| reading.redaction.text(text, MAX_MESSAGE));
            let message = message.map(|text| call.show_text(reading, text));
            let field = call.show_element(reading, field);
            message
                .into_iter()
                .fold(error.with("field", field), |error, text| error.with("pageSays", text))
        }
        _ => error,
    }
}

fn summary(settled: &Settled, action: &Action) -> &'static str {
    let outcome = settled.outcome.as_ref();
    match action {
        _ if settled.tab.is_none() => "tab_closed",
        _ if settled.navigation != Navigation::None => "navigated",
        _ if !settled.opened.is_empty() => "opened_tab",
        Action::Type { .. } | Action::Select { .. } | Action::Check { .. } => "value_set",
        _ if outcome.is_some_and(|o| o.scroll.iter().chain(&o.scroll_x).any(|s| s.moved != 0)) => {
            "scrolled"
        }
        _ if outcome.is_some_and(|outcome| outcome.changed) => "page_changed",
        _ if settled.requests.iter().any(|request| !request.blocked) => "request_sent",
        _ => "no_change",
    }
}

fn name(action: &Action) -> &'static str {
    match action {
        Action::Click { .. } => "click",
        Action::Drag { .. } => "drag",
        Action::Hover => "hover",
        Action::Type { .. } | Action::SendPrompt { .. } => "type",
        Action::Select { .. } => "select",
        Action::Check { .. } => "check",
        Action::Key { .. } => "press_key",
        Action::Scroll { .. } => "scroll",
    }
}

fn show_scroll(Scrolled { moved, position, max }: Scrolled) -> Output {
    Output::object().with("moved", moved).with("position", position).with("max", max)
}

/// Why an action may have changed nothing.
fn likely_causes(action: &Action) -> Option<&'static str> {
    match action {
        Action::Click { .. } | Action::Key { .. } => Some(
            "Nothing changed at once. The page may be waiting for its server, or may have tried \
             what needs a real click: a pop-up, the clipboard or a file chooser. Look before you \
             repeat it.",
        ),
        Action::Scroll { .. } => {
            Some("Nothing moved. It is at that end, or another pane scrolls: give a target in it.")
        }
        Action::Drag { .. } => {
            Some("Nothing changed at once. The element may move only by a handle.")
        }
        _ => None,
    }
}
