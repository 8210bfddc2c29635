//! What the latest Job was to do and how it ended, so that none has to run, or be kept, at rest.
//!
//! A Job is written down before it starts. If the record is lost, one more Job restores it.

use std::{collections::BTreeSet, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    Nfs, names,
    plan::{ExportIds, Plan},
    report::{Fault, Report},
};
use crate::engine::{Pass, Setback, children::Manifest, random_hex};

const FIRST_RETRY: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Ledger {
    /// The object that wrote this, as Ceph knows it.
    pub owner: Option<String>,
    /// The latest Job's name.
    pub job: String,
    /// The fingerprint of its plan.
    pub plan: String,
    /// When it ended, in seconds since 1970.
    pub ended: Option<i64>,
    /// How many Jobs before it had the same plan, and were not enough.
    pub retries: u32,
    pub fault: Option<Fault>,
    /// Whether a Job for this plan got as far as making its servers members.
    pub has_joined: bool,
    /// Whether a server was starting meanwhile, and so may have missed the new exports.
    pub is_unheard: bool,
    /// Whether any Job has put something into Ceph.
    pub has_claimed: bool,
    /// The servers that are sure to be in the grace database.
    pub members: BTreeSet<char>,
    /// Those that the latest Job is to leave there.
    pub planned: BTreeSet<char>,
    pub export_ids: ExportIds,
    pub version: Option<String>,
    pub fsid: Option<String>,
}

impl Ledger {
    /// A ledger that came from a backup may be stale, or the original's. No server starts on its word.
    pub fn pass_to(&mut self, owner: &str) {
        if self.owner.replace(owner.into()).is_some_and(|earlier| earlier != owner) {
            self.members.clear();
        }
    }

    pub fn start(&mut self, nfs: &Nfs, plan: &Plan) {
        if self.plan == plan.fingerprint {
            self.retries = self.retries.saturating_add(1);
        } else {
            (self.retries, self.fault, self.has_joined) = (0, None, false);
        }
        self.job = names::job(nfs, &format!("{}{}", self.job, plan.fingerprint));
        self.plan.clone_from(&plan.fingerprint);
        self.planned.clone_from(&plan.members);
        self.export_ids.clone_from(&plan.export_ids);
        self.members.retain(|member| plan.members.contains(member));
        (self.ended, self.is_unheard) = (None, false);
    }

    pub fn end(&mut self, report: &Report, now: i64) {
        self.ended = Some(now);
        self.fault.clone_from(&report.fault);
        self.has_claimed |= report.has_claimed;
        self.has_joined = report.has_joined;
        self.version = report.version.clone().or(self.version.take());
        if report.has_joined {
            self.members.clone_from(&self.planned);
            self.fsid.clone_from(&report.fsid);
        }
    }

    /// The time until the same plan may be tried again.
    pub fn pause(&self, now: i64, longest: Duration) -> Duration {
        let waited = now.saturating_sub(self.ended.unwrap_or(now)).unsigned_abs();
        let pause = FIRST_RETRY.saturating_mul(2u32.saturating_pow(self.retries)).min(longest.max(FIRST_RETRY));
        pause.saturating_sub(Duration::from_secs(waited))
    }
}

/// The ledger shares a Secret with the seed of the users' keys, since it says nothing about another seed's.
#[derive(Clone, Default)]
pub struct State {
    pub seed: String,
    pub ledger: Ledger,
}

impl State {
    pub async fn read(nfs: &Nfs<'_>, pass: &Pass<'_>) -> Result<Option<Self>, Setback> {
        let Some(secret) = pass.secret(&names::child(nfs, "state")).await? else { return Ok(None) };
        if !secret.is_ours {
            return Err(Setback::name_taken(format_args!("Secret {}", secret.name)));
        }
        let ledger = secret.text("ledger").ok().and_then(|text| serde_json::from_str(text).ok());
        let seed = secret.text("seed").ok().filter(|seed| !seed.is_empty());
        Ok(seed.map(|seed| Self { seed: seed.into(), ledger: ledger.unwrap_or_default() }))
    }

    pub fn new() -> Result<Self, Setback> {
        Ok(Self { seed: random_hex(32)?, ledger: Ledger::default() })
    }

    pub fn manifest(&self, nfs: &Nfs) -> Manifest {
        let ledger = serde_json::json!(self.ledger).to_string();
        Manifest::secret(names::child(nfs, "state"), [("seed", self.seed.clone()), ("ledger", ledger)])
    }
}
