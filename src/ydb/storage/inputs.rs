//! What a Storage's pods are built from.

use plimsoll_crds::ydb::{
    config_secret_name,
    configuration::{self, DEFAULT_USERS, Topology},
    storage::{Identity, root_secret_name},
};
use serde_json::{Value, json};

use super::{Object, layout::Layout};
use crate::{
    engine::{Login, Pass, Setback, children::Resource, random_hex},
    ydb::{
        nodes::{CONFIG_FILE, Files, own_configuration},
        session::{Keys, root_login},
    },
};

pub struct Inputs {
    pub files: Files,
    pub topology: Topology,
    pub layout: Layout,
}

pub async fn keys(storage: &Object<'_>, pass: &Pass<'_>) -> Result<Keys, Setback> {
    let name = root_secret_name(storage.name());
    if storage.spec.generates_root() && pass.secret(&name).await?.is_none() {
        let password = match recorded_password(storage, pass).await? {
            Some(password) => password,
            None if Layout::has_data(pass) => {
                let message = format!(
                    "the volumes hold a cluster, but Secret {name} is gone; create it with that cluster's `username` \
                     and `password`"
                );
                return Err(Setback::stalled("PasswordLost", message));
            }
            None => random_hex(24)?,
        };
        pass.create_retained(&name, [("username", "root".into()), ("password", password)], false).await?;
    }
    Keys::read(storage.name(), storage.spec, pass).await
}

/// YDB keeps the password that it first started with, so a lost Secret is restored from the pods' copy.
async fn recorded_password(storage: &Object<'_>, pass: &Pass<'_>) -> Result<Option<String>, Setback> {
    let document = recorded_configuration(storage, pass).await?;
    let root = document.as_ref().and_then(|document| document.pointer(DEFAULT_USERS)?.get(0));
    Ok(root.filter(|root| root["name"] == "root").and_then(|root| root["password"].as_str()).map(Into::into))
}

async fn recorded_configuration(storage: &Object<'_>, pass: &Pass<'_>) -> Result<Option<Value>, Setback> {
    let name = config_secret_name(storage.name());
    if pass.child(Resource::Secret, &name).is_none() {
        return Ok(None);
    }
    let secret = pass.secret(&name).await?;
    Ok(secret.and_then(|secret| configuration::parse(secret.text(CONFIG_FILE).ok()?).ok()))
}

impl Inputs {
    pub async fn observe(storage: &Object<'_>, keys: &Keys, pass: &Pass<'_>) -> Result<Self, Setback> {
        let first_user = match keys.login() {
            None if storage.spec.generates_root() => {
                Some(root_login(&pass.awaited_secret(&root_secret_name(storage.name())).await?)?)
            }
            login => login.cloned(),
        };
        let Self { files, topology, layout } = Self::new(storage, first_user.as_ref())?;
        let layout = layout.agree(storage, pass)?;
        Ok(Self { files: files.with_certificates(storage.spec.common.services(), pass).await?, topology, layout })
    }

    /// For a login that YDB has not accepted: the pods' copy may be the only one left of the password that works.
    pub async fn with_recorded_users(mut self, storage: &Object<'_>, pass: &Pass<'_>) -> Result<Self, Setback> {
        if let Some(recorded) = recorded_configuration(storage, pass).await? {
            self.files.keep_first_users_of(&recorded);
        }
        Ok(self)
    }

    /// Holds the spec against the data, which needs no Secret.
    pub fn check(storage: &Object, pass: &Pass) -> Result<(), Setback> {
        Self::new(storage, None)?.layout.agree(storage, pass).map(drop)
    }

    pub fn imagine(storage: &Object) -> Option<Self> {
        let username = match storage.spec.identity() {
            Identity::User { name, password } => password.map(|_| name),
            _ => storage.spec.generates_root().then_some("root"),
        };
        let login = username.map(|name| Login { username: name.into(), password: "(secret)".into() });
        Self::new(storage, login.as_ref()).ok()
    }

    fn new(storage: &Object, first_user: Option<&Login>) -> Result<Self, Setback> {
        let own = own_configuration(&storage.spec.common)?;
        let has_own_group = !Topology::of(&own).rings.is_empty();
        let mut whole = configuration::complete(storage.spec, storage.name(), own);
        if let Some(user) = first_user {
            add_first_user(&mut whole, user);
        }
        let topology = Topology::of(&whole);
        let layout = Layout::new(storage, &topology, has_own_group);
        Ok(Self { files: Files::new(whole, &storage.spec.common), topology, layout })
    }
}

fn add_first_user(whole: &mut Value, user: &Login) {
    let users = json!([{"name": user.username, "password": user.password}]);
    let section = json!({"security_config": {"default_users": users}});
    let is_top_level = whole["security_config"].is_object();
    let section = if is_top_level { section } else { json!({"domains_config": section}) };
    let listed = whole.pointer_mut(if is_top_level { "/security_config/default_users" } else { DEFAULT_USERS });
    listed.filter(|listed| **listed == json!([])).map(Value::take);
    *whole = configuration::overlay(whole.take(), section);
}
