//! Secrets that a spec names, or that Plimsoll generates once. Their data is read when it is needed.

use std::{collections::BTreeMap, time::Duration};

use k8s_openapi::{ByteString, api::core::v1::Secret, jiff::Timestamp};
use kube::{
    Api,
    api::{ObjectMeta, PostParams},
};
use plimsoll_crds::{common::Credentials, pruning::NEVER_PRUNE};
use ring::rand::{SecureRandom, SystemRandom};

use super::{
    MANAGER, Milestone, Owner, Pass, Setback, Stored, cause,
    children::{NAME_ANNOTATION, Resource},
    setback::{is_recent, status_code},
    stored::version,
};

/// Marks a Secret that opens stored data. It has no owner reference, and is never pruned.
pub(super) const RETAINED_LABEL: &str = "plimsoll.dev/retained";

/// When a Secret's password was generated, if clients had another by then.
const REGENERATED_NOTE: &str = "plimsoll.dev/regenerated";

/// Time to replace a Secret by deleting and creating it, before a generated password locks its clients out.
const REPLACEMENT_TIME: Duration = Duration::from_secs(30);

/// Has no `Debug`, so that it cannot be logged.
#[derive(Clone)]
pub struct SecretData {
    pub name: String,
    pub is_ours: bool,
    regenerated: Option<Timestamp>,
    pub(super) version: Option<u128>,
    /// A list, since many are kept and a tree's first node is large.
    data: Box<[(String, ByteString)]>,
}

/// With no user name, it is anonymous.
#[derive(Clone, Default, PartialEq)]
pub struct Login {
    pub username: String,
    pub password: String,
}

impl SecretData {
    pub fn text(&self, key: &str) -> Result<&str, Setback> {
        let value = self.value(key).ok_or_else(|| self.fault(&format!("has no key {key}; add it")))?;
        str::from_utf8(&value.0).map_err(|_| self.fault(&format!("has a {key} that is not UTF-8 text; replace it")))
    }

    /// `what` follows the Secret's name, and says what is wrong and what to do.
    pub fn fault(&self, what: &str) -> Setback {
        Setback::stalled("SecretInvalid", format!("Secret {} {what}", self.name))
    }

    /// `CredentialsKept`, which is false for a while after a lost password has been replaced, and otherwise absent.
    pub fn regeneration(&self) -> Option<Milestone> {
        let time = self.regenerated.filter(|time| is_recent(*time))?;
        let message = format!(
            "Secret {} was deleted, and got a new password at {time}; give that to the clients, or put the old one back",
            self.name
        );
        Some(Milestone { kind: "CredentialsKept", is_met: false, reason: cause::SECRET_REGENERATED, message })
    }

    pub fn has(&self, key: &str) -> bool {
        self.value(key).is_some()
    }

    fn value(&self, wanted: &str) -> Option<&ByteString> {
        self.data.iter().find_map(|(key, value)| (key == wanted).then_some(value))
    }

    /// A value that people type: not empty, and on one line.
    pub fn line(&self, key: &str) -> Result<&str, Setback> {
        let value = self.text(key)?;
        if value.is_empty() {
            Err(self.fault(&format!("has an empty {key}; give it a value")))
        } else if value.contains(char::is_control) || value.starts_with('\u{feff}') {
            let causes = "as `echo` without -n or an editor leaves one";
            Err(self.fault(&format!("has a line break or hidden character in {key}, {causes}; remove it")))
        } else {
            Ok(value)
        }
    }

    pub fn login(&self, keys: &Credentials) -> Result<Login, Setback> {
        self.login_of(self.line(keys.username_key())?, keys)
    }

    /// The login of a user whose name is known.
    pub fn login_of(&self, username: &str, keys: &Credentials) -> Result<Login, Setback> {
        let login = Login { username: username.into(), password: self.line(keys.password_key())?.into() };
        if login.password.eq_ignore_ascii_case(&login.username) {
            return Err(self.fault("has the user name as its password; choose another"));
        }
        Ok(login)
    }
}

pub fn random_hex(bytes: usize) -> Result<String, Setback> {
    let mut random = vec![0; bytes];
    SystemRandom::new().fill(&mut random).map_err(|_| Setback::unknown("the system gave no random numbers"))?;
    Ok(hex::encode(random))
}

