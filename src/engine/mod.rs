//! The one reconcile loop. A system supplies only what is particular to it, as a [`workload::Workload`] or a
//! [`remote::Remote`].
//!
//! ```text
//! watches → driver (queue, backoff) → reconcile (rules, finalizer, status) → the kind's steps
//! ```

pub mod children;
mod context;
pub mod dial;
mod driver;
mod events;
pub mod fragments;
mod judged;
pub mod lease;
mod marks;
mod metrics;
mod pass;
mod peers;
mod place;
mod reconcile;
pub mod remote;
mod secrets;
mod setback;
mod status;
mod stored;
mod subject;
mod survey;
mod upstream;
mod watched_secret;
pub mod workload;

use futures::future::BoxFuture;
use plimsoll_crds::Admission;
use serde_json::Value;

pub use context::{Context, Settings, Shard};
pub use driver::run;
pub use metrics::{Figure, Metrics};
pub use pass::Pass;
pub use peers::Peer;
pub use place::{ALREADY_CLAIMED, Place};
pub use secrets::{Login, SecretData, random_hex};
pub use setback::{Failure, Setback, cause};
pub use status::{Assessment, Milestone, Serving};
pub use stored::{Stored, api_resource};
pub use subject::{Owner, Subject};
pub use survey::Surveyed;

/// The field manager of every write, and the value of the `managed-by` label.
pub const MANAGER: &str = "plimsoll";

/// A kind, as the registry holds it.
pub trait Controller: Send + Sync {
    fn rules(&self) -> &dyn Admission;

    /// What the kind's passes read or write, and so what is watched and permitted.
    fn resources(&self) -> &'static [children::Resource];

    /// Annotations of other projects' that the kind reads as fields.
    fn annotations(&self) -> &'static [&'static str] {
        &[]
    }

    fn figures(&self) -> &'static [Figure] {
        &[]
    }

    /// The children of a defaulted spec, with nothing observed.
    fn render(&self, subject: &Subject<Value>) -> serde_json::Result<Vec<children::Manifest>>;

    fn place(&self, object: &Stored, cluster_domain: &str) -> Place;

    /// Judges the spec and takes one step towards it.
    fn converge<'a>(&'a self, pass: &'a Pass<'a>) -> BoxFuture<'a, status::Report>;

    /// What `release` would have removed from outside the namespace.
    fn left_behind(&self, pass: &Pass) -> Option<String>;

    /// Removes what a deleted object's policy gives up. `Ok` lets the object go.
    fn release<'a>(&'a self, pass: &'a Pass<'a>) -> BoxFuture<'a, Result<(), Setback>>;
}
