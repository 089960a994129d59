//! The kinds of record, and the choice of one.

use crate::{Error, History, Result, ajp, canonical::with_own_hash, dcp, signature, texts::Texts};
use assize_client::{AccountId, Actor};
use serde_json::Value;

/// What can be exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A conflict as it stands (DCP-07 §4.1).
    Dispute,
    /// Each decision on it, and each panel that split (DCP-07 §6.1).
    Resolution,
    /// Its precedent (DCP-07 §7.2).
    Bundle,
    /// Each objection (DCP-07 §8.2).
    Objection,
    /// The logs that are asked for (AJP §5.7).
    Request,
    /// The Chain of Consciousness event for the investigation (AJP §5.10).
    Initiated,
    /// That for its finding (AJP §5.10).
    Found,
    /// A person's conclusions on that (AJP §5.2).
    Review,
    /// A claim as filed (AJP §6.3).
    Claim,
    /// The answer to it (AJP §6.2).
    Response,
    /// Each offer to settle (AJP §6.2).
    Offer,
    /// Each decision (AJP §6.6).
    Decision,
    /// What the adjudicator is given (AJP §6.4).
    Escalation,
    /// The Chain of Consciousness event for the claim (AJP §6.8).
    Filed,
    /// That for each decision (AJP §6.8).
    Decided,
    /// The rating protocol's event for each party (AJP §8.3).
    Outcome,
}

/// One record, not yet signed.
pub struct Record {
    pub body: Value,
    /// Those who may sign it, or whom it is about.
    pub owners: Vec<AccountId>,
}

impl From<Value> for Record {
    fn from(body: Value) -> Self {
        Self { body, owners: Vec::new() }
    }
}

impl Kind {
    pub(crate) const DCP: [Self; 4] = [Self::Dispute, Self::Resolution, Self::Bundle, Self::Objection];

    pub(crate) fn of_dcp_record(record: &Value) -> Option<Self> {
        Self::DCP.into_iter().find(|kind| record["record_type"] == kind.name())
    }

    /// What its protocol calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dispute => "dispute_record",
            Self::Resolution => "arbitration_resolution",
            Self::Bundle => "jurisprudence_bundle",
            Self::Objection => "objection_record",
            Self::Request => "evidence_request",
            Self::Initiated => "INVESTIGATION_INITIATED",
            Self::Found => "INVESTIGATION_FINDING",
            Self::Review => "review",
            Self::Claim => "claim",
            Self::Response => "response",
            Self::Offer => "settlement offer",
            Self::Decision => "decision",
            Self::Escalation => "escalation_package",
            Self::Filed => "DISPUTE_FILED",
            Self::Decided => "DISPUTE_DECIDED",
            Self::Outcome => "DISPUTE_OUTCOME",
        }
    }

    /// All that the case has of this kind, oldest first.
    pub(crate) async fn records(self, history: &History, reader: Option<&Actor>) -> Result<Vec<Record>> {
        if Self::DCP.contains(&self) != history.case().is_conflict() {
            let [is, needs] =
                if history.case().is_conflict() { ["conflict", "claim"] } else { ["claim", "conflict"] };
            return Err(Error::OtherProtocol { case: history.ids.case, is, needs });
        }
        self.records_with(history, &Texts::with_observed(history, reader).await?).await
    }

    /// Likewise, for a kind of the case's own protocol. Kinds that share `texts` read the finding once.
    pub(crate) async fn records_with(self, history: &History, texts: &Texts<'_>) -> Result<Vec<Record>> {
        let unowned = |bodies: Vec<Value>| bodies.into_iter().map(Record::from).collect();
        Ok(match self {
            Self::Dispute => vec![dcp::dispute(history, texts).await?],
            Self::Resolution => dcp::resolutions(history, texts)?,
            Self::Bundle => Vec::from_iter(dcp::bundle(history, texts).await?),
            Self::Objection => dcp::objections(history, texts)?,
            Self::Request => unowned(Vec::from_iter(ajp::request(history, texts).await?)),
            Self::Initiated => unowned(Vec::from_iter(ajp::initiated(history).await?)),
            Self::Found => unowned(Vec::from_iter(ajp::found(history, texts)?)),
            Self::Review => unowned(Vec::from_iter(ajp::review(history, texts)?)),
            Self::Claim => unowned(Vec::from_iter(ajp::claim(history, texts).await?)),
            Self::Response => unowned(Vec::from_iter(ajp::response(history, texts).await?)),
            Self::Offer => unowned(ajp::offers(history, texts).await?),
            Self::Decision => unowned(ajp::decisions(history, texts)?),
            Self::Escalation => unowned(Vec::from_iter(ajp::escalation(history, texts).await?)),
            Self::Filed => unowned(ajp::claim(history, texts).await?.iter().map(ajp::filed).collect()),
            Self::Decided => unowned(ajp::decisions(history, texts)?.iter().map(ajp::decided).collect()),
            Self::Outcome => ajp::outcomes(history, texts)?,
        })
    }
}

/// One of a case's records, with the texts that `exporter` can read, and signed if it is entitled to.
///
/// `number` counts from 1. Without it the record is the latest, or the exporter's own where each
/// party has one.
pub async fn export(
    history: &History,
    kind: Kind,
    number: Option<usize>,
    exporter: Option<&Actor>,
) -> Result<Value> {
    let records = kind.records(history, exporter).await?;
    let (mut record, owner) = choose(history, kind, records, number, exporter)?;
    match owner {
        _ if !Kind::DCP.contains(&kind) => {}
        Some(owner) => signature::sign(&mut record, owner.signer())?,
        None => record = with_own_hash(record, signature::OWN_HASH),
    }
    Ok(record)
}

/// A DCP-07 record in the shape of DCP's schemas, which must be signed, with Ed25519 and ML-DSA-65.
///
/// That shape has one respondent, so `number` picks among those of a dispute.
pub async fn export_for_schema(
    history: &History,
    kind: Kind,
    number: Option<usize>,
    exporter: &Actor,
) -> Result<Value> {
    let mut records = Vec::new();
    for record in kind.records(history, Some(exporter)).await? {
        records.extend(dcp::reshape(history, kind, record)?);
    }
    let (mut record, owner) = choose(history, kind, records, number, Some(exporter))?;
    let owner = owner.ok_or(Error::NoSchema("it needs a signature, and this record is not yours to sign"))?;
    signature::sign_composite(&mut record, owner.signer()).map(|()| record)
}

/// The record that is asked for, and the exporter if it owns that.
fn choose<'a>(
    history: &History,
    kind: Kind,
    mut records: Vec<Record>,
    number: Option<usize>,
    exporter: Option<&'a Actor>,
) -> Result<(Value, Option<&'a Actor>)> {
    let latest = records.len().checked_sub(1).ok_or(Error::NoRecord(history.ids.case, kind.name()))?;
    let owner_of = |record: &Record| exporter.filter(|it| record.owners.contains(&it.account()));
    let own = records.iter().position(|record| owner_of(record).is_some());
    let usual = own.filter(|_| matches!(kind, Kind::Objection | Kind::Outcome)).unwrap_or(latest);
    let record = records.swap_remove(place(number, records.len())?.unwrap_or(usual));
    let owner = owner_of(&record);
    Ok((record.body, owner))
}

/// From 0, that of the record whose `number` counts from 1.
pub fn place(number: Option<usize>, count: usize) -> Result<Option<usize>> {
    match number {
        Some(asked) if !(1..=count).contains(&asked) => Err(Error::NoSuchNumber { asked, count }),
        _ => Ok(number.map(|asked| asked - 1)),
    }
}
