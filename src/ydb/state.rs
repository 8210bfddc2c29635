//! The states that both kinds pass through.

use super::nodes::Fleet;
use crate::engine::{Milestone, Pass, Serving, Setback};

pub type Health = Result<Serving, Setback>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// Waits for a Secret or another object.
    Pending,
    /// The children are being made.
    Preparing,
    /// The pods are starting.
    Provisioning,
    /// Blob storage or the tenant is being set up.
    Initializing,
    Ready,
    /// It has been ready, and does not serve now.
    Unavailable,
    Paused,
}

pub struct Progress<'a> {
    pub is_paused: bool,
    /// Whether all that the children are built from is at hand.
    pub has_inputs: bool,
    pub fleet: &'a Fleet,
    pub is_initialized: bool,
    pub health: &'a Health,
}

#[derive(Default, serde::Deserialize)]
struct Recorded {
    state: Option<String>,
}

fn previous(pass: &Pass) -> String {
    pass.previous_facts::<Recorded>().state.unwrap_or_else(|| State::Pending.name())
}

impl State {
    pub fn of(progress: &Progress, pass: &Pass) -> Self {
        let has_served = [Self::Ready, Self::Unavailable].map(Self::name).contains(&previous(pass));
        match progress {
            Progress { is_paused: true, .. } => Self::Paused,
            Progress { health: Ok(_), .. } => Self::Ready,
            Progress { is_initialized: true, .. } if has_served => Self::Unavailable,
            Progress { has_inputs: false, .. } => Self::Pending,
            Progress { fleet, .. } if !fleet.is_prepared => Self::Preparing,
            Progress { fleet, .. } if !fleet.is_settled() => Self::Provisioning,
            _ => Self::Initializing,
        }
    }

    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub async fn announce(self, pass: &Pass<'_>) {
        let before = previous(pass);
        let note = format!("{before} → {self:?}");
        match self {
            _ if before == self.name() => {}
            Self::Unavailable => pass.warn("StateChanged", &note).await,
            _ => pass.announce("StateChanged", &note).await,
        }
    }
}

/// A condition under the name and reasons that YDB's own operator gives it.
pub fn milestone(kind: &'static str, is_met: bool, message: impl Into<String>) -> Milestone {
    Milestone { kind, is_met, reason: if is_met { "Completed" } else { "InProgress" }, message: message.into() }
}

pub fn message(health: &Health) -> &str {
    health.as_ref().map_or_else(|setback| &setback.message, |serving| &serving.message)
}

pub fn paused() -> Setback {
    Setback::waiting("Paused", "`pause` keeps every node stopped").retry_after(std::time::Duration::from_mins(1))
}
