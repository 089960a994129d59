//! Who gets what: fees, bonds, the frozen amount, and debts for the rest.

use crate::*;
use assize_primitives::percent_of;

impl<T: Config> Pallet<T> {
    /// Makes the case final, by its latest ruling. With none, the score stands.
    pub(crate) fn finish(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        let undecided = if case.is_report() { Ending::Reported } else { Ending::Abandoned };
        let ending =
            *case.ending.get_or_insert(if case.ruling.is_some() { Ending::Resolved } else { undecided });
        Self::dissolve_panel(id, case)?;
        Self::end_motions(id, case)?;
        Self::settle_reopening(id, case)?;
        if let Some(ruling) = case.ruling {
            Self::pay_ruling(id, case, ruling)?;
            case.precedent = Some(Self::record_ruling(id, case, ruling));
        } else if let Some(grounds) = case.grounds.as_ref().filter(|grounds| grounds.is_automatic) {
            let owed = grounds.undisputed.saturating_sub(case.paid).saturating_sub(case.costs / 2);
            Self::pay_claimant(id, case, owed.min(case.frozen()), false)?;
        }
        if case.ruling.is_none() && case.settled_earlier.is_some() {
            Self::record_settled_part(id, case);
        }
        if let Some(grounds) = case.grounds.as_ref().filter(|grounds| grounds.frozen > 0) {
            T::Interactions::unfreeze(grounds.interaction, case.claimant(), case.ruling.is_some())?;
        }
        // A claim that nobody decided is not thereby without merit.
        if case.stage == Stage::AwaitingClaim && !case.is_report() || case.ruling.is_some_and(is_dismissal) {
            Self::forfeit(Stake::FilingBond(id), case.claimant(), case.respondent())?;
        }
        T::Escrow::release(Stake::FilingBond(id), case.claimant())?;
        T::Escrow::release(Stake::CaseFees(id), case.claimant())?;
        Self::release_appeal_bond(id, case)?;

        Self::close_offer(case);
        Self::deposit_event(Event::Ended { case: id, ending, precedent: case.precedent });
        Self::order_compliance(id, case);
        Ok(())
    }

    /// Ends a case by its ruling, or as if its adjudicator or `panel` gave `decision`. Only for a state that is thrown away.
    pub fn rehearse_ending(id: CaseId, decision: Option<Ballot>, panel: &[T::AccountId]) -> DispatchResult {
        Self::update(id, |case| {
            ensure!(!case.is_final(), Error::<T>::NotPending);
            let adjudicator = Self::deciders(case).pop().filter(|_| !case.is_conflict());
            match (decision, adjudicator) {
                (Some(decision), Some(adjudicator)) => Self::do_adjudicate(id, case, adjudicator, decision)?,
                (Some(decision), None) => {
                    Self::ensure_decision(case, &decision)?;
                    T::Court::dissolve(Purpose::Merits.of(id))?;
                    Self::pay_arbitrators(id, case, panel)?;
                    Self::rule_by_panel(id, case, decision, panel.first().cloned())?;
                }
                (None, _) => ensure!(case.ruling.is_some(), Error::<T>::NotOpenToAppeal),
            }
            Self::finish(id, case)
        })
    }

    pub(crate) fn pay_fee(
        id: CaseId,
        case: &mut CaseOf<T>,
        payee: &T::AccountId,
        fee: Balance,
    ) -> DispatchResult {
        let paid = match case.grounds.as_ref().filter(|grounds| grounds.is_automatic) {
            Some(grounds) => T::Interactions::pay_fee(grounds.interaction, case.claimant(), payee, fee)?,
            None => T::Escrow::pay(Stake::CaseFees(id), case.claimant(), payee, fee).map(|()| fee)?,
        };
        case.costs = case.costs.saturating_add(paid);
        Ok(())
    }

    pub(crate) fn pay_arbitrators(
        id: CaseId,
        case: &mut CaseOf<T>,
        voters: &[T::AccountId],
    ) -> DispatchResult {
        voters.iter().try_for_each(|voter| Self::pay_fee(id, case, voter, case.rules.prices.arbitrator_fee))
    }

    /// Pays out of what is frozen. The rest is owed by the respondents in equal parts.
    pub(crate) fn pay_claimant(
        id: CaseId,
        case: &mut CaseOf<T>,
        amount: Balance,
        is_judged: bool,
    ) -> DispatchResult {
        let at_once = amount.min(case.frozen());
        if let Some(grounds) = case.grounds.as_ref().filter(|_| at_once > 0) {
            T::Interactions::award(grounds.interaction, case.claimant(), at_once)?;
            case.paid = case.paid.saturating_add(at_once);
        }
        let respondents = &case.parties[RESPONDENT..];
        let each = (amount - at_once) / respondents.len() as Balance;
        respondents
            .iter()
            .for_each(|it| T::Liabilities::record_debt(id, &it.account, case.claimant(), each, is_judged));
        Ok(())
    }

    /// Half goes to the other party. The rest is burned, so that suing oneself always costs.
    pub(crate) fn forfeit(bond: Stake, loser: &T::AccountId, winner: &T::AccountId) -> DispatchResult {
        let amount = T::Escrow::held(bond, loser);
        T::Escrow::pay(bond, loser, winner, amount / 2)?;
        T::Escrow::burn(bond, loser, amount - amount / 2)
    }

    fn pay_ruling(
        id: CaseId,
        case: &mut CaseOf<T>,
        Ruling { forum, decision, is_binding, .. }: Ruling,
    ) -> DispatchResult {
        // Parties who agree on a sum have agreed on all of it.
        let is_agreed = matches!(forum, Forum::Settlement | Forum::DirectNegotiation);
        if decision.vote.upholds() && is_binding && !is_agreed {
            case.costs_repaid = percent_of(case.costs, decision.fault.respondent);
        }
        // Where the escrow paid the fees, the claimant's part of them comes off its award.
        let unpaid_costs = if case.is_automatic() { case.costs } else { 0 };
        let amount = decision.award.saturating_add(case.costs_repaid).saturating_sub(unpaid_costs);
        Self::pay_claimant(id, case, amount, case.is_judged_impartially())
    }
}

pub(crate) fn is_dismissal(ruling: Ruling) -> bool {
    ruling.forum.is_judgement() && ruling.is_binding && !ruling.decision.vote.upholds()
}
