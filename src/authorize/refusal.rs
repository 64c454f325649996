//! Words a refusal for the model: what was refused, by which rules, and what to do next.

use super::requirement::Evaluated;
use crate::error::{Code, ToolError};
use crate::policy::Effect;
use crate::sanitize::{Clean, Output};

#[derive(Clone, Copy)]
pub enum Refusal {
    Denied,
    /// The policy asks, at a moment when the user cannot be asked.
    Unasked,
    Pending,
    Declined,
}

const MAX_CITED: usize = 5;

impl Refusal {
    /// `origin` is the requirement's, sanitized.
    pub fn error(self, refused: &Evaluated, origin: Option<Clean>) -> ToolError {
        let action = refused.query.effect.as_str();
        let place = origin.as_ref().map_or("the browser", Clean::as_str);
        let rules = || refused.decision.rules.iter().take(MAX_CITED);
        let cited: Vec<String> = rules()
            .map(|rule| match &rule.reason {
                Some(reason) => format!("rule \"{}\" ({reason})", rule.id),
                None => format!("rule \"{}\"", rule.id),
            })
            .collect();
        let why = match cited.as_slice() {
            [] => "no rule permits it".to_owned(),
            cited => cited.join(", "),
        };
        let listed = rules().map(|rule| {
            Output::object()
                .with("id", Clean::own(&rule.id))
                .with_some("reason", rule.reason.as_deref().map(Clean::own))
        });
        let (code, advice) = self.code_and_advice();
        let is_stopped = code == Code::PolicyDenied && refused.query.effect == Effect::Send;
        let code = if is_stopped { Code::RequestStopped } else { code };
        code.because(format!("`{action}` on {place}: {why}."))
            .advising(advice)
            .with("action", action)
            .with("origin", origin)
            .with("rules", listed.collect::<Vec<_>>())
    }

    fn code_and_advice(self) -> (Code, &'static str) {
        match self {
            Self::Denied => (
                Code::PolicyDenied,
                "The user's policy forbids it, and only the user can change that. Do not look for \
                 a way around.",
            ),
            Self::Unasked => (Code::PolicyDenied, "It needs the user's approval."),
            Self::Pending => (
                Code::ApprovalPending,
                "The user has been asked in the browser and has not answered yet. Tell them so; \
                 once they have, repeat this exact call.",
            ),
            Self::Declined => {
                (Code::ApprovalDeclined, "The user said no. Do not try again, or by another way.")
            }
        }
    }
}
