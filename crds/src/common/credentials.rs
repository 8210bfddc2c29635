//! References to other objects in the namespace.

use super::{names, rules::*, spec_struct};
use crate::{Access, At, Defaults, Findings, Kind, Use};

spec_struct! {
    /// A Secret that holds a user name and a password.
    pub struct Credentials {
        /// The Secret's name, in this namespace.
        pub name: String,
        /// Refused: a reference stays in the object's namespace.
        pub namespace: String,
        /// Whether Plimsoll creates the Secret if it is absent. Set it to false where a secret manager delivers the
        /// Secret, and Plimsoll waits for it. Default: true, unless the server already exists elsewhere.
        pub generate: bool,
        /// The key of the user name. Default: `username`.
        pub username_key: String,
        /// The key of the password. Default: `password`.
        pub password_key: String,
    }
}

spec_struct! {
    /// Another object in this namespace.
    pub struct Reference {
        /// The object's name.
        pub name: String,
        /// Refused: a reference stays in the object's namespace.
        pub namespace: String,
    }
}

impl Credentials {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub fn username_key(&self) -> &str {
        self.username_key.as_deref().unwrap_or("username")
    }

    pub fn password_key(&self) -> &str {
        self.password_key.as_deref().unwrap_or("password")
    }

    pub fn generates(&self) -> bool {
        self.generate == Some(true)
    }

    pub fn fill_defaults(&mut self, generate: bool, at: At, defaults: &mut Defaults) {
        let unset = Self::default();
        defaults.value(at.key("generate"), &mut self.generate, Some(generate));
        defaults.value(at.key("usernameKey"), &mut self.username_key, Some(unset.username_key()));
        defaults.value(at.key("passwordKey"), &mut self.password_key, Some(unset.password_key()));
    }

    pub fn validate(&self, at: At, findings: &mut Findings) {
        names::validate_required_name(self.name.as_deref(), "a Secret in this namespace", at.key("name"), findings);
        validate_no_namespace(self.namespace.as_deref(), at, findings);
        names::validate_secret_key(self.username_key(), at.key("usernameKey"), findings);
        names::validate_secret_key(self.password_key(), at.key("passwordKey"), findings);
        if self.username_key() == self.password_key() {
            let message = "the password would be the user name, since both have one key";
            findings.add(SAME_KEY, at.key("passwordKey"), message, "give the password a key of its own");
        }
    }

    pub fn access(&self, at: At, access: &mut Vec<Access>) {
        access.extend(Access::read_secret(self.name.as_deref(), at.key("name")));
        if self.generates() {
            let alternative = "set generate: false and have the Secret delivered";
            access.push(Access::create_secrets(at.key("generate"), alternative));
        }
    }
}

impl Reference {
    pub fn validate(&self, what: &str, at: At, findings: &mut Findings) {
        names::validate_required_name(self.name.as_deref(), what, at.key("name"), findings);
        validate_no_namespace(self.namespace.as_deref(), at, findings);
    }

    pub fn used_as<K: Kind>(&self, at: At) -> Option<Use> {
        let name = self.name.clone().filter(|name| names::is_subdomain(name))?;
        Some(Use { about: K::ABOUT, name, field: at.key("name").to_path() })
    }
}

pub fn validate_no_namespace(namespace: Option<&str>, reference: At, findings: &mut Findings) {
    if namespace.is_some() {
        let help = "remove this field, and keep what it refers to in the same namespace";
        findings.add(OTHER_NAMESPACE, reference.key("namespace"), "a reference cannot name a namespace", help);
    }
}
