//! The policy files built into the binary.

pub(super) const SCHEMA: &str = include_str!("../../policies/schema.cedarschema");

/// What `setup` installs in the live policy folder, as file names and their text.
pub fn files() -> Vec<(&'static str, &'static str)> {
    vec![
        ("actions.cedar", include_str!("../../policies/actions.cedar")),
        ("flows.cedar", include_str!("../../policies/flows.cedar")),
        ("guarantees.toml", include_str!("../../policies/guarantees.toml")),
        ("origins.cedar", include_str!("../../policies/origins.cedar")),
        ("redaction.cedar", include_str!("../../policies/redaction.cedar")),
        ("requests.cedar", include_str!("../../policies/requests.cedar")),
        ("schema.cedarschema", SCHEMA),
        ("scripts.cedar", include_str!("../../policies/scripts.cedar")),
        ("tests.toml", include_str!("../../policies/tests.toml")),
    ]
}
