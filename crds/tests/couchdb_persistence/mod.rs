//! CouchDBPersistence's defaults and rules.

use plimsoll_crds::{Finding, RuleBook, couchdb::persistence::CouchDBPersistence};
use serde_json::{Value, json};

static RULES: RuleBook<CouchDBPersistence> = RuleBook::new();

/// A valid spec, with `changes` merged over it.
fn site(changes: Value) -> Value {
    let mut spec = json!({"template": {"admin": {"credentials": {"name": "admin"}}}});
    json_patch::merge(&mut spec, &changes);
    spec
}

/// Each finding as "code field".
fn findings(changes: Value, stored: Option<Value>) -> Vec<String> {
    let line = |finding: &Finding| format!("{} {}", finding.code, finding.field);
    crate::check(&RULES, "shop", site(changes), stored.map(site).as_ref()).findings.0.iter().map(line).collect()
}

fn mutate(spec: &Value, stored: Option<&Value>) -> Value {
    let object = |spec| crate::object("shop", spec);
    crate::mutate(&RULES, &object(spec), stored.map(object).as_ref()).unwrap()["spec"].take()
}

#[test]
fn defaults_are_written_once_and_never_inside_a_list() {
    let lists =
        json!({"users": [{"name": "a"}], "databases": [{"name": "b", "indexes": [{"name": "c", "fields": ["d"]}]}]});
    let mut wanted = site(lists.clone());
    let credentials = json!({"generate": true, "usernameKey": "username", "passwordKey": "password"});
    let template = json!({
        "admin": {"credentials": credentials}, "type": "store", "image": "couchdb:3.5.1", "storage": {"size": "10Gi"},
    });
    json_patch::merge(&mut wanted, &json!({"template": template, "failoverAfter": "30s", "interval": "1m"}));
    assert_eq!(mutate(&site(lists.clone()), None), wanted);
    assert_eq!(mutate(&wanted, None), wanted);
    assert_eq!(findings(lists, None), [""; 0]);
}

#[test]
fn the_image_and_the_storage_last_when_a_manifest_omits_them() {
    let lasting = json!({"image": "couchdb:3.4.3", "storage": {"size": "1Gi", "storageClassName": "local"}});
    let template = &mutate(&site(json!({})), Some(&site(json!({"template": lasting}))))["template"];
    assert_eq!([&template["image"], &template["storage"]], [&lasting["image"], &lasting["storage"]]);
}

#[test]
fn each_mistake_is_reported_once_at_its_own_field() {
    let template = |template| json!({"template": template});
    let database = |mut entry: Value| {
        entry["name"] = "b".into();
        json!({"databases": [{"name": "a"}, entry]})
    };
    let url = "https://db.example.org";
    let users: Vec<_> = (0..250).map(|number| json!({"name": format!("user{number}")})).collect();
    for (changes, finding) in [
        (json!({"template": null}), "couchdb/admin-missing spec.template.admin.credentials"),
        (json!({"nodeSelector": {"a": "b c"}}), "metadata/label-invalid spec.nodeSelector.a"),
        (json!({"failoverAfter": "0s"}), "couchdb/failover-invalid spec.failoverAfter"),
        (json!({"interval": "soon", "users": [{"name": "a"}]}), "field/interval-invalid spec.interval"),
        (template(json!({"interval": "soon"})), "field/interval-invalid spec.template.interval"),
        (template(json!({"type": "cloud"})), "couchdb/not-for-stores spec.template.type"),
        (template(json!({"nodeName": "a"})), "couchdb/not-for-stores spec.template.nodeName"),
        (template(json!({"uri": url})), "couchdb/not-for-stores spec.template.uri"),
        (
            template(json!({"cluster": {"autoFinish": false}})),
            "couchdb/not-for-stores spec.template.cluster.autoFinish",
        ),
        (template(json!({"cluster": {"nodes": 3}})), "couchdb/not-for-type spec.template.cluster.nodes"),
        (template(json!({"deletionPolicy": "Delete"})), "couchdb/stores-keep-data spec.template.deletionPolicy"),
        (template(json!({"storage": {"size": "10GB"}})), "quantity/invalid spec.template.storage.size"),
        (json!({"users": [{}]}), "field/required spec.users[0].name"),
        (json!({"users": [{"name": "a"}, {"name": "a"}]}), "couchdb/entry-repeated spec.users[1].name"),
        (json!({"users": [{"name": "a", "roles": ["_admin"]}]}), "couchdb/role-reserved spec.users[0].roles[0]"),
        (json!({"users": [{"name": "Ann B"}]}), "field/required spec.users[0].credentials.name"),
        (json!({"users": users}), "couchdb/too-many-entries spec"),
        (json!({"databases": [{"name": "a.b"}]}), "couchdb/database-name-invalid spec.databases[0].name"),
        (database(json!({"serverRef": {"name": "a"}})), "schema/unknown-field spec.databases[1].serverRef"),
        (database(json!({"replicas": 3})), "couchdb/not-for-stores spec.databases[1].replicas"),
        (database(json!({"deletionPolicy": "Delete"})), "couchdb/stores-keep-data spec.databases[1].deletionPolicy"),
        (
            database(json!({"indexes": [{"name": "a"}]})),
            "couchdb/index-field-invalid spec.databases[1].indexes[0].fields",
        ),
        (database(json!({"designDocs": [{"name": "a"}]})), "field/required spec.databases[1].designDocs[0].views"),
        (json!({"upstream": {}}), "field/required spec.upstream.url"),
        (json!({"upstream": {"url": "https://a:b@db.example.org"}}), "url/has-credentials spec.upstream.url"),
        (
            json!({"upstream": {"url": url, "credentials": {"name": "a", "generate": true}}}),
            "couchdb/endpoint-invalid spec.upstream.credentials.generate",
        ),
    ] {
        assert_eq!(findings(changes, None), [finding]);
    }
}

#[test]
fn an_update_that_a_child_would_refuse_is_refused() {
    let stored = || Some(json!({"databases": [{"name": "a", "partitioned": true}, {"name": "b", "shards": 4}]}));
    let reordered =
        json!({"databases": [{"name": "c"}, {"name": "b", "shards": 4}, {"name": "a", "partitioned": true}]});
    assert_eq!(findings(reordered, stored()), [""; 0]);
    let changes =
        json!({"template": {"storage": {"size": "1Gi"}}, "databases": [{"name": "b", "shards": 8}, {"name": "a"}]});
    assert_eq!(
        findings(changes, stored()),
        [
            "storage/shrinks spec.template.storage.size",
            "field/immutable spec.databases[0].shards",
            "field/immutable spec.databases[1].partitioned"
        ]
    );
}
