//! Panels, as a case sees them.

use crate::Involved;
use alloc::vec::Vec;
use assize_primitives::{Balance, Ballot, CaseId, CastVote, Moment, PanelId, as_text};
use frame_support::pallet_prelude::*;
use serde::Serialize;

/// How a panel is drawn and votes.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct PanelRules {
    /// The number of seats; odd.
    pub seats: u8,
    /// With fewer eligible arbitrators, no panel sits (AJP §9.3).
    pub min_pool: u32,
    /// How long the time to commit waits for the evidence.
    pub briefing_window: Moment,
    /// The time to commit.
    pub commit_window: Moment,
    /// The time to reveal.
    pub reveal_window: Moment,
    /// How often silent seats are drawn again.
    pub redraws: u8,
    /// The part of an arbitrator's bond that a seat locks.
    #[serde(serialize_with = "as_text")]
    pub seat_stake: Balance,
    /// The percentage of that stake lost by not committing.
    pub no_commit_penalty: u8,
    /// The percentage lost by committing and not revealing.
    pub no_reveal_penalty: u8,
}

/// What only the panel of a conflict goes by.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct ConflictRules {
    /// The time to comply with a ballot that states none.
    pub usual_hours: u16,
}

/// What a panel is convened with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Summons<AccountId> {
    /// Who may not sit.
    pub involved: Involved<AccountId>,
    /// The most that a ballot can award.
    #[serde(serialize_with = "as_text")]
    pub claimed: Balance,
    /// Seated first, if they are eligible.
    pub nominees: BoundedVec<AccountId, ConstU32<2>>,
    /// Set for a conflict. Ballots can then give orders, and a quarrel with a party is a bar (DCP-07 §5.2).
    pub conflict: Option<ConflictRules>,
    /// How it works.
    pub rules: PanelRules,
}

impl<AccountId> Summons<AccountId> {
    /// How many parties a ballot can give orders to, if this is a conflict.
    pub fn parties_to_order(&self) -> Option<usize> {
        self.conflict.map(|_| self.involved.parties.len())
    }
}

/// How far a panel has come.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    /// Nobody has been seated.
    Undrawn,
    /// The parties know their judges.
    Drawn,
    /// Votes may be known.
    Revealing,
}

/// Panels. Each one convened ends in one [`OnVerdict::on_verdict`], unless it is dissolved.
pub trait Court<AccountId> {
    /// Has a panel drawn. It replaces a closed one with the same id.
    fn convene(panel: PanelId, summons: Summons<AccountId>);

    /// How far the panel has come.
    fn progress(panel: PanelId) -> Progress;

    /// Whether `who` has a seat that counts on the open panel.
    fn is_seated(panel: PanelId, who: &AccountId) -> bool;

    /// How many seats are held, an apprentice's included, if the panel is open.
    fn sitting(panel: PanelId) -> Option<u32>;

    /// Starts the time to commit, since the panel has the evidence.
    fn note_briefed(panel: PanelId) -> DispatchResult;

    /// Closes the panel if it is open, with no penalty, and returns those who held a seat.
    fn dissolve(panel: PanelId) -> Result<Vec<AccountId>, DispatchError>;

    /// The votes that counted.
    fn votes(panel: PanelId) -> Vec<CastVote<AccountId>>;

    /// Notes that a person overturned the panel's decision.
    fn note_reversal(panel: PanelId);

    /// Deletes a case's closed panels.
    fn prune(case: CaseId);
}

/// Hears what a panel decided.
pub trait OnVerdict<AccountId> {
    /// `verdict` is the decision and its author, unless no panel could sit or it found no majority.
    /// `voters` revealed in time, an apprentice included.
    fn on_verdict(
        panel: PanelId,
        verdict: Option<(Ballot, AccountId)>,
        voters: &[AccountId],
    ) -> DispatchResult;
}
