//! A container's probes and ports: what Kubernetes would refuse only when it is given the pod template.

use k8s_openapi::{
    api::core::v1::{HTTPGetAction, Probe},
    apimachinery::pkg::util::intstr::IntOrString,
};

use super::{names, non_empty, rules::*, validate_choice};
use crate::{At, Findings, finding::quoted};

crate::declare_rules! {
    PROBE_INVALID = Error "pod/probe-invalid" "A probe is one that Kubernetes refuses.";
}

/// What a probe decides. Kubernetes' rules differ between the three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Liveness,
    Readiness,
    Startup,
}

/// Whether the probe says how to test the container.
pub fn has_handler(probe: &Probe) -> bool {
    handlers(probe).next().is_some()
}

fn handlers(probe: &Probe) -> impl Iterator<Item = &'static str> {
    let handlers = [
        ("exec", probe.exec.is_some()),
        ("httpGet", probe.http_get.is_some()),
        ("tcpSocket", probe.tcp_socket.is_some()),
        ("grpc", probe.grpc.is_some()),
    ];
    handlers.into_iter().filter_map(|(field, is_set)| is_set.then_some(field))
}

pub fn validate_probe(probe: &Probe, purpose: Purpose, at: At, findings: &mut Findings) {
    let mut handlers = handlers(probe);
    match handlers.next() {
        None => findings.add(REQUIRED, at, "the probe tests nothing", "add one of exec, httpGet, tcpSocket and grpc"),
        Some(first) => handlers.for_each(|other| {
            findings.add(PROBE_INVALID, at.key(other), format!("the probe already uses {first}"), "keep one of them");
        }),
    }
    if probe.exec.as_ref().is_some_and(|exec| exec.command.as_ref().is_none_or(Vec::is_empty)) {
        findings.add(
            REQUIRED,
            at.key("exec").key("command"),
            "no command is given",
            "list a program and its arguments",
        );
    }
    if let Some(request) = &probe.http_get {
        validate_request(request, at.key("httpGet"), findings);
    }
    if let Some(socket) = &probe.tcp_socket {
        validate_target(&socket.port, at.key("tcpSocket").key("port"), findings);
    }
    if let Some(grpc) = &probe.grpc {
        validate_port_number(grpc.port.into(), at.key("grpc").key("port"), findings);
    }
    validate_timing(probe, purpose, at, findings);
}

/// As in Go, a zero is the same as no value.
fn validate_timing(probe: &Probe, purpose: Purpose, at: At, findings: &mut Findings) {
    let counts = [
        ("initialDelaySeconds", probe.initial_delay_seconds),
        ("timeoutSeconds", probe.timeout_seconds),
        ("periodSeconds", probe.period_seconds),
        ("successThreshold", probe.success_threshold),
        ("failureThreshold", probe.failure_threshold),
    ];
    for (field, count) in counts {
        if let Some(count @ ..0) = count {
            findings.add(OUT_OF_RANGE, at.key(field), format!("{field} is {count}"), "write 1 or more, or remove it");
        }
    }
    if let Some(count @ 2..) = probe.success_threshold.filter(|_| purpose != Purpose::Readiness) {
        let message = format!("only a readiness probe can ask for {count} successes");
        findings.add(PROBE_INVALID, at.key("successThreshold"), message, "write 1, or remove it");
    }
    let grace = at.key("terminationGracePeriodSeconds");
    match probe.termination_grace_period_seconds {
        Some(_) if purpose == Purpose::Readiness => {
            findings.add(PROBE_INVALID, grace, "a readiness probe never stops a container", "remove it");
        }
        Some(seconds @ ..1) => findings.add(OUT_OF_RANGE, grace, format!("the period is {seconds}"), "write 1 or more"),
        _ => {}
    }
}

fn validate_request(request: &HTTPGetAction, at: At, findings: &mut Findings) {
    validate_target(&request.port, at.key("port"), findings);
    if let Some(scheme) = non_empty(&request.scheme) {
        validate_choice(scheme, &["HTTP", "HTTPS"], at.key("scheme"), findings);
    }
    for (index, header) in request.http_headers.iter().flatten().enumerate() {
        if header.name.is_empty() || !header.name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            // Not quoted: a whole header written as its name may hold a token.
            let (message, help) = ("this is not the name of a header", "use letters, digits and hyphens");
            findings.add(PROBE_INVALID, at.key("httpHeaders").index(index).key("name"), message, help);
        }
    }
}

