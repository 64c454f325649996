//! The steps that act on an element, alone or as the fields of a form.

use super::refusals;
use super::stage::Plan;
use crate::authorize::{Authorized, ElementOperation, Reading, Shown, TabOperation};
use crate::error::{Code, Result, ToolError};
use crate::model::tab::{TabId, ordinary};
use crate::model::web::WebUrl;
use crate::pipeline::call::Call;
use crate::pipeline::locate::Page;
use crate::pipeline::request::{ElementStep, Form};
use crate::pipeline::resolve::ResolvedTarget;
use crate::platform::sync::lock;
use crate::sanitize::{fold, match_key};
use crate::wire::action::Action;
use crate::wire::command::Fault;
use crate::wire::input::Intent;
use crate::wire::page::Inquiry;
use crate::wire::preview::Preview;
use crate::wire::ui::Control;

pub async fn plan(call: &Call<'_>, id: TabId, step: &ElementStep) -> Result<Plan> {
    let page = call.locate(id).await?;
    let operation = resolve(call, &page, &call.read_top(&page).await?, step).await?;
    with_preview(call, operation).await
}

pub async fn plan_drag(call: &Call<'_>, id: TabId, from: &str, to: &str) -> Result<Plan> {
    let page = call.locate(id).await?;
    let top = call.read_top(&page).await?;
    let to = call.resolve(&page, &top, to, &Intent::Drag).await;
    let to = to.map_err(|error| error.prefaced("This is about `to`."))?;
    let step = ElementStep {
        target: Some(from.to_owned()),
        action: Action::Drag { to: to.decided().into() },
    };
    let operation = resolve(call, &page, &top, &step).await?;
    // A drag between frames would carry one origin's data to another, unseen by flow control.
    if operation.reading.frame != to.reading.frame {
        return Err(Code::InvalidArgument.because("to: must be in the same frame as target."));
    }
    with_preview(call, operation).await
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

/// Where the user will be asked, the page is first asked what the step would send or destroy.
async fn with_preview(call: &Call<'_>, mut operation: ElementOperation) -> Result<Plan> {
    let site = call.authorizer.in_tab(&operation.tab);
    if operation.presses()
        && !call.authorizer.would_allow(&site, &operation)?
        && let Some((_, decided)) = &mut operation.element
    {
        let (reading, handle) = (&operation.reading, decided.handle.clone());
        let inquiry =
            Inquiry::Preview { handle: handle.clone(), intent: operation.action.intent() };
        let preview: Preview = call.inquire(reading, inquiry).await?.note_flow(call.flows())?;
        decided.preview = Some(preview.digest.clone());
        let control = Control { tab: reading.tab.key(), pin: reading.pin(), handle };
        operation.shown = Some(Shown { preview, control }.into());
    }
    Ok(Plan { site, operation: TabOperation::Element(operation.into()) })
}

async fn resolve(
    call: &Call<'_>,
    page: &Page,
    top: &Authorized<Reading>,
    ElementStep { target: wanted, action }: &ElementStep,
) -> Result<ElementOperation> {
    let (tab, intent, action) = (page.tab.clone(), action.intent(), action.clone());
    let top_document = top.frame.info.document.clone();
    let target = match (wanted, &action) {
        (Some(target), _) => call.resolve(page, top, target, &intent).await?,
        (None, Action::Key { .. }) => call.focused(page, top, &intent).await?,
        (None, _) => {
            let (reading, element, destination) = (top.clone(), None, None);
            return Ok(ElementOperation {
                tab,
                reading,
                action,
                element,
                destination,
                top_document,
                shown: None,
            });
        }
    };
    refusals::check(&target, &action)?;
    if let Some(action) = with_option_as_spelled(&target, &action) {
        let step = ElementStep { target: wanted.clone(), action };
        return Box::pin(resolve(call, page, top, &step)).await;
    }
    let (decided, destination) = (target.decided(), destination(&target)?);
    let element = Some((target.candidate.element, decided));
    Ok(ElementOperation {
        tab,
        reading: target.reading,
        action,
        element,
        destination,
        top_document,
        shown: None,
    })
}

/// The page's own spelling of the option that the caller means. A redacted option is left to fail
/// like one that is not there, so that a guess at it is not confirmed.
fn with_option_as_spelled(target: &ResolvedTarget, action: &Action) -> Option<Action> {
    let (Action::Select { value, mode }, Some(label)) = (action, &target.candidate.touched) else {
        return None;
    };
    let is_respelled =
        fold(&label.text) != fold(value) && match_key(&label.text) == match_key(value);
    (is_respelled && !target.reading.redaction.hides_any_of(label))
        .then(|| Action::Select { value: label.text.clone(), mode: *mode })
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
