//! The one function from a pass's outcome to conditions, as kstatus reads them.

use std::time::Duration;

use k8s_openapi::{
    apimachinery::pkg::apis::meta::v1::{Condition, Time},
    jiff::Timestamp,
};
use plimsoll_crds::status::{DEGRADED, InventoryEntry, READY, RECONCILING, STALLED, SUSPENDED, Status};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Failure, Pass, Setback, children::Manifest};

/// Messages may quote the scheduler or the kubelet, which set no limit.
const LONGEST_MESSAGE: usize = 16 * 1024;

/// A system's view of its health.
pub struct Assessment<Facts> {
    pub health: Result<Serving, Setback>,
    pub facts: Facts,
    pub milestones: Vec<Milestone>,
}

impl<Facts> Assessment<Facts> {
    pub fn serving(message: impl Into<String>, facts: Facts) -> Self {
        Self { health: Ok(Serving { message: message.into(), is_degraded: false }), facts, milestones: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub struct Serving {
    pub message: String,
    /// Whether members are missing, which the message then names.
    pub is_degraded: bool,
}

/// A condition of a kind's own.
#[derive(Clone, Debug)]
pub struct Milestone {
    pub kind: &'static str,
    pub is_met: bool,
    pub reason: &'static str,
    pub message: String,
}

pub struct Report {
    pub health: Result<Serving, Setback>,
    pub milestones: Vec<Milestone>,
    /// Whether the last pass's own conditions stand, since this one did not get as far.
    is_cut_short: bool,
    pub facts: Map<String, Value>,
    pub inventory: Vec<InventoryEntry>,
    pub accepted_spec: Option<String>,
    pub is_suspended: bool,
    pub interval: Duration,
}

impl Report {
    /// The report of a pass that learnt nothing else.
    pub(super) fn of(health: Result<Serving, Setback>, previous: &Status) -> Self {
        Self {
            health,
            milestones: Vec::new(),
            is_cut_short: false,
            facts: Map::new(),
            inventory: previous.inventory.clone(),
            accepted_spec: previous.accepted_spec.clone(),
            is_suspended: false,
            interval: Duration::from_mins(1),
        }
    }

    /// Some facts are all that a kind remembers of its earlier steps, so they must outlast such a pass.
    pub(super) fn timed_out(previous: &Status) -> Self {
        Self {
            is_cut_short: true,
            facts: previous.facts.clone(),
            ..Self::of(Err(Setback::unknown("the last pass ran out of time")), previous)
        }
    }

    /// The most pressing setback of the pass, if there is one, overrules the system's view.
    pub(super) fn assessed(assessment: Assessment<impl Serialize>, applied: Vec<&Manifest>, pass: &Pass) -> Self {
        let health = assessment.health.inspect_err(|setback| pass.note(setback.clone()));
        Self {
            milestones: assessment.milestones,
            facts: if let Value::Object(facts) = json!(assessment.facts) { facts } else { Map::new() },
            inventory: pass.inventory(applied.into_iter()),
            ..Self::of(pass.setback().map_or(health, Err), &pass.previous)
        }
    }

    pub(super) fn to_status(&self, previous: &Status, generation: i64, now: Timestamp) -> Status {
        let mut conditions = Vec::new();
        let mut set = |kind: &str, status: &str, reason: &str, message: &str| {
            let unchanged = previous.condition(kind).filter(|before| before.status == status);
            conditions.push(Condition {
                type_: kind.into(),
                status: status.into(),
                reason: reason.into(),
                message: message[..message.floor_char_boundary(LONGEST_MESSAGE)].into(),
                observed_generation: Some(generation),
                last_transition_time: unchanged.map_or(Time(now), |before| before.last_transition_time.clone()),
            });
        };
        match &self.health {
            Ok(Serving { message, is_degraded: false }) => set(READY, "True", "Serving", message),
            Ok(Serving { message, is_degraded: true }) => {
                set(READY, "True", "MembersMissing", message);
                set(DEGRADED, "True", "MembersMissing", message);
            }
            Err(Setback { failure, reason, message, .. }) => {
                set(READY, if *failure == Failure::Unknown { "Unknown" } else { "False" }, reason, message);
                set(if *failure >= Failure::Stalled { STALLED } else { RECONCILING }, "True", reason, message);
            }
        }
        if self.is_suspended {
            set(SUSPENDED, "True", "Suspended", "Plimsoll changes nothing until the object is resumed");
        }
        for milestone in &self.milestones {
            set(milestone.kind, if milestone.is_met { "True" } else { "False" }, milestone.reason, &milestone.message);
        }
        let is_health = |condition: &Condition| [READY, RECONCILING, STALLED, DEGRADED].contains(&&*condition.type_);
        conditions.extend(previous.conditions.iter().filter(|it| self.is_cut_short && !is_health(it)).cloned());
        Status {
            observed_generation: generation,
            conditions,
            inventory: self.inventory.clone(),
            accepted_spec: self.accepted_spec.clone(),
            facts: self.facts.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcomes() -> Vec<Report> {
        let setbacks = [Setback::waiting("A", "a"), Setback::unknown("b"), Setback::stalled("C", "c")];
        let serving = [true, false].map(|is_degraded| Ok(Serving { message: "up".into(), is_degraded }));
        setbacks.map(Err).into_iter().chain(serving).map(|health| Report::of(health, &Status::default())).collect()
    }

    #[test]
    fn exactly_one_of_ready_reconciling_and_stalled_is_true() {
        for report in outcomes() {
            let status = report.to_status(&Status::default(), 4, Timestamp::UNIX_EPOCH);
            assert_eq!([READY, RECONCILING, STALLED].iter().filter(|kind| status.is_true(kind)).count(), 1);
            assert!(status.condition(READY).is_some());
            assert_eq!(status.observed_generation, 4);
        }
    }

    #[test]
    fn a_pass_that_runs_out_of_time_changes_only_the_health() {
        let mut report = Report::of(Err(Setback::stalled("C", "c")), &Status::default());
        report.facts.insert("uuid".into(), "1".into());
        report.milestones.push(Milestone { kind: "Formed", is_met: true, reason: "Joined", message: "all".into() });
        let before = report.to_status(&Status::default(), 1, Timestamp::UNIX_EPOCH);
        let after = Report::timed_out(&before).to_status(&before, 1, Timestamp::MAX);
        assert_eq!((&after.facts, after.condition("Formed")), (&before.facts, before.condition("Formed")));
        let kinds: Vec<_> = after.conditions.iter().map(|it| (&*it.type_, &*it.status)).collect();
        assert_eq!(kinds, [(READY, "Unknown"), (RECONCILING, "True"), ("Formed", "True")]);
    }

    #[test]
    fn the_same_outcome_later_is_the_same_status() {
        for report in outcomes() {
            let first = report.to_status(&Status::default(), 1, Timestamp::UNIX_EPOCH);
            assert_eq!(report.to_status(&first, 1, Timestamp::MAX), first);
        }
    }
}
