//! Verification and forensics that leave no record: nothing is stored, and nothing goes on the chain.

use crate::{
    caller::Caller,
    input::Fields,
    operation::Operation,
    problem::{Problem, Result},
    values::{Document, File, Logs, Measures, Nothing, Text, Time, Word},
};
use assize_client::{IncidentType, Service, Severity, asa::Template};
use assize_forensics::{Basis, Incident, RecordHashes, Scope};
use assize_verifier::Request;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

pub fn all() -> Vec<Operation> {
    vec![
        Operation::new(
            "verify",
            "POST /verify",
            "Measure work against quality criteria, with no agreement",
            verify,
        )
        .pure(),
        Operation::new(
            "investigate",
            "POST /investigations",
            "Turn agent logs into a finding, with no case",
            investigate,
        )
        .pure(),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Verification {
    /// The work. No address is ever fetched.
    deliverable: File,
    /// The request of ASA §5.1, an agreement's document, or quality criteria.
    request: Option<Fields>,
    /// With no request, the template whose criteria apply. If absent, general.
    template: Option<Word<Service>>,
    /// What you judged yourself, by the name of a dimension, shadow metric or gate.
    #[serde(default)]
    scores: Measures,
}

async fn verify(caller: &Caller, _: Nothing, it: Verification) -> Result<Document> {
    let terms = match (it.request, it.template) {
        (Some(_), Some(_)) => return Err(Problem::unusable("give a request or a template, not both")),
        (Some(request), None) => Request::read(Value::from(request).to_string().as_bytes(), "general")
            .map_err(Problem::unusable)?,
        (None, template) => {
            Request::from_template(&Template::of(template.map_or(Service::General, |it| it.0)))
        }
    };
    let format = terms.format_of(it.deliverable.name().as_ref());
    let request = Request { format, given: it.scores.into_texts(), ..terms };
    Document::of(
        &caller.verifier().verify(&request, &it.deliverable.read(caller)?).map_err(Problem::unusable)?,
    )
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Investigation {
    /// In any format that Assize reads, or in gzip.
    #[schemars(length(min = 1))]
    logs: Vec<File>,
    /// Where times with no zone were taken, such as Europe/Paris or +02:00. If absent, UTC.
    zone: Option<String>,
    /// If absent, service_failure.
    incident_type: Option<Word<IncidentType>>,
    /// If absent, medium.
    severity: Option<Word<Severity>>,
    /// When it happened, to limit the evidence to 24 hours either side.
    occurred_at: Option<Time>,
    /// What happened.
    description: Option<Text>,
    /// Leave out the records that do not bear on a failure.
    #[serde(default)]
    relevant_only: bool,
}

async fn investigate(caller: &Caller, _: Nothing, it: Investigation) -> Result<Document> {
    let usual = Incident::default();
    let incident = Incident {
        kind: it.incident_type.map_or(usual.kind, |it| it.0),
        severity: it.severity.map_or(usual.severity, |it| it.0),
        occurred_at: it.occurred_at.map(|it| it.0),
        description: it.description.map_or(usual.description.clone(), |it| it.0),
        ..usual
    };
    let basis = Basis {
        scope: if it.relevant_only { Scope::Relevant } else { Scope::Everything },
        ..incident.into()
    };
    let logs = Logs::read(caller, it.logs, it.zone)?;
    let finding =
        basis.investigate(&logs.each(), &RecordHashes::new(), &|_| ()).map_err(Problem::unusable)?;
    let mut json = Vec::new();
    finding.write_json(&mut json).map_err(Problem::unusable)?;
    Document::from_bytes(&json)
}
