//! An agreement's document (ASA §4.1). What the protocol describes but gives no field has an optional one.

use crate::{
    Amount, Criteria, Depth, Error, Payment, Result,
    json::{self, Points, whole, word},
    native,
};
use assize_primitives::{Bargaining, Selection, TimeoutAction};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Sets a signature on an agreement apart from any other by the same key.
const DOMAIN: &[u8] = b"ASA-AGREEMENT-SIG-v1\0";

/// A valid document. Unknown fields mean nothing, but they are kept, and signed.
#[derive(Clone, Debug)]
pub struct Document {
    json: Value,
    /// Its `agreement_id`.
    pub id: Option<String>,
    /// When an offer that is not signed ends.
    pub expires_at: Option<Timestamp>,
    /// Who takes part.
    pub parties: Parties,
    /// By what means the work is to be scored, such as `deterministic`.
    pub evaluator_type: Option<String>,
    /// What is to be done.
    pub service: Work,
    /// How well.
    pub criteria: Criteria,
    /// How that is checked.
    pub verification: Verification,
    /// The price, unless there is no escrow.
    pub payment: Option<Payment>,
    /// The rest of the escrow's terms.
    pub escrow: Escrow,
    /// What follows a failure.
    pub dispute: Dispute,
    /// The limits of its negotiation.
    pub bargaining: Bargaining,
    /// How long a party has to answer an offer.
    pub answer_seconds: Option<u64>,
}

/// The `parties` object.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Parties {
    /// Who pays.
    pub client: Party,
    /// Who works.
    pub provider: Party,
    /// Who scores.
    pub evaluator: Party,
    /// The least age of client and provider on the chain (ASA §12.2).
    #[serde(deserialize_with = "whole")]
    pub min_age_seconds: Option<u64>,
}

/// One who takes part.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Party {
    /// Its name in any system. It proves nothing.
    pub identity: Option<Identity>,
    /// Its address on the chain.
    pub account: Option<String>,
    /// The model that it works or judges with.
    pub config: PartyConfig,
    /// The highest risk score (AJP §7.3) that a client or provider may have.
    #[serde(deserialize_with = "whole")]
    pub max_risk_score: Option<u64>,
    /// Whether having no score will do for that.
    pub allow_unrated: bool,
}

/// A name, and whose naming it follows (ASA §3.7).
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Identity {
    /// Such as `coc`, `erc8004` or `assize`.
    pub scheme: String,
    /// The name.
    pub value: String,
}

/// A party's `config` object.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct PartyConfig {
    /// Its model's name.
    pub model: Option<String>,
    /// The rubric that an evaluator applies.
    pub rubric_id: Option<String>,
    /// How many of the deliverable's claims an evaluator checks.
    #[serde(default, deserialize_with = "whole")]
    pub spot_check_claims: Option<u64>,
}

/// A text with which claims are compared. It is always given whole, since no address is fetched.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Reference {
    /// Its title, or the address by which a deliverable cites it.
    pub name: String,
    /// What it says.
    pub text: String,
}

impl Reference {
    /// Whether it has no text, as after a download that failed. Every claim would count as not covered.
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(|it| it.is_whitespace() || it == '\u{feff}')
    }
}

/// The `service` object.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Work {
    /// Its `type`.
    #[serde(rename = "type")]
    pub kind: String,
    /// The request, in words.
    pub description: String,
    /// Such as `markdown` or `json`.
    pub deliverable_format: Option<String>,
    /// Sources that both parties accept.
    pub known_sources: Vec<Reference>,
    /// Work with which this must be consistent.
    pub earlier_deliveries: Vec<Reference>,
    /// The provider's budget.
    pub constraints: Constraints,
    /// The agreement on the chain out of whose budget this one's comes.
    #[serde(deserialize_with = "whole")]
    pub parent_agreement: Option<u64>,
}

/// The `service.constraints` object.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Constraints {
    /// A model's tokens.
    #[serde(deserialize_with = "whole")]
    pub max_tokens: Option<u64>,
    /// Calls to other services.
    #[serde(deserialize_with = "whole")]
    pub max_api_calls: Option<u64>,
    /// From funding to a timely delivery.
    #[serde(deserialize_with = "whole")]
    pub max_duration_seconds: Option<u64>,
    /// The provider's own costs.
    pub max_cost_usd: Option<Amount>,
}

