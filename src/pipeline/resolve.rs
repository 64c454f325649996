//! Turns a caller's target into one element, going only by what the caller could be shown.

use super::call::Call;
use super::locate::Page;
use super::state::refs;
use crate::authorize::{Authorized, Reading};
use crate::error::{Code, Result, ToolError};
use crate::sanitize::{Output, fold, match_key, unmarked_names};
use crate::selector::{self, SelectorError};
use crate::wire::action::DecidedElement;
use crate::wire::command::Fault;
use crate::wire::input::Intent;
use crate::wire::layout::Layout;
use crate::wire::page::{Candidate, Concealed, Excerpt, Flag, Inquiry, Resolved, Target};

/// An element, and the authorization to read the frame that holds it.
pub struct ResolvedTarget {
    pub reading: Authorized<Reading>,
    pub candidate: Candidate,
}

#[derive(Default)]
pub struct Matches {
    pub targets: Vec<ResolvedTarget>,
    /// A control of that name which is not showing yet.
    concealed: Option<(Authorized<Reading>, Concealed)>,
}

const MAX_LISTED: usize = 10;

impl Call<'_> {
    pub async fn resolve(
        &self,
        page: &Page,
        top: &Authorized<Reading>,
        target: &str,
        intent: &Intent,
    ) -> Result<ResolvedTarget> {
        let Matches { mut targets, concealed } = self.matches(page, top, target, intent).await?;
        if targets.len() > 1 {
            let listed = targets.iter().take(MAX_LISTED);
            let listed =
                listed.map(|found| self.show_element(&found.reading, &found.candidate.element));
            let error = Code::TargetAmbiguous.because(
                "More than one element matches. Call again with a candidate's ref as the target.",
            );
            return Err(error.with("candidates", listed.collect::<Vec<Output>>()));
        }
        targets.pop().ok_or_else(|| match concealed {
            Some((reading, Concealed { by, hover, .. })) => {
                let tool = if hover { "hover" } else { "click" };
                let message = format!(
                    "A control has that name, but is not showing. Call {tool} on revealedBy first."
                );
                Code::TargetNotFound
                    .because(message)
                    .with("revealedBy", self.show_element(&reading, &by))
            }
            None => Code::TargetNotFound.because(
                "No visible element has exactly that name or matches that selector. Call \
                 find_elements to see what is there.",
            ),
        })
    }

    /// The element that a key press without a target goes to.
    pub async fn focused(
        &self,
        page: &Page,
        top: &Authorized<Reading>,
        intent: &Intent,
    ) -> Result<ResolvedTarget> {
        let ask =
            |_: &Reading| Inquiry::Resolve { target: Target::Focused, intent: intent.clone() };
        let (frames, _) = self.inquire_all::<Resolved>(page, top, &ask).await?.flatten();
        let mut targets =
            with_readings(frames.into_iter().map(|(reading, found)| (reading, found.by_name)));
        // Every frame offers at least its body, so below the top only a real focus counts.
        targets.retain(|found| {
            found.reading.frame.info.frame == 0
                || found.candidate.element.flags.contains(&Flag::Focused)
        });
        let first = targets.into_iter().next();
        first.ok_or_else(|| {
            Code::TargetNotFound
                .because("No element that you may read has the focus. Give a target.")
        })
    }

    /// Every element that the target means.
    pub async fn matches(
        &self,
        page: &Page,
        top: &Authorized<Reading>,
        target: &str,
        intent: &Intent,
    ) -> Result<Matches> {
        if let Some(number) = refs::number(target) {
            let targets = self.by_ref(page, top, number, intent).await?;
            return Ok(Matches { targets, concealed: None });
        }
        let as_given = self.by_text(page, top, target, intent).await;
        let is_none = |error: &ToolError| error.code() == Code::InvalidArgument;
        if as_given.as_ref().map_or_else(is_none, |found| found.targets.is_empty()) {
            for name in unmarked_names(target) {
                match self.by_text(page, top, &name, intent).await {
                    Ok(found)
                        if found.targets.iter().any(|found| found.is_named(&name, match_key)) =>
                    {
                        return Ok(found);
                    }
                    _ => {}
                }
            }
        }
        as_given
    }

    /// The elements with this name, or else those that match it as a selector.
    async fn by_text(
        &self,
        page: &Page,
        top: &Authorized<Reading>,
        target: &str,
        intent: &Intent,
    ) -> Result<Matches> {
        let ask = |reading: &Reading| {
            let selector = selector::parse(target, &reading.redaction).ok();
            let target = Target::Text { name: target.to_owned(), selector };
            Inquiry::Resolve { target, intent: intent.clone() }
        };
        let visited = self.inquire_all::<Resolved>(page, top, &ask).await?;
        let as_selector = selector::parse(target, &visited.reading.redaction);
        let mut concealed = None;
        let (by_name, by_selector): (Vec<_>, Vec<_>) = (visited.flatten().0.into_iter())
            .map(|(reading, found)| {
                let own = found
                    .concealed
                    .filter(|own| shows_as(&reading, &own.matched, target, match_key));
                concealed = concealed.take().or(own.map(|own| (reading.clone(), own)));
                ((reading.clone(), found.by_name), (reading, found.by_selector))
            })
            .unzip();

        // The page matched raw text. A match that redaction hides would confirm a guess at it.
        let mut named = with_readings(by_name);
        named.retain(|found| found.is_named(target, match_key));
        // Among names that differ only in spelling, the one that the caller spelled wins.
        if named.len() > 1 && named.iter().any(|found| found.is_named(target, fold)) {
            named.retain(|found| found.is_named(target, fold));
        }
        match as_selector {
            _ if !named.is_empty() => Ok(Matches { targets: named, concealed: None }),
            Err(cause @ SelectorError::Unsafe(..)) => Err(Code::InvalidArgument.because(format!(
                "No element has that name, and as a selector it is not allowed: {cause}. Use a name or a ref."
            ))),
            _ => Ok(Matches { targets: with_readings(by_selector), concealed }),
        }
    }

    async fn by_ref(
        &self,
        page: &Page,
        top: &Authorized<Reading>,
        number: u32,
        intent: &Intent,
    ) -> Result<Vec<ResolvedTarget>> {
        let referent =
            self.services.refs.get(number, self.client(), page.tab.id).ok_or_else(|| {
                Code::TargetNotFound
                    .because("This tab has no such ref. Call find_elements for current ones.")
            })?;
        let reading = if top.frame.info.document == referent.document {
            top.clone()
        } else {
            let (frames, _) =
                self.inquire_all::<Layout>(page, top, &|_| Inquiry::Layout).await?.flatten();
            let mut readings = frames.into_iter().map(|(reading, _)| reading);
            let reading = readings.find(|reading| reading.frame.info.document == referent.document);
            reading.ok_or_else(|| ToolError::from(Fault::TargetChanged))?
        };
        let target = Target::Handle { handle: referent.handle.clone() };
        let found: Resolved = self
            .inquire(&reading, Inquiry::Resolve { target, intent: intent.clone() })
            .await?
            .note_flow(self.flows())?;
        Ok(with_readings([(reading, found.by_name)]))
    }
}

impl ResolvedTarget {
    fn is_named(&self, name: &str, key: fn(&str) -> String) -> bool {
        let matched = self.candidate.matched.as_ref();
        matched.is_some_and(|matched| shows_as(&self.reading, matched, name, key))
    }

    pub fn decided(&self) -> DecidedElement {
        DecidedElement {
            handle: self.candidate.element.handle.clone(),
            effects: self.candidate.effects.clone(),
            preview: None,
        }
    }
}

/// Compares a name as the client would be shown it.
fn shows_as(reading: &Reading, matched: &Excerpt, name: &str, key: fn(&str) -> String) -> bool {
    key(reading.redaction.excerpt(matched, 2_000).as_str()) == key(name)
}

fn with_readings(
    frames: impl IntoIterator<Item = (Authorized<Reading>, Vec<Candidate>)>,
) -> Vec<ResolvedTarget> {
    let in_frame = |(reading, candidates): (Authorized<Reading>, Vec<Candidate>)| {
        candidates
            .into_iter()
            .map(move |candidate| ResolvedTarget { reading: reading.clone(), candidate })
    };
    frames.into_iter().flat_map(in_frame).collect()
}
