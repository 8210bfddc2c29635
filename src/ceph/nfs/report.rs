//! What job.sh leaves in its termination message.

use serde::{Deserialize, Serialize};

use crate::engine::{Failure, Setback};

/// Any other reason counts as `CephFailed`.
const REASONS: &[(&str, Failure)] = &[
    ("CephRefused", Failure::Stalled),
    ("CephTooOld", Failure::Stalled),
    ("CephUnreachable", Failure::Waiting),
    ("CephUpgrading", Failure::Waiting),
    ("ExportConflict", Failure::Stalled),
    ("ExportListBroken", Failure::Stalled),
    ("GraceHeld", Failure::Waiting),
    ("ImageUnfit", Failure::Stalled),
    ("NamespaceInUse", Failure::Stalled),
    ("VersionGap", Failure::Stalled),
];
const NO_REPORT: &str = "a Job gave no report: its pod did not start or was killed, or its image lacks bash";
const NEEDED_CAPS: &str = r#"check the key, and that its user has mon 'allow r, allow command "auth import", allow command "auth rm", allow command "osd pool create", allow command "osd pool application enable"' and osd 'allow rw pool=.nfs'"#;

#[derive(Default)]
pub struct Report {
    pub version: Option<String>,
    pub fsid: Option<String>,
    pub has_claimed: bool,
    /// The servers' users exist, and they are in the grace database.
    pub has_joined: bool,
    pub fault: Option<Fault>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Fault {
    reason: String,
    message: String,
}

impl Report {
    pub fn parse(text: &str) -> Self {
        let field =
            |key: &str| text.lines().find_map(|line| Some(line.strip_prefix(key)?.strip_prefix('=')?.to_owned()));
        let fault = || Fault {
            reason: field("reason").unwrap_or_default(),
            message: field("message").unwrap_or_else(|| NO_REPORT.into()),
        };
        Self {
            version: field("version"),
            fsid: field("fsid"),
            has_claimed: field("claimed").is_some(),
            has_joined: field("joined").is_some(),
            fault: field("finished").is_none().then(fault),
        }
    }
}

impl Fault {
    /// Whether the script gave it, as opposed to never getting so far.
    pub fn is_reported(&self) -> bool {
        !self.reason.is_empty()
    }

    pub fn setback(&self) -> Setback {
        let known = REASONS.iter().find(|(reason, _)| *reason == self.reason);
        let (reason, failure) = known.copied().unwrap_or(("CephFailed", Failure::Waiting));
        let advice = if reason == "CephRefused" { format!("; {NEEDED_CAPS}") } else { String::new() };
        Setback { failure, ..Setback::waiting(reason, format!("{}{advice}", self.message)) }
    }
}
