use super::{Quantity, Scalar, names, non_empty, rules::*, spec_struct, validate_unchanged};
use crate::{At, Defaults, Findings, finding::excerpt};

spec_struct! {
    /// The volume that each member keeps its data on.
    pub struct Storage {
        /// The size of each volume. It may grow, and never shrink. Default: 10Gi.
        pub size: Scalar,
        /// The StorageClass. Immutable. Default: the cluster's default class.
        pub storage_class_name: String,
    }
}

impl Storage {
    pub fn fill_defaults(&mut self, previous: Option<&Self>, at: At, defaults: &mut Defaults) {
        let size = previous.and_then(|previous| previous.size.clone()).unwrap_or_else(|| "10Gi".into());
        defaults.value(at.key("size"), &mut self.size, Some(size));
        let class = previous.and_then(|previous| previous.storage_class_name.as_deref());
        defaults.value(at.key("storageClassName"), &mut self.storage_class_name, class);
    }

    pub fn validate(&self, at: At, findings: &mut Findings) {
        if let Some(size) = &self.size {
            Quantity::validate_size(size, at.key("size"), findings);
        }
        // An empty class asks for a volume that has none.
        if let Some(class) = non_empty(&self.storage_class_name) {
            names::validate_object_name(class, at.key("storageClassName"), findings);
        }
    }

    pub fn validate_change(&self, previous: &Self, at: At, findings: &mut Findings) {
        if let (Some(size), Some(before)) = (&self.size, &previous.size)
            && Quantity::of(size).is_some_and(|size| Some(size) < Quantity::of(before))
        {
            let [size, before] = [size, before].map(|value| excerpt(&value.text().unwrap_or_default()));
            let message = format!("a volume cannot shrink from {before} to {size}");
            findings.add(STORAGE_SHRINKS, at.key("size"), message, format!("write {before} or more"));
        }
        let (class, before) = (self.storage_class_name.as_deref(), previous.storage_class_name.as_deref());
        validate_unchanged(class, before, "a claim keeps its class", at.key("storageClassName"), findings);
    }
}
