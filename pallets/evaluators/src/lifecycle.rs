//! How an evaluation opens, calls its backups, and ends.

use crate::*;
use assize_primitives::Grade;
use assize_traits::Task;

impl<T: Config> Pallet<T> {
    /// The most that [`Self::on_deadline`] weighs for this evaluation now, the agreement's part included.
    pub fn deadline_weight(id: AgreementId) -> Weight {
        let Some(assignment) = Assignments::<T>::get(id) else { return T::WeightInfo::on_draw(1) };
        let wanted = u32::from(assignment.commission.wanted.count);
        let silent = assignment.seats.iter().filter(|seat| Self::is_awaited(assignment.phase, seat)).count();
        match assignment.assessments().count() as u32 {
            _ if assignment.phase == Phase::Drawing => T::WeightInfo::on_draw(wanted),
            _ if silent > 0 => T::WeightInfo::on_silence(silent as u32),
            scored if scored > wanted / 2 => T::WeightInfo::on_grade(scored),
            scored => T::WeightInfo::on_no_grade(scored),
        }
    }

    /// Takes the exit of the evaluation's phase.
    pub fn on_deadline(id: AgreementId) -> DispatchResult {
        let is_due = |assignment: &AssignmentOf<T>| T::Deadlines::has_passed(assignment.deadline);
        let Some(mut assignment) = Assignments::<T>::get(id).filter(is_due) else { return Ok(()) };
        if assignment.phase == Phase::Drawing {
            assignment.seats = BoundedVec::truncate_from(Self::select(id, &assignment.commission));
            assignment.phase = Phase::Scoring;
            Self::list(id, &assignment, true);
            Self::move_on(id, &mut assignment);
        } else if assignment.seats.iter().any(|seat| Self::is_awaited(assignment.phase, seat)) {
            Self::note_silence(id, &mut assignment)?;
            Self::move_on(id, &mut assignment);
        } else {
            Self::conclude(id, &mut assignment)?;
        }
        Assignments::<T>::insert(id, assignment);
        Ok(())
    }

    /// Calls backups to empty seats. With nobody left to wait for, opens the reveals or has the next block conclude.
    pub(crate) fn move_on(id: AgreementId, assignment: &mut AssignmentOf<T>) {
        use SeatState::*;
        let Commission { wanted, window, replaces_silent, .. } = &assignment.commission;
        let (count, mut window) = (usize::from(wanted.count), Some(*window));
        let taken = assignment.count(|state| match state {
            // A backup in this seat would let the provider choose its evaluator, by what it hands to whom.
            Declined(Refusal::NotReceived) => true,
            Seated | Committed(_) | Scored(_) => true,
            Silent => !replaces_silent,
            Reserve | Declined(Refusal::Unable) => false,
        });
        let empty = if assignment.phase == Phase::Scoring { count.saturating_sub(taken) } else { 0 };
        let called =
            assignment.seats.iter_mut().filter(|seat| seat.state == Reserve).take(empty).map(|seat| {
                seat.state = Seated;
                Self::deposit_event(Event::Seated { agreement: id, evaluator: seat.evaluator.clone() });
            });
        if called.count() == 0 {
            if assignment.seats.iter().any(|seat| Self::is_awaited(assignment.phase, seat)) {
                window = None;
            } else if assignment.count(|state| matches!(state, Committed(_))) > 0 {
                assignment.phase = Phase::Revealing;
            } else {
                window = Some(0);
            }
        }
        if window.is_some() {
            T::Deadlines::reset(Timer::Evaluation(id), &mut assignment.deadline, window);
        }
    }

    /// What the evaluation waits for from `who`, and by when.
    pub fn task_of(who: &T::AccountId, id: AgreementId) -> Option<(Task, Option<Moment>)> {
        let assignment = Assignments::<T>::get(id)?;
        let task = match assignment.seat(who) {
            Some(seat) if !Self::is_awaited(assignment.phase, seat) => Task::Wait,
            Some(_) if assignment.phase == Phase::Revealing => Task::RevealScore,
            Some(_) => Task::Score,
            None => Task::HandOver,
        };
        Some((task, assignment.deadline))
    }

