//! Pieces of manifests that every system writes alike. A change here restarts every user's pods.

use serde_json::{Value, json};

use super::children::{Manifest, Resource};

/// Stands for a child that cannot be built now, so that it is neither changed nor pruned.
pub fn held(resource: Resource, name: &str) -> Manifest {
    Manifest::new(resource, name, json!({})).held()
}

pub fn container_port(name: &str, port: impl Into<i64>) -> Value {
    json!({"name": name, "containerPort": port.into(), "protocol": "TCP"})
}

/// It finds the container's port by name, so during a roll only the pods that have such a port get traffic.
pub fn service_port(name: &str, port: impl Into<i64>) -> Value {
    json!({"name": name, "port": port.into(), "protocol": "TCP", "targetPort": name})
}

/// The variable `POD_NAME`.
pub fn pod_name_variable() -> Value {
    json!({"name": "POD_NAME", "valueFrom": {"fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.name"}}})
}

/// A volume's `secret`, which the pod's group alone may read. `files` pairs keys with file names; none means all keys.
pub fn secret_source(name: &str, files: &[(&str, &str)]) -> Value {
    let items: Vec<_> = files.iter().map(|(key, path)| json!({"key": key, "path": path})).collect();
    json!({"secretName": name, "items": (!items.is_empty()).then_some(items), "defaultMode": 0o440})
}
