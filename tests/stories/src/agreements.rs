use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agreements, Disputes, Runtime,
    agreements::{self, Ending, Stage, Terms, Windows},
    escrow,
    parameters::RETENTION,
};
use frame_support::{assert_noop, assert_ok, storage::with_storage_layer};

type Error = agreements::Error<Runtime>;

#[test]
fn without_a_challenge_escrow_is_released_by_the_scores_tier() {
    for (score, percent) in [(100, 100), (90, 100), (89, 85), (75, 85), (74, 50), (60, 50), (59, 0), (0, 0)] {
        story(|| {
            let before = ["alice", "bob", "charlie"].map(free);
            let id = scored(PAYMENT, score);
            pass(2 * HOUR - 1);
            assert_eq!(paid(id), (0, 0));
            pass(1);
            let earned = PAYMENT / 100 * percent;
            assert_eq!(
                (agreement(id).stage, paid(id)),
                (Stage::Closed(Ending::Completed), (PAYMENT - earned, earned))
            );
            pass(RETENTION);
            assert_eq!(agreements::Agreements::<Runtime>::get(id), None);
            assert_eq!(
                ["alice", "bob", "charlie"].map(free),
                [before[0] - earned - TOKEN, before[1] + earned, before[2] + TOKEN]
            );
        });
    }
}

#[test]
fn an_offer_that_is_not_signed_or_not_funded_expires() {
    story(|| {
        assert_ok!(propose(terms(PAYMENT)));
        signed(PAYMENT);
        pass(DAY);
        assert_eq!([1, 2].map(|id| agreement(id).stage), [Stage::Closed(Ending::Expired); 2]);
    });
}

#[test]
fn either_party_can_walk_away_until_it_is_funded() {
    story(|| {
        let id = signed(PAYMENT);
        assert_noop!(Agreements::reject(by("charlie"), id), Error::NotAParty);
        assert_ok!(Agreements::reject(by("bob"), id));
        assert_noop!(Agreements::fund(by("alice"), id), Error::NotAwaitingFunds);
        let id = delivered(PAYMENT);
        assert_noop!(Agreements::reject(by("alice"), id), Error::TooLateToReject);
    });
}

#[test]
fn a_provider_that_never_delivers_earns_nothing() {
    story(|| {
        let id = signed(PAYMENT);
        let before = free("alice");
        assert_ok!(Agreements::fund(by("alice"), id));
        assert_eq!(free("alice"), before - PAYMENT - TOKEN);
        pass(DAY);
        assert_eq!((agreement(id).stage, free("alice")), (Stage::Closed(Ending::NotDelivered), before));
    });
}

#[test]
fn a_silent_evaluator_is_not_paid_and_the_parties_split_evenly() {
    story(|| {
        let before = free("charlie");
        let id = delivered(PAYMENT + 1);
        pass(HOUR);
        assert_eq!((agreement(id).stage, agreement(id).score), (Stage::Verified, None));
        pass(2 * HOUR);
        assert_eq!((paid(id), free("charlie")), ((PAYMENT / 2 + 1, PAYMENT / 2), before));
    });
}

#[test]
fn each_role_is_told_when_it_is_its_turn_and_nothing_once_it_is_over() {
    story(|| {
        use assize_runtime::{duties::duties, traits::Task::*};
        let tasks =
            || ["alice", "bob", "charlie"].map(|name| duties(&account(name), None).first().map(|it| it.task));
        let mut turns = Vec::new();
        assert_ok!(propose(terms(PAYMENT)));
        turns.push(tasks());
        assert_ok!(Agreements::sign(by("bob"), 1));
        turns.push(tasks());
        assert_ok!(Agreements::fund(by("alice"), 1));
        turns.push(tasks());
        assert_ok!(Agreements::deliver(by("bob"), 1, FINDING));
        turns.push(tasks());
        assert_ok!(Agreements::score(by("charlie"), 1, vec![100].try_into().unwrap()));
        turns.push(tasks());
        let expected = [
            [Wait, Sign, Wait],
            [Fund, Wait, Wait],
            [Wait, Deliver, Wait],
            [Wait, Wait, Score],
            [Challenge, Wait, Wait],
        ];
        assert_eq!(turns, expected.map(|turn| turn.map(Some)));
        pass(2 * HOUR);
        assert_eq!(tasks(), [None; 3]);
        undelivered(TOKEN);
        assert_eq!(tasks()[0], Some(ClaimCollateral));
    });
}

