//! A party's side of an investigation: handing over what was asked for, and no more (AJP §5.7).

use crate::{dossier::Dossier, invalid};
use assize_client::{
    Actor, CaseId, Error,
    words::{moment, timestamp},
};
use assize_forensics::{
    Disclosed, Log, ParsedLog, RecordHashes, Redactions, Seal, Window, nearest_record, record_hashes,
};
use std::borrow::Cow;

/// What a party puts forward.
#[derive(Default)]
pub struct Submission<'a> {
    /// Each log, with what is to be kept back of it.
    pub logs: Vec<(Log<'a>, Redactions)>,
    /// Witnesses' signatures on them.
    pub attestations: Vec<Vec<u8>>,
    /// RFC 3161 timestamps of them.
    pub timestamps: Vec<Vec<u8>>,
    /// Hands the logs over as they are, even if they are damaged or reach beyond the window.
    pub is_whole: bool,
    /// These are the right logs, though they have no record in the window.
    pub was_idle: bool,
}

impl Submission<'_> {
    fn has_redactions(&self) -> bool {
        self.logs.iter().any(|(_, redactions)| !redactions.is_empty())
    }
}

/// What goes of a party's logs, and a note on each log that does not go whole.
struct Cut<'a> {
    items: Vec<Cow<'a, [u8]>>,
    notes: Vec<String>,
}

/// Cuts the logs to the window, and hands them to the investigator. Says what became of each that was cut.
///
/// Those of the party that is not under investigation can only confirm the other's.
pub async fn submit(actor: &Actor, case: CaseId, submission: &Submission<'_>) -> Result<Vec<String>, Error> {
    let dossier = Dossier::read(actor, case).await?;
    let logs = submission.logs.iter().map(|&(log, _)| parse(log, submission.is_whole));
    let logs = logs.collect::<Result<Vec<_>, _>>()?;
    if actor.account() != dossier.investigation.target {
        return corroborate(actor, case, submission, logs).await.map(|note| vec![note]);
    }
    if submission.has_redactions() && submission.is_whole {
        return Err(invalid("a log that is handed over whole cannot be redacted"));
    }

    let occurred_at = match dossier.investigation.request.occurred_at {
        Some(occurred_at) => occurred_at,
        None => {
            let beginning = dossier.beginning();
            nearest_record(&logs, timestamp(beginning)).map_or(beginning, moment)
        }
    };
    let window = dossier.window(occurred_at);
    let mut seals = dossier.anchors(window).await?;
    for attestation in &submission.attestations {
        let untrusted = || invalid("an attestation counts only from an admitted witness that is no party");
        seals.push(dossier.trusted(attestation).await?.ok_or_else(untrusted)?);
    }
    let whole = Vec::from_iter(submission.logs.iter().map(|&(log, _)| log));
    seals.extend(timestamped(&dossier, &submission.timestamps, &whole)?);
    let Cut { items, notes } = cut(submission, logs, window, &seals)?;
    if items.is_empty() {
        return Err(invalid(format!(
            "case {case} asks for records {}, and these logs have none; if they are the right ones, say so with the option `idle`",
            span(window)
        )));
    }
    // The investigator can check a timestamp only against what it is given.
    let handed = Vec::from_iter(items.iter().map(|item| Log::new("evidence", &item[..])));
    if timestamped(&dossier, &submission.timestamps, &handed).is_err() {
        return Err(invalid(
            "a timestamp is of more than is handed over; give one of a chain's entry_hash from the window or \
             the first after it, hand the log over with the option `whole`, or leave the timestamp out",
        ));
    }
    let proofs = submission.attestations.iter().chain(&submission.timestamps).map(Vec::as_slice);
    let items: Vec<&[u8]> = items.iter().map(|item| &item[..]).chain(proofs).collect();
    actor.submit_logs(case, &items, occurred_at, window.reach).await.map(|()| notes)
}

