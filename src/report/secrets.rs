//! Which parts of a manifest must not be printed. CI logs are often public, so doubt counts as a secret.

use plimsoll_crds::{
    Finding, KEY_SEPARATORS, MISSING_SPACE, Segment, UNKNOWN_FIELD, common::rules::URL_HAS_CREDENTIALS,
    couchdb::rules::CONFIG_SECRET, key_stem, quoted,
};

use super::excerpt::{self, MASK};
use crate::manifests::{Content, Node, Span};

/// In a key, these mark everything under it. In a text, they mark a configuration file or a manifest within it.
const SECRET_WORDS: &[&str] =
    &["pass", "pwd", "secret", "token", "admins", "hmac", "cookie", "keyring", "private", "digest", "otlp"];
/// Keys that take a mapping, where people may write a login instead.
const LOGIN_WORDS: &[&str] = &["admin", "credential", "auth", "user"];
/// Keys whose value names a Secret or a part of one.
const NAMING_KEYS: &[&str] = &["secretName", "imagePullSecrets", "passwordKey", "usernameKey", "passwordFrom"];
/// Keys of mappings whose fields do.
const SECRET_REFERENCES: &[&str] = &["credentials", "secretKeyRef", "secretRef", "secrets"];

fn mentions(text: &str, words: &[&str]) -> bool {
    let text = text.to_ascii_lowercase();
    words.iter().any(|word| text.contains(word))
}

pub(super) fn looks_secret(text: &str) -> bool {
    let has_login = text.replace("@sha256:", "").contains('@');
    let has_query = text.contains("://") && text.contains(['?', '#']);
    has_login || has_query || text.contains([':', '=']) && mentions(text, SECRET_WORDS) || looks_like_password(text)
}

/// One word of the sort that a generator or a password policy produces, and that few names are.
fn looks_like_password(text: &str) -> bool {
    let has = |is_wanted: fn(&u8) -> bool| text.as_bytes().iter().any(is_wanted);
    let has_both_cases = has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase);
    let is_mixed = text.contains(['!', '#', '$', '%', '^', '&', '*', '+', '?', '~'])
        || has_both_cases && !text.contains([':', '.']);
    let is_size = text.trim_start_matches(|c: char| c.is_ascii_digit()).len() <= 3;
    text.len() >= 8
        && !is_size
        && is_mixed
        && has(u8::is_ascii_digit)
        && has(u8::is_ascii_alphabetic)
        && !text.contains(' ')
}

/// Takes the secret that a finding is on out of what it says, and any word that looks like a password: a message may
/// quote another field, or a text that was put together from several.
pub(super) fn withhold(finding: &mut Finding, secret: Option<&str>) {
    if let Some(secret) = secret {
        finding.message = finding.message.replace(&quoted(secret), &quoted(MASK));
        // Advice may respell it.
        if secret.len() >= 4 && finding.help.to_lowercase().contains(&secret.to_lowercase()) {
            finding.help = "write another value".into();
        }
    }
    // The report shows the field's path anyway, and an unknown field's advice holds only the schema's names.
    let path = finding.field.to_string();
    let help = (finding.code != UNKNOWN_FIELD.code).then_some(&mut finding.help);
    for text in [&mut finding.message].into_iter().chain(help) {
        let words = text.split([' ', '"', '`', ':', '/', '.', ',', '[', ']']);
        let is_password = |word: &&str| looks_like_password(word) && !path.contains(*word);
        let passwords: Vec<_> = words.filter(is_password).map(str::to_owned).collect();
        passwords.iter().for_each(|password| *text = text.replace(password, MASK));
    }
}

/// Adds the span of each scalar that may be a secret.
pub(super) fn in_tree(node: &Node, hidden: &mut Vec<Span>) {
    if matches!(&node.content, Content::Text(text) if looks_secret(text)) {
        hidden.push(node.span.clone());
    }
    node.items().iter().for_each(|item| in_tree(item, hidden));
    for entry in node.entries() {
        let is_secret = entry.key == "data"
            || entry.key == "stringData"
            || mentions(&entry.key, SECRET_WORDS)
            || entry.value.entries().is_empty() && mentions(&entry.key, LOGIN_WORDS);
        if is_secret && !NAMING_KEYS.contains(&&*entry.key) {
            scalars(&entry.value, |_| true, hidden);
        } else {
            in_tree(&entry.value, hidden);
        }
    }
}

/// Adds the end of each key that may have run together with its value.
pub(super) fn in_keys(node: &Node, text: &str, hidden: &mut Vec<Span>) {
    node.items().iter().for_each(|item| in_keys(item, text, hidden));
    for entry in node.entries() {
        if key_stem(&entry.key).is_some() {
            let span = &entry.key_span;
            let separator = text.get(span.clone()).and_then(|written| written.find(KEY_SEPARATORS));
            hidden.push(span.start + separator.map_or(0, |offset| offset + 1)..span.end);
        }
        in_keys(&entry.value, text, hidden);
    }
}

pub(super) fn is_about_secret(finding: &Finding) -> bool {
    [URL_HAS_CREDENTIALS.code, CONFIG_SECRET.code].contains(&finding.code)
}

/// Adds what the finding itself shows to be a secret, or leaves unknown.
pub(super) fn under_finding(finding: &Finding, node: &Node, hidden: &mut Vec<Span>) {
    // What cannot name a Secret or its key may be what the Secret should hold.
    let is_naming = |key: &str| NAMING_KEYS.contains(&key) || SECRET_REFERENCES.contains(&key);
    let is_no_name = finding.field.0.iter().any(|step| matches!(step, Segment::Key(key) if is_naming(key)));
    if is_about_secret(finding) || is_no_name && matches!(node.content, Content::Text(_) | Content::Number(_)) {
        scalars(node, |_| true, hidden);
    } else if [UNKNOWN_FIELD.code, MISSING_SPACE.code].contains(&finding.code) {
        scalars(node, could_be_password, hidden);
    }
}

fn could_be_password(content: &Content) -> bool {
    match content {
        Content::Number(number) => number.as_u64().is_none_or(|count| count > 99),
        content => matches!(content, Content::Text(_)),
    }
}

fn scalars(node: &Node, is_wanted: fn(&Content) -> bool, hidden: &mut Vec<Span>) {
    if !node.is_collection() && is_wanted(&node.content) {
        hidden.extend([node.span.clone()].into_iter().chain(node.anchor.as_deref().cloned()));
    }
    let children = node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
    children.for_each(|child| scalars(child, is_wanted, hidden));
}

/// With no tree to go by, the line may be any part of a Secret: all but its leading key is hidden.
pub(super) fn in_unparsed_line(text: &str, offset: usize) -> Span {
    let start = excerpt::line_start(text, text.floor_char_boundary(offset));
    if !(start == 0 || text[..start].ends_with(['\n', '\r'])) {
        return start..text.len();
    }
    let line = &text[excerpt::first_line(text, start..text.len())];
    let content = line.trim_start_matches([' ', '\t', '-']);
    let after_key =
        content.trim_start_matches(|character: char| character.is_alphanumeric() || "\"_./-".contains(character));
    let value = if after_key == ":" { "" } else { after_key.strip_prefix(": ").unwrap_or(content) };
    start + line.len() - value.len()..text.len()
}
