use super::*;
use crate::{Severity, TOKEN};
use proptest::prelude::*;

const TODAY: Day = 20_000;
const LOST: Outcome = Outcome {
    case: 1,
    kind: None,
    severity: Severity::High,
    fault: 80,
    lapses: Lapses { count: 1, no_response: true },
    is_ordered: true,
    duration: 15 * DAY,
    loss: 4_000 * TOKEN,
};

fn ruling(age: Day, outcome: Outcome) -> Entry {
    Entry { day: TODAY - age, mark: Mark::Ruling(outcome) }
}

fn profile(interactions: u32, entries: &[Entry]) -> Profile {
    Profile::of(TODAY, interactions, entries).unwrap()
}

/// The five dimensions with high as bad, then the overall score.
fn risks(it: Profile) -> [u16; 6] {
    let [uncooperative, slow] = [WORST - it.cooperation_score, WORST - it.recovery_capability];
    [it.incident_frequency, it.severity_profile, it.fault_history, uncooperative, slow, it.overall]
}

fn is_no_lower(after: Profile, before: Profile) -> bool {
    risks(after).into_iter().zip(risks(before)).all(|(after, before)| (before..=WORST).contains(&after))
}

/// The history of these entries, with all the interactions today.
fn recorded(interactions: u32, mut entries: Vec<Entry>) -> History {
    let mut history = History::default();
    entries.sort_by_key(|entry| entry.day);
    entries.into_iter().for_each(|entry| history.add(entry.day, entry.mark));
    history.add_interactions(TODAY, interactions);
    history
}

#[test]
fn one_case_scores_by_the_protocols_formulas() {
    let it = profile(1000, &[ruling(0, LOST)]);
    assert_eq!(risks(it), [80, 600, 800, 600, 160, 476]);
    assert_eq!((it.level(), it.trend(), it.earlier), (Level::Moderate, Trend::Degrading, 0));
    let factors = [
        (Factor::GraveIncidents, Level::Elevated),
        (Factor::FoundAtFault, Level::High),
        (Factor::PoorCooperation, Level::Elevated),
        (Factor::PoorRecovery, Level::Low),
    ];
    assert_eq!(Vec::from_iter(it.factors()), factors);
}

#[test]
fn a_repeat_counts_for_less_among_more_interactions() {
    let fault = |interactions| profile(interactions, &[ruling(0, LOST); 3]).fault_history;
    // 1 - 0.2 × 2 / (2 + 1.6), and 1 - 0.2 × 51 / (51 + 1.6).
    assert_eq!([fault(20), fault(1000)], [889, 806]);
}

#[test]
fn confidence_and_levels_follow_the_protocols_examples() {
    assert_eq!(Profile::of(TODAY, 0, &[ruling(0, LOST)]), None);
    assert_eq!([1, 2, 20, 100, 1000].map(|n| profile(n, &[]).confidence()), [500, 909, 5000, 8333, 9804]);
    assert_eq!([19, 20].map(|n| profile(n, &[]).is_uncertain()), [true, false]);
    let levels = [0, 100, 101, 300, 301, 500, 501, 700, 701, 900, 901, 1000].map(|it| Level::of(it) as u8);
    assert_eq!(levels, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]);
}

#[test]
fn an_incident_weighs_half_after_231_days_and_nothing_after_365() {
    let fault = [0, 231, 364, 365].map(|age| profile(1000, &[ruling(age, LOST)]).fault_history);
    assert_eq!(fault, [800, 400, 268, 0]);
    assert_eq!([100, 231, 365].map(|age| ruling(age, LOST).weight(TODAY)), [Some(741), Some(500), None]);
    let trends = [29, 30, 300, 370, 395].map(|age| profile(1000, &[ruling(age, LOST)]).trend());
    assert_eq!(trends, [Trend::Degrading, Trend::Improving, Trend::Stable, Trend::Improving, Trend::Stable]);
}

#[test]
fn a_history_is_unrated_once_all_of_it_has_left_the_window() {
    let mut history = History::default();
    assert_eq!(history.profile(TODAY), None);
    history.add_interactions(TODAY, 3);
    history.add(TODAY + 10, Mark::Noncompliance);
    let interactions = [364, 365, 375].map(|days| history.profile(TODAY + days).map(|it| it.interactions));
    assert_eq!(interactions, [Some(3), Some(1), None]);
    assert_eq!(history.profile(TODAY + 10).unwrap().recovery_capability, 400);
}

