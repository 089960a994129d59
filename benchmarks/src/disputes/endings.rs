//! Cases about to become final, each with all at once that can add to the cost of that.

use super::{claims::*, conflicts::*, records::*};
use crate::{court::panels::*, setup::*};
use assize_runtime::{Disputes, agreements, jurisprudence};

/// Registers the longest precedents under the numbers that [`ORDER`] cites.
fn register_cited(id: CaseId) {
    let case = case(id);
    let vote = CastVote { arbitrator: client(), arbweight: 1, vote: Vote::Split, reasoning: HASH };
    let objection = Objection { party: 0, kind: ObjectionType::Procedural, grounds: HASH, filed_at: START };
    let precedent = Precedent {
        case: id,
        parties: full(|_| client()),
        subject: case.subject,
        severity: case.severity,
        tags: tags(),
        exceptions: tags(),
        finding: Some(HASH),
        claimed: 0,
        ruling: Ruling { forum: Forum::Default, decision: ORDER, is_binding: true, decided_at: START },
        author: Some(client()),
        votes: full(|_| vote.clone()),
        objections: full(|_| objection),
        times_followed: 0,
        supersedes: Some(0),
        superseded_by: None,
    };
    let last = ORDER.citations.overrules;
    (1..=last).for_each(|number| jurisprudence::Precedents::<Runtime>::insert(number, &precedent));
    jurisprudence::LastId::<Runtime>::put(last);
}

/// Whether the case is closed, and its precedent has replaced the one that it overruled.
pub fn has_set_precedent(id: CaseId) -> bool {
    let (case, overruled) = (case(id), jurisprudence::Precedents::<Runtime>::get(ORDER.citations.overrules));
    case.is_final()
        && case.appeal.is_none()
        && case.precedent.is_some()
        && overruled.unwrap().superseded_by == case.precedent
}

/// A challenge that the largest panel decided, with `motions` still being heard. Its agreement closes with it.
///
/// No real case has both a panel's citations and the bond that only a ruling of Tier 1 leaves to forfeit.
pub fn claim_ending(decision: Ballot, motions: u32) -> CaseId {
    let id = with_motions(motions);
    for purpose in [Purpose::Relief, Purpose::Grouping].into_iter().take(motions as usize) {
        departing(purpose.of(id), 1);
    }
    decide(Purpose::Merits.of(id), MAX_SEATS, decision);
    post_losing_appeal(id, decision);
    amend(id, |case| case.ruling.iter_mut().for_each(|ruling| ruling.forum = Forum::Automated));
    register_cited(id);

    let agreement = agreements::LastId::<Runtime>::get();
    fire(Timer::Agreement(agreement));
    // So that its price is noted, even if the award takes all of the provider's share.
    agreements::Agreements::<Runtime>::mutate_extant(agreement, |it| it.paid_to_provider = 1);
    agreements::Prices::<Runtime>::insert(terms().service, full(|number| ([number as u8; 16], PAYMENT)));
    due(id);
    id
}

/// A ruling on a conflict that a principal stayed and then let be. Every respondent owes costs.
pub fn conflict_ending(parties: u32) -> CaseId {
    let id = conflict_ruled(parties, Ballot { remedy: Remedy::ReputationAdjustment, ..ORDER });
    Disputes::stay(by(&principal_of(&party(parties - 1))), id).unwrap();
    register_cited(id);
    due(id)
}

/// Whether the latest agreement has paid both shares.
pub fn has_closed_agreement() -> bool {
    agreement(agreements::LastId::<Runtime>::get()).stage
        == agreements::Stage::Closed(agreements::Ending::Completed)
}
