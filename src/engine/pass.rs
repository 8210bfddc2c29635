//! One reconcile of one object: what it sees, and the setbacks that it meets.

use std::{sync::Arc, time::Duration};

use json_patch::{AddOperation, PatchOperation, jsonptr::PointerBuf};
use kube::{
    Api, Client,
    api::{ApiResource, Patch, PatchParams},
};
use parking_lot::Mutex;
use plimsoll_crds::{
    About,
    status::{READY, Status},
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{
    Context, Controller, MANAGER, Owner, Setback, Stored, Subject, api_resource,
    children::{Child, OwnWrite, Resource},
    dial::Dialer,
    setback::status_code,
};

const FINALIZER: &str = "plimsoll.dev/finalizer";

pub struct Pass<'a> {
    pub(super) context: &'a Context,
    pub(super) controller: &'static dyn Controller,
    pub(super) about: &'static About,
    pub(super) object: &'a Stored,
    pub owner: Owner,
    /// The status as the last pass left it.
    pub previous: Status,
    /// The cached children, as they were when the pass began.
    pub(super) children: Vec<Arc<Child>>,
    pub(super) state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    pub setbacks: Vec<Setback>,
    pub is_accepted: bool,
    pub is_suspended: bool,
    /// The object after this pass's latest write to it.
    pub written: Option<Stored>,
    /// The object changed under the pass, so its conclusions are dropped and it runs again.
    pub is_outdated: bool,
    pub wake_after: Option<Duration>,
    /// All that the object waits for sends a watch event, so it needs no probes.
    pub is_all_watched: bool,
    pub own_writes: Vec<OwnWrite>,
    /// The Secrets that the watch knew nothing of.
    pub presumed_absent: Vec<String>,
}

impl<'a> Pass<'a> {
    pub(super) fn new(context: &'a Context, controller: &'static dyn Controller, object: &'a Stored) -> Self {
        let about = controller.rules().about();
        let owner = Owner::new(about.kind, &object.metadata);
        let children = context.cache.children_of(&owner);
        let previous = object.status_as();
        Self { context, controller, about, object, owner, previous, children, state: Mutex::default() }
    }

