use assize_primitives::{
    Hash, IncidentType, Service, Severity, TOKEN,
    risk::{Class, Day, Entry, Lapses, Mark, Outcome, Profile},
};
use assize_risk::{Activity, Member, Overview, Pair, Population, Table};
use serde_json::{Value, json};

/// 2027-03-01.
const TODAY: Day = 20_878;
const CLEARED: Outcome = Outcome {
    case: 1,
    kind: Some(IncidentType::CascadeFailure),
    severity: Severity::Critical,
    fault: 0,
    lapses: Lapses { count: 0, no_response: false },
    is_ordered: false,
    duration: 0,
    loss: 0,
};
const LOST: Outcome = Outcome { fault: 100, loss: 50 * TOKEN, ..CLEARED };

fn pair(service: Option<Service>, types: [&str; 2]) -> Pair {
    Pair::new(service, types.map(|name| name.parse().ok()))
}

fn overview(activity: &Activity) -> Value {
    json!(Overview::of(TODAY, &Population::default(), activity))
}

#[test]
fn rated_agents_are_summed_by_each_part_of_their_class_and_by_operator() {
    let mut population = Population::default();
    for (kind, model, operator, interactions, has_lost) in [
        ("coding", "1e5", 1, 100, true),
        ("coding", "big", 1, 300, false),
        ("", "big", 2, 100, false),
        ("idle", "", 3, 0, false),
    ] {
        let entries = Vec::from_iter(has_lost.then_some(Entry { day: TODAY, mark: Mark::Ruling(LOST) }));
        population.add(&Member {
            class: Class { kind: kind.parse().ok(), model: model.parse().ok(), domain: None },
            operator: Some(Hash::repeat_byte(operator)),
            figures: Profile::of(TODAY, interactions, &entries).as_ref().map(Into::into),
        });
    }
    let overview = Overview::of(TODAY, &population, &Activity::default());
    let levels = json!({"minimal": 2, "low": 0, "moderate": 0, "elevated": 0, "high": 1, "critical": 0});
    let summary = json!({"agents": 3, "average_score": 250, "median_score": 0, "min_score": 0, "max_score": 750, "levels": levels});
    assert_eq!(json!(overview)["summary"], summary);
    let rows = |table| Vec::from_iter(overview.to_csv(table).lines().skip(1).map(String::from));
    assert_eq!(rows(Table::Type), ["coding,2,375,400,1,2.5,0.125", ",1,0,100,0,0.0,0.0"]);
    assert_eq!(rows(Table::Model), ["big,2,0,400,0,0.0,0.0", "'1e5,1,750,100,1,10.0,0.5"]);
    assert_eq!(rows(Table::Domain), [",3,250,500,1,2.0,0.1"]);
    let operator = format!("operator,'0x{},0.8,1.0", "01".repeat(32));
    assert_eq!(rows(Table::Concentration), ["model,big,0.8,0.0", &operator]);
}

#[test]
fn a_year_is_summed_by_month_and_by_pair_and_a_dismissal_is_no_incident() {
    let (mut activity, review) = (Activity::default(), pair(Some(Service::Review), ["buyer", "coder"]));
    activity.add_ruling(TODAY - 380, review, &[CLEARED, LOST]);
    (0..4).for_each(|_| activity.add_interaction(TODAY - 1, review));
    activity.add_ruling(TODAY - 1, review, &[LOST, LOST]);
    activity.add_ruling(TODAY, review, &[CLEARED, CLEARED]);
    activity.add_interaction(TODAY, pair(None, ["coder", "buyer"]));
    activity.add_interaction(TODAY, pair(None, ["buyer", "coder"]));
    let overview = Overview::of(TODAY, &Population::default(), &activity);
    let rows = |table| Vec::from_iter(overview.to_csv(table).lines().skip(1).map(String::from));
    assert_eq!(rows(Table::Trend), ["'2027-02,4,1,1,250.0,1,0,0,0,100.0", "'2027-03,2,1,0,0.0,0,0,0,0,0.0"]);
    assert_eq!(rows(Table::Pairs), ["review,coder,buyer,4,1,250.0,100.0", "receipt,coder,buyer,2,0,0.0,0.0"]);
}

#[test]
fn an_indicator_rises_only_on_more_than_chance() {
    let with_recent = |incidents| {
        let (mut activity, pair) = (Activity::default(), pair(None, ["", ""]));
        for (day, interactions, incidents) in [(TODAY - 30, 10_000, 100), (TODAY - 29, 1_000, incidents)] {
            (0..interactions).for_each(|_| activity.add_interaction(day, pair));
            (0..incidents).for_each(|_| activity.add_ruling(day, pair, &[CLEARED, LOST]));
        }
        overview(&activity)["systemic"].clone()
    };
    let rate = json!({"indicator": "incidents_per_interaction", "recent": 0.021, "baseline": 0.01, "is_rising": true});
    assert_eq!(with_recent(21)[0], rate);
    assert_eq!([&with_recent(20)[0]["is_rising"], &with_recent(21)[2]["is_rising"]], [false, false]);
    assert!(
        overview(&Activity::default())["systemic"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["is_rising"] == false)
    );
}
