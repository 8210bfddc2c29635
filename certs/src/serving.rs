use std::sync::Arc;

use parking_lot::RwLock;
use rustls::{
    ServerConfig,
    crypto::CryptoProvider,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    server::{ClientHello, ResolvesServerCert},
    sign::CertifiedKey,
};
use tokio::sync::watch;

use crate::Error;

/// The certificate that new connections get. Swapping it disturbs no open connection.
#[derive(Debug, Default)]
pub struct ServingCertificate {
    current: RwLock<Option<Arc<CertifiedKey>>>,
    trusted: watch::Sender<bool>,
}

/// The cryptography behind all of Plimsoll's TLS.
#[expect(deprecated, reason = "ring has no post-quantum key exchange, but kube and rcgen already bring it")]
pub fn crypto_provider() -> CryptoProvider {
    let mut provider = rustls::crypto::ring::default_provider();
    // The default puts P-384 first, whose handshake costs ten times as much.
    provider.kx_groups.sort_by_key(|group| group.name() != rustls::NamedGroup::X25519);
    provider
}

impl ServingCertificate {
    pub fn server_config(self: Arc<Self>) -> Result<ServerConfig, rustls::Error> {
        let builder = ServerConfig::builder_with_provider(crypto_provider().into());
        Ok(builder.with_safe_default_protocol_versions()?.with_no_client_auth().with_cert_resolver(self))
    }

    /// Waits until the API server has been told to trust a certificate that is served.
    pub async fn trusted(&self) {
        // The sender lives as long as `self`, so the wait cannot fail.
        let _ = self.trusted.subscribe().wait_for(|trusted| *trusted).await;
    }

    pub(crate) fn mark_trusted(&self) {
        self.trusted.send_replace(true);
    }

    pub(crate) fn swap(&self, key: CertifiedKey) {
        *self.current.write() = Some(Arc::new(key));
    }
}

impl ResolvesServerCert for ServingCertificate {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        self.current.read().clone()
    }
}

pub fn key_pair_from_pem(chain: &[u8], key: &[u8]) -> Result<CertifiedKey, Error> {
    let chain = CertificateDer::pem_slice_iter(chain).collect::<Result<_, _>>()?;
    Ok(key_pair(chain, PrivateKeyDer::from_pem_slice(key)?)?)
}

/// Fails if the key is not the certificate's.
pub(crate) fn key_pair(
    chain: Vec<CertificateDer<'static>>,
    key: PrivateKeyDer<'static>,
) -> Result<CertifiedKey, rustls::Error> {
    CertifiedKey::from_der(chain, key, &crypto_provider())
}
