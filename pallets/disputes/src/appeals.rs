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

    pub(crate) fn post_appeal_bond(
        Step { id, signer: payer, party }: Step<T>,
        case: &mut CaseOf<T>,
    ) -> DispatchResult {
        Self::settle_reopening(id, case)?;
        ensure!(!case.lacks_spokesman(), Error::<T>::NobodyToDecide);
        T::Escrow::hold(Stake::AppealBond(id), &payer, case.rules.prices.appeal_bond)?;
        let against = case.ruling.map(|ruling| ruling.decision);
        // A party did not choose its stand-in, so does not pay for that one's silence.
        let was_pursued = case.is_conflict() && case.parties[party].principal.is_none();
        case.appeal = Some(Appeal { party: party as u8, payer, against, was_pursued });
        Self::deposit_event(Event::Appealed { case: id, party: case.parties[party].account.clone() });
        Ok(())
    }

    /// Takes the appellant's bond, unless `decision` leaves it better off than it was.
    pub(crate) fn settle_appeal(id: CaseId, case: &mut CaseOf<T>, decision: &Ballot) -> DispatchResult {
        let Some(Appeal { party, against, .. }) = case.appeal else { return Ok(()) };
        let is_claimant = usize::from(party) == CLAIMANT;
        let has_gained = match (against, is_claimant) {
            (None, true) => decision.vote.upholds(),
            (None, false) => decision.vote != Vote::ForClaimant || decision.award < case.claimed(),
            (Some(before), true) => {
                (decision.award, decision.vote.upholds()) > (before.award, before.vote.upholds())
                    || decision.fault.claimant < before.fault.claimant
            }
            (Some(before), false) => {
                (decision.award, decision.vote.upholds()) < (before.award, before.vote.upholds())
                    || decision.fault.respondent < before.fault.respondent
            }
        };
        if has_gained { Self::release_appeal_bond(id, case) } else { Self::forfeit_appeal_bond(id, case) }
    }

    /// The bond that reopened a default is still held if Tier 1 then ruled.
    pub(crate) fn settle_reopening(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        let ruling =
            case.ruling.filter(|ruling| ruling.forum == Forum::Automated && case.stage == Stage::Ruled);
        ruling.map_or(Ok(()), |ruling| Self::settle_appeal(id, case, &ruling.decision))
    }

    pub(crate) fn forfeit_appeal_bond(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        let Some(Appeal { party, payer, .. }) = case.appeal.take() else { return Ok(()) };
        let other = if usize::from(party) == CLAIMANT { case.respondent() } else { case.claimant() };
        Self::forfeit(Stake::AppealBond(id), &payer, other)
    }

    pub(crate) fn release_appeal_bond(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        case.appeal.take().map_or(Ok(()), |appeal| T::Escrow::release(Stake::AppealBond(id), &appeal.payer))
    }
}
