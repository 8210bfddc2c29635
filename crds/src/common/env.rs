//! A container's variables: what Kubernetes would refuse only when it is given the pod template.
//!
//! No finding repeats a variable's value, which may be a password.

use std::collections::HashSet;

use k8s_openapi::api::core::v1::{EnvVar, EnvVarSource, ObjectFieldSelector, ResourceFieldSelector};

use super::{Quantity, names, non_empty, rules::*, validate_choice};
use crate::{Access, At, Findings, finding::quoted};

crate::declare_rules! {
    ENV_INVALID = Error "pod/env-invalid" "A variable is one that Kubernetes refuses, is set twice, or is set by Plimsoll.";
}

const MOST_VARIABLES: usize = 200;
/// Linux starts no program with a longer `NAME=value`.
const MOST_BYTES: usize = 128 * 1024 - 2;
const POD_FIELDS: &[&str] = &[
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];
const RESOURCES: &[&str] = &[
    "limits.cpu",
    "limits.memory",
    "limits.ephemeral-storage",
    "requests.cpu",
    "requests.memory",
    "requests.ephemeral-storage",
];
const CPU_DIVISORS: &[&str] = &["1m", "1"];
const BYTE_DIVISORS: &[&str] = &["1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"];

/// `reserved` are the names that Plimsoll sets itself.
pub fn validate_env(env: &[EnvVar], reserved: &[&str], list: At, findings: &mut Findings) {
    if env.len() > MOST_VARIABLES {
        let help = format!("keep at most {MOST_VARIABLES}");
        findings.add(OUT_OF_RANGE, list, format!("there are {} variables", env.len()), help);
    }
    let mut seen = HashSet::new();
    for (index, variable) in env.iter().enumerate() {
        let (at, name) = (list.index(index), variable.name.as_str());
        if !is_variable_name(name) {
            let help = "use letters, digits and -_. with no digit first, and put the value under `value`";
            findings.add(NAME_INVALID, at.key("name"), "this is not the name of a variable", help);
        } else if reserved.contains(&name) {
            findings.add(ENV_INVALID, at.key("name"), format!("Plimsoll sets {name}"), "remove it");
        } else if !seen.insert(name) {
            // The name is the list's key in a server-side apply.
            findings.add(ENV_INVALID, at.key("name"), format!("{} is already set", quoted(name)), "keep one of them");
        }
        let value = variable.value.as_deref().unwrap_or_default();
        if value.contains('\0') || name.len() + value.len() > MOST_BYTES {
            let help = "keep it below 128 KiB, with no NUL character";
            findings.add(ENV_INVALID, at.key("value"), "no program can be started with this value", help);
        }
        if let Some(source) = &variable.value_from {
            if !value.is_empty() {
                findings.add(ENV_INVALID, at.key("valueFrom"), "the variable already has a value", "keep one of them");
            }
            validate_source(source, at.key("valueFrom"), findings);
        }
    }
}

/// Whoever may set a variable from a Secret or a ConfigMap can read it from inside the pod.
pub fn env_access(env: &[EnvVar], list: At, access: &mut Vec<Access>) {
    for (index, variable) in env.iter().enumerate() {
        let Some(source) = &variable.value_from else { continue };
        let at = list.index(index);
        let at = at.key("valueFrom");
        if let Some(secret) = &source.secret_key_ref {
            access.extend(Access::read_secret(Some(&secret.name), at.key("secretKeyRef").key("name")));
        }
        if let Some(map) = &source.config_map_key_ref {
            let read = Access::read_secret(Some(&map.name), at.key("configMapKeyRef").key("name"));
            let alternative = "name a ConfigMap that you may read";
            access.extend(read.map(|read| Access { resource: "configmaps", alternative, ..read }));
        }
    }
}

/// The syntax that every supported Kubernetes accepts. Newer ones allow more.
pub(super) fn is_variable_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
        && name != "."
        && !name.starts_with("..")
}

fn validate_source(source: &EnvVarSource, at: At, findings: &mut Findings) {
    let keys = [
        ("configMapKeyRef", "a ConfigMap", source.config_map_key_ref.as_ref().map(|map| (&map.name, &map.key))),
        ("secretKeyRef", "a Secret", source.secret_key_ref.as_ref().map(|secret| (&secret.name, &secret.key))),
    ];
    let mut sources = 0;
    for (field, what, reference) in keys {
        if let Some((name, key)) = reference {
            sources += 1;
            names::validate_required_name(Some(name), what, at.key(field).key("name"), findings);
            names::validate_secret_key(key, at.key(field).key("key"), findings);
        }
    }
    if let Some(field) = &source.field_ref {
        sources += 1;
        validate_pod_field(field, at.key("fieldRef"), findings);
    }
    if let Some(resource) = &source.resource_field_ref {
        sources += 1;
        validate_resource(resource, at.key("resourceFieldRef"), findings);
    }
    if sources != 1 {
        let help = "give exactly one of secretKeyRef, configMapKeyRef, fieldRef and resourceFieldRef";
        findings.add(ENV_INVALID, at, format!("the variable has {sources} sources"), help);
    }
}

