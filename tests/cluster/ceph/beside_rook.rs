//! CephNFS beside the objects that Rook publishes, and beside other users of the same Ceph.

use std::thread;

use serde_json::{Value, json};

use super::{IMAGE, create, export, lives, living, pods, storage::Ceph, url};
use crate::harness::{Audit, Namespace, Object, assert_contains, equal, eventually, kubectl};

#[test]
fn exports_are_served_from_rooks_cluster() {
    let namespace = Namespace::shared("nfs-rook");
    let ceph = Ceph::start(&namespace);
    let mut restricted = export("/other side", "/for/office");
    restricted["clients"] = json!(["192.0.2.0/24", "2001:db8::/32"]);
    let spec = json!({"server": {"minorVersions": [0, 1]}, "exports": [export("/open", "/data"), restricted]});
    let nfs = create(&namespace, "shares", spec);
    waits_for_what_rook_publishes(&nfs, &ceph);
    holds_no_key_but_its_own(&nfs, &ceph);
    let first = lives(&nfs);

    thread::scope(|scope| {
        scope.spawn(|| living::scenario(&ceph));
        scope.spawn(|| others_in_the_cluster(&ceph));
        scope.spawn(|| {
            kerberos_and_sssd(&ceph);
            on_the_hosts_network(&ceph);
        });
        exports_change(&nfs, &ceph);
        a_second_object_comes_and_goes(&nfs, &ceph);
    });
    publish_monitors(&namespace, &format!("b={}:3300", ceph.address));
    eventually("the new monitors", || {
        let files = namespace.get("configmap/plimsoll-nfs-shares-ceph")["data"].to_string();
        files.contains(":3300").then_some(()).ok_or(files)
    });
    rests(&nfs);
    assert_eq!(lives(&nfs), first, "the server was restarted");
    deletion_waits_only_for_a_cluster_that_exists(&nfs, &ceph);
}

pub fn publish_monitors(namespace: &Namespace, list: &str) {
    let metadata = json!({"name": "rook-ceph-mon-endpoints"});
    namespace
        .apply(json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"data": list}}))
        .ok();
}

fn rooks(kind: &str, name: &str) -> Value {
    json!({"apiVersion": "ceph.rook.io/v1", "kind": kind, "metadata": {"name": name}})
}

pub fn publish_cluster(namespace: &Namespace, health: &str) {
    let mut cluster = rooks("CephCluster", "storage");
    cluster["spec"] = json!({"cephVersion": {"image": IMAGE}});
    cluster["status"] = json!({"ceph": {"health": health}});
    eventually("the kind to be served", || namespace.apply(&cluster).result());
}

fn waits_for_what_rook_publishes(nfs: &Object, ceph: &Ceph) {
    let namespace = nfs.namespace;
    assert_eq!(nfs.get_when("ClusterMissing", "Rook's CustomResourceDefinitions")["status"]["phase"], "Created");
    kubectl("apply --filename -").input(include_str!("rook.yaml")).ok();
    nfs.await_reason("ClusterMissing", "in this namespace; without Rook");
    publish_cluster(namespace, "HEALTH_ERR");
    nfs.await_reason("ClusterMissing", "ConfigMap rook-ceph-mon-endpoints");
    publish_monitors(namespace, &format!("a={}:6789", ceph.address));
    nfs.await_reason("SecretMissing", "rook-ceph-mon");
    namespace.put_secret("rook-ceph-mon", json!({"ceph-username": "client.admin", "ceph-secret": ceph.admin_key()}));
    nfs.await_reason("ClusterUnready", "HEALTH_ERR");
    assert_eq!(namespace.names("jobs,deployments"), "");
    publish_cluster(namespace, "HEALTH_WARN");
    nfs.await_ready();
}

fn holds_no_key_but_its_own(nfs: &Object, ceph: &Ceph) {
    let pod = &pods(nfs)[0];
    assert_eq!(pod["spec"]["containers"][0]["image"], IMAGE);
    assert!(!pod.to_string().contains("rook-ceph-mon"), "{pod:#}");
    let users = ceph.users("shares");
    let own = users.iter().find(|user| user["entity"] == "client.plimsoll-nfs.shares.a").unwrap();
    assert_eq!(own["caps"], json!({"mon": "allow r", "osd": "allow rw pool=.nfs namespace=shares"}));
    let keyring = nfs.namespace.kubectl("exec deployment/plimsoll-nfs-shares-a -- cat /etc/ceph/keyring").ok();
    assert_contains(&keyring, own["key"].as_str().unwrap());
    let public = nfs.namespace.get("cephnfses.ceph.plimsoll.dev,pods,jobs,configmaps,events").to_string();
    let admin = ceph.admin_key();
    for key in users.iter().map(|user| user["key"].as_str().unwrap()).chain([admin.as_str()]) {
        assert!(!public.contains(key));
    }
}

