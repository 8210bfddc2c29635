//! A server's pod and files. A change to the template restarts every user's servers: the snapshots guard it.

use plimsoll_crds::{
    ceph::nfs::{DEFAULT_IMAGE, Files, Sidecar},
    common::{StringMap, volume::VolumeSource},
};
use serde_json::{Value, json};

use super::{Nfs, ganesha, names};
use crate::{
    ceph::connection::Connection,
    engine::{
        fragments::container_port,
        workload::{Pods, resources},
    },
};

/// Neither Ganesha nor Ceph's tools need an account of their own.
pub const NOBODY: u32 = 65534;

pub fn image<'a>(nfs: &Nfs<'a>, connection: &'a Connection) -> &'a str {
    nfs.spec.server().image().or(connection.image.as_deref()).unwrap_or(DEFAULT_IMAGE)
}

/// Returns whether the pod uses its Node's network.
pub fn join_network(pod: &mut Value, nfs: &Nfs, connection: &Connection) -> bool {
    let uses_host = nfs.spec.server().host_network.unwrap_or(connection.uses_host_network);
    if uses_host {
        pod["spec"]["hostNetwork"] = true.into();
        pod["spec"]["dnsPolicy"] = "ClusterFirstWithHostNet".into();
    }
    uses_host
}

/// A server's ConfigMap. Each file but ganesha.conf is mounted at `/etc/<name>`.
pub fn files(nfs: &Nfs, server: char) -> StringMap {
    let kerberos = nfs.spec.kerberos();
    let includes = kerberos.and_then(|kerberos| Files::source(&kerberos.config_files));
    let domain = kerberos.and_then(|kerberos| kerberos.domain_name());
    [
        ("ganesha.conf", Some(ganesha::server_conf(nfs, server))),
        ("krb5.conf", includes.map(|_| "includedir /etc/krb5.conf.rook/\n".into())),
        ("idmapd.conf", domain.map(|domain| format!("[General]\nDomain = {domain}\n"))),
        (
            "nsswitch.conf",
            nfs.spec.sssd().map(|_| "passwd: files sss\ngroup: files sss\nnetgroup: sss\nhosts: files dns\n".into()),
        ),
    ]
    .into_iter()
    .filter_map(|(name, text)| Some((name.into(), text?)))
    .collect()
}

/// A pod's volumes, and the mounts of one container.
#[derive(Default)]
struct Mounts {
    volumes: Vec<Value>,
    mounts: Vec<Value>,
}

impl Mounts {
    fn add(&mut self, name: &str, mut volume: Value, path: &str, file: Option<&str>) {
        let is_read_only = volume.get("emptyDir").is_none().then_some(true);
        self.mounts.push(json!({"name": name, "mountPath": path, "subPath": file, "readOnly": is_read_only}));
        volume["name"] = name.into();
        self.volumes.push(volume);
    }

    fn add_scratch(&mut self, name: &str, path: &str) {
        self.add(name, json!({"emptyDir": {}}), path, None);
    }

    fn add_given(&mut self, name: &str, source: Option<&VolumeSource>, path: &str, file: Option<&str>) {
        source.into_iter().for_each(|source| self.add(name, json!(source), path, file));
    }
}

