//! The Database controller.

mod build;
mod health;
mod home;
mod inputs;
mod key;
mod tenant;

use plimsoll_crds::ydb::{
    Database, Storage,
    database::{Allotments, DatabaseFacts},
};

use self::{home::Home, inputs::Inputs, tenant::Tenant};
use super::{
    SKIP_INITIALIZATION,
    maintenance::{self, Caution},
    nodes::{Builder, Fleet},
    skips_initialization, upstream,
};
use crate::engine::{
    Assessment, Failure, Pass, Place, Setback, Subject,
    children::{Manifest, Resource},
    workload::{Workload, is_orphaning},
};

type Object<'a> = Subject<'a, Database>;

pub struct Observed {
    /// `None` while the Storage or a Secret is awaited, and for a serverless database.
    inputs: Option<Inputs>,
    fleet: Fleet,
    tenant: Result<Tenant, Setback>,
}

fn builder<'a>(database: &'a Object) -> Builder<'a, Database, Allotments> {
    let spec = database.spec;
    Builder { subject: database, spec: &spec.common, component: "dynamic-node", storage: spec.storage() }
}

fn path(database: &Object) -> String {
    database.spec.path(database.name())
}

/// Holds the spec against the Storage and the tenant. Once it is accepted, its pods are kept while YDB gives no answer.
async fn look(database: &Object<'_>, pass: &Pass<'_>) -> Result<(Home, Result<Tenant, Setback>), Setback> {
    pass.yield_to(&upstream::DATABASES).await?;
    pass.claim(&format!("the path {}", path(database)))?;
    key::check(database, pass).await?;
    let home = Home::find(database, pass).await?;
    home.check(database)?;
    let tenant = Tenant::observe(database, &home, pass).await;
    match &tenant {
        Ok(tenant) => tenant.agree(database, pass)?,
        Err(setback) if pass.previous.accepted_spec.is_none() => return Err(setback.clone()),
        Err(_) => {}
    }
    Ok((home, tenant))
}

impl Workload for Database {
    type Observed = Observed;

    const RESOURCES: &'static [Resource] = &[
        Resource::Secret,
        Resource::Service,
        Resource::PodDisruptionBudget,
        Resource::StatefulSet,
        Resource::Pod,
        Resource::Foreign(&upstream::DATABASES),
    ];
    const ANNOTATIONS: &'static [&'static str] = &[SKIP_INITIALIZATION];
    const ANNOUNCES_CHILDREN: bool = true;

    async fn observe(database: &Object<'_>, pass: &Pass<'_>) -> Observed {
        let has_pods = database.spec.host().is_none();
        let fleet = if has_pods { Fleet::observe(&database.spec.common, pass) } else { Fleet::none() };
        match look(database, pass).await {
            Ok((home, tenant)) if has_pods => {
                let inputs = pass.tolerate(Inputs::observe(database, &home, &tenant, pass).await);
                Observed { inputs, fleet, tenant }
            }
            Ok((_, tenant)) => Observed { inputs: None, fleet, tenant },
            Err(setback) => {
                // Not accepted yet, so that a spec which turns out to contradict its Storage can still be mended.
                if pass.previous.accepted_spec.is_none() {
                    pass.note(Setback { failure: Failure::Unknown, ..setback.clone() });
                }
                pass.note(setback.clone());
                Observed { inputs: None, fleet, tenant: Err(setback) }
            }
        }
    }

    fn imagine(database: &Object) -> Observed {
        let inputs = Inputs::imagine(database).filter(|_| database.spec.host().is_none());
        Observed { inputs, fleet: Fleet::none(), tenant: Err(Setback::unknown("there is no cluster")) }
    }

    fn build(database: &Object, observed: &Observed) -> Vec<Manifest> {
        observed.inputs.as_ref().map(|inputs| build::children(database, inputs)).unwrap_or_default()
    }

    async fn operate(database: &Object<'_>, observed: &Observed, pass: &Pass<'_>) -> Result<(), Setback> {
        health::state(database, observed, pass).announce(pass).await;
        let Ok(tenant) = &observed.tenant else { return Ok(()) };
        maintenance::release(&observed.fleet, &tenant.client, pass).await;
        // A tenant that is created with no node to start it stays half made.
        let can_start = database.spec.host().is_some() || observed.inputs.is_some() && !observed.fleet.pods.is_empty();
        if can_start && !skips_initialization(database) && !database.spec.common.is_paused() {
            tenant.advance(database, pass).await?;
        }
        Ok(())
    }

    async fn spare<'p>(
        _: &Object<'_>,
        observed: &Observed,
        outdated: &[&'p str],
        pass: &Pass<'_>,
    ) -> Result<Option<&'p str>, Setback> {
        let caution = match observed.fleet.pods.len() {
            1 => Caution::Impossible("the database has one node"),
            _ => Caution::OneDisk,
        };
        let client = observed.tenant.as_ref().map(|tenant| &tenant.client).map_err(Clone::clone);
        maintenance::spare(outdated, caution, client, pass).await
    }

    fn assess(database: &Object, observed: &Observed, pass: &Pass) -> Assessment<DatabaseFacts> {
        health::assess(database, observed, pass)
    }

    fn needs_release(&self) -> bool {
        self.common.deletes_data()
    }

    async fn release(database: &Object<'_>, pass: &Pass<'_>) -> Result<(), Setback> {
        let path = path(database);
        if pass.claim(&path).is_err() || is_orphaning(Resource::StatefulSet, pass).await? {
            return Ok(());
        }
        let storage = database.spec.storage();
        let obstacle = match pass.heir(&Self::place(database).name) {
            Some(heir) => Some(format!("{heir} asks for it")),
            None => Home::is_lost(database, pass).then(|| format!("Storage {storage} runs no more")),
        };
        // The key stays too, as the data may still be on the Storage's volumes.
        if let Some(obstacle) = obstacle {
            pass.warn("DataKept", &format!("{path} has not been removed: {obstacle}")).await;
            return Ok(());
        }
        tenant::remove(database, &Home::find(database, pass).await?, pass).await?;
        key::delete_if_own(database, pass).await
    }

    fn place(database: &Object) -> Place {
        let storage = database.spec.storage();
        // Storages of one name in two namespaces are two clusters.
        let name = format!("{}/{storage}:{}", database.owner.namespace, path(database));
        Place::within::<Storage>(storage, name)
    }
}
