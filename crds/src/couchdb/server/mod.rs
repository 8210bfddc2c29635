//! CouchDBServer: a CouchDB cluster that Plimsoll runs, or an existing one that it manages.

mod config;
mod defaults;
mod spec;
mod validate;

pub use spec::*;

use crate::{About, Access, At, Column, Defaults, Findings, Kind, Scale, common::timing};

pub const DEFAULT_IMAGE: &str = "couchdb:3.5.1";
/// The PBKDF2 rounds of an admin's hash. CouchDB 3.3 pays for them on every request, and uses 10 itself.
pub const HASH_ROUNDS: u32 = 100;

/// The Secret that keeps a server's uuid, cookie and session secret for life.
pub fn identity_secret_name(server: &str) -> String {
    format!("{server}-identity")
}

/// The Secret that a server's pods mount.
pub fn runtime_secret_name(server: &str) -> String {
    format!("{server}-runtime")
}

impl Kind for CouchDBServer {
    const ABOUT: &'static About = &About {
        system: super::SYSTEM,
        group: super::GROUP,
        kind: "CouchDBServer",
        plural: "couchdbservers",
        upstream_api_versions: &[],
        short_names: &["couchdb"],
        columns: &[
            Column::text("Nodes", ".status.ready"),
            Column::text("Version", ".status.version"),
            Column::text("URL", ".status.url").wide(),
        ],
        scale: Some(Scale {
            spec_replicas: &["cluster", "nodes"],
            status_replicas: ".status.nodes",
            status_selector: ".status.selector",
        }),
    };

    type Facts = ServerFacts;

    fn fill_defaults(&mut self, previous: Option<&Self>, defaults: &mut Defaults) {
        defaults::fill(self, previous, defaults);
    }

    fn validate(&self, name: &str, findings: &mut Findings) {
        validate::state(self, name, findings);
    }

    fn validate_change(&self, previous: &Self, findings: &mut Findings) {
        validate::change(self, previous, findings);
    }

    fn validate_against(&self, stored: &Self, facts: impl FnOnce() -> ServerFacts, findings: &mut Findings) {
        if (1..stored.nodes()).contains(&self.nodes()) {
            validate::shrink(self, &facts(), findings);
        }
    }

    fn access(&self) -> Vec<Access> {
        let mut access = Vec::new();
        if let Some(credentials) = self.credentials() {
            credentials.access(At::SPEC.key("admin").key("credentials"), &mut access);
        }
        access.extend(Access::read_secret(self.tls_secret(), At::SPEC.key("tls").key("secretName")));
        access.extend(Access::own_image(self.image(), DEFAULT_IMAGE, At::SPEC.key("image")));
        if self.node_name.is_some() {
            access.push(Access {
                alternative: "use a server of type cloud",
                ..Access::create_pods(At::SPEC.key("nodeName"))
            });
        }
        if let Some(service) = &self.service {
            service.access(At::SPEC.key("service"), &mut access);
        }
        if let Some(pods) = &self.pod_template {
            pods.access(At::SPEC.key("podTemplate"), &mut access);
        }
        access
    }

    fn replicas(&self) -> Option<i64> {
        Some(self.nodes())
    }

    timing!();
}