fn exports_change(nfs: &Object, ceph: &Ceph) {
    let at = |path: &str| url(nfs, 'a', path);
    eventually("a write", || ceph.write(&at("/data/note"), "hello"));
    let listing = ceph.run("nfs-ls").arg(at("/data")).ok();
    assert_ne!(listing.split_whitespace().nth(2), Some("0"), "root is not squashed: {listing}");
    assert_contains(&ceph.write(&at("/for/office/note"), "hello").unwrap_err(), "NFS4ERR_NOENT");

    ceph.export_by_hand("shares", "/foreign");
    nfs.set(json!({"exports": [export("/open", "/data"), export("/open", "/foreign")]}));
    nfs.await_stalled("ExportConflict", "export-1");
    let published = ceph.rados("shares", "get plimsoll-exports -").ok();
    let is_published = ["/data", "/foreign", "/for/office"].map(|pseudo| published.contains(&format!("\"{pseudo}\"")));
    assert_eq!(is_published, [true, false, false], "only the export that clashes is kept back");

    let (mut read_only, mut late) = (export("/open", "/data"), export("/late", "/late"));
    read_only["access"] = "RO".into();
    late["clients"] = json!([ceph.address]);
    nfs.set(json!({"exports": [read_only, late, export("/open", "/for/office")]}));
    nfs.await_reason("ExportNotServed", r#"does not serve "/late""#);
    ceph.make_directory("/late");
    nfs.await_ready();
    // The lab's Services hide a client's address.
    let address = pods(nfs)[0]["status"]["podIP"].as_str().unwrap().to_owned();
    ceph.run(&format!("nfs-ls nfs://{address}/late?version=4")).ok();
    assert_contains(&ceph.write(&at("/data/second"), "hello").unwrap_err(), "NFS4ERR_ROFS");
    for pseudo in ["/data", "/foreign", "/for/office"] {
        assert_eq!(ceph.read(&at(&format!("{pseudo}/note"))).unwrap(), "hello", "{pseudo}");
    }
    assert_eq!(ceph.users("shares").len(), 4, "one for the server and one for each export");
}

fn direct(ceph: &Ceph) -> Value {
    json!({"monitors": [ceph.address], "credentials": {"name": "admin"}})
}

fn others_in_the_cluster(ceph: &Ceph) {
    let elsewhere = ceph.namespace.sibling("nfs-elsewhere");
    elsewhere.put_secret("admin", json!({"userID": "client.admin", "userKey": ceph.admin_key()}));
    ceph.grace("legacy", "add legacy.a").ok();
    let cases = [
        ("shares", IMAGE, "NamespaceInUse", "belongs to CephNFS nfs-rook-"),
        ("legacy", IMAGE, "NamespaceInUse", "that Plimsoll did not start"),
        ("behind", "lab.local/ceph:15", "CephTooOld", "16.2.7"),
    ];
    for (name, image, reason, part) in cases {
        let nfs = create(&elsewhere, name, json!({"cluster": direct(ceph), "server": {"image": image}}));
        nfs.await_stalled(reason, part);
        assert_eq!(pods(&nfs).len(), 0);
        elsewhere.kubectl(&format!("delete {} --timeout 5m", nfs.path)).ok();
    }
    publish_monitors(&elsewhere, &format!("a={}:6789", ceph.address));
    elsewhere.put_secret("rook-ceph-mon", json!({"ceph-username": "client.admin", "ceph-secret": "admin-secret"}));
    elsewhere.put_secret("rook-ceph-operator-creds", json!({"userID": "admin", "userKey": ceph.admin_key()}));
    publish_cluster(&elsewhere, "HEALTH_OK");
    elsewhere.patch("cephcluster/storage", json!({"spec": {"cephVersion": {"image": "lab.local/ceph:19"}}}));
    let ahead = create(&elsewhere, "ahead", json!({}));
    ahead.await_reason("CephUpgrading", "from Ceph 16.2.15 to 19.2.3");
    elsewhere.patch("cephcluster/storage", json!({"spec": {"external": {"enable": true}}}));
    ahead.await_stalled("VersionGap", "runs Ceph 16.2.15 and the image holds 19.2.3");
    assert_eq!(ceph.members("legacy"), ["legacy.a"]);
    assert_eq!(ceph.members("shares"), ["shares.a"]);
}

/// There is no KDC here, so this shows only that both start, and that the export is closed to other clients.
fn kerberos_and_sssd(ceph: &Ceph) {
    let namespace = &ceph.namespace;
    namespace.put_secret("admin", json!({"userID": "admin", "userKey": ceph.admin_key()}));
    let sssd_conf = "[sssd]\nservices = nss\ndomains = local\n[domain/local]\nid_provider = files\n\
                     passwd_files = /etc/sssd/rook-additional/people/passwd\n";
    let passwd = "ada:x:4321:4321::/:/bin/sh\n";
    namespace.put_secret("files", json!({"krb5.keytab": "", "sssd.conf": sssd_conf, "passwd": passwd}));
    namespace.put_secret("realm", json!({"realm.conf": "[libdefaults]\ndefault_realm = EXAMPLE.ORG\n"}));
    let from = |name: &str| json!({"volumeSource": {"secret": {"secretName": name, "defaultMode": 0o600}}});
    let mut people = from("files");
    people["subPath"] = "people".into();
    let security = json!({
        "kerberos": {"domainName": "example.org", "keytabFile": from("files"), "configFiles": from("realm")},
        "sssd": {"sidecar": {"image": IMAGE, "sssdConfigFile": from("files"), "additionalFiles": [people]}},
    });
    let (server, exports) = (json!({"minorVersions": [0]}), [export("/open", "/data")]);
    let spec = json!({"cluster": direct(ceph), "security": security, "server": server, "exports": exports});
    let nfs = create(namespace, "secure", spec);
    nfs.await_ready();
    let look_up = "exec deployment/plimsoll-nfs-secure-a --container nfs-ganesha -- id --user ada";
    eventually("SSSD to answer", || equal(namespace.kubectl(look_up).result()?, "4321\n"));
    eventually("the Service", || {
        let refusal = ceph.read(&url(&nfs, 'a', "/data/note")).unwrap_err();
        refusal.contains("NFS4ERR_WRONGSEC").then_some(()).ok_or(refusal)
    });
    // It would be probed every two seconds until the whole scenario ends.
    nfs.set(json!({"suspend": true}));
}

fn on_the_hosts_network(ceph: &Ceph) {
    let server = json!({"hostNetwork": true, "port": 12049});
    let nfs = create(&ceph.namespace, "hosted", json!({"cluster": direct(ceph), "server": server}));
    nfs.await_ready();
    let pod = &pods(&nfs)[0];
    assert_eq!(pod["status"]["podIP"], pod["status"]["hostIP"]);

    ceph.rados("hosted", "append conf-nfs.hosted -").input("%url \"rados://.nfs/hosted/export-9\"\n").ok();
    let first = lives(&nfs);
    let monitors = || ceph.namespace.get("configmap/plimsoll-nfs-hosted-ceph")["data"].clone();
    let proven = monitors();
    nfs.set(json!({"cluster": {"monitors": [format!("{}:3300", ceph.address)]}, "server": {"logLevel": "NIV_WARN"}}));
    nfs.await_stalled("ExportListBroken", "export-9");
    assert_eq!((lives(&nfs), monitors()), (first, proven), "a change that no Job has passed reached the server");
    // Its Job would fail again every few seconds.
    nfs.set(json!({"suspend": true}));
}

/// This one has the default protocol versions, so Plimsoll asks it through a session.
fn a_second_object_comes_and_goes(first: &Object, ceph: &Ceph) {
    let namespace = first.namespace;
    let mut closed = export("/", "/closed");
    closed["clients"] = json!(["192.0.2.7"]);
    let nfs = create(namespace, "more", json!({"server": {"port": 999}, "exports": [export("/", "/all"), closed]}));
    nfs.await_ready();
    eventually("the probe to leave no client on record", || {
        let objects = ceph.rados("more", "ls").ok();
        let record = objects.lines().find(|object| object.starts_with("rec-")).unwrap();
        equal(ceph.rados("more", &format!("listomapkeys {record}")).ok(), "")
    });
    namespace.kubectl(&format!("delete {} --timeout 5m", nfs.path)).ok();
    assert_eq!(ceph.members("more"), [""; 0]);
    assert_eq!(ceph.members("shares"), ["shares.a"]);
}

fn rests(nfs: &Object) {
    let mut audit = Audit::of(nfs.namespace, "rook-ceph-mon");
    audit.await_passes(2);
    nfs.await_ready();
    eventually("the last Job to go", || equal(nfs.namespace.names("jobs"), ""));
    audit.assert_rest();
}

fn deletion_waits_only_for_a_cluster_that_exists(nfs: &Object, ceph: &Ceph) {
    let namespace = nfs.namespace;
    publish_cluster(namespace, "HEALTH_ERR");
    nfs.await_reason("ClusterUnready", "");
    namespace.kubectl(&format!("delete {} --wait=false", nfs.path)).ok();
    eventually("the server to stop", || equal(pods(nfs).len(), 0));
    nfs.await_reason("ClusterUnready", "");
    namespace.kubectl("delete cephcluster/storage").ok();
    eventually("the object to go", || equal(namespace.exists(&nfs.path), false));
    assert_contains(&namespace.get("events").to_string(), "the CephCluster is gone, so Ceph keeps");
    assert_eq!(ceph.members("shares"), ["shares.a"]);
}
