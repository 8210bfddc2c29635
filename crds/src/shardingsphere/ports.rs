//! The ports of the pods and the Service.

use std::{
    collections::{HashMap, HashSet},
    net::IpAddr,
};

use super::{CDC_PORT, ComputeNode, agent::PROMETHEUS, props, rules::*};
use crate::{
    At, Findings,
    common::{
        non_empty,
        probe::{validate_port_name, validate_port_number},
        rules::{NAME_INVALID, OUT_OF_RANGE, REQUIRED},
        spec_struct, validate_choice,
    },
    quoted,
};

pub(super) const DEFAULT_PORT: i64 = 3307;
pub const METRICS_PORT_NAME: &str = "metrics";
const SQL_PORT_NAME: &str = "server";
const SQL_PORT_PROP: &str = "proxy-default-port";
const SQL_PORT_VARIABLE: &str = "PORT";
pub(super) const BINDINGS: At = At::Key(&At::SPEC, "portBindings");
const MOST_BINDINGS: usize = 32;

spec_struct! {
    pub struct PortBinding {
        /// The port's name. Required if there are several.
        pub name: String,
        /// The port in the pod. Required.
        pub container_port: i64,
        /// The port of the Service. Required.
        pub service_port: i64,
        /// `TCP`, which is the default.
        pub protocol: String,
        /// Passed to the container's port, where it has no effect.
        #[serde(rename = "hostIP")]
        pub host_ip: String,
        /// For a NodePort or LoadBalancer Service. Default: Kubernetes picks one, and it is kept.
        pub node_port: i64,
    }
}

impl PortBinding {
    pub(super) fn for_sql(port: i64) -> Self {
        let name = Some(SQL_PORT_NAME.into());
        Self { name, container_port: Some(port), service_port: Some(port), ..Self::default() }
    }

    pub fn name(&self) -> &str {
        self.given_name().unwrap_or(SQL_PORT_NAME)
    }

    fn given_name(&self) -> Option<&str> {
        non_empty(&self.name)
    }

    /// As in Go, zero is the same as no value.
    pub fn node_port(&self) -> Option<i64> {
        self.node_port.filter(|port| *port != 0)
    }
}

/// The SQL port as a prop or a variable gives it.
pub(super) fn stated_elsewhere(spec: &ComputeNode) -> Option<i64> {
    let variable =
        || spec.env().iter().find(|variable| variable.name == SQL_PORT_VARIABLE)?.value.as_ref()?.parse().ok();
    props::number(spec.props(), SQL_PORT_PROP).or_else(variable).filter(|port| (1..=65535).contains(port))
}

pub(super) fn validate(spec: &ComputeNode, findings: &mut Findings) {
    let bindings = spec.bindings();
    if bindings.len() > MOST_BINDINGS {
        let help = format!("keep at most {MOST_BINDINGS}");
        return findings.add(OUT_OF_RANGE, BINDINGS, format!("there are {} ports", bindings.len()), help);
    }
    let mut first_use = HashMap::new();
    for (index, binding) in bindings.iter().enumerate() {
        let at = BINDINGS.index(index);
        validate_binding(binding, spec, at, findings);
        let unique = [
            ("name", binding.given_name().map(quoted)),
            ("servicePort", binding.service_port.map(|port| port.to_string())),
            ("nodePort", binding.node_port().map(|port| port.to_string())),
        ];
        for (field, value) in unique.into_iter().filter_map(|(field, value)| Some((field, value?))) {
            let first = *first_use.entry((field, value.clone())).or_insert(index);
            if first != index {
                let message = format!("{value} is already the {field} of portBindings[{first}]");
                findings.add(PORT_CONFLICT, at.key(field), message, "give each binding its own");
            }
        }
    }
    validate_sql_port(spec, findings);
    validate_metrics_port(spec, findings);
}

