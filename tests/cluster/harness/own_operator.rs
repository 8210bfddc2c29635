//! An operator process for one namespace, which a test may kill while other tests run.
//!
//! The chart then serves only the webhooks, so these tests run apart from the others: put them in a module `crashes`.

use std::{
    fs,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Background, Command, Namespace, kubectl, release};

pub struct OwnOperator {
    namespace: String,
    kubeconfig: Value,
    folder: TempDir,
    processes: Mutex<Vec<Background>>,
}

impl Namespace {
    pub fn without_operator(name: &str) -> Self {
        Self::sharing(name, "--set extraArgs={--controllers=none}")
    }

    pub fn with_own_operator(name: &str) -> (Self, OwnOperator) {
        let namespace = Self::without_operator(name);
        let operator = OwnOperator::new(&namespace);
        operator.start("");
        (namespace, operator)
    }
}

impl OwnOperator {
    /// With no process yet.
    pub fn new(namespace: &Namespace) -> Self {
        // The chart's own account, so that its permissions are tested too.
        let mut kubeconfig = kubectl("config view --raw --minify --flatten").json();
        kubeconfig["users"][0]["user"] = json!({"token": release::operator("create token plimsoll").ok().trim()});
        let (namespace, folder) = (namespace.name.clone(), TempDir::new().unwrap());
        Self { namespace, kubeconfig, folder, processes: Mutex::default() }
    }

    /// Starts a process with further flags, beside any that run.
    pub fn start(&self, flags: &str) {
        static STARTS: AtomicUsize = AtomicUsize::new(0);
        let process = self.launch(STARTS.fetch_add(1, Ordering::Relaxed), None, flags);
        self.processes.lock().unwrap().push(process);
    }

    /// A process that the caller keeps. A `lease` of its own spares the wait for a killed leader's to lapse.
    /// `proxy` is a URL to use instead of the API server's.
    pub fn launch(&self, lease: usize, proxy: Option<&str>, flags: &str) -> Background {
        let (mut kubeconfig, file) = (self.kubeconfig.clone(), self.folder.path().join(lease.to_string()));
        if let Some(url) = proxy {
            kubeconfig["clusters"][0]["cluster"] = json!({"server": url});
        }
        fs::write(&file, kubeconfig.to_string()).unwrap();
        let (home, namespace) = (release::NAMESPACE, &self.namespace);
        let flags = format!(
            "run --no-webhooks --health-address 127.0.0.1:0 --namespace {home} --name {namespace}-{lease} \
             --watch-namespace {namespace} {flags}"
        );
        let command = Command::new("env", "").arg(format!("KUBECONFIG={}", file.display()));
        command.arg(env!("CARGO_BIN_EXE_plimsoll")).args(&flags).start()
    }

    /// Sends SIGKILL to every process.
    pub fn kill(&self) {
        self.processes.lock().unwrap().clear();
    }

    /// Kills the operator, and starts it again.
    pub fn crash(&self) {
        self.kill();
        self.start("");
    }

    /// The logs of the running processes.
    pub fn log(&self) -> String {
        self.processes.lock().unwrap().iter().map(Background::log).collect()
    }
}

impl Drop for OwnOperator {
    fn drop(&mut self) {
        if std::thread::panicking() && self.processes.get_mut().is_ok_and(|processes| !processes.is_empty()) {
            eprintln!("The operator's log:\n{}", self.log());
        }
    }
}
