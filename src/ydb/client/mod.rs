//! gRPC to a Storage's nodes: with a deadline, a bounded reply, and never to a link-local address.

pub mod messages;

use std::{
    error::Error as _,
    net::IpAddr,
    sync::atomic::{AtomicUsize, Ordering},
};

use http::uri::PathAndQuery;
use plimsoll_crds::excerpt;
use prost::Message;
use tonic::{
    Code, Request, Status,
    client::Grpc,
    metadata::AsciiMetadataValue,
    transport::{Certificate, Channel, ClientTlsConfig, Endpoint},
};

use self::messages::{Call, Named, Operation, Response, SUCCESS, UNAUTHORIZED};
use crate::engine::dial::{self, DEADLINE};

/// So many nodes are tried in turn, so that one which hangs does not hide the cluster.
const MOST_NODES: usize = 3;
const MOST_REPLY_BYTES: usize = 4 << 20;

/// Fit for a status message: it holds no credentials, and no more than an excerpt of the reply.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Unreachable(String),
    #[error("YDB refuses the credentials")]
    Denied,
    #[error("this version of YDB lacks the method")]
    Unimplemented,
    #[error("YDB has not finished yet")]
    Unfinished,
    #[error("YDB answers with status {status}: {issue}")]
    Failed { status: i32, issue: String },
}

impl Error {
    pub fn no_node() -> Self {
        Self::Unreachable("no node is ready".into())
    }

    pub fn late() -> Self {
        Self::Unreachable(format!("no answer within {} s", DEADLINE.as_secs()))
    }

    pub fn is(&self, wanted: i32) -> bool {
        matches!(self, Self::Failed { status, .. } if *status == wanted)
    }
}

pub struct Client {
    channels: Vec<Channel>,
    /// The channel that answered last.
    current: AtomicUsize,
    database: AsciiMetadataValue,
    ticket: Option<AsciiMetadataValue>,
}

impl Client {
    /// `tls` is the name that the certificate must have, and the PEM text of its CA.
    pub async fn new(nodes: &[IpAddr], port: u16, tls: Option<(&str, &str)>, domain: &str) -> Result<Self, Error> {
        let mut channels = Vec::new();
        for node in nodes.iter().take(MOST_NODES) {
            for address in dial::resolve(&node.to_string(), port).await.map_err(Error::Unreachable)? {
                let scheme = if tls.is_some() { "https" } else { "http" };
                let mut endpoint = Endpoint::from_shared(format!("{scheme}://{address}"));
                if let Some((name, ca)) = tls {
                    let config = ClientTlsConfig::new().domain_name(name).ca_certificate(Certificate::from_pem(ca));
                    endpoint = endpoint.and_then(|endpoint| endpoint.tls_config(config));
                }
                let endpoint =
                    endpoint.map_err(|_| Error::Unreachable("the CA's certificate cannot be read".into()))?;
                channels.push(endpoint.connect_timeout(DEADLINE).connect_lazy());
            }
        }
        let database = format!("/{domain}").parse().map_err(|_| Error::Unreachable("the domain is invalid".into()))?;
        Ok(Self { channels, current: AtomicUsize::new(0), database, ticket: None })
    }

    pub fn with_token(self, token: &str) -> Result<Self, Error> {
        let mut ticket: AsciiMetadataValue = token.parse().map_err(|_| Error::Denied)?;
        ticket.set_sensitive(true);
        Ok(Self { ticket: Some(ticket), ..self })
    }

    pub fn token(&self) -> Option<&str> {
        self.ticket.as_ref()?.to_str().ok()
    }

    /// Every call that Plimsoll makes may be repeated, as it is when a node gives no answer.
    pub async fn call<C: Call>(&self, message: C) -> Result<C::Result, Error> {
        let mut outcome = Err(Error::no_node());
        for (index, channel) in self.channels.iter().enumerate().skip(self.current.load(Ordering::Relaxed)) {
            self.current.store(index, Ordering::Relaxed);
            let late = |_| Err(Error::late());
            outcome = tokio::time::timeout(DEADLINE, self.send(channel, message.clone())).await.unwrap_or_else(late);
            if !matches!(outcome, Err(Error::Unreachable(_))) {
                break;
            }
        }
        read(outcome?)
    }

    async fn send<C: Call>(&self, channel: &Channel, message: C) -> Result<Operation, Error> {
        let mut request = Request::new(message);
        request.metadata_mut().insert("x-ydb-database", self.database.clone());
        if let Some(ticket) = &self.ticket {
            request.metadata_mut().insert("x-ydb-auth-ticket", ticket.clone());
        }
        let mut grpc = Grpc::new(channel.clone()).max_decoding_message_size(MOST_REPLY_BYTES);
        grpc.ready().await.map_err(|error| describe(&Status::from_error(error.into())))?;
        let codec = tonic_prost::ProstCodec::<C, Response>::default();
        let response = grpc.unary(request, PathAndQuery::from_static(C::PATH), codec).await;
        Ok(response.map_err(|status| describe(&status))?.into_inner().operation.unwrap_or_default())
    }
}

fn describe(status: &Status) -> Error {
    let root_cause = std::iter::successors(status.source(), |&cause| cause.source()).last();
    match status.code() {
        Code::Unauthenticated | Code::PermissionDenied => Error::Denied,
        Code::Unimplemented => Error::Unimplemented,
        Code::OutOfRange => Error::Unreachable(format!("the reply is larger than {} MiB", MOST_REPLY_BYTES >> 20)),
        code => Error::Unreachable(root_cause.map_or(code.description().into(), ToString::to_string)),
    }
}

/// YDB's own failures arrive inside the operation, with gRPC's status OK.
fn read<T: Named>(operation: Operation) -> Result<T, Error> {
    match operation.status {
        _ if !operation.ready => return Err(Error::Unfinished),
        SUCCESS => {}
        UNAUTHORIZED => return Err(Error::Denied),
        status => {
            let issue = operation.issues.first().map_or("no reason given".into(), |issue| excerpt(&issue.message));
            return Err(Error::Failed { status, issue });
        }
    }
    if T::NAME == messages::Empty::NAME {
        return Ok(T::default());
    }
    let result = operation.result.filter(|result| result.type_url.rsplit('/').next() == Some(T::NAME));
    let result = result.and_then(|result| <T as Message>::decode(result.value.as_slice()).ok());
    result.ok_or_else(|| Error::Unreachable(format!("the reply is no {}", T::NAME)))
}
