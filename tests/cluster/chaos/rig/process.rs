//! An operator process for one namespace that reaches the API server through a proxy.

use std::{net::SocketAddr, sync::Mutex};

use crate::harness::{Background, Namespace, OwnOperator};

pub struct Process {
    operator: OwnOperator,
    system: &'static str,
    life: Mutex<Option<Life>>,
}

struct Life {
    number: usize,
    proxy: SocketAddr,
    process: Background,
}

impl Process {
    pub fn new(namespace: &Namespace, system: &'static str) -> Self {
        Self { operator: OwnOperator::new(namespace), system, life: Mutex::default() }
    }

    /// Two that are started for one namespace compete for one Lease.
    pub fn start(&self, proxy: SocketAddr) {
        *self.life.lock().unwrap() = Some(self.begin(0, proxy));
    }

    fn begin(&self, number: usize, proxy: SocketAddr) -> Life {
        let (url, flags) = (format!("http://{proxy}/{number}"), format!("--systems {}", self.system));
        Life { number, proxy, process: self.operator.launch(number, Some(&url), &flags) }
    }

    pub fn is_in_life(&self, number: usize) -> bool {
        self.life.lock().unwrap().as_ref().is_some_and(|life| life.number == number)
    }

    /// Sends SIGKILL, and starts it again unless it has been stopped.
    pub fn crash(&self) {
        let mut life = self.life.lock().unwrap();
        let ended = life.take().map(|ended| (ended.number, ended.proxy));
        *life = ended.map(|(number, proxy)| self.begin(number + 1, proxy));
    }

    pub fn stop(&self) {
        *self.life.lock().unwrap() = None;
    }

    pub fn signal(&self, name: &str) {
        self.life.lock().unwrap().as_ref().unwrap().process.signal(name);
    }

    /// Of the current life.
    pub fn log(&self) -> String {
        self.life.lock().unwrap().as_ref().map(|life| life.process.log()).unwrap_or_default()
    }
}
