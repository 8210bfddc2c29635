//! A user's own init container: what Kubernetes would refuse only when it is given the pod template.

use std::collections::HashSet;

use k8s_openapi::api::core::v1::{Container, EnvFromSource, Lifecycle, Probe, VolumeMount};
use serde_json::json;

use super::{
    PULL_POLICIES, Resources,
    env::{is_variable_name, validate_env},
    names, non_empty,
    probe::{Purpose, has_handler, validate_port_name, validate_port_number, validate_probe},
    rules::*,
    security_context::validate_security_context,
    validate_choice, validate_image,
    volume::validate_inner_path,
};
use crate::{At, Findings, quoted};

crate::declare_rules! {
    CONTAINER_INVALID = Error "pod/container-invalid" "A container has a setting that Kubernetes refuses, or that does not suit Plimsoll's pods.";
}

/// The names of a pod's volumes.
pub struct Volumes {
    pub folders: Vec<String>,
    pub devices: Vec<String>,
}

/// All but its name.
pub fn validate_init_container(container: &Container, volumes: &Volumes, at: At, findings: &mut Findings) {
    validate_image(container.image.as_deref().unwrap_or_default(), "busybox:1.37", at.key("image"), findings);
    let choices: [(_, _, &[_]); 2] = [
        ("imagePullPolicy", &container.image_pull_policy, PULL_POLICIES),
        ("terminationMessagePolicy", &container.termination_message_policy, &["File", "FallbackToLogsOnError"]),
    ];
    for (field, given, choices) in choices {
        optional_choice(non_empty(given), choices, at.key(field), findings);
    }
    validate_env(container.env.as_deref().unwrap_or_default(), &[], at.key("env"), findings);
    for (index, source) in container.env_from.iter().flatten().enumerate() {
        validate_env_source(source, at.key("envFrom").index(index), findings);
    }
    if let Some(given) = &container.resources {
        let resources: Resources = serde_json::from_str(&json!(given).to_string()).unwrap_or_default();
        resources.validate(at.key("resources"), findings);
        refuse_if(given.claims.is_some(), "the pods claim no resources", at.key("resources").key("claims"), findings);
    }
    let why = "Plimsoll replaces a pod, and never resizes one";
    refuse_if(container.resize_policy.is_some(), why, at.key("resizePolicy"), findings);
    if let Some(context) = &container.security_context {
        validate_security_context(context, true, at.key("securityContext"), findings);
    }
    validate_ports(container, at.key("ports"), findings);
    validate_mounts(container, volumes, at, findings);
    validate_sidecar(container, at, findings);
}

fn optional_choice(given: Option<&str>, choices: &[&str], at: At, findings: &mut Findings) {
    if let Some(given) = given {
        validate_choice(given, choices, at, findings);
    }
}

fn refuse_if(is_wrong: bool, message: &str, at: At, findings: &mut Findings) {
    if is_wrong {
        findings.add(CONTAINER_INVALID, at, message, "remove it");
    }
}

fn validate_env_source(source: &EnvFromSource, at: At, findings: &mut Findings) {
    match (&source.config_map_ref, &source.secret_ref) {
        (Some(map), None) => names::validate_object_name(&map.name, at.key("configMapRef").key("name"), findings),
        (None, Some(secret)) => names::validate_object_name(&secret.name, at.key("secretRef").key("name"), findings),
        _ => findings.add(CONTAINER_INVALID, at, "this has not one source", "give either configMapRef or secretRef"),
    }
    if source.prefix.as_deref().is_some_and(|prefix| !prefix.is_empty() && !is_variable_name(prefix)) {
        let help = "use letters, digits and -_. with no digit first";
        findings.add(NAME_INVALID, at.key("prefix"), "no variable's name can start with this", help);
    }
}

fn validate_ports(container: &Container, list: At, findings: &mut Findings) {
    let (mut names, mut numbers) = (HashSet::new(), HashSet::new());
    for (index, port) in container.ports.iter().flatten().enumerate() {
        let at = list.index(index);
        validate_port_number(port.container_port.into(), at.key("containerPort"), findings);
        let protocol = port.protocol.as_deref().unwrap_or("TCP");
        validate_choice(protocol, &["TCP", "UDP", "SCTP"], at.key("protocol"), findings);
        refuse_if(!numbers.insert((port.container_port, protocol)), "this port is listed twice", at, findings);
        if let Some(name) = non_empty(&port.name) {
            validate_port_name(name, at.key("name"), findings);
            refuse_if(!names.insert(name), "an earlier port has this name", at.key("name"), findings);
        }
        for (field, is_given) in [("hostPort", port.host_port.is_some()), ("hostIP", port.host_ip.is_some())] {
            refuse_if(is_given, "the pods take no port of their Node", at.key(field), findings);
        }
    }
}

