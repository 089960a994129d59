//! How a panel moves on at a deadline, and closes.

use crate::*;
use assize_primitives::{conduct::Flag, percent_of};
use assize_traits::{Deed, Task};

impl<T: Config> Pallet<T> {
    /// The most that [`Self::on_deadline`] weighs for this panel now.
    pub fn deadline_weight(id: PanelId) -> Weight {
        Panels::<T>::get(id).map_or(weigh(1, 0), |Panel { phase, summons, .. }| {
            Self::phase_weight(phase, summons.rules.seats, summons.involved.parties.len())
        })
    }

    /// The most that leaving `phase` weighs for a panel of `seats` on a case of `parties`.
    pub fn phase_weight(phase: Phase, seats: u8, parties: usize) -> Weight {
        let closing = weigh(14, 16) + weigh(20, 24) * (u64::from(seats) + 1);
        if phase == Phase::Drawing {
            closing + draw::weight(seats, parties, draw::max_picks(seats))
        } else {
            closing
        }
    }

    /// Takes the exit of the panel's phase.
    pub fn on_deadline(id: PanelId) -> DispatchResultWithPostInfo {
        let is_due = |panel: &PanelOf<T>| T::Deadlines::has_passed(panel.deadline);
        let Some(mut panel) = Panels::<T>::get(id).filter(is_due) else { return Ok(().into()) };
        let mut picks = None;
        match panel.phase {
            Phase::Drawing => picks = Self::fill_seats(id, &mut panel),
            Phase::Committing | Phase::Revealing => Self::penalise_silence(id, &mut panel)?,
            Phase::Closed => return Ok(().into()),
        }
        let may_redraw = panel.phase != Phase::Drawing && panel.redraws_left > 0;
        let next = if panel.awaits_commitments() {
            Phase::Committing
        } else if panel.awaits_reveals() {
            Phase::Revealing
        } else if may_redraw && panel.vacancies() > 0 && panel.verdict().is_none() {
            (panel.round, panel.redraws_left) = (panel.round.saturating_add(1), panel.redraws_left - 1);
            Phase::Drawing
        } else {
            Phase::Closed
        };
        Self::enter(id, &mut panel, next);
        Panels::<T>::insert(id, &panel);
        if next == Phase::Closed {
            return Self::give_verdict(id, &panel).map(Into::into).map_err(Into::into);
        }
        let (seats, parties) = (panel.summons.rules.seats, panel.summons.involved.parties.len());
        Ok(picks.map(|picks| draw::weight(seats, parties, picks)).into())
    }

    /// What the panel waits for from `who`, and by when.
    pub fn task_of(who: &T::AccountId, id: PanelId) -> Option<(Task, Option<Moment>)> {
        let panel = Panels::<T>::get(id)?;
        let task = match (panel.phase, &panel.sitting().find(|seat| seat.arbitrator == *who)?.state) {
            (Phase::Committing, SeatState::Drawn) => Task::Commit,
            (Phase::Revealing, SeatState::Committed(_)) => Task::Reveal,
            _ => Task::Wait,
        };
        Some((task, panel.deadline))
    }

    pub(crate) fn enter(id: PanelId, panel: &mut PanelOf<T>, phase: Phase) {
        let (rules, now) = (panel.summons.rules, T::Deadlines::now());
        let window = match phase {
            Phase::Drawing => Some(0),
            Phase::Committing => {
                panel.briefing_ends =
                    (rules.briefing_window > 0).then(|| now.saturating_add(rules.briefing_window));
                Some(rules.briefing_window.saturating_add(rules.commit_window))
            }
            Phase::Revealing => {
                Self::deposit_event(Event::RevealsOpened { panel: id });
                Some(rules.reveal_window)
            }
            Phase::Closed => None,
        };
        panel.phase = phase;
        T::Deadlines::reset(Timer::Panel(id), &mut panel.deadline, window);
    }

    fn penalise_silence(id: PanelId, panel: &mut PanelOf<T>) -> DispatchResult {
        let (rules, phase) = (panel.summons.rules, panel.phase);
        for seat in panel.seats.iter_mut() {
            let percent = match seat.state {
                SeatState::Drawn => rules.no_commit_penalty,
                SeatState::Committed(_) if phase == Phase::Revealing => rules.no_reveal_penalty,
                _ => continue,
            };
            let (arbitrator, penalty) = (seat.arbitrator.clone(), percent_of(rules.seat_stake, percent));
            T::Escrow::burn(Stake::ArbitratorBond, &arbitrator, penalty)?;
            Self::unseat(id, &arbitrator, rules.seat_stake, |record| {
                record.bond = record.bond.saturating_sub(penalty)
            })?;
            seat.state = SeatState::Silent;
            Self::deposit_event(Event::Penalised { panel: id, arbitrator, penalty });
        }
        Ok(())
    }

    fn give_verdict(id: PanelId, panel: &PanelOf<T>) -> DispatchResult {
        let verdict = panel.verdict();
        let mut all_votes = AllVotes::<T>::get();
        let is_urgent = T::Qualification::get().is_urgent(&panel.summons.rules);
        for seat in panel.sitting() {
            // Friends can nominate one as often as they like, or call a panel while few others are on call.
            let is_earned = seat.kind != SeatKind::Nominated && !is_urgent;
            let counts = id.purpose == Purpose::Merits && seat.kind != SeatKind::Apprentice && !is_urgent;
            let vote = seat.ballot().zip(verdict).filter(|_| counts);
            Self::unseat(id, &seat.arbitrator, panel.summons.rules.seat_stake, |record| {
                record.completed = record.completed.saturating_add(is_earned.into());
                if let Some((Ballot { vote, .. }, verdict)) = vote {
                    for votes in [&mut record.votes, &mut all_votes] {
                        votes.add(vote.upholds(), vote != verdict.decision.vote);
                    }
                    // Or voting without reading would earn as much as reading does (AJP §9.2.3).
                    if record.votes.flags(&all_votes).contains(&Flag::OftenDissents) {
                        Self::halve(&seat.arbitrator, record);
                    }
                }
            })?;
            if is_earned {
                T::Reputation::note(&seat.arbitrator, Deed::Arbitration);
            }
        }
        AllVotes::<T>::put(all_votes);
        let voters: Vec<_> = panel.sitting().map(|seat| seat.arbitrator.clone()).collect();
        let decision =
            verdict.and_then(|it| Some((it.decision, panel.judges().nth(it.seat)?.arbitrator.clone())));
        T::OnVerdict::on_verdict(id, decision, &voters)
    }
}
