//! An action on an element, and what it requires.

use std::sync::Arc;

use super::operation::{Operation, ReadFrame};
use super::proof::{Authorized, Reading};
use super::requirement::{Requirement, Shown};
use crate::model::tab::Tab;
use crate::model::web::WebUrl;
use crate::policy::{Effect, Request};
use crate::wire::action::{Action, DecidedElement};
use crate::wire::input::Gesture;
use crate::wire::page::{ElementInfo, Facts};

pub struct ElementOperation {
    pub tab: Tab,
    /// The frame that holds the element.
    pub reading: Authorized<Reading>,
    pub action: Action,
    /// Absent where the action is aimed at the page as a whole.
    pub element: Option<(ElementInfo, DecidedElement)>,
    /// Where the element's link or form leads.
    pub destination: Option<WebUrl>,
    /// The top frame's document, which the client may read too.
    pub top_document: String,
    /// Present where the user will be asked.
    pub shown: Option<Arc<Shown>>,
}

impl ElementOperation {
    /// Names the field for flow control, which joins the pieces that are typed into one field.
    pub fn field(&self) -> String {
        self.decided().map(|element| element.handle.identity()).unwrap_or_default()
    }

    /// Whether it presses a control or a key, which is how a deed is done.
    pub fn presses(&self) -> bool {
        matches!(self.action, Action::Click { .. } | Action::Key { .. } | Action::Drag { .. })
    }

    pub(super) fn decided(&self) -> Option<&DecidedElement> {
        self.element.as_ref().map(|(_, decided)| decided)
    }

    pub(super) fn requirements(&self) -> Vec<Requirement> {
        let (tab, frame, element) = (&self.tab, &self.reading.frame, self.decided());
        let effects = element.map(|element| &element.effects);
        let own = effects.map(|effects| &effects.on);
        let post = effects.and_then(|e| e.destination.as_ref()).is_some_and(|to| to.post);
        let here = |requirement: Requirement, facts: Option<&Facts>| Requirement {
            key: if let Action::Key { key } = &self.action { Some(key.to_string()) } else { None },
            shown: self.shown.clone(),
            ..requirement.in_frame(tab, frame).on_element(element, facts)
        };
        let on = |effect, facts: Option<&Facts>| {
            let request = self.destination.as_ref().map(|url| Request::navigation(url, post));
            here(Requirement { request, ..Requirement::new(effect, Some(&frame.place)) }, facts)
        };
        let typing = |shown: &str| on(Effect::Type, own).sending(shown, self.action.typed());

        let mut requirements = ReadFrame { tab, frame }.requirements();
        match &self.action {
            // An approval is for the gesture that its prompt showed.
            Action::Click { gesture } if *gesture != Gesture::default() => {
                requirements.push(on(Effect::Click, own).sending(&gesture.to_string(), None));
            }
            Action::Click { .. } | Action::Check { .. } => {
                requirements.push(on(Effect::Click, own));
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
            let any_query = !post && own.is_some_and(|facts| facts.submits);
            let open = Requirement::open(url, post).in_frame(tab, frame);
            requirements.push(Requirement { any_query, ..open });
            let pressed = effects.and_then(|effects| effects.activates.as_ref()).or(own);
            let sends = Requirement::sends(Some(&frame.place), url, post);
            requirements.extend(sends.into_iter().map(|send| here(send, pressed)));
        }
        requirements
    }
}
