//! `cargo xtask chaos`: a long run of the fuzz tests, then the scenarios in `tests/cluster/chaos/` in one lab.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::cargo;
use crate::lab::Location;
use crate::process::Run;
use crate::test::Suite;

pub const TESTS: &str = "chaos::";
/// The part that `cargo xtask test` runs too.
pub const SLICE: &str = "chaos::slice::";
/// Gives the tests that generate their input another seed, and many times as much input.
pub const LONG_RUN: &str = "PLIMSOLL_CHAOS_SEED";
const GENERATED: &str = "::generated::";

#[derive(clap::Args)]
pub struct Args {
    /// Run only the scenarios whose names contain one of these
    filters: Vec<String>,
    /// Decides which requests meet which faults, and when the operator is killed between its writes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    location: Location,
}

pub fn run(args: Args) -> Result<()> {
    let folder = args.location.or_named("chaos")?;
    let mut suite = Suite::build(args.filters.is_empty())?;
    suite.seed = Some(args.seed);
    if args.filters.is_empty() {
        let mut fuzz = cargo::command();
        fuzz.env(LONG_RUN, args.seed.to_string()).args(["test", "--workspace", "--", "fuzz::"]);
        fuzz.run().context("a fuzz test failed")?;
    }
    let listing = suite.list(&args.filters)?;
    let mut names: Vec<_> =
        listing.iter().map(String::as_str).filter(|name| name.starts_with(TESTS) || name.contains(GENERATED)).collect();
    ensure!(!names.is_empty(), "no scenario's name contains {}", args.filters.join(" or "));
    // These need the chart's own controllers, which the scenarios turn off.
    let generated: Vec<_> = names.extract_if(.., |name| name.contains(GENERATED)).collect();
    // An outage strikes the whole lab, and Kubernetes' own controllers take a while to get over it.
    let outages: Vec<_> = names.extract_if(.., |name| name.contains("::outages::")).collect();
    let outcome = suite.run_in_lab(&folder, &[&generated, &names, &outages]);
    let printed = print_counts(&folder.join("log/chaos.tsv"), args.seed);
    outcome.and(printed)
}

/// The scenarios add lines to the file, each with a number and what it counts.
fn print_counts(file: &Path, seed: u64) -> Result<()> {
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let mut counts = BTreeMap::<_, u64>::new();
    for (count, what) in text.lines().filter_map(|line| line.split_once('\t')) {
        *counts.entry(what).or_default() += count.parse::<u64>()?;
    }
    say!("With seed {seed}:");
    for (what, count) in counts {
        say!("{count:>8}  {what}");
    }
    Ok(())
}
