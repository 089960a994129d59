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
/// precedent only if a majority of all the seats says so.
///
/// Its orders are those that such a majority gives, so that one seat, which a party may have chosen,
/// orders nothing. A ballot that names nobody gives the `usual` time to those whom its remedy binds.
/// Seats that agree on an act, and not on who is to do it, decide nothing.
pub fn tally(seats: &[Option<Ballot>], usual: Orders) -> Option<Verdict> {
    let needed = majority(seats.len());
    let bloc = [Vote::ForClaimant, Vote::ForRespondent, Vote::Split].into_iter().find_map(|vote| {
        let ballots = seats.iter().enumerate().filter_map(|(seat, ballot)| Some((seat, ballot.as_ref()?)));
        Some(Vec::from_iter(ballots.filter(|(_, it)| it.vote == vote))).filter(|bloc| bloc.len() >= needed)
    })?;
    let ballots = bloc.iter().map(|(_, ballot)| *ballot);
    let is_carried =
        |holds: &dyn Fn(&Ballot) -> bool| ballots.clone().filter(|it| holds(it)).count() >= needed;

    let mut awards = Vec::from_iter(ballots.clone().map(|ballot| ballot.award));
    awards.sort_unstable();
    let median = awards[(awards.len() - 1) / 2];
    let is_left_to_remedy = is_carried(&|it| !it.orders.name_anyone());
    let usual = if is_left_to_remedy { Orders::NONE } else { usual };
    let orders = Orders::carried(ballots.clone().map(|ballot| ballot.orders_or(usual)), needed);
    // The acts are worded in the reasons, which should therefore name the same parties.
    let candidates = bloc.iter().filter(|(_, ballot)| ballot.award == median);
    let (seat, ballot) = *candidates.min_by_key(|(_, ballot)| ballot.orders.named() != orders.named())?;

    let mut decision = Ballot { orders, ..*ballot };
    if !is_carried(&|it| it.citations.overrules == ballot.citations.overrules) {
        decision.citations.overrules = 0;
    }
    let says_who_acts = orders.name_anyone() || is_left_to_remedy;
    (says_who_acts || !decision.remedy.is_an_act()).then_some(Verdict { seat, decision })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Balance, Citations, FaultSplit, Remedy, Vote::*};

    /// Of a conflict between two.
    fn tally(seats: &[Option<Ballot>]) -> Option<Verdict> {
        super::tally(seats, Orders::for_all(2, 168))
    }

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

    fn ordering(claimant: u16, respondent: u16, expires_after_days: u16) -> Option<Ballot> {
        let orders = Orders { hours: [claimant, respondent, 0, 0, 0, 0, 0, 0], expires_after_days };
        Some(Ballot { orders, ..Ballot::granting(Remedy::Apology, 0) })
    }

    fn decision_of(seats: &[Option<Ballot>]) -> Option<Ballot> {
        tally(seats).map(|verdict| verdict.decision)
    }

    #[test]
    fn one_seat_sets_no_deadline_and_no_expiry() {
        let seats = [ordering(24, 72, 365), ordering(30, 1, 1), ordering(48, 72, 0)];
        assert_eq!(decision_of(&seats), ordering(30, 72, 365));
        assert_decided_by(&[ordering(0, 1, 1), ordering(0, 0, 0), ordering(0, 0, 0)], 1);
    }

    #[test]
    fn each_party_that_a_majority_names_is_bound_by_a_seat_that_names_them_all() {
        assert_decided_by(&[ordering(5, 0, 0), ordering(0, 5, 0), ordering(5, 5, 0)], 2);
    }

    #[test]
    fn a_ballot_that_names_nobody_counts_for_those_whom_its_remedy_binds() {
        assert_eq!(decision_of(&[ordering(0, 72, 0), ordering(0, 0, 0), None]), ordering(0, 168, 0));
        let split = |ballot: Option<Ballot>| ballot.map(|it| Ballot { vote: Split, ..it });
        let seats = [ordering(9, 0, 0), ordering(0, 0, 0), ordering(9, 9, 0)].map(split);
        assert_eq!(decision_of(&seats), split(ordering(9, 168, 0)));
    }

    #[test]
    fn no_deadline_falls_after_the_expiry() {
        let seats = [ordering(100, 5, 0), ordering(0, 5, 1), ordering(10, 5, 1)];
        assert_eq!(decision_of(&seats), ordering(24, 5, 1));
    }

    #[test]
    fn seats_that_disagree_on_who_is_to_act_order_no_act() {
        assert_eq!(tally(&[ordering(0, 1, 1), ordering(1, 0, 0), None]), None);
        let dismissal = seat(ForRespondent, 0, 0).map(|it| Ballot { remedy: Remedy::NoAction, ..it });
        let stern = dismissal.zip(ordering(1, 0, 0)).map(|(it, with)| Ballot { orders: with.orders, ..it });
        assert_eq!(decision_of(&[stern, dismissal, None]), dismissal);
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
