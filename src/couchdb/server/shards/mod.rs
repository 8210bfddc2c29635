//! Filling nodes, and moving shards when the cluster changes size.
//!
//! A move has four steps: its receiver is closed and put into the shard map ([`intake`]), is opened once it has caught
//! up ([`fill`]), the old copy leaves the map, and is deleted once its last writes are confirmed ([`handover`]). Where
//! each move stands is kept in CouchDB, so any pass can take it up.

mod copy;
mod fill;
mod handover;
mod intake;
mod map;
mod needs;
mod plan;
mod resize;
mod site;

use std::time::Duration;

pub use self::needs::most_copies;
use self::{
    intake::Planned,
    map::ShardMap,
    needs::Growth,
    plan::{Layout, Needs},
    roster::Resize,
    site::Site,
};
use super::{Server, cluster::Cluster, names, node::Live, roster};
use crate::engine::{Pass, Setback, cause};

/// What a step waits for, as a phrase for the status.
type Awaited = String;

/// A replication runs on a node that holds its document, and finds another only when a node comes or goes. So this
/// database is not spread, and a node that leaves keeps its copy until it stops.
const REPLICATOR: &str = "_replicator";
const NEXT_STEP: Duration = Duration::from_secs(1);

pub async fn advance(server: &Server<'_>, cluster: &Cluster, pass: &Pass<'_>) -> Result<(), Setback> {
    let Some(leader) = cluster.leader().filter(|leader| leader.view.is_set_up) else { return Ok(()) };
    if !cluster.is_resizing() && cluster.members().iter().all(|member| member.view.is_open()) {
        return Ok(());
    }
    let maps =
        leader.shard_maps().await.map_err(|why| Setback::unknown(format!("cannot read the shard maps: {why}")))?;
    let obstacle = cluster.is_shrinking().then(|| resize::obstacle(cluster, &maps)).flatten();
    let goal = if obstacle.is_some() { leader.view.roster.len().max(cluster.wanted) } else { cluster.wanted };
    let site = Site::new(server, cluster, leader, goal);

    let has_joined = cluster.staying().all(|node| leader.view.lists(&node.name));
    let is_resizing = has_joined && (cluster.resize().is_some() || cluster.is_shrinking() && obstacle.is_none());
    let (left, outcome) = match is_resizing {
        true => resize(&site, &maps, pass).await,
        false => (0, fill_all(&site, &maps, None, pass).await),
    };
    let is_blocked = site.members.len() < leader.view.roster.len() && outcome.is_err();
    if is_resizing && !is_blocked {
        pass.wake_after(NEXT_STEP);
    }
    match obstacle {
        Some(obstacle) => Err(obstacle),
        None if is_resizing => {
            let progress = progress(cluster, Some(left), outcome.err());
            Err(if leader.view.membership.has_quorum() {
                progress
            } else {
                Setback { reason: cause::QUORUM_LOST, ..progress }
            })
        }
        None if !leader.view.is_open() => outcome.map_err(|awaited| Setback::waiting("Forming", awaited)),
        // The others serve meanwhile, so the status shows only that this node does not.
        None => {
            outcome.unwrap_or_else(|awaited| tracing::info!("{awaited}"));
            Ok(())
        }
    }
}

/// The status during a change of size.
pub fn progress(cluster: &Cluster, left: Option<usize>, awaited: Option<Awaited>) -> Setback {
    let wanted = cluster.wanted;
    let (reason, mut message) = match cluster.resize() {
        Some(resize) if resize.settled < wanted => ("Rebalancing", format!("spreading the shards over {wanted} nodes")),
        _ => ("Draining", format!("shrinking to {wanted} nodes")),
    };
    message.extend(left.filter(|left| *left > 0).map(|left| format!(", with {left} shard copies left to move")));
    message.extend(awaited.map(|awaited| format!("; {awaited}")));
    Setback::waiting(reason, message)
}

/// Returns the number of moves that remain, and the first thing that they wait for.
async fn resize(site: &Site<'_>, maps: &[ShardMap], pass: &Pass<'_>) -> (usize, Result<(), Awaited>) {
    let resize = match resize::announce(site).await {
        Ok(resize) => resize,
        Err(awaited) => return (0, Err(awaited)),
    };
    let planned = plan_all(site, resize, maps, pass);
    let left = planned.iter().map(|(_, moves)| moves.len()).chain(maps.iter().map(|map| map.moves.len())).sum();

    let receiver = intake::choose(site, maps, &planned);
    let mut outcome = match receiver.clone() {
        Ok(Some(receiver)) => intake::begin(site, receiver, maps, &planned, pass).await,
        other => other.map(drop),
    };
    let receiver = receiver.ok().flatten();
    outcome = outcome.and(fill_all(site, maps, receiver, pass).await);
    outcome = outcome.and(handover::advance(site, maps).await);

    if outcome.is_ok() && receiver.is_none() && maps.iter().all(|map| map.moves.is_empty()) {
        // A node that is away is left out of the plan, so a growing cluster is not done until it is back.
        let away = site.cluster.staying().find(|node| resize.settled < site.goal && !site.serves(&node.name));
        let stuck = planned.iter().find_map(|(map, moves)| Some((*map, moves.first()?)));
        outcome = match (stuck, away) {
            (Some((_, step)), _) if !site.serves(&step.to) => Err(site.absence(&step.to)),
            (Some((map, step)), _) => {
                Err(intake::hindrance(site, map, &step.to).unwrap_or_else(|| "choosing the next receiver".into()))
            }
            (None, Some(node)) => Err(site.absence(&node.name)),
            (None, None) => resize::conclude(site, pass).await,
        };
    }
    (left, outcome)
}

fn plan_all<'m>(site: &Site, resize: Resize, maps: &'m [ShardMap], pass: &Pass) -> Vec<Planned<'m>> {
    let staying: Vec<_> = (0..site.goal).map(|ordinal| names::nth_node(site.server, ordinal)).collect();
    let is_away = |node: &&String| site.member(node).is_none_or(|it| it.view.is_open() && it.view.is_in_maintenance);
    let listed = site.leader.view.roster.iter().map(|entry| &entry.node);
    let layout = Layout {
        newcomers: staying.iter().skip(resize.settled).cloned().collect(),
        away: staying.iter().chain(listed).filter(is_away).cloned().collect(),
        staying,
    };
    let growth = (resize.settled < site.goal).then(|| Growth::new(site.server, resize, pass));
    let needs = |map| growth.as_ref().map_or(Needs { copies: 0, is_spread: false }, |growth| growth.needs(map));
    let plans = maps.iter().filter(|map| !map.is_half_split()).map(|map| (map, plan::plan(map, needs(map), &layout)));
    plans.filter(|(_, moves)| !moves.is_empty()).collect()
}

/// Fills the closed nodes, but for one that is still being given copies.
async fn fill_all(site: &Site<'_>, maps: &[ShardMap], but: Option<Live<'_>>, pass: &Pass<'_>) -> Result<(), Awaited> {
    let mut outcome = Ok(());
    for member in &site.members {
        let name = &member.node.name;
        let is_drained = || site.is_leaving(name) && maps.iter().all(|map| map.ranges_on(name).is_empty());
        if member.view.is_open() || but.is_some_and(|receiver| receiver.node.name == *name) || is_drained() {
            continue;
        }
        let filled = fill::fill(site, *member, maps).await;
        if filled.is_ok() {
            pass.wake_after(NEXT_STEP);
        }
        outcome = outcome.and(filled);
    }
    outcome
}
