//! A Storage's status.

use std::cmp::Reverse;

use plimsoll_crds::{excerpt, ydb::storage::StorageFacts};

use super::{INITIALIZED, Object, Observed, builder, init::Stage};
use crate::{
    engine::{Assessment, Pass, Serving, Setback, children::Resource, dial::DEADLINE},
    ydb::{
        client::{Client, Error, messages},
        session,
        state::{self, Health, Progress, State, milestone},
    },
};

const MOST_ISSUES: usize = 10;

/// What SelfCheck says.
pub struct Verdict {
    result: i32,
    /// The gravest first.
    issues: Vec<String>,
}

impl Verdict {
    pub async fn ask(client: &Client) -> Result<Self, Error> {
        // Left to itself, YDB waits 20 s for a node that hangs before it says what it knows.
        let timeout = messages::Duration { seconds: DEADLINE.as_secs().cast_signed() - 1 };
        let params = messages::Params { operation_timeout: Some(timeout), ..Default::default() };
        let reply = client.call(messages::SelfCheck { operation_params: Some(params) }).await?;
        // Sorted, so that the same issues in another order are no news.
        let mut log: Vec<_> = reply.issue_log.iter().map(|it| (Reverse(it.status), excerpt(&it.message))).collect();
        log.sort();
        log.dedup();
        let issues = log.into_iter().take(MOST_ISSUES).map(|(_, issue)| issue).collect();
        Ok(Self { result: reply.self_check_result, issues })
    }

    fn name(&self) -> &'static str {
        match self.result {
            messages::GOOD => "GOOD",
            messages::DEGRADED => "DEGRADED",
            messages::MAINTENANCE_REQUIRED => "MAINTENANCE_REQUIRED",
            messages::EMERGENCY => "EMERGENCY",
            _ => "UNSPECIFIED",
        }
    }

    fn describe(&self) -> String {
        let issues = if self.issues.is_empty() { String::new() } else { format!(": {}", self.issues.join("; ")) };
        format!("SelfCheck says {}{issues}", self.name())
    }
}

fn health(storage: &Object, observed: &Observed, pass: &Pass) -> Health {
    let Observed { fleet, init, .. } = observed;
    let (job, is_starting) = (&init.job, !fleet.is_settled());
    let starting = || Setback::waiting("PodsPending", fleet.describe());
    if storage.spec.common.is_paused() {
        return Err(state::paused());
    }
    match (init.stage, &observed.client) {
        (Stage::Done | Stage::Skipped, _) => {}
        // A cluster that grows goes on serving while its nodes restart.
        (Stage::NotYet, _) if is_starting && init.has_ever_run() => {}
        (Stage::NotYet, _) if is_starting => return Err(starting()),
        (Stage::NotYet, Err(error)) => return Err(session::setback("log in", error)),
        (Stage::Failed(_), _) => {
            let message = format!("Job {job} has failed, and runs again in a minute; see `kubectl logs job/{job}`");
            return Err(Setback::stalled("InitFailed", message));
        }
        _ => {
            let pods = pass.children(Resource::Pod).filter(|pod| pod.name.starts_with(job));
            let trouble = pods.filter_map(|pod| pod.facts.pod()?.trouble.as_ref()).min();
            let trouble = trouble.map(|trouble| format!("; its pod: {trouble}")).unwrap_or_default();
            return Err(Setback::waiting("Initializing", format!("Job {job} is initialising blob storage{trouble}")));
        }
    }
    let verdict = match &observed.verdict {
        Some(Ok(verdict)) => verdict,
        Some(Err(error)) if !fleet.addresses.is_empty() => return Err(session::setback("run SelfCheck", error)),
        _ => return Err(starting()),
    };
    let message = format!("{}; {}", verdict.describe(), fleet.describe());
    match verdict.result {
        messages::GOOD => Ok(Serving { message, is_degraded: !fleet.is_whole() }),
        messages::DEGRADED | messages::MAINTENANCE_REQUIRED => Ok(Serving { message, is_degraded: true }),
        _ => Err(Setback::waiting("Unhealthy", message)),
    }
}

fn state(storage: &Object, observed: &Observed, health: &Health, pass: &Pass) -> State {
    let progress = Progress {
        is_paused: storage.spec.common.is_paused(),
        has_inputs: observed.inputs.is_some(),
        fleet: &observed.fleet,
        is_initialized: observed.init.is_done(),
        health,
    };
    State::of(&progress, pass)
}

fn verdict(observed: &Observed) -> Option<&Verdict> {
    observed.verdict.as_ref()?.as_ref().ok()
}

pub async fn announce(storage: &Object<'_>, observed: &Observed, pass: &Pass<'_>) {
    state(storage, observed, &health(storage, observed, pass), pass).announce(pass).await;
    let before = pass.previous_facts::<StorageFacts>().health;
    match verdict(observed).filter(|verdict| before.as_deref() != Some(verdict.name())) {
        Some(good) if good.result == messages::GOOD => pass.announce("SelfCheck", &good.describe()).await,
        Some(other) => pass.warn("SelfCheck", &other.describe()).await,
        None => {}
    }
}

pub fn assess(storage: &Object, observed: &Observed, pass: &Pass) -> Assessment<StorageFacts> {
    let health = health(storage, observed, pass);
    let is_initialized = observed.init.has_ever_run();
    let initialized = match observed.init.stage {
        Stage::Skipped => "an annotation skips the initialisation",
        _ if is_initialized => "blob storage is initialised",
        _ => "blob storage is not initialised yet",
    };
    Assessment {
        facts: StorageFacts {
            state: Some(state(storage, observed, &health, pass).name()),
            ready: Some(observed.fleet.ratio()),
            health: verdict(observed).map(|verdict| verdict.name().into()),
            issues: verdict(observed).map(|verdict| verdict.issues.clone()).filter(|issues| !issues.is_empty()),
            endpoint: Some(builder(storage).endpoint(storage.name(), storage.spec.common.services())),
        },
        milestones: vec![
            milestone(INITIALIZED, is_initialized, initialized),
            milestone("StorageReady", health.is_ok(), state::message(&health)),
        ],
        health,
    }
}
