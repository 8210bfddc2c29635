//! The three Services, and the disruption budget.

use plimsoll_crds::{
    Kind,
    ydb::{INTERCONNECT_PORT, STATUS_PORT, Services},
};
use serde_json::{Value, json};

use super::{Builder, decorate, grpc_service};
use crate::engine::children::{Manifest, Resource};

/// Each port of a node: its Service, its name and its number.
pub(super) fn ports(services: &Services) -> impl Iterator<Item = (&'static str, &'static str, u16)> {
    let always = [
        ("grpc", "grpc", services.port()),
        ("interconnect", "interconnect", INTERCONNECT_PORT),
        ("status", "status", STATUS_PORT),
    ];
    always.into_iter().chain(services.insecure_port().map(|port| ("grpc", "insecure-grpc", port)))
}

impl<K: Kind, Own> Builder<'_, K, Own> {
    pub fn companions(&self) -> Vec<Manifest> {
        let mut budget = self.subject.disruption_budget();
        budget.object["spec"]["selector"]["matchLabels"] = json!(self.selector());
        let budget = decorate(budget, [&self.spec.placement.additional_labels], [&None]);
        Services::NAMES.into_iter().map(|name| self.service(name)).chain([budget]).collect()
    }

    fn service(&self, name: &str) -> Manifest {
        let services = self.spec.services();
        let given = services.get(name).cloned().unwrap_or_default();
        let node_port = services.external_port().filter(|_| name == "grpc");
        let port = |(_, port, number): (&str, &str, u16)| {
            let node_port = node_port.filter(|_| port == "grpc");
            json!({"name": port, "port": number, "protocol": "TCP", "targetPort": port, "nodePort": node_port})
        };
        let mut spec = json!({
            "type": if node_port.is_some() { "NodePort" } else { "ClusterIP" },
            "selector": self.selector(),
            "ports": ports(services).filter(|(service, ..)| *service == name).map(port).collect::<Value>(),
            "ipFamilies": given.ip_families,
            "ipFamilyPolicy": given.ip_family_policy,
        });
        // Nodes must find each other to become ready.
        if name == "interconnect" {
            spec["clusterIP"] = "None".into();
            spec["publishNotReadyAddresses"] = true.into();
        }
        let service = Manifest::with_spec(Resource::Service, format!("{}-{name}", self.subject.name()), spec);
        let labels = [&self.spec.placement.additional_labels, &given.additional_labels];
        decorate(service, labels, [&None, &given.additional_annotations])
    }

    /// Such as `grpcs://main-grpc.shop.svc.cluster.local:2135`, for the object `name` with these Services.
    pub fn endpoint(&self, name: &str, services: &Services) -> String {
        let scheme = if services.tls("grpc").is_some() { "grpcs" } else { "grpc" };
        let host = self.subject.service_host(&grpc_service(name));
        format!("{scheme}://{host}:{}", services.port())
    }
}
