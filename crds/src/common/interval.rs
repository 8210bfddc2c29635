//! The two fields that every kind has.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::INTERVAL_INVALID;
use crate::{At, Findings, finding::quoted};

/// How often the database is probed, from 1s to 24h. Changes in Kubernetes are acted on at once. Default: 1m.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
pub struct Interval(String);

/// Stops Plimsoll from changing anything, while the status stays true. Default: false.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
pub struct Suspend(pub bool);

impl Default for Interval {
    fn default() -> Self {
        Self("1m".into())
    }
}

impl Interval {
    /// `None` if the text is no duration in range.
    pub fn duration(&self) -> Option<Duration> {
        parse_duration(&self.0)
    }
}

/// A duration from 1s to 24h.
pub(crate) fn parse_duration(text: &str) -> Option<Duration> {
    let range = Duration::from_secs(1)..=Duration::from_hours(24);
    humantime::parse_duration(text).ok().filter(|duration| range.contains(duration))
}

pub(crate) fn validate_interval(interval: Option<&Interval>, findings: &mut Findings) {
    if let Some(interval) = interval.filter(|interval| interval.duration().is_none()) {
        let message = format!("{} is not a duration from 1s to 24h", quoted(&interval.0));
        findings.add(INTERVAL_INVALID, At::SPEC.key("interval"), message, "write one such as 30s, 5m or 1h");
    }
}

/// The two methods of [`crate::Kind`] that read `interval` and `suspend`.
macro_rules! timing {
    () => {
        fn interval(&self) -> Option<&crate::common::Interval> {
            self.interval.as_ref()
        }

        fn is_suspended(&self) -> bool {
            self.suspend.is_some_and(|suspend| suspend.0)
        }
    };
}
pub(crate) use timing;
