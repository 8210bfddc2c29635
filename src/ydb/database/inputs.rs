//! What a Database's pods are built from.

use plimsoll_crds::ydb::{
    SecretKey, Services, Storage,
    configuration::{self, compute_section, transport_sections},
    database::key_secret_name,
};
use serde_json::{Value, json};

use super::{
    Home, Object, Tenant, builder,
    key::{self, KEY_FILE, KEY_LIST_FILE},
};
use crate::{
    engine::{Pass, Setback},
    ydb::nodes::{Files, own_configuration},
};

pub const STORAGE_CA_FILE: &str = "storage-ca.crt";

pub struct Inputs {
    pub files: Files,
    /// Where the nodes register.
    pub broker: String,
    /// Where the key is, if the data is encrypted.
    pub key: Option<SecretKey>,
}

impl Inputs {
    pub async fn observe(
        database: &Object<'_>,
        home: &Home,
        tenant: &Result<Tenant, Setback>,
        pass: &Pass<'_>,
    ) -> Result<Self, Setback> {
        let Self { mut files, broker, key } =
            Self::new(database, home.configuration.clone(), home.spec.common.services())?;
        files.others.extend(home.keys.ca.clone().map(|ca| (STORAGE_CA_FILE, ca)));
        key::ensure(database, tenant, pass).await?;
        Ok(Self { files: files.with_certificates(database.spec.common.services(), pass).await?, broker, key })
    }

    pub fn imagine(database: &Object) -> Option<Self> {
        Self::new(database, json!({}), Storage::default().common.services()).ok()
    }

    fn new(database: &Object, mut inherited: Value, storage: &Services) -> Result<Self, Setback> {
        let spec = database.spec;
        if let Some(grpc) = inherited.get_mut("grpc_config").and_then(Value::as_object_mut) {
            grpc.retain(|key, _| !["port", "ssl_port", "ca", "cert", "key"].contains(&key.as_str()));
        }
        let mut own_role = transport_sections(spec.common.services());
        own_role["actor_system_config"] = compute_section("COMPUTE", spec.common.own.container_resources());
        let generated = configuration::overlay(own_role, inherited);
        let mut files = Files::new(configuration::overlay(own_configuration(&spec.common)?, generated), &spec.common);
        files.others.extend(spec.encryption().map(|encryption| (KEY_LIST_FILE, key::list(database, encryption))));
        let generated_key = || SecretKey { name: Some(key_secret_name(database.name())), key: Some(KEY_FILE.into()) };
        Ok(Self {
            files,
            broker: spec
                .storage_endpoint()
                .map_or_else(|| builder(database).endpoint(spec.storage(), storage), Into::into),
            key: spec.encryption().map(|encryption| encryption.key.clone().unwrap_or_else(generated_key)),
        })
    }
}
