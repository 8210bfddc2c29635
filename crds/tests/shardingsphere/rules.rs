//! One mistake at a time, each with the one finding that it draws.

use plimsoll_crds::{Admission, Kind, shardingsphere::ComputeNode};
use serde_json::{Value, json};

use super::{RULES, check, edited, every_field, verdict};

#[track_caller]
fn each_draws(cases: &[(&str, Value, &str)]) {
    for (pointer, value, finding) in cases {
        assert_eq!(verdict(edited(&[(pointer, value.clone())]), None), [*finding], "{pointer} = {value}");
    }
}

#[test]
fn a_spec_with_every_field_has_no_finding() {
    assert_eq!(verdict(every_field(), None), [""; 0]);
}

#[test]
fn an_empty_spec_gets_all_that_it_needs() {
    let spec = check(json!({}), None).spec;
    assert_eq!([&spec["serverVersion"], &spec["serviceType"]], ["5.5.2", "ClusterIP"]);
    assert_eq!(spec["replicas"], 1);
    assert_eq!(spec["selector"]["matchLabels"]["app.kubernetes.io/instance"], "orders");
    assert_eq!(spec["portBindings"], json!([{"name": "server", "containerPort": 3307, "servicePort": 3307}]));
    for probe in ["startupProbe", "readinessProbe", "livenessProbe"] {
        assert_eq!(spec["probes"][probe]["tcpSocket"]["port"], 3307);
    }
    assert_eq!(verdict(json!({}), None), ["no-memory-limit? resources.limits.memory"]);
    let by_prop = check(json!({"bootstrap": {"serverConfig": {"props": {"proxy-default-port": 5432}}}}), None);
    assert_eq!(by_prop.spec["portBindings"][0]["containerPort"], 5432);
}

#[test]
fn the_name_must_suit_a_service() {
    let refuses = |name: &str| RULES.check(name, json!({}), None).findings.refuses();
    assert!(!refuses(&"a".repeat(63)));
    assert!([&"a".repeat(64), "1st", "a.b"].into_iter().all(refuses));
}

#[test]
fn versions_counts_and_the_selector() {
    each_draws(&[
        ("/serverVersion", json!("5.5"), "version-invalid serverVersion"),
        ("/serverVersion", json!("5.05.2"), "version-invalid serverVersion"),
        ("/serverVersion", json!("5.2.1"), "version-too-old serverVersion"),
        ("/serverVersion", json!("5.5.3"), "version-mismatch? image"),
        ("/replicas", json!(-1), "out-of-range replicas"),
        ("~config/mode", Value::Null, "standalone-replicas replicas"),
        ("/selector", json!({}), "required selector.matchLabels"),
        ("/selector/matchLabels/app", json!("other"), "selector-invalid selector.matchExpressions[0]"),
        (
            "/selector/matchLabels/app.kubernetes.io~1name",
            json!("sql"),
            "key-reserved selector.matchLabels[app.kubernetes.io/name]",
        ),
        ("/bootstrap/logbackConfig", json!("level=info"), "logback-invalid bootstrap.logbackConfig"),
        ("/env/0/name", json!("IS_DOCKER"), "env-invalid env[0].name"),
    ]);
    let unread = edited(&[("/env/0/name", json!("JVM_OPTS")), ("/image", Value::Null)]);
    assert_eq!(verdict(unread, None), ["no-effect? env[0].name"]);
}

