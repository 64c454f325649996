//! Turns a caller's target into one element, going only by what the caller could be shown.

use super::{Call, Code, Page, Result, ToolError, refs};
use crate::policy::{Authorized, Reading};
use crate::sanitize::{Output, fold};
use crate::selector::{self, SelectorError};
use crate::wire::command::Fault;
use crate::wire::page::{
    Candidate, DecidedElement, Flag, Inquiry, Intent, Layout, Resolved, Target,
};

/// An element, and the leave to read the frame that holds it.
pub struct Aim {
    pub view: Authorized<Reading>,
    pub candidate: Candidate,
}

const MAX_LISTED: usize = 10;

impl Call<'_> {
    pub async fn resolve(&self, page: &Page, target: &str, intent: &Intent) -> Result<Aim> {
        let mut aims = self.matches(page, target, intent).await?;
        if aims.len() > 1 {
            let listed = aims.iter().take(MAX_LISTED);
            let listed = listed.map(|aim| self.show_element(&aim.view, &aim.candidate.element));
            let error = Code::TargetAmbiguous.because(
                "More than one element matches. Call again with a candidate's ref as the target.",
            );
            return Err(error.with("candidates", listed.collect::<Vec<Output>>()));
        }
        aims.pop().ok_or_else(|| {
            Code::TargetNotFound.because(
                "No visible element has exactly that name or matches that selector. Call \
                 find_elements to see what is there.",
            )
        })
    }

    /// The element that a key press without a target goes to.
    pub async fn focused(&self, page: &Page, intent: &Intent) -> Result<Aim> {
        let ask =
            |_: &Reading| Inquiry::Resolve { target: Target::Focused, intent: intent.clone() };
        let (frames, _) = self.survey::<Resolved>(page, &ask).await?.flatten();
        let mut aims = aims(frames.into_iter().map(|(view, found)| (view, found.by_name)));
        // Every frame offers at least its body, so below the top only a real focus counts.
        aims.retain(|aim| {
            aim.view.frame.info.frame == 0 || aim.candidate.element.flags.contains(&Flag::Focused)
        });
        let first = aims.into_iter().next();
        first.ok_or_else(|| {
            Code::TargetNotFound.because("No element within reach has the focus. Give a target.")
        })
    }

    /// Every element that the target means.
    pub async fn matches(&self, page: &Page, target: &str, intent: &Intent) -> Result<Vec<Aim>> {
        if let Some(number) = refs::number(target) {
            return self.by_ref(page, number, intent).await;
        }
        let ask = |view: &Reading| {
            let selector = selector::parse(target, &view.redaction).ok();
            let target = Target::Text { name: target.to_owned(), selector };
            Inquiry::Resolve { target, intent: intent.clone() }
        };
        let surveyed = self.survey::<Resolved>(page, &ask).await?;
        let as_selector = selector::parse(target, &surveyed.view.redaction);
        let (by_name, by_selector): (Vec<_>, Vec<_>) = (surveyed.flatten().0.into_iter())
            .map(|(view, found)| ((view.clone(), found.by_name), (view, found.by_selector)))
            .unzip();

        // The page matched raw text. A match that redaction hides would confirm a guess at it.
        let wanted = fold(target);
        let mut named = aims(by_name);
        named.retain(|aim| {
            let shown =
                aim.candidate.matched.as_ref().map(|m| aim.view.redaction.excerpt(m, 2_000));
            shown.is_some_and(|shown| fold(shown.as_str()) == wanted)
        });
        match as_selector {
            _ if !named.is_empty() => Ok(named),
            Err(cause @ SelectorError::Unsafe(..)) => Err(Code::InvalidArgument.because(format!(
                "No element has that name, and as a selector it is not allowed: {cause}. Use a name or a ref."
            ))),
            _ => Ok(aims(by_selector)),
        }
    }

    async fn by_ref(&self, page: &Page, number: u32, intent: &Intent) -> Result<Vec<Aim>> {
        let referent =
            self.services.refs.get(number, self.client(), page.tab.id).ok_or_else(|| {
                Code::TargetNotFound
                    .because("This tab has no such ref. Call find_elements for current ones.")
            })?;
        let view = if page.top()?.info.document == referent.document {
            self.view(page).await?
        } else {
            let (frames, _) = self.survey::<Layout>(page, &|_| Inquiry::Layout).await?.flatten();
            let mut views = frames.into_iter().map(|(view, _)| view);
            let view = views.find(|view| view.frame.info.document == referent.document);
            view.ok_or_else(|| ToolError::from(Fault::TargetChanged))?
        };
        let target = Target::Handle { handle: referent.handle.clone() };
        let found: Resolved =
            self.inquire(&view, Inquiry::Resolve { target, intent: intent.clone() }).await?;
        Ok(aims([(view, found.by_name)]))
    }
}

impl Aim {
    pub fn held(&self) -> DecidedElement {
        DecidedElement {
            handle: self.candidate.element.handle.clone(),
            effects: self.candidate.effects.clone(),
        }
    }
}

fn aims(frames: impl IntoIterator<Item = (Authorized<Reading>, Vec<Candidate>)>) -> Vec<Aim> {
    let in_frame = |(view, candidates): (Authorized<Reading>, Vec<Candidate>)| {
        candidates.into_iter().map(move |candidate| Aim { view: view.clone(), candidate })
    };
    frames.into_iter().flat_map(in_frame).collect()
}
