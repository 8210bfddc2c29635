//! Who may log in to the proxy.

use std::collections::HashMap;

use super::{
    ComputeNode, REDACTED, SERVER_CONFIG, Version, checksum_secret_name, config_secret_name, props::report_placeholder,
    rules::*,
};
use crate::{
    Access, At, Findings,
    common::{
        names,
        rules::{OUT_OF_RANGE, REQUIRED},
        spec_struct, validate_choice, validate_no_namespace,
    },
    quoted,
};

const AUTHORITY: At = At::Key(&SERVER_CONFIG, "authority");
pub(super) const USERS: At = At::Key(&AUTHORITY, "users");
const MOST_USERS: usize = 200;
const LONGEST_TEXT: usize = 256;
/// Before this release a user is stored as one text, `name@host:password`.
const USERS_AS_MAPPINGS: Version = Version(5, 3, 2);

spec_struct! {
    /// Who may log in.
    pub struct Authority {
        /// Default: `root`, with a password that is generated into the Secret `<name>-credentials`.
        pub users: Vec<User>,
        /// What the users may do.
        pub privilege: Privilege,
    }
}

spec_struct! {
    pub struct Privilege {
        /// `ALL_PERMITTED` (the default), or its alias `ALL_PRIVILEGES_PERMITTED`.
        pub r#type: String,
    }
}

spec_struct! {
    pub struct User {
        /// `name@host`, where the host is a client's address, or `%` or absent for any. Required.
        pub user: String,
        /// The password, which anyone who may read this object can see. Prefer `passwordFrom`.
        pub password: String,
        /// The Secret that holds the password. A new value in it is a rotation.
        pub password_from: PasswordSource,
    }
}

spec_struct! {
    pub struct PasswordSource {
        /// The Secret's name, in this namespace. Plimsoll waits for it.
        pub name: String,
        /// The key of the password. Default: `password`.
        pub key: String,
        /// Refused: a reference stays in the object's namespace.
        pub namespace: String,
    }
}

impl PasswordSource {
    pub fn key(&self) -> &str {
        self.key.as_deref().unwrap_or("password")
    }
}

impl User {
    /// The name and the host of a `name@host`, as the proxy splits it.
    pub fn split(user: &str) -> (&str, &str) {
        let (name, host) = user.split_once('@').unwrap_or((user, ""));
        (name, if host.is_empty() { "%" } else { host })
    }

    pub fn name_and_host(&self) -> (&str, &str) {
        Self::split(self.user.as_deref().unwrap_or_default())
    }
}

/// Completes "the password ...", if the user must not have this one.
pub fn password_fault(name: &str, password: &str) -> Option<&'static str> {
    if password.is_empty() {
        Some("is empty, which lets in any password at all")
    } else if password.eq_ignore_ascii_case(name.trim_end_matches('%')) {
        Some("is the user's own name")
    } else if password.eq_ignore_ascii_case("root") {
        Some("is the proxy's well-known default")
    } else if password.contains(|character: char| character.is_control() || character == '\u{feff}') {
        Some("holds a line break or a hidden character")
    } else {
        (password.len() > LONGEST_TEXT).then_some("is longer than 256 bytes")
    }
}

