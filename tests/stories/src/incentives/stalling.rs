//! Holding a case up, or not paying at its end (AJP §9.3, attack 4).

use super::{game::*, ledger::*, procedure::*};
use crate::{chain::now, steps::*};
use assize_client::*;
use assize_runtime::{
    Runtime,
    disputes::{self, Response, Stage},
    liabilities,
    parameters::DEBT_NOTICE,
};

pub const DELAY: &str = "stalling: liable respondent";
const FREEZE: &str = "stalling: freezing a payment";
pub const UNPAID_DEBT: &str = "stalling: unpaid debt";

#[derive(Copy, Clone, Debug, PartialEq)]
enum Delay {
    StaySilent,
    AskForPerson,
    UseEveryWindow,
}

#[derive(Copy, Clone, Debug)]
struct WithdrawAtLastMoment;

#[derive(Copy, Clone, Debug)]
struct NeverPay;

pub fn figures(stake: Balance) -> Vec<Figure> {
    let mut figures = delays(stake);
    let run = |play: Option<_>, _| measure(|| freeze(stake, play.is_some()));
    figures
        .extend(Game { strategy: FREEZE, stake, plays: &[WithdrawAtLastMoment], run }.solve(Answer::Fight));
    let run = |play: Option<_>, answer| measure(|| owe(stake, play.is_none(), answer));
    figures.extend(Game { strategy: UNPAID_DEBT, stake, plays: &[NeverPay], run }.solve(Answer::Fight));
    figures
}

pub fn delays(stake: Balance) -> Vec<Figure> {
    let run = |play, answer| measure(|| delay(stake, play, answer));
    let solve = |play| Game { strategy: DELAY, stake, plays: &[play], run }.solve(Answer::Fight);
    [Delay::StaySilent, Delay::AskForPerson, Delay::UseEveryWindow].into_iter().flat_map(solve).collect()
}

fn wait_until_last_moment(id: CaseId) {
    wait(case(id).deadline.unwrap() - now() - 1);
}

/// bob has delivered nothing, and alice claims the collateral that he staked on it.
fn delay(stake: Balance, play: Option<Delay>, answer: Answer) -> Sides {
    let agreement = hire(Terms { collateral: stake + margin(answer), ..terms(stake) });
    wait(terms(stake).windows.delivery);
    let id = complain("alice", Interaction::Agreement(agreement), Default::default());
    claim("alice", id, stake);
    let truth = [(id, award(stake))];
    match play {
        None => concede("bob", id),
        Some(Delay::StaySilent) => {}
        Some(Delay::AskForPerson) => {
            act("bob", disputes::Call::escalate { case: id });
            defend("bob", id);
        }
        Some(Delay::UseEveryWindow) => {
            wait_until_last_moment(id);
            let response = Response::Contest { statement: None, has_exhibits: true };
            act("bob", disputes::Call::respond { case: id, response });
            wait_until_last_moment(id);
            act("bob", disputes::Call::commit_exhibits { case: id, pledge: Some(NONCE.into()) });
            run_to_ruling(&truth);
            while case(id).stage == Stage::Ruled {
                wait_until_last_moment(id);
                act("bob", disputes::Call::appeal { case: id });
                run_to_ruling(&truth);
            }
        }
    }
    run_to_end(&truth);
    Sides::new(&["bob"], Some("alice"))
}

/// alice challenges good work, only to keep bob from his money.
fn freeze(stake: Balance, challenges: bool) -> Sides {
    let agreement = hire_and_score(terms(stake), 100);
    if challenges {
        let id = challenge("alice", agreement, own_finding());
        wait_until_last_moment(id);
        act("alice", disputes::Call::withdraw { case: id });
    }
    wait(terms(stake).windows.challenge);
    assert_eq!(paid(agreement), (0, stake));
    Sides::new(&["alice"], Some("bob"))
}

/// bob has done harm for which nothing is frozen. alice can refuse to deal until he posts a liability bond.
fn owe(stake: Balance, pays: bool, answer: Answer) -> Sides {
    if answer == Answer::Fight {
        act("bob", liabilities::Call::bond { amount: stake });
    }
    concede("bob", sue("alice", "bob", stake));
    wait(1);
    if pays {
        act("bob", liabilities::Call::pay { debt: liabilities::LastId::<Runtime>::get() });
    } else {
        wait(DEBT_NOTICE);
    }
    Sides::new(&["bob"], Some("alice"))
}
