//! What moves an agreement on other than its parties' calls: deadlines, and cases.

use crate::*;
use assize_traits::{Contest, Timer};

impl<T: Config> Pallet<T> {
    /// The most that [`Self::on_deadline`] weighs.
    pub fn deadline_weight() -> Weight {
        weigh(10, 12)
    }

    /// Takes the exit of the agreement's stage.
    pub fn on_deadline(id: AgreementId) -> DispatchResult {
        let is_due = |agreement: &AgreementOf<T>| T::Deadlines::has_passed(agreement.deadline);
        let Some(mut agreement) = Agreements::<T>::get(id).filter(is_due) else { return Ok(()) };
        let client = agreement.client.clone();
        match agreement.stage {
            Stage::Proposed | Stage::Signed => Self::close(id, &mut agreement, Ending::Expired),
            Stage::Funded => {
                let payment = agreement.terms.payment;
                T::Escrow::release(Stake::EvaluatorFee(id), &client)?;
                Self::pay(id, &mut agreement, &client, payment)?;
                Self::close(id, &mut agreement, Ending::NotDelivered);
            }
            Stage::Delivered => {
                T::Escrow::release(Stake::EvaluatorFee(id), &client)?;
                Self::open_challenge_window(id, &mut agreement);
            }
            Stage::Verified | Stage::Disputed => {
                T::Deadlines::reset(Timer::Agreement(id), &mut agreement.deadline, None);
                for party in [client, agreement.provider.clone()] {
                    if agreement.share_of(&party).case.is_none() {
                        Self::pay_share(id, &mut agreement, &party, 0)?;
                    }
                }
            }
            Stage::Closed(_) => {
                Agreements::<T>::remove(id);
                return T::Escrow::release(Stake::AgreementDeposit(id), &agreement.proposer);
            }
        }
        Agreements::<T>::insert(id, agreement);
        Ok(())
    }

    pub(crate) fn enter(id: AgreementId, agreement: &mut AgreementOf<T>, stage: Stage) {
        agreement.stage = stage;
        let windows = agreement.terms.windows;
        let window = match stage {
            Stage::Proposed => windows.offer,
            Stage::Signed => windows.funding,
            Stage::Funded => windows.delivery,
            Stage::Delivered => windows.evaluation,
            Stage::Verified => windows.challenge,
            // The challenge window runs on for the other party.
            Stage::Disputed => return,
            Stage::Closed(_) => T::Retention::get(),
        };
        T::Deadlines::reset(Timer::Agreement(id), &mut agreement.deadline, Some(window));
    }

    pub(crate) fn open_challenge_window(id: AgreementId, agreement: &mut AgreementOf<T>) {
        let (payment, score) = (agreement.terms.payment, agreement.score);
        let provider_share = agreement.terms.tiers.provider_share(payment, score);
        agreement.provider_share.amount = provider_share;
        agreement.client_share.amount = payment.saturating_sub(provider_share);
        Self::enter(id, agreement, Stage::Verified);
        Self::deposit_event(Event::Verified { agreement: id, score, provider_share });
    }

    pub(crate) fn close(id: AgreementId, agreement: &mut AgreementOf<T>, ending: Ending) {
        Self::enter(id, agreement, Stage::Closed(ending));
        let (paid_to_client, paid_to_provider) = (agreement.paid_to_client, agreement.paid_to_provider);
        Self::deposit_event(Event::Closed { agreement: id, ending, paid_to_client, paid_to_provider });
    }

    /// Pays a party's share, less what was awarded to the other, and closes after the second share.
    fn pay_share(
        id: AgreementId,
        agreement: &mut AgreementOf<T>,
        party: &T::AccountId,
        award: Balance,
    ) -> DispatchResult {
        let other = agreement.counterparty(party).ok_or(Error::<T>::NotAParty)?.clone();
        let share = agreement.share_of(party);
        let kept = share.amount.checked_sub(award).filter(|_| !share.is_paid).ok_or(Error::<T>::NotFrozen)?;
        share.is_paid = true;
        Self::pay(id, agreement, party, kept)?;
        Self::pay(id, agreement, &other, award)?;
        if agreement.share_of(&other).is_paid {
            T::Risk::note_interaction(party);
            T::Risk::note_interaction(&other);
            Self::close(id, agreement, Ending::Completed);
        }
        Ok(())
    }

    fn pay(
        id: AgreementId,
        agreement: &mut AgreementOf<T>,
        party: &T::AccountId,
        amount: Balance,
    ) -> DispatchResult {
        T::Escrow::pay(Stake::Payment(id), &agreement.client, party, amount)?;
        let is_client = *party == agreement.client;
        let paid = if is_client { &mut agreement.paid_to_client } else { &mut agreement.paid_to_provider };
        *paid = paid.saturating_add(amount);
        Ok(())
    }
}

impl<T: Config> assize_traits::Agreements<T::AccountId> for Pallet<T> {
    fn contest(
        id: AgreementId,
        challenger: &T::AccountId,
        case: CaseId,
    ) -> Result<Contest<T::AccountId>, DispatchError> {
        Self::update(id, |agreement| {
            let respondent = agreement.counterparty(challenger).ok_or(Error::<T>::NotAParty)?.clone();
            let is_open = matches!(agreement.stage, Stage::Verified | Stage::Disputed)
                && agreement.deadline.is_some()
                && !T::Deadlines::has_passed(agreement.deadline);
            ensure!(is_open, Error::<T>::ChallengeWindowNotOpen);
            let share = agreement.share_of(&respondent);
            ensure!(share.case.replace(case).is_none(), Error::<T>::AlreadyChallenged);
            let amount = share.amount;
            ensure!(amount > 0, Error::<T>::NothingToContest);
            Self::enter(id, agreement, Stage::Disputed);
            Self::deposit_event(Event::Disputed { agreement: id, case });
            Ok(Contest {
                respondent,
                provider: agreement.provider.clone(),
                evaluator: agreement.evaluator.clone(),
                amount,
            })
        })
    }

    fn settle(id: AgreementId, challenger: &T::AccountId, award: Balance) -> DispatchResult {
        Self::update(id, |agreement| {
            let respondent = agreement.counterparty(challenger).ok_or(Error::<T>::NotAParty)?.clone();
            ensure!(agreement.share_of(&respondent).case.is_some(), Error::<T>::NotFrozen);
            Self::pay_share(id, agreement, &respondent, award)
        })
    }
}
