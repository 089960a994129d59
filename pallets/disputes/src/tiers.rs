//! Who decides a claim: its agreement's terms, a panel or a person (AJP §6.4).

use crate::*;
use assize_primitives::{Remedy, Review, TierFacts};

impl<T: Config> Pallet<T> {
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

    pub(crate) fn tier(case: &CaseOf<T>) -> Forum {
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
