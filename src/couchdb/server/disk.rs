//! Whether a node's disk is full. CouchDB has no figure for that, and `/_up` stays green, so Plimsoll tries a write.
//!
//! It does so only once the node has logged a further error, so a node at rest is never written to.

use std::{sync::LazyLock, time::Duration};

use k8s_openapi::jiff::Timestamp;
use quick_cache::sync::Cache;
use reqwest::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    couchdb::client::{Couch, Error},
    engine::Pass,
};

pub const VOLUMES_WRITABLE: &str = "VolumesWritable";
/// Every node has its own, and a local document is not copied to the others.
const DATABASE: &str = "_nodes";
const DOCUMENT: &str = "_local/plimsoll-disk-check";

#[derive(Clone, Copy)]
struct Check {
    errors: u64,
    is_full: bool,
}

#[derive(Deserialize)]
struct Counter {
    value: u64,
}

/// A check that fails leaves the last verdict, and is made again in the next pass.
pub async fn is_full(pod: &str, couch: &Couch, pass: &Pass<'_>) -> bool {
    static CHECKS: LazyLock<Cache<(String, String), Check>> = LazyLock::new(|| Cache::new(10_000));
    let key = (pass.owner.namespace.clone(), pod.to_owned());
    let last = CHECKS.get(&key);
    // After a restart of Plimsoll, only the status remembers.
    let is_reported = || pass.previous.condition(VOLUMES_WRITABLE).is_some_and(|it| it.message.contains(&fault(pod)));
    let was_full = last.map_or_else(is_reported, |last| last.is_full);
    if pass.is_suspended() {
        return was_full;
    }
    let check = async {
        let errors = couch.logged_errors().await?;
        let is_in_doubt = was_full || last.is_some_and(|last| last.errors != errors);
        Ok::<_, Error>(Check { errors, is_full: is_in_doubt && couch.cannot_write().await? })
    };
    check.await.inspect(|check| CHECKS.insert(key, *check)).map_or(was_full, |check| check.is_full)
}

pub fn fault(pod: &str) -> String {
    format!("pod {pod}: its disk is full, or takes no writes; raise spec.storage.size, or delete a database")
}

impl Couch {
    async fn logged_errors(&self) -> Result<u64, Error> {
        let request = self.local(Method::GET, &["_stats", "couch_log", "level", "error"]).query("flush", "true");
        Ok(request.json::<Counter>(&[200]).await?.value)
    }

    /// Changes when the database crashes, and is opened again.
    async fn opened_at(&self) -> Result<Value, Error> {
        Ok(self.local(Method::GET, &[DATABASE]).json::<Value>(&[200]).await?["instance_start_time"].take())
    }

    /// On a full disk a write to this node alone crashes its database and is never answered, so this one asks for no
    /// answer. A write that is merely slow does neither.
    async fn cannot_write(&self) -> Result<bool, Error> {
        let (opened_at, document) = (self.opened_at().await?, json!({"at": Timestamp::now().to_string()}));
        self.local(Method::PUT, &[DATABASE, DOCUMENT]).query("batch", "ok").body(&document).send(&[202]).await?;
        for pause in [50, 250, 1000] {
            tokio::time::sleep(Duration::from_millis(pause)).await;
            let has_crashed = self.opened_at().await? != opened_at;
            let stored: Value = self.local(Method::GET, &[DATABASE, DOCUMENT]).json(&[200, 404]).await?;
            let is_stored = stored["at"] == document["at"];
            if is_stored || has_crashed {
                return Ok(!is_stored);
            }
        }
        Err(Error::Unfinished("a write"))
    }
}
