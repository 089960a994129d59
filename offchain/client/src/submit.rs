//! Signing a call, and seeing it through to a finalized block.

use crate::{AccountId, Client, Error, Result, RuntimeCall, RuntimeEvent, Signer, State, signer::AccountKey};
use assize_primitives::{Balance, Hash};
use assize_runtime::{Extrinsic, Nonce, VERSION, trials::Trial};
use codec::Encode;
use frame_system::Phase;
use jsonrpsee::{core::client::SubscriptionClientT, rpc_params};
use sp_core::Bytes;
use sp_runtime::{
    MultiAddress,
    generic::{Era, Preamble, SignedPayload},
};
use std::sync::atomic::Ordering;

/// The blocks for which a transaction stays valid.
const LIFETIME: u64 = 2_048;
/// How often a call is signed anew when another of the account's took its nonce.
const ATTEMPTS: u32 = 20;

/// What a signature is tied to.
struct Checkpoint {
    spec_version: u32,
    era: Era,
    birth: Hash,
}

impl Client {
    /// Submits a call and returns its events once it is finalized.
    ///
    /// The call is tried out first, so one that the chain would refuse costs no fee.
    pub async fn submit(&self, signer: &Signer, call: impl Into<RuntimeCall>) -> Result<Vec<RuntimeEvent>> {
        let call = call.into();
        self.try_out(signer, &call).await?;
        self.send(signer, call).await
    }

    /// Submits a transaction that was signed elsewhere, likewise.
    pub async fn relay(&self, transaction: Extrinsic) -> Result<Vec<RuntimeEvent>> {
        self.state().await?.try_call(origin_of(&transaction)?.0, &transaction.function).await?;
        self.watch_foreign(transaction).await
    }

    /// The pool would keep one with a gap before its nonce for good, and at no cost to its sender.
    async fn watch_foreign(&self, transaction: Extrinsic) -> Result<Vec<RuntimeEvent>> {
        let (who, nonce) = origin_of(&transaction)?;
        match self.nonce(who).await? {
            next if nonce > next => {
                Err(Error::Rejected(format!("its nonce is {nonce}, and the account's next is {next}")))
            }
            _ => self.watch(transaction.encode()).await,
        }
    }

    /// Runs a call on a copy of the finalized state, and if it succeeds there asks the signer's allowance.
    pub(crate) async fn try_out(&self, signer: &Signer, call: &RuntimeCall) -> Result<()> {
        let (state, who) = (self.state().await?, signer.account());
        let taken = state.try_call(&who, call).await?;
        match &signer.allowance {
            Some(allowance) => allowance.spend(taken.saturating_add(state.promised(&who, call).await?)),
            None => Ok(()),
        }
    }

    /// Signs and submits a call that has been tried out.
    pub(crate) async fn send(&self, signer: &Signer, call: RuntimeCall) -> Result<Vec<RuntimeEvent>> {
        if let AccountKey::InWallet(account, wallet) = &signer.key {
            let transaction = wallet.sign(&call).await?;
            if transaction.function != call || origin_of(&transaction)?.0 != account {
                return Err(Error::Invalid("the wallet signed another call, or as another account".into()));
            }
            return self.watch_foreign(transaction).await;
        }
        let (who, mut attempts) = (signer.account(), 1..ATTEMPTS);
        loop {
            let (nonce, checkpoint) = futures::try_join!(self.nonce(&who), self.checkpoint())?;
            match self.watch(self.sign(&checkpoint, signer, nonce, call.clone())?.encode()).await {
                Err(Error::Rejected(_)) if self.nonce(&who).await? > nonce && attempts.next().is_some() => {}
                outcome => return outcome,
            }
        }
    }

    /// Puts one account's calls in the pool, in order, without trying them out or waiting for a block.
    pub async fn broadcast(
        &self,
        signer: &Signer,
        calls: impl IntoIterator<Item = RuntimeCall>,
    ) -> Result<()> {
        let checkpoint = self.checkpoint().await?;
        for (nonce, call) in (self.nonce(&signer.account()).await?..).zip(calls) {
            let transaction = Bytes(self.sign(&checkpoint, signer, nonce, call)?.encode());
            self.request::<Hash>("author_submitExtrinsic", rpc_params![transaction]).await?;
        }
        Ok(())
    }

