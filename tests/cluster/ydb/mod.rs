//! YDB, against the stand-in in `tests/ydbd`. The tests in `lifecycle` ask nothing of it that a real `ydbd` lacks.
//!
//! `ydbd` needs the capability SYS_RAWIO, so its pods start only in a privileged namespace.

mod crashes;
mod definitions;
mod faults;
mod lifecycle;
mod living;
mod moving_in;
mod stand_in;

use serde_json::{Value, json};

use crate::harness::{Namespace, Object, equal, eventually, http};

fn manifest(kind: &str, name: &str, mut spec: Value, changes: Value) -> Value {
    json_patch::merge(&mut spec, &changes);
    json!({"apiVersion": "ydb.plimsoll.dev/v1alpha1", "kind": kind, "metadata": {"name": name}, "spec": spec})
}

/// One node with a disk, unless `changes` say otherwise.
pub fn storage(name: &str, changes: Value) -> Value {
    let disk = json!({"resources": {"requests": {"storage": "90Gi"}}});
    manifest("Storage", name, json!({"erasure": "none", "nodes": 1, "dataStore": [disk]}), changes)
}

fn units(count: u32) -> Value {
    json!({"storageUnits": [{"unitKind": "ssd", "count": count}]})
}

/// One node on the Storage `main`, unless `changes` say otherwise.
pub fn database(name: &str, changes: Value) -> Value {
    manifest(
        "Database",
        name,
        json!({"storageClusterRef": {"name": "main"}, "nodes": 1, "resources": units(1)}),
        changes,
    )
}

fn static_credentials(secret: &str) -> Value {
    let password = json!({"secretKeyRef": {"name": secret, "key": "password"}});
    json!({"staticCredentials": {"username": "keeper", "password": password}})
}

/// Makes the Secret `STORAGE-tls`, and returns the `service` section that uses it on every port.
fn tls(namespace: &Namespace, storage: &str) -> Value {
    let (certificate, key) = http::self_signed(&format!("{storage}-grpc.{}.svc.cluster.local", namespace.name));
    let name = format!("{storage}-tls");
    namespace.put_secret(&name, json!({"ca.crt": certificate, "tls.crt": certificate, "tls.key": key}));
    let part = |key: &str| json!({"name": name, "key": key});
    let on =
        json!({"tls": {"enabled": true, "CA": part("ca.crt"), "certificate": part("tls.crt"), "key": part("tls.key")}});
    json!({"grpc": on, "interconnect": on, "status": on})
}

/// Sets the stand-in's faults, given as a query, and returns the cluster's state.
#[track_caller]
pub fn steer(storage: &Object, faults: &str) -> Value {
    let url = format!("http://{}-status.{}.svc.cluster.local:8765/?{faults}", storage.name, storage.namespace.name);
    eventually("the stand-in to answer", || http::get(&url)).json()
}

/// How many tenants have ever been created, by the stand-in's state.
fn creations(state: &Value) -> usize {
    state["journal"].as_array().unwrap().iter().filter(|entry| entry.get("created").is_some()).count()
}

#[track_caller]
fn await_state(object: &Object, state: &str) {
    eventually(state, || equal(object.get()["status"]["state"].clone(), state));
}

/// The notes of an object's events with this reason, oldest first.
fn events(object: &Object, reason: &str) -> Vec<String> {
    let selector = format!("involvedObject.name={},reason={reason}", object.name);
    let mut list = object.namespace.get(&format!("events --field-selector {selector}"));
    let events = list["items"].as_array_mut().unwrap();
    events.sort_by_key(|event| event["eventTime"].to_string());
    events.iter().map(|event| event["message"].as_str().unwrap().into()).collect()
}

pub fn pod_uids(object: &Object) -> Vec<Value> {
    let selector = format!("app.kubernetes.io/instance={},ydb.tech/statefulset-name", object.name);
    let pods = object.namespace.get(&format!("pods --selector {selector}"));
    pods["items"].as_array().unwrap().iter().map(|pod| pod["metadata"]["uid"].clone()).collect()
}
