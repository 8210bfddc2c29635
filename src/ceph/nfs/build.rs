//! An object's children.

use serde_json::json;

use super::{
    Nfs, ganesha,
    ledger::State,
    names,
    observe::{JobStep, Observed},
    pod,
};
use crate::{
    ceph::connection::Connection,
    engine::{
        children::{Manifest, Resource},
        fragments::{held, service_port},
    },
};

pub fn children(nfs: &Nfs, observed: &Observed) -> Vec<Manifest> {
    let mut budget = nfs.disruption_budget().object;
    budget["spec"]["selector"]["matchLabels"] = json!(names::all_servers(nfs));
    let mut children = vec![Manifest::new(Resource::PodDisruptionBudget, names::child(nfs, "servers"), budget)];
    children.extend(names::wanted(nfs).map(|server| service(nfs, server)));
    children.extend(observed.state.as_ref().map(|state| state.manifest(nfs)));
    let (Some(connection), Some(state)) = (&observed.connection, &observed.state) else { return children };

    // A running server follows the monitors by itself, so a change here restarts none.
    let files = json!({"data": {"ceph.conf": ganesha::ceph_conf(&connection.monitors)}});
    let monitors = Manifest::new(Resource::ConfigMap, names::child(nfs, "ceph"), files);
    children.push(if observed.keeps_monitors { monitors.held() } else { monitors });
    match &observed.job {
        JobStep::Start(plan) => children.extend(plan.children(&state.ledger.job)),
        JobStep::Keep => children.extend([Resource::Secret, Resource::Job].map(|kind| held(kind, &state.ledger.job))),
        JobStep::None => {}
    }
    for server in names::wanted(nfs) {
        let name = names::child(nfs, server);
        let own = [
            Manifest::new(Resource::ConfigMap, &name, json!({"data": pod::files(nfs, server)})),
            Manifest::secret(&name, [("keyring", ganesha::server_keyring(nfs, &state.seed, server))]),
            deployment(nfs, connection, state, server),
        ];
        children.extend(own.map(|child| if observed.held.contains(&server) { child.held() } else { child }));
    }
    for server in names::LETTERS.skip(nfs.spec.server().active()).filter(|_| !observed.may_shrink) {
        let kinds = [Resource::Service, Resource::ConfigMap, Resource::Secret, Resource::Deployment];
        if observed.servers.contains_key(&server) {
            children.extend(kinds.map(|kind| held(kind, &names::child(nfs, server))));
        }
    }
    children
}

fn service(nfs: &Nfs, server: char) -> Manifest {
    let port = service_port("nfs", nfs.spec.server().port());
    let spec = json!({"selector": names::one_server(nfs, server), "ports": [port]});
    Manifest::with_spec(Resource::Service, names::child(nfs, server), spec)
}

pub fn deployment(nfs: &Nfs, connection: &Connection, state: &State, server: char) -> Manifest {
    let (settings, cluster) = (nfs.spec.server(), state.ledger.fsid.as_deref().unwrap_or_default());
    let start_up_files = format!("{cluster}{}", ganesha::server_keyring(nfs, &state.seed, server));
    let mut template = pod::template(nfs, connection, server, &start_up_files);
    // A copy would have the original's keys and node id.
    nfs.confine(&mut template["spec"]["containers"][0]);
    let object = json!({
        "metadata": {"labels": settings.labels, "annotations": settings.annotations},
        "spec": {
            "replicas": 1,
            // A rolling update would run two servers under one node id.
            "strategy": {"type": "Recreate"},
            "revisionHistoryLimit": 1,
            "selector": {"matchLabels": names::one_server(nfs, server)},
            "template": template,
        },
    });
    Manifest::new(Resource::Deployment, names::child(nfs, server), object)
}
