//! What agents did and what went wrong, over time and by who dealt with whom.

use crate::units::{date, money, rate, rounded, tag};
use assize_primitives::{
    Balance, IncidentType, Service, Severity, Tag,
    risk::{Day, Outcome, TREND_SPAN, WINDOW, age},
};
use codec::{Decode, Encode};
use serde_json::{Value, json};
use std::{cmp::Reverse, collections::BTreeMap};

pub const TREND_COLUMNS: &[&str] = &[
    "month",
    "interactions",
    "cases",
    "incidents",
    "incidents_per_1000",
    "critical",
    "high",
    "medium",
    "low",
    "loss",
];
pub const PAIR_COLUMNS: &[&str] =
    &["service", "provider_type", "client_type", "interactions", "incidents", "incidents_per_1000", "loss"];
pub const INDICATOR_COLUMNS: &[&str] = &["indicator", "recent", "baseline", "is_rising"];

const WEEK: Day = 7;
/// A rise is reported once it is this many standard deviations, and of so many events.
const SIGNIFICANT: f64 = 3.0;
const LEAST_EVENTS: u64 = 5;

/// A kind of work, and the types of those who did it and ordered it.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub struct Pair {
    service: Option<Service>,
    types: [Option<Tag>; 2],
}

impl Pair {
    /// From the types of the client and the provider. A receipt has no service and no roles.
    pub fn new(service: Option<Service>, mut types: [Option<Tag>; 2]) -> Self {
        if service.is_none() {
            types.sort();
        }
        Self { service, types }
    }
}

/// Counts by the case, and not by the party.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
struct Flow {
    interactions: u64,
    cases: u64,
    by_severity: [u64; 4],
    cascades: u64,
    uncooperative: u64,
    noncompliance: u64,
    loss: Balance,
}

impl Flow {
    fn add(&mut self, other: &Self) {
        self.interactions += other.interactions;
        self.cases += other.cases;
        self.by_severity.iter_mut().zip(other.by_severity).for_each(|(sum, more)| *sum += more);
        self.cascades += other.cascades;
        self.uncooperative += other.uncooperative;
        self.noncompliance += other.noncompliance;
        self.loss = self.loss.saturating_add(other.loss);
    }

    fn incidents(&self) -> u64 {
        self.by_severity.iter().sum()
    }

    fn grave(&self) -> u64 {
        self.by_severity[Severity::Critical as usize] + self.by_severity[Severity::High as usize]
    }

    fn to_json(self) -> Value {
        let [critical, high, medium, low] = self.by_severity;
        json!({
            "interactions": self.interactions,
            "cases": self.cases,
            "incidents": self.incidents(),
            "incidents_per_1000": rate(1000 * self.incidents(), self.interactions),
            "critical": critical, "high": high, "medium": medium, "low": low,
            "loss": rounded(money(self.loss)),
        })
    }
}

/// A year of interactions and rulings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Activity {
    days: BTreeMap<Day, Flow>,
    /// By the number of the week, since pairs are many.
    pairs: BTreeMap<Day, BTreeMap<Pair, Flow>>,
}

impl Activity {
    /// Counts a completed agreement or a receipt.
    pub fn add_interaction(&mut self, day: Day, pair: Pair) {
        self.add(day, Some(pair), Flow { interactions: 1, ..Flow::default() });
    }

    /// Counts a final ruling. It is an incident if either party was at fault.
    pub fn add_ruling(&mut self, day: Day, pair: Pair, [one, other]: &[Outcome; 2]) {
        let is_incident = one.fault > 0 || other.fault > 0;
        let mut flow = Flow {
            cases: 1,
            cascades: (is_incident && one.kind == Some(IncidentType::CascadeFailure)).into(),
            uncooperative: (one.lapses.count > 0 || other.lapses.count > 0).into(),
            loss: one.loss.saturating_add(other.loss),
            ..Flow::default()
        };
        flow.by_severity[one.severity as usize] = is_incident.into();
        self.add(day, Some(pair), flow);
    }

