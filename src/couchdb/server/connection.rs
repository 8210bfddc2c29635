//! How Plimsoll reaches a server as an admin.

use std::net::{IpAddr, SocketAddr};

use plimsoll_crds::{
    couchdb::{CouchDBServer, server::identity_secret_name},
    status::READY,
};
use url::Url;

use super::{admins::operator_login, identity::Identity, names::HTTP_PORT};
use crate::{
    couchdb::client::{Couch, Error, LOGIN_REFUSED},
    engine::{
        Login, Pass, Peer, SecretData, Setback, Subject, cause,
        dial::{self, Dialer},
    },
};

/// The same text for every CouchDBServer that stands for one server, as far as their specs show that.
pub fn address(&Subject { spec: server, owner, cluster_domain, .. }: &Subject<CouchDBServer>) -> String {
    let in_cluster = |service: &str, namespace: &str| format!("{service}.{namespace}.svc");
    let Some(url) = server.uri.as_deref().and_then(|uri| Url::parse(uri).ok()) else {
        return in_cluster(&owner.name, &owner.namespace);
    };
    let host = url.host_str().unwrap_or_default();
    match dial::within_cluster(host, cluster_domain).and_then(|name| name.split_once('.')) {
        Some((service, namespace)) if !namespace.contains('.') => in_cluster(service, namespace),
        None if url.domain().is_some() && !host.contains('.') => in_cluster(host, &owner.namespace),
        _ => url.as_str().trim_end_matches('/').into(),
    }
}

/// For what lies inside a server. A roll or a missing node does not hold that up, while a pod serves with a quorum.
pub async fn to_server(server: &Peer<CouchDBServer>, pass: &Pass<'_>) -> Result<Couch, Setback> {
    let name = &server.owner.name;
    let waiting = || not_ready(server);
    if let Some(uri) = &server.spec.uri {
        // The server's own pass tries the login: a wrong one, tried by all, would lock the account.
        let is_ready = server.is_current && server.status.is_true(READY);
        return if is_ready { to_existing(&server.spec, uri, pass).await } else { Err(waiting()) };
    }
    let reason = server.status.condition(READY).map_or("", |ready| &ready.reason);
    // Pods may come back from a backup before their server has found that the data is its own.
    if server.status.accepted_spec.is_none() || matches!(reason, cause::QUORUM_LOST | LOGIN_REFUSED) {
        return Err(waiting());
    }
    let children = pass.children_of(server);
    let pods = children.iter().filter(|child| !child.is_terminating);
    let serving = pods.filter_map(|pod| Some((&pod.name, pod.facts.pod().filter(|pod| pod.is_ready)?.address?)));
    let (_, address) = serving.min().ok_or_else(waiting)?;
    let identity = Identity::read(&pass.shared_secret(&identity_secret_name(name)).await?)?;
    Ok(to_pod(address, operator_login(&identity), pass)?)
}

pub fn not_ready(server: &Peer<CouchDBServer>) -> Setback {
    Setback::waiting("ServerNotReady", format!("waiting for CouchDBServer {} to be Ready", server.owner.name))
}

pub(super) fn to_pod(address: IpAddr, login: Login, pass: &Pass) -> Result<Couch, Error> {
    let url = format!("http://{}", SocketAddr::new(address, HTTP_PORT));
    let url = url.parse().map_err(|error: url::ParseError| Error::Unreachable(error.to_string()))?;
    Ok(Couch { dialer: pass.dialer().clone(), url, login })
}

pub(super) async fn to_existing(server: &CouchDBServer, uri: &str, pass: &Pass<'_>) -> Result<Couch, Setback> {
    let credentials = server.credentials().cloned().unwrap_or_default();
    let login = pass.shared_secret(credentials.name()).await?.login(&credentials)?;
    let dialer = match server.tls_secret() {
        Some(name) => trusting(&pass.shared_secret(name).await?)?,
        None => pass.dialer().clone(),
    };
    let url = uri.parse().map_err(|error| Setback::stalled("InvalidSpec", format!("spec.uri: {error}")))?;
    Ok(Couch { dialer, url, login })
}

pub fn trusting(secret: &SecretData) -> Result<Dialer, Setback> {
    Dialer::trusting(secret.text("ca.crt")?).map_err(|why| secret.fault(&format!("has a bad ca.crt: {why}")))
}
