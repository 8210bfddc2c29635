//! One end of a replication: its address for the job, and a login that is not an admin's.

use percent_encoding::percent_decode_str;
use plimsoll_crds::couchdb::{
    CouchDBServer,
    contents::{Endpoint, RESERVED_PREFIX, split_database_url},
};
use reqwest::Method;
use serde_json::{Value, json};
use url::Url;

use super::{
    super::{
        accounts::Account,
        parents::{Database, Server, client_url, not_ready},
        security,
    },
    entry::{Entry, Narrow},
};
use crate::{
    couchdb::{
        client::{Couch, Error, join, login_refused},
        server::{HTTP_PORT, connection},
    },
    engine::{Login, Pass, Peer, Setback, children::fingerprint, random_hex},
};

pub struct End<'a> {
    /// `source` or `target`.
    pub side: &'static str,
    pub spec: &'a Endpoint,
    /// The server that runs the job.
    pub runner: &'a Server,
    pub pass: &'a Pass<'a>,
}

impl End<'_> {
    fn database_object(&self) -> Option<&str> {
        self.spec.database_ref.as_ref()?.name.as_deref()
    }

    fn split_url(&self) -> Result<(Url, String), Setback> {
        let invalid = || Setback::stalled("InvalidSpec", format!("spec.{}.url names no database", self.side));
        let (server, name) = split_database_url(self.spec.identity()).ok_or_else(invalid)?;
        Ok((server, percent_decode_str(&name).decode_utf8_lossy().into()))
    }

    /// The database's address, as the job dials it.
    pub fn url(&self) -> Result<String, Setback> {
        let Some(object) = self.database_object() else {
            return self.split_url().map(|(server, name)| join(&server, &[&name]).into());
        };
        let (server, name) = Database::locate(object, self.pass)?;
        Ok(join(&self.base(&server)?, &[&name]).into())
    }

    fn base(&self, server: &Peer<CouchDBServer>) -> Result<Url, Setback> {
        // Every node serves every database, and loopback needs no certificate.
        let loopback = Url::parse(&format!("http://127.0.0.1:{HTTP_PORT}")).ok();
        let is_local = server.owner == self.runner.peer.owner && server.spec.uri.is_none();
        loopback.filter(|_| is_local).map_or_else(|| client_url(server), Ok)
    }

    /// Differs between sites that have the same objects, and so may share an upstream.
    fn narrow_user(&self) -> String {
        let owner = &self.pass.owner;
        let key = json!([self.runner.peer.status.facts.uuid, owner.namespace, owner.name]).to_string();
        format!("{RESERVED_PREFIX}{}-{}", self.side, fingerprint(key.as_bytes()))
    }

    /// The connection, the database's name, and whether the login is an admin's.
    async fn connect(&self) -> Result<(Couch, String, bool), Setback> {
        if let Some(object) = self.database_object() {
            let Database { server, name, .. } = Database::named(object, self.pass).await?;
            return Ok((server.couch, name, true));
        }
        let (url, name) = self.split_url()?;
        let mut couch = Couch { dialer: self.pass.dialer().clone(), url, login: Login::default() };
        if let Some(credentials) = &self.spec.credentials {
            let secret = self.pass.awaited_secret(credentials.name()).await?;
            couch.login = secret.login(credentials)?;
            if secret.has("ca.crt") {
                couch.dialer = connection::trusting(&secret)?;
            }
        }
        let session = couch.find(&["_session"]).await.map_err(|error| self.failed(error))?.unwrap_or_default();
        let roles = session["userCtx"]["roles"].as_array();
        if roles.is_none() && self.spec.credentials.is_some() {
            let message = format!(
                "the {} does not say at /_session whether the login is an admin's, which is never stored; let that path through",
                self.side
            );
            return Err(Setback::stalled("LoginUnchecked", message));
        }
        let is_admin = self.spec.credentials.is_some() && roles.is_some_and(|roles| roles.contains(&"_admin".into()));
        Ok((couch, name, is_admin))
    }

    fn failed(&self, error: Error) -> Setback {
        let side = self.side;
        match error {
            Error::Refused => login_refused(format!(
                "the {side} refuses the login; put a valid one in the Secret of spec.{side}.credentials"
            )),
            error => Setback::waiting("EndpointUnreachable", format!("the {side} does not answer as CouchDB: {error}")),
        }
    }

    fn missing(&self, may_create: bool) -> Setback {
        let remedy = match (self.side, may_create) {
            ("target", true) => "; only an admin's credentials can create it",
            ("target", false) => "; create it, or set spec.createTarget",
            _ => "",
        };
        let message = format!("the {} database does not exist{remedy}", self.side);
        self.database_object().map_or(Setback::waiting("EndpointMissing", message), not_ready)
    }

    /// Fails unless the job can be let in. `stored` is this end in the replication document.
    pub async fn probe(&self, stored: &Value, may_create: bool) -> Result<Entry, Setback> {
        let (couch, database, is_admin) = self.connect().await?;
        if !is_admin {
            let reply = couch.call(Method::HEAD, &[&database], None, &[200, 401, 403, 404]).await;
            return match reply.map_err(|error| self.failed(error))?.status.as_u16() {
                200 => Ok(Entry::Given(couch.login)),
                404 => Err(self.missing(may_create)),
                _ => {
                    let message = format!("the {} database does not admit the login; add it to the members", self.side);
                    Err(Setback::waiting("EndpointForbidden", message))
                }
            };
        }
        if database.starts_with('_') {
            let message =
                format!("only an admin may use the {} database, and no admin's password is stored", self.side);
            return Err(Setback::stalled("AdminNeeded", message));
        }
        let security = couch.find(&[&database, "_security"]).await.map_err(|error| self.failed(error))?;
        if security.is_none() && !(may_create && self.database_object().is_none()) {
            return Err(self.missing(may_create));
        }
        let (username, known) = (self.narrow_user(), &stored["auth"]["basic"]);
        let password = known["password"].as_str().filter(|_| known["username"] == username);
        let password = password.map_or_else(|| random_hex(24), |password| Ok(password.into()))?;
        let user = couch.find_user(&username).await.map_err(|error| self.failed(error))?;
        let (account, roles) = (
            Account::new(Login { username, password }, user).await,
            [security::replication_role(self.side, &database)],
        );
        Ok(Entry::Narrow(Narrow { admin: couch, database, roles, security, account }.into()))
    }

    /// Whether `stored`, this end in the replication document, logs in as Plimsoll's own user.
    pub fn had_own_user(&self, stored: &Value) -> bool {
        stored["auth"]["basic"]["username"] == self.narrow_user()
    }

    /// An end that is out of reach holds nothing up: once the document is gone, the password is not used.
    pub async fn remove_user(&self, stored: &Value) {
        let admin = match self.connect().await {
            Ok((couch, _, is_admin)) => is_admin.then_some(couch),
            Err(_) => self.server_at(stored["url"].as_str().unwrap_or_default()).await,
        };
        let is_removed = match admin {
            Some(admin) => admin.delete_user(&self.narrow_user()).await.is_ok(),
            None => false,
        };
        if !is_removed && self.had_own_user(stored) {
            let note = format!("the user {} could not be removed from the {}", self.narrow_user(), self.side);
            self.pass.warn("LeftBehind", &note).await;
        }
    }

    /// For an end whose CouchDBDatabase is gone.
    async fn server_at(&self, url: &str) -> Option<Couch> {
        self.database_object()?;
        let holds_it =
            |server: &Peer<CouchDBServer>| self.base(server).is_ok_and(|base| url.starts_with(base.as_str()));
        let server = self.pass.peers().into_iter().find(holds_it)?;
        Some(Server::of(server, self.pass).await.ok()?.couch)
    }
}
