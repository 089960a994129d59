//! The investigator's side: from the evidence in the vault to a report on the chain, and the check of one.

use crate::{
    dossier::{Dossier, as_logs, read_finding},
    invalid, open_attestation,
};
use assize_client::{
    Actor, CaseId, Error, Finding::Anchored, Hash, VaultError, runtime::investigations::Stage,
};
use assize_forensics::{Basis, Finding, Incident, Scope, SealKind};
use std::{collections::BTreeSet, fmt};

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
            let redactions = count_redactions(&finding);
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

/// Holds the redactions against their originals, and says how many were unjustified. Those in `also`, each
/// a source and a step, are so whatever the originals show.
pub async fn review_redactions(actor: &Actor, case: CaseId, also: &[(usize, u32)]) -> Result<u32, Error> {
    let dossier = Dossier::read(actor, case).await?;
    let (document, summary) = read_finding(actor, case, &dossier.case)?;
    let basis = Basis::of_finding(&document).map_err(invalid)?;
    let originals = dossier.patiently(dossier.items(&dossier.investigation.redactions.originals)).await?;
    let sources = summary.sources.into_iter().enumerate();
    let (places, all): (Vec<_>, Vec<_>) = sources
        .flat_map(|(log, it)| it.redactions.into_iter().map(move |it| ((log, it.segment_id), it)))
        .unzip();
    if let Some((log, step)) = also.iter().find(|place| !places.contains(place)) {
        return Err(invalid(format!("step {step} of log {log} was not redacted")));
    }
    let verdicts = in_background(move || {
        let originals = originals.unwrap_or_default();
        let found = assize_forensics::unjustified(&basis, &all, &as_logs(&originals))?;
        let found: BTreeSet<_> = found.into_iter().map(|it| (it.segment_id, it.unredacted_hash)).collect();
        Ok(all.iter().map(|it| found.contains(&(it.segment_id, it.unredacted_hash))).collect::<Vec<_>>())
    });
    let verdicts = dossier.patiently(verdicts.await).await?.flatten();
    let is_unjustified = |(at, place): &(usize, &(usize, u32))| {
        also.contains(place) || verdicts.as_ref().is_none_or(|it| it[*at])
    };
    let lines = places
        .iter()
        .enumerate()
        .filter(is_unjustified)
        .map(|(_, (log, step))| format!("\nstep {step} of log {log}"));
    let lines: Vec<_> = lines.collect();
    let reasons =
        format!("Redactions that bear on the incident, or whose originals were not shown:{}", lines.concat());
    actor.rule_on_redactions(case, lines.len() as u32, &reasons).await.map(|()| lines.len() as u32)
}

/// Makes a case's finding again from the evidence that `actor` holds, and returns its hash if it is the same.
pub async fn recompute(actor: &Actor, case: CaseId) -> Result<Hash, Error> {
    let dossier = Dossier::read(actor, case).await?;
    let (document, summary) = read_finding(actor, case, &dossier.case)?;
    let stated = Basis::of_finding(&document).map_err(invalid)?;
    let holdings = dossier.holdings(stated.corroboration)?;
    let own = dossier.basis(&holdings, Scope::Relevant).await?;

    // The group, who is a witness and who can read the agreement may all have changed since.
    let signed = holdings.attestations.iter().filter_map(|json| Some(open_attestation(json).ok()?.1));
    let mut expected = Basis {
        incident: Incident { root_cause_group: stated.incident.root_cause_group.clone(), ..own.incident },
        rules: if own.rules.is_empty() || stated.rules.is_empty() { stated.rules.clone() } else { own.rules },
        ..own
    };
    expected.seals.retain(|seal| seal.kind == SealKind::Anchor);
    let timestamped = if stated.seals.iter().any(|seal| seal.kind == SealKind::Timestamp) {
        let unchecked = || {
            invalid(
                "the finding rests on a timestamp, and you can read no agreement that names its authority",
            )
        };
        holdings.timestamped(&dossier.timestamp_terms()?.ok_or_else(unchecked)?)
    } else {
        Vec::new()
    };
    expected.seals.extend(signed.chain(timestamped).filter(|seal| stated.seals.contains(seal)));
    if expected != stated {
        return Err(invalid("the finding states another basis than the chain and the vault give"));
    }
    let finding = holdings.investigate(&stated).map_err(invalid)?;
    let is_as_anchored = matches!(dossier.case.finding, Some(Anchored { confidence, .. }) if confidence == finding.confidence_percent())
        && dossier.investigation.redactions.count == count_redactions(&finding);
    if finding.hash() == summary.hash && is_as_anchored {
        Ok(summary.hash.into())
    } else {
        Err(invalid("the evidence gives another finding than the one that was anchored"))
    }
}

fn count_redactions(finding: &Finding) -> u32 {
    finding
        .summary()
        .sources
        .iter()
        .map(|source| source.redactions.len())
        .sum::<usize>()
        .try_into()
        .unwrap_or(u32::MAX)
}

impl Dossier<'_> {
    /// The finding and its document, if the logs are logs.
    async fn find(&self, scope: Scope) -> Result<Option<(Finding, Vec<u8>)>, Error> {
        let Some(holdings) = self.patiently(self.holdings(self.investigation.corroboration)).await? else {
            return Ok(None);
        };
        let mut basis = self.basis(&holdings, scope).await?;
        let terms = if holdings.has_timestamps() { self.timestamp_terms()? } else { None };
        let analysis = in_background(move || {
            basis.seals.extend(terms.iter().flat_map(|terms| holdings.timestamped(terms)));
            let (finding, mut document) = (holdings.investigate(&basis)?, Vec::new());
            finding.write_json(&mut document).expect("a vector takes any write");
            Ok((finding, document))
        });
        Ok(self.patiently(analysis.await).await?.flatten())
    }

    /// The fault may be this machine's, so the logs' owner is blamed only after half of the window.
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

/// One case's logs must not take down the worker that every other case depends on. `None` if they are at fault.
async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, assize_forensics::Error> + Send + 'static,
) -> Result<Option<T>, Error> {
    match tokio::task::spawn_blocking(work).await {
        Ok(Err(error)) if error.is_out_of_memory() => Err(invalid("the evidence does not fit in memory")),
        Ok(outcome) => Ok(outcome.ok()),
        Err(_) => Err(invalid("the analysis crashed")),
    }
}
