use super::{NAME, SERVER_REF, about, name_of, names, timing};
use crate::{
    About, Access, At, Column, Defaults, Findings, Kind, Use,
    common::{Credentials, Interval, Reference, Suspend, spec_struct, validate_unchanged},
    couchdb::{
        rules::SECRET_IS_PLIMSOLLS,
        server::{identity_secret_name, runtime_secret_name},
    },
    finding::quoted,
};

const CREDENTIALS: At = At::Key(&At::SPEC, "credentials");

spec_struct! {
    /// A user, and the Secret `<object>-connection` with which an application logs in.
    pub struct CouchDBUser {
        /// The CouchDBServer that the user logs in to. Required. Immutable.
        pub server_ref: Reference,
        /// The user's name in CouchDB. Default: the object's name. Immutable.
        pub name: String,
        /// The user's roles, which a database's `security` can name. `_metrics` opens CouchDB's metrics.
        pub roles: Vec<String>,
        /// The Secret that holds the password. It needs no user name. Default: `<object>-credentials`, generated.
        pub credentials: Credentials,
        pub interval: Interval,
        pub suspend: Suspend,
    }
}

spec_struct! {
    pub struct UserFacts {
        /// The Secret for applications, with `username`, `password`, `host`, `port` and `uri`.
        pub connection_secret: String,
    }
}

pub fn connection_secret_name(user: &str) -> String {
    format!("{user}-connection")
}

impl CouchDBUser {
    pub fn server(&self) -> &str {
        name_of(&self.server_ref)
    }
}

impl Kind for CouchDBUser {
    const ABOUT: &'static About = &about(
        "CouchDBUser",
        "couchdbusers",
        &["couchuser"],
        &[super::SERVER_COLUMN, super::NAME_COLUMN, Column::text("Secret", ".status.connectionSecret")],
    );

    type Facts = UserFacts;

    fn fill_defaults(&mut self, previous: Option<&Self>, defaults: &mut Defaults) {
        defaults.object_name(NAME, &mut self.name, previous.and_then(|before| before.name.as_deref()));
        defaults.section(CREDENTIALS, &mut self.credentials, |credentials, at, defaults| {
            let secret = defaults.name().map(|name| format!("{name}-credentials"));
            defaults.value(at.key("name"), &mut credentials.name, secret);
            credentials.fill_defaults(true, at, defaults);
        });
        defaults.value(At::SPEC.key("interval"), &mut self.interval, Some(Interval::default()));
    }

    fn validate(&self, name: &str, findings: &mut Findings) {
        names::labelled_object(name, findings);
        super::validate_parent(&self.server_ref, "CouchDBServer", SERVER_REF, findings);
        names::user(self.name.as_deref().unwrap_or(name), NAME, findings);
        names::roles(&self.roles, "_metrics", At::SPEC.key("roles"), findings);
        let Some(credentials) = &self.credentials else { return };
        credentials.validate(CREDENTIALS, findings);
        let own =
            [connection_secret_name(name), identity_secret_name(self.server()), runtime_secret_name(self.server())];
        if own.iter().any(|own| own == credentials.name()) {
            let message = format!("Plimsoll itself writes the Secret {}", quoted(credentials.name()));
            findings.add(SECRET_IS_PLIMSOLLS, CREDENTIALS.key("name"), message, "name another Secret");
        }
    }

    fn validate_change(&self, previous: &Self, findings: &mut Findings) {
        super::validate_same_parent(self.server(), previous.server(), SERVER_REF, findings);
        let why = "CouchDB cannot rename a user";
        validate_unchanged(self.name.as_deref(), previous.name.as_deref(), why, NAME, findings);
    }

    fn access(&self) -> Vec<Access> {
        let mut access = Vec::new();
        self.credentials.iter().for_each(|credentials| credentials.access(CREDENTIALS, &mut access));
        if self.credentials.as_ref().is_some_and(|credentials| !credentials.generates()) {
            let alternative = "have somebody who has it apply this user, since Plimsoll writes a connection Secret";
            access.push(Access::create_secrets(CREDENTIALS, alternative));
        }
        access
    }

    fn uses(&self) -> Vec<Use> {
        super::server_use(&self.server_ref)
    }

    timing!();
}
