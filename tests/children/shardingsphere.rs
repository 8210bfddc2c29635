//! What the build makes of a ComputeNode. A changed pod template restarts every user's proxies on an upgrade.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{build, decode_secrets, seeded};

const AGENT: &str = "shardingsphere.apache.org/java-agent-enabled";

fn children(spec: Value, annotations: Value) -> Result<Vec<Value>, String> {
    let annotations = serde_json::from_value(annotations).unwrap();
    build(["ComputeNode", "shop", "orders"], spec, Some(&annotations)).map(decode_secrets)
}

fn pod(spec: Value, annotations: Value) -> Value {
    children(spec, annotations).unwrap().pop().unwrap()["spec"]["template"].take()
}

#[test]
fn a_default_proxy() {
    insta::assert_snapshot!(serde_saphyr::to_string(&children(json!({}), json!({})).unwrap()).unwrap());
}

#[test]
fn a_cluster_with_every_field() {
    let spec = serde_json::from_str(include_str!("../../crds/tests/shardingsphere/every_field.json")).unwrap();
    let annotations = json!({"prometheus.io/scrape": "true", "plimsoll.dev/restart": "1", "example.org/own": "x"});
    let text = serde_saphyr::to_string(&children(spec, annotations).unwrap()).unwrap();
    assert!(!text.contains("hunter2"));
    insta::assert_snapshot!(text);
}

#[test]
fn an_old_version_with_the_agent_and_a_downloaded_driver() {
    let driver = json!({"type": "mysql", "version": "5.1.47", "repositoryUrl": "https://example.org/$(HOME)/"});
    let spec = json!({"serverVersion": "5.3.1", "storageNodeConnector": driver});
    let annotations = json!({AGENT: "true", "computenode.shardingsphere.org/logback": "<configuration/>"});
    let children = children(spec, annotations).unwrap();
    let pod = &children[4]["spec"]["template"]["spec"];
    let commands = ["initContainers", "containers"].map(|list| &pod[list][0]["command"]);
    insta::assert_snapshot!(
        serde_saphyr::to_string(&json!({"files": children[1]["data"], "commands": commands})).unwrap()
    );
}

#[test]
fn the_annotation_turns_a_configured_agent_off() {
    let spec =
        json!({"bootstrap": {"agentConfig": {"plugins": {"metrics": {"prometheus": {"host": "::", "port": 9090}}}}}});
    assert_ne!(pod(spec.clone(), json!({})), pod(json!({}), json!({})));
    assert_eq!(pod(spec, json!({AGENT: "false"})), pod(json!({}), json!({})));
}

#[test]
fn only_what_the_pods_read_changes_their_template() {
    let plain = pod(json!({}), json!({}));
    let outside = json!({
        "replicas": 0,
        "interval": "5m",
        "serviceType": "NodePort",
        "portBindings": [{"containerPort": 3307, "servicePort": 3306, "nodePort": 30306}],
    });
    assert_eq!(pod(outside, json!({"example.org/own": "x"})), plain);
    for bootstrap in
        [json!({"logbackConfig": "<configuration/>"}), json!({"serverConfig": {"props": {"sql-show": true}}})]
    {
        assert_ne!(pod(json!({"bootstrap": bootstrap}), json!({})), plain);
    }
}

proptest! {
    #![proptest_config(seeded(5, 300))]

    #[test]
    fn an_admitted_property_reads_back_as_its_own_text(
        key in "no|null|007|[!-~]{1,6}",
        value in "true|~|1e3|[ -~\n\t\0é\u{85}\u{2028}😀]{0,12}",
    ) {
        let props = json!({key: value});
        if let Ok(children) = children(json!({"bootstrap": {"serverConfig": {"props": props}}}), json!({})) {
            let file = children[1]["data"]["global.yaml"].as_str().unwrap();
            prop_assert!(file.is_ascii());
            prop_assert_eq!(&serde_saphyr::from_str::<Value>(file).unwrap()["props"], &props);
        }
    }
}
