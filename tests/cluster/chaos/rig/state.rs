//! All that a run has come to, as lines that are equal in any two runs that went alike.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use regex::{Captures, Regex};
use serde_json::{Value, json};

use crate::harness::{Namespace, kstatus::condition};

const CHILDREN: &str = "configmaps,pvc,pods,secrets,services,deployments,statefulsets,jobs,networkpolicies,pdb";

/// Fields that tell how an object came to be as it is, or that Kubernetes chooses.
const INCIDENTAL: [&str; 8] = [
    // A count of the writes to CouchDB's shard maps.
    "asOf",
    // For a job that has had nothing to copy, CouchDB gives either 0 or no figure.
    "changesPending",
    "deployment.kubernetes.io/revision",
    "generation",
    "observedGeneration",
    "resourceVersion",
    "retries",
    "volumeName",
];

/// Uids, revisions, times, cephx keys, and hex digits such as hashes and generated passwords.
static RANDOM: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
        "[0-9]+-[0-9a-f]{32}",
        "[0-9-]{10}T[0-9:.]+Z",
        "[A-Za-z0-9+/]{38}==",
        "[0-9a-f]{8,}",
    ];
    Regex::new(&patterns.join("|")).unwrap()
});

/// Stands before a value that is no text. A long number would otherwise pass for a hash.
const EXACTLY: &str = " is exactly ";

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[0-9]+(\.[0-9]+){3}").unwrap());

#[derive(Default)]
pub struct State {
    own: Vec<Value>,
    children: Vec<Value>,
}

impl State {
    pub fn read(namespace: &Namespace, system: &str) -> Result<Self, String> {
        let items = |kinds: &str| namespace.get(kinds)["items"].as_array().unwrap().clone();
        let kinds = plimsoll::kinds::all().map(|kind| kind.rules().about()).filter(|about| about.system == system);
        let own = kinds.flat_map(|about| items(about.plural)).map(|object| is_settled(&object).map(|()| object));
        let own = own.collect::<Result<_, _>>()?;
        let mut state = Self { own, children: items(CHILDREN) };
        state.children.retain(|child| child["metadata"]["name"] != "kube-root-ca.crt");
        match state.children.iter().find(|child| child["metadata"]["deletionTimestamp"].is_string()) {
            Some(child) => Err(format!("{} is terminating", title(child))),
            None => Ok(state),
        }
    }

    fn objects(&self) -> impl Iterator<Item = &Value> {
        self.own.iter().chain(&self.children)
    }

    /// Leaves out an object, and what the garbage collector takes with it unless a namesake adopts that first.
    pub fn forget(&mut self, object: &Value) {
        self.own.retain(|it| uid(it) != uid(object));
        loop {
            let present: BTreeSet<_> = self.objects().map(|it| uid(it).to_owned()).collect();
            let owner = |it: &Value| it["metadata"]["ownerReferences"][0]["uid"].as_str().map(str::to_owned);
            for objects in [&mut self.own, &mut self.children] {
                objects.retain(|it| owner(it).is_none_or(|owner| present.contains(&owner)));
            }
            if self.objects().count() == present.len() {
                return;
            }
        }
    }

    pub fn lines(&self, before: &Self, contents: &Value, namespace: &str) -> Vec<String> {
        let mut lines = Vec::new();
        flatten("contents", contents, &mut lines);
        self.own.iter().for_each(|object| flatten(&title(object), object, &mut lines));
        self.children.iter().for_each(|child| flatten(&title(child), &essence(child), &mut lines));
        lines.extend(self.survivors(before));
        // An address that nothing has stays as it is, and so a stale one shows.
        let holders = self.holders();
        let name = |address: &Captures| holders.get(&address[0]).map_or(&address[0], String::as_str).to_owned();
        let mask = |line: String| {
            let line = ADDRESS.replace_all(&line, &name).replace(namespace, "NAMESPACE");
            let (text, number) = line.split_at(line.rfind(EXACTLY).unwrap_or(line.len()));
            RANDOM.replace_all(text, "*").into_owned() + number
        };
        let mut lines: Vec<_> = lines.into_iter().map(mask).collect();
        lines.sort();
        lines
    }

    /// Masking would hide a new password or a needless restart, so these lines name what has not changed.
    fn survivors(&self, before: &Self) -> Vec<String> {
        let (uids, data) = (BTreeSet::from_iter(before.objects().map(uid)), before.data());
        let objects = self.objects().filter(|object| uids.contains(uid(object))).map(title);
        let values = self.data().into_iter().filter(|line| RANDOM.is_match(line) && data.contains(line));
        objects.chain(values).map(|survivor| format!("{survivor} is the one from before")).collect()
    }

    /// What the Secrets and ConfigMaps hold.
    fn data(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for child in self.children.iter().filter(|child| child["data"].is_object()) {
            flatten(&format!("{}/data", title(child)), &essence(child)["data"], &mut lines);
        }
        lines
    }

    /// The Service or running pod that has each address.
    fn holders(&self) -> BTreeMap<&str, String> {
        let holders = self.children.iter().filter_map(|child| {
            let pod_address = child["status"]["podIP"].as_str().filter(|_| child["status"]["phase"] == "Running");
            Some((child["spec"]["clusterIP"].as_str().or(pod_address)?, format!("(address of {})", title(child))))
        });
        holders.collect()
    }
}

fn uid(object: &Value) -> &str {
    object["metadata"]["uid"].as_str().unwrap()
}

fn is_settled(object: &Value) -> Result<(), String> {
    let (metadata, ready) = (&object["metadata"], condition(object, "Ready"));
    let is_current = object["status"]["observedGeneration"] == metadata["generation"];
    let is_settled = is_current && ready["reason"] == "Serving" && metadata["deletionTimestamp"].is_null();
    is_settled.then_some(()).ok_or_else(|| format!("{} is not settled: {ready}", title(object)))
}

fn title(object: &Value) -> String {
    let (kind, metadata) = (object["kind"].as_str().unwrap(), &object["metadata"]);
    let has_random_name = kind == "Pod" && metadata["ownerReferences"][0]["kind"] != "StatefulSet";
    let name = if has_random_name { &metadata["labels"]["app.kubernetes.io/instance"] } else { &metadata["name"] };
    format!("{kind} {}", name.as_str().unwrap_or_default())
}

/// What Plimsoll has a say in. A pod's spec is in its template.
fn essence(child: &Value) -> Value {
    let mut child = child.clone();
    let status = child["status"].take();
    if child["kind"] == "Pod" {
        return json!({"phase": status["phase"]});
    }
    if child["kind"] == "Secret" {
        for value in child["data"].as_object_mut().into_iter().flat_map(|data| data.values_mut()) {
            *value = String::from_utf8_lossy(&BASE64_STANDARD.decode(value.as_str().unwrap()).unwrap()).into();
        }
    }
    child
}

fn flatten(path: &str, value: &Value, lines: &mut Vec<String>) {
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            for (key, field) in fields.iter().filter(|(key, _)| !INCIDENTAL.contains(&key.as_str())) {
                flatten(&format!("{path}/{key}"), field, lines);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                flatten(&format!("{path}/{index}"), item, lines);
            }
        }
        Value::String(text) => match text.parse() {
            Ok(inner @ Value::Object(_)) => flatten(path, &inner, lines),
            _ => lines.push(format!("{path} = {text}")),
        },
        _ => lines.push(format!("{path}{EXACTLY}{value}")),
    }
}
