//! Manifests made by walking each kind's schema, so that a new field is covered as soon as it exists.
//!
//! No mistaken key gets a null: the verdicts are known to differ there, which has a test of its own.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Map, Value, json};

/// The name of the ServiceAccount, PriorityClass and RuntimeClass that pods may use.
pub const EXISTING: &str = "agreement";

/// Without these nearly every manifest would be refused for the same few reasons.
const NEEDED: &str = "admin credentials name secretName key operator topologyKey weight maxSkew whenUnsatisfiable \
                      nodeSelectorTerms preference podAffinityTerm values labelSelector";
/// And so it would with these.
const RARE: &str = "namespace uri nodeName";
/// Most of the fields lie under these.
const BRANCHING: &str = "podTemplate affinity nodeAffinity";

/// For a field, or for `parent.field`: values that suit it, and values that may not. `KEY` stands for a map's keys,
/// and `VALUE` for its values.
fn samples() -> Value {
    let names = json!([["orders", "a.b-c", "x1"], ["", "Orders", "a_b", "-a", "a".repeat(254), "on", "010", "1e3"]]);
    let existing = json!([[EXISTING], ["", "A b"]]);
    let label_keys = json!([
        ["team", "example.org/tier", "a_b.c", "kubernetes.io/hostname", "topology.kubernetes.io/zone"],
        [
            "",
            "a b",
            "a/b/c",
            "Example.org/x",
            "plimsoll.dev/kind",
            "app.kubernetes.io/name",
            "k".repeat(64),
            "y",
            "1.50"
        ],
    ]);
    let label_values =
        json!([["blue", "", "A-1", "true", "7"], ["a b", "-", "v".repeat(64), "~", "0x1F", "1_000", "é"]]);
    let mut samples = json!({
        "TEXT": names,
        "integer": [[1, 3], [0, -1, 2, 100, 101, 1u64 << 31, 1u64 << 53, u64::MAX, 1.5]],
        "object": [[{"kind": "order"}, {"total": {"$gt": 0}}], [{"total": {"$gtt": 0}}, {"total": {}}]],
        "boolean": [[true, false], [true]],
        "type": [["cloud"], ["store", "Cloud", ""]],
        "service.type": [["ClusterIP", "NodePort", "LoadBalancer"], ["ExternalName", "nodeport"]],
        "uuid": [["0123456789abcdef0123456789abcdef"], ["1".repeat(32), "1234e678".repeat(4), "abc"]],
        "image": [["couchdb:3.5.1", "couchdb", "example.org:5000/a/b:1"], ["Couch", "a:", "a@sha256:00", " a", "a: b"]],
        "size": [["10Gi", "1.5Ti", 1u64 << 30, "1e10"], ["10GB", 10, "-1Gi", "10 Gi", 1.5e10, "1234567890123m", [1], true]],
        "uri": [["https://db.example.org:6984"], ["ftp://a.invalid", "https://a:b@db.example.org", "http://a.invalid/?q"]],
        "deletionPolicy": [["Retain", "Delete"], ["delete", "Orphan"]],
        "interval": [["30s", "5m", "1h30m"], ["0s", "60", "2d", "1:30"]],
        "usernameKey": [["user", "USER_NAME"], ["a/b", "..", "password"]],
        "passwordKey": [["pass.txt"], ["", "username"]],
        "imagePullPolicy": [["Always", "IfNotPresent", "Never"], ["always", ""]],
        "operator": [["In", "NotIn"], ["Exists", "DoesNotExist", "Gt", "in", ""]],
        "tolerations.operator": [["Equal"], ["Exists", "In", ""]],
        "matchFields.key": [["metadata.name"], ["spec.name"]],
        "effect": [["NoSchedule", "NoExecute", "PreferNoSchedule"], ["Never", ""]],
        "whenUnsatisfiable": [["DoNotSchedule", "ScheduleAnyway"], ["No"]],
        "namespaces": [["shop"], ["a.b", ""]],
        "annotations.VALUE": [["a b", "x: y", "# no", "it's \"so\"", "a\\/b", "two\nlines\n", "é😀", "why?"], ["[a", "*a", "@a"]],
        "config.KEY": [["log", "chttpd", "cors", "my section"], ["admins", "couchdb", "a]", "query_servers", ""]],
        "config.VALUE.KEY": [["level", "max_size", "origins", "1", "off"], ["port", "uuid", "password", "a=b", " a"]],
        "config.VALUE.VALUE": [
            ["info", 8388608, true, 0.5, "1.10", "010", "on", "*", "2027-01-04", "{a, b}", "1e3", "0o17", "1_000", "="],
            ["a;b", "a\nb", " a", [1], {"a": 1}, ".inf", 1e30, "12:30:45", "<<", "-", "? a", "a #b"],
        ],
    });
    let amounts =
        json!([["cpu", "memory", "ephemeral-storage"], ["Memory", "example.org/disk", "hugepages-2Mi", "storage"]]);
    let shared = [
        ("requests.KEY limits.KEY", amounts),
        ("requests.VALUE", json!([["256Mi", 1u64 << 21], ["1Ti", 0, 0.5, "500m", "1K", -1, "1e-12", "1.5Mi"]])),
        ("limits.VALUE", json!([["1Gi", "2e9"], ["1Mi", 0, 1, "1.5", "many", "7Ei"]])),
        ("nodeAffinityPolicy nodeTaintsPolicy", json!([["Honor", "Ignore"], ["honour", ""]])),
        ("priorityClassName runtimeClassName serviceAccountName", existing),
        ("KEY key topologyKey matchLabelKeys mismatchLabelKeys", label_keys),
        ("VALUE value values", label_values),
    ];
    for (fields, values) in shared {
        fields.split(' ').for_each(|field| samples[field] = values.clone());
    }
    samples
}

