//! CouchDBPersistence: a store server on each matching Node.

mod children;
mod defaults;
pub mod rules;
mod spec;
mod validate;

pub use spec::*;

use crate::{About, Access, At, Column, Defaults, FieldPath, Findings, Kind, common::timing};

const TEMPLATE: At = At::Key(&At::SPEC, "template");
const USERS: At = At::Key(&At::SPEC, "users");
const DATABASES: At = At::Key(&At::SPEC, "databases");
const UPSTREAM: At = At::Key(&At::SPEC, "upstream");

impl Kind for CouchDBPersistence {
    const ABOUT: &'static About = &About {
        system: super::SYSTEM,
        group: super::GROUP,
        kind: "CouchDBPersistence",
        plural: "couchdbpersistences",
        upstream_api_versions: &[],
        short_names: &["couchsite"],
        columns: &[
            Column::text("Stores", ".status.ready"),
            Column::text("Leader", ".status.leader"),
            Column::text("URL", ".status.url").wide(),
        ],
        scale: None,
    };

    type Facts = SiteFacts;

    fn fill_defaults(&mut self, previous: Option<&Self>, defaults: &mut Defaults) {
        defaults::fill(self, previous, defaults);
    }

    fn validate(&self, name: &str, findings: &mut Findings) {
        validate::state(self, name, findings);
    }

    fn validate_change(&self, previous: &Self, findings: &mut Findings) {
        validate::change(self, previous, findings);
    }

    /// The children are applied in Plimsoll's name, so this is the only check of all that they call for.
    fn access(&self) -> Vec<Access> {
        let moved = |access: Vec<Access>, to: FieldPath| {
            access.into_iter().map(move |it| Access { field: relocate(&it.field, At::SPEC, &to), ..it })
        };
        let mut access =
            Vec::from_iter(moved(self.template.iter().flat_map(Kind::access).collect(), TEMPLATE.to_path()));
        let alternative = "use a CouchDBServer, whose pods are not pinned to Nodes";
        access.push(Access { alternative, ..Access::create_pods(At::SPEC.key("nodeSelector")) });
        for (index, user) in self.users().iter().enumerate() {
            access.extend(moved(user.access(), USERS.index(index).to_path()));
        }
        if let Some(credentials) = self.upstream.as_ref().and_then(|upstream| upstream.credentials.as_ref()) {
            credentials.access(UPSTREAM.key("credentials"), &mut access);
        }
        access
    }

    timing!();
}

/// Where a field under `from` in a child stands in this spec.
fn relocate(field: &FieldPath, from: At, to: &FieldPath) -> FieldPath {
    let rest = field.0.strip_prefix(from.to_path().0.as_slice()).unwrap_or_default();
    FieldPath([&to.0, rest].concat())
}
