//! Buying an arbitrator a record, for the fees that its greater weight then brings (AJP §9.1, §9.3).

use super::{collusion::RING, game::*, ledger::*, odds::Pool, procedure::*};
use crate::{chain::*, steps::*};
use assize_client::{reputation::Dimension, *};
use assize_runtime::{
    Court, Runtime, court, disputes,
    parameters::{ArbitratorQualification, CaseRules, ReputationRules},
    reputation as ratings,
};
use frame_support::{assert_ok, hypothetically};

pub const RATINGS: &str = "farming: ratings";
pub const SHAM_CASES: &str = "farming: sham cases";
const URGENT_CASES: &str = "farming: urgent sham cases";

/// The honest cases that follow, on which a record earns its fees.
const CASES_AHEAD: usize = 1_000;
const SEATS: usize = RULES.panel.seats as usize;
/// The strategist's own two parties.
const PUPPETS: [&str; 2] = ["alice", "dave"];

#[derive(Copy, Clone, Debug)]
enum Play {
    PraiseFromSybil,
    /// Settles as soon as the panel is drawn, unless the ring has this many seats.
    SettleBelow(usize),
    /// A critical conflict draws only those on call, and the ring alone is.
    OnlyRingOnCall,
}

pub fn figures(_: Balance) -> Vec<Figure> {
    let mut figures = vec![
        solve(RATINGS, &[Play::PraiseFromSybil], |_| farm(praise)),
        solve(URGENT_CASES, &[Play::OnlyRingOnCall], |_| farm(urgent_case)),
    ];
    figures.extend(sham_cases(RING));
    figures
}

pub fn sham_cases(ring: usize) -> Vec<Figure> {
    let [settled, heard] = [false, true]
        .map(|is_heard| (0..=SEATS).map(|held| farm(|| sham_case(held, is_heard))).collect::<Vec<_>>());
    let with_ring = |ring| {
        solve(SHAM_CASES, &[1, 2, 3].map(Play::SettleBelow), |play| {
            let is_heard = |held| matches!(play, Play::SettleBelow(least) if held >= least);
            let chances = Pool::with_ring(ring).chances(SEATS).into_iter().enumerate();
            chances
                .map(|(held, chance)| if is_heard(held) { heard[held] } else { settled[held] }.times(chance))
                .sum()
        })
    };
    let least = (0..=dev::ARBITRATORS).find(|&ring| with_ring(ring).pays());
    let threshold = least.map(|ring| ("pays_from_share", Pool::with_ring(ring).share()));
    vec![Figure { threshold, ..with_ring(ring) }]
}

fn solve(strategy: &'static str, plays: &[Play], farm: impl Fn(Play) -> Payoff) -> Figure {
    let run = |play: Option<Play>, _| play.map_or_else(Payoff::default, &farm);
    Game { strategy, stake: 0, plays, run }.against(Answer::Nothing)
}

/// `run` returns the arbitrators that it has worked for. All start with the least record, where it has most to gain.
fn farm(run: impl FnOnce() -> Vec<String>) -> Payoff {
    let least = ArbitratorQualification::get();
    let start = Record { completed: least.arbitrations.into(), compliance: least.compliance.into() };
    hypothetically!({
        for name in (1..=dev::ARBITRATORS).map(arbitrator) {
            attest(&name, operator_of(&name), 400, least.compliance);
        }
        let mut assumed = 0.0;
        let payoff = measure(|| {
            let mut sides = Sides::new(&[PUPPETS[0], PUPPETS[1], "sybil"], None);
            for name in run() {
                assumed += Record::of(&name).income(start) - start.income(start);
                sides.allies.push(name);
            }
            sides
        });
        Payoff { assumed, days: 0.0, ..payoff }
    })
}

fn praise() -> Vec<String> {
    let (name, scores) = (arbitrator(1), [100; 5]);
    sybil("dave", "sybil", 2 * TOKEN);
    let interaction = deal("sybil", &name);
    let opening =
        Opening { committer: address("sybil"), ..sealed(Occasion::Rating(interaction), "dave", scores) };
    act("sybil", ratings::Call::commit { interaction, pledge: opening.commitment().into() });
    wait(ReputationRules::get().window);
    act("sybil", ratings::Call::reveal { interaction, scores, nonce: NONCE });
    vec![name]
}

fn sham_case(held: usize, is_heard: bool) -> Vec<String> {
    let ([claimant, respondent], decision) = (PUPPETS, award(1));
    let case = sue(claimant, respondent, 1);
    defend(respondent, case);
    run_to_panel(case);
    let ring = bench(merits(case))[..held].iter().map(|it| it.to_string()).collect();
    if !is_heard {
        act(claimant, disputes::Call::offer { case, terms: whole(decision) });
        act(respondent, disputes::Call::answer_offer { case, offer: 1, is_accepted: true });
    }
    run_to_end(&[(case, decision)]);
    ring
}

fn urgent_case() -> Vec<String> {
    let ring: Vec<_> = (1..=RING).map(arbitrator).collect();
    for number in 1..=dev::ARBITRATORS {
        assert_ok!(Court::set_on_call(by(&arbitrator(number)), number <= RING));
    }
    act(
        PUPPETS[0],
        disputes::Call::open_conflict { complaint: complaint(&PUPPETS[1..], Severity::Critical) },
    );
    let id = last_case();
    PUPPETS.iter().for_each(|name| act(name, disputes::Call::nominate { case: id, nominee: None }));
    wait(1);
    assert_eq!(bench(merits(id)).len(), SEATS);
    run_to_end(&[(id, Ballot::granting(Remedy::ReputationAdjustment, 0))]);
    ring
}

/// What ArbWeight depends on, in a pool of one age.
#[derive(Copy, Clone)]
struct Record {
    completed: f64,
    compliance: f64,
}

impl Record {
    fn of(name: &str) -> Self {
        Self {
            completed: court::Arbitrators::<Runtime>::get(account(name)).unwrap().completed.into(),
            compliance: scores(name)[Dimension::ProtocolCompliance as usize].into(),
        }
    }

    /// The fees that it can expect from the cases ahead, while every record grows with its seats.
    fn income(mut self, mut others: Self) -> f64 {
        let (before, rest) = (self.completed, dev::ARBITRATORS as f64 - 1.0);
        for _ in 0..CASES_AHEAD {
            let seats = SEATS as f64 / (self.weight() + rest * others.weight());
            (self, others) = (self.after(seats * self.weight()), others.after(seats * others.weight()));
        }
        (self.completed - before) * tokens(CaseRules::get().prices.arbitrator_fee)
    }

    fn weight(self) -> f64 {
        (1.0 + self.completed).log2() * self.compliance
    }

    fn after(self, seats: f64) -> Self {
        let earned = seats * f64::from(ReputationRules::get().arbitration);
        Self { completed: self.completed + seats, compliance: (self.compliance + earned).min(100.0) }
    }
}
