//! Plimsoll's kinds: their types, defaults and rules. No I/O and no async.
//!
//! A kind implements [`Kind`] on its spec. [`RuleBook`] then gives the webhooks, the command line and
//! the controller one verdict on it, and [`schema`] derives its CustomResourceDefinition.

mod access;
pub mod ceph;
pub mod common;
pub mod couchdb;
mod defaults;
mod envelope;
pub mod extent;
mod finding;
mod kind;
mod mapping_only;
mod object;
mod path;
pub mod pruning;
mod rule_book;
pub mod schema;
pub mod shardingsphere;
pub mod status;
mod stray_keys;
mod structure;
pub mod ydb;

pub use access::{Access, Use};
pub use defaults::Defaults;
pub use envelope::{Envelope, namespace_fault};
pub use finding::{Finding, Findings, Rule, Severity, excerpt, nearest, quoted};
pub use kind::{About, Column, Kind, Scale, VERSION};
pub use object::{Metadata, Object};
pub use path::{At, FieldPath, Segment};
pub use rule_book::{Admission, Checked, RuleBook, Verdict};
pub use stray_keys::{KEY_SEPARATORS, key_stem};
pub use structure::{MISSING_SPACE, UNKNOWN_FIELD, WRONG_TYPE};

/// Every rule, in the order of the reference page.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    let shared = [
        structure::RULES,
        common::rules::RULES,
        common::env::RULES,
        common::probe::RULES,
        common::container::RULES,
        common::volume::RULES,
    ];
    let couchdb = [couchdb::rules::RULES, couchdb::contents::rules::RULES, couchdb::persistence::rules::RULES];
    let others = [shardingsphere::rules::RULES, ceph::rules::RULES, ydb::rules::RULES];
    shared.into_iter().chain(couchdb).chain(others).flatten().copied()
}
