//! A claim, from its finding to the choice of tier (AJP §6.2 to §6.4).

use crate::*;
use assize_primitives::{Remedy, Review, TOKEN, TierFacts};
use assize_traits::OnFinding;

/// Keeps sums of claims far from overflow.
const MAX_CLAIM: Balance = 1_000_000_000_000 * TOKEN;

impl<T: Config> Pallet<T> {
    pub(crate) fn open_claim(
        claimant: T::AccountId,
        interaction: Interaction,
        Incident { kind, severity }: Incident,
        circumstances: Circumstances,
        contests_score: bool,
    ) -> DispatchResult {
        let grounds =
            T::Interactions::admit_claim(interaction, &claimant, kind, contests_score, Self::next_id())?;
        let since = Self::standing_to_act(&claimant)?.since;
        // A challenge has hours, and each agreement allows one, so it is never turned away for its rate.
        let mut rules = Self::rules_for(&claimant, !contests_score)?;
        rules.panel.seats = grounds.seats.unwrap_or(rules.panel.seats);
        let Prices { investigator_fee, adjudicator_fee, .. } = rules.prices;
        let fees = rules.panel_fees().saturating_add(investigator_fee).saturating_add(adjudicator_fee);
        let parties = [claimant, grounds.respondent.clone()];
        let (id, mut case) = Self::open(parties, Subject::Incident(kind), severity, rules, fees)?;
        case.warnings.files_often = T::Reputation::note_claim(case.claimant());
        Self::join_latest_group(id, &mut case, since);
        case.finding = grounds.breach.map(Finding::Observed);
        case.grounds = Some(grounds);
        Self::inquire(id, &mut case, circumstances)?;
        T::Liabilities::expose(case.respondent(), None, case.exposure());
        Cases::<T>::insert(id, case);
        Ok(())
    }

    pub(crate) fn do_request_review(Step { id, party, .. }: Step<T>, case: &mut CaseOf<T>) -> DispatchResult {
        ensure!(party == CLAIMANT, Error::<T>::NotTheClaimant);
        ensure!(case.stage == Stage::AwaitingClaim, Error::<T>::NotAwaitingClaim);
        ensure!(matches!(case.finding, Some(Finding::Anchored { .. })), Error::<T>::NoAnchoredFinding);
        T::Escrow::hold(Stake::CaseFees(id), case.claimant(), case.rules.prices.reviewer_fee)?;
        Self::enter(id, case, Stage::Investigating);
        T::Investigations::request_review(id)
    }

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

    pub(crate) fn send_to_tier(id: CaseId, case: &mut CaseOf<T>) {
        if Self::tier(case) == Forum::Automated {
            Self::apply_agreement(id, case)
        } else {
            Self::send_to_judges(id, case)
        }
    }

    /// Chooses between a panel and a person, on all that they could award.
    pub(crate) fn send_to_judges(id: CaseId, case: &mut CaseOf<T>) {
        Self::put_collateral_at_risk(case);
        let cause = match Self::tier(case) {
            Forum::HumanEscalation if case.has_human_party() => Escalation::HumanParty,
            Forum::HumanEscalation if case.has_request_for_human() => Escalation::Requested,
            Forum::HumanEscalation => Escalation::AboveLimit,
            _ if case.finding == Some(Finding::NoInvestigator) => Escalation::NoInvestigator,
            _ => return Self::convene(id, case),
        };
        Self::enter(id, case, Stage::Escalated(cause));
    }

    fn tier(case: &CaseOf<T>) -> Forum {
        let has_terms_to_apply = case.grounds.as_ref().is_some_and(|grounds| {
            matches!(grounds.interaction, Interaction::Agreement(_)) && !grounds.contests_score
        });
        let confidence = match (case.finding, case.review) {
            (Some(Finding::Observed(_)), _) => 100,
            (_, Some(Review { is_clear_breach: true, confidence, fault, .. })) if fault.respondent > 50 => {
                confidence
            }
            _ => 0,
        };
        case.rules.tiers.choose(TierFacts {
            claimed: case.claimed(),
            needs_human: case.has_human_party() || case.has_request_for_human(),
            breach_confidence: if has_terms_to_apply { confidence } else { 0 },
        })
    }

    /// Tier 1 awards what is frozen: collateral for non-delivery, or the client's share where the chain filed.
    fn apply_agreement(id: CaseId, case: &mut CaseOf<T>) {
        let award = case.claimed().min(case.frozen());
        let mut decision = Ballot::granting(
            if award > 0 { Remedy::Compensation } else { Remedy::ReputationAdjustment },
            award,
        );
        if let Some(review) = case.review {
            (decision.fault, decision.reasoning) = (review.fault, review.document);
        }

        Self::rule(id, case, Forum::Automated, decision, None);
    }
}

impl<T: Config> OnFinding<T::AccountId> for Pallet<T> {
    fn on_finding(id: CaseId, finding: Finding, investigator: Option<T::AccountId>) -> DispatchResult {
        Self::update(id, |case| {
            if let Some(investigator) = &investigator {
                Self::pay_fee(id, case, investigator, case.rules.prices.investigator_fee)?;
                T::Deadlines::list(investigator, Timer::Case(id), true);
            }
            case.inference_against_target().no_logs = finding.lacks_logs();
            (case.finding, case.investigator) = (Some(finding), investigator);
            Self::enter(id, case, Stage::AwaitingClaim);
            Ok(())
        })
    }

    fn on_preliminary(id: CaseId) -> DispatchResult {
        Self::update(id, |case| {
            case.relief_from = Some(T::Deadlines::clock());
            Ok(())
        })
    }

    fn on_redactions(id: CaseId, unjustified: u32) -> DispatchResult {
        Self::update(id, |case| {
            case.inference_against_target().redacted = unjustified;
            Ok(())
        })
    }

    fn on_review(id: CaseId, review: Option<(Review, T::AccountId)>) -> DispatchResult {
        Self::update(id, |case| {
            if let Some((_, reviewer)) = &review {
                Self::pay_fee(id, case, reviewer, case.rules.prices.reviewer_fee)?;
            }
            (case.review, case.reviewer) = review.unzip();
            Self::enter(id, case, Stage::AwaitingClaim);
            Ok(())
        })
    }
}
