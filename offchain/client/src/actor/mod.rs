//! One account at work: each step puts what it must in the vault, then submits its call.

mod accounts;
mod agreements;
mod claims;
mod conflicts;
mod council;
mod custody;
mod draft;
mod evaluations;
mod exhibits;
mod governance;
mod incidents;
mod investigations;
mod negotiation;
mod outcomes;
mod papers;
mod receipts;
mod scopes;
mod votes;

pub use claims::{Defence, Pleading};
pub use conflicts::{Conflict, Submission};
pub use council::Passage;
pub use evaluations::{Grading, read_result};
pub use exhibits::Exhibit;
pub use incidents::Allegation;
pub use outcomes::Proposal;

use crate::{AccountId, Client, Error, Result, RuntimeCall, RuntimeEvent, Signer, State, Vault};
use assize_primitives::{CaseId, Purpose};
use assize_runtime::disputes;
use draft::Draft;
use papers::Papers;
use scopes::{
    scope_of_case, scope_of_claim, scope_of_conflict, scope_of_dealings, scope_of_paper, scope_of_work,
};

/// A key, with the node and the vault that it uses.
#[derive(Clone)]
pub struct Actor {
    client: Client,
    signer: Signer,
    vault: Vault,
}

impl Actor {
    /// Acts as `signer`.
    pub fn new(client: Client, signer: Signer, vault: Vault) -> Self {
        Self { client, signer, vault }
    }

    /// The same key and vault, with another connection.
    pub fn through(&self, client: Client) -> Self {
        Self { client, ..self.clone() }
    }

    /// Its connection.
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// Its key.
    pub fn signer(&self) -> &Signer {
        &self.signer
    }

    /// Its vault.
    pub fn vault(&self) -> &Vault {
        &self.vault
    }

    /// Its account.
    pub fn account(&self) -> AccountId {
        self.signer.account()
    }

    async fn act(&self, call: impl Into<RuntimeCall>) -> Result<()> {
        self.client.submit(&self.signer, call).await.map(drop)
    }

    /// A refused call writes nothing, and an accepted one never names an item that is not on disk.
    async fn act_with(&self, papers: Papers<'_>, call: impl Into<RuntimeCall>) -> Result<Vec<RuntimeEvent>> {
        let call = call.into();
        self.client.try_out(&self.signer, &call).await?;
        papers.write(&self.vault).await?;
        self.client.send(&self.signer, call).await
    }

    /// Takes a step in a case, and returns once the chain has done what follows from it at once.
    async fn step(&self, id: CaseId, call: impl Into<RuntimeCall>) -> Result<()> {
        self.act(call).await?;
        self.await_timers(id).await
    }

    async fn step_with(&self, id: CaseId, papers: Papers<'_>, call: impl Into<RuntimeCall>) -> Result<()> {
        self.act_with(papers, call).await?;
        self.await_timers(id).await
    }

    /// The case that `events` opened, once its first draw is done.
    async fn opened(&self, events: Vec<RuntimeEvent>) -> Result<CaseId> {
        let id = created(events, |event| match event {
            RuntimeEvent::Disputes(disputes::Event::Opened { case, .. }) => Some(case),
            _ => None,
        })?;
        self.await_timers(id).await.map(|()| id)
    }

    /// Waits while the case's next step is a draw, a count or a payment, which a later block does by itself.
    async fn await_timers(&self, id: CaseId) -> Result<()> {
        let is_settled = async |state: State| {
            let panels =
                futures::future::try_join_all(Purpose::ALL.map(|purpose| state.panel(purpose.of(id))));
            let (time, case, investigation, panels) =
                futures::try_join!(state.time(), state.case(id), state.investigation(id), panels)?;
            let deadlines = panels.into_iter().flatten().map(|panel| panel.deadline);
            let mut deadlines =
                deadlines.chain([case.deadline, investigation.and_then(|it| it.deadline)]).flatten();
            Ok(deadlines.all(|deadline| deadline > time + 1).then_some(()))
        };
        self.client.wait_for(is_settled).await
    }
}

/// The number of the record whose creation is among `events`.
fn created(events: Vec<RuntimeEvent>, id: impl Fn(RuntimeEvent) -> Option<u64>) -> Result<u64> {
    events.into_iter().find_map(id).ok_or(Error::Protocol("the call created no record".into()))
}

/// The chain's own refusal, for a call that must not be tried out because it would show a secret.
fn refusal(error: impl Into<sp_runtime::DispatchError>) -> Error {
    error.into().into()
}

/// A list as the chain takes it, or an error that says what there is too much of.
fn bounded<T, const MOST: u32>(
    items: Vec<T>,
    what: &str,
) -> Result<crate::BoundedVec<T, crate::ConstU32<MOST>>> {
    items.try_into().map_err(|_| Error::Invalid(format!("there can be at most {MOST} {what}")))
}
