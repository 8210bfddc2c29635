//! A server's children. A change to the pod template restarts every user's databases: the snapshots guard it.

use plimsoll_crds::couchdb::server::runtime_secret_name;
use serde_json::{Value, json};

use super::{
    Server,
    admins::Admins,
    cluster::Cluster,
    gate,
    identity::{COOKIE_KEY, Identity},
    ini,
    names::{self, *},
};
use crate::engine::{
    children::{Manifest, Resource},
    fragments::{container_port, pod_name_variable, secret_source, service_port},
    workload::{Pods, claim_template, volume_name},
};

const COUCHDB_USER: u32 = 5984;
const HOME: &str = "/tmp";
/// With a pod's name, a key of the ConfigMap. A node that was dead when it was removed does not know that it was.
const RETIRED: &str = "retired.";
const NODE_PORTS: [(&str, u16); 3] = [("epmd", EPMD_PORT), ("erlang", ERLANG_PORT), ("metrics", METRICS_PORT)];

pub fn children(server: &Server, cluster: &Cluster) -> Vec<Manifest> {
    let node_ports = NODE_PORTS.map(|(name, port)| service_port(name, port)).into_iter().collect();
    let headless_service = server.headless_service(&names::headless_service(server), node_ports);
    let mut children = vec![headless_service, server.disruption_budget(), network_policy(server)];
    let secrets = cluster.identity.as_ref().zip(cluster.admins.as_ref());
    children.extend(secrets.map(|(identity, admins)| runtime_secret(server, identity, admins)));

    let Some(transport) = &cluster.transport else { return children };
    let (tls_secret, certificate) = (transport.secret(), transport.certificate().unwrap_or_default());
    let (scheme, client_port) = transport.client_port();
    children.push(server.client_service(server.spec.service.as_ref(), json!([service_port(scheme, client_port)])));
    let mut files = json!({"settings.ini": ini::settings(server, tls_secret.is_some()), "vm.args": vm_args()});
    let start_up_files = format!("{}{}{certificate}", files["settings.ini"], files["vm.args"]);
    for node in cluster.nodes.iter().filter(|node| node.is_retired) {
        files[format!("{RETIRED}{}", node.pod)] = "".into();
    }
    children.push(Manifest::new(Resource::ConfigMap, config_map(server), json!({"data": files})));
    let identity = cluster.identity.as_ref().filter(|_| secrets.is_some() || cluster.has_runtime_secret);
    children.extend(identity.map(|identity| stateful_set(server, cluster.size, identity, tls_secret, &start_up_files)));
    children
}

/// Whoever reaches the Erlang ports and has the cookie can run any code on the node.
fn network_policy(server: &Server) -> Manifest {
    let ports = |ports: &[u16]| Value::from_iter(ports.iter().map(|port| json!({"port": port, "protocol": "TCP"})));
    let own_pods = json!({"matchLabels": server.labels()});
    let ingress = json!([
        {"ports": ports(&[HTTP_PORT, HTTPS_PORT, METRICS_PORT])},
        {"ports": ports(&[EPMD_PORT, ERLANG_PORT]), "from": [{"podSelector": own_pods}]},
    ]);
    let spec = json!({"podSelector": own_pods, "policyTypes": ["Ingress"], "ingress": ingress});
    Manifest::with_spec(Resource::NetworkPolicy, server.name(), spec)
}

fn vm_args() -> String {
    [
        &format!("-kernel inet_dist_listen_min {ERLANG_PORT}"),
        &format!("-kernel inet_dist_listen_max {ERLANG_PORT}"),
        "-kernel prevent_overlapping_partitions false",
        "-kernel error_logger silent",
        "-sasl sasl_error_logger false",
        "+Bd -noinput",
        // Busy waiting would spend the CPU quota on nothing.
        "+sbwt none +sbwtdcpu none +sbwtdio none",
        "+SDio 16 +zdbbl 32768",
        // Erlang would otherwise size its port table from the open-file limit, which can cost gigabytes.
        "+Q 65536",
        "",
    ]
    .join("\n")
}

fn runtime_secret(server: &Server, identity: &Identity, admins: &Admins) -> Manifest {
    let entries = identity.entries().into_iter().chain([("secrets.ini", ini::secrets(identity, admins))]);
    Manifest::secret(runtime_secret_name(server.name()), entries)
}

