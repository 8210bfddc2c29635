//! The Services of a Storage or Database, and their TLS.

use std::ops::RangeInclusive;

use super::{INTERCONNECT_PORT, STATUS_PORT, items, joined_struct, non_empty, pods, rules::*};
use crate::{
    Access, At, Findings,
    common::{
        Scalar, StringMap, names,
        rules::{OUT_OF_RANGE, REQUIRED},
        spec_struct, validate_choice, validate_unchanged,
    },
    quoted,
};

const GRPC_PORT: u16 = 2135;
const PORTS: RangeInclusive<i64> = 1..=65535;
const SERVICE: At = At::Key(&At::SPEC, "service");
const GRPC: At = At::Key(&SERVICE, "grpc");

spec_struct! {
    /// The three Services.
    pub struct Services {
        /// `NAME-grpc`, for clients.
        pub grpc: Grpc,
        /// `NAME-interconnect`, which gives each node its name.
        pub interconnect: Service,
        /// `NAME-status`, for the web console and the metrics.
        pub status: Service,
        /// Refused: Plimsoll runs no Data Streams endpoint.
        pub datastreams: Scalar,
    }
}

spec_struct! {
    pub struct Service {
        /// Further labels for the Service.
        pub additional_labels: StringMap,
        /// Annotations for the Service.
        pub additional_annotations: StringMap,
        /// As in a Service.
        pub ip_families: Vec<String>,
        /// As in a Service.
        pub ip_family_policy: String,
        /// TLS on this port.
        pub tls: Tls,
    }
}

joined_struct! {
    pub struct Grpc {
        flatten service: Service,
        /// The port, with TLS if that is enabled. Immutable on a Storage. Default: 2135.
        pub port: i64,
        /// With TLS, a second port without it.
        pub insecure_port: i64,
        /// For a Database: clients are told to reach each node at `POD.externalHost`.
        pub external_host: String,
        /// For a Database: the Service becomes a NodePort on this port, and clients are told to use it.
        pub external_port: i64,
        /// Refused: nodes announce their names, not their addresses.
        pub ip_discovery: Scalar,
    }
}

spec_struct! {
    pub struct Tls {
        /// Whether the port uses TLS. Immutable for the interconnect, and for a Storage's gRPC.
        pub enabled: bool,
        /// The certificate of the CA.
        #[serde(rename = "CA")]
        pub ca: SecretKey,
        /// The nodes' certificate. For gRPC it must name `NAME-grpc.NAMESPACE.svc.cluster.local`.
        pub certificate: SecretKey,
        /// The certificate's private key.
        pub key: SecretKey,
    }
}

spec_struct! {
    /// One key of a Secret in this namespace.
    pub struct SecretKey {
        /// The Secret's name.
        pub name: String,
        /// The key.
        pub key: String,
    }
}

impl SecretKey {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub fn key(&self) -> &str {
        self.key.as_deref().unwrap_or_default()
    }

    pub(super) fn validate(&self, at: At, findings: &mut Findings) {
        names::validate_required_name(self.name.as_deref(), "a Secret in this namespace", at.key("name"), findings);
        match non_empty(&self.key) {
            Some(key) => names::validate_secret_key(key, at.key("key"), findings),
            None => findings.add(REQUIRED, at.key("key"), "no key is given", "name one of the Secret's keys"),
        }
    }

    pub(super) fn access(&self, at: At) -> Option<Access> {
        Access::read_secret(self.name.as_deref(), at.key("name"))
    }
}

impl Tls {
    /// Each part with its field, and its file in a pod.
    pub fn parts(&self) -> [(&'static str, &'static str, Option<&SecretKey>); 3] {
        [
            ("CA", "ca.crt", self.ca.as_ref()),
            ("certificate", "tls.crt", self.certificate.as_ref()),
            ("key", "tls.key", self.key.as_ref()),
        ]
    }
}

impl Service {
    fn validate(&self, at: At, findings: &mut Findings) {
        pods::validate_labels(&self.additional_labels, at.key("additionalLabels"), findings);
        names::validate_annotations(self.additional_annotations.as_ref(), at.key("additionalAnnotations"), findings);
        for (index, family) in items(&self.ip_families) {
            validate_choice(family, &["IPv4", "IPv6"], at.key("ipFamilies").index(index), findings);
        }
        let families = self.ip_families.as_deref().unwrap_or_default();
        let is_dual = self.ip_family_policy.as_deref().is_some_and(|policy| policy != "SingleStack");
        if families.len() > 1 + usize::from(is_dual) || matches!(families, [one, other] if one == other) {
            let help = "list one, or each once with `ipFamilyPolicy: RequireDualStack`";
            findings.add(ADDRESS_INVALID, at.key("ipFamilies"), "a Service cannot have these families", help);
        }
        if let Some(policy) = &self.ip_family_policy {
            let policies = ["SingleStack", "PreferDualStack", "RequireDualStack"];
            validate_choice(policy, &policies, at.key("ipFamilyPolicy"), findings);
        }
        let (Some(tls), at) = (&self.tls, at.key("tls")) else { return };
        if tls.enabled.is_none() {
            findings.add(REQUIRED, at.key("enabled"), "TLS is neither on nor off", "write true or false");
        }
        for (field, file, part) in tls.parts().into_iter().filter(|_| tls.enabled.is_some()) {
            match part {
                _ if tls.enabled == Some(false) => {
                    if part.is_some_and(|part| !part.name().is_empty()) {
                        findings.add(NO_EFFECT, at.key(field), "TLS is off", "remove it, or write enabled: true");
                    }
                }
                Some(part) => part.validate(at.key(field), findings),
                None => {
                    let help = format!("add `{field}: {{name: SECRET, key: {file}}}`");
                    findings.add(TLS_INCOMPLETE, at.key(field), format!("TLS is enabled without its {field}"), help);
                }
            }
        }
    }
}

