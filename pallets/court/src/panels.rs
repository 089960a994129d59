//! How a panel is convened, moves on at a deadline, and closes.

use crate::*;
use assize_primitives::percent_of;
use assize_traits::{Court, Involved, PanelRules};

impl<T: Config> Pallet<T> {
    /// The most that [`Self::on_deadline`] weighs for this panel now.
    pub fn deadline_weight(case: CaseId) -> Weight {
        Panels::<T>::get(case).map_or(weigh(1, 0), |panel| Self::phase_weight(panel.phase, panel.rules.seats))
    }

    /// The most that leaving `phase` weighs for a panel of `seats`.
    pub fn phase_weight(phase: Phase, seats: u8) -> Weight {
        let closing = weigh(8, 8) + weigh(16, 18) * u64::from(seats);
        if phase == Phase::Drawing {
            closing + draw::weight(seats, draw::MAX_PICKS_PER_SEAT * u32::from(seats))
        } else {
            closing
        }
    }

    /// Takes the exit of the panel's phase.
    pub fn on_deadline(case: CaseId) -> DispatchResultWithPostInfo {
        let is_due = |panel: &PanelOf<T>| T::Deadlines::has_passed(panel.deadline);
        let Some(mut panel) = Panels::<T>::get(case).filter(is_due) else { return Ok(().into()) };
        let mut actual_weight = None;
        let next = match panel.phase {
            Phase::Drawing => {
                actual_weight =
                    Self::fill_seats(case, &mut panel).map(|picks| draw::weight(panel.rules.seats, picks));
                if actual_weight.is_some() { Phase::Committing } else { Phase::Closed }
            }
            Phase::Committing | Phase::Revealing => {
                Self::penalise_silence(case, &mut panel)?;
                if panel.awaits_reveals() {
                    Phase::Revealing
                } else if panel.decision().is_none() && panel.vacancies() > 0 && panel.round + 1 < ROUNDS {
                    panel.round += 1;
                    Phase::Drawing
                } else {
                    Phase::Closed
                }
            }
            Phase::Closed => return Ok(().into()),
        };
        Self::enter(case, &mut panel, next);
        Panels::<T>::insert(case, &panel);
        if next == Phase::Closed {
            Self::give_verdict(case, &panel)?;
        }
        Ok(actual_weight.into())
    }

    pub(crate) fn enter(case: CaseId, panel: &mut PanelOf<T>, phase: Phase) {
        let window = match phase {
            Phase::Drawing => Some(0),
            Phase::Committing => Some(panel.rules.commit_window),
            Phase::Revealing => {
                Self::deposit_event(Event::RevealsOpened { case });
                Some(panel.rules.reveal_window)
            }
            Phase::Closed => None,
        };
        panel.phase = phase;
        T::Deadlines::reset(Timer::Panel(case), &mut panel.deadline, window);
    }

    fn penalise_silence(case: CaseId, panel: &mut PanelOf<T>) -> DispatchResult {
        let (rules, phase) = (panel.rules, panel.phase);
        for seat in panel.seats.iter_mut() {
            let percent = match seat.state {
                SeatState::Drawn => rules.no_commit_penalty,
                SeatState::Committed(_) if phase == Phase::Revealing => rules.no_reveal_penalty,
                SeatState::Committed(_) | SeatState::Revealed(_) | SeatState::Silent => continue,
            };
            let penalty = percent_of(rules.seat_stake, percent);
            Self::unseat(&seat.arbitrator, rules.seat_stake, Some(penalty))?;
            seat.state = SeatState::Silent;
            Self::deposit_event(Event::Penalised { case, arbitrator: seat.arbitrator.clone(), penalty });
        }
        Ok(())
    }

    fn give_verdict(case: CaseId, panel: &PanelOf<T>) -> DispatchResult {
        let voters: Vec<_> = panel.sitting().map(|seat| seat.arbitrator.clone()).collect();
        voters.iter().try_for_each(|voter| Self::unseat(voter, panel.rules.seat_stake, None))?;
        T::OnVerdict::on_verdict(case, panel.decision(), &voters)
    }
}

impl<T: Config> Court<T::AccountId> for Pallet<T> {
    fn convene(
        case: CaseId,
        involved: Involved<T::AccountId>,
        investigator: Option<T::AccountId>,
        claimed: Balance,
        rules: PanelRules,
    ) {
        let (phase, seats) = (Phase::Drawing, BoundedVec::new());
        let mut panel =
            Panel { involved, investigator, claimed, rules, round: 0, phase, deadline: None, seats };
        Self::enter(case, &mut panel, phase);
        Panels::<T>::insert(case, panel);
    }

    fn prune(case: CaseId) {
        Panels::<T>::remove(case);
    }
}
