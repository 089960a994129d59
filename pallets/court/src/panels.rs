//! How a panel moves on at a deadline, and closes.

use crate::*;
use assize_primitives::{conduct::Flag, percent_of};
use assize_traits::{Deed, Task};

impl<T: Config> Pallet<T> {
    /// Takes the exit of the panel's phase.
    pub fn on_deadline(id: PanelId) -> DispatchResultWithPostInfo {
        let is_due = |panel: &PanelOf<T>| T::Deadlines::has_passed(panel.deadline);
        let Some(mut panel) = Panels::<T>::get(id).filter(is_due) else { return Ok(().into()) };
        let mut weight = match panel.phase {
            Phase::Drawing => Self::draw_weight(panel.summons.rules.seats, Self::fill_seats(id, &mut panel)),
            Phase::Committing | Phase::Revealing => {
                T::WeightInfo::on_silence(Self::penalise_silence(id, &mut panel)?)
            }
            Phase::Closed => return Ok(().into()),
        };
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
            Self::give_verdict(id, &panel)?;
            weight.saturating_accrue(Self::verdict_weight(id.purpose, panel.sitting().count() as u32));
        }
        Ok(Some(weight).into())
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
        let (rules, now) = (panel.summons.rules, T::Deadlines::clock());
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

    /// Returns how many were silent.
    fn penalise_silence(id: PanelId, panel: &mut PanelOf<T>) -> Result<u32, DispatchError> {
        let (stake, mut silent) = (panel.summons.rules.seat_stake, 0);
        for at in 0..panel.seats.len() {
            let Some(percent) = panel.penalty_for(&panel.seats[at]) else { continue };
            let (arbitrator, penalty) = (panel.seats[at].arbitrator.clone(), percent_of(stake, percent));
            T::Escrow::burn(Stake::ArbitratorBond, &arbitrator, penalty)?;
            Self::unseat(id, &arbitrator, stake, |record| record.bond = record.bond.saturating_sub(penalty))?;
            panel.seats[at].state = SeatState::Silent;
            silent += 1;
            Self::deposit_event(Event::Penalised { panel: id, arbitrator, penalty });
        }
        Ok(silent)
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
                    if record.votes.flags(&all_votes, T::FlagLimits::get()).contains(&Flag::OftenDissents) {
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
