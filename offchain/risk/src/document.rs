//! The risk profile as the protocol's JSON (AJP §7.2). Fields are added to it, and none is left out.

use crate::{
    Assessment,
    assessment::{Item, identity_proof},
    units::{date, money, rate, tag, time, words},
};
use assize_primitives::{
    SECOND, identity,
    risk::{Counts, Factor, Level, Losses, Profile, WINDOW, day_of, start_of},
};
use serde::{Serialize, Serializer};
use serde_json::{Value, json, ser::Formatter};
use sha2::{Digest, Sha256};
use std::io::{self, Write};

/// How many of the latest cases a risk factor cites.
const CITED: usize = 10;

impl Serialize for Assessment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.document().serialize(serializer)
    }
}

impl Assessment {
    /// The document. Its id and hash derive from the rest, so the same facts give the same bytes.
    pub fn document(&self) -> Value {
        let (today, profile) = (day_of(self.at), self.profile.as_ref());
        let system = identity::system_of(&self.agent);
        let proof = self.reference.as_ref().and_then(identity_proof).or_else(|| self.identity_proof.clone());
        let factors = profile.into_iter().flat_map(Profile::factors);
        let mut document = json!({
            "version": 1,
            "subject": {
                "agent_id": self.agent,
                "identity_system": self.identity_system.as_deref().unwrap_or(system),
                "identity_proof": proof.unwrap_or_default(),
            },
            "generated_at": time(self.at),
            "data_window": {
                "start": time(start_of(today.saturating_sub(WINDOW - 1))),
                "end": time(self.at),
                "findings_count": self.findings,
                "disputes_count": profile.map_or(0, |it| it.counts.cases),
                "interactions_count": profile.map_or(0, |it| it.interactions),
            },
            "risk_score": {
                "overall": profile.map(|it| it.overall),
                "level": profile.map_or("unrated".into(), |it| words(it.level())),
                "confidence": profile.map_or(0.05, |it| f64::from(it.confidence()) / 1e4),
                "low_confidence": profile.is_none_or(Profile::is_uncertain),
                "trend": profile.map(Profile::trend),
                "overall_30_days_before": profile.map(|it| it.earlier),
                "percentile": profile.map(|_| self.percentile),
            },
            "dimension_scores": profile.map(dimensions),
            "risk_factors": Vec::from_iter(factors.map(|(factor, level)| self.factor(factor, level))),
            "comparable_agents": {
                "class": self.class_name(),
                "class_average_score": self.peers.average(),
                "class_size": self.peers.size,
            },
            "actuarial_outputs": profile.map(|_| self.actuarial_outputs()),
            "entries": Vec::from_iter(self.items.iter().map(|item| entry(item, today))),
            "entries_not_listed": self.unlisted(),
            "movement": Vec::from_iter(self.moves.iter().map(|it| json!({"date": date(it.day), "overall": it.score}))),
        });
        if let Some(reference) = &self.reference {
            for field in ["operational_age_days", "arp_reputation"] {
                document["subject"][field] = reference[field].clone();
            }
        }
        let seed = digest(&document);
        let id = uuid::Builder::from_random_bytes(std::array::from_fn(|at| seed[at])).into_uuid();
        document["profile_id"] = id.to_string().into();
        document["profile_hash"] = const_hex::encode(digest(&document)).into();
        document
    }

    /// Type, model and domain, with a dash for any that is not given.
    pub(crate) fn class_name(&self) -> String {
        match self.class.tags() {
            [None, None, None] => "unclassified".into(),
            tags => tags.map(|it| tag(&it).unwrap_or("-".into())).join("/"),
        }
    }

    fn factor(&self, factor: Factor, level: Level) -> Value {
        let cited = self.items.iter().rev().filter(|it| factor.rests_on(&it.entry.mark)).take(CITED);
        let severity = match level {
            Level::Minimal | Level::Low => "low",
            Level::Moderate | Level::Elevated => "medium",
            Level::High | Level::Critical => "high",
        };
        let evidence = Vec::from_iter(cited.map(|it| it.reference.as_str())).join(", ");
        json!({ "factor": factor, "severity": severity, "evidence": evidence })
    }

