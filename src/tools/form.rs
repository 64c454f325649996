//! `fill_form`.

use crate::catalog::args::{Field, FieldKind, FillForm};
use crate::error::{Code, Result};
use crate::pipeline::{ElementStep, Form, Pipeline, Step};
use crate::sanitize::Output;
use crate::wire::action::Action;
use crate::wire::input::{SelectMode, TypeMode};

pub async fn fill(pipeline: &Pipeline<'_>, args: FillForm) -> Result<Output> {
    let count = args.fields.0.len();
    let form = Form::new(args.fields.0.into_iter().enumerate().map(step).collect::<Result<_>>()?);
    let mut results = Vec::new();
    for index in 0..count {
        match pipeline.act(Step::Field(args.tab_id, &form, index)).await {
            Ok(outcome) => results.push(outcome.output),
            Err(error) => {
                let progress = format!("Stopped with {index} of {count} fields done.");
                return Err(error
                    .prefaced(&progress)
                    .with("results", results)
                    .with("count", index));
            }
        }
    }
    Ok(Output::object().with("results", results).with("count", count))
}

fn step((index, Field { target, value, kind }): (usize, Field)) -> Result<ElementStep> {
    let action = match (kind, value.0.trim().to_lowercase().as_str()) {
        (FieldKind::Text, _) => Action::Type { text: value.0, mode: TypeMode::Replace },
        (FieldKind::Select, _) => Action::Select { value: value.0, mode: SelectMode::Single },
        (FieldKind::Check, "true" | "on" | "yes" | "checked") => Action::Check { checked: true },
        (FieldKind::Check, "false" | "off" | "no" | "unchecked") => {
            Action::Check { checked: false }
        }
        (FieldKind::Check, _) => {
            return Err(Code::InvalidArgument
                .because(format!("fields[{index}].value: must be \"true\" or \"false\"")));
        }
    };
    Ok(ElementStep { target: Some(target.0), action })
}
