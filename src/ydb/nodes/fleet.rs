//! An object's pods, as the cache has them.

use std::net::IpAddr;

use plimsoll_crds::ydb::Nodes;

use crate::engine::{Pass, children::Resource, workload::Members};

pub struct Fleet {
    /// The names of the pods that the spec asks for.
    pub pods: Vec<String>,
    /// The addresses of those that are ready.
    pub addresses: Vec<IpAddr>,
    /// What the first of the others is doing.
    trouble: Option<String>,
    /// Whether every StatefulSet exists.
    pub is_prepared: bool,
    /// Whether every pod has its StatefulSet's latest settings.
    is_current: bool,
}

impl Fleet {
    pub fn none() -> Self {
        Self { pods: Vec::new(), addresses: Vec::new(), trouble: None, is_prepared: true, is_current: true }
    }

    pub fn observe<Own>(spec: &Nodes<Own>, pass: &Pass) -> Self {
        let mut fleet = Self::none();
        for group in spec.groups(&pass.owner.name) {
            let set = pass.child(Resource::StatefulSet, &group.name).and_then(|set| set.facts.stateful_set());
            let revision = set.and_then(|set| set.revision.as_ref());
            fleet.is_prepared &= set.is_some();
            for member in Members::new(pass, &group.name).first(group.size) {
                fleet.is_current &= member.facts().is_some_and(|pod| pod.revision.as_ref() == revision);
                match member.address().filter(|_| member.is_ready()) {
                    Some(address) => fleet.addresses.push(address),
                    None => drop(fleet.trouble.get_or_insert_with(|| member.describe())),
                }
                fleet.pods.push(member.name);
            }
        }
        fleet
    }

    pub fn is_whole(&self) -> bool {
        self.trouble.is_none()
    }

    /// Whether every pod is ready, and none is about to be replaced.
    pub fn is_settled(&self) -> bool {
        self.is_whole() && self.is_current
    }

    /// Such as "7/8".
    pub fn ratio(&self) -> String {
        format!("{}/{}", self.addresses.len(), self.pods.len())
    }

    pub fn describe(&self) -> String {
        let trouble = self.trouble.as_ref().map(|trouble| format!("; {trouble}")).unwrap_or_default();
        format!("{} of {} nodes are ready{trouble}", self.addresses.len(), self.pods.len())
    }
}
