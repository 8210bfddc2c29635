//! CephNFS: NFS-Ganesha servers in front of a Ceph cluster.

mod cluster;
mod exports;
mod security;
mod server;
mod server_rules;
mod spec;

pub use cluster::{Cluster, is_monitor};
pub use exports::{Export, Network};
pub use security::*;
pub use server::{LivenessProbe, Placement, Server};
pub use spec::*;

use crate::{
    About, Access, At, Column, Defaults, Findings, Kind, Scale,
    ceph::rules::*,
    common::{Interval, names, non_empty, rules::*, timing},
    finding::quoted,
};

/// For a cluster that names no image.
pub const DEFAULT_IMAGE: &str = "quay.io/ceph/ceph:v19.2.3";
/// The pool that all NFS servers of a Ceph cluster share.
pub const POOL: &str = ".nfs";
/// Where Rook publishes the cluster's credentials.
pub const ROOK_SECRET: &str = "rook-ceph-mon";
/// Holds them instead, where Rook has only connected to the cluster.
pub const ROOK_EXTERNAL_SECRET: &str = "rook-ceph-operator-creds";
/// Starts the name of each server's Deployment and Service. A hyphen and the server's letter end it.
pub const CHILD_PREFIX: &str = "plimsoll-nfs-";

const LONGEST_NAME: usize = 63 - CHILD_PREFIX.len() - "-a".len();
const SERVER: At = At::Key(&At::SPEC, "server");

impl Kind for CephNFS {
    const ABOUT: &'static About = &About {
        system: "ceph",
        group: "ceph.plimsoll.dev",
        kind: "CephNFS",
        plural: "cephnfses",
        upstream_api_versions: &["ceph.rook.io/v1"],
        short_names: &[],
        columns: &[
            Column::text("Phase", ".status.phase").wide(),
            Column::text("Servers", ".status.ready"),
            Column::text("Exports", ".status.exports"),
            Column::text("Version", ".status.version"),
        ],
        scale: Some(Scale {
            spec_replicas: &["server", "active"],
            status_replicas: ".status.servers",
            status_selector: ".status.selector",
        }),
    };

    type Facts = NfsFacts;

    fn fill_defaults(&mut self, previous: Option<&Self>, defaults: &mut Defaults) {
        let previous = previous.map(Self::server);
        let needs_image = self.cluster.is_some();
        defaults.section(SERVER, &mut self.server, |server, at, defaults| {
            server.fill_defaults(previous, needs_image, at, defaults);
        });
        defaults.value(At::SPEC.key("interval"), &mut self.interval, Some(Interval::default()));
    }

    fn validate(&self, name: &str, findings: &mut Findings) {
        validate_name(name, findings);
        self.server().validate(SERVER, findings);
        if let Some(rados) = &self.rados {
            validate_rados(rados, name, findings);
        }
        if let Some(cluster) = &self.cluster {
            cluster.validate(At::SPEC.key("cluster"), findings);
        }
        if let Some(security) = &self.security {
            security.validate(At::SPEC.key("security"), findings);
        }
        exports::validate(self.exports(), findings);
    }

    fn validate_change(&self, previous: &Self, findings: &mut Findings) {
        self.server().validate_change(previous.server(), SERVER, findings);
        exports::validate_change(self.exports(), previous.exports(), findings);
    }

    fn access(&self) -> Vec<Access> {
        let mut access = Vec::new();
        let cluster = At::SPEC.key("cluster");
        // An export opens any directory of the cluster, so it takes the right to the key that makes it.
        match &self.cluster {
            Some(given) => access.extend(Access::read_secret(given.secret(), cluster.key("credentials").key("name"))),
            None => {
                let alternative = "name monitors and credentials of your own here";
                let keys = [ROOK_SECRET, ROOK_EXTERNAL_SECRET].map(|name| Access::read_secret(Some(name), cluster));
                access.extend(keys.into_iter().flatten().map(|access| Access { alternative, ..access }));
            }
        }
        self.server().access(SERVER, &mut access);
        if let Some(security) = &self.security {
            security.access(At::SPEC.key("security"), &mut access);
        }
        access
    }

    fn replicas(&self) -> Option<i64> {
        self.server().active
    }

    timing!();
}

fn validate_name(name: &str, findings: &mut Findings) {
    if name.len() > LONGEST_NAME {
        let message = format!("the name has {} characters, too many for its Services' names", name.len());
        findings.add(NAME_TOO_LONG, At::NAME, message, format!("use at most {LONGEST_NAME}"));
    } else if !names::is_dns_label(name) {
        let help = "use lower-case letters, digits and hyphens, with a letter or digit at each end";
        findings.add(NAME_INVALID, At::NAME, format!("{} cannot be part of a Service's name", quoted(name)), help);
    }
}

fn validate_rados(rados: &Rados, name: &str, findings: &mut Findings) {
    for (field, given, used) in [("pool", &rados.pool, POOL), ("namespace", &rados.namespace, name)] {
        if let Some(given) = non_empty(given).filter(|given| *given != used) {
            let message = format!("{} is ignored, since the {field} is always {}", quoted(given), quoted(used));
            findings.add(RADOS_RETIRED, At::SPEC.key("rados").key(field), message, "remove it");
        }
    }
}

fn validate_count(count: usize, most: usize, at: At, findings: &mut Findings) {
    if count > most {
        findings.add(TOO_MANY, at, format!("the list has {count} items"), format!("keep {most} or fewer"));
    }
}

/// Returns whether `text` holds only ASCII letters, digits and `marks`.
fn validate_plain(text: &str, marks: &str, at: At, findings: &mut Findings) -> bool {
    let is_plain = text.chars().all(|letter| letter.is_ascii_alphanumeric() || marks.contains(letter));
    if !is_plain {
        let message = format!("{} holds a character that cannot be passed on as text", quoted(text));
        findings.add(TEXT_UNSAFE, at, message, format!("use only letters, digits and any of {}", quoted(marks)));
    }
    is_plain
}

/// As `validate_plain`, for a name.
fn validate_word(text: &str, marks: &str, at: At, findings: &mut Findings) {
    if text.len() > 255 {
        findings.add(OUT_OF_RANGE, at, format!("the name has {} characters", text.len()), "use at most 255");
    } else {
        validate_plain(text, marks, at, findings);
    }
}
