use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agreements, Evaluators, Runtime, RuntimeOrigin, agreements,
    evaluators::{self, Evaluator, Refusal},
    traits::Evaluation,
};
use frame_support::{assert_noop, assert_ok};
use std::collections::BTreeSet;

type Error = evaluators::Error<Runtime>;

fn wanting(change: impl FnOnce(&mut Evaluation<AccountId>)) -> Terms {
    let mut terms = without_evaluator(PAYMENT);
    change(&mut terms.evaluation);
    terms
}

fn enrol(name: &str, service: Service, fee: Balance) {
    assert_ok!(Evaluators::enrol(by(name), vec![service].try_into().unwrap(), fee));
}

fn record(name: &str) -> Evaluator {
    evaluators::Evaluators::<Runtime>::get(account(name)).unwrap()
}

fn is_pooled(name: &str) -> bool {
    evaluators::PoolLeaves::<Runtime>::contains_key((Service::Research, account(name)))
}

fn everyone(id: AgreementId) -> BTreeSet<&'static str> {
    assignment(id).seats.iter().map(|seat| dev::name(&seat.evaluator).unwrap()).collect()
}

fn set_canary(right: u8) {
    let content = assessment(right).scores;
    let opening = Opening {
        chain: GENESIS_HASH,
        occasion: Occasion::Canary(WORK),
        committer: (),
        content,
        nonce: NONCE,
    };
    assert_ok!(Evaluators::set_canary(RuntimeOrigin::root(), opening.commitment()));
}

fn reveal_canary(id: AgreementId, right: u8) -> sp_runtime::DispatchResult {
    frame_support::storage::with_storage_layer(|| {
        Evaluators::reveal_canary(RuntimeOrigin::root(), id, assessment(right).scores, NONCE)
    })
}

/// Has `name` score a canary whose right score is 50.
fn test(name: &str, score: u8) {
    set_canary(50);
    assert_ok!(reveal_canary(scored_under(wanting(|it| it.named = Some(account(name))), score), 50));
}

#[test]
fn a_result_is_for_the_delivered_work_by_its_evaluator_and_counts_once() {
    story(|| {
        let score = |name, work, assessment| Evaluators::score(by(name), 1, work, assessment, None);
        assert_noop!(score("charlie", WORK, assessment(87)), Error::NotDelivered);
        let id = delivered(terms(PAYMENT));
        for outsider in everyone(id).into_iter().filter(|&it| it != "charlie").chain(["bob"]) {
            assert_noop!(score(outsider, WORK, assessment(87)), Error::NotTheEvaluator);
        }
        assert_noop!(score("charlie", FINDING, assessment(87)), Error::WrongDeliverable);
        for invalid in [vec![], vec![Score(10_001)], vec![Score(8700); 2]] {
            assert_noop!(
                score("charlie", WORK, Assessment { scores: invalid.try_into().unwrap(), ..assessment(0) }),
                Error::InvalidScores
            );
        }
        assert_ok!(score("charlie", WORK, assessment(87)));
        assert_noop!(score("charlie", WORK, assessment(87)), Error::AlreadyScored);
        pass(1);
        assert_noop!(score("charlie", WORK, assessment(99)), Error::AlreadyScored);
    });
}

#[test]
fn a_draw_reaches_the_whole_pool_but_only_those_who_suit_and_pays_what_they_ask() {
    story(|| {
        let drawn: BTreeSet<_> = (0..30).map(|_| seated(delivered(wanting(|_| ())))[0]).collect();
        assert_eq!(drawn, dev::EVALUATORS.into());

        enrol("evaluator1", Service::Review, TOKEN);
        enrol("evaluator2", Service::Research, TOKEN + 1);
        attest("evaluator3", operator_of("bob"), 2_000, 90);
        attest("evaluator4", operator_of("evaluator5"), 2_000, 90);
        ["evaluator4", "evaluator5"].into_iter().for_each(|name| enrol(name, Service::Research, TOKEN / 4));
        let id = delivered(wanting(|_| ()));
        let [only] = Vec::from_iter(everyone(id))[..] else { panic!("{:?}", everyone(id)) };
        assert!(["evaluator4", "evaluator5"].contains(&only));
        let before = ["alice", only].map(free);
        assess(id, assessment(87));
        assert_eq!(["alice", only].map(free), [before[0] + TOKEN / 4 * 3, before[1] + TOKEN / 4]);
    });
}

