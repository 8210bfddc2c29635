//! Storage: the static nodes of a YDB cluster, which own its disks.

mod changes;
mod connection;
mod disks;
mod validate;

pub use connection::{Connection, Identity};
pub use disks::{DATA_FILE, DATA_FOLDER, Disk, device_path};

use super::{Group, Nodes, Placement, joined_struct};
use crate::{
    About, Access, At, Column, Defaults, Findings, Kind,
    common::{Interval, Resources, spec_struct},
};

/// The Secret with root's generated password.
pub fn root_secret_name(storage: &str) -> String {
    format!("{storage}-root")
}

joined_struct! {
    /// The static nodes of a YDB cluster, which own its disks. Tables live in a Database on top of it.
    pub struct Storage {
        flatten common: Nodes<Machine>,
        /// `block-4-2` (the default) needs 8 nodes. `mirror-3-dc` needs 9, or 3 with three disks each. `none` needs 1,
        /// and keeps one copy. Immutable.
        pub erasure: String,
        /// The pod of the Job that initialises blob storage.
        pub init_job: InitJob,
        /// How Plimsoll logs in. Default: as root with a generated password, or with none if there is a
        /// `configuration`.
        pub operator_connection: Connection,
    }
}

spec_struct! {
    pub struct Machine {
        /// Each node's disks. With none, the data is kept in memory. Immutable.
        pub data_store: Vec<Disk>,
        pub resources: Resources,
        /// Refused if true: nodes know each other by their pods' names.
        pub host_network: bool,
    }
}

joined_struct! {
    pub struct InitJob {
        flatten placement: Placement,
        pub resources: Resources,
    }
}

spec_struct! {
    pub struct StorageFacts {
        /// `Pending`, `Preparing`, `Provisioning`, `Initializing`, `Ready`, `Unavailable` or `Paused`.
        pub state: String,
        /// The nodes that are ready, of those wanted, such as "7/8".
        pub ready: String,
        /// YDB's own verdict: `GOOD`, `DEGRADED`, `MAINTENANCE_REQUIRED` or `EMERGENCY`.
        pub health: String,
        /// The first ten issues behind that verdict.
        pub issues: Vec<String>,
        /// The gRPC address in the cluster.
        pub endpoint: String,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Erasure {
    None,
    Block,
    Mirror,
}

impl Storage {
    pub fn erasure_name(&self) -> &str {
        self.erasure.as_deref().unwrap_or("block-4-2")
    }

    pub fn erasure(&self) -> Erasure {
        match self.erasure_name() {
            "none" => Erasure::None,
            "mirror-3-dc" => Erasure::Mirror,
            _ => Erasure::Block,
        }
    }

    pub fn disks<'a>(&'a self, group: &Group<'a, Machine>) -> &'a [Disk] {
        let own = group.set.and_then(|set| set.own.data_store.as_deref());
        own.or(self.common.own.data_store.as_deref()).unwrap_or_default()
    }

    /// Whether the cluster's first user is root, with the password in [`root_secret_name`].
    pub fn generates_root(&self) -> bool {
        self.common.configuration().is_none() && !matches!(self.identity(), Identity::User { .. })
    }

    /// The paths of a node's disks, which are the same on every node.
    pub fn disk_paths(&self) -> Vec<String> {
        self.common.groups("").first().map(|group| disks::paths(self.disks(group))).unwrap_or_default()
    }
}

impl Kind for Storage {
    const ABOUT: &'static About = &About {
        system: super::SYSTEM,
        group: super::GROUP,
        kind: "Storage",
        plural: "storages",
        upstream_api_versions: super::UPSTREAM,
        short_names: &["ydbstorage"],
        columns: &[
            Column::text("State", ".status.state"),
            Column::text("Nodes", ".status.ready"),
            Column::text("Health", ".status.health"),
            Column::text("Endpoint", ".status.endpoint").wide(),
        ],
        scale: None,
    };

    type Facts = StorageFacts;

    fn fill_defaults(&mut self, previous: Option<&Self>, defaults: &mut Defaults) {
        self.common.fill_defaults(previous.map(|previous| &previous.common), defaults);
        let erasure = previous.unwrap_or(&Self::default()).erasure_name().to_owned();
        defaults.value(At::SPEC.key("erasure"), &mut self.erasure, Some(erasure));
    }

    fn validate(&self, name: &str, findings: &mut Findings) {
        validate::state(self, name, findings);
    }

    fn validate_change(&self, previous: &Self, findings: &mut Findings) {
        changes::validate(self, previous, findings);
    }

    fn access(&self) -> Vec<Access> {
        let mut access = self.common.access();
        access.extend(self.operator_connection.iter().flat_map(Connection::access));
        if self.init_job.as_ref().is_some_and(|job| job.placement.first_given().is_some()) {
            access.push(Access::create_pods(At::SPEC.key("initJob")));
        }
        if self.generates_root() {
            access.push(Access::create_secrets(connection::CONNECTION, "name root's password in staticCredentials"));
        }
        // A selector picks a volume that exists, with whatever is on it.
        let selects = |machine: &Machine| machine.data_store.iter().flatten().any(|disk| disk.selector.is_some());
        let in_sets = self.common.node_sets.iter().flatten().any(|set| selects(&set.own));
        for (field, _) in [("dataStore", selects(&self.common.own)), ("nodeSets", in_sets)].iter().filter(|it| it.1) {
            let claims = Access::create("persistentvolumeclaims", At::SPEC.key(field));
            access.push(Access { alternative: "leave out each disk's selector", ..claims });
        }
        access
    }

    fn implied_secret(&self, name: &str) -> Option<Access> {
        let secret = self.generates_root().then(|| root_secret_name(name));
        let root = Access::read_secret(secret.as_deref(), connection::CONNECTION)?;
        Some(Access { alternative: "name root's password in staticCredentials", ..root })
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
