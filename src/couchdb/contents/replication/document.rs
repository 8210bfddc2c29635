//! The document in `_replicator` that stands for a CouchDBReplication.

use std::time::Duration;

use plimsoll_crds::couchdb::CouchDBReplication;
use serde_json::{Value, json};

use super::{
    super::documents::content,
    end::End,
    job::{Job, STARTING},
};
use crate::{
    couchdb::client::Couch,
    engine::{Owner, Setback, Subject, children::fingerprint, workload::RESTART_ANNOTATION},
};

pub const REPLICATOR: &str = "_replicator";
pub const SIDES: [&str; 2] = ["source", "target"];
/// When the document was written, in seconds.
pub const STARTED: &str = "plimsoll_started";

pub fn id(owner: &Owner) -> String {
    format!("plimsoll:{}:{}", owner.namespace, owner.name)
}

pub fn shape(subject: &Subject<CouchDBReplication>, [source, target]: &[End; 2]) -> Result<Value, Setback> {
    let (source, target) = (json!({"url": source.url()?}), json!({"url": target.url()?}));
    let mut shape = json!({"source": source, "target": target, "continuous": subject.spec.is_continuous()});
    if let Some(selector) = subject.spec.selector.as_ref().filter(|selector| !selector.0.is_empty()) {
        shape["selector"] = json!(selector);
    }
    // Headers are part of a job's identity, so a new one starts from the beginning and not from the checkpoint.
    if let Some(restart) = subject.annotation(RESTART_ANNOTATION) {
        shape["target"]["headers"] = json!({"X-Plimsoll-Restart": fingerprint(restart.as_bytes())});
    }
    Ok(shape)
}

pub fn has_shape(stored: &Value, shape: &Value) -> bool {
    let mut stored = content(stored);
    for (parent, key) in [("", "owner"), ("", STARTED), ("/source", "auth"), ("/target", "auth")] {
        stored.pointer_mut(parent).and_then(Value::as_object_mut).map(|fields| fields.remove(key));
    }
    stored == *shape
}

pub async fn check_verification(shape: &Value, couch: &Couch) -> Result<(), Setback> {
    let uses_tls =
        SIDES.iter().any(|side| shape[side]["url"].as_str().is_some_and(|url| url.to_lowercase().starts_with("https")));
    if uses_tls && couch.setting("replicator", "verify_ssl_certificates").await?.is_none_or(|value| value != "true") {
        let message = "the server would send the login to anyone who poses as the peer; set its [replicator] \
                       verify_ssl_certificates to true";
        return Err(Setback::stalled("PeersUnverified", message));
    }
    Ok(())
}

/// The scheduler ignores a document that is replaced by an equal one, so it has to see this one go.
pub async fn stop(couch: &Couch, id: &str) -> Result<(), Setback> {
    couch.discard(&[REPLICATOR, id], |_| true).await?;
    for pause in [10, 40, 150, 300, 500, 1000] {
        tokio::time::sleep(Duration::from_millis(pause)).await;
        if Job::find(couch, id).await?.0.is_null() {
            return Ok(());
        }
    }
    Err(Setback::waiting(STARTING, "waiting for the earlier job to stop"))
}
