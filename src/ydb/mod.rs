//! What is particular to YDB.

mod client;
mod database;
mod lockout;
mod maintenance;
mod nodes;
mod session;
mod state;
mod storage;
mod upstream;

use plimsoll_crds::Kind;

use crate::engine::Subject;

/// Skips a Storage's initialisation, or the creation of a Database's tenant.
const SKIP_INITIALIZATION: &str = "ydb.tech/skip-initialization";

fn skips_initialization<K: Kind>(object: &Subject<K>) -> bool {
    object.annotation(SKIP_INITIALIZATION) == Some("true")
}