#[test]
fn the_marketplace_takes_the_most_reliable_then_the_most_tested_then_the_cheapest() {
    story(|| {
        let best = |least| {
            seated(delivered(wanting(|it| {
                (it.selection, it.min_evaluations) = (Selection::Marketplace, least)
            })))
        };
        enrol("evaluator4", Service::Research, TOKEN / 2);
        assert_eq!((best(0), best(1)), (vec!["evaluator4"], vec![]));
        test("evaluator2", 50);
        assert_eq!(best(0), ["evaluator2"]);
        [0, 50].into_iter().for_each(|score| test("evaluator2", score));
        assert_eq!((best(0), best(1)), (vec!["evaluator4"], vec!["evaluator2"]));
    });
}

#[test]
fn a_mutual_choice_needs_a_match_within_three_rounds() {
    story(|| {
        type Error = agreements::Error<Runtime>;
        let nominate = |name, id, nominees: &[&str]| {
            Agreements::nominate(
                by(name),
                id,
                nominees.iter().map(|it| account(it)).collect::<Vec<_>>().try_into().unwrap(),
            )
        };
        let [matched, unmatched] = [(); 2].map(|()| {
            signed_between("alice", "bob", wanting(|it| it.selection = Selection::MutualAgreement))
        });
        assert_noop!(nominate("alice", matched, &["dave"]), Error::NotEligible);
        assert_ok!(nominate("alice", matched, &["evaluator1", "evaluator3"]));
        assert_ok!(nominate("bob", matched, &["evaluator2", "evaluator3"]));
        assert_noop!(nominate("bob", matched, &["evaluator1"]), Error::NotNominating);
        assert_eq!(seated(deliver(matched)), ["evaluator3"]);

        (0..3).for_each(|_| nominate("alice", unmatched, &["evaluator1"]).unwrap());
        assert_noop!(nominate("alice", unmatched, &["evaluator2"]), Error::NotNominating);
        assert!(!assignment(deliver(unmatched)).seats[0].is_named);
    });
}

#[test]
fn rotation_passes_over_even_a_named_evaluator() {
    story(|| {
        let scorers = [(); 4].map(|()| {
            agreement(scored_under(terms_with(|it| it.evaluation.max_consecutive = Some(2)), 87)).evaluators
        });
        assert_eq!(scorers.map(|it| it[0] == account("charlie")), [true, true, false, true]);
    });
}

#[test]
fn backups_take_over_in_turn_and_only_a_drawn_evaluator_loses_its_place_by_silence() {
    story(|| {
        let id = delivered(wanting(|it| it.backup = Some(account("dave"))));
        let (first, before) = (seated(id)[0], free(seated(id)[0]));
        pass(HOUR);
        assert_eq!((seated(id), is_pooled(first)), (vec!["dave"], false));
        assert_noop!(Evaluators::score(by(first), id, WORK, assessment(87), None), Error::DeadlinePassed);
        assert_ok!(Evaluators::decline(by("dave"), id, Refusal::Unable));
        let last = seated(id)[0];
        pass(HOUR - 1);
        assert_eq!(agreement(assess(id, assessment(87))).evaluators[..], [account(last)]);
        assert_eq!(free(first), before);
        enrol(first, Service::Research, TOKEN);
        assert!(is_pooled(first));

        let hurried = Terms {
            windows: agreements::Windows { evaluation: HOUR - 1, ..Default::default() },
            ..wanting(|_| ())
        };
        let silent = seated(delivered(hurried))[0];
        pass(HOUR);
        assert!(is_pooled(silent));
    });
}

