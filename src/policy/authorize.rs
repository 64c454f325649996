//! The proof that the policy allowed something, and the only code that can make one.
//!
//! Each method of [`Scope`] lists the effects that a browser command needs and builds the command
//! from the same values, so what runs is what was decided.

use std::ops::Deref;
use std::sync::Arc;

use super::need::{Judged, Need, Scope, Standing};
use super::passes::exact;
use super::{Effect, Verdict};
use crate::model::tab::{Frame, Tab, TabId};
use crate::model::web::WebUrl;
use crate::sanitize::Redaction;
use crate::wire::command::{Command, Guard, HistoryMove, NavigationAllowance, TabKey, TabStatus};
use crate::wire::page::{Action, DecidedElement, Facts, Pin};

/// Readable by anyone, and neither made nor altered outside this module.
#[must_use]
#[derive(Clone, Debug)]
pub struct Authorized<T>(T);

/// Leave to read one document, and to resolve targets in it.
#[derive(Clone, Debug)]
pub struct Reading {
    pub tab: TabId,
    pub frame: Frame,
    pub redaction: Arc<Redaction>,
}

/// Leave to run one command in one browser.
#[derive(Debug)]
pub struct Acting {
    pub run: u32,
    pub command: Command,
}

/// Leave to start a child agent at this URL, and to do what that takes.
#[derive(Clone, Debug)]
pub struct Spawning {
    url: WebUrl,
    prompt: String,
}

/// The answers to all that a command needs. The strictest wins.
#[must_use]
pub struct Ruling<T> {
    pub judged: Vec<Judged>,
    /// Present if every need was met.
    pub authorized: Option<Authorized<T>>,
}

