use std::{
    io::{IsTerminal, Write, stdout},
    pin::pin,
    process::ExitCode,
    time::Duration,
};

use anyhow::bail;
use futures::{
    FutureExt, StreamExt,
    future::{Either, select},
};
use serde_json::json;

use super::{cluster::Cluster, shows_colour};
use crate::overview::{self, Branch, Snapshot, Wanted};

const EXAMPLES: &str = "Examples:
  plimsoll status                          every object in the current namespace
  plimsoll status -n shop orders --watch   one object, until interrupted
  plimsoll status -A -o json               all namespaces, for a script
  kubectl plimsoll status                  with this program on PATH as kubectl-plimsoll";

/// How often `--watch` asks whether the webhooks answer.
const WEBHOOK_CHECK: Duration = Duration::from_secs(15);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Show objects and their children, with their health and what each waits for
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Status {
    /// Only the objects of this name, or the one called KIND/NAME
    #[arg(value_name = "NAME")]
    wanted: Option<Wanted>,
    /// The namespace [default: the context's]
    #[arg(short, long)]
    namespace: Option<String>,
    /// Every namespace
    #[arg(short = 'A', long)]
    all_namespaces: bool,
    /// Print the tree again each time it changes
    #[arg(short, long)]
    watch: bool,
    /// How the tree is printed
    #[arg(short, long, value_enum, value_name = "FORMAT", default_value_t = Output::Text)]
    output: Output,
    #[command(flatten)]
    cluster: Cluster,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Output {
    /// A tree
    Text,
    /// One object: {"objects": [...]}. With --watch, one line for each change
    Json,
}

impl Status {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(self.show())?;
        Ok(ExitCode::SUCCESS)
    }

    async fn show(&self) -> anyhow::Result<()> {
        let client = self.cluster.connect().await?;
        let namespace = self.namespace.as_deref().unwrap_or(client.default_namespace());
        let scope = if self.all_namespaces { "any namespace".into() } else { format!("namespace {namespace}") };
        let nothing = match &self.wanted {
            Some(wanted) => format!("no Plimsoll object called {} in {scope}", wanted.name),
            None => format!("no Plimsoll object in {scope}"),
        };
        let only = (!self.all_namespaces).then_some(namespace);
        let mut snapshot = Snapshot::list(&client, only, self.wanted.as_ref()).await?;
        let mut shown = overview::trees(&snapshot);
        if shown.is_empty() && self.wanted.is_some() && !self.watch {
            bail!("there is {nothing}");
        }
        let mut warning = snapshot.webhook_warning(&client, namespace).await;
        self.print(&shown, warning.as_deref(), &nothing)?;
        if !self.watch {
            return Ok(());
        }
        let mut changes = pin!(snapshot.changes());
        let check_later = |snapshot: &Snapshot| {
            let check = snapshot.webhook_warning(&client, namespace);
            Box::pin(tokio::time::sleep(WEBHOOK_CHECK).then(|()| check))
        };
        let mut check = check_later(&snapshot);
        loop {
            let mut latest = warning.clone();
            match select(changes.next(), check).await {
                Either::Left((None, _)) => return Ok(()),
                Either::Left((Some(batch), unfinished)) => {
                    for error in batch.into_iter().filter_map(|change| snapshot.apply(change).err()) {
                        eprintln!("warning: this may be out of date until a watch resumes: {error}");
                    }
                    check = unfinished;
                }
                Either::Right((found, _)) => (latest, check) = (found, check_later(&snapshot)),
            }
            let trees = overview::trees(&snapshot);
            if trees != shown || latest != warning {
                (shown, warning) = (trees, latest);
                self.print(&shown, warning.as_deref(), &nothing)?;
            }
        }
    }

    fn print(&self, trees: &[Branch], warning: Option<&str>, nothing: &str) -> std::io::Result<()> {
        let drawing = || {
            let heading = warning.map(|warning| format!("Warning: {warning}.\n")).unwrap_or_default();
            match trees {
                [] => format!("{heading}There is {nothing}.\n"),
                _ => heading + &overview::draw(trees, self.all_namespaces, shows_colour(&stdout())),
            }
        };
        let mut document = json!({"objects": trees});
        if let Some(warning) = warning {
            document["warning"] = warning.into();
        }
        let text = match (self.output, self.watch) {
            (Output::Json, false) => format!("{document:#}\n"),
            (Output::Json, true) => format!("{document}\n"),
            (Output::Text, false) => drawing(),
            (Output::Text, true) if stdout().is_terminal() => format!("{CLEAR_SCREEN}{}", drawing()),
            (Output::Text, true) => drawing() + "\n",
        };
        stdout().write_all(text.as_bytes())
    }
}
