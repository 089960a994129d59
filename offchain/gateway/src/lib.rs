//! REST and MCP over the SDK.
//!
//! Each thing that a caller can do is one row of the table in `operations`. The REST routes, the
//! OpenAPI document and the MCP tools are all made from that table, so they cannot differ.

mod caller;
mod input;
mod mcp;
mod operation;
mod operations;
mod problem;
mod rest;
mod spending;
mod stored;
mod values;
mod views;

pub use mcp::serve_mcp;
pub use rest::{Listening, Token, serve_rest};
pub use spending::DailyLimit;

use assize_client::{Client, Signer, Vault};
use assize_verifier::Verifier;
use assize_worker::{Index, Monitor};
use std::{io::Write, path::PathBuf, sync::Arc};

/// What a gateway works with.
pub struct Settings {
    /// Its node.
    pub client: Client,
    /// Where a browser reaches that node.
    pub node_url: String,
    /// Where private papers are.
    pub vault: Vault,
    /// The one key that it signs with. With none it only reads and relays.
    pub operator: Option<Signer>,
    /// Whether the operator can also act as any dev account.
    pub has_dev_accounts: bool,
    /// The operator's judge and checkers. Other callers get the built-in checks.
    pub verifier: Arc<Verifier>,
    /// The one folder whose files the operator's requests can name by path.
    pub files: Option<PathBuf>,
    /// Where the risk index is kept.
    pub risk_index: PathBuf,
    /// Its health and metrics, which only REST serves.
    pub monitor: Arc<Monitor>,
}

/// What all requests share.
struct Gateway {
    settings: Settings,
    population: tokio::sync::Mutex<Option<Index>>,
}

impl Gateway {
    fn new(settings: Settings) -> Arc<Self> {
        Arc::new(Self { settings, population: Default::default() })
    }
}

/// Tells the operator. `eprintln!` would panic if the log's disk were full.
fn log(news: std::fmt::Arguments) {
    _ = writeln!(std::io::stderr(), "gateway: {news}");
}
