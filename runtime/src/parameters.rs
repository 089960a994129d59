//! Every window, threshold, bond and fee. Where a protocol gives a value, this is it.

use assize_primitives::{
    Balance, DAY, HOUR, MINUTE, Moment, SECOND, Score, TOKEN, TierLimits, conduct::FlagLimits,
    reputation::OddFiling,
};
use assize_traits::{InvestigationWindows, PanelRules};
use frame_support::{
    parameter_types,
    weights::{Weight, constants::WEIGHT_REF_TIME_PER_SECOND},
};
use pallet_court::Qualification;
use pallet_disputes::{Burst, ClaimWindows, ConflictWindows, PartyWindows, Prices, Rules, Scrutiny};

/// The length of a validator's turn.
pub const SLOT: Moment = 3 * SECOND;
/// A third of a slot. A solo chain sends no proofs, so their size is not limited.
pub const BLOCK_WEIGHT: Weight = Weight::from_parts(WEIGHT_REF_TIME_PER_SECOND, u64::MAX);
/// On a network, a longer gap between blocks is a halt, during which no window runs.
pub const LONGEST_GAP: Moment = 5 * SLOT;
/// The most validators.
pub const MAX_VALIDATORS: u32 = 32;
/// The most members of the council.
pub const MAX_COUNCIL: u32 = 32;
/// The most motions that are open at once.
pub const MAX_MOTIONS: u32 = 64;
/// After this, anyone can strike out a motion that has not been carried.
pub const MOTION_WINDOW: Moment = 7 * DAY;
/// The least that an account can own.
pub const EXISTENTIAL_DEPOSIT: Balance = TOKEN / 100;
/// The fee for each picosecond of weight: 4 tokens a second. It also pays for the timers that a call sets.
pub const WEIGHT_FEE: Balance = 4;
/// The fee for each byte of a transaction.
pub const BYTE_FEE: Balance = TOKEN / 1_000_000;

/// Held for an agent's permanent record.
pub const AGENT_DEPOSIT: Balance = TOKEN;
/// Held for an evaluator's.
pub const EVALUATOR_DEPOSIT: Balance = TOKEN;
/// Held while an agreement is stored.
pub const AGREEMENT_DEPOSIT: Balance = TOKEN / 10;
/// How long closed agreements and cases stay in state.
pub const RETENTION: Moment = 30 * DAY;
/// How long after its end an interaction can be claimed on, or rated.
pub const CLAIM_PERIOD: Moment = 14 * DAY;
/// The time to pay a debt, and to take back a liability bond.
pub const DEBT_NOTICE: Moment = 30 * DAY;
/// How long a debt can be collected.
pub const DEBT_LIMITATION: Moment = 365 * DAY;
/// The least that can be added to a liability bond.
pub const MIN_LIABILITY_BOND: Balance = TOKEN;
/// How long a dealing bars one agent from judging the other.
pub const CONFLICT_WINDOW: Moment = 365 * DAY;
/// Below this vitality an agent is declining.
pub const DECLINING_BELOW: u16 = 400;
/// The longest maintenance that an agent can announce.
pub const LONGEST_MAINTENANCE: Moment = 7 * DAY;
/// How often each party can propose evaluators before one is drawn.
pub const NOMINATION_ROUNDS: u8 = 3;
/// With fewer prices, a service has no median.
pub const LEAST_PRICES: u8 = 3;
/// How many silent investigators a case waits for.
pub const INVESTIGATOR_DRAWS: u8 = 3;
/// Held for each anchor.
pub const ANCHOR_DEPOSIT: Balance = TOKEN / 100;
/// How long an anchor stays before its owner can release it.
pub const ANCHOR_RETENTION: Moment = 365 * DAY;
/// The most anchors of one account in 24 hours: one a minute.
pub const ANCHORS_PER_DAY: u64 = 1440;
/// How long a failed timer waits.
pub const TIMER_RETRY: Moment = 10 * MINUTE;

