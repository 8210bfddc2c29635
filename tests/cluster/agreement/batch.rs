//! Comparing the verdicts of `plimsoll check` and kubectl on a folder of manifests.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;

use crate::harness::{Namespace, equal, eventually, plimsoll};

/// One side's verdict on one manifest.
#[derive(Debug, Default)]
struct Verdict {
    is_refused: bool,
    /// Each error, as the webhook words it. Empty when something else refused first.
    errors: BTreeSet<String>,
}

/// Manifests in files of their own, each with one object whose name is the file's stem, if it is valid.
pub struct Batch<'a> {
    namespace: &'a Namespace,
    folder: tempfile::TempDir,
    pub files: Vec<PathBuf>,
}

impl<'a> Batch<'a> {
    pub fn new(namespace: &'a Namespace) -> Self {
        Self { namespace, folder: tempfile::tempdir().unwrap(), files: Vec::new() }
    }

    pub fn add(&mut self, name: &str, text: impl AsRef<[u8]>) {
        let file = self.folder.path().join(format!("{name}.yaml"));
        fs::write(&file, text).unwrap();
        self.files.push(file);
    }

    /// Panics on any disagreement. Returns the files that both sides admit.
    pub fn compare(&self) -> Vec<&Path> {
        // A verdict depends on the stored object's status, so both sides must see the same.
        eventually("the statuses", || {
            let stored = self.namespace.get("plimsoll");
            let is_unread = |it: &&Value| it["status"]["observedGeneration"] != it["metadata"]["generation"];
            equal(stored["items"].as_array().unwrap().iter().find(is_unread), None)
        });
        // In a new lab, kubectl may not have discovered the category yet.
        let stored = eventually("the objects", || self.namespace.kubectl("get plimsoll --output yaml").result());
        let check = plimsoll(&format!("check --output json --previous - --namespace {}", self.namespace.name));
        let checked = check.arg(self.folder.path().display()).input(stored).output();
        let findings = serde_json::from_str::<Value>(&checked.stdout).unwrap()["findings"].take();
        let findings = findings.as_array().unwrap();
        let applied =
            self.namespace.kubectl("apply --dry-run=server --filename").arg(self.folder.path().display()).output();

        let (mut admitted, mut disagreements) = (Vec::new(), Vec::new());
        for file in &self.files {
            let own: Vec<_> = findings.iter().filter(|finding| finding["file"] == file.to_str().unwrap()).collect();
            let (errors, warnings): (Vec<_>, Vec<_>) =
                own.into_iter().partition(|finding| finding["severity"] == "error");
            let offline = Verdict { is_refused: !errors.is_empty(), errors: errors.into_iter().map(wording).collect() };
            let online = verdict_of_kubectl(file, &applied.stdout, &applied.stderr, &offline);
            let mut warnings = warnings.into_iter().filter(|finding| !wording(finding).contains("[yaml/"));
            let warns_alike = online.is_refused
                || warnings.all(|finding| applied.stderr.lines().any(|line| says(line, &wording(finding))));
            if offline.is_refused != online.is_refused
                || !online.errors.is_empty() && online.errors != offline.errors
                || !warns_alike
            {
                let text = String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned();
                let said = complaint(file, &applied.stderr).unwrap_or_default();
                disagreements.push(format!("{text}\ncheck: {offline:#?}\nkubectl: {online:#?}\n{said}"));
            } else if !online.is_refused {
                admitted.push(file.as_path());
            }
        }
        let shown = disagreements[..disagreements.len().min(12)].join("\n\n");
        assert!(disagreements.is_empty(), "{} verdicts differ, such as:\n{shown}", disagreements.len());
        admitted
    }
}

fn wording(finding: &Value) -> String {
    let [field, message, help, code] = ["field", "message", "help", "code"].map(|key| finding[key].as_str().unwrap());
    format!("{field}: {message}; {help} [{code}]")
}

/// Whether the line has these words of `check`, which masks what may be a secret and drops advice that respells it.
fn says(line: &str, wording: &str) -> bool {
    let wording = wording.replace("write another value", "***");
    wording.split("***").try_fold(line, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

fn complaint<'a>(file: &Path, stderr: &'a str) -> Option<&'a str> {
    stderr.lines().find(|line| line.contains(file.to_str().unwrap()))
}

fn verdict_of_kubectl(file: &Path, stdout: &str, stderr: &str, offline: &Verdict) -> Verdict {
    let is_refused = !stdout.contains(&format!("/{} ", file.file_stem().unwrap().to_str().unwrap()));
    let denial = complaint(file, stderr).and_then(|line| line.split_once("denied the request: "));
    let mut errors: BTreeSet<_> = denial
        .iter()
        .flat_map(|(_, summary)| summary.split_inclusive("]. "))
        .map(|error| error.trim_end_matches(". "))
        .map(|error| {
            let masked =
                offline.errors.iter().find(|own| own.split(' ').next() == error.split(' ').next() && says(error, own));
            masked.filter(|_| !offline.errors.contains(error)).map_or(error, String::as_str).to_owned()
        })
        .collect();
    // The mutating webhook refuses a wrong type before the API server has looked at anything else.
    if errors.iter().any(|error| error.ends_with("[schema/wrong-type]")) && errors.is_subset(&offline.errors) {
        errors.extend(offline.errors.iter().filter(|error| !error.starts_with("spec")).cloned());
    }
    Verdict { is_refused, errors }
}
