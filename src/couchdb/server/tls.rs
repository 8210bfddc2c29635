//! Whether clients connect over TLS.

use plimsoll_crds::couchdb::server::ServerFacts;

use super::{Server, names};
use crate::engine::{Pass, Setback, children::fingerprint};

pub enum Transport {
    Plain,
    /// The fingerprint is the certificate's, so that a renewal rolls the pods.
    Tls {
        secret: String,
        fingerprint: String,
    },
}

impl Transport {
    pub async fn observe(server: &Server<'_>, pass: &Pass<'_>) -> Result<Self, Setback> {
        let Some(name) = server.spec.tls_secret() else { return Ok(Self::Plain) };
        let secret = pass.awaited_secret(name).await?;
        let certificate = secret.text("tls.crt")?;
        plimsoll_certs::key_pair_from_pem(certificate.as_bytes(), secret.text("tls.key")?.as_bytes())
            .map_err(|_| secret.fault("has no PEM certificate in tls.crt with its key in tls.key; replace them"))?;
        Ok(Self::Tls { secret: name.into(), fingerprint: fingerprint(certificate.as_bytes()) })
    }

    /// While its Secret is missing or unusable, a server goes on as it was, and can still be repaired.
    pub fn last_applied(pass: &Pass) -> Option<Self> {
        let facts: ServerFacts = pass.previous_facts();
        match facts.certificate.as_deref().and_then(|certificate| certificate.split_once('/')) {
            Some((secret, fingerprint)) => Some(Self::Tls { secret: secret.into(), fingerprint: fingerprint.into() }),
            None => facts.url.map(|_| Self::Plain),
        }
    }

    pub fn imagine(server: &Server) -> Self {
        let tls = |secret: &str| Self::Tls { secret: secret.into(), fingerprint: String::new() };
        server.spec.tls_secret().map_or(Self::Plain, tls)
    }

    pub fn secret(&self) -> Option<&str> {
        if let Self::Tls { secret, .. } = self { Some(secret) } else { None }
    }

    /// The value of `status.certificate`.
    pub fn certificate(&self) -> Option<String> {
        if let Self::Tls { secret, fingerprint } = self { Some(format!("{secret}/{fingerprint}")) } else { None }
    }

    pub fn client_port(&self) -> (&'static str, u16) {
        names::client_port(self.secret().is_some())
    }
}
