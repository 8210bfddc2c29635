//! The kinds in `ydb.plimsoll.dev`.

pub mod configuration;
pub mod database;
mod nodes;
mod pods;
pub mod rules;
mod services;
pub mod storage;

pub use database::Database;
pub use nodes::{Group, NodeSet, Nodes};
pub use pods::{CaContainer, Image, Placement, Volume};
pub use services::{SecretKey, Service, Services, Tls};
pub use storage::Storage;

use crate::common::non_empty;

const SYSTEM: &str = "ydb";
const GROUP: &str = "ydb.plimsoll.dev";
const UPSTREAM: &[&str] = &["ydb.tech/v1alpha1"];

pub const IMAGE_REPOSITORY: &str = "cr.yandex/crptqonuodf51kdj7a7d/ydb";
pub const DEFAULT_VERSION: &str = "24.2.7";
pub const INTERCONNECT_PORT: u16 = 19001;
pub const STATUS_PORT: u16 = 8765;
/// Tells a Storage's nodes, a Database's nodes and the init Job's pods apart.
pub const COMPONENT_LABEL: &str = "app.kubernetes.io/component";
/// Names the StatefulSet of a pod.
pub const SET_LABEL: &str = "ydb.tech/statefulset-name";

/// The Secret with the configuration that an object's pods mount. It holds root's first password.
pub fn config_secret_name(object: &str) -> String {
    format!("{object}-config")
}

/// As [`crate::common::spec_struct`], with further structs whose fields stand beside the struct's own.
macro_rules! joined_struct {
    (
        $(#[$meta:meta])* pub struct $name:ident $(<$parameter:ident>)? {
            $(flatten $part:ident: $part_type:ty,)*
            $($(#[$field_meta:meta])* pub $field:ident: $type:ty,)*
        }
    ) => {
        #[derive(Clone, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        $(#[$meta])*
        pub struct $name $(<$parameter>)? {
            $($(#[$field_meta])* #[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$type>,)*
            $(#[serde(flatten)] pub $part: $part_type,)*
        }
    };
}
use joined_struct;

fn items<T>(list: &Option<Vec<T>>) -> impl Iterator<Item = (usize, &T)> {
    list.iter().flatten().enumerate()
}
