//! The Storage controller.

mod build;
mod health;
mod init;
mod init_job;
mod inputs;
mod layout;

use plimsoll_crds::ydb::{
    Database, Storage,
    storage::{Erasure, Machine, StorageFacts},
};

use self::{health::Verdict, init::Init, inputs::Inputs, layout::Layout};
use super::{
    SKIP_INITIALIZATION,
    client::{Client, Error},
    lockout::Account,
    maintenance::{self, Caution},
    nodes::{Builder, Fleet, grpc_service},
    session, upstream,
};
use crate::engine::{
    Assessment, Pass, Setback, Subject,
    children::{Manifest, Resource},
    workload::{Workload, delete_data},
};

pub const INITIALIZED: &str = "StorageInitialized";

type Object<'a> = Subject<'a, Storage>;

pub struct Observed {
    /// Nothing is built then.
    is_left_to_upstream: bool,
    /// `None` while a Secret is missing, or the spec contradicts the data.
    inputs: Option<Inputs>,
    fleet: Fleet,
    client: Result<Client, Error>,
    init: Init,
    /// `None` until blob storage is initialised.
    verdict: Option<Result<Verdict, Error>>,
}

fn builder<'a>(storage: &'a Object) -> Builder<'a, Storage, Machine> {
    Builder { subject: storage, spec: &storage.spec.common, component: "storage-node", storage: storage.name() }
}

impl Workload for Storage {
    type Observed = Observed;

    const RESOURCES: &'static [Resource] = &[
        Resource::Secret,
        Resource::Service,
        Resource::PodDisruptionBudget,
        Resource::StatefulSet,
        Resource::Job,
        Resource::Pod,
        Resource::PersistentVolumeClaim,
        Resource::Foreign(&upstream::STORAGES),
    ];
    const ANNOTATIONS: &'static [&'static str] = &[SKIP_INITIALIZATION];
    const ANNOUNCES_CHILDREN: bool = true;

    async fn observe(storage: &Object<'_>, pass: &Pass<'_>) -> Observed {
        let fleet = Fleet::observe(&storage.spec.common, pass);
        let is_left_to_upstream = pass.tolerate(upstream::check(storage, pass).await).is_none();
        let keys = if is_left_to_upstream { None } else { pass.tolerate(inputs::keys(storage, pass).await) };
        let mut inputs = match &keys {
            Some(keys) => pass.tolerate(Inputs::observe(storage, keys, pass).await),
            None => pass.tolerate(Inputs::check(storage, pass)).and(None),
        };
        let mut init = Init::observe(storage, inputs.as_ref(), pass);
        // Logins are kept few while the pods start, since YDB counts those that fail.
        let client = match keys.filter(|_| fleet.is_whole() || init.has_ever_run()) {
            Some(keys) => {
                let host = storage.service_host(&grpc_service(storage.name()));
                Account::at(&host).note_generation(pass.previous.observed_generation);
                keys.open(storage.spec, &host, &fleet.addresses).await
            }
            None => Err(Error::no_node()),
        };
        if let Some(unproven) = inputs.take_if(|_| client.is_err() && Layout::has_data(pass)) {
            inputs = pass.tolerate(unproven.with_recorded_users(storage, pass).await);
        }
        pass.tolerate(init.prepare(&fleet, &client, pass).await);
        let verdict = match &client {
            _ if !init.has_ever_run() => None,
            Ok(client) => Some(Verdict::ask(client).await),
            Err(error) => Some(Err(error.clone())),
        };
        Observed { is_left_to_upstream, inputs, fleet, client, init, verdict }
    }

    fn imagine(storage: &Object) -> Observed {
        let (inputs, init) = (Inputs::imagine(storage), Init::imagine(storage));
        Observed {
            is_left_to_upstream: false,
            inputs,
            fleet: Fleet::none(),
            client: Err(Error::no_node()),
            init,
            verdict: None,
        }
    }

    fn build(storage: &Object, observed: &Observed) -> Vec<Manifest> {
        if observed.is_left_to_upstream {
            return Vec::new();
        }
        let mut children = builder(storage).companions();
        if let Some(inputs) = &observed.inputs {
            children.push(inputs.files.secret(storage.name()));
            children.extend(build::stateful_sets(storage, inputs));
            children.extend(observed.init.children(storage, inputs));
        }
        children
    }

    async fn operate(storage: &Object<'_>, observed: &Observed, pass: &Pass<'_>) -> Result<(), Setback> {
        health::announce(storage, observed, pass).await;
        if let Ok(client) = &observed.client {
            maintenance::release(&observed.fleet, client, pass).await;
        }
        let has_volumes = observed.fleet.is_whole() && !storage.spec.disk_paths().is_empty();
        if let Some(inputs) = observed.inputs.as_ref().filter(|_| has_volumes) {
            let is_initialised = observed.init.has_completed_job() && !inputs.topology.is_in_memory();
            inputs.layout.record(storage, is_initialised, pass).await?;
        }
        observed.init.retry(pass).await
    }

    async fn spare<'p>(
        storage: &Object<'_>,
        observed: &Observed,
        outdated: &[&'p str],
        pass: &Pass<'_>,
    ) -> Result<Option<&'p str>, Setback> {
        let caution = match storage.spec.erasure() {
            Erasure::None => Caution::Impossible("erasure none keeps one copy of the data"),
            // Such a node holds three disks of the static group.
            _ if observed.inputs.as_ref().is_some_and(|inputs| inputs.topology.is_compact()) => Caution::WithinParity,
            _ => Caution::OneDisk,
        };
        let client = observed.client.as_ref().map_err(|error| session::setback("log in", error));
        maintenance::spare(outdated, caution, client, pass).await
    }

    fn assess(storage: &Object, observed: &Observed, pass: &Pass) -> Assessment<StorageFacts> {
        health::assess(storage, observed, pass)
    }

    fn needs_release(&self) -> bool {
        self.common.deletes_data()
    }

    async fn release(storage: &Object<'_>, pass: &Pass<'_>) -> Result<(), Setback> {
        if let Some(database) = pass.peers::<Database>().iter().find(|it| it.spec.storage() == storage.name()) {
            let message = format!("Database {} keeps its data here; delete it first", database.owner.name);
            return Err(Setback::waiting("Deleting", message));
        }
        let groups = storage.spec.common.groups(storage.name());
        delete_data(&groups.iter().map(|group| group.name.as_str()).collect::<Vec<_>>(), pass).await
    }
}
