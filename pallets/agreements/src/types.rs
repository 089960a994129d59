//! An agreement's terms and its record.

use assize_primitives::{
    Balance, CaseId, DAY, HOUR, Hash, MINUTE, Moment, ReleaseTiers, Score, Weights, as_text,
};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// How long each stage may last (ASA §8.4).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Windows {
    /// For the other party to sign.
    pub offer: Moment,
    /// For the client to fund.
    pub funding: Moment,
    /// For the provider to deliver.
    pub delivery: Moment,
    /// For the evaluator to score.
    pub evaluation: Moment,
    /// For either party to challenge.
    pub challenge: Moment,
}

impl Default for Windows {
    fn default() -> Self {
        Self { offer: DAY, funding: DAY, delivery: DAY, evaluation: HOUR, challenge: 2 * HOUR }
    }
}

impl Windows {
    /// Whether each is long enough to act in, and short enough that funds come free.
    pub fn are_valid(&self) -> bool {
        [self.offer, self.funding, self.delivery, self.evaluation, self.challenge]
            .iter()
            .all(|window| (MINUTE..=365 * DAY).contains(window))
    }
}

/// What both parties sign.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Terms {
    /// The hash of the document that describes the work.
    pub document: Hash,
    /// The full price.
    #[serde(serialize_with = "as_text")]
    pub payment: Balance,
    /// What the client pays the evaluator for any score given in time.
    #[serde(serialize_with = "as_text")]
    pub evaluator_fee: Balance,
    /// What the provider stakes from signing. A ruling can award it to the client.
    #[serde(serialize_with = "as_text")]
    pub collateral: Balance,
    /// The size of any panel on it, if the parties fix that.
    pub seats: Option<u8>,
    /// The weight of each quality dimension.
    pub weights: Weights,
    /// What each score releases.
    pub tiers: ReleaseTiers,
    /// The deadlines.
    pub windows: Windows,
}

/// Where an agreement stands.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Waits for the other party's signature.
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
    /// A party called it off before it was funded.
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
    /// What of it has been awarded to the other party.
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
    /// Who scores.
    pub evaluator: AccountId,
    /// Who decides at Tier 3, in place of the appointed adjudicator.
    pub forum: Option<AccountId>,
    /// The party that proposed it, and pays its deposit.
    pub proposer: AccountId,
    /// What was agreed.
    pub terms: Terms,
    /// Where it stands.
    pub stage: Stage,
    /// When the chain next moves it on.
    pub deadline: Option<Moment>,
    /// When it is too late to claim or rate. Set once the work is paid for, or was not delivered.
    pub claims_close_at: Option<Moment>,
    /// The hash of the work.
    pub deliverable: Option<Hash>,
    /// The composite score.
    pub score: Option<Score>,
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

    pub(crate) fn share_of(&mut self, party: &AccountId) -> &mut Share {
        if *party == self.client { &mut self.client_share } else { &mut self.provider_share }
    }
}
