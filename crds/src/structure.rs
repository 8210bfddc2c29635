//! Faults in the shape of a spec: nulls, wrong types and unknown fields.
//!
//! Each is reported and then taken out, so that the rules still run on the rest.

use jsonschema::{Validator, error::ValidationErrorKind};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{
    At, Defaults, FieldPath, Finding, Findings, Segment,
    stray_keys::{missing_space, unknown_field},
};

crate::declare_rules! {
    WRONG_TYPE = Error "schema/wrong-type" "A value has the wrong type, such as text where a number belongs.";
    UNKNOWN_FIELD = Error "schema/unknown-field" "The kind has no field of this name.";
    MISSING_SPACE = Error "schema/missing-space" "A key and its value are read as one key, as in `{nodes:3}` or `{nodes = 3}`.";
}

const MOST_UNREADABLE: usize = 8;

pub(crate) struct Structure {
    /// Where the schema applies.
    root: At<'static>,
    schema: Value,
    validator: Option<Validator>,
}

impl Structure {
    pub(crate) fn new(root: At<'static>, mut schema: Value) -> Self {
        crate::schema::transform(&mut schema, bound_integers);
        // Without a validator the typed parse still refuses a wrong type, one at a time.
        let validator = jsonschema::draft7::options().should_validate_formats(false).build(&schema).ok();
        Self { root, validator, schema }
    }

    /// Reads as much of `spec` as has the right shape.
    pub(crate) fn read<K: Default + DeserializeOwned>(
        &self,
        mut spec: Value,
        defaults: &mut Defaults,
        findings: &mut Findings,
    ) -> K {
        self.remove_nulls(&mut spec, &self.schema, self.root, defaults, findings);
        for (pointer, expected) in self.report(&spec, findings) {
            take_out(&mut spec, &pointer, &expected);
        }
        // The schema knows nothing of ranges or of times, so the parser finds those faults, one by one.
        for _ in 0..MOST_UNREADABLE {
            let error = match serde_path_to_error::deserialize(&spec) {
                Ok(spec) => return spec,
                Err(error) => error,
            };
            let mut pointer = String::new();
            for segment in error.path() {
                match segment {
                    serde_path_to_error::Segment::Seq { index } => At::Root.index(*index).write_pointer(&mut pointer),
                    key => At::Root.key(&key.to_string()).write_pointer(&mut pointer),
                }
            }
            let (field, _) = self.locate(&pointer);
            let (message, help) = match spec.pointer(&pointer) {
                Some(Value::String(_)) => ("this is not a time", "write one such as 2026-01-31T12:00:00Z"),
                _ => ("this number is out of range", "write a smaller one"),
            };
            findings.0.push(Finding::new(WRONG_TYPE, field, message, help));
            take_out(&mut spec, &pointer, "");
        }
        findings.add(WRONG_TYPE, At::SPEC, "the rest of the spec was not read", "mend the faults above first");
        K::default()
    }