fn validate_binding(binding: &PortBinding, spec: &ComputeNode, at: At, findings: &mut Findings) {
    match binding.given_name() {
        Some(name) => validate_port_name(name, at.key("name"), findings),
        None if spec.bindings().len() == 1 => {}
        None => findings.add(REQUIRED, at.key("name"), "one of several ports has no name", "name it, such as cdc"),
    }
    for (field, port) in [("containerPort", binding.container_port), ("servicePort", binding.service_port)] {
        match port {
            Some(port) => validate_port_number(port, at.key(field), findings),
            None => findings.add(REQUIRED, at.key(field), "no port is given", "write one, such as 3307"),
        }
    }
    if let Some(protocol) = non_empty(&binding.protocol) {
        validate_choice(protocol, &["TCP"], at.key("protocol"), findings);
    }
    match binding.host_ip.as_deref() {
        None | Some("") => {}
        Some(address) if address.parse::<IpAddr>().is_ok() => {
            findings.add(NO_EFFECT, at.key("hostIP"), "no port of the Node is bound, so this is unused", "remove it");
        }
        Some(other) => {
            findings.add(NAME_INVALID, at.key("hostIP"), format!("{} is no IP address", quoted(other)), "remove it");
        }
    }
    let at = at.key("nodePort");
    match binding.node_port() {
        Some(_) if spec.service_type() == "ClusterIP" => {
            let help = "remove it, or write serviceType: NodePort";
            findings.add(NODE_PORT_UNUSED, at, "a ClusterIP Service has no node ports", help);
        }
        None | Some(30000..=32767) => {}
        Some(port @ 1..=65535) => {
            let message = format!("most clusters refuse the node port {port}");
            findings.add(PORT_DOUBTFUL, at, message, "write one from 30000 to 32767, or remove it");
        }
        Some(port) => validate_port_number(port, at, findings),
    }
}

fn validate_sql_port(spec: &ComputeNode, findings: &mut Findings) {
    let port = spec.sql_port();
    let message = format!("the proxy listens on {port}, the containerPort of the first binding");
    let help = format!("write {port}, or remove this");
    if props::number(spec.props(), SQL_PORT_PROP).is_some_and(|stated| stated != port) {
        findings.add(PORT_CONFLICT, props::PROPS.key(SQL_PORT_PROP), &message, &help);
    }
    for (index, variable) in spec.env().iter().enumerate() {
        if variable.name == SQL_PORT_VARIABLE && variable.value != Some(port.to_string()) {
            findings.add(PORT_CONFLICT, At::SPEC.key("env").index(index).key("value"), &message, &help);
        }
    }
    if props::number(spec.props(), CDC_PORT) == Some(port) {
        findings.add(PORT_CONFLICT, props::PROPS.key(CDC_PORT), message, "choose another port");
    }
}

/// The Service gains a port for the metrics, unless a binding leads there already.
fn validate_metrics_port(spec: &ComputeNode, findings: &mut Findings) {
    let Some(port) = spec.agent().and_then(|agent| agent.prometheus()?.port) else { return };
    let at = PROMETHEUS.key("port");
    let is_bound = spec.bindings().iter().any(|binding| binding.container_port == Some(port));
    let clashes = |binding: &PortBinding| binding.name() == METRICS_PORT_NAME || binding.service_port == Some(port);
    if port == spec.sql_port() || Some(port) == props::number(spec.props(), CDC_PORT) {
        findings.add(PORT_CONFLICT, at, format!("the proxy itself listens on {port}"), "choose another, such as 9090");
    } else if let Some(index) = spec.bindings().iter().position(clashes).filter(|_| !is_bound) {
        let message = format!("portBindings[{index}] has the name or the number of the Service's port for the metrics");
        findings.add(PORT_CONFLICT, at, message, format!("change it, or give it the containerPort {port}"));
    }
}

impl ComputeNode {
    /// The first binding of each `containerPort`, since a container lists a port once.
    pub fn container_ports(&self) -> impl Iterator<Item = &PortBinding> {
        let mut seen = HashSet::new();
        self.bindings().iter().filter(move |binding| seen.insert(binding.container_port))
    }
}
