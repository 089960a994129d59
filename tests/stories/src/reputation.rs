//! Ratings, and what rulings do to scores.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{Reputation, Runtime, parameters::CLAIM_PERIOD, reputation};
use frame_support::{assert_noop, assert_ok};
use sp_runtime::DispatchResult;

type Error = reputation::Error<Runtime>;

fn rate(rater: &str, interaction: Interaction, score: u8) -> DispatchResult {
    Reputation::commit(
        by(rater),
        interaction,
        sealed(Occasion::Rating(interaction), rater, [score; 5]).commitment().into(),
    )
}

fn reveal(rater: &str, interaction: Interaction, score: u8) -> DispatchResult {
    Reputation::reveal(by(rater), interaction, [score; 5], NONCE)
}

fn compliance() -> [u8; 2] {
    ["alice", "bob"].map(|name| scores(name)[3])
}

#[test]
fn ratings_stay_blind_until_both_have_committed_and_count_once() {
    story(|| {
        let running = Interaction::Agreement(delivered(terms(PAYMENT)));
        assert_noop!(rate("alice", running, 90), Error::NotOpenToRating);
        let interaction = receipt("alice");
        assert_noop!(rate("dave", interaction, 1), Error::NotAParty);
        assert_ok!(rate("alice", interaction, 90));
        assert_noop!(reveal("alice", interaction, 90), Error::NotRevealing);
        assert_ok!(rate("bob", interaction, 0));
        assert_noop!(rate("bob", interaction, 30), Error::NotCommitting);
        assert_noop!(reveal("bob", interaction, 0), Error::ScoreOutOfRange);
        assert_noop!(reveal("alice", interaction, 10), Error::CommitmentMismatch);
        assert_ok!(reveal("alice", interaction, 90));
        assert_eq!(scores("bob"), [90; 5]);
        while reputation::Pairs::<Runtime>::contains_key(interaction) {
            assert!(rate("alice", interaction, 90).is_err() && reveal("alice", interaction, 90).is_err());
            pass(CLAIM_PERIOD / 4);
        }
        assert_noop!(rate("alice", interaction, 90), Error::NotOpenToRating);
    });
}

#[test]
fn a_rating_that_was_not_returned_weighs_half_and_a_newborn_raters_nothing() {
    story(|| {
        ["alice", "dave"].into_iter().for_each(|name| attest(name, operator_of(name), 300, 90));
        let (mutual, lone, fresh) = (receipt("alice"), receipt("dave"), receipt("charlie"));
        assert_ok!(rate("dave", lone, 30));
        pass(DAY);
        attest("charlie", operator_of("charlie"), 0, 90);
        for (rater, interaction, score) in [("alice", mutual, 90), ("charlie", fresh, 1)] {
            assert_ok!(rate(rater, interaction, score));
            assert_ok!(rate("bob", interaction, 50));
            assert_ok!(reveal(rater, interaction, score));
        }
        assert_ok!(reveal("dave", lone, 30));
        assert_eq!(scores("bob"), [70; 5]);
    });
}

#[test]
fn fault_counts_only_once_it_is_final_within_the_cap_and_for_a_year() {
    story(|| {
        let (id, interaction) = (contested(), receipt("dave"));
        ["dave", "bob"].into_iter().for_each(|rater| rate(rater, interaction, 90).unwrap());
        assert_ok!(reveal("dave", interaction, 90));
        vote(id, &[Ballot { fault: FaultSplit::between(10, 80).unwrap(), ..ballot(50) }; 3]);
        assert_eq!(scores("bob"), [90; 5]);
        all_waive(id);
        // A high-severity service failure costs 3 points of reliability for each of fault.
        assert_eq!((scores("bob"), scores("alice")[0]), ([40, 90, 90, 90, 90], 20));
        pass(365 * DAY);
        assert_eq!(scores("alice")[0], 50);
    });
}

#[test]
fn vindication_is_rewarded_once_a_year_for_each_claimant_and_each_meritless_claim_costs() {
    story(|| {
        ["alice", "bob"].into_iter().for_each(|name| attest(name, operator_of(name), 300, 80));
        let dismiss = || {
            all_waive(ruled(0));
            compliance()
        };
        assert_eq!([dismiss(), dismiss()], [[75, 85], [70, 85]]);
        pass(365 * DAY);
        assert_eq!(dismiss(), [75, 85]);
    });
}
