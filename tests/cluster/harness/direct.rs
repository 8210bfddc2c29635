//! Applying and listing objects of any kind, with no kubectl.

use kube::api::{ApiResource, GroupVersionKind, TypeMeta};
use plimsoll_crds::About;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use super::api;

fn request(method: Method, namespace: &str, api_version: &str, rest: &str) -> RequestBuilder {
    let root = if api_version.contains('/') { "apis" } else { "api" };
    api::request(method, &format!("/{root}/{api_version}/namespaces/{namespace}/{rest}"), &[])
}

pub fn about(kind: &str) -> Option<&'static About> {
    plimsoll::kinds::all().map(|kind| kind.rules().about()).find(|about| about.kind == kind)
}

/// An object of any of Plimsoll's kinds.
pub fn manifest(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": about(kind).unwrap().api_version(), "kind": kind, "metadata": {"name": name}, "spec": spec})
}

/// `plural` may end in a query. A kind that is not installed has no objects.
pub fn list(namespace: &str, api_version: &str, plural: &str) -> Vec<Value> {
    api::list(request(Method::GET, namespace, api_version, plural)).unwrap_or_default()
}

/// A server-side apply, as the admin unless a user is given. The error is the API server's message.
pub fn apply(namespace: &str, object: &Value, user: Option<&str>, is_dry_run: bool) -> Result<(), String> {
    let types: TypeMeta = serde_json::from_value(object.clone()).unwrap();
    let resource = ApiResource::from_gvk(&GroupVersionKind::try_from(types).unwrap());
    let own = about(&resource.kind);
    let (plural, name) = (own.map_or(&*resource.plural, |about| about.plural), &object["metadata"]["name"]);
    let options = if is_dry_run { "&dryRun=All" } else { "" };
    let rest =
        format!("{plural}/{}?fieldManager={}&force=true{options}", name.as_str().unwrap(), user.unwrap_or("admin"));
    let request = request(Method::PATCH, namespace, &resource.api_version, &rest)
        .header("content-type", "application/apply-patch+yaml")
        .body(object.to_string());
    let reply = api::send(user.iter().fold(request, |request, user| request.header("impersonate-user", *user)));
    if reply.status < 300 { Ok(()) } else { Err(reply.json()["message"].as_str().unwrap().into()) }
}
