//! The selector, whose labels the pods carry beside Plimsoll's own.

use compact_str::CompactString;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelectorRequirement;

use super::{ComputeNode, rules::SELECTOR_INVALID};
use crate::{
    At, Findings, Kind,
    common::{
        StringMap, Table,
        names::{self, INSTANCE_LABEL, MANAGED_BY_LABEL, NAME_LABEL},
        rules::{KEY_RESERVED, REQUIRED},
        scheduling::validate_label_tests,
        spec_struct,
    },
    quoted,
};

pub(super) const SELECTOR: At = At::Key(&At::SPEC, "selector");

spec_struct! {
    pub struct Selector {
        /// Tests that those labels must pass, as in a Deployment's selector.
        pub match_expressions: Vec<LabelSelectorRequirement>,
        /// Labels for the pods.
        #[schemars(with = "Option<StringMap>")]
        pub match_labels: Table<CompactString>,
    }
}

fn own_labels(name: &str) -> Table<CompactString> {
    Table::from_iter([(NAME_LABEL, ComputeNode::ABOUT.system.into()), (INSTANCE_LABEL, name.into())])
}

impl Selector {
    /// With such labels the pods can pass for another's, to a Service or a NetworkPolicy.
    pub(super) fn adds_labels(&self) -> bool {
        self.match_labels.iter().flat_map(Table::iter).any(|(key, _)| key != NAME_LABEL && key != INSTANCE_LABEL)
    }
}

pub(super) fn of(name: &str) -> Selector {
    Selector { match_labels: Some(own_labels(name)), match_expressions: None }
}

pub(super) fn validate(selector: &Selector, name: &str, findings: &mut Findings) {
    let own = own_labels(name);
    // The default is at fault only if the name is, which has its own finding.
    if selector.match_expressions.is_none() && selector.match_labels.as_ref() == Some(&own) {
        return;
    }
    let at = SELECTOR.key("matchLabels");
    for (key, value) in selector.match_labels.iter().flat_map(Table::iter) {
        names::validate_label(key, value, at.key(key), findings);
        names::validate_unreserved_key(key, &[MANAGED_BY_LABEL, "pod-template-hash"], at.key(key), findings);
    }
    validate_label_tests(selector.match_expressions.as_ref(), SELECTOR, findings);
    let Some(labels) = selector.match_labels.as_ref().filter(|labels| labels.iter().next().is_some()) else {
        let help = "add a label, or remove the selector to have one made";
        return findings.add(REQUIRED, at, "there is no label to give the pods", help);
    };
    for (key, own) in own.iter().filter(|(key, own)| labels.get(key).is_some_and(|given| given != *own)) {
        let message = format!("Plimsoll sets this label to {}", quoted(own));
        findings.add(KEY_RESERVED, at.key(key), message, "write that, or use a key of your own");
    }
    for (index, test) in selector.match_expressions.iter().flatten().enumerate() {
        let value = own.get(&test.key).or(labels.get(&test.key)).map(CompactString::as_str);
        let is_listed = test.values.iter().flatten().any(|listed| Some(listed.as_str()) == value);
        let is_met = match test.operator.as_str() {
            "In" => is_listed,
            "NotIn" => !is_listed,
            "Exists" => value.is_some(),
            "DoesNotExist" => value.is_none(),
            _ => true,
        };
        if !is_met {
            let (message, help) = ("the pods' labels would not meet this", "remove it, or mend matchLabels");
            findings.add(SELECTOR_INVALID, SELECTOR.key("matchExpressions").index(index), message, help);
        }
    }
}

/// Kubernetes sees no difference between an empty list and none.
pub(super) fn is_same(one: &Selector, other: &Selector) -> bool {
    one.match_labels == other.match_labels
        && one.match_expressions.iter().flatten().eq(other.match_expressions.iter().flatten())
}