impl Pass<'_> {
    fn secrets(&self) -> Api<Secret> {
        Api::namespaced(self.client(), &self.owner.namespace)
    }

    fn reduce(&self, secret: Secret) -> SecretData {
        self.secret_data(&secret.metadata, secret.data.unwrap_or_default())
    }

    pub(super) fn secret_data(&self, metadata: &ObjectMeta, data: BTreeMap<String, ByteString>) -> SecretData {
        let note = metadata.annotations.as_ref().and_then(|annotations| annotations.get(REGENERATED_NOTE));
        SecretData {
            is_ours: self.owns(metadata),
            regenerated: note.and_then(|time| time.parse().ok()),
            name: metadata.name.clone().unwrap_or_default(),
            version: version(metadata),
            data: data.into_iter().collect(),
        }
    }

    /// `None` only if the API server said that there is no such Secret. A change to it wakes this object.
    pub async fn secret(&self, name: &str) -> Result<Option<SecretData>, Setback> {
        self.context.cache.depend(&self.owner, Resource::Secret, name);
        let secret = self.secrets().get_opt(name).await;
        Ok(secret.map_err(|error| Setback::read(Resource::Secret.named(name), &error))?.map(|found| self.reduce(found)))
    }

    pub async fn awaited_secret(&self, name: &str) -> Result<SecretData, Setback> {
        let missing = || Setback::waiting(cause::SECRET_MISSING, format!("waiting for Secret {name} to be created"));
        self.secret(name).await?.ok_or_else(missing)
    }

    /// As `awaited_secret`, for one that many objects read. It stays in memory until it changes.
    pub async fn shared_secret(&self, name: &str) -> Result<SecretData, Setback> {
        let shared = self.context.cache.shared_secret(&self.owner, name);
        let secret = shared.get_or_try_init(|| self.awaited_secret(name)).await?;
        Ok(SecretData { is_ours: false, ..secret.clone() })
    }

    /// The Secret that `credentials` names, generated first if it is absent and the spec allows that.
    /// `is_in_use` says that clients may already have a password.
    pub async fn credentials(
        &self,
        credentials: &Credentials,
        username: &str,
        is_in_use: bool,
    ) -> Result<SecretData, Setback> {
        let name = credentials.name();
        if !credentials.generates() {
            return self.awaited_secret(name).await;
        }
        if let Some(secret) = self.watched_secret(name).await? {
            return Ok(secret);
        }
        // The watch may lag, and the status must not then say that it is gone.
        if is_in_use && let Some(secret) = self.secret(name).await? {
            return Ok(secret);
        }
        let absent_for = || self.context.cache.absent_for(&self.owner, Resource::Secret, name);
        if is_in_use && let Some(left) = REPLACEMENT_TIME.checked_sub(absent_for()) {
            self.wake_after(left);
            let seconds = REPLACEMENT_TIME.as_secs();
            let message =
                format!("Secret {name} is gone; unless it is back within {seconds} s, a new password is generated");
            return Err(Setback::waiting(cause::SECRET_MISSING, message));
        }
        let data = [(credentials.username_key(), username.to_owned()), (credentials.password_key(), random_hex(24)?)];
        self.create_noted(name, data, false, is_in_use).await
    }

    /// Creates a Secret that outlives the object. A create never overwrites: if another is quicker, theirs is used.
    pub async fn create_retained(
        &self,
        name: &str,
        data: impl IntoIterator<Item = (&str, String)>,
        is_immutable: bool,
    ) -> Result<SecretData, Setback> {
        self.create_noted(name, data, is_immutable, false).await
    }

    async fn create_noted(
        &self,
        name: &str,
        data: impl IntoIterator<Item = (&str, String)>,
        is_immutable: bool,
        is_regenerated: bool,
    ) -> Result<SecretData, Setback> {
        if self.is_suspended() {
            return Err(Setback::waiting("Suspended", format!("suspended, so Secret {name} is not generated")));
        }
        let mut labels = Owner::labels(&self.owner, self.about.system);
        labels.insert(RETAINED_LABEL.into(), "true".into());
        let now = format!("{:.0}", Timestamp::now());
        let regenerated = is_regenerated.then_some((REGENERATED_NOTE, now.as_str()));
        let annotations = NEVER_PRUNE.into_iter().chain([(NAME_ANNOTATION, name)]).chain(regenerated);
        let secret = Secret {
            metadata: ObjectMeta {
                name: Some(name.into()),
                labels: Some(labels),
                annotations: Some(annotations.map(|(key, text)| (key.into(), text.into())).collect()),
                ..ObjectMeta::default()
            },
            data: Some(data.into_iter().map(|(key, value)| (key.into(), ByteString(value.into()))).collect()),
            immutable: is_immutable.then_some(true),
            ..Secret::default()
        };
        let params = PostParams { field_manager: Some(MANAGER.into()), dry_run: false };
        match self.secrets().create(&params, &secret).await {
            Ok(created) => {
                // A new object's Secrets need no event: its inventory lists them.
                if self.previous.accepted_spec.is_some() {
                    self.warn("SecretCreated", &format!("Secret {name} was absent, and has been created")).await;
                }
                let data = self.secret_data(&created.metadata, created.data.unwrap_or_default());
                let stored = Stored { metadata: created.metadata, ..Stored::default() };
                self.record_child(Resource::Secret, &stored, Some(data.clone()));
                Ok(data)
            }
            Err(error) if status_code(&error) == Some(409) => self.awaited_secret(name).await,
            Err(error) => Err(Setback::api(format_args!("create Secret {name}"), &error)),
        }
    }
}
