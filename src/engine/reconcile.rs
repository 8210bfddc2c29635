//! What every pass does, whatever the kind: deletion, the status write, its event, and the next pass's time.

use std::time::Duration;

use k8s_openapi::jiff::Timestamp;
use plimsoll_crds::status::{READY, STALLED, SUSPENDED, Status};
use serde_json::json;

use super::{Controller, Failure, Pass, Setback, children::Resource, events::Tone, status::Report};

/// Far beyond the sum of a healthy pass's calls, each of which has a deadline of its own.
const PASS_DEADLINE: Duration = Duration::from_mins(2);
const FIRST_RETRY: Duration = Duration::from_millis(200);
/// A database's progress sends no watch event, so it is probed at least this often.
const SLOWEST_PROBE: Duration = Duration::from_secs(5);

pub(super) struct Outcome {
    /// `None` once the object is gone.
    pub next_pass: Option<Duration>,
    /// Passes in a row that ended short of Ready with nothing new to say.
    pub attempts: u32,
    pub result: &'static str,
}

pub(super) async fn reconcile(controller: &dyn Controller, pass: &Pass<'_>, attempts: u32) -> Outcome {
    let steps = async {
        if pass.object.metadata.deletion_timestamp.is_some() {
            return finalize(controller, pass).await.err().map(|setback| Report::of(Err(setback), &pass.previous));
        }
        // A terminating namespace may delete the children first. It would refuse new ones, and this object is next.
        if pass.has_lost_child() && is_namespace_terminating(pass).await == Ok(true) {
            return None;
        }
        Some(controller.converge(pass).await)
    };
    let timed_out = |_| Some(Report::timed_out(&pass.previous));
    let Some(report) = tokio::time::timeout(PASS_DEADLINE, steps).await.unwrap_or_else(timed_out) else {
        return Outcome { next_pass: None, attempts: 0, result: "deleted" };
    };

    let status = report.to_status(&pass.previous, pass.object.metadata.generation.unwrap_or(0), Timestamp::now());
    let is_news = status != pass.previous;
    let mut is_outdated = pass.state.lock().is_outdated;
    if is_news && !is_outdated {
        if let Err(setback) = pass.write_status(json!(status)).await {
            is_outdated = true;
            if !pass.state.lock().is_outdated {
                tracing::warn!("{}", setback.message);
            }
        } else {
            announce(pass, &status).await;
        }
    }
    let attempts = if is_news && !is_outdated { 0 } else { attempts.saturating_add(1) };
    let backoff = FIRST_RETRY.saturating_mul(2u32.saturating_pow(attempts)).min(report.interval);
    if is_outdated {
        return Outcome { next_pass: Some(backoff), attempts, result: "retrying" };
    }
    pass.context.settings.metrics.set_state(&pass.owner, &status);
    let (next_pass, result) = match &report.health {
        Ok(serving) if serving.is_degraded => (backoff.min(SLOWEST_PROBE), "degraded"),
        Ok(_) => return Outcome { next_pass: Some(report.interval), attempts: 0, result: "ready" },
        Err(setback) => {
            let (pause, result) = match setback.failure {
                Failure::Waiting if pass.state.lock().is_all_watched => (report.interval, "waiting"),
                Failure::Waiting => (backoff.min(SLOWEST_PROBE), "waiting"),
                Failure::Unknown => (backoff, "retrying"),
                Failure::Stalled | Failure::Rejected => (backoff, "stalled"),
            };
            (setback.retry_after.unwrap_or(pause), result)
        }
    };
    Outcome { next_pass: Some(next_pass), attempts, result }
}

/// Runs on stalled and suspended objects too.
async fn finalize(controller: &dyn Controller, pass: &Pass<'_>) -> Result<(), Setback> {
    if !pass.has_finalizer() {
        return Ok(());
    }
    // A terminating namespace removes everything by itself, and refuses much of what a clean-up would do.
    if !is_namespace_terminating(pass).await? {
        controller.release(pass).await?;
    } else if let Some(remains) = controller.left_behind(pass) {
        tracing::warn!("the namespace is terminating, so this is not cleaned up: {remains}");
    }
    pass.set_finalizer(false).await
}

async fn is_namespace_terminating(pass: &Pass<'_>) -> Result<bool, Setback> {
    pass.is_gone(Resource::Namespace, &pass.owner.namespace).await
}

async fn announce(pass: &Pass<'_>, status: &Status) {
    let before = &pass.previous;
    match (before.is_true(SUSPENDED), status.is_true(SUSPENDED)) {
        (false, true) => pass.announce("Suspended", "Plimsoll has stopped changing this object").await,
        (true, false) => pass.announce("Resumed", "Plimsoll is changing this object again").await,
        _ => {}
    }
    let Some(ready) = status.condition(READY) else { return };
    if before.condition(READY).is_none_or(|before| before.reason != ready.reason) {
        // Trouble that came with no change to the spec is a warning; a rollout is not.
        let came_unasked = before.is_true(READY) && before.observed_generation == status.observed_generation;
        let is_trouble = status.is_true(STALLED) || came_unasked && ready.reason != "Serving";
        pass.event(if is_trouble { Tone::Warning } else { Tone::Normal }, &ready.reason, &ready.message).await;
    }
}
