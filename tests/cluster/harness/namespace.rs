//! A test's own namespace, and its claim on the operator.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use base64::{Engine, prelude::BASE64_STANDARD};
use reqwest::Method;
use serde_json::{Value, json};

use super::{
    Command,
    api::{self, Target},
    eventually, http, kubectl, release,
};

const POD_SECURITY: &str = "pod-security.kubernetes.io/enforce";

static OPERATOR: RwLock<()> = RwLock::new(());

pub struct Namespace {
    pub name: String,
    _shared: Option<RwLockReadGuard<'static, ()>>,
    exclusive: Option<RwLockWriteGuard<'static, ()>>,
}

impl Namespace {
    /// For a test that leaves the operator alone, and so runs beside others.
    pub fn shared(name: &str) -> Self {
        Self::sharing(name, "")
    }

    /// All tests that run at once must give the same Helm flags.
    pub(super) fn sharing(name: &str, flags: &'static str) -> Self {
        let guard = OPERATOR.read().unwrap_or_else(PoisonError::into_inner);
        release::ensure(flags);
        Self { name: create(name), _shared: Some(guard), exclusive: None }
    }

    /// For a test that stops or changes the operator. It starts from the default release, and need not restore it.
    pub fn exclusive(name: &str) -> Self {
        let namespace = Self::exclusive_as_it_is(name);
        release::ensure("");
        namespace
    }

    /// Likewise, for a test that begins by installing or removing the release itself.
    pub fn exclusive_as_it_is(name: &str) -> Self {
        let guard = OPERATOR.write().unwrap_or_else(PoisonError::into_inner);
        Self { name: create(name), _shared: None, exclusive: Some(guard) }
    }

    /// A further namespace, under this one's claim on the operator.
    pub fn sibling(&self, name: &str) -> Self {
        Self { name: create(name), _shared: None, exclusive: None }
    }

    /// Admits any pod, such as one that runs as root or has a capability.
    pub fn privileged(self) -> Self {
        self.patch(&format!("namespace/{}", self.name), json!({"metadata": {"labels": {POD_SECURITY: "privileged"}}}));
        self
    }

    pub fn kubectl(&self, words: &str) -> Command {
        kubectl(&format!("--namespace {} {words}", self.name))
    }

    pub fn apply(&self, manifest: impl ToString) -> Command {
        self.kubectl("apply --filename -").input(manifest)
    }

    /// `object` is what follows `kubectl get`.
    #[track_caller]
    pub fn get(&self, object: &str) -> Value {
        api::get(&self.name, object)
    }

    /// `object` is `KIND/NAME`, of a kind in `kinds`.
    #[track_caller]
    pub fn find(&self, object: &str) -> Option<Value> {
        Target::parse(&self.name, object).unwrap().find()
    }

    pub fn exists(&self, object: &str) -> bool {
        match Target::parse(&self.name, object) {
            Some(target) => target.find().is_some(),
            None => !self.kubectl(&format!("get {object} --ignore-not-found --output name")).ok().is_empty(),
        }
    }

    /// A line with `Kind/name` for each object that `get` lists.
    #[track_caller]
    pub fn names(&self, kinds: &str) -> String {
        let line =
            |it: &Value| format!("{}/{}\n", it["kind"].as_str().unwrap(), it["metadata"]["name"].as_str().unwrap());
        self.get(kinds)["items"].as_array().unwrap().iter().map(line).collect()
    }

    /// Waits for an event that the field selector matches, and returns all that it does.
    #[track_caller]
    pub fn await_events(&self, selector: &str) -> Vec<Value> {
        eventually(selector, || {
            let events = self.get(&format!("events --field-selector {selector}"))["items"].as_array().cloned();
            events.filter(|events| !events.is_empty()).ok_or_else(|| "there is no such event".into())
        })
    }

    #[track_caller]
    pub fn patch(&self, object: &str, patch: Value) {
        if let Some(target) = Target::parse(&self.name, object) {
            let reply = target.merge(&patch);
            assert_eq!(reply.status, 200, "cannot patch {object}: {}", reply.text);
        } else {
            self.kubectl(&format!("patch {object} --type merge --patch")).arg(patch).ok();
        }
    }

    /// Keys that `data` lacks are kept.
    #[track_caller]
    pub fn put_secret(&self, name: &str, data: Value) {
        let (path, secret) = (format!("secret/{name}"), json!({"metadata": {"name": name}, "stringData": data}));
        let mut reply = api::create(&self.name, "secret", &secret);
        if reply.status == 409 {
            reply = Target::parse(&self.name, &path).unwrap().merge(&secret);
        }
        assert!(reply.status < 300, "cannot write {path}: {}", reply.text);
    }

    #[track_caller]
    pub fn secret(&self, name: &str, key: &str) -> String {
        let secret = self.get(&format!("secret/{name}"));
        String::from_utf8(BASE64_STANDARD.decode(secret["data"][key].as_str().unwrap()).unwrap()).unwrap()
    }
}

/// Its pods must meet the `restricted` Pod Security level.
fn create(stem: &str) -> String {
    let labels = json!({POD_SECURITY: "restricted"});
    let metadata = json!({"generateName": format!("{stem}-"), "labels": labels});
    let reply = api::create("", "namespace", &json!({"metadata": metadata}));
    assert_eq!(reply.status, 201, "{}", reply.text);
    reply.json()["metadata"]["name"].as_str().unwrap().to_owned()
}

impl Drop for Namespace {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let state = self.kubectl("get plimsoll,pods,pvc,events").output();
            eprintln!("In namespace {}:\n{}{}", self.name, state.stdout, state.stderr);
        }
        if self.exclusive.is_some() {
            release::mark_changed();
        }
        super::leaks::assert_none(&self.name);
        // A test may have deleted it already.
        let _ = http::send(api::request(Method::DELETE, &format!("/api/v1/namespaces/{}", self.name), &[]));
    }
}
