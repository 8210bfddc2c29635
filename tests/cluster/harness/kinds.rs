//! The kinds that the tests reach without kubectl, and the words for them.

use std::sync::LazyLock;

pub(super) struct Kind {
    pub api_version: String,
    pub kind: &'static str,
    plural: &'static str,
    short_names: &'static [&'static str],
}

const BUILT_IN: [(&str, &str, &str, &[&str]); 20] = [
    ("v1", "ConfigMap", "configmaps", &[]),
    ("v1", "Event", "events", &[]),
    ("v1", "Namespace", "namespaces", &[]),
    ("v1", "Node", "nodes", &[]),
    ("v1", "PersistentVolume", "persistentvolumes", &[]),
    ("v1", "PersistentVolumeClaim", "persistentvolumeclaims", &["pvc"]),
    ("v1", "Pod", "pods", &[]),
    ("v1", "ResourceQuota", "resourcequotas", &["quota"]),
    ("v1", "Secret", "secrets", &[]),
    ("v1", "Service", "services", &[]),
    ("v1", "ServiceAccount", "serviceaccounts", &[]),
    ("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "validatingwebhookconfigurations", &[]),
    ("apps/v1", "ControllerRevision", "controllerrevisions", &[]),
    ("apps/v1", "Deployment", "deployments", &[]),
    ("apps/v1", "ReplicaSet", "replicasets", &[]),
    ("apps/v1", "StatefulSet", "statefulsets", &[]),
    ("batch/v1", "Job", "jobs", &[]),
    ("networking.k8s.io/v1", "Ingress", "ingresses", &[]),
    ("networking.k8s.io/v1", "NetworkPolicy", "networkpolicies", &[]),
    ("policy/v1", "PodDisruptionBudget", "poddisruptionbudgets", &["pdb"]),
];

/// A bare word means Plimsoll's kind, even once a test has defined another operator's namesake.
static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let built_in = BUILT_IN.map(|(version, kind, plural, short)| (version.to_owned(), kind, plural, short));
    let own = plimsoll::kinds::all().map(|kind| kind.rules().about());
    let all = own.map(|it| (it.api_version(), it.kind, it.plural, it.short_names)).chain(built_in);
    all.map(|(api_version, kind, plural, short_names)| Kind { api_version, kind, plural, short_names }).collect()
});

impl Kind {
    fn group(&self) -> &str {
        self.api_version.split_once('/').map_or("", |(group, _)| group)
    }

    pub fn collection(&self, namespace: &str) -> String {
        let root = if self.group().is_empty() { "api" } else { "apis" };
        match self.kind {
            "Namespace" | "Node" | "PersistentVolume" | "ValidatingWebhookConfiguration" => {
                format!("/{root}/{}/{}", self.api_version, self.plural)
            }
            _ => format!("/{root}/{}/namespaces/{namespace}/{}", self.api_version, self.plural),
        }
    }
}

pub(super) fn named(word: &str) -> Option<&'static Kind> {
    let (name, group) = word.split_once('.').map_or((word, None), |(name, group)| (name, Some(group)));
    KINDS
        .iter()
        .filter(|it| group.is_none_or(|group| group == it.group()))
        .find(|it| [it.kind, it.plural].iter().chain(it.short_names).any(|known| known.eq_ignore_ascii_case(name)))
}

/// `words` are joined by commas, and may include the category `plimsoll`.
pub(super) fn listed(words: &str) -> Option<Vec<&'static Kind>> {
    let mut kinds = Vec::new();
    for word in words.split(',') {
        match word {
            "plimsoll" => kinds.extend(KINDS.iter().filter(|kind| kind.group().ends_with(".plimsoll.dev"))),
            _ => kinds.push(named(word)?),
        }
    }
    Some(kinds)
}
