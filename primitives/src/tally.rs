//! From a panel's ballots to its decision (AJP §6.4).

use crate::{Ballot, Vote};
use alloc::vec::Vec;

/// The decision of a panel, given each seat's ballot in seat order (`None` for a silent seat).
///
/// A vote needs a majority of all the seats. The decision is that majority's whole ballot with the
/// median award: the lower of the middle two, and the earliest seat among equals.
pub fn tally(seats: &[Option<Ballot>]) -> Option<Ballot> {
    [Vote::ForClaimant, Vote::ForRespondent, Vote::Split].into_iter().find_map(|vote| {
        let bloc = seats.iter().flatten().filter(|ballot| ballot.vote == vote);
        let mut awards: Vec<_> = bloc.clone().map(|ballot| ballot.award).collect();
        if awards.len() * 2 <= seats.len() {
            return None;
        }
        awards.sort_unstable();
        let median = awards[(awards.len() - 1) / 2];
        bloc.copied().find(|ballot| ballot.award == median)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Balance, FaultSplit, Hash, Vote::*};

    fn seat(vote: Vote, award: Balance, respondent: u8) -> Option<Ballot> {
        let fault = FaultSplit { claimant: 0, respondent, no_fault: 100 - respondent };
        Some(Ballot { vote, fault, award, reasoning: Hash::zero() })
    }

    #[test]
    fn the_median_ballot_is_taken_whole() {
        let seats = [seat(ForClaimant, 90, 100), seat(ForClaimant, 10, 90), seat(ForClaimant, 50, 70)];
        assert_eq!(tally(&seats), seats[2]);
    }

    #[test]
    fn an_even_majority_takes_the_lower_award_and_ignores_dissent() {
        let seats = [seat(Split, 90, 60), seat(ForRespondent, 0, 0), seat(Split, 40, 50)];
        assert_eq!(tally(&seats), seats[2]);
    }

    #[test]
    fn equal_awards_go_to_the_earliest_seat() {
        let seats = [seat(Split, 40, 41), seat(Split, 40, 42), seat(Split, 40, 43)];
        assert_eq!(tally(&seats), seats[0]);
    }

    #[test]
    fn silence_abstention_and_disagreement_decide_nothing() {
        assert_eq!(tally(&[seat(ForClaimant, 9, 100), None, None]), None);
        assert_eq!(tally(&[seat(Abstain, 0, 0); 3]), None);
        assert_eq!(tally(&[seat(ForClaimant, 9, 100), seat(Split, 4, 50), seat(ForRespondent, 0, 0)]), None);
        assert_eq!(tally(&[]), None);
    }
}
