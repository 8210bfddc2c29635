//! The proxy's stored documents, and the edits that make them say what the spec says. Pure.
//!
//! Each function gives `None` for a document that is right already.

use plimsoll_crds::{common::Scalar, shardingsphere::User};
use serde_json::{Value, json};

use super::{
    settings::{Settings, login},
    yaml,
};

const AUTHORITY_TAG: &str = "- !AUTHORITY";

/// The document is in no form that is known here, so it is left alone.
#[derive(Debug, PartialEq)]
pub struct UnknownForm;

pub type Edit = Result<Option<String>, UnknownForm>;

/// The parser's error is dropped, since it would quote passwords.
fn mapping(text: &str) -> Result<Value, UnknownForm> {
    if text.trim().is_empty() {
        return Ok(json!({}));
    }
    serde_saphyr::from_str(text).ok().filter(Value::is_object).ok_or(UnknownForm)
}

fn text(value: &Value) -> Option<String> {
    Scalar(value.clone()).text().map(Into::into)
}

pub fn props(stored: &str, wanted: &Settings) -> Edit {
    let entries = |props: &Value| -> std::collections::BTreeMap<_, _> {
        props.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), text(value))).collect()
    };
    Ok((entries(&mapping(stored)?) != entries(&wanted.props)).then(|| yaml::document(&wanted.props)))
}

/// One rule, as 5.4.0 and later store it. What the spec has no field for is kept.
pub fn authority(stored: &str, wanted: &Settings) -> Edit {
    let mut rule = mapping(stored)?;
    let entries = rule["users"].as_array().ok_or(UnknownForm)?;
    let read = |entry: &Value| match entry.as_str() {
        Some(line) => line.split_once(':').map(|(user, password)| login(User::split(user), password.into())),
        None => Some(login(User::split(entry["user"].as_str()?), text(&entry["password"]).unwrap_or_default())),
    };
    let users: Vec<_> = entries.iter().map(read).collect::<Option<_>>().ok_or(UnknownForm)?;
    if users == wanted.users {
        return Ok(None);
    }
    // Before 5.3.2 a user is one line of text, and the privilege is called the provider.
    let as_lines = entries.iter().any(Value::is_string) || !rule["provider"].is_null();
    let written = wanted.users.iter().map(|user| {
        if as_lines {
            return format!("{}:{}", user.username, user.password).into();
        }
        let before = users.iter().zip(entries).find(|(before, _)| before.username == user.username);
        let mut entry = before.map_or(json!({"user": user.username}), |(_, entry)| entry.clone());
        entry["password"] = user.password.as_str().into();
        entry
    });
    rule["users"] = written.collect::<Value>();
    Ok(Some(yaml::document(&rule)))
}

/// All global rules in one tagged list, as versions before 5.4.0 store them. The other rules keep their very text.
pub fn rule_list(stored: &str, wanted: &Settings) -> Edit {
    let lines: Vec<_> = stored.lines().collect();
    let start = lines.iter().position(|line| line.trim_end() == AUTHORITY_TAG).ok_or(UnknownForm)?;
    let (before, rest) = lines.split_at(start + 1);
    let (own, after) = rest.split_at(rest.iter().position(|line| line.starts_with('-')).unwrap_or(rest.len()));
    Ok(authority(&own.join("\n"), wanted)?.map(|rule| {
        let as_it_is = |line: &&str| format!("{line}\n");
        let rule = rule.lines().map(|line| format!("  {line}\n"));
        before.iter().map(as_it_is).chain(rule).chain(after.iter().map(as_it_is)).collect()
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wanted(password: &str) -> Settings {
        Settings { users: vec![login(("app", "%"), password.into())], props: json!({"sql-show": "true"}) }
    }

    #[test]
    fn a_changed_password_leaves_the_rest_of_a_user_as_it_is() {
        let stored = "privilege:\n  type: ALL_PERMITTED\nusers:\n- admin: true\n  password: 'one:1'\n  user: app@%\n";
        assert_eq!(authority(stored, &wanted("one:1")), Ok(None));
        let edited = authority(stored, &wanted("007")).unwrap().unwrap();
        assert_eq!(mapping(&edited).unwrap()["users"], json!([{"admin": true, "password": "007", "user": "app@%"}]));
        assert_eq!(authority(&edited, &wanted("007")), Ok(None));
    }

    #[test]
    fn only_the_authority_in_a_list_of_rules_is_rewritten() {
        let [first, last] = ["- !TRANSACTION\n  defaultType: XA\n", "- !SQL_PARSER\n  sqlCommentParseEnabled: false\n"];
        let stored = format!("{first}- !AUTHORITY\n  users:\n  - app@:one:1\n{last}");
        assert_eq!(rule_list(&stored, &wanted("one:1")), Ok(None));
        let edited = rule_list(&stored, &wanted("two")).unwrap().unwrap();
        assert_eq!(edited, format!("{first}- !AUTHORITY\n  users:\n    - \"app@%:two\"\n{last}"));
        assert_eq!(rule_list(&edited, &wanted("two")), Ok(None));
    }

    #[test]
    fn props_are_compared_as_text_and_a_removed_one_goes() {
        assert_eq!(props("sql-show: true\n", &wanted("x")), Ok(None));
        for stored in ["", "{}\n", "sql-show: 'true'\nsql-simple: 'true'\n"] {
            assert_eq!(props(stored, &wanted("x")), Ok(Some("sql-show: \"true\"\n".into())));
        }
    }

    #[test]
    fn an_unknown_form_is_left_alone() {
        for stored in ["", "[]", "users: 3", "users: [3]", "users: [{name: app}]", "{"] {
            assert_eq!(authority(stored, &wanted("x")), Err(UnknownForm), "{stored}");
        }
        assert_eq!(rule_list("- !TRANSACTION\n  defaultType: XA\n", &wanted("x")), Err(UnknownForm));
    }
}
