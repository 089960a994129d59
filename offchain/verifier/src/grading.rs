//! From measurements to a result. The composite and the payout come from the chain's own arithmetic.

use crate::{
    Error, Request, Result,
    deliverable::{sha256, spell},
    measure::{Measurement, Measurements},
    plan::shadow_of,
    verification::*,
};
use assize_asa::{
    criteria::{Against, Dimension, Gate, Objective, Operator, Quantity, Threshold},
    json::keyword,
};
use assize_primitives::{Grade, Hash, Score};
use jiff::Timestamp;
use std::time::Duration;

pub(crate) fn conclude(
    request: &Request,
    hash: Hash,
    found: Measurements,
    took: Duration,
) -> Result<Verification> {
    let rubric = request.criteria.rubric();
    let dimensions: Vec<_> = request.criteria.dimensions.iter().map(|it| dimension(it, &found)).collect();
    let scores: Vec<_> = dimensions.iter().map(|it| it.score).collect();
    let score =
        rubric.composite(&scores).ok_or_else(|| Error::Input("the weights do not sum to 1".into()))?;
    let gates: Vec<_> = request.criteria.gates.iter().map(|it| gate(it, score, &found)).collect();
    let grade = Grade {
        score,
        passes_gates: gates.iter().all(|it| it.passed),
        meets_objectives: missed(&dimensions).is_empty(),
    };

    let timestamp = request.timestamp.unwrap_or_else(Timestamp::now);
    let derived_id = || {
        let seed = serde_json::json!([request.agreement_id, spell(hash), request.evaluator, timestamp]);
        format!("ver-{}", const_hex::encode(&sha256(seed.to_string().as_bytes())[..12]))
    };
    let opinion = found.opinion.as_ref();
    let mut verification = Verification {
        verification_id: request.verification_id.clone().unwrap_or_else(derived_id),
        agreement_id: request.agreement_id.clone(),
        timestamp,
        evaluator: Evaluator {
            identity: request.evaluator.clone(),
            kind: evaluator_kind(&dimensions),
            model: opinion.map(|it| it.model.clone()),
            rubric_id: opinion.and_then(|it| it.rubric_id.clone()),
            rubric_hash: opinion.and_then(|it| it.rubric_hash.clone()),
        },
        composite: Composite {
            score,
            method: rubric.method,
            threshold: rubric.pass_mark,
            passed: Grade { passes_gates: true, ..grade }.passes(&rubric),
        },
        determination: Determination {
            result: if grade.passes(&rubric) { Verdict::Pass } else { Verdict::Fail },
            payment_release_percent: grade.percent(&request.release),
            confidence: opinion.map_or(Some(1.0), |it| it.confidence),
            notes: String::new(),
        },
        evidence_trail: Trail {
            deliverable_hash: spell(hash),
            evaluation_hash: String::new(),
            evaluation_duration_ms: took.as_millis() as u64,
            evaluation_cost_usd: opinion.map_or(Some(0.0), |it| it.cost_usd),
            depth: request.depth,
            claim_checks: opinion.map(|it| it.claim_checks.clone()).unwrap_or_default(),
            remarks: found.remarks,
        },
        dimensions,
        quality_gates: gates,
    };
    let unmet = unmet_wishes(request, &verification);
    verification.evidence_trail.remarks.extend(unmet);
    verification.determination.notes = notes(&verification, request);
    verification.evidence_trail.evaluation_hash = spell(verification.hash());
    Ok(verification)
}

fn dimension(dimension: &Dimension, found: &Measurements) -> DimensionResult {
    let measured = &found.values[&keyword(&dimension.name)];
    let shadow = shadow_of(dimension).map(|name| {
        let measured = found.values.get(&keyword(name));
        ShadowResult {
            name: name.into(),
            standing: standing(measured, dimension.shadow_slo),
            evidence: measured.map_or("Nothing configured measures it.", |it| &it.evidence).into(),
        }
    });
    DimensionResult {
        name: dimension.name.clone(),
        score: measured.value.map_or(Score(0), |value| score(dimension, value)),
        standing: standing(Some(measured), dimension.slo),
        guarantee: dimension.guarantee,
        measured_by: measured.source,
        evidence: measured.evidence.clone(),
        shadow_metric: shadow,
    }
}

fn standing(measured: Option<&Measurement>, slo: Option<Objective>) -> Standing {
    Standing {
        value: measured.and_then(|it| it.value),
        slo_operator: slo.map(|it| it.operator),
        slo_target: slo.map(|it| it.value),
        slo_met: measured.zip(slo).map(|(measured, slo)| measured.value.is_some_and(|it| slo.is_met(it))),
    }
}

