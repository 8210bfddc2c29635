//! The same steps in three namespaces: undisturbed, with crashes, and with faults. Each step must end alike in all.

use std::{
    sync::{Arc, atomic::Ordering},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use super::{
    client::{Client, Store},
    crash_points::CrashPoints,
    faults::Faults,
    process::Process,
    proxy::Listener,
    report,
    run::{Contents, Run},
};
use crate::harness::{Namespace, eventually};

const MOST_CRASH_POINTS: usize = 200;

pub struct Trial {
    system: &'static str,
    runs: [Run; 3],
    processes: [Arc<Process>; 3],
    crash_points: Arc<CrashPoints>,
    faults: Arc<Faults>,
    /// The crash points and the faults of the steps so far.
    totals: [usize; 2],
    _proxies: [Listener; 3],
}

impl Trial {
    pub fn start(system: &'static str) -> Self {
        let runs = ["calm", "crashes", "faults"].map(|name| Run::new(Namespace::without_operator(name)));
        let processes = runs.each_ref().map(|run| Arc::new(Process::new(&run.namespace, system)));
        let (crash_points, faults) = (Arc::new(CrashPoints::new(processes[1].clone())), Arc::new(Faults::default()));
        let (crashing, failing) = (crash_points.clone(), faults.clone());
        let proxies = [
            Listener::proxy(|call| async move { call.forward().await }),
            Listener::proxy(move |call| crashing.clone().handle(call)),
            Listener::proxy(move |call| failing.clone().handle(call)),
        ];
        processes.iter().zip(&proxies).for_each(|(process, proxy)| process.start(proxy.address));
        Self { system, runs, processes, crash_points, faults, totals: [0; 2], _proxies: proxies }
    }

    pub fn any_namespace(&self) -> &Namespace {
        &self.runs[0].namespace
    }

    /// `act` makes a change. If no spec shows it, `act` must also wait until it has taken effect.
    #[track_caller]
    pub fn step(&mut self, name: &str, contents: Contents, act: impl Fn(&Namespace) + Sync) {
        let began = Instant::now();
        thread::scope(|scope| self.runs.iter().for_each(|run| drop(scope.spawn(|| act(&run.namespace)))));
        self.await_alike(name, contents);
        let crashes = std::mem::take(&mut *self.crash_points.visited.lock().unwrap()).len();
        let faults = self.faults.count.swap(0, Ordering::Relaxed);
        report(&format!("{name}: {crashes} crash points, {faults} faults, {} s", began.elapsed().as_secs()));
        assert_ne!(crashes, 0, "the step made the operator write nothing");
        self.totals = [self.totals[0] + crashes, self.totals[1] + faults];
    }

    /// Waits until every run has settled in the state of the first.
    #[track_caller]
    fn await_alike(&mut self, step: &str, contents: Contents) {
        let crashes = || self.crash_points.visited.lock().unwrap().len();
        let sights = loop {
            // A life takes seconds on a busy machine, so each crash point renews the patience.
            let visited = crashes();
            assert!(visited < MOST_CRASH_POINTS, "\"{step}\" makes the operator write without end");
            thread::sleep(Duration::from_secs(1));
            let sights = eventually(&format!("the runs to be alike after \"{step}\""), || {
                if crashes() > visited {
                    return Ok(None);
                }
                // The run with crashes settles last, so looking at it first saves work.
                let look = |run: usize| self.runs[run].look(self.system, contents);
                let (crashed, faulted, calm) = (look(1)?, look(2)?, look(0)?);
                crashed.is_like(&calm.lines).and(faulted.is_like(&calm.lines))?;
                Ok(Some([calm, crashed, faulted]))
            });
            if let Some(sights) = sights {
                break sights;
            }
        };
        for (run, sight) in self.runs.iter_mut().zip(sights) {
            run.end_step(sight);
        }
    }

    /// Deletes an object and makes it again. In the run with faults, the operator hears of neither until both are done.
    #[track_caller]
    pub fn remake(&mut self, plural: &str, name: impl Fn(&Namespace) -> String + Sync, contents: Contents) {
        let (faults, held) = (self.faults.clone(), self.runs[2].namespace.name.clone());
        let resource = format!("{plural}.{}.plimsoll.dev", self.system);
        for run in &mut self.runs {
            run.before.forget(&run.namespace.get(&format!("{resource}/{}", name(&run.namespace))));
        }
        faults.hold_deletions(Some(plural));
        self.step("delete and make again", contents, |namespace| {
            let name = name(namespace);
            let old = namespace.get(&format!("{resource} {name}"));
            namespace.kubectl(&format!("delete {resource} {name} --timeout 5m")).ok();
            // Time for the operator to act on an object that is gone.
            thread::sleep(Duration::from_secs(3));
            let (version, metadata) = (&old["apiVersion"], json!({"name": name}));
            namespace
                .create(json!({"apiVersion": version, "kind": old["kind"], "metadata": metadata, "spec": old["spec"]}));
            if namespace.name == held {
                faults.hold_deletions(None);
            }
        });
    }

    /// From now on, each step ends by reading back every write that was acknowledged.
    pub fn start_clients<S: Store>(&mut self, store: impl Fn(&Namespace) -> S) {
        self.runs.iter_mut().for_each(|run| run.client = Some(Client::start(store(&run.namespace))));
    }

    pub fn stop_clients(&mut self) {
        self.runs.iter_mut().for_each(|run| run.client = None);
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        for (run, process) in self.runs.iter().zip(&self.processes) {
            if thread::panicking() {
                eprintln!("The operator's log in {}:\n{}", run.namespace.name, process.log());
            }
            process.stop();
        }
        if thread::panicking() {
            eprintln!("The step's crash points: {:#?}", self.crash_points.visited.lock().unwrap());
            return;
        }
        let [crashes, faults] = self.totals;
        report(&format!("in all: {crashes} crash points, {faults} faults"));
        assert_ne!(faults, 0, "the run with faults met none");
    }
}

/// For a step after which there is no database to read.
pub fn nothing(_: &Namespace) -> Result<Value, String> {
    Ok(Value::Null)
}
