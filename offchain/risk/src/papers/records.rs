//! What risk needs of each kind of document (AJP §5.3, §6.3, §6.6).

use crate::assessment::identity_proof;
use assize_asa::{
    Amount, Error, Result,
    json::{self, field},
};
use assize_primitives::{
    Balance, DECIMALS, IncidentType, Moment, Remedy, Severity, TOKEN, Tag,
    risk::{Class, Lapses},
};
use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

/// Keeps sums and premiums far from overflow.
const LARGEST_AWARD: Balance = 1_000_000_000_000_000 * TOKEN;

#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Claimant,
    Respondent,
}

/// From the lowest.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tier {
    Automated,
    PeerArbitration,
    HumanEscalation,
}

/// An `AgentReference`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Agent {
    pub id: String,
    pub system: Option<String>,
    pub proof: Option<String>,
}

impl Agent {
    fn read(document: &Value, path: &str) -> Result<Self> {
        let part = |name: &str| text(document, &format!("{path}.{name}"));
        if json::get(document, path).is_some_and(Value::is_string) {
            return Ok(Self { id: id(document, path)?, system: None, proof: None });
        }
        let proof = json::get(document, path).and_then(identity_proof);
        Ok(match part("account")? {
            // Assize's exports name an agent by its best identity of the time, but its account never changes.
            Some(id) => Self { id, system: None, proof },
            None => Self {
                id: id(document, &format!("{path}.agent_id"))?,
                system: part("identity_system")?.map(|it| json::keyword(&it)),
                proof,
            },
        })
    }
}

#[derive(Debug, PartialEq)]
pub struct Finding {
    pub hash: Option<String>,
    pub at: Moment,
    pub kind: Option<IncidentType>,
    pub severity: Severity,
    pub subjects: Vec<Agent>,
    pub reporter: Option<Agent>,
    pub evidence: Vec<String>,
}

impl Finding {
    pub fn read(document: &Value) -> Result<Self> {
        let subjects = field::<Vec<Value>>(document, "parties.subjects")?.len();
        let subjects = (0..subjects).map(|at| Agent::read(document, &format!("parties.subjects[{at}]")));
        Ok(Self {
            hash: text(document, "finding_hash")?.map(|hash| hash.to_lowercase()),
            at: time(document, "timestamp")?,
            // No score depends on the type, so one from a later version of the protocol is no error.
            kind: word(document, "incident.incident_type").ok(),
            severity: word(document, "incident.severity")?,
            subjects: subjects.collect::<Result<_>>()?,
            reporter: Agent::read(document, "incident.reported_by").ok(),
            evidence: list(document, "evidence_summary.key_evidence")?,
        })
    }
}

#[derive(Debug)]
pub struct Claim {
    pub at: Moment,
    pub claimant: Agent,
    pub respondent: Agent,
    /// Assize's export lacks it, unless its exporter could read the finding.
    pub finding: Option<String>,
    pub finding_hash: Option<String>,
}

/// Two parties' exports of one claim are the same claim.
impl PartialEq for Claim {
    fn eq(&self, other: &Self) -> bool {
        (self.at, &self.claimant, &self.respondent, &self.finding_hash)
            == (other.at, &other.claimant, &other.respondent, &other.finding_hash)
            && (self.finding_hash.is_some() || self.finding == other.finding)
    }
}

impl Claim {
    pub fn read(document: &Value) -> Result<Self> {
        Ok(Self {
            at: time(document, "timestamp")?,
            claimant: Agent::read(document, "claimant")?,
            respondent: Agent::read(document, "respondent")?,
            finding: text(document, "finding_id")?,
            finding_hash: text(document, "finding_hash")?.map(|hash| hash.to_lowercase()),
        })
    }
}

