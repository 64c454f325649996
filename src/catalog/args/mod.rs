//! Each tool's arguments. A doc comment on a field is what the model reads about it.

mod key;
#[cfg(test)]
mod tests;
mod values;

use schemars::JsonSchema;
use serde::Deserialize;

use self::key::KeyPress;
use self::values::{Address, Int, List, Text};
use crate::model::tab::TabId;
use crate::wire::command::HistoryMove;
use crate::wire::input::TypeMode;

type Target = Text<1, 500>;
type Query = Text<1, 200>;
type Value = Text<0, 100_000>;
type Offset = Int<0, 100_000_000>;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OnTab {
    pub tab_id: TabId,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OnTarget {
    pub tab_id: TabId,
    pub target: Target,
    pub observe: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ListTabs {
    pub window_id: Option<Int<0, { i32::MAX }>>,
    pub max_results: Option<Int<1, 10_000>>,
    #[serde(default)]
    pub offset: Int<0, 10_000>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetActiveTab {
    #[serde(default)]
    pub read: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SearchTabs {
    pub query: Query,
    #[serde(default)]
    pub max_results: Int<1, 100, 20>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ReadTab {
    pub tab_id: TabId,
    #[serde(default)]
    pub offset: Offset,
    #[serde(default)]
    pub max_characters: Int<1_000, 100_000, 30_000>,
    #[schemars(extend("default" = true))]
    pub include_links: Option<bool>,
    /// Read only this element or frame.
    pub target: Option<Target>,
    pub refs: Option<bool>,
    /// Reload the tab if Chrome discarded it.
    #[serde(default)]
    pub wake: bool,
}

impl ReadTab {
    /// A read with every argument at its default.
    pub fn of(tab_id: TabId) -> Self {
        Self {
            tab_id,
            offset: Int::default(),
            max_characters: Int::default(),
            include_links: None,
            target: None,
            refs: None,
            wake: false,
        }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ReadTabs {
    pub tab_ids: List<TabId, 20>,
    #[serde(default)]
    pub max_characters_per_tab: Int<1_000, 40_000, 15_000>,
    #[serde(default)]
    pub include_links: bool,
    #[serde(default)]
    pub wake: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Type {
    pub tab_id: TabId,
    pub target: Target,
    pub text: Value,
    #[serde(default)]
    pub mode: TypeMode,
    pub observe: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Click {
    pub tab_id: TabId,
    pub target: Target,
    #[serde(default)]
    pub count: Int<1, 2, 1>,
    #[serde(default)]
    #[schemars(extend("default" = "left"))]
    pub button: Button,
    pub modifiers: Option<Vec<Modifier>>,
    pub observe: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Button {
    #[default]
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub enum Modifier {
    #[serde(alias = "control", alias = "Ctrl", alias = "ctrl")]
    Control,
    #[serde(alias = "alt", alias = "Option", alias = "option")]
    Alt,
    #[serde(alias = "shift")]
    Shift,
    #[serde(alias = "meta", alias = "Cmd", alias = "cmd", alias = "Command", alias = "command")]
    Meta,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Drag {
    pub tab_id: TabId,
    pub target: Target,
    pub to: Target,
    pub observe: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct HandOver {
    pub tab_id: TabId,
    /// What the user should do. They read it as plain text.
    pub reason: Text<1, 300>,
    pub observe: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FillForm {
    pub tab_id: TabId,
    pub fields: List<Field, 50>,
    pub observe: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub target: Target,
    /// For check: "true" or "false".
    #[serde(deserialize_with = "text_or_boolean")]
    pub value: Value,
    #[serde(default)]
    #[schemars(extend("default" = "text"))]
    pub kind: FieldKind,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum FieldKind {
    #[default]
    Text,
    Select,
    Check,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PressKey {
    pub tab_id: TabId,
    pub key: KeyPress,
    pub target: Option<Target>,
    pub observe: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Scroll {
    pub tab_id: TabId,
    pub delta_y: Option<Int<-100_000, 100_000>>,
    #[serde(default)]
    pub delta_x: Int<-100_000, 100_000>,
    pub target: Option<Target>,
    pub observe: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SelectOption {
    pub tab_id: TabId,
    pub target: Target,
    pub value: Option<Value>,
    /// In place of value, for a field that takes several.
    pub values: Option<List<Value, 50>>,
    pub observe: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Navigate {
    pub tab_id: TabId,
    pub url: Address,
    pub observe: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewTab {
    pub url: Address,
    #[serde(default = "yes")]
    pub active: bool,
    /// A browser profile, as tabs name it. Default: the one used last.
    pub profile: Option<Text<1, 32>>,
    pub observe: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpawnAgent {
    pub prompt: Text<1, 100_000>,
    #[serde(default)]
    pub active: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ReadAgent {
    pub tab_id: TabId,
    #[serde(default)]
    pub wait_seconds: Int<0, 45>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FindElements {
    pub tab_id: TabId,
    pub query: Option<Query>,
    #[serde(default)]
    pub max_results: Int<1, 200, 50>,
    #[serde(default)]
    pub offset: Int<0, 20_000>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct WaitFor {
    pub tab_id: TabId,
    pub text: Option<Target>,
    pub text_gone: Option<Target>,
    pub target: Option<Target>,
    #[serde(default)]
    pub timeout_ms: Int<0, 45_000, 10_000>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NavigateHistory {
    pub tab_id: TabId,
    pub to: HistoryMove,
    pub observe: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunSteps {
    pub tab_id: TabId,
    pub steps: List<Step, 20>,
    pub observe: Option<bool>,
}

/// A tool and its arguments, which that tool checks.
#[derive(Debug, Deserialize)]
pub struct Step {
    pub tool: String,
    #[serde(flatten)]
    pub arguments: serde_json::Map<String, serde_json::Value>,
}

macro_rules! step_tools {
    ($($name:literal => $args:ident,)*) => {
        pub const STEP_TOOLS: [&str; [$($name),*].len()] = [$($name),*];

        impl JsonSchema for Step {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                "Step".into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                super::schema::step([$(($name, $args::json_schema(generator))),*])
            }
        }
    };
}

step_tools! {
    "click" => Click,
    "type" => Type,
    "fill_form" => FillForm,
    "press_key" => PressKey,
    "select_option" => SelectOption,
    "scroll" => Scroll,
    "hover" => OnTarget,
    "drag" => Drag,
    "navigate" => Navigate,
    "navigate_history" => NavigateHistory,
    "wait_for" => WaitFor,
}

fn yes() -> bool {
    true
}

/// Models send a bare `true` for a checkbox whatever the schema says.
fn text_or_boolean<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Value, D::Error> {
    match serde_json::Value::deserialize(input)? {
        serde_json::Value::Bool(checked) => Ok(Text(checked.to_string())),
        other => Value::deserialize(other).map_err(serde::de::Error::custom),
    }
}
