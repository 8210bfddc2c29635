//! What a kind must provide.

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Access, Defaults, Findings, Use,
    common::Interval,
    shardingsphere::{ComputeNode, LOGBACK_ANNOTATION},
};

pub const VERSION: &str = "v1alpha1";

/// Implemented by a kind's spec. Every function is deterministic and does no I/O.
pub trait Kind: Default + Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static {
    const ABOUT: &'static About;

    /// The status fields that this kind adds to the common ones.
    type Facts: Default + Serialize + DeserializeOwned + JsonSchema + Send + Sync;

    /// Fills in what the manifest leaves out. Lasting values come from `previous`.
    fn fill_defaults(&mut self, previous: Option<&Self>, defaults: &mut Defaults);

    /// The rules on one defaulted spec.
    fn validate(&self, name: &str, findings: &mut Findings);

    /// The rules on an update. Both specs are defaulted.
    fn validate_change(&self, previous: &Self, findings: &mut Findings);

    /// The rules on an update that need the stored object's status. Calling `facts` parses it. The controller does not
    /// run these, since it sees the truth itself.
    fn validate_against(&self, _stored: &Self, _facts: impl FnOnce() -> Self::Facts, _findings: &mut Findings) {}

    /// What Plimsoll would do on the user's behalf, and so what the user must be allowed to do.
    fn access(&self) -> Vec<Access>;

    /// A Secret that the spec does not name, and that Plimsoll reads if it exists under a name made from the object's.
    fn implied_secret(&self, _name: &str) -> Option<Access> {
        None
    }

    /// The other objects whose data Plimsoll would open as an admin for this one.
    fn uses(&self) -> Vec<Use> {
        Vec::new()
    }

    /// The count that `/scale` sets, for a kind that has one.
    fn replicas(&self) -> Option<i64> {
        None
    }

    /// Takes out any password before the spec is recorded in the status. While a later spec is refused, what is
    /// left of this one is what runs.
    fn redact(&mut self) {}

    fn interval(&self) -> Option<&Interval>;

    fn is_suspended(&self) -> bool;
}

/// How a kind appears in the API.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct About {
    /// The database system, which is also the first part of the API group.
    pub system: &'static str,
    pub group: &'static str,
    pub kind: &'static str,
    pub plural: &'static str,
    /// The `apiVersion`s under which another operator serves this kind. `plimsoll check` reads those too.
    pub upstream_api_versions: &'static [&'static str],
    pub short_names: &'static [&'static str],
    /// Shown by `kubectl get`, between `Ready` and `Status`.
    pub columns: &'static [Column],
    pub scale: Option<Scale>,
}

impl About {
    pub fn api_version(&self) -> String {
        format!("{}/{VERSION}", self.group)
    }

    /// Annotations with the power of a field, so that a change to one needs the same permissions.
    pub fn reviewed_annotations(&self) -> impl Iterator<Item = &'static str> {
        (self == ComputeNode::ABOUT).then_some(LOGBACK_ANNOTATION).into_iter()
    }

    /// `couchdbservers.couchdb.plimsoll.dev`: the name of the CustomResourceDefinition.
    pub fn resource_name(&self) -> String {
        format!("{}.{}", self.plural, self.group)
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column {
    pub name: &'static str,
    pub json_type: &'static str,
    pub json_path: &'static str,
    /// Shown only by `--output wide`.
    pub wide: bool,
}

impl Column {
    pub(crate) const fn text(name: &'static str, json_path: &'static str) -> Self {
        Self { name, json_type: "string", json_path, wide: false }
    }

    pub(crate) const fn number(name: &'static str, json_path: &'static str) -> Self {
        Self { json_type: "integer", ..Self::text(name, json_path) }
    }

    pub(crate) const fn wide(self) -> Self {
        Self { wide: true, ..self }
    }
}

/// Where `/scale` finds its values.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Scale {
    /// The keys that lead from the spec to the count.
    pub spec_replicas: &'static [&'static str],
    pub status_replicas: &'static str,
    pub status_selector: &'static str,
}
