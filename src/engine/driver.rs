//! The queue: which object gets a pass, and when.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    pin::pin,
    sync::Arc,
    time::Duration,
};

use futures::{
    FutureExt, StreamExt,
    channel::mpsc::{UnboundedReceiver, unbounded},
    future,
    stream::{self, FuturesUnordered},
};
use kube::runtime::{
    scheduler::{ScheduleRequest, scheduler},
    utils::CancelableJoinHandle,
    watcher::{self, Event},
};
use parking_lot::Mutex;
use tokio::{
    runtime::Handle,
    sync::{Semaphore, SemaphorePermit},
    time::Instant,
};
use tracing::Instrument;

use super::{
    Context, Controller, Owner, Pass, Settings, api_resource,
    children::{self, Resource},
    lease::Term,
    peers,
    reconcile::reconcile,
    stored::MetadataOnly,
    survey,
};

/// A pass that takes longer is waiting on something slow, and stops counting against `--concurrency`, unless that is
/// the API server: more passes would only make it slower.
const SLOT_TIME: Duration = Duration::from_millis(500);

/// Reconciles the shard until the future is dropped. Every step can be cut short and run again.
pub async fn run(settings: &Settings, term: Term) {
    let _forget_states = settings.metrics.states_guard();
    let namespaces = &settings.shard.namespaces;
    let scopes = if namespaces.is_empty() { vec![None] } else { namespaces.iter().cloned().map(Some).collect() };
    future::join_all(scopes.into_iter().map(|namespace| run_scope(settings, namespace, term.clone()))).await;
}

async fn run_scope(settings: &Settings, namespace: Option<String>, term: Term) {
    let context = Arc::new(Context {
        settings: settings.clone(),
        namespace,
        cache: Default::default(),
        peers: Default::default(),
        surveys: Default::default(),
        slots: Semaphore::new(settings.concurrency),
        term,
    });
    let wanted = &settings.shard.kinds;
    let all = || settings.kinds.iter().copied();
    let driven = || all().filter(|kind| wanted.is_empty() || wanted.contains(&kind.rules().about().kind));
    // Before the watches start, so that no wake-up is lost.
    let queues: Vec<_> = driven().map(|kind| (kind, context.cache.subscribe(kind.rules().about().kind))).collect();

    let (mut watches, mut awaited) = (Vec::new(), Vec::new());
    for resource in driven().flat_map(|kind| kind.resources()).copied().collect::<BTreeSet<_>>() {
        if let Resource::Foreign(foreign) = resource {
            watches.push(survey::watch(&context, foreign).boxed());
        } else if resource.is_watched() {
            watches.push(children::watch(&context, resource).boxed());
            awaited.push(resource);
        }
    }
    // An object may refer to any other of its system, whoever reconciles that one.
    let system = |kind: &dyn Controller| kind.rules().about().system;
    for kind in all().filter(|kind| driven().any(|driven| system(driven) == system(*kind))) {
        watches.push(peers::watch(&context, kind).boxed());
        awaited.push(Resource::Own(kind.rules().about()));
    }
    let drivers = async {
        // Before the first list has come in, every child would look missing.
        context.cache.synced(&awaited).await;
        let start = |(controller, woken)| {
            let driver = Driver { context: context.clone(), controller, selected: Mutex::default() };
            Arc::new(driver).run(woken)
        };
        future::join_all(queues.into_iter().map(start)).await
    };
    future::join(FuturesUnordered::from_iter(watches).count(), drivers).await;
}

struct Driver {
    context: Arc<Context>,
    controller: &'static dyn Controller,
    /// The objects that `--selector` matches.
    selected: Mutex<HashSet<Owner>>,
}

/// When an object's next pass is due, and how many in a row have brought nothing new.
type Next = Option<(Duration, u32)>;

impl Driver {
    async fn run(self: Arc<Self>, woken: UnboundedReceiver<Owner>) {
        future::join(self.follow_selector(), self.drive(woken)).await;
    }

