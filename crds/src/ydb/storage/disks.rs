//! A node's disks.

use std::collections::BTreeSet;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use crate::{
    At, Findings,
    common::{Quantity, Resources, Scalar, names, rules::REQUIRED, scheduling, spec_struct, validate_choice},
    ydb::{items, non_empty, rules::*},
};

/// Where a `Filesystem` disk is mounted.
pub const DATA_FOLDER: &str = "/data";
/// The file on it that YDB takes for a drive.
pub const DATA_FILE: &str = "/data/pdisk.dat";
const MOST_DISKS: usize = 32;
/// From YDB's system requirements.
const LEAST_BYTES: u64 = 80_000_000_000;

spec_struct! {
    /// A claim for each node, as in a PersistentVolumeClaim's spec.
    pub struct Disk {
        /// `Block`, which appears as `/dev/kikimr_ssd_NN`, or `Filesystem` (the default), which is mounted at `/data`.
        pub volume_mode: String,
        /// Default: `[ReadWriteOnce]`.
        pub access_modes: Vec<String>,
        /// The size, as `requests: {storage: 100Gi}`. Required.
        pub resources: Resources,
        /// The StorageClass. Default: the cluster's default class.
        pub storage_class_name: String,
        /// The labels that a volume must have.
        pub selector: LabelSelector,
    }
}

pub fn device_path(index: usize) -> String {
    format!("/dev/kikimr_ssd_{index:02}")
}

impl Disk {
    pub fn is_block(&self) -> bool {
        self.volume_mode.as_deref() == Some("Block")
    }

    pub fn size(&self) -> Option<&Scalar> {
        self.resources.as_ref()?.requests.as_ref()?.get("storage")
    }

    fn access_modes(&self) -> BTreeSet<&str> {
        let given: BTreeSet<_> = self.access_modes.iter().flatten().map(String::as_str).collect();
        if given.is_empty() { ["ReadWriteOnce"].into() } else { given }
    }

    /// Whether the two ask for the same claim, however they are spelt.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|disk| {
            let size = disk.size().and_then(Quantity::of);
            (disk.is_block(), size, disk.access_modes(), &disk.storage_class_name, &disk.selector)
        });
        own == other
    }

    fn validate(&self, at: At, findings: &mut Findings) {
        if let Some(mode) = &self.volume_mode {
            validate_choice(mode, &["Block", "Filesystem"], at.key("volumeMode"), findings);
        }
        for (index, mode) in items(&self.access_modes) {
            let modes = ["ReadWriteOnce", "ReadWriteOncePod", "ReadWriteMany"];
            validate_choice(mode, &modes, at.key("accessModes").index(index), findings);
        }
        let modes = self.access_modes();
        if modes.len() > 1 && modes.contains("ReadWriteOncePod") {
            findings.add(DISKS_INVALID, at.key("accessModes"), "ReadWriteOncePod goes with no other mode", "keep one");
        }
        scheduling::validate_selector(self.selector.as_ref(), at.key("selector"), findings);
        if let Some(class) = non_empty(&self.storage_class_name) {
            names::validate_object_name(class, at.key("storageClassName"), findings);
        }
        let resources = at.key("resources");
        let requests = resources.key("requests");
        match self.size() {
            Some(size) => drop(Quantity::validate_size(size, requests.key("storage"), findings)),
            None => findings.add(REQUIRED, requests.key("storage"), "the disk has no size", "write one such as 100Gi"),
        }
        if self.size().and_then(Quantity::of).is_some_and(|size| (1..LEAST_BYTES).contains(&size.whole())) {
            let message = "YDB cannot use a disk below 80 GB properly, and the size cannot change later";
            findings.add(DISK_SMALL, requests.key("storage"), message, "write 80Gi or more");
        }
        let amounts = self.resources.iter().flat_map(|given| [&given.requests, &given.limits]).flatten().flatten();
        if amounts.count() > usize::from(self.size().is_some()) {
            findings.add(DISKS_INVALID, resources, "a disk has a size and nothing else", "keep only requests.storage");
        }
    }
}

pub(super) fn paths(disks: &[Disk]) -> Vec<String> {
    let path = |(index, disk): (usize, &Disk)| if disk.is_block() { device_path(index) } else { DATA_FILE.into() };
    disks.iter().take(MOST_DISKS).enumerate().map(path).collect()
}

pub(super) fn validate(disks: &[Disk], at: At, findings: &mut Findings) {
    if disks.len() > MOST_DISKS {
        let message = format!("a node has {} disks", disks.len());
        return findings.add(DISKS_INVALID, at, message, format!("use at most {MOST_DISKS}"));
    }
    for (index, disk) in disks.iter().enumerate() {
        disk.validate(at.index(index), findings);
    }
    for (index, _) in disks.iter().enumerate().filter(|(_, disk)| !disk.is_block()).skip(1) {
        let message = format!("an earlier Filesystem disk is already mounted at {DATA_FOLDER}");
        findings.add(DISKS_INVALID, at.index(index).key("volumeMode"), message, "write Block");
    }
}
