//! What the holder of a seat can do with it: commit, reveal, or give it up.

use crate::*;
use assize_primitives::{BallotError, Occasion, Opening};

impl<T: Config> Pallet<T> {
    pub(crate) fn do_commit(arbitrator: T::AccountId, id: PanelId, pledge: Pledge) -> DispatchResult {
        let (mut panel, seat) =
            Self::open_seat(id, &arbitrator, Phase::Committing, Error::<T>::NotCommitting)?;
        panel.seats[seat].state = SeatState::Committed(pledge);
        Self::deposit_event(Event::Committed { panel: id, arbitrator });
        if !panel.awaits_commitments() {
            Self::enter(id, &mut panel, Phase::Revealing);
        }
        Panels::<T>::insert(id, panel);
        Ok(())
    }

    pub(crate) fn do_reveal(
        arbitrator: T::AccountId,
        id: PanelId,
        ballot: Ballot,
        nonce: Hash,
    ) -> DispatchResult {
        let (mut panel, seat) = Self::open_seat(id, &arbitrator, Phase::Revealing, Error::<T>::NotRevealing)?;
        let SeatState::Committed(pledge) = &panel.seats[seat].state else {
            return Err(Error::<T>::AlreadyRevealed.into());
        };
        let chain = assize_traits::genesis_hash::<T>();
        let occasion = Occasion::Vote(id, panel.round);
        let opening = Opening { chain, occasion, committer: &arbitrator, content: &ballot, nonce };
        ensure!(opening.commitment() == pledge.commitment, Error::<T>::CommitmentMismatch);
        let checked = ballot.check(panel.summons.claimed);
        checked.and(ballot.check_orders(panel.summons.parties_to_order())).map_err(|error| match error {
            BallotError::FaultNotWhole => Error::<T>::FaultNotWhole,
            BallotError::AwardAboveClaim => Error::<T>::AwardAboveClaim,
            BallotError::AwardContradictsVote => Error::<T>::AwardContradictsVote,
            BallotError::InvalidOrders => Error::<T>::InvalidOrders,
        })?;
        panel.seats[seat].state = SeatState::Revealed(ballot);
        Self::deposit_event(Event::Revealed { panel: id, arbitrator, ballot });
        if !panel.awaits_reveals() {
            // A timer counts and pays, so that the last voter's fee is no higher than the first's.
            T::Deadlines::reset(Timer::Panel(id), &mut panel.deadline, Some(0));
        }
        Panels::<T>::insert(id, panel);
        Ok(())
    }

    /// Empties a seat with no penalty, if `check` allows, and has it drawn again.
    pub(crate) fn vacate(
        id: PanelId,
        arbitrator: T::AccountId,
        check: impl FnOnce(&PanelOf<T>, &T::AccountId) -> DispatchResult,
    ) -> DispatchResult {
        let (mut panel, seat) =
            Self::open_seat(id, &arbitrator, Phase::Committing, Error::<T>::NotCommitting)?;
        let recusals = panel.seats.iter().filter(|seat| seat.state == SeatState::Recused).count();
        ensure!(recusals < MAX_RECUSALS, Error::<T>::TooManyRecusals);
        check(&panel, &arbitrator)?;
        panel.seats[seat].state = SeatState::Recused;
        Self::unseat(id, &arbitrator, panel.summons.rules.seat_stake, |_| ())?;
        Self::deposit_event(Event::Recused { panel: id, arbitrator });
        Self::enter(id, &mut panel, Phase::Drawing);
        Panels::<T>::insert(id, panel);
        Ok(())
    }

    /// The panel and the place of the arbitrator's seat in it, while `phase` is running.
    fn open_seat(
        id: PanelId,
        arbitrator: &T::AccountId,
        phase: Phase,
        otherwise: Error<T>,
    ) -> Result<(PanelOf<T>, usize), Error<T>> {
        let panel = Panels::<T>::get(id).ok_or(Error::<T>::NoPanel)?;
        let is_theirs = |seat: &Seat<_>| seat.arbitrator == *arbitrator && seat.is_held();
        let seat = panel.seats.iter().position(is_theirs).ok_or(Error::<T>::NotSeated)?;
        ensure!(panel.phase == phase, otherwise);
        ensure!(!T::Deadlines::has_passed(panel.deadline), Error::<T>::DeadlinePassed);
        // A seat from before a redraw has had its say.
        ensure!(panel.seats[seat].ballot().is_none(), Error::<T>::AlreadyRevealed);
        Ok((panel, seat))
    }
}
