//! Every kind's rules and children, with no cluster. One program, since each further one costs a link.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "a test fails by panicking")]

mod children;
mod fields;
mod rules;