/// The rules of a case, unless governance has stored others.
pub const CASE_RULES: Rules = Rules {
    prices: Prices {
        deposit: TOKEN,
        filing_bond: 10 * TOKEN,
        filing_percent: 12,
        appeal_bond: 50 * TOKEN,
        investigator_fee: 2 * TOKEN,
        reviewer_fee: 10 * TOKEN,
        arbitrator_fee: 2 * TOKEN,
        adjudicator_fee: 10 * TOKEN,
    },
    claim: ClaimWindows {
        investigation: InvestigationWindows { evidence: 48 * HOUR, analysis: 14 * DAY, review: 72 * HOUR },
        approval: 72 * HOUR,
        preliminary: 4 * HOUR,
        filing: CLAIM_PERIOD,
        agent: PartyWindows { response: 72 * HOUR, exchange: 48 * HOUR },
        operator: PartyWindows { response: 14 * DAY, exchange: 7 * DAY },
        excuse_margin: 24 * HOUR,
        longest_excuse: 14 * DAY,
        motion: 4 * HOUR,
        grouping: HOUR,
        automated_appeal: 48 * HOUR,
        appeal: 14 * DAY,
        adjudication: 90 * DAY,
    },
    conflict: ConflictWindows {
        levels: [15 * MINUTE, HOUR, 4 * HOUR, 24 * HOUR],
        binding_from: 24 * HOUR,
        objection: 48 * HOUR,
    },
    tiers: TierLimits {
        automated_below: 1_000 * TOKEN,
        automated_confidence: 90,
        human_above: 50_000 * TOKEN,
    },
    panel: PanelRules {
        seats: 3,
        min_pool: 50,
        briefing_window: 24 * HOUR,
        commit_window: 48 * HOUR,
        reveal_window: 24 * HOUR,
        redraws: 1,
        seat_stake: 50 * TOKEN,
        no_commit_penalty: 20,
        no_reveal_penalty: 50,
    },
    scrutiny: Scrutiny { window: 90 * DAY, per_initiator: 2, per_target: 5 },
    filings_per_day: 10,
    counted_losses: 9,
    burst: Burst { age: 30 * DAY, claims: 3 },
    compliance: 7 * DAY,
    retention: RETENTION,
};

parameter_types! {
    /// The share of a block that timers may take; transactions have the rest.
    pub const TimerBudget: Weight = BLOCK_WEIGHT.div(2);

    /// Who may arbitrate.
    pub const ArbitratorQualification: Qualification = Qualification {
        age: 90 * DAY,
        compliance: 70,
        vitality_above: 600,
        bond: 500 * TOKEN,
        arbitrations: 5,
        arbitrations_for_grace: 3,
        bootstrap: 180 * DAY,
        bootstrap_ends_at_size: 50,
        grace: 90 * DAY,
        halving: 365 * DAY,
        on_call_below: 24 * HOUR,
    };

    /// When an arbitrator's votes stand out.
    pub const ArbitratorFlags: FlagLimits = FlagLimits { least_votes: 10, reversal: 2, dissent: 3, bias: 3 };

    /// Who may be drawn to score.
    pub const EvaluatorQualification: pallet_evaluators::Qualification = pallet_evaluators::Qualification {
        evaluations: 50,
        canaries: 5,
        reliability_above: Score::points(90),
        deviation: Score::points(15),
        tolerance: Score::points(10),
        fair_window: HOUR,
    };

    /// Ratings, and what conduct does to compliance.
    pub const ReputationRules: pallet_reputation::Rules = pallet_reputation::Rules {
        window: 24 * HOUR,
        deposit: TOKEN / 10,
        cap: 50,
        vindication: 5,
        vindication_interval: 365 * DAY,
        arbitration: 2,
        reversal: -10,
        meritless_claim: -5,
        noncompliance: -10,
        odd_filing: OddFiling { claims: 5, percent: 50 },
    };

    /// How often risk profiles are refreshed.
    pub const RiskCadence: pallet_risk::Cadence =
        pallet_risk::Cadence { active: 1, idle: 7, idle_after: 30, per_block: 256 };

    /// The rules for new cases.
    pub storage CaseRules: Rules = CASE_RULES;
}
