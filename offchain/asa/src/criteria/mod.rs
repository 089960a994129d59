//! What good work is: dimensions, objectives and gates (ASA §4.1, §6.4).

mod check;
mod dimension;
mod format;
mod gate;
mod objective;

pub use check::{Against, Check, Unit};
pub use dimension::{Dimension, Guarantee, Metric};
pub use format::Format;
pub use gate::{Gate, Threshold};
pub use objective::{Objective, Operator, Quantity, Target};

use crate::{
    Error, Result,
    json::{self, Points},
};
use assize_primitives::{BoundedVec, MAX_DIMENSIONS, Method, Rubric, Score};
use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned, de::Error as _};
use serde_json::Value;

/// The pass mark of criteria that give none.
pub const DEFAULT_THRESHOLD: Score = Score::points(75);
/// The most gates that criteria can have.
pub const MAX_GATES: usize = 32;
/// What a gate calls the composite score.
pub const COMPOSITE: &str = "composite";
const MAX_NAME_BYTES: usize = 100;

/// The protocol's text and its templates name these dimensions differently.
const ALIASES: [(&str, &str); 5] = [
    ("sources", "source_quality"),
    ("writing", "writing_quality"),
    ("cultural_appropriateness", "cultural_fit"),
    ("insight_quality", "depth"),
    ("visualization", "clarity"),
];

/// Which kinds of check apply (ASA §5.3).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Depth {
    /// Checks and checkers. No model sees the deliverable.
    Structural,
    /// A judge scores whatever has no check of its own.
    Semantic,
    /// Both, and the deliverable's format is examined as well.
    Composite,
}

impl<'de> Deserialize<'de> for Depth {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match json::keyword(&String::deserialize(deserializer)?).as_str() {
            "structural" => Ok(Self::Structural),
            "semantic" => Ok(Self::Semantic),
            "composite" => Ok(Self::Composite),
            other => Err(D::Error::unknown_variant(other, &["structural", "semantic", "composite"])),
        }
    }
}

/// Whether objectives hold for one deliverable, or over samples (ASA §3.4).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GuaranteeType {
    /// Each dimension has one value.
    Deterministic,
    /// A dimension can have a [`Guarantee`].
    Probabilistic,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum GateLogic {
    AllMustPass,
}

/// A valid `quality_criteria` object.
#[derive(Clone, Debug, Serialize)]
pub struct Criteria {
    /// What is scored, in the order of a scorecard.
    pub dimensions: Vec<Dimension>,
    /// The composite at which the work passes.
    #[serde(rename = "composite_threshold", with = "json::points")]
    pub threshold: Score,
    /// How the scores are combined.
    #[serde(rename = "composite_method")]
    pub method: Method,
    /// What kind of promise the objectives are.
    pub guarantee_type: GuaranteeType,
    /// What must hold whatever the scores.
    #[serde(rename = "quality_gates", skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<Gate>,
}

impl Criteria {
    /// Reads the criteria at `path`, which is empty if they are the whole document.
    pub fn read(document: &Value, path: &str) -> Result<Self> {
        let place = Place { document, path: path.into() };
        let list = place.at("dimensions");
        let items = list.items(MAX_DIMENSIONS as usize)?;
        if items.is_empty() {
            return Err(list.error("list at least one"));
        }
        let weights = dimension::weights(&list, &items)?;
        let dimensions = items.iter().zip(weights).map(|(item, weight)| Dimension::read(item, weight));
        let dimensions = dimensions.collect::<Result<Vec<_>>>()?;
        check_names(&items, &dimensions)?;

        let is_sampled = dimensions.iter().any(|it| it.guarantee.is_some());
        let guarantee_type = match (place.at("guarantee_type").word()?, is_sampled) {
            (Some(GuaranteeType::Deterministic), true) => {
                let cause = "a dimension has a guarantee over samples, so write probabilistic";
                return Err(place.at("guarantee_type").error(cause));
            }
            (Some(stated), _) => stated,
            (None, true) => GuaranteeType::Probabilistic,
            (None, false) => GuaranteeType::Deterministic,
        };
        place.at("gate_logic").word::<GateLogic>()?;
        let threshold = place.at("composite_threshold").get::<Option<Points>>()?;
        let mut criteria = Self {
            dimensions,
            threshold: threshold.map_or(DEFAULT_THRESHOLD, |it| it.0),
            method: place.at("composite_method").word()?.unwrap_or_default(),
            guarantee_type,
            gates: Vec::new(),
        };
        for item in place.at("quality_gates").items(MAX_GATES)? {
            criteria.gates.push(Gate::read(&item, &criteria)?);
        }
        Ok(criteria)
    }

