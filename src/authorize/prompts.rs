//! The prompts shown to the user, and the answers that wait to be picked up.
//!
//! A prompt outlives its call, so that an identical retry finds it. An answer makes nothing
//! happen by itself: only a live call can take it.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use super::grant::Grant;
use super::requirement::Evaluated;
use super::wording::{self, Question};
use crate::model::client::ClientName;
use crate::model::tab::{Tab, TabId};
use crate::platform::sync::{arbitrary, epoch_millis, lock};
use crate::policy::{Query, Request};
use crate::wire::frame::MAX_TO_CHROME;
use crate::wire::ui::{Choice, Prompt};

pub struct Prompts {
    entries: Mutex<Vec<Entry>>,
    changed: watch::Sender<()>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Answered(Choice),
    Pending,
    /// The prompt is gone unanswered, so the operation has to be decided again.
    Withdrawn,
}

/// Why a prompt cannot be shown.
#[derive(Debug, PartialEq, Eq)]
pub enum Overflow {
    /// The client has too many prompts open.
    TooMany,
    /// The window could not show all of it.
    TooLong,
}

struct Entry {
    client: ClientName,
    call: [u8; 32],
    /// What an approval would grant: one for each item of the prompt.
    offered: Vec<Grant>,
    run: u32,
    /// The tab that must stay as it is for the answer to hold.
    depends_on: Option<TabId>,
    /// The tab that is the user's alone until this is answered.
    handed_over: Option<TabId>,
    /// The tab in which a request was stopped. Its next action picks the approval up.
    stopped_in: Option<TabId>,
    prompt: Prompt,
    size: usize,
    /// By the wall clock, which runs on while the computer sleeps.
    expires_at: u64,
    answer: Option<Choice>,
}

const PROMPT_LIFE: Duration = Duration::from_secs(5 * 60);
/// How long an approval waits for the retry that picks it up.
const APPROVAL_LIFE: Duration = Duration::from_secs(2 * 60);
/// How long a denial answers retries, so that a client cannot nag.
const DENIAL_LIFE: Duration = Duration::from_secs(30);
const MAX_OPEN_PER_CLIENT: usize = 5;
/// All open prompts travel in one native message, beside the rest of the status.
const MAX_OPEN_BYTES: usize = MAX_TO_CHROME - 64 * 1024;

impl Prompts {
    /// `changed` is signalled whenever the open prompts change.
    pub fn new(changed: watch::Sender<()>) -> Self {
        Self { entries: Mutex::default(), changed }
    }

    /// Shows the question, unless an identical one is there already. Gives its prompt's id.
    pub(super) fn raise(&self, question: &Question<'_>) -> Result<String, Overflow> {
        let Question { call, site, asks, lifts, stopped } = *question;
        let all: Vec<&Evaluated> = asks.iter().chain(lifts).collect();
        let client = &site.base.client;
        let mut entries = self.live();
        let same =
            |entry: &&Entry| (&entry.client, entry.call) == (client, call) && entry.shows(&all);
        if let Some(entry) = entries.iter().find(same) {
            return Ok(entry.prompt.id.clone());
        }

        let id = format!("{:016x}", arbitrary());
        let prompt = wording::prompt(id.clone(), epoch_millis(PROMPT_LIFE), question);
        let size = serde_json::to_vec(&prompt).map_or(usize::MAX, |json| json.len());
        let open = || entries.iter().filter(|entry| entry.answer.is_none());
        if size > MAX_OPEN_BYTES {
            return Err(Overflow::TooLong);
        }
        if open().filter(|entry| &entry.client == client).count() >= MAX_OPEN_PER_CLIENT
            || size + open().map(|entry| entry.size).sum::<usize>() > MAX_OPEN_BYTES
        {
            return Err(Overflow::TooMany);
        }
        entries.push(Entry {
            client: client.clone(),
            call,
            offered: all
                .iter()
                .map(|ask| Grant::for_request(ask, PROMPT_LIFE + APPROVAL_LIFE))
                .collect(),
            run: site.run,
            depends_on: site
                .tab
                .filter(|_| asks.iter().any(|ask| ask.requirement.depends_on_page())),
            handed_over: None,
            stopped_in: site.tab.filter(|_| stopped),
            expires_at: prompt.expires_at,
            prompt,
            size,
            answer: None,
        });
        self.changed.send_replace(());
        Ok(id)
    }

    /// Asks the user to do something in a tab.
    pub(super) fn raise_hand_over(&self, caller: &Query, call: [u8; 32], tab: &Tab, reason: &str) {
        let id = format!("{:016x}", arbitrary());
        let prompt = wording::hand_over(id, epoch_millis(PROMPT_LIFE), caller, tab, reason);
        let mut entries = self.live();
        // The user is about to change the page that those were asked about.
        entries
            .retain(|entry| entry.depends_on != Some(tab.id) || entry.answer == Some(Choice::Deny));
        entries.push(Entry {
            client: caller.client.clone(),
            call,
            offered: Vec::new(),
            run: tab.id.run(),
            depends_on: None,
            handed_over: Some(tab.id),
            stopped_in: None,
            expires_at: prompt.expires_at,
            size: serde_json::to_vec(&prompt).map_or(0, |json| json.len()),
            prompt,
            answer: None,
        });
        self.changed.send_replace(());
    }

