//! Whether a node's shard copies answer clients.
//!
//! A copy that is being filled would give short listings and the default `_security`. Only `maintenance_mode = true`
//! hides it, along with the node's other copies. The gate says that the mode is Plimsoll's, and outlasts a restart.

use reqwest::Method;
use serde::Deserialize;

use crate::couchdb::client::{Couch, Error};

const SECTION: &str = "plimsoll";

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gate {
    Open,
    /// Closed to receive copies. Those that it had before are sound.
    Closed,
    /// On a blank volume, or one that was drained: nothing on it can be trusted.
    #[default]
    #[serde(other)]
    New,
}

/// The section `[plimsoll]` of a node's own ini file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Notes {
    pub gate: Gate,
    /// The last database, in order of name, whose copies on this node have been found whole. A restart forgets it.
    pub checked: Option<String>,
}

/// Shell that starts the writable ini file afresh but for the gate: a key that was once set over HTTP would hide the
/// mounted value. `retired` is a file that exists if the volume has been drained.
pub fn restore_script(ini: &str, retired: &str) -> String {
    format!(
        r#": >>{ini}
gate=$(sed -n '/^\[{SECTION}\]/,/^\[/s/^gate *= *//p' {ini})
if [ -e "{retired}" ] || [ -z "$gate" ]; then gate=new; fi
if [ "$gate" = open ]; then hidden=false; else hidden=true; fi
printf '[couchdb]\nmaintenance_mode = %s\n[{SECTION}]\ngate = %s\n' "$hidden" "$gate" >{ini}"#
    )
}

impl Couch {
    pub(super) async fn notes(&self) -> Result<Notes, Error> {
        self.local(Method::GET, &["_config", SECTION]).json(&[200]).await
    }

    pub(super) async fn is_in_maintenance(&self) -> Result<bool, Error> {
        Ok(self.get::<serde_json::Value>(&["_up"], &[200, 404]).await?["status"] == "maintenance_mode")
    }

    /// The gate closes first and opens last, so a mode that is left half set is never taken for the user's.
    pub(super) async fn set_gate(&self, gate: Gate) -> Result<(), Error> {
        let mode = |is_on: &'static str| self.configure("couchdb", "maintenance_mode", Some(is_on));
        let note = |gate: &'static str| self.configure(SECTION, "gate", Some(gate));
        if gate == Gate::Open {
            mode("false").await?;
            return note("open").await;
        }
        self.note_checked(None).await?;
        note(if gate == Gate::New { "new" } else { "closed" }).await?;
        mode("true").await
    }

    pub(super) async fn note_checked(&self, database: Option<&str>) -> Result<(), Error> {
        self.configure(SECTION, "checked", database).await
    }
}
