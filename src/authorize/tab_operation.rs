//! The operations that change a tab: what each requires, and the command that each becomes.

use super::element_operation::ElementOperation;
use super::evaluator::Evaluator;
use super::operation::{Operation, Proof, ReadFrame, See};
use super::proof::{Acting, Authorized, Reading, Spawning, pin, url_or_digest};
use super::requirement::{CallSite, Evaluated, Payload, Requirement};
use super::{allowance, stops};
use crate::model::tab::{Frame, Tab, TabId};
use crate::model::web::WebUrl;
use crate::policy::Effect;
use crate::wire::action::Action;
use crate::wire::command::{Command, FrameInfo, HistoryMove, NavigationAllowance, TabStatus};
use crate::wire::layout::Point;

pub enum TabOperation {
    Element(Box<ElementOperation>),
    Navigate {
        tab: Tab,
        url: WebUrl,
    },
    Open {
        url: WebUrl,
        active: bool,
    },
    /// Requires `open` on the page that the move starts `from`. Where it lands is decided later.
    History {
        from: Tab,
        top: Frame,
        to: HistoryMove,
    },
    /// Loads a discarded tab again. Reading a tab covers its own URL, but not where that may lead.
    Wake {
        tab: Tab,
        to_activate: bool,
    },
    Activate {
        tab: Tab,
    },
    Close {
        tab: Tab,
    },
    /// `frames` are all that Chrome lists, the hidden ones too.
    Capture {
        tab: Tab,
        showing: View,
        frames: Vec<FrameInfo>,
    },
    /// The authorization to start a child agent covers this step and the two below.
    OpenAgent {
        spawning: Authorized<Spawning>,
        active: bool,
    },
    SendPrompt {
        spawning: Authorized<Spawning>,
        reading: Authorized<Reading>,
    },
    /// Closes the tab of a child that failed to start.
    CloseAgent {
        #[expect(dead_code, reason = "holding it is the proof")]
        spawning: Authorized<Spawning>,
        tab: TabId,
        url: String,
    },
}

/// What a screenshot would show. It must be the same before and after the capture.
#[derive(PartialEq, Eq)]
pub struct View {
    pub frames: Vec<Frame>,
    /// Where the withheld frames stand, all out of view. One that moved may have crossed the view.
    pub withheld: Vec<Point>,
}

impl Operation for TabOperation {
    type Proof = Acting;

    fn requirements(&self) -> Vec<Requirement> {
        let seeing =
            |tab: &Tab, rest: Vec<Requirement>| [See(&tab.url).requirements(), rest].concat();
        let opening = |from, url| {
            let open = Requirement { payload: Payload::Url, ..Requirement::open(url, false) };
            [vec![open], Requirement::sends(from, url, false)].concat()
        };
        let on_tab = Requirement::on_tab;
        match self {
            Self::Element(operation) => operation.requirements(),
            Self::Navigate { tab, url } => seeing(tab, opening(Some(&tab.url), url)),
            Self::Open { url, .. } => opening(None, url),
            Self::History { from, .. } => seeing(from, vec![Requirement::open(&from.url, false)]),
            Self::Wake { tab, to_activate: false } => seeing(tab, vec![on_tab(Effect::Read, tab)]),
            Self::Wake { tab, to_activate: true } => {
                seeing(tab, vec![on_tab(Effect::Scroll, tab), on_tab(Effect::Read, tab)])
            }
            Self::Activate { tab } => seeing(tab, vec![on_tab(Effect::Scroll, tab)]),
            Self::Close { tab } => seeing(tab, vec![on_tab(Effect::Close, tab)]),
            Self::Capture { tab, showing, .. } => {
                let mut requirements = vec![on_tab(Effect::Capture, tab)];
                for frame in &showing.frames {
                    requirements.extend(ReadFrame { tab, frame }.requirements());
                    if frame.place != tab.url {
                        let capture = Requirement::new(Effect::Capture, Some(&frame.place));
                        requirements.push(capture.in_frame(tab, frame));
                    }
                }
                requirements
            }
            Self::OpenAgent { .. } | Self::SendPrompt { .. } | Self::CloseAgent { .. } => {
                Vec::new()
            }
        }
    }

