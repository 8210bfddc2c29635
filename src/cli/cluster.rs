//! The flags that name a cluster, and a CouchDBServer in it.

use std::path::PathBuf;

use anyhow::Context;
use kube::{
    Client, Config,
    config::{KubeConfigOptions, Kubeconfig},
};

use crate::{
    backup::{Route, Session},
    operator,
};

/// Which cluster, and as whom.
#[derive(clap::Args)]
pub struct Cluster {
    /// The kubeconfig file [default: as for kubectl]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// The kubeconfig's context [default: the current one]
    #[arg(long)]
    context: Option<String>,
    /// The user to impersonate
    #[arg(long = "as", value_name = "USER")]
    impersonate: Option<String>,
}

impl Cluster {
    pub async fn connect(&self) -> anyhow::Result<Client> {
        let _ = plimsoll_certs::crypto_provider().install_default();
        let options = KubeConfigOptions { context: self.context.clone(), ..KubeConfigOptions::default() };
        let mut config = match &self.kubeconfig {
            Some(path) => Config::from_custom_kubeconfig(Kubeconfig::read_from(path)?, &options).await?,
            None if self.context.is_some() => Config::from_kubeconfig(&options).await?,
            None => Config::infer().await.context("found no cluster; set KUBECONFIG, or pass --kubeconfig")?,
        };
        config.auth_info.impersonate = self.impersonate.clone().or(config.auth_info.impersonate);
        operator::connect_with(config)
    }
}

#[derive(clap::Args)]
pub struct Server {
    /// The CouchDBServer's name
    #[arg(value_name = "SERVER")]
    name: String,
    /// The namespace [default: the context's]
    #[arg(short, long)]
    namespace: Option<String>,
    /// How the server is reached
    #[arg(long, value_enum, default_value_t = Route::PortForward)]
    route: Route,
    #[command(flatten)]
    cluster: Cluster,
}

impl Server {
    pub fn with_session<T>(&self, work: impl AsyncFnOnce(&Session) -> anyhow::Result<T>) -> anyhow::Result<T> {
        // The connections get a thread of their own, since the work waits for the disk.
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?.block_on(async {
            let client = self.cluster.connect().await?;
            let namespace = self.namespace.as_deref().unwrap_or(client.default_namespace());
            work(&Session::open(&client, namespace, &self.name, self.route).await?).await
        })
    }
}
