//! A database's `_security`.
//!
//! Replications get in through two roles for each database. Every replication grants the same two, so that
//! concurrent grants cannot undo each other, although `_security` has no revisions.

use plimsoll_crds::couchdb::{
    CouchDBDatabase,
    contents::{Group, RESERVED_PREFIX},
};
use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    couchdb::client::{Couch, Error},
    engine::Setback,
};

/// The role of a replication's user at its `source` or `target`.
pub fn replication_role(side: &str, database: &str) -> String {
    format!("{RESERVED_PREFIX}{side}/{database}")
}

fn list<'a>(security: &'a Value, group: &str, key: &str) -> &'a [Value] {
    security[group][key].as_array().map_or(&[], Vec::as_slice)
}

/// `stored` with the replications' roles. A target's is an admin's, since design documents are replicated too.
pub fn with_grants(stored: &Value, database: &str) -> Value {
    let mut security = if stored.is_object() { stored.clone() } else { json!({}) };
    // A member would make a public database private.
    let is_public = list(stored, "members", "names").is_empty() && list(stored, "members", "roles").is_empty();
    for (group, side) in [("admins", "target"), ("members", "source")] {
        let (role, roles) = (json!(replication_role(side, database)), list(stored, group, "roles"));
        if !(roles.contains(&role) || group == "members" && is_public) {
            if !security[group].is_object() {
                security[group] = json!({});
            }
            security[group]["roles"] = roles.iter().cloned().chain([role]).collect();
        }
    }
    security
}

/// What the spec asks for. Keys that CouchDB itself does not read are kept, and so are the replications' roles.
pub fn wanted(spec: &CouchDBDatabase, database: &str, stored: &Value) -> Value {
    let group = |group: Option<Group>, is_closed: bool| {
        let Group { names, roles } = group.unwrap_or_default();
        let mut roles = roles.unwrap_or_default();
        // With no member at all, a database is public.
        if is_closed && !roles.iter().any(|role| role == "_admin") {
            roles.insert(0, "_admin".into());
        }
        json!({"names": names.unwrap_or_default(), "roles": roles})
    };
    let given = spec.security.clone().unwrap_or_default();
    let mut security = if stored.is_object() { stored.clone() } else { json!({}) };
    security["admins"] = group(given.admins, true);
    security["members"] = group(given.members, !spec.is_public());
    let is_granted = list(stored, "admins", "roles").contains(&replication_role("target", database).into());
    if is_granted { with_grants(&security, database) } else { security }
}

/// Whether both admit the same people, in whatever order and spelling.
pub fn is_same(one: &Value, other: &Value) -> bool {
    let covers = |some: &[Value], others: &[Value]| others.iter().all(|entry| some.contains(entry));
    let mut lists = ["admins", "members"].into_iter().flat_map(|group| ["names", "roles"].map(|key| (group, key)));
    lists.all(|(group, key)| {
        let (one, other) = (list(one, group, key), list(other, group, key));
        covers(one, other) && covers(other, one)
    })
}

impl Couch {
    pub(super) async fn set_security(&self, database: &str, security: &Value) -> Result<(), Error> {
        self.call(Method::PUT, &[database, "_security"], Some(security), &[200]).await.map(drop)
    }

    /// A database cannot be created with its `_security`, so the server's default holds in between.
    pub(super) async fn ensure_private_default(&self) -> Result<(), Setback> {
        let default = self.setting("couchdb", "default_security").await?;
        if default.is_none_or(|default| default == "admin_only") {
            return Ok(());
        }
        let message = "the server opens each new database to everyone until its _security is set; set its \
                       [couchdb] default_security to admin_only, or create the database yourself";
        Err(Setback::stalled("ServerOpensDatabases", message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spec(spec: Value) -> CouchDBDatabase {
        serde_json::from_str(&spec.to_string()).unwrap()
    }

    #[test]
    fn a_grant_outlasts_the_spec_and_never_closes_a_public_database() {
        let (private, public) = (spec(json!({})), spec(json!({"public": true})));
        for stored in [json!({}), json!(null), json!({"members": 3}), json!({"members": {"names": ["eve"]}})] {
            let granted = with_grants(&stored, "db");
            assert_eq!(with_grants(&granted, "db"), granted);
            assert_eq!(wanted(&private, "db", &stored)["members"], json!({"names": [], "roles": ["_admin"]}));
            assert_eq!(wanted(&private, "db", &granted)["members"]["roles"], json!(["_admin", "plimsoll-source/db"]));
            assert_eq!(wanted(&public, "db", &granted)["members"], json!({"names": [], "roles": []}));
        }
    }
}
