//! What a pass learns, and the steps that it decides on.

use std::{collections::BTreeSet, time::Duration};

use k8s_openapi::jiff::Timestamp;
use plimsoll_crds::{Kind, common::Interval};

use super::{
    Nfs, build,
    job::{self, Progress},
    ledger::{Ledger, State},
    names,
    plan::{self, Plan},
    roll,
    servers::{self, Servers},
};
use crate::{
    ceph::{connection::Connection, rook},
    engine::{Pass, Setback, children::Resource},
};

#[derive(Default)]
pub struct Observed {
    pub connection: Option<Connection>,
    /// With this pass's entries in the ledger.
    pub state: Option<State>,
    pub servers: Servers,
    pub job: JobStep,
    /// How far the ledger's Job has come, until it ends.
    pub progress: Option<Progress>,
    /// The servers whose children stay as they are for now, or stay absent.
    pub held: BTreeSet<char>,
    /// Whether the servers beyond `active` may stop.
    pub may_shrink: bool,
    /// Whether the servers keep the monitors that they have, since no Job has reached those in the spec.
    pub keeps_monitors: bool,
}

/// What becomes of the ledger's Job in this pass.
#[derive(Default)]
pub enum JobStep {
    #[default]
    None,
    Start(Box<Plan>),
    Keep,
}

impl Observed {
    pub async fn read(nfs: &Nfs<'_>, pass: &Pass<'_>) -> Self {
        let connection = pass.tolerate(connect(nfs, pass).await);
        let unready = connection.as_ref().and_then(|connection| connection.unready.clone());
        let may_change = connection.is_some() && unready.is_none();
        unready.into_iter().for_each(|setback| pass.note(setback));
        let state = pass.tolerate(State::read(nfs, pass).await.and_then(|state| state.map_or_else(State::new, Ok)));
        let owner = pass.tolerate(job::owner(pass).await);

        let earlier = state.as_ref().map(|state| state.ledger.export_ids.clone()).unwrap_or_default();
        let ids = plan::export_ids(nfs.spec.exports(), &earlier);
        let exports: Vec<_> = plan::numbered(nfs.spec.exports(), &ids).map(|(id, it)| (id, it.pseudo())).collect();
        let servers = servers::observe(nfs, &exports, pass).await;

        let mut observed = Self { servers, ..Self::default() };
        if let (Some(connection), Some(mut state), Some(owner)) = (&connection, state.clone(), owner) {
            state.ledger.pass_to(&owner);
            let members = members(nfs, &observed.servers, &state.ledger);
            let plan = Plan::new(nfs, connection, &owner, &state.seed, members, ids);
            let is_joined = observed.advance(nfs, &mut state.ledger, plan, may_change, pass);
            observed.may_shrink = is_joined;
            let is_current = |server| pass.is_current(&pass.adopt(build::deployment(nfs, connection, &state, server)));
            let wanted: Vec<_> = names::wanted(nfs).collect();
            observed.held = roll::held(&wanted, &observed.servers, &state.ledger.members, is_joined, is_current);
            observed.state = Some(state);
        } else {
            observed.held = names::wanted(nfs).collect();
            observed.state = state;
        }
        let has_monitors = pass.child(Resource::ConfigMap, &names::child(nfs, "ceph")).is_some();
        let keeps_monitors = nfs.spec.cluster.is_some() && has_monitors && !observed.may_shrink;
        Self { connection, keeps_monitors, ..observed }
    }

    /// Moves the ledger on by one step. Returns whether Ceph is ready for the plan's servers.
    fn advance(&mut self, nfs: &Nfs, ledger: &mut Ledger, plan: Plan, may_change: bool, pass: &Pass) -> bool {
        let (stored, now) = (ledger.clone(), Timestamp::now().as_second());
        let is_starting = self.servers.values().any(|server| server.has_pod && server.answer.is_err());
        let progress = ledger.ended.is_none().then(|| Progress::of(&ledger.job, pass));
        ledger.has_claimed |= !self.servers.is_empty();
        let is_planned = ledger.plan == plan.fingerprint;
        match &progress {
            Some(Progress::Ended(report)) => {
                ledger.end(report, now);
                ledger.is_unheard |= is_starting;
            }
            // A Job that has begun is left to end, so that its report is not lost.
            Some(Progress::Running) => {}
            _ if !may_change => {}
            _ if !is_planned || progress.is_none() && self.is_retry_due(nfs, ledger, now, pass) => {
                ledger.start(nfs, &plan);
                ledger.is_unheard = is_starting;
            }
            _ => {}
        }
        let is_joined = may_change && is_planned && ledger.has_joined;
        if ledger.ended.is_none() {
            let is_written_down = stored.job == ledger.job;
            self.progress = progress.filter(|_| is_written_down).or(Some(Progress::Pending(None)));
            if pass.child(Resource::Job, &ledger.job).is_some() {
                self.job = JobStep::Keep;
            } else if may_change && is_written_down && is_planned && !job::has_rival(&ledger.job, pass) {
                self.job = JobStep::Start(plan.into());
            }
        } else if !is_planned {
            self.progress = Some(Progress::Pending(None));
        }
        is_joined
    }

    /// A Job makes Ganesha read the exports again, which mends one whose directory has been created since.
    fn is_retry_due(&self, nfs: &Nfs, ledger: &mut Ledger, now: i64, pass: &Pass) -> bool {
        let all_answer = self.servers.values().all(|server| server.answer.is_ok());
        let lacks_export =
            self.servers.values().flat_map(|server| &server.answer).any(|served| served.contains(&false));
        if ledger.fault.is_none() && !lacks_export {
            if all_answer && !self.servers.is_empty() {
                ledger.retries = 0;
            }
            return ledger.is_unheard && all_answer;
        }
        let interval = nfs.spec.interval().and_then(Interval::duration).unwrap_or(Duration::from_mins(1));
        let pause = ledger.pause(now, interval);
        if !pause.is_zero() {
            pass.wake_after(pause);
        }
        pause.is_zero()
    }
}

async fn connect(nfs: &Nfs<'_>, pass: &Pass<'_>) -> Result<Connection, Setback> {
    if nfs.spec.kerberos().is_some() && names::kerberos_host(nfs).len() > 63 {
        let message = "with Kerberos the host name is <namespace>-<name>, which may have 63 characters; shorten one";
        return Err(Setback::stalled("NameTooLong", message));
    }
    if let Some(cluster) = &nfs.spec.cluster {
        return Connection::direct(cluster, pass).await;
    }
    if rook::has_namesake(pass).await? {
        let message = format!(
            "Rook's CephNFS {} uses the same RADOS namespace; cut over as docs/moving-from-operators.md says, or \
             rename this one",
            nfs.name()
        );
        return Err(Setback::stalled("NamespaceInUse", message));
    }
    rook::CephCluster::find(pass).await??.connect(pass).await
}

/// A server stays a member for as long as it could run. Those that leave do so together.
fn members(nfs: &Nfs, servers: &Servers, ledger: &Ledger) -> BTreeSet<char> {
    let mut members: BTreeSet<_> = names::wanted(nfs).collect();
    if servers.keys().any(|server| !members.contains(server)) {
        members.extend(servers.keys().chain(&ledger.members));
    }
    members
}
