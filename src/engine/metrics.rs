use std::{fmt, sync::Arc, time::Duration};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;
use plimsoll_crds::status::{DEGRADED, READY, STALLED, SUSPENDED, Status};
use prometheus_client::{
    encoding::{EncodeLabelSet, LabelSetEncoder},
    metrics::{
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Registry, Unit},
};

use serde_json::Value;

use super::{Controller, Owner, cause};

/// Each condition's gauge and its help text.
const STATES: [(&str, &str, &str); 4] = [
    (READY, "object_ready", "Whether the object is Ready"),
    (STALLED, "object_stalled", "Whether the object waits for its user to mend something"),
    (DEGRADED, "object_degraded", "Whether the object serves with members missing"),
    (SUSPENDED, "object_suspended", "Whether the object is suspended"),
];

/// A status field of a kind's own that is also a gauge. It has no series while the field is absent.
pub struct Figure {
    pub name: &'static str,
    pub help: &'static str,
    pub field: &'static str,
    /// For text: one series for each value, under the label `state`, of which the current one is 1.
    pub states: &'static [&'static str],
}

type FigureLabels = Vec<(&'static str, String)>;

impl Figure {
    /// Each series' labels, and its value under this status.
    fn series(&self, owner: &Owner, status: Option<&Status>) -> Vec<(FigureLabels, Option<i64>)> {
        let labels = || vec![("object_namespace", owner.namespace.clone()), ("name", owner.name.clone())];
        let value = status.and_then(|status| status.facts.get(self.field));
        if self.states.is_empty() {
            return vec![(labels(), value.and_then(Value::as_i64))];
        }
        let series = |&state: &&str| {
            ([labels(), vec![("state", state.into())]].concat(), value.map(|value| (value == state).into()))
        };
        self.states.iter().map(series).collect()
    }
}

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct PassLabels {
    kind: &'static str,
    result: &'static str,
}

/// An object's series share one copy.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
struct ObjectLabels(Arc<Owner>);

impl From<&Owner> for ObjectLabels {
    fn from(owner: &Owner) -> Self {
        Self(owner.clone().into())
    }
}

impl EncodeLabelSet for ObjectLabels {
    fn encode(&self, encoder: &mut LabelSetEncoder) -> fmt::Result {
        let Owner { kind, namespace, name } = &*self.0;
        // Prometheus gives `namespace` the scraped pod's.
        [("kind", kind.as_str()), ("object_namespace", namespace), ("name", name)].encode(encoder)
    }
}

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct TroubleLabels {
    cause: &'static str,
    #[prometheus(flatten)]
    object: ObjectLabels,
}

#[derive(Clone)]
struct KindFigure {
    kind: &'static str,
    figure: &'static Figure,
    family: Family<FigureLabels, Gauge>,
}

#[derive(Clone)]
pub struct Metrics {
    passes: Family<PassLabels, Histogram, fn() -> Histogram>,
    states: [Family<ObjectLabels, Gauge>; 4],
    /// Has a series only while its cause lasts.
    troubles: Family<TroubleLabels, Gauge>,
    figures: Vec<KindFigure>,
    leader: Gauge,
}

/// While it lives this replica leads. A replica that does not lead reports on no object.
pub(super) struct StatesGuard<'a>(&'a Metrics);

impl Drop for StatesGuard<'_> {
    fn drop(&mut self) {
        self.0.leader.set(0);
        self.0.states.iter().for_each(Family::clear);
        self.0.troubles.clear();
        self.0.figures.iter().for_each(|figure| figure.family.clear());
    }
}

impl Metrics {
    pub fn new(kinds: &[&dyn Controller], registry: &mut Registry) -> Self {
        let mut figures = Vec::new();
        for (kind, figure) in
            kinds.iter().flat_map(|kind| kind.figures().iter().map(|figure| (kind.rules().about().kind, figure)))
        {
            let family = Family::default();
            registry.register(figure.name, figure.help, family.clone());
            figures.push(KindFigure { kind, figure, family });
        }
        let metrics = Self {
            figures,
            passes: Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.001, 4.0, 9))),
            states: Default::default(),
            troubles: Family::default(),
            leader: Gauge::default(),
        };
        registry.register_with_unit("reconcile_duration", "Time of one pass", Unit::Seconds, metrics.passes.clone());
        registry.register("leader", "Whether this replica holds its shard's Lease", metrics.leader.clone());
        registry.register("object_trouble", "A cause that the runbook has an entry for", metrics.troubles.clone());
        for ((_, name, help), family) in STATES.iter().zip(&metrics.states) {
            registry.register(*name, *help, family.clone());
        }
        metrics
    }

    pub(super) fn states_guard(&self) -> StatesGuard<'_> {
        self.leader.set(1);
        StatesGuard(self)
    }

    pub(super) fn record_pass(&self, kind: &'static str, result: &'static str, took: Duration) {
        self.passes.get_or_create(&PassLabels { kind, result }).observe(took.as_secs_f64());
    }

    pub(super) fn set_state(&self, owner: &Owner, status: &Status) {
        let labels = owner.into();
        for ((condition, ..), family) in STATES.iter().zip(&self.states) {
            family.get_or_create(&labels).set(status.is_true(condition).into());
        }
        self.set_troubles(&labels, &status.conditions);
        self.set_figures(owner, Some(status));
    }

    fn set_troubles(&self, object: &ObjectLabels, conditions: &[Condition]) {
        let mut labels = TroubleLabels { cause: "", object: object.clone() };
        for cause in cause::ALL {
            labels.cause = cause;
            if conditions.iter().any(|condition| condition.status == "False" && condition.reason == cause) {
                self.troubles.get_or_create(&labels).set(1);
            } else {
                self.troubles.remove(&labels);
            }
        }
    }

    fn set_figures(&self, owner: &Owner, status: Option<&Status>) {
        for KindFigure { figure, family, .. } in self.figures.iter().filter(|figure| figure.kind == owner.kind) {
            for (labels, value) in figure.series(owner, status) {
                match value {
                    Some(value) => drop(family.get_or_create(&labels).set(value)),
                    None => drop(family.remove(&labels)),
                }
            }
        }
    }

    pub(super) fn forget(&self, owner: &Owner) {
        let labels = owner.into();
        for family in &self.states {
            family.remove(&labels);
        }
        self.set_troubles(&labels, &[]);
        self.set_figures(owner, None);
    }
}