/// Hands over only the hashes of the records, and says so.
async fn corroborate(
    actor: &Actor,
    case: CaseId,
    submission: &Submission<'_>,
    logs: Vec<ParsedLog<'_>>,
) -> Result<String, Error> {
    if submission.has_redactions() || !submission.attestations.is_empty() || !submission.timestamps.is_empty()
    {
        return Err(invalid(
            "only the logs under investigation take redactions, attestations and timestamps",
        ));
    }
    let hashes =
        Vec::from_iter(logs.into_iter().flat_map(|log| log.record_hashes()).collect::<RecordHashes>());
    actor.corroborate(case, hashes.as_flattened()).await?;
    Ok(format!("Only the hashes of {} records went, to confirm the other party's", hashes.len()))
}

/// `logs` are those of the submission, parsed.
fn cut<'a>(
    submission: &Submission<'a>,
    logs: Vec<ParsedLog<'_>>,
    window: Window,
    seals: &[Seal],
) -> Result<Cut<'a>, Error> {
    let (mut items, mut notes) = (Vec::<Cow<[u8]>>::new(), Vec::new());
    for ((log, redactions), parsed) in submission.logs.iter().zip(logs) {
        let disclosed = if submission.is_whole && parsed.reaches(window) {
            Disclosed::Whole
        } else {
            parsed.disclose(window, redactions, seals).map_err(invalid)?
        };
        match disclosed {
            Disclosed::Nothing(proof) if submission.was_idle => items.push(proof.into()),
            Disclosed::Nothing(_) => {
                notes.push(format!("{} is left out: none of it is {}", log.name, span(window)))
            }
            Disclosed::Whole => items.push(Cow::Borrowed(log.bytes)),
            Disclosed::Excerpt(bytes) => {
                notes.push(format!(
                    "{} goes as an excerpt {}, with {} redacted",
                    log.name,
                    span(window),
                    redactions.len()
                ));
                items.push(bytes.into());
            }
        }
    }
    Ok(Cut { items, notes })
}

/// The seals that `tokens` are on `logs`. Fails if one does not count.
fn timestamped(dossier: &Dossier, tokens: &[Vec<u8>], logs: &[Log]) -> Result<Vec<Seal>, Error> {
    if tokens.is_empty() {
        return Ok(Vec::new());
    }
    let unnamed =
        || invalid("a timestamp counts only in a case on an agreement, which names the authorities");
    let terms = dossier.timestamp_terms()?.ok_or_else(unnamed)?;
    tokens.iter().map(|token| terms.seal(token, logs)).collect()
}

fn parse(log: Log, may_be_damaged: bool) -> Result<ParsedLog, Error> {
    let parsed = ParsedLog::read(log).map_err(invalid)?;
    match parsed.problem() {
        Some(problem) if !may_be_damaged => Err(invalid(format!(
            "{} is not intact, so it can be handed over only with the option `whole`: {problem}",
            log.name
        ))),
        _ => Ok(parsed),
    }
}

/// Shows the investigator the window of these logs with nothing redacted.
pub async fn submit_originals(actor: &Actor, case: CaseId, logs: &[Log<'_>]) -> Result<(), Error> {
    let dossier = Dossier::read(actor, case).await?;
    let window = dossier.window(dossier.investigation.request.occurred_at.unwrap_or_default());
    let originals = logs.iter().filter_map(|log| assize_forensics::originals(*log, window).transpose());
    let originals = originals.collect::<Result<Vec<_>, _>>().map_err(invalid)?;

    // A slip here would count against their owner, and could not be put right.
    let (_, summary) = crate::read_finding(actor, case, &dossier.case)?;
    let shown = record_hashes(&crate::dossier::as_logs(&originals)).map_err(invalid)?;
    let mut redactions = summary.sources.iter().flat_map(|source| &source.redactions);
    if let Some(missing) = redactions.find(|redaction| !shown.contains(&redaction.unredacted_hash.0)) {
        return Err(invalid(format!(
            "redacted step {} is not in these logs; give the ones that were handed over, with the same zone",
            missing.segment_id
        )));
    }
    actor.submit_originals(case, &originals.iter().map(Vec::as_slice).collect::<Vec<_>>()).await
}

fn span(window: Window) -> String {
    let [start, end] = window.ends();
    format!("from {start:.0} to {end:.0}")
}