/// `start_up_files` is whatever else the server reads only at its start.
pub fn template(nfs: &Nfs, connection: &Connection, server: char, start_up_files: &str) -> Value {
    let (settings, name, files) = (nfs.spec.server(), names::child(nfs, server), files(nfs, server));
    let mut all = security_mounts(nfs, &files);
    let sidecar = nfs.spec.sssd().map(|sssd| sidecar(sssd, &mut all));
    all.add("config", json!({"configMap": {"name": name}}), "/etc/ganesha", None);
    let ceph = json!([{"configMap": {"name": names::child(nfs, "ceph")}}, {"secret": {"name": name}}]);
    all.add("ceph", json!({"projected": {"sources": ceph, "defaultMode": 0o440}}), "/etc/ceph", None);
    all.add_scratch("run", "/var/run/ganesha");
    all.add_scratch("tmp", "/tmp");

    let port = settings.port();
    let command = "ganesha.nfsd -F -L STDERR -f /etc/ganesha/ganesha.conf -p /var/run/ganesha/ganesha.pid -N";
    let mut pod = nfs.pod_template(Pods {
        user: NOBODY,
        container: json!({
            "name": "nfs-ganesha",
            "image": image(nfs, connection),
            "command": command.split(' ').chain([settings.log_level()]).collect::<Value>(),
            "ports": [container_port("nfs", port)],
            "startupProbe": {"tcpSocket": {"port": port}, "periodSeconds": 1, "failureThreshold": 600},
            "readinessProbe": {"tcpSocket": {"port": port}, "periodSeconds": 5, "timeoutSeconds": 5},
            "livenessProbe": settings.liveness_probe(),
            "volumeMounts": all.mounts,
        }),
        volumes: all.volumes.into(),
        start_up_files: &format!("{}{start_up_files}", json!(files)),
        default_requests: &[("cpu", "100m"), ("memory", "256Mi")],
        pinned_to: None,
        resources: settings.resources.as_ref(),
        template: Some(&settings.pod_template()),
    });
    for (key, value) in names::one_server(nfs, server) {
        pod["metadata"]["labels"][key] = value.into();
    }
    let notes = &mut pod["metadata"]["annotations"];
    notes[names::SERVER_KEY] = server.to_string().into();
    notes[names::PORT_KEY] = port.to_string().into();
    notes[names::MINOR_VERSION_KEY] = json!(settings.minor_versions().iter().min().map(i64::to_string));

    pod["spec"]["containers"] = json!([pod["spec"]["containers"][0], sidecar]);
    // Clients reclaim their locks only from a server that has the name that it had before.
    pod["spec"]["hostname"] = nfs.spec.kerberos().map_or(name, |_| names::kerberos_host(nfs)).into();
    if !join_network(&mut pod, nfs, connection) && port < 1024 {
        let lowest_port = json!({"name": "net.ipv4.ip_unprivileged_port_start", "value": port.to_string()});
        pod["spec"]["securityContext"]["sysctls"] = json!([lowest_port]);
    }
    pod
}

/// What Ganesha shares with SSSD.
fn security_mounts(nfs: &Nfs, files: &StringMap) -> Mounts {
    let mut shared = Mounts::default();
    let in_etc = files.keys().filter(|file| *file != "ganesha.conf");
    shared.mounts.extend(
        in_etc.map(
            |file| json!({"name": "config", "mountPath": format!("/etc/{file}"), "subPath": file, "readOnly": true}),
        ),
    );
    if let Some(kerberos) = nfs.spec.kerberos() {
        shared.add_given("krb5-config", Files::source(&kerberos.config_files), "/etc/krb5.conf.rook", None);
        shared.add_given("keytab", Files::source(&kerberos.keytab_file), "/etc/krb5.keytab", Some("krb5.keytab"));
    }
    if nfs.spec.sssd().is_some() {
        shared.add_scratch("sss-pipes", "/var/lib/sss/pipes");
        shared.add_scratch("sss-cache", "/var/lib/sss/mc");
    }
    shared
}

fn sidecar(sssd: &Sidecar, shared: &mut Mounts) -> Value {
    let mut own = Mounts { volumes: Vec::new(), mounts: shared.mounts.clone() };
    own.add_given("sssd-config", Files::source(&sssd.sssd_config_file), "/run/sssd-config", None);
    for (index, files) in sssd.additional_files.iter().flatten().enumerate() {
        let path = format!("/etc/sssd/rook-additional/{}", files.sub_path.as_deref().unwrap_or_default());
        own.add_given(&format!("sssd-files-{index}"), files.volume_source.as_ref(), &path, None);
    }
    shared.volumes.append(&mut own.volumes);
    let level = sssd.debug_level.filter(|level| *level > 0).map(|level| format!("--debug-level={level}"));
    json!({
        "name": "sssd",
        "image": sssd.image,
        "command": ["sh", "-c", include_str!("sssd.sh"), "sssd", level],
        "resources": resources(sssd.resources.as_ref(), &[("cpu", "10m"), ("memory", "64Mi")]),
        "securityContext": {"runAsNonRoot": false, "runAsUser": 0, "runAsGroup": 0, "allowPrivilegeEscalation": false},
        "volumeMounts": own.mounts,
    })
}
