use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agreements, Deadlines, Disputes, Evaluators, Runtime,
    agreements::{self, Ending, Stage},
    deadlines, duties, escrow,
    evaluators::{self, Refusal},
    traits::{Appraisal, Stake, Task, Timer},
};
use frame_support::assert_ok;
use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{Config, RngSeed, TestRunner},
};
use std::collections::BTreeSet;

const ACTIONS: [TimeoutAction; 4] = [
    TimeoutAction::SplitEvenly,
    TimeoutAction::ReturnToClient,
    TimeoutAction::ReleaseToProvider,
    TimeoutAction::HoldForBackupEvaluator,
];

fn earned(id: AgreementId) -> Balance {
    agreement(id).provider_share.amount / TOKEN
}

#[test]
fn continuous_release_pays_the_score_and_a_failed_gate_nothing() {
    story(|| {
        let continuous = || delivered(terms_with(|it| it.release = Release::Continuous));
        assert_eq!(earned(assess(continuous(), assessment(40))), 400);
        assert_eq!(
            earned(assess(continuous(), Assessment { meets_objectives: false, ..assessment(99) })),
            990
        );
        assert_eq!(earned(assess(continuous(), Assessment { passes_gates: false, ..assessment(99) })), 0);
    });
}

#[test]
fn noise_falls_after_the_score_and_within_three_points() {
    story(|| {
        let shares: BTreeSet<_> = (0..12)
            .map(|_| {
                let id = delivered(terms_with(|it| it.has_noise = true));
                assert_eq!(agreement(id).release, Release::default());
                let moved = agreement(assess(id, assessment(75))).release;
                let shifts = moved
                    .tiers()
                    .iter()
                    .zip([9000, 7500, 6000])
                    .map(|(tier, from)| tier.from.0.abs_diff(from));
                assert!(shifts.max() <= Some(300));
                earned(id)
            })
            .collect();
        assert_eq!(shares, [500, 850].into());
    });
}

#[test]
fn a_dynamic_boundary_rises_over_a_provider_that_aims_just_above_it() {
    story(|| {
        let dynamic =
            || earned(scored_under(terms_with(|it| (it.is_dynamic, it.is_recorded) = (true, false)), 76));
        assert_eq!([(); 6].map(|()| dynamic()), [850, 850, 850, 850, 850, 500]);
        assert_eq!([76, 70].map(|score| earned(scored(PAYMENT, score))), [850, 500]);
        let record = agreements::TrackRecords::<Runtime>::get(account("bob"));
        assert_eq!((record.graded, record.passed, record.total), (2, 1, 14_600));
    });
}

#[test]
fn a_track_record_counts_missed_objectives_unless_the_parties_keep_them_private() {
    story(|| {
        for (is_recorded, meets_objectives) in [(true, false), (true, true), (true, true), (false, false)] {
            let id = delivered(terms_with(|it| it.is_recorded = is_recorded));
            assess(id, Assessment { meets_objectives, ..assessment(99) });
        }
        let record = agreements::TrackRecords::<Runtime>::get(account("bob"));
        assert_eq!((record.graded, record.passed, record.missed_objectives), (3, 3, 1));
    });
}

#[test]
fn a_silent_evaluator_is_not_paid_and_the_agreed_action_follows() {
    for (action, to_provider) in ACTIONS.into_iter().zip([PAYMENT / 2, 0, PAYMENT + 1]) {
        story(|| {
            let before = free("charlie");
            let id = delivered(Terms { timeout_action: action, ..terms(PAYMENT + 1) });
            pass(HOUR);
            pass(1);
            assert_eq!(
                (agreement(id).stage, agreement(id).appraisal),
                (Stage::Verified, Some(Appraisal::TimedOut))
            );
            pass(2 * HOUR);
            assert_eq!((paid(id), free("charlie")), ((PAYMENT + 1 - to_provider, to_provider), before));
        });
    }
}

#[test]
fn work_that_its_evaluator_never_got_is_not_delivered_and_goes_to_no_backup() {
    story(|| {
        let id = delivered(terms_with(|it| {
            (it.timeout_action, it.collateral) = (TimeoutAction::ReleaseToProvider, TOKEN)
        }));
        assert_ok!(Evaluators::decline(by("charlie"), id, Refusal::NotReceived));
        assert!(seated(id).is_empty());
        pass(1);
        pass(2 * HOUR);
        assert_eq!((agreement(id).stage, paid(id)), (Stage::Undelivered, (PAYMENT, 0)));
        let claim = case(complained("alice", Interaction::Agreement(id)));
        assert_eq!((claim.finding, claim.frozen()), (Some(Finding::Observed(Breach::MissedDeadline)), TOKEN));
    });
}

#[test]
fn terms_that_no_evaluator_can_meet_go_to_a_panel_whatever_the_action() {
    story(|| {
        let mut terms =
            Terms { timeout_action: TimeoutAction::ReleaseToProvider, ..without_evaluator(PAYMENT) };
        terms.evaluation.fee -= 1;
        let id = delivered(terms);
        pass(1);
        assert_eq!(
            (agreement(id).appraisal, agreement(id).stage),
            (Some(Appraisal::Unscored), Stage::Disputed)
        );
    });
}

