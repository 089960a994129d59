//! Signing a call, and seeing it through to a finalized block.

use crate::{
    AccountId, Client, Error, Result, RuntimeCall, RuntimeEvent, Signer, State, client::Version,
    fate::Origin, signer::AccountKey,
};
use assize_primitives::{Balance, Hash};
use assize_runtime::{Extrinsic, Nonce, VERSION, trials::Trial};
use codec::{Compact, Decode, Encode};
use frame_system::Phase;
use futures::{StreamExt, TryStreamExt, stream};
use jsonrpsee::rpc_params;
use sp_core::Bytes;
use sp_runtime::generic::{Era, SignedPayload};

/// The blocks for which a transaction stays valid.
const LIFETIME: u32 = 2_048;
/// How often a call is signed anew when another of the account's took its nonce.
const ATTEMPTS: u32 = 20;
/// How many of a batch the node checks at once. It keeps one that overtakes another until its turn.
const IN_FLIGHT: usize = 8;

/// The blocks in which a transaction is valid: so many descendants of one block.
#[derive(Clone, Copy)]
pub(crate) struct Lifetime {
    birth: Hash,
    born_in: u32,
    blocks: u32,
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

    /// Submits a transaction that was signed elsewhere, likewise. One that has landed before gets the same answer again.
    pub async fn relay(&self, transaction: Extrinsic) -> Result<Vec<RuntimeEvent>> {
        let (origin, call) = (Origin::of(&transaction)?, &transaction.function);
        self.refuse_dev_keys(origin.who, call)?;
        let submit = async {
            self.state().await?.try_call(origin.who, call).await?;
            self.watch_foreign(&transaction).await
        };
        match submit.await {
            // What stands in its way may be its own effect.
            Err(Error::Rejected(_) | Error::NonceTaken | Error::Refused { .. } | Error::CannotPayFee(_))
                if self.best_state().await?.nonce(origin.who).await? > origin.nonce =>
            {
                self.outcome(self.follow_chain(origin).await?, &transaction.encode()).await
            }
            outcome => outcome,
        }
    }

    /// The pool would keep one with a gap before its nonce for good, and at no cost to its sender.
    async fn watch_foreign(&self, transaction: &Extrinsic) -> Result<Vec<RuntimeEvent>> {
        let Origin { who, nonce, .. } = Origin::of(transaction)?;
        match self.next_nonce(who).await? {
            next if nonce > next => {
                Err(Error::Rejected(format!("its nonce is {nonce}, and the account's next is {next}")))
            }
            _ => self.watch(transaction).await,
        }
    }

    /// Runs a call on a copy of the finalized state, and if it succeeds there asks the signer's allowance.
    pub(crate) async fn try_out(&self, signer: &Signer, call: &RuntimeCall) -> Result<()> {
        let (state, who) = (self.state().await?, signer.account());
        self.refuse_dev_keys(&who, call)?;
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
            if transaction.function != call || Origin::of(&transaction)?.who != account {
                return Err(Error::Invalid("the wallet signed another call, or as another account".into()));
            }
            return self.watch_foreign(&transaction).await;
        }
        if let Some(duty) = self.duty {
            return self.send_for_duty(signer, call, duty).await;
        }
        let (who, mut attempts) = (signer.account(), 1..ATTEMPTS);
        loop {
            let (nonce, version, lifetime) =
                futures::try_join!(self.next_nonce(&who), self.version(), self.lifetime(LIFETIME))?;
            match self.watch(&self.sign(&version, lifetime, signer, nonce, call.clone())?).await {
                Err(Error::NonceTaken) if attempts.next().is_some() => {}
                outcome => return outcome,
            }
        }
    }

    /// Puts one account's calls in the pool, in order, without trying them out or waiting for a block.
    ///
    /// If the pool refuses one, up to seven that follow it may wait there, and land once its nonce is used.
    pub async fn broadcast(
        &self,
        signer: &Signer,
        calls: impl IntoIterator<Item = RuntimeCall>,
    ) -> Result<()> {
        self.broadcast_from(signer, self.next_nonce(&signer.account()).await?, calls).await
    }

    /// Likewise, from this nonce on. Calls that are sent again under the same nonces take effect once.
    pub async fn broadcast_from(
        &self,
        signer: &Signer,
        first: Nonce,
        calls: impl IntoIterator<Item = RuntimeCall>,
    ) -> Result<()> {
        let (version, lifetime) = futures::try_join!(self.version(), self.lifetime(LIFETIME))?;
        let (version, calls) = (&version, Vec::from_iter(calls));
        calls.iter().try_for_each(|call| self.refuse_dev_keys(&signer.account(), call))?;
        let send = |(nonce, call)| async move {
            let transaction = Bytes(self.sign(version, lifetime, signer, nonce, call)?.encode());
            self.request::<Hash>("author_submitExtrinsic", rpc_params![transaction]).await.map(drop)
        };
        stream::iter((first..).zip(calls)).map(send).buffered(IN_FLIGHT).try_collect().await
    }

    /// The nonce that follows the account's transactions in the node's best block and in its pool.
    pub async fn next_nonce(&self, who: &AccountId) -> Result<Nonce> {
        self.request("system_accountNextIndex", rpc_params![who]).await
    }

    /// From the finalized block's parent, which every pool is sure to know.
    pub(crate) async fn lifetime(&self, blocks: u32) -> Result<Lifetime> {
        let header = self.state().await?.header().await?;
        let (born_in, birth) =
            header.number.checked_sub(1).map_or((0, self.genesis), |parent| (parent, header.parent_hash));
        Ok(Lifetime { birth, born_in, blocks })
    }

    pub(crate) fn sign(
        &self,
        version: &Version,
        Lifetime { birth, born_in, blocks }: Lifetime,
        signer: &Signer,
        nonce: Nonce,
        call: RuntimeCall,
    ) -> Result<Extrinsic> {
        let mut extension = assize_runtime::extension(Era::mortal(blocks.into(), born_in.into()), nonce);
        if self.duty.is_some() {
            // The last of them is the tip and nothing else.
            let (.., payment) = &mut extension;
            *payment = Compact(crate::duty::TIP).using_encoded(|mut tip| Decode::decode(&mut tip))?;
        }
        let implicit =
            ((), (), version.spec_version, VERSION.transaction_version, self.genesis, birth, (), (), ());
        let payload = SignedPayload::from_raw(call, extension, implicit);
        let signature = payload.using_encoded(|message| signer.sign(message))?;
        let (call, extension, _) = payload.deconstruct();
        Ok(Extrinsic::new_signed(call, signer.account().into(), signature.into(), extension))
    }

    pub(crate) async fn outcome(&self, block: Hash, transaction: &[u8]) -> Result<Vec<RuntimeEvent>> {
        let state = self.state_at(block);
        let (body, records) = futures::try_join!(state.block(), state.event_records())?;
        let place = body.extrinsics.iter().position(|included| included.encode() == transaction);
        let phase = Phase::ApplyExtrinsic(place.ok_or(Error::NonceTaken)? as u32);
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
    pub(crate) async fn try_call(&self, who: &AccountId, call: &RuntimeCall) -> Result<Balance> {
        match self.call("TrialApi_try_call", (who, call)).await? {
            Trial::Takes(amount) => Ok(amount),
            Trial::Refused(error) => Err(error.into()),
            Trial::CannotPayFee => Err(Error::CannotPayFee(who.clone())),
        }
    }
}
