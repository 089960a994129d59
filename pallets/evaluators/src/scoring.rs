//! What an evaluator does with its seat.

use crate::*;
use assize_primitives::{Occasion, Opening};

impl<T: Config> Pallet<T> {
    pub(crate) fn do_commit(who: &T::AccountId, id: AgreementId, pledge: Pledge) -> DispatchResult {
        Self::answer(who, id, |assignment, state| {
            ensure!(assignment.is_blind(), Error::<T>::NotBlind);
            ensure!(*state == SeatState::Seated, Error::<T>::AlreadyScored);
            Ok(SeatState::Committed(pledge))
        })
    }

    pub(crate) fn do_score(
        who: &T::AccountId,
        id: AgreementId,
        deliverable: Hash,
        assessment: Assessment,
        nonce: Option<Hash>,
    ) -> DispatchResult {
        Self::answer(who, id, |assignment, state| {
            ensure!(deliverable == assignment.deliverable, Error::<T>::WrongDeliverable);
            ensure!(
                assignment.commission.rubric.composite(&assessment.scores).is_some(),
                Error::<T>::InvalidScores
            );
            if assignment.is_blind() {
                let (SeatState::Committed(pledge), Phase::Revealing) = (state, assignment.phase) else {
                    return Err(Error::<T>::NotRevealing);
                };
                let (chain, occasion) = (assize_traits::genesis_hash::<T>(), Occasion::Assessment(id));
                let opening = nonce.map(|nonce| Opening {
                    chain,
                    occasion,
                    committer: who,
                    content: &assessment,
                    nonce,
                });
                ensure!(
                    opening.is_some_and(|it| it.commitment() == pledge.commitment),
                    Error::<T>::CommitmentMismatch
                );
            }
            Ok(SeatState::Scored(assessment))
        })
    }

    pub(crate) fn do_decline(who: &T::AccountId, id: AgreementId, refusal: Refusal) -> DispatchResult {
        Self::answer(who, id, |_, state| {
            ensure!(*state == SeatState::Seated, Error::<T>::AlreadyScored);
            Ok(SeatState::Declined(refusal))
        })
    }

    fn answer(
        who: &T::AccountId,
        id: AgreementId,
        next: impl FnOnce(&AssignmentOf<T>, &SeatState) -> Result<SeatState, Error<T>>,
    ) -> DispatchResult {
        let mut assignment = Assignments::<T>::get(id).ok_or(Error::<T>::NotDelivered)?;
        let place =
            assignment.seats.iter().position(|it| it.evaluator == *who).ok_or(Error::<T>::NotTheEvaluator)?;
        let state = match &assignment.seats[place].state {
            SeatState::Reserve | SeatState::Declined(_) => Err(Error::<T>::NotTheEvaluator),
            SeatState::Scored(_) => Err(Error::<T>::AlreadyScored),
            SeatState::Silent => Err(Error::<T>::DeadlinePassed),
            _ if T::Deadlines::has_passed(assignment.deadline) => Err(Error::<T>::DeadlinePassed),
            open => next(&assignment, open),
        }?;
        assignment.seats[place].state = state.clone();
        Self::deposit_event(Event::Answered { agreement: id, evaluator: who.clone(), state });
        Self::move_on(id, &mut assignment);
        Assignments::<T>::insert(id, assignment);
        Ok(())
    }
}
