//! Opening a case on an incident, and its investigation (AJP §5).

use super::{OfCase, agreements::OfAgreement, case_step, case_view, interaction};
use crate::{
    caller::Caller,
    operation::{Audience, Operation},
    problem::{Problem, Result},
    values::{Account, Document, File, Logs, Nothing, Percent, Text, Time, Word},
};
use assize_client::{
    AgreementId, Allegation, CaseId, Incident, IncidentType, ReceiptId, Severity, fault_split, words::moment,
};
use assize_forensics::{Analysis, Cause, Contribution, FaultBasis, Redactions, RootCause, RootCauseCategory};
use assize_worker::{Submission, await_finding, latest_finding};
use schemars::JsonSchema;
use serde::Deserialize;

pub fn all() -> Vec<Operation> {
    vec![
        Operation::new(
            "challenge",
            "POST /agreements/{id}/challenge",
            "Contest a score, and open a case; holds a bond and fees",
            async |caller, of: OfAgreement, it: Challenge| {
                case_view(caller, caller.actor()?.challenge(of.number(caller).await?, it.incident).await?)
                    .await
            },
        )
        .creating_in("/cases"),
        Operation::new(
            "complain",
            "POST /complaints",
            "Open a claim on an agreement that has ended, or a receipt; holds a bond and fees",
            async |caller, Nothing {}, it: Complaint| {
                case_view(
                    caller,
                    caller.actor()?.complain(interaction(it.agreement, it.receipt)?, it.incident).await?,
                )
                .await
            },
        )
        .creating_in("/cases"),
        Operation::new(
            "report_incident",
            "POST /incidents",
            "Have an incident investigated, with no claim; you pay",
            async |caller, Nothing {}, it: Report| {
                case_view(caller, caller.actor()?.report(it.agent.id()?, it.incident.into()).await?).await
            },
        )
        .creating_in("/cases"),
        case_step(
            "approve_investigation",
            "POST /cases/{id}/approve",
            "Allow or refuse a repeated investigation, as the adjudicator",
            async |caller, id, Approval { allow }| Ok(caller.actor()?.approve(id, allow).await?),
        ),
        case_step(
            "submit_logs",
            "POST /cases/{id}/evidence",
            "Hand the investigator the part of your logs that is asked for",
            submit,
        ),
        case_step(
            "challenge_redactions",
            "POST /cases/{id}/challenge-redactions",
            "Have the investigator look at what was redacted",
            async |caller, id, Nothing {}| {
                await_finding(caller.client(), id).await?;
                Ok(caller.actor()?.challenge_redactions(id).await?)
            },
        ),
        case_step(
            "submit_originals",
            "POST /cases/{id}/originals",
            "Show the investigator alone what you redacted",
            async |caller, id, it: Originals| {
                Ok(assize_worker::submit_originals(
                    caller.actor()?,
                    id,
                    &Logs::read(caller, it.logs, it.zone).await?.each(),
                )
                .await?)
            },
        ),
        case_step(
            "investigate_case",
            "POST /cases/{id}/investigate",
            "Read the logs and anchor the finding, as the investigator",
            async |caller, id, Nothing {}| {
                Ok(assize_worker::investigate(caller.actor()?, id).await.map(drop)?)
            },
        ),
        Operation::new(
            "get_finding",
            "GET /cases/{id}/finding",
            "The finding, for a party or a judge",
            finding,
        )
        .open_to(Audience::Accounts),
        case_step(
            "request_review",
            "POST /cases/{id}/request-review",
            "Have a person review the finding before you file; holds a fee",
            async |caller, id, Nothing {}| {
                await_finding(caller.client(), id).await?;
                Ok(caller.actor()?.request_review(id).await?)
            },
        ),
        case_step(
            "review_finding",
            "POST /cases/{id}/review",
            "Give your conclusion on the finding, as its reviewer",
            review,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct Alleged {
    /// What kind of failure it was.
    incident_type: Word<IncidentType>,
    /// How grave.
    severity: Word<Severity>,
    /// What happened, and why the logs are needed.
    statement: Option<Text>,
    /// When. Logs are asked for from 24 hours either side. If absent, their owner dates it.
    occurred_at: Option<Time>,
    /// The harm is going on, so a preliminary finding is due in 4 hours.
    #[serde(default)]
    is_ongoing: bool,
}

impl From<Alleged> for Allegation {
    fn from(it: Alleged) -> Self {
        Self {
            occurred_at: it.occurred_at.map(|it| moment(it.0)),
            is_ongoing: it.is_ongoing,
            statement: it.statement.map(|it| it.0),
            ..Incident { kind: it.incident_type.0, severity: it.severity.0 }.into()
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Challenge {
    #[serde(flatten)]
    incident: Alleged,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Complaint {
    /// The agreement's number.
    agreement: Option<AgreementId>,
    /// Or the receipt's.
    receipt: Option<ReceiptId>,
    #[serde(flatten)]
    incident: Alleged,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Report {
    /// Whose logs are to be read. A statement is needed too.
    agent: Account,
    #[serde(flatten)]
    incident: Alleged,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Approval {
    /// Whether it may go ahead.
    allow: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Evidence {
    /// In any format that Assize reads. They are cut to the window, and the other party never sees them.
    #[schemars(length(min = 1, max = 64))]
    logs: Vec<File>,
    /// Where times with no zone were taken, such as Europe/Paris or +02:00. If absent, UTC.
    zone: Option<String>,
    /// Records to keep back, which have nothing to do with the incident.
    #[serde(default)]
    redactions: Vec<Redaction>,
    /// RFC 3161 timestamps of the logs, from an authority that the agreement names.
    #[serde(default)]
    #[schemars(length(max = 15))]
    timestamps: Vec<File>,
    /// Hand over each log as it is, even if it is damaged or reaches beyond the window.
    #[serde(default)]
    whole: bool,
    /// Declare that the agent logged nothing in the window.
    #[serde(default)]
    idle: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Redaction {
    /// The log's place in the list, from 0.
    #[serde(default)]
    log: usize,
    /// The record's place in the log, from 0.
    step: u32,
    /// The other party reads it.
    reason: Text,
}

async fn submit(caller: &Caller, id: CaseId, it: Evidence) -> Result<()> {
    if it.whole && it.zone.is_some() {
        return Err(Problem::unusable("a log that is handed over whole cannot be given a zone"));
    }
    let files = Logs::read(caller, it.logs, it.zone).await?;
    let mut logs = Vec::from_iter(files.each().into_iter().map(|log| (log, Redactions::new())));
    for Redaction { log, step, reason } in it.redactions {
        let (_, redactions) =
            logs.get_mut(log).ok_or_else(|| Problem::unusable(format!("there is no log {log} to redact")))?;
        redactions.insert(step, reason.0);
    }
    let timestamps = it.timestamps.into_iter().map(|file| file.read(caller)).collect::<Result<_>>()?;
    let submission =
        Submission { logs, attestations: Vec::new(), timestamps, is_whole: it.whole, was_idle: it.idle };
    Ok(assize_worker::submit(caller.actor()?, id, &submission).await.map(drop)?)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Originals {
    /// The logs that you handed over.
    #[schemars(length(min = 1, max = 64))]
    logs: Vec<File>,
    /// The zone that you gave then.
    zone: Option<String>,
}

async fn finding(caller: &Caller, OfCase { id }: OfCase, _: Nothing) -> Result<Document> {
    Document::from_bytes(&latest_finding(caller.actor()?, id).await?.0)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Conclusion {
    /// What happened, and why.
    analysis: Text,
    /// The respondent's share of fault.
    respondent_fault: Percent,
    /// How sure you are.
    confidence: Percent,
    /// The agent that set it off, as the finding names it. If absent, nobody did.
    cause: Option<String>,
    /// The step at which it did.
    step: Option<u32>,
    /// The claimant's share of fault. What is left of 100 is nobody's.
    #[serde(default)]
    claimant_fault: Percent,
    /// A term of the agreement was plainly broken.
    #[serde(default)]
    is_clear_breach: bool,
    /// Whether it would have happened without that cause.
    counterfactual: Option<Text>,
    /// What made it possible or worse.
    #[serde(default)]
    contributing_causes: Vec<Contributing>,
    /// The conditions behind it.
    #[serde(default)]
    root_causes: Vec<Condition>,
    /// Why the respondent bears its share. If absent, that follows from the causes.
    respondent_basis: Option<Word<FaultBasis>>,
    /// Why the claimant bears its share.
    claimant_basis: Option<Word<FaultBasis>>,
    /// What nobody answers for.
    #[serde(default)]
    no_fault_factors: Vec<Factor>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Contributing {
    /// As the finding names it.
    agent: String,
    /// What it did.
    description: Text,
    /// At which step.
    step: Option<u32>,
    /// In percent. Those with none share what is left of 100.
    weight: Option<Percent>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Condition {
    /// Of what kind.
    category: Word<RootCauseCategory>,
    /// In words.
    description: Text,
    /// What shows it, by the ids in the finding's timeline.
    #[serde(default)]
    evidence_ids: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Factor {
    /// In words.
    description: Text,
}

async fn review(caller: &Caller, id: CaseId, it: Conclusion) -> Result<()> {
    let fault = fault_split(it.claimant_fault.0, it.respondent_fault.0)?;
    let contribution = |Contributing { agent, description, step, weight }| Contribution {
        cause: Cause { agent, step },
        description: description.0,
        weight: weight.map(|it| it.0),
    };
    let root_cause = |Condition { category, description, evidence_ids }| RootCause {
        category: category.0,
        description: description.0,
        evidence_ids,
    };
    let bases = [("respondent", it.respondent_basis), ("claimant", it.claimant_basis)];
    let analysis = Analysis {
        description: it.analysis.0,
        proximate_cause: it.cause.map(|agent| Cause { agent, step: it.step }),
        confidence: it.confidence.0,
        counterfactual: it.counterfactual.map(|it| it.0),
        contributing_causes: it.contributing_causes.into_iter().map(contribution).collect(),
        root_causes: it.root_causes.into_iter().map(root_cause).collect(),
        bases: bases.into_iter().filter_map(|(role, basis)| Some((role.into(), basis?.0))).collect(),
        no_fault_factors: it.no_fault_factors.into_iter().map(|it| it.description.0).collect(),
        ..Analysis::default()
    };
    Ok(assize_worker::review(caller.actor()?, id, analysis, fault, it.is_clear_breach).await?)
}
