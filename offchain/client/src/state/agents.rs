//! Reads about one account.

use crate::{AccountId, Agent, Debt, Funds, Ratings, Result, State};
use assize_primitives::{
    Balance, DebtId, Interaction,
    conduct::Flag,
    identity::Identity,
    reputation::Report,
    risk::{Day, Profile, Report as RiskReport},
};
use assize_runtime::{
    Runtime, agents, court, escrow,
    investigations::{self, Role},
    liabilities, reputation, risk,
    traits::{Duty, Stake, Timer},
};
use frame_system::AccountInfo;

impl State {
    /// An account's money.
    pub async fn funds(&self, who: &AccountId) -> Result<Funds> {
        let account: Option<AccountInfo<u32, pallet_balances::AccountData<Balance>>> =
            self.read(&frame_system::Account::<Runtime>::hashed_key_for(who)).await?;
        Ok(account.map_or_else(Funds::default, |it| Funds { free: it.data.free, held: it.data.reserved }))
    }

    /// What an account holds for one purpose.
    pub async fn staked(&self, who: &AccountId, stake: Stake) -> Result<Balance> {
        Ok(self.read(&escrow::Ledger::<Runtime>::hashed_key_for(who, stake)).await?.unwrap_or(0))
    }

    /// An agent's record, if the account has registered.
    pub async fn agent(&self, who: &AccountId) -> Result<Option<Agent>> {
        self.read(&agents::Agents::<Runtime>::hashed_key_for(who)).await
    }

    /// An agent's names in other systems.
    pub async fn identities(&self, who: &AccountId) -> Result<Vec<Identity>> {
        Ok(self.read(&agents::Identities::<Runtime>::hashed_key_for(who)).await?.unwrap_or_default())
    }

    /// An arbitrator's record, if the account has ever joined.
    pub async fn arbitrator(&self, who: &AccountId) -> Result<Option<court::Arbitrator>> {
        self.read(&court::Arbitrators::<Runtime>::hashed_key_for(who)).await
    }

    /// Whether the account is now in the pool of arbitrators, at any rank.
    pub async fn is_arbitrator(&self, who: &AccountId) -> Result<bool> {
        for rank in court::Rank::ALL {
            if self.read::<u32>(&court::PoolLeaves::<Runtime>::hashed_key_for((rank, who))).await?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What stands out in an arbitrator's votes.
    pub async fn flags(&self, who: &AccountId) -> Result<Vec<Flag>> {
        self.call("RecordApi_flags", who).await
    }

    /// Whether the account is in the pool for this role.
    pub async fn is_admitted(&self, role: Role, who: &AccountId) -> Result<bool> {
        Ok(self
            .read::<u32>(&investigations::PoolLeaves::<Runtime>::hashed_key_for((role, who)))
            .await?
            .is_some())
    }

    /// A registered agent's reputation.
    pub async fn reputation(&self, who: &AccountId) -> Result<Option<Report>> {
        self.call("RecordApi_reputation", who).await
    }

    /// The ratings of an interaction, while it can be rated.
    pub async fn ratings(&self, interaction: Interaction) -> Result<Option<Ratings>> {
        self.read(&reputation::Pairs::<Runtime>::hashed_key_for(interaction)).await
    }

    /// What stands against an agent's liability bond.
    pub async fn estate(&self, who: &AccountId) -> Result<liabilities::Estate> {
        Ok(self.read(&liabilities::Estates::<Runtime>::hashed_key_for(who)).await?.unwrap_or_default())
    }

    /// An unpaid debt.
    pub async fn debt(&self, id: DebtId) -> Result<Debt> {
        self.record("unpaid debt", id, liabilities::Debts::<Runtime>::hashed_key_for(id)).await
    }

    /// An agent's risk as of this block, with the cases that made it, unless it is unrated.
    pub async fn risk(&self, who: &AccountId) -> Result<Option<RiskReport>> {
        self.call("RecordApi_risk", who).await
    }

    /// The profile that the off-chain worker last published for an agent.
    pub async fn published_risk(&self, who: &AccountId) -> Result<Option<Profile>> {
        self.read(&risk::Profiles::<Runtime>::hashed_key_for(who)).await
    }

    /// The day on which an agent's profile is next refreshed, if it has a history.
    pub async fn risk_due(&self, who: &AccountId) -> Result<Option<Day>> {
        let schedule: Option<risk::Schedule> =
            self.read(&risk::Schedules::<Runtime>::hashed_key_for(who)).await?;
        Ok(schedule.map(|schedule| schedule.due))
    }

    /// The account's open matters and what is due in each, the soonest first.
    pub async fn duties(&self, who: &AccountId) -> Result<Vec<Duty>> {
        let mut duties: Vec<Duty> = Vec::new();
        while let page =
            self.call::<Vec<Duty>>("CaseApi_duties", (who, duties.last().map(|it| it.matter))).await?
            && !page.is_empty()
        {
            duties.extend(page);
        }
        // Governance can name another adjudicator at any time, so its cases are on no agenda.
        if self.adjudicator().await?.as_ref() == Some(who) {
            for matter in self.escalated().await?.into_iter().map(Timer::Case) {
                if duties.iter().all(|duty| duty.matter != matter) {
                    duties.extend(self.call::<Vec<Duty>>("CaseApi_duties_in", (who, matter)).await?);
                }
            }
        }
        duties.sort_by_key(|duty| duty.deadline.unwrap_or(u64::MAX));
        Ok(duties)
    }
}
