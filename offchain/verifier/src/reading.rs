//! What an instrument says, and what that comes to as the kind of value that the criteria want.

use crate::guarantee::{self, Sample};
use assize_asa::criteria::{Guarantee, Metric, Quantity};

/// The kind of value that something must have.
#[derive(Copy, Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Flag,
    /// From 0 to 100.
    Percent,
    /// From 0 up.
    Amount,
    /// Any number, since a shadow metric has no declared range.
    Number,
    /// That of a shadow metric with no objective.
    Any,
}

impl Kind {
    pub fn of(metric: Metric) -> Self {
        match metric {
            Metric::Boolean => Self::Flag,
            Metric::Percentage | Metric::Score => Self::Percent,
            Metric::Count | Metric::DurationSeconds => Self::Amount,
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Flag => "true or false",
            Self::Percent => "a number from 0 to 100",
            Self::Amount => "a number from 0 up",
            Self::Number | Self::Any => "a number",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Raw {
    Plain(Quantity),
    /// The percentage of some requirements that are met. As a flag, whether all are.
    Share(f64),
    /// A number, and whether it is acceptable.
    Tally(f64, bool),
    Samples(Vec<Sample>),
    /// The deliverable lacks what would be measured, such as tests or valid JSON.
    Lacking,
}

#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub raw: Raw,
    pub evidence: String,
}

impl Reading {
    pub fn new(raw: Raw, evidence: impl Into<String>) -> Self {
        Self { raw, evidence: evidence.into() }
    }

    pub fn flag(holds: bool, evidence: impl Into<String>) -> Self {
        Self::new(Raw::Plain(Quantity::Flag(holds)), evidence)
    }

    /// Rounded down to hundredths, so that only all is 100.
    pub fn share(met: usize, all: usize, evidence: impl Into<String>) -> Self {
        let hundredths = (met as u64 * 10_000).checked_div(all as u64);
        Self::new(hundredths.map_or(Raw::Lacking, |it| Raw::Share(it as f64 / 100.0)), evidence)
    }

    /// The value, which is `None` if the deliverable lacks it, and the evidence.
    pub fn settle(
        self,
        kind: Kind,
        guarantee: Option<Guarantee>,
    ) -> Result<(Option<Quantity>, String), String> {
        use Quantity::{Flag, Number};
        let Self { raw, mut evidence } = self;
        let raw = match (raw, guarantee) {
            (Raw::Lacking, _) => return Ok((None, evidence)),
            (Raw::Samples(samples), Some(guarantee)) => {
                let value = guarantee::statistic(guarantee, &samples, kind)?;
                evidence += &format!(" It is the {guarantee} of {} samples.", samples.len());
                Raw::Plain(Number(value))
            }
            (_, Some(guarantee)) => return Err(format!("{guarantee} needs samples")),
            (raw, None) => raw,
        };
        let value = match (raw, kind) {
            (Raw::Plain(value), _) => value,
            (Raw::Share(percent), Kind::Flag) => Flag(percent == 100.0),
            (Raw::Tally(_, is_acceptable), Kind::Flag | Kind::Percent) => Flag(is_acceptable),
            (Raw::Tally(number, _), _) => Number(number),
            (Raw::Share(percent), Kind::Percent | Kind::Number | Kind::Any) => Number(percent),
            (Raw::Share(_), _) => return Err("a percentage is not a count".into()),
            _ => return Err("only a dimension with a guarantee takes samples".into()),
        };
        // The protocol scores a boolean as 100 or 0, so either stands for the other.
        let value = match (value, kind) {
            (Flag(holds), Kind::Percent) => Number(if holds { 100.0 } else { 0.0 }),
            (Number(score), Kind::Flag) if score == 100.0 || score == 0.0 => Flag(score == 100.0),
            _ => value,
        };
        Ok((Some(conform(value, kind)?), evidence))
    }
}

/// The value, if it is of that kind.
pub(crate) fn conform(value: Quantity, kind: Kind) -> Result<Quantity, String> {
    let fits = match (value, kind) {
        (_, Kind::Any) | (Quantity::Flag(_), Kind::Flag) | (Quantity::Number(_), Kind::Number) => true,
        (Quantity::Number(number), Kind::Percent) => (0.0..=100.0).contains(&number),
        (Quantity::Number(number), Kind::Amount) => number >= 0.0,
        _ => false,
    };
    fits.then_some(value).ok_or_else(|| format!("{value} is not {}", kind.describe()))
}
