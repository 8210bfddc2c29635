//! Taking over the volumes of YDB's own operator.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
};

use plimsoll_crds::ydb::configuration;

use super::*;
use crate::harness::living::{Upstream, define_upstream};

const PAGE: &str = "moving-from-operators.md";

/// A call over the stand-in's interconnect, in place of the other operator's.
fn call(namespace: &Namespace, method: &str, request: Value) -> Value {
    let address = namespace.get("pod/main-0")["status"]["podIP"].take();
    let mut stream = TcpStream::connect((address.as_str().unwrap(), 19001)).unwrap();
    let call = json!({"lead": {"method": method, "request": request, "ticket": "", "database": "/Root"}});
    stream.write_all(format!("{call}\n").as_bytes()).unwrap();
    BufReader::new(stream).lines().next().unwrap().unwrap().parse().unwrap()
}

fn upstreams(mut manifest: Value) -> Value {
    define_upstream("ydb.tech", manifest["kind"].as_str().unwrap());
    manifest["apiVersion"] = "ydb.tech/v1alpha1".into();
    manifest
}

#[test]
fn a_cluster_of_ydbs_own_operator_is_left_alone_and_then_taken_over() {
    let namespace = Namespace::shared("ydb-moving").privileged();
    let spec = serde_json::from_value(storage("main", json!({"configuration": "{}"}))["spec"].take()).unwrap();
    let mut document = configuration::complete(&spec, "main", json!({}));
    document["domains_config"].as_object_mut().unwrap().remove("security_config");
    let (metadata, data) = (json!({"name": "main"}), json!({"config.yaml": document.to_string()}));
    let map = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data});
    let old_storage = upstreams(storage("main", json!({"configuration": document.to_string()})));
    let old_database = upstreams(database("orders", json!({})));
    let children = format!("{map}\n---\n{}", include_str!("upstream_storage.yaml"));
    let upstreams = [
        Upstream::create(&namespace, &old_storage, &children),
        Upstream::create(&namespace, &old_database, include_str!("upstream_database.yaml")),
    ];
    let init = "exec main-0 -- /opt/ydb/bin/ydbd -s grpc://localhost:2135 admin blobstorage config init \
                --yaml-file /opt/ydb/cfg/config.yaml";
    eventually("the old cluster", || namespace.kubectl(init).result());
    call(
        &namespace,
        "/Ydb.Cms.V1.CmsService/CreateDatabase",
        json!({"path": "/Root/orders", "resources": {"storage_units": [{"unit_kind": "ssd", "count": 1}]}}),
    );
    let before = call(&namespace, "steer", json!({}));
    assert_eq!(before["journal"], json!([{"created": "/Root/orders"}]));

    namespace.put_manifests("ydb.yaml", &[&old_storage, &old_database]);
    namespace.follow(PAGE, "Prepare YDB").ok();
    let [main, orders] = [("ydbstorage", "main"), ("ydbdatabase", "orders")].map(|it| namespace.object(it.0, it.1));
    for (object, upstream) in [&main, &orders].into_iter().zip(&upstreams) {
        object.await_stalled("UpstreamPresent", "also exists in ydb.tech");
        upstream.assert_untouched("app.kubernetes.io/managed-by=ydb-operator");
    }
    assert_eq!(call(&namespace, "steer", json!({})), before);

    namespace.follow(PAGE, "Stop the old nodes").ok();
    main.await_stalled("UpstreamPresent", "claim main-00-main-0 holds data");
    let left = || namespace.names("statefulsets,pvc");
    eventually("the garbage collector", || equal(left(), "PersistentVolumeClaim/main-00-main-0\n"));
    namespace.follow(PAGE, "Move the volumes").ok();
    let after = steer(&main, "");
    assert_eq!((&after["box"], creations(&after)), (&before["box"], 1));
    assert_eq!(events(&orders, "TenantCreated"), [""; 0]);
    let notes = || namespace.get("pvc/data-main-0")["metadata"]["annotations"].take();
    eventually("the claim's record", || equal(&notes()["plimsoll.dev/founding-nodes"], "1"));
}
