//! No output holds a password, wherever the manifest put it.

use crate::harness::{Folder, SERVER, assert_contains, run_on, server};

#[test]
fn a_password_on_or_near_a_refused_line_is_never_printed() {
    let secret = r#"{"apiVersion": "v1", "kind": "Secret", "stringData": {"a": "hunter2"}}"#;
    let refused = r#"{"apiVersion": "couchdb.plimsoll.dev/v1alpha1", "kind": "CouchDBServer", "spec": {"image": 1}}"#;
    let in_spec = [
        "  uri: https://root:hunter2@db.example.org",
        "  uri: >-\n    https://root:hunter2@db.example.org",
        "  uri: root:hunter2@db.example.org",
        "  uri: https://db.example.org/?key=hunter2",
        "  config: {admins: {root: hunter2}}",
        "  config: {ssl: {password: hunter2, port: 1}}",
        "  config: {chttpd_auth: {secret: hunter2}}",
        "  config: {jwt_keys: {'hmac:a': hunter2}}",
        "  config: {log: {level: \"info\\n[admins]\\nroot = hunter2\"}}",
        "  config: {a: {b: &p hunter2, c: ';', password: *p}}",
        "  config:\n    ssl:\n      password: hunter2\n      password: hunter2",
        "  cluster: {nodes: 0} # hunter2",
        "  # hunter2\n  cluster: {nodes: 0}\n  # hunter2",
        "  login: hunter2",
        "  image: root:hunter2@example.org",
        "  image: X9hunter2Q",
        "  interval: hunter2!",
        "  tls: {secretName: hunter_2}",
        "---\napiVersion: couchdb.plimsoll.dev/v1alpha1\nkind: CouchDBUser\nspec: {credentials: {passwordKey: hunter two}}",
        "  config: {admins: {admin:hunter2}}",
        "  config: {admins: {admin = hunter2}}",
        "  config: {a: {b:hunter2, b:hunter2}}",
        "  config: {a: {\"b\\x3ahunter2\"}}",
        "  config: {ssl: {password=hunter2: 1}}",
        "  cluster: {password:hunter2}",
        "  password:hunter2:",
        "  password:hunter2: 1",
        "---\n[{apiVersion: couchdb.plimsoll.dev/v1alpha1}, {kind: Secret, stringData: {a: hunter2}}]",
        "  admin: hunter2",
        "  admin: {credentials: hunter2}",
        "---\nkind: Secret\nstringData:\n  a: \"hunter2",
        "---\nkind: Secret\nstringData:\n  a: b\n hunter2",
        "---\nkind: Secret\nstringData: {a: hunter2, ]",
    ];
    let one_line = [
        format!("{secret}{refused}{secret}"),
        format!(r#"{{"kind": "List", "items": [{secret}, {refused}, {secret}]}}"#),
    ];
    let twice = SERVER.replacen("orders}", "orders, annotations: {password: hunter2}}", 1);
    for manifest in in_spec.map(server).into_iter().chain(one_line).chain([format!("{twice}---\n{twice}")]) {
        for command in ["check", "check -o json"] {
            let output = run_on(command, &manifest);
            assert_eq!(output.code, 1, "{manifest}");
            assert!(!output.stdout.contains("hunter"), "{}", output.stdout);
        }
    }
}

#[test]
fn a_mask_moves_neither_the_column_nor_the_underline() {
    let output = run_on("check", server("  config: {ssl: {password: a-long-password, port: 1}}"));
    assert_contains(&output.stdout, "a.yaml:6:51\n  |\n6 |   config: {ssl: {password: ***, port: 1}}\n");
    assert_contains(&output.stdout, "\n  |                                       ^ spec.config.ssl.port");
}

#[test]
fn a_long_number_in_an_unknown_field_is_masked() {
    assert_contains(&run_on("check", server("  pw: 12345678")).stdout, "6 |   pw: ***\n");
}

#[test]
fn render_leaves_out_an_object_whose_secret_only_draws_a_warning() {
    for more in ["  config: {admins: {root: hunter2}}", "  config: {chttpd_auth: {secret: hunter2}}"] {
        let stored = server(more).replacen("orders}", "orders, uid: a}", 1);
        let output = Folder::new().with("a.yaml", stored).run("render --previous a.yaml a.yaml");
        assert_eq!(
            (output.code, &*output.stdout),
            (0, "# CouchDBServer orders is left out, since it holds a secret.\n")
        );
        assert!(!output.stderr.contains("hunter"), "{}", output.stderr);
    }
}

#[test]
fn what_cannot_name_the_admins_secret_is_masked_and_a_size_is_not() {
    let output = run_on("check", server("  admin: {credentials: {name: Open Sesame}}"));
    assert!(output.code == 1 && !output.stdout.contains("Sesame"), "{}", output.stdout);
    assert_contains(&run_on("check", server("  storage: {size: 16384MiB}")).stdout, "16384MiB");
}

#[test]
fn a_path_in_a_message_is_not_taken_for_a_password() {
    let ports = "[{name: a, containerPort: 1, servicePort: 1}, {name: a, containerPort: 2, servicePort: 2}]";
    let head = "apiVersion: shardingsphere.plimsoll.dev/v1alpha1\nkind: ComputeNode\nmetadata: {name: a}";
    let output = run_on("check", format!("{head}\nspec: {{portBindings: {ports}}}"));
    assert_contains(&output.stdout, "is already the name of portBindings[0]");
}

#[test]
fn a_fields_name_is_not_taken_for_a_password() {
    let output = run_on("check", server("  ipv6Only: xK3ub4dorQ7\n  config: {a: {x509Cert: 1, x509Cert: 2}}"));
    assert_contains(&output.stdout, "unknown field `ipv6Only`");
    assert_contains(&output.stdout, "`x509Cert` is already given");
    assert!(!output.stdout.contains("ub4dor"), "{}", output.stdout);
    let head = "apiVersion: ydb.plimsoll.dev/v1alpha1\nkind: Storage\nmetadata: {name: a}";
    let output = run_on("check", format!("{head}\nspec: {{operatorConnection: {{oauthTokenExchange: 1}}}}"));
    assert_contains(&output.stdout, "did you mean `oauth2TokenExchange`?");
}

#[test]
fn a_compute_nodes_password_digest_and_exporters_headers_are_hidden() {
    let lines = [
        "serverConfig: {authority: {users: [{user: '', password: hunter2}]}}",
        "serverConfig: {mode: {repository: {props: {digest: 'u:hunter2'}}}}",
        "agentConfig: {plugins: {tracing: {openTelemetry: {props: {otel.exporter.otlp.headers: hunter2, a: []}}}}}",
    ];
    let head =
        "apiVersion: shardingsphere.plimsoll.dev/v1alpha1\nkind: ComputeNode\nmetadata: {name: a}\nspec:\n  bootstrap:";
    for line in lines {
        let output = run_on("check", format!("{head}\n    {line}\n"));
        let text = output.stdout + &output.stderr;
        assert!(text.contains("Config: {") && !text.contains("hunter2"), "{text}");
    }
}
