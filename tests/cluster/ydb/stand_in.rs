//! The stand-in itself: a lenient one would let every other test pass.

use plimsoll_crds::ydb::configuration;
use serde_json::{Value, json};

use crate::harness::{Namespace, assert_contains, equal, eventually};

/// Returns what a shell script prints in a pod named `main-0`.
pub fn run_in_stand_in(script: &str) -> String {
    let namespace = Namespace::shared("ydb-stand-in").privileged();
    let container = json!({
        "name": "script",
        "image": "lab.local/ydbd:stand-in",
        "command": ["sh", "-c", script],
        "securityContext": {"capabilities": {"add": ["SYS_RAWIO"]}},
    });
    let spec = json!({"restartPolicy": "Never", "automountServiceAccountToken": false, "containers": [container]});
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "main-0"}, "spec": spec});
    eventually("the namespace to take pods", || namespace.apply(&pod).result());
    eventually("the pod to end", || equal(namespace.get("pod/main-0")["status"]["phase"].clone(), "Succeeded"));
    namespace.kubectl("logs main-0").ok()
}

#[test]
fn the_stand_in_refuses_bad_command_lines_and_configurations() {
    let disk = json!({"volumeMode": "Block"});
    let spec = serde_json::from_value(json!({"erasure": "none", "nodes": 1, "dataStore": [disk]})).unwrap();
    let sound = configuration::complete(&spec, "main", json!({}));
    let ring = json!([{"ring": {"node": [1], "nto_select": 2}}]);
    let cases: [(&str, Value, &str); 6] = [
        ("--tenants x", json!({}), "unrecognized arguments: --tenants"),
        ("", json!({"grpc_config": null}), "missing sections"),
        ("", json!({"static_erasure": "block-4-2"}), "another erasure"),
        ("", json!({"domains_config": {"state_storage": ring}}), "nto_select must be odd"),
        ("", json!({"hosts": [{"host": "other-0", "host_config_id": 1}]}), "cannot detect the node id"),
        ("", json!({}), "No such file or directory: '/dev/kikimr_ssd_00'"),
    ];
    let server = "/opt/ydb/bin/ydbd server --mon-port 8765 --ic-port 19001 --node static --yaml-config /tmp/config";
    let run = |(flags, changes, _): &(&str, Value, &str)| {
        let mut document = sound.clone();
        json_patch::merge(&mut document, changes);
        format!("echo '{document}' >/tmp/config; {server} {flags} 2>&1 | tail -n 1\n")
    };
    let refusals = run_in_stand_in(&cases.iter().map(run).collect::<String>());
    assert_eq!(refusals.lines().count(), cases.len(), "{refusals}");
    for (refusal, (.., expected)) in refusals.lines().zip(&cases) {
        assert_contains(refusal, expected);
    }
}
