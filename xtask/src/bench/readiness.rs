//! From a pod that turns Ready to its object's status. The benchmark stands in for the kubelet.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures::future;
use serde_json::json;

use super::api::{self, Api, is_ready, name_of, path_of};
use super::audit::Audit;
use super::figures::{Case, Figure, Measure, Target, milliseconds};
use super::stage::{CONTENDERS, Contender, Role, Stage, compare, take_turns};
use super::{Bench, objects};
use crate::lab::Mode;

const PODS: &str = "/api/v1/namespaces/default/pods";

pub fn measure(bench: &Bench) -> Result<Vec<Case>> {
    let run = |contender, writer| bench.on_stage(Mode::NoNode, |stage| run(stage, contender, writer));
    let mut floors = Vec::new();
    let runs = take_turns(bench.size.runs, |index| {
        if CONTENDERS[index] == Contender::Plimsoll {
            floors.push(run(Contender::Plimsoll, Writer::Benchmark)?);
        }
        run(CONTENDERS[index], Writer::Contender)
    })?;
    let name = |percent| format!("from a ready pod to the status, p{percent}");
    let case = |percent| compare(name(percent), "ms", &runs, |run| milliseconds(run, percent));
    let floor = |percent| {
        let times = Figure::from_iter(floors.iter().map(|run| milliseconds(run, percent)));
        Case::new(format!("{}, with no operator", name(percent)), "ms", times)
    };
    Ok(vec![case(50), floor(50), case(99).held_to(Measure::Readiness, Target::AtMost(50.0)), floor(99)])
}

/// Who writes the status.
#[derive(Clone, Copy, PartialEq)]
enum Writer {
    Contender,
    /// The floor: as soon as a watch shows the pod, once the contender has made the children and stopped.
    Benchmark,
}

fn run(stage: &Stage, contender: Contender, writer: Writer) -> Result<Vec<Duration>> {
    let (admin, count) = (&stage.admin, stage.bench.size.samples);
    let running = stage.start(contender, Role::Whole)?;
    stage.register(&running)?;
    let mut audit = Audit::follow(stage.lab)?;
    stage.runtime.block_on(async {
        let mut pods = admin.watch(PODS).await?;
        api::for_each(&objects::varied(count, contender), |object| admin.create(object)).await?;
        pods.until(count, |_| true).await
    })?;
    audit.until_quiet()?;
    if writer == Writer::Benchmark {
        running.daemon.stop()?;
    }

    let conditions = json!([{
        "type": "Ready", "status": "True", "reason": "Serving", "message": "", "lastTransitionTime": "2026-01-01T00:00:00Z",
    }]);
    let ready = json!({"status": {"phase": "Running", "conditions": conditions}});
    let operator = Api::new(&stage.kubeconfig)?;
    let mark_ready =
        async |api: &Api, path: String| api.patch(&format!("{path}/status"), "merge-patch+json", &ready).await;
    stage.runtime.block_on(async {
        let (mut objects, mut pods) = (admin.watch(objects::COLLECTION).await?, admin.watch(PODS).await?);
        future::try_join(objects.until(count, |_| true), pods.until(count, |_| true)).await?;
        let mut times = Vec::new();
        for pod in admin.list(PODS).await? {
            let owner =
                pod["metadata"]["labels"]["app.kubernetes.io/instance"].as_str().context("a pod has no owner")?;
            let standing_in = async {
                if writer == Writer::Benchmark {
                    pods.until(1, |seen| name_of(seen) == name_of(&pod) && is_ready(seen)).await?;
                    mark_ready(&operator, format!("{}/{owner}", objects::COLLECTION)).await?;
                }
                Ok(())
            };
            let started = Instant::now();
            let seeing = async {
                objects.until(1, |object| name_of(object) == owner && is_ready(object)).await?;
                Ok(started.elapsed())
            };
            times.push(future::try_join3(mark_ready(admin, path_of(&pod)), standing_in, seeing).await?.2);
        }
        Ok(times)
    })
}
