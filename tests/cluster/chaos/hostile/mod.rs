//! Databases that hang, send garbage, or never stop sending, while other objects must converge.

mod server;
mod siege;

use serde_json::{Value, json};

use self::{
    server::Manner,
    siege::{Case, besiege},
};
use crate::{
    harness::manifest,
    shardingsphere::{self, cluster_mode, server_config},
    ydb,
};

const LATE: &str = "no answer within 5 s";

/// More than any Node has. The pod never runs, so the test can give it an address.
fn too_much() -> Value {
    json!({"requests": {"cpu": "1000"}})
}

#[test]
fn couchdb() {
    let head = b"HTTP/1.1 200 OK\r\n\r\n";
    let cases = [
        Case::new(b"", Manner::Hangs, LATE),
        Case::new(head, Manner::Drips, "the reply broke off"),
        Case::new(head, Manner::Floods(vec![b' '; 1 << 16]), "larger than 1 MiB"),
        Case::new(head, Manner::babbles(), "is not CouchDB's"),
        Case::new(head, Manner::Says(r#"{"a":"#.repeat(100_000).into()), "is not CouchDB's"),
    ];
    besiege("Ready", cases, |name, address| {
        let admin = json!({"credentials": {"name": "app"}});
        manifest(name, json!({"uri": format!("http://{address}"), "interval": "2s", "admin": admin}))
    });
}

#[test]
fn zookeeper() {
    // A session is granted, and the first reply in it states this length.
    let welcome = |length: u32| [8, 0, 30_000, length].map(u32::to_be_bytes).concat();
    let (silent, unusable) = ("no server answers", "too long, or is not ZooKeeper's");
    let cases = [
        Case::new(b"", Manner::Hangs, silent),
        Case::new(&welcome(1 << 20), Manner::Drips, silent),
        Case::new(&welcome(1 << 30), Manner::Floods(vec![0; 1 << 16]), unusable),
        Case::new(&welcome(4096), Manner::babbles(), unusable),
    ];
    besiege("SettingsStored", cases, |name, address| {
        let mut mode = cluster_mode();
        mode["repository"]["props"]["server-lists"] = address.to_string().into();
        let users = json!([{"user": "app", "passwordFrom": {"name": "app"}}]);
        let mut spec = server_config(json!({"mode": mode, "authority": {"users": users}}));
        json_patch::merge(&mut spec, &json!({"replicas": 1, "interval": "2s", "resources": too_much()}));
        shardingsphere::manifest(name, spec)
    });
}

/// An HTTP/2 frame (RFC 9113).
fn frame(kind: u8, flags: u8, stream: u32, payload: &[u8]) -> Vec<u8> {
    let length = u32::try_from(payload.len()).unwrap().to_be_bytes();
    [&length[1..], &[kind, flags], &stream.to_be_bytes(), payload].concat()
}

#[test]
fn ydb() {
    let (settings, data) = (frame(4, 0, 0, &[]), frame(0, 0, 1, &[[0, 0x7f].as_slice(), &[0; 16_000]].concat()));
    // A frame of a type that a client must skip.
    let filler = frame(0xf0, 0, 0, &[0; 1 << 14]);
    let failed = "cannot log in: ";
    let cases = [
        Case::new(b"", Manner::Hangs, LATE),
        Case::new(&[&settings[..], &filler[..9]].concat(), Manner::Drips, LATE),
        Case::new(&settings, Manner::Floods(filler), LATE),
        // The status 200, and a message that states a length of gigabytes.
        Case::new(&[settings.clone(), frame(1, 4, 1, &[0x88])].concat(), Manner::Floods(data), "larger than 4 MiB"),
        Case::new(&settings, Manner::babbles(), failed),
    ];
    besiege("Ready", cases, |name, address| {
        let service = json!({"grpc": {"port": address.port()}});
        ydb::storage(name, json!({"interval": "2s", "service": service, "resources": too_much()}))
    });
}
