//! What can be authorized, and the operations that change nothing in a tab.

use std::sync::Arc;

use super::allowance;
use super::evaluator::Evaluator;
use super::proof::{Reading, Spawning};
use super::requirement::{Evaluated, Payload, Requirement};
use crate::model::tab::{Frame, Tab};
use crate::model::web::WebUrl;
use crate::policy::{Decision, Effect, Verdict};
use crate::sanitize::Redaction;
use crate::wire::command::NavigationAllowance;

/// The proof is built from the same value as the requirements, so what runs is what was decided.
///
/// Only `authorize` can name this trait, so no other module can add an operation.
pub trait Operation {
    type Proof;

    fn requirements(&self) -> Vec<Requirement>;

    /// Called only once every requirement is allowed. An error denies the last requirement.
    fn proof(&self, evaluator: &Evaluator<'_>, allowed: &[Evaluated]) -> Proof<Self::Proof>;
}

pub type Proof<T> = Result<T, Decision>;

/// List a browser's tabs.
pub struct Inspect;

/// Show a tab's title and URL. The proof is the redaction to show them under.
pub struct See<'a>(pub &'a WebUrl);

pub struct ReadFrame<'a> {
    pub tab: &'a Tab,
    pub frame: &'a Frame,
}

/// Let a navigation go on that a guard is holding.
pub struct Navigation<'a> {
    pub url: &'a WebUrl,
    pub post: bool,
    /// The client's text that the guarded command put into the browser.
    pub sent: &'a str,
}

/// Let a navigation pass the `send` rules of its destination, and of the pages that were acted on.
pub struct SendNavigation<'a> {
    pub pages: &'a [Requirement],
    pub url: &'a WebUrl,
    pub post: bool,
}

/// Start a child agent.
pub struct Spawn<'a> {
    pub url: &'a WebUrl,
    pub prompt: &'a str,
}

impl Operation for Inspect {
    type Proof = ();

    fn requirements(&self) -> Vec<Requirement> {
        vec![Requirement::new(Effect::Inspect, None)]
    }

    fn proof(&self, _: &Evaluator<'_>, _: &[Evaluated]) -> Proof<()> {
        Ok(())
    }
}

impl Operation for See<'_> {
    type Proof = Arc<Redaction>;

    fn requirements(&self) -> Vec<Requirement> {
        vec![Requirement::new(Effect::See, Some(self.0))]
    }

    fn proof(&self, evaluator: &Evaluator<'_>, allowed: &[Evaluated]) -> Proof<Arc<Redaction>> {
        redaction(evaluator, allowed)
    }
}

impl Operation for ReadFrame<'_> {
    type Proof = Reading;

    fn requirements(&self) -> Vec<Requirement> {
        let Self { tab, frame } = *self;
        let mut requirements = See(&tab.url).requirements();
        if frame.place != tab.url {
            requirements.extend(See(&frame.place).requirements());
        }
        requirements.push(Requirement::new(Effect::Read, Some(&frame.place)).in_frame(tab, frame));
        requirements
    }

    fn proof(&self, evaluator: &Evaluator<'_>, allowed: &[Evaluated]) -> Proof<Reading> {
        Ok(Reading {
            client: evaluator.site.base.client.clone(),
            tab: self.tab.id,
            frame: self.frame.clone(),
            redaction: redaction(evaluator, allowed)?,
        })
    }
}

impl Operation for Navigation<'_> {
    type Proof = NavigationAllowance;

    fn requirements(&self) -> Vec<Requirement> {
        let payload = Payload::UrlAfter(self.sent.to_owned());
        vec![Requirement { payload, ..Requirement::open(self.url, self.post) }]
    }

    fn proof(&self, evaluator: &Evaluator<'_>, allowed: &[Evaluated]) -> Proof<Self::Proof> {
        let decided = allowed.iter().find_map(|open| allowance::for_decided(evaluator, open));
        Ok(decided.unwrap_or_else(|| allowance::exact(self.url, self.post)))
    }
}

impl Operation for SendNavigation<'_> {
    type Proof = ();

    fn requirements(&self) -> Vec<Requirement> {
        let page = self.pages.first();
        let sends =
            Requirement::sends(page.and_then(|page| page.resource.as_ref()), self.url, self.post);
        let facts = page.and_then(|page| page.facts.clone());
        sends.into_iter().map(|send| Requirement { facts: facts.clone(), ..send }).collect()
    }

    fn proof(&self, _: &Evaluator<'_>, _: &[Evaluated]) -> Proof<()> {
        Ok(())
    }
}

impl Operation for Spawn<'_> {
    type Proof = Spawning;

    fn requirements(&self) -> Vec<Requirement> {
        let spawn = Requirement::new(Effect::Spawn, Some(self.url));
        vec![spawn.sending(self.prompt, Some(self.prompt))]
    }

    fn proof(&self, evaluator: &Evaluator<'_>, _: &[Evaluated]) -> Proof<Spawning> {
        let client = evaluator.site.base.client.clone();
        Ok(Spawning { client, url: self.url.clone(), prompt: self.prompt.to_owned() })
    }
}

/// The redaction on the origin of the last requirement.
fn redaction(evaluator: &Evaluator<'_>, allowed: &[Evaluated]) -> Proof<Arc<Redaction>> {
    let last = allowed.last().ok_or_else(|| Decision::new(Verdict::Deny, Vec::new()))?;
    evaluator.policies.redaction(&last.query)
}