    fn is_awaited(phase: Phase, seat: &SeatOf<T>) -> bool {
        matches!(
            (phase, &seat.state),
            (Phase::Scoring, SeatState::Seated) | (Phase::Revealing, SeatState::Committed(_))
        )
    }

    /// One that the chain chose, and that had fair time, leaves the pools until it enrols again.
    fn note_silence(id: AgreementId, assignment: &mut AssignmentOf<T>) -> DispatchResult {
        let (phase, is_hurried) =
            (assignment.phase, assignment.commission.window < T::Qualification::get().fair_window);
        assignment.seats.iter_mut().filter(|seat| Self::is_awaited(phase, seat)).try_for_each(|seat| {
            seat.state = SeatState::Silent;
            Self::deposit_event(Event::Answered {
                agreement: id,
                evaluator: seat.evaluator.clone(),
                state: SeatState::Silent,
            });
            if seat.is_named || is_hurried {
                Ok(())
            } else {
                Self::amend(&seat.evaluator, |record| record.services.clear())
            }
        })
    }

    fn conclude(id: AgreementId, assignment: &mut AssignmentOf<T>) -> DispatchResult {
        assignment.phase = Phase::Closed;
        T::Deadlines::reset(Timer::Evaluation(id), &mut assignment.deadline, None);
        Self::list(id, assignment, false);
        let (fees, assessments): (Vec<_>, Vec<_>) =
            assignment.assessments().map(|(seat, it)| ((seat.evaluator.clone(), seat.fee), it)).unzip();
        let Commission { wanted, rubric, parties: [_, provider], .. } = &assignment.commission;
        let half = usize::from(wanted.count) / 2;
        let seats = |state| assignment.count(|it| *it == state);
        let appraisal = match Grade::of(rubric, &assessments).filter(|_| assessments.len() > half) {
            Some(grade) => Appraisal::Graded(grade),
            None if seats(SeatState::Declined(Refusal::NotReceived)) > half => Appraisal::Withheld,
            None if assessments.len() + seats(SeatState::Silent) > half => Appraisal::TimedOut,
            None => Appraisal::Unscored,
        };
        Self::note_work(provider, &fees)?;
        T::OnAppraisal::on_appraisal(id, appraisal, &fees)
    }

    fn note_work(provider: &T::AccountId, scorers: &[(T::AccountId, Balance)]) -> DispatchResult {
        if scorers.is_empty() {
            return Ok(());
        }
        Streaks::<T>::mutate(provider, |streaks| {
            let length =
                |who| streaks.iter().find(|(it, _)| it == who).map_or(1, |(_, it)| it.saturating_add(1));
            *streaks = BoundedVec::truncate_from(
                scorers.iter().map(|(who, _)| (who.clone(), length(who))).collect(),
            );
        });
        scorers.iter().filter(|(who, _)| Evaluators::<T>::contains_key(who)).try_for_each(|(who, _)| {
            Self::amend(who, |it| {
                (it.evaluations, it.untested) =
                    (it.evaluations.saturating_add(1), it.untested.saturating_add(1))
            })
        })
    }

    fn list(id: AgreementId, assignment: &AssignmentOf<T>, is_open: bool) {
        for who in
            assignment.seats.iter().map(|seat| &seat.evaluator).chain([&assignment.commission.parties[1]])
        {
            T::Deadlines::list(who, Timer::Evaluation(id), is_open);
        }
    }
}

impl<T: Config> assize_traits::Evaluators<T::AccountId> for Pallet<T> {
    fn open(id: AgreementId, deliverable: Hash, commission: Commission<T::AccountId>) {
        let (opened_at, seats, mut deadline) = (T::Deadlines::now(), BoundedVec::new(), None);
        T::Deadlines::reset(Timer::Evaluation(id), &mut deadline, Some(0));
        Assignments::<T>::insert(
            id,
            Assignment { commission, deliverable, opened_at, phase: Phase::Drawing, deadline, seats },
        );
    }

    fn is_eligible(who: &T::AccountId, commission: &Commission<T::AccountId>) -> bool {
        Self::is_eligible(who, commission)
    }

    fn prune(id: AgreementId) {
        Assignments::<T>::remove(id);
    }
}
