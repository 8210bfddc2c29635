//! What only the stand-in can be told to do, or can tell.

use serde_json::{Value, json};

use super::*;
use crate::harness::{assert_contains, kstatus::condition};

#[test]
fn health_stays_in_the_status_after_ready() {
    let namespace = Namespace::shared("ydb-health").privileged();
    let main = namespace.create(storage("main", json!({"interval": "1s"})));
    main.await_ready();

    steer(&main, "verdict=DEGRADED&issue=Group+is+degraded");
    let degraded = main.get_when("MembersMissing", "DEGRADED: Group is degraded");
    assert_eq!(condition(&degraded, "Degraded")["status"], "True");
    assert_eq!(degraded["status"]["issues"], json!(["Group is degraded"]));
    steer(&main, "verdict=EMERGENCY&issue=Group+failed");
    let failed = main.get_when("Unhealthy", "EMERGENCY: Group failed");
    assert_eq!(condition(&failed, "StorageReady")["status"], "False");
    await_state(&main, "Unavailable");
    steer(&main, "verdict=");
    main.await_ready();
    let mut verdicts = events(&main, "SelfCheck");
    verdicts.dedup();
    let expected = ["GOOD", "DEGRADED: Group is degraded", "EMERGENCY: Group failed", "GOOD"];
    assert_eq!(verdicts, expected.map(|verdict| format!("SelfCheck says {verdict}")));

    steer(&main, "slow=8");
    main.await_reason("NoAnswer", "no answer within 5 s");
    steer(&main, "slow=&deny_login=yes");
    main.await_stalled("LoginRefused", "refuses the credentials");
    steer(&main, "deny_login=&refuse_init=yes");

    // One copy cannot spare a node, so growth says so and goes on. This time YDB refuses the new definition.
    main.set(json!({"nodes": 2}));
    main.await_stalled("InitFailed", "job/main-init-2");
    assert_contains(&events(&main, "RollInterrupts").join("\n"), "erasure none keeps one copy");
    steer(&main, "refuse_init=");
    namespace.kubectl("delete job/main-init-2").ok();
    main.await_reason("Serving", "2 of 2 nodes");
    assert_eq!(steer(&main, "")["box"], json!({"generation": 2, "nodes": [1, 2]}));
}

/// Each node that stopped, with whether it had leave and which others were down.
fn stops(state: &Value) -> Vec<&Value> {
    state["journal"].as_array().unwrap().iter().filter(|entry| entry.get("stopped").is_some()).collect()
}

#[test]
fn growth_restarts_one_node_at_a_time_with_leave_and_then_adds_the_new_one() {
    let namespace = Namespace::shared("ydb-growth").privileged();
    let main = namespace.create(storage("main", json!({"erasure": "block-4-2", "nodes": 8})));
    main.await_ready();
    let before = pod_uids(&main);

    steer(&main, "refuse_restart=yes");
    main.set(json!({"nodes": 9}));
    main.await_reason("RollingOut", "YDB cannot spare pod main-7 yet: too many disks would be down");
    assert_eq!(pod_uids(&main)[..8], before);
    main.get_when_true("StorageReady");
    let history = main.history();
    steer(&main, "refuse_restart=&lapsed_lock=yes");
    history.await_reason("RollingOut", "4 of 9 pods");
    main.await_reason("Serving", "9 of 9 nodes");

    let state = steer(&main, "");
    let expected: Vec<_> = (1..=8).rev().map(|node| json!({"stopped": node, "locked": true, "down": []})).collect();
    assert_eq!(stops(&state), Vec::from_iter(&expected));
    assert_eq!(state["box"], json!({"generation": 2, "nodes": Vec::from_iter(1..=9)}));
    assert_eq!(state["tasks"], json!({}));
}

