//! Each controller gets a namespace with the same objects. No pod can be scheduled, so the test sets their status.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::{differences, manifest, manifests_in, start};
use crate::harness::{Namespace, eventually};

/// Whether one of these is seen depends on timing.
const PASSING_REASONS: [&str; 3] = ["Retrying", "RollingOut", "Updating"];

fn nodes() -> Vec<Value> {
    let users =
        json!({"users": [{"user": "app@10.0.0.1", "password": "é \"quoted\" <😀>"}, {"user": "b", "password": "007"}]});
    let plugins = json!({
        "metrics": {"prometheus": {"host": "0.0.0.0", "port": 9090}},
        "tracing": {"openTelemetry": {"props": {"otel.headers": "a=b", "on": 1.5}}},
    });
    let mut varied = manifest(
        "varied",
        json!({
            "serverVersion": "5.3.2",
            "image": "example.org/proxy:5.3.2",
            "imagePullSecrets": [{"name": "registry"}],
            "selector": {"matchLabels": {"app": "sql"}, "matchExpressions": [{"key": "app", "operator": "Exists"}]},
            "serviceType": "NodePort",
            "portBindings": [
                {"name": "sql", "containerPort": 3308, "servicePort": 3306, "hostIP": "10.0.0.1"},
                {"name": "again", "containerPort": 3308, "servicePort": 3307},
            ],
            "storageNodeConnector": {"type": "mysql", "version": "8.0.30", "image": "example.org/d:8", "path": "/$(A).jar"},
            "probes": {"readinessProbe": {"httpGet": {"port": "metrics"}}, "livenessProbe": {"exec": {"command": ["true"]}}},
            "resources": {"requests": {"cpu": 0.5}},
            "env": [{"name": "TZ", "value": "UTC"}, {"name": "IP", "valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}}],
            "bootstrap": {
                "serverConfig": {"authority": users, "props": {"sql-show": true, "cdc-server-port": "33071"}},
                "agentConfig": {"plugins": plugins},
            },
        }),
    );
    varied["metadata"]["annotations"] =
        json!({"prometheus.io/scrape": "true", "computenode.shardingsphere.org/logback": "<configuration/>"});
    let repository = json!({"type": "Etcd", "props": {"server-lists": "http://etcd.data:2379", "namespace": "a"}});
    let idle = json!({
        "replicas": 0,
        "storageNodeConnector": {
            "type": "mysql", "version": "8.4.0", "repositoryUrl": "http://maven.example.org/a/", "sha256": "0a".repeat(32),
        },
        "bootstrap": {
            "serverConfig": {"authority": users, "mode": {"type": "Cluster", "repository": repository}},
            "logbackConfig": "<configuration debug=\"true\"/>",
            "agentConfig": {},
        },
    });
    let mut nodes = vec![varied, manifest("idle", idle), manifest("paused", json!({"suspend": true}))];
    nodes.extend(manifests_in("examples/shardingsphere").into_iter().map(|(example, _)| example));
    for node in &mut nodes {
        node["spec"]["resources"]["limits"]["example.org/absent"] = 1.into();
    }
    nodes
}

/// With one key on all sides, the checksums can be compared too.
fn checksum_key(node: &Value) -> Value {
    let name = node["metadata"]["name"].as_str().unwrap();
    let labels = json!({
        "app.kubernetes.io/managed-by": "plimsoll",
        "app.kubernetes.io/name": "shardingsphere",
        "app.kubernetes.io/instance": name,
        "plimsoll.dev/kind": "ComputeNode",
    });
    let metadata = json!({"name": format!("{name}-checksum-key"), "labels": labels});
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": {"key": name}})
}

/// Keeps of an identifier or a time only that it is there.
fn mask(value: &mut Value) {
    const UNIQUE: &str = "uid creationTimestamp resourceVersion generation namespace lastTransitionTime clusterIP \
                          clusterIPs nodePort plimsoll.dev/hash kubectl.kubernetes.io/last-applied-configuration";
    match value {
        Value::Array(items) => items.iter_mut().for_each(mask),
        Value::Object(members) => members.iter_mut().for_each(|(key, member)| match member.as_str() {
            _ if UNIQUE.split(' ').any(|unique| unique == key) => *member = "masked".into(),
            Some(spec) if key == "acceptedSpec" => *member = serde_json::from_str(spec).unwrap(),
            Some(message) if key == "message" => *member = without_pod_names(message).into(),
            _ => mask(member),
        }),
        _ => {}
    }
}

/// The scheduler's own words go too, since they count the Nodes.
fn without_pod_names(message: &str) -> String {
    let clauses = message.split("; ").map(|clause| match clause.strip_prefix("pod ") {
        Some(rest) => rest.split(": ").nth(1).unwrap_or(rest),
        None => clause,
    });
    Vec::from_iter(clauses).join("; ")
}

/// Every object that a controller writes, by its kind and name.
fn written(namespace: &Namespace) -> Value {
    let mut all = json!({"events": {}});
    let mut listed = namespace.get("computenodes,secrets,services,pdb,deployments,events");
    let mut generated = None;
    for mut object in listed["items"].as_array_mut().unwrap().drain(..) {
        let text = |pointer| object.pointer(pointer).and_then(Value::as_str).unwrap_or_default().to_owned();
        let (kind, name) = (text("/kind"), text("/metadata/name"));
        if kind == "Event" {
            if text("/involvedObject/kind") == "ComputeNode" && !PASSING_REASONS.contains(&&*text("/reason")) {
                all["events"][[text("/involvedObject/name"), text("/type"), text("/reason")].join(" ")] = true.into();
            }
            continue;
        }
        for (_, data) in object.get_mut("data").and_then(Value::as_object_mut).into_iter().flatten() {
            *data = String::from_utf8(BASE64_STANDARD.decode(data.as_str().unwrap()).unwrap()).unwrap().into();
        }
        if name == "orders-proxy-credentials" {
            generated = object["data"]["password"].as_str().map(str::to_owned);
        }
        if kind == "Deployment" && name == "orders-proxy" {
            object["spec"]["template"]["metadata"]["annotations"]["plimsoll.dev/settings"] = "masked".into();
        }
        if kind != "ComputeNode" {
            object["status"] = Value::Null;
        }
        mask(&mut object);
        all[format!("{kind}/{name}")] = object;
    }
    let Some(password) = generated else { return all };
    all.to_string().replace(&password, &format!("{} generated characters", password.len())).parse().unwrap()
}

#[test]
fn it_writes_the_same_children_status_and_events() {
    let (ours, _operator) = Namespace::with_own_operator("baseline-plimsoll");
    let theirs = [ours.sibling("baseline-default"), ours.sibling("baseline-tuned")];
    let _processes = [(&theirs[0].name, ""), (&theirs[1].name, "--tuned")]
        .map(|(name, flag)| start(&format!("--no-webhooks --namespace {name} --watch-namespace {name} {flag}")));
    let everywhere = |step: &dyn Fn(&Namespace)| theirs.iter().chain([&ours]).for_each(step);
    let await_same = |expected: &[(&str, &str, &str)]| {
        for (name, reason, part) in expected {
            everywhere(&|namespace| _ = namespace.object("computenode", name).await_reason(reason, part));
        }
        eventually("the same objects", || {
            let wanted = written(&ours);
            let found = theirs.iter().flat_map(|namespace| differences(&namespace.name, &wanted, &written(namespace)));
            Some(Vec::from_iter(found).join("\n")).filter(|found| !found.is_empty()).map_or(Ok(wanted), Err)
        })
    };
    let list = |items: Vec<Value>| json!({"apiVersion": "v1", "kind": "List", "items": items});

    everywhere(&|namespace| _ = namespace.apply(list(nodes().iter().map(checksum_key).collect())).ok());
    everywhere(&|namespace| _ = namespace.apply(list(nodes())).ok());
    let first = await_same(&[
        ("varied", "PodsPending", "cannot be scheduled"),
        ("orders-proxy", "PodsPending", "cannot be scheduled"),
        ("shop-proxy", "SecretMissing", "shop-login"),
        ("paused", "Suspended", ""),
        ("idle", "Serving", "scaled to zero"),
    ]);
    assert_eq!(first["Secret/orders-proxy-credentials"]["data"]["password"], "48 generated characters");

    everywhere(&|namespace| {
        namespace.put_secret("shop-login", json!({"password": "delivered late"}));
        namespace.patch("computenode/varied", json!({"spec": {"env": null, "storageNodeConnector": null}}));
        namespace.patch("deployment/idle", json!({"spec": {"strategy": {"rollingUpdate": {"maxSurge": 3}}}}));
        namespace.kubectl("delete service/idle --wait=false").ok();
        let pod = namespace.kubectl("get pods --selector app.kubernetes.io/instance=orders-proxy --output name").ok();
        let ready = json!({"status": {"conditions": [{"type": "Ready", "status": "True"}]}});
        namespace.kubectl(&format!("patch {pod} --subresource status --patch")).arg(ready).ok();
    });
    let second = await_same(&[
        ("varied", "RollingOut", "1 of 2 pods"),
        ("orders-proxy", "Serving", "1 of 1 pods ready"),
        ("shop-proxy", "PodsPending", "cannot be scheduled"),
    ]);
    assert_eq!(second["Deployment/shop-proxy"]["spec"]["replicas"], 3);
    eventually("the repairs", || {
        let last = await_same(&[]);
        let surge = &last["Deployment/idle"]["spec"]["strategy"]["rollingUpdate"]["maxSurge"];
        let is_repaired = surge == "25%" && last["events"]["idle Warning ChildRestored"] == true;
        (is_repaired && last["Service/idle"].is_object()).then_some(()).ok_or_else(|| last["events"].to_string())
    });
}
