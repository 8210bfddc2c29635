//! Database: a tenant on a Storage, and the dynamic nodes that serve it.

mod validate;

use super::{Nodes, SecretKey, config_secret_name, joined_struct, non_empty};
use crate::{
    About, Access, At, Column, Defaults, Findings, Kind, Scale, Use,
    common::{Interval, Reference, Resources, Scalar, spec_struct},
};

const KEY: At = At::Key(&At::Key(&At::SPEC, "encryption"), "key");
const OWN_KEY: &str = "name a key of your own here";

/// The Secret with the key that is generated where `encryption` names none.
pub fn key_secret_name(database: &str) -> String {
    format!("{database}-encryption")
}

joined_struct! {
    /// A YDB database on a Storage, and the dynamic nodes that serve it.
    pub struct Database {
        flatten common: Nodes<Allotments>,
        /// The Storage. It need not exist yet. Required, and immutable.
        pub storage_cluster_ref: Reference,
        /// Where the nodes register, such as `grpc://main-grpc:2135`. Default: the Storage's Service.
        pub storage_endpoint: String,
        /// The database's path. Immutable. Default: `/DOMAIN/NAME`.
        pub path: String,
        /// Makes this a database with no nodes of its own.
        pub serverless_resources: Serverless,
        /// Encryption of the data on disk, which needs storage units of an encrypted kind. Immutable.
        pub encryption: Encryption,
        /// Refused unless `enabled: false`: Plimsoll runs no Data Streams endpoint.
        pub datastreams: Scalar,
    }
}

spec_struct! {
    pub struct Allotments {
        /// Makes this a dedicated database.
        pub resources: Allotment,
        /// Makes this a database that hosts serverless ones.
        pub shared_resources: Allotment,
    }
}

spec_struct! {
    pub struct Allotment {
        /// The storage groups. Counts may grow, and never shrink.
        pub storage_units: Vec<StorageUnit>,
        pub container_resources: Resources,
    }
}

spec_struct! {
    pub struct StorageUnit {
        /// A kind of pool that the Storage has. A generated configuration has `ssd` and, for `encryption`,
        /// `ssdencrypted`.
        pub unit_kind: String,
        /// The number of groups, from 1 to 10000.
        pub count: i64,
    }
}

spec_struct! {
    pub struct Serverless {
        /// The Database with `sharedResources` whose nodes serve this one. Immutable.
        pub shared_database_ref: Reference,
    }
}

spec_struct! {
    pub struct Encryption {
        /// Whether the data is encrypted.
        pub enabled: bool,
        /// The key. Default: generated once, into the Secret `NAME-encryption`.
        pub key: SecretKey,
        /// Mixed into the key. Default: `EmptyPin`.
        pub pin: String,
    }
}

spec_struct! {
    pub struct DatabaseFacts {
        /// `Pending`, `Preparing`, `Provisioning`, `Initializing`, `Ready`, `Unavailable` or `Paused`.
        pub state: String,
        /// The nodes that are ready, of those wanted, such as "2/3".
        pub ready: String,
        /// The number of pods.
        pub nodes: i64,
        /// The label selector of the pods.
        pub selector: String,
        /// The database's path.
        pub path: String,
        /// The gRPC address in the cluster.
        pub endpoint: String,
    }
}

impl Allotments {
    pub fn any(&self) -> Option<&Allotment> {
        self.resources.as_ref().or(self.shared_resources.as_ref())
    }

    pub fn container_resources(&self) -> Option<&Resources> {
        self.any()?.container_resources.as_ref()
    }
}

impl Encryption {
    pub fn pin(&self) -> &str {
        non_empty(&self.pin).unwrap_or("EmptyPin")
    }
}

impl Database {
    pub fn storage(&self) -> &str {
        self.storage_cluster_ref.as_ref().and_then(|storage| storage.name.as_deref()).unwrap_or_default()
    }

    pub fn storage_endpoint(&self) -> Option<&str> {
        non_empty(&self.storage_endpoint)
    }