#[test]
fn several_evaluators_score_blind_and_the_median_counts() {
    story(|| {
        let id = delivered(wanting(|it| it.count = 3));
        let votes: Vec<_> = seated(id).into_iter().zip([10, 95, 80].map(assessment)).collect();
        let commit = |(name, own): &(&str, Assessment)| {
            Evaluators::commit(by(name), id, sealed(Occasion::Assessment(id), name, own).commitment().into())
                .unwrap()
        };
        let reveal = |(name, own): &(&str, Assessment)| {
            Evaluators::score(by(name), id, WORK, own.clone(), Some(NONCE))
        };
        commit(&votes[0]);
        assert_noop!(reveal(&votes[0]), Error::NotRevealing);
        assert_noop!(reveal(&votes[1]), Error::NotRevealing);
        votes[1..].iter().for_each(commit);
        assert_noop!(reveal(&(votes[0].0, assessment(95))), Error::CommitmentMismatch);
        let before = votes.iter().map(|(name, _)| free(name) + TOKEN).collect::<Vec<_>>();
        assert_ok!(votes.iter().try_for_each(reveal));
        pass(1);
        assert_eq!(agreement(id).grade().unwrap().score, Score::points(80));
        assert_eq!(votes.iter().map(|(name, _)| free(name)).collect::<Vec<_>>(), before);
    });
}

#[test]
fn one_score_of_three_decides_nothing() {
    story(|| {
        let id = delivered(wanting(|it| it.count = 3));
        let name = seated(id)[0];
        assert_ok!(Evaluators::commit(
            by(name),
            id,
            sealed(Occasion::Assessment(id), name, assessment(100)).commitment().into()
        ));
        (0..2).for_each(|_| pass(HOUR));
        assert_ok!(Evaluators::score(by(name), id, WORK, assessment(100), Some(NONCE)));
        pass(1);
        assert_eq!((agreement(id).grade(), agreement(id).stage), (None, agreements::Stage::Disputed));
    });
}

#[test]
fn a_canary_must_be_set_before_delivery_and_tests_once() {
    story(|| {
        let late = delivered(wanting(|_| ()));
        set_canary(50);
        assert_noop!(reveal_canary(late, 50), Error::StillScoring);
        assess(late, assessment(87));
        assert_noop!(reveal_canary(late, 50), Error::UnknownCanary);

        let id = scored_under(wanting(|it| it.named = Some(account("evaluator1"))), 61);
        assert_noop!(reveal_canary(id, 61), Error::UnknownCanary);
        assert!(Evaluators::reveal_canary(by("bob"), id, assessment(50).scores, NONCE).is_err());
        assert_ok!(reveal_canary(id, 50));
        assert_noop!(reveal_canary(id, 50), Error::UnknownCanary);
        enrol("evaluator1", Service::Research, TOKEN);
        assert!(!is_pooled("evaluator1"), "a reliability of exactly 90% is not above it");
        test("evaluator1", 60);
        assert!(is_pooled("evaluator1"));
    });
}

#[test]
fn a_newcomer_qualifies_with_fifty_evaluations_and_five_canaries() {
    story(|| {
        enrol("dave", Service::Research, TOKEN);
        evaluators::Evaluators::<Runtime>::mutate_extant(account("dave"), |record| record.evaluations = 45);
        let work = || {
            scored_under(wanting(|it| (it.named, it.canary_interval) = (Some(account("dave")), Some(1))), 87)
        };
        (0..4).for_each(|_| test("dave", 50));
        assert_eq!([work(), work()].map(|id| assignment(id).seats[0].is_untested), [false, true]);
        assert_eq!((record("dave").evaluations, is_pooled("dave")), (51, false));
        test("dave", 50);
        assert!(is_pooled("dave"));
    });
}