fn validate_pod_field(field: &ObjectFieldSelector, at: At, findings: &mut Findings) {
    if let Some(version) = non_empty(&field.api_version) {
        validate_choice(version, &["v1"], at.key("apiVersion"), findings);
    }
    let at = at.key("fieldPath");
    match field.field_path.strip_suffix("']").and_then(|path| path.split_once("['")) {
        Some(("metadata.labels", key)) => names::validate_label_key(key, at, findings),
        Some(("metadata.annotations", key)) => names::validate_label_key(&key.to_ascii_lowercase(), at, findings),
        _ => _ = validate_choice(&field.field_path, POD_FIELDS, at, findings),
    }
}

fn validate_resource(field: &ResourceFieldSelector, at: At, findings: &mut Findings) {
    validate_choice(&field.resource, RESOURCES, at.key("resource"), findings);
    let divisors = if field.resource.ends_with(".cpu") { CPU_DIVISORS } else { BYTE_DIVISORS };
    // Kubernetes itself prints an absent divisor as "0".
    if let Some(divisor) = &field.divisor
        && Quantity::parse(&divisor.0) != Some(Quantity::default())
    {
        validate_choice(&divisor.0, divisors, at.key("divisor"), findings);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn parse(env: Value) -> Vec<EnvVar> {
        serde_json::from_value(env).unwrap()
    }

    fn faults(env: Value) -> Vec<String> {
        let mut findings = Findings::default();
        validate_env(&parse(env), &["OWNED"], At::Root.key("env"), &mut findings);
        assert!(!findings.summary().contains("hunter2"));
        findings.errors().map(|finding| finding.field.to_string()).collect()
    }

    #[test]
    fn good_variables_pass_and_call_for_reading_their_sources() {
        let env = json!([
            {"name": "a.b-c_1", "value": "x"},
            {"name": "B", "valueFrom": {"secretKeyRef": {"name": "keys", "key": "k"}}},
            {"name": "C", "valueFrom": {"configMapKeyRef": {"name": "settings", "key": "k"}}},
            {"name": "D", "valueFrom": {"fieldRef": {"fieldPath": "metadata.annotations['Example.org/a']"}}},
            {"name": "E", "valueFrom": {"resourceFieldRef": {"resource": "limits.memory", "divisor": "1Mi"}}},
        ]);
        assert_eq!(faults(env.clone()), [""; 0]);
        let mut access = Vec::new();
        env_access(&parse(env), At::Root, &mut access);
        let needed: Vec<_> = access.iter().map(|it| (it.resource, it.name.as_deref().unwrap())).collect();
        assert_eq!(needed, [("secrets", "keys"), ("configmaps", "settings")]);
    }

    #[test]
    fn each_fault_is_reported_at_its_field() {
        let from = |source| json!({"name": "B", "valueFrom": source});
        let cpu = json!({"resource": "limits.cpu", "divisor": "1Mi"});
        let cases = [
            (json!({"name": "A"}), "name"),
            (json!({"name": "OWNED"}), "name"),
            (json!({"name": "B=hunter2"}), "name"),
            (json!({"value": "hunter2"}), "name"),
            (json!({"name": "B", "value": "hunter2\0"}), "value"),
            (json!({"name": "B", "value": "x", "valueFrom": {"fieldRef": {"fieldPath": "metadata.uid"}}}), "valueFrom"),
            (from(json!({})), "valueFrom"),
            (from(json!({"secretKeyRef": {"key": "k"}})), "valueFrom.secretKeyRef.name"),
            (from(json!({"configMapKeyRef": {"name": "a"}})), "valueFrom.configMapKeyRef.key"),
            (from(json!({"fieldRef": {"fieldPath": "metadata.labels"}})), "valueFrom.fieldRef.fieldPath"),
            (from(json!({"resourceFieldRef": cpu})), "valueFrom.resourceFieldRef.divisor"),
        ];
        for (variable, field) in cases {
            assert_eq!(faults(json!([{"name": "A"}, variable])), [format!("env[1].{field}")], "{variable}");
        }
    }
}
