//! Doing a duty at most once, however many programs hold the key, and whenever they stop.
//!
//! The call is signed for a block in which the duty is still due, with the nonce that the account has
//! in that block, and is valid only on that block's descendants. So it lands only as the account's
//! very next transaction after the duty was seen to be due. The price is one such call a block.

use crate::{AccountId, Client, Error, Result, RuntimeCall, RuntimeEvent, Signer, State, fate::Lifetime};
use assize_primitives::{Balance, TOKEN};
use assize_runtime::traits::{Duty, Task, Timer};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::Duration,
};
use tokio::sync::OwnedMutexGuard;

/// The blocks for which such a call stays valid.
const LIFETIME: u32 = 64;
/// The pool takes a moment to catch up with a new block, and until then refuses what is signed for it.
const POOL_DELAY: Duration = Duration::from_millis(100);
const ATTEMPTS: u32 = 50;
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
        duty: (Timer, Task),
    ) -> Result<Vec<RuntimeEvent>> {
        let (who, mut attempts, mut turn) = (signer.account(), 1..ATTEMPTS, None);
        let mut heads = self.connection.best_heads().await?;
        heads.next().await?;
        loop {
            if turn.is_none() {
                turn = Some(self.turns.wait(&who).await);
            }
            let best = self.best_state().await?;
            let nonce = best.nonce(&who).await?;
            if best.try_duty(&who, &call, duty).await.is_err() {
                turn = None;
                // That block may yet be retracted, so only a finalized one settles it.
                self.state().await?.try_duty(&who, &call, duty).await?;
            } else if self.next_nonce(&who).await? == nonce {
                let lifetime =
                    Lifetime { birth: best.hash(), born_in: best.number().await?, blocks: LIFETIME };
                let version = self.version().await?;
                let transaction = self.sign(&version, lifetime, signer, nonce, call.clone())?;
                // The next duty need not wait for finality, but only for a block that has used the nonce.
                let pass_turn = async {
                    while self.best_state().await?.nonce(&who).await? <= nonce {
                        heads.next().await?;
                    }
                    turn = None;
                    std::future::pending().await
                };
                let outcome = tokio::select! {
                    outcome = self.watch(&transaction, Some(lifetime)) => outcome,
                    failure = pass_turn => failure,
                };
                match outcome {
                    Err(Error::Rejected(_) | Error::Protocol(_))
                        if self.next_nonce(&who).await? > nonce || attempts.next().is_some() =>
                    {
                        tokio::time::sleep(POOL_DELAY).await;
                        continue;
                    }
                    outcome => return outcome,
                }
            }
            heads.next().await?;
        }
    }
}

impl State {
    /// Whether `task` is due from the account in this matter.
    pub async fn is_due(&self, who: &AccountId, matter: Timer, task: Task) -> Result<bool> {
        let duties: Vec<Duty> = self.call("CaseApi_duties_in", (who, matter)).await?;
        Ok(duties.iter().any(|duty| duty.task == task))
    }

    async fn try_duty(
        &self,
        who: &AccountId,
        call: &RuntimeCall,
        (matter, task): (Timer, Task),
    ) -> Result<()> {
        if !self.is_due(who, matter, task).await? {
            return Err(Error::NotFound("such duty any more".into()));
        }
        self.try_call(who, call).await.map(drop)
    }
}
