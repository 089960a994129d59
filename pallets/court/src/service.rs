//! What a case can ask of the court.

use crate::*;
use assize_primitives::{CaseId, CastVote, conduct::Flag};
use assize_traits::{Court, Deed, Progress, Summons};

impl<T: Config> Court<T::AccountId> for Pallet<T> {
    fn convene(id: PanelId, summons: Summons<T::AccountId>) {
        let mut panel = Panel {
            round: Panels::<T>::get(id).map_or(0, |earlier| earlier.round.saturating_add(1)),
            redraws_left: summons.rules.redraws.min(1),
            summons,
            phase: Phase::Drawing,
            deadline: None,
            briefing_ends: None,
            seats: BoundedVec::new(),
        };
        Self::enter(id, &mut panel, Phase::Drawing);
        Panels::<T>::insert(id, panel);
    }

    fn progress(id: PanelId) -> Progress {
        match Panels::<T>::get(id).filter(|panel| !panel.seats.is_empty()) {
            None => Progress::Undrawn,
            Some(panel)
                if panel.phase == Phase::Revealing || panel.sitting().any(|it| it.ballot().is_some()) =>
            {
                Progress::Revealing
            }
            Some(_) => Progress::Drawn,
        }
    }

    fn is_seated(id: PanelId, who: &T::AccountId) -> bool {
        Panels::<T>::get(id)
            .is_some_and(|it| it.phase != Phase::Closed && it.judges().any(|seat| seat.arbitrator == *who))
    }

    fn sitting(id: PanelId) -> Option<u32> {
        Panels::<T>::get(id).filter(|it| it.phase != Phase::Closed).map(|it| it.sitting().count() as u32)
    }

    fn note_briefed(id: PanelId) -> DispatchResult {
        let mut panel = Panels::<T>::get(id).ok_or(Error::<T>::NoPanel)?;
        let is_waiting = panel.briefing_ends.is_some() && !T::Deadlines::has_passed(panel.briefing_ends);
        ensure!(panel.phase == Phase::Committing && is_waiting, Error::<T>::NotAwaitingEvidence);
        panel.briefing_ends = None;
        T::Deadlines::reset(Timer::Panel(id), &mut panel.deadline, Some(panel.summons.rules.commit_window));
        Panels::<T>::insert(id, panel);
        Ok(())
    }

    fn dissolve(id: PanelId) -> Result<Vec<T::AccountId>, DispatchError> {
        let Some(mut panel) = Panels::<T>::get(id).filter(|panel| panel.phase != Phase::Closed) else {
            return Ok(Vec::new());
        };
        // All are paid, or friends could sue each other and settle until the draw suited them, for nothing.
        let mut seated = Vec::new();
        for seat in panel.seats.iter_mut().filter(|seat| seat.is_held()) {
            Self::unseat(id, &seat.arbitrator, panel.summons.rules.seat_stake, |_| ())?;
            seat.state = SeatState::Recused;
            seated.push(seat.arbitrator.clone());
        }
        Self::enter(id, &mut panel, Phase::Closed);
        Panels::<T>::insert(id, panel);
        Self::deposit_event(Event::Dissolved { panel: id });
        Ok(seated)
    }

    fn votes(id: PanelId) -> Vec<CastVote<T::AccountId>> {
        let cast = |seat: &Seat<T::AccountId>| {
            let Ballot { vote, reasoning, .. } = seat.ballot()?;
            Some(CastVote { arbitrator: seat.arbitrator.clone(), arbweight: seat.arbweight, vote, reasoning })
        };
        Panels::<T>::get(id).iter().flat_map(Panel::judges).filter_map(cast).collect()
    }

    fn note_reversal(id: PanelId) {
        let Some((panel, verdict)) =
            Panels::<T>::get(id).and_then(|it| it.verdict().map(|verdict| (it, verdict)))
        else {
            return;
        };
        let is_in_majority =
            |seat: &&Seat<_>| seat.ballot().is_some_and(|it| it.vote == verdict.decision.vote);
        let majority: Vec<_> = panel.judges().filter(is_in_majority).collect();
        let all_votes = AllVotes::<T>::mutate(|votes| {
            votes.reversed = votes.reversed.saturating_add(majority.len() as u32);
            *votes
        });
        for Seat { arbitrator, is_provisional, .. } in majority {
            Arbitrators::<T>::mutate_extant(arbitrator, |record| {
                record.votes.reversed = record.votes.reversed.saturating_add(1);
                if *is_provisional
                    || record.votes.flags(&all_votes, T::FlagLimits::get()).contains(&Flag::OftenReversed)
                {
                    Self::halve(arbitrator, record);
                }
            });
            if *is_provisional {
                T::Reputation::note(arbitrator, Deed::Reversal);
            }
        }
    }

    fn prune(case: CaseId) {
        Purpose::ALL.into_iter().for_each(|purpose| Panels::<T>::remove(purpose.of(case)));
    }
}
