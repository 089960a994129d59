//! Scores from the protocol's documents, with no chain.
//!
//! Only a decision moves a score. A finding gives it its severity, and a claim its parties. A finding
//! that nobody decided is an accusation, and is only counted.

mod link;
mod read;
mod records;
mod score;

pub use read::MAX_BYTES;
pub use score::{Options, Scored};

use assize_primitives::risk::Class;
use records::{Claim, Decision, Finding, Role};
use std::collections::{BTreeMap, BTreeSet};

/// The documents read so far. Neither their order nor a second copy changes a score.
#[derive(Default)]
pub struct Papers {
    findings: BTreeMap<String, Finding>,
    claims: BTreeMap<String, Claim>,
    /// Those on each claim.
    decisions: BTreeMap<String, Vec<Decision>>,
    /// The disputes whose respondent never answered.
    unanswered: BTreeSet<String>,
    /// The disputes in which a party did not do as ordered.
    disobeyed: BTreeSet<(String, Role)>,
    agents: BTreeMap<String, (u32, Class)>,
    /// For each file, how many of its documents say nothing of risk.
    ignored: BTreeMap<String, usize>,
}
