//! Affinities, tolerations and spread constraints: what Kubernetes would refuse only when it makes a pod.

use std::collections::HashSet;

use k8s_openapi::{
    api::core::v1::{
        Affinity, NodeAffinity, NodeSelectorTerm, PodAffinityTerm, Toleration, TopologySpreadConstraint,
        WeightedPodAffinityTerm,
    },
    apimachinery::pkg::apis::meta::v1::{LabelSelector, LabelSelectorRequirement},
};

use super::{names, non_empty, rules::*, validate_choice};
use crate::{At, Findings, finding::quoted};

const REQUIRED_TERMS: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED_TERMS: &str = "preferredDuringSchedulingIgnoredDuringExecution";
const NODE_OPERATORS: &[&str] = &["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];
const LABEL_OPERATORS: &[&str] = &["In", "NotIn", "Exists", "DoesNotExist"];

fn each<T>(items: Option<&Vec<T>>, at: At, mut check: impl FnMut(&T, At)) {
    items.into_iter().flatten().enumerate().for_each(|(index, item)| check(item, at.index(index)));
}

pub(crate) fn validate_affinity(affinity: &Affinity, at: At, findings: &mut Findings) {
    if let Some(nodes) = &affinity.node_affinity {
        validate_node_affinity(nodes, at.key("nodeAffinity"), findings);
    }
    if let Some(pods) = &affinity.pod_affinity {
        let required = pods.required_during_scheduling_ignored_during_execution.as_ref();
        let preferred = pods.preferred_during_scheduling_ignored_during_execution.as_ref();
        validate_pod_terms(required, preferred, at.key("podAffinity"), findings);
    }
    if let Some(pods) = &affinity.pod_anti_affinity {
        let required = pods.required_during_scheduling_ignored_during_execution.as_ref();
        let preferred = pods.preferred_during_scheduling_ignored_during_execution.as_ref();
        validate_pod_terms(required, preferred, at.key("podAntiAffinity"), findings);
    }
}

fn validate_node_affinity(affinity: &NodeAffinity, at: At, findings: &mut Findings) {
    if let Some(selector) = &affinity.required_during_scheduling_ignored_during_execution {
        let required = at.key(REQUIRED_TERMS);
        let terms = required.key("nodeSelectorTerms");
        if selector.node_selector_terms.is_empty() {
            findings.add(REQUIRED, terms, "there is no term", "add one, or remove the requirement");
        }
        each(Some(&selector.node_selector_terms), terms, |term, at| validate_node_term(term, at, findings));
    }
    each(
        affinity.preferred_during_scheduling_ignored_during_execution.as_ref(),
        at.key(PREFERRED_TERMS),
        |term, at| {
            validate_weight(term.weight, at, findings);
            validate_node_term(&term.preference, at.key("preference"), findings);
        },
    );
}

fn validate_node_term(term: &NodeSelectorTerm, at: At, findings: &mut Findings) {
    each(term.match_expressions.as_ref(), at.key("matchExpressions"), |test, at| {
        validate_expression(&test.key, &test.operator, test.values.as_ref(), NODE_OPERATORS, at, findings);
    });
    each(term.match_fields.as_ref(), at.key("matchFields"), |test, at| {
        validate_choice(&test.key, &["metadata.name"], at.key("key"), findings);
        validate_choice(&test.operator, &["In", "NotIn"], at.key("operator"), findings);
        match test.values.as_deref() {
            Some([node]) => names::validate_object_name(node, at.key("values").index(0), findings),
            _ => findings.add(SCHEDULING_INVALID, at.key("values"), "a field takes one value", "list one Node"),
        }
    });
}

fn validate_expression(
    key: &str,
    operator: &str,
    values: Option<&Vec<String>>,
    operators: &[&str],
    at: At,
    findings: &mut Findings,
) {
    names::validate_label_key(key, at.key("key"), findings);
    each(values, at.key("values"), |value, at| names::validate_label_value(value, at, findings));
    if !validate_choice(operator, operators, at.key("operator"), findings) {
        return;
    }
    let help = match (operator, values.map_or(&[][..], Vec::as_slice)) {
        ("In" | "NotIn", []) => "list at least one value",
        ("Exists" | "DoesNotExist", [_, ..]) => "remove the values",
        ("Gt" | "Lt", [number]) if number.parse::<i64>().is_ok() => return,
        ("Gt" | "Lt", _) => "list exactly one whole number",
        _ => return,
    };
    findings.add(SCHEDULING_INVALID, at.key("values"), format!("these values do not suit {operator}"), help);
}

fn validate_weight(weight: i32, term: At, findings: &mut Findings) {
    if !(1..=100).contains(&weight) {
        findings.add(OUT_OF_RANGE, term.key("weight"), format!("the weight is {weight}"), "write one from 1 to 100");
    }
}

fn validate_pod_terms(
    required: Option<&Vec<PodAffinityTerm>>,
    preferred: Option<&Vec<WeightedPodAffinityTerm>>,
    at: At,
    findings: &mut Findings,
) {
    each(required, at.key(REQUIRED_TERMS), |term, at| validate_pod_term(term, at, findings));
    each(preferred, at.key(PREFERRED_TERMS), |term, at| {
        validate_weight(term.weight, at, findings);
        validate_pod_term(&term.pod_affinity_term, at.key("podAffinityTerm"), findings);
    });
}

fn validate_pod_term(term: &PodAffinityTerm, at: At, findings: &mut Findings) {
    validate_topology_key(&term.topology_key, at, findings);
    validate_selector(term.label_selector.as_ref(), at.key("labelSelector"), findings);
    validate_selector(term.namespace_selector.as_ref(), at.key("namespaceSelector"), findings);
    each(term.namespaces.as_ref(), at.key("namespaces"), |namespace, at| {
        if !names::is_dns_label(namespace) {
            let help = "use lower-case letters, digits and hyphens";
            findings.add(NAME_INVALID, at, format!("{} cannot be a namespace", quoted(namespace)), help);
        }
    });
    let lists = [("matchLabelKeys", &term.match_label_keys), ("mismatchLabelKeys", &term.mismatch_label_keys)];
    validate_label_keys(&lists, term.label_selector.as_ref(), at, findings);
}

fn validate_topology_key(key: &str, parent: At, findings: &mut Findings) {
    let at = parent.key("topologyKey");
    if key.is_empty() {
        findings.add(REQUIRED, at, "no Node label is given", "name one, such as kubernetes.io/hostname");
    } else {
        names::validate_label_key(key, at, findings);
    }
}

pub(crate) fn validate_selector(selector: Option<&LabelSelector>, at: At, findings: &mut Findings) {
    let Some(selector) = selector else { return };
    names::validate_labels(selector.match_labels.as_ref(), at.key("matchLabels"), findings);
    validate_label_tests(selector.match_expressions.as_ref(), at, findings);
}

/// `at` is their selector.
pub(crate) fn validate_label_tests(tests: Option<&Vec<LabelSelectorRequirement>>, at: At, findings: &mut Findings) {
    each(tests, at.key("matchExpressions"), |test, at| {
        validate_expression(&test.key, &test.operator, test.values.as_ref(), LABEL_OPERATORS, at, findings);
    });
}

/// Kubernetes merges these keys into the selector, so there must be one, and no key may stand twice.
fn validate_label_keys(
    lists: &[(&str, &Option<Vec<String>>)],
    selector: Option<&LabelSelector>,
    at: At,
    findings: &mut Findings,
) {
    if lists.iter().all(|(_, keys)| keys.is_none()) {
        return;
    }
    let labels = selector.iter().flat_map(|selector| selector.match_labels.iter().flatten()).map(|(key, _)| key);
    let tests = selector.iter().flat_map(|selector| selector.match_expressions.iter().flatten()).map(|test| &test.key);
    let mut seen: HashSet<_> = labels.chain(tests).cloned().collect();
    for (field, keys) in lists {
        each(keys.as_ref(), at.key(field), |key, at| {
            names::validate_label_key(key, at, findings);
            if selector.is_none() {
                findings.add(SCHEDULING_INVALID, at, "there is no selector to add this key to", "add a labelSelector");
            } else if !seen.insert(key.clone()) {
                findings.add(SCHEDULING_INVALID, at, format!("{} is already matched", quoted(key)), "remove it here");
            }
        });
    }
}

pub(crate) fn validate_toleration(toleration: &Toleration, at: At, findings: &mut Findings) {
    let operator = non_empty(&toleration.operator).unwrap_or("Equal");
    validate_choice(operator, &["Equal", "Exists"], at.key("operator"), findings);
    match non_empty(&toleration.key) {
        Some(key) => names::validate_label_key(key, at.key("key"), findings),
        None if operator == "Equal" => {
            let help = "give a key, or write Exists to tolerate every taint";
            findings.add(SCHEDULING_INVALID, at.key("operator"), "Equal has no key to compare", help);
        }
        None => {}
    }
    match non_empty(&toleration.value) {
        Some(_) if operator == "Exists" => {
            findings.add(SCHEDULING_INVALID, at.key("value"), "Exists takes no value", "remove it, or write Equal");
        }
        Some(value) => names::validate_label_value(value, at.key("value"), findings),
        None => {}
    }
    let effect = non_empty(&toleration.effect);
    if let Some(effect) = effect {
        validate_choice(effect, &["NoSchedule", "PreferNoSchedule", "NoExecute"], at.key("effect"), findings);
    }
    if toleration.toleration_seconds.is_some() && effect != Some("NoExecute") {
        let message = "only a NoExecute taint is tolerated for a time";
        findings.add(SCHEDULING_INVALID, at.key("tolerationSeconds"), message, "remove it, or write effect: NoExecute");
    }
}

pub(crate) fn validate_spread(constraints: &[TopologySpreadConstraint], list: At, findings: &mut Findings) {
    let mut seen = HashSet::new();
    for (index, spread) in constraints.iter().enumerate() {
        let at = list.index(index);
        for (field, count) in [("maxSkew", Some(spread.max_skew)), ("minDomains", spread.min_domains)] {
            if let Some(count) = count.filter(|count| *count < 1) {
                findings.add(OUT_OF_RANGE, at.key(field), format!("{field} is {count}"), "write 1 or more");
            }
        }
        validate_topology_key(&spread.topology_key, at, findings);
        let action = spread.when_unsatisfiable.as_str();
        validate_choice(action, &["DoNotSchedule", "ScheduleAnyway"], at.key("whenUnsatisfiable"), findings);
        if spread.min_domains.is_some() && action == "ScheduleAnyway" {
            let help = "remove it, or write whenUnsatisfiable: DoNotSchedule";
            findings.add(SCHEDULING_INVALID, at.key("minDomains"), "minDomains does not suit ScheduleAnyway", help);
        }
        if !seen.insert((&spread.topology_key, action)) {
            let message = "an earlier constraint has the same topologyKey and whenUnsatisfiable";
            findings.add(SCHEDULING_INVALID, at, message, "keep one of them");
        }
        let policies =
            [("nodeAffinityPolicy", &spread.node_affinity_policy), ("nodeTaintsPolicy", &spread.node_taints_policy)];
        for (field, policy) in policies {
            if let Some(policy) = policy {
                validate_choice(policy, &["Honor", "Ignore"], at.key(field), findings);
            }
        }
        validate_selector(spread.label_selector.as_ref(), at.key("labelSelector"), findings);
        let lists = [("matchLabelKeys", &spread.match_label_keys)];
        validate_label_keys(&lists, spread.label_selector.as_ref(), at, findings);
    }
}
