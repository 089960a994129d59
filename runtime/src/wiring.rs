//! Which pallet provides each service that another asks for.

use crate::{parameters::*, *};
use assize_traits::{OnDeadline, Timer};
use frame_support::{
    dispatch::DispatchResultWithPostInfo,
    traits::{ConstU8, ConstU16, ConstU64, ConstU128, Get},
    weights::Weight,
};
use sp_consensus_aura::sr25519::AuthorityId;
use sp_core::sr25519;

type Root = frame_system::EnsureRoot<AccountId>;
type Registrar = governance::EnsureRegistrar<Runtime>;

/// Hands each timer to the pallet that set it.
pub struct TimerOwners;

impl OnDeadline for TimerOwners {
    fn weight(timer: Timer) -> Weight {
        match timer {
            Timer::Agreement(agreement) => Agreements::deadline_weight(agreement),
            Timer::Receipt(_) => Agreements::receipt_weight(),
            Timer::Evaluation(agreement) => Evaluators::deadline_weight(agreement),
            Timer::Investigation(case) => Investigations::deadline_weight(case),
            Timer::Panel(panel) => Court::deadline_weight(panel),
            Timer::Case(case) => Disputes::deadline_weight(case),
            Timer::Rating(_) => Reputation::deadline_weight(),
            Timer::Debt(_) | Timer::Unbonding(_) => Liabilities::deadline_weight(),
        }
    }

    fn on_deadline(timer: Timer) -> DispatchResultWithPostInfo {
        match timer {
            Timer::Agreement(agreement) => Ok(Agreements::on_deadline(agreement)?.into()),
            Timer::Evaluation(agreement) => Ok(Evaluators::on_deadline(agreement)?.into()),
            Timer::Investigation(case) => Investigations::on_deadline(case),
            Timer::Panel(panel) => Court::on_deadline(panel),
            Timer::Receipt(receipt) => Ok(Agreements::on_receipt_deadline(receipt)?.into()),
            Timer::Rating(interaction) => Ok(Reputation::on_deadline(interaction)?.into()),
            Timer::Debt(debt) => Ok(Liabilities::on_due(debt)?.into()),
            Timer::Unbonding(notice) => Ok(Liabilities::on_notice(notice)?.into()),
            Timer::Case(case) => Ok(Disputes::on_deadline(case)?.into()),
        }
    }
}

/// The current slot, and the validator whose turn it is.
pub struct SlotAuthor;

impl Get<Option<(u64, sr25519::Public)>> for SlotAuthor {
    fn get() -> Option<(u64, sr25519::Public)> {
        let slot = *pallet_aura::CurrentSlot::<Runtime>::get();
        Some((slot, author_of(slot, &pallet_aura::Authorities::<Runtime>::get())?))
    }
}

/// The validator whose turn `slot` is.
pub fn author_of(slot: u64, validators: &[AuthorityId]) -> Option<sr25519::Public> {
    let turn = slot.checked_rem(validators.len() as u64)?;
    Some(validators.get(turn as usize)?.clone().into())
}

impl deadlines::Config for Runtime {
    type Clock = Timestamp;
    type OnDeadline = TimerOwners;
    type Budget = TimerBudget;
    type RetryDelay = ConstU64<TIMER_RETRY>;
    type WeightInfo = deadlines::weights::SubstrateWeight<Runtime>;
}

impl beacon::Config for Runtime {
    type Author = SlotAuthor;
    type WeightInfo = beacon::weights::SubstrateWeight<Runtime>;
}

impl escrow::Config for Runtime {
    type RuntimeHoldReason = RuntimeHoldReason;
    type Currency = Balances;
}

impl agents::Config for Runtime {
    type Deadlines = Deadlines;
    type Escrow = Escrow;
    type Registrar = Registrar;
    type Deposit = ConstU128<AGENT_DEPOSIT>;
    type ConflictWindow = ConstU64<CONFLICT_WINDOW>;
    type DecliningBelow = ConstU16<DECLINING_BELOW>;
    type LongestMaintenance = ConstU64<LONGEST_MAINTENANCE>;
    type WeightInfo = agents::weights::SubstrateWeight<Runtime>;
}

impl risk::Config for Runtime {
    type Deadlines = Deadlines;
    type Agents = Agents;
    type Cadence = RiskCadence;
    type WeightInfo = risk::weights::SubstrateWeight<Runtime>;
}

impl reputation::Config for Runtime {
    type Deadlines = Deadlines;
    type Escrow = Escrow;
    type Agents = Agents;
    type Risk = Risk;
    type Interactions = Agreements;
    type Rules = ReputationRules;
    type WeightInfo = reputation::weights::SubstrateWeight<Runtime>;
}

impl liabilities::Config for Runtime {
    type Deadlines = Deadlines;
    type Escrow = Escrow;
    type Reputation = Reputation;
    type Notice = ConstU64<DEBT_NOTICE>;
    type Limitation = ConstU64<DEBT_LIMITATION>;
    type MinBond = ConstU128<MIN_LIABILITY_BOND>;
    type WeightInfo = liabilities::weights::SubstrateWeight<Runtime>;
}

impl jurisprudence::Config for Runtime {
    type WeightInfo = jurisprudence::weights::SubstrateWeight<Runtime>;
}

