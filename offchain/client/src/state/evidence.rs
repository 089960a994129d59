//! Reads about anchors, witnesses and reviews.

use super::WIDTH;
use crate::{AccountId, Result, State};
use assize_primitives::{Concordance, Moment};
use assize_runtime::{
    Runtime,
    anchors::{Anchor, Anchors, Numbers},
    investigations::{self, Role},
};
use futures::{StreamExt, TryStreamExt, future, stream};

impl State {
    /// The account's anchors from `since` on, the oldest first.
    pub async fn anchors(&self, owner: &AccountId, since: Moment) -> Result<Vec<Anchor>> {
        let numbers = self.read(&Numbers::<Runtime>::hashed_key_for(owner)).await?;
        let (oldest, next): (u64, u64) = numbers.unwrap_or_default();
        let read =
            async |number| self.read::<Anchor>(&Anchors::<Runtime>::hashed_key_for(owner, number)).await;
        let latest_first =
            stream::iter((oldest..next).rev()).map(read).buffered(WIDTH).try_filter_map(future::ok);
        let mut anchors: Vec<_> =
            latest_first.try_take_while(|anchor| future::ok(anchor.at >= since)).try_collect().await?;
        anchors.reverse();
        Ok(anchors)
    }

    /// Whether governance has admitted the account as a witness.
    pub async fn is_witness(&self, account: &AccountId) -> Result<bool> {
        let key = investigations::PoolLeaves::<Runtime>::hashed_key_for((Role::Witness, account));
        Ok(self.read::<u32>(&key).await?.is_some())
    }

    /// How often reviewers on this chain have agreed with findings.
    pub async fn concordance(&self) -> Result<Concordance> {
        Ok(self.read(&investigations::Reviews::<Runtime>::hashed_key()).await?.unwrap_or_default())
    }
}
