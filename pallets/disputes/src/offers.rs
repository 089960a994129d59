//! Ending a case by agreement: settlement, negotiation, and the principals' joint decision.

use crate::*;
use assize_pool::Dice;
use assize_primitives::Vote;
use assize_traits::Randomness;

impl<T: Config> Pallet<T> {
    pub(crate) fn do_offer(step: Step<T>, case: &mut CaseOf<T>, terms: Terms) -> DispatchResult {
        ensure!(case.is_pending(), Error::<T>::NotPending);
        Self::ensure_terms(case, &terms)?;
        let number = case.offer.map_or(1, |offer| offer.number.saturating_add(1));
        let offer = Offer { number, party: step.party as u8, terms, is_open: true };
        case.offer = Some(offer);
        case.parties.iter_mut().for_each(|party| party.has_accepted = false);
        Self::deposit_event(Event::Offered { case: step.id, by: step.signer.clone(), offer });
        Self::accept(step, case, terms)
    }

    pub(crate) fn do_answer_offer(
        step: Step<T>,
        case: &mut CaseOf<T>,
        number: u32,
        is_accepted: bool,
    ) -> DispatchResult {
        ensure!(case.is_pending(), Error::<T>::NotPending);
        let offer = case
            .offer
            .filter(|offer| offer.is_open && offer.number == number)
            .ok_or(Error::<T>::NoSuchOffer)?;
        Self::deposit_event(Event::OfferAnswered { case: step.id, by: step.signer.clone(), is_accepted });
        if is_accepted {
            // The case may have moved on since the offer.
            Self::ensure_terms(case, &offer.terms)?;
            return Self::accept(step, case, offer.terms);
        }
        Self::speak(&step, case)?;
        Self::close_offer(case);
        Ok(())
    }

    pub(crate) fn close_offer(case: &mut CaseOf<T>) {
        case.offer.iter_mut().for_each(|offer| offer.is_open = false);
    }

    /// Picks the winner from the seed of a block after the one in which the last party agreed.
    pub(crate) fn toss(id: CaseId, case: &mut CaseOf<T>) {
        let roll = Dice::new(T::Randomness::seed((b"toss", id)), 1).below(case.parties.len() as u64);
        case.toss_winner = roll.map(|winner| winner as u8);
        if let Some(offer) = case.offer {
            Self::rule(id, case, Forum::DirectNegotiation, offer.terms.decision, None);
        }
    }

    fn ensure_terms(case: &CaseOf<T>, Terms { decision, remaining, pattern, .. }: &Terms) -> DispatchResult {
        Self::ensure_decision(case, decision)?;
        let is_early = matches!(case.stage, Stage::AwaitingResponse | Stage::Exchanging | Stage::Disclosing);
        let fits = decision.award.saturating_add(*remaining) <= case.claimed();
        ensure!(
            *remaining == 0 || is_early && fits && case.settled_earlier.is_none(),
            Error::<T>::InvalidPart
        );
        let named = decision.orders.named().into_iter().filter(|&is_named| is_named).count();
        let binds_all = decision.vote == Vote::Split && [0, case.parties.len()].contains(&named);
        let can_toss = case.is_conflict() && !case.is_before_principals() && binds_all;
        ensure!(*pattern != Pattern::CoinToss || can_toss, Error::<T>::InvalidToss);
        Ok(())
    }

    /// The parties that the signer speaks for: at level 3 all whose spokesman it is, and else its own.
    fn speak(step: &Step<T>, case: &mut CaseOf<T>) -> Result<Vec<usize>, Error<T>> {
        if !case.is_before_principals() {
            case.parties[step.party].has_answered |= case.is_conflict();
            return Ok([step.party].into());
        }
        let wards = case.wards(&step.signer);
        ensure!(!wards.is_empty(), Error::<T>::NotAPrincipal);
        case.appeal.iter_mut().for_each(|appeal| appeal.was_pursued |= wards.contains(&appeal.party.into()));
        Ok(wards)
    }

    fn accept(
        step: Step<T>,
        case: &mut CaseOf<T>,
        Terms { decision, remaining, pattern, .. }: Terms,
    ) -> DispatchResult {
        let id = step.id;
        let parties = Self::speak(&step, case)?;
        ensure!(parties.iter().any(|&party| !case.parties[party].has_accepted), Error::<T>::AlreadyAccepted);
        parties.into_iter().for_each(|party| case.parties[party].has_accepted = true);
        if !case.parties.iter().all(|party| party.has_accepted) {
            return Ok(());
        }
        Self::close_offer(case);
        if remaining > 0 {
            Self::pay_claimant(id, case, decision.award, false)?;
            (case.settled_earlier, case.admitted_fault) = (Some(decision.award), decision.fault);
            case.claim.iter_mut().for_each(|claim| claim.amount = remaining);
            Self::deposit_event(Event::PartlySettled { case: id, award: decision.award, remaining });
        } else if pattern == Pattern::CoinToss {
            Self::enter(id, case, Stage::Tossing);
        } else if case.is_before_principals() {
            let author = case.offer.and_then(|offer| case.spokesman(offer.party.into()).cloned());
            Self::rule(id, case, Forum::HumanAppeal, decision, author);
        } else {
            let forum = if case.is_conflict() { Forum::DirectNegotiation } else { Forum::Settlement };
            Self::rule(id, case, forum, decision, None);
        }
        Ok(())
    }
}
