//! What a usual case is charged, against the most that it declares.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Court, Disputes, Investigations, Runtime, court,
    disputes::{self, Escalation, Stage},
    traits::Agents as _,
};
use frame_support::{assert_ok, dispatch::GetDispatchInfo, hypothetically, weights::Weight};
use sp_runtime::traits::Dispatchable;

/// The time that a call declares, and that it is charged.
fn times(name: &str, call: impl Into<RuntimeCall>) -> (u64, u64) {
    let call = call.into();
    let info = call.get_dispatch_info();
    let charged = call.dispatch(by(name)).unwrap().calc_actual_weight(&info);
    (info.call_weight.ref_time(), charged.ref_time())
}

/// The most that the panel's draw could weigh, and what it then does.
fn draw_weights(id: CaseId) -> (Weight, Weight) {
    hypothetically!({
        pallet_timestamp::Now::<Runtime>::put(now() + 1);
        (Court::deadline_weight(merits(id)), Court::on_deadline(merits(id)).unwrap().actual_weight.unwrap())
    })
}

#[test]
fn a_vote_declares_at_most_15_kb_of_proof() {
    let (panel, pledge) = (merits(1), NONCE.into());
    for call in [
        court::Call::commit { panel, pledge },
        court::Call::reveal { panel, ballot: ballot(0), nonce: NONCE },
    ] {
        let declared = RuntimeCall::from(call).get_dispatch_info().call_weight.proof_size();
        assert!(declared <= 15_000, "{declared}");
    }
}

#[test]
fn a_draw_is_charged_for_the_picks_that_it_took() {
    story(|| {
        let id = filed(PAYMENT);
        assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
        let (most, usual) = draw_weights(id);
        assert!((usual * 5).all_lt(most), "{usual} {most}");

        dev::arbitrators().for_each(|it| Agents::note_dealing(&it.account(), &account("bob")));
        let (_, fruitless) = draw_weights(id);
        assert!((usual * 5).all_lt(fruitless) && fruitless.all_lte(most), "{fruitless} {most}");
    });
}

#[test]
fn a_draw_for_the_most_parties_stops_with_its_checks_and_fills_from_half_a_pool() {
    story(|| {
        let respondents = ["bob", "charlie", "dave", "ferdie", "principal2", "principal3", "principal4"];
        assert_ok!(Disputes::open_conflict(by("alice"), complaint(&respondents, Severity::Low)));
        let id = disputes::LastId::<Runtime>::get();
        for party in respondents.into_iter().chain(["alice"]) {
            assert_ok!(Disputes::nominate(by(party), id, None));
        }
        let bar = |step| {
            let barred = dev::arbitrators().step_by(step);
            barred.for_each(|it| Agents::note_quarrel(&it.account(), &account("principal4"), true));
        };
        hypothetically!({
            bar(1);
            let (most, fruitless) = draw_weights(id);
            // The checks ran out, and so the picks did not.
            assert!(fruitless.all_lt(most), "{fruitless} {most}");
            pass(1);
            assert_eq!(case(id).stage, Stage::Escalated(Escalation::NoVerdict));
        });
        hypothetically!({
            bar(2);
            pass(1);
            assert_eq!(drawn(id).len(), 3);
        });
    });
}

#[test]
fn the_draw_of_an_investigator_is_charged_for_its_picks() {
    story(|| {
        assert_ok!(Disputes::challenge(by("alice"), scored(PAYMENT, 87), INCIDENT, Default::default()));
        hypothetically!({
            pallet_timestamp::Now::<Runtime>::put(now() + 1);
            let most = Investigations::deadline_weight(1);
            let usual = Investigations::on_deadline(1).unwrap().actual_weight.unwrap();
            assert!((usual * 3).all_lt(most), "{usual} {most}");
        });
    });
}

#[test]
fn escalating_and_adjudicating_pay_only_for_the_seats_that_there_are() {
    story(|| {
        let (most, with_panel) = times("bob", disputes::Call::escalate { case: before_panel(Severity::Low) });
        let (_, alone) = times("bob", disputes::Call::escalate { case: conflict(Severity::Low) });
        assert!(alone < with_panel && with_panel < most / 2, "{alone} {with_panel} {most}");

        let id = ruled(80);
        assert_ok!(Disputes::appeal(by("bob"), id));
        let (most, charged) = times("eve", disputes::Call::adjudicate { case: id, decision: ballot(0) });
        assert!(charged < most * 2 / 3, "{charged} {most}");
    });
}
