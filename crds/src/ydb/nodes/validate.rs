use std::collections::HashSet;

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{MOST_NODES, Nodes};
use crate::{
    At, Findings,
    common::{
        PULL_POLICIES, container::validate_init_container, names, rules::*,
        security_context::validate_security_context, validate_choice, validate_image, validate_unchanged,
    },
    quoted,
    ydb::{DEFAULT_VERSION, IMAGE_REPOSITORY, items, non_empty, pods, rules::*, storage::Disk},
};

const SPEC: At = At::SPEC;
const NODE_SETS_AT: At = At::Key(&SPEC, "nodeSets");
/// Leaves room for the longest suffix of a child, in 63 characters.
const LONGEST_NAME: usize = 46;
const LONGEST_STATEFUL_SET_NAME: usize = 52;
const MOST_NODE_SETS: usize = 32;

/// Returns whether `text` can be a domain, or another segment of a database's path.
pub fn validate_path_segment(text: &str, at: At, findings: &mut Findings) -> bool {
    let is_end = |letter: char| letter.is_ascii_alphanumeric();
    let is_valid = text.len() <= 63
        && text.starts_with(is_end)
        && text.ends_with(is_end)
        && text.chars().all(|letter| is_end(letter) || "-_".contains(letter));
    if !is_valid {
        let help = "use up to 63 letters, digits, hyphens and underscores, with a letter or digit at each end";
        findings.add(PATH_INVALID, at, format!("{} cannot be part of a path", quoted(text)), help);
    }
    is_valid
}

impl<Own> Nodes<Own> {
    /// The rules that hold even where no pod runs.
    pub(in crate::ydb) fn validate_object(&self, name: &str, findings: &mut Findings) {
        if name.len() > LONGEST_NAME {
            let message = format!("the name has {} characters, too many for its children's names", name.len());
            findings.add(NAME_TOO_LONG, At::NAME, message, format!("use at most {LONGEST_NAME}"));
        } else {
            names::validate_workload_name(name, findings);
        }
        validate_path_segment(self.domain(), SPEC.key("domain"), findings);
        if let Some(policy) = &self.deletion_policy {
            policy.validate(SPEC.key("deletionPolicy"), findings);
        }
        pods::refuse_unless_off(&self.monitoring, "makes no ServiceMonitor", SPEC.key("monitoring"), findings);
    }

    /// Returns whether the counts are sound, and so whether the pods' names are known.
    pub(in crate::ydb) fn validate_pods(&self, name: &str, disks: &[Disk], findings: &mut Findings) -> bool {
        self.validate_containers(disks, findings);
        self.validate_image(findings);
        self.validate_files(findings);
        self.services().validate(findings);
        self.placement.validate(SPEC, findings);
        let is_counted = validate_count(self.nodes, SPEC, findings);
        self.validate_node_sets(name, findings) && is_counted
    }

    fn validate_image(&self, findings: &mut Findings) {
        let (at, example) = (SPEC.key("image"), format!("{IMAGE_REPOSITORY}:{DEFAULT_VERSION}"));
        let named_by = if self.image_name().is_some() { at.key("name") } else { SPEC.key("version") };
        validate_image(&self.image(), &example, named_by, findings);
        let is_other = |version: &str| version != DEFAULT_VERSION && !self.image().ends_with(&format!(":{version}"));
        if non_empty(&self.version).is_some_and(is_other) {
            findings.add(NO_EFFECT, SPEC.key("version"), "`image.name` decides the version", "remove one of the two");
        }
        let Some(image) = &self.image else { return };
        if let Some(policy) = &image.pull_policy {
            validate_choice(policy, PULL_POLICIES, at.key("pullPolicy"), findings);
        }
        if let Some(secret) = non_empty(&image.pull_secret) {
            names::validate_object_name(secret, at.key("pullSecret"), findings);
        }
    }

    fn validate_files(&self, findings: &mut Findings) {
        let is_pem = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains("-----BEGIN CERTIFICATE-----");
        if non_empty(&self.ca_bundle).is_some_and(|bundle| !BASE64_STANDARD.decode(bundle.trim()).is_ok_and(is_pem)) {
            let help = "write the output of `base64 -w0 ca.crt`";
            findings.add(TLS_INCOMPLETE, SPEC.key("caBundle"), "this is not base64 of a PEM certificate", help);
        }
        if let Some(container) = &self.ca_container {
            let at = SPEC.key("generateCABundleContainer");
            container.resources.iter().for_each(|resources| resources.validate(at.key("resources"), findings));
            if container.enabled == Some(false) && non_empty(&self.ca_bundle).is_some() {
                let message = "without `generateCABundleContainer` nothing reads this";
                findings.add(NO_EFFECT, SPEC.key("caBundle"), message, "remove one of the two");
            }
        }
        let mut seen = HashSet::new();
        for (index, secret) in items(&self.secrets) {
            let list = SPEC.key("secrets");
            secret.validate("a Secret in this namespace", list.index(index), findings);
            if !seen.insert(&secret.name) {
                findings.add(NAME_INVALID, list.index(index).key("name"), "this Secret is listed twice", "remove it");
            }
        }
        let volumes = items(&self.volumes).map(|(_, volume)| volume.name.as_deref().unwrap_or_default());
        validate_names(volumes, SPEC.key("volumes"), findings);
        for (index, volume) in items(&self.volumes) {
            volume.source.validate(SPEC.key("volumes").index(index), findings);
        }
    }

