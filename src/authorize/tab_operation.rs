//! The operations that change a tab: what each requires, and the command that each becomes.

use super::allowance;
use super::evaluator::Evaluator;
use super::operation::{Operation, Proof, ReadFrame, See};
use super::proof::{Acting, Authorized, Reading, Spawning, pin, url_or_digest};
use super::requirement::{Evaluated, Payload, Requirement};
use crate::model::tab::{Frame, Tab, TabId};
use crate::model::web::WebUrl;
use crate::policy::Effect;
use crate::wire::action::{Action, DecidedElement};
use crate::wire::command::{Command, FrameInfo, HistoryMove, NavigationAllowance, TabStatus};
use crate::wire::input::Gesture;
use crate::wire::layout::Point;
use crate::wire::page::{ElementInfo, Facts};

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

pub struct ElementOperation {
    pub tab: Tab,
    /// The frame that holds the element.
    pub reading: Authorized<Reading>,
    pub action: Action,
    /// Absent where the action is aimed at the page as a whole.
    pub element: Option<(ElementInfo, DecidedElement)>,
    /// Where the element's link or form leads.
    pub destination: Option<WebUrl>,
}

impl Operation for TabOperation {
    type Proof = Acting;

    fn requirements(&self) -> Vec<Requirement> {
        let seeing =
            |tab: &Tab, rest: Vec<Requirement>| [See(&tab.url).requirements(), rest].concat();
        let opening = |url| Requirement { payload: Payload::Url, ..Requirement::open(url, false) };
        let on_tab = Requirement::on_tab;
        match self {
            Self::Element(operation) => operation.requirements(),
            Self::Navigate { tab, url } => seeing(tab, vec![opening(url)]),
            Self::Open { url, .. } => vec![opening(url)],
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
        let guard = allowance::guard(evaluator, allowances);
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
        let (site, sent) = (evaluator.site.clone(), self.sent().to_owned());
        Ok(Acting { site, tab: self.tab(), command, sent })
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

impl ElementOperation {
    /// Names the field for flow control, which joins the pieces that are typed into one field.
    pub fn field(&self) -> String {
        self.decided().map(|element| element.handle.identity()).unwrap_or_default()
    }

    fn decided(&self) -> Option<&DecidedElement> {
        self.element.as_ref().map(|(_, decided)| decided)
    }

    pub(super) fn requirements(&self) -> Vec<Requirement> {
        let (tab, frame, element) = (&self.tab, &self.reading.frame, self.decided());
        let effects = element.map(|element| &element.effects);
        let own = effects.map(|effects| &effects.on);
        let on = |effect, facts: Option<&Facts>| {
            let requirement = Requirement::new(effect, Some(&frame.place));
            requirement.in_frame(tab, frame).on_element(element, facts)
        };
        let typing = |shown: &str| on(Effect::Type, own).sending(shown, self.action.typed());

        let mut requirements = ReadFrame { tab, frame }.requirements();
        match &self.action {
            // An approval is for the gesture that its prompt showed.
            Action::Click { gesture } if *gesture != Gesture::default() => {
                requirements.push(on(Effect::Click, own).sending(&gesture.to_string(), None));
            }
            Action::Click { .. } | Action::Check { .. } => {
                requirements.push(on(Effect::Click, own))
            }
            Action::Drag { to } => {
                let drop = on(Effect::Click, None).on_element(Some(to), Some(&to.effects.on));
                let drag = on(Effect::Click, own);
                requirements.extend([drag.sending("drag", None), drop.sending("drop", None)]);
            }
            Action::Hover | Action::Scroll { .. } => requirements.push(on(Effect::Scroll, own)),
            Action::Type { text, .. } | Action::SendPrompt { prompt: text } => {
                requirements.push(typing(text));
            }
            Action::Key { key } => requirements.push(typing(&key.to_string())),
            Action::Select { value, .. } => {
                let (role, name) = ("option".to_owned(), value.clone());
                let option = Facts { role, stable_name: name.clone(), name, ..Facts::default() };
                requirements.extend([typing(value), on(Effect::Click, Some(&option))]);
            }
        }
        if let Some(activated) = effects.and_then(|effects| effects.activates.as_ref()) {
            requirements.push(on(Effect::Click, Some(activated)));
        }
        if let Some(url) = &self.destination {
            let post = effects.and_then(|e| e.destination.as_ref()).is_some_and(|to| to.post);
            let any_query = !post && own.is_some_and(|facts| facts.submits);
            let open = Requirement::open(url, post).in_frame(tab, frame);
            requirements.push(Requirement { any_query, ..open });
        }
        requirements
    }
}
