//! The steps of arbitrators and of the adjudicator.

use super::{Actor, Papers};
use crate::{AccountId, Error, Panel, Result, State};
use assize_primitives::{Balance, Ballot, CaseId, FaultSplit, Opening, Vote};
use assize_runtime::{
    court::{Call, SeatState},
    disputes,
};

/// A ballot with its reasons still in words.
pub struct Opinion {
    /// Whom it finds for.
    pub vote: Vote,
    /// Who is at fault.
    pub fault: FaultSplit,
    /// What the claimant gets.
    pub award: Balance,
    /// Why. The parties can read it once the ballot is public.
    pub reasons: String,
}

impl Opinion {
    fn into_ballot(self, claimed: Balance, papers: &mut Papers, readers: &[&AccountId]) -> Result<Ballot> {
        let Self { vote, fault, award, reasons } = self;
        let ballot = Ballot { vote, fault, award, reasoning: papers.store_text(&reasons, readers) };
        ballot.check(claimed)?;
        Ok(ballot)
    }
}

impl Actor {
    /// Adds to this account's bond, and enters the pool of arbitrators.
    pub async fn join_pool(&self, bond: Balance) -> Result<()> {
        self.act(Call::join { bond }).await
    }

    /// Leaves the pool.
    pub async fn leave_pool(&self) -> Result<()> {
        self.act(Call::leave {}).await
    }

    /// Saves the ballot in the vault, then commits to it.
    pub async fn commit(&self, case: CaseId, opinion: Opinion) -> Result<()> {
        let state = self.client.state().await?;
        let Panel { round, claimed, .. } = panel(&state, case).await?;
        let mut papers = Papers::new(&self.signer, &state);
        let ballot = opinion.into_ballot(claimed, &mut papers, &[])?;
        let chain = self.client.genesis;
        let nonce = self.signer.derive_secret((b"assize/vote-nonce", chain, case, round));
        let opening = Opening { chain, case, round, arbitrator: self.account(), ballot, nonce };
        // An item's address is its SHA-256, so the commitment on the chain says where the ballot is.
        let commitment = papers.store(opening.preimage(), &[]);
        self.act_with(papers, Call::commit { case, commitment }).await.map(drop)
    }

    /// Opens this account's commitment with the saved ballot. After the last reveal, awaits the count.
    pub async fn reveal(&self, case: CaseId) -> Result<()> {
        let state = self.client.state().await?;
        let account = self.account();
        let Panel { seats, involved, .. } = panel(&state, case).await?;
        let seat = seats.into_iter().find(|seat| seat.arbitrator == account);
        let Some(SeatState::Committed(commitment)) = seat.map(|seat| seat.state) else {
            return Err(Error::NothingToReveal(case));
        };
        let opening = Opening::<AccountId>::from_preimage(&self.read(commitment)?)
            .ok_or(Error::NothingToReveal(case))?;
        let mut papers = Papers::new(&self.signer, &state);
        papers.share([opening.ballot.reasoning], &[&involved.claimant, &involved.respondent]);
        self.act_with(papers, Call::reveal { case, ballot: opening.ballot, nonce: opening.nonce }).await?;
        self.await_timers(case).await
    }

    /// Decides an escalated case, as the adjudicator.
    pub async fn adjudicate(&self, case: CaseId, opinion: Opinion) -> Result<()> {
        let state = self.client.state().await?;
        let record = state.case(case).await?;
        let parties = [&record.involved.claimant, &record.involved.respondent];
        let mut papers = Papers::new(&self.signer, &state);
        let decision = opinion.into_ballot(record.claimed(), &mut papers, &parties)?;
        self.act_with(papers, disputes::Call::adjudicate { case, decision }).await.map(drop)
    }
}

async fn panel(state: &State, case: CaseId) -> Result<Panel> {
    state.panel(case).await?.ok_or_else(|| Error::NotFound(format!("panel on case {case}")))
}
