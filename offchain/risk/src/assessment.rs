//! One agent's risk with all that explains it, whether from the chain or from documents.

use assize_primitives::{
    Moment, SYMBOL,
    risk::{Class, Entry, Losses, Move, Peers, Profile, Report},
};

/// Serialises as the protocol's risk profile (AJP §7.2), and displays as a short account.
#[derive(Clone, Debug, Default)]
pub struct Assessment {
    /// The agent's id.
    pub agent: String,
    /// What to call it in text, if not that.
    pub name: Option<String>,
    /// Its `AgentReference` (AJP §4.2.1), if a chain gives one. The profile repeats its proof, age and reputation.
    pub reference: Option<serde_json::Value>,
    /// None if it is unrated.
    pub profile: Option<Profile>,
    pub(crate) identity_system: Option<String>,
    pub(crate) identity_proof: Option<String>,
    pub(crate) at: Moment,
    pub(crate) findings: u32,
    pub(crate) percentile: u8,
    pub(crate) class: Class,
    pub(crate) peers: Peers,
    /// For each currency in which anything was lost.
    pub(crate) losses: Vec<(String, Losses)>,
    pub(crate) items: Vec<Item>,
    pub(crate) moves: Vec<Move>,
}

/// What an `AgentReference` gives as proof of identity, if anything.
pub(crate) fn identity_proof(reference: &serde_json::Value) -> Option<String> {
    let proof = reference["identity_proof"].as_str().filter(|it| !it.is_empty())?;
    Some(match (&reference["account"], reference["agent_id"].as_str()) {
        // A profile names such an agent by its account, and the proof is of its other name.
        (serde_json::Value::String(_), Some(name)) => format!("{proof} as {name}"),
        _ => proof.into(),
    })
}

/// An entry in the window, and where to look it up.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub reference: String,
    pub entry: Entry,
    pub currency: String,
    pub score_without: Option<u16>,
}

impl Assessment {
    /// From what a chain reported at the time `at`.
    pub fn reported(agent: String, at: Moment, report: Option<Report>) -> Self {
        let Some(Report { profile, percentile, class, peers, entries, moves }) = report else {
            return Self { agent, at, ..Self::default() };
        };
        let item = |(entry, without): (Entry, u16)| Item {
            reference: entry.outcome().map_or("an order or debt".into(), |it| format!("case {}", it.case)),
            entry,
            currency: SYMBOL.into(),
            score_without: Some(without),
        };
        Self {
            agent,
            at,
            profile: Some(profile),
            // Every claim on the chain stands on one finding.
            findings: profile.counts.cases,
            percentile,
            class,
            peers,
            losses: vec![(SYMBOL.into(), profile.losses)],
            items: entries.into_iter().map(item).collect(),
            moves: moves.0.into(),
            ..Self::default()
        }
    }

    /// The entries that count, but that the chain no longer keeps singly.
    pub(crate) fn unlisted(&self) -> u32 {
        let all = self.profile.map_or(0, |it| it.counts.cases.saturating_add(it.counts.noncompliance));
        all.saturating_sub(self.items.len() as u32)
    }
}