/// The `verification` object.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Verification {
    /// When the payment moves.
    #[serde(deserialize_with = "word")]
    pub strategy: Strategy,
    /// Which kinds of check apply.
    pub depth: Option<Depth>,
    /// Other depths, for a provider that has earned them (ASA §3.5).
    depth_by_reputation: Vec<EarnedDepth>,
    /// The time to challenge a result.
    #[serde(deserialize_with = "whole")]
    pub challenge_window_seconds: Option<u64>,
    /// The evaluator's working time. The dead-man switch has the time that moves money.
    #[serde(deserialize_with = "whole")]
    pub evaluator_timeout_seconds: Option<u64>,
    /// How often its evaluators must have been tested.
    pub canary_tasks: Canaries,
    /// How they are found.
    #[serde(deserialize_with = "word")]
    pub evaluator_selection: Selection,
    /// How many score: 1, 3 or 5.
    pub evaluator_count: Option<u8>,
    /// The most that each is paid, in the chain's token.
    pub evaluator_fee: Option<Amount>,
    /// The address of the first to stand in.
    pub backup_evaluator: Option<String>,
    /// How many of the provider's deliveries one evaluator may score in a row.
    pub max_consecutive: Option<u8>,
    /// The least experience of one that is not named.
    pub min_evaluations: u32,
    /// The most that a judge's model may cost.
    pub max_cost_usd: Option<Amount>,
    /// Who learns the result.
    #[serde(deserialize_with = "word")]
    pub visibility: Visibility,
}

#[derive(Clone, Debug, Deserialize)]
struct EarnedDepth {
    min_reputation: u8,
    depth: Depth,
}

impl Verification {
    /// The depth with the highest `min_reputation` that this composite reputation reaches.
    pub fn depth_earned_by(&self, reputation: u8) -> Option<Depth> {
        let reached = self.depth_by_reputation.iter().filter(|it| it.min_reputation <= reputation);
        reached.max_by_key(|it| it.min_reputation).map(|it| it.depth)
    }
}

/// The protocol defines one.
#[derive(Copy, Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    /// The result stands unless it is challenged in time.
    #[default]
    Optimistic,
}

/// Who learns a result (ASA §12.4). Scores and amounts are on the chain in any case.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// Only the parties.
    Parties,
    /// They do, and it counts in the provider's track record.
    #[default]
    PartiesAndArp,
    /// Anyone can read it too.
    Public,
}

/// The `verification.canary_tasks` object.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Canaries {
    enabled: bool,
    frequency: Option<String>,
}

impl Canaries {
    /// One in how many, if any are asked for.
    pub fn interval(&self) -> Result<Option<u16>> {
        let frequency = json::keyword(self.frequency.as_deref().unwrap_or("1_per_5"));
        let count = frequency.strip_prefix("1_per_").and_then(|rest| rest.split('_').next()?.parse().ok());
        let invalid = || Error::at("verification.canary_tasks.frequency", "write it as 1_per_5_deliveries");
        self.enabled.then(|| count.filter(|&count| count > 0).ok_or_else(invalid)).transpose()
    }
}

/// The `escrow` object, less its payment.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Escrow {
    enabled: Option<bool>,
    /// Where the money is.
    pub binding: Binding,
    /// What the provider stakes.
    pub collateral: Collateral,
    /// The deadlines that move money.
    pub dead_mans_switch: Switches,
}

/// The `escrow.binding` object.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Binding {
    /// Such as `assize`, `http_callback` or `erc8183`.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// The chain that it is on.
    pub chain: Option<String>,
    /// Where a party's worker reports the escrow's moves, if its operator allows that address.
    #[serde(alias = "callback_url")]
    pub url: Option<String>,
}

/// The `escrow.collateral` object, which has one of the two.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Collateral {
    /// A percentage of the payment.
    pub percent: Option<Points>,
    /// An amount in the payment's currency.
    pub amount: Option<Amount>,
}

/// The `escrow.dead_mans_switch` object.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Switches {
    /// To fund.
    #[serde(deserialize_with = "whole")]
    pub client_timeout_seconds: Option<u64>,
    /// To deliver.
    #[serde(deserialize_with = "whole")]
    pub provider_timeout_seconds: Option<u64>,
    /// To score.
    #[serde(deserialize_with = "whole")]
    pub evaluator_timeout_seconds: Option<u64>,
    /// What follows if nobody scores.
    #[serde(deserialize_with = "word")]
    pub timeout_action: TimeoutAction,
}

