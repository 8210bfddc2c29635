//! The CouchDBServer controller.

mod admins;
mod build;
mod cluster;
pub mod connection;
mod disk;
mod existing;
mod formation;
mod gate;
mod health;
mod identity;
mod ini;
mod listing;
mod names;
mod node;
mod restore;
mod roster;
mod shards;
mod tls;

use futures::future::join;
use k8s_openapi::api::networking::v1::IngressStatus;
use plimsoll_crds::{
    common::DeletionPolicy,
    couchdb::{CouchDBServer, server::ServerFacts},
};

pub use self::names::{HTTP_PORT, claim_name, client_port};
use self::{cluster::Cluster, existing::Existing, formation::Stage, restore::Hold};
use crate::engine::{
    Assessment, Pass, Place, Setback, Subject,
    children::{Manifest, Resource},
    workload::{Members, Workload},
};

type Server<'a> = Subject<'a, CouchDBServer>;

const SETUP_SUCCEEDED: &str = "ServerSetupSucceeded";

pub struct Observed {
    database: Database,
    ingress: Result<(), Setback>,
}

enum Database {
    Ours(Box<Cluster>),
    Held(Hold),
    Existing(Existing),
}

impl Workload for CouchDBServer {
    type Observed = Observed;

    const RESOURCES: &'static [Resource] = &[
        Resource::ConfigMap,
        Resource::Secret,
        Resource::Service,
        Resource::PodDisruptionBudget,
        Resource::NetworkPolicy,
        Resource::StatefulSet,
        Resource::Pod,
        Resource::PersistentVolumeClaim,
        Resource::Ingress,
        Resource::Node,
    ];

    async fn observe(server: &Server<'_>, pass: &Pass<'_>) -> Observed {
        let database = async {
            match &server.spec.uri {
                Some(uri) => Database::Existing(Existing::observe(server, uri, pass).await),
                None => match restore::hold(server, pass).await {
                    Some(hold) => {
                        pass.note(hold.setback.clone());
                        Database::Held(hold)
                    }
                    None => Database::Ours(Cluster::observe(server, pass).await.into()),
                },
            }
        };
        let (database, ingress) = join(database, await_ingress(server, pass)).await;
        Observed { database, ingress }
    }

    fn imagine(server: &Server) -> Observed {
        let database = match server.spec.uri {
            Some(_) => Database::Existing(Existing::default()),
            None => Database::Ours(Cluster::imagine(server).into()),
        };
        Observed { database, ingress: Ok(()) }
    }

    fn build(server: &Server, observed: &Observed) -> Vec<Manifest> {
        match &observed.database {
            Database::Ours(cluster) => build::children(server, cluster),
            Database::Held(_) | Database::Existing(_) => Vec::new(),
        }
    }

    async fn operate(server: &Server<'_>, observed: &Observed, pass: &Pass<'_>) -> Result<(), Setback> {
        match &observed.database {
            Database::Ours(cluster) => operate(server, cluster, pass).await,
            Database::Held(hold) => hold.stop_impostors(pass).await,
            Database::Existing(existing) => existing.finish().await,
        }
    }

    async fn spare<'p>(
        server: &Server<'_>,
        observed: &Observed,
        outdated: &[&'p str],
        _: &Pass<'_>,
    ) -> Result<Option<&'p str>, Setback> {
        let Database::Ours(cluster) = &observed.database else { return Ok(None) };
        // This pass may have closed a node, and a second must not go.
        if server.spec.auto_finish() && cluster.resize().is_some() {
            return Ok(None);
        }
        Ok(outdated.iter().copied().find(|pod| cluster.can_spare(pod)))
    }

    fn assess(server: &Server, observed: &Observed, pass: &Pass) -> Assessment<ServerFacts> {
        let mut assessment = match &observed.database {
            Database::Ours(cluster) => health::assess(server, cluster, pass),
            Database::Held(hold) => {
                Assessment { health: Err(hold.setback.clone()), facts: ServerFacts::default(), milestones: Vec::new() }
            }
            Database::Existing(existing) => existing.assess(server),
        };
        assessment.health = assessment.health.and_then(|serving| observed.ingress.clone().map(|()| serving));
        assessment
    }

    fn needs_release(&self) -> bool {
        self.deletion_policy.as_ref().is_some_and(DeletionPolicy::deletes)
    }

    fn place(server: &Server) -> Place {
        Place { parent: None, name: connection::address(server), node: server.spec.node_name.clone() }
    }
}

async fn operate(server: &Server<'_>, cluster: &Cluster, pass: &Pass<'_>) -> Result<(), Setback> {
    pass.tolerate(admins::rotate(cluster, pass).await);
    if Members::new(pass, server.name()).volumes().next().is_some() {
        pass.tolerate(pass.mark_data().await);
    }
    if !server.spec.auto_finish() {
        return formation::open_all(server, cluster, pass).await;
    }
    let stage = formation::stage(server, cluster);
    if matches!(stage, Stage::Foreign(_) | Stage::Divided(..)) {
        return Ok(());
    }
    formation::advance(server, cluster, &stage, pass).await?;
    shards::advance(server, cluster, pass).await
}

async fn await_ingress(server: &Server<'_>, pass: &Pass<'_>) -> Result<(), Setback> {
    let Some(name) = server.spec.ingress.as_ref().and_then(|ingress| ingress.name.as_deref()) else { return Ok(()) };
    let waiting = |what: &str| Setback::waiting("IngressPending", format!("waiting for Ingress {name} to {what}"));
    let ingress = pass.read(Resource::Ingress, name).await?.ok_or_else(|| waiting("be created"))?;
    let points = ingress.status_as::<IngressStatus>().load_balancer.and_then(|balancer| balancer.ingress);
    let mut addresses = points.into_iter().flatten().flat_map(|point| [point.ip, point.hostname]).flatten();
    if addresses.any(|address| !address.is_empty()) { Ok(()) } else { Err(waiting("get an IP address or a host name")) }
}
