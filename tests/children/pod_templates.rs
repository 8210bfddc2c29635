//! The pod templates of every kind that has pods, which an upgrade of Plimsoll must leave as they are.

use std::{collections::BTreeMap, process::Command};

use plimsoll::engine::children::Resource;
use serde_json::Value;

const AT_STAKE: &str = "A changed pod template RESTARTS EVERY DATABASE POD of this kind when a user upgrades Plimsoll. \
    Make the change apply only to objects that ask for it, by a new field or annotation. If it is worth the \
    restarts, accept this snapshot and say so in CHANGELOG.md.";

#[test]
fn no_pod_template_changes() {
    let mut render = Command::new(env!("CARGO_BIN_EXE_plimsoll"));
    let output = render.args(["render", "tests/children/pod_templates.yaml"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let rendered: Vec<Value> = serde_saphyr::from_multiple(str::from_utf8(&output.stdout).unwrap()).unwrap();

    let runs_pods = |resource: &Resource| matches!(resource, Resource::StatefulSet | Resource::Deployment);
    for kind in plimsoll::kinds::all().filter(|kind| kind.resources().iter().any(runs_pods)) {
        let kind = kind.rules().about().kind;
        let templates: BTreeMap<_, _> = (rendered.iter())
            .filter(|child| child["metadata"]["labels"]["plimsoll.dev/kind"] == kind)
            .filter(|child| child["kind"] == "StatefulSet" || child["kind"] == "Deployment")
            .map(|child| (child["metadata"]["name"].as_str().unwrap(), &child["spec"]["template"]))
            .collect();
        assert!(!templates.is_empty(), "add a {kind} to tests/children/pod_templates.yaml");
        insta::with_settings!({description => AT_STAKE, omit_expression => true}, {
            insta::assert_snapshot!(kind, serde_saphyr::to_string(&templates).unwrap());
        });
    }
}
