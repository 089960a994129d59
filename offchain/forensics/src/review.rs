//! A person's conclusions on a finding (AJP §5.2, phase 4b), and how often the machine agreed (AJP §5.5).

use crate::{Error, summary};
use assize_primitives::Hash;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const VERSION: u8 = 1;

/// What a reviewer concludes, as they would say it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    /// What happened, and why.
    pub description: String,
    /// What set it off. `None` if no agent in the logs did.
    pub proximate_cause: Option<Cause>,
    /// How sure they are of that, in percent.
    pub confidence: u8,
    /// What made it possible or worse.
    pub contributing_causes: Vec<Contribution>,
    /// The conditions behind it.
    pub root_causes: Vec<RootCause>,
    /// Whether it would have happened without the proximate cause.
    pub counterfactual: Option<String>,
    /// Each agent's share of fault, in percent. What is left of 100 is nobody's.
    pub fault: Vec<(String, u8)>,
    /// Why an agent bears its share. For any other, that follows from the causes.
    pub bases: Vec<(String, FaultBasis)>,
    /// What nobody answers for.
    pub no_fault_factors: Vec<String>,
}

/// An agent of the finding's timeline, and perhaps one of its steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    /// As the finding names it.
    pub agent: String,
    /// As the finding numbers it.
    pub step: Option<u32>,
}

/// Something that made an incident possible or worse.
#[derive(Clone, Debug, PartialEq)]
pub struct Contribution {
    /// Whose doing it was.
    pub cause: Cause,
    /// In words.
    pub description: String,
    /// In percent. Those with none share equally what the others leave of 100.
    pub weight: Option<u8>,
}

/// The grounds for a share of fault in AJP §5.3.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the protocol defines them by name alone")]
pub enum FaultBasis {
    ProximateCause,
    ContributingCause,
    Negligence,
    StrictLiability,
}

/// A condition behind an incident.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RootCause {
    /// Of what kind.
    pub category: RootCauseCategory,
    /// In words.
    pub description: String,
    /// What shows it, by the ids in the finding's timeline.
    #[serde(default)]
    pub evidence_ids: Vec<String>,
}

/// The kinds of root cause in AJP §5.3.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the protocol defines them by name alone")]
pub enum RootCauseCategory {
    Design,
    Configuration,
    Training,
    Environment,
    Interaction,
    External,
}

