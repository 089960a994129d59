//! From the first offer to both signatures (ASA §7).

use crate::*;
use assize_primitives::{MAX_EVALUATORS, Rationale, is_panel_size, risk::WORST};

impl<T: Config> Pallet<T> {
    pub(crate) fn do_propose(
        proposer: T::AccountId,
        [client, provider]: [T::AccountId; 2],
        terms: TermsOf<T>,
        signature: Signature,
    ) -> DispatchResult {
        ensure!(proposer == client || proposer == provider, Error::<T>::NotAParty);
        let id = LastId::<T>::get().saturating_add(1);
        let mut agreement = Agreement {
            client: client.clone(),
            provider: provider.clone(),
            proposer,
            release: terms.release.clone(),
            budget_left: terms.budget,
            terms,
            negotiation: Negotiation::default(),
            signatures: [None; 2],
            nominations: Default::default(),
            claims_close_at: None,
            stage: Stage::Proposed,
            deadline: None,
            funded_at: None,
            deliverable: None,
            appraisal: None,
            evaluators: BoundedVec::new(),
            cases: BoundedVec::new(),
            client_share: Share::default(),
            provider_share: Share::default(),
            paid_to_client: 0,
            paid_to_provider: 0,
            paid_in_fees: 0,
            collateral_awarded: 0,
        };
        Self::offer(id, &mut agreement, signature)?;
        T::Escrow::hold(Stake::AgreementDeposit(id), &agreement.proposer, T::Deposit::get())?;
        for who in [None, Some(&client), Some(&provider)] {
            Involvements::<T>::insert(who.cloned(), Newest::from(id), ());
        }
        Agreements::<T>::insert(id, agreement);
        LastId::<T>::put(id);
        Self::deposit_event(Event::Proposed { agreement: id, client, provider });
        Ok(())
    }

    pub(crate) fn do_counter(
        id: AgreementId,
        agreement: &mut AgreementOf<T>,
        terms: TermsOf<T>,
        rationale: Rationale,
        signature: Signature,
    ) -> DispatchResult {
        let round = agreement.negotiation.round;
        if round >= agreement.terms.bargaining.max_rounds {
            return Self::close(id, agreement, Ending::Rejected);
        }
        ensure!(agreement.terms.can_become(&terms), Error::<T>::ChangeTooLarge);
        let before = Self::document_key(agreement);
        agreement.negotiation.countered = Some((agreement.terms.document, rationale));
        (agreement.terms, agreement.negotiation.round) = (terms, round + 1);
        Self::offer(id, agreement, signature)?;
        Documents::<T>::remove(before);
        Self::deposit_event(Event::Countered { agreement: id, round: round + 1, rationale });
        Ok(())
    }

    pub(crate) fn do_sign(
        id: AgreementId,
        agreement: &mut AgreementOf<T>,
        signature: Signature,
    ) -> DispatchResult {
        Self::ensure_unexpired(&agreement.terms)?;
        Self::ensure_risk(agreement)?;
        Self::delegate_budget(agreement)?;
        T::Escrow::hold(Stake::Collateral(id), &agreement.provider, agreement.terms.collateral)?;
        T::Agents::note_dealing(&agreement.client, &agreement.provider);
        agreement.signatures[1 - agreement.side_of(agreement.offerer())] = Some(signature);
        Self::enter(id, agreement, Stage::Signed);
        Self::deposit_event(Event::Signed { agreement: id });
        Ok(())
    }

    /// Checks that an offer is open, and that it is for `who` to answer.
    pub(crate) fn ensure_turn(agreement: &AgreementOf<T>, who: &T::AccountId) -> DispatchResult {
        ensure!(agreement.counterparty(who).is_some(), Error::<T>::NotAParty);
        Self::ensure_stage(agreement, Stage::Proposed, Error::<T>::NotAwaitingSignature)?;
        ensure!(who != agreement.offerer(), Error::<T>::OwnProposal);
        Ok(())
    }

    pub(crate) fn document_key(agreement: &AgreementOf<T>) -> (Hash, T::AccountId, T::AccountId) {
        (agreement.terms.document, agreement.client.clone(), agreement.provider.clone())
    }

    /// Gives the parent back what an agreement took of its budget.
    pub(crate) fn return_budget(agreement: &AgreementOf<T>) {
        if let Some(parent) = agreement.terms.parent {
            Agreements::<T>::mutate_extant(parent, |it| {
                it.budget_left = it.budget_left.plus(agreement.terms.budget)
            });
        }
    }

