use crate::{chain::*, steps::*};
use assize_client::{
    risk::{Ceiling, Class, Lapses, Mark, Outcome, Peers, Profile, Report, Trend, day_of},
    *,
};
use assize_runtime::{
    Agreements, Disputes, Executive, Extrinsic, Risk, Runtime, System, agreements, disputes, parameters::*,
    risk, traits::RiskRecord,
};
use codec::Decode;
use frame_support::{assert_noop, assert_ok, hypothetically, traits::Hooks};
use frame_system::offchain::CreateAuthorizedTransaction;
use sp_runtime::transaction_validity::{InvalidTransaction, TransactionSource};

const CLEARED: Outcome = Outcome {
    case: 1,
    kind: None,
    severity: Severity::Critical,
    fault: 0,
    lapses: Lapses { count: 0, no_response: false },
    is_ordered: false,
    duration: 0,
    loss: 0,
};

/// What the off-chain worker submits in the current state.
fn run_worker() -> Vec<Extrinsic> {
    Risk::offchain_worker(System::block_number());
    SUBMITTED.take().iter().map(|encoded| Extrinsic::decode(&mut &encoded[..]).unwrap()).collect()
}

/// Says how many profiles that was.
fn publish_all() -> usize {
    let apply = |transaction| assert_eq!(Executive::apply_extrinsic(transaction), Ok(Ok(())));
    run_worker().into_iter().map(apply).count()
}

fn profile(name: &str) -> Option<Profile> {
    risk::Profiles::<Runtime>::get(account(name))
}

fn report(name: &str) -> Report {
    Risk::report(&account(name)).unwrap()
}

fn publication(name: &str, profile: Option<Profile>) -> Extrinsic {
    let day = profile.map_or(day_of(now()), |it| it.day);
    Runtime::create_authorized_transaction(risk::Call::publish { agent: account(name), day, profile }.into())
}

/// A final ruling on a claim by the first against the second.
fn note_ruling(names: [&str; 2], fault: u8) {
    Risk::note_ruling(None, names.map(account), [CLEARED, Outcome { fault, ..CLEARED }]);
}

fn class(kind: &str) -> Class {
    Class { kind: Some(kind.parse().unwrap()), ..Class::default() }
}

fn assert_refused(transaction: Extrinsic, why: InvalidTransaction) {
    for source in [TransactionSource::Local, TransactionSource::External] {
        let in_pool = hypothetically!(Executive::validate_transaction(
            source,
            transaction.clone(),
            System::parent_hash()
        ));
        assert_eq!(in_pool, Err(why.into()));
    }
    assert_eq!(hypothetically!(Executive::apply_extrinsic(transaction)), Err(why.into()));
}

#[test]
fn the_worker_publishes_both_parties_after_a_ruling_and_then_rests() {
    story(|| {
        let id = ruled(60);
        assert!(run_worker().is_empty(), "an accusation that can still be appealed changes nothing");
        pass(RULES.claim.appeal);
        assert_eq!(profile("bob"), None);
        assert_eq!(publish_all(), 2);
        let (alice, bob) = (profile("alice").unwrap(), profile("bob").unwrap());
        assert_eq!(
            (alice.overall, alice.interactions, alice.counts.cases, alice.losses.expected),
            (0, 1, 1, 0)
        );
        // A quarter each of frequency 1000, severity 0.6 × 750, and fault 600.
        assert_eq!(
            (bob.overall, bob.severity_profile, bob.fault_history, bob.cooperation_score),
            (513, 450, 600, 1000)
        );
        let award = ballot(60).award;
        assert_eq!((bob.losses.expected, bob.losses.p99, bob.losses.premium), (award, award, 11 * award));
        assert!(run_worker().is_empty());

        let Report { profile, percentile, entries, .. } = report("bob");
        let [(entry, without)] = entries[..] else { panic!("{entries:?}") };
        assert_eq!((profile, profile.trend(), percentile), (bob, Trend::Degrading, 50));
        assert_eq!((entry.outcome().unwrap().case, without), (id, 0));
    });
}

