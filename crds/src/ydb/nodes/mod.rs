//! The fields that a Storage and a Database share.

mod validate;

use std::sync::LazyLock;

use k8s_openapi::api::core::v1::{Container, SecurityContext};

use super::{
    CaContainer, DEFAULT_VERSION, IMAGE_REPOSITORY, Image, Placement, Services, Volume, items, joined_struct,
    non_empty, storage::Disk,
};
use crate::{
    Access, At, Defaults,
    common::{DeletionPolicy, Interval, Reference, Scalar, StringMap, Suspend, container::Volumes},
};

pub(super) use validate::validate_path_segment;

pub(super) const MOST_NODES: i64 = 250;

joined_struct! {
    pub struct Nodes<Own> {
        flatten placement: Placement,
        flatten own: Own,
        /// The number of nodes, at most 250. Required.
        pub nodes: i64,
        /// The first segment of every database's path. Immutable. Default: `Root`.
        pub domain: String,
        pub image: Image,
        /// The official image's tag, used where `image.name` is absent. Default: 24.2.7, pinned at admission.
        pub version: String,
        /// YDB's own configuration, as YAML. Plimsoll fills in whatever it leaves out.
        pub configuration: String,
        /// Stops every node, and keeps the data. Default: false.
        pub pause: bool,
        /// `false` is the same as `suspend: true`.
        pub operator_sync: bool,
        pub service: Services,
        /// Refused unless `enabled: false`: write a ServiceMonitor for the Service `NAME-status`.
        pub monitoring: Scalar,
        /// Further CAs for the nodes to trust, as base64 of PEM.
        pub ca_bundle: String,
        #[serde(rename = "generateCABundleContainer")]
        pub ca_container: CaContainer,
        /// Secrets to show at `/opt/ydb/secrets/NAME`.
        pub secrets: Vec<Reference>,
        /// Further volumes.
        pub volumes: Vec<Volume>,
        /// As in a pod.
        pub init_containers: Vec<Container>,
        /// As for a container. Each field replaces Plimsoll's.
        pub security_context: SecurityContext,
        /// Groups of nodes with settings of their own, each in a StatefulSet `NAME-SET`. They add up to `nodes`.
        pub node_sets: Vec<NodeSet<Own>>,
        pub deletion_policy: DeletionPolicy,
        pub interval: Interval,
        pub suspend: Suspend,
    }
}

joined_struct! {
    pub struct NodeSet<Own> {
        flatten placement: Placement,
        flatten own: Own,
        /// The set's name.
        pub name: String,
        /// The number of nodes in the set.
        pub nodes: i64,
        /// Labels for the set's StatefulSet.
        pub labels: StringMap,
        /// Annotations for the set's StatefulSet.
        pub annotations: StringMap,
        /// Refused: Plimsoll runs nodes in its own cluster alone.
        pub remote: Scalar,
    }
}

impl<Own> NodeSet<Own> {
    fn has_pod_settings(&self) -> bool {
        self.placement.first_given().is_some() || self.labels.is_some() || self.annotations.is_some()
    }
}

/// The nodes of one StatefulSet.
pub struct Group<'a, Own> {
    /// The StatefulSet's name.
    pub name: String,
    pub size: usize,
    pub set: Option<&'a NodeSet<Own>>,
}

impl<Own> Group<'_, Own> {
    pub fn pods(&self) -> impl Iterator<Item = String> {
        (0..self.size).map(|ordinal| format!("{}-{ordinal}", self.name))
    }
}

impl<Own> Nodes<Own> {
    pub fn count(&self) -> i64 {
        self.nodes.unwrap_or(0)
    }

    pub fn domain(&self) -> &str {
        self.domain.as_deref().unwrap_or("Root")
    }

    fn image_name(&self) -> Option<&str> {
        non_empty(&self.image.as_ref()?.name)
    }

    pub fn image(&self) -> String {
        let official = || format!("{IMAGE_REPOSITORY}:{}", non_empty(&self.version).unwrap_or(DEFAULT_VERSION));
        self.image_name().map_or_else(official, Into::into)
    }

    pub fn configuration(&self) -> Option<&str> {
        self.configuration.as_deref().filter(|text| !text.trim().is_empty())
    }

    pub fn services(&self) -> &Services {
        static UNSET: LazyLock<Services> = LazyLock::new(Services::default);
        self.service.as_ref().unwrap_or(&UNSET)
    }

    pub fn is_paused(&self) -> bool {
        self.pause == Some(true)
    }