impl Scope<'_> {
    pub fn inspect(&self) -> Ruling<()> {
        self.rule(vec![self.need(Effect::Inspect, None)], |_| ())
    }

    /// Gives the rules under which the tab's title and URL are shown.
    pub fn see(&self, url: &WebUrl) -> Ruling<Arc<Redaction>> {
        self.rule_showing(vec![self.need(Effect::See, Some(url))], |redaction| redaction)
    }

    pub fn read(&self, tab: &Tab, frame: &Frame) -> Ruling<Reading> {
        let reading = |redaction| Reading { tab: tab.id, frame: frame.clone(), redaction };
        self.rule_showing(self.to_read(tab, frame), reading)
    }

    /// `destination` is where the element's link or form leads.
    pub fn act(
        &self,
        tab: &Tab,
        view: &Authorized<Reading>,
        element: Option<&DecidedElement>,
        action: &Action,
        destination: Option<&WebUrl>,
    ) -> Ruling<Acting> {
        let place = &view.frame.place;
        let on = |effect, facts: Option<&Facts>| {
            self.need(effect, Some(place)).within(tab, &view.frame).on(element, facts)
        };
        let own = element.map(|held| &held.effects.on);
        let typing = |text: String| on(Effect::Type, own).sending(self, &text, action.typed());

        let mut needs = self.to_read(tab, &view.frame);
        match action {
            Action::Click | Action::Check { .. } => needs.push(on(Effect::Click, own)),
            Action::Hover | Action::Scroll { .. } => needs.push(on(Effect::Scroll, own)),
            Action::Type { text } | Action::SendPrompt { prompt: text } => {
                needs.push(typing(text.clone()));
            }
            Action::Key { key } => needs.push(typing(key.to_string())),
            Action::Select { value } => {
                let (role, name) = ("option".to_owned(), value.clone());
                let option =
                    Facts { role, stable_name: name.clone(), name, secret: false, submits: false };
                needs.extend([typing(value.clone()), on(Effect::Click, Some(&option))]);
            }
        }
        if let Some(activated) = element.and_then(|held| held.effects.activates.as_ref()) {
            needs.push(on(Effect::Click, Some(activated)));
        }
        if let Some(url) = destination {
            let effects = element.map(|held| &held.effects);
            let post = effects.and_then(|e| e.destination.as_ref()).is_some_and(|to| to.post);
            let submits = effects.is_some_and(|e| e.on.submits);
            let open = self.to_open(url, post).within(tab, &view.frame);
            needs.push(open.with_any_query(submits && !post));
        }

        self.rule(needs, |judged| Acting {
            run: tab.id.run(),
            command: Command::Act {
                tab: tab.id.key(),
                pin: view.pin(),
                element: element.cloned(),
                action: action.clone(),
                guard: self.guard(judged, Some(&tab.url)),
            },
        })
    }

    /// Several steps' needs at once, so that one prompt covers them. It authorizes no command.
    ///
    /// A prompt shows only the steps that ask. A click that follows any other step is left for its
    /// turn, when the user can see on the page what that step has filled in.
    pub fn foresee(&self, steps: impl Iterator<Item = Ruling<Acting>>) -> Ruling<()> {
        let (mut needs, mut unshown) = (Vec::new(), false);
        for Ruling { judged, .. } in steps {
            let shown =
                judged.iter().any(|j| matches!(j.standing, Standing::Ask | Standing::Approved));
            let waits = |judged: &Judged| {
                unshown && judged.standing != Standing::Denied && judged.need.depends_on_page()
            };
            needs.extend(judged.into_iter().filter(|j| !waits(j)).map(|judged| judged.need));
            unshown |= !shown;
        }
        self.rule(needs, |_| ())
    }

    pub fn navigate(&self, tab: &Tab, url: &WebUrl) -> Ruling<Acting> {
        let open = self.to_open(url, false).carrying(self.flows.carried_by_url(self.client(), url));
        self.on_tab(tab, open, |tab, seen, judged| {
            let guard = self.guard(judged, None);
            Command::Navigate { tab, expected_url: seen, url: url.as_str().to_owned(), guard }
        })
    }

    pub fn open(&self, run: u32, url: &WebUrl, active: bool) -> Ruling<Acting> {
        let open = self.to_open(url, false).carrying(self.flows.carried_by_url(self.client(), url));
        self.rule(vec![open], |judged| self.new_tab(run, url, active, self.guard(judged, None)))
    }

    /// A move needs `open` on the page it started `from`; [`Self::pass`] judges where it lands.
    pub fn history(&self, from: &Tab, top: &Frame, to: HistoryMove) -> Ruling<Acting> {
        self.on_tab(from, self.to_open(&from.url, false), |tab, _, judged| Command::History {
            tab,
            pin: pin(top, Vec::new()),
            to,
            guard: self.guard(judged, None),
        })
    }

    /// Lets a held navigation go on. `sent` is the text that the call put into the browser.
    pub fn pass(&self, url: &WebUrl, post: bool, sent: &str) -> Ruling<NavigationAllowance> {
        // What a page puts in its own URLs is not the client's doing, unless the client sent it.
        let mut carries = self.flows.carried_by_url(self.client(), url);
        let from_client = self.flows.typed(self.client(), url.origin().host(), "", sent);
        carries.retain(|host| !sent.is_empty() && from_client.contains(host));
        let open = self.to_open(url, post).carrying(carries);
        self.rule(vec![open], |judged| {
            judged
                .iter()
                .find_map(|judged| self.pass_for(judged))
                .unwrap_or_else(|| exact(url, post))
        })
    }

    /// Reading a tab covers loading its own URL again, but not where that may lead.
    pub fn wake(&self, tab: &Tab) -> Ruling<Acting> {
        let need = self.need(Effect::Read, Some(&tab.url)).about(tab);
        self.on_tab(tab, need, |key, seen, judged| {
            let mut guard = self.guard(judged, Some(&tab.url));
            guard.allowances.push(exact(&tab.url, false));
            Command::Wake { tab: key, expected_url: seen, guard }
        })
    }

    pub fn activate(&self, tab: &Tab) -> Ruling<Acting> {
        let need = self.need(Effect::Scroll, Some(&tab.url)).about(tab);
        self.on_tab(tab, need, |key, seen, judged| {
            let mut guard = self.guard(judged, Some(&tab.url));
            // A tab that was restored at start-up loads as it is first raised.
            if tab.info.status == TabStatus::Unloaded {
                guard.allowances.push(exact(&tab.url, false));
            }
            Command::Activate { tab: key, expected_url: seen, guard }
        })
    }

    pub fn close(&self, tab: &Tab) -> Ruling<Acting> {
        let need = self.need(Effect::Close, Some(&tab.url)).about(tab);
        self.on_tab(tab, need, |tab, seen, _| Command::Close { tab, expected_url: seen })
    }

    /// Needs `read` and `capture` on each frame that is `showing`. `documents` are all of the tab's.
    pub fn capture(&self, tab: &Tab, showing: &[Frame], documents: &[String]) -> Ruling<Acting> {
        let mut needs = vec![self.need(Effect::Capture, Some(&tab.url)).about(tab)];
        for frame in showing {
            needs.extend(self.to_read(tab, frame));
            if frame.place != tab.url {
                needs.push(self.need(Effect::Capture, Some(&frame.place)).within(tab, frame));
            }
        }
        let (seen, documents) = (tab.info.url.clone(), documents.to_vec());
        let command = Command::Capture { tab: tab.id.key(), expected_url: seen, documents };
        self.rule(needs, |_| Acting { run: tab.id.run(), command })
    }

    pub fn spawn(&self, url: &WebUrl, prompt: &str) -> Ruling<Spawning> {
        let need = self.need(Effect::Spawn, Some(url)).sending(self, prompt, Some(prompt));
        self.rule(vec![need], |_| Spawning { url: url.clone(), prompt: prompt.to_owned() })
    }

    fn to_read(&self, tab: &Tab, frame: &Frame) -> Vec<Need> {
        let mut needs = vec![self.need(Effect::See, Some(&tab.url))];
        if frame.place != tab.url {
            needs.push(self.need(Effect::See, Some(&frame.place)));
        }
        needs.push(self.need(Effect::Read, Some(&frame.place)).within(tab, frame));
        needs
    }

    fn on_tab(
        &self,
        tab: &Tab,
        need: Need,
        command: impl FnOnce(TabKey, String, &[Judged]) -> Command,
    ) -> Ruling<Acting> {
        self.rule(vec![self.need(Effect::See, Some(&tab.url)), need], |judged| Acting {
            run: tab.id.run(),
            command: command(tab.id.key(), tab.info.url.clone(), judged),
        })
    }

    fn new_tab(&self, run: u32, url: &WebUrl, active: bool, guard: Guard) -> Acting {
        let (url, owner) = (url.as_str().to_owned(), self.client().to_string());
        Acting { run, command: Command::Open { url, active, owner, guard } }
    }

    fn rule<T>(&self, needs: Vec<Need>, make: impl FnOnce(&[Judged]) -> T) -> Ruling<T> {
        let judged: Vec<Judged> = needs.into_iter().map(|need| self.judge(need)).collect();
        let met = judged.iter().all(|judged| judged.standing.verdict() == Verdict::Allow);
        Ruling { authorized: met.then(|| Authorized(make(&judged))), judged }
    }

    /// As [`Self::rule`], for something shown under the redaction of the last need's origin.
    fn rule_showing<T>(
        &self,
        needs: Vec<Need>,
        make: impl FnOnce(Arc<Redaction>) -> T,
    ) -> Ruling<T> {
        let Ruling { mut judged, authorized } = self.rule(needs, |_| ());
        let authorized = authorized.and(judged.last_mut()).and_then(|last| {
            match self.policies.redaction(&last.need.query) {
                Ok(redaction) => Some(Authorized(make(redaction))),
                Err(denial) => {
                    (last.decision, last.standing) = (denial, Standing::Denied);
                    None
                }
            }
        });
        Ruling { judged, authorized }
    }
}

