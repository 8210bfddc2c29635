//! `plimsoll check` against `kubectl apply --dry-run=server`, and `plimsoll render` against the API server.
//!
//! A generated manifest may hold a `uri`, which a controller would dial, so those are never stored.

mod batch;
mod generate;
mod spell;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use serde_json::{Value, json};

use crate::harness::{Namespace, assert_contains, kubectl, manifest, plimsoll, repository};
use batch::Batch;
use generate::Generator;

const SEED: u64 = 1876;
const MANIFESTS: usize = 1200;
const UPDATES: usize = 40;

#[test]
fn check_and_kubectl_agree_on_every_case() {
    let namespace = Namespace::shared("agree-cases").without_pods();
    let mut batch = Batch::new(&namespace);
    let cases =
        walkdir::WalkDir::new(repository().join("tests/cases")).into_iter().map(|entry| entry.unwrap().into_path());
    for (index, path) in
        cases.filter(|path| path.is_file() && !path.to_string_lossy().contains(".previous.")).enumerate()
    {
        // Cases share their names. One that is too long stays so.
        let name = format!("case-{index}");
        let renamed = |text: String| {
            let own = serde_saphyr::from_str::<Value>(&text).unwrap()["metadata"]["name"].take();
            text.replacen(
                &format!("name: {}", own.as_str().unwrap()),
                &format!("name: {name}-{}", own.as_str().unwrap()),
                1,
            )
        };
        if let Ok(previous) = fs::read_to_string(path.with_extension("previous.yaml")) {
            store(&namespace, [serde_saphyr::from_str(&renamed(previous)).unwrap()]);
        }
        let case = renamed(fs::read_to_string(&path).unwrap());
        batch.add(serde_saphyr::from_str::<Value>(&case).unwrap()["metadata"]["name"].as_str().unwrap(), &case);
    }
    assert!((1..batch.files.len()).contains(&batch.compare().len()));
}

#[test]
fn a_mistaken_key_with_no_value_gets_past_client_side_apply_alone() {
    let namespace = Namespace::shared("agree-nulls");
    for (more, complaint) in [
        (json!({"clustr": null}), "clustr"),
        (json!({"cluster": {"nodes:3": null}}), "nodes"),
        (json!({"config": {"chttpd": {"max_http_request_size:8388608": null}}}), "put a space after the colon"),
    ] {
        let mut object = manifest("orders", json!({}));
        object["spec"].as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        assert_contains(&plimsoll("check -").input(&object).output().stdout, "1 refused");
        let apply =
            |flags: &str| namespace.kubectl(&format!("apply --dry-run=server --filename - {flags}")).input(&object);
        assert_contains(&apply("--server-side").fails(), complaint);
        apply("").ok();
    }
}

/// Suspended, so that no status changes between the two verdicts.
fn store(namespace: &Namespace, objects: impl IntoIterator<Item = Value>) {
    let suspended = |mut object: Value| {
        object["metadata"]["annotations"]["plimsoll.dev/suspend"] = "true".into();
        object.to_string()
    };
    namespace.apply(objects.into_iter().map(suspended).collect::<String>()).ok();
}

#[test]
fn check_and_kubectl_agree_on_generated_updates() {
    let namespace = Namespace::shared("agree-updates").without_pods();
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut server = |index: usize| {
        let mut pick = |choices: Value| random.choice(choices.as_array().unwrap()).unwrap().clone();
        let spec = json!({
            "cluster": {"nodes": pick(json!([null, 1, 3, 5]))},
            "base": {"uuid": pick(json!([null, null, "a".repeat(32)]))},
            "storage": {
                "size": pick(json!([null, "10240Mi", "10G", "20Gi"])),
                "storageClassName": pick(json!([null, null, null, "expandable"])),
            },
        });
        manifest(&format!("update-{index}"), spec)
    };
    store(&namespace, (0..UPDATES).map(&mut server));
    let mut batch = Batch::new(&namespace);
    (0..UPDATES).for_each(|index| batch.add(&format!("update-{index}"), server(index).to_string()));
    assert!((UPDATES / 5..UPDATES * 4 / 5).contains(&batch.compare().len()));
}

fn generate(namespace: &Namespace, count: usize, is_wanted: fn(&str) -> bool) -> (Batch<'_>, Generator) {
    let seed = std::env::var("PLIMSOLL_SEED").map_or(SEED, |seed| seed.parse().unwrap());
    let (mut batch, mut generator) = (Batch::new(namespace), Generator::new(seed, is_wanted));
    for index in 0..count {
        let name = format!("made-{index}");
        let manifest = generator.manifest(&name);
        batch.add(&name, spell::file(&manifest, &mut generator.random));
    }
    (batch, generator)
}