    fn offer(id: AgreementId, agreement: &mut AgreementOf<T>, signature: Signature) -> DispatchResult {
        let terms = &agreement.terms;
        Self::ensure_roles(&[agreement.client.clone(), agreement.provider.clone()], terms)?;
        Self::ensure_terms(terms)?;
        Self::ensure_risk(agreement)?;
        Self::parent_of(agreement)?;
        ensure!(!Documents::<T>::contains_key(Self::document_key(agreement)), Error::<T>::AlreadyProposed);
        Documents::<T>::insert(Self::document_key(agreement), id);

        let median = Self::median_price(terms.service).filter(|_| terms.payment > 0);
        agreement.negotiation.median = median.unwrap_or(0);
        agreement.negotiation.price_flag =
            median.and_then(|median| terms.bargaining.flag(terms.payment, median));
        (agreement.release, agreement.budget_left) = (terms.release.clone(), terms.budget);
        if terms.is_dynamic {
            agreement.release.raise_clustered(&TrackRecords::<T>::get(&agreement.provider).recent);
        }
        let side = agreement.side_of(agreement.offerer());
        agreement.signatures = core::array::from_fn(|at| (at == side).then_some(signature));
        Self::enter(id, agreement, Stage::Proposed);
        Ok(())
    }

    fn delegate_budget(agreement: &AgreementOf<T>) -> DispatchResult {
        Self::parent_of(agreement)?.into_iter().for_each(|(id, parent)| Agreements::<T>::insert(id, parent));
        Ok(())
    }

    /// The agreement's parent, as it is once this budget is taken from it.
    fn parent_of(agreement: &AgreementOf<T>) -> Result<Option<(AgreementId, AgreementOf<T>)>, Error<T>> {
        let Some(id) = agreement.terms.parent else { return Ok(None) };
        let is_at_work = |it: &AgreementOf<T>| it.provider == agreement.client && it.stage == Stage::Funded;
        let mut parent = Agreements::<T>::get(id).filter(is_at_work).ok_or(Error::<T>::InvalidParent)?;
        parent.budget_left = parent.budget_left.less(agreement.terms.budget).ok_or(Error::<T>::OverBudget)?;
        Ok(Some((id, parent)))
    }

    /// By the date. After a halt, the offer's timer comes later than that.
    fn ensure_unexpired(terms: &TermsOf<T>) -> DispatchResult {
        ensure!(terms.expires_at.is_none_or(|end| T::Deadlines::now() < end), Error::<T>::OfferExpired);
        Ok(())
    }

    fn ensure_roles(parties: &[T::AccountId; 2], terms: &TermsOf<T>) -> DispatchResult {
        Self::ensure_parties(parties)?;
        let age = |party| T::Agents::standing(party).map(|it| T::Deadlines::now().saturating_sub(it.since));
        ensure!(parties.iter().all(|party| age(party) >= Some(terms.min_age)), Error::<T>::TooYoung);
        let evaluators = || terms.evaluation.named.iter().chain(&terms.evaluation.backup);
        evaluators().chain(&terms.forum).try_for_each(Self::ensure_can_act)?;
        let is_independent = |judge| T::Agents::is_independent(judge, parties);
        ensure!(evaluators().all(is_independent), Error::<T>::EvaluatorNotIndependent);
        let can_judge = |forum| evaluators().all(|it| it != forum) && is_independent(forum);
        ensure!(terms.forum.as_ref().is_none_or(can_judge), Error::<T>::ForumNotIndependent);
        Ok(())
    }

    /// By the score now, and not the published one, which a ruling in this block would leave behind.
    fn ensure_risk(agreement: &AgreementOf<T>) -> DispatchResult {
        let parties = [&agreement.client, &agreement.provider];
        for (party, ceiling) in parties.into_iter().zip(agreement.terms.risk_ceilings) {
            let Some(ceiling) = ceiling else { continue };
            ensure!(ceiling.score <= WORST, Error::<T>::InvalidCeiling);
            match T::Risk::score(party) {
                Some(score) => ensure!(score <= ceiling.score, Error::<T>::TooRisky),
                None => ensure!(ceiling.admits_unrated, Error::<T>::Unrated),
            }
        }
        Ok(())
    }

    fn ensure_terms(terms: &TermsOf<T>) -> DispatchResult {
        let wanted = &terms.evaluation;
        ensure!(
            wanted.count % 2 == 1 && u32::from(wanted.count) <= MAX_EVALUATORS,
            Error::<T>::InvalidEvaluatorCount
        );
        ensure!(wanted.max_consecutive != Some(0), Error::<T>::InvalidRotation);
        ensure!(terms.seats.is_none_or(is_panel_size), Error::<T>::InvalidPanelSize);
        ensure!(terms.rubric.is_valid(), Error::<T>::InvalidWeights);
        ensure!(terms.release.is_valid() && terms.file_below <= Some(Score::FULL), Error::<T>::InvalidTiers);
        ensure!(terms.windows.are_valid(), Error::<T>::InvalidWindow);
        ensure!(terms.bargaining.is_valid(), Error::<T>::InvalidLimits);
        Self::ensure_unexpired(terms)?;
        Ok(())
    }
}
