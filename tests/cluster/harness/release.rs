//! The Helm release that the tests run against.

use std::{
    path::Path,
    sync::{Mutex, PoisonError},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;

use super::{Command, api, equal, eventually, kubectl};

pub const NAMESPACE: &str = "plimsoll-system";
pub const IMAGE: &str = "--set image.repository=lab.local/plimsoll --set image.tag=dev";
pub const CONFIGURATIONS: &str = "mutatingwebhookconfiguration/plimsoll validatingwebhookconfiguration/plimsoll";

/// The Helm flags that the release was installed with, unless it has been touched since.
static INSTALLED: Mutex<Option<&str>> = Mutex::new(None);

pub(super) fn ensure(flags: &'static str) {
    let mut installed = INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
    if *installed != Some(flags) {
        upgrade(flags);
        *installed = Some(flags);
    }
}

pub(super) fn mark_changed() {
    *INSTALLED.lock().unwrap_or_else(PoisonError::into_inner) = None;
}

/// Installs or upgrades with further Helm flags, and returns as soon as Helm does.
pub fn helm_upgrade(flags: &str) -> Command {
    helm_upgrade_to(Path::new("charts/plimsoll"), flags)
}

pub fn helm_upgrade_to(chart: &Path, flags: &str) -> Command {
    let options =
        format!("--namespace {NAMESPACE} --create-namespace --reset-values --force-conflicts --wait --timeout 5m");
    Command::new("helm", "upgrade --install plimsoll").arg(chart.display()).args(&format!("{options} {IMAGE} {flags}"))
}

/// Also waits until the earlier pods are gone, so that only the new settings are at work.
pub fn upgrade(flags: &str) {
    helm_upgrade(flags).ok();
    await_replicas();
}

pub fn uninstall() {
    Command::new("helm", &format!("uninstall plimsoll --namespace {NAMESPACE} --ignore-not-found --wait")).ok();
    eventually("the operator's pods to go", || equal(pods().len(), 0));
}

pub fn operator(words: &str) -> Command {
    kubectl(&format!("--namespace {NAMESPACE} {words}"))
}

pub fn pods() -> Vec<Value> {
    let pods = "pods --selector app.kubernetes.io/name=plimsoll --field-selector status.phase!=Succeeded";
    api::get(NAMESPACE, pods)["items"].as_array().unwrap().clone()
}

pub fn scale(replicas: usize) {
    operator(&format!("scale deployment/plimsoll --replicas {replicas}")).ok();
    await_replicas();
}

pub fn await_replicas() {
    operator("rollout status deployment/plimsoll --timeout 5m").ok();
    let stopping = || pods().iter().filter(|pod| pod["metadata"].get("deletionTimestamp").is_some()).count();
    eventually("the earlier pods to go", || equal(stopping(), 0));
}

/// The CAs that the API server trusts for the webhooks, as PEM text.
pub fn ca_bundle() -> String {
    decoded("validatingwebhookconfiguration/plimsoll", "/webhooks/0/clientConfig/caBundle").unwrap_or_default()
}

/// The certificate in the CA's Secret, as PEM text.
pub fn stored_authority() -> Result<String, String> {
    decoded("secret/plimsoll-ca", "/data/tls.crt").ok_or_else(|| "no CA is stored".into())
}

fn decoded(object: &str, pointer: &str) -> Option<String> {
    let object = api::Target::parse(NAMESPACE, object).unwrap().find()?;
    Some(String::from_utf8(BASE64_STANDARD.decode(object.pointer(pointer)?.as_str()?).unwrap()).unwrap())
}

/// The metrics of every replica.
pub fn metrics() -> String {
    let scrape =
        |pod: &Value| super::http::get(&format!("http://{}:8080/metrics", pod["status"]["podIP"].as_str()?)).ok();
    pods().iter().filter_map(scrape).map(|reply| reply.text).collect()
}

/// A pass sets its metrics after its status, and a scrape can time out.
#[track_caller]
pub fn await_metric(part: &str) {
    eventually(part, || equal(metrics().contains(part), true));
}
