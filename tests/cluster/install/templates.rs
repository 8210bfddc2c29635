//! What the values do to the rendered chart.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{find, helm_template, parse, render, render_with_crds};
use crate::harness::{Command, Namespace, assert_contains, plimsoll, release};

/// Each option, and the objects that it adds.
const OPTIONS: [(&str, &[&str]); 6] = [
    ("alerts", &["PrometheusRule plimsoll"]),
    ("daemonSet", &["DaemonSet plimsoll-node", "ServiceAccount plimsoll-node"]),
    ("dashboard", &["ConfigMap plimsoll-dashboard"]),
    ("networkPolicy", &["NetworkPolicy plimsoll"]),
    ("serviceMonitor", &["Service plimsoll-metrics", "ServiceMonitor plimsoll"]),
    (
        "certManager",
        &["Certificate plimsoll", "Certificate plimsoll-issuer", "Issuer plimsoll", "Issuer plimsoll-bootstrap"],
    ),
];

fn names(objects: &[Value]) -> BTreeSet<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    objects.iter().map(|object| format!("{} {}", text(&object["kind"]), text(&object["metadata"]["name"]))).collect()
}

fn definitions(objects: Vec<Value>) -> Vec<Value> {
    let mut definitions: Vec<_> = objects.into_iter().filter(|it| it["kind"] == "CustomResourceDefinition").collect();
    definitions.sort_by_key(|definition| definition["metadata"]["name"].to_string());
    definitions
}

#[test]
fn each_switch_adds_or_removes_its_own_objects() {
    Command::new("helm", "lint --strict charts/plimsoll").ok();
    let usual = names(&render(""));
    for (option, added) in OPTIONS {
        let with = names(&render(&format!("--set {option}.enabled=true")));
        assert_eq!(Vec::from_iter(with.difference(&usual)), added, "{option}");
    }
    let removed = |value| Vec::from_iter(&usual - &names(&render(&format!("--set {value}"))));
    assert_eq!(removed("replicas=1"), ["PodDisruptionBudget plimsoll"]);
    assert_eq!(removed("rbac.aggregate=false"), ["ClusterRole plimsoll-edit", "ClusterRole plimsoll-view"]);
    assert_eq!(removed("certManager.enabled=true"), ["Role plimsoll-ca", "RoleBinding plimsoll-ca"]);
}

#[test]
fn the_crds_are_the_binarys_own_and_are_kept() {
    let (all, printed) = (render_with_crds(""), definitions(parse(&plimsoll("crds").ok())));
    assert_eq!(&names(&all) - &names(&render("")), names(&printed), "`crds.enabled` switches these alone");
    let charted = definitions(all);
    assert!(charted.iter().map(|crd| &crd["spec"]).eq(printed.iter().map(|crd| &crd["spec"])));
    let is_kept = |crd: &Value| crd["metadata"]["annotations"]["helm.sh/resource-policy"] == "keep";
    assert!(charted.iter().all(is_kept));
    charted.iter().chain(&printed).for_each(super::argocd::assert_never_pruned);
}

#[test]
fn a_system_that_is_off_leaves_no_trace() {
    let all = render("");
    for (kind, name) in [
        ("MutatingWebhookConfiguration", "plimsoll"),
        ("ValidatingWebhookConfiguration", "plimsoll"),
        ("ClusterRole", "plimsoll-controllers"),
        ("ClusterRole", "plimsoll-edit"),
        ("Deployment", "plimsoll"),
    ] {
        let text = find(&all, kind, name).to_string();
        assert!(text.contains("couchdb") && text.contains("ydb"), "{text}");
    }
    let others = helm_template("plimsoll", release::NAMESPACE).arg("--set=systems.couchdb=false").ok();
    assert!(others.contains("storages.ydb.plimsoll.dev") && !others.contains("couchdb"));
}

#[test]
fn a_mistaken_value_is_refused_by_name() {
    let every_system_off: serde_json::Map<_, _> =
        plimsoll::kinds::all().map(|kind| (kind.rules().about().system.into(), false.into())).collect();
    for (values, complaint) in [
        (json!({"replica": 3}), "replica"),
        (json!({"replicas": "two"}), "replicas"),
        (json!({"serviceMonitor": {"enable": true}}), "enable"),
        (json!({"resources": {"limit": {}}}), "limit"),
        (json!({"log": {"format": "xml"}}), "format"),
        (json!({"log": {"level": "warning"}}), "level"),
        (json!({"crds": {"keep": false}}), "keep"),
        (json!({"watchNamespaces": ["shop,bank"]}), "watchNamespaces"),
        (json!({"webhook": {"port": 8080}}), "port"),
        (json!({"certManager": {"issuerRef": {"kind": "Issuer"}}}), "name"),
        (json!({"systems": {"couchdb": "no"}}), "couchdb"),
        (json!({"systems": {"couch": false}}), "\"couch\" is not one of"),
        (json!({"systems": every_system_off}), "every system is off"),
    ] {
        assert_contains(
            &helm_template("plimsoll", release::NAMESPACE).arg("--values=-").input(values).fails(),
            complaint,
        );
    }
    assert_contains(&helm_template("a.b", release::NAMESPACE).fails(), "cannot name a Service");
}

#[test]
fn the_api_server_takes_every_option_and_text_stays_text() {
    let namespace = Namespace::shared("options");
    let text = "a: b\n{{ fail }} \"# [c]";
    let peers = json!([{"ipBlock": {"cidr": "10.0.0.0/8"}}]);
    let mut values = json!({
        "crds": {"enabled": false},
        "extraArgs": [text],
        "image": {"digest": format!("sha256:{}", "0".repeat(64))},
        "imagePullSecrets": [{"name": "pull"}],
        "listenAddress": "[::]",
        "log": {"level": "warn,plimsoll::engine=debug"},
        "podAnnotations": {"note": text},
        "podLabels": {"team": "true", "app.kubernetes.io/name": "not-the-selector"},
        "tolerations": [{"operator": "Exists"}],
        "watchNamespaces": [namespace.name],
        "networkPolicy": {"webhookFrom": peers, "metricsFrom": peers, "egress": [{"to": peers}]},
    });
    for (option, _) in OPTIONS {
        values[option]["enabled"] = true.into();
    }
    let objects = parse(&helm_template("true", &namespace.name).arg("--values=-").input(values).ok());

    for (kind, name) in [("Deployment", "true-plimsoll"), ("DaemonSet", "true-plimsoll-node")] {
        let pod = &find(&objects, kind, name)["spec"]["template"];
        let container = &pod["spec"]["containers"][0];
        let last_argument = container["args"].as_array().unwrap().last().unwrap();
        assert_eq!([last_argument, &pod["metadata"]["annotations"]["note"]], [text; 2]);
        assert_eq!(container["env"][0]["value"], "warn,plimsoll::engine=debug");
    }
    let is_built_in = |object: &&Value| {
        !["cert-manager.io/v1", "monitoring.coreos.com/v1"].iter().any(|version| object["apiVersion"] == *version)
    };
    let built_in: Vec<_> = objects.iter().filter(is_built_in).collect();
    let list = json!({"apiVersion": "v1", "kind": "List", "items": built_in});
    // A pod that would break the `restricted` level draws a warning.
    namespace
        .kubectl("label namespace --overwrite")
        .arg(&namespace.name)
        .arg("pod-security.kubernetes.io/warn=restricted")
        .ok();
    namespace.kubectl("create --dry-run=server --warnings-as-errors --filename -").input(list).ok();
}
