//! How the demo's arbitrators make up their minds. Real ones are free to.

use assize_client::{Balance, FaultSplit, Opinion, Vote, percent_of};
use assize_forensics::Summary;

pub const STATEMENT: &str = "\
Each reads the finding, and takes its confidence in the best suspect as the provider's fault. The
second adds 10 points and the third takes off 10. Under 30% it dismisses the claim; otherwise it
finds for the claimant, and awards that share. The majority's median award is the ruling.";

const LEANINGS: [i8; 3] = [0, 10, -10];

pub fn opinion(seat: usize, finding: &Summary, claimed: Balance) -> Opinion {
    judge(finding.confidence_percent(), LEANINGS[seat % LEANINGS.len()], claimed)
}

fn judge(confidence: u8, leaning: i8, claimed: Balance) -> Opinion {
    let (vote, fault) = match confidence.saturating_add_signed(leaning).min(100) {
        ..30 => (Vote::ForRespondent, 0),

        fault => (Vote::ForClaimant, fault),
    };
    Opinion {
        vote,
        fault: FaultSplit { claimant: 0, respondent: fault, no_fault: 100 - fault },
        award: percent_of(claimed, fault),
        reasons: format!(
            "The finding's confidence is {confidence}%, so I put the provider's fault at {fault}%."
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use assize_client::{Ballot, Hash, TOKEN, tally};

    #[test]
    fn any_finding_gives_valid_ballots_a_majority_and_no_less_for_more_confidence() {
        let awards = (0..=100).map(|confidence| {
            let ballots = LEANINGS.map(|leaning| {
                let Opinion { vote, fault, award, .. } = judge(confidence, leaning, TOKEN);
                Some(Ballot { vote, fault, award, reasoning: Hash::zero() })
                    .filter(|ballot| ballot.check(TOKEN).is_ok())
            });
            assert!(ballots.iter().all(Option::is_some), "{confidence}");
            tally(&ballots).expect("a majority").award
        });
        let awards: Vec<_> = awards.collect();
        assert_eq!((awards[0], awards[80]), (0, TOKEN * 8 / 10));
        assert!(awards.is_sorted());
    }
}