impl Services {
    pub const NAMES: [&str; 3] = ["grpc", "interconnect", "status"];

    pub fn get(&self, name: &str) -> Option<&Service> {
        match name {
            "grpc" => self.grpc.as_ref().map(|grpc| &grpc.service),
            "interconnect" => self.interconnect.as_ref(),
            _ => self.status.as_ref(),
        }
    }

    /// A Service's TLS, if it is enabled.
    pub fn tls(&self, name: &str) -> Option<&Tls> {
        self.get(name)?.tls.as_ref().filter(|tls| tls.enabled == Some(true))
    }

    pub fn port(&self) -> u16 {
        self.grpc.as_ref().and_then(|grpc| grpc.port?.try_into().ok()).unwrap_or(GRPC_PORT)
    }

    pub fn insecure_port(&self) -> Option<u16> {
        self.grpc.as_ref()?.insecure_port?.try_into().ok()
    }

    pub fn external_host(&self) -> Option<&str> {
        non_empty(&self.grpc.as_ref()?.external_host)
    }

    pub fn external_port(&self) -> Option<i64> {
        self.grpc.as_ref()?.external_port
    }

    pub(super) fn validate(&self, findings: &mut Findings) {
        for (name, service) in Self::NAMES.into_iter().filter_map(|name| Some((name, self.get(name)?))) {
            service.validate(SERVICE.key(name), findings);
        }
        pods::refuse_unless_off(
            &self.datastreams,
            "runs no Data Streams endpoint",
            SERVICE.key("datastreams"),
            findings,
        );
        let Some(grpc) = &self.grpc else { return };
        pods::refuse_unless_off(
            &grpc.ip_discovery,
            "has nodes announce their names",
            GRPC.key("ipDiscovery"),
            findings,
        );
        let ports = [("port", grpc.port), ("insecurePort", grpc.insecure_port), ("externalPort", grpc.external_port)];
        for (field, port) in ports.into_iter().filter_map(|(field, port)| Some((field, port?))) {
            let own = [INTERCONNECT_PORT, STATUS_PORT].into_iter().chain((field != "port").then(|| self.port()));
            if !PORTS.contains(&port) {
                findings.add(OUT_OF_RANGE, GRPC.key(field), format!("{port} is no port"), "write one from 1 to 65535");
            } else if field != "externalPort" && own.map(i64::from).any(|taken| taken == port) {
                findings.add(ADDRESS_INVALID, GRPC.key(field), format!("a node already uses {port}"), "choose another");
            }
        }
        if grpc.insecure_port.is_some() && self.tls("grpc").is_none() {
            let message = "without TLS, `port` is the insecure port";
            findings.add(ADDRESS_INVALID, GRPC.key("insecurePort"), message, "remove it, or enable TLS");
        }
        if let Some(host) = self.external_host().filter(|host| !names::is_subdomain(host)) {
            let message = format!("{} is not a host name", quoted(host));
            findings.add(ADDRESS_INVALID, GRPC.key("externalHost"), message, "write one such as ydb.example.org");
        }
    }

    pub(super) fn validate_tls_unchanged(&self, previous: &Self, name: &str, why: &str, findings: &mut Findings) {
        let [now, before] = [self, previous].map(|services| services.tls(name).is_some().to_string());
        validate_unchanged(Some(&now), Some(&before), why, SERVICE.key(name).key("tls").key("enabled"), findings);
    }

    pub(super) fn access(&self, access: &mut Vec<Access>) {
        access.extend(self.external_port().map(|_| Access::create_services(GRPC.key("externalPort"))));
        for (name, service) in Self::NAMES.into_iter().filter_map(|name| Some((name, self.get(name)?))) {
            let marks = [
                ("additionalLabels", &service.additional_labels),
                ("additionalAnnotations", &service.additional_annotations),
            ];
            let given = marks.into_iter().filter(|(_, marks)| marks.iter().flatten().next().is_some());
            access.extend(given.map(|(field, _)| Access::create_services(SERVICE.key(name).key(field))));
        }
        for (name, tls) in Self::NAMES.into_iter().filter_map(|name| Some((name, self.tls(name)?))) {
            for (field, _, part) in tls.parts() {
                access.extend(part.and_then(|part| part.access(SERVICE.key(name).key("tls").key(field))));
            }
        }
    }
}
