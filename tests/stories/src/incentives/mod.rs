//! The strategies of AJP §9 and ASA §12, played for tokens with signed transactions.
//!
//! Each test fails if a strategy pays that `docs/security.md` does not own up to, or if none pays once a
//! defence is weakened. `make incentives` prints the figures.

mod capture;
mod collusion;
mod farming;
mod fishing;
mod floods;
mod game;
mod laziness;
mod ledger;
mod odds;
mod procedure;
mod scores;
mod stalling;

use crate::{chain::*, steps::RULES};
use assize_client::{Balance, DAY, TOKEN};
use assize_runtime::{disputes::Rules, parameters::CaseRules};
use game::{Figure, Victim};

/// Less than a case costs, and the most that a panel hears.
const SMALL: Balance = 5 * TOKEN;
const LARGE: Balance = RULES.tiers.human_above;
/// Those, Tier 1's limit, and a case for Tier 3.
const STAKES: [Balance; 5] = [SMALL, 100 * TOKEN, RULES.tiers.automated_below - TOKEN, LARGE, 2 * LARGE];

/// A family of strategies, played for a stake.
type Scenario = fn(Balance) -> Vec<Figure>;

fn play(
    scenario: impl Fn(Balance) -> Vec<Figure>,
    stakes: &[Balance],
    change: fn(&mut Rules),
) -> Vec<Figure> {
    let (mut rules, mut figures) = (RULES, Vec::new());
    change(&mut rules);
    story(|| {
        CaseRules::set(&rules);
        figures.extend(stakes.iter().flat_map(|&stake| scenario(stake)));
    });
    figures
}

#[track_caller]
fn assert_only_these_pay(figures: &[Figure], expected: &[(&str, Victim, Balance)]) {
    let paying: Vec<_> =
        figures.iter().filter(|it| it.pays()).map(|it| (it.strategy, it.victim, it.stake)).collect();
    assert_eq!(paying, expected, "{figures:#?}");
}

#[track_caller]
fn assert_pays(figures: &[Figure], strategy: &str, victim: Victim) {
    assert!(
        figures.iter().any(|it| (it.strategy, it.victim) == (strategy, victim) && it.pays()),
        "{figures:#?}"
    );
}

fn defaults(_: &mut Rules) {}

fn flat_filing_bond(rules: &mut Rules) {
    rules.prices.filing_percent = 0;
}

fn no_time_to_adjudicate(rules: &mut Rules) {
    rules.claim.adjudication = DAY;
}

#[test]
fn a_flood_of_claims_does_not_pay() {
    assert_only_these_pay(&play(floods::figures, &[LARGE], defaults), &[]);
    assert_pays(&play(floods::figures, &[LARGE], flat_filing_bond), floods::FLOOD, Victim::Idle);
}

#[test]
fn a_ring_gets_no_more_than_its_fees_from_a_party_that_appeals() {
    use {Victim::*, collusion::*};
    let figures = play(figures, &[LARGE], defaults);
    assert_only_these_pay(
        &figures,
        &[(PADDED_CLAIM, Answers, LARGE), (PADDED_CLAIM, Idle, LARGE), (FALSE_DEFENCE, Idle, LARGE)],
    );
    let fee = ledger::tokens(RULES.prices.arbitrator_fee);
    assert!(figures.iter().all(|it| it.victim == Idle || it.excess.before_fees() < fee), "{figures:#?}");
    let false_claim = |stake| figures_of(Scheme::FalseClaim, stake);
    assert_pays(&play(false_claim, &[LARGE], flat_filing_bond), FALSE_CLAIM, Idle);
}

#[test]
fn laziness_pays_only_while_it_looks_like_honest_dissent() {
    assert_only_these_pay(
        &play(laziness::figures, &[SMALL], defaults),
        &[(laziness::SOMETIMES_BLIND, Victim::Idle, SMALL)],
    );
    let unpaid = |rules: &mut Rules| (rules.prices.arbitrator_fee, rules.panel.no_commit_penalty) = (0, 0);
    assert_pays(&play(laziness::absences, &[SMALL], unpaid), laziness::ABSENCE, Victim::Idle);
}

#[test]
fn of_the_ways_to_farm_reputation_only_ratings_pay() {
    assert_only_these_pay(&play(farming::figures, &[0], defaults), &[(farming::RATINGS, Victim::Idle, 0)]);
    let most_of_the_pool = |_| farming::sham_cases(45);
    assert_pays(&play(most_of_the_pool, &[0], defaults), farming::SHAM_CASES, Victim::Idle);
}

#[test]
fn stalling_pays_only_on_a_debt_that_nothing_secures() {
    assert_only_these_pay(
        &play(stalling::figures, &[SMALL, LARGE], defaults),
        &[(stalling::UNPAID_DEBT, Victim::Idle, SMALL), (stalling::UNPAID_DEBT, Victim::Idle, LARGE)],
    );
    assert_pays(&play(stalling::delays, &[LARGE], no_time_to_adjudicate), stalling::DELAY, Victim::Answers);
}

#[test]
fn fishing_pays_only_if_the_logs_go_before_a_panel() {
    assert_only_these_pay(
        &play(fishing::figures, &[LARGE], defaults),
        &[(fishing::SEAT_UNOPPOSED, Victim::Answers, LARGE)],
    );
    let person_out_of_reach = |rules: &mut Rules| rules.prices.appeal_bond = Balance::MAX;
    assert_pays(&play(fishing::figures, &[LARGE], person_out_of_reach), fishing::SEAT, Victim::Answers);
}

#[test]
fn gaming_a_score_pays_only_unchallenged_or_for_less_than_a_case_costs() {
    use {Victim::*, scores::*};
    assert_only_these_pay(
        &play(figures, &[SMALL, LARGE], defaults),
        &[
            (SHAVING, Idle, SMALL),
            (TOO_HIGH, Idle, SMALL),
            (TOO_LOW, Answers, SMALL),
            (TOO_LOW, Idle, SMALL),
            (SHAVING, Idle, LARGE),
            (TOO_HIGH, Idle, LARGE),
            (TOO_LOW, Idle, LARGE),
        ],
    );
    assert_pays(&play(figures, &[LARGE], no_time_to_adjudicate), TOO_HIGH, Answers);
}

#[test]
#[ignore = "make incentives"]
fn print_strategies() {
    let scenarios: [(Scenario, &[Balance]); 7] = [
        (floods::figures, &STAKES[..4]),
        (collusion::figures, &STAKES[..4]),
        (laziness::figures, &[SMALL]),
        (farming::figures, &[0]),
        (stalling::figures, &STAKES),
        (fishing::figures, &STAKES),
        (scores::figures, &STAKES),
    ];
    for (scenario, stakes) in scenarios {
        play(scenario, stakes, defaults).iter().for_each(|figure| println!("{}", figure.to_json()));
    }
}
