//! Doing a duty at most once, however many programs hold the key, and whenever they stop.
//!
//! The call is signed with the nonce that the account has in a finalized block in which the duty is still due.
//! So it lands only as the account's very next transaction after that. The price is one such call a block.

use crate::{AccountId, Client, Error, Result, RuntimeCall, RuntimeEvent, Signer, State};
use assize_primitives::{Balance, TOKEN};
use assize_runtime::traits::{Duty, Task, Timer};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};
use tokio::sync::OwnedMutexGuard;

/// The blocks for which such a call stays valid, and so the longest that one which is lost holds up the next.
const LIFETIME: u32 = 64;
/// The pool takes light calls first, so that with no tip a backlog would hold up each of an account's duties in turn.
pub(crate) const TIP: Balance = TOKEN / 10_000_000;

/// Lets each account's duties have its next nonce in the order in which they came.
#[derive(Default)]
pub(crate) struct Turns(Mutex<BTreeMap<AccountId, Arc<tokio::sync::Mutex<()>>>>);

impl Turns {
    async fn wait(&self, who: &AccountId) -> OwnedMutexGuard<()> {
        let queue = self
            .0
            .lock()
            .expect("nothing panics while it holds them")
            .entry(who.clone())
            .or_default()
            .clone();
        queue.lock_owned().await
    }
}

impl Client {
    /// The same connection, whose transactions take effect only while this duty is due from their signer.
    pub fn for_duty(&self, matter: Timer, task: Task) -> Self {
        Self { duty: Some((matter, task)), ..self.clone() }
    }

    pub(crate) async fn send_for_duty(
        &self,
        signer: &Signer,
        call: RuntimeCall,
        (matter, task): (Timer, Task),
    ) -> Result<Vec<RuntimeEvent>> {
        let who = signer.account();
        let _turn = self.turns.wait(&who).await;
        let mut heads = self.connection.finalized_heads().await?;
        loop {
            heads.next().await?;
            let state = self.state().await?;
            if !state.is_due(&who, matter, task).await? {
                return Err(Error::NotFound("such duty any more".into()));
            }
            state.try_call(&who, &call).await?;
            let nonce = state.nonce(&who).await?;
            // Otherwise a transaction of the account's is on its way, which may be this very duty.
            if self.next_nonce(&who).await? == nonce {
                let (version, lifetime) = futures::try_join!(self.version(), self.lifetime(LIFETIME))?;
                let transaction = self.sign(&version, lifetime, signer, nonce, call.clone())?;
                match self.watch(&transaction).await {
                    Err(Error::NonceTaken) => {}
                    outcome => return outcome,
                }
            }
        }
    }
}

impl State {
    /// Whether `task` is due from the account in this matter.
    pub async fn is_due(&self, who: &AccountId, matter: Timer, task: Task) -> Result<bool> {
        let duties: Vec<Duty> = self.call("CaseApi_duties_in", (who, matter)).await?;
        Ok(duties.iter().any(|duty| duty.task == task))
    }
}
