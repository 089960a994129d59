//! Verification and forensics that leave no record: nothing is stored, and nothing goes on the chain.

use super::agreements::OfAgreement;
use crate::{
    caller::Caller,
    input::Fields,
    operation::Operation,
    problem::{Problem, Result},
    values::{Document, File, Logs, Measures, Nothing, Text, Time, Word},
};
use assize_client::{
    IncidentType, SECOND, Service, Severity,
    asa::{self, Template, templates::DELIVERABLE_TYPES},
    words,
};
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

/// The request of ASA §5.1. With no criteria, agreement or template, the defaults of ASA §5.4 apply.
#[derive(Deserialize, JsonSchema)]
struct Verification {
    /// The work, as a file's text, base64 or path, with the protocol's content_hash, size_bytes and format if you like, and its sources, each with a name and a text. No content_url is fetched.
    deliverable: Fields,
    /// As in an agreement.
    quality_criteria: Option<Fields>,
    /// Or an agreement on the chain that you may read, by this id or its number.
    agreement_id: Option<String>,
    /// Or an agreement's document.
    agreement: Option<Fields>,
    /// Or a template.
    template: Option<Word<Service>>,
    /// Or the defaults for this type of deliverable. If absent, general.
    #[schemars(extend("enum" = DELIVERABLE_TYPES))]
    deliverable_type: Option<String>,
    /// What you judged yourself, by the name of a dimension, shadow metric or gate.
    #[serde(default)]
    scores: Measures,
    /// How long the work took, such as 40m.
    took: Option<String>,
    /// Such as original_request and verification_config.
    #[serde(flatten)]
    others: Fields,
}

async fn verify(caller: &Caller, _: Nothing, it: Verification) -> Result<Document> {
    let is_content =
        |(name, _): &(String, Value)| ["name", "text", "base64", "path"].contains(&name.as_str());
    let (content, about): (Fields, Fields) = it.deliverable.into_iter().partition(is_content);
    let work: File = serde_json::from_value(content.into())
        .map_err(|cause| Problem::unusable(format!("deliverable: {cause}")))?;
    let mut request = Value::from(it.others);
    request["deliverable"] = about.into();

    // The protocol's own sample has empty criteria beside its agreement_id.
    let criteria = it.quality_criteria.filter(|fields| !fields.is_empty());
    let has_criteria = criteria.is_some();
    let agreed = match (criteria, it.agreement, it.template, it.agreement_id) {
        (Some(criteria), None, None, None) => {
            request["quality_criteria"] = criteria.into();
            None
        }
        (None, Some(document), None, _) => Some(Request::under(&asa::Document::from_json(document.into())?)),
        (None, None, Some(service), None) => Some(Request::from_template(&Template::of(service.0))),
        (None, None, None, Some(id)) => {
            let record =
                caller.state().await?.agreement(OfAgreement { id: id.into() }.number(caller).await?).await?;
            Some(Request::under(&caller.actor()?.document(&record)?))
        }
        (None, None, None, None) => None,
        _ => {
            return Err(Problem::unusable(
                "give one of quality_criteria, agreement_id, agreement and template",
            ));
        }
    };
    if it.deliverable_type.is_some() && (has_criteria || agreed.is_some()) {
        return Err(Problem::unusable("deliverable_type picks default criteria, so give no others with it"));
    }
    let kind = it.deliverable_type.as_deref().unwrap_or("general");
    let terms = match agreed {
        Some(agreed) => agreed.with_particulars(&request)?,
        None => Request::read(request.to_string().as_bytes(), kind).map_err(Problem::unusable)?,
    };
    let request = Request {
        format: terms.format_of(work.name().as_ref()),
        delivery_seconds: it
            .took
            .as_deref()
            .map(words::duration)
            .transpose()?
            .map(|took| took.div_ceil(SECOND)),
        given: it.scores.into_texts(),
        ..terms
    };
    Document::of(&caller.verifier().verify(&request, &work.read(caller)?).map_err(Problem::unusable)?)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Investigation {
    /// In any format that Assize reads, or in gzip.
    #[schemars(length(min = 1, max = 64))]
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
    let logs = Logs::read(caller, it.logs, it.zone).await?;
    let finding =
        basis.investigate(&logs.each(), &RecordHashes::new(), &|_| ()).map_err(Problem::unusable)?;
    let mut json = Vec::new();
    finding.write_json(&mut json).map_err(Problem::unusable)?;
    Document::from_bytes(&json)
}