/// The official entry point needs a writable root, so this replaces it.
///
/// Erlang refuses a cookie that the group can read, as `fsGroup` makes a mounted one.
fn start_script(writable_ini: &str) -> String {
    let restore_gate = gate::restore_script(writable_ini, &format!("{SETTINGS_DIRECTORY}/{RETIRED}$POD_NAME"));
    format!(
        r#"set -e
rm -f {HOME}/.erlang.cookie
(umask 077 && cat {SECRETS_DIRECTORY}/{COOKIE_KEY} >{HOME}/.erlang.cookie)
{restore_gate}
exec /opt/couchdb/bin/couchdb
"#
    )
}

fn container(server: &Server, has_tls: bool) -> Value {
    let writable_ini = format!("{DATA_DIRECTORY}/node.ini");
    let ini_files = format!(
        "/opt/couchdb/etc/default.ini {SETTINGS_DIRECTORY}/settings.ini {SECRETS_DIRECTORY}/secrets.ini {writable_ini}"
    );
    let ports = [("http", HTTP_PORT)].into_iter().chain(has_tls.then_some(("https", HTTPS_PORT))).chain(NODE_PORTS);
    let read_only = |name: &str, path: &str| json!({"name": name, "mountPath": path, "readOnly": true});
    json!({
        "name": "couchdb",
        "image": server.spec.image(),
        "command": ["sh", "-c", start_script(&writable_ini)],
        "env": [
            pod_name_variable(),
            {"name": "HOME", "value": HOME},
            {"name": "ERL_FLAGS", "value": format!("-name {}", node(server, "$(POD_NAME)"))},
            {"name": "COUCHDB_ARGS_FILE", "value": format!("{SETTINGS_DIRECTORY}/vm.args")},
            {"name": "COUCHDB_INI_FILES", "value": ini_files},
        ],
        "ports": ports.map(|(name, port)| container_port(name, port)).collect::<Value>(),
        "startupProbe": {"tcpSocket": {"port": HTTP_PORT}, "periodSeconds": 1, "failureThreshold": 600},
        "livenessProbe": {"tcpSocket": {"port": HTTP_PORT}, "periodSeconds": 10, "timeoutSeconds": 5, "failureThreshold": 6},
        "readinessProbe": {"httpGet": {"path": "/_up", "port": HTTP_PORT}, "periodSeconds": 3, "timeoutSeconds": 3},
        // Serves on while the Service forgets the pod.
        "lifecycle": {"preStop": {"sleep": {"seconds": 3}}},
        "volumeMounts": [
            {"name": volume_name(0), "mountPath": DATA_DIRECTORY},
            {"name": "home", "mountPath": HOME},
            read_only("settings", SETTINGS_DIRECTORY),
            read_only("secrets", SECRETS_DIRECTORY),
            has_tls.then(|| read_only("tls", TLS_DIRECTORY)),
        ],
    })
}

fn stateful_set(
    server: &Server,
    size: usize,
    identity: &Identity,
    tls_secret: Option<&str>,
    start_up_files: &str,
) -> Manifest {
    let secret = |volume: &str, name: &str, keys: [&str; 2]| json!({"name": volume, "secret": secret_source(name, &keys.map(|key| (key, key)))});
    let pod = server.pod_template(Pods {
        user: COUCHDB_USER,
        container: container(server, tls_secret.is_some()),
        volumes: json!([
            {"name": "home", "emptyDir": {}},
            {"name": "settings", "configMap": {"name": config_map(server)}},
            secret("secrets", &runtime_secret_name(server.name()), [COOKIE_KEY, "secrets.ini"]),
            tls_secret.map(|name| secret("tls", name, ["tls.crt", "tls.key"])),
        ]),
        start_up_files,
        default_requests: &[("cpu", "100m"), ("memory", "256Mi")],
        pinned_to: server.spec.node_name.as_deref(),
        resources: server.spec.resources.as_ref(),
        template: server.spec.pod_template.as_ref(),
    });
    let storage = server.spec.storage.as_ref();
    let claim = json!({
        "accessModes": ["ReadWriteOnce"],
        "storageClassName": storage.and_then(|storage| storage.storage_class_name.as_ref()),
        "resources": {"requests": {"storage": storage.and_then(|storage| storage.size.as_ref()?.text())}},
    });
    let claims = [claim_template(0, claim, identity.claim_notes())];
    server.stateful_set(server.name(), size, &names::headless_service(server), &claims, pod)
}
