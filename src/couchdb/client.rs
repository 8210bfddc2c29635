//! CouchDB's HTTP API. Errors are fit for a status message: no reply is ever quoted.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::{Method, StatusCode};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use url::Url;

use crate::engine::{
    Login, Setback,
    dial::{Dialer, Reply},
};

pub const LOGIN_REFUSED: &str = "LoginRefused";
pub const SYSTEM_DATABASES: [&str; 2] = ["_users", "_replicator"];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Unreachable(String),
    #[error("the login was refused, or is not an admin's")]
    Refused,
    #[error("{method} /{endpoint} gave status {}", status.as_u16())]
    Unexpected { method: Method, endpoint: String, status: StatusCode },
    #[error("the reply from /{0} is not CouchDB's")]
    Garbled(String),
    #[error("{0} is still under way")]
    Unfinished(&'static str),
}

/// It is tried again slowly: from CouchDB 3.4, five refusals within five minutes lock the account.
pub fn login_refused(message: String) -> Setback {
    Setback::stalled(LOGIN_REFUSED, message).retry_after(Duration::from_secs(90))
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused => login_refused(format!("CouchDB: {error}")),
            _ => Self::unknown(format!("CouchDB: {error}")),
        }
    }
}

#[derive(Clone)]
pub struct Couch {
    pub dialer: Dialer,
    pub url: Url,
    pub login: Login,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Welcome {
    pub version: String,
    pub uuid: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Membership {
    #[serde(rename = "cluster_nodes")]
    pub members: BTreeSet<String>,
    #[serde(rename = "all_nodes")]
    pub connected: BTreeSet<String>,
}

impl Membership {
    pub fn is_whole(&self) -> bool {
        self.members.is_subset(&self.connected)
    }

    pub fn has_quorum(&self) -> bool {
        2 * self.members.intersection(&self.connected).count() > self.members.len()
    }
}

impl Couch {
    pub fn request(&self, method: Method, path: &[&str]) -> Request<'_> {
        let endpoint = path.first().copied().unwrap_or_default().into();
        Request { couch: self, method, url: join(&self.url, path), endpoint, body: None }
    }

    /// A request that this node answers alone, also in maintenance mode.
    pub fn local(&self, method: Method, path: &[&str]) -> Request<'_> {
        self.request(method, &[&["_node", "_local"], path].concat())
    }

    pub async fn call(
        &self,
        method: Method,
        path: &[&str],
        body: Option<&Value>,
        expected: &[u16],
    ) -> Result<Reply, Error> {
        Request { body, ..self.request(method, path) }.send(expected).await
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &[&str], expected: &[u16]) -> Result<T, Error> {
        self.request(Method::GET, path).json(expected).await
    }

    pub async fn find(&self, path: &[&str]) -> Result<Option<Value>, Error> {
        self.request(Method::GET, path).find().await
    }

    pub async fn welcome(&self) -> Result<Welcome, Error> {
        // These go into the status, from a server that may be anything.
        let is_token = |text: &String| text.len() <= 64 && text.bytes().all(|byte| byte.is_ascii_graphic());
        let welcome: Welcome = self.get(&[""], &[200]).await?;
        match is_token(&welcome.version) {
            true => Ok(Welcome { uuid: welcome.uuid.filter(is_token), ..welcome }),
            false => Err(Error::Garbled(String::new())),
        }
    }

    pub async fn membership(&self) -> Result<Membership, Error> {
        self.get(&["_membership"], &[200]).await
    }

    /// This node's admins, with their hashes.
    pub async fn admins(&self) -> Result<BTreeMap<String, String>, Error> {
        self.local(Method::GET, &["_config", "admins"]).json(&[200]).await
    }

    /// This node's value, unless it has none.
    pub async fn setting(&self, section: &str, key: &str) -> Result<Option<Value>, Error> {
        self.local(Method::GET, &["_config", section, key]).find().await
    }

    /// Sets a value on this node alone or, with `None`, removes it.
    pub async fn configure(&self, section: &str, key: &str, value: Option<&str>) -> Result<(), Error> {
        let path = ["_config", section, key];
        match value {
            Some(value) => self.local(Method::PUT, &path).body(&json!(value)).send(&[200]).await.map(drop),
            None => self.local(Method::DELETE, &path).send(&[200, 404]).await.map(drop),
        }
    }

    /// A conflict means that the node is a member already.
    pub async fn join(&self, node: &str) -> Result<(), Error> {
        self.local(Method::PUT, &["_nodes", node]).body(&json!({})).send(&[201, 409]).await.map(drop)
    }

    pub async fn has_database(&self, name: &str) -> Result<bool, Error> {
        Ok(self.call(Method::HEAD, &[name], None, &[200, 404]).await?.status.is_success())
    }

    /// Plain creates, since `finish_cluster` copies one node's admins to the others and logs the session secret.
    pub async fn create_system_databases(&self) -> Result<(), Error> {
        for name in SYSTEM_DATABASES {
            if !self.has_database(name).await? {
                self.call(Method::PUT, &[name], None, &[201, 202, 412]).await?;
            }
        }
        Ok(())
    }
}

pub struct Request<'a> {
    couch: &'a Couch,
    method: Method,
    url: Url,
    /// The path's first segment, for errors. A later one may be a user's name.
    endpoint: String,
    body: Option<&'a Value>,
}

impl<'a> Request<'a> {
    pub fn query(mut self, key: &str, value: &str) -> Self {
        self.url.query_pairs_mut().append_pair(key, value);
        self
    }

    pub fn body(self, body: &'a Value) -> Self {
        Self { body: Some(body), ..self }
    }

    pub async fn send(self, expected: &[u16]) -> Result<Reply, Error> {
        let Self { couch, method, url, endpoint, body } = self;
        let reply = couch.dialer.send(method.clone(), url, &couch.login, body).await.map_err(Error::Unreachable)?;
        match reply.status.as_u16() {
            status if expected.contains(&status) => Ok(reply),
            401 | 403 => Err(Error::Refused),
            _ => Err(Error::Unexpected { method, endpoint, status: reply.status }),
        }
    }

    pub async fn json<T: DeserializeOwned>(self, expected: &[u16]) -> Result<T, Error> {
        let garbled = Error::Garbled(self.endpoint.clone());
        serde_json::from_slice(&self.send(expected).await?.body).map_err(|_| garbled)
    }

    /// `None` if there is no such thing.
    pub async fn find(self) -> Result<Option<Value>, Error> {
        let garbled = Error::Garbled(self.endpoint.clone());
        let reply = self.send(&[200, 404]).await?;
        reply.status.is_success().then(|| serde_json::from_slice(&reply.body)).transpose().map_err(|_| garbled)
    }
}

/// All but letters, digits and `-._` is escaped: CouchDB reads a `+` in a path as a space.
pub fn escape(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    utf8_percent_encode(text, ESCAPED).to_string()
}

/// Each segment is escaped, so no name reaches another endpoint. The rules refuse `.` and `..`, which a URL drops.
pub fn join(base: &Url, path: &[&str]) -> Url {
    let segments: Vec<_> = path.iter().map(|segment| escape(segment)).collect();
    let mut url = base.clone();
    url.set_path(&format!("{}/{}", base.path().trim_end_matches('/'), segments.join("/")));
    url
}
