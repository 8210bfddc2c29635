use std::{
    io::{Write, stdout},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Context;

use super::{REFUSED, cluster::Server};
use crate::backup::{self, Options, Verified};

const EXAMPLES: &str = "Examples:
  plimsoll restore orders backups/orders                     everything; after an interruption, run it again
  plimsoll restore orders backups/orders --database ledger   one database
  plimsoll restore orders backups/orders --verify-only       check the files, with no cluster";

/// Load a backup into a CouchDBServer of any name or size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Restore {
    #[command(flatten)]
    server: Server,
    /// The folder that `plimsoll backup` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Only this database. May be repeated
    #[arg(long = "database", value_name = "NAME")]
    databases: Vec<String>,
    #[command(flatten)]
    options: Options,
    /// Check every file of the backup, and stop
    #[arg(long)]
    verify_only: bool,
}

impl Restore {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let verified = Verified::open(&self.folder, &self.databases).context("nothing was restored")?;
        writeln!(stdout(), "{}", verified.describe())?;
        if self.verify_only {
            return Ok(ExitCode::SUCCESS);
        }
        let outcome =
            self.server.with_session(async |session| backup::restore(session, &verified, self.options).await)?;
        writeln!(stdout(), "{}", outcome.summary)?;
        Ok(if outcome.is_complete { ExitCode::SUCCESS } else { REFUSED.into() })
    }
}
