//! The council, its motions, and what it has decided.

use super::State;
use crate::{AccountId, Result, RuntimeCall};
use assize_primitives::Hash;
use assize_runtime::{
    Runtime, council,
    disputes::Rules,
    offices::{ValidatorKeys, majority_of},
};
use codec::Decode;
use frame_support::storage::storage_prefix;
use sp_runtime::DispatchResult;

/// A call that is before the council.
#[derive(Clone, Debug)]
pub struct Motion {
    /// Its number.
    pub number: u32,
    /// What it would do.
    pub call: RuntimeCall,
    /// The members who are for it.
    pub ayes: Vec<AccountId>,
    /// Those against.
    pub nays: Vec<AccountId>,
    /// How many must be for it.
    pub needed: u32,
    pub(crate) hash: Hash,
    pub(crate) last_block: u32,
}

/// The collective's record of a vote, whose fields it keeps private.
#[derive(Decode)]
struct Votes {
    index: u32,
    threshold: u32,
    ayes: Vec<AccountId>,
    nays: Vec<AccountId>,
    end: u32,
}

impl State {
    /// The council's members.
    pub async fn council(&self) -> Result<Vec<AccountId>> {
        Ok(self.read(&council::Members::<Runtime>::hashed_key()).await?.unwrap_or_default())
    }

    /// Its open motions, oldest first.
    pub async fn motions(&self) -> Result<Vec<Motion>> {
        let majority = majority_of(self.council().await?.len() as u32);
        let hashes: Vec<Hash> =
            self.read(&council::Proposals::<Runtime>::hashed_key()).await?.unwrap_or_default();
        let mut motions = Vec::new();
        for hash in hashes {
            let votes = self.read(&council::Voting::<Runtime>::hashed_key_for(hash)).await?;
            let call = self.read(&council::ProposalOf::<Runtime>::hashed_key_for(hash)).await?;
            motions.extend(votes.zip(call).map(|(Votes { index, threshold, ayes, nays, end }, call)| {
                Motion {
                    number: index,
                    call,
                    ayes,
                    nays,
                    needed: threshold.max(majority),
                    hash,
                    last_block: end,
                }
            }));
        }
        Ok(motions)
    }

    /// Those who attest agents.
    pub async fn registrars(&self) -> Result<Vec<AccountId>> {
        self.call("GovernanceApi_registrars", ()).await
    }

    /// Those who author and finalize blocks; none on a dev chain.
    pub async fn validators(&self) -> Result<Vec<ValidatorKeys>> {
        self.call("GovernanceApi_validators", ()).await
    }

    /// The rules under which a case would open now.
    pub async fn rules(&self) -> Result<Rules> {
        self.call("GovernanceApi_rules", ()).await
    }

    pub(crate) async fn authorized_upgrade(&self) -> Result<Option<Hash>> {
        let authorization =
            self.read::<(Hash, bool)>(&storage_prefix(b"System", b"AuthorizedUpgrade")).await?;
        Ok(authorization.map(|(code_hash, _)| code_hash))
    }

    pub(crate) async fn try_motion(&self, call: &RuntimeCall) -> Result<()> {
        Ok(self.call::<DispatchResult>("GovernanceApi_try_motion", call).await??)
    }
}
