//! Killing the operator.

use serde_json::json;

use super::*;

#[test]
fn killing_the_operator_in_each_state_changes_nothing() {
    let (namespace, operator) = Namespace::with_own_operator("ydb-crashes");
    let namespace = namespace.privileged();
    // Each quota holds the Storage in one state.
    let holds =
        [("Preparing", "count/statefulsets.apps"), ("Provisioning", "pods"), ("Initializing", "count/jobs.batch")];
    for (state, resource) in holds {
        namespace.forbid(&state.to_lowercase(), &[resource]);
    }
    let main = namespace.create(storage("main", json!({"operatorConnection": static_credentials("keys")})));
    let orders = namespace.create(database("orders", json!({})));
    await_state(&main, "Pending");
    operator.crash();
    namespace.put_secret("keys", json!({"password": "correct horse"}));
    for (state, _) in holds {
        await_state(&main, state);
        operator.kill();
        match state {
            "Provisioning" => namespace.allow_pods("provisioning", "main"),
            _ => drop(namespace.kubectl(&format!("delete quota {}", state.to_lowercase())).ok()),
        }
        operator.start("");
    }
    eventually("the Job", || equal(namespace.exists("job/main-init-1"), true));
    operator.crash();
    main.await_ready();
    operator.crash();
    orders.await_ready();
    let pods = pod_uids(&main);

    // Without either record, the operator runs the Job again.
    operator.kill();
    namespace.kubectl("delete job/main-init-1 --cascade=foreground").ok();
    namespace.kubectl("annotate pvc --all plimsoll.dev/initialised-nodes-").ok();
    operator.start("");
    eventually("the Job to end again", || {
        equal(namespace.find("job/main-init-1").is_some_and(|job| job["status"]["succeeded"] == 1), true)
    });
    main.await_ready();
    orders.await_ready();

    let state = steer(&main, "");
    assert_eq!(state["box"], json!({"generation": 1, "nodes": [1]}));
    assert_eq!(state["journal"], json!([{"created": "/Root/orders"}]));
    assert_eq!(pod_uids(&main), pods);

    // A foreground deletion stops the Storage's nodes at once, and neither object may then wait for the other.
    for object in [&main, &orders] {
        object.set(json!({"deletionPolicy": "Delete"}));
        eventually("the finalizer", || equal(object.get()["metadata"]["finalizers"].is_array(), true));
    }
    namespace.kubectl("delete ydbstorage/main --cascade=foreground --wait=false").ok();
    eventually("the nodes to stop", || equal(namespace.exists("pod/main-0"), false));
    namespace.kubectl("delete ydbdatabase/orders --timeout 5m").ok();
    eventually("the data to go", || equal(namespace.names("pvc,plimsoll"), ""));
}
