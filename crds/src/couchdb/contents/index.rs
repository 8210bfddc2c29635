use std::collections::HashSet;

use serde_json::Value;

use super::{DATABASE_REF, NAME, Selector, about, name_of, names, rules::INDEX_FIELD_INVALID, timing};
use crate::{
    About, Access, At, Column, Defaults, Findings, Kind, Use,
    common::{Interval, Reference, Scalar, Suspend, spec_struct},
    finding::quoted,
};

const FIELDS: At = At::Key(&At::SPEC, "fields");

spec_struct! {
    /// A Mango index, in a design document of its own.
    pub struct CouchDBIndex {
        /// The CouchDBDatabase that holds it. Required. Immutable.
        pub database_ref: Reference,
        /// Its name in CouchDB. Default: the object's name.
        pub name: String,
        /// The fields, in order: each a name, `{NAME: asc}` or `{NAME: desc}`, all in one direction. Required.
        pub fields: Vec<Scalar>,
        /// A Mango selector for the documents to index. A query then has to name the index in `use_index`.
        pub partial_filter_selector: Selector,
        /// Whether it is queried within one partition, and not over the whole database. Default: as the database.
        pub partitioned: bool,
        pub interval: Interval,
        pub suspend: Suspend,
    }
}

spec_struct! {
    pub struct IndexFacts {
        /// Its design document, as `use_index` takes it.
        pub design_doc: String,
    }
}

/// A field's name and direction.
fn read_field(field: &Scalar) -> Option<(&str, &str)> {
    let (name, direction) = match &field.0 {
        Value::String(name) => (name, "asc"),
        Value::Object(entries) if entries.len() == 1 => {
            entries.iter().find_map(|(name, way)| Some((name, way.as_str()?)))?
        }
        _ => return None,
    };
    (!name.trim().is_empty() && matches!(direction, "asc" | "desc")).then_some((name, direction))
}

impl CouchDBIndex {
    pub fn database(&self) -> &str {
        name_of(&self.database_ref)
    }

    /// Each field's name and direction.
    pub fn sort_order(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().flatten().filter_map(read_field)
    }

    fn validate_fields(&self, findings: &mut Findings) {
        let fields = self.fields.as_deref().unwrap_or_default();
        if fields.is_empty() {
            findings.add(INDEX_FIELD_INVALID, FIELDS, "the index has no field", "list some, such as [type, date]");
        } else if !names::is_short(fields.len(), FIELDS, findings) {
            return;
        }
        let (first, mut seen) = (self.sort_order().next().map_or("asc", |(_, direction)| direction), HashSet::new());
        for (index, field) in fields.iter().enumerate() {
            let (message, help): (String, String) = match read_field(field) {
                None => ("this is not a field".into(), "write NAME in quotes, {NAME: asc} or {NAME: desc}".into()),
                Some((name, _)) if !seen.insert(name) => {
                    (format!("{} is listed twice", quoted(name)), "remove one".into())
                }
                Some((_, direction)) if direction != first => (
                    "CouchDB sorts all fields in one direction".into(),
                    format!("write {first}, as for the first field"),
                ),
                Some(_) => continue,
            };
            findings.add(INDEX_FIELD_INVALID, FIELDS.index(index), message, help);
        }
    }
}

impl Kind for CouchDBIndex {
    const ABOUT: &'static About = &about(
        "CouchDBIndex",
        "couchdbindexes",
        &["couchindex"],
        &[super::DATABASE_COLUMN, super::NAME_COLUMN, Column::text("Design doc", ".status.designDoc")],
    );

    type Facts = IndexFacts;

    fn fill_defaults(&mut self, previous: Option<&Self>, defaults: &mut Defaults) {
        defaults.object_name(NAME, &mut self.name, previous.and_then(|before| before.name.as_deref()));
        defaults.value(At::SPEC.key("interval"), &mut self.interval, Some(Interval::default()));
    }

    fn validate(&self, name: &str, findings: &mut Findings) {
        super::validate_parent(&self.database_ref, "CouchDBDatabase", DATABASE_REF, findings);
        names::plain(self.name.as_deref().unwrap_or(name), "an index", NAME, findings);
        self.validate_fields(findings);
        if let Some(selector) = &self.partial_filter_selector {
            selector.validate(At::SPEC.key("partialFilterSelector"), findings);
        }
    }

    fn validate_change(&self, previous: &Self, findings: &mut Findings) {
        super::validate_same_parent(self.database(), previous.database(), DATABASE_REF, findings);
    }

    fn access(&self) -> Vec<Access> {
        Vec::new()
    }

    fn uses(&self) -> Vec<Use> {
        super::database_use(&self.database_ref, DATABASE_REF)
    }

    timing!();
}
