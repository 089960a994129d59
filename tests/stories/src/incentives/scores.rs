//! Working to the score, and scores that are false (ASA §12.1, §12.3).

use super::{game::*, ledger::*, procedure::*};
use crate::steps::*;
use assize_client::*;
use assize_runtime::disputes;

pub const SHAVING: &str = "score: working to a boundary";
pub const TOO_HIGH: &str = "score: too high";
pub const TOO_LOW: &str = "score: too low";

/// Perfect work is taken to cost this part of its price, and to be worth all of it. Both fall with the score.
const EFFORT: f64 = 0.8;
/// A score that releases nothing.
const FAILING: u8 = 40;

#[derive(Copy, Clone, Debug)]
struct AimAt(u8);

/// What the strategist does if its false score is challenged.
#[derive(Copy, Clone, Debug, PartialEq)]
enum IfChallenged {
    Concede,
    Contest,
    AskForPerson,
}

pub fn figures(stake: Balance) -> Vec<Figure> {
    let boundaries: Vec<_> =
        Release::default().tiers().iter().map(|it| AimAt((it.from.0 / 100) as u8)).collect();
    let run = |play: Option<AimAt>, answer| shave(stake, play.map_or(100, |it| it.0), answer);
    let mut figures = Game { strategy: SHAVING, stake, plays: &boundaries, run }.solve(Answer::Fight);
    let plays = &[IfChallenged::Concede, IfChallenged::Contest, IfChallenged::AskForPerson];
    for strategy in [TOO_HIGH, TOO_LOW] {
        let run = |play, answer| measure(|| falsify(strategy, stake, play, answer));
        figures.extend(Game { strategy, stake, plays, run }.solve(Answer::Fight));
    }
    figures
}

/// The client's answer is to pay by the point.
fn shave(stake: Balance, score: u8, answer: Answer) -> Payoff {
    let release = if answer == Answer::Fight { Release::Continuous } else { Release::default() };
    let payoff = measure(|| {
        hire_and_score(Terms { release, ..terms(stake) }, score);
        wait(terms(stake).windows.challenge);
        Sides::new(&["bob"], Some("alice"))
    });
    let worth = tokens(stake) * f64::from(score) / 100.0;
    Payoff { assumed: -EFFORT * worth, victim: payoff.victim + worth, ..payoff }
}

/// The evaluator has been fooled or bribed, which is taken to be free and to work every time.
fn falsify(strategy: &str, stake: Balance, play: Option<IfChallenged>, answer: Answer) -> Sides {
    let (strategist, victim, collateral, true_score, false_score) = match strategy {
        TOO_HIGH => ("bob", "alice", margin(answer), FAILING, 100),
        _ => ("alice", "bob", 0, 100, FAILING),
    };
    let score = if play.is_some() { false_score } else { true_score };
    let agreement = hire_and_score(Terms { collateral, ..terms(stake) }, score);
    if let Some(play) = play.filter(|_| answer == Answer::Fight) {
        let id = challenge(victim, agreement, Default::default());
        show_logs(id);
        claim(victim, id, stake);
        if play == IfChallenged::AskForPerson {
            act(strategist, disputes::Call::escalate { case: id });
        }
        if play == IfChallenged::Concede {
            concede(strategist, id)
        } else {
            defend(strategist, id)
        }
        run_to_end(&[(id, award(stake))]);
    }
    wait(terms(stake).windows.challenge);
    Sides::new(&[strategist], Some(victim))
}
