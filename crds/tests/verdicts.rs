//! Each kind's defaults and rules. One program, since each further one costs a link.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod ceph;
mod couchdb_contents;
mod couchdb_persistence;
mod couchdb_server;
mod shardingsphere;
mod ydb;

use plimsoll_crds::{Admission, Checked, Finding, Findings, Object};
use serde_json::{Value, json};

fn object(name: &str, spec: &Value) -> Value {
    json!({"metadata": {"name": name}, "spec": spec})
}

/// Calls a door of the rules with objects as the API server sends them.
fn with_objects<T>(object: &Value, stored: Option<&Value>, door: impl FnOnce(&Object, Option<&Object>) -> T) -> T {
    let (object, stored) = (object.to_string(), stored.map(Value::to_string));
    let stored = stored.as_deref().map(|text| serde_json::from_str(text).unwrap());
    door(&serde_json::from_str(&object).unwrap(), stored.as_ref())
}

/// `stored` is a spec too.
fn check(rules: &dyn Admission, name: &str, spec: Value, stored: Option<&Value>) -> Checked {
    let stored = stored.map(|spec| object(name, spec).to_string());
    rules.check(name, spec, stored.as_deref().map(|text| serde_json::from_str(text).unwrap()).as_ref())
}

fn patch(rules: &dyn Admission, object: &Value, stored: Option<&Value>) -> Result<Option<Value>, Findings> {
    let patch = with_objects(object, stored, |object, stored| rules.mutate(object, stored))?;
    Ok(patch.map(|patch| serde_json::from_slice(&patch).unwrap()))
}

fn mutate(rules: &dyn Admission, object: &Value, stored: Option<&Value>) -> Result<Value, Findings> {
    let mut mutated = object.clone();
    if let Some(patch) = patch(rules, object, stored)? {
        json_patch::patch(&mut mutated, &serde_json::from_value::<json_patch::Patch>(patch).unwrap()).unwrap();
    }
    Ok(mutated)
}

/// Each finding as "code field", with "warning " before one that is no error.
fn brief(findings: &Findings) -> String {
    let line = |it: &Finding| format!("{}{} {}", if it.is_error() { "" } else { "warning " }, it.code, it.field);
    findings.0.iter().map(line).collect::<Vec<_>>().join(", ")
}
