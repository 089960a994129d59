//! Holding and moving money.

use assize_primitives::{AgreementId, Balance, CaseId, Interaction, PanelId, ReceiptId};
use frame_support::pallet_prelude::*;

/// What an amount is held for.
#[derive(Copy, Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Stake {
    /// An agent's permanent record. It also keeps the account alive to be paid.
    Registration,
    /// An arbitrator's good conduct.
    ArbitratorBond,
    /// Storing an agreement.
    AgreementDeposit(AgreementId),
    /// The price of the work.
    Payment(AgreementId),
    /// The evaluators' fees.
    EvaluatorFee(AgreementId),
    /// Storing an evaluator's record.
    EvaluatorDeposit,
    /// Storing a case.
    CaseDeposit(CaseId),
    /// The fees of investigator, arbitrators and adjudicator.
    CaseFees(CaseId),
    /// That a challenge has merit.
    FilingBond(CaseId),
    /// That an appeal has merit.
    AppealBond(CaseId),
    /// The fee of the one arbitrator who hears a motion.
    MotionFee(PanelId),
    /// What the respondent gets if interim relief is undone.
    ReliefSecurity(CaseId),
    /// The provider's own stake in an agreement.
    Collateral(AgreementId),
    /// What an agent has chosen to answer awards with.
    LiabilityBond,
    /// Storing a receipt.
    ReceiptDeposit(ReceiptId),
    /// Storing a pair of ratings.
    RatingDeposit(Interaction),
    /// Storing an agent's names in other systems.
    IdentityDeposit,
    /// Storing the heads of its logs.
    AnchorDeposit,
    /// Money on its way to a creditor, within one call.
    Payout,
}

/// Awards beyond what a case has frozen.
pub trait Liabilities<AccountId> {
    /// Changes what one claim could cost the agent; `None` if it is not open. Its bond stays while any is.
    fn expose(agent: &AccountId, before: Option<Balance>, after: Option<Balance>);

    /// Records a debt. One that was judged is paid from the bond before one that was not.
    fn record_debt(case: CaseId, debtor: &AccountId, creditor: &AccountId, amount: Balance, is_judged: bool);
}

/// The only way in which Assize moves money. Amounts are exact, or the call fails.
pub trait Escrow<AccountId> {
    /// Adds `amount` of the owner's free balance to a stake.
    fn hold(stake: Stake, owner: &AccountId, amount: Balance) -> DispatchResult;

    /// What the owner has at stake.
    fn held(stake: Stake, owner: &AccountId) -> Balance;

    /// Moves `amount` of a stake to the free balance of `payee`, who may be the owner.
    fn pay(stake: Stake, owner: &AccountId, payee: &AccountId, amount: Balance) -> DispatchResult;

    /// Destroys `amount` of a stake, so that no party gains it.
    fn burn(stake: Stake, owner: &AccountId, amount: Balance) -> DispatchResult;

    /// Gives the owner back whatever is left of a stake.
    fn release(stake: Stake, owner: &AccountId) -> DispatchResult {
        Self::pay(stake, owner, owner, Self::held(stake, owner))
    }
}