impl anchors::Config for Runtime {
    type Deadlines = Deadlines;
    type Escrow = Escrow;
    type Deposit = ConstU128<ANCHOR_DEPOSIT>;
    type Retention = ConstU64<ANCHOR_RETENTION>;
    type PerDay = ConstU64<ANCHORS_PER_DAY>;
    type WeightInfo = anchors::weights::SubstrateWeight<Runtime>;
}

impl investigations::Config for Runtime {
    type Deadlines = Deadlines;
    type Randomness = Beacon;
    type Agents = Agents;
    type OnFinding = Disputes;
    type Governance = Root;
    type MaxDraws = ConstU8<INVESTIGATOR_DRAWS>;
    type WeightInfo = investigations::weights::SubstrateWeight<Runtime>;
}

impl court::Config for Runtime {
    type Deadlines = Deadlines;
    type Randomness = Beacon;
    type Escrow = Escrow;
    type Agents = Agents;
    type Reputation = Reputation;
    type OnVerdict = Disputes;
    type Qualification = ArbitratorQualification;
    type FlagLimits = ArbitratorFlags;
    type WeightInfo = court::weights::SubstrateWeight<Runtime>;
}

impl evaluators::Config for Runtime {
    type Deadlines = Deadlines;
    type Randomness = Beacon;
    type Escrow = Escrow;
    type Agents = Agents;
    type OnAppraisal = Agreements;
    type Registrar = Registrar;
    type Qualification = EvaluatorQualification;
    type Deposit = ConstU128<EVALUATOR_DEPOSIT>;
    type WeightInfo = evaluators::weights::SubstrateWeight<Runtime>;
}

impl agreements::Config for Runtime {
    type Evaluators = Evaluators;
    type Docket = Disputes;
    type Randomness = Beacon;
    type Deadlines = Deadlines;
    type Escrow = Escrow;
    type Agents = Agents;
    type Risk = Risk;
    type Reputation = Reputation;
    type ClaimPeriod = ConstU64<CLAIM_PERIOD>;
    type Deposit = ConstU128<AGREEMENT_DEPOSIT>;
    type Retention = ConstU64<RETENTION>;
    type NominationRounds = ConstU8<NOMINATION_ROUNDS>;
    type LeastPrices = ConstU8<LEAST_PRICES>;
    type WeightInfo = agreements::weights::SubstrateWeight<Runtime>;
}

impl disputes::Config for Runtime {
    type Deadlines = Deadlines;
    type Escrow = Escrow;
    type Agents = Agents;
    type Randomness = Beacon;
    type Liabilities = Liabilities;
    type Reputation = Reputation;
    type Interactions = Agreements;
    type Investigations = Investigations;
    type Court = Court;
    type Jurisprudence = Jurisprudence;
    type Risk = Risk;
    type Governance = Root;
    type Rules = CaseRules;
    type WeightInfo = disputes::weights::SubstrateWeight<Runtime>;
}

#[cfg(test)]
mod tests {
    use super::*;
    use assize_primitives::MAX_EVALUATORS;
    use frame_support::{
        storage::storage_prefix,
        traits::{PalletsInfoAccess, STORAGE_VERSION_STORAGE_KEY_POSTFIX},
    };
    use sp_runtime::BuildStorage;

    // A timer that outweighs the budget would never fire, and nor would any behind it. A panel's and a
    // case's are sums of parts, so their benchmarks check them.
    #[test]
    fn the_heaviest_timer_fits_a_block() {
        use {agreements::WeightInfo as _, evaluators::WeightInfo as _};
        type OfAgreements = <Runtime as agreements::Config>::WeightInfo;
        type OfEvaluators = <Runtime as evaluators::Config>::WeightInfo;
        for weight in [
            OfAgreements::on_expiry(),
            OfAgreements::on_refund(),
            OfAgreements::on_payout(),
            OfAgreements::on_filing(),
            OfAgreements::on_deletion(agreements::MAX_CASES),
            OfEvaluators::on_draw(MAX_EVALUATORS),
            OfEvaluators::on_silence(MAX_EVALUATORS),
            OfEvaluators::on_grade(MAX_EVALUATORS),
            OfEvaluators::on_no_grade(MAX_EVALUATORS / 2),
            Agreements::receipt_weight(),
            Reputation::deadline_weight(),
            Liabilities::deadline_weight(),
        ] {
            assert!((weight + Deadlines::weight_per_timer()).all_lte(TimerBudget::get()), "{weight}");
        }
    }

    // Genesis stores 0 for a pallet that declares none, as some of the SDK's do.
    #[test]
    fn genesis_stores_a_version_for_every_pallet() {
        let genesis = RuntimeGenesisConfig::default().build_storage().unwrap().top;
        let is_unversioned = |name: &&str| {
            genesis[&storage_prefix(name.as_bytes(), STORAGE_VERSION_STORAGE_KEY_POSTFIX)[..]] == [0, 0]
        };
        let names = AllPalletsWithSystem::infos().into_iter().map(|pallet| pallet.name);
        assert_eq!(
            Vec::from_iter(names.filter(is_unversioned)),
            ["System", "Timestamp", "Aura", "TransactionPayment", "Sudo"]
        );
    }
}