fn validate_mounts(container: &Container, volumes: &Volumes, parent: At, findings: &mut Findings) {
    let mut paths = HashSet::new();
    let mut validate =
        |name: &String, known: &[String], (field, path): (&str, &str), at: At, findings: &mut Findings| {
            if !known.contains(name) {
                let message = format!("the pod has no such volume as {}", quoted(name));
                let help = format!("write one of {}", known.join(", "));
                findings.add(CONTAINER_INVALID, at.key("name"), message, help);
            }
            if path.is_empty() || path.split('/').any(|step| step == "..") || !paths.insert(path.to_owned()) {
                let message = "the path is missing, holds `..` or is used twice";
                findings.add(CONTAINER_INVALID, at.key(field), message, "give each volume a plain path of its own");
            }
        };
    let is_privileged = container.security_context.as_ref().is_some_and(|context| context.privileged == Some(true));
    let list = parent.key("volumeMounts");
    for (index, mount) in container.volume_mounts.iter().flatten().enumerate() {
        validate(&mount.name, &volumes.folders, ("mountPath", &mount.mount_path), list.index(index), findings);
        validate_mount_options(mount, is_privileged, list.index(index), findings);
    }
    let (list, mut seen) = (parent.key("volumeDevices"), HashSet::new());
    if volumes.devices.is_empty() {
        return refuse_if(container.volume_devices.is_some(), "the pod has no Block disk", list, findings);
    }
    for (index, device) in container.volume_devices.iter().flatten().enumerate() {
        validate(&device.name, &volumes.devices, ("devicePath", &device.device_path), list.index(index), findings);
        refuse_if(!seen.insert(&device.name), "this device is listed twice", list.index(index), findings);
    }
}

fn validate_mount_options(mount: &VolumeMount, is_privileged: bool, at: At, findings: &mut Findings) {
    let paths = [("subPath", &mount.sub_path), ("subPathExpr", &mount.sub_path_expr)];
    let given = paths.into_iter().filter_map(|(field, path)| Some((field, path.as_ref().filter(|it| !it.is_empty())?)));
    for (earlier, (field, path)) in given.enumerate() {
        validate_inner_path(path, at.key(field), findings);
        refuse_if(earlier > 0, "the mount already has a subPath", at.key(field), findings);
    }
    let (propagation, ways) = (mount.mount_propagation.as_deref(), ["None", "HostToContainer", "Bidirectional"]);
    optional_choice(propagation, &ways[..2 + usize::from(is_privileged)], at.key("mountPropagation"), findings);
    let can_recurse = mount.read_only == Some(true) && propagation.is_none_or(|way| way == "None");
    let depths: &[_] = if can_recurse { &["Disabled", "IfPossible", "Enabled"] } else { &["Disabled"] };
    optional_choice(mount.recursive_read_only.as_deref(), depths, at.key("recursiveReadOnly"), findings);
}

/// What only a container may have that runs on beside the main one.
fn validate_sidecar(container: &Container, at: At, findings: &mut Findings) {
    const ONLY_SIDECARS: &str = "only a container with `restartPolicy: Always` can have this";
    optional_choice(container.restart_policy.as_deref(), &["Always"], at.key("restartPolicy"), findings);
    let probes = [
        ("livenessProbe", Purpose::Liveness, &container.liveness_probe),
        ("readinessProbe", Purpose::Readiness, &container.readiness_probe),
        ("startupProbe", Purpose::Startup, &container.startup_probe),
    ];
    for (field, purpose, probe) in probes {
        let Some(probe) = probe else { continue };
        refuse_if(container.restart_policy.is_none(), ONLY_SIDECARS, at.key(field), findings);
        validate_probe(probe, purpose, at.key(field), findings);
    }
    if let Some(lifecycle) = &container.lifecycle {
        refuse_if(container.restart_policy.is_none(), ONLY_SIDECARS, at.key("lifecycle"), findings);
        validate_hooks(lifecycle, at.key("lifecycle"), findings);
    }
}

fn validate_hooks(lifecycle: &Lifecycle, at: At, findings: &mut Findings) {
    refuse_if(lifecycle.stop_signal.is_some(), "this needs a pod that names its OS", at.key("stopSignal"), findings);
    for (field, hook) in [("postStart", &lifecycle.post_start), ("preStop", &lifecycle.pre_stop)] {
        let (Some(hook), at) = (hook.clone(), at.key(field)) else { continue };
        // Its limit is the pod's grace period, which each node set may choose.
        refuse_if(hook.sleep.is_some(), "Plimsoll takes no sleep hook, only a command", at.key("sleep"), findings);
        let probe = Probe { exec: hook.exec, http_get: hook.http_get, tcp_socket: hook.tcp_socket, ..Probe::default() };
        if has_handler(&probe) {
            validate_probe(&probe, Purpose::Readiness, at, findings);
        } else if hook.sleep.is_none() {
            findings.add(REQUIRED, at, "the hook does nothing", "add exec or httpGet");
        }
    }
}
