use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agreements, Disputes, Runtime,
    agreements::{self, Ending, Stage},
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
        let id = delivered(terms(PAYMENT));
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
fn each_role_is_told_when_it_is_its_turn_and_nothing_once_it_is_over() {
    story(|| {
        use assize_runtime::{duties::duties, traits::Task::*};
        let tasks =
            || ["alice", "bob", "charlie"].map(|name| duties(&account(name), None).last().map(|it| it.task));
        let mut turns = Vec::new();
        assert_ok!(propose(terms(PAYMENT)));
        turns.push(tasks());
        assert_ok!(sign("bob", 1));
        turns.push(tasks());
        assert_ok!(Agreements::fund(by("alice"), 1));
        turns.push(tasks());
        assert_ok!(Agreements::deliver(by("bob"), 1, WORK));
        pass(1);
        turns.push(tasks());
        assess(1, assessment(100));
        turns.push(tasks());
        let expected = [
            ([Wait, Sign], None),
            ([Fund, Wait], None),
            ([Wait, Deliver], None),
            ([Wait, HandOver], Some(Score)),
            ([Challenge, Wait], None),
        ];
        assert_eq!(
            turns,
            expected.map(|([client, provider], evaluator)| [Some(client), Some(provider), evaluator])
        );
        pass(2 * HOUR);
        assert_eq!(tasks(), [None; 3]);
        undelivered(TOKEN);
        assert_eq!(tasks()[0], Some(ClaimCollateral));
    });
}

#[test]
fn bad_terms_are_refused() {
    story(|| {
        let rising = [50, 90].map(|it| Tier { from: Score::points(it), percent: Score::points(it) });
        for (terms, error) in [
            (
                terms_with(|it| it.rubric.weights = vec![u32::MAX; 16].try_into().unwrap()),
                Error::InvalidWeights,
            ),
            (
                terms_with(|it| it.release = Release::Tiered(rising.to_vec().try_into().unwrap())),
                Error::InvalidTiers,
            ),
            (terms_with(|it| it.windows.challenge = 0), Error::InvalidWindow),
            (terms_with(|it| it.windows.delivery = Moment::MAX), Error::InvalidWindow),
            (terms_with(|it| it.evaluation.count = 2), Error::InvalidEvaluatorCount),
            (terms_with(|it| it.evaluation.count = 7), Error::InvalidEvaluatorCount),
            (terms_with(|it| it.evaluation.max_consecutive = Some(0)), Error::InvalidRotation),
            (terms_with(|it| it.evaluation.named = Some(account("bob"))), Error::EvaluatorNotIndependent),
            (
                terms_with(|it| it.evaluation.backup = Some(account("principal1"))),
                Error::EvaluatorNotIndependent,
            ),
            (terms_with(|it| it.evaluation.named = Some(AccountId::new([9; 32]))), Error::NotRegistered),
            (terms_with(|it| it.bargaining.price_floor_percent = 101), Error::InvalidLimits),
            (terms_with(|it| it.expires_at = Some(now())), Error::OfferExpired),
            (terms_with(|it| it.min_age = 366 * DAY), Error::TooYoung),
        ] {
            assert_noop!(propose(terms), error);
        }
        assert_noop!(propose_between("alice", "alice", terms(PAYMENT)), Error::SameParty);
        assert_noop!(
            Agreements::propose(by("dave"), account("alice"), account("bob"), terms(PAYMENT), SIGNATURE),
            Error::NotAParty
        );
    });
}

#[test]
fn each_step_needs_its_own_role_and_stage() {
    story(|| {
        assert_noop!(sign("bob", 1), Error::UnknownAgreement);
        assert_ok!(propose(terms(PAYMENT)));
        assert_noop!(sign("alice", 1), Error::OwnProposal);
        assert_noop!(sign("dave", 1), Error::NotAParty);
        assert_noop!(Agreements::fund(by("alice"), 1), Error::NotAwaitingFunds);
        assert_ok!(sign("bob", 1));
        assert_noop!(sign("bob", 1), Error::NotAwaitingSignature);
        assert_noop!(Agreements::fund(by("bob"), 1), Error::NotTheClient);
        assert_noop!(Agreements::deliver(by("bob"), 1, FINDING), Error::NotAwaitingDelivery);
        assert_ok!(Agreements::fund(by("alice"), 1));
        assert_noop!(Agreements::deliver(by("alice"), 1, FINDING), Error::NotTheProvider);
        assert_ok!(Agreements::deliver(by("bob"), 1, FINDING));
        assert_noop!(
            Disputes::challenge(by("alice"), 1, INCIDENT, Default::default()),
            Error::ChallengeWindowNotOpen
        );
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
        let last = (0..600).map(|_| signed(TOKEN)).max().unwrap();
        pass(DAY);
        let waiting = (1..=last)
            .find(|&id| agreement(id).stage == Stage::Signed)
            .expect("one block cannot expire them all");
        assert_noop!(Agreements::fund(by("alice"), waiting), Error::DeadlinePassed);
        (0..3).for_each(|_| pass(1));
        assert!((1..=last).all(|id| agreement(id).stage == Stage::Closed(Ending::Expired)));
    });
}
