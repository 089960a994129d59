//! The parts of a finding that AJP §5.3 leaves to a reviewer, drafted from the suspects.

use crate::{
    summary::SourceReport,
    suspects::{CONCLUSIVE, CONFIDENT, Suspect},
};
use serde::Serialize;

/// Names the rules and not the release, so that an upgrade alone changes no hash.
pub const ENGINE: &str = "assize-forensics/1";

#[derive(Serialize)]
pub struct CausalAnalysis<'a> {
    reviewer: &'static str,
    reviewer_id: &'static str,
    proximate_cause: Option<Cause<'a>>,
    contributing_causes: Vec<Cause<'a>>,
    /// Only a human can give these two (AJP §5.2).
    root_causes: [(); 0],
    counterfactual: (),
}

#[derive(Serialize)]
struct Cause<'a> {
    description: &'a str,
    agent_id: &'a str,
    evidence_ids: [&'a str; 1],
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
}

#[derive(Serialize)]
pub struct Attribution<'a> {
    fault_allocation: Vec<Share<'a>>,
    /// Only a human can give these (AJP §5.2).
    no_fault_factors: [(); 0],
}

#[derive(Serialize)]
struct Share<'a> {
    agent_id: &'a str,
    fault_percentage: u8,
    basis: &'static str,
    evidence_summary: &'a str,
}

#[derive(Serialize)]
pub struct Recommendation {
    #[serde(rename = "type")]
    kind: &'static str,
    target: String,
    description: String,
}

/// The suspects that count as causes: none, unless the best is a confident one.
fn causes(suspects: &[Suspect]) -> &[Suspect] {
    match suspects.first() {
        Some(best) if best.confidence >= CONFIDENT => {
            &suspects[..suspects.partition_point(|suspect| suspect.confidence >= CONCLUSIVE)]
        }
        _ => &[],
    }
}

pub fn causal_analysis(suspects: &[Suspect]) -> CausalAnalysis<'_> {
    let mut causes = causes(suspects).iter().enumerate().map(|(rank, suspect)| Cause {
        description: &suspect.reason,
        agent_id: &suspect.agent_id,
        evidence_ids: [&suspect.evidence_id],
        confidence: (rank == 0).then_some(suspect.confidence),
        weight: (rank > 0).then_some(suspect.confidence),
    });
    CausalAnalysis {
        reviewer: "automated_future",
        reviewer_id: ENGINE,
        proximate_cause: causes.next(),
        contributing_causes: causes.collect(),
        root_causes: [],
        counterfactual: (),
    }
}

/// Shares follow each agent's strongest cause and sum to 100; what rounding leaves goes to the first.
pub fn attribution(suspects: &[Suspect]) -> Attribution<'_> {
    let mut strongest: Vec<&Suspect> = Vec::new();
    for cause in causes(suspects) {
        if strongest.iter().all(|earlier| earlier.agent_id != cause.agent_id) {
            strongest.push(cause);
        }
    }
    let total: f64 = strongest.iter().map(|cause| cause.confidence).sum();
    let share = |cause: &&Suspect| (cause.confidence / total * 100.0) as u8;
    let others: u8 = strongest.iter().skip(1).map(share).sum();
    let shares = strongest.iter().enumerate().map(|(rank, cause)| Share {
        agent_id: &cause.agent_id,
        fault_percentage: if rank == 0 { 100 - others } else { share(cause) },
        basis: if rank == 0 { "proximate_cause" } else { "contributing_cause" },
        evidence_summary: &cause.reason,
    });
    Attribution { fault_allocation: shares.collect(), no_fault_factors: [] }
}

pub fn recommendations(suspects: &[Suspect], sources: &[SourceReport]) -> Vec<Recommendation> {
    let reviews =
        suspects.iter().filter(|suspect| suspect.confidence >= CONCLUSIVE).map(|suspect| Recommendation {
            kind: if suspect.confidence >= CONFIDENT { "remediation" } else { "monitoring" },
            target: suspect.agent_id.clone(),
            description: format!(
                "Review step {} of source {}: {}",
                suspect.step, suspect.source, suspect.reason
            ),
        });
    let copies = sources.iter().enumerate().filter_map(|(index, source)| {
        Some(Recommendation {
            kind: "remediation",
            target: format!("source {index}"),
            description: format!("Obtain an intact copy: {}", source.damage.as_ref()?),
        })
    });
    reviews.chain(copies).collect()
}
