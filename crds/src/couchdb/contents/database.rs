use super::{NAME, SERVER_REF, about, name_of, names, rules::*, timing};
use crate::{
    About, Access, At, Column, Defaults, Findings, Kind, Use,
    common::{DeletionPolicy, Interval, Reference, Suspend, rules::OUT_OF_RANGE, spec_struct, validate_unchanged},
};

spec_struct! {
    /// A database, and who may use it.
    pub struct CouchDBDatabase {
        /// The CouchDBServer that holds it. Required. Immutable.
        pub server_ref: Reference,
        /// Its name in CouchDB. Default: the object's name. Immutable.
        pub name: String,
        /// The number of shards, `q`, from 1 to 256. Default: the server's. Immutable.
        pub shards: i64,
        /// The copies of each shard, `n`, from 1 to 99. Default: the server's, which follows its growth. Immutable.
        pub replicas: i64,
        /// Whether document ids are `partition:id`. Default: false. Immutable.
        pub partitioned: bool,
        /// Who may use it besides the server's admins. Default: nobody.
        pub security: Security,
        /// Lets in anyone whom the server lets in, to read and to write. Default: false.
        pub public: bool,
        /// `Retain`, the default, keeps the database when this object is deleted. `Delete` deletes it.
        pub deletion_policy: DeletionPolicy,
        pub interval: Interval,
        pub suspend: Suspend,
    }
}

spec_struct! {
    pub struct Security {
        /// Members who may also write design documents and `_security`.
        pub admins: Group,
        /// Those who may read and write documents.
        pub members: Group,
    }
}

spec_struct! {
    pub struct Group {
        /// Users, by their names in CouchDB.
        pub names: Vec<String>,
        /// Every user who has one of these roles.
        pub roles: Vec<String>,
    }
}

spec_struct! {
    pub struct DatabaseFacts {
        /// The number of shards that it has.
        pub shards: i64,
        /// The number of copies that it has.
        pub replicas: i64,
        /// Whether it is partitioned.
        pub partitioned: bool,
        /// When it was created, in seconds since 1970.
        pub created: i64,
    }
}

impl CouchDBDatabase {
    pub fn server(&self) -> &str {
        name_of(&self.server_ref)
    }

    pub fn is_public(&self) -> bool {
        self.public == Some(true)
    }

    fn validate_security(&self, findings: &mut Findings) {
        let at = At::SPEC.key("security");
        let Security { admins, members } = self.security.as_ref().unwrap_or(&Security { admins: None, members: None });
        for (key, group) in [("admins", admins), ("members", members)] {
            let Some(group) = group else { continue };
            names::each(&group.names, at.key(key).key("names"), findings, names::user);
            names::roles(&group.roles, "_admin", at.key(key).key("roles"), findings);
        }
        let has_members = members.iter().flat_map(|group| [&group.names, &group.roles]).flatten().flatten().count() > 0;
        if self.is_public() && has_members {
            let message = "CouchDB admits only the members of a database that has any";
            findings.add(PUBLIC_WITH_MEMBERS, at.key("members"), message, "remove them, or write public: false");
        } else if self.is_public() {
            let help = "list security.members instead, or limit writes with a validateDocUpdate";
            findings.add(DATABASE_PUBLIC, At::SPEC.key("public"), "a public database is open to writes too", help);
        }
    }
}

impl Kind for CouchDBDatabase {
    const ABOUT: &'static About = &about(
        "CouchDBDatabase",
        "couchdbdatabases",
        &["couchdatabase"],
        &[
            super::SERVER_COLUMN,
            super::NAME_COLUMN,
            Column::number("Shards", ".status.shards"),
            Column::number("Replicas", ".status.replicas"),
        ],
    );

    type Facts = DatabaseFacts;

    fn fill_defaults(&mut self, previous: Option<&Self>, defaults: &mut Defaults) {
        let at = At::SPEC;
        defaults.object_name(NAME, &mut self.name, previous.and_then(|before| before.name.as_deref()));
        defaults.value(at.key("shards"), &mut self.shards, previous.and_then(|before| before.shards));
        defaults.value(at.key("replicas"), &mut self.replicas, previous.and_then(|before| before.replicas));
        defaults.value(at.key("partitioned"), &mut self.partitioned, previous.and_then(|before| before.partitioned));
        defaults.value(at.key("public"), &mut self.public, Some(false));
        defaults.value(at.key("deletionPolicy"), &mut self.deletion_policy, Some(DeletionPolicy::default()));
        defaults.value(at.key("interval"), &mut self.interval, Some(Interval::default()));
    }

    fn validate(&self, name: &str, findings: &mut Findings) {
        super::validate_parent(&self.server_ref, "CouchDBServer", SERVER_REF, findings);
        names::database(self.name.as_deref().unwrap_or(name), NAME, findings);
        for (key, count, most) in [("shards", self.shards, 256), ("replicas", self.replicas, 99)] {
            if let Some(count) = count.filter(|count| !(1..=most).contains(count)) {
                let help = format!("write 1 to {most}, or remove it to get the server's default");
                findings.add(OUT_OF_RANGE, At::SPEC.key(key), format!("a database cannot have {count} {key}"), help);
            }
        }
        self.validate_security(findings);
        if let Some(policy) = &self.deletion_policy {
            policy.validate(At::SPEC.key("deletionPolicy"), findings);
        }
    }

    fn validate_change(&self, previous: &Self, findings: &mut Findings) {
        super::validate_same_parent(self.server(), previous.server(), SERVER_REF, findings);
        let fixed = |spec: &Self| {
            let count = |count: Option<i64>| count.map(|count| count.to_string());
            let partitioned = Some(spec.partitioned.unwrap_or(false).to_string());
            [spec.name.clone(), count(spec.shards), count(spec.replicas), partitioned]
        };
        let keys = ["name", "shards", "replicas", "partitioned"];
        for (key, (given, before)) in keys.into_iter().zip(fixed(self).into_iter().zip(fixed(previous))) {
            let why = "it is fixed when the database is created";
            validate_unchanged(given.as_deref(), before.as_deref(), why, At::SPEC.key(key), findings);
        }
    }

    fn access(&self) -> Vec<Access> {
        Vec::new()
    }

    fn uses(&self) -> Vec<Use> {
        super::server_use(&self.server_ref)
    }

    timing!();
}
