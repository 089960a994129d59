//! A node of a network: Aura authors its blocks, and GRANDPA finalizes them.

use crate::{
    safeguards,
    service::{Parts, Peering, Protocols},
    vrf::Vrf,
};
use assize_runtime::{
    OpaqueBlock,
    parameters::{LONGEST_GAP, SLOT},
};
use futures::future::ready;
use jsonrpsee::RpcModule;
use sc_consensus::LongestChain;
use sc_consensus_aura::{ImportQueueParams, SlotDuration, SlotProportion, StartAuraParams};
use sc_consensus_grandpa as grandpa;
use sc_consensus_slots::BackoffAuthoringBlocksStrategy;
use sc_service::{Configuration, Error, TaskManager};
use sc_transaction_pool_api::OffchainTransactionPoolFactory;
use sp_consensus_aura::{Slot, inherents::InherentDataProvider as SlotProvider, sr25519::AuthorityPair};
use sp_timestamp::InherentDataProvider as TimeProvider;
use std::time::Duration;

const SLOT_DURATION: SlotDuration = SlotDuration::from_millis(SLOT);
/// A round of votes takes a few of these, and so ends well within a slot.
const GOSSIP: Duration = Duration::from_millis(250);
/// The blocks between two stored proofs of finality.
const JUSTIFICATION_PERIOD: u32 = 512;
/// With more blocks than this unfinalized, finality has stalled.
const MOST_UNFINALIZED: u32 = 8;

pub fn start(config: Configuration) -> Result<TaskManager, Error> {
    let mut parts = Parts::open(&config)?;
    safeguards::check_keys(&config, &parts.keystore)?;
    let (client, longest) = (parts.client.clone(), LongestChain::new(parts.backend.clone()));
    let (block_import, link) =
        grandpa::block_import(client.clone(), JUSTIFICATION_PERIOD, &client, longest.clone(), None)?;
    let import_queue = sc_consensus_aura::import_queue::<AuthorityPair, _, _, _, _, _>(ImportQueueParams {
        client: client.clone(),
        block_import: block_import.clone(),
        justification_import: Some(Box::new(block_import.clone())),
        // The runtime checks the VRF, so an importer needs only the time.
        create_inherent_data_providers: |_, ()| ready(Ok(now())),
        check_for_equivocation: Default::default(),
        compatibility_mode: Default::default(),
        spawner: &parts.tasks.spawn_essential_handle(),
        registry: config.prometheus_registry(),
        telemetry: None,
    })?;

    let mut protocols = Protocols::new(&config);
    let protocol_name =
        grandpa::protocol_standard_name(&client.chain_info().genesis_hash, &config.chain_spec);
    let (votes, notification_service) = grandpa::grandpa_peers_set_config::<OpaqueBlock, Peering>(
        protocol_name.clone(),
        protocols.metrics.clone(),
        protocols.config.peer_store_handle(),
    );
    protocols.config.add_notification_protocol(votes);

    let (role, proposer_factory) = (config.role, parts.proposer(&config));
    let (name, prometheus_registry) =
        (config.network.node_name.clone(), config.prometheus_registry().cloned());
    let serving = parts.serve(config, protocols, import_queue, RpcModule::new(()))?;
    let (keystore, tasks) = (parts.keystore, parts.tasks.spawn_essential_handle());

    let voter = grandpa::run_grandpa_voter(grandpa::GrandpaParams {
        link,
        notification_service,
        prometheus_registry,
        config: grandpa::Config {
            name: Some(name),
            protocol_name,
            local_role: role,
            keystore: role.is_authority().then(|| keystore.clone()),
            gossip_duration: GOSSIP,
            justification_generation_period: JUSTIFICATION_PERIOD,
            observer_enabled: false,
            telemetry: None,
        },
        // Votes for the best block. The SDK's rule stays two behind, which would triple the time of every step.
        voting_rule: (),
        network: serving.network.clone(),
        sync: serving.sync.clone(),
        shared_voter_state: grandpa::SharedVoterState::empty(),
        offchain_tx_pool_factory: OffchainTransactionPoolFactory::new(parts.pool),
        telemetry: None,
    })?;
    tasks.spawn_blocking("grandpa", None, voter);

    if role.is_authority() {
        let author =
            sc_consensus_aura::start_aura::<AuthorityPair, _, _, _, _, _, _, _, _, _, _>(StartAuraParams {
                block_import,
                proposer_factory,
                client: client.clone(),
                keystore: keystore.clone(),
                select_chain: longest,
                slot_duration: SLOT_DURATION,
                create_inherent_data_providers: move |parent, ()| {
                    let (slot, time) = now();
                    let vrf =
                        Vrf { client: client.clone(), keystore: keystore.clone(), parent, slot: **slot };
                    ready(Ok((slot, time, vrf)))
                },
                // The other half is for the next author to import the block.
                block_proposal_slot_portion: SlotProportion::new(0.5),
                max_block_proposal_slot_portion: Some(SlotProportion::new(0.75)),
                backoff_authoring_blocks: Some(StopTheClock),
                force_authoring: false,
                sync_oracle: serving.sync.clone(),
                justification_sync_link: serving.sync,
                compatibility_mode: Default::default(),
                telemetry: None,
            })?;
        tasks.spawn_blocking("aura", None, author);
    }
    parts.tasks.spawn_handle().spawn("ready", None, async move {
        // Whoever starts the next node will ask for this one's address.
        while serving.network.listen_addresses().is_empty() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        println!("{}", serving.url);
    });
    Ok(parts.tasks)
}

fn now() -> (SlotProvider, TimeProvider) {
    let time = TimeProvider::from_system_time();
    (SlotProvider::from_timestamp_and_slot_duration(*time, SLOT_DURATION), time)
}

/// Clients act only on finalized blocks, so no window may run while finality is stalled. Authors then leave
/// gaps that the protocol's clock takes for halts. They cannot stop altogether, or two forks could stay level.
struct StopTheClock;

impl BackoffAuthoringBlocksStrategy<u32> for StopTheClock {
    fn should_backoff(&self, best: u32, best_slot: Slot, finalized: u32, slot: Slot, _: &str) -> bool {
        // One slot more, since a timestamp can lie anywhere in its slot.
        best.saturating_sub(finalized) > MOST_UNFINALIZED && *slot <= *best_slot + LONGEST_GAP / SLOT + 1
    }
}
