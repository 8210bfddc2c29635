//! What lies around the spec. In a cluster kubectl and the API server judge it, so no webhook needs these rules.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Admission, At, Defaults, Findings, Segment,
    common::{
        names,
        rules::{NAME_INVALID, REQUIRED},
    },
    finding::quoted,
    schema,
    structure::{Structure, WRONG_TYPE},
};

const METADATA: At = At::Key(&At::Root, "metadata");

pub struct Envelope(Structure);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Head {
    metadata: ObjectMeta,
}

impl Envelope {
    pub fn new(rules: &dyn Admission) -> Self {
        // The names of the spec's fields tell where one that is indented too little belongs.
        let spec = rules.spec_schema();
        let fields: Value =
            spec["properties"].as_object().into_iter().flatten().map(|(key, _)| (key, json!({}))).collect();
        Self(Structure::new(At::Root, schema::manifest(rules, json!({"properties": fields}))))
    }

    /// The findings on a manifest whose spec has been taken out.
    pub fn check(&self, manifest: Value) -> Findings {
        let is_named = manifest["metadata"].get("name").is_some_and(|name| !name.is_null() && name != "");
        let mut findings = Findings::default();
        let Head { metadata } = self.0.read(manifest, &mut Defaults::default(), &mut findings);
        // The API server looks for unknown fields in a status, and then drops it unread.
        let status = Segment::Key("status".into());
        findings.0.retain(|finding| finding.code != WRONG_TYPE.code || finding.field.0.first() != Some(&status));
        if !is_named {
            let help = match metadata.generate_name {
                Some(_) => "add a name, since `kubectl apply` cannot use generateName",
                None => "add `metadata: {name: ...}`",
            };
            findings.add(REQUIRED, At::NAME, "the object has no name", help);
        }
        validate_metadata(&metadata, &mut findings);
        findings
    }
}

/// What to write instead, if `text` cannot be the name of a namespace.
pub fn namespace_fault(text: &str) -> Option<&'static str> {
    (!names::is_dns_label(text))
        .then_some("use up to 63 lower-case letters, digits and hyphens, with a letter or digit at each end")
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

fn validate_metadata(metadata: &ObjectMeta, findings: &mut Findings) {
    if let Some(name) = given(&metadata.name) {
        names::validate_object_name(name, At::NAME, findings);
    }
    if let Some(prefix) = given(&metadata.generate_name) {
        let name = prefix.strip_suffix('-').map_or(prefix.to_owned(), |stem| format!("{stem}x"));
        names::validate_object_name(&name, METADATA.key("generateName"), findings);
    }
    if let Some(namespace) = given(&metadata.namespace)
        && let Some(help) = namespace_fault(namespace)
    {
        let message = format!("{} cannot be the name of a namespace", quoted(namespace));
        findings.add(NAME_INVALID, METADATA.key("namespace"), message, help);
    }
    names::validate_labels(metadata.labels.as_ref(), METADATA.key("labels"), findings);
    names::validate_annotation_syntax(metadata.annotations.as_ref(), METADATA.key("annotations"), findings);
    for (index, finalizer) in metadata.finalizers.iter().flatten().enumerate() {
        if !names::is_qualified_name(finalizer) {
            let message = format!("{} cannot be the name of a finalizer", quoted(finalizer));
            let help = "write one such as example.org/cleanup";
            findings.add(NAME_INVALID, METADATA.key("finalizers").index(index), message, help);
        }
    }
    for (index, owner) in metadata.owner_references.iter().flatten().enumerate() {
        validate_owner(owner, METADATA.key("ownerReferences").index(index), findings);
    }
}

fn validate_owner(owner: &OwnerReference, at: At, findings: &mut Findings) {
    let parts = [("apiVersion", &owner.api_version), ("kind", &owner.kind), ("name", &owner.name), ("uid", &owner.uid)];
    for (key, _) in parts.into_iter().filter(|(_, value)| value.is_empty()) {
        let help = "copy it from the owner, or remove the reference";
        findings.add(REQUIRED, at.key(key), format!("the owner's {key} is not given"), help);
    }
}
