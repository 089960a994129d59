//! What frontends ask of the runtime: lists, trials and forecasts.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Disputes, Fate, Runtime, agreements, disputes, listings,
    trials::{self, Trial},
};
use frame_support::{assert_ok, assert_storage_noop};

fn numbers<Record>(page: Vec<(u64, Record)>) -> Vec<u64> {
    page.into_iter().map(|(number, _)| number).collect()
}

/// What the forecast says that `name` gains, less what it loses.
fn forecast_for(name: &str, id: CaseId, decision: Option<Ballot>) -> i128 {
    let change = |movement: assize_runtime::Movement| {
        let (gains, loses) = match movement.fate {
            Fate::Paid(_, payee) => (payee == account(name), movement.owner == account(name)),
            Fate::Burned(_) => (false, movement.owner == account(name)),
            Fate::Held(_) | Fate::Owed(_) => (false, false),
        };
        movement.amount as i128 * (i128::from(gains) - i128::from(loses))
    };
    trials::case_payout(id, decision).unwrap().into_iter().map(change).sum()
}

#[test]
fn lists_run_newest_first_past_a_byte_of_numbers() {
    story(|| {
        for number in 1..=300 {
            let terms = terms_with(|terms| terms.document = Hash::from_low_u64_be(number));
            assert_ok!(propose_between("alice", if number % 100 == 0 { "dave" } else { "bob" }, terms));
        }
        assert_eq!(numbers(listings::agreements(None, Some(258), 4)), [257, 256, 255, 254]);
        assert_eq!(numbers(listings::agreements(Some(account("dave")), None, 9)), [300, 200, 100]);
        assert_eq!(numbers(listings::agreements(Some(account("dave")), Some(100), 9)), [0; 0]);
        assert_eq!(listings::agreements(None, None, u32::MAX).len(), 256);
    });
}

#[test]
fn a_case_is_listed_for_its_parties_and_principals_until_it_is_deleted() {
    story(|| {
        let id = ruled(60);
        pass(RULES.claim.appeal);
        let of = |name| numbers(listings::cases(Some(account(name)), None, 9));
        assert_eq!(["alice", "bob", "principal2", "dave"].map(of), [vec![id], vec![id], vec![id], vec![]]);
        pass(RULES.retention);
        assert!(of("alice").is_empty() && listings::cases(None, None, 9).is_empty());
    });
}

#[test]
fn a_trial_says_what_a_call_takes_and_changes_nothing() {
    story(|| {
        let agreement = signed(1_000 * TOKEN);
        let fund = |who| trials::try_call(who, agreements::Call::fund { agreement }.into());
        let (trial, before) = (fund(account("alice")), free("alice"));
        assert_storage_noop!(fund(account("alice")));
        assert!(matches!(fund(account("bob")), Trial::Refused(_)));
        assert_eq!(fund(AccountId::new([7; 32])), Trial::CannotPayFee);
        assert_ok!(send("alice", agreements::Call::fund { agreement }));
        assert_eq!(trial, Trial::Takes(before - free("alice")));
        assert_eq!(trials::agreement_payout(agreement, Score::points(75)), Some((850 * TOKEN, 150 * TOKEN)));
    });
}

#[test]
fn a_forecast_is_what_a_panel_or_an_adjudicator_then_pays() {
    for (percent, is_appealed) in [(0, false), (60, false), (100, false), (0, true), (90, true)] {
        story(|| {
            let id = if is_appealed { ruled(60) } else { filed(PAYMENT) };
            if is_appealed {
                assert_ok!(Disputes::appeal(by("alice"), id));
            }
            // The share that nobody contests is paid by a timer of its own.
            pass(3 * HOUR);
            let decision = ballot(percent);
            assert_storage_noop!(trials::case_payout(id, Some(decision)).unwrap());
            let expected =
                ["alice", "bob"].map(|name| wealth(name) as i128 + forecast_for(name, id, Some(decision)));
            if is_appealed {
                assert_ok!(Disputes::adjudicate(by("eve"), id, decision));
            } else {
                contest(id);
                let once_drawn = ["alice", "bob"]
                    .map(|name| wealth(name) as i128 + forecast_for(name, id, Some(decision)));
                assert_eq!(once_drawn, expected);
                vote(id, &[decision; 3]);
                let by_ruling =
                    ["alice", "bob"].map(|name| wealth(name) as i128 + forecast_for(name, id, None));
                assert_eq!(by_ruling, expected);
            }
            pass(RULES.claim.appeal);
            assert_eq!(
                ["alice", "bob"].map(|name| wealth(name) as i128),
                expected,
                "{percent} {is_appealed}"
            );
            assert_eq!(trials::case_payout(id, None), Err(disputes::Error::<Runtime>::NotPending.into()));
        });
    }
}