fn validate_target(port: &IntOrString, at: At, findings: &mut Findings) {
    match port {
        IntOrString::Int(number) => validate_port_number((*number).into(), at, findings),
        IntOrString::String(name) => validate_port_name(name, at, findings),
    }
}

pub fn validate_port_number(port: i64, at: At, findings: &mut Findings) {
    if !(1..=65535).contains(&port) {
        findings.add(OUT_OF_RANGE, at, format!("{port} is not a port"), "write one from 1 to 65535");
    }
}

/// The name of a container's port, which is stricter than a Service's.
pub fn validate_port_name(name: &str, at: At, findings: &mut Findings) {
    let has_letter = name.bytes().any(|byte| byte.is_ascii_lowercase());
    if name.len() > 15 || !has_letter || name.contains("--") || !names::is_dns_label(name) {
        let help = match name.parse::<u16>() {
            Ok(_) => "a name needs a letter; where a number is meant, write it without quotes",
            Err(_) => "use up to 15 lower-case letters, digits and single hyphens between them",
        };
        findings.add(NAME_INVALID, at, format!("{} cannot be the name of a port", quoted(name)), help);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::{Purpose::*, *};

    fn faults(purpose: Purpose, probe: Value) -> Vec<String> {
        let mut findings = Findings::default();
        validate_probe(&serde_json::from_value(probe).unwrap(), purpose, At::Root.key("p"), &mut findings);
        findings.errors().map(|finding| finding.field.to_string()).collect()
    }

    #[test]
    fn what_kubernetes_accepts_passes() {
        let http = json!({"port": "sql", "scheme": "HTTPS", "httpHeaders": [{"name": "X-A", "value": "b"}]});
        assert_eq!(faults(Readiness, json!({"httpGet": http, "successThreshold": 3})), [""; 0]);
        assert_eq!(faults(Startup, json!({"grpc": {"port": 1}, "terminationGracePeriodSeconds": 1})), [""; 0]);
        assert_eq!(faults(Liveness, json!({"exec": {"command": ["true"]}, "successThreshold": 0})), [""; 0]);
    }

    #[test]
    fn each_fault_is_reported_at_its_field() {
        let tcp = json!({"port": 3307});
        let grace = "terminationGracePeriodSeconds";
        let cases = [
            (Liveness, json!({"periodSeconds": 5}), "p"),
            (Liveness, json!({"tcpSocket": tcp, "grpc": tcp}), "p.grpc"),
            (Liveness, json!({"exec": {}}), "p.exec.command"),
            (Liveness, json!({"tcpSocket": {}}), "p.tcpSocket.port"),
            (Liveness, json!({"tcpSocket": {"port": "3307"}}), "p.tcpSocket.port"),
            (Liveness, json!({"httpGet": {"port": "a--b"}}), "p.httpGet.port"),
            (Liveness, json!({"grpc": {"port": 65536}}), "p.grpc.port"),
            (Liveness, json!({"httpGet": {"port": 1, "scheme": "http"}}), "p.httpGet.scheme"),
            (Liveness, json!({"httpGet": {"port": 1, "httpHeaders": [{}]}}), "p.httpGet.httpHeaders[0].name"),
            (Readiness, json!({"tcpSocket": tcp, "timeoutSeconds": -1}), "p.timeoutSeconds"),
            (Startup, json!({"tcpSocket": tcp, "successThreshold": 2}), "p.successThreshold"),
            (Readiness, json!({"tcpSocket": tcp, grace: 5}), "p.terminationGracePeriodSeconds"),
            (Liveness, json!({"tcpSocket": tcp, grace: 0}), "p.terminationGracePeriodSeconds"),
        ];
        for (purpose, probe, field) in cases {
            assert_eq!(faults(purpose, probe.clone()), [field], "{probe}");
        }
    }
}
