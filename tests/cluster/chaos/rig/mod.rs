//! What the scenarios share: a proxy in front of the API server, its faults, and the comparison of runs.

mod api;
pub mod client;
mod crash_points;
pub mod dice;
mod faults;
pub mod process;
pub mod proxy;
pub mod run;
mod state;
pub mod trial;

use std::{fs::File, io::Write, thread};

use crate::harness::lab_folder;

/// Adds to a count that `cargo xtask chaos` prints at its end.
pub fn tally(what: &str, count: usize) {
    let mut file = File::options().create(true).append(true).open(lab_folder().join("log/chaos.tsv")).unwrap();
    file.write_all(format!("{count}\t{what}\n").as_bytes()).unwrap();
}

/// Prints even from a test that passes. Call it on the test's own thread, which has its name.
pub fn report(line: &str) {
    let scenario = thread::current().name().unwrap().trim_start_matches("chaos::").to_owned();
    std::io::stderr().write_all(format!("    {scenario}: {line}\n").as_bytes()).unwrap();
}