    /// The protocol has room for one currency. With several, its fields are null and each has its own.
    fn actuarial_outputs(&self) -> Value {
        let outputs = |currency: Option<&str>, losses: Option<&Losses>| {
            let figure = |pick: fn(&Losses) -> u128| losses.map(|it| money(pick(it)));
            json!({
                "currency": currency,
                "expected_loss_rate": figure(|it| it.expected),
                "loss_severity_distribution": {
                    "p50": figure(|it| it.p50),
                    "p90": figure(|it| it.p90),
                    "p99": figure(|it| it.p99),
                },
                "recommended_premium_basis": figure(|it| it.premium),
            })
        };
        let each = Vec::from_iter(self.losses.iter().map(|(currency, it)| outputs(Some(currency), Some(it))));
        let mut all = match &each[..] {
            [] => outputs(None, Some(&Losses::default())),
            [only] => only.clone(),
            _ => outputs(None, None),
        };
        all["by_currency"] = each.into();
        all
    }
}

/// Of its RFC 8785 form. The keys are ASCII and held in order, so only numbers need the library, which is slow.
fn digest(document: &Value) -> [u8; 32] {
    let mut json = Vec::new();
    let mut writer = serde_json::Serializer::with_formatter(&mut json, CanonicalNumbers);
    document.serialize(&mut writer).expect("every number is finite");
    Sha256::digest(json).into()
}

struct CanonicalNumbers;

impl Formatter for CanonicalNumbers {
    fn write_number_str<W: ?Sized + Write>(&mut self, mut out: &mut W, number: &str) -> io::Result<()> {
        if number.parse::<u32>().is_ok() {
            return out.write_all(number.as_bytes());
        }
        let number: f64 = number.parse().map_err(io::Error::other)?;
        Ok(serde_json_canonicalizer::to_writer(&number, &mut out)?)
    }
}

fn dimensions(profile: &Profile) -> Value {
    let Counts { cases, by_severity: [critical, high, medium, low], .. } = profile.counts;
    let (counts, incidents) = (profile.counts, profile.counts.incidents());
    let kept = |failures: u32, of: u32| rate(of.saturating_sub(failures), of.max(failures)).unwrap_or(1.0);
    json!({
        "incident_frequency": {
            "score": profile.incident_frequency,
            "incidents_per_1000_interactions": rate(1000 * u64::from(incidents), profile.interactions),
            "basis": format!("{incidents} / {}", profile.interactions),
        },
        "severity_profile": {
            "score": profile.severity_profile,
            "distribution": { "critical": critical, "high": high, "medium": medium, "low": low },
        },
        "fault_history": {
            "score": profile.fault_history,
            "disputes_at_fault": incidents,
            "average_fault_pct": rate(counts.fault, incidents).unwrap_or(0.0),
            "disputes_no_fault": cases.saturating_sub(incidents),
        },
        "cooperation_score": {
            "score": profile.cooperation_score,
            "evidence_provision_rate": kept(counts.without_evidence, cases),
            "response_rate": kept(counts.unanswered, cases),
            "adverse_inferences": counts.inferences,
        },
        "recovery_capability": {
            "score": profile.recovery_capability,
            "mean_time_to_resolution": (counts.duration / SECOND).checked_div(cases.into()).unwrap_or(0),
            "remediation_compliance_rate": kept(counts.noncompliance, counts.orders),
        },
    })
}

fn entry(item: &Item, today: u32) -> Value {
    let outcome = item.entry.outcome();
    json!({
        "type": if outcome.is_some() { "ruling" } else { "noncompliance" },
        "reference": item.reference,
        "date": date(item.entry.day),
        "weight": item.entry.weight(today).map(|it| f64::from(it) / 1e3),
        "overall_without": item.score_without,
        "incident_type": outcome.and_then(|it| it.kind),
        "severity": outcome.map(|it| it.severity),
        "fault_pct": outcome.map(|it| it.fault),
        "adverse_inferences": outcome.map(|it| it.lapses.count),
        "time_to_resolution": outcome.map(|it| it.duration / SECOND),
        "loss": outcome.filter(|it| it.loss > 0).map(|it| json!({"amount": money(it.loss), "currency": item.currency})),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digest_is_that_of_the_rfc_8785_form() {
        let numbers = json!([0, -3, 1.0, -0.0, 0.05, 0.000_01, 1e-7, 1e21, u32::MAX, u64::MAX]);
        let document = json!({"b": {"p99": numbers, "p50": null}, "a_b": "\u{1}\u{7f}\n\"é😀", "a": [true]});
        let canonical = serde_json_canonicalizer::to_vec(&document).unwrap();
        assert_eq!(digest(&document), <[u8; 32]>::from(Sha256::digest(canonical)));
    }
}
