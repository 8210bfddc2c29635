use url::{Host, Url};

use super::{SERVER_REF, Selector, about, name_of, rules::*, timing};
use crate::{
    About, Access, At, Column, Defaults, Findings, Kind, Use,
    common::{Credentials, Interval, Reference, Suspend, rules::REQUIRED, spec_struct, validate_url},
};

const EXAMPLE: &str = "https://db.example.org:6984/orders";

spec_struct! {
    /// A replication from one database to another.
    pub struct CouchDBReplication {
        /// The CouchDBServer that runs the job. It need not hold either database. Required. Immutable.
        pub server_ref: Reference,
        /// The database to read. Required.
        pub source: Endpoint,
        /// The database to write. Required.
        pub target: Endpoint,
        /// Whether it goes on after the first copy. Default: true.
        pub continuous: bool,
        /// A Mango selector for the documents to copy. A deleted document has only `_id` and `_deleted`.
        pub selector: Selector,
        /// Creates a missing target that is given by `url`, which needs an admin's credentials. Default: false.
        pub create_target: bool,
        pub interval: Interval,
        pub suspend: Suspend,
    }
}

spec_struct! {
    pub struct Endpoint {
        /// A CouchDBDatabase. Plimsoll makes a user for the replication that may use this database alone.
        pub database_ref: Reference,
        /// The address of any other database.
        pub url: String,
        /// The login at `url`. An admin's is only used to make such a user there, and is never stored in CouchDB.
        pub credentials: Credentials,
    }
}

spec_struct! {
    pub struct ReplicationFacts {
        /// CouchDB's word: initializing, pending, running, crashing, error, completed or failed.
        pub state: String,
        /// Documents read from the source.
        pub docs_read: i64,
        /// Documents written to the target.
        pub docs_written: i64,
        /// Documents that the target refused.
        pub doc_write_failures: i64,
        /// Changes still to copy. Absent while CouchDB does not know.
        pub changes_pending: i64,
    }
}

/// A server's address, and the name of a database as the address spells it.
pub fn split_database_url(text: &str) -> Option<(Url, String)> {
    let mut url = Url::parse(text).ok()?;
    let name = url.path().trim_end_matches('/').rsplit('/').next().filter(|name| !name.is_empty())?.to_owned();
    url.path_segments_mut().ok()?.pop_if_empty().pop();
    Some((url, name))
}

impl CouchDBReplication {
    pub fn server(&self) -> &str {
        name_of(&self.server_ref)
    }

    pub fn is_continuous(&self) -> bool {
        self.continuous.unwrap_or(true)
    }

    pub fn ends(&self) -> [(&'static str, Option<&Endpoint>); 2] {
        [("source", self.source.as_ref()), ("target", self.target.as_ref())]
    }
}

impl Endpoint {
    /// The same text for two ends that name one database in the same way.
    pub fn identity(&self) -> &str {
        self.url.as_deref().map_or(name_of(&self.database_ref), |url| url.trim_end_matches('/'))
    }

    fn validate(&self, at: At, findings: &mut Findings) {
        match (&self.database_ref, &self.url) {
            (Some(_), Some(_)) => findings.add(ENDPOINT_INVALID, at, "this has both databaseRef and url", "keep one"),
            (None, None) => findings.add(ENDPOINT_INVALID, at, "this names no database", "add databaseRef or url"),
            (None, Some(url)) => self.validate_address(url, at, findings),
            (Some(reference), None) => {
                reference.validate("a CouchDBDatabase in this namespace", at.key("databaseRef"), findings);
                if self.credentials.is_some() {
                    let message = "Plimsoll makes its own login to a CouchDBDatabase";
                    findings.add(ENDPOINT_INVALID, at.key("credentials"), message, "remove this");
                }
            }
        }
    }

