//! The tools that act on an element: resolve it, decide on it, act, and tell what followed.

use crate::call::{Aim, Call, Code, Page, Result, ToolError};
use crate::catalog::args::{Field, FieldKind, FillForm};
use crate::model::tab::{TabId, ordinary};
use crate::model::web::WebUrl;
use crate::policy::{Acting, Authorized, Reading, Ruling, Scope};
use crate::sanitize::Output;
use crate::wire::command::{Fault, Navigation, Settled, TabInfo};
use crate::wire::page::{Action, DecidedElement, ElementInfo, Excerpt};

/// One action, resolved and ready to be judged.
struct Step<'a> {
    action: &'a Action,
    view: Authorized<Reading>,
    element: Option<ElementInfo>,
    held: Option<DecidedElement>,
    destination: Option<WebUrl>,
}

pub async fn once(
    call: &Call<'_>,
    id: TabId,
    target: Option<String>,
    action: Action,
) -> Result<Output> {
    let _turn = call.turn(id).await;
    let page = call.locate(id).await?;
    let step = prepare(call, &page, target.as_deref(), &action).await?;
    let (tab, result) = perform(call, &page, step).await?;
    let tab = tab.map(|tab| call.show_landed(&call.in_tab(&page.tab), tab)).transpose()?;
    Ok(Output::object().with("tab", tab).with("result", result))
}

pub async fn fill_form(call: &Call<'_>, args: FillForm) -> Result<Output> {
    let fields = args.fields.0.into_iter().enumerate().map(field).collect::<Result<Vec<_>>>()?;
    let _turn = call.turn(args.tab_id).await;
    let mut results = Vec::new();
    let filled = fill(call, args.tab_id, &fields, &mut results).await;
    let count = results.len();
    let Err(error) = filled else {
        return Ok(Output::object().with("results", results).with("count", count));
    };
    let progress = format!("Stopped with {count} of {} fields done.", fields.len());
    Err(error.prefaced(&progress).with("results", results).with("count", count))
}

async fn fill(
    call: &Call<'_>,
    id: TabId,
    fields: &[(String, Action)],
    results: &mut Vec<Output>,
) -> Result<()> {
    let first = call.locate(id).await?;
    if fields.len() > 1 {
        ask_ahead(call, &first, fields).await?;
    }
    let document = first.top()?.info.document;
    let mut set = Vec::new();
    for (index, (target, action)) in fields.iter().enumerate() {
        // An earlier field can add frames, but the rest of a form is not for another page.
        let page = call.locate(id).await?;
        if page.top()?.info.document != document {
            return Err(Fault::Moved.into());
        }
        let step = prepare(call, &page, Some(target), action).await?;
        // Or one approval, shown as one change, would cover fifty.
        let field = step.field();
        if set.contains(&field) {
            return Err(Code::InvalidArgument.because("fields: two targets mean the same element."));
        }
        set.push(field);
        // A click that was left for its turn shares its prompt with the fields after it.
        let unsettled = |scope: &Scope<'_>| step.rule(scope, &page).authorized.is_none();
        if let Some(rest @ [_, _, ..]) = fields.get(index..)
            && call.scope(&call.in_tab(&page.tab), unsettled)?
        {
            ask_ahead(call, &page, rest).await?;
        }
        results.push(perform(call, &page, step).await?.1);
    }
    Ok(())
}

/// One prompt for all the fields that are on the page already. Each is still judged in its turn.
async fn ask_ahead(call: &Call<'_>, page: &Page, fields: &[(String, Action)]) -> Result<()> {
    let mut steps = Vec::new();
    for (target, action) in fields {
        match prepare(call, page, Some(target), action).await {
            Ok(step) => steps.push(step),
            Err(error) if error.code() == Code::TargetNotFound => {}
            Err(_) => break,
        }
    }
    let all = |scope: &Scope<'_>| scope.foresee(steps.iter().map(|step| step.rule(scope, page)));
    call.decide(&call.in_tab(&page.tab), all).await.map(drop)
}

async fn prepare<'a>(
    call: &Call<'_>,
    page: &Page,
    target: Option<&str>,
    action: &'a Action,
) -> Result<Step<'a>> {
    let aim = match (target, action) {
        (Some(target), _) => call.resolve(page, target, &action.intent()).await?,
        (None, Action::Key { .. }) => call.focused(page, &action.intent()).await?,
        (None, _) => {
            let view = call.view(page).await?;
            return Ok(Step { action, view, element: None, held: None, destination: None });
        }
    };
    refuse_probes(&aim, action)?;
    let (held, destination) = (Some(aim.held()), destination(&aim)?);
    Ok(Step { action, view: aim.view, element: Some(aim.candidate.element), held, destination })
}

