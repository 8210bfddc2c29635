//! Seeded properties of every kind's rules, over specs that are generated from the schema and so cover every field.

use plimsoll_crds::{Admission, FieldPath, Findings, Object, Segment};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};
use serde_json::{Map, Value, json};

const WORDS: &[&str] = &[
    "",
    "a",
    "orders",
    "store",
    "cloud",
    "Delete",
    "10Gi",
    "500m",
    "5m",
    "In",
    "Exists",
    "NoExecute",
    "cpu",
    "memory",
    "admins",
    "null",
    "a/b~c",
    "couchdb:3.5.1",
    "https://db.example.org",
    "0123456789abcdef0123456789abcdef",
];

fn text() -> impl Strategy<Value = String> {
    prop_oneof![4 => prop::sample::select(WORDS).prop_map(String::from), 1 => any::<String>()]
}

fn scalar() -> BoxedStrategy<Value> {
    let number = prop_oneof![(-1..5).prop_map(Value::from), any::<i64>().prop_map(Value::from), Just(json!(0.5))];
    prop_oneof![text().prop_map(Value::from), number, any::<bool>().prop_map(Value::from)].boxed()
}

/// Mostly of the schema's type, now and then null or of another.
fn value(schema: &Value) -> BoxedStrategy<Value> {
    let fitting = match (schema["type"].as_str(), schema["properties"].as_object()) {
        (_, Some(properties)) => {
            let member = |(key, schema): (&String, _)| (Just(key.clone()), prop::option::weighted(0.35, value(schema)));
            let present = |(key, value): (String, Option<Value>)| Some((key, value?));
            let members: Vec<_> = properties.iter().map(member).collect();
            members
                .prop_map(move |members| members.into_iter().filter_map(present).collect::<Map<_, _>>().into())
                .boxed()
        }
        (Some("object"), _) => prop::collection::btree_map(text(), value(&schema["additionalProperties"]), 0..3)
            .prop_map(|map| json!(map))
            .boxed(),
        (Some("array"), _) => prop::collection::vec(value(&schema["items"]), 0..3).prop_map(Value::from).boxed(),
        (Some("string"), _) => text().prop_map(Value::from).boxed(),
        (Some("integer"), _) => (-1..5).prop_map(Value::from).boxed(),
        (Some("boolean"), _) => any::<bool>().prop_map(Value::from).boxed(),
        _ => scalar(),
    };
    prop_oneof![60 => fitting, 3 => Just(Value::Null), 1 => scalar()].boxed()
}

/// Calls a webhook's door as the API server would.
fn review<T>(object: &Value, stored: Option<&Value>, door: impl Fn(&Object, Option<&Object>) -> T) -> T {
    let texts = [Some(object), stored].map(|object| object.map(Value::to_string));
    let [object, stored] = texts.each_ref().map(|text| text.as_deref().map(|text| serde_json::from_str(text).unwrap()));
    door(&object.unwrap(), stored.as_ref())
}

fn mutate(rules: &dyn Admission, object: &Value, stored: Option<&Value>) -> Result<Value, Findings> {
    let mut mutated = object.clone();
    if let Some(patch) = review(object, stored, |object, stored| rules.mutate(object, stored))? {
        json_patch::patch(&mut mutated, &serde_json::from_slice::<json_patch::Patch>(&patch).unwrap()).unwrap();
    }
    Ok(mutated)
}

fn admit(rules: &dyn Admission, object: &Value, stored: Option<&Value>) -> Findings {
    let validate = |mutated| review(&mutated, stored, |object, stored| rules.validate(object, stored).findings);
    mutate(rules, object, stored).map_or_else(|findings| findings, validate)
}

fn is_in_schema(field: &FieldPath, schema: &Value) -> bool {
    let found = field.0.iter().skip(1).try_fold(schema, |schema, segment| match segment {
        _ if schema["x-kubernetes-preserve-unknown-fields"] == true => Some(schema),
        Segment::Key(key) => schema["properties"].get(key).or(schema.get("additionalProperties")),
        Segment::Index(_) => schema.get("items"),
    });
    found.is_some()
}

/// Whether `after` still has every value that `before` gave.
fn keeps(before: &Value, after: &Value) -> bool {
    match before {
        Value::Null => true,
        Value::Object(members) => members.iter().all(|(key, member)| keeps(member, &after[key])),
        Value::Array(items) => items.iter().enumerate().all(|(index, item)| keeps(item, &after[index])),
        _ => before == after,
    }
}

fn check(rules: &dyn Admission, schema: &Value, object: &Value, stored: Option<&Value>) -> Result<(), TestCaseError> {
    if let Ok(mutated) = mutate(rules, object, stored) {
        prop_assert!(keeps(object, &mutated), "the patch drops a value");
        let second = review(&mutated, stored, |object, stored| rules.mutate(object, stored));
        prop_assert_eq!(second, Ok(None), "the patch leaves something for a second");
    }
    let findings = admit(rules, object, stored);
    let offline = review(object, stored, |_, stored| rules.check("orders", object["spec"].clone(), stored));
    prop_assert_eq!(&offline.findings, &findings, "the webhooks and the offline check disagree");
    for finding in findings.0 {
        prop_assert!(is_in_schema(&finding.field, schema), "no such field: {}", finding);
        prop_assert!(plimsoll_crds::rules().any(|rule| rule.code == finding.code), "an unlisted code: {}", finding);
        prop_assert!(!finding.help.is_empty() && !finding.to_string().contains(char::is_control), "{:?}", finding);
    }
    if let Some(stored) = stored {
        prop_assert_eq!(admit(rules, stored, Some(stored)).summary(), "", "what is stored cannot be applied again");
    }
    Ok(())
}

#[test]
fn defaults_settle_the_doors_agree_and_every_finding_names_a_real_field_and_a_fix() {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    let config = Config { cases: 150, max_shrink_iters: 300, rng_seed, failure_persistence, ..Config::default() };
    let failure = |rules: &dyn Admission| {
        let schema = rules.spec_schema();
        let object = value(&schema).prop_map(|spec| json!({"metadata": {"name": "orders"}, "spec": spec}));
        let outcome =
            TestRunner::new(config.clone()).run(&(object.clone(), prop::option::of(object)), |(object, earlier)| {
                // What the API server would have stored: well-typed, though not always valid.
                let stored = earlier.and_then(|earlier| mutate(rules, &earlier, None).ok());
                check(rules, &schema, &object, stored.as_ref())
            });
        outcome.err().map(|failure| format!("{}: {failure}\n", rules.about().kind))
    };
    let failures: String = plimsoll::kinds::all().filter_map(|kind| failure(kind.rules())).collect();
    assert!(failures.is_empty(), "{failures}");
}