#[test]
fn an_accusation_that_is_open_dropped_or_dismissed_raises_no_score() {
    story(|| {
        receipt("alice");
        let score = || Risk::score(&account("bob"));
        let dropped = investigated(PAYMENT);
        assert_eq!(score(), Some(0));
        pass(RULES.claim.filing);
        pass(1);
        assert!(case(dropped).is_final());
        assert_eq!((score(), report("bob").entries.len()), (Some(0), 0));
        ruled(0);
        pass(RULES.claim.appeal);
        assert_eq!((score(), report("bob").entries.len()), (Some(0), 1));
    });
}

#[test]
fn withholding_logs_and_not_answering_lower_cooperation() {
    story(|| {
        let id = challenged("alice", scored(PAYMENT, 87));
        pass(RULES.claim.investigation.evidence);
        assert_ok!(file(id, SHARE));
        pass(RESPONSE_WINDOW);
        pass(1);
        vote(id, &[ballot(0); 3]);
        pass(RULES.claim.appeal);
        publish_all();
        assert_eq!(["alice", "bob"].map(|name| profile(name).unwrap().cooperation_score), [1000, 0]);
        let counts = profile("bob").unwrap().counts;
        assert_eq!((counts.unanswered, counts.without_evidence, counts.inferences), (1, 1, 2));
    });
}

#[test]
fn a_debt_that_is_not_paid_lowers_recovery_at_once() {
    story(|| {
        use assize_runtime::{Liabilities, traits::Liabilities as _};
        receipt("alice");
        Liabilities::record_debt(1, &account("bob"), &account("alice"), TOKEN, true);
        pass(DEBT_NOTICE - 1);
        publish_all();
        assert_eq!(profile("bob").unwrap().recovery_capability, 1000);
        pass(1);
        publish_all();
        assert_eq!(profile("bob").map(|it| (it.recovery_capability, it.overall)), Some((400, 60)));
        assert_eq!(report("bob").entries[0].0.mark, Mark::Noncompliance);
    });
}

#[test]
fn an_agent_is_refreshed_daily_then_weekly_and_forgotten_after_a_year() {
    story(|| {
        note_ruling(["alice", "bob"], 100);
        let first = day_of(now());
        let mut refreshed = Vec::new();
        while publish_all() > 0 {
            let day = day_of(now()) - first;
            refreshed.push(day);
            if day == 226 {
                let moves = Vec::from_iter(report("bob").moves.0.iter().map(|it| (it.day - first, it.score)));
                // Frequency is still at its top, and 0.508 is left of severity and fault.
                assert_eq!(moves, [(0, 750), (226, 504)]);
            }
            let Some(due) = Risk::next_due() else { break };
            pass(due - now());
        }
        assert_eq!(refreshed, Vec::from_iter((0..30).chain((30..=366).step_by(7))));
        assert_eq!((profile("bob"), Risk::report(&account("bob")), Risk::next_due()), (None, None, None));
        assert_eq!(
            risk::Histories::<Runtime>::iter().count() + risk::Movements::<Runtime>::iter().count(),
            0
        );
    });
}

#[test]
fn an_interaction_waits_for_the_next_day_and_wakes_an_idle_agent_but_a_ruling_does_not_wait() {
    story(|| {
        receipt("alice");
        pass(40 * DAY);
        assert_eq!(publish_all(), 2);
        receipt("alice");
        assert_eq!((publish_all(), report("bob").profile.interactions), (0, 2));
        pass(DAY);
        assert_eq!((publish_all(), profile("bob").unwrap().interactions), (2, 2));
        note_ruling(["alice", "bob"], 10);
        assert_eq!((publish_all(), profile("bob").unwrap().fault_history), (2, 100));
    });
}

