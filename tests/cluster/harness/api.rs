//! Asking the API server directly. Tests poll, and each run of kubectl costs 70 ms of CPU.

use std::{sync::LazyLock, time::Duration};

use base64::{Engine, prelude::BASE64_STANDARD};
use reqwest::{ClientBuilder, Method, RequestBuilder};
use serde_json::{Value, json};
use url::Url;

use super::{
    command::is_stall,
    eventually,
    http::{self, Reply},
    kinds::{self, Kind},
    kstatus, kubectl,
};

pub struct Admin {
    pub client: reqwest::Client,
    pub url: String,
    pub token: String,
}

impl Admin {
    pub fn connect(adjust: fn(ClientBuilder) -> ClientBuilder) -> Self {
        let config = kubectl("config view --raw --minify").json();
        let text = |pointer| config.pointer(pointer).unwrap().as_str().unwrap().to_owned();
        let authorities = BASE64_STANDARD.decode(text("/clusters/0/cluster/certificate-authority-data")).unwrap();
        // An idle connection is dropped before the API server would close it.
        let client = http::builder(str::from_utf8(&authorities).unwrap()).pool_idle_timeout(Duration::from_secs(30));
        let client = adjust(client).build().unwrap();
        Self { client, url: text("/clusters/0/cluster/server"), token: text("/users/0/user/token") }
    }
}

static ADMIN: LazyLock<Admin> = LazyLock::new(|| Admin::connect(|client| client.timeout(Duration::from_mins(1))));

pub(super) fn request(method: Method, path: &str, query: &[(&str, &str)]) -> RequestBuilder {
    let url = Url::parse_with_params(&format!("{}{path}", ADMIN.url), query).unwrap();
    ADMIN.client.request(method, url).bearer_auth(&ADMIN.token)
}

/// Asks again for as long as the API server gives no verdict.
#[track_caller]
pub(super) fn send(request: RequestBuilder) -> Reply {
    eventually("the API server", || {
        let reply = http::send(request.try_clone().unwrap())?;
        match reply.status {
            429 | 503 | 504 => Err(reply.text),
            409 if reply.json()["reason"] == "Conflict" => Err(reply.text),
            500 if is_stall(&reply.text) => Err(reply.text),
            _ => Ok(reply),
        }
    })
}

/// As kubectl would print it.
#[track_caller]
fn shown(mut object: Value) -> Value {
    kstatus::check_all(&object);
    object["metadata"].as_object_mut().unwrap().remove("managedFields");
    object
}

/// One object, or one of its subresources.
pub(super) struct Target<'a> {
    kind: &'static Kind,
    namespace: &'a str,
    name: &'a str,
    subresource: Option<&'a str>,
}

impl<'a> Target<'a> {
    /// Takes `KIND/NAME [--subresource NAME]`. `None` leaves the words to kubectl.
    pub fn parse(namespace: &'a str, words: &'a str) -> Option<Self> {
        let (path, subresource) = match Vec::from_iter(words.split_whitespace())[..] {
            [path] => (path, None),
            [path, "--subresource", subresource] => (path, Some(subresource)),
            _ => return None,
        };
        let (kind, name) = path.split_once('/')?;
        Some(Self { kind: kinds::named(kind)?, namespace, name, subresource })
    }

    fn path(&self) -> String {
        let subresource = self.subresource.map(|name| format!("/{name}")).unwrap_or_default();
        format!("{}/{}{subresource}", self.kind.collection(self.namespace), self.name)
    }

    #[track_caller]
    pub fn find(&self) -> Option<Value> {
        let reply = send(request(Method::GET, &self.path(), &[]));
        assert!(matches!(reply.status, 200 | 404), "cannot get {}: {}", self.path(), reply.text);
        (reply.status == 200).then(|| shown(reply.json()))
    }

    #[track_caller]
    pub fn merge(&self, patch: &Value) -> Reply {
        let request = request(Method::PATCH, &self.path(), &[("fieldManager", "kubectl-patch")]);
        send(request.header("content-type", "application/merge-patch+json").body(patch.to_string()))
    }

    /// A request that is answered with a line for each change to the object.
    pub fn watch(&self) -> RequestBuilder {
        let collection = self.kind.collection(self.namespace);
        let selector = format!("metadata.name={}", self.name);
        // With no version, the API server would wait for news of progress, which the lab's etcd does not send.
        let listed = send(request(Method::GET, &collection, &[("fieldSelector", selector.as_str())])).json();
        let version = listed["metadata"]["resourceVersion"].as_str().unwrap();
        let query = [("watch", "true"), ("fieldSelector", selector.as_str()), ("resourceVersion", version)];
        request(Method::GET, &collection, &query).timeout(Duration::from_hours(1))
    }
}

#[track_caller]
pub(super) fn create(namespace: &str, kind: &str, object: &Value) -> Reply {
    let collection = kinds::named(kind).unwrap().collection(namespace);
    send(request(Method::POST, &collection, &[("fieldManager", "kubectl-create")]).json(object))
}

/// The items of a collection, or `None` if its kind is not installed.
#[track_caller]
pub(super) fn list(collection: RequestBuilder) -> Option<Vec<Value>> {
    eventually("a list", || {
        let reply = http::send(collection.try_clone().unwrap())?;
        match reply.status {
            200 => Ok(Some(std::mem::take(reply.json()["items"].as_array_mut().unwrap()))),
            404 => Ok(None),
            _ => Err(reply.text),
        }
    })
}

/// Takes `KIND,KIND [--selector TEXT] [--field-selector TEXT]`. `None` leaves the words to kubectl.
#[track_caller]
fn get_many(namespace: &str, words: &str) -> Option<Value> {
    let words = Vec::from_iter(words.split_whitespace());
    let (names, flags) = words.split_first()?;
    let parameters = flags.chunks(2).map(|flag| match *flag {
        ["--selector", text] => Some(("labelSelector", text)),
        ["--field-selector", text] => Some(("fieldSelector", text)),
        _ => None,
    });
    let query = parameters.collect::<Option<Vec<_>>>()?;
    let mut items = Vec::new();
    for kind in kinds::listed(names)? {
        for mut item in list(request(Method::GET, &kind.collection(namespace), &query))? {
            (item["apiVersion"], item["kind"]) = (json!(kind.api_version), json!(kind.kind));
            items.push(shown(item));
        }
    }
    Some(Value::from_iter([("apiVersion", json!("v1")), ("kind", json!("List")), ("items", items.into())]))
}

/// What `kubectl get WORDS` prints as JSON.
#[track_caller]
pub(super) fn get(namespace: &str, words: &str) -> Value {
    if let Some(target) = Target::parse(namespace, words) {
        let Some(object) = target.find() else { panic!("there is no {words} in namespace {namespace}") };
        return object;
    }
    let Some(list) = get_many(namespace, words) else {
        return kubectl(&format!("--namespace {namespace} get {words}")).json();
    };
    list
}
