//! Any engine's finding (AJP §4.1, §5.3), checked against its own hash.

use crate::{Error, Result, check, check::read_one};
use assize_client::{Hash, IncidentType, Severity, words::words};
use assize_forensics::Summary;
use serde::{Deserialize, de::IgnoredAny};
use std::fmt::{self, Display, Formatter};

/// What a finding comes to. Displays as a short account.
#[derive(Debug)]
pub enum Gist {
    /// Assize's engine made it from logs.
    FromLogs(Box<Summary>),
    /// Another engine made it, or the chain did.
    Other(Outline),
}

/// What every finding has, whoever made it.
#[derive(Debug, Deserialize)]
pub struct Outline {
    finding_id: String,
    finding_hash: Hash,
    incident: Incident,
    timeline: Vec<IgnoredAny>,
    causal_analysis: Option<Analysis>,
    attribution: Option<Attribution>,
}

#[derive(Debug, Deserialize)]
struct Incident {
    incident_type: IncidentType,
    severity: Severity,
    description: String,
}

#[derive(Debug, Deserialize)]
struct Analysis {
    proximate_cause: Option<Cause>,
}

#[derive(Debug, Deserialize)]
struct Cause {
    confidence: Option<f64>,
}

#[derive(Debug, Deserialize)]
struct Attribution {
    fault_allocation: Vec<Share>,
}

#[derive(Debug, Deserialize)]
struct Share {
    agent_id: String,
    fault_percentage: f64,
}

impl Gist {
    /// Fails unless `json` is a finding whose own hash holds, as RFC 8785 or as the Python package makes it.
    pub fn read(json: &[u8]) -> Result<Self> {
        match Summary::from_json(json) {
            Ok(summary) => return Ok(Self::FromLogs(summary.into())),
            Err(cause @ assize_forensics::Error::HashMismatch) => {
                return Err(Error::Malformed(cause.to_string()));
            }
            Err(_) => {}
        }
        let no_finding = |cause: String| Error::Malformed(format!("it is not a finding: {cause}"));
        let outline =
            Outline::deserialize(&read_one(json)?).map_err(|cause| no_finding(cause.to_string()))?;
        match check(json, &[])?.record_type {
            "finding" => Ok(Self::Other(outline)),
            other => Err(no_finding(format!("it is hashed as another kind of record, {other}"))),
        }
    }

    /// Its `finding_hash`.
    pub fn hash(&self) -> Hash {
        match self {
            Self::FromLogs(summary) => summary.hash.into(),
            Self::Other(outline) => outline.finding_hash,
        }
    }

    /// The confidence in its best suspect or its proximate cause, and 0 with none.
    pub fn confidence_percent(&self) -> u8 {
        match self {
            Self::FromLogs(summary) => summary.confidence_percent(),
            Self::Other(outline) => {
                let stated = || outline.causal_analysis.as_ref()?.proximate_cause.as_ref()?.confidence;
                (stated().unwrap_or(0.0).clamp(0.0, 1.0) * 100.0).round() as u8
            }
        }
    }
}

impl Display for Gist {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Outline { finding_id, finding_hash, incident, timeline, attribution, .. } = match self {
            Self::FromLogs(summary) => return Display::fmt(summary, f),
            Self::Other(outline) => outline,
        };
        // The other party wrote it, and a terminal would obey its control characters.
        let safe = |text: &str| text.replace(char::is_control, " ");
        writeln!(f, "Finding      {}", safe(finding_id))?;
        writeln!(f, "Incident     {}, {}", words(incident.incident_type), words(incident.severity))?;
        writeln!(f, "Description  {}", safe(&incident.description))?;
        for share in attribution.iter().flat_map(|it| &it.fault_allocation) {
            writeln!(f, "Fault        {}% {}", share.fault_percentage, safe(&share.agent_id))?;
        }
        writeln!(f, "Entries      {} in its timeline", timeline.len())?;
        writeln!(f, "Hash         {finding_hash:x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{canonical::with_own_hash, vectors};
    use serde_json::{Value, json};

    fn unhashed() -> Value {
        json!({
            "finding_id": "f1",
            "incident": { "incident_type": "data_loss", "severity": "high", "description": "Rows\u{1b}[2J lost" },
            "timeline": [{}, {}],
            "causal_analysis": { "proximate_cause": { "confidence": 0.85 } },
            "attribution": { "fault_allocation": [{ "agent_id": "urn:bob", "fault_percentage": 80 }] },
        })
    }

    fn read(finding: &Value) -> std::result::Result<Gist, String> {
        Gist::read(finding.to_string().as_bytes()).map_err(|error| error.to_string())
    }

    #[test]
    fn another_engines_finding_is_outlined_with_no_control_characters() {
        let finding = with_own_hash(unhashed(), "finding_hash");
        let gist = read(&finding).unwrap();
        assert_eq!(finding["finding_hash"], format!("{:x}", gist.hash()));
        assert_eq!(gist.confidence_percent(), 85);
        let text = gist.to_string();
        assert!(text.contains("Rows [2J lost") && text.contains("80% urn:bob"), "{text}");
    }

    #[test]
    fn the_python_packages_finding_is_read() {
        let Some(finding) = vectors::bytes("reference/finding.json") else { return };
        assert!(format!("{:x}", Gist::read(&finding).unwrap().hash()).starts_with("fd138ff5315ceb91"));
    }

    #[test]
    fn a_changed_finding_and_a_record_that_only_cites_one_are_refused() {
        let mut finding = with_own_hash(unhashed(), "finding_hash");
        finding["finding_id"] = "f2".into();
        assert!(read(&finding).unwrap_err().contains("/finding_hash does not match"));
        assert!(read(&with_own_hash(finding, "claim_hash")).unwrap_err().contains("record, claim"));
        let bare = with_own_hash(json!({ "finding_id": "f1" }), "finding_hash");
        assert!(read(&bare).unwrap_err().contains("missing field `incident`"));
    }
}
