//! An HTTP server on the lab's loopback that hands each of an operator's requests to a function.

use std::net::{SocketAddr, TcpListener};

use axum::{
    Router,
    body::{Body, Bytes, to_bytes},
    extract::Request,
    response::Response,
};
use http::{HeaderMap, Method, header};
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use super::api::{API_SERVER, RUNTIME};

/// Takes no further connection once it is dropped.
pub struct Listener {
    pub address: SocketAddr,
    task: JoinHandle<()>,
}

impl Listener {
    fn serve(router: Router) -> Self {
        let socket = TcpListener::bind("127.0.0.1:0").unwrap();
        socket.set_nonblocking(true).unwrap();
        let address = socket.local_addr().unwrap();
        let task = RUNTIME.spawn(async move {
            axum::serve(tokio::net::TcpListener::from_std(socket).unwrap(), router).await.unwrap();
        });
        Self { address, task }
    }

    pub fn proxy<F>(handle: impl Fn(Call) -> F + Clone + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Response> + Send + 'static,
    {
        Self::serve(Router::new().fallback(move |request: Request| async move {
            match Call::read(request).await {
                Some(call) => handle(call).await,
                None => refusal(400, "BadRequest"),
            }
        }))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.task.abort();
    }
}

pub struct Call {
    /// Which start of the process sent it. Its kubeconfig puts that before every path.
    pub life: usize,
    pub method: Method,
    pub path: String,
    query: String,
    headers: HeaderMap,
    body: Bytes,
}

impl Call {
    /// `None` if the sender died halfway.
    async fn read(request: Request) -> Option<Self> {
        let (head, body) = request.into_parts();
        let (life, path) = head.uri.path()[1..].split_once('/').unwrap();
        let kept = [header::ACCEPT, header::AUTHORIZATION, header::CONTENT_TYPE, header::USER_AGENT];
        Some(Self {
            life: life.parse().unwrap(),
            path: format!("/{path}"),
            query: head.uri.query().unwrap_or_default().into(),
            headers: kept.into_iter().filter_map(|name| head.headers.get(&name).map(|it| (name, it.clone()))).collect(),
            method: head.method,
            body: to_bytes(body, usize::MAX).await.ok()?,
        })
    }

    pub fn is_for(&self, plural: &str) -> bool {
        self.path.split('/').any(|part| part == plural)
    }

    pub fn is_watch(&self) -> bool {
        self.query.contains("watch=true")
    }

    pub fn is_write(&self) -> bool {
        self.method != Method::GET
    }

    /// A pass begins with this, before it talks to a database.
    pub fn reads_a_secret(&self) -> bool {
        !self.is_write() && self.path.contains("/secrets/")
    }

    /// The same in every namespace.
    pub fn describe(&self) -> String {
        let within = self.path.split_once("/namespaces/").and_then(|(_, rest)| rest.split_once('/'));
        let verb = if self.is_watch() { "WATCH" } else { self.method.as_str() };
        format!("{verb} {}", within.map_or("namespace", |(_, within)| within))
    }

    pub async fn forward(&self) -> Response {
        let url = format!("{}{}?{}", API_SERVER.url, self.path, self.query);
        let request = API_SERVER.client.request(self.method.clone(), url).headers(self.headers.clone());
        match request.body(self.body.clone()).send().await {
            Ok(reply) => {
                let head = Response::builder().status(reply.status()).header(header::CONTENT_TYPE, "application/json");
                head.body(Body::from_stream(reply.bytes_stream())).unwrap()
            }
            Err(_) => refusal(503, "ServiceUnavailable"),
        }
    }
}

/// An error as the API server words it.
pub fn failure(code: u16, reason: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": code, "reason": reason, "message": reason})
}

pub fn refusal(code: u16, reason: &str) -> Response {
    let head = Response::builder().status(code).header(header::CONTENT_TYPE, "application/json");
    head.body(failure(code, reason).to_string().into()).unwrap()
}
