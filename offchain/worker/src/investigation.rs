//! One investigation: from the evidence in the vault to a report on the chain.

use assize_client::{Actor, Case, CaseId, Error, Hash, Subject, VaultError, runtime::investigations::Stage};
use assize_forensics::{Incident, Log};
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
    let state = actor.client().state().await?;
    let record = state.case(case).await?;
    let investigation =
        state.investigation(case).await?.ok_or(Error::NotFound(format!("investigation in case {case}")))?;
    // The fault may be this machine's, so the provider is blamed only after half of the window.
    let patience_ends =
        investigation.deadline.unwrap_or(0).saturating_sub(investigation.windows.analysis / 2);
    let is_patient = investigation.stage == Stage::Analysing && state.time().await? < patience_ends;
    let finding = match investigation.evidence.iter().map(|&log| actor.read_in(&record, log)).collect() {
        Ok(logs) => analyse(incident(case, &record), logs).await,
        Err(error @ Error::Vault(VaultError::Io { .. })) => return Err(error),
        Err(error) if is_patient => return Err(error),
        Err(_) => None,
    };
    match finding {
        Some((hash, document, confidence)) => {
            actor.anchor_finding(case, hash, &document, confidence).await.map(|()| Report::Anchored(hash))
        }
        None => actor.report_unreadable(case).await.map(|()| Report::Unreadable),
    }
}

/// Made only of what is on the chain, so that whoever holds the logs can recompute the finding.
fn incident(id: CaseId, case: &Case) -> Incident {
    let usual = Incident::default();
    Incident {
        kind: if let Subject::Incident(kind) = case.subject { kind } else { usual.kind },
        severity: case.severity,
        root_cause_group: case.group.filter(|&first| first != id).map(|first| format!("Case {first}")),
        description: format!("Case {id}"),
        ..usual
    }
}

/// The finding's hash, document and confidence, if the logs are logs.
async fn analyse(incident: Incident, logs: Vec<Vec<u8>>) -> Option<(Hash, Vec<u8>, u8)> {
    let analysis = tokio::task::spawn_blocking(move || {
        let logs: Vec<_> = logs.iter().map(|bytes| Log::new("evidence", bytes)).collect();
        let finding = assize_forensics::investigate(&incident, &logs).ok()?;
        let mut document = Vec::new();
        finding.write_json(&mut document).ok()?;
        Some((finding.hash().into(), document, finding.confidence_percent()))
    });
    // One case's logs must not take down the worker that every other case depends on.
    analysis.await.ok().flatten()
}
