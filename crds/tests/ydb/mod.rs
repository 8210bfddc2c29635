//! The defaults and rules of YDB's kinds.

mod configuration;
mod properties;
mod rules;
mod updates;

use plimsoll_crds::{
    Admission, Checked, RuleBook,
    ydb::{Database, Storage},
};
use serde_json::{Value, json};

static STORAGE: RuleBook<Storage> = RuleBook::new();
static DATABASE: RuleBook<Database> = RuleBook::new();

struct Manifest {
    rules: &'static dyn Admission,
    spec: Value,
}

fn disk(mode: &str) -> Value {
    json!({"volumeMode": mode, "resources": {"requests": {"storage": "100Gi"}}})
}

fn units(count: i64) -> Value {
    json!({"storageUnits": [{"unitKind": "ssd", "count": count}]})
}

/// A sound Storage of eight nodes, with `changes` merged over it.
fn storage(changes: Value) -> Manifest {
    Manifest { rules: &STORAGE, spec: json!({"nodes": 8, "dataStore": [disk("Block")]}) }.with(changes)
}

fn database(changes: Value) -> Manifest {
    let spec = json!({"nodes": 2, "storageClusterRef": {"name": "disks"}, "resources": units(2)});
    Manifest { rules: &DATABASE, spec }.with(changes)
}

impl Manifest {
    fn with(&self, changes: Value) -> Self {
        let mut spec = self.spec.clone();
        json_patch::merge(&mut spec, &changes);
        Self { spec, ..*self }
    }

    fn check(&self) -> Checked {
        self.rules.check("main", self.spec.clone(), None)
    }

    fn update(&self, changes: Value) -> Checked {
        crate::check(self.rules, "main", self.with(changes).spec, Some(&self.check().spec))
    }
}

fn brief(checked: Checked) -> String {
    crate::brief(&checked.findings)
}
