//! `policy diff`: the requests that two policy folders treat differently.

use std::collections::{BTreeSet, HashSet};

use super::STACK_BYTES;
use super::example::Example;
use super::fact::Fact;
use super::formula::{Formula, Formulas};
use super::rules::{ActionRules, INSPECT, RuleCache, SEND};
use super::search::{Answer, Question, Search};
use super::solver::Solver;
use crate::policy::action::Action;
use crate::policy::case::Case;
use crate::policy::compile::Compiled;
use crate::policy::{Decision, Policies, Query, Rule, Verdict};

/// Of one kind of change.
const MAX_EXAMPLES: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// The draft gives this verdict where the live rules give another.
    Newly(Verdict),
    /// Both ask, but the prompt offers other answers.
    Prompt,
    /// Only one of them masks this, which is a `@pattern` or a `@selector`.
    Mask { annotation: &'static str, value: String, in_draft: bool },
    /// In only one of them a `reveal` rule fails to evaluate, which refuses the whole call.
    Redaction,
}

pub struct Difference {
    pub change: Change,
    /// With the draft's decision.
    pub example: Example,
    pub before: Decision,
    /// Every action that changes in this way for the example's facts.
    pub actions: Vec<&'static str>,
}

#[derive(Default)]
pub struct Differences {
    pub found: Vec<Difference>,
    /// The changes that have more examples than were looked for.
    pub cut_short: Vec<Change>,
    /// Each with the action and the reason.
    pub undecided: Vec<(Change, &'static str, String)>,
}

struct Comparison<'a> {
    formulas: &'a Formulas,
    /// The live folder, then the draft. Likewise below.
    policies: [&'a Policies; 2],
    actions: Vec<(Action, [ActionRules<'a>; 2])>,
    /// The rules that the other folder lacks.
    changed: Vec<&'a Rule>,
}

pub fn diff(live: &Policies, draft: &Policies, solver: &mut Solver) -> Differences {
    stacker::grow(STACK_BYTES, || {
        let (formulas, policies) = (&Formulas::new(), [live, draft]);
        let cache = RuleCache::new(formulas, solver.limit());
        let both = |action| (action, policies.map(|folder| cache.for_action(folder, action)));
        let changed = [only_in(live, draft), only_in(draft, live)].concat();
        let comparison =
            Comparison { formulas, policies, actions: Action::ALL.map(both).into(), changed };

        let (search, mut all) = (&mut Search::new(formulas, solver), Differences::default());
        let (changes, ambiguous) = (comparison.changes(), formulas.flag(Fact::Ambiguous));
        for change in &changes {
            comparison.find(search, change, !ambiguous, &mut all);
        }
        // Any rule about paths refuses a URL that has too many readings. That is worth telling only
        // where the report would otherwise claim that nothing changes, or that nothing is newly allowed.
        for change in &changes {
            let is_loosening = *change == Change::Newly(Verdict::Allow);
            if all.found.iter().all(|known| is_loosening && known.change != *change) {
                comparison.find(search, change, ambiguous, &mut all);
            }
        }
        all
    })
}

impl Comparison<'_> {
    fn changes(&self) -> Vec<Change> {
        let rules = || self.policies.iter().flat_map(|folder| folder.compiled());
        let mut changes = [Verdict::Allow, Verdict::Ask, Verdict::Deny].map(Change::Newly).to_vec();
        for annotation in ["pattern", "selector"] {
            let values: BTreeSet<_> =
                rules().filter_map(|rule| rule.policy.annotation(annotation)).collect();
            let mask = |value: &str, in_draft| Change::Mask {
                annotation,
                value: value.to_owned(),
                in_draft,
            };
            changes.extend(
                values.into_iter().flat_map(|value| [mask(value, false), mask(value, true)]),
            );
        }
        changes.extend([Change::Prompt, Change::Redaction]);
        changes
    }

    /// Gives an example for each changed rule that is behind such a change.
    fn find(&self, search: &mut Search, change: &Change, scope: Formula, all: &mut Differences) {
        let f = self.formulas;
        let mut found: Vec<Difference> = Vec::new();
        for (action, rules) in &self.actions {
            let (action, differs) = (*action, self.formula(change, *action, rules));
            loop {
                let shown = found.iter().filter(|known| known.actions.contains(&action.as_str()));
                let shown: Vec<_> =
                    shown.map(|d| self.blame(&d.before, &d.example.decision)).collect();
                if shown.iter().any(Vec::is_empty) {
                    break;
                }
                let shown = shown.concat();
                let told = rules
                    .iter()
                    .flat_map(|all| &all.rules)
                    .filter(|r| shown.contains(&&r.compiled.rule));
                let told = told
                    .flat_map(|r| [r.unapproved, r.approved])
                    .flat_map(|b| [b.matches, b.fails]);
                let goal = f.all([differs, !f.any(told)]);
                let confirm = &|query: &Query| {
                    let [before, after] = self.decide(query, action);
                    self.shows(change, query, action)
                        && self.blame(&before, &after).iter().all(|rule| !shown.contains(rule))
                };
                match search.find(&Question { action, scope, goal, confirm }) {
                    Answer::Found(_) if found.len() == MAX_EXAMPLES => {
                        all.cut_short.push(change.clone());
                        return all.found.extend(found);
                    }
                    Answer::Found(example) => found.push(self.difference(change, action, *example)),
                    Answer::Undecided(reason) if shown.is_empty() => {
                        break all.undecided.push((change.clone(), action.as_str(), reason));
                    }
                    Answer::Undecided(_) | Answer::Impossible => break,
                }
            }
        }
        all.found.extend(found);
    }

    /// When a request shows the change.
    fn formula(&self, change: &Change, action: Action, both: &[ActionRules; 2]) -> Formula {
        let (f, [live, draft]) = (self.formulas, both);
        let differ = |[a, b]: [Formula; 2]| !f.iff(a, b);
        let forbids = |chosen: &dyn Fn(&Compiled) -> bool| {
            both.each_ref().map(|all| all.forbids(f, false, chosen))
        };
        match change {
            Change::Newly(verdict) => f.all([draft.gives(f, *verdict), !live.gives(f, *verdict)]),
            Change::Prompt if action != SEND => {
                let offers =
                    f.any([differ(forbids(&|_| true)), differ(forbids(&|rule| !rule.remember))]);
                f.all([live.gives(f, Verdict::Ask), draft.gives(f, Verdict::Ask), offers])
            }
            Change::Mask { annotation, value, in_draft } if action == Action::RevealCustom => {
                let [before, after] =
                    forbids(&|rule| rule.policy.annotation(annotation) == Some(value));
                f.all([!live.fails, !draft.fails, before.is(!in_draft), after.is(*in_draft)])
            }
            Change::Redaction if action == Action::RevealCustom => {
                let reveals =
                    self.actions.iter().filter(|(action, _)| action.group() == Some("reveal"));
                let (before, after): (Vec<_>, Vec<_>) =
                    reveals.map(|(_, [a, b])| (a.fails, b.fails)).unzip();
                differ([f.any(before), f.any(after)])
            }
            _ => f.any([]),
        }
    }

    /// As `formula`, by the ordinary evaluator.
    fn shows(&self, change: &Change, query: &Query, action: Action) -> bool {
        let [before, after] = self.decide(query, action);
        let [live, draft] = self.policies;
        match change {
            Change::Newly(verdict) => after.verdict == *verdict && before.verdict != *verdict,
            Change::Prompt => {
                [before.verdict, after.verdict] == [Verdict::Ask; 2]
                    && (before.grantable, before.rememberable)
                        != (after.grantable, after.rememberable)
            }
            Change::Mask { annotation, value, in_draft } => {
                let masks = |folder: &Policies, decision: &Decision| {
                    let mut deciding =
                        folder.compiled().iter().filter(|r| decision.rules.contains(&r.rule));
                    deciding.any(|rule| rule.policy.annotation(annotation) == Some(value))
                };
                masks(draft, &after) == *in_draft && masks(live, &before) != *in_draft
            }
            Change::Redaction => live.redaction(query).is_err() != draft.redaction(query).is_err(),
        }
    }

    fn difference(&self, change: &Change, action: Action, found: (Case, Query)) -> Difference {
        let [live, draft] = self.policies;
        let before = live.decide_action(&found.1, action);
        let example = Example::new(draft, action, found);
        let is_alike = |other: &Action| {
            let is_general = matches!(change, Change::Newly(_) | Change::Prompt);
            let have_same_facts = [action, *other].iter().all(|a| ![INSPECT, SEND].contains(a));
            let shows = |query: Query| self.shows(change, &query, *other);
            *other == action
                || is_general && have_same_facts && example.case.query(*other).is_ok_and(shows)
        };
        let actions = Action::ALL.into_iter().filter(is_alike).map(Action::as_str).collect();
        Difference { change: change.clone(), example, before, actions }
    }

    fn decide(&self, query: &Query, action: Action) -> [Decision; 2] {
        self.policies.map(|folder| folder.decide_action(query, action))
    }

    /// The changed rules among those that decide.
    fn blame(&self, before: &Decision, after: &Decision) -> Vec<&Rule> {
        let decides = |rule: &&Rule| before.rules.contains(rule) || after.rules.contains(rule);
        self.changed.iter().copied().filter(decides).collect()
    }
}

fn only_in<'a>(folder: &'a Policies, other: &Policies) -> Vec<&'a Rule> {
    let texts: HashSet<_> = other.compiled().iter().map(|rule| rule.policy.to_string()).collect();
    let own = folder.compiled().iter().filter(|rule| !texts.contains(&rule.policy.to_string()));
    own.map(|compiled| &compiled.rule).collect()
}
