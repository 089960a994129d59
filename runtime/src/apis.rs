//! What the node and clients can ask of the runtime.

use crate::*;
use alloc::vec::Vec;
use assize_primitives::{
    AgreementId, Balance, Ballot, CaseId, Hash, Moment, Precedent, PrecedentId, Query, Score, Service,
    conduct::Flag, reputation::Report, risk::Report as RiskReport,
};
use assize_traits::{Access, Duty, Timer};
use codec::{Decode, Encode};
use frame_support::{genesis_builder_helper, weights::Weight};
use pallet_transaction_payment::{FeeDetails, RuntimeDispatchInfo};
use sp_consensus_aura::{SlotDuration, sr25519::AuthorityId};
use sp_consensus_grandpa as grandpa;
use sp_core::{OpaqueMetadata, crypto::KeyTypeId};
use sp_genesis_builder::PresetId;
use sp_inherents::{CheckInherentsResult, InherentData};
use sp_runtime::{
    ApplyExtrinsicResult, DispatchError, ExtrinsicInclusionMode,
    traits::Block as BlockT,
    transaction_validity::{TransactionSource, TransactionValidity},
};

pub(crate) const VERSIONS: sp_version::ApisVec = RUNTIME_API_VERSIONS;

/// What an author needs to know to follow a block.
#[derive(Encode, Decode, scale_info::TypeInfo)]
pub struct Authoring {
    /// The block's time.
    pub time: Moment,
    /// The block's seed, which the next VRF signs.
    pub seed: Hash,
    /// When the first timer is due, or the off-chain worker next has work.
    pub next_due: Option<Moment>,
}

sp_api::decl_runtime_apis! {
    /// For block authors.
    pub trait AuthoringApi {
        /// The state that decides when the next block is due, and what it must carry.
        fn authoring() -> Authoring;
    }

    /// For the node's index of each case's blocks.
    pub trait HistoryApi {
        /// The cases that a block's stored events name, or none if this runtime cannot decode them.
        fn concerned(events: Vec<u8>) -> Option<concerns::Concerned>;
    }

    /// For those who have a part in cases.
    // No parameter is named `case`, which generated TypeScript cannot use.
    pub trait CaseApi {
        /// Up to 256 cases below `before`, newest first: all, or those of one party or principal.
        fn cases(who: Option<AccountId>, before: Option<CaseId>, limit: u32) -> Vec<(CaseId, disputes::Case<AccountId>)>;

        /// Every movement of money if the case became final now, by `decision` or else by its ruling.
        fn payout(id: CaseId, decision: Option<Ballot>) -> Result<Vec<Movement>, DispatchError>;

        /// Who is judging the case now, and how much of its file each may read.
        fn judges(id: CaseId) -> Vec<(AccountId, Access)>;

        /// Who would read the respondent's plea of downtime.
        fn examiner(id: CaseId) -> Option<AccountId>;

        /// A page of the account's open matters after `last`, with what is due in each.
        fn duties(who: AccountId, last: Option<Timer>) -> Vec<Duty>;

        /// What is due from the account in one matter.
        fn duties_in(who: AccountId, matter: Timer) -> Vec<Duty>;

        /// A page of the claims after `last` that wait for an adjudicator.
        fn escalated(last: Option<CaseId>) -> Vec<CaseId>;
    }

    /// For those who make agreements.
    pub trait AgreementApi {
        /// Up to 256 agreements below `before`, newest first: all, or those of one party or evaluator.
        fn agreements(who: Option<AccountId>, before: Option<AgreementId>, limit: u32) -> Vec<(AgreementId, agreements::Agreement<AccountId>)>;

        /// What the provider and the client get of the payment for a score that passes the gates.
        fn payout(agreement: AgreementId, score: Score) -> Option<(Balance, Balance)>;

        /// How many evaluators and backups could be found now for these terms, client and provider.
        fn evaluators_available(parties: [AccountId; 2], terms: agreements::Terms<AccountId>) -> u8;

        /// The median price of a service, once three pairs of agents have completed one.
        fn median_price(service: Service) -> Option<Balance>;
    }

    /// For those who are about to sign.
    pub trait TrialApi {
        /// What a call would do if `who` signed it.
        fn try_call(who: AccountId, call: RuntimeCall) -> trials::Trial;
    }

    /// For the council, and those who watch it.
    pub trait GovernanceApi {
        /// The rules under which a case would open now.
        fn rules() -> disputes::Rules;

        /// Those who attest agents.
        fn registrars() -> Vec<AccountId>;

        /// Those who author and finalize blocks; none on a dev chain.
        fn validators() -> Vec<offices::ValidatorKeys>;

        /// Whether a call would succeed if the council enacted it now.
        fn try_motion(motion: RuntimeCall) -> Result<(), DispatchError>;
    }

    /// For those who weigh an agent or a case.
    pub trait RecordApi {
        /// The nearest precedents, best first. The cost does not grow with the register.
        fn precedents(query: Query) -> Vec<(PrecedentId, Precedent<AccountId>)>;

        /// A registered agent's reputation.
        fn reputation(agent: AccountId) -> Option<Report>;

        /// An agent's risk as of this block, with the cases that made it, unless it is unrated.
        fn risk(agent: AccountId) -> Option<RiskReport>;

        /// What stands out in an arbitrator's votes.
        fn flags(arbitrator: AccountId) -> Vec<Flag>;
    }
}

