//! The steps that act on an element, alone or as the fields of a form.

use super::navigation::with_progress;
use super::stage::Plan;
use crate::authorize::{Authorized, CallSite, ElementOperation, Reading, TabOperation};
use crate::error::{Code, Result, ToolError};
use crate::model::tab::{TabId, ordinary};
use crate::model::web::WebUrl;
use crate::pipeline::call::Call;
use crate::pipeline::locate::Page;
use crate::pipeline::request::{ElementStep, Form};
use crate::pipeline::resolve::ResolvedTarget;
use crate::pipeline::send::Sent;
use crate::platform::sync::lock;
use crate::sanitize::{Output, fold, match_key, usual_spelling};
use crate::wire::command::{Fault, Navigation, Settled};
use crate::wire::page::{Action, Excerpt};

pub async fn plan(call: &Call<'_>, id: TabId, step: &ElementStep) -> Result<Plan> {
    let page = call.locate(id).await?;
    let operation = resolve(call, &page, &call.read_top(&page).await?, step).await?;
    let site = call.authorizer.in_tab(&page.tab);
    Ok(Plan { site, operation: TabOperation::Element(operation.into()) })
}

pub async fn plan_field(call: &Call<'_>, id: TabId, form: &Form, index: usize) -> Result<Plan> {
    let Some([field, later @ ..]) = form.fields.get(index..) else {
        return Err(ToolError::internal());
    };
    // An earlier field can add frames, but the rest of a form is not meant for another page.
    let page = call.locate(id).await?;
    let document = page.top()?.info.document;
    if *lock(&form.progress).document.get_or_insert_with(|| document.clone()) != document {
        return Err(Fault::Moved.into());
    }
    let top = call.read_top(&page).await?;
    let operation = resolve(call, &page, &top, field).await?;
    // Otherwise one approval, shown as one change, would cover fifty.
    if lock(&form.progress).done.contains(&operation.field()) {
        return Err(Code::InvalidArgument.because("fields: two targets mean the same element."));
    }
    lock(&form.progress).done.push(operation.field());

    // One prompt covers the fields that are on the page already, and a denial of any of them comes
    // before the first is set. A click that was left for its turn shares its prompt with the rest.
    let site = call.authorizer.in_tab(&page.tab);
    if !later.is_empty() && (index == 0 || !call.authorizer.would_allow(&site, &operation)?) {
        let mut present = Vec::new();
        for field in later {
            match resolve(call, &page, &top, field).await {
                Ok(operation) => present.push(operation),
                Err(error) if error.code() == Code::TargetNotFound => {}
                Err(_) => break,
            }
        }
        let steps: Vec<_> = [&operation].into_iter().chain(&present).collect();
        call.authorizer.ask_ahead(&site, &steps).await?;
    }
    Ok(Plan { site, operation: TabOperation::Element(operation.into()) })
}

/// A form's field reports only its result. Any other step reports the tab too.
pub fn observe(
    call: &Call<'_>,
    site: &CallSite,
    ElementOperation { reading, action, element, .. }: ElementOperation,
    sent: Sent,
    in_form: bool,
) -> Result<Output> {
    let settled = sent.settled().map_err(|error| name_cover(call, &reading, error))?;
    let observed = summary(&settled, &action);
    let Settled { tab, navigation, opened, outcome } = settled;
    let (outcome, typed) = (outcome.unwrap_or_default(), action.typed().unwrap_or_default());
    let element = element.map(|(element, _)| call.describe(Output::object(), &reading, &element));
    let scroll = outcome.scroll.map(|scroll| {
        Output::object()
            .with("moved", scroll.moved)
            .with("position", scroll.position)
            .with("max", scroll.max)
    });
    let opened = opened.into_iter().map(|tab| call.show_landed(site, tab));
    let opened = opened.collect::<Result<Vec<_>>>()?;
    let result = Output::object()
        .with("action", name(&action))
        .with_some("element", element)
        .with("observed", observed)
        .with_some("value", outcome.value.map(|value| call.show_value(&reading, &value, typed)))
        .with_some("checked", outcome.checked)
        .with_some("scroll", scroll)
        .with_some("openedTabs", (!opened.is_empty()).then_some(opened));
    let result = with_progress(result, &navigation);
    if in_form {
        return Ok(result);
    }
    let tab = tab.map(|tab| call.show_landed(site, tab)).transpose()?;
    Ok(Output::object().with("tab", tab).with("result", result))
}

