//! A CouchDBServer, and one object of each kind that lies inside it.

use std::{collections::BTreeSet, time::Duration};

use serde_json::{Value, json};

use super::rig::{
    client::Store,
    trial::{Trial, nothing},
};
use crate::harness::{Namespace, equal, eventually, http, manifest};

pub const NEXT_PASSWORD: &str = "the next password";

/// A database, or a whole server, as one user reaches it through a Service.
pub struct Couch {
    url: String,
    login: [String; 2],
}

impl Couch {
    pub fn new(namespace: &Namespace, service: &str, path: &str, secret: &str) -> Self {
        let url = format!("http://{service}.{}.svc.cluster.local:5984{path}", namespace.name);
        Self { url, login: ["username", "password"].map(|key| namespace.secret(secret, key)) }
    }

    fn send(&self, request: reqwest::RequestBuilder) -> Result<Value, String> {
        let reply = http::send(request.basic_auth(&self.login[0], Some(&self.login[1])))?;
        let body = reply.text.parse().ok().filter(|_| reply.status < 300);
        body.ok_or_else(|| format!("{}: {reply:?}", self.url))
    }

    pub fn get(&self, path: &str) -> Result<Value, String> {
        self.send(http::client("").get(format!("{}{path}", self.url)))
    }

    /// All but an application's documents.
    pub fn contents(&self) -> Result<Value, String> {
        let mut contents = json!({"_membership": self.get("/_membership")?["cluster_nodes"]});
        for name in self.get("/_all_dbs")?.as_array().unwrap().iter().filter_map(Value::as_str) {
            let listing = if name.starts_with('_') { "_all_docs" } else { "_design_docs" };
            contents[name] = json!({
                "cluster": self.get(&format!("/{name}"))?["cluster"],
                "security": self.get(&format!("/{name}/_security"))?,
                "documents": self.get(&format!("/{name}/{listing}?include_docs=true&conflicts=true"))?["rows"],
            });
        }
        Ok(contents)
    }
}

impl Store for Couch {
    fn pause(&self) -> Duration {
        Duration::from_millis(250)
    }

    fn write(&self, id: &str) -> bool {
        let request = http::client("").put(format!("{}/{id}", self.url)).timeout(Duration::from_secs(3));
        self.send(request.json(&json!({"total": 1}))).is_ok()
    }

    fn ids(&self) -> Result<BTreeSet<String>, String> {
        let rows = self.get("/_all_docs")?["rows"].take();
        Ok(rows.as_array().into_iter().flatten().filter_map(|row| Some(row["id"].as_str()?.into())).collect())
    }
}

/// Changes the password in a Secret, and waits until the server takes it and refuses the old one.
pub fn rotate(namespace: &Namespace, service: &str, secret: &str) {
    let old = Couch::new(namespace, service, "", secret);
    namespace.patch(&format!("secret/{secret}"), json!({"stringData": {"password": NEXT_PASSWORD}}));
    let new = Couch::new(namespace, service, "", secret);
    eventually("the new password to work", || new.get("/_session"));
    eventually("the old password to fail", || equal(old.get("/_session").is_err_and(|it| it.contains("401")), true));
}

pub fn create(namespace: &Namespace) {
    // The application writes to `orders`. Keeping an index of that up to date would take most of a small machine.
    let (on, within) = (json!({"name": "main"}), json!({"name": "copy"}));
    let database = json!({"serverRef": on, "security": {"members": {"roles": ["sales"]}}, "deletionPolicy": "Delete"});
    let ends = ["prices", "copy"].map(|name| json!({"databaseRef": {"name": name}}));
    let view = json!({"map": "function (doc) { emit(doc.total); }"});
    let contents = [
        ("Database", "orders", database.clone()),
        ("Database", "prices", database.clone()),
        ("Database", "copy", database),
        ("User", "shop", json!({"serverRef": on, "roles": ["audit"]})),
        ("User", "till", json!({"serverRef": on, "roles": ["sales"]})),
        ("Index", "by-total", json!({"databaseRef": within, "fields": ["total"]})),
        ("DesignDoc", "reports", json!({"databaseRef": within, "views": {"totals": view}})),
        ("Replication", "mirror", json!({"serverRef": on, "source": ends[0], "target": ends[1]})),
    ];
    // A cluster cannot shrink below its number of copies.
    let mut items = vec![manifest("main", json!({"interval": "10s", "config": {"cluster": {"n": "2"}}}))];
    items.extend(contents.map(|(kind, name, mut spec)| {
        spec["interval"] = "10s".into();
        let (version, kind) = ("couchdb.plimsoll.dev/v1alpha1", format!("CouchDB{kind}"));
        json!({"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec})
    }));
    namespace.apply(json!({"apiVersion": "v1", "kind": "List", "items": items})).ok();
}

pub fn contents(namespace: &Namespace) -> Result<Value, String> {
    Couch::new(namespace, "main", "", "main-admin").contents()
}

pub fn application(namespace: &Namespace) -> Couch {
    Couch::new(namespace, "main", "/orders", "till-credentials")
}

#[test]
fn a_server_and_its_contents() {
    let mut trial = Trial::start("couchdb");
    let set = |spec: Value| move |namespace: &Namespace| namespace.server_named("main").set(spec.clone());
    trial.step("create", &contents, create);
    trial.start_clients(application);
    trial.step("scale up", &contents, set(json!({"cluster": {"nodes": 3}})));
    trial.step("rotate", &contents, |namespace| {
        rotate(namespace, "main", "main-admin");
        rotate(namespace, "main", "shop-credentials");
    });
    trial.step("scale down", &contents, set(json!({"cluster": {"nodes": 2}})));
    trial.remake("couchdbservers", |_| "main".into(), &contents);
    trial.step("set deletionPolicy", &contents, set(json!({"deletionPolicy": "Delete"})));
    trial.stop_clients();
    trial.step("delete the contents", &contents, |namespace| {
        let kinds = "couchdbreplications,couchdbindexes,couchdbdesigndocs,couchdbusers,couchdbdatabases";
        namespace.kubectl(&format!("delete {kinds} --all --wait=false")).ok();
    });
    trial.step("delete", &nothing, |namespace| drop(namespace.kubectl("delete couchdbserver/main --wait=false").ok()));
}
