//! What every node has, however its blocks are made: storage, the pool, peers, RPC and off-chain workers.

use crate::case_index::{self, CaseIndex};
use assize_runtime::{AccountId, Nonce, OpaqueBlock, RuntimeApi};
use jsonrpsee::RpcModule;
use sc_basic_authorship::ProposerFactory;
use sc_client_api::Backend as _;
use sc_consensus::DefaultImportQueue;
use sc_network::{
    NetworkBackend, NetworkWorker, NotificationMetrics,
    config::FullNetworkConfiguration,
    multiaddr::{Multiaddr, Protocol},
    service::traits::NetworkService,
};
use sc_offchain::{OffchainWorkerOptions, OffchainWorkers};
use sc_service::{BuildNetworkParams, Configuration, Error, SpawnTasksParams, TaskManager};
use sc_transaction_pool_api::OffchainTransactionPoolFactory;
use sp_core::H256;
use sp_keystore::KeystorePtr;
use std::{env, path::PathBuf, sync::Arc};
use substrate_frame_rpc_system::{System, SystemApiServer};

type Executor = sc_executor::WasmExecutor<sp_io::SubstrateHostFunctions>;
pub type Backend = sc_service::TFullBackend<OpaqueBlock>;
pub type Client = sc_service::TFullClient<OpaqueBlock, RuntimeApi, Executor>;
pub type Pool = sc_transaction_pool::TransactionPoolHandle<OpaqueBlock, Client>;
/// libp2p. Sync recovers from a failed request only by dropping the peer, which the SDK's default, litep2p,
/// will not do to a reserved one.
pub type Peering = NetworkWorker<OpaqueBlock, H256>;

/// What every task needs.
pub struct Parts {
    pub client: Arc<Client>,
    pub backend: Arc<Backend>,
    pub pool: Arc<Pool>,
    pub keystore: KeystorePtr,
    pub tasks: TaskManager,
}

/// The protocols that the node speaks with its peers.
pub struct Protocols {
    pub config: FullNetworkConfiguration<OpaqueBlock, H256, Peering>,
    pub metrics: NotificationMetrics,
}

/// A node that is talking to peers and clients.
pub struct Serving {
    pub network: Arc<dyn NetworkService>,
    pub sync: Arc<sc_network_sync::SyncingService<OpaqueBlock>>,
    /// Its RPC address.
    pub url: String,
}

impl Protocols {
    pub fn new(config: &Configuration) -> Self {
        let registry = config.prometheus_registry();
        Self {
            config: FullNetworkConfiguration::new(&config.network, registry.cloned()),
            metrics: <Peering as NetworkBackend<OpaqueBlock, H256>>::register_notification_metrics(registry),
        }
    }
}

impl Parts {
    pub fn open(config: &Configuration) -> Result<Self, Error> {
        let (client, backend, keystore, tasks) =
            sc_service::new_full_parts(config, None, executor(config), Vec::new())?;
        let client: Arc<Client> = Arc::new(client);
        let is_validator = config.role.is_authority().into();
        let pool =
            sc_transaction_pool::Builder::new(tasks.spawn_essential_handle(), client.clone(), is_validator)
                .with_options(config.transaction_pool.clone())
                .with_prometheus(config.prometheus_registry())
                .build();
        Ok(Self { client, backend, pool: Arc::new(pool), keystore: keystore.keystore(), tasks })
    }

    /// What builds a block from the pool.
    pub fn proposer(&self, config: &Configuration) -> ProposerFactory<Pool, Client> {
        let (client, pool) = (self.client.clone(), self.pool.clone());
        ProposerFactory::new(self.tasks.spawn_handle(), client, pool, config.prometheus_registry(), None)
    }

