//! The way to each stage of the client's conflict with other parties.

use super::records::*;
use crate::{court::panels::*, setup::*};
use assize_runtime::{
    Agents, Disputes,
    disputes::{Complaint, Pattern, Terms},
};

/// The longest complaint among this many parties.
pub fn complaint(parties: u32) -> Complaint<AccountId> {
    Complaint {
        kind: ConflictType::ResourceConflict,
        severity: Severity::Low,
        respondents: BoundedVec::truncate_from((1..parties).map(party).collect()),
        statement: HASH,
        evidence: full(hash),
        labels: full(|_| Some(HASH)),
        tags: tags(),
        seats: Some(MAX_SEATS as u8),
        starts_with_principals: false,
    }
}

/// The last of the most parties.
pub fn last_party() -> AccountId {
    party(MAX_PARTIES - 1)
}

/// Takes this party's principal away, so that its next conflict has to find a stand-in.
pub fn leave_without_principal(number: u32) {
    Agents::release(by(&principal_of(&party(number))), party(number)).unwrap();
}

/// A conflict with the longest record, in which all but the last party have taken part and nominated.
pub fn negotiating(parties: u32) -> CaseId {
    Disputes::open_conflict(by(&client()), complaint(parties)).unwrap();
    let id = last_case();
    for who in (0..parties - 1).map(party) {
        Disputes::nominate(by(&who), id, Some(adjudicator())).unwrap();
    }
    let stand_in = adjudicator();
    amend(id, |case| {
        (case.question, case.offer) = (Some(HASH), closed_offer());
        // Going to level 3 and back writes to a stand-in's agenda.
        case.stand_in = Some(stand_in);
        for (party, at) in case.parties.iter_mut().zip(0..) {
            (party.evidence, party.labels) = (full(hash), full(hash));
            if party.has_answered {
                party.statement = Some(HASH);
                party.objection = Some(Objection {
                    party: at,
                    kind: ObjectionType::Procedural,
                    grounds: HASH,
                    filed_at: START,
                });
            }
        }
    });
    id
}

/// Once the last has nominated too. Its panel is yet to be drawn.
pub fn conflict_before_panel(parties: u32) -> CaseId {
    let id = negotiating(parties);
    Disputes::nominate(by(&party(parties - 1)), id, Some(adjudicator())).unwrap();
    id
}

/// With this ruling of the largest panel.
pub fn conflict_ruled(parties: u32, decision: Ballot) -> CaseId {
    let id = conflict_before_panel(parties);
    decide(Purpose::Merits.of(id), MAX_SEATS, decision);
    id
}

/// Final, with every party yet to do what was ordered.
pub fn complying(parties: u32) -> CaseId {
    lapsed(conflict_ruled(parties, ORDER))
}

/// With an offer to toss a coin that only the last party has yet to accept. Returns its number too.
pub fn nearly_agreed() -> (CaseId, u32) {
    let id = negotiating(MAX_PARTIES);
    Disputes::offer(by(&client()), id, Terms { pattern: Pattern::CoinToss, ..whole(ORDER) }).unwrap();
    let number = case(id).offer.unwrap().number;
    for who in (1..MAX_PARTIES - 1).map(party) {
        Disputes::answer_offer(by(&who), id, number, true).unwrap();
    }
    (id, number)
}

/// Before the principals with no ruling, for a bond that their silence forfeits.
pub fn before_principals() -> CaseId {
    let id = conflict_before_panel(MAX_PARTIES);
    Disputes::escalate(by(&principal_of(&last_party())), id).unwrap();
    id
}
