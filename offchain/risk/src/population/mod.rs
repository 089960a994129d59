//! Risk across agents (AJP §7.5).

mod activity;
mod groups;

pub use activity::{Activity, Pair};
pub use groups::{Figures, Member, Population, Summary};

use crate::{
    table::Rows,
    units::{date, words},
};
use assize_primitives::{SYMBOL, risk::Day};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt::{self, Display, Formatter};

/// How many rows of a table are printed. JSON and CSV have them all.
const SHOWN: usize = 13;

/// The parts of an overview that have rows.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Table {
    /// Agents by type.
    Type,
    /// By model.
    Model,
    /// By domain.
    Domain,
    /// By operator.
    Operator,
    /// Incidents by month.
    Trend,
    /// Incidents by who worked for whom, at what.
    Pairs,
    /// Rates that would show stress in the whole population.
    Systemic,
    /// How much rests on the largest model and operator.
    Concentration,
}

/// All that is known of a population on one day.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Overview {
    date: String,
    currency: &'static str,
    summary: Summary,
    #[serde(rename = "type")]
    kind: Vec<Value>,
    model: Vec<Value>,
    domain: Vec<Value>,
    operator: Vec<Value>,
    trend: Vec<Value>,
    pairs: Vec<Value>,
    systemic: Vec<Value>,
    concentration: Vec<Value>,
}

impl Overview {
    /// Of these agents, and what they did in the window that ends `today`.
    pub fn of(today: Day, population: &Population, activity: &Activity) -> Self {
        let [kind, model, domain, operator] = population.groups();
        Self {
            date: date(today),
            currency: SYMBOL,
            summary: population.summary(),
            kind,
            model,
            domain,
            operator,
            trend: activity.trend(today),
            pairs: activity.pairs(today),
            systemic: activity.indicators(today),
            concentration: population.concentration(),
        }
    }

    /// One table, with a header.
    pub fn to_csv(&self, table: Table) -> String {
        self.rows(table).to_csv()
    }

    fn rows(&self, table: Table) -> Rows {
        let (columns, rows) = match table {
            Table::Type => (groups::COLUMNS, &self.kind),
            Table::Model => (groups::COLUMNS, &self.model),
            Table::Domain => (groups::COLUMNS, &self.domain),
            Table::Operator => (groups::COLUMNS, &self.operator),
            Table::Trend => (activity::TREND_COLUMNS, &self.trend),
            Table::Pairs => (activity::PAIR_COLUMNS, &self.pairs),
            Table::Systemic => (activity::INDICATOR_COLUMNS, &self.systemic),
            Table::Concentration => (groups::CONCENTRATION_COLUMNS, &self.concentration),
        };
        Rows { columns, rows: rows.clone() }
    }
}

impl Display for Overview {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        use Table::*;
        write!(f, "On {}, with losses in {}\n{}", self.date, self.currency, self.summary)?;
        for table in [Type, Model, Domain, Operator] {
            self.rows(table).write(f, &format!("By {}", words(table)), SHOWN)?;
        }
        self.rows(Trend).write(f, "By month", SHOWN)?;
        self.rows(Pairs).write(f, "By pair of types", SHOWN)?;
        self.rows(Systemic).write(f, "The last 30 days against the rest of the year", SHOWN)?;
        self.rows(Concentration).write(f, "The largest model and operator", SHOWN)
    }
}
