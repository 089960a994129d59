//! Which decision stands, whom it is about, and on what finding. A decision itself names neither.

use super::{
    Papers,
    records::{Agent, Claim, Decision, Finding},
};
use crate::{Error, Result};
use assize_primitives::Moment;
use foldhash::HashMap;

/// A final decision, with what is known around it.
pub struct Dispute<'a> {
    pub decision: &'a Decision,
    pub claim: Option<&'a Claim>,
    pub finding: Option<(&'a str, &'a Finding)>,
    pub claimant: Option<&'a Agent>,
    pub respondent: &'a Agent,
}

/// The ways from a claim or a decision to a finding.
pub struct Links<'a> {
    papers: &'a Papers,
    by_hash: HashMap<&'a str, &'a str>,
    /// None for an item that several findings cite.
    by_evidence: HashMap<&'a str, Option<&'a str>>,
    /// Whom a decision is against, when nothing else says.
    usual_respondent: Option<&'a Agent>,
}

impl<'a> Links<'a> {
    pub fn new(papers: &'a Papers, respondent: Option<&'a Agent>) -> Self {
        let (mut by_hash, mut by_evidence) = (HashMap::default(), HashMap::default());
        for (id, finding) in &papers.findings {
            by_hash.extend(finding.hash.as_deref().map(|hash| (hash, id.as_str())));
            for item in &finding.evidence {
                let cited_by = by_evidence.entry(item.as_str()).or_insert(Some(id.as_str()));
                *cited_by = cited_by.filter(|other| other == id);
            }
        }
        let mut subjects = papers.findings.values().flat_map(|finding| &finding.subjects);
        let sole_subject = subjects.next().filter(|first| subjects.all(|other| other.id == first.id));
        Self { papers, by_hash, by_evidence, usual_respondent: respondent.or(sole_subject) }
    }

    pub fn dispute(&self, decision: &'a Decision) -> Result<Dispute<'a>> {
        let claim = self.papers.claims.get(&decision.claim);
        let id = match claim {
            Some(claim) => claim
                .finding_hash
                .as_deref()
                .and_then(|hash| self.by_hash.get(hash).copied())
                .or(claim.finding.as_deref()),
            None => decision
                .evidence
                .iter()
                .find_map(|item| *self.by_evidence.get(item.as_str())?)
                .or(self.lone_finding()),
        };
        let finding = id.and_then(|id| Some((id, self.papers.findings.get(id)?)));
        if let Some(claim) = claim {
            let hashes = finding.and_then(|(_, it)| it.hash.as_ref()).zip(claim.finding_hash.as_ref());
            if hashes.is_some_and(|(own, cited)| own != cited) {
                let cause =
                    format!("claim {:?} cites another finding_hash than its finding has", decision.claim);
                return Err(Error::at(&decision.place, cause));
            }
            let (claimant, respondent) = (Some(&claim.claimant), &claim.respondent);
            return Ok(Dispute { decision, claim: Some(claim), finding, claimant, respondent });
        }
        let subject = finding.and_then(|(_, it)| it.subjects.first().filter(|_| it.subjects.len() == 1));
        let respondent = self.usual_respondent.or(subject).ok_or_else(|| {
            let cause =
                "a decision names no party; add its claim, or say whom it is against with --respondent";
            Error::at(&decision.place, cause)
        })?;
        let claimant = finding.and_then(|(_, it)| it.reporter.as_ref()).filter(|it| it.id != respondent.id);
        Ok(Dispute { decision, claim, finding, claimant, respondent })
    }

    /// One finding and one dispute, given with nothing else, belong together.
    fn lone_finding(&self) -> Option<&'a str> {
        let is_alone = self.papers.findings.len() == 1 && self.papers.decisions.len() == 1;
        self.papers.findings.keys().next().filter(|_| is_alone).map(String::as_str)
    }
}

/// Of one claim's decisions up to a time, the last: an appeal replaces what it was against.
pub fn standing(decisions: &[Decision], until: Moment) -> Result<Option<&Decision>> {
    let rank = |it: &Decision| (it.at, it.tier, it.is_final);
    let Some(last) = decisions.iter().filter(|it| it.at <= until).max_by_key(|it| rank(it)) else {
        return Ok(None);
    };
    match decisions.iter().find(|it| rank(it) == rank(last) && it.order != last.order) {
        Some(rival) => {
            let cause =
                format!("it decides the same claim at the same time as {}, but otherwise", last.place);
            Err(Error::at(&rival.place, cause))
        }
        None => Ok(Some(last)),
    }
}
