//! Measured values, and the objectives that they meet or miss.

use super::Place;
use crate::{Result, json};
use serde::{Deserialize, Serialize, Serializer};
use std::{fmt, str::FromStr};

/// What a measurement gave.
#[derive(Copy, Clone, Debug, PartialEq)]
pub enum Quantity {
    /// Yes or no.
    Flag(bool),
    /// A finite number.
    Number(f64),
}

impl FromStr for Quantity {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "true" | "yes" => Ok(Self::Flag(true)),
            "false" | "no" => Ok(Self::Flag(false)),
            other => {
                let number = other.trim_end_matches('%').parse().ok().filter(|it: &f64| it.is_finite());
                number.map(Self::Number).ok_or_else(|| format!("{text:?} is not a number, true or false"))
            }
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// A whole number is written with no point.
impl Serialize for Quantity {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match *self {
            Self::Flag(flag) => serializer.serialize_bool(flag),
            Self::Number(it) if it.fract() == 0.0 && it.abs() < 1e15 => serializer.serialize_i64(it as i64),
            Self::Number(it) => serializer.serialize_f64(it),
        }
    }
}

/// How a value is compared with its target.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Operator {
    /// At least.
    #[serde(alias = ">=")]
    Gte,
    /// More than.
    #[serde(alias = ">")]
    Gt,
    /// At most.
    #[serde(alias = "<=")]
    Lte,
    /// Less than.
    #[serde(alias = "<")]
    Lt,
    /// Exactly.
    #[serde(alias = "==")]
    Eq,
    /// Anything but.
    #[serde(alias = "!=")]
    Neq,
    /// Within a pair, both ends included.
    Between,
}

/// What a value is compared with.
#[derive(Copy, Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Target {
    /// One value.
    One(Quantity),
    /// The lower and the upper end of a range.
    Pair(Quantity, Quantity),
}

/// A service level objective.
#[derive(Copy, Clone, Debug, PartialEq, Serialize)]
pub struct Objective {
    /// How it compares.
    pub operator: Operator,
    /// With what.
    pub value: Target,
}

impl Objective {
    pub(super) fn read(place: &Place) -> Result<Self> {
        use {Operator::*, Quantity::*, Target::*};
        let quantity = |place: &Place| {
            json::text_of(&place.get()?).parse::<Quantity>().map_err(|cause| place.error(cause))
        };
        let operator = place.at("operator").word()?;
        let operator = operator.ok_or_else(|| place.at("operator").error("it is missing"))?;
        let place = place.at("value");
        let value = match place.value().ok_or_else(|| place.error("it is missing"))?.as_array() {
            Some(pair) if pair.len() == 2 => Pair(quantity(&place.at("0"))?, quantity(&place.at("1"))?),
            _ => One(quantity(&place)?),
        };
        let cause = match (operator, value) {
            (Between, Pair(Number(low), Number(high))) if low <= high => return Ok(Self { operator, value }),
            (Between, _) => "write two numbers, the lower first, as in [70, 90]",
            (_, Pair(..)) => "only the operator between takes a pair",
            (Gte | Gt | Lte | Lt, One(Flag(_))) => "true and false go with the operators eq and neq",
            _ => return Ok(Self { operator, value }),
        };
        Err(place.error(cause))
    }

    /// Whether its target is true or false.
    pub fn is_boolean(&self) -> bool {
        matches!(self.value, Target::One(Quantity::Flag(_)))
    }

    /// Whether it is an upper limit.
    pub fn is_ceiling(&self) -> bool {
        matches!(self.operator, Operator::Lte | Operator::Lt)
    }

    /// The lower and upper end of a numeric target. One number is both.
    pub fn ends(&self) -> Option<(f64, f64)> {
        match self.value {
            Target::One(Quantity::Number(only)) => Some((only, only)),
            Target::Pair(Quantity::Number(low), Quantity::Number(high)) => Some((low, high)),
            _ => None,
        }
    }

    /// Whether `value` meets it. A value of the wrong kind does not.
    pub fn is_met(&self, value: Quantity) -> bool {
        match (value, self.ends()) {
            (Quantity::Flag(_), None) => {
                (self.value == Target::One(value)) == (self.operator == Operator::Eq)
            }
            (Quantity::Number(value), Some((low, high))) => match self.operator {
                Operator::Gte => value >= low,
                Operator::Gt => value > low,
                Operator::Lte => value <= high,
                Operator::Lt => value < high,
                Operator::Eq | Operator::Between => (low..=high).contains(&value),
                Operator::Neq => value != low,
            },
            _ => false,
        }
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = match self.operator {
            Operator::Gte => "at least ",
            Operator::Gt => "over ",
            Operator::Lte => "at most ",
            Operator::Lt => "under ",
            Operator::Neq => "not ",
            Operator::Eq | Operator::Between => "",
        };
        match self.value {
            Target::One(value) => write!(f, "{words}{value}"),
            Target::Pair(low, high) => write!(f, "{low} to {high}"),
        }
    }
}
