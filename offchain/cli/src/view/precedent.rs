//! Precedents, and what they show of arbitrators.

use super::{Decision, Name, Time, force, list, row, words};
use assize_client::{
    AccountId, Holding, Precedent, PrecedentId, Result, State, Tokens, Vault,
    conduct::Flag,
    oversight::{self, Pairing},
    published_texts,
};
use serde::Serialize;
use std::{
    collections::BTreeSet,
    fmt::{self, Display, Formatter},
};

#[derive(Serialize)]
pub struct PrecedentView {
    id: PrecedentId,
    #[serde(flatten)]
    record: Precedent,
    #[serde(skip_serializing_if = "Option::is_none")]
    published: Option<Vec<Holding>>,
}

impl PrecedentView {
    pub async fn read(state: &State, id: PrecedentId) -> Result<Self> {
        Ok(Self { id, record: state.precedent(id).await?, published: None })
    }

    pub fn with_texts(self, vault: &Vault) -> Result<Self> {
        Ok(Self { published: Some(published_texts(vault, &self.record)?), ..self })
    }
}

impl Display for PrecedentView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Precedent {
            case, subject, severity, claimed, ruling, tags, exceptions, votes, objections, ..
        } = &self.record;
        writeln!(f, "Precedent {}, from case {case}", self.id)?;
        let claim = (*claimed > 0).then(|| format!("a claim of {}", Tokens(*claimed)));
        row(f, "About", list([words(subject), words(severity)].into_iter().chain(claim)))?;
        row(f, "Ruling", Decision(ruling.decision))?;
        row(
            f,
            "Decided",
            format!("{}, by {}{}", Time(ruling.decided_at), words(ruling.forum), force(ruling)),
        )?;
        let dissents = votes.iter().filter(|it| it.vote != ruling.decision.vote);
        let followed = self.record.times_followed;
        let details = [
            ("Applies to", list(tags.iter().map(words))),
            ("But not to", list(exceptions.iter().map(words))),
            (
                "Otherwise",
                list(dissents.map(|it| format!("{} voted {}", Name(&it.arbitrator), words(it.vote)))),
            ),
            ("Objections", list(objections.iter().map(|it| words(it.kind)))),
            ("Follows", list(ruling.decision.citations.followed())),
            ("Followed by", list((followed > 0).then(|| format!("{followed} later")))),
            ("Replaces", list(self.record.supersedes)),
            ("Replaced by", list(self.record.superseded_by)),
        ];
        details
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .try_for_each(|(label, text)| row(f, label, text))?;
        self.published.iter().flatten().try_for_each(|Holding { kind, author, text }| {
            let author = author.as_ref().map_or(String::new(), |it| format!(" by {}", Name(it)));
            // Others wrote it, so it must not steer the terminal.
            row(f, "Published", format!("{}{author}: {}", words(kind), text.replace(char::is_control, " ")))
        })
    }
}

#[derive(Serialize)]
pub struct PrecedentList(Vec<PrecedentView>);

impl From<Vec<(PrecedentId, Precedent)>> for PrecedentList {
    fn from(found: Vec<(PrecedentId, Precedent)>) -> Self {
        Self(found.into_iter().map(|(id, record)| PrecedentView { id, record, published: None }).collect())
    }
}

impl PrecedentList {
    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|PrecedentView { id, record, .. }| {
            let notes = [words(record.ruling.forum) + force(&record.ruling)]
                .into_iter()
                .chain(record.tags.iter().map(|tag| format!("#{}", words(tag))));
            let notes = list(notes.chain(record.superseded_by.map(|by| format!("replaced by {by}"))));
            format!("precedent {id}: {} ({notes})", Decision(record.ruling.decision))
        })
    }
}

impl Display for PrecedentList {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.0.is_empty() {
            writeln!(f, "No precedent applies.")
        } else {
            self.lines().try_for_each(|line| writeln!(f, "{line}"))
        }
    }
}

#[derive(Serialize)]
pub struct OversightView {
    precedents_read: usize,
    arbitrators: Vec<Flagged>,
    blocs: Vec<Pairing>,
    favourites: Vec<Pairing>,
}

#[derive(Serialize)]
struct Flagged {
    arbitrator: AccountId,
    flags: Vec<Flag>,
}

impl OversightView {
    pub async fn read(state: &State, count: u64) -> Result<Self> {
        let precedents = state.latest_precedents(count).await?;
        let mut arbitrators = Vec::new();
        for arbitrator in
            BTreeSet::from_iter(precedents.iter().flat_map(|it| &it.votes).map(|vote| &vote.arbitrator))
        {
            let flags = state.flags(arbitrator).await?;
            arbitrators
                .extend((!flags.is_empty()).then(|| Flagged { arbitrator: arbitrator.clone(), flags }));
        }
        let (blocs, favourites) = (oversight::blocs(&precedents), oversight::favourites(&precedents));
        Ok(Self { precedents_read: precedents.len(), arbitrators, blocs, favourites })
    }
}

impl Display for OversightView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let count = self.arbitrators.len() + self.blocs.len() + self.favourites.len();
        writeln!(f, "Flags: {count}; precedents read: {}", self.precedents_read)?;
        for Flagged { arbitrator, flags } in &self.arbitrators {
            row(f, "Record", format!("{} {}", Name(arbitrator), list(flags.iter().map(words))))?;
        }
        for (label, pairings, kind) in
            [("Bloc", &self.blocs, "divided panels"), ("Favour", &self.favourites, "cases")]
        {
            for Pairing { arbitrator, with, together, panels } in pairings {
                row(
                    f,
                    label,
                    format!(
                        "{} sided with {} in {together} of {panels} {kind}",
                        Name(arbitrator),
                        Name(with)
                    ),
                )?;
            }
        }
        Ok(())
    }
}