/// The `dispute` object.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Dispute {
    /// Whose rules apply.
    pub protocol: Option<String>,
    /// When the chain files by itself: `verification_failure_below_threshold`, or `never`.
    pub auto_file_on: Option<String>,
    /// Under which score.
    pub threshold: Option<Points>,
    /// The size of any panel.
    pub panel_seats: Option<u8>,
    /// The address of whoever decides appeals.
    pub forum: Option<String>,
    /// The certificates, in PEM, of those whose RFC 3161 timestamps count in a case.
    #[serde(default)]
    pub timestamp_authorities: Vec<String>,
}

impl Document {
    /// Reads a file in the protocol's shape or the Python package's.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Self::from_json(json::read(bytes)?)
    }

    /// Likewise, from parsed JSON. Its status and signatures are left out.
    pub fn from_json(json: Value) -> Result<Self> {
        fn section<T: Default + serde::de::DeserializeOwned>(json: &Value, path: &str) -> Result<T> {
            json::field::<Option<T>>(json, path).map(Option::unwrap_or_default)
        }
        // RFC 8785 rounds numbers to doubles, and the other party gets only that form, so both read from it.
        let signed = serde_json_canonicalizer::to_vec(&native::form(json)?);
        let json = json::read(&signed.map_err(|cause| Error::Unreadable(cause.to_string()))?)?;
        let escrow: Escrow = section(&json, "escrow")?;
        let has_payment = json.get("escrow").is_some() && escrow.enabled != Some(false);
        let document = Self {
            id: json::field(&json, "agreement_id")?,
            expires_at: json::field(&json, "expires_at")?,
            parties: section(&json, "parties")?,
            evaluator_type: json::field(&json, "parties.evaluator.type")?,
            service: section(&json, "service")?,
            criteria: Criteria::read(&json, "quality_criteria")?,
            verification: section(&json, "verification")?,
            payment: has_payment.then(|| Payment::read(&json)).transpose()?,
            escrow,
            dispute: section(&json, "dispute")?,
            bargaining: section(&json, "negotiation")?,
            answer_seconds: json::field(&json, "negotiation.timeout_seconds")?,
            json,
        };
        if document.dispute.timestamp_authorities.iter().any(|it| !it.contains("-----BEGIN CERTIFICATE-----"))
        {
            return Err(Error::at("dispute.timestamp_authorities", "give each certificate's text, in PEM"));
        }
        match document.criteria.misfit(document.service.deliverable_format.as_deref()) {
            Some((name, cause)) => Err(Error::at(
                "service.deliverable_format",
                format!("{name:?} cannot be measured: {cause}; change the format or the check"),
            )),
            None => Ok(document),
        }
    }

    /// All that is signed, in the protocol's shape.
    pub fn json(&self) -> &Value {
        &self.json
    }

    /// The same with other values at some paths. Null removes one.
    pub fn with(&self, changes: impl IntoIterator<Item = (impl AsRef<str>, Value)>) -> Result<Self> {
        let mut json = self.json.clone();
        changes.into_iter().try_for_each(|(path, value)| json::set(&mut json, path.as_ref(), value))?;
        Self::from_json(json)
    }

    /// Its RFC 8785 form, whose SHA-256 the chain holds.
    pub fn canonical(&self) -> Vec<u8> {
        serde_json_canonicalizer::to_vec(&self.json).expect("it had this form when it was read")
    }

    /// What each party signs with Ed25519.
    pub fn signed_bytes(&self) -> Vec<u8> {
        [DOMAIN, &self.canonical()].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timestamp_authority_is_named_by_its_certificate_and_not_by_a_path() {
        let example = Document::read(include_bytes!("../../../examples/agreement.json")).unwrap();
        let named = example.with([("dispute.timestamp_authorities", serde_json::json!(["root.pem"]))]);
        assert!(named.err().unwrap().to_string().contains("in PEM"));
    }

    #[test]
    fn a_document_means_what_its_signed_form_does() {
        let with = |path, number: &str| {
            let example = Document::read(include_bytes!("../../../examples/agreement.json"))?;
            example.with([(path, number.parse().unwrap())])
        };
        let own = with("dispute.threshold", "59.99999999999999999999").unwrap();
        let theirs = Document::read(&own.canonical()).unwrap();
        assert_eq!([own, theirs].map(|it| it.dispute.threshold.unwrap().0.to_string()), ["60.00"; 2]);

        for (path, number) in [
            ("verification.challenge_window_seconds", "18446744073709551615"),
            ("dispute.threshold", "0.000000000000000000000001"),
        ] {
            assert!(with(path, number).err().unwrap().to_string().starts_with(path), "{path}");
        }
    }
}