async fn resolve(
    call: &Call<'_>,
    page: &Page,
    top: &Authorized<Reading>,
    ElementStep { target: wanted, action }: &ElementStep,
) -> Result<ElementOperation> {
    let (tab, intent, action) = (page.tab.clone(), action.intent(), action.clone());
    let target = match (wanted, &action) {
        (Some(target), _) => call.resolve(page, top, target, &intent).await?,
        (None, Action::Key { .. }) => call.focused(page, top, &intent).await?,
        (None, _) => {
            let reading = top.clone();
            return Ok(ElementOperation { tab, reading, action, element: None, destination: None });
        }
    };
    refuse_probes(&target, &action)?;
    if let Some(value) = option_as_spelled(&target, &action) {
        let step = ElementStep { target: wanted.clone(), action: Action::Select { value } };
        return Box::pin(resolve(call, page, top, &step)).await;
    }
    let (decided, destination) = (target.decided(), destination(&target)?);
    let element = Some((target.candidate.element, decided));
    Ok(ElementOperation { tab, reading: target.reading, action, element, destination })
}

/// The page's own spelling of the option that the caller means. A redacted option is left to fail
/// like one that is not there, so that a guess at it is not confirmed.
fn option_as_spelled(target: &ResolvedTarget, action: &Action) -> Option<String> {
    let (Action::Select { value }, Some(label)) = (action, &target.candidate.touched) else {
        return None;
    };
    let is_respelled =
        fold(&label.text) != fold(value) && match_key(&label.text) == match_key(value);
    (is_respelled && !target.reading.redaction.hides_any_of(label)).then(|| label.text.clone())
}

/// Refuses the actions that could tell the client what redaction hides.
fn refuse_probes(target: &ResolvedTarget, action: &Action) -> Result<()> {
    let Some(touched) = &target.candidate.touched else { return Ok(()) };
    let redaction = &target.reading.redaction;
    let message = match action {
        // The page compares the value with raw text, so success would confirm a guess.
        Action::Select { value } => {
            let squeezed = value.split_whitespace().collect::<Vec<_>>().join(" ");
            let hidden =
                |text: String| redaction.hides_any_of(&Excerpt { text, ..touched.clone() });
            if [value.clone(), squeezed, usual_spelling(value)].into_iter().any(hidden) {
                return Err(Code::InvalidArgument.because(
                    "The policy redacts text like this value. Choose the option by its other name.",
                ));
            }
            return Ok(());
        }
        _ if redaction.reaches_beyond(touched) => {
            "The field holds a part of some redacted text, and an edit could unmask the rest. Ask \
             the user to change it."
        }
        // With one character added or removed, no rule would recognize the rest of the secret.
        Action::Key { .. } if redaction.hides_any_of(touched) => {
            "The field holds redacted text, which a key could unmask. Use type to replace all of \
             it, or click to send it."
        }
        _ => return Ok(()),
    };
    Err(Code::PolicyDenied.because(message).with("reason", "redacted_field"))
}

/// No policy can allow a download, or a link that hands over to another program.
fn destination(target: &ResolvedTarget) -> Result<Option<WebUrl>> {
    let Some(destination) = &target.candidate.effects.destination else { return Ok(None) };
    let url = ordinary(&destination.url).filter(|_| !destination.download);
    url.map(Some).ok_or_else(|| {
        Code::RestrictedPage.because(
            "This leads to a download, or to something other than an ordinary http(s) page. Ask the user to do it.",
        )
    })
}

fn name_cover(call: &Call<'_>, reading: &Authorized<Reading>, error: ToolError) -> ToolError {
    match error.fault() {
        Some(Fault::NotActionable { by: Some(cover), .. }) => {
            let cover = call.show_element(reading, cover);
            error.with("coveredBy", cover)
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
        _ if outcome.is_some_and(|o| o.scroll.as_ref().is_some_and(|s| s.moved != 0)) => "scrolled",
        _ if outcome.is_some_and(|outcome| outcome.changed) => "page_changed",
        _ => "no_change",
    }
}

fn name(action: &Action) -> &'static str {
    match action {
        Action::Click => "click",
        Action::Hover => "hover",
        Action::Type { .. } | Action::SendPrompt { .. } => "type",
        Action::Select { .. } => "select",
        Action::Check { .. } => "check",
        Action::Key { .. } => "press_key",
        Action::Scroll { .. } => "scroll",
    }
}
