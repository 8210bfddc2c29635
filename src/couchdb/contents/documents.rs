//! Writing single documents.

use reqwest::Method;
use serde_json::Value;

use crate::{
    couchdb::client::{Couch, Error},
    engine::{Setback, dial::Reply},
};

/// A write that CouchDB has taken, with or without a quorum.
const STORED: [u16; 3] = [200, 201, 202];
const MOST_CONFLICTS: usize = 100;
const LONGEST_REASON: usize = 200;

impl Couch {
    /// Replaces `stored`, and fails if that is no longer the latest revision. Returns the document as stored.
    pub(super) async fn store(
        &self,
        path: &[&str],
        mut wanted: Value,
        stored: Option<&Value>,
    ) -> Result<Value, Setback> {
        if let Some(stored) = stored {
            wanted["_rev"] = stored["_rev"].clone();
        }
        let reply = self.call(Method::PUT, path, Some(&wanted), &[201, 202, 400, 403, 413]).await?;
        wanted["_rev"] = accepted(&reply)?["rev"].take();
        Ok(wanted)
    }

    /// Deletes the document, if it exists and passes the test.
    pub(super) async fn discard(&self, path: &[&str], is_ours: fn(&Value) -> bool) -> Result<(), Error> {
        // Deleting a revision brings out the next one that conflicts with it.
        for _ in 0..MOST_CONFLICTS {
            let Some(stored) = self.find(path).await?.filter(is_ours) else { return Ok(()) };
            let revision = stored["_rev"].as_str().unwrap_or_default();
            self.request(Method::DELETE, path).query("rev", revision).send(&[200, 202, 404]).await?;
        }
        Err(Error::Unfinished("the deletion of a document's conflicts"))
    }

    /// Frees the disk space of indexes that no design document has any longer.
    pub(super) async fn clean_up_views(&self, database: &str) -> Result<(), Error> {
        self.call(Method::POST, &[database, "_view_cleanup"], Some(&serde_json::json!({})), &[202, 404]).await.map(drop)
    }
}

/// The body of a success, or else CouchDB's reason.
pub fn accepted(reply: &Reply) -> Result<Value, Setback> {
    let body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
    if STORED.contains(&reply.status.as_u16()) && body.is_object() {
        return Ok(body);
    }
    Err(Setback::stalled("RefusedByCouchDB", format!("CouchDB refuses this: {}", reason(&body["reason"]))))
}

/// The start of a text from a server, which may be anything.
pub fn reason(text: &Value) -> String {
    let characters = text.as_str().unwrap_or("no reason given").chars().take(LONGEST_REASON);
    characters.map(|character| if character.is_control() { ' ' } else { character }).collect()
}

/// The fields that are not CouchDB's own bookkeeping.
pub fn content(document: &Value) -> Value {
    let fields = document.as_object().into_iter().flatten();
    fields.filter(|(key, _)| !key.starts_with('_')).map(|(key, value)| (key.clone(), value.clone())).collect()
}
