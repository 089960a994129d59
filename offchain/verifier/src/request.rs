//! What is asked of an evaluator (ASA §5.1).

use crate::{Error, References, Report, Result, claims::USUAL_CLAIMS, parse_hash};
use assize_asa::{
    Amount, Criteria, Depth, Document, Identity, Reference, Template, criteria::Check, json, templates,
};
use assize_primitives::{Hash, Release};
use jiff::Timestamp;
use serde_json::Value;
use std::{path::Path, time::Duration};

/// The terms of one verification, and what the evaluator knows besides the deliverable.
#[derive(Clone, Debug)]
pub struct Request {
    /// What is measured.
    pub criteria: Criteria,
    /// By which means.
    pub depth: Depth,
    /// What each score releases.
    pub release: Release,
    /// Whether the chain can still move that release's boundaries.
    pub has_moving_tiers: bool,
    /// The task, in the client's words.
    pub description: String,
    /// The limits within which it was to be done, or null.
    pub constraints: Value,
    /// The agreed format, such as `markdown`.
    pub format: Option<String>,
    /// Whether these terms are an agreement's, which every evaluator must read alike.
    pub is_agreed: bool,
    /// The result's id, unless it is to be derived.
    pub verification_id: Option<String>,
    /// The agreement, if there is one.
    pub agreement_id: Option<String>,
    /// The deliverable's SHA-256. Any other deliverable is refused.
    pub expected_hash: Option<Hash>,
    /// Its length in bytes, likewise.
    pub expected_size: Option<u64>,
    /// By what means it is to be measured. `deterministic` bars the judge.
    pub evaluator_type: Option<String>,
    /// How many of its claims are to be checked against their sources.
    pub spot_checks: u64,
    /// The texts that they are checked against.
    pub references: References,
    /// From funding to delivery.
    pub delivery_seconds: Option<u64>,
    /// The most of those that are timely.
    pub max_duration_seconds: Option<u64>,
    /// Who evaluates.
    pub evaluator: Option<Identity>,
    /// The result's time, unless it is the present.
    pub timestamp: Option<Timestamp>,
    /// Values that the evaluator gives by hand, for dimensions, shadow metrics and boolean gates.
    pub given: Vec<(String, String)>,
    /// Reports that the evaluator made itself.
    pub reports: Vec<Report>,
    /// The time for checkers and judge together.
    pub budget: Option<Duration>,
    /// The most that the judge may cost.
    pub max_cost_usd: Option<Amount>,
    /// The model that did the work, which may not judge it.
    pub provider_model: Option<String>,
    /// The model that the parties asked for as judge.
    pub judge_model: Option<String>,
    /// Which of the operator's rubrics the judge applies.
    pub rubric_id: Option<String>,
}

impl Request {
    /// These criteria by any means, with the usual tiers.
    pub fn new(criteria: Criteria) -> Self {
        Self {
            criteria,
            depth: Depth::Composite,
            release: Release::default(),
            has_moving_tiers: false,
            description: String::new(),
            constraints: Value::Null,
            format: None,
            is_agreed: false,
            verification_id: None,
            agreement_id: None,
            expected_hash: None,
            expected_size: None,
            evaluator_type: None,
            spot_checks: 0,
            references: References::default(),
            delivery_seconds: None,
            max_duration_seconds: None,
            evaluator: None,
            timestamp: None,
            given: Vec::new(),
            reports: Vec::new(),
            budget: None,
            max_cost_usd: None,
            provider_model: None,
            judge_model: None,
            rubric_id: None,
        }
    }

    /// An agreement's terms.
    pub fn under(document: &Document) -> Self {
        let Document { parties, service, verification, payment, .. } = document;
        // A signed agreement cannot be mended, so a blank text in it must not block the scoring.
        let without_blanks = |texts: &[Reference]| -> Vec<Reference> {
            texts.iter().filter(|it| !it.is_blank()).cloned().collect()
        };
        Self {
            depth: verification.depth.unwrap_or(Depth::Composite),
            release: payment.as_ref().map(|it| it.release.clone()).unwrap_or_default(),
            has_moving_tiers: payment.as_ref().is_some_and(|it| it.has_noise || it.is_dynamic),
            description: service.description.clone(),
            format: service.deliverable_format.clone(),
            constraints: document.json()["service"]["constraints"].clone(),
            evaluator_type: document.evaluator_type.clone(),
            spot_checks: parties.evaluator.config.spot_check_claims.unwrap_or(0),
            references: References {
                known_sources: without_blanks(&service.known_sources),
                delivered_sources: Vec::new(),
                earlier_deliveries: without_blanks(&service.earlier_deliveries),
            },
            is_agreed: true,
            agreement_id: document.id.clone(),
            max_duration_seconds: service.constraints.max_duration_seconds,
            evaluator: parties.evaluator.identity.clone(),
            budget: verification.evaluator_timeout_seconds.map(Duration::from_secs),
            max_cost_usd: verification.max_cost_usd,
            provider_model: parties.provider.config.model.clone(),
            judge_model: parties.evaluator.config.model.clone(),
            rubric_id: parties.evaluator.config.rubric_id.clone(),
            ..Self::new(document.criteria.clone())
        }
    }

    /// A template's terms.
    pub fn from_template(template: &Template) -> Self {
        Self {
            depth: template.depth,
            description: template.description.into(),
            format: Some(template.format.into()),
            ..Self::new(template.criteria.clone())
        }
    }

