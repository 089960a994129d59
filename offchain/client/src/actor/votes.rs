//! The steps of arbitrators and of the adjudicator.

use super::{Actor, Draft, bounded, refusal};
use crate::{AccountId, Error, Label, Opinion, Panel, Result, RuntimeCall, State};
use assize_primitives::{Balance, Ballot, CaseId, Occasion, PanelId, PrecedentId, Purpose, Tag};
use assize_runtime::{
    Runtime,
    court::{self, Call, Phase, SeatState},
    disputes, jurisprudence,
};

impl Actor {
    /// Adds to this account's bond, and enters the pool of arbitrators.
    pub async fn join_pool(&self, bond: Balance) -> Result<()> {
        self.act(Call::join { bond }).await
    }

    /// Leaves the pool.
    pub async fn leave_pool(&self) -> Result<()> {
        self.act(Call::leave {}).await
    }

    /// Says whether this arbitrator takes cases that leave it less than a day.
    pub async fn set_on_call(&self, is_on_call: bool) -> Result<()> {
        self.act(Call::set_on_call { is_on_call }).await
    }

    /// The case's panel for `purpose`, or with none the one on which this account sits.
    pub async fn own_panel(&self, case: CaseId, purpose: Option<Purpose>) -> Result<PanelId> {
        match purpose {
            Some(purpose) => Ok(purpose.of(case)),
            None => self.client.state().await?.seat_of(case, &self.account()).await,
        }
    }

    /// Commits to a ballot. The chain keeps it, encrypted, so that revealing needs only the key.
    pub async fn commit(&self, panel: PanelId, opinion: &Opinion) -> Result<()> {
        let mut draft = self.draft(panel.case).await?;
        let round = draft.state.existing_panel(panel).await?.round;
        if panel.purpose != Purpose::Merits {
            // A motion asks for an order, whatever the claim asks for.
            draft.case.claim = None;
        }
        let ballot = draft.ballot(opinion, Label::Reasons(self.account()), &[]).await?;
        let pledge = self.signer.pledge(self.client.genesis, Occasion::Vote(panel, round), &ballot);
        self.act_with(draft.papers, Call::commit { panel, pledge }).await.map(drop)
    }

    /// Opens this account's commitment. After the last reveal, awaits the count.
    pub async fn reveal(&self, panel: PanelId) -> Result<()> {
        let mut draft = self.draft(panel.case).await?;
        draft.give_client_unscored_work().await?;
        let Draft { state, case, mut papers, sides, .. } = draft;
        let Panel { seats, round, phase, .. } = state.existing_panel(panel).await?;
        let own = seats.into_iter().find(|seat| seat.arbitrator == self.account()).map(|seat| seat.state);
        let Some(SeatState::Committed(pledge)) = own else { return Err(Error::NothingToReveal) };
        if phase != Phase::Revealing {
            return Err(refusal(court::Error::<Runtime>::NotRevealing));
        }
        let (ballot, nonce) =
            self.signer.open::<Ballot>(self.client.genesis, Occasion::Vote(panel, round), &pledge)?;
        let call = RuntimeCall::from(Call::reveal { panel, ballot, nonce });
        self.client.try_out(&self.signer, &call).await?;
        // A vault that is lost, full or out of reach must not cost the bond.
        papers.share([ballot.reasoning], &[&sides[..], case.investigator.as_slice()].concat());
        let shared = papers.write(&self.vault).await;
        self.client.send(&self.signer, call).await?;
        self.await_timers(panel.case).await.and(shared)
    }

    /// Gives up this account's seat.
    pub async fn recuse(&self, panel: PanelId) -> Result<()> {
        self.step(panel.case, Call::recuse { panel }).await
    }

    /// Removes an arbitrator that the chain can see has a conflict, as a party.
    pub async fn challenge_seat(&self, panel: PanelId, arbitrator: AccountId) -> Result<()> {
        self.step(panel.case, Call::challenge_seat { panel, arbitrator }).await?;
        self.hand_over_if_keeper(panel.case).await
    }

    /// Decides an escalated claim, as its adjudicator.
    pub async fn adjudicate(&self, case: CaseId, opinion: &Opinion) -> Result<()> {
        let mut draft = self.draft(case).await?;
        let decision = draft.ballot(opinion, Label::Reasons(self.account()), &draft.sides.clone()).await?;
        draft.give_client_unscored_work().await?;
        self.step_with(case, draft.papers, disputes::Call::adjudicate { case, decision }).await
    }

    /// Names the conditions under which a precedent does not apply, as its author.
    pub async fn narrow(&self, precedent: PrecedentId, exceptions: Vec<Tag>) -> Result<()> {
        self.act(jurisprudence::Call::narrow { precedent, exceptions: bounded(exceptions, "tags")? }).await
    }
}

impl State {
    /// The open panel of a case on which `who` sits, the one on the merits first.
    pub async fn seat_of(&self, case: CaseId, who: &AccountId) -> Result<PanelId> {
        for id in Purpose::ALL.map(|purpose| purpose.of(case)) {
            let panel = self.panel(id).await?.filter(|panel| panel.phase != Phase::Closed);
            if panel.is_some_and(|panel| panel.sitting().any(|seat| seat.arbitrator == *who)) {
                return Ok(id);
            }
        }
        // The chain then says what is wrong.
        Ok(Purpose::Merits.of(case))
    }

    async fn existing_panel(&self, id: PanelId) -> Result<Panel> {
        self.panel(id).await?.ok_or_else(|| Error::NotFound(format!("such panel on case {}", id.case)))
    }
}