pub(super) fn validate(spec: &ComputeNode, node: &str, findings: &mut Findings) {
    let privilege = spec.authority().and_then(|authority| authority.privilege.as_ref()?.r#type.as_deref());
    if let Some(given) = privilege.filter(|given| !given.is_empty()) {
        let choices = ["ALL_PERMITTED", "ALL_PRIVILEGES_PERMITTED"];
        validate_choice(given, &choices, AUTHORITY.key("privilege").key("type"), findings);
    }
    if spec.users().len() > MOST_USERS {
        let message = format!("there are {} users", spec.users().len());
        return findings.add(OUT_OF_RANGE, USERS, message, format!("keep at most {MOST_USERS}"));
    }
    let mut first_use = HashMap::new();
    for (index, user) in spec.users().iter().enumerate() {
        let at = USERS.index(index);
        let (name, host) = user.name_and_host();
        let first = *first_use.entry((name.to_lowercase(), host.to_lowercase())).or_insert(index);
        if first != index && !name.is_empty() {
            let message = format!("users[{first}] has the same name and host, and would be the one that counts");
            findings.add(USER_INVALID, at.key("user"), message, "keep one of them");
        }
        validate_name(user, spec, at.key("user"), findings);
        validate_password(user, node, at, findings);
    }
}

/// The name is never repeated: `name@host:password` is how older versions wrote a user.
fn validate_name(user: &User, spec: &ComputeNode, at: At, findings: &mut Findings) {
    let text = user.user.as_deref().unwrap_or_default();
    let (name, host) = user.name_and_host();
    let is_address = host.parse::<std::net::IpAddr>().is_ok() && spec.is_at_least(USERS_AS_MAPPINGS);
    if name.is_empty() {
        findings.add(REQUIRED, at, "the user has no name", "write one such as orders@%");
    } else if report_placeholder(text, at, findings) {
    } else if text.len() > LONGEST_TEXT || text.contains(char::is_control) {
        findings.add(USER_INVALID, at, "this cannot be a user's name", "use up to 256 bytes, on one line");
    } else if name.contains(':') || host.contains(':') && !is_address {
        findings.add(
            USER_INVALID,
            at,
            "a user cannot hold a colon",
            "write name@host, and the password in its own field",
        );
    } else if name.ends_with('%') {
        findings.add(USER_DOUBTFUL, at, "the % is taken as a part of the name", "write @% for any host");
    } else if host != "%" && host.parse::<std::net::IpAddr>().is_err() {
        findings.add(
            USER_DOUBTFUL,
            at,
            "the host is compared as plain text with the client's IP address",
            "write one address, or % for any",
        );
    }
}

fn validate_password(user: &User, node: &str, at: At, findings: &mut Findings) {
    let (typed, from) = (at.key("password"), at.key("passwordFrom"));
    match (user.password.as_deref(), &user.password_from) {
        (None, None) => findings.add(REQUIRED, typed, "the user has no password", "add passwordFrom, or a password"),
        (Some(_), Some(_)) => findings.add(USER_INVALID, from, "the user already has a password", "keep one of them"),
        (Some(password), None) => {
            // Only a whole one counts, since a random password may hold any characters.
            let may_be_placeholder = password == REDACTED || password.starts_with("${") && password.ends_with('}');
            if !(may_be_placeholder && report_placeholder(password, typed, findings))
                && let Some(fault) = password_fault(user.name_and_host().0, password)
            {
                let help = "choose another, or use passwordFrom, or list no users to have one generated";
                findings.add(PASSWORD_UNSAFE, typed, format!("the password {fault}"), help);
            }
        }
        (None, Some(source)) => {
            let name = source.name.as_deref();
            names::validate_required_name(name, "a Secret in this namespace", from.key("name"), findings);
            names::validate_secret_key(source.key(), from.key("key"), findings);
            validate_no_namespace(source.namespace.as_deref(), from, findings);
            if let Some(name) =
                name.filter(|name| *name == config_secret_name(node) || *name == checksum_secret_name(node))
            {
                let message = format!("Plimsoll writes {} for this ComputeNode", quoted(name));
                findings.add(SECRET_IS_PLIMSOLLS, from.key("name"), message, "name another Secret");
            }
        }
    }
}

pub(super) fn access(users: &[User], access: &mut Vec<Access>) {
    for (index, user) in users.iter().enumerate() {
        let name = user.password_from.as_ref().and_then(|source| source.name.as_deref());
        access.extend(Access::read_secret(name, USERS.index(index).key("passwordFrom").key("name")));
    }
    if users.is_empty() {
        access.push(Access::create_secrets(USERS, "list the users, so that no password is generated"));
    }
}
