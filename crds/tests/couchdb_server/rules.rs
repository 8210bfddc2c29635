use serde_json::{Value, json};

use super::{RULES, admit, server};
use crate::{brief, patch};

#[track_caller]
fn assert_findings(table: impl IntoIterator<Item = (Value, &'static str)>) {
    for (spec, expected) in table {
        assert_eq!(brief(&admit(&server(spec.clone()), None)), expected, "{spec}");
    }
}

#[test]
fn the_patch_adds_what_is_missing_and_nothing_else() {
    let object = server(json!({"cluster": {"nodes": 3}, "storage": null, "interval": "5m"}));
    let add = |path: &str, value: Value| json!({"op": "add", "path": format!("/spec/{path}"), "value": value});
    let expected = json!([
        add("admin/credentials/generate", json!(true)),
        add("admin/credentials/usernameKey", json!("username")),
        add("admin/credentials/passwordKey", json!("password")),
        add("type", json!("cloud")),
        add("cluster/autoFinish", json!(true)),
        add("deletionPolicy", json!("Retain")),
        add("image", json!("couchdb:3.5.1")),
        add("storage", json!({"size": "10Gi"})),
        add("service", json!({"type": "ClusterIP"})),
    ]);
    assert_eq!(patch(&RULES, &object, None), Ok(Some(expected)));
}

#[test]
fn names_must_suit_the_children() {
    for (name, expected) in [
        ("a".repeat(52), ""),
        ("a".repeat(53), "name/too-long metadata.name"),
        ("orders.eu".into(), "name/invalid metadata.name"),
        ("1st".into(), "name/invalid metadata.name"),
    ] {
        let mut object = server(json!({}));
        object["metadata"]["name"] = name.into();
        assert_eq!(brief(&admit(&object, None)), expected);
    }
}

#[test]
fn references_stay_in_the_namespace() {
    let credentials = |fields| json!({"admin": {"credentials": fields}});
    assert_findings([
        (json!({"admin": null}), "couchdb/admin-missing spec.admin.credentials"),
        (credentials(json!({"name": ""})), "field/required spec.admin.credentials.name"),
        (credentials(json!({"name": "other/admin"})), "name/invalid spec.admin.credentials.name"),
        (credentials(json!({"name": "orders-identity"})), "couchdb/secret-is-plimsolls spec.admin.credentials.name"),
        (credentials(json!({"passwordKey": "username"})), "reference/same-key spec.admin.credentials.passwordKey"),
        (credentials(json!({"usernameKey": "a b"})), "name/invalid spec.admin.credentials.usernameKey"),
        (json!({"tls": {}}), "field/required spec.tls.secretName"),
        (json!({"tls": {"secretName": "a", "namespace": "b"}}), "reference/other-namespace spec.tls.namespace"),
        (json!({"ingress": {"name": "a", "namespace": "b"}}), "reference/other-namespace spec.ingress.namespace"),
    ]);
}

#[test]
fn the_type_and_the_nodes_must_agree() {
    assert_findings([
        (json!({"type": "Store"}), "field/unknown-choice spec.type"),
        (json!({"type": "store", "nodeName": "till-3"}), ""),
        (json!({"nodeName": "till-3"}), "couchdb/not-for-type spec.nodeName"),
        (json!({"type": "store", "nodeName": "a", "cluster": {"nodes": 3}}), "couchdb/not-for-type spec.cluster.nodes"),
        (
            json!({"type": "store", "nodeName": "a", "base": {"uuid": "0".repeat(32)}}),
            "couchdb/not-for-type spec.base.uuid",
        ),
        (json!({"cluster": {"nodes": -1}}), "couchdb/nodes-below-one spec.cluster.nodes"),
        (json!({"cluster": {"nodes": 2}}), "warning couchdb/two-nodes spec.cluster.nodes"),
        (json!({"cluster": {"nodes": 3, "autoFinish": false}}), "warning couchdb/nodes-apart spec.cluster.autoFinish"),
        (json!({"cluster": {"nodes": 100}}), "couchdb/too-many-nodes spec.cluster.nodes"),
        (json!({"base": {"uuid": "01234567-89ab-cdef-0123-456789abcdef"}}), "couchdb/uuid-invalid spec.base.uuid"),
        (json!({"deletionPolicy": "delete"}), "field/unknown-choice spec.deletionPolicy"),
        (json!({"interval": "60"}), "field/interval-invalid spec.interval"),
        (json!({"interval": "0s"}), "field/interval-invalid spec.interval"),
        (json!({"interval": "1h30m"}), ""),
    ]);
}

#[test]
fn an_existing_server_takes_no_workload_settings() {
    let uri = "https://db.example.org:6984";
    assert_findings([
        (json!({"uri": uri, "resources": {}, "tls": {"secretName": "ca"}}), ""),
        (json!({"uri": uri, "image": "couchdb:3.5.1"}), "couchdb/not-for-uri spec.image"),
        (json!({"uri": uri, "cluster": {"nodes": 3}}), "couchdb/not-for-uri spec.cluster.nodes"),
        (json!({"uri": uri, "deletionPolicy": "Delete"}), "couchdb/not-for-uri spec.deletionPolicy"),
        (json!({"uri": "db.example.org:5984"}), "url/invalid spec.uri"),
        (json!({"uri": "http://db.example.org/?a=b"}), "url/invalid spec.uri"),
        (json!({"uri": "http://169.254.169.254"}), "url/link-local spec.uri"),
        (json!({"uri": "http://0xa9fea9fe"}), "url/link-local spec.uri"),
        (json!({"uri": "http://[::ffff:169.254.0.1]"}), "url/link-local spec.uri"),
    ]);
}

#[test]
fn no_finding_repeats_a_password() {
    for spec in [
        json!({"uri": "https://root:hunter2@db.example.org"}),
        json!({"uri": "root:hunter2@db.example.org"}),
        json!({"admin": "root:hunter2"}),
        json!({"config": {"admins": {"root": "hunter2"}, "ssl": {"password": "hunter2"}, "a": {"b": "hunter2;"}}}),
    ] {
        let findings = admit(&server(spec), None);
        assert!(findings.refuses() && !format!("{findings:?}").contains("hunter2"), "{findings:?}");
    }
}

#[test]
fn settings_must_survive_an_ini_file() {
    let set = |section: &str, key: &str, value: Value| json!({"config": {section: {key: value}}});
    assert_findings([
        (set("cors:https://example.org", "credentials", json!(true)), ""),
        (set("log", "level", json!("info\n")), "couchdb/config-syntax spec.config.log.level"),
        (set("log", "level", json!("a;b")), "couchdb/config-syntax spec.config.log.level"),
        (set("log", "level", json!(["info"])), "couchdb/config-syntax spec.config.log.level"),
        (set("log", "a=b", json!("c")), "couchdb/config-syntax spec.config.log[a=b]"),
        (set("admins ", "a", json!("b")), "couchdb/config-syntax spec.config[admins ]"),
        (set("cluster", "false", json!(3)), "couchdb/config-syntax spec.config.cluster.false"),
        (set("chttpd_auth", "min_iterations", json!(100)), ""),
        (
            set("chttpd_auth", "min_iterations", json!(101)),
            "couchdb/config-owned spec.config.chttpd_auth.min_iterations",
        ),
        (set("couchdb", "uuid", json!("a")), "couchdb/config-owned spec.config.couchdb.uuid"),
        (set("plimsoll", "gate", json!("open")), "couchdb/config-owned spec.config.plimsoll"),
        (set("prometheus", "port", json!(80)), "couchdb/config-owned spec.config.prometheus.port"),
        (set("couchdb", "default_security", json!("admin_only")), ""),
        (
            set("couchdb", "default_security", json!("everyone")),
            "couchdb/config-opens-data spec.config.couchdb.default_security",
        ),
        (
            set("couchdb", "default_security", json!("admin_local")),
            "couchdb/config-opens-data spec.config.couchdb.default_security",
        ),
        (set("chttpd", "port", json!(80)), "couchdb/config-owned spec.config.chttpd.port"),
        (set("jwt_keys", "hmac:a", json!("b")), "couchdb/config-secret spec.config.jwt_keys[hmac:a]"),
        (set("native_query_servers", "a", json!("b")), "couchdb/config-runs-code spec.config.native_query_servers"),
        (set("log", "level", json!("a".repeat(300_000))), "couchdb/config-too-large spec.config"),
        (
            set("chttpd", "authentication_handlers", json!("{chttpd_auth, jwt_authentication_handler}")),
            "couchdb/config-owned spec.config.chttpd.authentication_handlers",
        ),
        (
            json!({"config": {"chttpd": {"require_valid_user": true, "require_valid_user_except_for_up": false}}}),
            "couchdb/config-owned spec.config.chttpd.require_valid_user_except_for_up",
        ),
    ]);
}

#[test]
fn what_kubernetes_would_refuse_later_is_refused_now() {
    let pods = |fields| json!({"podTemplate": fields});
    let resources = |requests, limits| json!({"resources": {"requests": requests, "limits": limits}});
    assert_findings([
        (resources(json!({"cpu": 0.5, "memory": "1Gi"}), json!({"cpu": "500m", "memory": "1024Mi"})), ""),
        (
            resources(json!({"cpu": 2}), json!({"cpu": "1500m"})),
            "resources/request-above-limit spec.resources.requests.cpu",
        ),
        (resources(json!({}), json!({"memory": "512m"})), "quantity/too-small spec.resources.limits.memory"),
        (resources(json!({"memory": "1GB"}), json!({})), "quantity/invalid spec.resources.requests.memory"),
        (resources(json!({"cpu": -1}), json!({})), "quantity/invalid spec.resources.requests.cpu"),
        (resources(json!({}), json!({"mem": "1Gi"})), "resources/invalid spec.resources.limits.mem"),
        (json!({"storage": {"size": 10}}), "quantity/too-small spec.storage.size"),
        (json!({"storage": {"storageClassName": "Fast"}}), "name/invalid spec.storage.storageClassName"),
        (json!({"image": "CouchDB:3.5.1"}), "image/invalid spec.image"),
        (json!({"image": "couchdb:3.5.1 "}), "image/invalid spec.image"),
        (json!({"image": "registry.example.org:5000/couchdb"}), "warning image/unpinned spec.image"),
        (json!({"image": format!("example.org/db/couchdb@sha256:{}", "0".repeat(64))}), ""),
        (json!({"service": {"type": "ExternalName"}}), "field/unknown-choice spec.service.type"),
        (json!({"service": {"annotations": {"a b": ""}}}), "metadata/annotation-invalid spec.service.annotations[a b]"),
        (pods(json!({"labels": {"team": "a b"}})), "metadata/label-invalid spec.podTemplate.labels.team"),
        (pods(json!({"nodeSelector": {"a/b/c": ""}})), "metadata/label-invalid spec.podTemplate.nodeSelector[a/b/c]"),
        (
            pods(json!({"labels": {"app.kubernetes.io/instance": "a"}})),
            "metadata/key-reserved spec.podTemplate.labels[app.kubernetes.io/instance]",
        ),
        (
            pods(json!({"tolerations": [{"operator": "Exists"}, {"key": "a", "operator": "Exists", "value": "b"}]})),
            "pod/scheduling-invalid spec.podTemplate.tolerations[1].value",
        ),
        (
            pods(json!({"topologySpreadConstraints": [{"topologyKey": "zone", "whenUnsatisfiable": "DoNotSchedule"}]})),
            "field/out-of-range spec.podTemplate.topologySpreadConstraints[0].maxSkew",
        ),
    ]);
}

#[test]
fn a_wrong_type_hides_no_other_fault_and_is_reported_once() {
    assert_findings([
        (
            json!({"admin": "root", "cluster": {"nodes": 0}, "podTemplate": {"labels": {"version": 1}}}),
            "schema/wrong-type spec.admin, schema/wrong-type spec.podTemplate.labels.version, \
             couchdb/nodes-below-one spec.cluster.nodes",
        ),
        (
            json!({"podTemplate": {"imagePullSecrets": ["pull", {"name": "B"}]}}),
            "schema/wrong-type spec.podTemplate.imagePullSecrets[0], name/invalid spec.podTemplate.imagePullSecrets[1].name",
        ),
        (json!({"cluster": {"nodes": 1e30}}), "schema/wrong-type spec.cluster.nodes"),
    ]);
}

#[test]
fn codes_are_unique() {
    let codes: Vec<_> = plimsoll_crds::rules().map(|rule| rule.code).collect();
    assert_eq!(codes.iter().collect::<std::collections::HashSet<_>>().len(), codes.len());
}