impl Authorized<Spawning> {
    pub fn open(&self, scope: &Scope<'_>, run: u32, active: bool) -> Authorized<Acting> {
        Authorized(scope.new_tab(run, &self.url, active, self.guard(scope)))
    }

    /// For watching a child's state. Nothing read under it is shown to the client.
    pub fn watch(&self, tab: TabId, top: &Frame) -> Option<Authorized<Reading>> {
        let reading = Reading { tab, frame: top.clone(), redaction: Redaction::secrets().into() };
        (top.place.origin() == self.url.origin()).then_some(Authorized(reading))
    }

    pub fn send(&self, scope: &Scope<'_>, tab: TabId, top: &Frame) -> Option<Authorized<Acting>> {
        let command = Command::Act {
            tab: tab.key(),
            pin: self.watch(tab, top)?.pin(),
            element: None,
            action: Action::SendPrompt { prompt: self.prompt.clone() },
            guard: self.guard(scope),
        };
        Some(Authorized(Acting { run: tab.run(), command }))
    }

    /// Closes the tab of a child that failed to start.
    pub fn abandon(&self, tab: TabId, seen: String) -> Authorized<Acting> {
        Authorized(Acting {
            run: tab.run(),
            command: Command::Close { tab: tab.key(), expected_url: seen },
        })
    }

    fn guard(&self, scope: &Scope<'_>) -> Guard {
        Guard {
            id: scope.guard,
            owner: scope.client().to_string(),
            allowances: vec![NavigationAllowance::Origin { origin: self.url.origin().to_string() }],
        }
    }
}

impl Reading {
    pub fn pin(&self) -> Pin {
        pin(&self.frame, self.redaction.selectors.clone())
    }
}

impl<T> Authorized<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Deref for Authorized<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

fn pin(frame: &Frame, hide: Vec<String>) -> Pin {
    Pin {
        frame: frame.info.frame,
        document: frame.info.document.clone(),
        origin: frame.place.as_url().origin().ascii_serialization(),
        url: frame.info.url.clone(),
        hide,
        childless: frame.childless,
    }
}