#[test]
fn a_forged_stale_or_repeated_profile_is_refused_in_the_pool_and_in_a_block() {
    story(|| {
        use InvalidTransaction::{BadProof, Stale};
        note_ruling(["alice", "bob"], 60);
        let own = report("bob").profile;
        let cheaper = Profile { losses: assize_client::risk::Losses { premium: 1, ..own.losses }, ..own };
        for forged in [Some(Profile { overall: 0, ..own }), Some(cheaper), None] {
            assert_refused(publication("bob", forged), BadProof);
        }
        assert_refused(publication("alice", Some(own)), BadProof);
        assert_refused(publication("dave", Some(own)), Stale);
        assert_refused(publication("dave", None), Stale);
        assert_noop!(
            Risk::publish(by("bob"), account("bob"), own.day, Some(own)),
            sp_runtime::DispatchError::BadOrigin
        );

        publish_all();
        assert_refused(publication("bob", Some(own)), Stale);
        note_ruling(["alice", "bob"], 60);
        assert_refused(publication("bob", Some(own)), BadProof);
        let yesterdays = report("bob").profile;
        pass(DAY);
        assert_refused(publication("bob", Some(yesterdays)), Stale);
    });
}

#[test]
fn overlapping_runs_publish_once_and_one_that_dies_holds_up_no_other() {
    story(|| {
        note_ruling(["alice", "bob"], 60);
        let (mut dying, overlapping) = (run_worker(), run_worker());
        assert_eq!(dying, overlapping);
        assert_eq!(Executive::apply_extrinsic(dying.remove(0)), Ok(Ok(())));
        assert_refused(overlapping[0].clone(), InvalidTransaction::Stale);
        pass(1);
        assert_eq!(run_worker(), dying);
    });
}

#[test]
fn one_run_is_bounded_and_fits_a_block_and_a_ruling_goes_ahead_of_the_backlog() {
    story(|| {
        let most = RiskCadence::get().per_block as usize;
        for number in 0..200 {
            Risk::note_interaction(
                [0, 1].map(|side| AccountId::new(Hash::from_low_u64_be(2 * number + side).0)),
                None,
            );
        }
        assert_eq!([publish_all(), publish_all(), publish_all()], [most, 400 - most, 0]);
        pass(DAY);
        note_ruling(["alice", "bob"], 60);
        assert_eq!(publish_all(), most);
        assert!(profile("alice").is_some() && profile("bob").is_some());
        assert!(System::block_weight().total().all_lt(BLOCK_WEIGHT / 3), "{:?}", System::block_weight());
    });
}

#[test]
fn other_agents_cases_change_a_percentile_and_never_a_profile() {
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let rulings = proptest::collection::vec((0..3usize, 1..3usize, 0..=100u8), 1..20);
    story(|| {
        note_ruling(["alice", "bob"], 60);
        publish_all();
        let (before, others) = (report("bob"), ["alice", "dave", "eve"]);
        let outcome = runner.run(&rulings, |rulings| {
            hypothetically!({
                for (claimant, step, fault) in rulings {
                    note_ruling([others[claimant], others[(claimant + step) % 3]], fault);
                }
                let after = report("bob");
                assert_eq!((after.profile, &after.entries), (before.profile, &before.entries));
            });
            Ok(())
        });
        assert_eq!(outcome, Ok(()));
        note_ruling(["dave", "eve"], 10);
        publish_all();
        assert_eq!(
            (before.percentile, report("bob").percentile, profile("bob")),
            (50, 75, Some(before.profile))
        );
    });
}

#[test]
fn a_class_decides_whom_an_agent_is_compared_with_and_not_its_score() {
    story(|| {
        assert_ok!(Risk::classify(by("eve"), class("coding")));
        note_ruling(["alice", "bob"], 100);
        note_ruling(["dave", "eve"], 20);
        publish_all();
        assert_eq!(report("bob").peers, Peers { size: 3, total: 750 });
        assert_ok!(Risk::classify(by("bob"), class("coding")));
        assert_eq!((report("bob").profile.overall, report("bob").peers.average()), (750, Some(550)));
        assert_eq!(report("alice").peers, Peers { size: 2, total: 0 });

        let stranger = assize_runtime::RuntimeOrigin::signed(AccountId::new([9; 32]));
        assert_noop!(Risk::classify(stranger, class("coding")), risk::Error::<Runtime>::NotRegistered);
        let model = Some(Tag::decode(&mut &[b'='; 24][..]).unwrap());
        assert_noop!(
            Risk::classify(by("bob"), Class { model, ..class("coding") }),
            risk::Error::<Runtime>::MalformedClass
        );
    });
}