#[test]
fn ports_and_probes() {
    let prometheus = "/bootstrap/agentConfig/plugins/metrics/prometheus/port";
    let http = |port: &str| json!({"httpGet": {"port": port}});
    let metrics_conflict = "port-conflict bootstrap.agentConfig.plugins.metrics.prometheus.port";
    each_draws(&[
        ("/portBindings/2/containerPort", json!(65536), "out-of-range portBindings[2].containerPort"),
        ("/portBindings/2/servicePort", Value::Null, "required portBindings[2].servicePort"),
        ("/portBindings/2/servicePort", json!(5432), "port-conflict portBindings[2].servicePort"),
        ("/portBindings/2/nodePort", json!(30032), "port-conflict portBindings[2].nodePort"),
        ("/portBindings/2/nodePort", json!(80), "port-doubtful? portBindings[2].nodePort"),
        ("/portBindings/2/name", json!("sql"), "port-conflict portBindings[2].name"),
        ("/portBindings/2/name", json!("Change_Data"), "invalid portBindings[2].name"),
        ("/portBindings/2/name", Value::Null, "required portBindings[2].name"),
        ("/portBindings/2/name", json!("metrics"), metrics_conflict),
        ("/portBindings/2/protocol", json!("UDP"), "unknown-choice portBindings[2].protocol"),
        ("/portBindings/2/hostIP", json!("10.0.0.1"), "no-effect? portBindings[2].hostIP"),
        ("/serviceType", json!("ClusterIP"), "node-port-unused portBindings[0].nodePort"),
        ("/serviceType", json!("ExternalName"), "external-name serviceType"),
        ("/env/0/name", json!("PORT"), "port-conflict env[0].value"),
        ("~config/props/proxy-default-port", json!(3307), "port-conflict ~.props.proxy-default-port"),
        (prometheus, json!(5432), metrics_conflict),
        (
            "/probes/readinessProbe/tcpSocket/port",
            json!("legacy"),
            "port-conflict probes.readinessProbe.tcpSocket.port",
        ),
        ("/probes/readinessProbe/tcpSocket/port", json!(3307), "port-doubtful? probes.readinessProbe.tcpSocket.port"),
        ("/probes/readinessProbe", http("sql"), "port-doubtful? probes.readinessProbe.httpGet.port"),
    ]);
    assert_eq!(verdict(edited(&[("/probes/readinessProbe", http("metrics"))]), None), [""; 0]);
}

#[test]
fn users() {
    let (name, password) = ("~config/authority/users/0/user", "~config/authority/users/0/password");
    each_draws(&[
        (name, json!("@%"), "required ~.authority.users[0].user"),
        (name, json!("app@%:hunter2"), "user-invalid ~.authority.users[0].user"),
        (name, json!("OPS@10.0.0.1"), "user-invalid ~.authority.users[1].user"),
        (name, json!("app%"), "user-doubtful? ~.authority.users[0].user"),
        (name, json!("app@10.%"), "user-doubtful? ~.authority.users[0].user"),
        (name, json!("app@localhost"), "user-doubtful? ~.authority.users[0].user"),
        (password, json!(""), "password-unsafe ~.authority.users[0].password"),
        (password, json!("APP"), "password-unsafe ~.authority.users[0].password"),
        (password, json!("root"), "password-unsafe ~.authority.users[0].password"),
        (password, json!("hunter2\n"), "password-unsafe ~.authority.users[0].password"),
        (password, json!("${PASSWORD}"), "placeholder ~.authority.users[0].password"),
        (password, Value::Null, "required ~.authority.users[0].password"),
        ("~config/authority/users/1/password", json!("hunter2"), "user-invalid ~.authority.users[1].passwordFrom"),
        (
            "~config/authority/users/1/passwordFrom/name",
            json!("orders-config"),
            "secret-is-plimsolls ~.authority.users[1].passwordFrom.name",
        ),
        ("~config/authority/privilege/type", json!("DATABASE_PERMITTED"), "unknown-choice ~.authority.privilege.type"),
    ]);
}

