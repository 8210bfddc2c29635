//! CouchDBServer's defaults and rules, through the doors that the webhooks use.

mod rules;
mod updates;

use plimsoll_crds::{Admission, Findings, RuleBook, couchdb::CouchDBServer};
use serde_json::{Value, json};

use crate::{mutate, with_objects};

static RULES: RuleBook<CouchDBServer> = RuleBook::new();

/// A valid object, with `spec` merged over it.
fn server(spec: Value) -> Value {
    let mut object = json!({"metadata": {"name": "orders"}, "spec": {"admin": {"credentials": {"name": "admin"}}}});
    json_patch::merge(&mut object["spec"], &spec);
    object
}

/// Both webhooks, in the API server's order.
fn admit(object: &Value, stored: Option<&Value>) -> Findings {
    mutate(&RULES, object, stored).map_or_else(
        |findings| findings,
        |mutated| with_objects(&mutated, stored, |object, stored| RULES.validate(object, stored).findings),
    )
}