fn with_ceiling(side: usize, score: u16, admits_unrated: bool) -> Terms {
    terms_with(|it| it.risk_ceilings[side] = Some(Ceiling { score, admits_unrated }))
}

#[test]
fn a_ceiling_holds_against_the_score_of_the_moment_at_the_offer_and_at_signing() {
    story(|| {
        type Refusal = agreements::Error<Runtime>;
        assert_noop!(propose(with_ceiling(1, 1000, false)), Refusal::Unrated);
        assert_noop!(propose(with_ceiling(1, 1001, true)), Refusal::InvalidCeiling);
        assert_ok!(propose(with_ceiling(1, 749, true)));
        note_ruling(["alice", "bob"], 100);
        assert_noop!(sign("bob", 1), Refusal::TooRisky);
        assert_noop!(propose(with_ceiling(1, 749, true)), Refusal::TooRisky);
        assert_ok!(propose(with_ceiling(0, 0, false)));
        assert_ok!(propose(with_ceiling(1, 750, false)));
        assert_ok!(sign("bob", 3));
    });
}

#[test]
fn a_counter_offer_can_move_a_ceiling_by_a_quarter_and_cannot_drop_it() {
    story(|| {
        assert_ok!(propose(with_ceiling(1, 400, true)));
        let counter = |terms: Terms| {
            let terms = Terms { document: Hash::repeat_byte(9), ..terms };
            Agreements::counter(by("bob"), 1, terms, Rationale::CounterpartyRisk, SIGNATURE)
        };
        for terms in [terms(PAYMENT), with_ceiling(1, 501, true), with_ceiling(1, 400, false)] {
            assert_noop!(counter(terms), agreements::Error::<Runtime>::ChangeTooLarge);
        }
        assert_ok!(counter(with_ceiling(1, 500, true)));
    });
}

#[test]
fn a_partial_settlement_hides_no_loss() {
    story(|| {
        let id = filed(PAYMENT);
        let settle = |number, terms| {
            assert_ok!(Disputes::offer(by("bob"), id, terms));
            assert_ok!(Disputes::answer_offer(by("alice"), id, number, true));
        };
        let granting = |tokens| whole(Ballot::granting(Remedy::Compensation, tokens * TOKEN));
        settle(1, disputes::Terms { remaining: 10 * TOKEN, ..granting(100) });
        settle(2, granting(1));
        pass(1);
        publish_all();
        assert_eq!(profile("bob").unwrap().losses.p99, 101 * TOKEN);
    });
}

#[test]
fn a_partial_settlement_stays_on_the_record_if_the_rest_is_withdrawn_or_lapses() {
    for ending in [disputes::Ending::Withdrawn, disputes::Ending::Abandoned] {
        story(|| {
            let (id, part) = (filed(PAYMENT), ballot(10));
            assert_ok!(Disputes::offer(by("bob"), id, disputes::Terms { remaining: TOKEN, ..whole(part) }));
            assert_ok!(Disputes::answer_offer(by("alice"), id, 1, true));
            if ending == disputes::Ending::Withdrawn {
                assert_ok!(Disputes::withdraw(by("alice"), id));
            } else {
                assert_ok!(Disputes::escalate(by("alice"), id));
                contest(id);
                pass(RULES.claim.adjudication);
            }
            pass(1);
            let counts = report("bob").profile.counts;
            assert_eq!((case(id).ending, counts.cases), (Some(ending), 1));
            assert_eq!((counts.loss, counts.fault, scores("bob")[0]), (part.award, 10, 20));
        });
    }
}
