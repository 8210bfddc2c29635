//! What the build makes of a CouchDBPersistence.

use std::collections::HashSet;

use plimsoll_crds::common::StringMap;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{build, kind, seeded};

fn children(name: &str, spec: Value, annotations: Option<&StringMap>) -> Result<Vec<Value>, String> {
    build(["CouchDBPersistence", "edge", name], spec, annotations)
}

fn example() -> Value {
    serde_saphyr::from_str::<Value>(include_str!("../../examples/couchdb/edge.yaml")).unwrap()["spec"].take()
}

#[test]
fn a_leader_and_a_follower() {
    insta::assert_snapshot!(serde_saphyr::to_string(&children("shop", example(), None).unwrap()).unwrap());
}

#[test]
fn the_leaders_service_offers_what_the_stores_do() {
    let mut spec = example();
    spec["template"]["tls"] = json!({"secretName": "shop-tls"});
    spec["template"]["service"] = json!({"type": "LoadBalancer"});
    let service = &children("shop", spec, None).unwrap()[0]["spec"];
    assert_eq!(service["type"], "LoadBalancer");
    assert_eq!(service["ports"], json!([{"name": "https", "port": 6984, "protocol": "TCP", "targetPort": "https"}]));
}

#[test]
fn a_databases_name_stays_one_segment_of_the_upstreams_address() {
    let mut spec = example();
    spec["databases"] = json!([{"name": "a/b+c"}]);
    spec["upstream"]["url"] = "https://example.org/couch/".into();
    let children = children("shop", spec, None).unwrap();
    let url = children.iter().find_map(|child| child["spec"]["target"]["url"].as_str());
    assert_eq!(url, Some("https://example.org/couch/a%2Fb%2Bc"));
}

#[test]
fn a_restart_changes_the_servers_specs_and_nothing_else() {
    let restarted = |value: &str| {
        children("shop", example(), Some(&[("plimsoll.dev/restart".into(), value.into())].into())).unwrap()
    };
    let changed = restarted("1").into_iter().zip(restarted("2")).filter(|(one, other)| one["spec"] != other["spec"]);
    assert_eq!(changed.map(|(child, _)| child["kind"].clone()).collect::<Vec<_>>(), ["CouchDBServer"; 2]);
}

proptest! {
    #![proptest_config(seeded(1, 150))]

    #[test]
    fn every_child_of_an_admitted_site_is_admitted_under_a_name_of_its_own(
        site in "s[a-z-]{0,50}e",
        databases in prop::collection::hash_set("[ab]([$/-]?[ab]){0,2}(x{70})?", 1..4),
        entries in prop::collection::hash_set("[abAé]([ ._-]?[ab]){0,2}(x{70})?", 1..4),
    ) {
        let list = |entry: Value| -> Vec<Value> {
            let named = |name: &String| {
                let mut entry = entry.clone();
                entry["name"] = json!(name);
                entry
            };
            entries.iter().map(named).collect()
        };
        let (indexes, designs) = (list(json!({"fields": ["a"]})), list(json!({"filters": {"a": "function () {}"}})));
        let mut spec = example();
        spec["users"] = list(json!({"credentials": {"name": "login"}})).into();
        spec["databases"] = databases.iter().map(|name| json!({"name": name, "indexes": indexes, "designDocs": designs})).collect();
        let restart = [("plimsoll.dev/restart".into(), "a;\nb".into())].into();

        let mut seen = HashSet::new();
        for child in children(&site, spec, Some(&restart)).unwrap() {
            let (kind_name, name) = (child["kind"].as_str().unwrap(), child["metadata"]["name"].as_str().unwrap());
            prop_assert!(name.len() <= 63 && seen.insert(format!("{kind_name}/{name}")), "{name}");
            let mut findings = kind(kind_name).map(|kind| kind.rules().check(name, child["spec"].clone(), None).findings).unwrap_or_default();
            plimsoll_crds::common::names::validate_object_name(name, plimsoll_crds::At::NAME, &mut findings);
            prop_assert_eq!(findings.summary(), "");
        }
    }
}
