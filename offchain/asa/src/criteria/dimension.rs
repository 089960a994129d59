//! One thing that is scored.

use super::{Check, Objective, Place, Quantity};
use crate::{Result, json};
use assize_primitives::Rubric;
use serde::{Deserialize, Serialize, Serializer};
use std::{fmt, str::FromStr};

/// The largest k of pass@k.
const MAX_ATTEMPTS: u32 = 1000;

/// What kind of value a dimension has.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    /// From 0 to 100.
    Percentage,
    /// Likewise.
    Score,
    /// True or false.
    Boolean,
    /// How many.
    Count,
    /// How long.
    DurationSeconds,
}

impl Metric {
    /// Whether its values have no upper end, so that only an objective makes a score of one.
    pub fn is_unbounded(self) -> bool {
        matches!(self, Self::Count | Self::DurationSeconds)
    }
}

/// How many samples become the one value that an objective is about (ASA §3.4).
#[derive(Copy, Clone, Debug, PartialEq)]
pub enum Guarantee {
    /// `pass@5`: the chance, in percent, that one of so many attempts succeeds.
    PassAt(u32),
    /// `p90`: the least sample that this percentage of them do not exceed.
    Percentile(f64),
}

impl FromStr for Guarantee {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let word = json::keyword(text);
        let attempts = || word.strip_prefix("pass@")?.parse().ok().filter(|k| (1..=MAX_ATTEMPTS).contains(k));
        let rank = || word.strip_prefix('p')?.parse().ok().filter(|rank| (1.0..=100.0).contains(rank));
        let guarantee = attempts().map(Self::PassAt).or_else(|| rank().map(Self::Percentile));
        guarantee.ok_or_else(|| format!("write pass@1 to pass@{MAX_ATTEMPTS}, or p1 to p100"))
    }
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PassAt(attempts) => write!(f, "pass@{attempts}"),
            Self::Percentile(rank) => write!(f, "p{rank}"),
        }
    }
}

impl Serialize for Guarantee {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One item of `dimensions`.
#[derive(Clone, Debug, Serialize)]
pub struct Dimension {
    /// As the document spells it.
    pub name: String,
    /// In parts of [`Rubric::WHOLE`].
    #[serde(serialize_with = "fraction")]
    pub weight: u32,
    /// What kind of value it has.
    pub metric: Metric,
    /// What it means, for a judge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// What its value should be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slo: Option<Objective>,
    /// How it is measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<Check>,
    /// Set if its value is a statistic of samples.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guarantee: Option<Guarantee>,
    /// A second measure, which shows whether the first was gamed (ASA §12.3).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadow_metric: Option<String>,
    /// What that should be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadow_slo: Option<Objective>,
    /// How that is measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadow_check: Option<Check>,
}

fn fraction<S: Serializer>(parts: &u32, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.serialize_f64(f64::from(*parts) / f64::from(Rubric::WHOLE))
}

impl Dimension {
    /// One that has nothing but an objective.
    pub(crate) fn plain(name: &str, weight: u32, slo: Option<Objective>) -> Self {
        Self {
            name: name.into(),
            weight,
            metric: if slo.is_some_and(|it| it.is_boolean()) { Metric::Boolean } else { Metric::Percentage },
            description: None,
            slo,
            check: None,
            guarantee: None,
            shadow_metric: None,
            shadow_slo: None,
            shadow_check: None,
        }
    }

    pub(super) fn read(place: &Place, weight: u32) -> Result<Self> {
        let plain =
            Self::plain(&place.at("name").name()?, weight, place.at("slo").optional(Objective::read)?);
        let check = place.at("check").optional(Check::read)?;
        let is_count = check.as_ref().is_some_and(Check::gives_only_number);
        let guarantee = |place: &Place| place.get::<String>()?.parse().map_err(|cause| place.error(cause));
        let dimension = Self {
            metric: place.at("metric").word()?.unwrap_or(if is_count { Metric::Count } else { plain.metric }),
            description: place.at("description").get()?,
            check,
            guarantee: place.at("guarantee").optional(guarantee)?,
            shadow_metric: place.at("shadow_metric").optional(Place::name)?,
            shadow_slo: place.at("shadow_slo").optional(Objective::read)?,
            shadow_check: place.at("shadow_check").optional(Check::read)?,
            ..plain
        };
        match dimension.flaw() {
            Some((field, cause)) => Err(place.at(field).error(cause)),
            None => Ok(dimension),
        }
    }

    /// The first field that contradicts another, and how.
    fn flaw(&self) -> Option<(&'static str, &'static str)> {
        let (is_boolean, is_unbounded) = (self.metric == Metric::Boolean, self.metric.is_unbounded());
        let ends = self.slo.and_then(|it| it.ends());
        let check = |holds: fn(&Check) -> bool| self.check.as_ref().is_some_and(holds);
        let is_pass_rate = matches!(self.guarantee, Some(Guarantee::PassAt(_)));
        let flaws = [
            (is_boolean && ends.is_some(), "slo.value", "a boolean's objective is true or false"),
            (!is_boolean && self.slo.is_some() && ends.is_none(), "slo.value", "this metric needs a number"),
            (ends.is_some_and(|it| it.0 < 0.0), "slo.value", "it cannot be negative"),
            (!is_unbounded && ends.is_some_and(|it| it.1 > 100.0), "slo.value", "scores end at 100"),
            (is_unbounded && self.slo.is_none(), "slo", "a count or a duration needs one, to be scored"),
            (is_unbounded && check(|it| !it.gives_number()), "metric", "its check gives no count"),
            (
                !is_unbounded && check(Check::gives_only_number),
                "check",
                "give it a min or max, or use the metric count",
            ),
            (is_boolean && self.guarantee.is_some(), "guarantee", "a boolean cannot have one"),
            (is_unbounded && is_pass_rate, "metric", "pass@k is a percentage"),
            (
                self.guarantee.is_some() && check(|it| !matches!(it, Check::Checker { .. })),
                "check",
                "only a checker gives the samples that a guarantee needs",
            ),
            (
                self.shadow_metric.is_none() && (self.shadow_slo.is_some() || self.shadow_check.is_some()),
                "shadow_metric",
                "it is missing",
            ),
        ];
        flaws.into_iter().find(|flaw| flaw.0).map(|(_, field, cause)| (field, cause))
    }
}

/// The weights in parts of [`Rubric::WHOLE`]. Their sum tells fractions from percentages.
pub(super) fn weights(list: &Place, dimensions: &[Place]) -> Result<Vec<u32>> {
    let read = |dimension: &Place| {
        let place = dimension.at("weight");
        match json::text_of(place.value().ok_or_else(|| place.error("it is missing"))?).parse() {
            Ok(Quantity::Number(weight)) if (0.0..=100.0).contains(&weight) => Ok(weight),
            _ => Err(place.error("write a fraction such as 0.25, or a percentage such as 25")),
        }
    };
    let weights = dimensions.iter().map(read).collect::<Result<Vec<_>>>()?;
    let sum: f64 = weights.iter().sum();
    let scale = f64::from(Rubric::WHOLE) / if sum > 10.0 { 100.0 } else { 1.0 };
    let parts: Vec<_> = weights.iter().map(|weight| (weight * scale).round() as u32).collect();
    let weights = assize_primitives::BoundedVec::truncate_from(parts.clone());
    if (Rubric { weights, method: Default::default(), pass_mark: Default::default() }).is_valid() {
        return Ok(parts);
    }
    Err(list.error(format!("the weights sum to {}, not to 1 or 100", (sum * 1e6).round() / 1e6)))
}
