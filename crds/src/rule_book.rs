//! One verdict for three doors: the webhooks, the command line and the controller.

use std::{collections::HashSet, marker::PhantomData, sync::OnceLock};

use serde_json::{Value, json, value::RawValue};

use crate::{
    About, Access, At, Defaults, Findings, Kind, Object, Severity, Use, schema,
    status::Status,
    structure::{Structure, WRONG_TYPE},
};

/// A kind's rules, for callers that know no particular kind.
pub trait Admission: Send + Sync {
    fn about(&self) -> &'static About;
    fn spec_schema(&self) -> Value;
    fn status_schema(&self) -> Value;

    /// The JSON patch that removes nulls and writes defaults, if any is needed.
    /// A wrong type, or a count that `/scale` cannot hold, is refused here: the API server would refuse it before
    /// validation, and so hide the advice and the other findings.
    fn mutate(&self, object: &Object, stored: Option<&Object>) -> Result<Option<Vec<u8>>, Findings>;

    fn validate(&self, object: &Object, stored: Option<&Object>) -> Verdict;

    /// The findings on `stored` with its count set to `replicas`.
    fn scale(&self, stored: &Object, replicas: i64) -> Findings;

    /// The verdict on a spec that no API server has seen, so unknown fields are findings too.
    fn check(&self, name: &str, spec: Value, stored: Option<&Object>) -> Checked;

    /// A checked spec with its passwords taken out.
    fn redact(&self, spec: &Value) -> Value;
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub findings: Findings,
    pub access: Vec<Access>,
    /// Besides the object itself.
    pub uses: Vec<Use>,
}

#[derive(Debug)]
pub struct Checked {
    pub findings: Findings,
    /// The spec with its defaults.
    pub spec: Value,
}

pub struct RuleBook<K> {
    /// Built on first use: a well-typed spec never needs it.
    structure: OnceLock<Structure>,
    kind: PhantomData<K>,
}

/// A defaulted spec, and the faults in its shape.
struct Reading<K> {
    spec: K,
    faults: Findings,
}

/// What an update is judged against.
struct History<'a, K> {
    /// Lasting values come from this spec, and the update rules compare with it.
    baseline: Option<K>,
    /// The stored spec, where it is not the baseline.
    stalled: Option<K>,
    status: Option<&'a RawValue>,
}

impl<K: Kind> Default for RuleBook<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Kind> RuleBook<K> {
    pub const fn new() -> Self {
        Self { structure: OnceLock::new(), kind: PhantomData }
    }

    /// The controller's door: a stored spec, against the one that was last accepted.
    pub fn reconsider(&self, name: &str, spec: Option<&RawValue>, accepted: Option<&str>) -> (K, Findings) {
        let baseline = accepted.map(|text| self.settled(name, Some(text), None));
        let history = History { baseline, stalled: None, status: None };
        let reading = self.read(spec.map(RawValue::get), history.baseline.as_ref(), &mut Defaults::of(name));
        judge(name, reading, &history)
    }

    fn read(&self, text: Option<&str>, baseline: Option<&K>, defaults: &mut Defaults) -> Reading<K> {
        let mut faults = Findings::default();
        let mut slot = text.map(|text| self.parse(text, defaults, &mut faults));
        defaults.section(At::SPEC, &mut slot, |spec, _, defaults| spec.fill_defaults(baseline, defaults));
        Reading { spec: slot.unwrap_or_default(), faults }
    }

    /// One typed parse, unless the text may hold a null or turns out to have the wrong shape.
    fn parse(&self, text: &str, defaults: &mut Defaults, faults: &mut Findings) -> K {
        if !may_hold_null(text)
            && let Ok(spec) = serde_json::from_str(text)
        {
            return spec;
        }
        match serde_json::from_str(text) {
            Ok(value) => self.inspect(value, defaults, faults),
            Err(error) => {
                faults.add(WRONG_TYPE, At::SPEC, format!("the spec cannot be read: {error}"), "remove that value");
                K::default()
            }
        }
    }

    fn inspect(&self, spec: Value, defaults: &mut Defaults, faults: &mut Findings) -> K {
        self.structure
            .get_or_init(|| Structure::new(At::SPEC, schema::closed(self.spec_schema())))
            .read(spec, defaults, faults)
    }

    fn settled(&self, name: &str, text: Option<&str>, baseline: Option<&K>) -> K {
        self.read(text, baseline, &mut Defaults::of(name)).spec
    }

    /// A stalled object's spec is not what runs, so the way back to what does run must stay open.
    fn history<'a>(&self, stored: Option<&Object<'a>>) -> History<'a, K> {
        let Some(stored) = stored else { return History { baseline: None, stalled: None, status: None } };
        let (name, text) = (&stored.metadata.name, stored.spec.map(RawValue::get));
        let Some(status) = stored.stalled_status() else {
            return History { baseline: Some(self.settled(name, text, None)), stalled: None, status: stored.status };
        };
        let baseline = status.accepted_spec.map(|accepted| self.settled(name, Some(&accepted), None));
        History { stalled: Some(self.settled(name, text, baseline.as_ref())), baseline, status: stored.status }
    }
}

