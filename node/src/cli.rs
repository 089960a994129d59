//! The command line, and the defaults in which Assize differs from the SDK.

use crate::{
    chain_spec::{self, Spec},
    dev, keys, network, safeguards,
};
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use sc_cli::{DatabasePruningMode, NetworkBackendType, RunCmd, SubstrateCli, TransactionPoolType};
use sc_service::GenericChainSpec;
use std::{
    io::{self, Write},
    path::PathBuf,
};

const PEER_PORT: u16 = 30333;

#[derive(clap::Parser)]
// The SDK's help would contradict `apply_defaults`.
#[command(
    mut_arg("network_backend", |it| it.hide(true)),
    mut_arg("no_mdns", |it| it.hide(true)),
    mut_arg("listen_addr", |it| it.long_help(None).help("Where to listen for peers [default: /ip4/127.0.0.1/tcp/PORT]"))
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    run: RunCmd,

    /// Shut down when standard input closes, so that the node never outlives the program that started it.
    #[arg(long)]
    stop_with_stdin: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a validator's keys, unless it has them, and print the public ones
    Keys {
        /// The folder in which the node will run
        #[arg(long, value_name = "DIR")]
        base_path: PathBuf,
    },
    /// Print a chain's specification, for --chain
    #[command(subcommand)]
    Spec(Preset),
    /// Print this build's runtime as Wasm, for `assize admin upgrade`
    Runtime,
}

#[derive(clap::Subcommand)]
enum Preset {
    /// Four validators and the dev accounts, whose keys are well known
    Local,
    /// A chain for real money
    Live(chain_spec::Live),
}

impl SubstrateCli for Cli {
    fn impl_name() -> String {
        "Assize".into()
    }

    fn impl_version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }

    fn description() -> String {
        "The Assize node. Start it with --dev or --chain FILE, and add --base-path DIR to say where the chain is kept.".into()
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

    fn load_spec(&self, chain: &str) -> Result<Spec, String> {
        match (self.run.shared_params.is_dev(), chain) {
            (true, "dev") => chain_spec::development(),
            (true, _) => {
                Err("--dev has a well-known key and a clock that anyone can move, so it runs no other chain"
                    .into())
            }
            (false, "" | "dev") => Err("say which chain to run: --dev, --chain local or --chain FILE".into()),
            (false, "local") => chain_spec::local(),
            (false, file) => Ok(Box::new(<GenericChainSpec>::from_json_file(file.into())?)),
        }
    }
}

pub fn run() -> sc_cli::Result<()> {
    let mut cli = Cli::from_args();
    let output = match cli.command.take() {
        None => return run_node(cli),
        Some(Command::Keys { base_path }) => format!("{}\n", keys::ensure(&base_path)?).into_bytes(),
        Some(Command::Spec(preset)) => {
            let spec = match preset {
                Preset::Local => chain_spec::local(),
                Preset::Live(live) => live.spec(),
            }?;
            safeguards::check_genesis(&*spec)?;
            spec.as_json(true)?.into_bytes()
        }
        Some(Command::Runtime) => chain_spec::RUNTIME.into(),
    };
    Ok(io::stdout().write_all(&output)?)
}

fn run_node(mut cli: Cli) -> sc_cli::Result<()> {
    let is_dev = cli.run.shared_params.is_dev();
    if is_dev {
        // The fork-aware pool checks the off-chain worker's transactions against a block that may be
        // one behind. It would refuse them, and on an idle chain no later block would bring a retry.
        cli.run.pool_config.pool_type = TransactionPoolType::SingleState;
    } else {
        let spec = cli.load_spec(&cli.run.shared_params.chain_id(false))?;
        safeguards::check_genesis(&*spec)?;
        find_keys(&mut cli.run, safeguards::is_live(&*spec))?;
    }
    apply_defaults(&mut cli.run, if is_dev { 0 } else { PEER_PORT })?;
    let runner = cli.create_runner(&cli.run)?;
    if cli.stop_with_stdin {
        std::thread::spawn(|| {
            // An unreadable stdin is as good as a closed one.
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            kill(Pid::this(), Signal::SIGTERM)
        });
    }
    let start = if is_dev { dev::start } else { network::start };
    runner.run_node_until_exit(|config| async move { start(config).map_err(sc_cli::Error::Service) })
}

/// Points the SDK at what `keys` made.
fn find_keys(run: &mut RunCmd, is_live: bool) -> io::Result<()> {
    let node_key = &mut run.network_params.node_key_params;
    // The SDK makes no network key for a validator, lest one that was lost go unnoticed.
    node_key.unsafe_force_node_key_generation |= !is_live;
    let base = run.shared_params.base_path.as_ref().filter(|base| keys::keystore_in(base).exists());
    match base {
        Some(base) => {
            run.keystore_params.keystore_path.get_or_insert(keys::keystore_in(base));
            node_key.node_key_file.get_or_insert(keys::network_key_in(base));
        }
        None if is_live && run.validator && run.keystore_params.keystore_path.is_none() => {
            return Err(io::Error::other(
                "a validator needs the --base-path in which `assize-node keys` made its keys",
            ));
        }
        None => {}
    }
    Ok(())
}

fn apply_defaults(run: &mut RunCmd, usual_port: u16) -> sc_cli::Result<()> {
    // The SDK listens for peers on every interface, even with --dev, and calls for them by multicast.
    let network = &mut run.network_params;
    network.no_mdns = true;
    network.network_backend = NetworkBackendType::Libp2p;
    if network.listen_addr.is_empty() {
        let loopback = format!("/ip4/127.0.0.1/tcp/{}", network.port.unwrap_or(usual_port));
        network.listen_addr.push(loopback.parse().map_err(|error| format!("{error}"))?);
    }
    // Events live in state, and a case's history must stay readable.
    run.import_params.pruning_params.state_pruning.get_or_insert(DatabasePruningMode::Archive);
    Ok(())
}
