//! What the build makes of a CephNFS. A changed Deployment restarts every user's servers on an upgrade.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{build, decode_secrets, seeded};

fn children(spec: Value) -> Result<Vec<Value>, String> {
    build(["CephNFS", "storage", "shares"], spec, None).map(decode_secrets)
}

/// Less the Job's script, and so less the names that follow from it.
fn yaml(spec: Value) -> String {
    let mut children = children(spec).unwrap();
    children.retain(|child| child["data"]["ledger"].is_null());
    let job = children.iter_mut().find(|child| child["kind"] == "Job").unwrap();
    job["spec"]["template"]["spec"]["containers"][0]["command"][2] = "SCRIPT".into();
    let name = job["metadata"]["name"].as_str().unwrap().to_owned();
    serde_saphyr::to_string(&children).unwrap().replace(&name, "JOB")
}

#[test]
fn one_server_with_one_export() {
    insta::assert_snapshot!(yaml(
        json!({"server": {"active": 1}, "exports": [{"filesystem": "fs", "pseudo": "/all"}]})
    ));
}

#[test]
fn a_server_with_every_setting() {
    let from = |name: &str| json!({"volumeSource": {"secret": {"secretName": name}}});
    let nodes = json!({"nodeSelectorTerms": [{"matchExpressions": [{"key": "nfs", "operator": "Exists"}]}]});
    insta::assert_snapshot!(yaml(json!({
        "cluster": {"monitors": ["10.0.0.1", "mon.example.org:3300"], "credentials": {"name": "manager"}},
        "exports": [{
            "filesystem": "fs", "path": "/a b", "pseudo": "/home", "access": "RO", "squash": "none",
            "clients": ["10.1.0.0/16", "FD00::1/128"],
        }],
        "server": {
            "active": 1,
            "placement": {
                "nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": nodes},
                "podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": "rack"}]},
                "tolerations": [{"key": "storage", "operator": "Exists"}],
                "topologySpreadConstraints": [],
            },
            "labels": {"team": "files"},
            "annotations": {"example.org/owner": "files"},
            "resources": {"limits": {"memory": "1Gi"}},
            "priorityClassName": "high",
            "logLevel": "NIV_WARN",
            "hostNetwork": true,
            "port": 12049,
            "minorVersions": [2, 0],
            "gracePeriod": 30,
            "livenessProbe": {"probe": {"periodSeconds": 30}},
            "image": "example.org/ceph:18",
            "imagePullPolicy": "Always",
        },
        "security": {
            "kerberos": {"principalName": "files", "domainName": "example.org", "configFiles": from("realm"), "keytabFile": from("keytab")},
            "sssd": {"sidecar": {
                "image": "example.org/sssd:2",
                "debugLevel": 3,
                "resources": {"requests": {"cpu": 0.2}},
                "sssdConfigFile": from("sssd"),
                "additionalFiles": [{"subPath": "tls", "volumeSource": {"configMap": {"name": "ca"}}}],
            }},
        },
    })));
}

#[test]
fn neither_an_export_nor_another_server_changes_a_deployment() {
    let first = |spec| children(spec).unwrap().into_iter().find(|child| child["kind"] == "Deployment").unwrap();
    let more = json!({"server": {"active": 3}, "exports": [{"filesystem": "fs", "pseudo": "/all"}]});
    assert_eq!(first(json!({"server": {"active": 1}})), first(more));
}

#[test]
fn a_job_fits_beside_a_large_server() {
    let large = json!({"requests": {"cpu": 3, "memory": "8Gi"}, "limits": {"memory": "8Gi"}});
    let children = children(json!({"server": {"active": 1, "resources": large}})).unwrap();
    let job = children.iter().find(|child| child["kind"] == "Job").unwrap();
    let small = json!({"requests": {"cpu": "100m", "memory": "128Mi"}, "limits": {"memory": "512Mi"}});
    assert_eq!(job["spec"]["template"]["spec"]["containers"][0]["resources"], small);
}

proptest! {
    #![proptest_config(seeded(1, 500))]

    /// Ganesha's strings end at a double quote and know backslashes. A keyring's lines end at `#` and `;`, its grants
    /// at a comma, and a path in a grant at a single quote.
    #[test]
    fn an_admitted_export_reads_back_as_itself_and_grants_nothing_else(
        [filesystem, path, pseudo] in prop::array::uniform3("[a-c]{1,2}([\"'\\\\;#,{}%\n =:./]?[a-c]){0,2}"),
    ) {
        let (path, pseudo) = (format!("/{path}"), format!("/{pseudo}"));
        let export = json!({"filesystem": filesystem, "path": path, "pseudo": pseudo});
        if let Ok(children) = children(json!({"server": {"active": 1}, "exports": [export]})) {
            let plan = &children.iter().find(|child| child["data"]["exports"].is_string()).unwrap()["data"];
            let [block, keyring] = ["exports", "keyring"].map(|file| plan[file].as_str().unwrap());
            let strings: Vec<_> = block.split(['"', '\\']).skip(1).step_by(2).collect();
            prop_assert_eq!(&strings[..3], [&path, &pseudo, &filesystem]);
            prop_assert_eq!(strings.len(), 5);

            let grant = keyring.split(['\n', '#', ';', ',']).find_map(|line| line.strip_prefix("caps mds = ")).unwrap();
            let parts: Vec<_> = grant.split('\'').collect();
            prop_assert_eq!(parts[0].split(' ').collect::<Vec<_>>(), ["\"allow", "rw", &format!("fsname={filesystem}"), "path="]);
            prop_assert_eq!(&parts[1..], [&path, "\""]);
        }
    }
}
