//! What lies around the spec. In a cluster kubectl and the API server judge it, so no webhook needs these rules.

use std::sync::OnceLock;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Admission, At, Defaults, Findings, Segment,
    common::{
        names, non_empty,
        rules::{NAME_INVALID, OUT_OF_RANGE, REQUIRED},
    },
    finding::quoted,
    schema,
    structure::{Structure, WRONG_TYPE},
};

const METADATA: At = At::Key(&At::Root, "metadata");

pub struct Envelope {
    rules: &'static dyn Admission,
    /// Built on first use: most manifests never need it.
    structure: OnceLock<Structure>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
struct Head {
    api_version: String,
    kind: String,
    metadata: ObjectMeta,
}

impl Head {
    /// A manifest that is exactly what its head is written as fits the schema, which takes longer to compile than a
    /// file takes to check. Only the type of `managedFields` takes more than its schema does.
    fn read_exactly(manifest: &Value) -> Option<Self> {
        let is_exact = |head: &Self| head.metadata.managed_fields.is_none() && json!(head) == *manifest;
        Self::deserialize(manifest).ok().filter(is_exact)
    }
}

impl Envelope {
    pub fn new(rules: &'static dyn Admission) -> Self {
        Self { rules, structure: OnceLock::new() }
    }

    fn structure(&self) -> &Structure {
        self.structure.get_or_init(|| {
            // The names of the spec's fields tell where one that is indented too little belongs.
            let spec = self.rules.spec_schema();
            let fields: Value =
                spec["properties"].as_object().into_iter().flatten().map(|(key, _)| (key, json!({}))).collect();
            Structure::new(At::Root, schema::manifest(self.rules, json!({"properties": fields})))
        })
    }

    /// The findings on a manifest whose spec has been taken out.
    pub fn check(&self, manifest: Value) -> Findings {
        let is_named = manifest["metadata"].get("name").is_some_and(|name| !name.is_null() && name != "");
        let mut findings = Findings::default();
        let Head { metadata, .. } = Head::read_exactly(&manifest)
            .unwrap_or_else(|| self.structure().read(manifest, &mut Defaults::default(), &mut findings));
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

fn validate_metadata(metadata: &ObjectMeta, findings: &mut Findings) {
    if let Some(name) = non_empty(&metadata.name) {
        names::validate_object_name(name, At::NAME, findings);
    }
    if let Some(prefix) = non_empty(&metadata.generate_name) {
        let name = prefix.strip_suffix('-').map_or(prefix.to_owned(), |stem| format!("{stem}x"));
        names::validate_object_name(&name, METADATA.key("generateName"), findings);
    }
    if let Some(namespace) = non_empty(&metadata.namespace)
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
    let controllers = metadata.owner_references.iter().flatten().filter(|owner| owner.controller == Some(true));
    if let count @ 2.. = controllers.count() {
        let message = format!("{count} owners are the controller, and at most one may be");
        findings.add(OUT_OF_RANGE, METADATA.key("ownerReferences"), message, "leave `controller: true` on one");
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