    /// Reads bare criteria, an agreement, or a request of ASA §5.1, whose `content_url` is ignored.
    ///
    /// A request with no criteria gets the defaults for `deliverable_type` (ASA §5.4).
    pub fn read(bytes: &[u8], deliverable_type: &str) -> Result<Self> {
        let read = || {
            let file = json::read(bytes)?;
            let has = |fields: &[&str]| fields.iter().any(|field| file.get(field).is_some());
            if has(&["deliverable", "original_request", "verification_config", "verification_id"]) {
                Self::from_protocol(&file, deliverable_type)
            } else if has(&["quality_criteria"]) {
                Document::from_json(file).map(|document| Self::under(&document))
            } else {
                Criteria::read(&file, "").map(Self::new)
            }
        };
        read().map_err(unusable)
    }

    /// Reads a request of ASA §5.1 that names this agreement. The terms are the agreement's.
    pub fn read_under(bytes: &[u8], document: &Document) -> Result<Self> {
        let read = || {
            let file = json::read(bytes)?;
            let cause = match (json::field::<Option<String>>(&file, "agreement_id")?, &document.id) {
                (Some(named), Some(id)) if named == *id => {
                    return Self::under(document).with_particulars(&file);
                }
                (Some(named), Some(id)) => format!("it is {named:?}, but the agreement's is {id:?}"),
                (Some(named), None) => format!("it is {named:?}, but the agreement has none"),
                (None, _) => "it is missing; only a request that names an agreement goes with one".into(),
            };
            Err(assize_asa::Error::at("agreement_id", cause))
        };
        read().map_err(unusable)
    }

    /// These terms, with what a request of ASA §5.1 says of the one deliverable and its own id.
    pub fn with_particulars(mut self, request: &Value) -> assize_asa::Result<Self> {
        const SPOT_CHECKS: &str = "verification_config.evaluator_config.spot_check_claims";
        let texts =
            |path| json::field::<Option<Vec<Reference>>>(request, path).map(Option::unwrap_or_default);
        self.references.delivered_sources.extend(texts("deliverable.sources")?);
        // Only both parties can say what an agreement takes as known.
        if !self.is_agreed {
            self.references.known_sources.extend(texts("original_request.known_sources")?);
            self.references.earlier_deliveries.extend(texts("original_request.earlier_deliveries")?);
        }
        Ok(Self {
            verification_id: json::field(request, "verification_id")?,
            expected_hash: content_hash(request)?,
            expected_size: json::field(request, "deliverable.size_bytes")?,
            spot_checks: self
                .spot_checks_raised_to(json::field::<Option<_>>(request, SPOT_CHECKS)?.unwrap_or(0)),
            ..self
        })
    }

    /// An agreement that scores claims and gives no number has agreed on the usual one.
    fn spot_checks_raised_to(&self, asked: u64) -> u64 {
        let Criteria { dimensions, gates, .. } = &self.criteria;
        let checks = dimensions.iter().flat_map(|it| [&it.check, &it.shadow_check]);
        let mut checks = checks.chain(gates.iter().map(|it| &it.check));
        let is_usual = self.is_agreed
            && self.spot_checks == 0
            && checks.any(|it| matches!(it, Some(Check::Claims { .. })));
        asked.max(if is_usual && asked > 0 { USUAL_CLAIMS } else { self.spot_checks })
    }

    pub(crate) fn wants(&self, evaluator_type: &str) -> bool {
        self.evaluator_type.as_deref().is_some_and(|it| json::keyword(it) == evaluator_type)
    }

    /// The format that the terms name, or else the file's extension. An agreement's evaluator sees no
    /// file name, so under one it counts for nothing.
    pub fn format_of(&self, deliverable: &Path) -> Option<String> {
        let extension = deliverable.extension().filter(|_| !self.is_agreed);
        self.format.clone().or(extension.map(|it| it.to_string_lossy().into_owned()))
    }

    fn from_protocol(file: &Value, deliverable_type: &str) -> assize_asa::Result<Self> {
        let text = |path: &str| json::field::<Option<String>>(file, path);
        if text("agreement_id")?.is_some() {
            let cause = "they are in the agreement that agreement_id names; give that agreement too, or no agreement_id";
            return Err(assize_asa::Error::at("quality_criteria", cause));
        }
        let mut stated = file["quality_criteria"].clone();
        let is_stated = !stated.is_null() && stated != serde_json::json!({});
        let criteria = if is_stated {
            // The protocol's example of gates stands beside the criteria.
            for field in ["quality_gates", "gate_logic"] {
                if let (Some(fields), Some(value)) = (stated.as_object_mut(), file.get(field)) {
                    fields.entry(field).or_insert(value.clone());
                }
            }
            Criteria::read(&serde_json::json!({"quality_criteria": stated}), "quality_criteria")?
        } else {
            templates::defaults(deliverable_type)
        };
        let terms = Self {
            depth: json::field::<Option<_>>(file, "verification_config.depth")?.unwrap_or(Depth::Composite),
            description: text("original_request.description")?.unwrap_or_default(),
            format: text("deliverable.format")?,
            constraints: file["original_request"]["constraints"].clone(),
            evaluator_type: text("verification_config.evaluator_type")?,
            max_duration_seconds: json::field(file, "original_request.constraints.max_duration_seconds")?,
            max_cost_usd: json::field(file, "verification_config.max_cost_usd")?,
            judge_model: text("verification_config.evaluator_config.model")?,
            rubric_id: text("verification_config.evaluator_config.rubric_id")?,
            ..Self::new(criteria)
        };
        terms.with_particulars(file)
    }
}

fn content_hash(file: &Value) -> assize_asa::Result<Option<Hash>> {
    const HASH: &str = "deliverable.content_hash";
    let hash = json::field::<Option<String>>(file, HASH)?.map(|it| parse_hash(&it));
    hash.transpose().map_err(|cause| assize_asa::Error::at(HASH, cause))
}

fn unusable(cause: assize_asa::Error) -> Error {
    Error::Input(crate::display::printable(&cause.to_string()))
}
