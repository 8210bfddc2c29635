//! The Helm chart.

mod argocd;
mod cert_manager;
mod examples;
mod gitops;
mod lifecycle;
mod monitoring;
mod scope;
mod templates;
mod upgrade;

use serde_json::{Value, json};

use crate::harness::{Command, kubectl, release};

fn helm_template(release: &str, namespace: &str) -> Command {
    Command::new("helm", &format!("template {release} charts/plimsoll --namespace {namespace}"))
}

/// The objects of the usual release, with these further flags. The CRDs are left out: they take seconds to parse.
#[track_caller]
fn render(flags: &str) -> Vec<Value> {
    render_with_crds(&format!("--set crds.enabled=false {flags}"))
}

#[track_caller]
fn render_with_crds(flags: &str) -> Vec<Value> {
    parse(&helm_template("plimsoll", release::NAMESPACE).args(flags).ok())
}

fn parse(documents: &str) -> Vec<Value> {
    serde_saphyr::from_multiple(documents).unwrap()
}

#[track_caller]
fn find<'a>(objects: &'a [Value], kind: &str, name: &str) -> &'a Value {
    let found = objects.iter().find(|object| object["kind"] == kind && object["metadata"]["name"] == name);
    found.unwrap_or_else(|| panic!("the chart has no {kind} {name}"))
}

/// `action` is what follows `kubectl auth can-i`.
#[track_caller]
fn may(user: &str, action: &str) -> bool {
    let answer = kubectl(&format!("auth can-i {action} --as {user}")).output();
    assert!(["yes", "no"].contains(&answer.stdout.trim()), "{answer:?}");
    answer.code == Some(0)
}

fn account(name: &str) -> String {
    format!("system:serviceaccount:{}:{name}", release::NAMESPACE)
}

/// What an object's writers have made of it, less what changes by itself.
fn content(mut object: Value) -> Value {
    let bookkeeping = json!({"resourceVersion": null, "managedFields": null, "annotations": {examples::NUDGE: null}});
    json_patch::merge(&mut object, &json!({"status": null, "metadata": bookkeeping}));
    object
}

fn pod_names() -> Vec<String> {
    release::pods().iter().map(|pod| pod["metadata"]["name"].as_str().unwrap().to_owned()).collect()
}
