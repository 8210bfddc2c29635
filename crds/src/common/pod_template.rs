use k8s_openapi::api::core::v1::{Affinity, Toleration, TopologySpreadConstraint};

use super::{PULL_POLICIES, Reference, StringMap, names, non_empty, scheduling, spec_struct, validate_choice};
use crate::{Access, At, Findings};

spec_struct! {
    /// Settings for the pods. Setting any needs the permission to create pods.
    pub struct PodTemplate {
        /// Further labels for the pods.
        pub labels: StringMap,
        /// Annotations for the pods.
        pub annotations: StringMap,
        /// The labels that a Node must have.
        pub node_selector: StringMap,
        /// As in a pod.
        pub affinity: Affinity,
        /// As in a pod.
        pub tolerations: Vec<Toleration>,
        /// As in a pod. Default: spread over hosts and zones where the cluster allows it.
        pub topology_spread_constraints: Vec<TopologySpreadConstraint>,
        /// Secrets for a private registry.
        pub image_pull_secrets: Vec<Reference>,
        /// `Always`, `IfNotPresent` or `Never`.
        pub image_pull_policy: String,
        /// The PriorityClass.
        pub priority_class_name: String,
        /// The RuntimeClass.
        pub runtime_class_name: String,
        /// The scheduler, if not the default one.
        pub scheduler_name: String,
        /// The ServiceAccount. Its token is not mounted.
        pub service_account_name: String,
    }
}

const RESERVED_LABELS: &[&str] = &[
    names::MANAGED_BY_LABEL,
    names::NAME_LABEL,
    names::INSTANCE_LABEL,
    "apps.kubernetes.io/pod-index",
    "controller-revision-hash",
    "statefulset.kubernetes.io/pod-name",
];

impl PodTemplate {
    pub fn validate(&self, at: At, findings: &mut Findings) {
        names::validate_labels(self.labels.as_ref(), at.key("labels"), findings);
        names::validate_unreserved(self.labels.as_ref(), RESERVED_LABELS, at.key("labels"), findings);
        names::validate_annotations(self.annotations.as_ref(), at.key("annotations"), findings);
        names::validate_labels(self.node_selector.as_ref(), at.key("nodeSelector"), findings);
        self.validate_placement(at.key("affinity"), at, findings);
        for (index, secret) in self.image_pull_secrets.iter().flatten().enumerate() {
            secret.validate("a Secret in this namespace", at.key("imagePullSecrets").index(index), findings);
        }
        if let Some(policy) = &self.image_pull_policy {
            validate_choice(policy, PULL_POLICIES, at.key("imagePullPolicy"), findings);
        }
        for (field, name) in self.named_objects() {
            names::validate_object_name(name, at.key(field), findings);
        }
    }

    /// The affinity, tolerations and spread constraints, for a kind that keeps the affinity's parts elsewhere.
    pub(crate) fn validate_placement(&self, affinity_at: At, at: At, findings: &mut Findings) {
        if let Some(affinity) = &self.affinity {
            scheduling::validate_affinity(affinity, affinity_at, findings);
        }
        for (index, toleration) in self.tolerations.iter().flatten().enumerate() {
            scheduling::validate_toleration(toleration, at.key("tolerations").index(index), findings);
        }
        if let Some(constraints) = &self.topology_spread_constraints {
            scheduling::validate_spread(constraints, at.key("topologySpreadConstraints"), findings);
        }
    }

    /// The fields that name one object, under their key in a pod spec. Empty text means none, as in a pod.
    pub fn named_objects(&self) -> impl Iterator<Item = (&'static str, &str)> {
        [
            ("priorityClassName", &self.priority_class_name),
            ("runtimeClassName", &self.runtime_class_name),
            ("schedulerName", &self.scheduler_name),
            ("serviceAccountName", &self.service_account_name),
        ]
        .into_iter()
        .filter_map(|(field, name)| Some((field, non_empty(name)?)))
    }

    pub fn access(&self, at: At, access: &mut Vec<Access>) {
        if *self != Self::default() {
            access.push(Access::create_pods(at));
        }
        for (index, secret) in self.image_pull_secrets.iter().flatten().enumerate() {
            access.extend(Access::read_secret(secret.name.as_deref(), at.key("imagePullSecrets").index(index)));
        }
    }
}
