//! `cargo xtask test`: the offline tests, then the `cluster` tests in fresh labs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, thread};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;

use crate::cargo::{self, Profile};
use crate::chaos;
use crate::image::System;
use crate::lab::{Location, Mode, OwnedLab, Plan};
use crate::previous::Previous;
use crate::process::Run;

const UPGRADE_TESTS: &str = "install::upgrade::";

#[derive(clap::Args)]
pub struct Args {
    /// Run only the tests whose names contain one of these
    filters: Vec<String>,
    /// Leave out the offline tests
    #[arg(long)]
    cluster_only: bool,
    #[command(flatten)]
    location: Location,
}

pub fn run(args: Args) -> Result<()> {
    let folder = args.location.or_named("test")?;
    let suite = Suite::build(args.filters.is_empty())?;
    if !args.cluster_only {
        cargo::command()
            .args(["test", "--workspace", "--no-fail-fast", "--"])
            .args(&args.filters)
            .run()
            .context("offline tests failed")?;
    }
    let listing = suite.list(&args.filters)?;
    let mut names: Vec<_> = listing.iter().map(String::as_str).collect();
    let mut take = |is_taken: fn(&str) -> bool| names.extract_if(.., |name| is_taken(name)).collect::<Vec<_>>();
    let left_out = take(|name| name.starts_with(chaos::TESTS) && !name.starts_with(chaos::SLICE));
    if !left_out.is_empty() {
        note!("Left to `cargo xtask chaos`:\n  {}", left_out.join("\n  "));
    }
    // These mostly wait, each with the operator to itself, so further labs save their whole time. Other tests are
    // slower beside each other than in turn, as each CouchDB costs CPU for as long as it runs.
    let upgrade = take(|name| name.starts_with(UPGRADE_TESTS));
    let install = take(|name| name.starts_with("install::"));
    let operator = take(|name| name.starts_with("operator_"));
    let crashes = take(|name| name.contains("::crashes::") || name.starts_with(chaos::SLICE));
    thread::scope(|scope| {
        // Its tests run last in their lab, so that nothing waits for this build.
        if !upgrade.is_empty() {
            scope.spawn(|| suite.previous());
        }
        let beside = [
            scope.spawn(|| suite.run_in_lab(&folder.with_added_extension("install"), &[&install, &upgrade])),
            scope.spawn(|| suite.run_in_lab(&folder.with_added_extension("operator"), &[&operator])),
        ];
        let outcome = suite.run_in_lab(&folder, &[&names, &crashes]);
        let beside = beside.map(|lab| lab.join().unwrap_or_else(|_| Err(anyhow!("a lab's thread panicked"))));
        beside.into_iter().fold(outcome, Result::and)
    })
}

/// What the labs share.
pub struct Suite {
    plan: Plan,
    plimsoll: PathBuf,
    tests: PathBuf,
    previous: OnceLock<Previous>,
    /// Of a long run.
    pub seed: Option<u64>,
}

impl Suite {
    pub fn build(needs_every_image: bool) -> Result<Self> {
        let plan = Plan::install(Mode::Node)
            .and_then(Plan::with_test_tools)
            .context("the cluster tests cannot run (`cargo test --workspace` runs the others)")?;
        thread::scope(|scope| {
            // Making the images is mostly waiting for downloads. A failure comes again where they are needed.
            if needs_every_image {
                scope.spawn(|| System::value_variants().iter().try_for_each(|system| system.archives().map(drop)));
            }
            // Built ahead, as the lab has no route out. With `--workspace` on both commands, they share one build.
            let tests = cargo::build(&["test", "--workspace", "--test", "cluster", "--no-run"], "cluster")?;
            let plimsoll = cargo::build_plimsoll(Profile::Dev)?;
            Ok(Self { plan, plimsoll, tests, previous: OnceLock::new(), seed: None })
        })
    }

    /// The tests whose names contain one of the filters, or all if there is none.
    pub fn list(&self, filters: &[String]) -> Result<Vec<String>> {
        let listing = Command::new(&self.tests).args(["--list", "--format=terse"]).args(filters).read()?;
        Ok(listing.lines().filter_map(|line| line.strip_suffix(": test")).map(Into::into).collect())
    }

    fn previous(&self) -> &Previous {
        self.previous.get_or_init(|| Previous::build_or(&self.plimsoll))
    }

    /// Runs each batch of tests in turn, in one lab that has the images that they need.
    pub fn run_in_lab(&self, folder: &Path, batches: &[&[&str]]) -> Result<()> {
        if batches.concat().is_empty() {
            return Ok(());
        }
        // The tests get the folder and the variable that Cargo would give them.
        env::set_current_dir(cargo::workspace())?;
        let lab = OwnedLab::start(folder, &self.plan)?;
        lab.load_operator(&self.plimsoll)?;
        let mut have_passed = true;
        for batch in batches.iter().filter(|batch| !batch.is_empty()) {
            let has = |module: &str| batch.iter().any(|name| name.trim_start_matches(chaos::TESTS).starts_with(module));
            for system in System::value_variants() {
                if has(&format!("{system:?}::").to_lowercase()) {
                    system.archives()?.iter().try_for_each(|archive| lab.load(archive))?;
                }
            }
            let mut command = lab.command(&self.tests)?;
            command.envs(self.seed.map(|seed| (chaos::LONG_RUN, seed.to_string())));
            if has("baseline::") {
                command.env("PLIMSOLL_BASELINE", crate::baseline::build()?);
            }
            if has(UPGRADE_TESTS) {
                let Previous { tree, program } = self.previous();
                lab.load_operator_as("previous", program)?;
                command.env("PLIMSOLL_PREVIOUS_TREE", tree).env("PLIMSOLL_PREVIOUS_PROGRAM", program);
            }
            command.env("CARGO_MANIFEST_DIR", cargo::workspace()).args(["--test-threads=4", "--exact"]).args(*batch);
            have_passed &= command.start()?.wait()?.success();
        }
        ensure!(have_passed, "cluster tests failed. The logs are in {}", lab.logs().display());
        Ok(())
    }
}
