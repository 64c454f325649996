//! The schema's actions.

use super::Effect;
use super::suggest::suggest;
use crate::catalog::NAMES;
use crate::sanitize::Kind;

pub(super) const GROUPS: [&str; 2] = ["interact", "reveal"];

/// Any action that a request can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Do(Effect),
    Reveal(Kind),
    RevealCustom,
}

impl Action {
    pub const ALL: [Self; 18] = [
        Self::Do(Effect::Inspect),
        Self::Do(Effect::See),
        Self::Do(Effect::Read),
        Self::Do(Effect::Click),
        Self::Do(Effect::Type),
        Self::Do(Effect::Scroll),
        Self::Do(Effect::Open),
        Self::Do(Effect::Close),
        Self::Do(Effect::Capture),
        Self::Do(Effect::Spawn),
        Self::Do(Effect::Send),
        Self::Reveal(Kind::Credential),
        Self::Reveal(Kind::Card),
        Self::Reveal(Kind::BankAccount),
        Self::Reveal(Kind::NationalId),
        Self::Reveal(Kind::Email),
        Self::Reveal(Kind::Phone),
        Self::RevealCustom,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Do(effect) => effect.as_str(),
            Self::Reveal(Kind::Credential) => "reveal_credential",
            Self::Reveal(Kind::Card) => "reveal_card",
            Self::Reveal(Kind::BankAccount) => "reveal_bank_account",
            Self::Reveal(Kind::NationalId) => "reveal_national_id",
            Self::Reveal(Kind::Email) => "reveal_email",
            Self::Reveal(Kind::Phone) => "reveal_phone",
            Self::RevealCustom => "reveal_custom",
        }
    }

    /// What to write in place of a name that is neither an action's nor a group's.
    pub(super) fn advice(typed: &str) -> String {
        let names: Vec<_> = Self::ALL.map(Self::as_str).into_iter().chain(GROUPS).collect();
        let done_by_tool = Self::ALL.into_iter().find_map(|action| match action {
            Self::Do(effect) if effect.usual_tool() == typed => Some(effect.as_str()),
            _ => None,
        });
        let tool = if NAMES.contains(&typed) { "that is a tool; " } else { "" };
        format!("{tool}{}", suggest(done_by_tool.unwrap_or(typed), &names))
    }

    pub(super) fn group(self) -> Option<&'static str> {
        match self {
            Self::Do(effect) => effect.interacts().then_some("interact"),
            Self::Reveal(_) | Self::RevealCustom => Some("reveal"),
        }
    }

    /// The action of that name, or the members of the group of that name.
    pub(super) fn within(name: &str) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |a| a.as_str() == name || a.group() == Some(name))
    }

    /// Whether the user can be asked. Nobody could answer a prompt for each tab of a listing.
    pub(super) fn can_ask(self) -> bool {
        matches!(self, Self::Do(effect) if effect != Effect::See)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use cedar_policy::Schema;

    use super::Action;
    use crate::policy::shipped::SCHEMA;

    #[test]
    fn the_actions_and_their_groups_are_the_schemas() {
        let schema: Schema = SCHEMA.parse().unwrap();
        let entities = schema.action_entities().unwrap();
        let declared: BTreeSet<_> = schema
            .actions()
            .filter(|action| !schema.action_groups().any(|group| group == *action))
            .map(|action| {
                let group = entities.ancestors(action).unwrap().next();
                (action.id().unescaped(), group.map(|group| group.id().unescaped()))
            })
            .collect();
        assert_eq!(declared, Action::ALL.map(|action| (action.as_str(), action.group())).into());
    }
}
