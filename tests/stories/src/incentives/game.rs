//! The strategist's best play against the victim's best answer.

use super::ledger::{Payoff, tokens};
use assize_client::Balance;
use serde_json::{Value, json};
use std::fmt::Debug;

/// Balances go through floats, so a difference below this is none.
const PRECISION: f64 = 1e-6;

#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Victim {
    Answers,
    Idle,
}

/// What a victim can do.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    /// Signs the default terms, and takes no step in its defence.
    Nothing,
    /// Signs only terms that protect it, contests or challenges, and appeals a wrong ruling.
    Fight,
    /// Contests, and asks for a person in place of a panel.
    AskForPerson,
}

/// One strategy at one stake.
#[derive(Debug)]
pub struct Figure {
    pub strategy: &'static str,
    pub stake: Balance,
    pub victim: Victim,
    pub answer: Answer,
    pub play: String,
    /// What the play leaves, less what honesty does.
    pub excess: Payoff,
    /// The name and value of the limit beyond which it pays.
    pub threshold: Option<(&'static str, f64)>,
}

impl Figure {
    pub fn pays(&self) -> bool {
        self.excess.before_fees() > PRECISION
    }

    pub fn to_json(&self) -> Value {
        let Payoff { on_chain, assumed, outlay, transaction_fees, victim, days } = self.excess;
        let net = on_chain + assumed;
        // A loss beyond the outlay, such as a fee forgone or costs taken from collateral, is a cost too.
        let gain = (net + outlay + transaction_fees).max(0.0);
        let mut line = json!({
            "strategy": self.strategy,
            "stake": tokens(self.stake),
            "victim": format!("{:?}", self.victim).to_lowercase(),
            "answer": format!("{:?}", self.answer),
            "play": self.play,
            "cost": rounded(gain - net),
            "gain": rounded(gain),
            "net": rounded(net),
            "of_which_assumed": rounded(assumed),
            "transaction_fees": rounded(transaction_fees),
            "victim_net": rounded(victim),
            "extra_days": days.round() + 0.0,
            "pays": self.pays(),
        });
        if let Some((name, value)) = self.threshold {
            line[name] = rounded(value).into();
        }
        line
    }
}

/// Adding 0 turns a negative zero into a plain one.
pub fn rounded(value: f64) -> f64 {
    (value * 1e5).round() / 1e5 + 0.0
}

/// One strategy, whose `run` is honest when it is given no play.
pub struct Game<'a, Play, Run> {
    pub strategy: &'static str,
    pub stake: Balance,
    pub plays: &'a [Play],
    pub run: Run,
}

impl<Play: Copy + Debug, Run: Fn(Option<Play>, Answer) -> Payoff> Game<'_, Play, Run> {
    /// The play that leaves the strategist most, and of two such the one that hurts more.
    pub fn against(&self, answer: Answer) -> Figure {
        let honest = (self.run)(None, answer);
        let results = self.plays.iter().map(|&play| (play, (self.run)(Some(play), answer).less(honest)));
        let (play, excess) = results
            .max_by_key(|(_, it)| [it.before_fees(), -it.victim, it.days].map(coarse))
            .expect("a strategy has a play");
        let victim = if answer == Answer::Nothing { Victim::Idle } else { Victim::Answers };
        let (strategy, stake, play) = (self.strategy, self.stake, format!("{play:?}"));
        Figure { strategy, stake, victim, answer, play, excess, threshold: None }
    }

    /// Against the victim's better choice of `answer` and nothing, and then against nothing.
    pub fn solve(&self, answer: Answer) -> Vec<Figure> {
        let (active, idle) = (self.against(answer), self.against(Answer::Nothing));
        let is_worth_it = coarse(active.excess.victim) >= coarse(idle.excess.victim);
        let best = if is_worth_it {
            active
        } else {
            Figure { victim: Victim::Answers, play: idle.play.clone(), ..idle }
        };
        vec![best, idle]
    }
}

fn coarse(value: f64) -> i64 {
    (value / PRECISION).round() as i64
}
