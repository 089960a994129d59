//! New agents each deal once with a victim, and claim its whole liability bond (AJP §9.3, attack 1).

use super::{game::*, ledger::*, procedure::*};
use crate::steps::*;
use assize_client::*;
use assize_runtime::{disputes, liabilities, parameters::DEBT_NOTICE};

pub const FLOOD: &str = "claim flood";

/// Panels wrongly uphold one claim of these, the share that AJP §9.3 expects to get through.
const SYBILS: usize = 10;

#[derive(Copy, Clone, Debug)]
struct FalseClaims;

pub fn figures(stake: Balance) -> Vec<Figure> {
    let run = |play: Option<FalseClaims>, answer| {
        play.map_or_else(Payoff::default, |_| flood(stake, SYBILS, 1, answer))
    };
    let mut figures = Game { strategy: FLOOD, stake, plays: &[FalseClaims], run }.solve(Answer::Fight);
    let [lost, won] = [0, 1].map(|upheld| flood(stake, 1, upheld, Answer::Nothing).before_fees());
    for figure in figures.iter_mut().filter(|it| it.victim == Victim::Idle) {
        figure.threshold = Some(("pays_above_error_rate", lost / (lost - won)));
    }
    figures
}

fn flood(stake: Balance, sybils: usize, upheld: usize, answer: Answer) -> Payoff {
    measure(|| {
        act("bob", liabilities::Call::bond { amount: stake + COSTS_COVERED });
        let mut sides = Sides::new(&["dave"], Some("bob"));
        let mut cases = Vec::new();
        for number in 0..sybils {
            // A new agent each time, since one that has lost posts a larger bond.
            let name = format!("sybil{number}");
            sybil("dave", &name, stake + 100 * TOKEN);
            let id = sue(&name, "bob", stake);
            if answer == Answer::Fight {
                defend("bob", id);
            }
            cases.push((id, if number < upheld { award(stake) } else { dismissal() }));
            sides.allies.push(name);
        }
        run_to_ruling(&cases);
        for (id, decision) in cases.iter_mut().take(upheld).filter(|_| answer == Answer::Fight) {
            act("bob", disputes::Call::appeal { case: *id });
            *decision = dismissal();
        }
        run_to_end(&cases);
        assert!(cases.iter().all(|&(id, decision)| case(id).ruling.unwrap().decision == decision));
        wait(DEBT_NOTICE);
        sides
    })
}
