//! A leader that is paused in the middle of a pass, until its Lease has passed on.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

use serde_json::json;

use super::{
    rig::{process::Process, proxy::Listener, report, tally},
    slice::idle_node,
};
use crate::harness::{Namespace, equal, eventually};

fn await_log(process: &Process, part: &str, times: usize) {
    eventually(part, || equal(process.log().matches(part).count(), times));
}

#[test]
fn a_paused_leader_writes_nothing_on_waking() {
    let namespace = Namespace::without_operator("paused");
    let [first, second] = [(); 2].map(|()| Arc::new(Process::new(&namespace, "shardingsphere")));
    let (is_paused, calls) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(Vec::new())));
    let shared = (Arc::downgrade(&first), is_paused.clone(), calls.clone());
    let pausing = Listener::proxy(move |call| {
        let (first, is_paused, calls) = shared.clone();
        async move {
            // The reply then awaits a pass whose next step is to write the children.
            if call.reads_a_secret() && !is_paused.swap(true, Ordering::Relaxed) {
                first.upgrade().unwrap().signal("STOP");
            }
            calls.lock().unwrap().push((call.is_write(), call.describe()));
            call.forward().await
        }
    });
    let plain = Listener::proxy(|call| async move { call.forward().await });
    first.start(pausing.address);
    await_log(&first, "leading", 1);
    second.start(plain.address);

    namespace.put_secret("app", json!({"password": "first-kelp"}));
    let node = namespace.create(idle_node("orders"));
    eventually("the pause", || equal(is_paused.load(Ordering::Relaxed), true));
    let paused = Instant::now();
    await_log(&second, "leading", 1);
    report(&format!("failover from a paused leader: {:.1?} (the aim is under 15 s)", paused.elapsed()));
    node.await_ready();

    calls.lock().unwrap().clear();
    first.signal("CONT");
    await_log(&first, "lost the Lease", 1);
    let looks = || calls.lock().unwrap().iter().filter(|(_, call)| call.starts_with("GET leases/")).count();
    eventually("it to follow the Lease", || equal(looks() >= 3, true));
    let writes: Vec<_> = calls.lock().unwrap().iter().filter(|(is_write, _)| *is_write).cloned().collect();
    assert_eq!(writes, []);
    tally("leaders paused past their Lease", 1);

    let stopped = Instant::now();
    second.signal("TERM");
    await_log(&first, "leading", 2);
    report(&format!("failover on a clean stop: {:.1?} (the aim is under 2 s)", stopped.elapsed()));
    node.set(json!({"interval": "5m"}));
    node.await_ready();
}
