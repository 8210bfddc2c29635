//! What the build makes of each kind's spec.

mod ceph;
mod couchdb;
mod persistence;
mod pod_templates;
mod shardingsphere;
mod ydb;

use base64::{Engine, prelude::BASE64_STANDARD};
use plimsoll::engine::{Controller, Owner, Subject};
use plimsoll_crds::common::StringMap;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

fn kind(name: &str) -> Option<&'static dyn Controller> {
    plimsoll::kinds::all().find(|kind| kind.rules().about().kind == name)
}

/// The children, or why the spec is refused.
fn build(
    [kind_name, namespace, name]: [&str; 3],
    spec: Value,
    annotations: Option<&StringMap>,
) -> Result<Vec<Value>, String> {
    let kind = kind(kind_name).unwrap();
    let checked = kind.rules().check(name, spec, None);
    if checked.findings.refuses() {
        return Err(checked.findings.summary());
    }
    let owner = Owner { kind: kind_name.into(), namespace: namespace.into(), name: name.into() };
    let subject = Subject { owner: &owner, spec: &checked.spec, cluster_domain: "example.test", annotations };
    Ok(kind.render(&subject).unwrap().into_iter().map(|child| child.object).collect())
}

fn decode_secrets(mut children: Vec<Value>) -> Vec<Value> {
    let secrets = children.iter_mut().filter(|child| child["kind"] == "Secret");
    for value in secrets.flat_map(|secret| secret["data"].as_object_mut().unwrap().values_mut()) {
        *value = String::from_utf8(BASE64_STANDARD.decode(value.as_str().unwrap()).unwrap()).unwrap().into();
    }
    children
}

fn seeded(seed: u64, cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}