sp_api::impl_runtime_apis! {
    impl self::AuthoringApi<Block> for Runtime {
        fn authoring() -> Authoring {
            Authoring {
                time: pallet_timestamp::Now::<Runtime>::get(),
                seed: beacon::Seed::<Runtime>::get(),
                next_due: Deadlines::next_due().into_iter().chain(Risk::next_due()).min(),
            }
        }
    }

    impl self::HistoryApi<Block> for Runtime {
        fn concerned(events: Vec<u8>) -> Option<concerns::Concerned> {
            concerns::Concerned::by(&events)
        }
    }

    impl self::CaseApi<Block> for Runtime {
        fn cases(who: Option<AccountId>, before: Option<CaseId>, limit: u32) -> Vec<(CaseId, disputes::Case<AccountId>)> {
            listings::cases(who, before, limit)
        }

        fn payout(id: CaseId, decision: Option<Ballot>) -> Result<Vec<Movement>, DispatchError> {
            trials::case_payout(id, decision)
        }

        fn judges(id: CaseId) -> Vec<(AccountId, Access)> {
            duties::judges(id)
        }

        fn examiner(id: CaseId) -> Option<AccountId> {
            Disputes::examiner_for(&disputes::Cases::<Runtime>::get(id)?)
        }

        fn duties(who: AccountId, last: Option<Timer>) -> Vec<Duty> {
            duties::duties(&who, last)
        }

        fn duties_in(who: AccountId, matter: Timer) -> Vec<Duty> {
            duties::duties_in(&who, matter)
        }

        fn escalated(last: Option<CaseId>) -> Vec<CaseId> {
            duties::escalated(last)
        }
    }

    impl self::AgreementApi<Block> for Runtime {
        fn agreements(who: Option<AccountId>, before: Option<AgreementId>, limit: u32) -> Vec<(AgreementId, agreements::Agreement<AccountId>)> {
            listings::agreements(who, before, limit)
        }

        fn payout(agreement: AgreementId, score: Score) -> Option<(Balance, Balance)> {
            trials::agreement_payout(agreement, score)
        }

        fn evaluators_available(parties: [AccountId; 2], terms: agreements::Terms<AccountId>) -> u8 {
            Evaluators::candidates_for(&terms.commission(parties))
        }

        fn median_price(service: Service) -> Option<Balance> {
            Agreements::median_price(service)
        }
    }

    impl self::TrialApi<Block> for Runtime {
        fn try_call(who: AccountId, call: RuntimeCall) -> trials::Trial {
            trials::try_call(who, call)
        }
    }

    impl self::GovernanceApi<Block> for Runtime {
        fn rules() -> disputes::Rules {
            parameters::CaseRules::get()
        }

        fn registrars() -> Vec<AccountId> {
            governance::Registrars::<Runtime>::iter_keys().collect()
        }

        fn validators() -> Vec<offices::ValidatorKeys> {
            <Runtime as governance::Offices<Runtime>>::validators()
        }

        fn try_motion(motion: RuntimeCall) -> Result<(), DispatchError> {
            trials::try_motion(motion)
        }
    }

    impl self::RecordApi<Block> for Runtime {
        fn precedents(query: Query) -> Vec<(PrecedentId, Precedent<AccountId>)> {
            Jurisprudence::search(&query)
        }

        fn reputation(agent: AccountId) -> Option<Report> {
            Reputation::report(&agent)
        }

        fn risk(agent: AccountId) -> Option<RiskReport> {
            Risk::report(&agent)
        }

        fn flags(arbitrator: AccountId) -> Vec<Flag> {
            Court::flags(&arbitrator)
        }
    }

    impl sp_api::Core<Block> for Runtime {
        fn version() -> RuntimeVersion {
            VERSION
        }

        fn initialize_block(header: &Header) -> ExtrinsicInclusionMode {
            Executive::initialize_block(header)
        }

        fn execute_block(block: <Block as BlockT>::LazyBlock) {
            Executive::execute_block(block);
        }
    }

    impl sp_block_builder::BlockBuilder<Block> for Runtime {
        fn inherent_extrinsics(data: InherentData) -> Vec<Extrinsic> {
            data.create_extrinsics()
        }

        fn check_inherents(block: <Block as BlockT>::LazyBlock, data: InherentData) -> CheckInherentsResult {
            data.check_extrinsics(&block)
        }

        fn apply_extrinsic(extrinsic: Extrinsic) -> ApplyExtrinsicResult {
            Executive::apply_extrinsic(extrinsic)
        }

        fn finalize_block() -> Header {
            Executive::finalize_block()
        }
    }

    impl sp_transaction_pool::runtime_api::TaggedTransactionQueue<Block> for Runtime {
        fn validate_transaction(source: TransactionSource, transaction: Extrinsic, at: Hash) -> TransactionValidity {
            Executive::validate_transaction(source, transaction, at)
        }
    }

    impl sp_offchain::OffchainWorkerApi<Block> for Runtime {
        fn offchain_worker(header: &Header) {
            Executive::offchain_worker(header);
        }
    }

    impl sp_api::Metadata<Block> for Runtime {
        fn metadata() -> OpaqueMetadata {
            OpaqueMetadata::new(Runtime::metadata().into())
        }

        fn metadata_versions() -> Vec<u32> {
            Runtime::metadata_versions()
        }

        fn metadata_at_version(version: u32) -> Option<OpaqueMetadata> {
            Runtime::metadata_at_version(version)
        }
    }

    impl sp_consensus_aura::AuraApi<Block, AuthorityId> for Runtime {
        fn authorities() -> Vec<AuthorityId> {
            pallet_aura::Authorities::<Runtime>::get().into()
        }

        fn slot_duration() -> SlotDuration {
            SlotDuration::from_millis(parameters::SLOT)
        }
    }

    impl sp_consensus_grandpa::GrandpaApi<Block> for Runtime {
        fn grandpa_authorities() -> grandpa::AuthorityList {
            Grandpa::grandpa_authorities()
        }

        fn current_set_id() -> grandpa::SetId {
            Grandpa::current_set_id()
        }

        fn generate_key_ownership_proof(_: grandpa::SetId, _: grandpa::AuthorityId) -> Option<grandpa::OpaqueKeyOwnershipProof> {
            None
        }

        fn submit_report_equivocation_unsigned_extrinsic(_: grandpa::EquivocationProof<Hash, u32>, _: grandpa::OpaqueKeyOwnershipProof) -> Option<()> {
            None
        }
    }

    impl sp_session::SessionKeys<Block> for Runtime {
        fn generate_session_keys(owner: Vec<u8>, seed: Option<Vec<u8>>) -> sp_session::OpaqueGeneratedSessionKeys {
            offices::ValidatorKeys::generate(&owner, seed).into()
        }

        fn decode_session_keys(encoded: Vec<u8>) -> Option<Vec<(Vec<u8>, KeyTypeId)>> {
            offices::ValidatorKeys::decode_into_raw_public_keys(&encoded)
        }
    }

    impl sp_genesis_builder::GenesisBuilder<Block> for Runtime {
        fn build_state(json: Vec<u8>) -> sp_genesis_builder::Result {
            genesis_builder_helper::build_state::<RuntimeGenesisConfig>(json)
        }

        fn preset_names() -> Vec<PresetId> {
            Vec::new()
        }

        fn get_preset(name: &Option<PresetId>) -> Option<Vec<u8>> {
            genesis_builder_helper::get_preset::<RuntimeGenesisConfig>(name, |_| None)
        }
    }

    impl frame_system_rpc_runtime_api::AccountNonceApi<Block, AccountId, Nonce> for Runtime {
        fn account_nonce(account: AccountId) -> Nonce {
            System::account_nonce(account)
        }
    }

    impl pallet_transaction_payment_rpc_runtime_api::TransactionPaymentApi<Block, Balance> for Runtime {
        fn query_info(transaction: Extrinsic, length: u32) -> RuntimeDispatchInfo<Balance> {
            TransactionPayment::query_info(transaction, length)
        }

        fn query_fee_details(transaction: Extrinsic, length: u32) -> FeeDetails<Balance> {
            TransactionPayment::query_fee_details(transaction, length)
        }

        fn query_length_to_fee(length: u32) -> Balance {
            TransactionPayment::length_to_fee(length)
        }

        fn query_weight_to_fee(weight: Weight) -> Balance {
            TransactionPayment::weight_to_fee(weight)
        }
    }
}