fn score(dimension: &Dimension, value: Quantity) -> Score {
    // The nudge keeps 0.29 × 100 from falling to 28. Nothing else is rounded up.
    let points = |points: f64| Score((points * 100.0 + 1e-9) as u16);
    let all_if = |holds| if holds { Score::FULL } else { Score(0) };
    match (value, dimension.slo) {
        (Quantity::Flag(holds), slo) => all_if(slo.map_or(holds, |it| it.is_met(value))),
        (Quantity::Number(number), Some(slo)) if dimension.metric.is_unbounded() => match slo.ends() {
            Some((low, high)) if !slo.is_met(value) && slo.operator != Operator::Neq => {
                let nearness = if number < low { number / low } else { high / number.max(f64::MIN_POSITIVE) };
                points(100.0 * nearness).min(Score(Score::FULL.0 - 1))
            }
            _ => all_if(slo.is_met(value)),
        },
        (Quantity::Number(percent), Some(slo)) if slo.is_ceiling() => points(100.0 - percent),
        (Quantity::Number(percent), _) => points(percent),
    }
}

fn gate(gate: &Gate, composite: Score, found: &Measurements) -> GateResult {
    let (passed, evidence) = match &gate.threshold {
        None => {
            let measured = &found.values[&keyword(&gate.condition)];
            (measured.value == Some(Quantity::Flag(true)), measured.evidence.clone())
        }
        Some(Threshold { subject, objective }) => {
            let composite = Some(Quantity::Number(f64::from(composite.0) / 100.0));
            match subject.as_ref().map_or(composite, |name| found.values[&keyword(name)].value) {
                Some(value) => (objective.is_met(value), format!("It is {value}, and must be {objective}.")),
                None => (false, "The deliverable has no such value.".into()),
            }
        }
    };
    GateResult { condition: gate.condition.clone(), passed, evidence }
}

fn evaluator_kind(dimensions: &[DimensionResult]) -> &'static str {
    let kind = |dimension: &DimensionResult| match dimension.measured_by {
        Source::Check | Source::Checker => "deterministic",
        Source::Judge => "agent_as_judge",
        Source::Evaluator => "manual",
    };
    dimensions
        .iter()
        .map(kind)
        .reduce(|one, next| if one == next { one } else { "hybrid" })
        .unwrap_or("hybrid")
}

/// What was asked of the evaluator, and not done.
fn unmet_wishes(
    request: &Request,
    Verification { evaluator, evidence_trail, .. }: &Verification,
) -> Vec<String> {
    // A judge is still the judge where a check measures some of the dimensions.
    let is_as_asked =
        request.wants(evaluator.kind) || (request.wants("agent_as_judge") && evaluator.model.is_some());
    let other_type = request.evaluator_type.as_ref().filter(|_| !is_as_asked).map(|asked| {
        format!("An evaluator of type {asked:?} was asked for, and this one's is {:?}.", evaluator.kind)
    });
    let spot_check = evidence_trail.claim_checks.iter().find(|it| it.against == Against::Sources);
    let shortfall = match spot_check.map(|it| it.claims.len() as u64) {
        Some(checked) if checked >= request.spot_checks => None,
        Some(checked) => Some(format!("{checked} could be made")),
        None if request.spot_checks == 0 => None,
        None if request.references.of(Against::Sources).is_empty() => Some("no source was given".into()),
        None => Some("no judge could be asked".into()),
    };
    let unchecked = shortfall
        .map(|it| format!("Spot checks of {} claims were asked for, and {it}.", request.spot_checks));
    other_type.into_iter().chain(unchecked).collect()
}

fn notes(verification: &Verification, request: &Request) -> String {
    let Composite { score, threshold, passed, .. } = verification.composite;
    let relation = if passed { "reaches" } else { "is under" };
    let mut notes = format!("The composite of {score} {relation} the threshold of {threshold}.");
    let failed = verification.quality_gates.iter().filter(|it| !it.passed).map(|it| it.condition.as_str());
    for (label, names) in
        [("Failed gates", failed.collect()), ("Missed objectives", missed(&verification.dimensions))]
    {
        if !names.is_empty() {
            notes += &format!(" {label}: {}.", names.join(", "));
        }
    }
    if request.has_moving_tiers {
        notes += " The release is by the tiers as written, whose boundaries the chain may move.";
    }
    notes
}
