//! The leader's Service, which is also the record of who leads: one write moves both.

use plimsoll_crds::{
    Kind,
    couchdb::{CouchDBServer, persistence::SiteFacts},
};
use serde_json::json;

use super::{
    Persistence,
    election::Leadership,
    names,
    site::{Site, Store},
};
use crate::engine::{
    Owner, Pass, Setback,
    children::{Manifest, Resource},
    fragments::{held, service_port},
};

const LEADER_NOTE: &str = "plimsoll.dev/leader";
const FAILING_NOTE: &str = "plimsoll.dev/leader-failing-since";

/// From the Service, read afresh so that a failover is never undone by a cache, or else from the status.
pub async fn recall(
    persistence: &Persistence<'_>,
    stores: &[Store],
    pass: &Pass<'_>,
) -> Result<Option<Leadership>, Setback> {
    let service = pass.read(Resource::Service, &names::leader_service(persistence.name())).await?;
    let service = service.filter(|service| pass.owns(&service.metadata));
    let noted = service.as_ref().and_then(|service| {
        let failing_since = service.annotation(FAILING_NOTE).and_then(|time| humantime::parse_rfc3339(time).ok());
        Some(Leadership { node: service.annotation(LEADER_NOTE)?.into(), failing_since })
    });
    let reported = pass.previous_facts::<SiteFacts>().leader.as_deref().map(Leadership::of);
    // A slip in a handover by hand leaves the lead where it is.
    let has_departed = |last: &Leadership| stores.iter().all(|store| store.node.name != last.node);
    Ok(noted.into_iter().chain(reported).min_by_key(has_departed))
}

pub fn has_tls(leader: &Store, pass: &Pass) -> Option<bool> {
    Some(pass.peer::<CouchDBServer>(&leader.name)?.spec.tls.is_some())
}

pub fn service(persistence: &Persistence, site: &Site) -> Manifest {
    let name = names::leader_service(persistence.name());
    // With no store it is kept as it is, and so is its address.
    let Some(Leadership { node, failing_since }) = &site.leadership else {
        return held(Resource::Service, &name);
    };
    let about = CouchDBServer::ABOUT;
    let server =
        Owner { kind: about.kind.into(), name: names::store(persistence.name(), node), ..persistence.owner.clone() };
    let given = persistence.spec.template.as_ref().and_then(|template| template.service.clone()).unwrap_or_default();
    let mut annotations = given.annotations.unwrap_or_default();
    annotations.insert(LEADER_NOTE.into(), node.clone());
    annotations
        .extend(failing_since.map(|time| (FAILING_NOTE.into(), humantime::format_rfc3339_millis(time).to_string())));
    let (scheme, port) = site.leader_port();
    let port = service_port(scheme, port);
    let spec = json!({"type": given.r#type, "selector": server.labels(about.system), "ports": [port]});
    Manifest::new(Resource::Service, name, json!({"metadata": {"annotations": annotations}, "spec": spec}))
}

pub async fn announce(Leadership { node, .. }: &Leadership, pass: &Pass<'_>) {
    if let Some(former) = pass.previous_facts::<SiteFacts>().leader.filter(|former| former != node) {
        pass.warn("LeaderChanged", &format!("Node {node} has taken the lead from Node {former}")).await;
    }
}
