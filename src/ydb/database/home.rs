//! The Storage that a Database lives on.

use std::net::IpAddr;

use plimsoll_crds::{
    quoted,
    ydb::{
        Storage, config_secret_name,
        configuration::{self, Topology},
    },
};
use serde_json::Value;

use super::Object;
use crate::{
    engine::{Pass, Setback, children::Resource},
    ydb::{
        client::Client,
        nodes::{CONFIG_FILE, grpc_service},
        session::{self, Keys},
        storage::INITIALIZED,
    },
};

pub struct Home {
    /// The spec that runs, which is not the stored one while that is refused.
    pub spec: Storage,
    /// What its nodes are given.
    pub configuration: Value,
    pub keys: Keys,
    addresses: Vec<IpAddr>,
}

impl Home {
    pub async fn find(database: &Object<'_>, pass: &Pass<'_>) -> Result<Self, Setback> {
        let name = database.spec.storage();
        let waiting = |what: &str| Setback::waiting("StoragePending", format!("waiting for Storage {name} to {what}"));
        let peer = pass.peer::<Storage>(name).ok_or_else(|| waiting("be created"))?;
        // A Storage that is being deleted reports only that, and waits for its Databases to remove their tenants.
        let is_usable = peer.status.is_true(INITIALIZED) || peer.is_deleted;
        let spec = peer.accepted().filter(|_| is_usable).ok_or_else(|| waiting("be initialised"))?;

        let secret = pass.awaited_secret(&config_secret_name(name)).await?;
        let configuration = configuration::parse(secret.text(CONFIG_FILE)?).ok().filter(Value::is_object);
        let configuration = configuration.ok_or_else(|| waiting("restore its configuration"))?;
        let (children, pods) = (pass.children_of(&peer), spec.common.pods(name));
        let nodes = children.iter().filter(|child| child.resource == Resource::Pod && !child.is_terminating);
        let nodes = nodes.filter(|pod| pods.iter().any(|name| **name == *pod.name));
        let addresses = nodes.filter_map(|pod| pod.facts.pod().filter(|pod| pod.is_ready)?.address).collect();
        Ok(Self { keys: Keys::read(name, &spec, pass).await?, spec, configuration, addresses })
    }

    /// Whether the Storage is gone, or is being deleted and will never run again to remove a tenant.
    pub fn is_lost(database: &Object, pass: &Pass) -> bool {
        pass.peer::<Storage>(database.spec.storage()).is_none_or(|peer| {
            let children = pass.children_of(&peer);
            let has_nodes = children.iter().any(|it| it.resource == Resource::StatefulSet && !it.is_terminating);
            peer.is_deleted && (!has_nodes || peer.spec.common.is_paused())
        })
    }

    /// The rules that need both objects.
    pub fn check(&self, database: &Object) -> Result<(), Setback> {
        let (own, storage) = (&database.spec.common, &self.spec.common);
        let is_encrypted = database.spec.encryption().is_some();
        let pools = Topology::pool_kinds(&self.configuration).into_iter();
        let kinds: Vec<_> = pools.filter(|pool| pool.1 == is_encrypted).map(|(kind, _)| kind).collect();
        let [has_tls, needs_tls] = [own.services(), storage.services()].map(|it| it.tls("interconnect").is_some());
        let fault = if own.domain() != storage.domain() {
            format!("has the domain {}; write that in spec.domain", storage.domain())
        } else if let Some((unit, _)) = database.spec.units().find(|(unit, _)| kinds.iter().all(|kind| kind != unit)) {
            let sort = if is_encrypted { "encrypted" } else { "unencrypted" };
            let help = match kinds.as_slice() {
                [] => format!("add a pool with `encryption_mode: {}` to its configuration", u8::from(is_encrypted)),
                kinds => format!("write one of: {}", kinds.join(", ")),
            };
            format!("has no {sort} storage of the kind {}; change `encryption`, or {help}", quoted(unit))
        } else if has_tls != needs_tls && database.spec.host().is_none() {
            format!("has service.interconnect.tls.enabled: {needs_tls}; write the same here")
        } else {
            return Ok(());
        };
        Err(Setback::rejected("ContradictsStorage", format!("Storage {} {fault}", database.spec.storage())))
    }

    /// Never at `storageEndpoint`: whoever writes that must not be sent the Storage's credentials.
    pub async fn open(&self, database: &Object<'_>) -> Result<Client, Setback> {
        let name = database.spec.storage();
        let host = database.service_host(&grpc_service(name));
        let client = self.keys.open(&self.spec, &host, &self.addresses).await;
        client.map_err(|error| session::setback(&format!("log in to Storage {name}"), &error))
    }
}