    pub fn path(&self, name: &str) -> String {
        non_empty(&self.path).map_or_else(|| format!("/{}/{name}", self.common.domain()), Into::into)
    }

    pub fn is_shared(&self) -> bool {
        self.common.own.shared_resources.is_some()
    }

    /// For a serverless database, the name of the Database that hosts it.
    pub fn host(&self) -> Option<&str> {
        let host = &self.serverless_resources.as_ref()?.shared_database_ref;
        Some(host.as_ref().and_then(|host| host.name.as_deref()).unwrap_or_default())
    }

    /// Each kind of storage unit, with its count.
    pub fn units(&self) -> impl Iterator<Item = (&str, u64)> {
        let units = self.common.own.any().into_iter().flat_map(|allotment| allotment.storage_units.iter().flatten());
        units.map(|unit| {
            (unit.unit_kind.as_deref().unwrap_or_default(), unit.count.unwrap_or(0).try_into().unwrap_or(0))
        })
    }

    pub fn encryption(&self) -> Option<&Encryption> {
        self.encryption.as_ref().filter(|encryption| encryption.enabled == Some(true))
    }
}

impl Kind for Database {
    const ABOUT: &'static About = &About {
        system: super::SYSTEM,
        group: super::GROUP,
        kind: "Database",
        plural: "databases",
        upstream_api_versions: super::UPSTREAM,
        short_names: &["ydbdatabase"],
        columns: &[
            Column::text("State", ".status.state"),
            Column::text("Nodes", ".status.ready"),
            Column::text("Path", ".status.path"),
            Column::text("Endpoint", ".status.endpoint").wide(),
        ],
        scale: Some(Scale {
            spec_replicas: &["nodes"],
            status_replicas: ".status.nodes",
            status_selector: ".status.selector",
        }),
    };

    type Facts = DatabaseFacts;

    fn fill_defaults(&mut self, previous: Option<&Self>, defaults: &mut Defaults) {
        self.common.fill_defaults(previous.map(|previous| &previous.common), defaults);
        defaults.value(At::SPEC.key("path"), &mut self.path, previous.and_then(|previous| non_empty(&previous.path)));
    }

    fn validate(&self, name: &str, findings: &mut Findings) {
        validate::state(self, name, findings);
    }

    fn validate_change(&self, previous: &Self, findings: &mut Findings) {
        validate::change(self, previous, findings);
    }

    /// Plimsoll acts as the Storage's administrator, and the pods mount a copy of the Storage's configuration.
    fn access(&self) -> Vec<Access> {
        let mut access = self.common.access();
        let storage = Access::read_secret(Some(&config_secret_name(self.storage())), At::SPEC.key("storageClusterRef"));
        access.extend(
            storage.map(|storage| Access { alternative: "name a Storage whose Secrets you may read", ..storage }),
        );
        access.extend(self.encryption().and_then(|encryption| match &encryption.key {
            Some(key) => key.access(KEY),
            None => Some(Access::create_secrets(KEY, OWN_KEY)),
        }));
        access
    }

    fn uses(&self) -> Vec<Use> {
        let host = self.serverless_resources.as_ref().and_then(|it| it.shared_database_ref.as_ref());
        Vec::from_iter(
            host.and_then(|it| it.used_as::<Self>(At::SPEC.key("serverlessResources").key("sharedDatabaseRef"))),
        )
    }

    fn implied_secret(&self, name: &str) -> Option<Access> {
        self.encryption().filter(|encryption| encryption.key.is_none())?;
        Some(Access { alternative: OWN_KEY, ..Access::read_secret(Some(&key_secret_name(name)), KEY)? })
    }

    fn replicas(&self) -> Option<i64> {
        self.common.nodes
    }

    fn redact(&mut self) {
        super::configuration::redact(&mut self.common.configuration);
    }

    fn interval(&self) -> Option<&Interval> {
        self.common.interval.as_ref()
    }

    fn is_suspended(&self) -> bool {
        self.common.is_suspended()
    }
}
