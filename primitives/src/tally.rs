//! From a panel's ballots to its decision (AJP §6.4).

use crate::{Ballot, Orders, Vote};
use alloc::vec::Vec;

/// What a panel decided.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The seat whose ballot it is.
    pub seat: usize,
    /// That ballot.
    pub decision: Ballot,
}

/// How many of a panel's seats an outcome needs.
pub fn majority(seats: usize) -> usize {
    seats / 2 + 1
}

/// The decision of a panel, given each seat's ballot in seat order (`None` for a silent seat).
///
/// A vote needs a majority of all the seats. The decision is that majority's whole ballot with the
/// median award: the lower of the middle two, and the earliest seat among equals. It overrules a
/// precedent, or expires, only if a majority of all the seats says so.
///
/// Likewise it names who is to act only if a majority names the same parties. It is then the median
/// of those ballots by their deadlines, so that one seat, which a party may have chosen, orders nothing.
pub fn tally(seats: &[Option<Ballot>]) -> Option<Verdict> {
    [Vote::ForClaimant, Vote::ForRespondent, Vote::Split].into_iter().find_map(|vote| {
        let bloc = seats.iter().flatten().filter(|ballot| ballot.vote == vote);
        let is_carried = |holds: &dyn Fn(&Ballot) -> bool| {
            bloc.clone().filter(|ballot| holds(ballot)).count() >= majority(seats.len())
        };
        if !is_carried(&|_| true) {
            return None;
        }
        let mut namings = bloc.clone().map(|ballot| ballot.orders.named());
        let agreed = namings.find(|named| is_carried(&|it| it.orders.named() == *named));
        let rank = |ballot: &Ballot| (ballot.award, ballot.orders);
        let eligible = bloc.clone().filter(|it| agreed.is_none_or(|named| it.orders.named() == named));
        let mut ranks: Vec<_> = eligible.map(rank).collect();
        ranks.sort_unstable();
        let median = ranks[(ranks.len() - 1) / 2];
        let seat = seats
            .iter()
            .position(|ballot| ballot.is_some_and(|it| it.vote == vote && rank(&it) == median))?;
        let mut decision = seats[seat]?;
        let overrules = decision.citations.overrules;
        if !is_carried(&|it| it.citations.overrules == overrules) {
            decision.citations.overrules = 0;
        }
        if agreed.is_none() {
            decision.orders.hours = Orders::NONE.hours;
        }
        if !is_carried(&|it| it.orders.lifetime().is_some()) {
            decision.orders.expires_after_days = 0;
        }
        Some(Verdict { seat, decision })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Balance, Citations, FaultSplit, Remedy, Vote::*};

    fn seat(vote: Vote, award: Balance, respondent: u8) -> Option<Ballot> {
        Some(Ballot {
            vote,
            fault: FaultSplit::between(0, respondent)?,
            ..Ballot::granting(Remedy::Compensation, award)
        })
    }

    #[track_caller]
    fn assert_decided_by(seats: &[Option<Ballot>], seat: usize) {
        assert_eq!(tally(seats), Some(Verdict { seat, decision: seats[seat].unwrap() }));
    }

    #[test]
    fn orders_and_an_expiry_need_a_majority_and_take_its_median() {
        let ordering = |claimant, respondent, expires_after_days| {
            let orders = Orders { hours: [claimant, respondent, 0, 0, 0, 0, 0, 0], expires_after_days };
            Some(Ballot { orders, ..Ballot::granting(Remedy::Apology, 0) })
        };
        assert_decided_by(&[ordering(0, 1, 0), ordering(0, 72, 0), ordering(0, 24, 0)], 2);
        assert_decided_by(&[ordering(1, 0, 0), ordering(0, 24, 9), ordering(0, 72, 9)], 1);
        assert_decided_by(&[ordering(0, 1, 0), ordering(0, 0, 0), ordering(0, 0, 0)], 1);
        let alone = tally(&[ordering(0, 1, 1), ordering(1, 0, 0), None]).unwrap();
        assert_eq!(alone.decision.orders, Orders::NONE);
    }

    #[test]
    fn the_median_ballot_is_taken_whole() {
        assert_decided_by(
            &[seat(ForClaimant, 90, 100), seat(ForClaimant, 10, 90), seat(ForClaimant, 50, 70)],
            2,
        );
    }

    #[test]
    fn an_even_majority_takes_the_lower_award_and_ignores_dissent() {
        assert_decided_by(&[seat(Split, 90, 60), seat(ForRespondent, 0, 0), seat(Split, 40, 50)], 2);
    }

    #[test]
    fn equal_awards_go_to_the_earliest_seat() {
        assert_decided_by(&[seat(Split, 40, 41), seat(Split, 40, 42), seat(Split, 40, 43)], 0);
    }

    #[test]
    fn silence_abstention_and_disagreement_decide_nothing() {
        assert_eq!(tally(&[seat(ForClaimant, 9, 100), None, None]), None);
        assert_eq!(tally(&[seat(Abstain, 0, 0); 3]), None);
        assert_eq!(tally(&[seat(ForClaimant, 9, 100), seat(Split, 4, 50), seat(ForRespondent, 0, 0)]), None);
        assert_eq!(tally(&[]), None);
    }

    #[test]
    fn one_seat_cannot_overrule_a_precedent() {
        let plain = seat(Split, 40, 40);
        let bold = plain
            .map(|ballot| Ballot { citations: Citations { overrules: 7, ..Default::default() }, ..ballot });
        assert_eq!(tally(&[bold, plain, plain]).map(|verdict| verdict.decision), plain);
        assert_decided_by(&[bold, bold, plain], 0);
    }

    #[test]
    fn a_majority_is_more_than_half_of_the_seats() {
        assert_eq!([1, 3, 4, 5, 15].map(majority), [1, 2, 3, 3, 8]);
    }
}
