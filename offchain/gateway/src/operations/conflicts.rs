//! The steps that only a conflict has (DCP-07).

use super::{case_step, case_view};
use crate::{
    caller::Caller,
    operation::Operation,
    problem::{Problem, Result},
    values::{Account, File, Nothing, Tags, Text, Word},
    views::CaseView,
};
use assize_client::{
    Conflict, ConflictType, Grievance, ObjectionType, Particulars, PrecedentId, Severity, Submission, Topic,
};
use schemars::JsonSchema;
use serde::Deserialize;

pub fn all() -> Vec<Operation> {
    vec![
        Operation::new(
            "open_conflict",
            "POST /conflicts",
            "Open a conflict over a resource, directive, capability or policy; holds a bond and fees",
            open,
        )
        .creating_in("/cases"),
        Operation::new(
            "import_conflict",
            "POST /conflicts/import",
            "Open the conflict that a DCP dispute record or violation report describes; holds a bond and fees",
            import,
        )
        .creating_in("/cases"),
        case_step(
            "acknowledge_conflict",
            "POST /cases/{id}/acknowledge",
            "Take note of a conflict; a panel can then bind you",
            async |caller, id, Side { statement }| {
                Ok(caller.actor()?.acknowledge(id, Text::of(&statement)).await?)
            },
        ),
        case_step(
            "submit_evidence",
            "POST /cases/{id}/files",
            "Put a file in evidence in a conflict",
            async |caller, id, Filed { file, evidence_type, description }| {
                let submission = Labelled { evidence_type, description }.with(file.read(caller)?);
                Ok(caller.actor()?.submit_evidence(id, submission).await?)
            },
        ),
        case_step(
            "nominate_arbitrator",
            "POST /cases/{id}/nominate",
            "Name an arbitrator for your side, or with none pass",
            async |caller, id, Nominee { arbitrator }| {
                Ok(caller.actor()?.nominate(id, arbitrator.as_ref().map(Account::id).transpose()?).await?)
            },
        ),
        case_step(
            "object",
            "POST /cases/{id}/objections",
            "Object to the ruling on a conflict",
            async |caller, id, it: Objection| {
                let grievance = Grievance {
                    summary: it.summary,
                    evidence_references: it.evidence_references,
                    precedent_references: it.precedent_references,
                    remedy_type: it.remedy_type,
                    remedy_description: it.remedy_description.map(|it| it.0),
                };
                Ok(caller.actor()?.object(id, it.objection_type.0, &grievance.after(it.grounds.0)).await?)
            },
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Quarrel {
    /// With whom.
    #[schemars(length(min = 1, max = 7))]
    respondents: Vec<Account>,
    /// Over what.
    conflict_type: Word<ConflictType>,
    /// It sets the time at each level: low 24h, medium 4h, high 1h, critical 15m.
    severity: Word<Severity>,
    /// What it is about, for the other parties and the judges.
    statement: Text,
    /// Files that back it. A critical conflict needs one.
    #[serde(default)]
    #[schemars(length(max = 8))]
    evidence: Vec<File>,
    /// What those files are, in the same order.
    #[serde(default)]
    #[schemars(length(max = 8))]
    evidence_labels: Vec<Labelled>,
    /// Public keywords, by which precedent is found.
    #[serde(default)]
    tags: Tags,
    /// A larger panel: an odd number up to 15.
    seats: Option<u8>,
    /// Start a critical conflict with the principals.
    #[serde(default)]
    starts_with_principals: bool,
    /// The contested resources.
    #[serde(default)]
    resource_identifiers: Vec<String>,
    /// What kind they are, such as database_access.
    resource_category: Option<String>,
    /// The intents that bear on it.
    #[serde(default)]
    related_intent_ids: Vec<String>,
    /// The policies that do.
    #[serde(default)]
    related_policy_ids: Vec<String>,
    /// The entries of the agents' own audit chains that do.
    #[serde(default)]
    related_audit_entries: Vec<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Labelled {
    /// Such as intent_declaration.
    evidence_type: Option<String>,
    /// What it shows.
    description: Option<Text>,
}

impl Labelled {
    fn with(self, content: Vec<u8>) -> Submission {
        Submission {
            content,
            evidence_type: self.evidence_type,
            description: self.description.map(|it| it.0),
        }
    }
}

async fn open(caller: &Caller, _: Nothing, it: Quarrel) -> Result<CaseView> {
    if it.evidence_labels.len() > it.evidence.len() {
        return Err(Problem::unusable("evidence_labels has more items than evidence"));
    }
    let mut labels = it.evidence_labels.into_iter();
    let submission = |file: File| Ok(labels.next().unwrap_or_default().with(file.read(caller)?));
    let topic = Topic {
        resource_identifiers: it.resource_identifiers,
        resource_category: it.resource_category,
        related_intent_ids: it.related_intent_ids,
        related_policy_ids: it.related_policy_ids,
        related_audit_entries: it.related_audit_entries,
    };
    let conflict = Conflict {
        kind: it.conflict_type.0,
        severity: it.severity.0,
        respondents: it.respondents.iter().map(Account::id).collect::<Result<_>>()?,
        statement: topic.after(it.statement.0),
        evidence: it.evidence.into_iter().map(submission).collect::<Result<_>>()?,
        tags: it.tags.read()?,
        seats: it.seats,
        starts_with_principals: it.starts_with_principals,
    };
    case_view(caller, caller.actor()?.open_conflict(conflict).await?).await
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Import {
    /// A dispute_record or rights_violation_report, in the shape of DCP's texts or schemas. It goes into evidence.
    record: File,
    /// The respondents' accounts here.
    #[schemars(length(min = 1, max = 7))]
    respondents: Vec<Account>,
    /// Keys that must have signed it, as ed25519:BASE64 or ml-dsa-65:BASE64.
    #[serde(default)]
    #[schemars(length(max = 2))]
    public_keys: Vec<String>,
    /// If absent, the record's, or low.
    severity: Option<Word<Severity>>,
    /// Public keywords, by which precedent is found.
    #[serde(default)]
    tags: Tags,
}

async fn import(caller: &Caller, _: Nothing, it: Import) -> Result<CaseView> {
    let keys = it.public_keys.iter().map(|key| key.parse()).collect::<assize_documents::Result<Vec<_>>>()?;
    let respondents = it.respondents.iter().map(Account::id).collect::<Result<_>>()?;
    let stated = assize_documents::import_dispute(&it.record.read(caller)?, &keys, respondents)?;
    let severity = it.severity.map_or(stated.severity, |it| it.0);
    let conflict = Conflict { severity, tags: it.tags.read()?, ..stated };
    case_view(caller, caller.actor()?.open_conflict(conflict).await?).await
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Side {
    /// Your side, for the other parties and the judges.
    statement: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Filed {
    /// All parties and judges can read it.
    file: File,
    /// What kind of thing it is, such as intent_declaration.
    evidence_type: Option<String>,
    /// What it shows.
    description: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Nominee {
    /// If absent, you pass.
    arbitrator: Option<Account>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Objection {
    /// One about rights goes to the principals, for a bond.
    objection_type: Word<ObjectionType>,
    /// Why.
    grounds: Text,
    /// The same in a line.
    summary: Option<String>,
    /// The ids of evidence or of audit entries that back it.
    #[serde(default)]
    evidence_references: Vec<String>,
    /// The precedents that do.
    #[serde(default)]
    precedent_references: Vec<PrecedentId>,
    /// What you ask for.
    remedy_description: Option<Text>,
    /// What kind of remedy that is, such as panel_reconstitution.
    remedy_type: Option<String>,
}
