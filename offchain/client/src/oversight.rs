//! Patterns across panels that one arbitrator's counters cannot show (AJP §9.2, §9.3).
//!
//! They are read from precedents, which keep every vote. A flag is a reason to look, not a finding.

use crate::{AccountId, Precedent};
use assize_primitives::conduct::exceeds_chance;
use serde::Serialize;
use std::collections::BTreeMap;

const MIN_PANELS: u32 = 5;
const SIGMAS: u8 = 3;

/// Two accounts that side with each other more often than chance allows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pairing {
    /// One of them.
    pub arbitrator: AccountId,
    /// The other: an arbitrator in a bloc, or a favoured party.
    pub with: AccountId,
    /// How often they were on one side.
    pub together: u32,
    /// Out of how many chances.
    pub panels: u32,
}

type Counts<'a> = BTreeMap<(&'a AccountId, &'a AccountId), (u32, u32)>;

/// Pairs of arbitrators who keep voting alike when their panel is divided.
pub fn blocs(precedents: &[Precedent]) -> Vec<Pairing> {
    let mut pairs = Counts::new();
    let divided =
        precedents.iter().map(|it| &it.votes).filter(|votes| votes.iter().any(|it| it.vote != votes[0].vote));
    for votes in divided {
        for (a, b) in votes.iter().flat_map(|a| votes.iter().map(move |b| (a, b))) {
            if a.arbitrator < b.arbitrator {
                count(pairs.entry((&a.arbitrator, &b.arbitrator)).or_default(), a.vote == b.vote);
            }
        }
    }
    let all = pairs.values().fold((0, 0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
    flagged(&pairs, |_| all)
}

/// Arbitrators who find for one party far more often than others do in that party's cases.
pub fn favourites(precedents: &[Precedent]) -> Vec<Pairing> {
    let (mut pairs, mut parties) = (Counts::new(), BTreeMap::<_, (u32, u32)>::new());
    for precedent in precedents {
        for (place, party) in precedent.parties.iter().enumerate() {
            for vote in precedent.votes.iter().filter(|it| it.vote != assize_primitives::Vote::Abstain) {
                let is_for_party = vote.vote.upholds() == (place == 0);
                count(pairs.entry((&vote.arbitrator, party)).or_default(), is_for_party);
                count(parties.entry(party).or_default(), is_for_party);
            }
        }
    }
    flagged(&pairs, |party| parties[party])
}

fn count((hits, tries): &mut (u32, u32), is_hit: bool) {
    *hits += u32::from(is_hit);
    *tries += 1;
}

/// Each pair is measured against everyone else, with one hit and one miss added so that no rate is certain.
fn flagged(pairs: &Counts, everyone: impl Fn(&AccountId) -> (u32, u32)) -> Vec<Pairing> {
    let stands_out = |&(&(_, with), &(together, panels)): &(&(_, _), &(u32, u32))| {
        let (hits, tries) = everyone(with);
        panels >= MIN_PANELS
            && exceeds_chance((together, panels), (hits - together + 1, tries - panels + 2), SIGMAS)
    };
    let pairing = |(&(arbitrator, with), &(together, panels)): (&(&AccountId, &AccountId), _)| Pairing {
        arbitrator: arbitrator.clone(),
        with: with.clone(),
        together,
        panels,
    };
    pairs.iter().filter(stands_out).map(pairing).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use assize_primitives::*;

    fn account(number: u8) -> AccountId {
        AccountId::new([number; 32])
    }

    /// A case of claimant 200 and respondent 201, in which the first two seats find for the respondent.
    fn divided(seats: [u8; 3]) -> crate::Precedent {
        let votes = seats.into_iter().zip([Vote::ForRespondent, Vote::ForRespondent, Vote::ForClaimant]);
        let votes = votes.map(|(seat, vote)| CastVote {
            arbitrator: account(seat),
            arbweight: 1,
            vote,
            reasoning: Hash::zero(),
        });
        let decision = Ballot::granting(Remedy::Apology, 0);
        crate::Precedent {
            case: 1,
            parties: vec![account(200), account(201)].try_into().unwrap(),
            subject: Subject::Incident(IncidentType::Timeout),
            severity: Severity::Low,
            tags: Tags::new(),
            exceptions: Tags::new(),
            finding: None,
            claimed: 0,
            ruling: Ruling { forum: Forum::PeerArbitration, decision, is_binding: true, decided_at: 0 },
            author: None,
            votes: votes.collect::<Vec<_>>().try_into().unwrap(),
            objections: BoundedVec::new(),
            times_followed: 0,
            supersedes: None,
            superseded_by: None,
        }
    }

    /// Every three of six arbitrators, in every order.
    fn fair() -> Vec<crate::Precedent> {
        let all = (0..216u8).map(|number| [number % 6, number / 6 % 6, number / 36]);
        all.filter(|[a, b, c]| a != b && b != c && a != c).map(divided).collect()
    }

    #[test]
    fn a_fair_court_raises_no_flag() {
        assert_eq!((blocs(&fair()), favourites(&fair())), (vec![], vec![]));
    }

    #[test]
    fn two_who_always_outvote_the_third_are_a_bloc() {
        let precedents = [fair(), (0..6).map(|third| divided([10, 11, third])).collect()].concat();
        assert_eq!(
            blocs(&precedents),
            [Pairing { arbitrator: account(10), with: account(11), together: 6, panels: 6 }]
        );
    }

    #[test]
    fn one_who_always_finds_for_a_party_that_mostly_loses_favours_it() {
        let precedents =
            [fair(), (0..6).map(|first| divided([first, (first + 1) % 6, 10])).collect()].concat();
        assert_eq!(
            favourites(&precedents),
            [Pairing { arbitrator: account(10), with: account(200), together: 6, panels: 6 }]
        );
    }
}
