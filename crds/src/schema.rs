//! Schemas and CustomResourceDefinitions, derived from the types.
//!
//! A schema carries types and descriptions only. The API server checks it before it calls the validating
//! webhook, so a value rule here would hide the other findings and their advice.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::{Value, json};

use crate::{About, Admission, Column, VERSION};

const JSON_SCHEMA_DRAFT: &str = "http://json-schema.org/draft-07/schema#";

/// The structural schema of a type, as a CustomResourceDefinition takes it.
pub(crate) fn structural<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07()
        .with(|settings| {
            settings.inline_subschemas = true;
            settings.meta_schema = None;
        })
        .with_transform(RecursiveTransform(keep_types_and_descriptions));
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

fn keep_types_and_descriptions(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    for keyword in ["default", "required", "title"] {
        schema.remove(keyword);
    }
    // A null means "absent", and is removed before the schema applies.
    if let Some(Value::Array(types)) = schema.get("type")
        && let Some(only) = types.iter().find(|name| *name != "null").cloned()
    {
        schema.insert("type".into(), only);
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.split("\n\n").map(|part| part.replace('\n', " ")).collect::<Vec<_>>().join("\n\n");
    }
}

/// The schema with unknown fields forbidden, as kubectl's field validation forbids them.
pub fn closed(mut schema: Value) -> Value {
    transform(&mut schema, |schema| {
        if schema.get("properties").is_some() {
            schema.insert("additionalProperties".into(), false.into());
        }
    });
    schema
}

/// Changes a schema and every schema within it.
pub(crate) fn transform(schema: &mut Value, change: fn(&mut Schema)) {
    if let Ok(schema) = <&mut Schema>::try_from(schema) {
        schemars::transform::Transform::transform(&mut RecursiveTransform(change), schema);
    }
}

/// The schema of a whole manifest around the given `spec`, with unknown fields forbidden.
pub fn manifest(rules: &dyn Admission, spec: Value) -> Value {
    let text = json!({"type": "string"});
    let (metadata, status) = (structural::<ObjectMeta>(), rules.status_schema());
    let properties = json!({"apiVersion": text, "kind": text, "metadata": metadata, "spec": spec, "status": status});
    closed(json!({"type": "object", "properties": properties}))
}

/// A kind's JSON Schema for editors and linters. It holds the structure that `plimsoll check` asks for, and no rule.
pub fn json_schema(rules: &dyn Admission) -> Value {
    let (about, spec) = (rules.about(), rules.spec_schema());
    let description = spec["description"].clone();
    let mut schema = manifest(rules, spec);
    transform(&mut schema, allow_null_members);
    schema["$schema"] = JSON_SCHEMA_DRAFT.into();
    schema["title"] = about.kind.into();
    schema["description"] = description;
    schema["required"] = json!(["apiVersion", "kind", "metadata"]);
    schema["properties"]["apiVersion"] = json!({"type": "string", "enum": [about.api_version()]});
    schema["properties"]["kind"] = json!({"type": "string", "enum": [about.kind]});
    schema
}

/// One schema for any manifest: each kind's own where the group and kind match, and no demand on the rest.
pub fn json_schema_of_all<'a>(kinds: impl Iterator<Item = &'a dyn Admission>) -> Value {
    let case = |rules: &dyn Admission| {
        let About { group, kind, .. } = rules.about();
        let version = json!({"type": "string", "pattern": format!("^{}/", group.replace('.', "[.]"))});
        let mut own = json_schema(rules);
        own.as_object_mut().map(|keywords| keywords.remove("$schema"));
        let properties = json!({"apiVersion": version, "kind": {"const": kind}});
        json!({"if": {"type": "object", "required": ["apiVersion", "kind"], "properties": properties}, "then": own})
    };
    json!({"$schema": JSON_SCHEMA_DRAFT, "title": "Plimsoll", "allOf": kinds.map(case).collect::<Value>()})
}

/// A key with no value counts as absent. A list item with none does not.
fn allow_null_members(schema: &mut Schema) {
    let allow_null = |member: &mut Value| {
        if let Some(only) = member.get_mut("type") {
            *only = json!([only.take(), "null"]);
        }
    };
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    properties.into_iter().flat_map(|properties| properties.values_mut()).for_each(allow_null);
    schema.get_mut("additionalProperties").into_iter().for_each(allow_null);
}

pub fn custom_resource_definition(rules: &dyn Admission) -> Value {
    let about = rules.about();
    let spec = rules.spec_schema();
    let mut status = rules.status_schema();
    // kstatus takes an object with no status for finished.
    status["default"] = json!({"observedGeneration": -1});
    let mut subresources = json!({"status": {}});
    if let Some(scale) = &about.scale {
        subresources["scale"] = json!({
            "specReplicasPath": format!(".spec.{}", scale.spec_replicas.join(".")),
            "statusReplicasPath": scale.status_replicas,
            "labelSelectorPath": scale.status_selector,
        });
    }
    let singular = about.kind.to_lowercase();
    let mut names =
        json!({"kind": about.kind, "plural": about.plural, "singular": singular, "categories": ["plimsoll"]});
    // The API server drops an empty list, which GitOps tools would show as a lasting difference.
    if !about.short_names.is_empty() {
        names["shortNames"] = json!(about.short_names);
    }
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": about.resource_name(), "annotations": Value::from_iter(crate::pruning::NEVER_PRUNE)},
        "spec": {
            "group": about.group,
            "scope": "Namespaced",
            "names": names,
            "versions": [{
                "name": VERSION,
                "served": true,
                "storage": true,
                "subresources": subresources,
                "additionalPrinterColumns": printer_columns(about),
                "schema": {"openAPIV3Schema": {
                    "type": "object",
                    "description": spec["description"],
                    "properties": {"spec": spec, "status": status},
                }},
            }],
        },
    })
}

fn printer_columns(about: &About) -> Vec<Value> {
    let ready = Column::text("Ready", r#".status.conditions[?(@.type=="Ready")].status"#);
    let status = Column::text("Status", r#".status.conditions[?(@.type=="Ready")].message"#);
    let age = Column { json_type: "date", ..Column::text("Age", ".metadata.creationTimestamp") };
    std::iter::once(&ready)
        .chain(about.columns)
        .chain([&status, &age])
        .map(|column| {
            let mut printed = json!({"name": column.name, "type": column.json_type, "jsonPath": column.json_path});
            if column.wide {
                printed["priority"] = 1.into();
            }
            printed
        })
        .collect()
}