/// Gives the tab as it is afterwards, and the result.
async fn perform(
    call: &Call<'_>,
    page: &Page,
    step: Step<'_>,
) -> Result<(Option<TabInfo>, Output)> {
    let setting = call.in_tab(&page.tab);
    let acting = call.decide(&setting, |scope| step.rule(scope, page)).await?;
    if !matches!(step.action, Action::Hover | Action::Scroll { .. }) {
        call.outdate_approvals(page.tab.id);
    }
    let typed = step.action.typed().unwrap_or_default();
    if !typed.is_empty() {
        let host = step.view.frame.place.origin().host();
        call.services.flows.sent(call.client(), host, &step.field(), typed);
    }
    let performed = call.perform_guarded(&setting, acting, typed, true).await;
    let settled = performed.unstopped().map_err(|error| name_cover(call, &step.view, error))?;

    let observed = observed(&settled, step.action);
    let Settled { tab, navigation, opened, outcome } = settled;
    let outcome = outcome.unwrap_or_default();
    let element = step.element.map(|element| call.describe(Output::object(), &step.view, &element));
    let scroll = outcome.scroll.map(|scroll| {
        Output::object()
            .with("moved", scroll.moved)
            .with("position", scroll.position)
            .with("max", scroll.max)
    });
    let opened = opened.into_iter().map(|tab| call.show_landed(&setting, tab));
    let opened = opened.collect::<Result<Vec<_>>>()?;
    let result = Output::object()
        .with("action", name(step.action))
        .with_some("element", element)
        .with("observed", observed)
        .with_some("value", outcome.value.map(|value| call.show_value(&step.view, &value, typed)))
        .with_some("checked", outcome.checked)
        .with_some("scroll", scroll)
        .with_some("openedTabs", (!opened.is_empty()).then_some(opened));
    Ok((tab, super::navigate::with_progress(result, &navigation)))
}

impl Step<'_> {
    fn field(&self) -> String {
        self.held.as_ref().map(|held| held.handle.identity()).unwrap_or_default()
    }

    fn rule(&self, scope: &Scope<'_>, page: &Page) -> Ruling<Acting> {
        scope.act(&page.tab, &self.view, self.held.as_ref(), self.action, self.destination.as_ref())
    }
}

fn field((index, Field { target, value, kind }): (usize, Field)) -> Result<(String, Action)> {
    let action = match (kind, value.0.trim().to_lowercase().as_str()) {
        (FieldKind::Text, _) => Action::Type { text: value.0 },
        (FieldKind::Select, _) => Action::Select { value: value.0 },
        (FieldKind::Check, "true" | "on" | "yes" | "checked") => Action::Check { checked: true },
        (FieldKind::Check, "false" | "off" | "no" | "unchecked") => {
            Action::Check { checked: false }
        }
        (FieldKind::Check, _) => {
            return Err(Code::InvalidArgument
                .because(format!("fields[{index}].value: must be \"true\" or \"false\"")));
        }
    };
    Ok((target.0, action))
}

/// Refuses the actions that could tell the client what redaction hides.
fn refuse_probes(aim: &Aim, action: &Action) -> Result<()> {
    let Some(touched) = &aim.candidate.touched else { return Ok(()) };
    let redaction = &aim.view.redaction;
    let message = match action {
        // The page compares the value with raw text, so success would confirm a guess.
        Action::Select { value } => {
            let squeezed = value.split_whitespace().collect::<Vec<_>>().join(" ");
            let hidden =
                |text: String| redaction.hides_any_of(&Excerpt { text, ..touched.clone() });
            if hidden(value.clone()) || hidden(squeezed) {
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
        // One character more or less, and no rule would know the rest of a secret.
        Action::Key { .. } if redaction.hides_any_of(touched) => {
            "The field holds redacted text, which a key could unmask. Use type to replace all of \
             it, or click to send it."
        }
        _ => return Ok(()),
    };
    Err(Code::PolicyDenied.because(message).with("reason", "redacted_field"))
}

/// No policy can allow a download, or a link that hands over to another program.
fn destination(aim: &Aim) -> Result<Option<WebUrl>> {
    let Some(destination) = &aim.candidate.effects.destination else { return Ok(None) };
    let url = ordinary(&destination.url).filter(|_| !destination.download);
    url.map(Some).ok_or_else(|| {
        Code::RestrictedPage.because(
            "This leads to a download, or to something other than an ordinary http(s) page. Ask the user to do it.",
        )
    })
}

fn name_cover(call: &Call<'_>, view: &Authorized<Reading>, error: ToolError) -> ToolError {
    match error.fault() {
        Some(Fault::NotActionable { by: Some(cover), .. }) => {
            let cover = call.show_element(view, cover);
            error.with("coveredBy", cover)
        }
        _ => error,
    }
}

fn observed(settled: &Settled, action: &Action) -> &'static str {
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
