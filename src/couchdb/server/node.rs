//! What one node says of itself.

use std::net::IpAddr;

use futures::try_join;
use reqwest::Method;
use serde::Deserialize;

use super::{
    Server,
    admins::Admins,
    connection, disk,
    gate::{Gate, Notes},
    names,
    roster::Entry,
};
use crate::{
    couchdb::client::{Couch, Error, Membership, SYSTEM_DATABASES, Welcome, login_refused},
    engine::{Login, Pass, Setback, workload::Member},
};

pub struct Node {
    pub pod: String,
    /// The Erlang node name.
    pub name: String,
    pub is_ready: bool,
    /// Whether its volume has been drained, and not been taken back since.
    pub is_retired: bool,
    pub is_full: bool,
    /// What the node says or, as a phrase for the status, why it says nothing.
    pub view: Result<View, String>,
}

pub struct View {
    pub couch: Couch,
    pub welcome: Welcome,
    pub membership: Membership,
    pub roster: Vec<Entry>,
    pub admins: Admins,
    pub notes: Notes,
    pub is_in_maintenance: bool,
    pub shard_maps: ShardMaps,
    /// Whether it knows the system databases.
    pub is_set_up: bool,
}

#[derive(Deserialize)]
pub struct ShardMaps {
    pub doc_count: u64,
    pub update_seq: u64,
}

/// A node that answers.
#[derive(Clone, Copy)]
pub struct Live<'a> {
    pub node: &'a Node,
    pub view: &'a View,
}

impl Node {
    pub async fn observe(server: &Server<'_>, member: &Member<'_>, login: Option<&Login>, pass: &Pass<'_>) -> Self {
        let view = match (member.address(), login) {
            (Some(address), Some(login)) => {
                let view = View::probe(address, login, pass).await;
                if view.as_ref().is_err_and(|error| *error == Error::Refused) {
                    let message = format!(
                        "pod {} refuses Plimsoll's own login, so it can be neither probed nor given a new password; \
                         undo any change to how logins work, and delete the pod to bring its admins back",
                        member.name
                    );
                    pass.note(login_refused(message));
                }
                view.map_err(|error| format!("pod {}: {error}", member.name))
            }
            (Some(_), None) => Err(format!("pod {}: not probed", member.name)),
            (None, _) => Err(member.describe()),
        };
        let is_full = match &view {
            Ok(view) => disk::is_full(&member.name, &view.couch, pass).await,
            Err(_) => false,
        };
        let (pod, name) = (member.name.clone(), names::node(server, &member.name));
        Self { pod, name, is_ready: member.is_ready(), is_retired: member.is_discharged(), is_full, view }
    }

    pub fn live(&self) -> Option<Live<'_>> {
        Some(Live { node: self, view: self.view.as_ref().ok()? })
    }

    /// `action` completes "cannot ...".
    pub fn failed(&self, action: &str, error: &Error) -> Setback {
        Setback::unknown(format!("cannot {action} on pod {}: {error}", self.pod))
    }
}

impl View {
    async fn probe(address: IpAddr, login: &Login, pass: &Pass<'_>) -> Result<Self, Error> {
        let couch = connection::to_pod(address, login.clone(), pass)?;
        // One call first: several with a wrong password would lock the account.
        let welcome = couch.welcome().await?;
        let (membership, roster, admins, notes, is_in_maintenance, shard_maps, system) = try_join!(
            couch.membership(),
            couch.roster(),
            couch.admins(),
            couch.notes(),
            couch.is_in_maintenance(),
            couch.local(Method::GET, &["_dbs"]).json(&[200]),
            couch.map_revisions(&SYSTEM_DATABASES),
        )?;
        let is_set_up = system.iter().all(Option::is_some);
        Ok(Self { couch, welcome, membership, roster, admins, notes, is_in_maintenance, shard_maps, is_set_up })
    }

    pub fn is_open(&self) -> bool {
        self.notes.gate == Gate::Open
    }

    pub fn has_databases(&self) -> bool {
        self.shard_maps.doc_count > 0
    }

    pub fn lists(&self, node: &str) -> bool {
        self.membership.members.contains(node)
    }
}

impl Live<'_> {
    /// A failed call, as a phrase for the status.
    pub fn fault(self) -> impl Fn(Error) -> String {
        move |error| format!("pod {}: {error}", self.node.pod)
    }
}
