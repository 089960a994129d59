//! How the demo's judges make up their minds. Real ones are free to.

use assize_client::{Balance, Opinion, Tokens, Vote, percent_of};

pub const STATEMENT: &str = "\
Each reads the finding, and takes its confidence in the best suspect as the provider's fault. The
second adds 10 points and the third takes off 10. Under 30% it dismisses the claim; otherwise it
finds for the claimant, and awards that share. The majority's median award is the ruling.";

/// The adjudicator is harder to convince than any arbitrator.
pub const ADJUDICATOR_LEANING: i8 = -20;
const LEANINGS: [i8; 3] = [0, 10, -10];

pub fn of_seat(seat: usize, confidence: u8, claimed: Balance) -> Opinion {
    judge(confidence, LEANINGS[seat % LEANINGS.len()], claimed)
}

pub fn judge(confidence: u8, leaning: i8, claimed: Balance) -> Opinion {
    let (vote, fault) = match confidence.saturating_add_signed(leaning).min(100) {
        ..30 => (Vote::ForRespondent, 0),
        fault => (Vote::ForClaimant, fault),
    };
    let reasons =
        format!("The finding's confidence is {confidence}%, so I put the provider's fault at {fault}%.");
    Opinion { award: Some(Tokens(percent_of(claimed, fault))), ..Opinion::new(vote, fault, reasons) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use assize_client::{Hash, Remedy, TOKEN, tally};

    #[test]
    fn any_finding_gives_valid_ballots_a_majority_and_no_less_for_more_confidence() {
        let awards = (0..=100).map(|confidence| {
            let ballot =
                |seat| of_seat(seat, confidence, TOKEN).ballot(Remedy::Compensation, TOKEN, Hash::zero());
            tally(&[0, 1, 2].map(|seat| Some(ballot(seat).unwrap())), Default::default())
                .expect("a majority")
                .decision
                .award
        });
        let awards: Vec<_> = awards.collect();
        assert_eq!((awards[0], awards[80]), (0, TOKEN * 8 / 10));
        assert!(awards.is_sorted());
    }
}
