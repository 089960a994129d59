//! All that a finding rests on besides its logs. The finding states it, so that it can be recomputed.

use crate::{Error, Incident, Opinion, Rule, Seal, summary};
use assize_primitives::Hash;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// The terms of one investigation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    /// What is investigated.
    pub incident: Incident,
    /// How much goes into the finding.
    pub scope: Scope,
    /// What the agents were bound by.
    pub rules: Vec<Rule>,
    /// Anchors, timestamps and attestations. The caller vouches for them; the logs are checked against them.
    pub seals: Vec<Seal>,
    /// Where the hashes of the other party's records are kept, if any were used.
    pub corroboration: Option<Hash>,
    /// Whose hands the logs passed through.
    pub custody: Vec<Handling>,
    /// What a judge made of the logs, if one was asked.
    pub opinion: Option<Opinion>,
}

/// How much goes into a finding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// Every record, for the logs' owner.
    #[default]
    Everything,
    /// The records that bear on what went wrong, for another party (AJP §5.7).
    Relevant,
    /// Those as a timeline, with no indicators or suspects (AJP §5.6).
    Preliminary,
}

/// One step in a chain of custody (AJP §4.2.2).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handling {
    /// Who had the logs.
    pub custodian: String,
    /// From when.
    pub received: Timestamp,
    /// What it did with them.
    pub action: Custody,
}

/// What a custodian did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Custody {
    /// Took them from where they were written.
    Collected,
    /// Kept them.
    Stored,
    /// Was sent them.
    Transmitted,
    /// Checked them.
    Verified,
}

impl Basis {
    /// The basis that a finding states, once its hash has been checked.
    pub fn of_finding(json: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Excerpt {
            basis: Basis,
        }
        let (Excerpt { basis }, _) = summary::read_checked(json)?;
        Ok(basis)
    }
}

impl From<Incident> for Basis {
    fn from(incident: Incident) -> Self {
        Self { incident, ..Self::default() }
    }
}
