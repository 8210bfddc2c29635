//! What the build makes of YDB's kinds. A changed pod template or configuration restarts every user's nodes on an
//! upgrade, so a change to these snapshots needs a reason that is worth that.

use base64::{Engine, prelude::BASE64_STANDARD};
use plimsoll_crds::ydb::configuration;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{build, decode_secrets, seeded};

fn children(kind: &str, spec: Value) -> Vec<Value> {
    decode_secrets(build([kind, "shop", "ledger"], spec, None).unwrap())
}

fn yaml(kind: &str, spec: Value) -> String {
    serde_saphyr::to_string(&children(kind, spec)).unwrap()
}

fn disk(mode: &str) -> Value {
    json!({"volumeMode": mode, "resources": {"requests": {"storage": "100Gi"}}})
}

#[test]
fn a_mirror_of_three_nodes() {
    let disks = [disk("Block"), disk("Filesystem"), disk("Block")];
    insta::assert_snapshot!(yaml("Storage", json!({"erasure": "mirror-3-dc", "nodes": 3, "dataStore": disks})));
}

#[test]
fn a_database_with_every_setting() {
    let part = |key: &str| json!({"name": "tls", "key": key});
    let tls = json!({"enabled": true, "CA": part("ca"), "certificate": part("crt"), "key": part("key")});
    let spec = json!({
        "storageClusterRef": {"name": "main"},
        "storageEndpoint": "grpc://broker.example.org:2135",
        "path": "/Root/shop/ledger",
        "nodes": 2,
        "sharedResources": {"storageUnits": [{"unitKind": "ssdencrypted", "count": 1}], "containerResources": {"limits": {"cpu": 2.5}}},
        "image": {"name": "example.org/ydb:25.1", "pullPolicy": "Always", "pullSecret": "pull"},
        "configuration": "log_config: {default_level: 4}",
        "encryption": {"enabled": true, "key": part("data"), "pin": "a\"b"},
        "caBundle": BASE64_STANDARD.encode("-----BEGIN CERTIFICATE-----"),
        "service": {
            "grpc": {"tls": tls, "insecurePort": 2136, "externalHost": "ydb.example.org", "externalPort": 30135},
            "interconnect": {"tls": tls, "ipFamilies": ["IPv6"], "ipFamilyPolicy": "SingleStack"},
            "status": {"tls": tls, "additionalLabels": {"scrape": "yes"}, "additionalAnnotations": {"a": "b"}},
        },
        "secrets": [{"name": "extra"}],
        "volumes": [{"name": "dumps", "hostPath": {"path": "/var/dumps"}}],
        "initContainers": [{"name": "wait", "image": "busybox:1.37"}],
        "securityContext": {"runAsUser": 0},
        "additionalLabels": {"team": "shop"},
        "additionalPodLabels": {"tier": "gold"},
        "additionalAnnotations": {"example.org/note": "x"},
        "nodeSelector": {"disk": "ssd"},
        "tolerations": [{"key": "edge", "operator": "Exists"}],
        "priorityClassName": "high",
        "terminationGracePeriodSeconds": 90,
        "nodeSets": [{"name": "east", "nodes": 2, "labels": {"side": "east"}, "nodeSelector": {"zone": "east"}}],
    });
    insta::assert_snapshot!(yaml("Database", spec));
}

#[test]
fn a_serverless_database_has_no_children() {
    let spec =
        json!({"storageClusterRef": {"name": "main"}, "serverlessResources": {"sharedDatabaseRef": {"name": "host"}}});
    assert_eq!(children("Database", spec), [Value::Null; 0]);
}

proptest! {
    #![proptest_config(seeded(1, 300))]

    #[test]
    fn a_users_text_reads_back_from_the_configuration_as_itself(text in "([a1é :#&*!|>'\"\\\\\n\t{\\[,-]|true|null|0x1|---){0,8}") {
        let own = json!({"log_config": {"format": text}});
        let children = children("Storage", json!({"erasure": "none", "nodes": 1, "configuration": own.to_string()}));
        let written = children.iter().find_map(|child| child["data"]["config.yaml"].as_str()).unwrap();
        prop_assert_eq!(&configuration::parse(written).unwrap()["log_config"], &own["log_config"]);
    }
}
