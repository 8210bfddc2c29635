use std::collections::HashSet;

use serde_json::json;

use super::{Allotment, Allotments, Database};
use crate::{
    At, Findings,
    common::{is_link_local, names, rules::*, validate_unchanged},
    quoted,
    ydb::{DEFAULT_VERSION, configuration, items, nodes::validate_path_segment, non_empty, pods, rules::*},
};

const SPEC: At = At::SPEC;
const STORAGE: At = At::Key(&SPEC, "storageClusterRef");
const HOST: At = At::Key(&At::Key(&SPEC, "serverlessResources"), "sharedDatabaseRef");
const ENCRYPTION: At = At::Key(&SPEC, "encryption");
/// What a serverless database may say. Admission itself writes `version`.
const WITHOUT_PODS: [&str; 8] =
    ["nodes", "domain", "version", "operatorSync", "deletionPolicy", "interval", "suspend", "monitoring"];

pub(super) fn state(spec: &Database, name: &str, findings: &mut Findings) {
    spec.common.validate_object(name, findings);
    spec.storage_cluster_ref.clone().unwrap_or_default().validate("a Storage in this namespace", STORAGE, findings);
    if spec.storage() == name {
        let message = "a Database and its Storage would have children of the same names";
        findings.add(NAME_INVALID, At::NAME, message, "rename the Database");
    }
    path(spec, findings);
    if let Some(off) = spec.encryption.as_ref().filter(|encryption| encryption.enabled == Some(false)) {
        let has_key = off.key.as_ref().is_some_and(|key| !key.name().is_empty());
        for (field, _) in [("key", has_key), ("pin", non_empty(&off.pin).is_some())].iter().filter(|it| it.1) {
            findings.add(NO_EFFECT, ENCRYPTION.key(field), "encryption is off", "remove it, or write enabled: true");
        }
    }
    pods::refuse_unless_off(&spec.datastreams, "runs no Data Streams endpoint", SPEC.key("datastreams"), findings);
    let own = &spec.common.own;
    let kinds = [own.resources.is_some(), own.shared_resources.is_some(), spec.serverless_resources.is_some()];
    let count = kinds.into_iter().filter(|is_given| *is_given).count();
    if count != 1 {
        let help = "give exactly one of resources, sharedResources and serverlessResources, such as \
                    `resources: {storageUnits: [{unitKind: ssd, count: 1}]}`";
        findings.add(RESOURCES, SPEC.key("resources"), format!("there are {count} kinds of resources"), help);
    }
    match &spec.serverless_resources {
        Some(serverless) => {
            let host = serverless.shared_database_ref.clone().unwrap_or_default();
            host.validate("a Database with sharedResources", HOST, findings);
            without_pods(spec, findings);
        }
        None => with_pods(spec, name, findings),
    }
}

fn path(spec: &Database, findings: &mut Findings) {
    let (Some(path), at, domain) = (non_empty(&spec.path), SPEC.key("path"), spec.common.domain()) else { return };
    match path.strip_prefix(&format!("/{domain}/")).filter(|_| path.len() <= 255) {
        Some(rest) => drop(rest.split('/').all(|segment| validate_path_segment(segment, at, findings))),
        None => {
            let message =
                format!("{} is no path of at most 255 characters in the domain {}", quoted(path), quoted(domain));
            findings.add(PATH_INVALID, at, message, "start it with a slash, the domain and a slash, or remove it");
        }
    }
}

fn without_pods(spec: &Database, findings: &mut Findings) {
    let common = json!(spec.common);
    let fields = common.as_object().into_iter().flatten().map(|(field, _)| field.as_str());
    let unused =
        fields.filter(|field| !WITHOUT_PODS.contains(field)).chain(spec.storage_endpoint().map(|_| "storageEndpoint"));
    let version = non_empty(&spec.common.version).filter(|version| *version != DEFAULT_VERSION).map(|_| "version");
    for field in unused.chain((spec.common.count() != 0).then_some("nodes")).chain(version) {
        findings.add(NO_EFFECT, SPEC.key(field), "a serverless database runs on its host's nodes", "remove it");
    }
    if spec.encryption().is_some() {
        pods::refuse("cannot encrypt a serverless database apart from its host", ENCRYPTION, findings);
    }
}