    async fn nonce(&self, who: &AccountId) -> Result<Nonce> {
        self.request("system_accountNextIndex", rpc_params![who]).await
    }

    async fn checkpoint(&self) -> Result<Checkpoint> {
        let state = self.state().await?;
        let (header, version) = futures::try_join!(state.header(), self.version())?;
        // Born at the parent, since a block's state does not yet hold that block's own hash.
        let (number, birth) =
            header.number.checked_sub(1).map_or((0, self.genesis), |parent| (parent, header.parent_hash));
        Ok(Checkpoint {
            spec_version: version.spec_version,
            era: Era::mortal(LIFETIME, number.into()),
            birth,
        })
    }

    fn sign(&self, at: &Checkpoint, signer: &Signer, nonce: Nonce, call: RuntimeCall) -> Result<Extrinsic> {
        let implicit =
            ((), (), at.spec_version, VERSION.transaction_version, self.genesis, at.birth, (), (), ());
        let payload = SignedPayload::from_raw(call, assize_runtime::extension(at.era, nonce), implicit);
        let signature = payload.using_encoded(|message| signer.sign(message))?;
        let (call, extension, _) = payload.deconstruct();
        Ok(Extrinsic::new_signed(call, signer.account().into(), signature.into(), extension))
    }

    async fn watch(&self, transaction: Vec<u8>) -> Result<Vec<RuntimeEvent>> {
        let params = rpc_params![Bytes(transaction.clone())];
        self.sent.fetch_add(1, Ordering::Relaxed);
        let updates = self.rpc.subscribe("author_submitAndWatchExtrinsic", params, "author_unwatchExtrinsic");
        let mut updates = match updates.await.map_err(Error::from) {
            // Only this failure shows that it had no effect. One further on does not.
            Err(Error::Node { message, .. }) => {
                self.sent.fetch_sub(1, Ordering::Relaxed);
                return Err(Error::Rejected(message));
            }
            updates => updates?,
        };
        while let Some(update) = updates.next().await {
            let status: serde_json::Value = update?;
            if let Some(block) = status.get("finalized") {
                return self.outcome(serde_json::from_value(block.clone())?, &transaction).await;
            }
            if status == "invalid"
                || status == "dropped"
                || status.get("usurped").or(status.get("finalityTimeout")).is_some()
            {
                return Err(Error::Protocol(format!("the transaction left the pool as {status}")));
            }
        }
        Err(Error::Disconnected)
    }

    async fn outcome(&self, block: Hash, transaction: &[u8]) -> Result<Vec<RuntimeEvent>> {
        let state = self.state_at(block);
        let (body, records) = futures::try_join!(state.block(), state.event_records())?;
        let place = body.extrinsics.iter().position(|included| included.encode() == transaction);
        let phase = Phase::ApplyExtrinsic(
            place.ok_or(Error::Protocol("the transaction is not in its block".into()))? as u32,
        );
        records
            .into_iter()
            .filter(|record| record.phase == phase)
            .map(|record| match record.event {
                RuntimeEvent::System(frame_system::Event::ExtrinsicFailed {
                    dispatch_error: error, ..
                })
                | RuntimeEvent::Sudo(pallet_sudo::Event::Sudid { sudo_result: Err(error) }) => {
                    Err(error.into())
                }
                event => Ok(event),
            })
            .collect()
    }
}

impl State {
    /// What the call would take from the account's free balance besides its fee, or why it would fail.
    async fn try_call(&self, who: &AccountId, call: &RuntimeCall) -> Result<Balance> {
        match self.call("TrialApi_try_call", (who, call)).await? {
            Trial::Takes(amount) => Ok(amount),
            Trial::Refused(error) => Err(error.into()),
            Trial::CannotPayFee => Err(Error::CannotPayFee(who.clone())),
        }
    }
}

fn origin_of(transaction: &Extrinsic) -> Result<(&AccountId, Nonce)> {
    match &transaction.preamble {
        Preamble::Signed(MultiAddress::Id(account), _, (.., nonce, _, _)) => Ok((account, nonce.0)),
        _ => Err(Error::Invalid("the transaction is not signed by an account".into())),
    }
}
