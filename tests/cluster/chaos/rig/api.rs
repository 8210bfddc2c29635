//! The real API server, over connections that are kept.

use std::sync::LazyLock;

use tokio::runtime::Runtime;

use crate::harness::api::Admin;

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// With no deadline, since it carries watches.
pub static API_SERVER: LazyLock<Admin> = LazyLock::new(|| Admin::connect(|client| client));
