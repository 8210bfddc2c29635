//! ComputeNode's defaults and rules.

mod properties;
mod rules;
mod updates;

use plimsoll_crds::{Checked, RuleBook, shardingsphere::ComputeNode};
use serde_json::Value;

static RULES: RuleBook<ComputeNode> = RuleBook::new();

/// A spec with no finding, whose passwords are all `hunter2`.
fn every_field() -> Value {
    serde_json::from_str(include_str!("every_field.json")).unwrap()
}

/// That spec with the value at each pointer set, or removed by a null. `~config` stands for the `serverConfig`.
fn edited(edits: &[(&str, Value)]) -> Value {
    let mut spec = every_field();
    for (pointer, value) in edits {
        let pointer = pointer.replace("~config", "/bootstrap/serverConfig");
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let members = spec.pointer_mut(parent).unwrap().as_object_mut().unwrap();
        members.insert(key.replace("~1", "/"), value.clone());
        members.retain(|_, member| !member.is_null());
    }
    spec
}

fn check(spec: Value, stored: Option<&Value>) -> Checked {
    crate::check(&RULES, "orders", spec, stored)
}

/// Each finding as its code's last part and its field, with `?` after a warning's code.
fn verdict(spec: Value, stored: Option<&Value>) -> Vec<String> {
    let findings = check(spec, stored).findings.0;
    let lines = findings.iter().map(|finding| {
        let field = finding.field.to_string().replace("spec.bootstrap.serverConfig", "~").replace("spec.", "");
        format!("{}{} {field}", finding.code.split_once('/').unwrap().1, if finding.is_error() { "" } else { "?" })
    });
    lines.collect()
}
