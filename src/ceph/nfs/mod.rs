//! The CephNFS controller.
//!
//! ```text
//! spec → plan → ledger → Job (users, grace database, exports) → servers, one at a time → probe over NFS
//! ```

mod build;
mod ganesha;
mod health;
mod job;
mod ledger;
mod names;
mod observe;
mod plan;
mod pod;
mod release;
mod report;
mod roll;
mod servers;

use plimsoll_crds::ceph::{CephNFS, nfs::NfsFacts};
use serde_json::{Map, Value};

use self::{
    ledger::State,
    observe::{JobStep, Observed},
    plan::Plan,
};
use super::{
    connection::{Connection, Manager},
    rook,
};
use crate::engine::{
    Assessment, Failure, Pass, Serving, Setback, Subject,
    children::{Manifest, Resource},
    workload::Workload,
};

type Nfs<'a> = Subject<'a, CephNFS>;

impl Workload for CephNFS {
    type Observed = Observed;

    const RESOURCES: &'static [Resource] = &[
        Resource::ConfigMap,
        Resource::Secret,
        Resource::Service,
        Resource::PodDisruptionBudget,
        Resource::Deployment,
        Resource::Job,
        Resource::Pod,
        Resource::Foreign(&rook::CLUSTERS),
        Resource::Foreign(&rook::SERVERS),
        Resource::Foreign(&rook::ENDPOINTS),
    ];

    async fn observe(nfs: &Nfs<'_>, pass: &Pass<'_>) -> Observed {
        Observed::read(nfs, pass).await
    }

    fn imagine(nfs: &Nfs) -> Observed {
        let given = nfs.spec.cluster.as_ref();
        let secret = given.and_then(|cluster| cluster.secret()).unwrap_or(plimsoll_crds::ceph::nfs::ROOK_SECRET);
        let connection = Connection {
            monitors: given.and_then(|it| it.monitors.as_ref()).map_or("MONITORS".into(), |all| all.join(",")),
            manager: Manager { user: "USER".into(), secret: secret.into(), key_field: "KEY", ..Manager::default() },
            ..Connection::default()
        };
        let mut state = State::default();
        let ids = plan::export_ids(nfs.spec.exports(), &state.ledger.export_ids);
        let plan = Plan::new(nfs, &connection, "OWNER", &state.seed, names::wanted(nfs).collect(), ids);
        state.ledger.start(nfs, &plan);
        Observed {
            connection: Some(connection),
            state: Some(state),
            job: JobStep::Start(plan.into()),
            ..Observed::default()
        }
    }

    fn build(nfs: &Nfs, observed: &Observed) -> Vec<Manifest> {
        build::children(nfs, observed)
    }

    /// Jobs do all the talking to Ceph, and they are children.
    async fn operate(_: &Nfs<'_>, _: &Observed, _: &Pass<'_>) -> Result<(), Setback> {
        Ok(())
    }

    fn assess(nfs: &Nfs, observed: &Observed, pass: &Pass) -> Assessment<NfsFacts> {
        health::assess(nfs, observed, pass)
    }

    fn summarise(health: &Result<Serving, Setback>, facts: &mut Map<String, Value>) {
        let phase = match health {
            Ok(_) => "Ready",
            Err(setback) if setback.failure >= Failure::Stalled => "ReconcileFailed",
            Err(_) => "Created",
        };
        facts.insert("phase".into(), phase.into());
    }

    fn needs_release(&self) -> bool {
        true
    }

    async fn release(nfs: &Nfs<'_>, pass: &Pass<'_>) -> Result<(), Setback> {
        release::run(nfs, pass).await
    }

    fn left_behind(nfs: &Nfs) -> Option<String> {
        Some(release::left_behind(nfs))
    }
}
