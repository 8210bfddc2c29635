//! Names, ports and paths. Node names are written into every shard map, so these can never change.

use super::Server;
use crate::engine::workload::volume_name;

pub const HTTP_PORT: u16 = 5984;
pub const HTTPS_PORT: u16 = 6984;
pub const METRICS_PORT: u16 = 17986;
pub const EPMD_PORT: u16 = 4369;
pub const ERLANG_PORT: u16 = 9100;

pub const DATA_DIRECTORY: &str = "/opt/couchdb/data";
pub const SETTINGS_DIRECTORY: &str = "/etc/plimsoll/settings";
pub const SECRETS_DIRECTORY: &str = "/etc/plimsoll/secrets";
pub const TLS_DIRECTORY: &str = "/etc/plimsoll/tls";

/// The scheme and port that a Service for clients offers.
pub fn client_port(has_tls: bool) -> (&'static str, u16) {
    if has_tls { ("https", HTTPS_PORT) } else { ("http", HTTP_PORT) }
}

pub fn claim_name(server: &str, ordinal: usize) -> String {
    format!("{}-{server}-{ordinal}", volume_name(0))
}

pub fn config_map(server: &Server) -> String {
    format!("{}-config", server.name())
}

pub fn headless_service(server: &Server) -> String {
    format!("{}-nodes", server.name())
}

/// What follows the pod's name in a node's name.
pub fn node_domain(server: &Server) -> String {
    server.service_host(&headless_service(server))
}

pub fn node(server: &Server, pod: &str) -> String {
    format!("couchdb@{pod}.{}", node_domain(server))
}

pub fn nth_node(server: &Server, ordinal: usize) -> String {
    node(server, &format!("{}-{ordinal}", server.name()))
}

/// `None` for a node that is not one of this server's pods.
pub fn ordinal(server: &Server, node: &str) -> Option<usize> {
    let ordinal = node.split_once('.')?.0.rsplit_once('-')?.1.parse().ok()?;
    (nth_node(server, ordinal) == node).then_some(ordinal)
}
