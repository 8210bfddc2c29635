//! CephNFS's defaults and rules.

mod rules;

use plimsoll_crds::{Admission, Checked, Object, RuleBook, ceph::CephNFS};
use serde_json::{Value, json};

static RULES: RuleBook<CephNFS> = RuleBook::new();

/// A valid spec, with `changes` merged over it.
fn spec(changes: Value) -> Value {
    let mut spec = json!({"server": {"active": 1}});
    json_patch::merge(&mut spec, &changes);
    spec
}

fn with_object<T>(spec: Value, door: impl FnOnce(&Object) -> T) -> T {
    crate::with_objects(&crate::object("shares", &spec), None, |object, _| door(object))
}

fn update(from: Value, to: Value) -> Checked {
    crate::check(&RULES, "shares", to, Some(&spec(from)))
}

fn brief(checked: &Checked) -> String {
    crate::brief(&checked.findings)
}

fn direct() -> Value {
    json!({"monitors": ["10.0.0.1"], "credentials": {"name": "manager"}})
}

#[test]
fn the_image_is_pinned_only_where_no_cephcluster_names_one() {
    let image = |checked: Checked| checked.spec["server"]["image"].clone();
    assert_eq!(image(RULES.check("shares", spec(json!({})), None)), Value::Null);
    assert_eq!(image(RULES.check("shares", spec(json!({"cluster": direct()})), None)), "quay.io/ceph/ceph:v19.2.3");
    let stored = json!({"cluster": direct(), "server": {"active": 3, "image": "ceph:18"}});
    let kept = update(stored, json!({"cluster": direct()}));
    assert_eq!(kept.spec["server"]["active"], 3);
    assert_eq!(image(kept), "ceph:18");
}

#[test]
fn an_update_that_cuts_clients_off_draws_a_warning() {
    let export =
        |path: &str, access: &str| json!([{"filesystem": "fs", "path": path, "pseudo": "/a", "access": access}]);
    let stored = || json!({"exports": export("/", "RW")});
    let cases = [
        (json!({"server": {"active": 2}}), json!({}), "spec.server.active"),
        (json!({}), json!({"server": {"port": 2050}}), "spec.server.port"),
        (json!({"server": {"minorVersions": [0, 1]}}), json!({}), "spec.server.minorVersions"),
        (stored(), json!({"exports": export("/other", "RW")}), "spec.exports"),
    ];
    for (from, to, field) in cases {
        assert_eq!(brief(&update(from, spec(to))), format!("warning ceph/clients-cut-off {field}"));
    }
    assert_eq!(brief(&update(stored(), spec(json!({"exports": export("/", "RO")})))), "");
}

#[test]
fn scaling_runs_the_rules() {
    let refuses = |count| with_object(spec(json!({})), |stored| RULES.scale(stored, count).refuses());
    assert_eq!([0, 1, 26, 27].map(refuses), [true, false, false, true]);
}

#[test]
fn the_user_needs_the_right_to_every_key_and_to_pods_of_their_own() {
    let needs = |changes: Value| -> Vec<String> {
        let access = with_object(spec(changes), |object| RULES.validate(object, None).access);
        access.iter().map(|it| format!("{} {}", it.verb, it.name.as_deref().unwrap_or(it.resource))).collect()
    };
    let rook = ["get rook-ceph-mon", "get rook-ceph-operator-creds"];
    assert_eq!(needs(json!({})), rook);
    assert_eq!(needs(json!({"cluster": direct()})), ["get manager"]);
    for server in [json!({"image": "own:1"}), json!({"hostNetwork": true}), json!({"livenessProbe": {"probe": {}}})] {
        assert_eq!(needs(json!({"server": server})), [&rook[..], &["create pods"]].concat());
    }
    let keytab = json!({"volumeSource": {"secret": {"secretName": "keytab"}}});
    let kerberos = json!({"security": {"kerberos": {"keytabFile": keytab}}});
    assert_eq!(needs(kerberos), [rook, ["create pods", "get keytab"]].concat());
}
