//! What to say of a key that does not belong where it stands.

use serde_json::Value;

use crate::{
    FieldPath, Finding, Segment,
    finding::{excerpt, nearest},
    structure::{MISSING_SPACE, UNKNOWN_FIELD},
};

/// What people write between a key and its value. With no space after a colon, YAML reads the three as one key.
pub const KEY_SEPARATORS: [char; 2] = [':', '='];

/// The part of a key before its first separator. The rest may be a password.
pub fn key_stem(key: &str) -> Option<&str> {
    key.split_once(KEY_SEPARATORS).map(|(stem, _)| stem.trim_end())
}

/// The finding on a key that holds a separator. It names the stem alone.
pub(crate) fn missing_space(parent: &FieldPath, key: &str) -> Option<Finding> {
    let stem = key_stem(key)?;
    let help = if key[stem.len()..].trim_start().starts_with('=') {
        "write a colon in place of `=`, and put a space after the colon"
    } else {
        "put a space after the colon; if it is all meant as one key, give it a value or remove it"
    };
    let message = format!("`{}` and the text after it are read as one key", excerpt(stem));
    Some(Finding::new(MISSING_SPACE, parent.clone().join(Segment::Key(stem.to_owned())), message, help))
}

/// `schema` is the parent's, and `outer` that of the mapping around the parent.
pub(crate) fn unknown_field(parent: &FieldPath, name: &str, schema: &Value, outer: &Value) -> Finding {
    if let Some(finding) = missing_space(parent, name) {
        return finding;
    }
    let fields = || schema["properties"].as_object().into_iter().flatten();
    let known: Vec<_> = fields().map(|(key, _)| key.as_str()).collect();
    let has_it = |schema: &Value| schema["properties"].get(name).is_some();
    let key = |key: &str| Segment::Key(key.to_owned());
    // A slip in the indentation moves a field by one level.
    let above = parent.0.split_last().filter(|_| has_it(outer)).map(|(_, rest)| FieldPath(rest.to_vec()));
    let below = fields().filter(|(_, inner)| has_it(inner)).map(|(field, _)| parent.clone().join(key(field)));
    let elsewhere: Vec<_> = above.into_iter().chain(below).map(|path| format!("`{}`", path.join(key(name)))).collect();
    let help = match nearest(name, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if elsewhere.is_empty() => format!("remove it; the fields here are {}", known.join(", ")),
        None if elsewhere == [format!("`{name}`")] => "move it to the top level, with no indentation".into(),
        None => format!("did you mean {}?", elsewhere.join(" or ")),
    };
    Finding::new(UNKNOWN_FIELD, parent.clone().join(key(name)), format!("unknown field `{}`", excerpt(name)), help)
}