#[test]
fn databases_of_each_kind_follow_their_spec() {
    let namespace = Namespace::shared("ydb-tenants").privileged();
    let mut service = tls(&namespace, "main");
    let compact = json!({"erasure": "mirror-3-dc", "nodes": 3, "dataStore": [], "service": service});
    let main = namespace.create(storage("main", compact));
    service["grpc"]["externalHost"] = "ydb.example.org".into();
    let ca_bundle = namespace.get("secret/main-tls")["data"]["ca.crt"].clone();
    let commons = namespace.create(database(
        "commons",
        json!({
            "nodes": 2,
            "resources": null,
            "sharedResources": units(1),
            "service": service,
            "caBundle": ca_bundle,
            "encryption": {"enabled": true, "pin": "a\"b\\\n"},
        }),
    ));
    let encrypted = |count: u32| json!({"storageUnits": [{"unitKind": "ssdencrypted", "count": count}]});
    commons.await_stalled("ContradictsStorage", "write one of: ssdencrypted");
    commons.set(json!({"sharedResources": encrypted(1)}));
    let serverless = json!({"sharedDatabaseRef": {"name": "commons"}});
    let guest =
        json!({"nodes": null, "resources": null, "serverlessResources": serverless, "deletionPolicy": "Delete"});
    let guest = namespace.create(database("guest", guest));
    guest.await_reason("Serving", "Database commons serves it");
    commons.await_ready();
    let trusted = namespace.kubectl("exec commons-0 --container ydb-dynamic -- cat /etc/ssl/certs/ca-certificates.crt");
    assert_contains(&trusted.ok(), namespace.secret("main-tls", "ca.crt").trim());

    // The Storage's configuration is its Databases' too.
    let before = pod_uids(&commons);
    commons.set(json!({"sharedResources": encrypted(3)}));
    let security = json!({
        "enforce_user_token_requirement": true,
        "administration_allowed_sids": ["root"],
        "monitoring_allowed_sids": ["root"],
        "viewer_allowed_sids": [],
        "default_users": [{"name": "a", "password": "typed-in"}],
    });
    let configuration = json!({"domains_config": {"security_config": security}}).to_string();
    let mut connection = static_credentials("main-root");
    connection["staticCredentials"]["username"] = "root".into();
    main.set(json!({"configuration": configuration, "operatorConnection": connection}));
    eventually("the database's pods to restart", || {
        equal(pod_uids(&commons).iter().any(|it| before.contains(it)), false)
    });
    main.await_ready();
    commons.await_ready();
    assert!(!main.get()["status"].to_string().contains("typed-in"));
    namespace.kubectl("delete ydbdatabase/guest --timeout 5m").ok();

    let state = steer(&main, "");
    assert_eq!(stops(&state).iter().map(|stop| &stop["locked"]).collect::<Vec<_>>(), [true; 3]);
    assert_eq!(Vec::from_iter(state["tenants"].as_object().unwrap().keys()), ["/Root/commons"]);
    assert_eq!(state["tenants"]["/Root/commons"]["units"], json!({"ssdencrypted": 3}));
    assert_contains(&state["dynamic_nodes"].to_string(), "commons-1.ydb.example.org:2135");

    namespace.kubectl("delete secret commons-encryption").ok();
    commons.await_stalled("ContradictsData", "its key in Secret commons-encryption does not");
    let plain = json!({"path": "/Root/commons", "resources": null, "sharedResources": units(1), "service": service});
    namespace.kubectl("delete ydbdatabase/commons").ok();
    namespace.create(database("plain", plain)).await_stalled("ContradictsData", "of the kind \"ssdencrypted\"");

    // A kept key belongs to its tenant, and not to a later Database of the same name.
    let keyed = json!({"nodes": 0, "resources": encrypted(1), "encryption": {"enabled": true}, "service": service});
    namespace.create(database("keyed", keyed.clone())).await_reason("NoNodes", "no nodes");
    for (field, elsewhere) in [("path", json!("/Root/moved")), ("storageClusterRef", json!({"name": "other"}))] {
        namespace.kubectl("delete ydbdatabase/keyed --timeout 5m").ok();
        let mut moved = keyed.clone();
        (moved[field], moved["deletionPolicy"]) = (elsewhere, "Delete".into());
        namespace.create(database("keyed", moved)).await_stalled("ContradictsData", "the key of /Root/keyed on main");
    }
    namespace.kubectl("delete ydbdatabase/keyed --timeout 5m").ok();
    assert_eq!(namespace.secret("keyed-encryption", "tenant"), "/Root/keyed on main");
}
