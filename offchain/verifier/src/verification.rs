//! The result of a verification (ASA §5.2).

use crate::{ClaimCheck, deliverable::sha256};
use assize_asa::{
    Depth, Identity,
    criteria::{Guarantee, Operator, Quantity, Target},
    json::points,
};
use assize_primitives::{Assessment, Hash, Method, Score, Scorecard};
use jiff::Timestamp;
use serde::Serialize;

/// What an evaluator found. It serializes as the protocol's result.
#[derive(Clone, Debug, Serialize)]
pub struct Verification {
    /// The request's, or else derived from the agreement, the deliverable, the evaluator and the time.
    pub verification_id: String,
    /// The agreement, if there is one.
    pub agreement_id: Option<String>,
    /// When it was issued.
    pub timestamp: Timestamp,
    /// By whom.
    pub evaluator: Evaluator,
    /// In the order of the criteria.
    pub dimensions: Vec<DimensionResult>,
    /// Likewise.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub quality_gates: Vec<GateResult>,
    /// The scores as one.
    pub composite: Composite,
    /// What follows.
    pub determination: Determination,
    /// What ties it to the deliverable.
    pub evidence_trail: Trail,
}

/// Who measured.
#[derive(Clone, Debug, Serialize)]
pub struct Evaluator {
    /// Its name, if the request has one.
    pub identity: Option<Identity>,
    /// `deterministic`, `agent_as_judge`, `manual`, or `hybrid` for a mix.
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// The judge's model, if one was asked.
    pub model: Option<String>,
    /// The operator's rubric, if the judge had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rubric_id: Option<String>,
    /// The SHA-256 of that rubric's text, which tells its versions apart (ASA §12.3).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rubric_hash: Option<String>,
}

/// Where a value came from.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// A built-in check.
    Check,
    /// An operator's program, or its report.
    Checker,
    /// The model.
    Judge,
    /// The evaluator gave it by hand.
    Evaluator,
}

/// How a value stands to its objective.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    /// `None` if it was not measured, or the deliverable lacks it.
    pub value: Option<Quantity>,
    /// The objective's comparison, if there is an objective.
    pub slo_operator: Option<Operator>,
    /// Its target.
    pub slo_target: Option<Target>,
    /// `None` with no objective, or for a shadow metric that was not measured.
    pub slo_met: Option<bool>,
}

/// One dimension's result.
#[derive(Clone, Debug, Serialize)]
pub struct DimensionResult {
    /// As the criteria spell it.
    pub name: String,
    /// What counts towards the composite.
    #[serde(with = "points")]
    pub score: Score,
    /// What was measured.
    #[serde(flatten)]
    pub standing: Standing,
    /// The statistic that the value is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guarantee: Option<Guarantee>,
    /// By what.
    pub measured_by: Source,
    /// Why it has that value.
    pub evidence: String,
    /// Its second measure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadow_metric: Option<ShadowResult>,
}

/// One shadow metric's result. It never changes a score.
#[derive(Clone, Debug, Serialize)]
pub struct ShadowResult {
    /// As the criteria spell it.
    pub name: String,
    /// What was measured.
    #[serde(flatten)]
    pub standing: Standing,
    /// Why it has that value, or none.
    pub evidence: String,
}

/// One gate's result.
#[derive(Clone, Debug, Serialize)]
pub struct GateResult {
    /// As the criteria spell it.
    pub condition: String,
    /// Whether it holds.
    pub passed: bool,
    /// Why.
    pub evidence: String,
}

/// The scores as one.
#[derive(Clone, Debug, Serialize)]
pub struct Composite {
    /// As the chain computes it.
    #[serde(with = "points")]
    pub score: Score,
    /// How.
    pub method: Method,
    /// The pass mark.
    #[serde(with = "points")]
    pub threshold: Score,
    /// Whether the score reaches it.
    pub passed: bool,
}

/// Whether the work reaches the pass mark with every gate holding.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    /// It does.
    Pass,
    /// It does not.
    Fail,
}

/// What follows from the scores.
#[derive(Clone, Debug, Serialize)]
pub struct Determination {
    /// It is reported beside the payout, and does not set it.
    pub result: Verdict,
    /// The provider's share.
    #[serde(with = "points")]
    pub payment_release_percent: Score,
    /// What the judge says of its own scores, if it says. With no judge it is 1.
    pub confidence: Option<f64>,
    /// The same in words.
    pub notes: String,
}

/// What ties a result to its deliverable.
#[derive(Clone, Debug, Serialize)]
pub struct Trail {
    /// `sha256:` and hex digits.
    pub deliverable_hash: String,
    /// Likewise; see [`Verification::hash`].
    pub evaluation_hash: String,
    /// The working time.
    pub evaluation_duration_ms: u64,
    /// `None` if the judge's prices or usage are not known.
    pub evaluation_cost_usd: Option<f64>,
    /// The depth that was asked for.
    pub depth: Depth,
    /// The claims that the judge compared with other texts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub claim_checks: Vec<ClaimCheck>,
    /// What was noticed outside the criteria. It changes no score (ASA §12.3).
    pub remarks: Vec<String>,
}

impl Verification {
    /// One score for each dimension.
    pub fn scores(&self) -> Scorecard {
        Scorecard::truncate_from(self.dimensions.iter().map(|it| it.score).collect())
    }

    /// Whether every gate holds.
    pub fn passes_gates(&self) -> bool {
        self.quality_gates.iter().all(|gate| gate.passed)
    }

    /// Whether no objective is missed, shadow objectives included.
    pub fn meets_objectives(&self) -> bool {
        missed(&self.dimensions).is_empty()
    }

    /// The SHA-256 of its RFC 8785 form, less `evidence_trail.evaluation_hash`.
    pub fn hash(&self) -> Hash {
        let mut json = serde_json::json!(self);
        if let Some(trail) = json["evidence_trail"].as_object_mut() {
            trail.remove("evaluation_hash");
        }
        sha256(&serde_json_canonicalizer::to_vec(&json).expect("every number in it is finite"))
    }

    /// What its evaluator tells the chain.
    pub fn assessment(&self) -> Assessment {
        Assessment {
            scores: self.scores(),
            passes_gates: self.passes_gates(),
            meets_objectives: self.meets_objectives(),
            result: self.hash(),
        }
    }
}

/// The dimensions and shadow metrics that miss their objectives.
pub(crate) fn missed(dimensions: &[DimensionResult]) -> Vec<&str> {
    let shadows =
        dimensions.iter().filter_map(|it| it.shadow_metric.as_ref()).map(|it| (&it.name, &it.standing));
    let all = dimensions.iter().map(|it| (&it.name, &it.standing)).chain(shadows);
    all.filter(|it| it.1.slo_met == Some(false)).map(|it| it.0.as_str()).collect()
}
