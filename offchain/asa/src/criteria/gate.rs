//! Conditions that reject the work if they fail, whatever its scores (ASA §6.4).

use super::{COMPOSITE, Check, Criteria, Metric, Objective, Operator, Place, Quantity, Target, find};
use crate::{Result, json};
use serde::{Deserialize, Serialize, Serializer};

#[derive(PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Boolean,
    Threshold,
}

/// One item of `quality_gates`.
#[derive(Clone, Debug, Serialize)]
pub struct Gate {
    /// Such as `all_tests_pass` or `accuracy_gte_80`.
    pub condition: String,
    /// What the condition compares, unless the gate is a boolean one.
    #[serde(rename = "type", serialize_with = "kind")]
    pub threshold: Option<Threshold>,
    /// How a boolean gate is measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<Check>,
}

/// A condition such as `accuracy_gte_80`, taken apart.
#[derive(Clone, Debug)]
pub struct Threshold {
    /// A dimension or shadow metric as the criteria spell it, or `None` for the composite.
    pub subject: Option<String>,
    /// What its value must be.
    pub objective: Objective,
}

fn kind<S: Serializer>(threshold: &Option<Threshold>, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    if threshold.is_some() { Kind::Threshold } else { Kind::Boolean }.serialize(serializer)
}

impl Gate {
    /// `criteria` has its dimensions, and the gates before this one.
    pub(super) fn read(place: &Place, criteria: &Criteria) -> Result<Self> {
        let is_bare = place.value().is_some_and(|it| it.is_string());
        let named = if is_bare { place.clone() } else { place.at("condition") };
        let condition = named.name()?;
        let kind = place.at("type").word::<Kind>()?;
        let check = place.at("check").optional(Check::read)?;
        let word = json::keyword(&condition);
        let mut taken = criteria.names().chain(criteria.gates.iter().map(|it| it.condition.as_str()));
        if taken.any(|name| json::keyword(name) == word) {
            return Err(named.error(format!("the name {condition:?} is taken")));
        }
        let threshold = match (comparison(&word), kind, &check) {
            (None, Some(Kind::Threshold), _) => {
                return Err(named.error("write a threshold as in accuracy_gte_80 or composite_gte_75"));
            }
            (_, Some(Kind::Threshold), Some(_)) => {
                return Err(place.at("check").error("only a boolean gate has one"));
            }
            (_, _, Some(check)) if check.gives_only_number() => {
                return Err(place.at("check").error("give it a min or a max"));
            }
            (Some((name, objective)), kind, None) => match subject(name, criteria) {
                Ok(subject) => Some(Threshold { subject, objective }),
                Err(_) if kind == Some(Kind::Boolean) => None,
                Err(cause) => return Err(named.error(cause)),
            },
            _ => None,
        };
        Ok(Self { condition, threshold, check })
    }
}

fn comparison(condition: &str) -> Option<(&str, Objective)> {
    let (rest, number) = condition.rsplit_once('_')?;
    let (name, operator) = rest.rsplit_once('_')?;
    let operator = json::field(&operator.into(), "").ok().filter(|&it| it != Operator::Between)?;
    let number = number.parse().ok().filter(|it| matches!(it, Quantity::Number(_)))?;
    Some((name, Objective { operator, value: Target::One(number) }))
}

fn subject(name: &str, criteria: &Criteria) -> std::result::Result<Option<String>, String> {
    if name == COMPOSITE || name == "composite_score" && criteria.position(name).is_none() {
        return Ok(None);
    }
    let at = find(criteria.names(), name);
    let at = at.ok_or_else(|| format!("{name:?} is not a dimension, a shadow metric or the composite"))?;
    if criteria.dimensions.get(at).is_some_and(|it| it.metric == Metric::Boolean) {
        return Err(format!("{name:?} is true or false, so it has no threshold"));
    }
    Ok(criteria.names().nth(at).map(String::from))
}
