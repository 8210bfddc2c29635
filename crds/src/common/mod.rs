//! Types and rules that several kinds share.

mod address;
mod choice;
pub mod container;
mod credentials;
pub mod env;
mod image;
mod interval;
pub mod names;
mod pod_template;
pub mod probe;
mod quantity;
mod resources;
pub mod rules;
mod scalar;
pub(crate) mod scheduling;
pub mod security_context;
mod service;
mod storage;
mod table;
pub mod volume;

pub use address::{is_link_local, validate_url};
pub use choice::{DeletionPolicy, validate_choice, validate_unchanged};
pub use credentials::{Credentials, Reference, validate_no_namespace};
pub use image::validate_image;
pub use interval::{Interval, Suspend};
pub(crate) use interval::{parse_duration, timing, validate_interval};
pub use pod_template::PodTemplate;
pub use quantity::Quantity;
pub use resources::Resources;
pub use scalar::Scalar;
pub use service::Service;
pub use storage::Storage;
pub use table::Table;

pub type StringMap = std::collections::BTreeMap<String, String>;

pub(crate) const PULL_POLICIES: &[&str] = &["Always", "IfNotPresent", "Never"];

/// As in Go, empty text is the same as none.
pub(crate) fn non_empty(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

/// Declares a part of a spec. Every field is optional, so that the rules, and not the parser, say what is missing.
macro_rules! spec_struct {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $type:ty,)* }) => {
        #[derive(Clone, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase", remote = "Self")]
        #[schemars(!remote)]
        $(#[$meta])*
        pub struct $name {
            $($(#[$field_meta])* #[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$type>,)*
        }

        // `remote` has turned the derived code into plain functions, which these call.
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                Self::deserialize($crate::mapping_only::MappingOnly(input))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, output)
            }
        }
    };
}
pub(crate) use spec_struct;
