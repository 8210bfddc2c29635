//! Every field of every kind, changed alone: the change reaches the children, or draws a finding, or is listed with
//! the cluster test that shows its effect.

mod specs;

use std::{collections::BTreeMap, fs};

use plimsoll::engine::Controller;
use plimsoll_crds::{Checked, Finding, Segment};
use serde_json::{Value, json};
use specs::{Field, NAME};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// The samples do not suit the field in this spec, which shows nothing.
    Untried,
    Finding,
    Reaches,
    Ignored,
}

fn check(kind: &dyn Controller, spec: &Value, stored: Option<&Checked>) -> Checked {
    let text = stored.map(|stored| json!({"metadata": {"name": NAME}, "spec": stored.spec}).to_string());
    let stored = text.as_deref().map(|text| serde_json::from_str(text).unwrap());
    kind.rules().check(NAME, spec.clone(), stored.as_ref())
}

/// Less the claim templates, which an existing StatefulSet keeps as they are.
fn children(kind: &dyn Controller, checked: &Checked) -> Vec<Value> {
    let mut children = specs::children(kind, "shop", &checked.spec);
    for child in &mut children {
        child["spec"].as_object_mut().map(|spec| spec.remove("volumeClaimTemplates"));
    }
    children
}

/// Whether the finding stands at the field, or at a section that holds it.
fn is_about(finding: &Finding, field: &Field) -> bool {
    let steps = finding.field.0.iter().zip(field.path.split('.')).skip(1);
    steps.into_iter().all(|(segment, step)| step == "*" || step == "0" || *segment == Segment::Key(step.into()))
}

fn change(kind: &dyn Controller, field: &Field, base: &Value) -> (Outcome, String) {
    let [one, other] = [0, 1].map(|index| field.set(base.clone(), &field.values[index], |_| 0));
    let first = check(kind, &one, None);
    let changed = check(kind, &other, Some(&first).filter(|first| !first.findings.refuses()));
    let mut findings = first.findings.0.iter().chain(&changed.findings.0).filter(|finding| is_about(finding, field));
    if first.findings.refuses() || changed.findings.refuses() {
        let is_immutable = || !first.findings.refuses() && !check(kind, &other, None).findings.refuses();
        let is_refused = findings.any(|finding| specs::entry("refusals", finding.code).is_some()) || is_immutable();
        let why = format!("{} {}", first.findings.summary(), changed.findings.summary());
        return (if is_refused { Outcome::Finding } else { Outcome::Untried }, why);
    }
    let before = children(kind, &first);
    if before == children(kind, &changed) {
        let has_no_effect =
            findings.any(|finding| finding.code.ends_with("no-effect") || finding.code.contains("retired"));
        return (if has_no_effect { Outcome::Finding } else { Outcome::Ignored }, other.to_string());
    }
    // The way back may be refused, as for a count that can only grow.
    let back = check(kind, &one, Some(&changed));
    let is_restored = back.findings.refuses() || back.spec == first.spec || children(kind, &back) == before;
    assert!(is_restored, "changing {} back does not restore the children", field.path);
    (Outcome::Reaches, String::new())
}

/// Each listed field, with the file and the name of its test.
fn shown_at_run_time() -> BTreeMap<String, String> {
    let tests: BTreeMap<String, String> =
        serde_saphyr::from_str(&fs::read_to_string("tests/fields/run_time.yaml").unwrap()).unwrap();
    tests
        .iter()
        .flat_map(|(test, fields)| fields.split_whitespace().map(|field| (field.into(), test.clone())))
        .collect()
}

#[test]
fn no_field_is_silently_ignored() {
    let (listed, mut counts, mut faults) = (shown_at_run_time(), BTreeMap::new(), Vec::new());
    let mut unused: Vec<_> = listed.keys().collect();
    for kind in plimsoll::kinds::all() {
        for field in specs::fields(kind) {
            let (outcome, why) = field.bases().iter().map(|base| change(kind, &field, base)).max().unwrap();
            let entry = listed.keys().find(|end| field.path == **end || field.path.ends_with(&format!(".{end}")));
            match outcome {
                Outcome::Ignored if entry.is_some() => unused.retain(|other| Some(*other) != entry),
                Outcome::Ignored | Outcome::Untried => faults.push(format!("{}: {outcome:?}: {why:.300}", field.path)),
                Outcome::Finding | Outcome::Reaches => {}
            }
            *counts.entry(outcome).or_insert(0) += 1;
        }
    }
    println!("{counts:?}");
    assert!(faults.is_empty(), "mend these, samples.yaml or run_time.yaml:\n{}", faults.join("\n"));
    assert!(unused.is_empty(), "run_time.yaml has no need of {unused:?}");
}

#[test]
fn each_field_that_acts_at_run_time_has_its_test() {
    for test in shown_at_run_time().values() {
        let (module, name) = test.rsplit_once("::").unwrap();
        let source = fs::read_to_string(format!("tests/cluster/{}.rs", module.replace("::", "/"))).unwrap();
        assert!(source.contains(&format!("#[test]\nfn {name}()")), "there is no test {test}");
    }
}
