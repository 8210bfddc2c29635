//! The kinds that stand for something inside a server.

mod database;
mod design_doc;
mod index;
mod javascript;
mod names;
mod replication;
pub mod rules;
mod selector;
mod user;

pub use database::{CouchDBDatabase, DatabaseFacts, Group, Security};
pub use design_doc::{CouchDBDesignDoc, DesignDocFacts, View};
pub use index::{CouchDBIndex, IndexFacts};
pub use names::RESERVED_PREFIX;
pub use replication::{CouchDBReplication, Endpoint, ReplicationFacts, split_database_url};
pub use selector::Selector;
pub use user::{CouchDBUser, UserFacts, connection_secret_name};

use crate::{
    About, At, Column, Findings, Use,
    common::{Reference, rules::REQUIRED, timing, validate_unchanged},
};

const SERVER_REF: At = At::Key(&At::SPEC, "serverRef");
const DATABASE_REF: At = At::Key(&At::SPEC, "databaseRef");
const NAME: At = At::Key(&At::SPEC, "name");

const SERVER_COLUMN: Column = Column::text("Server", ".spec.serverRef.name");
const DATABASE_COLUMN: Column = Column::text("Database", ".spec.databaseRef.name");
const NAME_COLUMN: Column = Column::text("In CouchDB", ".spec.name").wide();

const fn about(
    kind: &'static str,
    plural: &'static str,
    short_names: &'static [&'static str],
    columns: &'static [Column],
) -> About {
    let (system, group) = (super::SYSTEM, super::GROUP);
    About { system, group, kind, plural, upstream_api_versions: &[], short_names, columns, scale: None }
}

fn name_of(reference: &Option<Reference>) -> &str {
    reference.as_ref().and_then(|reference| reference.name.as_deref()).unwrap_or_default()
}

fn server_use(reference: &Option<Reference>) -> Vec<Use> {
    Vec::from_iter(reference.iter().filter_map(|it| it.used_as::<super::CouchDBServer>(SERVER_REF)))
}

fn database_use(reference: &Option<Reference>, at: At) -> Vec<Use> {
    Vec::from_iter(reference.iter().filter_map(|it| it.used_as::<CouchDBDatabase>(at)))
}

fn validate_parent(reference: &Option<Reference>, kind: &str, at: At, findings: &mut Findings) {
    match reference {
        Some(reference) => reference.validate(&format!("a {kind} in this namespace"), at, findings),
        None => findings.add(REQUIRED, at, format!("no {kind} is named"), "write `{name: ...}` here"),
    }
}

fn validate_same_parent(given: &str, before: &str, at: At, findings: &mut Findings) {
    validate_unchanged(Some(given), Some(before), "what exists there would be left behind", at.key("name"), findings);
}
