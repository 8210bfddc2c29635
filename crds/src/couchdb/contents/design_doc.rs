use std::collections::BTreeMap;

use super::{DATABASE_REF, NAME, about, javascript, name_of, names, rules::*, timing};
use crate::{
    About, Access, At, Column, Defaults, Findings, Kind, Use,
    common::{Interval, Reference, StringMap, Suspend, rules::REQUIRED, spec_struct},
    finding::{nearest, quoted},
};

const MOST_SOURCE_BYTES: usize = 256 * 1024;
const REDUCERS: [&str; 6] = ["_sum", "_count", "_stats", "_approx_count_distinct", "_first", "_last"];

spec_struct! {
    /// A design document: JavaScript views, filters and a validator.
    pub struct CouchDBDesignDoc {
        /// The CouchDBDatabase that holds it. Required. Immutable.
        pub database_ref: Reference,
        /// What follows `_design/` in its id. Default: the object's name.
        pub name: String,
        /// The views, by name.
        pub views: BTreeMap<String, View>,
        /// Functions that filter a changes feed or a replication, by name.
        pub filters: StringMap,
        /// A function that every write to the database must pass.
        pub validate_doc_update: String,
        /// Whether its views are queried within one partition, and not over the whole database. Default: as the database.
        pub partitioned: bool,
        pub interval: Interval,
        pub suspend: Suspend,
    }
}

spec_struct! {
    pub struct View {
        /// The map function. Required.
        pub map: String,
        /// A reduce function, or one of CouchDB's own, such as `_sum`, `_count` or `_stats`.
        pub reduce: String,
    }
}

spec_struct! {
    pub struct DesignDocFacts {
        /// The stored document's revision.
        pub revision: String,
    }
}

impl CouchDBDesignDoc {
    pub fn database(&self) -> &str {
        name_of(&self.database_ref)
    }

    fn sources(&self) -> impl Iterator<Item = &String> {
        let views = self.views.iter().flat_map(BTreeMap::values).flat_map(|view| [&view.map, &view.reduce]).flatten();
        views.chain(self.filters.iter().flat_map(BTreeMap::values)).chain(&self.validate_doc_update)
    }

    fn validate_functions(&self, findings: &mut Findings) {
        let (views, filters) = (At::SPEC.key("views"), At::SPEC.key("filters"));
        for (name, view) in self.views.iter().flatten() {
            let at = views.key(name);
            names::plain(name, "a view", at, findings);
            if let Some(map) = names::required(&view.map, "the map function", at.key("map"), findings) {
                javascript::validate(map, at.key("map"), findings);
            }
            match view.reduce.as_deref() {
                Some(reduce) if reduce.trim().starts_with('_') => built_in(reduce.trim(), at.key("reduce"), findings),
                Some(reduce) => javascript::validate(reduce, at.key("reduce"), findings),
                None => {}
            }
        }
        for (name, filter) in self.filters.iter().flatten() {
            names::plain(name, "a filter", filters.key(name), findings);
            javascript::validate(filter, filters.key(name), findings);
        }
        if let Some(validator) = &self.validate_doc_update {
            javascript::validate(validator, At::SPEC.key("validateDocUpdate"), findings);
        }
    }
}

fn built_in(reducer: &str, at: At, findings: &mut Findings) {
    let count = reducer.strip_prefix("_top_").or(reducer.strip_prefix("_bottom_"));
    if !REDUCERS.contains(&reducer) && !count.is_some_and(|count| matches!(count.parse(), Ok(1..=100))) {
        let all = || format!("a function, _top_N, _bottom_N or one of {}", REDUCERS.join(", "));
        let help = format!("write {}", nearest(reducer, REDUCERS).map_or_else(all, Into::into));
        findings.add(REDUCER_UNKNOWN, at, format!("CouchDB has no reducer {}", quoted(reducer)), help);
    }
}

impl Kind for CouchDBDesignDoc {
    const ABOUT: &'static About = &about(
        "CouchDBDesignDoc",
        "couchdbdesigndocs",
        &["couchddoc"],
        &[super::DATABASE_COLUMN, super::NAME_COLUMN, Column::text("Revision", ".status.revision").wide()],
    );

    type Facts = DesignDocFacts;

    fn fill_defaults(&mut self, previous: Option<&Self>, defaults: &mut Defaults) {
        defaults.object_name(NAME, &mut self.name, previous.and_then(|before| before.name.as_deref()));
        defaults.value(At::SPEC.key("interval"), &mut self.interval, Some(Interval::default()));
    }

    fn validate(&self, name: &str, findings: &mut Findings) {
        super::validate_parent(&self.database_ref, "CouchDBDatabase", DATABASE_REF, findings);
        names::plain(self.name.as_deref().unwrap_or(name), "a design document", NAME, findings);
        let (at, bytes) = (At::SPEC.key("views"), self.sources().map(String::len).sum::<usize>());
        if self.sources().next().is_none() && self.views.as_ref().is_none_or(BTreeMap::is_empty) {
            findings.add(REQUIRED, at, "the design document is empty", "add views, filters or a validateDocUpdate");
        } else if bytes > MOST_SOURCE_BYTES {
            let help = format!("keep them within {MOST_SOURCE_BYTES}, in several design documents if need be");
            findings.add(TOO_LARGE, At::SPEC, format!("the functions hold {bytes} bytes"), help);
        } else if names::is_short(self.views.as_ref().map_or(0, BTreeMap::len), at, findings)
            && names::is_short(self.filters.as_ref().map_or(0, BTreeMap::len), At::SPEC.key("filters"), findings)
        {
            self.validate_functions(findings);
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
