//! A server that has come back from a backup, perhaps before its data, or under other node names than its data has.

use plimsoll_crds::couchdb::server::{identity_secret_name, runtime_secret_name};

use super::{Server, cluster::spec_size, identity::Identity, names};
use crate::engine::{Failure, Pass, Setback, children::Resource, workload::Members};

/// Why nothing may be built for now.
pub struct Hold {
    pub setback: Setback,
    /// Pods that came back with the data would pose as the nodes of the server that it was taken from.
    is_elsewhere: bool,
}

pub async fn hold(server: &Server<'_>, pass: &Pass<'_>) -> Option<Hold> {
    if pass.previous.accepted_spec.is_some() {
        return None;
    }
    let waiting = |mut setback: Setback| {
        // Or the spec would be accepted, which ends the hold for good.
        if setback.failure == Failure::Stalled {
            setback.failure = Failure::Rejected;
        }
        Hold { setback, is_elsewhere: false }
    };
    let domain = match Identity::kept_domain(server, pass).await {
        Ok(domain) => domain,
        Err(setback) => return pass.is_restored().then(|| waiting(setback)),
    };
    if let Some(domain) = domain.filter(|domain| *domain != names::node_domain(server)) {
        return Some(Hold { setback: Identity::elsewhere(server, &domain), is_elsewhere: true });
    }
    if pass.is_restored() { await_data(server, pass).await.err().map(waiting) } else { None }
}

async fn await_data(server: &Server<'_>, pass: &Pass<'_>) -> Result<(), Setback> {
    let name = server.name();
    let volumes: Vec<_> = Members::new(pass, name).volumes().map(|(ordinal, _)| ordinal).collect();
    if let Some(ordinal) = (0..spec_size(server)).find(|ordinal| !volumes.contains(ordinal)) {
        return Err(Setback::data_missing(&format!("the data of claim {}", names::claim_name(name, ordinal))));
    }
    let identity = identity_secret_name(name);
    if pass.secret(&identity).await?.is_none() && pass.secret(&runtime_secret_name(name)).await?.is_none() {
        return Err(Setback::data_missing(&Resource::Secret.named(&identity)));
    }
    match server.spec.credentials().filter(|admin| admin.generates()) {
        Some(admin) if pass.secret(admin.name()).await?.is_none() => {
            Err(Setback::data_missing(&Resource::Secret.named(admin.name())))
        }
        _ => Ok(()),
    }
}

impl Hold {
    /// The claims stay.
    pub async fn stop_impostors(&self, pass: &Pass<'_>) -> Result<(), Setback> {
        if !self.is_elsewhere || pass.children(Resource::StatefulSet).any(|set| set.is_protected) {
            return Ok(());
        }
        let running = pass.children(Resource::StatefulSet).chain(pass.children(Resource::Pod));
        for child in running.filter(|child| !child.is_terminating).collect::<Vec<_>>() {
            if pass.delete(child).await? {
                let note = format!("{} had another server's node names", child.resource.named(&child.name));
                pass.warn("ChildStopped", &note).await;
            }
        }
        Ok(())
    }
}
