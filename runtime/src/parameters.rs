//! Every window, threshold, bond and fee. Where a protocol gives a value, this is it.

use assize_primitives::{Balance, DAY, HOUR, MINUTE, Moment, SECOND, TOKEN};
use assize_traits::{InvestigationWindows, PanelRules};
use frame_support::{
    parameter_types,
    weights::{Weight, constants::WEIGHT_REF_TIME_PER_SECOND},
};
use pallet_court::Qualification;
use pallet_disputes::{Prices, Rules};

/// The length of a validator's turn.
pub const SLOT: Moment = 3 * SECOND;
/// A third of a slot. A solo chain sends no proofs, so their size is not limited.
pub const BLOCK_WEIGHT: Weight = Weight::from_parts(WEIGHT_REF_TIME_PER_SECOND, u64::MAX);
/// The least that an account can own.
pub const EXISTENTIAL_DEPOSIT: Balance = TOKEN / 100;
/// The fee for each byte of a transaction.
pub const BYTE_FEE: Balance = TOKEN / 1_000_000;

/// Held for an agent's permanent record.
pub const AGENT_DEPOSIT: Balance = TOKEN;
/// Held while an agreement is stored.
pub const AGREEMENT_DEPOSIT: Balance = TOKEN / 10;
/// How long closed agreements and cases stay in state.
pub const RETENTION: Moment = 30 * DAY;
/// How long a dealing bars one agent from judging the other.
pub const CONFLICT_WINDOW: Moment = 365 * DAY;
/// How many silent investigators a case waits for.
pub const INVESTIGATOR_DRAWS: u8 = 3;
/// How long a failed timer waits.
pub const TIMER_RETRY: Moment = 10 * MINUTE;

parameter_types! {
    /// The share of a block that timers may take; transactions have the rest.
    pub const TimerBudget: Weight = BLOCK_WEIGHT.div(4);

    /// Who may arbitrate.
    pub const ArbitratorQualification: Qualification = Qualification { age: 90 * DAY, compliance: 70, bond: 500 * TOKEN };

    /// The rules for new cases.
    pub const CaseRules: Rules = Rules {
        prices: Prices {
            deposit: TOKEN,
            filing_bond: 10 * TOKEN,
            appeal_bond: 50 * TOKEN,
            investigator_fee: 2 * TOKEN,
            arbitrator_fee: 2 * TOKEN,
            adjudicator_fee: 10 * TOKEN,
        },
        investigation: InvestigationWindows { evidence: 48 * HOUR, analysis: 14 * DAY },
        claim_window: 14 * DAY,
        response_window: 72 * HOUR,
        panel: PanelRules {
            seats: 3,
            min_pool: 50,
            commit_window: 48 * HOUR,
            reveal_window: 24 * HOUR,
            seat_stake: 50 * TOKEN,
            no_commit_penalty: 20,
            no_reveal_penalty: 50,
        },
        panel_limit: 50_000 * TOKEN,
        appeal_window: 14 * DAY,
        adjudication_window: 90 * DAY,
        retention: RETENTION,
    };
}