    /// The numbers that the chain holds.
    pub fn rubric(&self) -> Rubric {
        let weights = BoundedVec::truncate_from(self.dimensions.iter().map(|it| it.weight).collect());
        Rubric { weights, method: self.method, pass_mark: self.threshold }
    }

    /// Where the dimension of that name is.
    pub fn position(&self, name: &str) -> Option<usize> {
        find(self.dimensions.iter().map(|it| it.name.as_str()), name)
    }

    /// The names of the dimensions, then those of their shadow metrics.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        let shadows = self.dimensions.iter().filter_map(|it| it.shadow_metric.as_deref());
        self.dimensions.iter().map(|it| it.name.as_str()).chain(shadows)
    }
}

/// Where `wanted` is among `names`, in any letter case. Failing that, where its alias is.
pub fn find<'a>(names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Option<usize> {
    let position = |wanted: &str| names.clone().position(|name| json::keyword(name) == wanted);
    let wanted = json::keyword(wanted);
    let mut pairs = ALIASES.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
    position(&wanted).or_else(|| position(pairs.find(|pair| pair.0 == wanted)?.1))
}

/// Two dimensions can share a shadow metric. No other name can stand for two things.
fn check_names(items: &[Place], dimensions: &[Dimension]) -> Result<()> {
    let mut taken = vec![COMPOSITE.to_owned()];
    for (item, dimension) in items.iter().zip(dimensions) {
        let name = json::keyword(&dimension.name);
        if taken.contains(&name) {
            return Err(item.at("name").error(format!("the name {:?} is taken", dimension.name)));
        }
        taken.push(name);
    }
    for (item, dimension) in items.iter().zip(dimensions) {
        if let Some(name) = dimension.shadow_metric.as_ref().filter(|it| taken.contains(&json::keyword(it))) {
            return Err(item.at("shadow_metric").error(format!("the name {name:?} is taken")));
        }
    }
    Ok(())
}

/// A path into a document, so that each error can name its field.
#[derive(Clone)]
struct Place<'a> {
    document: &'a Value,
    path: String,
}

impl Place<'_> {
    fn at(&self, field: &str) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { document: self.document, path: format!("{}{dot}{field}", self.path) }
    }

    fn value(&self) -> Option<&Value> {
        json::get(self.document, &self.path).filter(|it| !it.is_null())
    }

    fn error(&self, cause: impl ToString) -> Error {
        Error::at(&self.path, cause)
    }

    fn get<T: DeserializeOwned>(&self) -> Result<T> {
        json::field(self.document, &self.path)
    }

    fn optional<T>(&self, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        self.value().map(|_| read(self)).transpose()
    }

    fn word<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        self.value().map(|value| json::word(value).map_err(|cause| self.error(cause))).transpose()
    }

    fn name(&self) -> Result<String> {
        let name = self.get::<String>()?.trim().to_owned();
        let is_plain = (1..=MAX_NAME_BYTES).contains(&name.len()) && !name.contains(char::is_control);
        is_plain
            .then_some(name)
            .ok_or_else(|| self.error(format!("write 1 to {MAX_NAME_BYTES} bytes on one line")))
    }

    fn items(&self, most: usize) -> Result<Vec<Self>> {
        let count = self.value().map_or(Some(0), |it| it.as_array().map(Vec::len));
        let count = count.ok_or_else(|| self.error("it must be a list"))?;
        if count > most {
            return Err(self.error(format!("there can be at most {most}")));
        }
        Ok((0..count)
            .map(|at| Self { document: self.document, path: format!("{}[{at}]", self.path) })
            .collect())
    }
}

#[cfg(test)]
mod tests;