#[derive(Debug)]
pub struct Decision {
    pub place: String,
    pub claim: String,
    pub dispute: String,
    pub at: Moment,
    pub tier: Option<Tier>,
    /// False only where the document says so.
    pub is_final: bool,
    pub is_default: bool,
    /// The claimant's and the respondent's, which only Assize's exports state.
    pub lapses: [Lapses; 2],
    pub order: Order,
    pub evidence: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Order {
    /// The claimant's and the respondent's.
    pub fault: [u8; 2],
    pub award: Balance,
    pub currency: String,
    pub is_an_act: bool,
    /// Whether it orders compensation, and does not say how much.
    pub lacks_amount: bool,
}

impl Decision {
    pub fn read(place: &str, document: &Value) -> Result<Self> {
        #[derive(Deserialize)]
        struct Fact {
            evidence_ids: Option<Vec<String>>,
        }
        let dispute = id(document, "dispute_id")?;
        let lapses = |role: &str| -> Result<Lapses> {
            let count: Option<u8> = field(document, &format!("adverse_inferences.{role}.count"))?;
            let no_response: Option<bool> =
                field(document, &format!("adverse_inferences.{role}.no_response"))?;
            Ok(Lapses { count: count.unwrap_or(0), no_response: no_response.unwrap_or(false) })
        };
        let facts: Vec<Fact> = list(document, "findings_of_fact")?;
        Ok(Self {
            place: place.into(),
            claim: text(document, "claim_id")?.unwrap_or_else(|| dispute.clone()),
            dispute,
            at: time(document, "timestamp")?,
            tier: word(document, "resolution_tier").ok(),
            is_final: field::<Option<bool>>(document, "is_final")?.unwrap_or(true),
            is_default: document["resolution_type"] == "default",
            lapses: [lapses("claimant")?, lapses("respondent")?],
            order: Order::read(document)?,
            evidence: facts.into_iter().flat_map(|fact| fact.evidence_ids).flatten().collect(),
        })
    }
}

/// The amount under `path`, if one is stated, and its currency unless it is nothing.
fn payment(document: &Value, path: &str) -> Result<Option<(Balance, String)>> {
    let at = format!("{path}.amount");
    let Some(amount) = field::<Option<Amount>>(document, &at)? else { return Ok(None) };
    let amount = amount.rounded_down(DECIMALS).filter(|&it| it <= LARGEST_AWARD);
    let amount = amount.ok_or_else(|| Error::at(&at, "it is over 10^15"))?;
    let unit = if amount > 0 { currency(document, &format!("{path}.currency"))? } else { String::new() };
    Ok(Some((amount, unit)))
}

impl Order {
    fn read(document: &Value) -> Result<Self> {
        let claimant = whole(document, "fault_determination.claimant_fault_pct", 100)?;
        let respondent = whole(document, "fault_determination.respondent_fault_pct", 100)?;
        if claimant + respondent > 100 {
            return Err(Error::at("fault_determination", "the shares of fault come to more than 100"));
        }
        let remedy = word(document, "remediation.type").ok();
        let (awarded, settled) = (
            payment(document, "remediation.compensation")?,
            payment(document, "remediation.settled_earlier")?,
        );
        let (mut award, mut unit) = (0, String::new());
        for (amount, currency) in awarded.iter().chain(&settled).filter(|(amount, _)| *amount > 0) {
            if award > 0 && unit != *currency {
                return Err(Error::at("remediation.settled_earlier", "its currency is not the award's"));
            }
            (award, unit) = (award + amount, currency.clone());
        }
        Ok(Self {
            fault: [claimant as u8, respondent as u8],
            award,
            currency: unit,
            is_an_act: remedy.is_some_and(Remedy::is_an_act),
            lacks_amount: remedy == Some(Remedy::Compensation) && awarded.is_none(),
        })
    }
}

/// A code in any letter case. A sign could be several currencies, and a stray mark would make two of one.
fn currency(document: &Value, path: &str) -> Result<String> {
    let code = id(document, path)?;
    let is_word = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_alphanumeric());
    let is_code = code.split(['.', '-', '_', ':', '/']).all(is_word);
    is_code
        .then(|| code.to_uppercase())
        .ok_or_else(|| Error::at(path, format!("{code:?} is not a code such as USD")))
}

/// An agent's interactions and class, which no document of the protocol's carries.
pub fn agent(document: &Value) -> Result<(u32, Class)> {
    let tag = |path| -> Result<Option<Tag>> {
        text(document, path)?.map(|it| Class::tag(&it).map_err(|cause| Error::at(path, cause))).transpose()
    };
    let class = Class { kind: tag("type")?, model: tag("model")?, domain: tag("domain")? };
    Ok((whole(document, "total_interactions", u32::MAX)?, class))
}

/// The Python package writes an empty string for what it lacks.
fn text(document: &Value, path: &str) -> Result<Option<String>> {
    Ok(field::<Option<String>>(document, path)?.map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()))
}

pub fn id(document: &Value, path: &str) -> Result<String> {
    text(document, path)?.ok_or_else(|| Error::at(path, "it is missing"))
}

pub fn word<T: DeserializeOwned>(document: &Value, path: &str) -> Result<T> {
    json::word(Value::from(id(document, path)?)).map_err(|cause| Error::at(path, cause))
}

fn list<T: DeserializeOwned>(document: &Value, path: &str) -> Result<Vec<T>> {
    Ok(field::<Option<_>>(document, path)?.unwrap_or_default())
}

fn whole(document: &Value, path: &str, most: u32) -> Result<u32> {
    let number = field::<Amount>(document, path)?.exactly(0).filter(|&it| it <= most.into());
    number
        .map(|it| it as u32)
        .ok_or_else(|| Error::at(path, format!("write a whole number from 0 to {most}")))
}

/// The protocol's times are in UTC, so one with no zone is too.
fn time(document: &Value, path: &str) -> Result<Moment> {
    let text = id(document, path)?;
    let instant =
        text.parse::<Timestamp>().or_else(|_| TimeZone::UTC.to_timestamp(text.parse::<DateTime>()?));
    let moment = instant.ok().and_then(|it| it.as_millisecond().try_into().ok());
    moment.ok_or_else(|| Error::at(path, format!("{text:?} is not a time such as 2027-03-01T12:00:00Z")))
}
