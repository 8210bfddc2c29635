//! Which of Plimsoll's kinds a manifest is, or was meant to be.

use plimsoll_crds::{About, At, Finding, Rule, VERSION, nearest, quoted};

use crate::manifests::{
    Content, Node, Object,
    rules::{NOT_AN_OBJECT, UNKNOWN_KIND, UPSTREAM_API_VERSION, WRONG_API_VERSION},
};

/// Neither field is set for a manifest that is none of Plimsoll's business.
#[derive(Default)]
pub(super) struct Identity {
    /// The position in `kinds` of the kind whose rules apply, even after a slip.
    pub kind: Option<usize>,
    pub findings: Vec<Finding>,
}

pub(super) fn identify(kinds: &[&About], api_version: &str, kind: &str) -> Identity {
    let (group, version) = api_version.split_once('/').unwrap_or((api_version, ""));
    let position = |name: &str| kinds.iter().position(|about| about.kind == name);
    let is_our_group = group.to_ascii_lowercase().split('.').any(|part| part == "plimsoll");
    let mut findings = Vec::new();
    let mut report = |rule: &Rule, key, message: String, help: String| {
        findings.push(Finding::new(rule, At::Root.key(key).to_path(), message, help));
    };

    let mut meant = position(kind);
    if meant.is_none() && is_our_group {
        let names = || kinds.iter().map(|about| about.kind);
        meant = nearest(kind, names()).and_then(position);
        let message = if kind.is_empty() {
            "no kind is given".into()
        } else {
            format!("{} is none of Plimsoll's kinds", quoted(kind))
        };
        let help = match meant {
            Some(meant) => format!("did you mean `{}`?", kinds[meant].kind),
            None => format!("write one of {}", names().collect::<Vec<_>>().join(", ")),
        };
        report(UNKNOWN_KIND, "kind", message, help);
    }
    if let Some(about) = meant.map(|meant| kinds[meant]).filter(|about| (about.group, VERSION) != (group, version)) {
        let wanted = about.api_version();
        if about.upstream_api_versions.contains(&api_version) {
            let message = format!("{} would be served by another operator", quoted(api_version));
            report(UPSTREAM_API_VERSION, "apiVersion", message, format!("write `{wanted}` before applying it"));
        } else if api_version.is_empty() {
            report(WRONG_API_VERSION, "apiVersion", "no apiVersion is given".into(), format!("write `{wanted}`"));
        } else if is_our_group || is_slip(group, kinds) {
            let message = format!("there is no {} in {}", about.kind, quoted(api_version));
            report(WRONG_API_VERSION, "apiVersion", message, format!("did you mean `{wanted}`?"));
        } else {
            return Identity::default();
        }
    }
    Identity { kind: meant, findings }
}

/// A manifest too damaged to have a type would otherwise be skipped in silence, like any other YAML file.
pub(super) fn lost_manifest(object: Object) -> Option<Finding> {
    if !(object.api_version.is_empty() && object.kind.is_empty()) {
        return None;
    }
    let ending = format!(".plimsoll.dev/{VERSION}");
    let names_us = |node: &Node| matches!(&node.content, Content::Text(text) if text.contains(&ending));
    let is_version = |node: &Node| matches!(&node.content, Content::Text(text) if text.ends_with(&ending));
    let help = if object.node.items().iter().filter_map(|item| item.get("apiVersion")).any(is_version) {
        "put each object in a document of its own, or under `items` in a List"
    } else if names_us(object.node) || object.node.entries().iter().any(|entry| is_version(&entry.value)) {
        "write `apiVersion: ` and `kind: ` exactly so, each with a plain space after the colon"
    } else {
        return None;
    };
    Some(Finding::new(NOT_AN_OBJECT, At::Root.to_path(), "this document has no apiVersion and no kind", help))
}

/// Other operators have kinds of the same names, but only in groups with a dot, and none under a name like Plimsoll's.
fn is_slip(group: &str, kinds: &[&About]) -> bool {
    let ours = kinds.iter().map(|about| about.group);
    !group.contains('.')
        || nearest(group, ours).is_some() && group.split('.').any(|part| nearest(part, ["plimsoll"]).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    const DATABASE: &About = &About {
        system: "ydb",
        group: "ydb.plimsoll.dev",
        kind: "Database",
        plural: "databases",
        upstream_api_versions: &["ydb.tech/v1alpha1"],
        short_names: &[],
        columns: &[],
        scale: None,
    };

    #[test]
    fn slips_are_told_from_other_operators_kinds() {
        let (version, kind) = (WRONG_API_VERSION.code, UNKNOWN_KIND.code);
        let cases: &[(&str, &str, bool, &[&str])] = &[
            ("ydb.plimsoll.dev/v1alpha1", "Database", true, &[]),
            ("ydb.tech/v1alpha1", "Database", true, &[UPSTREAM_API_VERSION.code]),
            ("ydb.plimsoll.dev/v1", "Database", true, &[version]),
            ("ydb.plimsol.dev/v1alpha1", "Database", true, &[version]),
            ("plimsoll.dev/v1alpha1", "database", true, &[kind, version]),
            ("v1", "Database", true, &[version]),
            ("", "Database", true, &[version]),
            ("ydb.plimsoll.dev/v1alpha1", "Pod", false, &[kind]),
            ("ydb.tech/v1alpha1", "Topic", false, &[]),
            ("ydb.example.dev/v1alpha1", "Database", false, &[]),
            ("postgresql.cnpg.io/v1", "Database", false, &[]),
            ("", "", false, &[]),
        ];
        for (api_version, kind, is_judged, codes) in cases {
            let identity = identify(&[DATABASE], api_version, kind);
            let found: Vec<_> = identity.findings.iter().map(|finding| finding.code).collect();
            assert_eq!((identity.kind.is_some(), &found[..]), (*is_judged, *codes), "{api_version} {kind}");
        }
    }
}
