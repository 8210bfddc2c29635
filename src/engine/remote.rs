//! Kinds that stand for something inside a database: claim → read → compare → write or delete.

use futures::{FutureExt, future::BoxFuture};
use plimsoll_crds::{Admission, Kind, RuleBook, status::READY};
use serde_json::{Value, json};

use super::{
    ALREADY_CLAIMED, Assessment, Controller, Failure, Figure, Owner, Pass, Place, Setback, Stored, Subject,
    children::{Manifest, Resource},
    judged::Judged,
    status::Report,
};

pub trait Remote: Kind {
    /// What `read` learns, with the connection that it used.
    type Found: Send + Sync;

    const RESOURCES: &'static [Resource];
    const FIGURES: &'static [Figure] = &[];
    /// Whether a rival for the object's place could take over what the object has made.
    const IS_INHERITABLE: bool = true;
    /// Whether a spec is accepted only once the thing exists.
    const EXISTS_ONCE_ACCEPTED: bool = true;

    /// The spec may lack its defaults.
    fn place(&self, owner: &Owner) -> Place;

    /// What the object stands for, such as "the database orders".
    fn describe(&self) -> String;

    /// Connects, calls [`Pass::claim`], and reads. A setback that still leaves something to do is noted on the pass.
    fn read(subject: &Subject<Self>, pass: &Pass) -> impl Future<Output = Result<Self::Found, Setback>> + Send;

    /// Pure. `None` if nothing needs to be written.
    fn compare(subject: &Subject<Self>, found: &Self::Found) -> Option<Difference>;

    /// It can be cut short anywhere and run again. Returns the new state.
    fn write(
        subject: &Subject<Self>,
        found: Self::Found,
        pass: &Pass,
    ) -> impl Future<Output = Result<Self::Found, Setback>> + Send;

    /// Pure. The children are applied once the database is up to date. `found` is absent where there is no cluster.
    fn build(_subject: &Subject<Self>, _found: Option<&Self::Found>) -> Vec<Manifest> {
        Vec::new()
    }

    fn assess(subject: &Subject<Self>, found: &Self::Found) -> Assessment<Self::Facts>;

    /// Whether deleting the object deletes what it stands for.
    fn deletes(&self) -> bool {
        true
    }

    /// Returns whether that is gone, as opposed to out of reach for good because a parent is.
    fn delete(subject: &Subject<Self>, pass: &Pass) -> impl Future<Output = Result<bool, Setback>> + Send;
}

