//! Whatever admission accepts, the API server accepts the children of.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
use plimsoll::engine::Controller;
use serde_json::{Value, json};

use super::specs::{self, Field, NAME};
use crate::harness::{Namespace, direct, eventually};

/// Refusals that depend on how a cluster is set up, which no rule can know.
const UP_TO_THE_CLUSTER: [&str; 3] =
    ["disallowed by cluster policy", "not configured on this cluster", "already allocated"];
const CHANGES: usize = 12;

/// Changes one field after another, and keeps each change that the rules admit.
fn admitted_spec(kind: &dyn Controller, fields: &[Field], random: &mut Rng) -> Value {
    let bases = choose(fields, random).bases();
    let mut spec = random.choice(bases).unwrap();
    let mut position = 0;
    for _ in 0..CHANGES {
        // Neighbours in the schema are the likeliest to clash.
        let field = match random.bool() {
            true => &fields[(position + random.usize(..4)) % fields.len()],
            false => choose(fields, random),
        };
        position = fields.iter().position(|other| other.path == field.path).unwrap().saturating_sub(1);
        let value = random.choice(&field.values).unwrap();
        let changed = field.set(spec.clone(), value, |length| if random.u8(..4) == 0 { length } else { 0 });
        if !kind.rules().check(NAME, changed.clone(), None).findings.refuses() {
            spec = changed;
        }
    }
    let checked = kind.rules().check(NAME, spec, None);
    assert!(!checked.findings.refuses(), "{}", checked.findings.summary());
    checked.spec
}

/// One step of the path at a time, so that a section with many fields does not crowd out the others.
fn choose<'a>(mut fields: &'a [Field], random: &mut Rng) -> &'a Field {
    let mut depth = 0;
    while fields.len() > 1 {
        depth += 1;
        let sections = fields.chunk_by(|one, other| one.path.split('.').nth(depth) == other.path.split('.').nth(depth));
        fields = random.choice(Vec::from_iter(sections)).unwrap();
    }
    &fields[0]
}

/// The pod and claims that Kubernetes would make of a child. It checks them more closely than their templates.
fn instances(child: &Value) -> Vec<Value> {
    let Some(template) =
        child["spec"].get("template").filter(|_| child["apiVersion"] == "apps/v1" || child["kind"] == "Job")
    else {
        return Vec::new();
    };
    let instance = |kind: &str, template: &Value| {
        let mut object =
            json!({"apiVersion": "v1", "kind": kind, "metadata": template["metadata"], "spec": template["spec"]});
        object["metadata"]["name"] = NAME.into();
        object
    };
    let (mut pod, claims) = (instance("Pod", template), child["spec"]["volumeClaimTemplates"].as_array());
    // These would have to exist.
    for field in ["priorityClassName", "runtimeClassName", "serviceAccountName"] {
        pod["spec"].as_object_mut().unwrap().remove(field);
    }
    for name in claims.into_iter().flatten().map(|claim| &claim["metadata"]["name"]) {
        let volume = json!({"name": name, "persistentVolumeClaim": {"claimName": name}});
        pod["spec"]["volumes"].as_array_mut().unwrap().push(volume);
    }
    claims.into_iter().flatten().map(|claim| instance("PersistentVolumeClaim", claim)).chain([pod]).collect()
}

#[test]
fn the_api_server_accepts_the_children_of_every_admitted_spec() {
    let (seed, count) = std::env::var("PLIMSOLL_CHAOS_SEED").map_or((1, 8), |seed| (seed.parse().unwrap(), 300));
    let namespace = Namespace::shared("children").privileged();
    let dry_run = |object: &Value| direct::apply(&namespace.name, object, None, true);
    let container = json!({"name": "a", "image": "a"});
    let plain =
        json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": {"containers": [container]}});
    eventually("the namespace to take pods", || dry_run(&plain));

    let (mut random, mut sent, mut refusals) = (Rng::with_seed(seed), HashSet::new(), BTreeMap::new());
    let mut tried = BTreeMap::new();
    for kind in plimsoll::kinds::all() {
        let fields = specs::fields(kind);
        for _ in 0..count {
            let spec = admitted_spec(kind, &fields, &mut random);
            let children = specs::children(kind, &namespace.name, &spec);
            let objects = children.iter().flat_map(instances).chain(children.clone());
            for object in objects.filter(|object| sent.insert(object.to_string())) {
                *tried.entry(kind.rules().about().kind).or_insert(0) += 1;
                if let Err(refusal) = dry_run(&object)
                    && !UP_TO_THE_CLUSTER.iter().any(|part| refusal.contains(part))
                {
                    refusals.insert(refusal, spec.to_string());
                }
            }
        }
    }
    println!("seed {seed}: {count} specs of each kind, and these distinct children: {tried:?}");
    assert!(refusals.is_empty(), "with seed {seed}: {refusals:#?}");
    assert!(tried.len() >= 7, "{tried:?}");
}
