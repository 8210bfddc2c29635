use plimsoll_crds::{Kind, shardingsphere::ComputeNode};
use serde_json::{Value, json, value::to_raw_value};

use super::{RULES, check, edited, every_field, verdict};

const PASSWORD: &str = "~config/authority/users/0/password";

fn on_etcd(edits: &[(&str, Value)]) -> Value {
    let repository = json!({"type": "Etcd", "props": {"server-lists": "http://etcd:2379", "namespace": "orders"}});
    edited(&[&[("~config/mode/repository", repository)], edits].concat())
}

fn standalone(edits: &[(&str, Value)]) -> Value {
    edited(&[&[("~config/mode", Value::Null), ("/replicas", json!(1))], edits].concat())
}

#[test]
fn lasting_values_outlive_a_manifest_that_omits_them() {
    let stored = json!({"serverVersion": "5.4.1", "replicas": 0, "selector": {"matchLabels": {"app": "sql"}}});
    let spec = check(json!({}), Some(&stored)).spec;
    for field in ["serverVersion", "replicas", "selector"] {
        assert_eq!(spec[field], stored[field]);
    }
}

#[test]
fn default_probes_follow_the_port_and_a_users_own_stays() {
    let stored = check(json!({"probes": {"livenessProbe": {"tcpSocket": {"port": 3307}}}}), None).spec;
    let mut moved = stored.clone();
    moved["portBindings"][0]["containerPort"] = 5432.into();
    let probes = &check(moved, Some(&stored)).spec["probes"];
    let ports = ["startupProbe", "readinessProbe", "livenessProbe"].map(|probe| &probes[probe]["tcpSocket"]["port"]);
    assert_eq!(ports, [5432, 5432, 3307]);
}

#[test]
fn changes_that_would_lose_or_ignore_something_are_named() {
    let after = |edits: &[(&str, Value)]| verdict(edited(edits), Some(&every_field()));
    assert_eq!(after(&[(PASSWORD, json!("other")), ("~config/props/sql-show", json!(false))]), [""; 0]);
    assert_eq!(after(&[("/selector/matchExpressions", Value::Null)]), ["immutable selector"]);
    assert_eq!(after(&[("~config/mode", Value::Null), ("/replicas", json!(1))]), ["immutable ~.mode.type"]);
    assert_eq!(
        after(&[("~config/mode/repository/props/namespace", json!("new"))]),
        ["repository-changed? ~.mode.repository"]
    );
    for version in ["5.5.1", "5.5.3"] {
        let image = json!(format!("example.org/proxy:{version}"));
        assert_eq!(after(&[("/serverVersion", json!(version)), ("/image", image)]), ["version-change? serverVersion"]);
    }
}

#[test]
fn an_update_that_interrupts_running_pods_is_warned_of() {
    let port = [("/portBindings/0/containerPort", json!(4000))];
    assert_eq!(verdict(edited(&port), Some(&every_field())), ["port-moved? portBindings[0].containerPort"]);
    assert_eq!(verdict(edited(&port), Some(&edited(&[("/replicas", json!(0))]))), [""; 0]);

    let after = |edits: &[(&str, Value)]| verdict(standalone(edits), Some(&standalone(&[])));
    assert_eq!(after(&[("/serviceType", json!("NodePort")), ("/portBindings/0/servicePort", json!(1))]), [""; 0]);
    for edit in [("/replicas", json!(0)), ("/resources/limits/memory", json!("3Gi")), (PASSWORD, json!("other"))] {
        assert_eq!(after(&[edit]), ["standalone-restart? spec"]);
    }
}

#[test]
fn with_etcd_users_and_props_change_only_with_the_namespace() {
    let after = |edits: &[(&str, Value)]| verdict(on_etcd(edits), Some(&on_etcd(&[])));
    assert_eq!(after(&[("~config/props/sql-show", json!("true")), ("/replicas", json!(5))]), [""; 0]);
    assert_eq!(after(&[(PASSWORD, json!("other"))]), ["change-ignored ~.authority.users"]);
    assert_eq!(after(&[("~config/props/sql-show", Value::Null)]), ["change-ignored ~.props"]);
    let elsewhere = [(PASSWORD, json!("other")), ("~config/mode/repository/props/namespace", json!("new"))];
    assert_eq!(after(&elsewhere), ["repository-changed? ~.mode.repository"]);
}

#[test]
fn the_recorded_spec_holds_no_password_and_still_admits_the_real_one() {
    for spec in [every_field(), on_etcd(&[]), standalone(&[])] {
        let mut recorded: ComputeNode = serde_json::from_value(spec.clone()).unwrap();
        assert!(!recorded.is_redacted());
        recorded.redact();
        assert!(recorded.is_redacted());
        let recorded = json!(recorded).to_string();
        assert!(!recorded.contains("hunter2"), "{recorded}");
        let (_, findings) = RULES.reconsider("orders", Some(&to_raw_value(&spec).unwrap()), Some(&recorded));
        assert_eq!(findings.0, []);
    }
}
