use plimsoll_crds::Admission;
use serde_json::{Value, json};

use super::{RULES, admit, server};
use crate::{brief, mutate, with_objects};

fn stored(spec: Value) -> Value {
    mutate(&RULES, &server(spec), None).unwrap()
}

fn stalled(spec: Value, accepted: Option<Value>) -> Value {
    let mut object = stored(spec);
    let accepted = accepted.map(|spec| stored(spec)["spec"].to_string());
    let condition = json!({"type": "Stalled", "status": "True", "lastTransitionTime": "2027-01-01T00:00:00Z"});
    object["status"] = json!({"conditions": [condition], "acceptedSpec": accepted});
    object
}

fn update(from: &Value, to: Value) -> String {
    brief(&admit(&server(to), Some(from)))
}

#[test]
fn what_the_data_depends_on_cannot_change() {
    let store = |node| json!({"type": "store", "nodeName": node});
    for (from, to, expected) in [
        (json!({}), store("a"), "field/immutable spec.type, field/immutable spec.nodeName"),
        (store("a"), store("b"), "field/immutable spec.nodeName"),
        (store("a"), json!({}), ""),
        (json!({}), json!({"base": {"uuid": "a".repeat(32)}}), "field/immutable spec.base.uuid"),
        (json!({}), json!({"storage": {"storageClassName": "a"}}), "field/immutable spec.storage.storageClassName"),
        (json!({}), json!({"storage": {"size": "10G"}}), "storage/shrinks spec.storage.size"),
        (json!({}), json!({"storage": {"size": "11G"}}), ""),
        (json!({}), json!({"uri": "https://db.example.org"}), "field/immutable spec.uri"),
        (json!({"uri": "https://a.example.org"}), json!({"uri": "https://b.example.org"}), ""),
        (json!({"cluster": {"nodes": 5}}), json!({"cluster": {"nodes": 3}}), ""),
    ] {
        assert_eq!(update(&stored(from), to), expected);
    }
}

#[test]
fn a_delete_policy_does_not_outlast_the_manifest_that_asked_for_it() {
    let mutated = mutate(&RULES, &server(json!({})), Some(&stored(json!({"deletionPolicy": "Delete"})))).unwrap();
    assert_eq!(mutated["spec"]["deletionPolicy"], "Retain");
}

#[test]
fn a_stored_fault_only_warns_while_it_gets_no_worse() {
    let from = stored(json!({"cluster": {"nodes": 100}}));
    assert_eq!(update(&from, json!({"interval": "5m"})), "warning couchdb/too-many-nodes spec.cluster.nodes");
    assert_eq!(update(&from, json!({"cluster": {"nodes": 101}})), "couchdb/too-many-nodes spec.cluster.nodes");
}

#[test]
fn a_stalled_object_is_judged_against_what_runs() {
    let size = |size| json!({"storage": {"size": size}});
    let from = stalled(json!({"type": "bogus", "storage": {"size": "1Gi"}}), Some(size("20Gi")));
    assert_eq!(update(&from, size("20Gi")), "");
    assert_eq!(update(&from, size("10Gi")), "storage/shrinks spec.storage.size");
    assert_eq!(update(&stalled(json!({"base": {"uuid": "bad"}}), None), json!({})), "");
}

#[test]
fn the_controller_lets_a_new_rule_only_warn_on_a_spec_that_runs() {
    let object = stored(json!({"cluster": {"nodes": 100}}));
    let reconsider = |accepted: Option<&str>| {
        with_objects(&object, None, |object, _| RULES.reconsider("orders", object.spec, accepted).1.refuses())
    };
    assert!(reconsider(None));
    assert!(!reconsider(Some(&object["spec"].to_string())));
}

#[test]
fn a_scale_is_an_update_of_the_count() {
    let scale = |from, count| with_objects(&stored(from), None, |from, _| brief(&RULES.scale(from, count)));
    assert_eq!(scale(json!({}), 3), "");
    assert_eq!(scale(json!({}), 0), "couchdb/nodes-below-one spec.cluster.nodes");
    assert_eq!(scale(json!({"uri": "https://db.example.org"}), 3), "couchdb/not-for-uri spec.cluster.nodes");
}

#[test]
fn shrinking_below_the_known_copies_is_refused_through_both_doors() {
    let nodes = |count| json!({"cluster": {"nodes": count}});
    let refused = "couchdb/nodes-below-copies spec.cluster.nodes";
    for (mut from, to, expected) in [
        (stored(nodes(6)), 5, ""),
        (stored(nodes(6)), 4, refused),
        (stored(nodes(6)), 0, "couchdb/nodes-below-one spec.cluster.nodes"),
        // A shrink that got past admission blocks neither other edits nor the way back.
        (stalled(nodes(3), Some(nodes(3))), 3, ""),
        (stalled(nodes(3), Some(nodes(3))), 4, ""),
        (stalled(nodes(3), Some(nodes(3))), 1, refused),
    ] {
        from["status"]["mostCopies"] = json!({"database": "ledger", "copies": 5});
        assert_eq!(update(&from, nodes(to)), expected);
        assert_eq!(with_objects(&from, None, |from, _| brief(&RULES.scale(from, to))), expected);
    }
}
