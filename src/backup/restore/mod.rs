//! From a folder to a server. Nothing is written until every database is known to have a place there.

mod database;
mod plan;
mod segment;
mod system;
mod upload;

use std::path::Path;

use anyhow::{Context, Result};
use futures::{StreamExt, TryStreamExt, stream};

use super::{
    DATABASES_AT_ONCE, Session, Verified,
    progress::{Count, Progress, note},
    server::patiently,
};

#[derive(Clone, Copy, clap::Args)]
pub struct Options {
    /// Add the backup's revisions to databases that already have documents
    #[arg(long)]
    merge: bool,
    /// Also restore _replicator, whose jobs start at once
    #[arg(long)]
    with_replications: bool,
    /// Leave out design documents that have a validator, which would judge what a later restore adds
    #[arg(long)]
    hold_validators: bool,
}

pub struct Outcome {
    pub summary: String,
    pub is_complete: bool,
}

struct Restorer<'a> {
    session: &'a Session,
    data: &'a Path,
    options: Options,
    progress: Progress,
    refused: Count,
    held: Count,
}

pub async fn restore(session: &Session, verified: &Verified, options: Options) -> Result<Outcome> {
    patiently(|| session.ensure_quorum()).await?;
    let (progress, refused, held) = Default::default();
    let restorer = &Restorer { session, data: &verified.data, options, progress, refused, held };
    let plans = restorer.plan(&verified.backup.databases).await.context("nothing was restored")?;
    let work = stream::iter(&plans).map(Ok).try_for_each_concurrent(DATABASES_AT_ONCE, |plan| async move {
        let restored = restorer.database(plan).await;
        restorer.progress.databases.add(1);
        restored.with_context(|| format!("cannot restore database {:?}", plan.database.name))
    });
    restorer.progress.during(plans.len(), work).await?;

    if let held @ 1.. = restorer.held.get() {
        note(&format!(
            "held back {held} revisions of design documents; run this without --hold-validators to add them"
        ));
    }
    let sent = format!("{} databases to {}; sent {}", plans.len(), session.server, restorer.progress.amount());
    let summary = match restorer.refused.get() {
        0 => format!("Restored {sent}"),
        refused => format!(
            "Restored only in part {sent}\nThe server refused {refused} revisions. Remove the cause, and run this again"
        ),
    };
    Ok(Outcome { summary, is_complete: restorer.refused.get() == 0 })
}
