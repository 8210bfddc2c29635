//! A Database's children.

use serde_json::json;

use super::{
    Inputs, Object, builder,
    inputs::STORAGE_CA_FILE,
    key::{KEY_FILE, KEY_FOLDER, KEY_LIST_FILE},
    path,
};
use crate::{
    engine::{children::Manifest, fragments::secret_source},
    ydb::nodes::{CONFIG_FOLDER, Server, interconnect_service},
};

const KEY_VOLUME: &str = "ydb-encryption";

pub fn children(database: &Object, inputs: &Inputs) -> Vec<Manifest> {
    let (builder, common) = (builder(database), &database.spec.common);
    let key_volume = inputs
        .key
        .as_ref()
        .map(|key| json!({"name": KEY_VOLUME, "secret": secret_source(key.name(), &[(key.key(), KEY_FILE)])}));
    let mut children = builder.companions();
    children.push(inputs.files.secret(database.name()));
    for group in common.groups(database.name()) {
        let server = Server {
            container: "ydb-dynamic",
            preparation: None,
            arguments: arguments(database, inputs),
            resources: group.set.and_then(|set| set.own.container_resources()).or(common.own.container_resources()),
            claims: Vec::new(),
            mounts: key_volume.iter().map(|_| json!({"name": KEY_VOLUME, "mountPath": KEY_FOLDER})).collect(),
            devices: Vec::new(),
            volumes: key_volume.iter().cloned().collect(),
        };
        children.push(builder.stateful_set(&group, &server, &inputs.files));
    }
    children
}

fn arguments(database: &Object, inputs: &Inputs) -> Vec<String> {
    let services = database.spec.common.services();
    let own_domain = database.service_host(&interconnect_service(database.name()));
    let port_flag = if services.tls("grpc").is_some() { "--grpcs-public-port" } else { "--grpc-public-port" };
    let file = |flag, name| inputs.files.others.contains_key(name).then(|| (flag, format!("{CONFIG_FOLDER}/{name}")));
    let flags = [
        ("--tenant", path(database)),
        ("--node-broker", inputs.broker.clone()),
        ("--label", format!("shared={}", database.spec.is_shared())),
        ("--grpc-public-host", format!("$(POD_NAME).{}", services.external_host().unwrap_or(&own_domain))),
        (port_flag, services.external_port().unwrap_or(services.port().into()).to_string()),
    ];
    let files = [file("--grpc-ca", STORAGE_CA_FILE), file("--key-file", KEY_LIST_FILE)];
    flags.into_iter().chain(files.into_iter().flatten()).flat_map(|(flag, value)| [flag.into(), value]).collect()
}
