//! The command line, and the defaults in which Assize differs from the SDK.

use crate::{chain_spec, service};
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use sc_cli::{DatabasePruningMode, RunCmd, SubstrateCli, TransactionPoolType};
use sc_service::ChainSpec;
use std::io;

#[derive(clap::Parser)]
struct Cli {
    #[command(flatten)]
    run: RunCmd,

    /// Shut down when standard input closes, so that the node never outlives the program that started it.
    #[arg(long)]
    stop_with_stdin: bool,
}

impl SubstrateCli for Cli {
    fn impl_name() -> String {
        "Assize".into()
    }

    fn impl_version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }

    fn description() -> String {
        "The Assize node. Start it with --dev, and add --base-path DIR to keep the chain.".into()
    }

    fn author() -> String {
        "The Assize maintainers".into()
    }

    fn support_url() -> String {
        "the Assize maintainers".into()
    }

    fn copyright_start_year() -> i32 {
        2027
    }

    fn load_spec(&self, _: &str) -> Result<Box<dyn ChainSpec>, String> {
        if !self.run.shared_params.is_dev() {
            return Err("this node runs only a development chain: start it with --dev".into());
        }
        chain_spec::development()
    }
}

pub fn run() -> sc_cli::Result<()> {
    let mut cli = Cli::from_args();
    apply_defaults(&mut cli.run)?;
    let runner = cli.create_runner(&cli.run)?;
    if cli.stop_with_stdin {
        std::thread::spawn(|| {
            // An unreadable stdin is as good as a closed one.
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            kill(Pid::this(), Signal::SIGTERM)
        });
    }
    runner.run_node_until_exit(|config| async { service::start(config).map_err(sc_cli::Error::Service) })
}

fn apply_defaults(run: &mut RunCmd) -> sc_cli::Result<()> {
    // The SDK listens for peers on every interface, even with --dev.
    let network = &mut run.network_params;
    if network.listen_addr.is_empty() {
        let loopback = format!("/ip4/127.0.0.1/tcp/{}", network.port.unwrap_or(0));
        network.listen_addr.push(loopback.parse().map_err(|error| format!("{error}"))?);
    }
    // Events live in state, and a case's history must stay readable.
    run.import_params.pruning_params.state_pruning.get_or_insert(DatabasePruningMode::Archive);
    // The fork-aware pool checks the off-chain worker's transactions against a block that may be
    // one behind. It would refuse them, and on an idle chain no later block would bring a retry.
    run.pool_config.pool_type = TransactionPoolType::SingleState;
    Ok(())
}
