//! The proxy's pod. A change here restarts every user's proxies on an upgrade: the snapshots guard it.

use plimsoll_crds::{
    common::PodTemplate,
    shardingsphere::{Connector, HEAP_VARIABLE, PortBinding, Version, config_secret_name},
};
use serde_json::{Value, json};

use super::{
    ANNOTATIONS, Node, build,
    config::{self, AGENT_FILE},
};
use crate::engine::{fragments::secret_source, workload::Pods};

const HOME: &str = "/opt/shardingsphere-proxy";
/// The official image names no user, and its files can be read by any.
const USER: u32 = 65532;
const DRIVER_FOLDER: &str = "/plimsoll";
/// The first release whose start script loads the agent when asked to.
const WITH_AGENT_FLAG: Version = Version(5, 4, 1);

/// Takes the address, the file and perhaps its SHA-256. The official images have curl or wget, depending on their base.
const DOWNLOAD: &str = r#"set -e
if command -v curl >/dev/null; then curl -fsSL --max-time 300 -o "$2" "$1"; else wget -q -T 300 -O "$2" "$1"; fi
[ -z "$3" ] || echo "$3  $2" | sha256sum -c -
"#;

/// Takes the agent's folder, and then the command. As with the flag, an image with no agent starts without.
const LOAD_AGENT: &str = r#"for jar in "$1"/shardingsphere-agent*.jar; do
  [ -f "$jar" ] && export JAVA_TOOL_OPTIONS="$JAVA_TOOL_OPTIONS -javaagent:$jar" && break
done
shift
exec "$@"
"#;

pub fn template(node: &Node, checksum: &str) -> Value {
    let passed_on = ANNOTATIONS.iter().skip(2).filter_map(|key| Some((key.to_string(), node.annotation(key)?.into())));
    let given = PodTemplate {
        labels: Some(build::pod_labels(node)),
        annotations: Some(passed_on.collect()),
        ..node.spec.pod_template()
    };
    let driver = node.spec.storage_node_connector.as_ref().and_then(|connector| driver(node, connector));
    let jar = driver.as_ref().map(|(jar, _)| jar.as_str());
    let mut template = node.pod_template(Pods {
        user: USER,
        container: container(node, jar),
        volumes: json!([
            {"name": "config", "secret": secret_source(&config_secret_name(node.name()), &[])},
            {"name": "logs", "emptyDir": {}},
            {"name": "tmp", "emptyDir": {}},
            jar.map(|_| json!({"name": "driver", "emptyDir": {}})),
        ]),
        start_up_files: checksum,
        default_requests: &[("cpu", "250m"), ("memory", "768Mi")],
        pinned_to: None,
        resources: node.spec.resources.as_ref(),
        template: Some(&given),
    });
    if let Some((_, mut fetch)) = driver {
        // The same resources add nothing to the pod's, and satisfy a quota that the proxy's do.
        for field in ["resources", "securityContext"] {
            fetch[field] = template["spec"]["containers"][0][field].clone();
        }
        template["spec"]["initContainers"] = json!([fetch]);
    }
    template
}

fn container(node: &Node, driver: Option<&str>) -> Value {
    let port = |binding: &PortBinding| {
        let host = binding.host_ip.as_ref().filter(|address| !address.is_empty());
        json!({"name": binding.name(), "containerPort": binding.container_port, "protocol": "TCP", "hostIP": host})
    };
    let metrics = build::metrics_binding(node);
    // Single files, so that the rest of the image's folder stays visible.
    let file = |volume: &str, folder: &str, name: &str| json!({"name": volume, "mountPath": format!("{HOME}/{folder}/{name}"), "subPath": name, "readOnly": true});
    let probes = node.spec.probes.clone().unwrap_or_default();
    json!({
        "name": "shardingsphere-proxy",
        "image": node.spec.image(),
        "command": command(node),
        "env": env(node),
        "ports": node.spec.container_ports().chain(&metrics).map(port).collect::<Value>(),
        "startupProbe": probes.startup_probe,
        "readinessProbe": probes.readiness_probe,
        "livenessProbe": probes.liveness_probe,
        // Long enough for the Service to stop sending it new connections.
        "lifecycle": {"preStop": {"sleep": {"seconds": 3}}},
        "volumeMounts": [
            {"name": "config", "mountPath": format!("{HOME}/conf"), "readOnly": true},
            {"name": "logs", "mountPath": format!("{HOME}/logs")},
            {"name": "tmp", "mountPath": "/tmp"},
            config::agent(node).map(|_| file("config", "agent/conf", AGENT_FILE)),
            driver.map(|jar| file("driver", "ext-lib", jar)),
        ],
    })
}

/// The image's own entry point is a shell line, which drops arguments and may keep SIGTERM from the JVM.
fn command(node: &Node) -> Vec<String> {
    let start = [format!("{HOME}/bin/start.sh"), "-p".into(), node.spec.sql_port().to_string()];
    match (config::is_agent_on(node), node.spec.is_at_least(WITH_AGENT_FLAG)) {
        (false, _) => start.into(),
        (true, true) => start.into_iter().chain(["-g".into()]).collect(),
        (true, false) => script(LOAD_AGENT, [format!("{HOME}/agent")].into_iter().chain(start)),
    }
}

fn env(node: &Node) -> Value {
    let own =
        [("IS_DOCKER", "true")].into_iter().chain(node.spec.is_heap_unbounded().then_some((HEAP_VARIABLE, "-Xmx1g")));
    let given = node.spec.env().iter().map(|variable| json!(variable));
    own.map(|(name, value)| json!({"name": name, "value": value})).chain(given).collect()
}

/// The jar's name, and the container that puts it in place.
fn driver(node: &Node, connector: &Connector) -> Option<(String, Value)> {
    let (folder, jar) = connector.artifact();
    let target = format!("{DRIVER_FOLDER}/{jar}");
    let (image, command) = match (&connector.image, &connector.repository_url) {
        (Some(image), _) => {
            let source = connector.path.as_deref().map_or(format!("/{jar}"), literal);
            (image.clone(), vec!["cp".into(), source, target])
        }
        (None, Some(repository)) => {
            // As it was parsed for the rules, which another parser might read differently in its raw form.
            let repository = url::Url::parse(repository).ok()?;
            let address = format!("{}/{folder}/{jar}", literal(repository.as_str().trim_end_matches('/')));
            (node.spec.image(), script(DOWNLOAD, [address, target].into_iter().chain(connector.sha256.clone())))
        }
        (None, None) => return None,
    };
    let mounts = json!([{"name": "driver", "mountPath": DRIVER_FOLDER}]);
    Some((jar, json!({"name": "mysql-driver", "image": image, "command": command, "volumeMounts": mounts})))
}

fn script(text: &str, arguments: impl Iterator<Item = String>) -> Vec<String> {
    ["sh", "-c", text, "sh"].map(String::from).into_iter().chain(arguments).collect()
}

/// Keeps the kubelet from expanding a `$(NAME)`.
fn literal(text: &str) -> String {
    text.replace('$', "$$")
}
