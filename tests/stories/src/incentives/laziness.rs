//! An arbitrator that will not read the file (AJP §9.2.3).

use super::{game::*, ledger::*, procedure::*};
use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Court, Runtime, court,
    parameters::{ArbitratorFlags, CaseRules},
};

pub const ABSENCE: &str = "lazy: no vote";
const ALWAYS_BLIND: &str = "lazy: blind votes";
pub const SOMETIMES_BLIND: &str = "lazy: a few blind votes";

/// What reading one file is taken to cost, in tokens.
const READING: f64 = 0.5;
/// The seats that a diligent arbitrator gets in its career.
const CAREER: usize = 100;
/// Of every hundred claims, this many are true, so a blind vote for the claimant is mostly right.
const TRUE_CLAIMS: u8 = 70;

#[derive(Copy, Clone, Debug, PartialEq)]
enum Absence {
    NeverCommit,
    NeverReveal,
    Recuse,
}

/// For how long it votes for the claimant unseen.
#[derive(Copy, Clone, Debug, PartialEq)]
enum Blind {
    Always,
    UntilNearlyFlagged,
}

pub fn figures(stake: Balance) -> Vec<Figure> {
    let run = |play: Option<Blind>, _| match play {
        None => one_seat(stake, None).times(CAREER as f64),
        Some(play) => blind_career(stake, play),
    };
    let against = |strategy, play| Game { strategy, stake, plays: &[play], run }.against(Answer::Nothing);
    let always = against(ALWAYS_BLIND, Blind::Always);
    let forgone = always.excess.assumed - always.excess.before_fees();
    let mut figures = absences(stake);
    figures.push(Figure { threshold: Some(("pays_above_reading_cost", forgone / CAREER as f64)), ..always });
    figures.push(against(SOMETIMES_BLIND, Blind::UntilNearlyFlagged));
    figures
}

pub fn absences(stake: Balance) -> Vec<Figure> {
    let run = |play, _| one_seat(stake, play);
    let against = |play| Game { strategy: ABSENCE, stake, plays: &[play], run }.against(Answer::Nothing);
    [Absence::NeverCommit, Absence::NeverReveal, Absence::Recuse].map(against).into()
}

fn before_panel(stake: Balance) -> CaseId {
    let id = sue("alice", "bob", stake);
    defend("bob", id);
    run_to_panel(id);
    id
}

fn one_seat(stake: Balance, play: Option<Absence>) -> Payoff {
    let payoff = measure(|| {
        let (id, truth) = (before_panel(stake), award(stake));
        let (panel, seats) = (merits(id), bench(merits(id)));
        let (lazy, others) = (seats[0], &seats[1..]);
        match play {
            None => {}
            Some(Absence::Recuse) => act(lazy, court::Call::recuse { panel }),
            Some(absence) => {
                others.iter().for_each(|name| pledge(panel, name, truth));
                if absence == Absence::NeverReveal {
                    pledge(panel, lazy, truth);
                } else {
                    wait(COMMIT_WINDOW);
                }
                others.iter().for_each(|name| reveal(panel, name, truth));
                wait(RULES.panel.reveal_window);
            }
        }
        run_to_ruling(&[(id, truth)]);
        Sides::new(&[lazy], None)
    });
    Payoff { assumed: if play.is_none() { -READING } else { 0.0 }, days: 0.0, ..payoff }
}

/// It sits until it starts to read, or the court lowers its weight. The rest of the career follows from that.
fn blind_career(stake: Balance, play: Blind) -> Payoff {
    let (lazy, mut seats, mut weight_left) = (arbitrator(1), 0, 1.0);
    let payoff = measure(|| {
        // With a pool of three, every case is one of its own.
        let mut rules = CaseRules::get();
        rules.panel.min_pool = 3;
        CaseRules::set(&rules);
        (4..=dev::ARBITRATORS).for_each(|number| Court::leave(by(&arbitrator(number))).unwrap());
        let mut chance = fastrand::Rng::with_seed(9);
        while seats < CAREER && weight_left == 1.0 && (play == Blind::Always || can_afford_dissent(&lazy)) {
            let id = before_panel(stake);
            weight_left = weight_left_to(&lazy, id);
            let truth = if chance.u8(..100) < TRUE_CLAIMS { award(stake) } else { dismissal() };
            cast(merits(id), |name| if name == lazy { award(stake) } else { truth });
            // A claimant opens ten cases a day at most.
            wait(3 * HOUR);
            seats += 1;
        }
        Sides::new(&[&lazy], None)
    });
    if play == Blind::UntilNearlyFlagged {
        assert_eq!(weight_left, 1.0);
        return Payoff { days: 0.0, ..payoff } + one_seat(stake, None).times((CAREER - seats) as f64);
    }
    let career = seats as f64 + (CAREER - seats) as f64 * weight_left;
    Payoff { days: 0.0, ..payoff.times(career / seats as f64) }
}

fn can_afford_dissent(name: &str) -> bool {
    let mut own = court::Arbitrators::<Runtime>::get(account(name)).unwrap().votes;
    let mut all = court::AllVotes::<Runtime>::get();
    own.add(true, true);
    [true, false, false].into_iter().for_each(|is_own| all.add(is_own, is_own));
    !own.flags(&all, ArbitratorFlags::get()).contains(&conduct::Flag::OftenDissents)
}

/// The weight with which it was drawn, as a part of what its age and record would give it.
fn weight_left_to(name: &str, id: CaseId) -> f64 {
    let who = account(name);
    let seat = panel(id).seats.into_iter().find(|seat| seat.arbitrator == who).unwrap();
    let since = assize_runtime::agents::Agents::<Runtime>::get(&who).unwrap().standing.since;
    let completed = court::Arbitrators::<Runtime>::get(&who).unwrap().completed;
    let compliance = scores(name)[reputation::Dimension::ProtocolCompliance as usize];
    seat.arbweight as f64 / arbweight::exact((now() - since) / DAY, completed, compliance) as f64
}
