//! An account, and its risk profile.

use super::{Name, Time, row};
use assize_client::{
    AccountId, Client, Funds, Result, State, Tokens,
    risk::Profile,
    runtime::{agents::Agent, court::Arbitrator},
};
use serde::Serialize;
use std::{
    fmt::{self, Display, Formatter},
    time::Duration,
};

/// How long a profile that is due is waited for. After that the one before it is shown.
const PUBLICATION_DELAY: Duration = Duration::from_secs(10);

#[derive(Serialize)]
pub struct AccountView {
    account: AccountId,
    #[serde(flatten)]
    funds: Funds,
    agent: Option<Agent>,
    arbitrator: Option<Arbitrator>,
    is_investigator: bool,
    is_adjudicator: bool,
}

impl AccountView {
    pub async fn read(state: &State, account: AccountId) -> Result<Self> {
        Ok(Self {
            funds: state.funds(&account).await?,
            agent: state.agent(&account).await?,
            arbitrator: state.arbitrator(&account).await?,
            is_investigator: state.is_investigator(&account).await?,
            is_adjudicator: state.adjudicator().await?.as_ref() == Some(&account),
            account,
        })
    }
}

impl Display for AccountView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "Account {}", self.account)?;
        row(f, "Free", Tokens(self.funds.free))?;
        row(f, "Held", Tokens(self.funds.held))?;
        match self.agent {
            None => row(f, "Agent", "not registered")?,
            Some(Agent { since, operator: None, .. }) => {
                row(f, "Agent", format!("since {}, not attested", Time(since)))?
            }
            Some(Agent { since, compliance, .. }) => {
                row(f, "Agent", format!("since {}, compliance {compliance}", Time(since)))?
            }
        }
        if let Some(Arbitrator { bond, locked, completed, has_left }) = self.arbitrator {
            let left = if has_left { "; has left the pool" } else { "" };
            row(
                f,
                "Arbitrator",
                format!(
                    "bond {}, of which {} locked; panels: {completed}{left}",
                    Tokens(bond),
                    Tokens(locked)
                ),
            )?;
        }
        for (_, role) in [(self.is_investigator, "investigator"), (self.is_adjudicator, "adjudicator")]
            .iter()
            .filter(|(is, _)| *is)
        {
            row(f, "Role", role)?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
pub struct RiskView {
    agent: AccountId,
    level: &'static str,
    #[serde(flatten)]
    profile: Option<Profile>,
}

impl RiskView {
    pub async fn read(client: &Client, agent: AccountId) -> Result<Self> {
        let published = client.wait_for(async |state| Ok((!state.is_risk_due(&agent).await?).then_some(())));
        tokio::time::timeout(PUBLICATION_DELAY, published).await.unwrap_or(Ok(()))?;
        let profile = client.state().await?.risk(&agent).await?;
        Ok(Self { agent, level: profile.map_or("unrated", |profile| profile.level()), profile })
    }
}

impl Display for RiskView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (agent, level) = (Name(&self.agent), self.level);
        let Some(profile) = self.profile else {
            return writeln!(f, "Risk of {agent}: unrated; it has completed no agreement");
        };
        writeln!(f, "Risk of {agent}: {} of 1000, {level}", profile.overall)?;
        let Profile {
            incident_frequency,
            severity_profile,
            fault_history,
            cooperation_score,
            recovery_capability,
            ..
        } = profile;
        row(
            f,
            "High is bad",
            format!("frequency {incident_frequency}, severity {severity_profile}, fault {fault_history}"),
        )?;
        row(f, "High is good", format!("cooperation {cooperation_score}, recovery {recovery_capability}"))?;
        let Profile { confidence, interactions, cases, .. } = profile;
        row(f, "Confidence", format!("{confidence}%; agreements: {interactions}, cases: {cases}"))?;
        row(f, "As of", Time(profile.generated_at))
    }
}
