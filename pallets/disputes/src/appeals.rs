//! Going higher, or stopping: escalation, appeal, waiver, adjudication and withdrawal.

use crate::*;
use assize_primitives::Vote;
use assize_traits::Progress;

impl<T: Config> Pallet<T> {
    /// The agreement's forum, or else the appointed adjudicator, whichever is independent.
    pub fn adjudicator_for(case: &CaseOf<T>) -> Option<T::AccountId> {
        let involved = case.involved();
        let forum = case.grounds.as_ref().and_then(|grounds| grounds.forum.clone());
        let mut candidates = forum.into_iter().chain(Adjudicator::<T>::get());
        candidates.find(|candidate| involved.can_be_judged_by::<T::Agents>(candidate))
    }

    pub(crate) fn do_escalate(step: Step<T>, case: &mut CaseOf<T>) -> DispatchResult {
        let id = step.id;
        ensure!(case.is_pending(), Error::<T>::NotPending);
        let is_in_time = match case.stage {
            Stage::Arbitrating => {
                case.is_conflict() && T::Court::progress(Purpose::Merits.of(id)) < Progress::Revealing
            }
            _ => true,
        };
        ensure!(is_in_time && !case.was_escalated && case.appeal.is_none(), Error::<T>::TooLateToEscalate);
        Self::post_appeal_bond(step, case)?;
        // A claim first gets its answer and its evidence.
        if case.is_conflict() {
            Self::dissolve_panel(id, case)?;
            Self::enter(id, case, Stage::Escalated(Escalation::Requested));
        }
        Ok(())
    }

    pub(crate) fn do_appeal(step: Step<T>, case: &mut CaseOf<T>, cause: Escalation) -> DispatchResult {
        let id = step.id;
        ensure!(case.is_open_to_appeal_by(step.party), Error::<T>::NotOpenToAppeal);
        Self::post_appeal_bond(step, case)?;
        if case.ruling.is_some_and(|ruling| ruling.forum == Forum::Automated) {
            Self::send_to_judges(id, case)
        } else {
            Self::enter(id, case, Stage::Escalated(cause))
        }
        Ok(())
    }

    pub(crate) fn do_waive(Step { id, party, .. }: Step<T>, case: &mut CaseOf<T>) -> DispatchResult {
        ensure!(case.stage == Stage::Ruled && !case.parties[party].has_waived, Error::<T>::NotOpenToAppeal);
        case.parties[party].has_waived = true;
        Self::deposit_event(Event::Waived { case: id, party: case.parties[party].account.clone() });
        if case.parties.iter().all(|party| party.has_waived) {
            // A recommendation that all accept binds them.
            case.ruling.iter_mut().for_each(|ruling| ruling.is_binding = true);
            Self::settle_reopening(id, case)?;
            Self::enter(id, case, Stage::Closing);
        }
        Ok(())
    }

    pub(crate) fn do_adjudicate(
        id: CaseId,
        case: &mut CaseOf<T>,
        who: T::AccountId,
        decision: Ballot,
    ) -> DispatchResult {
        ensure!(!case.is_conflict(), Error::<T>::NotAClaim);
        ensure!(matches!(case.stage, Stage::Escalated(_)), Error::<T>::NotEscalated);
        ensure!(!T::Deadlines::has_passed(case.deadline), Error::<T>::DeadlinePassed);
        let adjudicator = Self::adjudicator_for(case).ok_or(Error::<T>::AdjudicatorNotIndependent)?;
        ensure!(adjudicator == who, Error::<T>::NotTheAdjudicator);
        Self::ensure_decision(case, &decision)?;
        Self::pay_fee(id, case, &who, case.rules.prices.adjudicator_fee)?;
        Self::settle_appeal(id, case, &decision)?;
        Self::rule(id, case, Forum::HumanEscalation, decision, Some(who));
        Ok(())
    }

    pub(crate) fn do_withdraw(Step { id, party, .. }: Step<T>, case: &mut CaseOf<T>) -> DispatchResult {
        ensure!(party == CLAIMANT, Error::<T>::NotTheClaimant);
        ensure!(
            !matches!(case.stage, Stage::Investigating | Stage::AwaitingApproval),
            Error::<T>::StillInvestigating
        );
        ensure!(!case.is_automatic(), Error::<T>::FiledByChain);
        let progress = T::Court::progress(Purpose::Merits.of(id));
        let is_open = (case.is_pending() || case.stage == Stage::AwaitingClaim) && case.ruling.is_none();
        ensure!(
            is_open && (case.is_conflict() || progress < Progress::Revealing),
            Error::<T>::TooLateToWithdraw
        );
        if !matches!(case.stage, Stage::AwaitingClaim | Stage::AwaitingResponse | Stage::Negotiating) {
            // Anyone can be named in a case, so only those who took part have it on their record.
            let involved = case.parties.iter().filter(|party| party.has_answered);
            involved.for_each(|party| T::Reputation::note(&party.account, Deed::Withdrawal));
        }
        if progress > Progress::Undrawn || case.was_escalated {
            Self::forfeit(Stake::FilingBond(id), case.claimant(), case.respondent())?;
        }
        case.ending = Some(if case.is_report() { Ending::Reported } else { Ending::Withdrawn });
        Self::enter(id, case, Stage::Closing);
        Ok(())
    }

    pub(crate) fn ensure_decision(case: &CaseOf<T>, decision: &Ballot) -> DispatchResult {
        ensure!(
            decision.vote != Vote::Abstain && decision.check(case.claimed()).is_ok(),
            Error::<T>::InvalidDecision
        );
        ensure!(decision.check_orders(case.parties_to_order()).is_ok(), Error::<T>::InvalidOrders);
        Ok(())
    }
}
