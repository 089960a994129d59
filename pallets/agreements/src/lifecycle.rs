//! How an agreement moves on at a deadline, and pays.

use crate::*;

impl<T: Config> Pallet<T> {
    /// The most that [`Self::on_deadline`] weighs.
    pub fn deadline_weight() -> Weight {
        weigh(13, 18)
    }

    /// Takes the exit of the agreement's stage.
    pub fn on_deadline(id: AgreementId) -> DispatchResult {
        let is_due = |agreement: &AgreementOf<T>| T::Deadlines::has_passed(agreement.deadline);
        let Some(mut agreement) = Agreements::<T>::get(id).filter(is_due) else { return Ok(()) };
        let client = agreement.client.clone();
        match agreement.stage {
            Stage::Proposed | Stage::Signed => Self::close(id, &mut agreement, Ending::Expired)?,
            Stage::Funded => {
                T::Escrow::release(Stake::EvaluatorFee(id), &client)?;
                agreement.claims_close_at = Some(Self::end_of_claim_period());
                agreement.client_share.amount = agreement.terms.payment;
                agreement.provider_share.is_paid = agreement.terms.collateral == 0;
                Self::enter(id, &mut agreement, Stage::Undelivered);
                Self::pay_share(id, &mut agreement, &client)?;
            }
            Stage::Delivered => {
                T::Escrow::release(Stake::EvaluatorFee(id), &client)?;
                Self::open_challenge_window(id, &mut agreement);
            }
            Stage::Undelivered | Stage::Verified | Stage::Disputed => {
                T::Deadlines::reset(Timer::Agreement(id), &mut agreement.deadline, None);
                for party in [client, agreement.provider.clone()] {
                    if matches!(agreement.share_of(&party), Share { case: None, is_paid: false, .. }) {
                        Self::pay_share(id, &mut agreement, &party)?;
                    }
                }
            }
            Stage::Closed(_) => {
                Agreements::<T>::remove(id);
                Claims::<T>::remove(Interaction::Agreement(id));
                return T::Escrow::release(Stake::AgreementDeposit(id), &agreement.proposer);
            }
        }
        Agreements::<T>::insert(id, agreement);
        Ok(())
    }

    pub(crate) fn enter(id: AgreementId, agreement: &mut AgreementOf<T>, stage: Stage) {
        if let Stage::Proposed | Stage::Closed(_) = stage {
            for who in [&agreement.client, &agreement.provider, &agreement.evaluator] {
                T::Deadlines::list(who, Timer::Agreement(id), stage == Stage::Proposed);
            }
        }
        agreement.stage = stage;
        let windows = agreement.terms.windows;
        let window = match stage {
            Stage::Proposed => windows.offer,
            Stage::Signed => windows.funding,
            Stage::Funded => windows.delivery,
            Stage::Delivered => windows.evaluation,
            Stage::Undelivered => T::ClaimPeriod::get(),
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

    pub(crate) fn close(id: AgreementId, agreement: &mut AgreementOf<T>, ending: Ending) -> DispatchResult {
        Self::enter(id, agreement, Stage::Closed(ending));
        let (paid_to_client, paid_to_provider) = (agreement.paid_to_client, agreement.paid_to_provider);
        Self::deposit_event(Event::Closed { agreement: id, ending, paid_to_client, paid_to_provider });
        T::Escrow::release(Stake::Collateral(id), &agreement.provider)
    }

    /// Pays a party what is left of its share, and closes after the second share.
    pub(crate) fn pay_share(
        id: AgreementId,
        agreement: &mut AgreementOf<T>,
        party: &T::AccountId,
    ) -> DispatchResult {
        let share = agreement.share_of(party);
        share.is_paid = true;
        let kept = share.amount.saturating_sub(share.awarded);
        Self::pay(id, agreement, party, kept)?;
        if !(agreement.client_share.is_paid && agreement.provider_share.is_paid) {
            return Ok(());
        }
        if agreement.deliverable.is_none() {
            return Self::close(id, agreement, Ending::NotDelivered);
        }
        agreement.claims_close_at = Some(Self::end_of_claim_period());
        [&agreement.client, &agreement.provider].into_iter().for_each(Self::note_interaction);
        Self::close(id, agreement, Ending::Completed)
    }

    pub(crate) fn note_interaction(party: &T::AccountId) {
        T::Risk::note_interaction(party);
        T::Reputation::note(party, Deed::Interaction);
    }

    pub(crate) fn end_of_claim_period() -> Moment {
        T::Deadlines::now().saturating_add(T::ClaimPeriod::get())
    }

    pub(crate) fn pay(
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
