//! The rules on databases, users, design documents, indexes and replications.

use plimsoll_crds::{Finding, Kind, RuleBook, couchdb::*};
use serde_json::{Value, json};

fn findings<K: Kind>(base: &Value, edit: Value, is_update: bool) -> Vec<Finding> {
    let mut spec = base.clone();
    // Unlike a merge patch, this keeps the nulls within a field.
    spec.as_object_mut().unwrap().extend(edit.as_object().unwrap().clone());
    crate::check(&RuleBook::<K>::new(), "orders", spec, is_update.then_some(base)).findings.0
}

/// Each case is an edit of `base`, and its findings as "code field", less the code's group and `spec.`.
#[track_caller]
fn assert_cases<K: Kind>(base: Value, is_update: bool, cases: &[(Value, &str)]) {
    for (edit, expected) in cases {
        let brief = |finding: &Finding| format!("{} {}", finding.code.split('/').next_back().unwrap(), finding.field);
        let found: Vec<_> = findings::<K>(&base, edit.clone(), is_update).iter().map(brief).collect();
        assert_eq!(found.join(", ").replace(" spec.", " "), *expected, "for {edit}");
    }
}

#[test]
fn databases() {
    let base = json!({"serverRef": {"name": "main"}, "shards": 2});
    let members = |members: Value| json!({"security": {"members": members}});
    let mut cases = vec![
        (json!({"name": "a/b+$(c)_-9"}), ""),
        (json!({"serverRef": null}), "required serverRef"),
        (json!({"serverRef": {"name": "main", "namespace": "other"}}), "other-namespace serverRef.namespace"),
        (json!({"shards": 0, "replicas": 100}), "out-of-range shards, out-of-range replicas"),
        (members(json!({"roles": ["_admin", "_reader"]})), "role-reserved security.members.roles[1]"),
        (members(json!({"names": ["a:b"]})), "name-unusable security.members.names[0]"),
        (members(json!({"names": vec!["a"; 1001]})), "too-large security.members.names"),
        (json!({"public": true}), "database-public public"),
        (json!({"public": true, "security": {"members": {"names": ["a"]}}}), "public-with-members security.members"),
    ];
    let names = ["", "_users", "x/_users", "a.couch", "Orders", "9", "a/", "a//b", &"a".repeat(239)];
    cases.extend(names.map(|name| (json!({"name": name}), "database-name-invalid name")));
    assert_cases::<CouchDBDatabase>(base.clone(), false, &cases);
    let updates = [
        (json!({"shards": null, "partitioned": false, "name": "orders"}), ""),
        (json!({"serverRef": {"name": "other"}, "name": "other"}), "immutable serverRef.name, immutable name"),
        (json!({"replicas": 1, "partitioned": true}), "immutable replicas, immutable partitioned"),
    ];
    assert_cases::<CouchDBDatabase>(base, true, &updates);
}

#[test]
fn users() {
    let base = json!({"serverRef": {"name": "main"}});
    let mut cases = vec![
        (json!({"name": "Ann Lee+1@example.org", "roles": ["_metrics", "a b"]}), ""),
        (json!({"roles": ["plimsoll-target/orders", ""]}), "role-reserved roles[0], name-unusable roles[1]"),
        (json!({"credentials": {"name": "orders-connection"}}), "secret-is-plimsolls credentials.name"),
        (json!({"credentials": {"name": "main-identity"}}), "secret-is-plimsolls credentials.name"),
    ];
    cases.extend(
        ["_a", "a:b", "a\n", " a", "plimsoll-operator"].map(|name| (json!({"name": name}), "name-unusable name")),
    );
    assert_cases::<CouchDBUser>(base.clone(), false, &cases);
    assert_cases::<CouchDBUser>(base, true, &[(json!({"name": "other"}), "immutable name")]);
}

#[test]
fn design_documents() {
    let view = |reduce: &str| json!({"views": {"v": {"map": "(doc) => emit(doc?._id)", "reduce": reduce}}});
    let cases = [
        (view("_sum\n"), ""),
        (view("_top_10"), ""),
        (view("function (keys, values) { return sum(values) };"), ""),
        (view("_summ"), "reducer-unknown views.v.reduce"),
        (json!({}), "required views"),
        (json!({"name": "..", "views": {"v": {}}}), "name-unusable name, required views.v.map"),
        (json!({"filters": {"_f": ""}}), "name-unusable filters._f, javascript-syntax filters._f"),
        (json!({"validateDocUpdate": " ".repeat(300_000)}), "too-large spec"),
    ];
    assert_cases::<CouchDBDesignDoc>(json!({"databaseRef": {"name": "orders"}}), false, &cases);
}

