//! A ComputeNode's children.

use plimsoll_crds::{
    common::{StringMap, Table},
    shardingsphere::{METRICS_PORT_NAME, PortBinding, checksum_secret_name, config_secret_name},
};
use serde_json::{Value, json};

use super::{
    Node,
    config::{self, ChecksumKey, Files},
    pod,
};
use crate::engine::{
    children::{Manifest, Resource},
    fragments::held,
};

pub fn children(node: &Node, key: Option<&ChecksumKey>, files: Option<&Files>) -> Vec<Manifest> {
    let (key_secret, config_secret) = (checksum_secret_name(node.name()), config_secret_name(node.name()));
    vec![
        match key {
            Some(key) => Manifest::secret(key_secret, [(ChecksumKey::ENTRY, key.0.clone())]),
            None => held(Resource::Secret, &key_secret),
        },
        match files.filter(|files| !files.are_held) {
            Some(files) => {
                Manifest::secret(config_secret, files.by_name.iter().map(|(name, text)| (&**name, text.clone())))
            }
            None => held(Resource::Secret, &config_secret),
        },
        service(node),
        node.disruption_budget(),
        match key.zip(files) {
            Some((key, files)) => deployment(node, key, files),
            None => held(Resource::Deployment, node.name()),
        },
    ]
}

/// The selector's labels and Plimsoll's own, so that a stranger's pod with the former gets no traffic.
pub fn pod_labels(node: &Node) -> StringMap {
    let given = node.spec.selector.iter().flat_map(|selector| &selector.match_labels).flat_map(Table::iter);
    given.map(|(key, value)| (key.into(), value.to_string())).chain(node.labels()).collect()
}

/// The agent's port, unless a binding leads there already.
pub fn metrics_binding(node: &Node) -> Option<PortBinding> {
    let port = config::agent(node)?.prometheus()?.port;
    let name = Some(METRICS_PORT_NAME.into());
    let is_bound = node.spec.bindings().iter().any(|binding| binding.container_port == port);
    (!is_bound).then(|| PortBinding { name, container_port: port, service_port: port, ..PortBinding::default() })
}

/// A node port that is left out stays as Kubernetes allocated it.
pub fn service(node: &Node) -> Manifest {
    let port = |binding: &PortBinding| {
        json!({
            "name": binding.name(),
            "protocol": "TCP",
            "port": binding.service_port,
            "targetPort": binding.container_port,
            "nodePort": binding.node_port(),
        })
    };
    let ports: Value = node.spec.bindings().iter().chain(&metrics_binding(node)).map(port).collect();
    let spec = json!({"type": node.spec.service_type(), "selector": pod_labels(node), "ports": ports});
    Manifest::with_spec(Resource::Service, node.name(), spec)
}

fn deployment(node: &Node, key: &ChecksumKey, files: &Files) -> Manifest {
    // Several Standalone pods would each have their own rules, and generate the same keys.
    let most_replicas = if files.are_for_cluster() { i64::MAX } else { 1 };
    let expressions = node.spec.selector.as_ref().and_then(|selector| selector.match_expressions.as_ref());
    let mut spec = json!({
        "replicas": node.spec.replica_count().min(most_replicas),
        "selector": {"matchLabels": pod_labels(node), "matchExpressions": expressions.filter(|tests| !tests.is_empty())},
        // No pod stops before its successor is ready, so a configuration that cannot start takes nothing down.
        "strategy": {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": "25%", "maxUnavailable": 0}},
    });
    spec["template"] = pod::template(node, &key.checksum(&json!(files.by_name).to_string()));
    Manifest::with_spec(Resource::Deployment, node.name(), spec)
}