    fn proof(&self, evaluator: &Evaluator<'_>, allowed: &[Evaluated]) -> Proof<Acting> {
        let decided = allowed.iter().filter_map(|open| allowance::for_decided(evaluator, open));
        let allowances = decided.chain(self.further_allowances(evaluator)).collect();
        let (lifted, pages) = (stops::lifted(evaluator, allowed), self.pages());
        let requests = stops::rules(evaluator, pages.clone(), &lifted, allowed)?;
        let guard = allowance::guard(evaluator, allowances, requests);
        let expected = |tab: &Tab| url_or_digest(&tab.info.url);
        let open = |url: &WebUrl, active, guard| Command::Open {
            url: url.as_str().to_owned(),
            active,
            owner: evaluator.site.base.client.to_string(),
            guard,
        };
        let command = match self {
            Self::Element(operation) => Command::Act {
                tab: operation.tab.id.key(),
                pin: operation.reading.pin(),
                element: operation.decided().cloned().map(Box::new),
                action: operation.action.clone(),
                guard,
            },
            Self::Navigate { tab, url } => {
                let url = url.as_str().to_owned();
                Command::Navigate { tab: tab.id.key(), expected_url: expected(tab), url, guard }
            }
            Self::Open { url, active } => open(url, *active, guard),
            Self::History { from, top, to } => {
                Command::History { tab: from.id.key(), pin: pin(top, Vec::new()), to: *to, guard }
            }
            Self::Wake { tab, .. } => {
                Command::Wake { tab: tab.id.key(), expected_url: expected(tab), guard }
            }
            Self::Activate { tab } => {
                Command::Activate { tab: tab.id.key(), expected_url: expected(tab), guard }
            }
            Self::Close { tab } => {
                Command::Close { tab: tab.id.key(), expected_url: expected(tab) }
            }
            Self::Capture { tab, frames, .. } => {
                let documents = frames.iter().map(|frame| frame.document.clone()).collect();
                Command::Capture { tab: tab.id.key(), expected_url: expected(tab), documents }
            }
            Self::OpenAgent { spawning, active } => open(&spawning.url, *active, guard),
            Self::SendPrompt { spawning, reading } => Command::Act {
                tab: reading.tab.key(),
                pin: reading.pin(),
                element: None,
                action: Action::SendPrompt { prompt: spawning.prompt.clone() },
                guard,
            },
            Self::CloseAgent { tab, url, .. } => {
                Command::Close { tab: tab.key(), expected_url: url_or_digest(url) }
            }
        };
        let (site, sent) = (CallSite { lifted, ..evaluator.site.clone() }, self.sent().to_owned());
        Ok(Acting { site, tab: self.tab(), command, sent, pages })
    }
}

impl TabOperation {
    /// Absent where the operation opens a tab.
    pub fn tab(&self) -> Option<TabId> {
        match self {
            Self::Element(operation) => Some(operation.tab.id),
            Self::Navigate { tab, .. }
            | Self::History { from: tab, .. }
            | Self::Wake { tab, .. }
            | Self::Activate { tab }
            | Self::Close { tab }
            | Self::Capture { tab, .. } => Some(tab.id),
            Self::SendPrompt { reading, .. } => Some(reading.tab),
            Self::CloseAgent { tab, .. } => Some(*tab),
            Self::Open { .. } | Self::OpenAgent { .. } => None,
        }
    }

    /// Whether it can change what a pending approval on the same tab would do.
    pub fn changes_page(&self) -> bool {
        match self {
            Self::Element(operation) => {
                !matches!(operation.action, Action::Hover | Action::Scroll { .. })
            }
            other => matches!(other, Self::Navigate { .. } | Self::History { .. }),
        }
    }

    /// A `send` requirement for each page that it acts on or loads.
    fn pages(&self) -> Vec<Requirement> {
        let on = |page| Requirement::new(Effect::Send, Some(page));
        match self {
            Self::Element(operation) => {
                let effects = operation.decided().map(|element| &element.effects);
                let facts =
                    effects.map(|effects| effects.activates.as_ref().unwrap_or(&effects.on));
                let (place, top) = (&operation.reading.frame.place, &operation.tab.url);
                let others = [Some(top), operation.destination.as_ref()].into_iter().flatten();
                let others = others.filter(|page| page.origin() != place.origin()).map(on);
                [Requirement { facts: facts.cloned(), ..on(place) }]
                    .into_iter()
                    .chain(others)
                    .collect()
            }
            Self::Navigate { tab, url } if url.origin() != tab.url.origin() => {
                vec![on(&tab.url), on(url)]
            }
            Self::Navigate { url, .. } | Self::Open { url, .. } => vec![on(url)],
            Self::History { from: tab, .. } | Self::Wake { tab, .. } | Self::Activate { tab } => {
                vec![on(&tab.url)]
            }
            // A child agent's prompt was authorized as a whole.
            _ => Vec::new(),
        }
    }

    fn sent(&self) -> &str {
        match self {
            Self::Element(operation) => operation.action.typed().unwrap_or_default(),
            Self::Navigate { url, .. } | Self::Open { url, .. } => url.as_str(),
            _ => "",
        }
    }

    /// What the guard lets through besides the destinations that were decided.
    fn further_allowances(&self, evaluator: &Evaluator<'_>) -> Vec<NavigationAllowance> {
        let (tab, reloads) = match self {
            Self::Element(operation) => (&operation.tab, false),
            Self::Wake { tab, .. } => (tab, true),
            // A tab that was restored at start-up loads when it is first raised.
            Self::Activate { tab } => (tab, tab.info.status == TabStatus::Unloaded),
            Self::OpenAgent { spawning, .. } | Self::SendPrompt { spawning, .. } => {
                return vec![allowance::origin(&spawning.url)];
            }
            _ => return Vec::new(),
        };
        let reload = reloads.then(|| allowance::exact(&tab.url, false));
        allowance::for_page(evaluator, &tab.url).into_iter().chain(reload).collect()
    }
}
