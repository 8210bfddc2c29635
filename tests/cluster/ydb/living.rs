//! A running cluster that is mistreated, pruned and restored.

use super::*;
use crate::harness::{Order, Snapshot, assert_contains};

fn objects(namespace: &Namespace) -> [Object<'_>; 2] {
    [namespace.object("ydbstorage", "main"), namespace.object("ydbdatabase", "orders")]
}

/// Both are Ready, with the first password and key, on a cluster that was set up once.
fn await_same(namespace: &Namespace, secrets: &[String; 2]) {
    let [main, orders] = objects(namespace);
    main.await_ready();
    orders.await_ready();
    assert_eq!(&self::secrets(namespace), secrets);
    let state = steer(&main, "");
    assert_eq!((&state["box"]["generation"], creations(&state)), (&json!(1), 1));
    assert_eq!(namespace.names("jobs"), "");
}

fn secrets(namespace: &Namespace) -> [String; 2] {
    [namespace.secret("main-root", "password"), namespace.secret("orders-encryption", "key")]
}

#[test]
fn a_cluster_outlives_incidents_pruning_and_restores() {
    let namespace = Namespace::shared("ydb-living").privileged();
    let resources = json!({"storageUnits": [{"unitKind": "ssdencrypted", "count": 1}]});
    let manifests = [
        storage("main", json!({})),
        database("orders", json!({"resources": resources, "encryption": {"enabled": true}})),
    ];
    let [main, orders] = manifests.clone().map(|manifest| namespace.create(manifest));
    main.await_ready();
    orders.await_ready();
    let first = secrets(&namespace);
    a_wrong_password_does_not_displace_the_right_one(&main);
    for object in [&orders, &main] {
        incidents(object);
    }

    namespace.kubectl("delete ydbstorage/main ydbdatabase/orders --cascade=foreground --timeout 5m").ok();
    for manifest in manifests {
        namespace.create(manifest);
    }
    await_same(&namespace, &first);

    let snapshot = Snapshot::take(&namespace);
    for order in [Order::ParentsFirst, Order::ChildrenFirst] {
        snapshot.wipe(&namespace);
        snapshot.restore(&namespace, order);
        await_same(&namespace, &first);
        main.await_adoption(&["statefulset/main", "service/main-grpc", "secret/main-config"]);
        orders.await_adoption(&["statefulset/orders"]);
    }

    // Until Plimsoll has rebuilt them, the copy's pods have the original's addresses.
    let elsewhere = namespace.sibling("ydb-copy").privileged();
    snapshot.wipe(&namespace);
    Snapshot::create(&elsewhere, &snapshot.children);
    for pod in ["main-0", "orders-0"] {
        eventually("the copied pod to refuse", || {
            let log = elsewhere.kubectl(&format!("logs {pod}")).result()?;
            log.contains("would disturb it").then_some(()).ok_or(log)
        });
    }
    Snapshot::create(&elsewhere, &snapshot.parents);
    await_same(&elsewhere, &first);
}

fn a_wrong_password_does_not_displace_the_right_one(main: &Object) {
    let namespace = main.namespace;
    let (password, pods) = (namespace.secret("main-root", "password"), pod_uids(main));
    let data = json!({"username": "root", "password": "from-the-vault"});
    let secret = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "main-root"}, "stringData": data});
    namespace.kubectl("replace --filename -").input(secret).ok();
    main.await_stalled("LoginRefused", "ALTER USER");
    assert_contains(&namespace.secret("main-config", "config.yaml"), &password);
    namespace.kubectl("delete secret main-root").ok();
    main.await_ready();
    assert_eq!((namespace.secret("main-root", "password"), pod_uids(main)), (password, pods));
}

fn incidents(object: &Object) {
    let image = object.get()["spec"]["image"]["name"].take();
    object.await_ready();
    object.restart_after_suspension(|| pod_uids(object));
    object.set(json!({"nodeSelector": {"absent": "label"}}));
    object.await_cause("cannot be scheduled");
    object.set(json!({"nodeSelector": null, "image": {"name": "lab.local/absent:1"}}));
    object.await_cause("image lab.local/absent:1");
    object.set(json!({"image": {"name": image}}));
    object.await_ready();
}
