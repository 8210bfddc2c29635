//! The pods that run `ydbd`.

use plimsoll_crds::{
    Kind,
    common::{PodTemplate, Reference, Resources, StringMap},
    ydb::{INTERCONNECT_PORT, Placement, STATUS_PORT, Services, config_secret_name},
};
use serde_json::{Value, json};

use super::{
    Builder, CONFIG_FILE, CONFIG_FOLDER, Files, Server, files::CA_BUNDLE_FILE, interconnect_service, services::ports,
};
use crate::engine::{
    fragments::{container_port, pod_name_variable, secret_source},
    workload::{Pods, resources},
};

pub const YDBD: &str = "/opt/ydb/bin/ydbd";
const YDB_USER: u32 = 999;
/// Owns block devices.
const DISK_GROUP: u32 = 6;
const WEB_CERTIFICATE: &str = "/tmp/web.pem";
const TRUST_FOLDER: &str = "/etc/ssl/certs";

/// A container, less what every one that runs `ydbd` has.
pub struct Program<'a> {
    pub container: Value,
    pub mounts: Vec<Value>,
    pub volumes: Vec<Value>,
    pub resources: Option<&'a Resources>,
    pub default_requests: &'a [(&'a str, &'a str)],
    pub start_up_text: &'a str,
}

impl Program<'_> {
    /// `volume` is a pod's volume, less its name.
    pub fn mount(&mut self, name: &str, path: &str, mut volume: Value) {
        volume["name"] = name.into();
        self.volumes.push(volume);
        self.mounts.push(json!({"name": name, "mountPath": path}));
    }
}

