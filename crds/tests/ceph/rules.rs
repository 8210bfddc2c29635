//! Each mistake is reported once, at its field.

use plimsoll_crds::Admission;
use serde_json::{Value, json};

use super::{RULES, brief, direct, spec};

/// In each expected finding, `@` stands for `place`.
#[track_caller]
fn assert_findings(place: &str, wrap: impl Fn(Value) -> Value, cases: &[(Value, &str)]) {
    for (given, expected) in cases {
        let checked = RULES.check("shares", spec(wrap(given.clone())), None);
        assert_eq!(brief(&checked), expected.replace('@', place), "{given}");
    }
}

#[test]
fn a_name_must_fit_its_services() {
    let found = |name: &str| brief(&RULES.check(name, spec(json!({})), None));
    assert_eq!([found(&"a".repeat(48)), found("1st")], ["", ""]);
    assert_eq!(found(&"a".repeat(49)), "name/too-long metadata.name");
    assert_eq!(found("a.b"), "name/invalid metadata.name");
}

#[test]
fn servers() {
    let preferred = json!({"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 0, "preference": {}}]});
    let cases = [
        (json!({"imagePullPolicy": "", "priorityClassName": "", "logLevel": "", "port": 111}), ""),
        (json!({"livenessProbe": {"probe": {"periodSeconds": 30}}}), ""),
        (json!({"active": null}), "field/required @.active"),
        (json!({"active": -1}), "ceph/active-below-one @.active"),
        (json!({"active": 2}), "warning ceph/several-servers @.active"),
        (json!({"logLevel": "NB_LOG_LEVEL"}), "field/unknown-choice @.logLevel"),
        (json!({"port": 0}), "field/out-of-range @.port"),
        (json!({"port": 9587}), "ceph/port-unusable @.port"),
        (json!({"port": 111, "hostNetwork": true}), "ceph/port-unusable @.port"),
        (json!({"gracePeriod": 181}), "field/out-of-range @.gracePeriod"),
        (json!({"minorVersions": []}), "field/required @.minorVersions"),
        (
            json!({"minorVersions": [3, 1, 1]}),
            "field/out-of-range @.minorVersions[0], ceph/repeated @.minorVersions[2]",
        ),
        (json!({"image": "Ceph"}), "image/invalid @.image"),
        (json!({"imagePullPolicy": "always"}), "field/unknown-choice @.imagePullPolicy"),
        (json!({"labels": {"plimsoll.dev/server": "b"}}), "metadata/key-reserved @.labels[plimsoll.dev/server]"),
        (json!({"resources": {"limits": {"memory": "1GB"}}}), "quantity/invalid @.resources.limits.memory"),
        (json!({"placement": {"tolerations": [{}]}}), "pod/scheduling-invalid @.placement.tolerations[0].operator"),
        (
            json!({"placement": {"nodeAffinity": preferred}}),
            "field/out-of-range @.placement.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].weight",
        ),
        (json!({"livenessProbe": {"disabled": true, "probe": {}}}), "warning ceph/no-effect @.livenessProbe.probe"),
        (
            json!({"livenessProbe": {"probe": {"tcpSocket": {"port": 0}}}}),
            "field/out-of-range @.livenessProbe.probe.tcpSocket.port",
        ),
    ];
    assert_findings("spec.server", |server| json!({"server": server}), &cases);
}

#[test]
fn retired_rados_settings() {
    let cases = [
        (json!({"pool": ".nfs", "namespace": "shares"}), ""),
        (json!({"pool": "data", "namespace": ""}), "warning ceph/rados-retired @.pool"),
        (json!({"namespace": "other"}), "warning ceph/rados-retired @.namespace"),
    ];
    assert_findings("spec.rados", |rados| json!({"rados": rados}), &cases);
}

#[test]
fn a_direct_reference() {
    let missing = [(json!({}), "field/required @.monitors, field/required @.credentials.name")];
    assert_findings("spec.cluster", |cluster| json!({"cluster": cluster}), &missing);
    let good = ["10.0.0.1:6789", "v2:10.0.0.1:3300", "[fd00::1]:3300", "fd00::1", "mon-a.example.org:6789"];
    let bad = ["", "a,b", "10.0.0.1:0", "10.0.0", "169.254.169.254", "v2:mon:3300", "mon\nkey = x", "http://mon"];
    let cases = good.map(|it| (json!(it), "")).into_iter().chain(bad.map(|it| (json!(it), "ceph/monitor-invalid @")));
    let wrap = |monitor| json!({"cluster": {"monitors": [monitor], "credentials": direct()["credentials"]}});
    assert_findings("spec.cluster.monitors[0]", wrap, &cases.collect::<Vec<_>>());
}

#[test]
fn exports() {
    let cases = [
        (json!({"path": "/volumes/_nogroup/a b", "squash": "all", "clients": ["10.1.0.0/16", "fd00::1/128"]}), ""),
        (json!({"filesystem": null, "pseudo": null}), "field/required @.filesystem, field/required @.pseudo"),
        (json!({"filesystem": "fs, allow *"}), "ceph/text-unsafe @.filesystem"),
        (json!({"path": "/a'; b"}), "ceph/text-unsafe @.path"),
        (json!({"path": "/a/../b"}), "ceph/export-path-invalid @.path"),
        (json!({"path": ""}), "ceph/export-path-invalid @.path"),
        (json!({"pseudo": "b"}), "ceph/export-path-invalid @.pseudo"),
        (json!({"pseudo": "/b/"}), "ceph/export-path-invalid @.pseudo"),
        (json!({"pseudo": "/"}), "ceph/export-path-invalid @.pseudo"),
        (json!({"pseudo": "/b".repeat(33)}), "ceph/export-path-invalid @.pseudo"),
        (json!({"pseudo": "/a"}), "ceph/repeated @.pseudo"),
        (json!({"pseudo": "/a/b"}), "warning ceph/pseudo-nested @.pseudo"),
        (json!({"access": "rw", "squash": "no"}), "field/unknown-choice @.access, field/unknown-choice @.squash"),
        (json!({"clients": []}), "field/required @.clients"),
        (json!({"clients": vec!["10.0.0.1"; 257]}), "ceph/too-many @.clients"),
    ];
    let wrap = |changes: Value| {
        let mut second = json!({"filesystem": "fs", "pseudo": "/ab"});
        json_patch::merge(&mut second, &changes);
        json!({"exports": [{"filesystem": "fs", "pseudo": "/a"}, second]})
    };
    assert_findings("spec.exports[1]", wrap, &cases);
    let clients = ["*", "host", "0.0.0.0", "10.0.0.0/0", "10.0.0.1/8", "10.0.0.0/33", "fd00::/112", "::ffff:10.0.0.1"];
    let cases = clients.map(|client| (json!({"clients": [client]}), "ceph/client-invalid @.clients[0]"));
    assert_findings("spec.exports[1]", wrap, &cases);
}

#[test]
fn kerberos() {
    let keytab = json!({"volumeSource": {"secret": {"secretName": "keytab"}}});
    let cases = [
        (json!({}), "warning ceph/kerberos-incomplete @.domainName, warning ceph/kerberos-incomplete @.keytabFile"),
        (json!({"domainName": "a\nb", "keytabFile": keytab}), "ceph/text-unsafe @.domainName"),
        (
            json!({"domainName": "a", "keytabFile": keytab, "configFiles": {"volumeSource": {}}}),
            "volume/source-count @.configFiles.volumeSource",
        ),
    ];
    assert_findings("spec.security.kerberos", |kerberos| json!({"security": {"kerberos": kerberos}}), &cases);
}

#[test]
fn sssd() {
    let files = |paths: &[&str]| {
        let files = paths.iter().map(|path| json!({"subPath": path, "volumeSource": {"emptyDir": {}}}));
        json!({"image": "sssd:2", "additionalFiles": files.collect::<Value>()})
    };
    let cases = [
        (json!({"debugLevel": 11}), "field/required @.image, field/out-of-range @.debugLevel"),
        (files(&["a/b", "a//b/"]), "ceph/repeated @.additionalFiles[1].subPath"),
        (files(&["../a"]), "volume/path-invalid @.additionalFiles[0].subPath"),
        (files(&["a:b"]), "volume/path-invalid @.additionalFiles[0].subPath"),
        (files(&["."]), "volume/path-invalid @.additionalFiles[0].subPath"),
        (
            json!({"image": "sssd:2", "additionalFiles": [{}]}),
            "field/required @.additionalFiles[0].volumeSource, field/required @.additionalFiles[0].subPath",
        ),
    ];
    assert_findings(
        "spec.security.sssd.sidecar",
        |sidecar| json!({"security": {"sssd": {"sidecar": sidecar}}}),
        &cases,
    );
}