#[test]
fn bad_terms_are_refused() {
    story(|| {
        let good = || terms(PAYMENT);
        let rising = [Tier { from: Score(5_000), percent: 50 }, Tier { from: Score(9_000), percent: 100 }];
        for (terms, error) in [
            (terms(0), Error::NoPayment),
            (Terms { weights: Weights(vec![200, 156].try_into().unwrap()), ..good() }, Error::InvalidWeights),
            (
                Terms { tiers: ReleaseTiers(rising.to_vec().try_into().unwrap()), ..good() },
                Error::InvalidTiers,
            ),
            (
                Terms { windows: Windows { challenge: 0, ..Windows::default() }, ..good() },
                Error::InvalidWindow,
            ),
            (
                Terms { windows: Windows { delivery: Moment::MAX, ..Windows::default() }, ..good() },
                Error::InvalidWindow,
            ),
        ] {
            assert_noop!(propose(terms), error);
        }
        let [alice, bob, charlie] = ["alice", "bob", "charlie"].map(account);
        for (provider, evaluator, error) in [
            (alice.clone(), charlie.clone(), Error::SameParty),
            (bob.clone(), bob.clone(), Error::EvaluatorNotIndependent),
            (AccountId::new([9; 32]), charlie.clone(), Error::NotRegistered),
        ] {
            assert_noop!(
                Agreements::propose(by("alice"), alice.clone(), provider, evaluator, None, good()),
                error
            );
        }
        assert_noop!(Agreements::propose(by("dave"), alice, bob, charlie, None, good()), Error::NotAParty);
    });
}

#[test]
fn each_step_needs_its_own_role_and_stage() {
    story(|| {
        let scores = |scores: &[u8]| scores.to_vec().try_into().unwrap();
        assert_noop!(Agreements::sign(by("bob"), 1), Error::UnknownAgreement);
        assert_ok!(propose(terms(PAYMENT)));
        assert_noop!(Agreements::sign(by("alice"), 1), Error::OwnProposal);
        assert_noop!(Agreements::sign(by("dave"), 1), Error::NotAParty);
        assert_noop!(Agreements::fund(by("alice"), 1), Error::NotAwaitingFunds);
        assert_ok!(Agreements::sign(by("bob"), 1));
        assert_noop!(Agreements::fund(by("bob"), 1), Error::NotTheClient);
        assert_noop!(Agreements::deliver(by("bob"), 1, FINDING), Error::NotAwaitingDelivery);
        assert_ok!(Agreements::fund(by("alice"), 1));
        assert_noop!(Agreements::deliver(by("alice"), 1, FINDING), Error::NotTheProvider);
        assert_noop!(Agreements::score(by("charlie"), 1, scores(&[87])), Error::NotAwaitingScore);
        assert_ok!(Agreements::deliver(by("bob"), 1, FINDING));
        assert_noop!(Disputes::challenge(by("alice"), 1, INCIDENT), Error::ChallengeWindowNotOpen);
        assert_noop!(Agreements::score(by("bob"), 1, scores(&[87])), Error::NotTheEvaluator);
        for invalid in [&[][..], &[101], &[87, 87]] {
            assert_noop!(Agreements::score(by("charlie"), 1, scores(invalid)), Error::InvalidScores);
        }
    });
}

#[test]
fn too_little_money_holds_nothing() {
    story(|| {
        // The first can pay the price but not the evaluator as well.
        for payment in [free("alice") - TOKEN, Balance::MAX] {
            let id = signed(payment);
            assert_noop!(
                with_storage_layer(|| Agreements::fund(by("alice"), id)),
                escrow::Error::<Runtime>::InsufficientFunds
            );
        }
    });
}

#[test]
fn a_backlog_of_timers_opens_no_window() {
    story(|| {
        let last = (0..300).map(|_| signed(TOKEN)).max().unwrap();
        pass(DAY);
        let waiting = (1..=last)
            .find(|&id| agreement(id).stage == Stage::Signed)
            .expect("one block cannot expire them all");
        assert_noop!(Agreements::fund(by("alice"), waiting), Error::DeadlinePassed);
        pass(1);
        assert!((1..=last).all(|id| agreement(id).stage == Stage::Closed(Ending::Expired)));
    });
}
