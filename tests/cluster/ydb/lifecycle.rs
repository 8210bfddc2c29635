//! From a manifest to Ready, and on to deletion.

use serde_json::{Value, json};

use super::*;
use crate::harness::{Audit, assert_contains, kstatus::condition};

/// Anonymous, then with a token over TLS, then with a password.
fn reaches_ready_under_each_kind_of_credentials(erasure: &str, layouts: [Value; 3]) {
    let namespace = Namespace::shared(&format!("ydb-{erasure}")).privileged();
    namespace.put_secret("keys", json!({"password": "p: #w\"0rd'", "token": "operator@builtin\n"}));
    let security = "{enforce_user_token_requirement: true, administration_allowed_sids: [operator@builtin]}";
    let credentials = [
        ("open", json!({"configuration": "log_config: {default_level: 4}"})),
        (
            "token",
            json!({
                "configuration": format!("domains_config: {{security_config: {security}}}"),
                "operatorConnection": {"accessToken": {"secretKeyRef": {"name": "keys", "key": "token"}}},
                "service": tls(&namespace, "token"),
            }),
        ),
        ("login", json!({"operatorConnection": static_credentials("keys"), "service": {"grpc": {"port": 2140}}})),
    ];
    for ((name, mut spec), layout) in credentials.into_iter().zip(layouts) {
        json_patch::merge(&mut spec, &layout);
        spec["erasure"] = erasure.into();
        let storage = namespace.create(storage(name, spec));
        let serving = storage.get_when("Serving", "");
        let (status, nodes) = (&serving["status"], &layout["nodes"]);
        assert_eq!(
            [&status["state"], &status["health"], &status["ready"]],
            ["Ready", "GOOD", &format!("{nodes}/{nodes}")]
        );
        assert_eq!(condition(&serving, "StorageReady")["status"], "True");
        namespace.kubectl(&format!("delete {} --wait=false", storage.path)).ok();
    }
}

fn in_memory(nodes: u32) -> Value {
    json!({"nodes": nodes, "dataStore": []})
}

#[test]
fn erasure_none_reaches_ready() {
    reaches_ready_under_each_kind_of_credentials("none", [in_memory(1), json!({"nodes": 1}), json!({"nodes": 1})]);
}

#[test]
fn block_4_2_reaches_ready() {
    let mut in_sets = in_memory(8);
    in_sets["nodeSets"] = json!([{"name": "east", "nodes": 5}, {"name": "west", "nodes": 3}]);
    reaches_ready_under_each_kind_of_credentials("block-4-2", [in_sets, in_memory(8), in_memory(8)]);
}

#[test]
fn mirror_3_dc_reaches_ready() {
    reaches_ready_under_each_kind_of_credentials("mirror-3-dc", [in_memory(3), in_memory(3), json!({"nodes": 9})]);
}