    fn validate_containers(&self, disks: &[Disk], findings: &mut Findings) {
        if let Some(context) = &self.security_context {
            validate_security_context(context, context.privileged == Some(true), SPEC.key("securityContext"), findings);
        }
        let (Some(containers), list) = (&self.init_containers, SPEC.key("initContainers")) else { return };
        validate_names(containers.iter().map(|container| container.name.as_str()), list, findings);
        let volumes = self.pod_volumes(disks);
        for (index, container) in containers.iter().enumerate() {
            validate_init_container(container, &volumes, list.index(index), findings);
        }
    }

    fn validate_node_sets(&self, name: &str, findings: &mut Findings) -> bool {
        let Some(sets @ [_, ..]) = self.node_sets.as_deref() else { return true };
        if sets.len() > MOST_NODE_SETS {
            let message = format!("there are {} node sets", sets.len());
            findings.add(NODE_SETS, NODE_SETS_AT, message, format!("use at most {MOST_NODE_SETS}"));
            return false;
        }
        let (mut is_counted, mut seen) = (true, HashSet::new());
        for (index, set) in sets.iter().enumerate() {
            let (at, set_name) = (NODE_SETS_AT.index(index), set.name.as_deref().unwrap_or_default());
            let room = LONGEST_STATEFUL_SET_NAME.saturating_sub(name.len() + 1);
            if !names::is_dns_label(set_name) || set_name.len() > room {
                let message = format!("{} cannot be part of a StatefulSet's name", quoted(set_name));
                let help = format!("use up to {room} lower-case letters, digits and hyphens");
                findings.add(NAME_INVALID, at.key("name"), message, help);
            } else if !seen.insert(set_name) {
                findings.add(NODE_SETS, at.key("name"), "an earlier set has this name", "choose another");
            }
            is_counted &= validate_count(set.nodes, at, findings);
            set.placement.validate(at, findings);
            pods::validate_labels(&set.labels, at.key("labels"), findings);
            names::validate_annotations(set.annotations.as_ref(), at.key("annotations"), findings);
            if set.remote.is_some() {
                pods::refuse("runs nodes in its own cluster alone", at.key("remote"), findings);
            }
        }
        let sum = sets.iter().filter_map(|set| set.nodes).fold(0, i64::saturating_add);
        if is_counted && sum != self.count() {
            let message = format!("the node sets add up to {sum}, and `nodes` is {}", self.count());
            findings.add(NODE_SETS, NODE_SETS_AT, message, "make the two equal");
        }
        is_counted && sum == self.count()
    }

    pub(in crate::ydb) fn validate_change(&self, previous: &Self, findings: &mut Findings) {
        let why = "it is part of every path";
        validate_unchanged(Some(self.domain()), Some(previous.domain()), why, SPEC.key("domain"), findings);
        let why = "restarted nodes could not talk to the others";
        self.services().validate_tls_unchanged(previous.services(), "interconnect", why, findings);
    }
}

fn validate_count(nodes: Option<i64>, parent: At, findings: &mut Findings) -> bool {
    let at = parent.key("nodes");
    match nodes {
        Some(0..=MOST_NODES) => return true,
        Some(count) => {
            findings.add(
                OUT_OF_RANGE,
                at,
                format!("{count} nodes cannot run"),
                format!("write at most {MOST_NODES}, and none below 0"),
            );
        }
        None => findings.add(REQUIRED, at, "the number of nodes is not given", "add it"),
    }
    false
}

/// Names within a pod. Plimsoll's own are `data`, `data1` and so on, or start with `ydb-`.
fn validate_names<'a>(names: impl Iterator<Item = &'a str>, list: At, findings: &mut Findings) {
    let mut seen = HashSet::new();
    for (index, name) in names.enumerate() {
        let is_own = name.starts_with("ydb-") || name.trim_end_matches(|last: char| last.is_ascii_digit()) == "data";
        if !names::is_dns_label(name) || is_own || !seen.insert(name) {
            let help = "use lower-case letters, digits and hyphens, no name twice, and neither `data` nor `ydb-…`";
            findings.add(
                NAME_INVALID,
                list.index(index).key("name"),
                format!("{} cannot be used here", quoted(name)),
                help,
            );
        }
    }
}