fn with_pods(spec: &Database, name: &str, findings: &mut Findings) {
    spec.common.validate_pods(name, &[], findings);
    for (field, allotment) in allotments(&spec.common.own) {
        units(allotment, SPEC.key(field).key("storageUnits"), findings);
    }
    container_resources(&spec.common.own, SPEC, findings);
    let sets = SPEC.key("nodeSets");
    for (index, set) in items(&spec.common.node_sets) {
        let at = sets.index(index);
        container_resources(&set.own, at, findings);
        for (field, _) in allotments(&set.own).filter(|(_, allotment)| allotment.storage_units.is_some()) {
            let message = "storage units belong to the whole database";
            findings.add(NO_EFFECT, at.key(field).key("storageUnits"), message, "remove them here");
        }
    }
    if let Some(own) = configuration::validate_syntax(spec.common.configuration(), findings) {
        configuration::validate_database(spec, &own, findings);
    }
    if spec.storage_endpoint().is_some_and(|endpoint| !is_endpoint(endpoint)) {
        let message = "this is no gRPC endpoint, or is a link-local one";
        findings.add(ADDRESS_INVALID, SPEC.key("storageEndpoint"), message, "write one such as grpc://main-grpc:2135");
    }
    if spec.encryption.as_ref().is_some_and(|encryption| encryption.enabled.is_none()) {
        findings.add(REQUIRED, ENCRYPTION.key("enabled"), "encryption is neither on nor off", "write true or false");
    }
    if let Some(key) = spec.encryption().and_then(|encryption| encryption.key.as_ref()) {
        key.validate(ENCRYPTION.key("key"), findings);
    }
}

fn is_endpoint(text: &str) -> bool {
    let address = text.strip_prefix("grpcs://").or(text.strip_prefix("grpc://"));
    address.and_then(|address| address.rsplit_once(':')).is_some_and(|(host, port)| {
        let is_host = match url::Host::parse(host) {
            Ok(url::Host::Ipv4(address)) => !is_link_local(address.into()),
            Ok(url::Host::Ipv6(address)) => !is_link_local(address.into()),
            _ => names::is_subdomain(host),
        };
        is_host && port.parse::<std::num::NonZeroU16>().is_ok()
    })
}

fn allotments(own: &Allotments) -> impl Iterator<Item = (&'static str, &Allotment)> {
    let both = [("resources", &own.resources), ("sharedResources", &own.shared_resources)];
    both.into_iter().filter_map(|(field, allotment)| Some((field, allotment.as_ref()?)))
}

fn container_resources(own: &Allotments, at: At, findings: &mut Findings) {
    for (field, allotment) in allotments(own) {
        if let Some(resources) = &allotment.container_resources {
            resources.validate(at.key(field).key("containerResources"), findings);
        }
    }
}

fn units(allotment: &Allotment, list: At, findings: &mut Findings) {
    if allotment.storage_units.as_ref().is_none_or(Vec::is_empty) {
        findings.add(RESOURCES, list, "the database has no storage", "add `{unitKind: ssd, count: 1}`");
    }
    let mut seen = HashSet::new();
    for (index, unit) in items(&allotment.storage_units) {
        let at = list.index(index);
        if non_empty(&unit.unit_kind).is_none_or(|kind| !seen.insert(kind)) {
            let message = "the kind is missing, or is listed twice";
            findings.add(RESOURCES, at.key("unitKind"), message, "name each kind once, such as ssd");
        }
        if !matches!(unit.count, Some(1..=10_000)) {
            let message = format!("there are {} groups", unit.count.unwrap_or(0));
            findings.add(OUT_OF_RANGE, at.key("count"), message, "write a number from 1 to 10000");
        }
    }
}

pub(super) fn change(spec: &Database, previous: &Database, findings: &mut Findings) {
    spec.common.validate_change(&previous.common, findings);
    let why = "the data lives there";
    validate_unchanged(Some(spec.storage()), Some(previous.storage()), why, STORAGE.key("name"), findings);
    validate_unchanged(non_empty(&spec.path), non_empty(&previous.path), why, SPEC.key("path"), findings);
    let [kind, before] = [spec, previous].map(|spec| match spec.host() {
        Some(_) => "serverlessResources",
        None if spec.is_shared() => "sharedResources",
        None => "resources",
    });
    if kind != before {
        let why = "YDB fixes it when the database is created";
        return validate_unchanged(Some(kind), Some(before), why, SPEC.key("resources"), findings);
    }
    validate_unchanged(spec.host(), previous.host(), why, HOST.key("name"), findings);
    let lost = |(unit, count): &(&str, u64)| !spec.units().any(|now| now.0 == *unit && now.1 >= *count);
    if let Some((unit, count)) = previous.units().find(lost).filter(|_| spec.host().is_none()) {
        let help = format!("keep {count} or more of {}", quoted(unit));
        findings.add(RESOURCES, SPEC.key(kind).key("storageUnits"), "YDB cannot take storage groups away", help);
    }
    let [now, before] = [spec, previous].map(|spec| spec.encryption().map(|given| (&given.key, given.pin())));
    if now != before {
        let message = "the stored data could no longer be read with other encryption settings";
        findings.add(IMMUTABLE, ENCRYPTION, message, "keep them, or create a new Database");
    }
}