impl<K: Kind, Own> Builder<'_, K, Own> {
    pub fn pod(&self, mut program: Program, placement: &Placement, labels: &StringMap) -> Value {
        let config = secret_source(&config_secret_name(self.subject.name()), &[]);
        program.mount("ydb-config", CONFIG_FOLDER, json!({"secret": config}));
        program.mount("ydb-tmp", "/tmp", json!({"emptyDir": {}}));
        program.container["image"] = self.spec.image().into();
        program.container["volumeMounts"] = program.mounts.into();

        let (image, given) = (self.spec.image.clone().unwrap_or_default(), placement.clone());
        let pull_secret = image.pull_secret.filter(|name| !name.is_empty());
        let own_labels = [given.additional_labels, given.additional_pod_labels].into_iter().flatten().flatten();
        let template = PodTemplate {
            labels: Some(own_labels.chain(labels.clone()).collect()),
            annotations: given.additional_annotations,
            node_selector: given.node_selector,
            affinity: given.affinity,
            tolerations: given.tolerations,
            topology_spread_constraints: given.topology_spread_constraints,
            image_pull_secrets: pull_secret.map(|name| vec![Reference { name: Some(name), namespace: None }]),
            image_pull_policy: image.pull_policy,
            priority_class_name: given.priority_class_name,
            ..PodTemplate::default()
        };
        let mut pod = self.subject.pod_template(Pods {
            user: YDB_USER,
            container: program.container,
            volumes: program.volumes.into(),
            start_up_files: program.start_up_text,
            default_requests: program.default_requests,
            pinned_to: None,
            resources: program.resources,
            template: Some(&template),
        });
        let spec = &mut pod["spec"];
        spec["terminationGracePeriodSeconds"] = json!(given.termination_grace_period_seconds);
        spec["dnsConfig"] = json!({"searches": [self.subject.service_host(&interconnect_service(self.storage))]});
        spec["securityContext"]["supplementalGroups"] = json!([DISK_GROUP]);
        let context = &mut spec["containers"][0]["securityContext"];
        // The official binary has this file capability, and Linux will not start it where that is out of reach.
        context["capabilities"]["add"] = json!(["SYS_RAWIO"]);
        for (field, value) in json!(self.spec.security_context).as_object().into_iter().flatten() {
            context[field] = value.clone();
        }
        if context["runAsUser"] == 0 && context["runAsNonRoot"].is_null() {
            context["runAsNonRoot"] = false.into();
        }
        // Kubernetes refuses the two together.
        if context["privileged"] == true {
            context["allowPrivilegeEscalation"] = true.into();
        }
        pod
    }

    pub(super) fn server_pod(
        &self,
        server: &Server,
        placement: &Placement,
        labels: &StringMap,
        files: &Files,
    ) -> Value {
        let mut program = Program {
            container: self.server_container(server),
            mounts: server.mounts.clone(),
            volumes: server.volumes.clone(),
            resources: server.resources,
            default_requests: &[("cpu", "100m"), ("memory", "256Mi")],
            start_up_text: &files.start_up_text(),
        };
        self.mount_user_files(&mut program);
        let extends_trust = self.extends_trust(files);
        if extends_trust {
            program.mount("ydb-trust", TRUST_FOLDER, json!({"emptyDir": {}}));
        }
        let mut pod = self.pod(program, placement, labels);
        let trust = extends_trust.then(|| self.trust_container(&pod["spec"]["containers"][0]));
        // A copy would join the original cluster, whose namespace is in its DNS settings.
        self.subject.confine(&mut pod["spec"]["containers"][0]);
        let others = self.spec.init_containers.iter().flatten().map(|container| json!(container));
        let first: Vec<_> = trust.into_iter().chain(others).collect();
        pod["spec"]["initContainers"] = json!((!first.is_empty()).then_some(first));
        pod
    }

    fn server_container(&self, server: &Server) -> Value {
        let services = self.spec.services();
        let common = format!(
            "server --mon-port {STATUS_PORT} --ic-port {INTERCONNECT_PORT} --yaml-config {CONFIG_FOLDER}/{CONFIG_FILE} \
             --label deployment=kubernetes"
        );
        let mut arguments: Vec<_> = common.split(' ').map(String::from).chain(server.arguments.clone()).collect();
        let mut steps = Vec::from_iter(server.preparation.clone());
        if services.tls("status").is_some() {
            steps.push(format!("(cd /tls/status && sed -s '$a\\' tls.key tls.crt ca.crt) >{WEB_CERTIFICATE}"));
            arguments.extend(["--mon-cert".into(), WEB_CERTIFICATE.into()]);
        }
        let script = format!("set -e\n{}\nexec \"$0\" \"$@\"\n", steps.join("\n"));
        // No probe may wait for blob storage, which is initialised through the Service.
        let probe = |period: u32, failures: u32| json!({"tcpSocket": {"port": "grpc"}, "periodSeconds": period, "timeoutSeconds": 5, "failureThreshold": failures});
        json!({
            "name": server.container,
            "command": if steps.is_empty() { json!([YDBD]) } else { json!(["sh", "-c", script, YDBD]) },
            "args": arguments,
            "env": [pod_name_variable()],
            "ports": ports(services).map(|(_, name, port)| container_port(name, port)).collect::<Value>(),
            "startupProbe": probe(1, 600),
            "readinessProbe": probe(2, 3),
            "livenessProbe": probe(10, 6),
            "volumeDevices": (!server.devices.is_empty()).then_some(&server.devices),
        })
    }

    fn mount_user_files(&self, program: &mut Program) {
        let services = self.spec.services();
        for (name, tls) in Services::NAMES.into_iter().filter_map(|name| Some((name, services.tls(name)?))) {
            let sources = tls.parts().map(|(_, file, part)| {
                part.map(|part| json!({"secret": {"name": part.name(), "items": [{"key": part.key(), "path": file}]}}))
            });
            let volume = json!({"projected": {"sources": sources, "defaultMode": 0o440}});
            program.mount(&format!("ydb-tls-{name}"), &format!("/tls/{name}"), volume);
        }
        for (index, name) in self.spec.secrets.iter().flatten().filter_map(|secret| secret.name.as_ref()).enumerate() {
            let volume = json!({"secret": secret_source(name, &[])});
            program.mount(&format!("ydb-secret-{index}"), &format!("/opt/ydb/secrets/{name}"), volume);
        }
        for volume in self.spec.volumes.iter().flatten() {
            let name = volume.name.as_deref().unwrap_or_default();
            program.mount(name, &format!("/opt/ydb/volumes/{name}"), json!(volume.source));
        }
    }

    /// A generated configuration names each CA's own file. One written for YDB's own operator names the image's store.
    fn extends_trust(&self, files: &Files) -> bool {
        let is_enabled = self.spec.ca_container.as_ref().and_then(|container| container.enabled).unwrap_or(true);
        let is_needed =
            files.others.contains_key(CA_BUNDLE_FILE) || files.configuration.to_string().contains(TRUST_FOLDER);
        is_enabled && is_needed
    }

    fn trust_container(&self, server: &Value) -> Value {
        let script = format!(
            "for file in {TRUST_FOLDER}/ca-certificates.crt /tls/*/ca.crt {CONFIG_FOLDER}/{CA_BUNDLE_FILE}; do\n  \
             [ ! -f \"$file\" ] || sed '$a\\' \"$file\"\ndone >/trust/ca-certificates.crt\n"
        );
        let mut mounts = server["volumeMounts"].as_array().cloned().unwrap_or_default();
        mounts
            .iter_mut()
            .filter(|mount| mount["name"] == "ydb-trust")
            .for_each(|mount| mount["mountPath"] = "/trust".into());
        let given = self.spec.ca_container.as_ref().and_then(|container| container.resources.as_ref());
        json!({
            "name": "ydb-trust",
            "image": server["image"],
            "imagePullPolicy": server["imagePullPolicy"],
            "command": ["sh", "-ec", script],
            "resources": given.map_or_else(|| server["resources"].clone(), |given| resources(Some(given), &[])),
            "securityContext": server["securityContext"],
            "volumeMounts": mounts,
        })
    }
}