    fn validate_address(&self, url: &str, at: At, findings: &mut Findings) {
        let known = findings.0.len();
        validate_url(url, EXAMPLE, at.key("url"), findings);
        let server = split_database_url(url).map(|(server, _)| server);
        if findings.0.len() == known && server.is_none() {
            let help = format!("add its name, as in {EXAMPLE}");
            findings.add(ENDPOINT_INVALID, at.key("url"), "the address names no database", help);
        }
        let Some(credentials) = &self.credentials else { return };
        credentials.validate(at.key("credentials"), findings);
        if credentials.generates() {
            let message = "a generated password would not open an existing database";
            let help = "remove it, and create the Secret yourself";
            findings.add(ENDPOINT_INVALID, at.key("credentials").key("generate"), message, help);
        }
        let is_outside = |host: &str| host.contains('.') && !host.split('.').any(|label| label == "svc");
        if server.is_some_and(|url| {
            url.scheme() == "http" && matches!(url.host(), Some(Host::Domain(host)) if is_outside(host))
        }) {
            findings.add(PASSWORD_IN_CLEAR, at.key("url"), "the login would travel unencrypted", "use https");
        }
    }
}

impl Kind for CouchDBReplication {
    const ABOUT: &'static About = &about(
        "CouchDBReplication",
        "couchdbreplications",
        &["couchreplication"],
        &[
            super::SERVER_COLUMN,
            Column::text("State", ".status.state"),
            Column::number("Written", ".status.docsWritten"),
            Column::number("Pending", ".status.changesPending"),
        ],
    );

    type Facts = ReplicationFacts;

    fn fill_defaults(&mut self, _: Option<&Self>, defaults: &mut Defaults) {
        let at = At::SPEC;
        for (key, end) in [("source", &mut self.source), ("target", &mut self.target)] {
            if let Some(credentials) = end.as_mut().and_then(|end| end.credentials.as_mut()) {
                credentials.fill_defaults(false, at.key(key).key("credentials"), defaults);
            }
        }
        defaults.value(at.key("continuous"), &mut self.continuous, Some(true));
        defaults.value(at.key("interval"), &mut self.interval, Some(Interval::default()));
    }

    fn validate(&self, _: &str, findings: &mut Findings) {
        let at = At::SPEC;
        super::validate_parent(&self.server_ref, "CouchDBServer", SERVER_REF, findings);
        for (key, end) in self.ends() {
            match end {
                Some(end) => end.validate(at.key(key), findings),
                None => {
                    findings.add(REQUIRED, at.key(key), format!("no {key} is given"), "add databaseRef or url here")
                }
            }
        }
        if let Some(selector) = &self.selector {
            selector.validate(at.key("selector"), findings);
        }
        if self.create_target == Some(true) && self.target.as_ref().is_some_and(|end| end.database_ref.is_some()) {
            let message = "the CouchDBDatabase creates the target, so this has no effect";
            findings.add(CREATE_TARGET_UNUSED, at.key("createTarget"), message, "remove it");
        }
        let Some(target) = self.target.as_ref().filter(|target| !target.identity().is_empty()) else { return };
        if self.source.as_ref().is_some_and(|source| source.identity() == target.identity()) {
            findings.add(ENDPOINT_INVALID, at.key("target"), "the target is the source", "name another database");
        }
    }

    fn validate_change(&self, previous: &Self, findings: &mut Findings) {
        super::validate_same_parent(self.server(), previous.server(), SERVER_REF, findings);
    }

    fn access(&self) -> Vec<Access> {
        let mut access = Vec::new();
        for (key, end) in self.ends() {
            if let Some(credentials) = end.and_then(|end| end.credentials.as_ref()) {
                credentials.access(At::SPEC.key(key).key("credentials"), &mut access);
            }
        }
        access
    }

    fn uses(&self) -> Vec<Use> {
        let mut uses = super::server_use(&self.server_ref);
        for (key, end) in self.ends().into_iter().filter_map(|(key, end)| Some((key, end?))) {
            uses.extend(super::database_use(&end.database_ref, At::SPEC.key(key).key("databaseRef")));
        }
        uses
    }

    timing!();
}
