//! When blob storage is told its nodes: once at first, and once after each growth.
//!
//! The completed Job is the record, and the claims get a copy, since backups leave such Jobs out. Should both be lost,
//! the Job runs again, and YDB's refusal counts as success.

use std::time::Duration;

use k8s_openapi::jiff::Timestamp;
use plimsoll_crds::ydb::storage::{Erasure, Identity};

use super::{
    Inputs, Object,
    init_job::{self, TOKEN_FILE, token_secret},
    layout::Layout,
};
use crate::{
    engine::{
        Pass, Setback,
        children::{Job, Manifest, Resource, fingerprint},
        fragments::held,
    },
    ydb::{
        client::{Client, Error},
        nodes::Fleet,
        skips_initialization,
    },
};

/// How long a failed Job stays, for its log to be read.
const RETRY_PAUSE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// The nodes are not all running with the latest configuration, or Plimsoll cannot log in.
    NotYet,
    Due,
    Running,
    Failed(Option<Timestamp>),
    Done,
    Skipped,
}

pub struct Init {
    pub job: String,
    pub stage: Stage,
    /// The completed Jobs of the cluster before it grew.
    earlier: Vec<String>,
    /// How many nodes the claims say that a Job has completed for.
    recorded: Option<i64>,
    token: Option<String>,
    has_token_secret: bool,
}

impl Init {
    pub fn observe(storage: &Object, inputs: Option<&Inputs>, pass: &Pass) -> Self {
        let mut init = Self::imagine(storage);
        // One copy in memory goes with its pod, so each pod is a new cluster.
        let is_fleeting =
            storage.spec.erasure() == Erasure::None && inputs.is_some_and(|it| it.topology.is_in_memory());
        if is_fleeting {
            let first = storage.spec.common.pods(storage.name()).into_iter().next().unwrap_or_default();
            let uid = pass.child(Resource::Pod, &first).map_or("", |pod| &pod.uid);
            init.job = format!("{}-{:.6}", init.job, fingerprint(uid.as_bytes()));
        }
        let jobs = || pass.children(Resource::Job).filter(|job| !job.is_terminating);
        let complete = jobs().filter(|job| !is_fleeting && job.facts.job() == Some(&Job::Complete));
        init.earlier = complete.map(|job| job.name.to_string()).collect();
        init.recorded = Layout::initialised_nodes(pass);
        init.token = None;
        init.has_token_secret = pass.child(Resource::Secret, &token_secret(storage.name())).is_some();
        init.stage = match jobs().find(|job| *job.name == init.job).and_then(|job| job.facts.job()) {
            _ if init.stage == Stage::Skipped => Stage::Skipped,
            None if init.recorded == Some(storage.spec.common.count()) => Stage::Done,
            None => Stage::NotYet,
            Some(Job::Running) => Stage::Running,
            Some(Job::Failed { at }) => Stage::Failed(*at),
            Some(Job::Complete) => Stage::Done,
        };
        init
    }

    pub fn imagine(storage: &Object) -> Self {
        let is_anonymous = matches!(storage.spec.identity(), Identity::Anonymous);
        Self {
            job: format!("{}-init-{}", storage.name(), storage.spec.common.count()),
            stage: if skips_initialization(storage) { Stage::Skipped } else { Stage::Due },
            earlier: Vec::new(),
            recorded: None,
            token: (!is_anonymous).then(|| "(secret)".into()),
            has_token_secret: false,
        }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done | Stage::Skipped)
    }

    /// Only this is copied to the claims. A copy of their own record would undo its removal from one after another.
    pub fn has_completed_job(&self) -> bool {
        self.earlier.contains(&self.job)
    }

    pub fn has_ever_run(&self) -> bool {
        self.is_done() || !self.earlier.is_empty() || self.recorded.is_some()
    }

    /// Finds whether the Job can start, and its token.
    pub async fn prepare(
        &mut self,
        fleet: &Fleet,
        client: &Result<Client, Error>,
        pass: &Pass<'_>,
    ) -> Result<(), Setback> {
        let Ok(client) = client else { return Ok(()) };
        if self.stage != Stage::NotYet || !fleet.is_settled() {
            return Ok(());
        }
        // The cache may not have the Job yet that the last pass made. A Job cannot be changed, so this asks.
        if pass.read(Resource::Job, &self.job).await?.is_some_and(|job| pass.owns(&job.metadata)) {
            self.stage = Stage::Running;
        } else {
            (self.stage, self.token) = (Stage::Due, client.token().map(Into::into));
        }
        Ok(())
    }

    pub fn children(&self, storage: &Object, inputs: &Inputs) -> Vec<Manifest> {
        let token = token_secret(storage.name());
        let mut children = match self.stage {
            Stage::Skipped => return Vec::new(),
            Stage::Done => return vec![held(Resource::Job, &self.job)],
            Stage::NotYet => Vec::new(),
            Stage::Running => vec![held(Resource::Job, &self.job), held(Resource::Secret, &token)],
            // Its token goes, so that the next Job gets a fresh one.
            Stage::Failed(_) => vec![held(Resource::Job, &self.job)],
            Stage::Due => {
                let job = init_job::manifest(&self.job, self.token.is_some(), storage, inputs);
                // Each login gives another token, and to write each would wake the next pass at once.
                let token = self.token.clone().map(|text| Manifest::secret(token, [(TOKEN_FILE, text)]));
                let token = token.map(|token| if self.has_token_secret { token.held() } else { token });
                token.into_iter().chain([job]).collect()
            }
        };
        children.extend(self.earlier.iter().map(|job| held(Resource::Job, job)));
        children
    }

    pub async fn retry(&self, pass: &Pass<'_>) -> Result<(), Setback> {
        let (Stage::Failed(at), Some(job)) = (self.stage, pass.child(Resource::Job, &self.job)) else { return Ok(()) };
        let waited = at.map_or(RETRY_PAUSE, |at| Timestamp::now().duration_since(at).try_into().unwrap_or_default());
        match RETRY_PAUSE.checked_sub(waited).filter(|left| !left.is_zero()) {
            Some(left) => pass.wake_after(left),
            None => drop(pass.delete(job).await?),
        }
        Ok(())
    }
}
