//! The CA, the serving certificates and the `caBundle`, with two replicas at work under a steady stream of applies.

use std::{collections::HashSet, thread, time::Duration};

use serde_json::{Value, json};

use crate::harness::{
    Command, Namespace, direct, equal, eventually, http, kubectl, manifest,
    release::{self, stored_authority},
};

const WEBHOOK: &str = "plimsoll.plimsoll-system.svc";

/// Applies a good manifest and a bad one. Fails if the webhooks did not judge both, and panics if the bad one got in.
fn apply_both(namespace: &Namespace) -> Result<(), String> {
    let apply = |name, spec| direct::apply(&namespace.name, &manifest(name, spec), None, true);
    let good = apply("good", json!({}));
    let refusal = apply("bad", json!({"cluster": {"nodes": 0}})).expect_err("a bad manifest was admitted");
    if refusal.contains("nodes-below-one") { good } else { Err(refusal) }
}

/// Keeps applying from before `event` begins until it has ended. Returns the rounds in which a call failed.
fn failures_during(namespace: &Namespace, what: &str, event: impl FnOnce() + Send) -> Vec<String> {
    eventually("the webhooks to judge", || apply_both(namespace));
    let mut rounds = Vec::new();
    thread::scope(|scope| {
        let event = scope.spawn(event);
        while rounds.is_empty() || !event.is_finished() {
            rounds.push(apply_both(namespace));
            thread::sleep(Duration::from_millis(600));
        }
    });
    let failures: Vec<_> = rounds.iter().filter_map(|round| round.clone().err()).collect();
    println!("{what}: {} rounds, {} with a failed call", rounds.len(), failures.len());
    failures
}

fn roll_over_and_delete_the_authority() {
    let first = stored_authority().unwrap();
    // The API server keeps its connections, so each attempt also opens one that must verify against the bundle.
    let mut served = HashSet::new();
    let mut await_new_authority = |old: &str| {
        eventually("a new CA, alone in the bundle", || {
            let bundle = release::ca_bundle();
            served.insert(http::peer_certificate(&format!("https://{WEBHOOK}/"), &bundle).unwrap());
            let stored = stored_authority()?;
            if stored != old && bundle == stored { Ok(stored) } else { Err(bundle) }
        })
    };
    let second = await_new_authority(&first);
    release::operator("delete secret/plimsoll-ca").ok();
    await_new_authority(&second);
    // One for each CA and replica would be six.
    assert!(served.len() > 6, "no serving certificate was renewed");
}

fn wipe_the_bundle() {
    let wipe = json!([{"op": "remove", "path": "/webhooks/0/clientConfig/caBundle"}]);
    kubectl(&format!("patch {} --type json --patch", release::CONFIGURATIONS)).arg(wipe).ok();
    eventually("the caBundle", || equal(release::ca_bundle().contains(&stored_authority()?), true));
}

fn containers() -> Vec<Value> {
    release::pods().iter().map(|pod| pod["status"]["containerStatuses"][0].clone()).collect()
}

/// Deleting its pod would give it time to drain.
fn kill_a_replica() {
    let before = containers();
    assert!(before.iter().all(|container| container["restartCount"] == 0));
    let id = before[0]["containerID"].as_str().unwrap().trim_start_matches("containerd://");
    Command::new("ctr", "--namespace k8s.io tasks kill --signal SIGKILL").arg(id).ok();
    let is_back = |container: &Value| container["restartCount"] == 1 && container["ready"] == true;
    eventually("the replica to be back", || equal(containers().iter().any(is_back), true));
}

#[test]
fn no_bad_manifest_gets_in_and_planned_changes_fail_no_good_one() {
    let namespace = Namespace::exclusive_as_it_is("certificates");
    // Both replicas start together, with no CA to find.
    release::uninstall();
    release::operator("delete secret/plimsoll-ca --ignore-not-found").ok();
    release::upgrade("--set extraArgs={--ca-lifetime=75s,--cert-lifetime=30s}");
    assert_eq!(release::ca_bundle(), stored_authority().unwrap());

    assert_eq!(failures_during(&namespace, "planned changes", roll_over_and_delete_the_authority), [""; 0]);
    let wiped = failures_during(&namespace, "a wiped caBundle", wipe_the_bundle);
    let killed = failures_during(&namespace, "a killed replica", kill_a_replica);
    for failure in wiped.iter().chain(&killed) {
        assert!(failure.contains("failed calling webhook"), "{failure}");
    }
    eventually("the webhooks to judge again", || apply_both(&namespace));
}
