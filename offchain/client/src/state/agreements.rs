//! Reads about agreements, their evaluators and their market.

use super::WIDTH;
use crate::{AccountId, Agreement, Assignment, Error, Receipt, Result, State};
use assize_primitives::{AgreementId, Balance, ReceiptId, Score, Service};
use assize_runtime::{Runtime, agreements, evaluators, listings::LONGEST_PAGE};
use futures::{StreamExt, TryStreamExt, stream};

impl State {
    /// An agreement that is open, or closed and not yet deleted.
    pub async fn agreement(&self, id: AgreementId) -> Result<Agreement> {
        self.record("agreement", id, agreements::Agreements::<Runtime>::hashed_key_for(id)).await
    }

    /// Those to which the account is a party, or which it scored, oldest first.
    pub async fn agreements_of(&self, who: &AccountId) -> Result<Vec<(AgreementId, Agreement)>> {
        let mut all: Vec<(AgreementId, Agreement)> = Vec::new();
        while let page = self.agreements(Some(who), all.last().map(|(id, _)| *id), LONGEST_PAGE).await?
            && !page.is_empty()
        {
            all.extend(page);
        }
        all.reverse();
        Ok(all)
    }

    /// Up to 256 agreements below `before`, newest first: all, or those of one party or evaluator.
    pub async fn agreements(
        &self,
        who: Option<&AccountId>,
        before: Option<AgreementId>,
        limit: u32,
    ) -> Result<Vec<(AgreementId, Agreement)>> {
        self.call("AgreementApi_agreements", (who, before, limit)).await
    }

    /// What the provider and the client get of the payment for a score that passes the gates.
    pub async fn shares(&self, id: AgreementId, score: Score) -> Result<(Balance, Balance)> {
        let shares: Option<_> = self.call("AgreementApi_payout", (id, score)).await?;
        shares.ok_or_else(|| Error::NotFound(format!("agreement {id}")))
    }

    /// A receipt that has not yet been deleted.
    pub async fn receipt(&self, id: ReceiptId) -> Result<Receipt> {
        self.record("receipt", id, agreements::Receipts::<Runtime>::hashed_key_for(id)).await
    }

    /// An agreement's evaluation, once there is a deliverable.
    pub async fn assignment(&self, id: AgreementId) -> Result<Option<Assignment>> {
        self.read(&evaluators::Assignments::<Runtime>::hashed_key_for(id)).await
    }

    /// An evaluator's record, if the account has ever enrolled.
    pub async fn evaluator(&self, who: &AccountId) -> Result<Option<evaluators::Evaluator>> {
        self.read(&evaluators::Evaluators::<Runtime>::hashed_key_for(who)).await
    }

    /// Those who can be drawn to score a service.
    pub async fn evaluators(&self, service: Service) -> Result<Vec<AccountId>> {
        let size =
            self.read(&evaluators::PoolSizes::<Runtime>::hashed_key_for(service)).await?.unwrap_or(0u32);
        let member = async |leaf| {
            self.read(&evaluators::PoolMembers::<Runtime>::hashed_key_for((service, leaf))).await
        };
        stream::iter(0..size)
            .map(member)
            .buffered(WIDTH)
            .try_filter_map(async |it| Ok(it))
            .try_collect()
            .await
    }

    /// How a provider's work has been graded.
    pub async fn track_record(&self, who: &AccountId) -> Result<agreements::TrackRecord> {
        Ok(self.read(&agreements::TrackRecords::<Runtime>::hashed_key_for(who)).await?.unwrap_or_default())
    }

    /// The median price of a service, if enough agreements for it have been completed.
    pub async fn median_price(&self, service: Service) -> Result<Option<Balance>> {
        self.call("AgreementApi_median_price", service).await
    }
}