#[test]
fn a_short_manifest_becomes_a_closed_cluster_whose_data_outlives_its_objects() {
    let namespace = Namespace::shared("ydb-short").privileged();
    let orders = namespace.create(database("orders", json!({"interval": "1s"})));
    let on_disks = json!({"resources": {"storageUnits": [{"unitKind": "rot", "count": 1}]}});
    let archive = namespace.create(database("archive", on_disks));
    for database in [&orders, &archive] {
        database.await_reason("StoragePending", "Storage main to be created");
    }
    let main = namespace.create(storage("main", json!({"interval": "1s"})));
    main.await_ready();
    orders.await_ready();

    // A late probe adds a step back, so only the first arrival in each state counts.
    let mut reached = vec!["Pending".to_owned()];
    for transition in events(&main, "StateChanged") {
        let [from, to] = <[_; 2]>::from(transition.split_once(" → ").unwrap()).map(str::to_owned);
        assert!(reached.contains(&from), "{transition} after {reached:?}");
        reached.extend((!reached.contains(&to)).then_some(to));
    }
    reached.truncate(5);
    assert_eq!(reached, ["Pending", "Preparing", "Provisioning", "Initializing", "Ready"]);
    assert_contains(&events(&main, "ChildApplied").join("\n"), "Service main-interconnect");
    assert_eq!(orders.get_when("Serving", "")["status"]["path"], "/Root/orders");
    let password = namespace.secret("main-root", "password");
    assert_contains(&namespace.secret("main-config", "config.yaml"), "enforce_user_token_requirement: true");
    let in_the_open = namespace.get("plimsoll,statefulsets,pods,jobs,configmaps,events").to_string();
    assert!(password.len() >= 32 && !in_the_open.contains(&password));
    eventually("the token to go", || equal(namespace.exists("secret/main-operator-token"), false));
    Audit::of(&namespace, "main-config").assert_rest();

    namespace.kubectl("delete secret main-root").ok();
    eventually("root's Secret to return", || equal(namespace.exists("secret/main-root"), true));
    assert_eq!(namespace.secret("main-root", "password"), password);
    namespace.kubectl(&format!("scale {} --replicas 2", orders.path)).ok();
    orders.await_reason("Serving", "2 of 2 nodes");
    namespace.create(database("rival", json!({"path": "/Root/orders"}))).await_stalled("AlreadyClaimed", "orders");
    archive.await_stalled("ContradictsStorage", "write one of: ssd");
    namespace.apply(database("archive", json!({}))).arg("--dry-run=server").ok();

    namespace.kubectl("delete ydbdatabase rival archive").ok();
    namespace.kubectl("delete ydbstorage/main ydbdatabase/orders --cascade=foreground").ok();
    let other = namespace.create(storage("main", json!({"domain": "Other"})));
    other.await_stalled("ContradictsData", "erasure none, domain Root");
    other.set(json!({"domain": "Root", "deletionPolicy": "Delete"}));
    main.await_ready();
    let shared = json!({"resources": null, "sharedResources": units(1)});
    namespace.create(database("orders", shared)).await_stalled("ContradictsData", "/Root/orders exists with resources");
    namespace.create(database("orders", json!({"deletionPolicy": "Delete"}))).await_ready();

    // A rename, as the later object's status advises it, hands the data over.
    let heir = namespace.create(database("heir", json!({"path": "/Root/orders", "deletionPolicy": "Delete"})));
    heir.await_stalled("AlreadyClaimed", "orders");
    namespace.kubectl("delete ydbdatabase/orders --timeout 5m").ok();
    heir.await_ready();
    assert_eq!(events(&orders, "TenantRemoved"), [""; 0]);

    namespace.kubectl("delete ydbstorage/main --wait=false").ok();
    main.await_reason("Deleting", "Database heir");
    namespace.kubectl("delete ydbdatabase/heir --timeout 5m").ok();
    assert_eq!(events(&heir, "TenantRemoved").len(), 1);
    eventually("the data to go", || equal(namespace.names("pvc,secrets,plimsoll"), ""));
}

/// The lab has no block devices, so this shows only that Kubernetes accepts such pods and claims.
#[test]
fn the_production_example_becomes_pods_that_wait_for_block_volumes() {
    let namespace = Namespace::shared("ydb-production").privileged();
    namespace.kubectl("apply --filename examples/ydb/production.yaml").ok();
    let ledger = namespace.object("ydbstorage", "ledger");
    ledger.await_reason("SecretMissing", "ledger-tls");
    await_state(&ledger, "Pending");
    tls(&namespace, "ledger");
    ledger.await_reason("PodsPending", "claim data-ledger-0 (class \"local-ssd\") has no volume");
    assert_eq!(namespace.get("pvc/data-ledger-0")["spec"]["volumeMode"], "Block");
    let refusal = namespace.kubectl("patch ydbstorage/ledger --type merge --patch").arg(json!({"spec": {"nodes": 7}}));
    assert_contains(&refusal.fails(), "ydb/nodes-reduced");
    ledger.set(json!({"pause": true}));
    await_state(&ledger, "Paused");
    eventually("the pods to go", || equal(pod_uids(&ledger).len(), 0));
}
