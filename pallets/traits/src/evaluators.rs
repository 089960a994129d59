//! Evaluations, as an agreement sees them.

use assize_primitives::{
    AgreementId, Balance, Grade, Hash, MAX_EVALUATORS, Moment, Rubric, Selection, Service, as_text,
};
use frame_support::pallet_prelude::*;
use serde::Serialize;

/// Those who scored one deliverable.
pub type Scorers<AccountId> = BoundedVec<AccountId, ConstU32<MAX_EVALUATORS>>;

/// Whom the parties want as evaluators.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Evaluation<AccountId> {
    /// One that both sign for. It need not be qualified.
    pub named: Option<AccountId>,
    /// Likewise, the first to stand in.
    pub backup: Option<AccountId>,
    /// How the rest are found.
    pub selection: Selection,
    /// How many score: 1, 3 or 5.
    pub count: u8,
    /// What one that is named is paid, and the most that any other is.
    #[serde(serialize_with = "as_text")]
    pub fee: Balance,
    /// The least experience of one that is not named.
    pub min_evaluations: u32,
    /// How many of the provider's deliveries one evaluator may score in a row (ASA §6.3).
    pub max_consecutive: Option<u8>,
    /// One that has scored this many since its last canary is flagged.
    pub canary_interval: Option<u16>,
}

impl<AccountId> Evaluation<AccountId> {
    /// The most that its evaluators can earn together.
    pub fn fees(&self) -> Balance {
        self.fee.saturating_mul(self.count.into())
    }
}

/// What is to be scored, and by whom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Commission<AccountId> {
    /// The client, then the provider.
    pub parties: [AccountId; 2],
    /// Who would hear an appeal, and so cannot score.
    pub forum: Option<AccountId>,
    /// Which pool to draw from.
    pub service: Service,
    /// Whom the parties want.
    pub wanted: Evaluation<AccountId>,
    /// The dimensions.
    pub rubric: Rubric,
    /// The time that each evaluator has.
    pub window: Moment,
    /// Whether a backup takes over from one that is silent.
    pub replaces_silent: bool,
}

/// How an evaluation ended.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Appraisal {
    /// Most of its evaluators scored.
    Graded(Grade),
    /// Too few did, because some let their time pass.
    TimedOut,
    /// Too few could be found, or were able to.
    Unscored,
    /// Most said that the provider never handed them the work.
    Withheld,
}

/// Evaluators. Each evaluation ends in one call of [`OnAppraisal`], from a timer.
pub trait Evaluators<AccountId> {
    /// Has evaluators found for a deliverable, in the next block.
    fn open(agreement: AgreementId, deliverable: Hash, commission: Commission<AccountId>);

    /// Whether `who` is in the pool, and could be drawn for this commission.
    fn is_eligible(who: &AccountId, commission: &Commission<AccountId>) -> bool;

    /// Deletes an evaluation that has ended.
    fn prune(agreement: AgreementId);
}

/// Hears how an evaluation ended.
pub trait OnAppraisal<AccountId> {
    /// `fees` has each evaluator who scored in time, with what it has earned.
    fn on_appraisal(
        agreement: AgreementId,
        appraisal: Appraisal,
        fees: &[(AccountId, Balance)],
    ) -> DispatchResult;
}
