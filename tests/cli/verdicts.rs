//! What is found, and where it points.

use crate::harness::{Folder, SERVER, assert_contains, findings, run_on, server};

#[test]
fn a_finding_points_at_the_value_or_the_nearest_key() {
    let cases = [
        ("  cluster: {nodes: 0}", "6 20 couchdb/nodes-below-one spec.cluster.nodes"),
        ("  cluster:\n    nodes: three", "7 12 schema/wrong-type spec.cluster.nodes"),
        ("  cluster:\n    node: 3", "7 5 schema/unknown-field spec.cluster.node"),
        ("  cluster: {nodes: 1e19}", "6 20 schema/wrong-type spec.cluster.nodes"),
        ("  resources: {limits: {a.b/c: 7Ei}}", "6 31 resources/invalid spec.resources.limits[a.b/c]"),
        ("  clustr:", "6 3 schema/unknown-field spec.clustr"),
        ("specs:", "6 1 schema/unknown-field specs"),
        ("  cluster: {nodes:3}", "6 13 schema/missing-space spec.cluster.nodes"),
        ("  storage: {size = 500Gi}", "6 13 schema/missing-space spec.storage.size"),
        ("  config: {a: {size:8}}", "6 16 schema/missing-space spec.config.a.size"),
        ("  cluster: [1]", "6 3 schema/wrong-type spec.cluster"),
        ("  tls: {}", "6 3 field/required spec.tls.secretName"),
        ("  type: store", "4 1 couchdb/store-needs-node spec.nodeName"),
        ("  podTemplate:\n    labels: {a b: c}", "7 14 metadata/label-invalid spec.podTemplate.labels[a b]"),
        (
            "  podTemplate:\n    tolerations:\n    - key: a\n    - value: b",
            "9 7 pod/scheduling-invalid spec.podTemplate.tolerations[1].operator",
        ),
        ("  config: {a: {é😀: 1, b: 'x;'}}", "6 26 couchdb/config-syntax spec.config.a.b"),
        ("  image: a:1\n  image: a:2", "7 3 yaml/duplicate-key spec.image"),
        ("status: {phase: Up}", "6 10 schema/unknown-field status.phase"),
        ("cluster: {nodes: 3}", "6 1 schema/unknown-field cluster"),
    ];
    for (more, expected) in cases {
        assert_eq!(findings(server(more)), [expected]);
    }
}

#[test]
fn the_head_of_a_manifest_is_judged_as_the_api_server_would() {
    let cases = [
        ("CouchDBServer", "CouchDbServer", "2 7 manifest/unknown-kind kind"),
        ("kind: CouchDBServer", "", "1 1 manifest/unknown-kind kind"),
        ("v1alpha1", "v1", "1 13 manifest/wrong-api-version apiVersion"),
        ("plimsoll", "plimsol", "1 13 manifest/wrong-api-version apiVersion"),
        ("couchdb.plimsoll", "shardingsphere.plimsol", "1 13 manifest/wrong-api-version apiVersion"),
        ("{name: orders}", "{}", "3 1 field/required metadata.name"),
        ("{name: orders}", "{generateName: orders-}", "3 1 field/required metadata.name"),
        ("name: orders}", "name: Orders}", "3 18 name/invalid metadata.name"),
        ("name: orders}", "name: 12}", "3 18 schema/wrong-type metadata.name"),
        ("orders}", "orders, namespace: a.b}", "3 37 name/invalid metadata.namespace"),
        ("orders}", "orders, label: {}}", "3 26 schema/unknown-field metadata.label"),
        ("orders}", "orders, labels: {a: on}}", "3 38 schema/wrong-type metadata.labels.a"),
        ("orders}", "orders, annotations: {a b: c}}", "3 40 metadata/annotation-invalid metadata.annotations[a b]"),
    ];
    for (from, to, expected) in cases {
        assert_eq!(findings(SERVER.replacen(from, to, 1)), [expected]);
    }
}

#[test]
fn a_slip_in_the_metadata_gets_advice_that_fits() {
    let owner = |name| format!("{{apiVersion: v1, kind: Pod, name: {name}, uid: {name}, controller: true}}");
    let cases = [
        ("spec: {}".into(), "move it to the top level"),
        ("creationTimestamp: 2024-01-01".into(), "this is not a time"),
        (format!("ownerReferences: [{}, {}]", owner("a"), owner("b")), "2 owners are the controller"),
    ];
    for (more, advice) in cases {
        let manifest = SERVER.replacen("orders}", &format!("orders, {more}}}"), 1);
        assert_contains(&Folder::new().with("a.yaml", manifest).run("check a.yaml").stdout, advice);
    }
}

#[test]
fn every_fault_is_reported_with_the_nearest_name() {
    let manifest = server("  cluster: {node: 3}\n  storage: {size: 10GB}").replace("Server", "Sever");
    assert_eq!(
        run_on("check -o json", manifest).findings("help"),
        ["did you mean `CouchDBServer`?", "did you mean `nodes`?", "write 10Gi, or 10G for powers of ten"]
    );
}

#[test]
fn a_warning_does_not_refuse() {
    assert_eq!(findings(server("  cluster: {nodes: 2}")), ["6 20 couchdb/two-nodes spec.cluster.nodes"]);
}

