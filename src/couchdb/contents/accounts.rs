//! Documents in `_users`. Sending a password again, even the same one, would end the user's sessions.

use std::{num::NonZeroU32, sync::LazyLock};

use quick_cache::sync::Cache;
use reqwest::Method;
use ring::pbkdf2;
use serde_json::{Value, json};

use crate::{
    couchdb::client::{Couch, Error},
    engine::{Login, Setback, children::fingerprint},
};

/// Far above CouchDB's default of 600,000. A hash that would take longer to check is replaced instead.
const MOST_ROUNDS: u64 = 10_000_000;
/// CouchDB refuses the login of a user with any. A write that is slow, and so is sent again, can leave one.
const CONFLICTS: &str = "_conflicts";
const HASH_FIELDS: [&str; 6] = ["derived_key", "iterations", "password_scheme", "password_sha", "pbkdf2_prf", "salt"];

/// A user as CouchDB has it.
pub struct Account {
    pub login: Login,
    stored: Option<Value>,
    has_password: bool,
}

fn id(username: &str) -> String {
    format!("org.couchdb.user:{username}")
}

impl Couch {
    pub(super) async fn find_user(&self, username: &str) -> Result<Option<Value>, Error> {
        self.request(Method::GET, &["_users", &id(username)]).query("conflicts", "true").find().await
    }

    pub(super) async fn delete_user(&self, username: &str) -> Result<(), Error> {
        self.discard(&["_users", &id(username)], |_| true).await
    }
}

impl Account {
    pub async fn new(login: Login, stored: Option<Value>) -> Self {
        let has_password = match &stored {
            Some(stored) => is_hash_of(stored, &login.password).await,
            None => false,
        };
        Self { login, stored, has_password }
    }

    /// A stored user whose password is not known, and is left as it is.
    pub fn with_any_password(username: &str, stored: Value) -> Self {
        Self {
            login: Login { username: username.into(), ..Login::default() },
            stored: Some(stored),
            has_password: true,
        }
    }

    pub fn exists(&self) -> bool {
        self.stored.is_some()
    }

    /// How it differs from the login with these roles.
    pub fn difference(&self, roles: &[String]) -> Option<&'static str> {
        match &self.stored {
            Some(stored) if stored.get(CONFLICTS).is_some() => Some("had conflicting revisions"),
            Some(stored) if self.has_password => (stored["roles"] != json!(roles)).then_some("had other roles"),
            _ => Some("had another password"),
        }
    }

    /// Fields that an application keeps in the document stay.
    pub async fn write(&self, roles: &[String], couch: &Couch) -> Result<(), Setback> {
        // Until that is there, the server does not follow changes to its users.
        if couch.call(Method::HEAD, &["_users", "_design", "_auth"], None, &[200, 404]).await?.status == 404 {
            return Err(Setback::waiting("ServerNotReady", "waiting for the server's _users database to be set up"));
        }
        let mut fields = self.stored.as_ref().and_then(Value::as_object).cloned().unwrap_or_default();
        let conflicts = fields.remove(CONFLICTS).unwrap_or_default();
        for revision in conflicts.as_array().into_iter().flatten().filter_map(Value::as_str) {
            let request = couch.request(Method::DELETE, &["_users", &id(&self.login.username)]);
            request.query("rev", revision).send(&[200, 202, 404, 409]).await?;
        }
        if !self.has_password {
            fields.retain(|key, _| !HASH_FIELDS.contains(&key.as_str()));
            fields.insert("password".into(), self.login.password.as_str().into());
        }
        let mut document = Value::Object(fields);
        document["name"] = self.login.username.as_str().into();
        document["type"] = "user".into();
        document["roles"] = json!(roles);
        couch.store(&["_users", &id(&self.login.username)], document, self.stored.as_ref()).await.map(drop)
    }
}

/// A hash in a form that is not known counts as another password's.
async fn is_hash_of(stored: &Value, password: &str) -> bool {
    // A check is slow by design, and is asked for in every pass.
    static VERDICTS: LazyLock<Cache<String, bool>> = LazyLock::new(|| Cache::new(20_000));
    let question = fingerprint(json!([password, HASH_FIELDS.map(|key| &stored[key])]).to_string().as_bytes());
    let (stored, password) = (stored.clone(), password.to_owned());
    let check = async { tokio::task::spawn_blocking(move || verify(&stored, &password).is_some()).await };
    VERDICTS.get_or_insert_async(&question, check).await.unwrap_or(false)
}

fn verify(stored: &Value, password: &str) -> Option<()> {
    let algorithm = match stored["pbkdf2_prf"].as_str() {
        None | Some("sha") => pbkdf2::PBKDF2_HMAC_SHA1,
        Some("sha256") => pbkdf2::PBKDF2_HMAC_SHA256,
        Some("sha384") => pbkdf2::PBKDF2_HMAC_SHA384,
        Some("sha512") => pbkdf2::PBKDF2_HMAC_SHA512,
        Some(_) => return None,
    };
    let rounds = stored["iterations"].as_u64().filter(|rounds| *rounds <= MOST_ROUNDS)?;
    let key = hex::decode(stored["derived_key"].as_str()?).ok().filter(|key| key.len() <= 64)?;
    let (rounds, salt) = (NonZeroU32::new(rounds.try_into().ok()?)?, stored["salt"].as_str()?);
    pbkdf2::verify(algorithm, rounds, salt.as_bytes(), password.as_bytes(), &key).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The vectors are RFC 6070's and RFC 7914's.
    #[test]
    fn both_of_couchdbs_hashes_are_checked() {
        let sha1 = json!({"salt": "salt", "iterations": 2, "derived_key": "ea6c014dc72d6f8ccd1ed92ace1d41f0d8de8957"});
        let key = "55ac046e56e3089fec1691c22544b605f94185216dde0465e68b9d57c20dacbc";
        let sha256 = json!({"salt": "salt", "iterations": 1, "pbkdf2_prf": "sha256", "derived_key": key});
        assert!(verify(&sha1, "password").is_some() && verify(&sha256, "passwd").is_some());
        assert!(verify(&sha1, "passwd").is_none() && verify(&sha256, "password").is_none());
        assert!(verify(&json!({"salt": "", "iterations": 1, "derived_key": ""}), "").is_none());
    }
}