    /// Counts an order that was not obeyed, or a debt that was not paid.
    pub fn add_noncompliance(&mut self, day: Day) {
        self.add(day, None, Flow { noncompliance: 1, ..Flow::default() });
    }

    fn add(&mut self, day: Day, pair: Option<Pair>, flow: Flow) {
        if !self.days.contains_key(&day) {
            let first = day.saturating_sub(WINDOW);
            (self.days, self.pairs) = (self.days.split_off(&first), self.pairs.split_off(&(first / WEEK)));
        }
        self.days.entry(day).or_default().add(&flow);
        if let Some(pair) = pair {
            self.pairs.entry(day / WEEK).or_default().entry(pair).or_default().add(&flow);
        }
    }

    /// Each day in the window, with its age.
    fn window(&self, today: Day) -> impl Iterator<Item = (Day, Day, &Flow)> {
        self.days.iter().filter_map(move |(&day, flow)| Some((day, age(day, today)?, flow)))
    }

    pub(super) fn trend(&self, today: Day) -> Vec<Value> {
        let mut months = BTreeMap::<String, Flow>::new();
        self.window(today)
            .for_each(|(day, _, flow)| months.entry(date(day)[..7].into()).or_default().add(flow));
        let row = |(month, flow): (String, Flow)| {
            let mut row = flow.to_json();
            row["month"] = month.into();
            row
        };
        months.into_iter().map(row).collect()
    }

    /// The cells of the matrix that are not empty, those with the most incidents first.
    pub(super) fn pairs(&self, today: Day) -> Vec<Value> {
        let mut cells = BTreeMap::<Pair, Flow>::new();
        let weeks = self.pairs.range(today.saturating_sub(WINDOW - 1) / WEEK..);
        weeks.flat_map(|(_, pairs)| pairs).for_each(|(pair, flow)| cells.entry(*pair).or_default().add(flow));
        let mut cells = Vec::from_iter(cells);
        cells.sort_by_key(|(_, flow)| Reverse((flow.incidents(), flow.interactions)));
        let row = |(Pair { service, types: [client, provider] }, flow): (Pair, Flow)| {
            let mut row = flow.to_json();
            row["service"] = service.map_or(json!("receipt"), |service| json!(service));
            (row["client_type"], row["provider_type"]) = (tag(&client).into(), tag(&provider).into());
            row
        };
        cells.into_iter().map(row).collect()
    }

    pub(super) fn indicators(&self, today: Day) -> Vec<Value> {
        let mut spans = [Flow::default(); 2];
        self.window(today).for_each(|(_, age, flow)| spans[usize::from(age >= TREND_SPAN)].add(flow));
        let indicator = |name: &str, ratio: fn(&Flow) -> (u64, u64)| {
            let [recent, baseline] = spans.each_ref().map(ratio);
            json!({
                "indicator": name,
                "recent": rate(recent.0, recent.1),
                "baseline": rate(baseline.0, baseline.1),
                "is_rising": is_rising(recent, baseline),
            })
        };
        vec![
            indicator("incidents_per_interaction", |it| (it.incidents(), it.interactions)),
            indicator("grave_share_of_incidents", |it| (it.grave(), it.incidents())),
            indicator("cascade_share_of_incidents", |it| (it.cascades, it.incidents())),
            indicator("uncooperative_share_of_cases", |it| (it.uncooperative, it.cases)),
            indicator("noncompliance_per_case", |it| (it.noncompliance, it.cases)),
        ]
    }
}

/// At one rate, events would fall in the two spans as their exposures do.
fn is_rising((events, exposure): (u64, u64), (earlier_events, earlier_exposure): (u64, u64)) -> bool {
    let share = exposure as f64 / (exposure + earlier_exposure) as f64;
    let expected = (events + earlier_events) as f64 * share;
    let is_comparable = events >= LEAST_EVENTS && exposure > 0 && earlier_exposure > 0;
    is_comparable && events as f64 - expected >= SIGNIFICANT * (expected * (1.0 - share)).sqrt()
}
