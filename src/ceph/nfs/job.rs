//! The Jobs that run Ceph's tools, and how far they have come. Only their pods hold the manager's key.

use plimsoll_crds::common::{PodTemplate, Resources};
use serde_json::{Value, json};

use super::{Nfs, names, pod, report::Report};
use crate::{
    ceph::connection::Connection,
    engine::{
        Pass, Setback,
        children::{self, Manifest, Resource},
        fragments::secret_source,
        workload::Pods,
    },
};

const CONTAINER: &str = "ceph";
const LONGEST_RUN_SECONDS: u32 = 600;

/// What tells this object from a namesake, even in another Kubernetes cluster.
pub async fn owner(pass: &Pass<'_>) -> Result<String, Setback> {
    let namespace = pass.read(Resource::Namespace, &pass.owner.namespace).await?;
    let uid = namespace.and_then(|namespace| namespace.metadata.uid);
    let uid = uid.ok_or_else(|| Setback::unknown("the namespace is gone"))?;
    Ok(format!("{}/{} (namespace {uid})", pass.owner.namespace, pass.owner.name))
}

/// The pod of a Job, less what depends on its name. job.sh describes the variables.
pub fn template(nfs: &Nfs, connection: &Connection, owner: &str, task: &str, members: &str) -> Value {
    let (settings, manager) = (nfs.spec.server(), &connection.manager);
    let follows_rook = connection.is_managed && connection.image.is_some();
    let version_match = match settings.image() {
        None if follows_rook => "exact",
        Some(_) if follows_rook => "any",
        _ => "major",
    };
    let variables = [
        ("TASK", task),
        ("NAME", nfs.name()),
        ("OWNER", owner),
        ("MONITORS", &connection.monitors),
        ("MANAGER", &manager.user),
        ("MEMBERS", members),
        ("MATCH", version_match),
    ];
    let mount = |name: &str, path: &str| json!({"name": name, "mountPath": path});
    let placement = PodTemplate { labels: None, annotations: None, ..settings.pod_template() };
    let mut pod = nfs.pod_template(Pods {
        user: pod::NOBODY,
        container: json!({
            "name": CONTAINER,
            "image": pod::image(nfs, connection),
            "command": ["bash", "-c", include_str!("job.sh")],
            "env": variables.map(|(name, value)| json!({"name": name, "value": value})),
            "volumeMounts": [mount("manager", "/run/manager"), mount("plan", "/run/plan"), mount("tmp", "/tmp")],
        }),
        volumes: json!([
            {"name": "plan", "emptyDir": {}},
            {"name": "manager", "secret": secret_source(&manager.secret, &[(manager.key_field, "key")])},
            {"name": "tmp", "emptyDir": {"medium": "Memory"}},
        ]),
        start_up_files: &manager.key_fingerprint,
        default_requests: &[],
        pinned_to: None,
        resources: None,
        template: Some(&placement),
    });
    pod["spec"]["containers"][0]["resources"] = resources(settings.resources.as_ref());
    // What keeps servers together or apart could keep a Job from running at all.
    let nodes = placement.affinity.and_then(|affinity| affinity.node_affinity);
    pod["spec"]["affinity"] = json!(nodes.map(|nodes| json!({"nodeAffinity": nodes})));
    pod["spec"]["topologySpreadConstraints"] = Value::Null;
    pod["spec"]["restartPolicy"] = "Never".into();
    pod["spec"]["terminationGracePeriodSeconds"] = 1.into();
    pod::join_network(&mut pod, nfs, connection);
    pod
}

/// A Job as large as a server may not fit beside it. It is limited where the servers are, as a quota may demand.
fn resources(servers: Option<&Resources>) -> Value {
    let limits = servers.and_then(|servers| servers.limits.as_ref());
    let limit = |name: &str, amount| limits.is_some_and(|limits| limits.contains_key(name)).then_some(amount);
    let limits = limits.map(|_| json!({"cpu": limit("cpu", "500m"), "memory": limit("memory", "512Mi")}));
    json!({"requests": {"cpu": "100m", "memory": "128Mi"}, "limits": limits})
}

/// With `has_plan`, the pod mounts the Secret that has the Job's name.
pub fn manifest(name: &str, mut pod: Value, has_plan: bool) -> Manifest {
    pod["metadata"]["annotations"][names::JOB_KEY] = name.into();
    if has_plan {
        pod["spec"]["volumes"][0] = json!({"name": "plan", "secret": secret_source(name, &[])});
    }
    let spec = json!({"backoffLimit": 0, "activeDeadlineSeconds": LONGEST_RUN_SECONDS, "template": pod});
    Manifest::with_spec(Resource::Job, name, spec)
}

pub enum Progress {
    /// It has yet to touch Ceph, for this reason if one is known.
    Pending(Option<String>),
    Running,
    Ended(Report),
}

impl Progress {
    pub fn of(job: &str, pass: &Pass) -> Self {
        let pod = pods(pass).find_map(|(name, pod)| (name == job).then_some(pod));
        let state = pass.child(Resource::Job, job).and_then(|job| job.facts.job());
        if let Some(text) = pod.and_then(|pod| pod.reports.get(CONTAINER)) {
            Self::Ended(Report::parse(text))
        } else if pod.is_some_and(|pod| pod.address.is_some()) {
            Self::Running
        } else if state.is_some_and(|state| *state != children::Job::Running) {
            Self::Ended(Report::parse(""))
        } else {
            let lacks_pod = state.map(|_| "it has no pod; if that lasts, its events say why".into());
            Self::Pending(pod.map_or(lacks_pod, |pod| pod.trouble.clone()))
        }
    }

    pub fn awaited(&self, job: &str) -> Setback {
        let trouble = if let Self::Pending(Some(trouble)) = self { format!(": {trouble}") } else { String::new() };
        Setback::waiting("Configuring", format!("waiting for Job {job} to update Ceph{trouble}"))
    }
}

/// The pods of all Jobs, each with its Job's name.
pub fn pods<'p>(pass: &'p Pass) -> impl Iterator<Item = (&'p str, &'p children::Pod)> {
    let pods = pass.children(Resource::Pod).filter_map(|pod| pod.facts.pod());
    pods.filter_map(|pod| Some((pod.notes.get(names::JOB_KEY)?.as_str(), pod)))
}

/// Whether a Job other than this one could still write to Ceph.
pub fn has_rival(job: &str, pass: &Pass) -> bool {
    pass.children(Resource::Job).any(|other| *other.name != *job && !other.is_protected)
        || pods(pass).any(|(name, pod)| name != job && pod.address.is_some())
}
