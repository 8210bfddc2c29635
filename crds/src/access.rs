//! The permissions that a spec calls for, which the webhook asks the API server about.

use crate::{About, At, FieldPath, common::names};

/// A permission on a core resource in the object's namespace, and the field that calls for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Access {
    pub verb: &'static str,
    pub resource: &'static str,
    pub name: Option<String>,
    pub field: FieldPath,
    /// How to do without the permission.
    pub alternative: &'static str,
}

impl Access {
    /// Any tag of the official image is free, since a stored object keeps its own when the default moves on.
    pub fn own_image(image: &str, official: &str, at: At) -> Option<Self> {
        let repository = official.split(':').next().unwrap_or(official);
        // With a slash after it, the colon would begin a registry's port.
        let tag = image.strip_prefix(repository).and_then(|rest| rest.strip_prefix(':'));
        let is_official = tag.is_some_and(|tag| !tag.contains('/'));
        (!is_official).then(|| Self { alternative: "write a tag of the official image", ..Self::create_pods(at) })
    }

    pub fn read_secret(name: Option<&str>, at: At) -> Option<Self> {
        Some(Self {
            verb: "get",
            resource: "secrets",
            name: Some(name.filter(|name| names::is_subdomain(name))?.to_owned()),
            field: at.to_path(),
            alternative: "name a Secret that you may read",
        })
    }

    pub fn create_secrets(at: At, alternative: &'static str) -> Self {
        Self { alternative, ..Self::create("secrets", at) }
    }

    pub fn create_pods(at: At) -> Self {
        Self::create("pods", at)
    }

    /// For a Service that is open beyond the cluster, or that other controllers act on.
    pub fn create_services(at: At) -> Self {
        Self::create("services", at)
    }

    pub fn create(resource: &'static str, at: At) -> Self {
        Self { verb: "create", resource, name: None, field: at.to_path(), alternative: "leave this field out" }
    }
}

/// The permission `use` on one of Plimsoll's objects, which stands for the data kept under its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    pub about: &'static About,
    pub name: String,
    pub field: FieldPath,
}
