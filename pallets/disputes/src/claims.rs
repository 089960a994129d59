//! Filing a claim, and the answer to it or the lack of one (AJP §6.2, §6.3).

use crate::*;
use assize_primitives::{Remedy, TOKEN};

/// Keeps sums of claims far from overflow.
const MAX_CLAIM: Balance = 1_000_000_000_000 * TOKEN;

impl<T: Config> Pallet<T> {
    pub(crate) fn do_file(step: Step<T>, case: &mut CaseOf<T>, filing: Filing) -> DispatchResult {
        let (id, claim) = (step.id, filing.claim);
        ensure!(step.party == CLAIMANT, Error::<T>::NotTheClaimant);
        ensure!(case.stage == Stage::AwaitingClaim, Error::<T>::NotAwaitingClaim);
        ensure!(!case.is_report(), Error::<T>::NoInteraction);
        ensure!(case.finding.and_then(|it| it.hash()) == filing.finding_hash, Error::<T>::FindingMismatch);
        ensure!(
            Ballot::granting(claim.remedy, claim.amount).check(MAX_CLAIM).is_ok(),
            Error::<T>::InvalidClaim
        );
        Self::set_tags(case, filing.tags)?;
        let fees_held = case.rules.panel_fees();
        Self::enlarge_panel(&mut case.rules, filing.seats)?;
        T::Escrow::hold(
            Stake::CaseFees(id),
            case.claimant(),
            case.rules.panel_fees().saturating_sub(fees_held),
        )?;
        let bond = case.rules.filing_bond_for(claim.amount);
        T::Escrow::hold(Stake::FilingBond(id), case.claimant(), bond - case.rules.prices.filing_bond)?;
        case.rules.prices.filing_bond = bond;
        let statement = filing.statement.or(case.parties[CLAIMANT].statement);
        (case.parties[CLAIMANT].statement, case.has_exchange) = (statement, filing.has_exhibits);
        Self::lodge(id, case, claim);
        if claim.remedy == Remedy::HumanEscalation {
            Self::post_appeal_bond(step, case)?;
        }
        Self::enter(id, case, Stage::AwaitingResponse);
        Ok(())
    }

    pub(crate) fn lodge(id: CaseId, case: &mut CaseOf<T>, claim: Claim) {
        (case.claim, case.parties[CLAIMANT].has_answered) = (Some(claim), true);
        case.respond_by = Some(Self::end_of_response_window(case));
        Self::deposit_event(Event::Filed { case: id, claim });
    }

    pub(crate) fn may_respond(case: &CaseOf<T>, party: usize) -> bool {
        let is_in_time = case.is_pending() && !T::Deadlines::has_passed(case.respond_by);
        !case.parties[party].has_answered && (is_in_time || case.is_in_default())
    }

    pub(crate) fn do_respond(step: Step<T>, case: &mut CaseOf<T>, response: Response) -> DispatchResult {
        let id = step.id;
        let claim = case.claim.ok_or(if case.is_conflict() {
            Error::<T>::NotAClaim
        } else {
            Error::<T>::NotAwaitingResponse
        })?;
        ensure!(step.party == RESPONDENT, Error::<T>::NotTheRespondent);
        ensure!(Self::may_respond(case, RESPONDENT), Error::<T>::NotAwaitingResponse);
        let is_default = case.is_in_default();
        case.parties[RESPONDENT].has_answered = true;
        Self::deposit_event(Event::Responded { case: id, party: case.respondent().clone(), response });
        let Response::Contest { statement, has_exhibits } = response else {
            Self::rule(id, case, Forum::Acceptance, Ballot::granting(claim.remedy, claim.amount), None);
            return Ok(());
        };
        case.parties[RESPONDENT].statement = statement;
        case.has_exchange |= has_exhibits;
        if is_default {
            if case.plea.as_ref().is_none_or(|plea| plea.excuse.is_none()) {
                Self::post_appeal_bond(step, case)?;
            }
            case.ruling = None;
        }
        if is_default || case.stage == Stage::AwaitingResponse {
            Self::hear(id, case);
        }
        Ok(())
    }

    /// Grants an unanswered claim if a finding that people or the chain stand behind backs all of it.
    pub(crate) fn on_no_response(id: CaseId, case: &mut CaseOf<T>) {
        case.parties[RESPONDENT].inference.no_response = true;
        let is_backed = match (case.finding, &case.grounds) {
            (Some(Finding::Observed(_)), Some(grounds)) => case.claimed() <= grounds.value,
            _ => case.review.is_some_and(|review| review.fault.respondent > 50),
        };
        match case.claim.filter(|_| is_backed && Self::tier(case) != Forum::HumanEscalation) {
            Some(claim) => {
                Self::rule(id, case, Forum::Default, Ballot::granting(claim.remedy, claim.amount), None)
            }
            None => Self::hear(id, case),
        }
    }

    fn hear(id: CaseId, case: &mut CaseOf<T>) {
        if case.has_exchange {
            Self::enter(id, case, Stage::Exchanging)
        } else {
            Self::send_to_tier(id, case)
        }
    }
}
