//! A namespace's objects, saved and brought back as Velero does it: with new uids, and no owner references or status.

use serde_json::{Value, json};

use super::{Namespace, equal, eventually, kubectl};

/// In Velero's order.
const CHILDREN: &str = "persistentvolumeclaims,secrets,configmaps,pods,replicasets,services,controllerrevisions,\
                        deployments,jobs,networkpolicies,poddisruptionbudgets,statefulsets";

pub struct Snapshot {
    labels: Value,
    pub parents: Vec<Value>,
    pub children: Vec<Value>,
}

#[derive(Clone, Copy, Debug)]
pub enum Order {
    /// Claims and Secrets, then Plimsoll's objects, then the rest.
    ParentsFirst,
    ChildrenFirst,
}

impl Snapshot {
    pub fn take(namespace: &Namespace) -> Self {
        let list = |kinds: &str| -> Vec<Value> {
            let mut items = namespace.get(kinds)["items"].take();
            items.as_array_mut().unwrap().drain(..).filter(is_restored).map(strip).collect()
        };
        let labels = namespace.get(&format!("namespace/{}", namespace.name))["metadata"]["labels"].take();
        Self { labels, parents: list("plimsoll"), children: list(CHILDREN) }
    }

    /// Deletes the namespace and makes it again, empty. The volumes keep their data.
    pub fn wipe(&self, namespace: &Namespace) {
        kubectl(&format!("delete namespace {} --wait=false", namespace.name)).ok();
        eventually("the namespace to go", || equal(namespace.exists(&format!("namespace/{}", namespace.name)), false));
        let metadata = json!({"name": namespace.name, "labels": self.labels});
        kubectl("create --filename -")
            .input(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}))
            .ok();
    }

    /// Into the wiped namespace, or another.
    pub fn restore(&self, namespace: &Namespace, order: Order) {
        let is_state = |child: &&Value| child["kind"] == "PersistentVolumeClaim" || child["kind"] == "Secret";
        let (state, rest): (Vec<_>, Vec<_>) = self.children.iter().partition(is_state);
        let parents = self.parents.iter().collect();
        let stages = match order {
            Order::ParentsFirst => [state, parents, rest],
            Order::ChildrenFirst => [state, rest, parents],
        };
        stages.into_iter().for_each(|stage| Self::create(namespace, stage));
    }

    /// What exists already is left as it is.
    pub fn create<'a>(namespace: &Namespace, objects: impl IntoIterator<Item = &'a Value>) {
        let items: Vec<_> = objects.into_iter().collect();
        for claim in items.iter().filter(|item| item["kind"] == "PersistentVolumeClaim") {
            let Some(volume) = claim["spec"]["volumeName"].as_str() else { continue };
            let name = &claim["metadata"]["name"];
            let holder = json!({"namespace": namespace.name, "name": name, "uid": null, "resourceVersion": null});
            namespace.patch(&format!("persistentvolume/{volume}"), json!({"spec": {"claimRef": holder}}));
        }
        if items.iter().any(|item| item["kind"] == "Pod") {
            eventually("the namespace to take pods", || equal(namespace.exists("serviceaccount/default"), true));
        }
        if !items.is_empty() {
            let list = json!({"apiVersion": "v1", "kind": "List", "items": items});
            // The API server wrote these, and to check a List kubectl would load the schema of every kind.
            let errors = namespace
                .kubectl("create --validate=false --filename -")
                .input(list)
                .result()
                .err()
                .unwrap_or_default();
            let is_harmless = |line: &str| line.contains("(AlreadyExists)") || line.starts_with("Warning:");
            assert!(errors.lines().all(is_harmless), "{errors}");
        }
    }
}

/// Velero leaves out what has finished.
fn is_restored(object: &Value) -> bool {
    let status = &object["status"];
    let has_ended = object["kind"] == "Pod" && (status["phase"] == "Succeeded" || status["phase"] == "Failed");
    !has_ended && status["completionTime"].is_null() && object["metadata"]["deletionTimestamp"].is_null()
}

fn strip(mut object: Value) -> Value {
    let kept = ["name", "labels", "annotations", "finalizers"];
    object["metadata"].as_object_mut().unwrap().retain(|key, _| kept.contains(&key.as_str()));
    let mut reset = match object["kind"].as_str().unwrap() {
        "Service" if object["spec"]["clusterIP"] != "None" => json!({"spec": {"clusterIP": null, "clusterIPs": null}}),
        "Pod" => json!({"spec": {"nodeName": null, "priority": null}}),
        "PersistentVolumeClaim" => json!({"metadata": {"annotations": {
            "pv.kubernetes.io/bind-completed": null,
            "pv.kubernetes.io/bound-by-controller": null,
        }}}),
        _ => json!({}),
    };
    reset["status"] = Value::Null;
    json_patch::merge(&mut object, &reset);
    object
}