fn in_namespace(namespace: &str, more: &str) -> String {
    server(more).replacen("orders}", &format!("orders, namespace: {namespace}}}"), 1)
}

#[test]
fn two_objects_may_not_claim_one_name() {
    let folder = Folder::new().with("a.yaml", SERVER).with("b.yaml", in_namespace("shop", ""));
    assert_eq!(folder.run("check . a.yaml").code, 0, "one file by two paths, and one name in two namespaces");
    assert_eq!(
        folder.run("check a.yaml b.yaml --namespace shop -o json").findings("file code message"),
        ["b.yaml manifest/duplicate-name \"orders\" is already the name of the CouchDBServer at a.yaml:3"]
    );
}

#[test]
fn previous_matches_by_namespace_and_name() {
    let [small, large] = ["1Gi", "9Gi"].map(|size| format!("  storage: {{size: {size}}}"));
    let folder = Folder::new()
        .with("new.yaml", server("  storage: {size: 5Gi}"))
        .with("old/shop.yaml", in_namespace("shop", &large))
        .with("old/test.yaml", in_namespace("test", &small));
    let codes = |flags: &str| folder.run(&format!("check new.yaml -o json {flags}")).findings("code").join(" ");
    assert_eq!(codes("--previous old/shop.yaml"), "storage/shrinks");
    assert_eq!(codes("--previous old -n shop"), "storage/shrinks");
    assert_eq!(codes("--previous old -n test"), "");
    assert_eq!(codes("--previous old -n other"), "");
    assert_eq!(codes("--previous old"), "manifest/ambiguous-previous");
}

#[test]
fn a_stalled_object_is_compared_with_the_spec_that_runs() {
    let stalled = server(
        r#"  storage: {size: 9Gi}
status:
  acceptedSpec: '{"storage": {"size": "5Gi"}}'
  conditions: [{type: Stalled, status: "True", reason: Invalid, message: "", lastTransitionTime: "2027-01-04T10:00:00Z"}]"#,
    );
    let folder = Folder::new().with("stdin", stalled).with("a.yaml", server("  storage: {size: 5Gi}"));
    assert_eq!(folder.run("check a.yaml --previous -").code, 0);
}

#[test]
fn without_the_previous_objects_there_is_no_verdict() {
    let folder = Folder::new().with("a.yaml", SERVER);
    let output = folder.run("check a.yaml --previous absent.yaml");
    assert_eq!(output.code, 2);
    assert_contains(&output.stdout, "absent.yaml");
    assert_contains(&folder.run("check - --previous -").stderr, "standard input can be read only once");
    for (piped, code) in
        [("", 2), ("\n", 2), ("NAME READY\norders True\n", 2), ("a: [", 2), ("kind: List\nitems: []", 0)]
    {
        let output = Folder::new().with("a.yaml", SERVER).with("stdin", piped).run("check a.yaml --previous -");
        assert_eq!(output.code, code, "{piped}");
        assert_contains(&output.stdout, "Judged 0 as updates.");
    }
}

#[test]
fn a_previous_manifest_that_no_cluster_would_take_is_ignored() {
    let verdict = |old: &str, new: &str| {
        let output =
            Folder::new().with("old.yaml", old).with("new.yaml", new).run("check new.yaml --previous old.yaml -o json");
        (output.code, output.findings("severity code").join(", "))
    };
    let (ignored, no_nodes) = ("warning manifest/previous-ignored", server("  cluster: {nodes: 0}"));
    assert_eq!(verdict(&no_nodes, &no_nodes), (1, format!("{ignored}, error couchdb/nodes-below-one")));
    assert_eq!(verdict(&server("  type: stor"), &server("  type: store\n  nodeName: a")), (0, ignored.into()));
    assert_eq!(verdict("a: [", SERVER), (0, "warning yaml/syntax".into()));
    let stored = no_nodes.replacen("orders}", "orders, resourceVersion: '7'}", 1);
    assert_eq!(verdict(&stored, &no_nodes), (0, "warning couchdb/nodes-below-one".into()));
}

#[test]
fn an_update_has_exactly_one_previous_object() {
    let folder = Folder::new().with("a.yaml", SERVER).with("old/prod.yaml", SERVER).with("old/staging.yaml", SERVER);
    assert_eq!(folder.run("check a.yaml --previous old -o json").findings("code"), ["manifest/ambiguous-previous"]);
    assert_contains(&folder.run("check a.yaml --previous old/prod.yaml").stdout, "0 refused. Judged 1 as an update.");
}

#[test]
fn a_misplaced_field_is_told_where_it_belongs() {
    for (more, meant) in
        [("  nodes: 3", "spec.cluster.nodes"), ("admin: {}", "spec.admin"), ("  cluster: {image: a}", "spec.image")]
    {
        assert_eq!(run_on("check -o json", server(more)).findings("help"), [format!("did you mean `{meant}`?")]);
    }
}

#[test]
fn the_namespace_flag_is_judged_as_kubectl_would() {
    let output = run_on("check -n bank -o json", in_namespace("shop", ""));
    assert_eq!(output.findings("severity code field"), ["error manifest/other-namespace metadata.namespace"]);
    assert_eq!(run_on("check -n Shop_1", SERVER).code, 2);
}
