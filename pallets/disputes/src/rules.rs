//! Everything that governs a case. Each case keeps the rules under which it opened.

use assize_primitives::{Balance, HOUR, Moment, Orders, Severity, TierLimits, as_text, percent_of};
use assize_traits::{InvestigationWindows, PanelRules};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// Deposit, bonds and fees.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Prices {
    /// For storing the case. Always comes back.
    #[serde(serialize_with = "as_text")]
    pub deposit: Balance,
    /// Lost if no claim is filed, it is dismissed, or it is withdrawn after the draw.
    #[serde(serialize_with = "as_text")]
    pub filing_bond: Balance,
    /// Filing raises that bond to this part of the claim, so that a large false claim is no cheap bet.
    pub filing_percent: u8,
    /// For an appeal, or a request for a human. Lost unless that helps.
    #[serde(serialize_with = "as_text")]
    pub appeal_bond: Balance,
    /// For a finding, and any plea or redactions after it. With no investigator, for reading a plea.
    #[serde(serialize_with = "as_text")]
    pub investigator_fee: Balance,
    /// For a signed review.
    #[serde(serialize_with = "as_text")]
    pub reviewer_fee: Balance,
    /// For each ballot.
    #[serde(serialize_with = "as_text")]
    pub arbitrator_fee: Balance,
    /// For a Tier 3 decision.
    #[serde(serialize_with = "as_text")]
    pub adjudicator_fee: Balance,
}

/// A party's time to act (AJP §6.2).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct PartyWindows {
    /// To accept or contest.
    pub response: Moment,
    /// To commit to exhibits, and again to disclose them.
    pub exchange: Moment,
}

/// The windows of a claim.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct ClaimWindows {
    /// Those of its investigation.
    pub investigation: InvestigationWindows,
    /// For a repeated investigation to be approved (AJP §5.7).
    pub approval: Moment,
    /// For a preliminary finding, if the harm is going on (AJP §5.6).
    pub preliminary: Moment,
    /// To file, from the finding.
    pub filing: Moment,
    /// For an agent.
    pub agent: PartyWindows,
    /// For a person.
    pub operator: PartyWindows,
    /// Added to proven downtime, and to maintenance (AJP §6.7).
    pub excuse_margin: Moment,
    /// The most downtime that counts.
    pub longest_excuse: Moment,
    /// For one arbitrator to rule on interim relief or grouping.
    pub motion: Moment,
    /// Reports against one respondent within this share a cause (AJP §8.3).
    pub grouping: Moment,
    /// To take a Tier 1 ruling to a panel.
    pub automated_appeal: Moment,
    /// To appeal a panel's ruling, or reopen a default.
    pub appeal: Moment,
    /// The adjudicator's time.
    pub adjudication: Moment,
}

/// The windows of a conflict (DCP-07 §3.2).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct ConflictWindows {
    /// The time at each level, from critical to low.
    pub levels: [Moment; 4],
    /// With shorter levels, a panel binds only respondents who acknowledged.
    pub binding_from: Moment,
    /// To object to a panel's ruling.
    pub objection: Moment,
}

impl ConflictWindows {
    /// The time at each level.
    pub fn level(&self, severity: Severity) -> Moment {
        self.levels[severity as usize]
    }
}

/// How often one agent's logs are asked for before that needs approval (AJP §5.7).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Scrutiny {
    /// Within what time.
    pub window: Moment,
    /// By one initiator.
    pub per_initiator: u8,
    /// By anyone; at most [`MAX_SCRUTINY`].
    pub per_target: u8,
}

/// How many investigations of one agent are remembered.
pub const MAX_SCRUTINY: u32 = 8;

/// When the judges are warned of a burst of claims by new agents (AJP §9.3).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Burst {
    /// A younger agent is new.
    pub age: Moment,
    /// From this many of their claims in one group.
    pub claims: u32,
}

/// Everything that governs a case.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Rules {
    /// Deposit, bonds and fees.
    pub prices: Prices,
    /// The windows of a claim.
    pub claim: ClaimWindows,
    /// The windows of a conflict.
    pub conflict: ConflictWindows,
    /// Where the tiers meet.
    pub tiers: TierLimits,
    /// How panels work.
    pub panel: PanelRules,
    /// When an investigation needs approval.
    pub scrutiny: Scrutiny,
    /// How many complaints and conflicts one agent can open in 24 hours.
    pub filings_per_day: u8,
    /// Each case that a claimant loses adds one filing bond to its next, up to this many (DCP-07 §10.3).
    pub counted_losses: u8,
    /// When claims by new agents stand out.
    pub burst: Burst,
    /// The time to do what a final ruling orders.
    pub compliance: Moment,
    /// How long a closed case stays in state.
    pub retention: Moment,
}

impl Rules {
    /// What one sitting can cost, an apprentice included.
    pub fn panel_fees(&self) -> Balance {
        self.prices.arbitrator_fee.saturating_mul(Balance::from(self.panel.seats) + 1)
    }

    /// The hours that an order gives if it states none, in a resolution that holds for `lifetime`.
    pub fn usual_hours(&self, lifetime: Option<Moment>) -> u16 {
        let time = self.compliance.min(lifetime.unwrap_or(Moment::MAX));
        time.div_ceil(HOUR).min(Orders::MAX_HOURS.into()) as u16
    }

    /// The filing bond for a claim of `amount`. What is beyond a panel's reach adds nothing.
    pub(crate) fn filing_bond_for(&self, amount: Balance) -> Balance {
        let Prices { filing_bond, filing_percent, .. } = self.prices;
        filing_bond.max(percent_of(amount.min(self.tiers.human_above), filing_percent))
    }

    /// The panel's rules when it has only `time`, a quarter of it to reveal.
    pub(crate) fn hurried_panel(&self, time: Moment) -> PanelRules {
        let reveal_window = time / 4;
        PanelRules {
            briefing_window: 0,
            commit_window: time - reveal_window,
            reveal_window,
            redraws: 0,
            ..self.panel
        }
    }
}