/// The reviewer's `causal_analysis` and `attribution`, which replace the finding's drafts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    version: u8,
    /// The finding that was reviewed.
    #[serde(serialize_with = "crate::disclosure::bare_hex")]
    pub finding_hash: Hash,
    causal_analysis: CausalAnalysis,
    attribution: Attribution,
    /// Whether the finding's first suspect is the agent of the proximate cause, or there is neither.
    pub agrees_with_machine: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct CausalAnalysis {
    reviewer: String,
    reviewer_id: String,
    proximate_cause: Conclusion,
    contributing_causes: Vec<Conclusion>,
    root_causes: Vec<RootCause>,
    counterfactual: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Conclusion {
    description: String,
    agent_id: Option<String>,
    evidence_ids: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Attribution {
    fault_allocation: Vec<Share>,
    no_fault_factors: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Share {
    agent_id: String,
    fault_percentage: u8,
    basis: FaultBasis,
    evidence_summary: String,
}

/// What a review needs of a finding.
#[derive(Deserialize)]
struct Reviewed {
    timeline: Vec<Entry>,
    suspects: Vec<crate::Suspect>,
}

#[derive(Deserialize)]
struct Entry {
    agent_id: String,
    step: u32,
    evidence_ids: Vec<String>,
}

impl Reviewed {
    /// The ids of the cause's records: none if it names no step.
    fn evidence_of(&self, Cause { agent, step }: &Cause) -> Result<Vec<String>, Error> {
        let mut own = self.timeline.iter().filter(|entry| entry.agent_id == *agent).peekable();
        own.peek().ok_or_else(|| Error::Invalid(format!("the finding's timeline has no agent {agent:?}")))?;
        let ids: Vec<_> =
            own.filter(|entry| Some(entry.step) == *step).flat_map(|it| it.evidence_ids.clone()).collect();
        match step.filter(|_| ids.is_empty()) {
            Some(step) => {
                Err(Error::Invalid(format!("step {step} in the finding's timeline is not {agent:?}'s")))
            }
            None => Ok(ids),
        }
    }
}

impl Analysis {
    fn check(&self, finding: &Reviewed) -> Result<(), Error> {
        let fault: u32 = self.fault.iter().map(|(_, share)| u32::from(*share)).sum();
        let is_known = |id: &String| finding.timeline.iter().any(|entry| entry.evidence_ids.contains(id));
        let has_share = |agent: &String| self.fault.iter().any(|(it, share)| it == agent && *share > 0);
        let cause = if self.confidence > 100 || fault > 100 {
            "confidence, and the shares of fault together, are at most 100".into()
        } else if self.stated_weight() > 100 {
            "the weights of the contributing causes together are at most 100".into()
        } else if let Some(id) =
            self.root_causes.iter().flat_map(|it| &it.evidence_ids).find(|id| !is_known(id))
        {
            format!("the finding's timeline has no evidence {id:?}")
        } else if let Some((agent, _)) = self.bases.iter().find(|(agent, _)| !has_share(agent)) {
            format!("{agent:?} has a basis of fault, but no share of it")
        } else {
            return Ok(());
        };
        Err(Error::Invalid(cause))
    }

    fn stated_weight(&self) -> usize {
        self.contributing_causes.iter().filter_map(|it| it.weight).map(usize::from).sum()
    }
}

impl Review {
    /// Checks an analysis against the finding that it is about, and writes it in the protocol's shape.
    pub fn new(finding: &[u8], reviewer: &str, analysis: Analysis) -> Result<Self, Error> {
        let (finding, hash) = summary::read_checked::<Reviewed>(finding)?;
        analysis.check(&finding)?;
        let thousandths_left = 1000 - 10 * analysis.stated_weight();
        let Analysis { description, proximate_cause, confidence, contributing_causes, .. } = analysis;
        let cause = |cause: Option<&Cause>, description: &str, confidence, weight| {
            let evidence_ids = cause.map(|it| finding.evidence_of(it)).transpose()?.unwrap_or_default();
            let (description, agent_id) = (description.into(), cause.map(|it| it.agent.clone()));
            Ok::<_, Error>(Conclusion { description, agent_id, evidence_ids, confidence, weight })
        };
        let unweighted = contributing_causes.iter().filter(|it| it.weight.is_none()).count();
        let contributing = contributing_causes.iter().map(|it| {
            let thousandths =
                it.weight.map_or(thousandths_left / unweighted.max(1), |it| 10 * usize::from(it));
            cause(Some(&it.cause), &it.description, None, Some(thousandths as f64 / 1000.0))
        });
        let contributing = contributing.collect::<Result<Vec<_>, _>>()?;
        let proximate =
            cause(proximate_cause.as_ref(), &description, Some(f64::from(confidence) / 100.0), None)?;

        let greatest = analysis.fault.iter().map(|(_, share)| *share).max();
        let share = |(agent_id, fault_percentage): (String, u8)| {
            let is_its = |cause: &&Conclusion| cause.agent_id.as_ref() == Some(&agent_id);
            // A party answers for the agents in its logs, whatever they are called there.
            let is_proximate =
                is_its(&&proximate) || proximate.agent_id.is_some() && Some(fault_percentage) == greatest;
            let (basis, cause) = match contributing.iter().find(is_its) {
                Some(cause) if !is_its(&&proximate) => (FaultBasis::ContributingCause, cause),
                _ if is_proximate => (FaultBasis::ProximateCause, &proximate),
                _ => (FaultBasis::Negligence, &proximate),
            };
            let stated = analysis.bases.iter().rfind(|(agent, _)| *agent == agent_id);
            let basis = stated.map_or(basis, |(_, basis)| *basis);
            Share { evidence_summary: cause.description.clone(), agent_id, fault_percentage, basis }
        };
        let fault_allocation =
            analysis.fault.into_iter().filter(|(_, share)| *share > 0).map(share).collect();
        Ok(Self {
            version: VERSION,
            finding_hash: hash.into(),
            agrees_with_machine: finding.suspects.first().map(|it| &it.agent_id)
                == proximate.agent_id.as_ref(),
            attribution: Attribution { fault_allocation, no_fault_factors: analysis.no_fault_factors },
            causal_analysis: CausalAnalysis {
                reviewer: "human".into(),
                reviewer_id: reviewer.into(),
                proximate_cause: proximate,
                contributing_causes: contributing,
                root_causes: analysis.root_causes,
                counterfactual: analysis.counterfactual,
            },
        })
    }

    /// Who it says made it.
    pub fn reviewer_id(&self) -> &str {
        &self.causal_analysis.reviewer_id
    }

    /// Counts each finding once. The machine was right on one only if all who reviewed it agree.
    pub fn concordance<'a>(reviews: impl IntoIterator<Item = &'a Self>) -> assize_primitives::Concordance {
        let mut findings = BTreeMap::new();
        for review in reviews {
            *findings.entry(review.finding_hash).or_insert(true) &= review.agrees_with_machine;
        }
        findings.into_values().fold(Default::default(), assize_primitives::Concordance::with)
    }
}
