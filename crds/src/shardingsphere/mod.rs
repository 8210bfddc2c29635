//! The kind in `shardingsphere.plimsoll.dev`: ComputeNode, a set of ShardingSphere-Proxy pods.

mod agent;
mod change;
mod connector;
mod defaults;
mod ports;
mod probes;
mod props;
mod repository;
pub mod rules;
mod selector;
mod spec;
mod status;
mod users;
mod validate;
mod version;

pub use agent::*;
pub use connector::Connector;
pub use ports::{METRICS_PORT_NAME, PortBinding};
pub use probes::Probes;
pub use props::{CDC_PORT, Props};
pub use repository::{Ensemble, Mode, Repository};
pub use selector::Selector;
pub use spec::*;
pub use status::*;
pub use users::{Authority, PasswordSource, Privilege, User, password_fault};
pub use version::Version;

use crate::{
    About, Access, At, Column, Defaults, Findings, Kind, Scale,
    common::{env::env_access, timing},
};

pub const DEFAULT_VERSION: &str = "5.5.2";
/// Replaces `logback.xml`, which can read the proxy's files and send them anywhere.
pub const LOGBACK_ANNOTATION: &str = "computenode.shardingsphere.org/logback";
const IMAGE_REPOSITORY: &str = "apache/shardingsphere-proxy";
/// Stands for a password in the spec that the status records.
const REDACTED: &str = "(redacted)";

const BOOTSTRAP: At = At::Key(&At::SPEC, "bootstrap");
const SERVER_CONFIG: At = At::Key(&BOOTSTRAP, "serverConfig");

/// The Secret that the pods mount.
pub fn config_secret_name(node: &str) -> String {
    format!("{node}-config")
}

/// The Secret whose key keeps the configuration's checksum from giving a password away.
pub fn checksum_secret_name(node: &str) -> String {
    format!("{node}-checksum-key")
}

impl Kind for ComputeNode {
    const ABOUT: &'static About = &About {
        system: "shardingsphere",
        group: "shardingsphere.plimsoll.dev",
        kind: "ComputeNode",
        plural: "computenodes",
        upstream_api_versions: &["shardingsphere.apache.org/v1alpha1"],
        short_names: &[],
        columns: &[
            Column::text("Pods", ".status.ready"),
            Column::text("Version", ".spec.serverVersion").wide(),
            Column::text("Phase", ".status.phase").wide(),
            Column::text("Cluster-IP", ".status.loadBalancer.clusterIP"),
            Column::number("Port", ".spec.portBindings[0].servicePort"),
        ],
        scale: Some(Scale {
            spec_replicas: &["replicas"],
            status_replicas: ".status.replicas",
            status_selector: ".status.selector",
        }),
    };

    type Facts = NodeFacts;

    fn fill_defaults(&mut self, previous: Option<&Self>, defaults: &mut Defaults) {
        defaults::fill(self, previous, defaults);
    }

    fn validate(&self, name: &str, findings: &mut Findings) {
        validate::state(self, name, findings);
    }

    fn validate_change(&self, previous: &Self, findings: &mut Findings) {
        change::validate(self, previous, findings);
    }

    fn access(&self) -> Vec<Access> {
        let mut access = Vec::new();
        users::access(self.users(), &mut access);
        env_access(self.env(), At::SPEC.key("env"), &mut access);
        self.pod_template().access(At::SPEC, &mut access);
        // The pull Secrets stand where a pod template's would, but there is no template to blame.
        access.retain(|access| access.resource != "pods");
        // Each of these chooses code for the pods to run, their labels, or an address for the kubelet to call.
        let for_pods = [
            ("image", self.image.is_some()),
            ("imagePullSecrets", self.image_pull_secrets.iter().flatten().next().is_some()),
            ("env", !self.env().is_empty()),
            ("probes", self.probes.as_ref().is_some_and(Probes::reach_beyond_the_pod)),
            ("storageNodeConnector", self.storage_node_connector.as_ref().is_some_and(Connector::has_source)),
            ("selector", self.selector.as_ref().is_some_and(Selector::adds_labels)),
        ];
        let given = for_pods.into_iter().filter(|(_, is_set)| *is_set);
        access.extend(given.map(|(field, _)| Access::create_pods(At::SPEC.key(field))));
        if self.service_type() != "ClusterIP" {
            access.push(Access::create_services(At::SPEC.key("serviceType")));
        }
        access
    }

    fn replicas(&self) -> Option<i64> {
        Some(self.replica_count())
    }

    fn redact(&mut self) {
        let Some(bootstrap) = &mut self.bootstrap else { return };
        bootstrap.agent_config.iter_mut().flat_map(AgentConfig::props_mut).for_each(props::redact);
        let Some(config) = &mut bootstrap.server_config else { return };
        let repository = config.mode.as_mut().and_then(|mode| mode.repository.as_mut()?.props.as_mut());
        repository.into_iter().chain(&mut config.props).for_each(props::redact);
        let users = config.authority.iter_mut().flat_map(|authority| authority.users.iter_mut().flatten());
        users.filter_map(|user| user.password.as_mut()).for_each(|password| *password = REDACTED.into());
    }

    timing!();
}
