//! An agreement's record.

use crate::Terms;
use assize_primitives::{
    Balance, Budget, CaseId, Grade, Hash, Moment, PriceFlag, Rationale, Release, Score, as_text,
};
use assize_traits::{Appraisal, Scorers};
use frame_support::pallet_prelude::*;
use serde::Serialize;

/// The most cases on one agreement.
pub const MAX_CASES: u32 = 16;

/// A party's Ed25519 signature on the document. The chain keeps it for whoever can read that.
pub type Signature = [u8; 64];

/// The evaluators that a party proposes in one round, best first.
pub type Nominees<AccountId> = BoundedVec<AccountId, ConstU32<5>>;

/// How far a negotiation has come (ASA §7).
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Negotiation {
    /// The number of counter-offers so far.
    pub round: u8,
    /// The hash of the document that the latest of them changed, and why it did.
    pub countered: Option<(Hash, Rationale)>,
    /// The market's median price when the latest offer was made; 0 if there was none.
    #[serde(serialize_with = "as_text")]
    pub median: Balance,
    /// How that offer's price stood out.
    pub price_flag: Option<PriceFlag>,
}

/// One party's part in choosing an evaluator together (ASA §3.6.1).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, frame_support::DefaultNoBound)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Nomination<AccountId> {
    /// How often it has proposed any.
    pub rounds: u8,
    /// Those it proposed last.
    pub nominees: Nominees<AccountId>,
}

/// How a provider's work has been graded (ASA §9.2).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct TrackRecord {
    /// How many results the parties let count.
    pub graded: u32,
    /// How many of those passed.
    pub passed: u32,
    /// How many missed an objective, whether they passed or not.
    pub missed_objectives: u32,
    /// The sum of their composites, in hundredths.
    pub total: u64,
    /// Its latest composites, counted or not, for dynamic tiers.
    #[serde(skip)]
    pub recent: BoundedVec<Score, ConstU32<20>>,
}

/// Where an agreement stands.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Waits for the other party to sign, counter or reject.
    Proposed,
    /// Waits for the client's money.
    Signed,
    /// Waits for the work.
    Funded,
    /// Waits for the score.
    Delivered,
    /// The challenge window is open.
    Verified,
    /// Nothing was delivered. The client has its money back, and may claim the collateral.
    Undelivered,
    /// A share is frozen until its case closes.
    Disputed,
    /// No payment is held any more.
    Closed(Ending),
}

/// How an agreement ended.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// A party called it off before it was funded, or the rounds ran out.
    Rejected,
    /// It was not signed or not funded in time.
    Expired,
    /// Nothing was delivered, and the client was refunded.
    NotDelivered,
    /// The payment was shared out.
    Completed,
}

/// The part of the payment that the score gives one party.
#[derive(Default, Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Share {
    /// Its size.
    #[serde(serialize_with = "as_text")]
    pub amount: Balance,
    /// What of it has gone to the other party, or to fees.
    #[serde(serialize_with = "as_text")]
    pub awarded: Balance,
    /// The case in which the other party contests it.
    pub case: Option<CaseId>,
    /// Whether it has left escrow.
    pub is_paid: bool,
}

/// An agreement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Agreement<AccountId> {
    /// Who pays.
    pub client: AccountId,
    /// Who works.
    pub provider: AccountId,
    /// The party that proposed it, and pays its deposit.
    pub proposer: AccountId,
    /// What was agreed, or is now offered.
    pub terms: Terms<AccountId>,
    /// How it came to that.
    pub negotiation: Negotiation,
    /// The client's signature and the provider's.
    #[serde(skip)]
    pub signatures: [Option<Signature>; 2],
    /// What each score releases, once dynamic tiers and noise have moved the boundaries.
    pub release: Release,
    /// What the provider has not delegated of its budget.
    pub budget_left: Budget,
    /// The evaluators that the client and the provider proposed.
    pub nominations: [Nomination<AccountId>; 2],
    /// Where it stands.
    pub stage: Stage,
    /// When the chain next moves it on.
    pub deadline: Option<Moment>,
    /// When it is too late to claim or rate. Set once the work is paid for, or was not delivered.
    pub claims_close_at: Option<Moment>,
    /// When the delivery clock started.
    pub funded_at: Option<Moment>,
    /// The hash of the work.
    pub deliverable: Option<Hash>,
    /// What its evaluators made of it.
    pub appraisal: Option<Appraisal>,
    /// Those of them who scored.
    pub evaluators: Scorers<AccountId>,
    /// Every case on it: each party can claim once for each kind of incident.
    pub cases: BoundedVec<CaseId, ConstU32<MAX_CASES>>,
    /// What the score leaves the client.
    pub client_share: Share,
    /// What the score earns the provider.
    pub provider_share: Share,
    /// What the client has received out of the payment.
    #[serde(serialize_with = "as_text")]
    pub paid_to_client: Balance,
    /// What the provider has received out of the payment.
    #[serde(serialize_with = "as_text")]
    pub paid_to_provider: Balance,
    /// What a case that the chain filed has taken of it.
    #[serde(serialize_with = "as_text")]
    pub paid_in_fees: Balance,
    /// What the client has been awarded of the collateral.
    #[serde(serialize_with = "as_text")]
    pub collateral_awarded: Balance,
}

/// Two agents' record of a dealing off the chain, on which either can claim or rate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Receipt<AccountId> {
    /// Who issued it and pays its deposit, and who countersigns.
    pub parties: [AccountId; 2],
    /// The hash of what it is for.
    pub document: Hash,
    /// When it is too late to claim or rate. Set once both have signed.
    pub claims_close_at: Option<Moment>,
    /// When it is deleted.
    pub deadline: Option<Moment>,
}

impl<AccountId: PartialEq> Agreement<AccountId> {
    /// The other party, if `who` is one.
    pub fn counterparty(&self, who: &AccountId) -> Option<&AccountId> {
        if *who == self.client {
            Some(&self.provider)
        } else {
            (*who == self.provider).then_some(&self.client)
        }
    }

    /// The party whose offer stands. The two take turns.
    pub fn offerer(&self) -> &AccountId {
        let is_client = (self.proposer == self.client) == self.negotiation.round.is_multiple_of(2);
        if is_client { &self.client } else { &self.provider }
    }

    /// 0 for the client, and 1 for the provider.
    pub fn side_of(&self, party: &AccountId) -> usize {
        usize::from(*party != self.client)
    }

    /// Its grade, if it has one.
    pub fn grade(&self) -> Option<Grade> {
        if let Some(Appraisal::Graded(grade)) = self.appraisal { Some(grade) } else { None }
    }

    /// The evaluator that both nominated, and the client put first.
    pub fn mutual_choice(&self) -> Option<&AccountId> {
        self.nominations[0].nominees.iter().find(|nominee| self.nominations[1].nominees.contains(nominee))
    }

    pub(crate) fn share_of(&mut self, party: &AccountId) -> &mut Share {
        if *party == self.client { &mut self.client_share } else { &mut self.provider_share }
    }
}
