//! Panels and their seats.

use alloc::vec::Vec;
use assize_primitives::{Ballot, Hash, MAX_SEATS, Moment, Orders, Pledge, Verdict, tally};
use assize_traits::Summons;
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use frame_support::{BoundedVec, traits::ConstU32};
use scale_info::TypeInfo;
use serde::Serialize;

/// How many seats of one panel can be given up, or taken away for a conflict.
pub const MAX_RECUSALS: usize = 8;
/// The most seats that are held at once: the largest panel, and an apprentice.
pub const MAX_SITTING: u32 = MAX_SEATS + 1;
/// Every seat drawn twice, the recusals, and an apprentice.
const MAX_DRAWN: u32 = 2 * MAX_SEATS + MAX_RECUSALS as u32 + 1;

/// How far a seat has voted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum SeatState {
    /// It is to commit.
    Drawn,
    /// It has committed.
    Committed(Pledge),
    /// It has opened its commitment.
    Revealed(Ballot),
    /// It missed a deadline, and was penalised.
    Silent,
    /// It stood down or was removed, with no penalty.
    Recused,
}

/// How an arbitrator came to a panel.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum SeatKind {
    /// By ArbWeight.
    Drawn,
    /// By a party's choice (DCP-07 §5.2).
    Nominated,
    /// To gain experience. Its vote is recorded, and not counted.
    Apprentice,
}

/// One arbitrator's place on a panel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Seat<AccountId> {
    /// Who sits.
    pub arbitrator: AccountId,
    /// Its operator, who has no other seat.
    pub operator: Hash,
    /// Its ArbWeight at the draw, in units of 2^-32.
    pub arbweight: u64,
    /// How it came here.
    pub kind: SeatKind,
    /// Whether it had yet to complete five arbitrations.
    pub is_provisional: bool,
    /// How far it has voted.
    pub state: SeatState,
}

impl<AccountId> Seat<AccountId> {
    /// Its ballot, once revealed.
    pub fn ballot(&self) -> Option<Ballot> {
        if let SeatState::Revealed(ballot) = self.state { Some(ballot) } else { None }
    }

    /// Whether its arbitrator still has it.
    pub fn is_held(&self) -> bool {
        !matches!(self.state, SeatState::Silent | SeatState::Recused)
    }
}

/// Where a panel stands.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Empty seats are drawn in the next block.
    Drawing,
    /// Arbitrators commit.
    Committing,
    /// Arbitrators reveal. The count follows in the block after the last reveal.
    Revealing,
    /// It has given its verdict, or none.
    Closed,
}

/// A panel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, TypeInfo)]
pub struct Panel<AccountId> {
    /// What it was convened with.
    #[serde(flatten)]
    pub summons: Summons<AccountId>,
    /// Rises with each redraw and each new sitting, so that no old commitment opens.
    pub round: u8,
    /// How often silent seats can still be drawn again.
    pub redraws_left: u8,
    /// Where it stands.
    pub phase: Phase,
    /// When the chain next moves it on.
    pub deadline: Option<Moment>,
    /// Until it has the evidence, when it stops waiting. It then works from summaries, and may
    /// infer against the evidence's owner.
    pub briefing_ends: Option<Moment>,
    /// Everyone who was ever seated, in order.
    pub seats: BoundedVec<Seat<AccountId>, ConstU32<MAX_DRAWN>>,
}

/// Only a held seat keeps a pledge or a ballot. A derived bound would count one for every seat, in each vote's proof.
impl<AccountId: MaxEncodedLen> MaxEncodedLen for Panel<AccountId> {
    fn max_encoded_len() -> usize {
        let unused = SeatState::max_encoded_len() - SeatState::Silent.encoded_size();
        <(Summons<AccountId>, [u8; 2], Phase, [Option<Moment>; 2])>::max_encoded_len()
            + BoundedVec::<Seat<AccountId>, ConstU32<MAX_DRAWN>>::max_encoded_len()
            - unused * (MAX_DRAWN - MAX_SITTING) as usize
    }
}

impl<AccountId> Panel<AccountId> {
    /// The seats that are still held, an apprentice's included.
    pub fn sitting(&self) -> impl Iterator<Item = &Seat<AccountId>> {
        self.seats.iter().filter(|seat| seat.is_held())
    }

    /// Those whose votes count.
    pub fn judges(&self) -> impl Iterator<Item = &Seat<AccountId>> {
        self.sitting().filter(|seat| seat.kind != SeatKind::Apprentice)
    }

    /// The count of the votes revealed so far. Its seat is a place among [`Self::judges`].
    pub fn verdict(&self) -> Option<Verdict> {
        let mut ballots: Vec<_> = self.judges().map(Seat::ballot).collect();
        ballots.resize(self.summons.rules.seats.into(), None);
        let parties = self.summons.involved.parties.len();
        let usual = self.summons.conflict.map_or(Orders::NONE, |it| Orders::for_all(parties, it.usual_hours));
        tally(&ballots, usual)
    }

    /// What the seat would lose of its stake, in percent, if the phase ended now.
    pub(crate) fn penalty_for(&self, seat: &Seat<AccountId>) -> Option<u8> {
        match seat.state {
            SeatState::Drawn => Some(self.summons.rules.no_commit_penalty),
            SeatState::Committed(_) if self.phase == Phase::Revealing => {
                Some(self.summons.rules.no_reveal_penalty)
            }
            _ => None,
        }
    }

    pub(crate) fn vacancies(&self) -> usize {
        usize::from(self.summons.rules.seats).saturating_sub(self.judges().count())
    }

    pub(crate) fn awaits_commitments(&self) -> bool {
        self.seats.iter().any(|seat| seat.state == SeatState::Drawn)
    }

    pub(crate) fn awaits_reveals(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat.state, SeatState::Committed(_)))
    }
}
