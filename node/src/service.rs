//! Assembles the node from the SDK's parts, and starts its tasks.

use crate::{inherents::Inherents, rpc, sealer::Sealer};
use assize_runtime::{OpaqueBlock, RuntimeApi};
use futures::channel::mpsc;
use sc_client_api::Backend as _;
use sc_consensus_manual_seal::{ManualSealParams, consensus::aura::AuraConsensusDataProvider};
use sc_network::{
    Litep2pNetworkBackend, NetworkBackend,
    config::FullNetworkConfiguration,
    multiaddr::{Multiaddr, Protocol},
    service::traits::NetworkService,
};
use sc_offchain::{OffchainWorkerOptions, OffchainWorkers};
use sc_service::{BuildNetworkParams, Configuration, Error, SpawnTasksParams, TaskManager};
use sc_transaction_pool_api::OffchainTransactionPoolFactory;
use sp_core::H256;
use sp_keystore::KeystorePtr;
use std::sync::Arc;

type Executor = sc_executor::WasmExecutor<sp_io::SubstrateHostFunctions>;
type Backend = sc_service::TFullBackend<OpaqueBlock>;
pub type Client = sc_service::TFullClient<OpaqueBlock, RuntimeApi, Executor>;
pub type Pool = sc_transaction_pool::TransactionPoolHandle<OpaqueBlock, Client>;

/// What every task needs.
struct Parts {
    client: Arc<Client>,
    backend: Arc<Backend>,
    pool: Arc<Pool>,
    keystore: KeystorePtr,
    tasks: TaskManager,
}

pub fn start(config: Configuration) -> Result<TaskManager, Error> {
    let mut parts = open(&config)?;
    let Parts { client, pool, tasks, .. } = &parts;
    let registry = config.prometheus_registry();
    let (network, system_rpc_tx, tx_handler_controller, sync_service, _) =
        sc_service::build_network(BuildNetworkParams {
            config: &config,
            net_config: FullNetworkConfiguration::<_, _, Litep2pNetworkBackend>::new(
                &config.network,
                registry.cloned(),
            ),
            client: client.clone(),
            transaction_pool: pool.clone(),
            spawn_handle: tasks.spawn_handle(),
            spawn_essential_handle: tasks.spawn_essential_handle(),
            import_queue: sc_consensus_manual_seal::import_queue(
                Box::new(client.clone()),
                &tasks.spawn_essential_handle(),
                registry,
            ),
            block_announce_validator_builder: None,
            warp_sync_config: None,
            block_relay: None,
            metrics:
                <Litep2pNetworkBackend as NetworkBackend<OpaqueBlock, H256>>::register_notification_metrics(
                    registry,
                ),
            gap_sync_body_policy: None,
        })?;
    if config.offchain_worker.enabled {
        spawn_offchain_workers(&parts, network.clone())?;
    }
    let sealer = spawn_engine(&parts, &config)?;

    let (client, pool, rpc_sealer) = (client.clone(), pool.clone(), sealer.clone());
    let server = sc_service::spawn_tasks(SpawnTasksParams {
        config,
        client: client.clone(),
        backend: parts.backend,
        task_manager: &mut parts.tasks,
        keystore: parts.keystore,
        transaction_pool: pool.clone(),
        rpc_builder: Box::new(move |_| Ok(rpc::methods(client.clone(), pool.clone(), rpc_sealer.clone())?)),
        network,
        system_rpc_tx,
        tx_handler_controller,
        sync_service,
        telemetry: None,
        tracing_execute_block: None,
    })?;

    let addresses: Vec<_> = server.listen_addresses().iter().filter_map(socket_address).collect();
    if let Err(error) = addresses.iter().try_for_each(|address| crate::no_delay::on_port(address.port())) {
        log::warn!("RPC answers may be held back for 40 ms: {error}");
    }
    let url = addresses.first().map(|address| format!("ws://{address}")).unwrap_or_default();
    parts.tasks.spawn_essential_handle().spawn_blocking("sealer", None, async move {
        let sealing = async {
            // A first block sets the time, and has the off-chain worker finish what a stop cut short.
            sealer.seal().await?;
            println!("{url}");
            sealer.run().await
        };
        if let Err(error) = sealing.await {
            log::error!("Cannot seal a block: {error}");
        }
    });
    Ok(parts.tasks)
}

fn open(config: &Configuration) -> Result<Parts, Error> {
    let executor: Executor = sc_service::new_wasm_executor(&config.executor);
    let (client, backend, keystore, tasks) = sc_service::new_full_parts(config, None, executor, Vec::new())?;
    let client: Arc<Client> = Arc::new(client);
    let pool = sc_transaction_pool::Builder::new(tasks.spawn_essential_handle(), client.clone(), true.into())
        .with_options(config.transaction_pool.clone())
        .with_prometheus(config.prometheus_registry())
        .build();
    Ok(Parts { client, backend, pool: Arc::new(pool), keystore: keystore.keystore(), tasks })
}

fn spawn_offchain_workers(parts: &Parts, network: Arc<dyn NetworkService>) -> Result<(), Error> {
    let workers = OffchainWorkers::new(OffchainWorkerOptions {
        runtime_api_provider: parts.client.clone(),
        keystore: None,
        offchain_db: parts.backend.offchain_storage(),
        transaction_pool: Some(OffchainTransactionPoolFactory::new(parts.pool.clone())),
        network_provider: Arc::new(network),
        is_validator: true,
        enable_http_requests: false,
        custom_extensions: |_| Vec::new(),
    })?;
    let spawner = parts.tasks.spawn_handle();
    spawner.spawn("offchain-workers", "offchain-worker", workers.run(parts.client.clone(), spawner.clone()));
    Ok(())
}

/// Starts the task that builds a block whenever the returned sealer asks for one.
fn spawn_engine(parts: &Parts, config: &Configuration) -> Result<Arc<Sealer>, Error> {
    let Parts { client, backend, pool, keystore, tasks } = parts;
    let (engine, commands_stream) = mpsc::channel(0);
    let sealer = Sealer::new(client.clone(), pool.clone(), engine)?;
    let registry = config.prometheus_registry();
    let sealing = sc_consensus_manual_seal::run_manual_seal(ManualSealParams {
        block_import: client.clone(),
        env: sc_basic_authorship::ProposerFactory::new(
            tasks.spawn_handle(),
            client.clone(),
            pool.clone(),
            registry,
            None,
        ),
        client: client.clone(),
        pool: pool.clone(),
        commands_stream,
        select_chain: sc_consensus::LongestChain::new(backend.clone()),
        consensus_data_provider: Some(Box::new(AuraConsensusDataProvider::new(client.clone()))),
        create_inherent_data_providers: Inherents {
            client: client.clone(),
            clock: sealer.clock.clone(),
            keystore: keystore.clone(),
        },
    });
    tasks.spawn_essential_handle().spawn_blocking("manual-seal", None, sealing);
    Ok(Arc::new(sealer))
}

fn socket_address(address: &Multiaddr) -> Option<std::net::SocketAddr> {
    let mut protocols = address.iter();
    match (protocols.next()?, protocols.next()?) {
        (Protocol::Ip4(ip), Protocol::Tcp(port)) => Some((ip, port).into()),
        (Protocol::Ip6(ip), Protocol::Tcp(port)) => Some((ip, port).into()),
        _ => None,
    }
}
