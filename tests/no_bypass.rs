//! The pipeline cannot be bypassed, even from inside the crate: the attempts do not compile.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

const ATTEMPTS: &str = "src/tools/bypass.rs";

#[test]
fn every_way_around_policy_and_sanitizer_fails_to_compile() {
    let expected: BTreeSet<(String, u64, String)> = (include_str!("../src/tools/bypass.rs")
        .lines())
    .zip(1..)
    .filter_map(|(text, line)| {
        Some((ATTEMPTS.into(), line, format!("E{}", text.split_once("// E")?.1)))
    })
    .collect();
    assert!(!expected.is_empty());

    let output = Command::new(env!("CARGO"))
        .args(["rustc", "--lib", "--profile=check", "--message-format=json", "--", "--cfg=bypass"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let found: BTreeSet<(String, u64, String)> = (String::from_utf8(output.stdout)
        .unwrap()
        .lines())
    .filter_map(|line| serde_json::from_str::<Value>(line).ok())
    .filter(|event| event["message"]["level"] == "error")
    .filter_map(|event| {
        let message = &event["message"];
        let span = message["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
        let code = message["code"]["code"].as_str().unwrap_or_default();
        Some((span["file_name"].as_str()?.into(), span["line_start"].as_u64()?, code.into()))
    })
    .collect();
    assert_eq!(found, expected, "{}", String::from_utf8_lossy(&output.stderr));
}
