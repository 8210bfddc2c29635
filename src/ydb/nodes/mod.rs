//! The pods of a Storage or a Database. A change to what is built here restarts every user's nodes: the snapshots
//! guard it.

mod files;
mod fleet;
mod pod;
mod services;

use plimsoll_crds::{
    Kind,
    common::{Resources, StringMap},
    ydb::{COMPONENT_LABEL, Group, Nodes, Placement, SET_LABEL},
};
use serde_json::{Value, json};

pub use self::{
    files::{CONFIG_FILE, CONFIG_FOLDER, Files, own_configuration},
    fleet::Fleet,
    pod::{Program, YDBD},
};
use crate::engine::{Subject, children::Manifest};

/// Builds the children that both kinds have.
pub struct Builder<'a, K, Own> {
    pub subject: &'a Subject<'a, K>,
    pub spec: &'a Nodes<Own>,
    /// The value of the component label.
    pub component: &'static str,
    /// The Storage whose nodes the configuration's short host names mean.
    pub storage: &'a str,
}

/// What a kind decides about one group of nodes.
pub struct Server<'a> {
    pub container: &'static str,
    /// Shell commands to run before the server.
    pub preparation: Option<String>,
    /// The arguments that follow the common ones.
    pub arguments: Vec<String>,
    pub resources: Option<&'a Resources>,
    pub claims: Vec<Value>,
    pub mounts: Vec<Value>,
    pub devices: Vec<Value>,
    pub volumes: Vec<Value>,
}

pub fn grpc_service(object: &str) -> String {
    format!("{object}-grpc")
}

pub fn interconnect_service(object: &str) -> String {
    format!("{object}-interconnect")
}

impl<K: Kind, Own> Builder<'_, K, Own> {
    /// Selects the nodes, and not the pods of a Job.
    fn selector(&self) -> StringMap {
        let mut labels = self.subject.labels();
        labels.insert(COMPONENT_LABEL.into(), self.component.into());
        labels
    }

    pub fn stateful_set(&self, group: &Group<Own>, server: &Server, files: &Files) -> Manifest {
        let placement = group.set.map(|set| &set.placement).unwrap_or(&Placement::default()).over(&self.spec.placement);
        let mut selector = self.selector();
        selector.insert(SET_LABEL.into(), group.name.clone());
        let pod = self.server_pod(server, &placement, &selector, files);
        let replicas = if self.spec.is_paused() { 0 } else { group.size };
        let service = interconnect_service(self.subject.name());
        let mut set = self.subject.stateful_set(&group.name, replicas, &service, &server.claims, pod);
        set.object["spec"]["selector"]["matchLabels"] = json!(selector);
        let own = |map: fn(&plimsoll_crds::ydb::NodeSet<Own>) -> &Option<StringMap>| group.set.map_or(&None, map);
        decorate(
            set,
            [&placement.additional_labels, own(|set| &set.labels)],
            [&placement.additional_annotations, own(|set| &set.annotations)],
        )
    }
}

/// Adds the user's labels and annotations to a child.
pub fn decorate<const N: usize>(
    mut child: Manifest,
    labels: [&Option<StringMap>; N],
    annotations: [&Option<StringMap>; N],
) -> Manifest {
    for (field, maps) in [("labels", labels), ("annotations", annotations)] {
        for (key, value) in maps.into_iter().flatten().flatten() {
            child.object["metadata"][field][key] = value.as_str().into();
        }
    }
    child
}
