//! Logging in to a Storage, for its own controller and for its Databases'.

use std::{net::IpAddr, time::Duration};

use plimsoll_crds::{
    common::Credentials,
    ydb::{
        SecretKey, Storage,
        storage::{Identity, root_secret_name},
    },
};

use super::{
    client::{Client, Error, messages},
    lockout::Account,
};
use crate::engine::{Login, Pass, SecretData, Setback};

/// How often a refused object looks again. `lockout` decides whether it then sends a password.
const LOGIN_PAUSE: Duration = Duration::from_mins(1);

/// What the Storage's Secrets hold.
pub struct Keys {
    proof: Proof,
    /// With TLS, the PEM text of the CA.
    pub ca: Option<String>,
}

enum Proof {
    None,
    Token(String),
    Login(Login),
}

pub async fn secret_text(key: &SecretKey, pass: &Pass<'_>) -> Result<String, Setback> {
    Ok(pass.awaited_secret(key.name()).await?.text(key.key())?.into())
}

pub fn root_login(secret: &SecretData) -> Result<Login, Setback> {
    secret.login(&Credentials::default())
}

impl Keys {
    pub async fn read(name: &str, spec: &Storage, pass: &Pass<'_>) -> Result<Self, Setback> {
        let proof = match spec.identity() {
            Identity::Anonymous => Proof::None,
            Identity::GeneratedRoot => Proof::Login(root_login(&pass.awaited_secret(&root_secret_name(name)).await?)?),
            Identity::Token(key) => Proof::Token(secret_text(key, pass).await?.trim().into()),
            Identity::User { name, password: None } => {
                Proof::Login(Login { username: name.into(), password: String::new() })
            }
            Identity::User { name, password: Some(key) } => {
                let secret = pass.awaited_secret(key.name()).await?;
                let keys = Credentials { password_key: key.key.clone(), ..Credentials::default() };
                Proof::Login(secret.login_of(name, &keys)?)
            }
        };
        let ca = match spec.common.services().tls("grpc").and_then(|tls| tls.ca.as_ref()) {
            Some(key) => Some(secret_text(key, pass).await?),
            None => None,
        };
        Ok(Self { proof, ca })
    }

    /// The user that Plimsoll logs in as, if that user has a password.
    pub fn login(&self) -> Option<&Login> {
        if let Proof::Login(login) = &self.proof { Some(login).filter(|it| !it.password.is_empty()) } else { None }
    }

    /// `host` is the name of the Storage's gRPC Service. Its pods are dialled directly, as a Service lags behind them.
    pub async fn open(&self, spec: &Storage, host: &str, nodes: &[IpAddr]) -> Result<Client, Error> {
        let tls = self.ca.as_deref().map(|ca| (host, ca));
        let client = Client::new(nodes, spec.common.services().port(), tls, spec.common.domain()).await?;
        match &self.proof {
            Proof::None => Ok(client),
            Proof::Token(token) => client.with_token(token),
            Proof::Login(login) => {
                let request = messages::Login { user: login.username.clone(), password: login.password.clone() };
                let token = Account::at(host).log_in(login, client.call(request)).await?.token;
                client.with_token(&token)
            }
        }
    }
}

/// `action` completes "cannot ...".
pub fn setback(action: &str, error: &Error) -> Setback {
    if *error != Error::Denied {
        return Setback::waiting("NoAnswer", format!("cannot {action}: {error}"));
    }
    let message = format!(
        "cannot {action}: {error}; they must be an administrator's, and a new password in the Secret takes an ALTER \
         USER in YDB too; a refused password is tried again within about an hour, or when the Storage's spec changes"
    );
    Setback::stalled("LoginRefused", message).retry_after(LOGIN_PAUSE)
}