    async fn drive(self: &Arc<Self>, woken: UnboundedReceiver<Owner>) {
        let after = |message, pause| ScheduleRequest { message, run_at: Instant::now() + pause };
        let (timers, timed) = unbounded();
        let mut queue = pin!(scheduler(stream::select(woken.map(|owner| after(owner, Duration::ZERO)), timed)));
        // Each running object, and whether it has been woken since its pass began.
        let (mut running, mut attempts) = (HashMap::new(), HashMap::new());
        let mut passes = FuturesUnordered::new();
        loop {
            tokio::select! {
                Some(owner) = queue.next() => {
                    if *running.entry(owner.clone()).and_modify(|is_woken| *is_woken = true).or_insert(false) {
                        continue;
                    }
                    let (driver, attempts) = (self.clone(), attempts.remove(&owner).unwrap_or(0));
                    let pass = async move { (driver.pass_in_turn(&owner, attempts).await, owner) };
                    passes.push(CancelableJoinHandle::spawn(pass, &Handle::current()));
                }
                Some((next, owner)) = passes.next() => {
                    let at_once = (running.remove(&owner) == Some(true)).then_some(Duration::ZERO);
                    let (pause, count) = next.unzip();
                    attempts.extend(count.filter(|count| *count > 0).map(|count| (owner.clone(), count)));
                    if let Some(pause) = at_once.or(pause) {
                        // The receiver lives as long as this loop.
                        let _ = timers.unbounded_send(after(owner, pause));
                    }
                }
                else => return,
            }
        }
    }

    async fn follow_selector(&self) {
        let Some(selector) = &self.context.settings.shard.selector else { return };
        let about = self.controller.rules().about();
        let api = self.context.watched::<MetadataOnly>(&api_resource(about));
        let mut events = pin!(children::events(api, watcher::Config::labels(children::watch_config(), selector)));
        let owner = |object: MetadataOnly| Owner::new(about.kind, &object.metadata);
        let mut listed = HashSet::new();
        while let Some(event) = events.next().await {
            let mut selected = self.selected.lock();
            let changed = match event {
                Event::Apply(object) => Vec::from_iter(Some(owner(object)).filter(|it| selected.insert(it.clone()))),
                Event::Delete(object) => Vec::from_iter(selected.take(&owner(object))),
                Event::Init => {
                    listed.clear();
                    continue;
                }
                Event::InitApply(object) => {
                    listed.insert(owner(object));
                    continue;
                }
                Event::InitDone => {
                    let before = std::mem::replace(&mut *selected, std::mem::take(&mut listed));
                    before.symmetric_difference(&selected).cloned().collect()
                }
            };
            changed.iter().for_each(|owner| self.context.cache.wake(owner));
        }
    }

    fn is_in_shard(&self, owner: &Owner) -> bool {
        let shard = &self.context.settings.shard;
        (shard.selector.is_none() || self.selected.lock().contains(owner))
            && shard.node.as_ref().is_none_or(|node| *node == self.context.node_of(owner).unwrap_or_default())
    }

    /// The pass is boxed, since thousands may wait for a slot.
    async fn pass_in_turn(&self, owner: &Owner, attempts: u32) -> Next {
        let slot = self.context.slots.acquire().await.ok()?;
        Box::pin(self.pass(owner, attempts, slot)).await
    }

    async fn pass(&self, owner: &Owner, attempts: u32, slot: SemaphorePermit<'_>) -> Next {
        let Context { cache, peers, settings, term, .. } = &*self.context;
        let object = peers.get(owner);
        if object.is_none() {
            cache.forget_references(owner);
        }
        let Some(object) = object.filter(|_| self.is_in_shard(owner)) else {
            settings.metrics.forget(owner);
            return None;
        };

        let started = Instant::now();
        let pass = Pass::new(&self.context, self.controller, &object);
        let span = tracing::info_span!("pass", kind = owner.kind, namespace = owner.namespace, name = owner.name);
        let steps = term.while_leading(reconcile(self.controller, &pass, attempts).boxed()).instrument(span);
        let giving_way = async {
            tokio::time::sleep(SLOT_TIME).await;
            while settings.requests.available_permits() == 0 {
                tokio::time::sleep(SLOT_TIME).await;
            }
            drop(slot);
            future::pending().await
        };
        let outcome = tokio::select! {
            outcome = steps => outcome,
            never = giving_way => never,
        };
        settings.metrics.record_pass(pass.about.kind, outcome.result, started.elapsed());

        let (written, wake_after) = {
            let mut state = pass.state.lock();
            (state.written.take(), state.wake_after)
        };
        written.into_iter().for_each(|written| peers.record_write(owner, written));
        pass.await_own_writes().await;
        let pause = outcome.next_pass?;
        Some((wake_after.map_or(pause, |sooner| sooner.min(pause)), outcome.attempts))
    }
}