#[test]
fn one_more_award_never_lowers_expected_loss_or_premium() {
    for interactions in 1..30 {
        let [before, after] = [&mut [4000][..], &mut [4000, 1]].map(|it| {
            let total = it.iter().sum();
            Losses::of(it, total, interactions)
        });
        assert!(after.expected >= before.expected && after.premium >= before.premium, "{interactions}");
    }
}

#[test]
fn the_score_of_a_month_before_has_the_work_of_the_week_that_it_falls_in() {
    let (start, mut history) = (TODAY / 7 * 7, History::default());
    history.add_interactions(start, 400);
    history.add(start + 1, Mark::Ruling(LOST));
    let then = history.profile(start + 1).unwrap().overall;
    history.add_interactions(start + 6, 1);
    assert!(history.profile(start + 1 + TREND_SPAN).unwrap().earlier.abs_diff(then) <= 1);
}

#[test]
fn losses_are_interpolated_and_loaded_by_confidence() {
    let of = |interactions| Losses::of(&mut [4000, 1000, 2000, 3000], 10_000, interactions);
    assert_eq!(of(20), Losses { expected: 500, p50: 2500, p90: 3700, p99: 3970, premium: 1000 });
    assert_eq!((of(100).expected, of(100).premium), (100, 160));
    assert_eq!(Losses::of(&mut [7], 7, 1), Losses { expected: 7, p50: 7, p90: 7, p99: 7, premium: 77 });
    assert_eq!(Losses::of(&mut [], 0, 0), Losses::default());
    assert_eq!(Losses::of(&mut [0, u128::MAX], u128::MAX, 1).p50, u128::MAX / 2);
}

#[test]
fn a_history_of_years_keeps_a_whole_window() {
    let mut history = History::default();
    for day in TODAY - 1000..=TODAY {
        history.add_interactions(day, 10);
        history.add(day, Mark::Ruling(LOST));
    }
    let it = history.profile(TODAY).unwrap();
    assert!((365..372).contains(&it.counts.cases) && it.interactions == 10 * it.counts.cases, "{it:?}");
    assert_eq!((it.losses.expected, it.trend()), (400 * TOKEN, Trend::Stable));
    assert_eq!(history.explain(TODAY).len(), KEPT_ENTRIES as usize);
}

#[test]
fn moves_keep_every_rise_and_the_end_of_each_fall() {
    let mut moves = Moves::default();
    (0..).zip([0, 500, 490, 480, 470, 600, 700, 690]).for_each(|(day, score)| moves.add(Move { day, score }));
    assert_eq!(Vec::from_iter(moves.0.iter().map(|it| it.score)), [0, 500, 470, 600, 700, 690]);
    (800..900).for_each(|score| moves.add(Move { day: 9, score }));
    assert_eq!((moves.0[0].score, moves.0[15].score), (884, 899));
}

#[test]
fn a_percentile_counts_those_that_score_lower() {
    let census = [(0, 6), (300, 3), (900, 1)];
    assert_eq!([0, 300, 900, 950].map(|score| percentile(score, census)), [0, 60, 90, 100]);
    assert_eq!(percentile(5, []), 0);
}

#[test]
fn a_day_turns_at_midnight_utc() {
    // 2027-01-01.
    let (day, midnight) = (20_819, 1_798_761_600_000);
    assert_eq!((start_of(day), day_of(midnight), day_of(midnight - 1)), (midnight, day, day - 1));
}

#[test]
fn counts_are_the_plain_facts_of_the_window() {
    let lapses = |count, no_response| Lapses { count, no_response };
    let entries = [
        ruling(0, LOST),
        ruling(100, Outcome { severity: Severity::Low, fault: 1, lapses: lapses(2, true), ..LOST }),
        ruling(200, Outcome { fault: 0, lapses: lapses(1, false), is_ordered: false, loss: 0, ..LOST }),
        Entry { day: TODAY, mark: Mark::Noncompliance },
        ruling(365, LOST),
    ];
    let expected = Counts {
        cases: 3,
        by_severity: [0, 1, 0, 1],
        fault: 81,
        unanswered: 2,
        without_evidence: 2,
        inferences: 4,
        orders: 2,
        noncompliance: 1,
        duration: 45 * DAY,
        loss: 8_000 * TOKEN,
    };
    assert_eq!((profile(10, &entries).counts, expected.incidents()), (expected, 2));
}