/// Changes outside the spec. Some are harmless.
fn slips() -> Value {
    json!([
        {"kind": "CouchdbServer"}, {"kind": null}, {"apiVersion": null}, {"apiVersion": "couchdb.plimsoll.dev/v1"},
        {"apiVersion": "couchdb.plimsol.dev/v1alpha1"}, {"spec": null}, {"spec": "text"}, {"specs": {}}, {"metadata": null},
        {"status": {"observedGeneration": 3}}, {"status": {"phase": "Up"}}, {"status": {"nodes": "many"}}, {"status": 1},
        {"metadata": {"name": "Orders"}}, {"metadata": {"name": 7}}, {"metadata": {"name": null, "generateName": "a-"}},
        {"metadata": {"generateName": "a-"}}, {"metadata": {"generateName": "A_"}}, {"metadata": {"label": {"a": "b"}}},
        {"metadata": {"namespace": ""}}, {"metadata": {"namespace": "a.b"}}, {"metadata": {"namespace": 1}},
        {"metadata": {"creationTimestamp": "2027-01-04T10:00:00Z", "generation": 4, "uid": "a"}},
        {"metadata": {"creationTimestamp": "yesterday"}}, {"metadata": {"labels": ["a"]}},
        {"metadata": {"finalizers": ["example.org/keep"]}}, {"metadata": {"finalizers": ["a b"]}},
        {"metadata": {"ownerReferences": [{"name": "a"}]}},
        {"metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "ConfigMap", "name": "a", "uid": "a"}]}},
        {"metadata": {"ownerReferences": [
            {"apiVersion": "v1", "kind": "ConfigMap", "name": "a", "uid": "a", "controller": true},
            {"apiVersion": "v1", "kind": "ConfigMap", "name": "b", "uid": "b", "controller": true},
        ]}},
    ])
}

pub struct Generator {
    pub random: Rng,
    /// The head of each kind's manifest, and its spec's schema.
    kinds: Vec<(Value, Value)>,
    samples: Value,
    /// The chance of a mistake at each choice, in this manifest.
    carelessness: f64,
    /// Whether each field that has come up was ever written.
    is_used: BTreeMap<String, bool>,
}

impl Generator {
    pub fn new(seed: u64, is_wanted: fn(&str) -> bool) -> Self {
        let kinds = plimsoll::kinds::all().filter(|kind| is_wanted(kind.rules().about().kind)).map(|kind| {
            let about = kind.rules().about();
            (json!({"apiVersion": about.api_version(), "kind": about.kind}), kind.rules().spec_schema())
        });
        let (random, is_used) = (Rng::with_seed(seed), BTreeMap::new());
        Self { random, kinds: kinds.collect(), samples: samples(), carelessness: 0.0, is_used }
    }

    pub fn unused_fields(&self) -> Vec<&str> {
        self.is_used.iter().filter(|(_, is_used)| !**is_used).map(|(field, _)| field.as_str()).collect()
    }

    pub fn manifest(&mut self, name: &str) -> Value {
        self.carelessness = self.random.choice([0.0, 0.0, 0.02, 0.05, 0.15]).unwrap();
        let (mut manifest, schema) = self.random.choice(&self.kinds).unwrap().clone();
        manifest["spec"] = self.value(&schema, "spec");
        manifest["metadata"]["name"] = name.into();
        for map in ["labels", "annotations"] {
            if self.chance(0.2) {
                let texts = json!({"type": "object", "additionalProperties": {"type": "string"}});
                manifest["metadata"][map] = self.value(&texts, map);
            }
        }
        if self.chance(0.12) {
            json_patch::merge(&mut manifest, self.random.choice(slips().as_array().unwrap()).unwrap());
        }
        manifest
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.random.f64() < probability
    }

    fn value(&mut self, schema: &Value, path: &str) -> Value {
        if self.chance(self.carelessness / 5.0) {
            return self
                .random
                .choice([json!(null), json!(3), json!("3 of them"), json!(true), json!([]), json!({})])
                .unwrap();
        }
        let count = self.random.choice([1, 1, 1, 2, usize::from(self.carelessness == 0.0)]).unwrap();
        if let Some(properties) = schema["properties"].as_object() {
            self.fields(properties, path).into()
        } else if let Some(values) = schema.get("additionalProperties") {
            let mut entry = || {
                let key = self.sample(&format!("{path}.KEY"), "TEXT").as_str().unwrap().to_owned();
                let value = self.value(values, &format!("{path}.VALUE"));
                (if value.is_null() { key.replace(plimsoll_crds::KEY_SEPARATORS, "-") } else { key }, value)
            };
            (0..count).map(|_| entry()).collect()
        } else if let Some(items) = schema.get("items") {
            (0..count).map(|_| self.value(items, path)).collect()
        } else {
            self.sample(path, schema["type"].as_str().filter(|name| *name != "string").unwrap_or("TEXT"))
        }
    }

    fn fields(&mut self, properties: &Map<String, Value>, parent: &str) -> Map<String, Value> {
        let mut fields = Map::new();
        for (field, schema) in properties {
            let is_among = |list: &str| list.split_whitespace().collect::<BTreeSet<_>>().contains(field.as_str());
            let is_written = self.chance(match field {
                _ if is_among(NEEDED) => 1.0 - self.carelessness / 2.0,
                _ if is_among(RARE) => 0.04,
                _ if is_among(BRANCHING) => 0.6,
                _ => 0.3,
            });
            *self.is_used.entry(field.clone()).or_default() |= is_written;
            if is_written {
                let key = if self.chance(self.carelessness / 10.0) { format!("{field}s") } else { field.clone() };
                let value = self.value(schema, &format!("{parent}.{field}"));
                fields.insert(if value.is_null() { field.clone() } else { key }, value);
            } else if self.chance(0.02) {
                fields.insert(field.clone(), Value::Null);
            }
        }
        fields
    }

    /// From the samples for the longest end of the path that has any.
    fn sample(&mut self, path: &str, fallback: &str) -> Value {
        let is_careless = self.chance(self.carelessness * 2.0);
        let mut ends = std::iter::successors(Some(path), |path| Some(path.split_once('.')?.1));
        let samples = ends.find_map(|end| self.samples.get(end)).unwrap_or(&self.samples[fallback]);
        self.random.choice(samples[usize::from(is_careless)].as_array().unwrap()).unwrap().clone()
    }
}