/// The word within a string, as in `/dev/null`, seldom stands where a value would.
fn may_hold_null(json: &str) -> bool {
    memchr::memmem::find_iter(json.as_bytes(), b"null").any(|start| {
        let before = json.as_bytes()[..start].trim_ascii_end();
        before.last().is_none_or(|byte| b":,[".contains(byte))
    })
}

fn run_rules<K: Kind>(name: &str, spec: &K, baseline: Option<&K>) -> Findings {
    let mut findings = Findings::default();
    spec.validate(name, &mut findings);
    crate::common::validate_interval(spec.interval(), &mut findings);
    if let Some(baseline) = baseline {
        spec.validate_change(baseline, &mut findings);
    }
    findings
}

fn judge<K: Kind>(name: &str, Reading { spec, mut faults }: Reading<K>, history: &History<K>) -> (K, Findings) {
    let baseline = history.baseline.as_ref();
    let mut findings = run_rules(name, &spec, baseline);
    if findings.refuses()
        && let Some(stored) = history.stalled.as_ref().or(baseline)
    {
        // A fault that is already stored, and no worse, must not block the edit that mends another.
        let known: HashSet<_> = run_rules(name, stored, baseline).0.into_iter().collect();
        for finding in findings.0.iter_mut().filter(|finding| known.contains(&**finding)) {
            finding.severity = Severity::Warning;
        }
    }
    if let (Some(stored), Some(status)) = (history.stalled.as_ref().or(baseline), history.status) {
        spec.validate_against(stored, || serde_json::from_str(status.get()).unwrap_or_default(), &mut findings);
    }
    if !faults.0.is_empty() {
        // A value that was taken out for its shape would otherwise be reported again, as missing.
        let misshapen: HashSet<_> = faults.0.iter().map(|fault| fault.field.0.as_slice()).collect();
        findings
            .0
            .retain(|finding| (1..=finding.field.0.len()).all(|depth| !misshapen.contains(&finding.field.0[..depth])));
    }
    faults.0.append(&mut findings.0);
    (spec, faults)
}

impl<K: Kind> Admission for RuleBook<K> {
    fn about(&self) -> &'static About {
        K::ABOUT
    }

    fn spec_schema(&self) -> Value {
        schema::structural::<K>()
    }

    fn status_schema(&self) -> Value {
        schema::structural::<Status<K::Facts>>()
    }

    fn mutate(&self, object: &Object, stored: Option<&Object>) -> Result<Option<Vec<u8>>, Findings> {
        let history = self.history(stored);
        let mut defaults = Defaults::recording(&object.metadata.name);
        let reading = self.read(object.spec.map(RawValue::get), history.baseline.as_ref(), &mut defaults);
        let is_scalable = |count: i64| (0..=i32::MAX.into()).contains(&count);
        if reading.faults.refuses() || !reading.spec.replicas().is_none_or(is_scalable) {
            return Err(judge(&object.name(), reading, &history).1);
        }
        Ok(defaults.into_patch())
    }

    fn validate(&self, object: &Object, stored: Option<&Object>) -> Verdict {
        let history = self.history(stored);
        let reading = self.read(
            object.spec.map(RawValue::get),
            history.baseline.as_ref(),
            &mut Defaults::of(&object.metadata.name),
        );
        let name = object.name();
        let (spec, findings) = judge(&name, reading, &history);
        let mut access = spec.access();
        access.extend(spec.implied_secret(&name));
        Verdict { findings, access, uses: spec.uses() }
    }

    fn scale(&self, stored: &Object, replicas: i64) -> Findings {
        let mut spec = stored.spec.and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default();
        let keys = K::ABOUT.scale.iter().flat_map(|scale| scale.spec_replicas);
        let count = keys.fold(&mut spec, |parent: &mut Value, key| {
            if !parent.is_object() {
                *parent = json!({});
            }
            &mut parent[key]
        });
        *count = replicas.into();
        let history = self.history(Some(stored));
        let reading =
            self.read(Some(&spec.to_string()), history.baseline.as_ref(), &mut Defaults::of(&stored.metadata.name));
        judge(&stored.name(), reading, &history).1
    }

    fn check(&self, name: &str, spec: Value, stored: Option<&Object>) -> Checked {
        let history = self.history(stored);
        let (mut defaults, mut faults) = (Defaults::of(name), Findings::default());
        let mut spec = if spec.is_null() { K::default() } else { self.inspect(spec, &mut defaults, &mut faults) };
        spec.fill_defaults(history.baseline.as_ref(), &mut defaults);
        let (spec, findings) = judge(name, Reading { spec, faults }, &history);
        Checked { findings, spec: json!(spec) }
    }

    fn redact(&self, spec: &Value) -> Value {
        let mut spec: K = serde_json::from_str(&spec.to_string()).unwrap_or_default();
        spec.redact();
        json!(spec)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_null_that_stands_as_a_value_takes_the_slow_path() {
        let with = ["null", r#"{"a":null}"#, "{\"a\":\n null}", "[null]", r#"["/dev/null", null]"#];
        let without = [r#"{"a":"/dev/null"}"#, r#"{"null":"null"}"#, r#"["annul", "x === null"]"#];
        assert_eq!((with.map(super::may_hold_null), without.map(super::may_hold_null)), ([true; 5], [false; 3]));
    }
}
