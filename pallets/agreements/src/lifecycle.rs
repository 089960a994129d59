//! How an agreement moves on at a deadline, and pays.

use crate::*;

impl<T: Config> Pallet<T> {
    /// The most that [`Self::on_deadline`] weighs for this agreement now.
    pub fn deadline_weight(id: AgreementId) -> Weight {
        let Some(agreement) = Agreements::<T>::get(id) else { return T::WeightInfo::on_expiry() };
        match agreement.stage {
            Stage::Proposed | Stage::Signed | Stage::Delivered => T::WeightInfo::on_expiry(),
            Stage::Verified if Self::breach_to_file(&agreement).is_some() => T::WeightInfo::on_filing(),
            Stage::Funded => T::WeightInfo::on_refund(),
            Stage::Undelivered | Stage::Verified | Stage::Disputed => {
                T::WeightInfo::on_payout().max(T::WeightInfo::on_refund())
            }
            Stage::Closed(_) => T::WeightInfo::on_deletion(agreement.cases.len() as u32),
        }
    }

    /// Takes the exit of the agreement's stage.
    pub fn on_deadline(id: AgreementId) -> DispatchResult {
        let is_due = |agreement: &AgreementOf<T>| T::Deadlines::has_passed(agreement.deadline);
        let Some(mut agreement) = Agreements::<T>::get(id).filter(is_due) else { return Ok(()) };
        let client = agreement.client.clone();
        match agreement.stage {
            Stage::Proposed | Stage::Signed => Self::close(id, &mut agreement, Ending::Expired)?,
            Stage::Verified if let breach @ Some(_) = Self::breach_to_file(&agreement) => {
                Self::file_for_client(id, &mut agreement, breach)?;
            }
            Stage::Verified if agreement.appraisal == Some(Appraisal::Withheld) => {
                Self::refund(id, &mut agreement)?
            }
            Stage::Funded => Self::refund(id, &mut agreement)?,
            Stage::Delivered => {}
            Stage::Undelivered | Stage::Verified | Stage::Disputed => {
                T::Deadlines::reset(Timer::Agreement(id), &mut agreement.deadline, None);
                for party in [client, agreement.provider.clone()] {
                    if matches!(agreement.share_of(&party), Share { case: None, is_paid: false, .. }) {
                        Self::pay_share(id, &mut agreement, &party)?;
                    }
                }
            }
            // A case's judges need the record, and its deliverable is kept until they are done.
            stage @ Stage::Closed(_) if agreement.cases.iter().any(|&case| T::Docket::is_open(case)) => {
                Self::enter(id, &mut agreement, stage);
            }
            Stage::Closed(_) => return Self::prune(id, &agreement),
        }
        Agreements::<T>::insert(id, agreement);
        Ok(())
    }

    pub(crate) fn enter(id: AgreementId, agreement: &mut AgreementOf<T>, stage: Stage) {
        if let Stage::Proposed | Stage::Closed(_) = stage {
            for who in [&agreement.client, &agreement.provider] {
                T::Deadlines::list(who, Timer::Agreement(id), stage == Stage::Proposed);
            }
        }
        agreement.stage = stage;
        let windows = agreement.terms.windows;
        let window = match stage {
            Stage::Proposed => {
                let left = agreement.terms.expires_at.map(|end| end.saturating_sub(T::Deadlines::clock()));
                windows.offer.min(left.unwrap_or(Moment::MAX))
            }
            Stage::Signed => windows.funding,
            Stage::Funded => windows.delivery,
            // The evaluation has the timer.
            Stage::Delivered => {
                return T::Deadlines::reset(Timer::Agreement(id), &mut agreement.deadline, None);
            }
            Stage::Undelivered => T::ClaimPeriod::get(),
            Stage::Verified => windows.challenge,
            // The challenge window runs on for the other party.
            Stage::Disputed => return,
            Stage::Closed(_) => T::Retention::get(),
        };
        T::Deadlines::reset(Timer::Agreement(id), &mut agreement.deadline, Some(window));
    }

    /// The work never came. Any collateral waits for the client's claim.
    fn refund(id: AgreementId, agreement: &mut AgreementOf<T>) -> DispatchResult {
        let client = agreement.client.clone();
        T::Escrow::release(Stake::EvaluatorFee(id), &client)?;
        agreement.claims_close_at = Some(Self::end_of_claim_period());
        agreement.client_share.amount = agreement.terms.payment;
        agreement.provider_share.is_paid = agreement.terms.collateral == 0;
        Self::enter(id, agreement, Stage::Undelivered);
        Self::deposit_event(Event::Refunded { agreement: id });
        Self::pay_share(id, agreement, &client)
    }

    fn prune(id: AgreementId, agreement: &AgreementOf<T>) -> DispatchResult {
        Agreements::<T>::remove(id);
        Claims::<T>::remove(Interaction::Agreement(id));
        Documents::<T>::remove(Self::document_key(agreement));
        let involved = agreement.evaluators.iter().chain([&agreement.client, &agreement.provider]);
        for who in involved.cloned().map(Some).chain([None]) {
            Involvements::<T>::remove(who, Newest::from(id));
        }
        T::Evaluators::prune(id);
        T::Escrow::release(Stake::AgreementDeposit(id), &agreement.proposer)
    }

    pub(crate) fn close(id: AgreementId, agreement: &mut AgreementOf<T>, ending: Ending) -> DispatchResult {
        if agreement.stage == Stage::Signed {
            Self::return_budget(agreement);
        }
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
        agreement.claims_close_at.get_or_insert_with(Self::end_of_claim_period);
        if matches!(agreement.appraisal, None | Some(Appraisal::Withheld)) && agreement.paid_to_provider == 0
        {
            return Self::close(id, agreement, Ending::NotDelivered);
        }
        if agreement.paid_to_provider > 0 {
            Self::note_price(agreement);
        }
        let parties = [agreement.client.clone(), agreement.provider.clone()];
        Self::note_interaction(parties, Some(agreement.terms.service));
        Self::close(id, agreement, Ending::Completed)
    }

    pub(crate) fn note_interaction(parties: [T::AccountId; 2], service: Option<Service>) {
        parties.iter().for_each(|party| T::Reputation::note(party, Deed::Interaction));
        T::Risk::note_interaction(parties, service);
    }

    pub(crate) fn end_of_claim_period() -> Moment {
        T::Deadlines::clock().saturating_add(T::ClaimPeriod::get())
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
