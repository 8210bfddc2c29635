//! Drift, as `managedFields` shows it.
//!
//! A stored object's values cannot be compared with what was sent: `0.5` comes back as `500m`, and defaults
//! appear. But whoever edits or removes a field takes it out of the applier's entry.

use std::{
    borrow::Cow,
    convert::Infallible,
    hash::{BuildHasher, RandomState},
    sync::{Arc, LazyLock},
};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ManagedFieldsEntry;
use parking_lot::Mutex;
use quick_cache::sync::Cache;
use serde::Deserialize;
use serde_json::{Map, Value, json, value::RawValue};

use super::manifest::HASH_ANNOTATION;
use crate::engine::{MANAGER, Stored};

/// Many children have the same fields as others, and share the text while they wait for their first pass.
static SHAPES: LazyLock<Cache<u64, Arc<str>>> = LazyLock::new(|| Cache::new(64));
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// Plimsoll's entry in an object's `managedFields`.
#[derive(Debug)]
pub(super) struct OwnedFields {
    hash: u64,
    coverage: Mutex<Coverage>,
}

#[derive(Debug)]
enum Coverage {
    Unread(Arc<str>),
    Known(bool),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'a> {
    manager: Option<Cow<'a, str>>,
    operation: Option<Cow<'a, str>>,
    #[serde(borrow)]
    fields_v1: Option<&'a RawValue>,
}

