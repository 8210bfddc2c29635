//! etcd and the API server, killed in the middle of a change. The operator dials them with no proxy between.

use std::{thread::sleep, time::Duration};

use serde_json::json;

use super::{
    couchdb::{application, contents, create},
    rig::{client::Client, dice::Dice, run::Run, tally},
};
use crate::harness::{Command, Namespace, eventually, lab_folder};

type Change = fn(&Namespace);

/// Each daemon, and the change that its death interrupts.
const STEPS: [(&str, Change); 2] = [
    ("etcd", create),
    ("kube-apiserver", |namespace| namespace.server_named("main").set(json!({"cluster": {"nodes": 2}}))),
];

/// Longer than the objects' `interval`.
const REST: Duration = Duration::from_secs(12);

/// Where each step ends with no outage. One would strike every namespace, so this run is over before the first.
fn undisturbed() -> [Vec<String>; 2] {
    let (namespace, _operator) = Namespace::with_own_operator("calm");
    let mut run = Run::new(namespace);
    STEPS.map(|(_, change)| {
        change(&run.namespace);
        let sight = eventually("the undisturbed run to come to rest", || {
            let earlier = run.look("couchdb", &contents)?;
            sleep(REST);
            run.look("couchdb", &contents)?.is_like(&earlier.lines).map(|()| earlier)
        });
        let lines = sight.lines.clone();
        run.end_step(sight);
        lines
    })
}

#[test]
fn a_change_survives_a_restart_of_etcd_or_the_api_server() {
    let ends = undisturbed();
    let (namespace, _operator) = Namespace::with_own_operator("outages");
    let (mut run, dice) = (Run::new(namespace), Dice::default());
    for ((daemon, change), wanted) in STEPS.into_iter().zip(ends) {
        change(&run.namespace);
        sleep(Duration::from_millis(dice.throw(daemon).u64(..1000)));
        let xtask = std::env::var("PLIMSOLL_XTASK").unwrap();
        Command::new(&xtask, "lab restart").arg(daemon).arg("--dir").arg(lab_folder().display()).ok();
        tally(&format!("restarts of {daemon}"), 1);
        let sight = eventually(&format!("the undisturbed state, after the restart of {daemon}"), || {
            let sight = run.look("couchdb", &contents)?;
            sight.is_like(&wanted).map(|()| sight)
        });
        run.end_step(sight);
        run.client.get_or_insert_with(|| Client::start(application(&run.namespace)));
    }
}
