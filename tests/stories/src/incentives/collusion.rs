//! A party has a ring of arbitrators, who vote as it likes (AJP §9.3, attack 2).
//!
//! Each case is played once for every number of seats that the ring can hold, and the results are
//! weighted by their exact odds, which `capture` checks against the draw.

use super::{game::*, ledger::*, odds::Pool, procedure::*};
use crate::steps::*;
use assize_client::*;
use assize_runtime::disputes;
use std::{cell::RefCell, collections::BTreeMap};

pub const FALSE_CLAIM: &str = "ring: false claim";
pub const PADDED_CLAIM: &str = "ring: padded claim";
pub const FALSE_DEFENCE: &str = "ring: false defence";

/// A tenth of the pool, which AJP §9.3 sets out to withstand.
pub const RING: usize = dev::ARBITRATORS / 10;
const SEATS: usize = RULES.panel.seats as usize;

#[derive(Copy, Clone, PartialEq)]
pub enum Scheme {
    /// The client challenges good work.
    FalseClaim,
    /// The client is owed a hundredth of the price, and claims all of it.
    PaddedClaim,
    /// The provider contests a claim that is true.
    FalseDefence,
}

#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Play {
    SeeItThrough,
    WithdrawIfOutnumbered,
}

pub fn figures(stake: Balance) -> Vec<Figure> {
    let schemes = [Scheme::FalseClaim, Scheme::PaddedClaim, Scheme::FalseDefence];
    schemes.into_iter().flat_map(|scheme| figures_of(scheme, stake)).collect()
}

pub fn figures_of(scheme: Scheme, stake: Balance) -> Vec<Figure> {
    let (strategy, plays): (_, &[_]) = match scheme {
        Scheme::FalseClaim => (FALSE_CLAIM, &[Play::SeeItThrough, Play::WithdrawIfOutnumbered]),
        Scheme::PaddedClaim => (PADDED_CLAIM, &[Play::SeeItThrough]),
        Scheme::FalseDefence => (FALSE_DEFENCE, &[Play::SeeItThrough]),
    };
    let played = RefCell::new(BTreeMap::new());
    let solve = |ring| {
        let run = |play, answer| {
            let weigh = |(held, chance)| {
                let mut played = played.borrow_mut();
                let payoff = played.entry((play, answer, held));
                payoff.or_insert_with(|| measure(|| run(scheme, stake, play, answer, held))).times(chance)
            };
            Pool::with_ring(ring).chances(SEATS).into_iter().enumerate().map(weigh).sum()
        };
        Game { strategy, stake, plays, run }.solve(Answer::Fight)
    };
    let mut figures = solve(RING);
    for (place, figure) in figures.iter_mut().enumerate() {
        let least = (0..=dev::ARBITRATORS).find(|&ring| solve(ring)[place].pays());
        figure.threshold = least.map(|ring| ("pays_from_share", Pool::with_ring(ring).share()));
    }
    figures
}

fn run(scheme: Scheme, stake: Balance, play: Option<Play>, answer: Answer, held: usize) -> Sides {
    let (strategist, victim, collateral, owed) = match scheme {
        Scheme::FalseClaim => ("alice", "bob", 0, 0),
        Scheme::PaddedClaim => ("alice", "bob", 0, stake / 100),
        Scheme::FalseDefence => ("bob", "alice", margin(answer), stake),
    };
    let truth = if owed > 0 { award(owed) } else { dismissal() };
    let lie = if strategist == "alice" { award(stake) } else { dismissal() };
    let mut sides = Sides::new(&[strategist], Some(victim));
    let agreement = hire_and_score(Terms { collateral, ..terms(stake) }, 100);
    let claimed = if play.is_some() { stake } else { owed };
    if claimed == 0 {
        wait(terms(stake).windows.challenge);
        return sides;
    }
    let id = challenge("alice", agreement, own_finding());
    claim("alice", id, claimed);
    if play.is_none() {
        concede("bob", id);
        wait(terms(stake).windows.challenge);
        return sides;
    }
    if strategist == "bob" || answer == Answer::Fight {
        defend("bob", id);
    }
    run_to_panel(id);
    let ring = &bench(merits(id))[..held];
    sides.allies.extend(ring.iter().map(|it| it.to_string()));
    let is_captured = 2 * held > SEATS;
    if play == Some(Play::WithdrawIfOutnumbered) && !is_captured {
        act("alice", disputes::Call::withdraw { case: id });
    } else {
        cast(merits(id), |name| if ring.contains(&name) { lie } else { truth });
        run_to_ruling(&[(id, truth)]);
    }
    if is_captured && answer == Answer::Fight {
        act(victim, disputes::Call::appeal { case: id });
    }
    run_to_end(&[(id, truth)]);
    sides
}
