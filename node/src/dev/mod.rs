//! A dev chain: one validator that seals on demand, and a clock that can be moved.

mod clock;
mod rpc;
mod sealer;

use crate::{
    service::{Parts, Protocols},
    vrf::Vrf,
};
use assize_runtime::{AuthoringApi, parameters::SLOT};
use futures::{channel::mpsc, future::ready};
use sc_consensus_manual_seal::{ManualSealParams, consensus::aura::AuraConsensusDataProvider};
use sc_service::{Configuration, Error, TaskManager};
use sealer::Sealer;
use sp_api::ProvideRuntimeApi;
use std::sync::Arc;

pub fn start(config: Configuration) -> Result<TaskManager, Error> {
    let mut parts = Parts::open(&config)?;
    let import_queue = sc_consensus_manual_seal::import_queue(
        Box::new(parts.client.clone()),
        &parts.tasks.spawn_essential_handle(),
        config.prometheus_registry(),
    );
    let sealer = spawn_engine(&parts, &config)?;
    let (protocols, methods) = (Protocols::new(&config), rpc::methods(sealer.clone())?);
    let url = parts.serve(config, protocols, import_queue, methods)?.url;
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

/// Starts the task that builds a block whenever the returned sealer asks for one.
fn spawn_engine(parts: &Parts, config: &Configuration) -> Result<Arc<Sealer>, Error> {
    let (engine, commands_stream) = mpsc::channel(0);
    let sealer = Sealer::new(parts.client.clone(), parts.pool.clone(), engine)?;
    let (client, keystore, clock) = (parts.client.clone(), parts.keystore.clone(), sealer.clock.clone());
    let sealing = sc_consensus_manual_seal::run_manual_seal(ManualSealParams {
        block_import: client.clone(),
        env: parts.proposer(config),
        client: client.clone(),
        pool: parts.pool.clone(),
        commands_stream,
        select_chain: sc_consensus::LongestChain::new(parts.backend.clone()),
        consensus_data_provider: Some(Box::new(AuraConsensusDataProvider::new(client.clone()))),
        create_inherent_data_providers: move |parent, ()| {
            let providers = client.runtime_api().authoring(parent).map(|last| {
                let time = clock.after(last.time);
                let vrf =
                    Vrf { client: client.clone(), keystore: keystore.clone(), parent, slot: time / SLOT };
                (sp_timestamp::InherentDataProvider::new(time.into()), vrf)
            });
            ready(providers.map_err(Into::into))
        },
    });
    parts.tasks.spawn_essential_handle().spawn_blocking("manual-seal", None, sealing);
    Ok(Arc::new(sealer))
}
