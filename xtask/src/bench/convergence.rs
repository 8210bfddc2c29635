//! Many objects, from apply until their children and status are written. No controller manager runs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;
use std::{process, thread};

use anyhow::{Context, Result, anyhow};
use futures::future;
use serde_json::Value;

use super::audit::{Audit, Requests};
use super::figures::{Case, Figure, Measure, Target, milliseconds};
use super::floor::Recording;
use super::load::Load;
use super::scenario::{Scenario, Shape, Webhook};
use super::stage::{CONTENDERS, Contender, Role, Running, Stage, compare, take_turns};
use super::{Bench, admission, api, objects, usage};
use crate::lab::Mode;

/// Of the reviews that are sent beside the work, per second.
const REVIEW_RATE: f64 = 100.0;

struct Run {
    seconds: f64,
    requests: Requests,
    cpu_seconds: f64,
    memory: usage::Memory,
}

pub fn side_by_side(bench: &Bench) -> Result<Vec<Case>> {
    let count = bench.size.objects;
    let (mut floors, mut idle_writes) = (Vec::new(), None);
    let runs = take_turns(bench.size.runs, |index| {
        let (run, recording) = bench.on_stage(Mode::ApiServer, |stage| {
            let running = stage.start(CONTENDERS[index], Role::Whole)?;
            stage.register(&running)?;
            let run = converge(stage, &running, count)?;
            // It also shows that the baseline has left no child out.
            let recording = stage.runtime.block_on(Recording::of(&stage.admin, count))?;
            if running.contender == Contender::Plimsoll && idle_writes.is_none() {
                idle_writes = Some(rest_and_restart(stage, running, count)?);
            }
            Ok((run, recording))
        })?;
        if CONTENDERS[index] == Contender::Plimsoll {
            floors.push(floor(bench, &recording, count)?);
        }
        Ok(run)
    })?;

    let (floor, floor_cpu): (Vec<_>, Vec<_>) = floors.into_iter().unzip();
    let seconds = compare("time, beside the baseline's", "s", &runs, |run| run.seconds);
    let [at_rest, on_restart] = idle_writes.context("there was no run")?;
    Ok(vec![
        Case::new("time", "s", seconds.plimsoll)
            .beside("floor", Figure::from_iter(floor))
            .held_to(Measure::Convergence, Target::Within(1.1)),
        seconds,
        compare("API requests", "", &runs, |run| run.requests.all() as f64)
            .held_to(Measure::Convergence, Target::Within(1.0)),
        compare("CPU", "s", &runs, |run| run.cpu_seconds).held_to(Measure::OperatorCpu, Target::Fraction(3.0)),
        Case::new("CPU of the floor's client, which only sends the writes", "s", Figure::from_iter(floor_cpu)),
        compare("resident memory", "MiB", &runs, |run| run.memory.resident_mib)
            .held_to(Measure::Memory, Target::Fraction(4.0)),
        compare("of which heap and stacks", "MiB", &runs, |run| run.memory.anonymous_mib),
        compare("peak resident memory", "MiB", &runs, |run| run.memory.peak_mib),
        Case::new("writes at rest", "", at_rest as f64).held_to(Measure::WritesAtRest, Target::AtMost(0.0)),
        Case::new("writes on a restart", "", on_restart as f64).held_to(Measure::WritesAtRest, Target::AtMost(0.0)),
    ])
}

/// Its time and its client's CPU time, in seconds.
fn floor(bench: &Bench, recording: &Recording, count: usize) -> Result<(f64, f64)> {
    bench.on_stage(Mode::ApiServer, |stage| {
        let writer = api::Api::new(&stage.kubeconfig)?;
        stage.runtime.block_on(recording.warm(&writer))?;
        Audit::follow(stage.lab)?.until_quiet()?;
        let cpu_before = usage::cpu_time(process::id())?;
        let seconds = time(stage, count, recording.replay(&stage.admin, &writer))?;
        Ok((seconds, usage::cpu_time(process::id())?.saturating_sub(cpu_before).as_secs_f64()))
    })
}