    /// Removes the keys whose value is null, which people and templates write to mean "absent".
    /// A mistaken key is reported all the same, or its field would silently get the default.
    fn remove_nulls(
        &self,
        value: &mut Value,
        schema: &Value,
        at: At,
        defaults: &mut Defaults,
        findings: &mut Findings,
    ) {
        // In a mapping of free form, a null may be meant. The kind's own rules see it.
        if schema["type"] == "object" && schema["x-kubernetes-preserve-unknown-fields"] == true {
            return;
        }
        match value {
            Value::Object(members) => members.retain(|key, member| {
                if !member.is_null() {
                    self.remove_nulls(member, member_schema(schema, key), at.key(key), defaults, findings);
                    return true;
                }
                if member_schema(schema, key) == false {
                    findings.0.push(self.unknown_field(&at.to_path(), key));
                } else {
                    findings.0.extend(missing_space(&at.to_path(), key));
                }
                defaults.remove(at.key(key));
                false
            }),
            Value::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.remove_nulls(item, &schema["items"], at.index(index), defaults, findings);
                }
            }
            _ => {}
        }
    }

    fn unknown_field(&self, parent: &FieldPath, name: &str) -> Finding {
        let steps = parent.0.iter().skip(self.root.to_path().0.len());
        let (schema, outer) = steps.fold((&self.schema, &Value::Null), |(schema, _), step| match step {
            Segment::Key(key) => (member_schema(schema, key), schema),
            Segment::Index(_) => (&schema["items"], schema),
        });
        unknown_field(parent, name, schema, outer)
    }

    /// Returns the pointer and the expected type of each value of a wrong type.
    fn report(&self, spec: &Value, findings: &mut Findings) -> Vec<(String, String)> {
        let Some(validator) = self.validator.as_ref().filter(|validator| !validator.is_valid(spec)) else {
            return Vec::new();
        };
        let mut mistyped = Vec::new();
        for error in validator.iter_errors(spec) {
            let (field, schema) = self.locate(error.instance_path().as_str());
            if let ValidationErrorKind::AdditionalProperties { unexpected } = error.kind() {
                findings.0.extend(unexpected.iter().map(|name| self.unknown_field(&field, name)));
            } else {
                let expected = schema["type"].as_str().unwrap_or_default();
                findings.0.push(match error.kind() {
                    ValidationErrorKind::Minimum { .. } | ValidationErrorKind::Maximum { .. } => Finding::new(
                        WRONG_TYPE,
                        field,
                        "this number does not fit the field",
                        "write one in the field's range",
                    ),
                    _ => wrong_type(field, error.instance(), expected),
                });
                mistyped.push((error.instance_path().as_str().to_owned(), expected.to_owned()));
            }
        }
        mistyped
    }

    /// A pointer does not say whether `0` is a key or an index; the schema does.
    fn locate(&self, pointer: &str) -> (FieldPath, &Value) {
        tokens(pointer).fold((self.root.to_path(), &self.schema), |(field, schema), token| {
            match (schema.get("items"), token.parse()) {
                (Some(items), Ok(index)) => (field.join(Segment::Index(index)), items),
                _ => {
                    let member = member_schema(schema, &token);
                    (field.join(Segment::Key(token)), member)
                }
            }
        })
    }
}

/// `false` for a field that is unknown.
fn member_schema<'a>(schema: &'a Value, key: &str) -> &'a Value {
    schema["properties"].get(key).unwrap_or(&schema["additionalProperties"])
}

/// A number that overflows its field would fail the typed parse, and take the rest of the spec with it.
fn bound_integers(schema: &mut schemars::Schema) {
    let (least, most) = match schema.get("format").and_then(Value::as_str) {
        Some("int32") => (i32::MIN.into(), i32::MAX.into()),
        Some("int64") => (i64::MIN, i64::MAX),
        _ => return,
    };
    schema.insert("minimum".into(), least.into());
    schema.insert("maximum".into(), most.into());
}

fn tokens(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|token| token.replace("~1", "/").replace("~0", "~"))
}

/// A list item is emptied instead of removed, so that the later items keep their index.
fn take_out(spec: &mut Value, pointer: &str, expected: &str) {
    let parent = pointer.rsplit_once('/').and_then(|(parent, _)| spec.pointer_mut(parent));
    if let (Some(Value::Object(members)), Some(key)) = (parent, tokens(pointer).last()) {
        members.remove(&key);
    } else if let Some(item) = spec.pointer_mut(pointer) {
        *item = if expected == "string" { json!("") } else { json!({}) };
    }
}

/// The value is never repeated: it may be a password in the wrong place.
fn wrong_type(field: FieldPath, given: &Value, expected: &str) -> Finding {
    let found = match given {
        Value::Null => "empty",
        Value::Bool(_) => "true or false",
        Value::Number(number) if number.is_f64() => "a fraction",
        Value::Number(_) => "a number",
        Value::String(_) => "text",
        Value::Array(_) => "a list",
        Value::Object(_) => "a mapping",
    };
    let (wanted, help) = match (expected, given) {
        ("string", Value::Bool(_) | Value::Number(_)) => ("text", "put the value in quotes"),
        ("string", _) => ("text", "write a single value"),
        ("integer" | "number", _) => ("a whole number", "write digits alone, with no quotes"),
        ("boolean", _) => ("true or false", "write true or false, with no quotes"),
        ("array", _) => ("a list", "start each item with \"- \", or write [...]"),
        _ => ("a mapping", "write `key: value` pairs, indented under this field"),
    };
    Finding::new(WRONG_TYPE, field, format!("this is {found}, where {wanted} belongs"), help)
}