pub enum Difference {
    Missing,
    /// Completes "the database orders ...".
    Other(&'static str),
}

/// The registry's entry for such a kind.
pub fn controller<R: Remote>() -> Box<dyn Controller> {
    Box::new(Runner(RuleBook::<R>::new()))
}

struct Runner<R>(RuleBook<R>);

async fn run<R: Remote>(subject: &Subject<'_, R>, pass: &Pass<'_>) -> Result<Report, Setback> {
    let what = subject.spec.describe();
    // A policy that turns to keeping must not wait for the database.
    if !subject.spec.deletes() {
        pass.set_finalizer(false).await?;
    }
    let mut found = disown_if_stalled::<R>(R::read(subject, pass).await, pass).await?;
    let difference = R::compare(subject, &found);
    let is_taken_on = pass.previous.accepted_spec.is_some();
    if pass.is_suspended() && (difference.is_some() || !is_taken_on) {
        disown::<R>(pass).await?;
        let facts = R::assess(subject, &found).facts;
        let assessment = Assessment { health: Err(Setback::suspended(what)), facts, milestones: Vec::new() };
        return Ok(Report::assessed(assessment, Vec::new(), pass));
    }
    if let Some(difference) = difference {
        // The finalizer says that the thing is this object's: before its creation, or else once it is as wanted.
        if matches!(difference, Difference::Missing) {
            pass.set_finalizer(subject.spec.deletes()).await?;
        }
        found = disown_if_stalled::<R>(R::write(subject, found, pass).await, pass).await?;
        announce(subject.spec, difference, pass).await;
    }
    pass.set_finalizer(subject.spec.deletes()).await?;
    // Only now, since the spec that was accepted before says what a write has to clear away.
    pass.settle_acceptance();

    let built: Vec<_> = R::build(subject, Some(&found)).into_iter().map(|made| pass.adopt(made)).collect();
    let mut applied = Vec::new();
    for made in built.iter().filter(|made| !pass.is_current(made)) {
        if pass.is_suspended() {
            pass.note(Setback::suspended(made.resource.named(&made.name)));
        } else if pass.tolerate(pass.apply(made).await).is_some() {
            applied.push(made);
        }
    }
    Ok(Report::assessed(R::assess(subject, &found), applied, pass))
}

/// An object that has taken nothing on must delete nothing, even if it is an export that came with the finalizer.
async fn disown<R: Remote>(pass: &Pass<'_>) -> Result<(), Setback> {
    if R::IS_INHERITABLE && pass.previous.accepted_spec.is_none() { pass.set_finalizer(false).await } else { Ok(()) }
}

async fn disown_if_stalled<R: Remote>(step: Result<R::Found, Setback>, pass: &Pass<'_>) -> Result<R::Found, Setback> {
    if step.as_ref().is_err_and(|setback| setback.failure >= Failure::Stalled) {
        disown::<R>(pass).await?;
    }
    step
}

/// The first creation and a change of spec need no event: the Ready condition tells of those.
///
/// A loss often comes with an outage, so the accepted spec counts too: it outlasts the passes that fail.
async fn announce<R: Remote>(spec: &R, difference: Difference, pass: &Pass<'_>) {
    let was_ready =
        pass.previous.is_true(READY) && Some(pass.previous.observed_generation) == pass.object.metadata.generation;
    let (what, made) = (spec.describe(), pass.accepted::<R>().filter(|_| R::EXISTS_ONCE_ACCEPTED));
    let place = |spec: &R| {
        let Place { parent, name, .. } = spec.place(&pass.owner);
        (parent.map(|(_, parent)| parent), name)
    };
    match difference {
        Difference::Missing if was_ready || made.as_ref().map(place) == Some(place(spec)) => {
            pass.warn("Recreated", &format!("{what} was gone, and has been created again")).await
        }
        Difference::Other(how) if was_ready || json!(made) == json!(spec) => {
            pass.announce("Updated", &format!("{what} {how}, and has been updated")).await
        }
        _ => {}
    }
}

impl<R: Remote> Controller for Runner<R> {
    fn rules(&self) -> &dyn Admission {
        &self.0
    }

    fn resources(&self) -> &'static [Resource] {
        R::RESOURCES
    }

    fn figures(&self) -> &'static [Figure] {
        R::FIGURES
    }

    fn render(&self, subject: &Subject<Value>) -> serde_json::Result<Vec<Manifest>> {
        subject.render(|subject: &Subject<R>| R::build(subject, None))
    }

    fn place(&self, object: &Stored, _: &str) -> Place {
        object.spec_as::<R>().place(&Owner::new(R::ABOUT.kind, &object.metadata))
    }

    fn converge<'a>(&'a self, pass: &'a Pass<'a>) -> BoxFuture<'a, Report> {
        async move {
            let judged = Judged::new(&self.0, pass);
            let report = match &judged.running {
                Some(spec) => Some(run(&pass.subject(spec), pass).await),
                None => None,
            };
            let report = report.map(|report| report.unwrap_or_else(|setback| Report::of(Err(setback), &pass.previous)));
            judged.conclude(report, pass)
        }
        .boxed()
    }

    fn left_behind(&self, pass: &Pass) -> Option<String> {
        Some(Judged::unsuspended(&self.0, pass)?.describe())
    }

    fn release<'a>(&'a self, pass: &'a Pass<'a>) -> BoxFuture<'a, Result<(), Setback>> {
        async move {
            // The policy is the stored spec's. What it applies to is what was last written.
            let spec = pass.accepted().or(Judged::unsuspended(&self.0, pass));
            let Some(spec) = spec.filter(|_| pass.object.spec_as::<R>().deletes()) else { return Ok(()) };
            let what = spec.describe();
            let place = spec.place(&pass.owner).name;
            // Its holder may be on the way out too, with a policy of keeping.
            let is_asked_for = place == self.place(pass.object, &pass.context.settings.cluster_domain).name;
            if R::IS_INHERITABLE && pass.previous_reason() == ALREADY_CLAIMED && is_asked_for {
                return Ok(());
            }
            if let Some(heir) = pass.heir(&place).filter(|_| R::IS_INHERITABLE) {
                pass.announce("HandedOver", &format!("{what} stays, for {heir}")).await;
            } else if !R::delete(&pass.subject(&spec), pass).await? {
                pass.warn("LeftBehind", &format!("{what} stays, since the object for what holds it is gone")).await;
            }
            Ok(())
        }
        .boxed()
    }
}
