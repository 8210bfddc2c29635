//! One namespace that takes a scenario's steps, and what it looks like after each.

use serde_json::Value;

use super::{client::Client, state::State};
use crate::harness::Namespace;

/// Reads what a run's database holds.
pub type Contents<'a> = &'a dyn Fn(&Namespace) -> Result<Value, String>;

pub struct Run {
    pub client: Option<Client>,
    pub namespace: Namespace,
    pub(super) before: State,
}

/// A run as it was at one moment when it had settled.
pub struct Sight {
    namespace: String,
    state: State,
    pub lines: Vec<String>,
}

impl Sight {
    pub fn is_like(&self, wanted: &[String]) -> Result<(), String> {
        let only = |these: &[String], those: &[String]| -> String {
            let surplus = these
                .chunk_by(PartialEq::eq)
                .filter(|same| those.iter().filter(|line| **line == same[0]).count() < same.len());
            surplus.map(|same| format!("\n  {}", same[0])).collect()
        };
        let Self { namespace, lines, .. } = self;
        if lines == wanted {
            return Ok(());
        }
        Err(format!("{namespace} lacks:{}\nand has:{}", only(wanted, lines), only(lines, wanted)))
    }
}

impl Run {
    pub fn new(namespace: Namespace) -> Self {
        Self { client: None, namespace, before: State::default() }
    }

    pub fn look(&self, system: &str, contents: Contents) -> Result<Sight, String> {
        let name = &self.namespace.name;
        let look = || {
            let state = State::read(&self.namespace, system)?;
            let lines = state.lines(&self.before, &contents(&self.namespace)?, name);
            Ok(Sight { namespace: name.clone(), state, lines })
        };
        look().map_err(|amiss: String| format!("in {name}, {amiss}"))
    }

    /// Reads back every write that was acknowledged. The next step is told from this sight.
    #[track_caller]
    pub fn end_step(&mut self, sight: Sight) {
        self.before = sight.state;
        self.client.iter().for_each(Client::verify);
    }
}
