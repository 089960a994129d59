//! The gateway: REST with the console, and MCP.

use super::verify::VerifierArgs;
use crate::{Context, node::until_signal, parse};
use anyhow::{Context as _, Result};
use assize_client::{Client, Tokens};
use assize_gateway::{DailyLimit, Listening, Settings, Token, serve_mcp, serve_rest};
use assize_verifier::Verifier;
use assize_worker::Monitor;
use serde_json::json;
use std::{
    net::{Ipv4Addr, SocketAddr},
    num::NonZeroU32,
    path::PathBuf,
    sync::Arc,
};
use tokio::net::TcpListener;

pub const PORT: u16 = 8080;

#[derive(clap::Args)]
pub struct Files {
    /// Let your requests name files in this folder by path, instead of carrying them
    #[arg(long, value_name = "DIR")]
    files: Option<PathBuf>,
}

impl Files {
    /// Those of a gateway with no key.
    pub fn settings(
        &self,
        context: &Context,
        client: Client,
        node_url: &str,
        verifier: Arc<Verifier>,
    ) -> Result<Settings> {
        let find = |folder: &PathBuf| {
            folder.canonicalize().with_context(|| format!("cannot find {}", folder.display()))
        };
        let vault = context.vault()?;
        Ok(Settings {
            monitor: Monitor::new(client.clone(), vault.clone()),
            client,
            node_url: node_url.into(),
            vault,
            operator: None,
            has_dev_accounts: false,
            verifier,
            files: self.files.as_ref().map(find).transpose()?,
            risk_index: context.risk_index()?,
        })
    }
}

#[derive(clap::Args)]
pub struct Http {
    /// A name by which the gateway is reached, besides localhost and IP addresses
    #[arg(long, value_name = "NAME", value_parser = |name: &str| url::Host::parse(name).map(|it| it.to_string()))]
    allow_host: Vec<String>,
    /// Another site whose pages may call it, such as http://localhost:5173
    #[arg(long, value_name = "URL", value_parser = parse::web_address)]
    allow_origin: Vec<url::Url>,
    /// How many requests a second one address may make
    #[arg(long, value_name = "COUNT", default_value = "200")]
    rate: NonZeroU32,
    #[command(flatten)]
    pub files: Files,
}

impl Http {
    pub async fn listen(&self, context: &Context, address: SocketAddr) -> Result<Listening> {
        let file = token_file(context)?;
        Ok(Listening {
            listener: bind(address, "--http-port, or for `serve` --listen,").await?,
            token: Token::keep_in(&file).with_context(|| format!("cannot use {}", file.display()))?,
            hosts: self.allow_host.clone(),
            origins: self.allow_origin.clone(),
            rate: self.rate,
            replies: context.home()?.join("replies"),
        })
    }
}

pub async fn bind(address: SocketAddr, option: &str) -> Result<TcpListener> {
    let listener = TcpListener::bind(address).await;
    listener.with_context(|| format!("cannot listen on {address}; {option} names another port"))
}

/// Every caller is told the node's address, in which a password, a path or a query can be a credential.
fn without_secrets(node: &str) -> Result<String> {
    Ok(node.parse::<url::Url>()?.origin().ascii_serialization())
}

fn token_file(context: &Context) -> Result<PathBuf> {
    Ok(context.home()?.join("gateway.token"))
}

/// Prints the addresses, and serves.
pub async fn rest(context: &Context, settings: Settings, listening: Listening) -> Result<()> {
    let (node, rest) = (&settings.node_url, format!("http://{}", listening.listener.local_addr()?));
    // Output ends up in logs, so a token that guards a real key stays in its file.
    let is_toy = settings.has_dev_accounts
        && settings.operator.iter().all(|it| assize_client::dev::name(&it.account()).is_some());
    let (file, token) = (token_file(context)?, is_toy.then(|| listening.token.reveal()));
    let console = format!("{rest}/{}", token.map(|token| format!("#token={token}")).unwrap_or_default());
    let kept = if settings.has_dev_accounts { "; the chain is kept" } else { "" };
    context.print_either(
        format!(
            "Ready at {node}\n  Console  {console}\n  REST     {rest}, described at /openapi.json\n  Health   {rest}/health, and /metrics\n  Token    in {}\n  MCP      assize mcp --node {node} --as NAME\nCtrl-C stops it{kept}.",
            file.display()
        ),
        json!({"node": node, "rest": rest, "console": console, "token": token, "token_file": file, "home": context.home()?}),
    )?;
    match serve_rest(settings, listening).await? {}
}

#[derive(clap::Args)]
pub struct Serve {
    /// Where to listen; beyond loopback, put a proxy with TLS in front
    #[arg(long, value_name = "ADDRESS:PORT", env = "ASSIZE_LISTEN", default_value_t = (Ipv4Addr::LOCALHOST, PORT).into())]
    listen: SocketAddr,
    /// Where browsers reach the node, if not at the host and port of --node; every caller is told it
    #[arg(long, value_name = "URL")]
    public_node: Option<url::Url>,
    #[command(flatten)]
    http: Http,
    #[command(flatten)]
    verification: VerifierArgs,
}

impl Serve {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (operator, verifier) = (context.optional_signer()?, Arc::new(self.verification.verifier()?));
        let node_url =
            &self.public_node.map_or_else(|| without_secrets(context.node()), |url| Ok(url.into()))?;
        let settings = Settings {
            operator,
            ..self.http.files.settings(context, context.client().await?, node_url, verifier)?
        };
        let listening = self.http.listen(context, self.listen).await?;
        until_signal(rest(context, settings, listening)).await.map(drop)
    }
}

#[derive(clap::Args)]
pub struct Mcp {
    /// The most that the agent may commit in any 24 hours: payments, bonds, deposits, and what it agrees to pay
    #[arg(long, value_name = "TOKENS", env = "ASSIZE_SPENDING_LIMIT", default_value = "100")]
    spending_limit: Tokens,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    verification: VerifierArgs,
}

impl Mcp {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (signer, verifier) = (context.signer()?, Arc::new(self.verification.verifier()?));
        let file = context.home()?.join("spending").join(format!("{}.json", signer.account()));
        let operator = Some(signer.limited_by(Arc::new(DailyLimit { most: self.spending_limit, file })));
        let settings = self.files.settings(
            context,
            context.client().await?,
            &without_secrets(context.node())?,
            verifier,
        )?;
        Ok(serve_mcp(Settings { operator, ..settings }).await?)
    }
}
