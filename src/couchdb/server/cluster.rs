//! Observing a cluster that Plimsoll runs.

use futures::future::{join_all, join3};
use plimsoll_crds::couchdb::server::{MostCopies, runtime_secret_name};

use super::{
    Server,
    admins::{self, Admins},
    identity::Identity,
    node::{Live, Node},
    roster::Resize,
    shards,
    tls::Transport,
};
use crate::engine::{Milestone, Pass, Setback, children::Resource, workload::Members};

#[derive(Default)]
pub struct Cluster {
    /// The number of nodes to run. One that may hold data runs until it has been drained, whatever the spec says.
    pub size: usize,
    /// The number of nodes to end up with.
    pub wanted: usize,
    pub identity: Option<Identity>,
    pub admins: Option<Admins>,
    /// Tells of an admin's password that was lost of late.
    pub regeneration: Option<Milestone>,
    /// `None` if it is not known.
    pub transport: Option<Transport>,
    /// Whether the Secret that the pods mount exists already.
    pub has_runtime_secret: bool,
    /// By ordinal.
    pub nodes: Vec<Node>,
    pub most_copies: Option<MostCopies>,
}

impl Cluster {
    pub async fn observe(server: &Server<'_>, pass: &Pass<'_>) -> Self {
        let credentials = server.spec.credentials().cloned().unwrap_or_default();
        let has_runtime_secret = pass.child(Resource::Secret, &runtime_secret_name(server.name())).is_some();
        let secret = pass.credentials(&credentials, "admin", has_runtime_secret);
        let (identity, secret, transport) =
            join3(Identity::observe(server, pass), secret, Transport::observe(server, pass)).await;
        let (identity, secret) = (pass.tolerate(identity), pass.tolerate(secret));
        let user = secret.as_ref().and_then(|secret| pass.tolerate(admins::user_login(&credentials, secret)));
        let transport = pass.tolerate(transport).or_else(|| Transport::last_applied(pass));

        let members = Members::new(pass, server.name());
        let with_data = members.volumes().map(|(ordinal, _)| ordinal + 1).max().unwrap_or(0);
        let wanted = pass.tolerate(size_to_reach(server, with_data, pass)).unwrap_or(with_data);
        let size = wanted.max(with_data);
        let login = identity.as_ref().map(admins::operator_login);
        let members = members.first(size);
        let mut cluster = Self {
            size,
            wanted,
            admins: identity.as_ref().zip(user).map(|(identity, user)| admins::hashes(identity, &user)),
            regeneration: secret.and_then(|secret| secret.regeneration()),
            identity,
            transport,
            has_runtime_secret,
            nodes: join_all(members.iter().map(|member| Node::observe(server, member, login.as_ref(), pass))).await,
            most_copies: None,
        };
        cluster.most_copies = shards::most_copies(&cluster, pass).await;
        cluster
    }

    pub fn imagine(server: &Server) -> Self {
        Self {
            size: spec_size(server),
            wanted: spec_size(server),
            identity: Some(Identity::imagine(server)),
            admins: Some(Admins::new()),
            transport: Some(Transport::imagine(server)),
            ..Self::default()
        }
    }

    pub fn live(&self) -> impl DoubleEndedIterator<Item = Live<'_>> {
        self.nodes.iter().filter_map(Node::live)
    }

    pub fn staying(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().take(self.wanted)
    }

    /// The node to believe, and to make changes through. One on a blank volume thinks that it is alone, and one on a
    /// drained volume remembers members that have left.
    pub fn leader(&self) -> Option<Live<'_>> {
        self.live()
            .rev()
            .max_by_key(|Live { view, .. }| (view.is_open(), view.membership.members.len(), view.is_set_up))
    }

    /// The members that answer.
    pub fn members(&self) -> Vec<Live<'_>> {
        let leader = self.leader();
        self.live().filter(|live| leader.is_some_and(|leader| leader.view.lists(&live.node.name))).collect()
    }

    /// The change of size that is under way, as far as any member knows.
    pub fn resize(&self) -> Option<Resize> {
        self.members().iter().flat_map(|member| &member.view.roster).find_map(|entry| entry.resize)
    }

    pub fn is_shrinking(&self) -> bool {
        self.size > self.wanted || self.leader().is_some_and(|leader| leader.view.roster.len() > self.wanted)
    }

    pub fn is_resizing(&self) -> bool {
        self.is_shrinking() || self.resize().is_some()
    }

    /// Whether every other node answers and reaches all of its members, this one aside.
    pub fn can_spare(&self, pod: &str) -> bool {
        let (spared, others): (Vec<_>, Vec<_>) = self.nodes.iter().partition(|node| node.pod == pod);
        let is_spared = |name: &String| spared.iter().any(|node| node.name == *name);
        others.iter().all(|node| {
            node.view.as_ref().is_ok_and(|view| {
                view.is_open() && view.membership.members.difference(&view.membership.connected).all(is_spared)
            })
        })
    }
}

pub fn spec_size(server: &Server) -> usize {
    server.spec.nodes().try_into().unwrap_or(1)
}

fn size_to_reach(server: &Server, with_data: usize, pass: &Pass) -> Result<usize, Setback> {
    let wanted = spec_size(server);
    let remedy = match (pass.previous.accepted_spec.is_some(), server.spec.auto_finish()) {
        _ if wanted >= with_data => return Ok(wanted),
        (true, true) => return Ok(wanted),
        // A new object that omits the count asks for one node, and must not drain the data that it finds.
        (false, _) => "and lower it once the server is Ready",
        (true, false) => "since no shard is moved without spec.cluster.autoFinish",
    };
    let message = format!(
        "spec.cluster.nodes is {wanted}, but {with_data} nodes hold data, and all keep running; write {with_data}, \
         {remedy}"
    );
    Err(Setback::rejected("ContradictsData", message))
}