    pub(super) fn subject<K>(&'a self, spec: &'a K) -> Subject<'a, K> {
        let annotations = self.object.metadata.annotations.as_ref();
        Subject { owner: &self.owner, spec, cluster_domain: &self.context.settings.cluster_domain, annotations }
    }

    /// The kind's own status fields, as the last pass left them.
    pub fn previous_facts<Facts: DeserializeOwned + Default>(&self) -> Facts {
        self.object.status_as()
    }

    /// The spec that was accepted before this pass.
    pub fn accepted<K: DeserializeOwned>(&self) -> Option<K> {
        serde_json::from_str(self.previous.accepted_spec.as_deref()?).ok()
    }

    /// The reason of `Ready`, as the last pass left it.
    pub fn previous_reason(&self) -> &str {
        self.previous.condition(READY).map_or("", |ready| &ready.reason)
    }

    /// Asks for the next pass within this time, for something that no watch reports.
    pub fn wake_after(&self, pause: Duration) {
        let mut state = self.state.lock();
        state.wake_after = Some(state.wake_after.map_or(pause, |sooner| sooner.min(pause)));
    }

    /// Says that this pass asks no database, so that an object that waits is woken by watches alone.
    pub fn rely_on_watches(&self) {
        self.state.lock().is_all_watched = true;
    }

    /// Records a setback and lets the pass go on, so that one failure blocks no unrelated repair.
    pub fn tolerate<T>(&self, result: Result<T, Setback>) -> Option<T> {
        result.map_err(|setback| self.note(setback)).ok()
    }

    pub fn note(&self, setback: Setback) {
        self.state.lock().setbacks.push(setback);
    }

    /// The first of the most pressing setbacks so far.
    pub(super) fn setback(&self) -> Option<Setback> {
        self.state.lock().setbacks.iter().rev().max_by_key(|setback| setback.failure).cloned()
    }

    /// A suspended pass may read, and must change nothing.
    pub fn is_suspended(&self) -> bool {
        self.state.lock().is_suspended
    }

    pub fn dialer(&self) -> &Dialer {
        &self.context.settings.dialer
    }

    pub fn children(&self, resource: Resource) -> impl Iterator<Item = &Child> {
        self.children.iter().map(Arc::as_ref).filter(move |child| child.resource == resource)
    }

    pub fn child(&self, resource: Resource, name: &str) -> Option<&Child> {
        self.children(resource).find(|child| &*child.name == name)
    }

    pub(super) fn client(&self) -> Client {
        self.context.settings.client.clone()
    }

    pub(super) fn api(&self, resource: &ApiResource) -> Api<Stored> {
        Api::namespaced_with(self.client(), &self.owner.namespace, resource)
    }

    /// Reads an object that the spec refers to. If its kind is watched, a change to it wakes this object.
    pub async fn read(&self, resource: Resource, name: &str) -> Result<Option<Stored>, Setback> {
        self.context.cache.depend(&self.owner, resource, name);
        let api = match resource.is_namespaced() {
            true => self.api(&resource.api()),
            false => Api::all_with(self.client(), &resource.api()),
        };
        api.get_opt(name).await.map_err(|error| Setback::read(resource.named(name), &error))
    }

    /// Asks the API server, since two resources' watches keep no order between them. What is going counts as gone.
    pub async fn is_gone(&self, resource: Resource, name: &str) -> Result<bool, Setback> {
        Ok(self.read(resource, name).await?.is_none_or(|stored| stored.metadata.deletion_timestamp.is_some()))
    }

    pub(super) fn has_finalizer(&self) -> bool {
        let state = self.state.lock();
        state.written.as_ref().unwrap_or(self.object).metadata.finalizers.iter().flatten().any(|name| name == FINALIZER)
    }

    /// A merge patch, since an apply would create the object again if it had just been deleted.
    pub(super) async fn set_finalizer(&self, is_wanted: bool) -> Result<(), Setback> {
        if is_wanted == self.has_finalizer() {
            return Ok(());
        }
        let others =
            self.object.metadata.finalizers.iter().flatten().map(String::as_str).filter(|name| *name != FINALIZER);
        let finalizers: Vec<_> = others.chain(is_wanted.then_some(FINALIZER)).collect();
        self.patch_metadata(json!({"finalizers": finalizers}), "update the finalizers").await
    }

    /// Fails if the object has changed since it was read.
    pub(super) async fn patch_metadata(&self, mut metadata: Value, action: &str) -> Result<(), Setback> {
        metadata["resourceVersion"] = json!(self.resource_version());
        let patch = Patch::Merge(json!({"metadata": metadata}));
        let written = self.api(&api_resource(self.about)).patch(&self.owner.name, &params(), &patch).await;
        self.record_write(written, action)
    }

    /// Replaces the status whole, unless the object has changed since it was read.
    ///
    /// A patch, since an update that leaves out the labels takes them from their owners in `managedFields`.
    pub(super) async fn write_status(&self, status: Value) -> Result<(), Setback> {
        let set = |path: &[&str], value| {
            PatchOperation::Add(AddOperation { path: PointerBuf::from_tokens(path.iter().copied()), value })
        };
        let operations =
            [set(&["metadata", "resourceVersion"], json!(self.resource_version())), set(&["status"], status)];
        let patch = Patch::<()>::Json(json_patch::Patch(operations.into()));
        let written = self.api(&api_resource(self.about)).patch_status(&self.owner.name, &params(), &patch).await;
        self.record_write(written, "write the status")
    }

    fn resource_version(&self) -> Option<String> {
        self.state.lock().written.as_ref().unwrap_or(self.object).metadata.resource_version.clone()
    }

    fn record_write(&self, written: kube::Result<Stored>, action: &str) -> Result<(), Setback> {
        let mut state = self.state.lock();
        let mut object = written.map_err(|error| {
            state.is_outdated |= matches!(status_code(&error), Some(404 | 409));
            Setback::api(action, &error)
        })?;
        object.trim(self.controller.annotations());
        state.written = Some(object);
        Ok(())
    }
}

pub(super) fn params() -> PatchParams {
    PatchParams { field_manager: Some(MANAGER.into()), ..PatchParams::default() }
}