fn verdict(source: &str) -> String {
    let base = json!({"databaseRef": {"name": "orders"}});
    let found = findings::<CouchDBDesignDoc>(&base, json!({"validateDocUpdate": source}), false);
    found.into_iter().map(|finding| finding.message).collect()
}

#[test]
fn a_syntax_error_is_given_with_its_line() {
    let sound =
        ["// é\nvar n = 1;\nfunction helper() {}\nfunction (doc) {}\n", "(function (doc) { with (doc) { x = 010 } })"];
    sound.iter().for_each(|source| assert_eq!(verdict(source), ""));
    let faults = [
        ("function (doc) {\n  emit(doc.a,, 1);\n}", "line 2, column 14"),
        ("function (doc) {\r\n  var é = 'a;\r\n}", "line 2, column 11"),
        ("function (doc) {\n  if (doc) {\n}\n\n", "line 3, column 2"),
        ("function (doc) {\n  function () {}\n}", "line 2, column 12"),
        ("function (doc) {\n  /(/.test(doc)\n}", "line 2"),
        ("function (doc: Doc) {}", "line 1"),
        ("// nothing", "line 1"),
    ];
    for (source, place) in faults {
        assert!(verdict(source).starts_with(place), "{source:?}: {}", verdict(source));
    }
}

#[test]
fn no_nesting_overflows_the_stack() {
    assert!(verdict(&"(".repeat(65)).contains("nest more than 64"));
    for level in ["!", "a=>", "a?b:", "a=", "if(a)", "new ", "[\"]\",", "(')',", "`${'}'+", "{/*}*/", "a**", "a:"] {
        let source = level.repeat(65_000 / level.len());
        assert!(verdict(&source).starts_with("line 1"), "{level}");
    }
}

#[test]
fn indexes_and_selectors() {
    let selecting = |selector: Value| json!({"partialFilterSelector": selector});
    let cases = [
        (json!({"fields": [{"a": "desc"}, {"b.c": "desc"}]}), ""),
        (json!({"fields": ["a", {"b": "desc"}]}), "index-field-invalid fields[1]"),
        (json!({"fields": ["a", {"a": "asc"}]}), "index-field-invalid fields[1]"),
        (json!({"fields": [1, {"a": "up"}]}), "index-field-invalid fields[0], index-field-invalid fields[1]"),
        (selecting(json!({"$or": [{"a": {"$in": [1, null]}}, {"b": {"$not": {"$eq": {}}}}]})), ""),
        (selecting(json!({"a": {"$gtt": 1}})), "selector-invalid partialFilterSelector.a[$gtt]"),
        (selecting(json!({"a": {"$in": 1}})), "selector-invalid partialFilterSelector.a[$in]"),
        (selecting(json!({"a": {"$ne": null}})), "selector-invalid partialFilterSelector.a[$ne]"),
        (selecting(json!({"a": {"$mod": [0, 0]}})), "selector-invalid partialFilterSelector.a[$mod]"),
        (selecting(json!({"a": null})), "selector-invalid partialFilterSelector.a"),
        (selecting(json!({"a": {}})), "selector-invalid partialFilterSelector.a"),
    ];
    assert_cases::<CouchDBIndex>(json!({"databaseRef": {"name": "orders"}, "fields": ["a"]}), false, &cases);
}

#[test]
fn replications() {
    let end = |name: &str| json!({"databaseRef": {"name": name}});
    let to = |url: &str| json!({"target": {"url": url, "credentials": {"name": "login"}}});
    let cases = [
        (to("https://db.example.org/couch/a%2Fb/"), ""),
        (to("http://far.shop.svc:5984/orders"), ""),
        (to("http://db.example.org/orders"), "password-in-clear target.url"),
        (to("https://db.example.org"), "endpoint-invalid target.url"),
        (to("orders"), "invalid target.url"),
        (json!({"source": null, "target": {}}), "required source, endpoint-invalid target"),
        (json!({"target": end("a")}), "endpoint-invalid target"),
        (
            json!({"target": {"databaseRef": {"name": "b"}, "credentials": {"name": "c"}}}),
            "endpoint-invalid target.credentials",
        ),
        (json!({"createTarget": true}), "create-target-unused createTarget"),
    ];
    let base = json!({"serverRef": {"name": "main"}, "source": end("a"), "target": end("b")});
    assert_cases::<CouchDBReplication>(base, false, &cases);
}
