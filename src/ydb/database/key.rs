//! The key of an encrypted tenant.

use plimsoll_crds::{
    excerpt,
    ydb::database::{Encryption, key_secret_name},
};

use super::{Object, Tenant, path};
use crate::engine::{Pass, Setback, children::Resource, random_hex, workload::delete_data};

pub const KEY_LIST_FILE: &str = "key.txt";
pub const KEY_FOLDER: &str = "/opt/ydb/secrets/database_encryption";
pub const KEY_FILE: &str = "key";
/// A generated Secret is named after the object, and its key opens a tenant. This entry says which.
const TENANT_ENTRY: &str = "tenant";

/// In the text format of Protocol Buffers.
pub fn list(database: &Object, encryption: &Encryption) -> String {
    let escape =
        |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("\\{byte:03o}") };
    let pin: String = encryption.pin().bytes().map(escape).collect();
    // The data records this, and may be picked up by an object of another name.
    let id = path(database);
    format!(
        "Keys {{\n  ContainerPath: \"{KEY_FOLDER}/{KEY_FILE}\"\n  Pin: \"{pin}\"\n  Id: \"{id}\"\n  Version: 1\n}}\n"
    )
}

/// A key is generated only before its tenant exists: a new one would not open the data.
pub async fn ensure(database: &Object<'_>, tenant: &Result<Tenant, Setback>, pass: &Pass<'_>) -> Result<(), Setback> {
    let (name, path) = (key_secret_name(database.name()), path(database));
    let exists = || tenant.as_ref().map(Tenant::exists).map_err(Clone::clone);
    match database.spec.encryption().map(|encryption| &encryption.key) {
        Some(None) if pass.secret(&name).await?.is_some() => Ok(()),
        Some(None) if exists()? => {
            let message = format!(
                "{path} exists, but its key in Secret {name} does not; restore that, or remove `encryption` if the data is plain"
            );
            Err(Setback::rejected("ContradictsData", message))
        }
        Some(None) => {
            let entries = [(KEY_FILE, random_hex(32)?), (TENANT_ENTRY, own_tenant(database))];
            pass.create_retained(&name, entries, true).await.map(drop)
        }
        Some(Some(key)) if key.name() == name => pass.awaited_secret(&name).await.map(drop),
        _ if pass.child(Resource::Secret, &name).is_some() && exists()? => {
            let message = format!(
                "{path} is encrypted with Secret {name}; write `encryption: {{enabled: true}}`, or delete that Secret \
                 if the data is plain"
            );
            Err(Setback::rejected("ContradictsData", message))
        }
        Some(Some(key)) => pass.awaited_secret(key.name()).await.map(drop),
        None => Ok(()),
    }
}

/// One path on two Storages is two tenants. Stored Secrets hold this text, so its form must stay.
fn own_tenant(database: &Object) -> String {
    format!("{} on {}", path(database), database.spec.storage())
}

/// The tenant that the generated key under this object's name is for, if there is a key and it says so.
async fn noted_tenant(database: &Object<'_>, pass: &Pass<'_>) -> Result<Option<String>, Setback> {
    let Some(kept) = pass.child(Resource::Secret, &key_secret_name(database.name())) else { return Ok(None) };
    Ok(pass.secret(&kept.name).await?.and_then(|secret| secret.text(TENANT_ENTRY).ok().map(Into::into)))
}

/// A key that names another tenant, or none, may be the only one to data that was kept.
pub async fn delete_if_own(database: &Object<'_>, pass: &Pass<'_>) -> Result<(), Setback> {
    let name = key_secret_name(database.name());
    let exists = pass.child(Resource::Secret, &name).is_some();
    if exists && noted_tenant(database, pass).await? != Some(own_tenant(database)) {
        pass.warn("DataKept", &format!("Secret {name} has not been removed: it may open another tenant")).await;
        return Ok(());
    }
    delete_data(&[], pass).await
}

/// An earlier object of this name may have left the key of another tenant.
pub async fn check(database: &Object<'_>, pass: &Pass<'_>) -> Result<(), Setback> {
    let other = noted_tenant(database, pass).await?.filter(|noted| *noted != own_tenant(database));
    let Some(other) = other.as_deref().map(excerpt) else { return Ok(()) };
    let message = format!(
        "Secret {} holds the key of {other}; ask for that path and Storage, rename this object or, if that data is \
         gone, delete the Secret",
        key_secret_name(database.name())
    );
    Err(Setback::rejected("ContradictsData", message))
}