impl PartialEq for OwnedFields {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl OwnedFields {
    pub fn of(object: &Stored) -> Self {
        let is_ours = |entry: &&Entry| is_ours(entry.manager.as_deref(), entry.operation.as_deref());
        let entries: Vec<Entry> = entries(object);
        let mut text =
            Cow::from(entries.iter().find(is_ours).and_then(|entry| entry.fields_v1).map_or("", RawValue::get));
        // The parent's uid would make each text unlike the others. A key with no fields names any item.
        for owner in object.metadata.owner_references.iter().flatten() {
            text = text.replace(&format!(r#"k:{{\"uid\":\"{}\"}}"#, owner.uid), "k:{}").into();
        }
        let hash = HASHER.hash_one(&text);
        let Ok(text) = SHAPES.get_or_insert_with(&hash, || Ok::<_, Infallible>(text.into()));
        Self { hash, coverage: Mutex::new(Coverage::Unread(text)) }
    }

    /// Takes only the manifest that the object's hash names, so the answer is worked out once.
    pub fn cover(&self, built: &Value) -> bool {
        let mut coverage = self.coverage.lock();
        let is_covering = match &*coverage {
            Coverage::Unread(text) => text.parse().is_ok_and(|owned| covers(&owned, built)),
            Coverage::Known(is_covering) => *is_covering,
        };
        *coverage = Coverage::Known(is_covering);
        is_covering
    }
}

fn entries<'a, E: Deserialize<'a>>(object: &'a Stored) -> Vec<E> {
    object.managed_fields.as_ref().and_then(|text| serde_json::from_str(text.get()).ok()).unwrap_or_default()
}

fn is_ours(manager: Option<&str>, operation: Option<&str>) -> bool {
    (manager, operation) == (Some(MANAGER), Some("Apply"))
}

/// Whether an object is as it was when `stamped` was applied to it.
pub fn is_applied(object: &Stored, stamped: &Value) -> bool {
    object.annotation(HASH_ANNOTATION).is_some_and(|hash| stamped["metadata"]["annotations"][HASH_ANNOTATION] == hash)
        && OwnedFields::of(object).cover(stamped)
}

/// Whether `owned`, in the FieldsV1 form, still holds every field of `object`.
fn covers(owned: &Value, object: &Value) -> bool {
    object.as_object().into_iter().flatten().all(|(key, value)| match (key.as_str(), value) {
        // What identifies an object has no manager.
        ("apiVersion" | "kind", _) => true,
        ("metadata", Value::Object(metadata)) => (metadata.iter())
            .filter(|(key, _)| !matches!(key.as_str(), "name" | "namespace"))
            .all(|(key, value)| covers_member(&owned["f:metadata"], key, value)),
        _ => covers_member(owned, key, value),
    })
}

fn covers_member(owned: &Value, key: &str, value: &Value) -> bool {
    match owned.get(format!("f:{key}")) {
        Some(owned) => covers_value(owned, value),
        None => value.as_object().is_some_and(Map::is_empty) || value.as_array().is_some_and(Vec::is_empty),
    }
}

fn covers_value(owned: &Value, value: &Value) -> bool {
    // No members: a plain value, or a list or mapping that is owned whole.
    let Some(members) = owned.as_object().filter(|members| !members.is_empty()) else { return true };
    match value {
        Value::Object(fields) => fields.iter().all(|(key, value)| covers_member(owned, key, value)),
        Value::Array(items) => items
            .iter()
            .all(|item| members.iter().any(|(key, owned)| names_item(key, item) && covers_value(owned, item))),
        _ => true,
    }
}

/// `k:{"name":"http"}` names a list item by its key fields, and `v:"text"` by its value.
fn names_item(key: &str, item: &Value) -> bool {
    let Some((prefix, Ok(name))) = key.split_once(':').map(|(prefix, name)| (prefix, name.parse::<Value>())) else {
        return false;
    };
    match (prefix, &name) {
        // A key field that the item leaves out has taken its default.
        ("k", Value::Object(fields)) => fields.iter().all(|(field, value)| item.get(field).is_none_or(|v| v == value)),
        _ => name == *item,
    }
}

/// `managedFields` with all of the spec given to Plimsoll, so that its next apply removes what others added.
pub(super) fn with_spec_reclaimed(object: &Stored) -> Value {
    let mut entries: Vec<ManagedFieldsEntry> = entries(object);
    let mut spec = json!({});
    for fields in entries.iter_mut().filter_map(|entry| entry.fields_v1.as_mut()?.0.as_object_mut()) {
        json_patch::merge(&mut spec, &fields.remove("f:spec").unwrap_or_else(|| json!({})));
    }
    let ours = entries.iter_mut().find(|entry| is_ours(entry.manager.as_deref(), entry.operation.as_deref()));
    if let Some(ours) = ours.and_then(|entry| entry.fields_v1.as_mut()) {
        json_patch::merge(&mut ours.0, &json!({"f:spec": spec}));
    }
    json!(entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn children_of_different_parents_share_one_text_and_still_miss_a_lost_owner_reference() {
        let built = |uid: &str| json!({"metadata": {"ownerReferences": [{"uid": uid, "name": "a"}]}});
        let owned = |uid: &str, fields: Value| {
            let mut object = built(uid);
            object["metadata"]["managedFields"] =
                json!([{"manager": MANAGER, "operation": "Apply", "fieldsV1": fields}]);
            OwnedFields::of(&serde_json::from_str(&object.to_string()).unwrap())
        };
        let whole =
            |uid| owned(uid, json!({"f:metadata": {"f:ownerReferences": {format!("k:{}", json!({"uid": uid})): {}}}}));
        let (one, other) = (whole("1"), whole("2"));
        assert!(matches!(
            (&*one.coverage.lock(), &*other.coverage.lock()),
            (Coverage::Unread(one), Coverage::Unread(other)) if Arc::ptr_eq(one, other)
        ));
        assert!(one.cover(&built("1")) && one.cover(&built("1")) && one == other);
        assert!(!owned("1", json!({"f:metadata": {}})).cover(&built("1")));
    }

    #[test]
    fn losing_any_built_field_is_drift() {
        let service = json!({
            "apiVersion": "v1",
            "kind": "Service",
            "metadata": {"name": "a", "labels": {"b": "c"}, "annotations": {}},
            "spec": {"selector": {"b": "c"}, "ports": [{"name": "http", "port": 80}]},
        });
        let port = r#"k:{"port":80,"protocol":"TCP"}"#;
        let owned = json!({
            "f:metadata": {"f:labels": {"f:b": {}}},
            "f:spec": {"f:selector": {}, "f:ports": {port: {".": {}, "f:name": {}, "f:port": {}}}},
        });
        assert!(covers(&owned, &service));
        for loss in [
            json!({"f:metadata": null}),
            json!({"f:spec": {"f:selector": null}}),
            json!({"f:spec": {"f:ports": {port: {"f:name": null}}}}),
            json!({"f:spec": {"f:ports": {port: null, r#"k:{"port":81,"protocol":"TCP"}"#: {}}}}),
        ] {
            let mut remaining = owned.clone();
            json_patch::merge(&mut remaining, &loss);
            assert!(!covers(&remaining, &service), "{loss}");
        }
    }
}