    /// The id of the hand-over that this call, or an identical one, raised.
    pub(super) fn hand_over_of(&self, client: &ClientName, call: [u8; 32]) -> Option<String> {
        let entries = self.live();
        let mut hand_overs = entries.iter().filter(|entry| entry.handed_over.is_some());
        let own = hand_overs.find(|entry| (&entry.client, entry.call) == (client, call));
        own.map(|entry| entry.prompt.id.clone())
    }

    pub(super) fn is_handed_over(&self, tab: TabId) -> bool {
        self.live().iter().any(|entry| entry.handed_over == Some(tab) && entry.answer.is_none())
    }

    /// Waits for the answer to a prompt.
    pub(super) async fn wait(&self, id: &str, until: Instant) -> Outcome {
        let mut changes = self.changed.subscribe();
        loop {
            match self.take(id) {
                Outcome::Pending if timeout_at(until, changes.changed()).await.is_ok() => {}
                outcome => return outcome,
            }
        }
    }

    /// The requests that were stopped in a tab, and that the user has approved since.
    pub(super) fn take_admitted(&self, client: &ClientName, tab: TabId) -> Vec<Request> {
        let is_admitted = |entry: &mut Entry| {
            (&entry.client, entry.stopped_in, entry.answer)
                == (client, Some(tab), Some(Choice::Once))
        };
        let grants: Vec<Grant> =
            self.live().extract_if(.., is_admitted).flat_map(|e| e.offered).collect();
        grants.iter().filter_map(|grant| grant.query().request.clone()).collect()
    }

    /// The unanswered prompts of one browser, oldest first.
    pub fn open(&self, run: u32) -> Vec<Prompt> {
        let entries = self.live();
        let open = entries.iter().filter(|entry| entry.run == run && entry.answer.is_none());
        open.map(|entry| entry.prompt.clone()).collect()
    }

    /// Accepts the user's choice. `keep` first stores what the choice grants beyond this one call.
    pub fn answer(
        &self,
        run: u32,
        id: &str,
        choice: Choice,
        keep: impl FnOnce(&[Grant]) -> Result<(), String>,
    ) -> Result<(), String> {
        let mut entries = self.live();
        let entry = entries
            .iter_mut()
            .find(|entry| entry.run == run && entry.prompt.id == id && entry.answer.is_none())
            .ok_or("This request has expired or was answered already.")?;
        let (offered, life) = match choice {
            Choice::Once => (true, APPROVAL_LIFE),
            Choice::Hour => (entry.prompt.hour.is_some(), APPROVAL_LIFE),
            Choice::Always => (entry.prompt.always.is_some(), APPROVAL_LIFE),
            Choice::Deny => (true, DENIAL_LIFE),
        };
        if !offered {
            return Err("That choice is not offered for this request.".to_owned());
        }
        keep(&entry.offered)?;
        (entry.answer, entry.expires_at) = (Some(choice), epoch_millis(life));
        self.changed.send_replace(());
        Ok(())
    }

    /// Withdraws the open prompts that no longer need asking.
    pub fn withdraw_settled(&self, still_asks: impl Fn(&Query) -> bool) {
        self.withdraw(|entry| {
            entry.answer.is_none()
                && entry.handed_over.is_none()
                && !entry
                    .offered
                    .iter()
                    .take(entry.prompt.items.len())
                    .any(|grant| still_asks(grant.query()))
        });
    }

    /// Withdraws the approvals that no call has picked up, when the user takes something back.
    pub fn withdraw_approved(&self) {
        self.withdraw(|entry| entry.answer.is_some_and(|choice| choice != Choice::Deny));
    }

    /// Withdraws the prompts and unused approvals that depend on a tab which this call is about to
    /// change. The call keeps its own, since a retry repeats the steps before the one that asked.
    pub(super) fn withdraw_for_change(&self, tab: TabId, client: &ClientName, call: [u8; 32]) {
        self.withdraw(|entry| {
            entry.depends_on == Some(tab)
                && entry.answer != Some(Choice::Deny)
                && (&entry.client, entry.call) != (client, call)
        });
    }

    pub fn withdraw_all(&self) {
        self.withdraw(|_| true);
    }

    fn withdraw(&self, gone: impl Fn(&Entry) -> bool) {
        if self.live().extract_if(.., |entry| gone(entry)).count() > 0 {
            self.changed.send_replace(());
        }
    }

    /// Only one call can take an approval. A denial stays for a while.
    fn take(&self, id: &str) -> Outcome {
        let mut entries = self.live();
        match entries.iter().find(|entry| entry.prompt.id == id).map(|entry| entry.answer) {
            None => Outcome::Withdrawn,
            Some(None) => Outcome::Pending,
            Some(Some(choice)) => {
                entries.retain(|entry| {
                    entry.prompt.id != id || choice == Choice::Deny || entry.stopped_in.is_some()
                });
                Outcome::Answered(choice)
            }
        }
    }

    fn live(&self) -> MutexGuard<'_, Vec<Entry>> {
        let mut entries = lock(&self.entries);
        let now = epoch_millis(Duration::ZERO);
        entries.retain(|entry| entry.expires_at > now);
        entries
    }
}

impl Entry {
    /// Whether approving this prompt would settle exactly these requirements.
    fn shows(&self, asks: &[&Evaluated]) -> bool {
        let settles = |(grant, ask): (&Grant, &&Evaluated)| {
            grant.covers(Some(&ask.requirement), &ask.query, &ask.decision)
        };
        self.offered.len() == asks.len() && self.offered.iter().zip(asks).all(settles)
    }
}