/// The sample values suit a CouchDBServer, so few of these are admitted.
#[test]
fn check_and_kubectl_agree_on_generated_manifests_of_the_other_kinds() {
    let namespace = Namespace::shared("agree-others");
    let (batch, _) = generate(&namespace, MANIFESTS / 4, |kind| kind != "CouchDBServer");
    assert!((1..batch.files.len()).contains(&batch.compare().len()));
}

#[test]
fn check_and_kubectl_agree_on_generated_servers_and_their_children_are_accepted() {
    let namespace = Namespace::shared("agree");
    let (batch, generator) = generate(&namespace, MANIFESTS, |kind| kind == "CouchDBServer");
    assert_eq!(generator.unused_fields(), Vec::<&str>::new());
    let admitted = batch.compare();
    assert!((MANIFESTS / 4..MANIFESTS * 3 / 4).contains(&admitted.len()), "{} are admitted", admitted.len());

    let render = plimsoll(&format!("render --namespace {}", namespace.name));
    let rendered = admitted.iter().fold(render, |render, file| render.arg(file.display())).ok();
    let created = dry_create(&namespace, without_repeats(&rendered));
    let apply = namespace.kubectl("apply --dry-run=server");
    let applied = admitted.iter().fold(apply, |apply, file| apply.arg(format!("--filename={}", file.display()))).json();
    let specs = |objects: &[Value]| -> BTreeMap<_, _> {
        let ours = objects.iter().filter(|object| object["apiVersion"].as_str().unwrap().contains("plimsoll.dev/"));
        // `render` writes out the one section that a Kubernetes type requires and the rules do not.
        let text = |spec: &Value| spec.to_string().replace(r#""preference":{},"#, "");
        ours.map(|object| (object["metadata"]["name"].to_string(), text(&object["spec"]))).collect()
    };
    let (offline, online) = (specs(&created), specs(applied["items"].as_array().unwrap()));
    assert_eq!(offline.len(), admitted.len());
    offline.iter().for_each(|(name, spec)| assert_eq!(*spec, online[name], "{name} is read differently"));

    let members: String = created.iter().filter(|child| child["kind"] == "StatefulSet").map(first_member).collect();
    provide_what_pods_name(&namespace);
    assert!(dry_create(&namespace, members).len() > MANIFESTS / 4);
}

/// Most children differ from an earlier one only by the number in their parent's name.
fn without_repeats(rendered: &str) -> String {
    let mut seen = BTreeSet::<String>::new();
    let is_new = |document: &&str| {
        let nameless = document.split("made-").map(|part| part.trim_start_matches(char::is_numeric));
        !document.starts_with("# Created for") || seen.insert(nameless.collect())
    };
    rendered.split_inclusive("\n---\n").filter(is_new).collect()
}

fn dry_create(namespace: &Namespace, manifests: String) -> Vec<Value> {
    let created = namespace.kubectl("create --dry-run=server --output json --filename -").input(manifests).ok();
    serde_json::Deserializer::from_str(&created).into_iter().map(Result::unwrap).collect()
}

/// The pod and claims that Kubernetes would make. It checks them more closely than their templates.
fn first_member(set: &Value) -> String {
    let name = format!("{}-0", set["metadata"]["name"].as_str().unwrap());
    let instance = |template: &Value, kind: &str| {
        let mut object =
            json!({"apiVersion": "v1", "kind": kind, "metadata": template["metadata"], "spec": template["spec"]});
        object["metadata"]["name"] = name.as_str().into();
        object
    };
    let claims = set["spec"]["volumeClaimTemplates"].as_array().unwrap();
    let mut pod = instance(&set["spec"]["template"], "Pod");
    let volume =
        |claim: &Value| json!({"name": claim["metadata"]["name"], "persistentVolumeClaim": {"claimName": name}});
    pod["spec"]["volumes"].as_array_mut().unwrap().extend(claims.iter().map(volume));
    claims
        .iter()
        .map(|claim| instance(claim, "PersistentVolumeClaim"))
        .chain([pod])
        .map(|object| object.to_string())
        .collect()
}

fn provide_what_pods_name(namespace: &Namespace) {
    let metadata = json!({"name": generate::EXISTING});
    let priority =
        json!({"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": metadata, "value": 1});
    let runtime =
        json!({"apiVersion": "node.k8s.io/v1", "kind": "RuntimeClass", "metadata": metadata, "handler": "runc"});
    kubectl("apply --filename -").input(format!("{priority}{runtime}")).ok();
    namespace.kubectl(&format!("create serviceaccount {}", generate::EXISTING)).ok();
}
