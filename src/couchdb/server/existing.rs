//! A server that is named by `uri`. Its membership and its settings are never changed.

use plimsoll_crds::couchdb::server::ServerFacts;

use super::{Server, connection, health::setup_milestone};
use crate::{
    couchdb::client::{Couch, Error, Membership, SYSTEM_DATABASES, Welcome, login_refused},
    engine::{Assessment, Pass, Serving, Setback, cause},
};

pub struct Existing(Result<View, Setback>);

struct View {
    couch: Couch,
    welcome: Welcome,
    /// Read only under `autoFinish`, since it needs an admin.
    membership: Option<Membership>,
    lacks_databases: bool,
}

impl Default for Existing {
    fn default() -> Self {
        Self(Err(Setback::unknown("the server has not been probed")))
    }
}

impl Existing {
    pub async fn observe(server: &Server<'_>, uri: &str, pass: &Pass<'_>) -> Self {
        let view = async {
            let couch = connection::to_existing(server.spec, uri, pass).await?;
            View::probe(couch, server.spec.auto_finish()).await.map_err(|error| unreachable(server, &error))
        };
        Self(view.await)
    }

    pub async fn finish(&self) -> Result<(), Setback> {
        match &self.0 {
            Ok(view) if view.lacks_databases && view.membership.as_ref().is_some_and(Membership::is_whole) => {
                let created = view.couch.create_system_databases().await;
                created.map_err(|error| Setback::unknown(format!("cannot create the system databases: {error}")))
            }
            _ => Ok(()),
        }
    }

    pub fn assess(&self, server: &Server) -> Assessment<ServerFacts> {
        let view = self.0.as_ref().map_err(Clone::clone);
        let setup = view.clone().and_then(|view| match view.lacks_databases {
            true => Err(Setback::waiting("Forming", "creating the system databases, once every member is connected")),
            false => Ok(()),
        });
        let membership = view.clone().ok().and_then(|view| view.membership.as_ref());
        let counts =
            membership.map(|known| (known.members.intersection(&known.connected).count(), known.members.len()));
        let message =
            counts.map_or("the server answers".into(), |(up, all)| format!("{up} of {all} nodes are connected"));
        let health = setup.clone().and_then(|()| match membership {
            Some(membership) if !membership.has_quorum() => Err(Setback::waiting(cause::QUORUM_LOST, message)),
            _ => Ok(Serving { message, is_degraded: !membership.is_none_or(Membership::is_whole) }),
        });
        let welcome = view.ok().map(|view| &view.welcome);
        let facts = ServerFacts {
            ready: counts.map(|(up, all)| format!("{up}/{all}")),
            url: server.spec.uri.clone(),
            uuid: welcome.and_then(|welcome| welcome.uuid.clone()),
            version: welcome.map(|welcome| welcome.version.clone()),
            ..ServerFacts::default()
        };
        Assessment { health, facts, milestones: setup_milestone(server, setup) }
    }
}

fn unreachable(server: &Server, error: &Error) -> Setback {
    if *error != Error::Refused {
        return Setback::waiting("Unreachable", format!("the server at spec.uri does not answer as CouchDB: {error}"));
    }
    let secret = server.spec.credentials().map(|credentials| credentials.name()).unwrap_or_default();
    login_refused(format!("{error}; put a server admin's login in Secret {secret}"))
}

impl View {
    async fn probe(couch: Couch, auto_finish: bool) -> Result<Self, Error> {
        let mut view = Self { welcome: couch.welcome().await?, couch, membership: None, lacks_databases: false };
        if auto_finish {
            view.membership = Some(view.couch.membership().await?);
            for name in SYSTEM_DATABASES {
                view.lacks_databases |= !view.couch.has_database(name).await?;
            }
        }
        Ok(view)
    }
}
