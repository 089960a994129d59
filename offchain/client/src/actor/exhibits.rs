//! The exchange of further evidence. The other party gets a manifest, and only judges the exhibits.

use super::{Actor, Draft, refusal};
use crate::{Case, Error, Result};
use assize_primitives::{CaseId, Hash, Occasion};
use assize_runtime::{
    Runtime,
    disputes::{self, Call, Exhibits, Manifest, Stage},
};
use serde::{Deserialize, Serialize};

/// The most exhibits that one manifest lists.
const MAX_EXHIBITS: usize = 64;

/// One piece of further evidence.
pub struct Exhibit {
    /// The evidence itself.
    pub content: Vec<u8>,
    /// What the other party is told of it.
    pub summary: String,
    /// Listed, but kept from the judges too, who may infer against it.
    pub is_withheld: bool,
}

#[derive(Serialize, Deserialize)]
struct Listing {
    exhibits: Vec<Entry>,
    salt: Hash,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    item: Hash,
    summary: String,
    is_withheld: bool,
}

impl Actor {
    /// Commits to exhibits, or with none passes.
    pub async fn commit_exhibits(&self, case: CaseId, exhibits: Vec<Exhibit>) -> Result<()> {
        if exhibits.len() > MAX_EXHIBITS {
            return Err(Error::Invalid(format!("there can be at most {MAX_EXHIBITS} exhibits")));
        }
        let mut papers = self.draft(case).await?.papers;
        let list = |Exhibit { content, summary, is_withheld }| {
            let item =
                if is_withheld { assize_vault::address(&content).into() } else { papers.store(content, &[]) };
            Entry { item, summary, is_withheld }
        };
        let listing = Listing { exhibits: exhibits.into_iter().map(list).collect(), salt: papers.salt(case) };
        let mut pledge = None;
        if !listing.exhibits.is_empty() {
            let withheld = listing.exhibits.iter().filter(|entry| entry.is_withheld).count() as u8;
            let manifest =
                Manifest { document: papers.store(serde_json::to_vec_pretty(&listing)?, &[]), withheld };
            pledge = Some(self.signer.pledge(self.client.genesis, Occasion::Exhibits(case), &manifest));
        }
        self.step_with(case, papers, Call::commit_exhibits { case, pledge }).await?;
        self.hand_over_if_keeper(case).await
    }

    /// Opens that commitment: the parties get the manifest, and the investigator the exhibits.
    pub async fn disclose_exhibits(&self, case: CaseId) -> Result<()> {
        let Draft { case: record, mut papers, court, .. } = self.draft(case).await?;
        let own = record.party_of(&self.account()).map(|at| &record.parties[at].exhibits);
        let Some(Exhibits::Committed(pledge)) = own else { return Err(Error::NothingToReveal) };
        if record.stage != Stage::Disclosing {
            return Err(refusal(disputes::Error::<Runtime>::NotDisclosing));
        }
        let (manifest, nonce) =
            self.signer.open::<Manifest>(self.client.genesis, Occasion::Exhibits(case), pledge)?;
        papers.share([manifest.document], &court);
        papers.share(self.listed_in(&record, manifest.document), record.investigator.as_slice());
        self.step_with(case, papers, Call::disclose_exhibits { case, manifest, nonce }).await?;
        self.hand_over_if_keeper(case).await
    }

    /// The exhibits that a manifest offers the judges; none if this account cannot read it.
    pub(super) fn listed_in(&self, case: &Case, manifest: Hash) -> Vec<Hash> {
        let listing =
            self.read_in(case, manifest).ok().and_then(|json| serde_json::from_slice::<Listing>(&json).ok());
        let entries = listing.into_iter().flat_map(|listing| listing.exhibits).take(MAX_EXHIBITS);
        entries.filter(|entry| !entry.is_withheld).map(|entry| entry.item).collect()
    }
}
