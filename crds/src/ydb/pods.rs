//! What a spec says about its pods.

use k8s_openapi::api::core::v1::{Affinity, Toleration, TopologySpreadConstraint};

use super::{COMPONENT_LABEL, SET_LABEL, items, joined_struct, non_empty, rules::UNSUPPORTED};
use crate::{
    At, Findings,
    common::{Resources, Scalar, StringMap, names, rules::OUT_OF_RANGE, scheduling, spec_struct, volume::VolumeSource},
};

const RESERVED_LABELS: &[&str] = &[
    names::MANAGED_BY_LABEL,
    names::NAME_LABEL,
    names::INSTANCE_LABEL,
    COMPONENT_LABEL,
    SET_LABEL,
    "controller-revision-hash",
];

spec_struct! {
    /// The image. It must have the official image's layout, and a shell.
    pub struct Image {
        /// The whole reference. Default: the official image, tagged `version`.
        pub name: String,
        /// `Always`, `IfNotPresent` or `Never`.
        pub pull_policy: String,
        /// A Secret for a private registry.
        pub pull_secret: String,
    }
}

spec_struct! {
    /// The init container that adds the CAs of `caBundle` and of each TLS setting to the image's own.
    pub struct CaContainer {
        /// Default: true.
        pub enabled: bool,
        pub resources: Resources,
    }
}

joined_struct! {
    pub struct Volume {
        flatten source: VolumeSource,
        /// The volume appears at `/opt/ydb/volumes/NAME`.
        pub name: String,
    }
}

spec_struct! {
    pub struct Placement {
        /// The labels that a Node must have.
        pub node_selector: StringMap,
        /// As in a pod.
        pub affinity: Affinity,
        /// As in a pod.
        pub tolerations: Vec<Toleration>,
        /// As in a pod. Default: spread over hosts and zones where the cluster allows it.
        pub topology_spread_constraints: Vec<TopologySpreadConstraint>,
        /// The PriorityClass.
        pub priority_class_name: String,
        /// As in a pod.
        pub termination_grace_period_seconds: i64,
        /// Further labels for the children and their pods.
        pub additional_labels: StringMap,
        /// Further labels for the pods alone.
        pub additional_pod_labels: StringMap,
        /// Annotations for the pods and their StatefulSet or Job.
        pub additional_annotations: StringMap,
    }
}

impl Placement {
    /// These settings, with `outer`'s wherever they are silent. Labels and annotations add up.
    pub fn over(&self, outer: &Self) -> Self {
        let (own, outer) = (self.clone(), outer.clone());
        let joined = |own: Option<StringMap>, outer: Option<StringMap>| {
            Some([outer, own].into_iter().flatten().flatten().collect())
        };
        Self {
            node_selector: own.node_selector.or(outer.node_selector),
            affinity: own.affinity.or(outer.affinity),
            tolerations: own.tolerations.or(outer.tolerations),
            topology_spread_constraints: own.topology_spread_constraints.or(outer.topology_spread_constraints),
            priority_class_name: own.priority_class_name.or(outer.priority_class_name),
            termination_grace_period_seconds: (own.termination_grace_period_seconds)
                .or(outer.termination_grace_period_seconds),
            additional_labels: joined(own.additional_labels, outer.additional_labels),
            additional_pod_labels: joined(own.additional_pod_labels, outer.additional_pod_labels),
            additional_annotations: joined(own.additional_annotations, outer.additional_annotations),
        }
    }

    pub(super) fn validate(&self, at: At, findings: &mut Findings) {
        names::validate_labels(self.node_selector.as_ref(), at.key("nodeSelector"), findings);
        if let Some(affinity) = &self.affinity {
            scheduling::validate_affinity(affinity, at.key("affinity"), findings);
        }
        for (index, toleration) in items(&self.tolerations) {
            scheduling::validate_toleration(toleration, at.key("tolerations").index(index), findings);
        }
        if let Some(constraints) = &self.topology_spread_constraints {
            scheduling::validate_spread(constraints, at.key("topologySpreadConstraints"), findings);
        }
        if let Some(class) = non_empty(&self.priority_class_name) {
            names::validate_object_name(class, at.key("priorityClassName"), findings);
        }
        if let Some(seconds @ ..0) = self.termination_grace_period_seconds {
            let at = at.key("terminationGracePeriodSeconds");
            findings.add(OUT_OF_RANGE, at, format!("the period is {seconds}"), "write 0 or more");
        }
        validate_labels(&self.additional_labels, at.key("additionalLabels"), findings);
        validate_labels(&self.additional_pod_labels, at.key("additionalPodLabels"), findings);
        names::validate_annotations(self.additional_annotations.as_ref(), at.key("additionalAnnotations"), findings);
    }

    /// The first field that is set.
    pub(super) fn first_given(&self) -> Option<String> {
        serde_json::json!(self).as_object()?.keys().next().cloned()
    }
}

pub(super) fn validate_labels(labels: &Option<StringMap>, at: At, findings: &mut Findings) {
    names::validate_labels(labels.as_ref(), at, findings);
    names::validate_unreserved(labels.as_ref(), RESERVED_LABELS, at, findings);
}

/// `instead` completes "Plimsoll ...".
pub(super) fn refuse(instead: &str, at: At, findings: &mut Findings) {
    findings.add(UNSUPPORTED, at, format!("this is not supported: Plimsoll {instead}"), "remove it");
}

/// YDB's own operator writes such sections into every object, switched off.
pub(super) fn refuse_unless_off(section: &Option<Scalar>, instead: &str, at: At, findings: &mut Findings) {
    let is_off = |value: &serde_json::Value| {
        value["enabled"] == false || *value == serde_json::json!({"tls": {"enabled": false}})
    };
    if section.as_ref().is_some_and(|section| !is_off(&section.0)) {
        refuse(instead, at, findings);
    }
}
