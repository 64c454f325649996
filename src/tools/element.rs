//! The tools that act on one element.

use crate::catalog::args::{Button, Click, Modifier, Scroll, SelectOption};
use crate::error::{Code, Result};
use crate::pipeline::{ElementStep, Outcome, Pipeline, Step};
use crate::wire::action::Action;
use crate::wire::input::{Gesture, SelectMode};

pub fn click(args: &Click) -> Action {
    let holds = |modifier| args.modifiers.iter().flatten().any(|&held| held == modifier);
    let gesture = Gesture {
        double: args.count.get() == 2,
        right: args.button == Button::Right,
        ctrl: holds(Modifier::Control),
        alt: holds(Modifier::Alt),
        shift: holds(Modifier::Shift),
        meta: holds(Modifier::Meta),
    };
    Action::Click { gesture }
}

pub fn scroll(args: &Scroll) -> Result<Action> {
    match (args.delta_x.get(), args.delta_y) {
        (0, None) => Err(Code::InvalidArgument.because("Give deltaY, deltaX or both.")),
        (delta_x, delta_y) => {
            Ok(Action::Scroll { delta_x, delta_y: delta_y.unwrap_or_default().get() })
        }
    }
}

/// Each of several values is a step of its own. The last one's outcome shows them all.
pub async fn select(pipeline: &Pipeline<'_>, args: SelectOption) -> Result<Outcome> {
    let values = match (args.value, args.values) {
        (Some(value), None) => vec![value],
        (None, Some(values)) => values.0,
        _ => return Err(Code::InvalidArgument.because("Give exactly one of value and values.")),
    };
    let (count, mut outcome) = (values.len(), None);
    for (index, value) in values.into_iter().enumerate() {
        let mode = match index {
            _ if count == 1 => SelectMode::Single,
            0 => SelectMode::First,
            _ => SelectMode::Further,
        };
        let action = Action::Select { value: value.0, mode };
        let step = ElementStep { target: Some(args.target.0.clone()), action };
        let chosen = pipeline.act(Step::Element(args.tab_id, &step)).await;
        outcome = Some(chosen.map_err(|error| match index {
            0 => error,
            _ => error.prefaced(&format!("Stopped with {index} of {count} values chosen.")),
        })?);
    }
    outcome.ok_or_else(|| Code::InvalidArgument.because("values: must not be empty"))
}
