//! One operator with more objects on each bad server than it has passes at a time.

use std::{fs, net::SocketAddr};

use serde_json::{Value, json};

use super::server::{Manner, Server};
use crate::{
    chaos::{
        rig::{report, tally},
        slice::idle_node,
    },
    harness::{Namespace, Object, OwnOperator, direct, equal, eventually, kubectl},
};

const CONCURRENCY: usize = 2;
const EACH: usize = CONCURRENCY + 1;
/// Each object may hold a reply of a few MiB. A reply that was read to its end would pass any bound.
const MOST_GROWTH_KIB: usize = 96 << 10;

pub struct Case {
    start: Vec<u8>,
    manner: Manner,
    /// What the status must say of it.
    message: &'static str,
}

impl Case {
    pub fn new(start: &[u8], manner: Manner, message: &'static str) -> Self {
        Self { start: start.into(), manner, message }
    }
}

/// `manifest` takes a name and a server's address. The object's `condition` must then be false, and say why.
pub fn besiege<const N: usize>(condition: &str, cases: [Case; N], manifest: impl Fn(&str, SocketAddr) -> Value) {
    let namespace = Namespace::without_operator("hostile");
    kubectl(&format!("label namespace {} --overwrite pod-security.kubernetes.io/enforce=privileged", namespace.name))
        .ok();
    let operator = OwnOperator::new(&namespace);
    operator.start(&format!("--concurrency {CONCURRENCY}"));
    namespace.put_secret("app", json!({"username": "admin", "password": "first-kelp"}));
    namespace.create(idle_node("before")).await_ready();
    let at_first = peak_memory(&namespace);

    // Plimsoll dials no ZooKeeper on the loopback.
    let node = namespace.get("node/lab");
    let host = node["status"]["addresses"][0]["address"].as_str().unwrap();
    let servers = cases.map(|case| (Server::start(host, case.start, case.manner), case.message));
    let confront = |(server, _): &(Server, &str)| {
        Vec::from_iter((0..EACH).map(|number| {
            let name = format!("on-{}-{number}", server.address.port());
            let manifest = manifest(&name, server.address);
            direct::apply(&namespace.name, &manifest, None, false).unwrap();
            namespace.object(manifest["kind"].as_str().unwrap(), &name)
        }))
    };
    let objects = Vec::from_iter(servers.iter().map(confront));
    // Without a `uri`, Plimsoll dials nothing until a pod runs.
    let with_pods = objects.iter().flatten().filter(|object| object.get()["spec"]["uri"].is_null());
    with_pods.for_each(|object| pretend_to_run(object, host));
    for (number, ((server, message), objects)) in servers.iter().zip(objects).enumerate() {
        for object in objects {
            eventually(message, || {
                let found = object.condition(condition);
                let is_named = found["status"] == "False" && found["message"].as_str().unwrap().contains(message);
                is_named.then_some(()).ok_or_else(|| format!("{}: {found}", object.path))
            });
        }
        namespace.create(idle_node(&format!("beside-{number}"))).await_ready();
        eventually("further tries", || equal(server.connections() > 3 * EACH, true));
    }
    let (growth, connections) = (peak_memory(&namespace) - at_first, servers.iter().map(|it| it.0.connections()).sum());
    tally("connections to a hostile database", connections);
    report(&format!("over {connections} connections, the operator's peak memory grew by {} MiB", growth >> 10));
    assert!(growth < MOST_GROWTH_KIB);
}

/// Gives the object's one pod, which no Node takes, the status of a pod that is ready at this address.
fn pretend_to_run(object: &Object, address: &str) {
    let pods = format!("pods --selector app.kubernetes.io/instance={}", object.name);
    let pod = eventually("the pod", || object.namespace.get(&pods)["items"].get(0).cloned().ok_or_else(String::new));
    let container = json!({"name": pod["spec"]["containers"][0]["name"], "started": true, "ready": true});
    let status = json!({
        "podIP": address,
        "conditions": [{"type": "Ready", "status": "True"}],
        "containerStatuses": [container],
    });
    let name = pod["metadata"]["name"].as_str().unwrap();
    object.namespace.patch(&format!("pod/{name} --subresource status"), json!({"status": status}));
}

/// The most memory that the namespace's operator has held, in KiB.
fn peak_memory(namespace: &Namespace) -> usize {
    let flag = format!("--watch-namespace\0{}\0", namespace.name);
    let mut processes = fs::read_dir("/proc").unwrap().map(|entry| entry.unwrap().path());
    let process = processes.find(|path| fs::read_to_string(path.join("cmdline")).is_ok_and(|it| it.contains(&flag)));
    let status = fs::read_to_string(process.expect("the operator has ended").join("status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim_end_matches("kB").trim().parse().unwrap()
}
