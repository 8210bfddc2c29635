//! What the build makes of a CouchDBServer's spec.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{build, seeded};

fn children(mut spec: Value) -> Result<Vec<Value>, String> {
    spec["admin"] = json!({"credentials": {"name": "root"}});
    build(["CouchDBServer", "shop", "orders"], spec, None)
}

fn yaml(spec: Value) -> String {
    serde_saphyr::to_string(&children(spec).unwrap()).unwrap()
}

#[test]
fn a_default_cluster() {
    insta::assert_snapshot!(yaml(json!({"cluster": {"nodes": 3}})));
}

#[test]
fn a_store_with_every_setting() {
    insta::assert_snapshot!(yaml(json!({
        "type": "store",
        "nodeName": "till-3",
        "image": "example.org/couchdb:3.5.2",
        "storage": {"size": 2_000_000_000, "storageClassName": "local"},
        "resources": {"requests": {"cpu": 0.5}, "limits": {"memory": "200Mi"}},
        "service": {"type": "LoadBalancer", "annotations": {"example.org/internal": "true"}},
        "config": {"chttpd": {"enable_cors": true}, "cluster": {"reconnect_interval_sec": 10}},
        "tls": {"secretName": "orders-tls"},
        "podTemplate": {
            "labels": {"team": "shop"},
            "annotations": {"example.org/backup": "daily"},
            "nodeSelector": {"disk": "ssd"},
            "affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": "rack"}]}},
            "tolerations": [{"key": "edge", "operator": "Exists"}],
            "topologySpreadConstraints": [],
            "imagePullSecrets": [{"name": "pull"}],
            "imagePullPolicy": "Always",
            "priorityClassName": "high",
            "runtimeClassName": "sandboxed",
            "schedulerName": "packing",
            "serviceAccountName": "database",
        },
    })));
}

#[test]
fn an_existing_server_has_no_children() {
    assert_eq!(children(json!({"uri": "https://db.example.org"})), Ok(Vec::new()));
}

/// Reads an ini file as CouchDB 3.3 does: four kinds of line break, `;` anywhere, and spaces dropped.
fn read_ini(config: Value) -> Option<Vec<(String, String, String)>> {
    let children = children(json!({"config": config})).ok()?;
    let text = children.iter().find_map(|child| child["data"]["settings.ini"].as_str()).unwrap();
    let (mut section, mut entries) = ("", Vec::new());
    for line in text.split(['\n', '\r', '\x1a']).map(|line| line.split(';').next().unwrap().trim_matches(' ')) {
        if let Some(header) = line.strip_prefix('[') {
            section = header.split(']').next().unwrap();
        } else if let Some((key, value)) = line.split_once('=') {
            entries.push((section.into(), key.trim_matches(' ').into(), value.trim_matches(' ').into()));
        }
    }
    Some(entries)
}

proptest! {
    #![proptest_config(seeded(1, 500))]

    #[test]
    fn an_admitted_setting_reads_back_as_itself_and_adds_nothing_else(
        [section, key, value] in prop::array::uniform3("[a-cé]{0,3}([\\[\\]=; \n\r\t\x1a#\"]?[a-c]{0,2}){0,2}"),
    ) {
        if let Some(mut entries) = read_ini(json!({&section: {&key: &value}})) {
            let own = read_ini(json!({})).unwrap();
            entries.retain(|entry| !own.contains(entry));
            prop_assert_eq!(entries, [(section, key, value)]);
        }
    }
}