    pub fn deletes_data(&self) -> bool {
        self.deletion_policy.as_ref().is_some_and(DeletionPolicy::deletes)
    }

    pub(super) fn is_suspended(&self) -> bool {
        self.suspend.is_some_and(|suspend| suspend.0) || self.operator_sync == Some(false)
    }

    /// The StatefulSets of the object `name`. Whatever the spec says, they hold no more nodes than the rules allow.
    pub fn groups(&self, name: &str) -> Vec<Group<'_, Own>> {
        let mut room = MOST_NODES;
        let mut group = |name: String, nodes: Option<i64>, set| {
            let size = nodes.unwrap_or(0).clamp(0, room);
            room -= size;
            Group { name, size: size.try_into().unwrap_or(0), set }
        };
        match self.node_sets.as_deref() {
            None | Some([]) => vec![group(name.into(), self.nodes, None)],
            Some(sets) => {
                let name = |set: &NodeSet<Own>| format!("{name}-{}", set.name.as_deref().unwrap_or_default());
                sets.iter().map(|set| group(name(set), set.nodes, Some(set))).collect()
            }
        }
    }

    /// Every pod's name, in the order of the node ids.
    pub fn pods(&self, name: &str) -> Vec<String> {
        self.groups(name).iter().flat_map(Group::pods).collect()
    }

    /// What an init container can mount.
    fn pod_volumes(&self, disks: &[Disk]) -> Volumes {
        let claims = |is_block: bool| {
            let disks = disks.iter().enumerate().filter(move |(_, disk)| disk.is_block() == is_block);
            disks.map(|(index, _)| if index == 0 { "data".into() } else { format!("data{index}") })
        };
        let tls = Services::NAMES.into_iter().filter(|name| self.services().tls(name).is_some());
        let folders = (["ydb-config", "ydb-tmp"].map(String::from).into_iter().chain(claims(false)))
            .chain(tls.map(|name| format!("ydb-tls-{name}")))
            .chain(items(&self.secrets).map(|(index, _)| format!("ydb-secret-{index}")))
            .chain(items(&self.volumes).filter_map(|(_, volume)| volume.name.clone()));
        Volumes { folders: folders.collect(), devices: claims(true).collect() }
    }

    pub(super) fn fill_defaults(&mut self, previous: Option<&Self>, defaults: &mut Defaults) {
        let at = At::SPEC;
        defaults.value(at.key("nodes"), &mut self.nodes, previous.and_then(|previous| previous.nodes));
        defaults.value(at.key("domain"), &mut self.domain, Some(previous.map_or("Root", Self::domain)));
        // The version is pinned, not the image's name, which would hide a later change of the version.
        if self.image_name().is_none() && self.version.is_none() {
            if let Some(name) = previous.and_then(Self::image_name) {
                defaults.section(at.key("image"), &mut self.image, |image, at, defaults| {
                    defaults.value(at.key("name"), &mut image.name, Some(name));
                });
            } else {
                let version = previous.and_then(|previous| non_empty(&previous.version)).unwrap_or(DEFAULT_VERSION);
                defaults.value(at.key("version"), &mut self.version, Some(version));
            }
        }
        defaults.value(at.key("deletionPolicy"), &mut self.deletion_policy, Some(DeletionPolicy::default()));
        defaults.value(at.key("interval"), &mut self.interval, Some(Interval::default()));
    }

    pub(super) fn access(&self) -> Vec<Access> {
        let (at, mut access) = (At::SPEC, Vec::new());
        self.services().access(&mut access);
        let pull_secret = self.image.as_ref().and_then(|image| non_empty(&image.pull_secret));
        access.extend(Access::read_secret(pull_secret, at.key("image").key("pullSecret")));
        for (index, secret) in items(&self.secrets) {
            access.extend(Access::read_secret(secret.name.as_deref(), at.key("secrets").index(index).key("name")));
        }
        for (index, volume) in items(&self.volumes) {
            volume.source.access(at.key("volumes").index(index), &mut access);
        }
        access.extend(Access::own_image(&self.image(), IMAGE_REPOSITORY, at.key("image")));
        let placed = self.placement.first_given();
        let pod_settings = [
            items(&self.init_containers).next().map(|_| "initContainers"),
            self.security_context.as_ref().filter(|given| **given != Default::default()).map(|_| "securityContext"),
            items(&self.node_sets).any(|(_, set)| set.has_pod_settings()).then_some("nodeSets"),
            placed.as_deref(),
        ];
        access.extend(pod_settings.into_iter().flatten().map(|field| Access::create_pods(at.key(field))));
        access
    }
}
