//! From delivery to each party's share: choosing evaluators, their appraisal, and automatic filing.

use crate::*;
use assize_pool::Dice;
use assize_primitives::{Breach, IncidentType, MAX_TIERS, Selection, TimeoutAction, split};
use assize_traits::{Commission, OnAppraisal};

const HALF: Score = Score::points(50);

impl<T: Config> Pallet<T> {
    pub(crate) fn can_nominate(agreement: &AgreementOf<T>, party: &T::AccountId) -> bool {
        let wanted = &agreement.terms.evaluation;
        matches!(agreement.stage, Stage::Signed | Stage::Funded)
            && wanted.selection == Selection::MutualAgreement
            && wanted.named.as_ref().or(agreement.mutual_choice()).is_none()
            && agreement.nominations[agreement.side_of(party)].rounds < T::NominationRounds::get()
    }

    pub(crate) fn do_nominate(
        id: AgreementId,
        agreement: &mut AgreementOf<T>,
        party: T::AccountId,
        nominees: Nominees<T::AccountId>,
    ) -> DispatchResult {
        ensure!(agreement.counterparty(&party).is_some(), Error::<T>::NotAParty);
        ensure!(Self::can_nominate(agreement, &party), Error::<T>::NotNominating);
        let commission = Self::commission(agreement);
        ensure!(
            nominees.iter().all(|it| T::Evaluators::is_eligible(it, &commission)),
            Error::<T>::NotEligible
        );
        let own = &mut agreement.nominations[agreement.side_of(&party)];
        *own = Nomination { rounds: own.rounds + 1, nominees };
        Self::deposit_event(Event::Nominated {
            agreement: id,
            party,
            chosen: agreement.mutual_choice().cloned(),
        });
        Ok(())
    }

    pub(crate) fn do_deliver(id: AgreementId, agreement: &mut AgreementOf<T>, deliverable: Hash) {
        agreement.deliverable = Some(deliverable);
        T::Evaluators::open(id, deliverable, Self::commission(agreement));
        Self::enter(id, agreement, Stage::Delivered);
        Self::deposit_event(Event::Delivered { agreement: id });
    }

    /// The breach for which the chain files once the challenge window has passed unused (ASA §9.3).
    pub(crate) fn breach_to_file(agreement: &AgreementOf<T>) -> Option<Breach> {
        let (grade, threshold) = agreement.grade().zip(agreement.terms.file_below)?;
        let has_failed = grade.score < threshold || !grade.passes_gates;
        Self::breach(agreement, IncidentType::QualityDeficiency).filter(|_| has_failed)
    }

    /// Freezes all that is still held for a case, so that its ruling can give either party more than the score did.
    pub(crate) fn file_for_client(
        id: AgreementId,
        agreement: &mut AgreementOf<T>,
        breach: Option<Breach>,
    ) -> DispatchResult {
        let Terms { payment, collateral, .. } = agreement.terms;
        let (payment, undisputed) = (payment - agreement.paid_to_provider, agreement.client_share.amount);
        let contests_score = breach.is_none();
        let grounds = Grounds {
            breach,
            contests_score,
            frozen: payment.saturating_add(collateral),
            is_automatic: true,
            undisputed,
            at_risk: if contests_score { 0 } else { collateral },
            ..Self::grounds(id, agreement, agreement.provider.clone())
        };
        let case = T::Docket::file_for(
            &agreement.client,
            grounds,
            if contests_score { payment } else { undisputed },
        )?;
        agreement.client_share = Share { is_paid: true, ..Share::default() };
        agreement.provider_share = Share { amount: payment, case: Some(case), ..Share::default() };
        agreement.cases.force_push(case);
        Self::note_claim(Interaction::Agreement(id), 0, IncidentType::QualityDeficiency)?;
        T::Deadlines::reset(Timer::Agreement(id), &mut agreement.deadline, None);
        Self::enter(id, agreement, Stage::Disputed);
        Self::deposit_event(Event::Disputed { agreement: id, case });
        Ok(())
    }

    fn commission(agreement: &AgreementOf<T>) -> Commission<T::AccountId> {
        let mut commission =
            agreement.terms.commission([agreement.client.clone(), agreement.provider.clone()]);
        commission.wanted.named = commission.wanted.named.or(agreement.mutual_choice().cloned());
        commission
    }

    /// The provider's percentage, unless that is for a panel to say. The agreed action follows silence only,
    /// or a party could bring it about with terms that no evaluator can meet.
    fn released(agreement: &AgreementOf<T>, appraisal: Appraisal) -> Option<Score> {
        match (appraisal, agreement.terms.timeout_action) {
            (Appraisal::Graded(grade), _) => Some(grade.percent(&agreement.release)),
            (Appraisal::Withheld, _) => Some(Score(0)),
            (Appraisal::Unscored, _) | (_, TimeoutAction::HoldForBackupEvaluator) => None,
            (_, TimeoutAction::ReturnToClient) => Some(Score(0)),
            (_, TimeoutAction::SplitEvenly) => Some(HALF),
            (_, TimeoutAction::ReleaseToProvider) => Some(Score::FULL),
        }
    }
}

impl<T: Config> OnAppraisal<T::AccountId> for Pallet<T> {
    fn on_appraisal(
        id: AgreementId,
        appraisal: Appraisal,
        fees: &[(T::AccountId, Balance)],
    ) -> DispatchResult {
        Self::update(id, |agreement| {
            for (evaluator, fee) in fees {
                T::Escrow::pay(Stake::EvaluatorFee(id), &agreement.client, evaluator, *fee)?;
                Involvements::<T>::insert(Some(evaluator.clone()), Newest::from(id), ());
                agreement.evaluators.force_push(evaluator.clone());
            }
            T::Escrow::release(Stake::EvaluatorFee(id), &agreement.client)?;
            if agreement.terms.has_noise {
                let mut dice = Dice::new(T::Randomness::seed(Timer::Agreement(id)), MAX_TIERS);
                agreement
                    .release
                    .add_noise(|bound| dice.below(bound.into()).map_or(bound / 2, |roll| roll as u16));
            }
            agreement.appraisal = Some(appraisal);
            agreement.grade().into_iter().for_each(|grade| Self::note_grade(agreement, grade));
            let released = Self::released(agreement, appraisal);
            let (provider_share, client_share) = split(agreement.terms.payment, released.unwrap_or(HALF));
            (agreement.provider_share.amount, agreement.client_share.amount) = (provider_share, client_share);
            Self::deposit_event(Event::Verified { agreement: id, appraisal, provider_share });

            if released.is_none() && agreement.terms.payment > 0 {
                return Self::file_for_client(id, agreement, None);
            }
            Self::enter(id, agreement, Stage::Verified);
            Ok(())
        })
    }
}
