//! Seeded properties, over the spec with every field after a few of its values are spoilt.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use super::{check, every_field};

fn pointers(value: &Value, here: &str) -> Vec<String> {
    let members = value.as_object().into_iter().flatten().map(|(key, member)| (key.clone(), member));
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    let below = members.chain(items).flat_map(|(step, child)| pointers(child, &format!("{here}/{step}")));
    below.chain((!here.is_empty()).then(|| here.into())).collect()
}

fn spoilt() -> impl Strategy<Value = Value> {
    let odd = [json!(null), json!({}), json!([]), json!(true), json!(0), json!(-1), json!(9090), json!(i64::MAX)];
    let value = prop_oneof![select(odd.to_vec()), "[a-z0-9é@%:/,.${}\\[\\] ]{0,8}".prop_map(Value::from)];
    prop::collection::vec((any::<Index>(), value), 1..4).prop_map(|edits| {
        let mut spec = every_field();
        for (index, value) in edits {
            let pointer = index.get(&pointers(&spec, "")).clone();
            *spec.pointer_mut(&pointer).unwrap() = value;
        }
        spec
    })
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_finding_gives_advice_and_no_password(spec in spoilt(), stored in prop::option::of(spoilt())) {
        for finding in check(spec, stored.as_ref()).findings.0 {
            prop_assert!(!finding.help.is_empty() && !finding.to_string().contains("hunter2"), "{finding}");
            prop_assert!(plimsoll_crds::rules().any(|rule| rule.code == finding.code), "{finding}");
        }
    }

    #[test]
    fn an_admitted_spec_is_admitted_again_with_no_further_default(spec in spoilt()) {
        let first = check(spec, None);
        if !first.findings.refuses() {
            let second = check(first.spec.clone(), Some(&first.spec));
            prop_assert_eq!(second.spec, first.spec);
            prop_assert_eq!(second.findings, first.findings);
        }
    }
}
