use std::time::Duration;

use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    common::{Credentials, Interval, StringMap, Suspend, parse_duration, spec_struct},
    couchdb::{CouchDBDatabase, CouchDBDesignDoc, CouchDBIndex, CouchDBServer, CouchDBUser},
};

spec_struct! {
    /// An edge site: a `store` server on each matching Node, all with the same databases and users. One store leads,
    /// and the others replicate both ways with it.
    pub struct CouchDBPersistence {
        /// The labels that a Node must have to get a store. Default: every Node gets one.
        pub node_selector: StringMap,
        /// The spec of each store's CouchDBServer, less `nodeName`. Its `admin` is required.
        pub template: CouchDBServer,
        /// The users of every store, as CouchDBUser specs less `serverRef`. Each needs a `name`. One without
        /// `credentials` gets the generated Secret `<object>.<name>-credentials`.
        #[schemars(transform = without_parent)]
        pub users: Vec<CouchDBUser>,
        /// The databases of every store, as CouchDBDatabase specs less `serverRef`. Each needs a `name`.
        #[schemars(transform = without_parent)]
        pub databases: Vec<SiteDatabase>,
        /// A server outside the site. The leader replicates each database both ways with the one of that name there.
        pub upstream: Upstream,
        /// How long the leader may be down, while another store serves, before it is replaced: from 1s to 24h.
        /// Default: 30s.
        pub failover_after: String,
        pub interval: Interval,
        pub suspend: Suspend,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SiteDatabase {
    #[serde(flatten)]
    pub database: CouchDBDatabase,
    /// The database's indexes, as CouchDBIndex specs less `databaseRef`. Each needs a `name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = without_parent)]
    pub indexes: Option<Vec<CouchDBIndex>>,
    /// The database's design documents, as CouchDBDesignDoc specs less `databaseRef`. Each needs a `name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = without_parent)]
    pub design_docs: Option<Vec<CouchDBDesignDoc>>,
}

/// The entries of a list get their parent, and their object's name, from Plimsoll.
fn without_parent(list: &mut Schema) {
    if let Some(Value::Object(fields)) = list.pointer_mut("/items/properties") {
        fields.retain(|field, _| !matches!(field.as_str(), "serverRef" | "databaseRef"));
        let credentials = "The Secret that holds the password, for every store.";
        for (field, description) in [("name", "The name in CouchDB. Required."), ("credentials", credentials)] {
            fields.get_mut(field).into_iter().for_each(|field| field["description"] = description.into());
        }
    }
}

spec_struct! {
    pub struct Upstream {
        /// The server's address, with no database name. Required.
        pub url: String,
        /// The Secret with the login of a member of each database there.
        pub credentials: Credentials,
    }
}

spec_struct! {
    pub struct SiteFacts {
        /// The stores that serve, of all, such as "2/3".
        pub ready: String,
        /// The Node whose store leads.
        pub leader: String,
        /// The leader's address, for clients in the cluster.
        pub url: String,
        /// The store of each matching Node.
        pub stores: Vec<StoreFacts>,
    }
}

spec_struct! {
    pub struct StoreFacts {
        /// The Node.
        pub node: String,
        /// The name of the CouchDBServer, and of its Service.
        pub server: String,
        /// Whether the Node, the server, all that is in it and its replications are Ready.
        pub ready: bool,
    }
}

pub(super) const DEFAULT_FAILOVER: &str = "30s";

impl CouchDBPersistence {
    /// `None` if the text is no duration in range.
    pub fn failover_after(&self) -> Option<Duration> {
        parse_duration(self.failover_after.as_deref().unwrap_or(DEFAULT_FAILOVER))
    }

    pub fn users(&self) -> &[CouchDBUser] {
        self.users.as_deref().unwrap_or_default()
    }

    pub fn databases(&self) -> &[SiteDatabase] {
        self.databases.as_deref().unwrap_or_default()
    }
}

impl SiteDatabase {
    pub fn indexes(&self) -> &[CouchDBIndex] {
        self.indexes.as_deref().unwrap_or_default()
    }

    pub fn design_docs(&self) -> &[CouchDBDesignDoc] {
        self.design_docs.as_deref().unwrap_or_default()
    }
}
