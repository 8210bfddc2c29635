//! From a reference to a connection.

use std::time::Duration;

use plimsoll_crds::{
    Kind,
    couchdb::{CouchDBDatabase, CouchDBServer},
    status::READY,
};
use url::Url;

use crate::{
    couchdb::{client::Couch, server::connection},
    engine::{ALREADY_CLAIMED, Pass, Peer, Setback, children::Resource},
};

/// A change to the parent wakes the object, so no timer is needed.
const UNTIL_WOKEN: Duration = Duration::from_hours(1);

pub struct Server {
    pub peer: Peer<CouchDBServer>,
    /// Logged in as an admin.
    pub couch: Couch,
}

pub struct Database {
    pub server: Server,
    /// Its name in CouchDB.
    pub name: String,
    pub is_partitioned: bool,
}

fn living<K: Kind>(name: &str, pass: &Pass) -> Option<Peer<K>> {
    pass.peer(name).filter(|peer| !peer.is_deleted)
}

fn awaited<K: Kind>(name: &str, pass: &Pass) -> Result<Peer<K>, Setback> {
    let message = || format!("waiting for {} {name} to be created", K::ABOUT.kind);
    living(name, pass).ok_or_else(|| Setback::waiting("ParentMissing", message()).retry_after(UNTIL_WOKEN))
}

/// The address that the server's clients use.
pub fn client_url(server: &Peer<CouchDBServer>) -> Result<Url, Setback> {
    let url = server.status.facts.url.as_deref().and_then(|url| url.parse().ok());
    url.ok_or_else(|| connection::not_ready(server))
}

impl Server {
    pub async fn named(name: &str, pass: &Pass<'_>) -> Result<Self, Setback> {
        Self::of(awaited(name, pass)?, pass).await
    }

    pub async fn of(peer: Peer<CouchDBServer>, pass: &Pass<'_>) -> Result<Self, Setback> {
        Ok(Self { couch: connection::to_server(&peer, pass).await?, peer })
    }

    /// For a finalizer: `None` if the server is gone.
    pub async fn unless_gone(name: &str, pass: &Pass<'_>) -> Result<Option<Self>, Setback> {
        let Some(peer) = living(name, pass) else { return Ok(None) };
        if pass.is_gone(Resource::Own(CouchDBServer::ABOUT), name).await? {
            return Ok(None);
        }
        let explain = |setback: Setback| Setback {
            message: format!("{}, for the clean-up; to do without that, delete the server too", setback.message),
            ..setback
        };
        Self::of(peer, pass).await.map(Some).map_err(explain)
    }
}

impl Database {
    /// The server and the name of a database that its object has taken on. The accepted spec says which that is.
    pub fn locate(object: &str, pass: &Pass) -> Result<(Peer<CouchDBServer>, String), Setback> {
        let database: Peer<CouchDBDatabase> = awaited(object, pass)?;
        let is_displaced = database.status.condition(READY).is_some_and(|ready| ready.reason == ALREADY_CLAIMED);
        let spec = database.accepted().filter(|_| !is_displaced).ok_or_else(|| not_ready(object))?;
        Ok((awaited(spec.server(), pass)?, spec.name.unwrap_or_default()))
    }

    pub async fn named(object: &str, pass: &Pass<'_>) -> Result<Self, Setback> {
        let (server, name) = Self::locate(object, pass)?;
        let is_partitioned = awaited::<CouchDBDatabase>(object, pass)?.status.facts.partitioned;
        let server = Server::of(server, pass).await?;
        Ok(Self { server, name, is_partitioned: is_partitioned.ok_or_else(|| not_ready(object))? })
    }

    /// For a finalizer: `None` if the database's object or its server is gone.
    pub async fn unless_gone(object: &str, pass: &Pass<'_>) -> Result<Option<Self>, Setback> {
        let Ok((server, name)) = Self::locate(object, pass) else { return Ok(None) };
        if pass.is_gone(Resource::Own(CouchDBDatabase::ABOUT), object).await? {
            return Ok(None);
        }
        Ok(Server::unless_gone(&server.owner.name, pass).await?.map(|server| Self {
            server,
            name,
            is_partitioned: false,
        }))
    }

    pub fn couch(&self) -> &Couch {
        &self.server.couch
    }
}

pub fn not_ready(database: &str) -> Setback {
    Setback::waiting("DatabaseNotReady", format!("waiting for CouchDBDatabase {database} to be Ready"))
}