/// One run of each size, with reviews arriving beside the work.
pub fn tenfold(bench: &Bench) -> Result<Vec<Case>> {
    let run = |count| {
        bench.on_stage(Mode::ApiServer, |stage| {
            let running = stage.start(Contender::Plimsoll, Role::Whole)?;
            let scenario = Scenario { webhook: Webhook::Validate, shape: Shape::Small, update: false, refused: false };
            let reviews = admission::reviews(stage, &running)?.generate(scenario, bench.size.distinct_reviews);
            let mut load = Load::new(stage, &running, scenario, &reviews)?;
            let is_over = AtomicBool::new(false);
            thread::scope(|scope| {
                let reviewing = scope.spawn(|| load.paced(REVIEW_RATE, &|| is_over.load(Ordering::Relaxed)));
                let run = converge(stage, &running, count);
                is_over.store(true, Ordering::Relaxed);
                let (run, reviews) = (run?, reviewing.join().map_err(|_| anyhow!("the load thread panicked"))??);
                Ok((run, reviews, stage.runtime.block_on(Recording::of(&stage.admin, count))?))
            })
        })
    };
    let (count, tenth) = (10 * bench.size.objects, format!("{} objects", bench.size.objects));
    let (few, _, recording) = run(bench.size.objects)?;
    let (few_floor, _) = floor(bench, &recording, bench.size.objects)?;
    let (many, reviews, recording) = run(count)?;
    let (floor, _) = floor(bench, &recording, count)?;
    let case = |what: &str, unit, of: fn(&Run) -> f64| {
        Case::new(format!("{what} for {count} objects"), unit, of(&many)).beside(&tenth, of(&few).into())
    };
    Ok(vec![
        case("time", "s", |run| run.seconds).held_to(Measure::Tenfold, Target::Within(11.0)),
        case("resident memory", "MiB", |run| run.memory.resident_mib).held_to(Measure::Tenfold, Target::Within(11.0)),
        case("peak resident memory", "MiB", |run| run.memory.peak_mib),
        case("CPU", "s", |run| run.cpu_seconds),
        Case::new(format!("the floor's time for {count} objects"), "s", floor).beside(&tenth, few_floor.into()),
        Case::new("admission p99 meanwhile", "ms", milliseconds(&reviews.latencies, 99))
            .held_to(Measure::Tenfold, Target::AtMost(5.0)),
    ])
}

/// Requests and CPU time are counted until the contender falls quiet.
fn converge(stage: &Stage, running: &Running, count: usize) -> Result<Run> {
    let (process, manifests) = (running.daemon.id()?, objects::varied(count, running.contender));
    let mut audit = Audit::follow(stage.lab)?;
    audit.until_quiet()?;
    let cpu_before = usage::cpu_time(process)?;
    let seconds = time(stage, count, api::for_each(&manifests, |object| stage.admin.create(object)))?;
    let requests = audit.until_quiet()?;
    let cpu_seconds = (usage::cpu_time(process)?.saturating_sub(cpu_before)).as_secs_f64();
    note!("{} took {seconds:.1} s, {cpu_seconds:.2} s of CPU and {:?}", running.contender, requests.0);
    Ok(Run { seconds, requests, cpu_seconds, memory: usage::memory(process)? })
}

/// From the first create until a watch has seen each object's status name its Deployment and its Service's address.
fn time(stage: &Stage, count: usize, writes: impl Future<Output = Result<()>>) -> Result<f64> {
    let is_written = |object: &Value| {
        let mut inventory = object["status"]["inventory"].as_array().into_iter().flatten();
        object["status"]["loadBalancer"]["clusterIP"].is_string()
            && inventory.any(|child| child["kind"] == "Deployment")
    };
    stage.runtime.block_on(async {
        let mut watch = stage.admin.watch(objects::COLLECTION).await?;
        let started = Instant::now();
        future::try_join(writes, watch.until(count, is_written)).await?;
        Ok(started.elapsed().as_secs_f64())
    })
}

/// The writes during each.
fn rest_and_restart(stage: &Stage, running: Running, count: usize) -> Result<[usize; 2]> {
    let mut audit = Audit::follow(stage.lab)?;
    thread::sleep(stage.bench.size.rest_time);
    let at_rest = audit.until_quiet()?;
    running.daemon.stop()?;
    let _running = stage.start(running.contender, Role::Whole)?;
    // A new process reads two Secrets in its first pass over each object.
    let on_restart = audit.until_quiet_after("get secrets", 2 * count)?;
    Ok([at_rest.writes(), on_restart.writes()])
}