#[test]
fn an_agreement_with_no_escrow_is_scored_and_closed() {
    story(|| {
        let id = scored_under(Terms { file_below: Some(Score::points(60)), ..terms(0) }, 10);
        pass(2 * HOUR);
        assert_eq!(agreement(id).stage, Stage::Closed(Ending::Completed));
        assert!(agreements::Prices::<Runtime>::get(Service::Research).is_empty());
    });
}

/// Does one thing that an evaluator is waited for, by `pick`.
fn evaluate(id: AgreementId, pick: u8) {
    let seats = evaluators::Assignments::<Runtime>::get(id).into_iter().flat_map(|it| it.seats);
    for name in seats.map(|seat| dev::name(&seat.evaluator).unwrap()) {
        let own = Assessment {
            passes_gates: !id.is_multiple_of(7),
            ..assessment((id * 37 + name.len() as u64) as u8 % 101)
        };
        let pledge = sealed(Occasion::Assessment(id), name, own.clone()).commitment().into();
        let call = match duties::duties_in(&account(name), Timer::Evaluation(id))[0].task {
            Task::Score if pick < 30 => {
                Evaluators::decline(by(name), id, [Refusal::Unable, Refusal::NotReceived][id as usize % 2])
            }
            Task::Score if assignment(id).is_blind() => Evaluators::commit(by(name), id, pledge),
            Task::Score | Task::RevealScore => Evaluators::score(by(name), id, WORK, own, Some(NONCE)),
            _ => continue,
        };
        return call.unwrap();
    }
}

#[test]
fn every_agreement_ends_wherever_everyone_falls_silent_and_its_shares_sum_to_its_escrow() {
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(4), ..Config::default() });
    let games =
        prop::collection::vec((0..PAYMENT, any::<[u8; 4]>(), prop::collection::vec(any::<u8>(), 0..24)), 40);
    let mut endings = BTreeSet::new();
    story(|| {
        for (payment, [count, action, flags, _], picks) in games.new_tree(&mut runner).unwrap().current() {
            let mut terms = if flags & 1 > 0 { terms(payment) } else { without_evaluator(payment) };
            (terms.evaluation.count, terms.timeout_action) =
                ([1, 1, 3, 5][usize::from(count % 4)], ACTIONS[usize::from(action % 5).min(3)]);
            (terms.has_noise, terms.collateral) = (flags & 2 > 0, Balance::from(flags & 4) * TOKEN);
            terms.file_below = (flags & 24 > 0).then_some(Score::points(70));
            assert_ok!(propose(terms));
            let id = agreements::LastId::<Runtime>::get();
            for pick in picks {
                match agreement(id).stage {
                    Stage::Proposed => _ = sign("bob", id),
                    Stage::Signed => _ = Agreements::fund(by("alice"), id),
                    Stage::Funded => _ = Agreements::deliver(by("bob"), id, WORK),
                    Stage::Delivered if pick > 240 => pass(HOUR),
                    Stage::Delivered if assignment(id).deadline == Some(now() + 1) => pass(1),
                    Stage::Delivered => evaluate(id, pick),
                    _ if pick < 10 => {
                        _ = send(
                            "bob",
                            assize_runtime::disputes::Call::challenge {
                                agreement: id,
                                incident: INCIDENT,
                                circumstances: Default::default(),
                            },
                        )
                    }
                    _ => {}
                }
            }
            while !matches!(agreement(id).stage, Stage::Closed(_)) {
                pass_to_deadline();
            }
            let ended = agreement(id);
            let escrow = ended.funded_at.map_or(0, |_| payment);
            assert_eq!(ended.paid_to_client + ended.paid_to_provider + ended.paid_in_fees, escrow);
            let appraisal = ended.appraisal.map(|it| format!("{it:.6?}")[..6].to_owned());
            endings.extend([
                format!("{:?}", ended.stage),
                appraisal.unwrap_or_default(),
                format!("{} cases", ended.cases.len()),
            ]);
            dev::EVALUATORS.into_iter().for_each(|it| {
                Evaluators::enrol(by(it), vec![Service::Research].try_into().unwrap(), TOKEN).unwrap()
            });
        }
        while Deadlines::next_due().is_some() {
            pass_to_deadline();
        }
        let is_standing = |stake: Stake| {
            matches!(stake, Stake::Registration | Stake::ArbitratorBond | Stake::EvaluatorDeposit)
        };
        assert!(escrow::Ledger::<Runtime>::iter_keys().all(|(_, stake)| is_standing(stake)));
        assert_eq!(deadlines::Agendas::<Runtime>::iter_keys().next(), None);
        assert_eq!(agreements::Involvements::<Runtime>::iter_keys().next(), None);
        assert_eq!(evaluators::Assignments::<Runtime>::iter_keys().next(), None);
    });
    for expected in
        ["Closed(Expired)", "Closed(NotDelivered)", "Closed(Completed)", "Graded", "TimedO", "1 cases"]
    {
        assert!(endings.contains(expected), "no game reached {expected}");
    }
}

#[test]
fn a_record_is_kept_while_a_case_needs_it() {
    story(|| {
        let id = scored(PAYMENT, 87);
        pass(2 * HOUR);
        let case = complained("alice", Interaction::Agreement(id));
        assert_ok!(file(case, TOKEN));
        assert_ok!(Disputes::escalate(by("alice"), case));
        contest(case);
        pass(60 * DAY);
        assert!(agreements::Agreements::<Runtime>::contains_key(id));
    });
}