#[test]
fn loss_percentiles_are_of_the_awards_alone() {
    let entries = [0, 0, 0, 1, 99].map(|loss| ruling(0, Outcome { loss, ..LOST }));
    let Losses { p50, p90, p99, .. } = profile(10, &entries).losses;
    assert_eq!([p50, p90, p99], [50, 89, 98]);
}

#[test]
fn a_factor_rests_on_the_marks_that_raise_it() {
    let factors = |mark| Factor::ALL.map(|factor| factor.rests_on(&mark));
    assert_eq!(factors(Mark::Ruling(LOST)), [true; 5]);
    assert_eq!(factors(Mark::Ruling(Outcome { fault: 0, ..LOST })), [false, false, false, true, false]);
    assert_eq!(factors(Mark::Noncompliance), [false, false, false, false, true]);
}

#[test]
fn each_entry_is_explained_by_the_score_without_it() {
    let entries = [ruling(365, LOST), ruling(9, LOST), Entry { day: TODAY, mark: Mark::Noncompliance }];
    let alone = |at: usize| profile(1000, &[entries[at]]).overall;
    assert_eq!(
        recorded(1000, entries.into()).explain(TODAY),
        [(entries[1], alone(2)), (entries[2], alone(1))]
    );
}

#[test]
fn peers_have_a_mean_to_the_nearest_point_while_there_are_any() {
    let mut peers = Peers::default();
    assert_eq!(peers.average(), None);
    [100, 100, 101, 101, 900].into_iter().for_each(|score| peers.add(score));
    assert_eq!(peers.average(), Some(260));
    peers.remove(900);
    assert_eq!((peers, peers.average()), (Peers { size: 4, total: 402 }, Some(101)));
}

#[test]
fn a_models_name_becomes_a_tag() {
    let [kind, model, domain] = ["coding", "Org/Model-3.1:8b", "law"].map(|name| Class::tag(name).ok());
    let texts = Class { kind, model, domain }.tags().map(|tag| tag.unwrap().text().unwrap().to_owned());
    assert_eq!(texts, ["coding", "org_model_3_1_8b", "law"]);
}

fn outcomes() -> impl Strategy<Value = Outcome> {
    let severity =
        prop::sample::select(vec![Severity::Critical, Severity::High, Severity::Medium, Severity::Low]);
    let lapses = [prop::bool::weighted(0.01); 3];
    let duration = prop_oneof![9 => 0..40 * DAY, 1 => any::<u64>()];
    let loss = prop_oneof![99 => 0..5_000 * TOKEN, 1 => any::<u128>()];
    (severity, 0..=100u8, lapses, duration, loss).prop_map(|(severity, fault, lapses, duration, loss)| {
        let lapses = Lapses { count: lapses.into_iter().map(u8::from).sum(), no_response: lapses[0] };
        Outcome { severity, fault, lapses, duration, loss, ..LOST }
    })
}

fn marks() -> impl Strategy<Value = Mark> {
    prop_oneof![50 => outcomes().prop_map(Mark::Ruling), 1 => Just(Mark::Noncompliance)]
}

/// A few, or more than are kept singly.
fn entries(days: Day) -> impl Strategy<Value = Vec<Entry>> {
    let entry = move || (0..days, marks()).prop_map(|(age, mark)| Entry { day: TODAY - age, mark });
    prop_oneof![prop::collection::vec(entry(), 0..5), prop::collection::vec(entry(), 60..150)]
}

fn volumes() -> impl Strategy<Value = u32> {
    prop_oneof![1..50u32, 1..50_000u32, Just(u32::MAX)]
}