    /// Starts the network, the off-chain workers, the index of cases, and RPC with `methods` added to the usual ones.
    pub fn serve(
        &mut self,
        config: Configuration,
        protocols: Protocols,
        import_queue: DefaultImportQueue<OpaqueBlock>,
        mut methods: RpcModule<()>,
    ) -> Result<Serving, Error> {
        let (network, system_rpc_tx, tx_handler_controller, sync, _) =
            sc_service::build_network(BuildNetworkParams {
                config: &config,
                net_config: protocols.config,
                client: self.client.clone(),
                transaction_pool: self.pool.clone(),
                spawn_handle: self.tasks.spawn_handle(),
                spawn_essential_handle: self.tasks.spawn_essential_handle(),
                import_queue,
                block_announce_validator_builder: None,
                warp_sync_config: None,
                block_relay: None,
                metrics: protocols.metrics,
                gap_sync_body_policy: None,
            })?;
        if config.offchain_worker.enabled {
            self.spawn_offchain_workers(network.clone(), config.role.is_authority())?;
        }
        let cases = CaseIndex::new(self.client.clone(), self.backend.clone());
        self.tasks.spawn_handle().spawn("case-index", None, cases.clone().follow());
        case_index::rpc::methods(cases).and_then(|it| methods.merge(it)).map_err(|it| it.to_string())?;
        let system = System::<_, _, OpaqueBlock>::new(self.client.clone(), self.pool.clone());
        methods
            .merge(SystemApiServer::<H256, AccountId, Nonce>::into_rpc(system))
            .map_err(|it| it.to_string())?;
        let server = sc_service::spawn_tasks(SpawnTasksParams {
            config,
            client: self.client.clone(),
            backend: self.backend.clone(),
            task_manager: &mut self.tasks,
            keystore: self.keystore.clone(),
            transaction_pool: self.pool.clone(),
            rpc_builder: Box::new(move |_| Ok(methods.clone())),
            network: network.clone(),
            system_rpc_tx,
            tx_handler_controller,
            sync_service: sync.clone(),
            telemetry: None,
            tracing_execute_block: None,
        })?;

        let addresses: Vec<_> = server.listen_addresses().iter().filter_map(socket_address).collect();
        if let Err(error) = addresses.iter().try_for_each(|address| crate::no_delay::on_port(address.port()))
        {
            log::warn!("RPC answers may be held back for 40 ms: {error}");
        }
        let url = addresses.first().map(|address| format!("ws://{address}")).unwrap_or_default();
        Ok(Serving { network, sync, url })
    }

    fn spawn_offchain_workers(
        &self,
        network: Arc<dyn NetworkService>,
        is_validator: bool,
    ) -> Result<(), Error> {
        let workers = OffchainWorkers::new(OffchainWorkerOptions {
            runtime_api_provider: self.client.clone(),
            keystore: None,
            offchain_db: self.backend.offchain_storage(),
            transaction_pool: Some(OffchainTransactionPoolFactory::new(self.pool.clone())),
            network_provider: Arc::new(network),
            is_validator,
            enable_http_requests: false,
            custom_extensions: |_| Vec::new(),
        })?;
        let spawner = self.tasks.spawn_handle();
        spawner.spawn(
            "offchain-workers",
            "offchain-worker",
            workers.run(self.client.clone(), spawner.clone()),
        );
        Ok(())
    }
}

/// Compiling the runtime is most of a start, so the result is kept where every node of this user finds it.
/// It is native code, so a live chain's node trusts only its own folder with it.
fn executor(config: &Configuration) -> Executor {
    let caches =
        env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or(env::home_dir().map(|it| it.join(".cache")));
    let is_shared = !crate::safeguards::is_live(&*config.chain_spec);
    let cache = caches
        .filter(|it| is_shared && it.is_absolute())
        .map_or(config.data_path.clone(), |it| it.join("assize"));
    Executor::builder()
        .with_execution_method(config.executor.wasm_method)
        .with_max_runtime_instances(config.executor.max_runtime_instances)
        .with_runtime_cache_size(config.executor.runtime_cache_size)
        .with_cache_path(cache.join("compiled"))
        .build()
}

fn socket_address(address: &Multiaddr) -> Option<std::net::SocketAddr> {
    let mut protocols = address.iter();
    match (protocols.next()?, protocols.next()?) {
        (Protocol::Ip4(ip), Protocol::Tcp(port)) => Some((ip, port).into()),
        (Protocol::Ip6(ip), Protocol::Tcp(port)) => Some((ip, port).into()),
        _ => None,
    }
}