#[test]
fn the_repository_and_props() {
    let servers = "~config/mode/repository/props/server-lists";
    let malformed = "repository-invalid ~.mode.repository.props.server-lists";
    each_draws(&[
        ("~config/mode/type", json!("cluster"), "unknown-choice ~.mode.type"),
        ("~config/mode/repository", Value::Null, "required ~.mode.repository"),
        ("~config/mode/repository/type", json!("Consul"), "unknown-choice ~.mode.repository.type"),
        ("~config/mode/repository/props/namespace", Value::Null, "required ~.mode.repository.props.namespace"),
        (
            "~config/mode/repository/props/namespace",
            json!("/a"),
            "repository-invalid ~.mode.repository.props.namespace",
        ),
        ("~config/mode/repository/props/maxRetries", json!("many"), "prop-invalid ~.mode.repository.props.maxRetries"),
        (servers, json!(""), malformed),
        (servers, json!("a:2181,"), malformed),
        (servers, json!("a:0"), malformed),
        (servers, json!("zk://a:2181"), malformed),
        (servers, json!("[fe80::1]:2181"), "link-local ~.mode.repository.props.server-lists"),
        (servers, json!("localhost:2181"), "repository-doubtful? ~.mode.repository.props.server-lists"),
        (servers, json!("${ADDRESS}:2181"), "placeholder ~.mode.repository.props.server-lists"),
        ("~config/props/sql-show", json!("yes"), "prop-invalid ~.props.sql-show"),
        ("~config/props/sql-show", json!([]), "prop-invalid ~.props.sql-show"),
        ("~config/props/kernel-executor-size", json!(1.5), "prop-invalid ~.props.kernel-executor-size"),
        ("~config/props/kernel-executor-size", json!(-1), "prop-invalid ~.props.kernel-executor-size"),
        (
            "~config/props/max-connections-size-per-query",
            json!(0),
            "prop-invalid ~.props.max-connections-size-per-query",
        ),
        ("~config/props/sql_show", json!(true), "prop-unknown? ~.props.sql_show"),
        ("~config/props/proxy-instance-type", json!("Proxy"), "prop-unknown? ~.props.proxy-instance-type"),
    ]);
    assert_eq!(verdict(edited(&[(servers, json!("a, [2001:db8::1]:2182,10.0.0.1:2181/under"))]), None), [""; 0]);
    let standalone = edited(&[("~config/mode/type", json!("Standalone")), ("/replicas", json!(1))]);
    assert_eq!(verdict(standalone, None), ["repository-unused ~.mode.repository"]);
}

#[test]
fn the_connector() {
    let from = |url: &str| json!({"type": "mysql", "version": "8.4.0", "repositoryUrl": url});
    each_draws(&[
        ("/storageNodeConnector/type", json!("oracle"), "unknown-choice storageNodeConnector.type"),
        ("/storageNodeConnector/version", json!("8"), "version-invalid storageNodeConnector.version"),
        ("/storageNodeConnector/path", json!("-r"), "connector-invalid storageNodeConnector.path"),
        ("/storageNodeConnector", from("http://example.org"), "connector-invalid storageNodeConnector.sha256"),
        (
            "/storageNodeConnector",
            from("https://a:b@example.org"),
            "has-credentials storageNodeConnector.repositoryUrl",
        ),
    ]);
    let no_source = [("/storageNodeConnector", json!({"type": "mysql", "version": "5.1.47"})), ("/image", Value::Null)];
    assert_eq!(verdict(edited(&no_source), None), ["not-in-image? storageNodeConnector"]);
}

#[test]
fn secrets_and_pod_settings_call_for_permissions() {
    let needed = |spec: Value| -> Vec<String> {
        let spec: ComputeNode = serde_json::from_value(check(spec, None).spec).unwrap();
        let what = |it: plimsoll_crds::Access| it.name.unwrap_or_else(|| format!("{} for {}", it.resource, it.field));
        spec.access().into_iter().map(what).collect()
    };
    assert_eq!(needed(json!({})), ["secrets for spec.bootstrap.serverConfig.authority.users"]);
    let pods = ["image", "imagePullSecrets", "env", "storageNodeConnector", "selector"]
        .map(|it| format!("pods for spec.{it}"));
    let (secrets, service) = (["ops", "keys", "pull"].map(String::from), ["services for spec.serviceType".into()]);
    assert_eq!(needed(every_field()), [&secrets[..], &pods, &service].concat());
}
