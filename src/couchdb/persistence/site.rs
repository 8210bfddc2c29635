//! Observing a site: a store for each Node, and which of them leads.

use std::time::SystemTime;

use plimsoll_crds::common::Quantity;

use super::{
    Persistence, build,
    election::{self, Candidate, Leadership, State},
    leader, names,
    nodes::{self, Node},
    part::{Part, Parts},
    rollout::{self, Member},
};
use crate::{
    couchdb::server::client_port,
    engine::{Pass, Setback},
};

pub struct Site {
    pub stores: Vec<Store>,
    /// `None` if there is no store.
    pub leadership: Option<Leadership>,
    /// The leader's Service offers what the leader runs, which during a rollout is not the template.
    leader_has_tls: bool,
}

pub struct Store {
    pub node: Node,
    pub name: String,
    pub server: Part,
    /// The server exists, and differs from the template.
    pub is_outdated: bool,
    /// The server is left as it is, until its turn in a rollout.
    pub is_held: bool,
    /// The users, databases, indexes and design documents.
    pub contents: Vec<Part>,
    pub replications: Vec<Part>,
}

impl Site {
    pub async fn observe(persistence: &Persistence<'_>, pass: &Pass<'_>) -> Result<Self, Setback> {
        let (nodes, parts) = (nodes::matching(persistence, pass).await?, Parts(Some(pass)));
        let stores: Vec<_> = nodes.into_iter().map(|node| Store::new(persistence, node, parts)).collect();
        let last = leader::recall(persistence, &stores, pass).await?;
        let (patience, now) = (persistence.spec.failover_after().unwrap_or_default(), SystemTime::now());
        let leadership = match last {
            Some(last) if pass.is_suspended() => Some(last),
            last => election::elect(&Vec::from_iter(stores.iter().map(Store::candidate)), last.as_ref(), patience, now),
        };
        if let Some(failing_for) = leadership.as_ref().and_then(|it| now.duration_since(it.failing_since?).ok())
            && let Some(rest) = patience.checked_sub(failing_for)
        {
            pass.wake_after(rest);
        }
        let mut site = Self::led(persistence, stores, leadership, parts);
        site.plan_rollout(pass);
        if let Some(has_tls) = site.leader().and_then(|leader| leader::has_tls(leader, pass)) {
            site.leader_has_tls = has_tls;
        }
        Ok(site)
    }

    /// A leader and a follower, which between them have every kind of child.
    pub fn imagine(persistence: &Persistence) -> Self {
        let node = |name: &str| Node { name: name.into(), memory: Quantity::default(), is_ready: true };
        let stores = ["node-1", "node-2"].map(|name| Store::new(persistence, node(name), Parts(None)));
        Self::led(persistence, stores.into(), Some(Leadership::of("node-1")), Parts(None))
    }

    fn led(persistence: &Persistence, mut stores: Vec<Store>, leadership: Option<Leadership>, parts: Parts) -> Self {
        if let Some(leadership) = &leadership {
            let leader = names::store(persistence.name(), &leadership.node);
            for store in &mut stores {
                store.replications = build::replications(persistence, &store.name, &leader, parts);
            }
        }
        let leader_has_tls = persistence.spec.template.as_ref().is_some_and(|template| template.tls.is_some());
        Self { stores, leadership, leader_has_tls }
    }

    fn plan_rollout(&mut self, pass: &Pass) {
        for store in &mut self.stores {
            let server = pass.adopt(store.server.manifest.clone());
            store.is_outdated = pass.child(server.resource, &server.name).is_some() && !pass.is_current(&server);
        }
        let member = |store: &Store| Member {
            // A server that has not seen its new spec may be about to restart.
            state: if store.is_unconfirmed() { State::Starting } else { store.state() },
            is_outdated: store.is_outdated,
            leads: self.leads(store),
        };
        let held = rollout::held(&Vec::from_iter(self.stores.iter().map(member)));
        self.stores.iter_mut().zip(held).for_each(|(store, is_held)| store.is_held = is_held);
    }

    pub fn leads(&self, store: &Store) -> bool {
        self.leadership.as_ref().is_some_and(|leadership| leadership.node == store.node.name)
    }

    /// The scheme and port of the leader's Service.
    pub fn leader_port(&self) -> (&'static str, u16) {
        client_port(self.leader_has_tls)
    }

    pub fn leader(&self) -> Option<&Store> {
        self.stores.iter().find(|store| self.leads(store))
    }
}

impl Store {
    fn new(persistence: &Persistence, node: Node, parts: Parts) -> Self {
        let name = names::store(persistence.name(), &node.name);
        Self {
            server: build::server(persistence, &name, &node.name, parts),
            contents: build::contents(persistence, &name, parts),
            replications: Vec::new(),
            is_outdated: false,
            is_held: false,
            node,
            name,
        }
    }

    /// A Node's own operator dies with it, and leaves its objects saying Ready. So the Node is believed first.
    pub fn state(&self) -> State {
        if !self.node.is_ready {
            State::NodeDown
        } else if !self.server.is_up {
            State::Starting
        } else if self.contents.iter().any(|part| !part.is_up) {
            State::Serving
        } else {
            State::Complete
        }
    }

    pub fn serves(&self) -> bool {
        self.state() >= State::Serving
    }

    /// It serves, and has yet to report on its server's present spec.
    pub fn is_unconfirmed(&self) -> bool {
        self.serves() && self.server.fault.is_some()
    }

    fn candidate(&self) -> Candidate<'_> {
        Candidate { node: &self.node.name, memory: self.node.memory, state: self.state() }
    }
}
