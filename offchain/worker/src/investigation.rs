//! The investigator's side: from the evidence in the vault to a report on the chain, and the check of one.

use crate::{
    dossier::{Dossier, as_logs, read_finding},
    invalid,
};
use assize_client::{Actor, CaseId, Error, Hash, VaultError, runtime::investigations::Stage};
use assize_forensics::{Basis, Finding, Scope, SealKind};
use std::fmt;

/// What the investigator told the chain.
pub enum Report {
    /// A finding, by its hash.
    Anchored(Hash),
    /// The evidence could not be read.
    Unreadable,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anchored(hash) => write!(f, "anchored finding {hash:x}"),
            // No cause is given: it could quote the log.
            Self::Unreadable => f.write_str("reported the evidence as unreadable"),
        }
    }
}

/// Investigates a case for which `actor` was drawn, and reports to the chain.
pub async fn investigate(actor: &Actor, case: CaseId) -> Result<Report, Error> {
    match Dossier::read(actor, case).await?.find(Scope::Relevant).await? {
        Some((finding, document)) => {
            let (hash, confidence) = (finding.hash().into(), finding.confidence_percent());
            let redactions: usize =
                finding.summary().sources.iter().map(|source| source.redactions.len()).sum();
            let redactions = redactions.try_into().unwrap_or(u32::MAX);
            actor
                .anchor_finding(case, hash, &document, confidence, redactions)
                .await
                .map(|()| Report::Anchored(hash))
        }
        None => actor.report_unreadable(case).await.map(|()| Report::Unreadable),
    }
}

/// Anchors the timeline alone, and leaves the investigation open (AJP §5.6).
pub async fn investigate_preliminarily(actor: &Actor, case: CaseId) -> Result<(), Error> {
    let found = Dossier::read(actor, case).await?.find(Scope::Preliminary).await?;
    actor.anchor_preliminary(case, &found.ok_or_else(|| invalid("the evidence cannot be read"))?.1).await
}

/// Holds the redactions against their originals, and says how many were unjustified. Those of the steps in
/// `also` are too, whatever the originals show.
pub async fn review_redactions(actor: &Actor, case: CaseId, also: &[u32]) -> Result<u32, Error> {
    let dossier = Dossier::read(actor, case).await?;
    let (document, summary) = read_finding(actor, case, &dossier.case)?;
    let basis = Basis::of_finding(&document).map_err(invalid)?;
    let originals = dossier.patiently(dossier.items(&dossier.investigation.redactions.originals)).await?;
    let all: Vec<_> = summary.sources.into_iter().flat_map(|source| source.redactions).collect();
    if let Some(step) = also.iter().find(|step| all.iter().all(|it| it.segment_id != **step)) {
        return Err(invalid(format!("step {step} was not redacted")));
    }
    let redactions = all.clone();
    let judged = in_background(move || {
        let unjustified = assize_forensics::unjustified(&basis, &redactions, &as_logs(&originals?)).ok()?;
        Some(unjustified.into_iter().map(|it| it.unredacted_hash).collect::<std::collections::BTreeSet<_>>())
    });
    let judged = judged.await;
    let is_unjustified = |it: &&assize_forensics::Redaction| {
        also.contains(&it.segment_id)
            || judged.as_ref().is_none_or(|hashes| hashes.contains(&it.unredacted_hash))
    };
    let steps: Vec<_> = all.iter().filter(is_unjustified).map(|it| it.segment_id).collect();
    let reasons =
        format!("Redacted steps that bear on the incident, or whose originals were not shown: {steps:?}");
    actor.rule_on_redactions(case, steps.len() as u32, &reasons).await.map(|()| steps.len() as u32)
}

/// Makes a case's finding again from the evidence that `actor` holds, and returns its hash if it is the same.
pub async fn recompute(actor: &Actor, case: CaseId) -> Result<Hash, Error> {
    let dossier = Dossier::read(actor, case).await?;
    let (document, summary) = read_finding(actor, case, &dossier.case)?;
    let (stated, holdings) = (Basis::of_finding(&document).map_err(invalid)?, dossier.holdings()?);
    let own = dossier.basis(&holdings, Scope::Relevant).await?;
    // A group, the witnesses and who can read the agreement may all have changed since.
    let fixed = |it: &Basis| {
        let anchors: Vec<_> = it.seals.iter().filter(|seal| seal.kind == SealKind::Anchor).cloned().collect();
        (it.incident.window(), it.scope, it.opinion.is_some(), it.custody.clone(), anchors)
    };
    if fixed(&own) != fixed(&stated) {
        return Err(invalid("the finding states another window, custody or anchors than the chain has"));
    }
    if holdings.investigate(&stated).map_err(invalid)?.hash() == summary.hash {
        Ok(summary.hash.into())
    } else {
        Err(invalid("the evidence gives another finding than the one that was anchored"))
    }
}

impl Dossier<'_> {
    /// The finding and its document, if the logs are logs.
    async fn find(&self, scope: Scope) -> Result<Option<(Finding, Vec<u8>)>, Error> {
        let Some(holdings) = self.patiently(self.holdings()).await? else { return Ok(None) };
        let basis = self.basis(&holdings, scope).await?;
        let analysis = in_background(move || {
            let (finding, mut document) = (holdings.investigate(&basis).ok()?, Vec::new());
            finding.write_json(&mut document).ok().map(|()| (finding, document))
        });
        Ok(analysis.await)
    }

    /// The fault may be this machine's, so the provider is blamed only after half of the window.
    async fn patiently<T>(&self, read: Result<T, Error>) -> Result<Option<T>, Error> {
        let (windows, deadline) = (self.investigation.windows, self.investigation.deadline.unwrap_or(0));
        let window = match self.investigation.stage {
            Stage::Analysing => windows.analysis,
            Stage::ReviewingRedactions => windows.review,
            _ => 0,
        };
        match read {
            Err(error @ Error::Vault(VaultError::Io { .. })) => Err(error),
            Err(error) if window > 0 && self.state.time().await? < deadline.saturating_sub(window / 2) => {
                Err(error)
            }
            read => Ok(read.ok()),
        }
    }
}

/// One case's logs must not take down the worker that every other case depends on.
async fn in_background<T: Send + 'static>(work: impl FnOnce() -> Option<T> + Send + 'static) -> Option<T> {
    tokio::task::spawn_blocking(work).await.ok().flatten()
}
