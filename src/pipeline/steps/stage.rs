//! A step that a tool asked for, and the further commands that some steps need.

use crate::authorize::{Authorized, CallSite, Spawning, TabOperation};
use crate::model::tab::{Tab, TabId};
use crate::model::web::WebUrl;
use crate::pipeline::request::{Outcome, Step};
use crate::pipeline::state::Seat;
use crate::wire::command::HistoryMove;

pub enum Stage<'a> {
    Requested(Step<'a>),
    /// Takes back a move through the history that landed where the policy asks or denies.
    UndoHistory {
        from: Box<Tab>,
        made: HistoryMove,
        landing: WebUrl,
    },
    /// Raises a tab that was woken for that.
    Raise(TabId),
    OpenAgent(StartingAgent<'a>),
    SendPrompt(StartingAgent<'a>, TabId),
    CloseAgent {
        spawning: Authorized<Spawning>,
        tab: TabId,
    },
}

/// A child agent that is authorized and has a seat.
pub struct StartingAgent<'a> {
    pub site: Box<CallSite>,
    pub spawning: Authorized<Spawning>,
    pub seat: Seat<'a>,
    pub active: bool,
}

pub struct Plan {
    pub site: CallSite,
    pub operation: TabOperation,
}

pub enum Next<'a> {
    Done(Outcome),
    Then(Stage<'a>),
}

impl Stage<'_> {
    /// Absent where the stage opens a tab.
    pub fn tab(&self) -> Option<TabId> {
        match self {
            Self::Requested(step) => step.tab(),
            Self::UndoHistory { from, .. } => Some(from.id),
            Self::OpenAgent(_) => None,
            Self::Raise(tab) | Self::SendPrompt(_, tab) | Self::CloseAgent { tab, .. } => {
                Some(*tab)
            }
        }
    }

    pub fn keeps_lock(&self) -> bool {
        matches!(self, Self::Requested(Step::Field(..)))
    }

    /// The user is asked only about what a tool requested, not about the gateway's own commands.
    pub fn may_ask(&self) -> bool {
        matches!(self, Self::Requested(_) | Self::Raise(_))
    }

    /// A child agent's tab that is opened and closed again has changed nothing.
    pub fn counts_as_acting(&self) -> bool {
        !matches!(self, Self::OpenAgent(_) | Self::CloseAgent { .. })
    }
}
