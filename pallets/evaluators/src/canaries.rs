//! Work whose right scores were fixed beforehand. Until it is revealed, it is an agreement like any other.

use crate::*;
use assize_primitives::{Occasion, Opening};

impl<T: Config> Pallet<T> {
    pub(crate) fn do_reveal_canary(id: AgreementId, scores: Scorecard, nonce: Hash) -> DispatchResult {
        let assignment = Assignments::<T>::get(id).ok_or(Error::<T>::NotDelivered)?;
        ensure!(assignment.phase == Phase::Closed, Error::<T>::StillScoring);
        ensure!(assignment.commission.rubric.composite(&scores).is_some(), Error::<T>::InvalidScores);
        let (chain, occasion) =
            (assize_traits::genesis_hash::<T>(), Occasion::Canary(assignment.deliverable));
        let set_at = Canaries::<T>::take(
            Opening { chain, occasion, committer: (), content: &scores, nonce }.commitment(),
        );
        ensure!(set_at.is_some_and(|at| at <= assignment.opened_at), Error::<T>::UnknownCanary);

        let mut tested =
            assignment.assessments().filter(|(seat, _)| Evaluators::<T>::contains_key(&seat.evaluator));
        tested.try_for_each(|(Seat { evaluator, .. }, assessment)| {
            Self::amend(evaluator, |record| {
                let has_passed =
                    record.calibration.note(&assessment.scores, &scores, T::Qualification::get().tolerance);
                record.untested = 0;
                Self::deposit_event(Event::Tested {
                    agreement: id,
                    evaluator: evaluator.clone(),
                    has_passed,
                });
            })
        })
    }
}
