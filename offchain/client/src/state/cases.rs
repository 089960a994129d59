//! Reads about cases and precedents.

use super::WIDTH;
use crate::{AccountId, Case, Investigation, Panel, Precedent, Result, State};
use assize_primitives::{Ballot, CaseId, PanelId, PrecedentId, Query};
use assize_runtime::{Movement, Runtime, court, disputes, investigations, jurisprudence, traits::Access};
use futures::{StreamExt, TryStreamExt, stream};
use sp_runtime::DispatchError;

impl State {
    /// A case that is open, or closed and not yet deleted.
    pub async fn case(&self, id: CaseId) -> Result<Case> {
        self.record("open or recently closed case", id, disputes::Cases::<Runtime>::hashed_key_for(id)).await
    }

    /// Up to 256 cases below `before`, newest first: all, or those of one party or principal.
    pub async fn cases(
        &self,
        who: Option<&AccountId>,
        before: Option<CaseId>,
        limit: u32,
    ) -> Result<Vec<(CaseId, Case)>> {
        self.call("CaseApi_cases", (who, before, limit)).await
    }

    /// Every movement of money if the case became final now, by `decision` or else by its ruling.
    pub async fn payout(&self, case: CaseId, decision: Option<Ballot>) -> Result<Vec<Movement>> {
        Ok(self.call::<std::result::Result<_, DispatchError>>("CaseApi_payout", (case, decision)).await??)
    }

    /// The number of the latest case; the first is 1.
    pub async fn last_case(&self) -> Result<CaseId> {
        Ok(self.read(&disputes::LastId::<Runtime>::hashed_key()).await?.unwrap_or(0))
    }

    /// A case's investigation, if it needed one.
    pub async fn investigation(&self, case: CaseId) -> Result<Option<Investigation>> {
        self.read(&investigations::Investigations::<Runtime>::hashed_key_for(case)).await
    }

    /// A panel, if it was convened.
    pub async fn panel(&self, id: PanelId) -> Result<Option<Panel>> {
        self.read(&court::Panels::<Runtime>::hashed_key_for(id)).await
    }

    /// Who decides escalated claims whose agreement names no forum.
    pub async fn adjudicator(&self) -> Result<Option<AccountId>> {
        self.read(&disputes::Adjudicator::<Runtime>::hashed_key()).await
    }

    /// The claims that wait for an adjudicator.
    pub async fn escalated(&self) -> Result<Vec<CaseId>> {
        let mut cases = Vec::new();
        while let page = self.call::<Vec<CaseId>>("CaseApi_escalated", cases.last()).await?
            && !page.is_empty()
        {
            cases.extend(page);
        }
        Ok(cases)
    }

    /// Who is judging the case now, and how much of its file each may read.
    pub async fn judges(&self, case: CaseId) -> Result<Vec<(AccountId, Access)>> {
        self.call("CaseApi_judges", case).await
    }

    /// A precedent.
    pub async fn precedent(&self, id: PrecedentId) -> Result<Precedent> {
        self.record("precedent", id, jurisprudence::Precedents::<Runtime>::hashed_key_for(id)).await
    }

    /// The nearest precedents, best first.
    pub async fn search(&self, query: &Query) -> Result<Vec<(PrecedentId, Precedent)>> {
        self.call("RecordApi_precedents", query).await
    }

    /// Every precedent that applies, best first. It reads the whole register, so it misses none.
    pub async fn search_all(&self, query: &Query) -> Result<Vec<(PrecedentId, Precedent)>> {
        let read = |id| async move {
            self.precedent(id).await.map(|it| query.rank(id, &it).is_some().then_some((id, it)))
        };
        let each = stream::iter(1..=self.last_precedent().await?).map(read).buffered(WIDTH);
        let mut found: Vec<_> = each.try_filter_map(futures::future::ok).try_collect().await?;
        found.sort_by_key(|(id, precedent)| query.rank(*id, precedent));
        Ok(found)
    }

    async fn last_precedent(&self) -> Result<PrecedentId> {
        Ok(self.read(&jurisprudence::LastId::<Runtime>::hashed_key()).await?.unwrap_or(0))
    }

    /// Those nearest to a case, its own left out.
    pub async fn precedents_for(&self, case: &Case) -> Result<Vec<(PrecedentId, Precedent)>> {
        let query = Query { subject: case.subject, severity: Some(case.severity), tags: case.tags.clone() };
        let mut found = self.search(&query).await?;
        found.retain(|&(id, _)| Some(id) != case.precedent);
        Ok(found)
    }

    /// The latest `count` precedents, oldest first.
    pub async fn latest_precedents(&self, count: u64) -> Result<Vec<Precedent>> {
        let last = self.last_precedent().await?;
        stream::iter(last.saturating_sub(count) + 1..=last)
            .map(|id| self.precedent(id))
            .buffered(WIDTH)
            .try_collect()
            .await
    }
}
