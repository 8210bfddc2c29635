//! An application that writes throughout a run, and keeps the ids that the database acknowledged.

use std::{
    collections::BTreeSet,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use super::{report, tally};
use crate::harness::{equal, eventually};

pub trait Store: Send + Sync + 'static {
    /// The time between two writes.
    fn pause(&self) -> Duration;
    /// Whether the write was acknowledged.
    fn write(&self, id: &str) -> bool;
    fn ids(&self) -> Result<BTreeSet<String>, String>;
}

pub struct Client {
    store: Arc<dyn Store>,
    acknowledged: Arc<Mutex<BTreeSet<String>>>,
    checked: AtomicUsize,
    lost: AtomicUsize,
}

impl Client {
    pub fn start(store: impl Store) -> Self {
        let (store, acknowledged) = (Arc::new(store), Arc::new(Mutex::new(BTreeSet::new())));
        let (writer, record) = (store.clone(), Arc::downgrade(&acknowledged));
        thread::spawn(move || {
            for id in (0..).map(|number| format!("write-{number}")) {
                let is_acknowledged = writer.write(&id);
                let Some(record) = record.upgrade() else { return };
                record.lock().unwrap().extend(is_acknowledged.then_some(id));
                thread::sleep(writer.pause());
            }
        });
        Self { store, acknowledged, checked: 0.into(), lost: 0.into() }
    }

    #[track_caller]
    pub fn verify(&self) {
        let count = || self.acknowledged.lock().unwrap().len();
        let before = count();
        eventually("a further write to be acknowledged", || equal(count() > before, true));
        let acknowledged = self.acknowledged.lock().unwrap().clone();
        self.checked.store(acknowledged.len(), Ordering::Relaxed);
        eventually("every acknowledged write to be read back", || {
            let lost = Vec::from_iter(acknowledged.difference(&self.store.ids()?).cloned());
            self.lost.store(lost.len(), Ordering::Relaxed);
            equal(lost, [""; 0])
        });
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let (checked, lost) = (*self.checked.get_mut(), *self.lost.get_mut());
        report(&format!("of one client's {checked} acknowledged writes, {lost} were lost"));
        tally("writes acknowledged", checked);
        tally("writes acknowledged and lost", lost);
    }
}