/// The formulas as the manual gives them.
fn real_risks(interactions: u32, entries: &[Entry]) -> [f64; 6] {
    let weighed = |value: &dyn Fn(&Mark) -> f64| {
        let current = entries.iter().filter(|entry| TODAY - entry.day < 365);
        let weights = current.map(|it| value(&it.mark) * (-0.003 * f64::from(TODAY - it.day)).exp());
        weights.fold((0.0, 0.0), |(worst, sum): (f64, f64), it| (worst.max(it), sum + it))
    };
    let ruled = |value: &dyn Fn(&Outcome, f64) -> f64| {
        weighed(&|mark| {
            if let Mark::Ruling(it) = mark { value(it, f64::from(it.fault) / 100.0) } else { 0.0 }
        })
    };
    let n = f64::from(interactions);
    let compound =
        |(worst, sum): (f64, f64)| worst + (1.0 - worst) * (sum - worst) / (sum - worst + 1.0 + n / 20.0);
    let slowest = ruled(&|it, fault| fault * (it.duration as f64 / (30 * DAY) as f64).min(1.0)).0;
    let [a, b, c, d, e] = [
        100.0 * ruled(&|_, fault| fault).1 / n,
        compound(ruled(&|it, fault| fault * f64::from(4 - it.severity as u8) / 4.0)),
        compound(ruled(&|_, fault| fault)),
        0.6 * ruled(&|it, _| it.lapses.count.into()).1,
        0.6 * weighed(&|mark| f64::from(*mark == Mark::Noncompliance)).1.min(1.0) + 0.4 * slowest,
    ]
    .map(|share| 1000.0 * share.min(1.0));
    [a, b, c, d, e, 0.25 * (a + b + c) + 0.15 * d + 0.1 * e]
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn one_more_incident_never_lowers_a_score(n in volumes(), past in entries(400), age in 0..400u32, mark in marks()) {
        let more = [&past[..], &[Entry { day: TODAY - age, mark }]].concat();
        prop_assert!(is_no_lower(profile(n, &more), profile(n, &past)));
        let mut history = recorded(n, past);
        let before = history.profile(TODAY).unwrap();
        history.add(TODAY, mark);
        prop_assert!(is_no_lower(history.profile(TODAY).unwrap(), before));
    }

    #[test]
    fn more_fault_never_lowers_a_score(n in volumes(), past in entries(400), age in 0..400u32, it in outcomes(), more in 1..100u8) {
        let with = |fault| recorded(n, [&past[..], &[ruling(age, Outcome { fault, ..it })]].concat());
        let [less, more] = [it.fault, it.fault + more].map(|fault| with(fault).profile(TODAY).unwrap());
        prop_assert!(is_no_lower(more, less));
    }

    #[test]
    fn an_older_incident_weighs_less(n in volumes(), past in entries(400), age in 0..300u32, by in 1..100u32, it in outcomes()) {
        let with = |age| profile(n, &[&past[..], &[ruling(age, it)]].concat());
        prop_assert!(is_no_lower(with(age), with(age + by)));
        let alone = |age| profile(n, &[ruling(age, LOST)]).fault_history;
        prop_assert!(alone(age + by) < alone(age));
    }

    #[test]
    fn a_case_without_fault_or_lapse_changes_no_score(n in volumes(), past in entries(400), it in outcomes()) {
        let cleared = ruling(0, Outcome { fault: 0, lapses: Lapses::default(), ..it });
        prop_assert_eq!(risks(profile(n, &[&past[..], &[cleared]].concat())), risks(profile(n, &past)));
    }

    #[test]
    fn fixed_point_is_within_a_point_of_real_arithmetic(n in volumes(), singly in entries(400), summed in entries(365)) {
        let from_history = recorded(n, summed.clone()).profile(TODAY).unwrap();
        for (it, entries) in [(profile(n, &singly), singly), (from_history, summed)] {
            for (fixed, real) in risks(it).into_iter().zip(real_risks(n, &entries)) {
                prop_assert!((f64::from(fixed) - real).abs() <= 1.0, "{fixed} is not {real}");
            }
        }
    }

    #[test]
    fn summing_by_the_week_loses_no_count(n in volumes(), past in entries(365)) {
        prop_assert_eq!(recorded(n, past.clone()).profile(TODAY).unwrap().counts, profile(n, &past).counts);
    }
}
