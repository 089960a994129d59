//! An account.

use super::{Name, Time, list, row, words};
use assize_client::{
    AccountId, Agent, Funds, Result, State, Tokens,
    identity::Identity,
    runtime::{court::Arbitrator, investigations::Role},
};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

#[derive(Serialize)]
pub struct AccountView {
    account: AccountId,
    #[serde(flatten)]
    funds: Funds,
    agent: Option<Agent>,
    identities: Vec<Identity>,
    arbitrator: Option<Arbitrator>,
    is_investigator: bool,
    is_reviewer: bool,
    is_adjudicator: bool,
}

impl AccountView {
    pub async fn read(state: &State, account: AccountId) -> Result<Self> {
        Ok(Self {
            funds: state.funds(&account).await?,
            agent: state.agent(&account).await?,
            arbitrator: state.arbitrator(&account).await?,
            identities: state.identities(&account).await?,
            is_investigator: state.is_admitted(Role::Investigator, &account).await?,
            is_reviewer: state.is_admitted(Role::Reviewer, &account).await?,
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
        let Some(Agent { standing, .. }) = &self.agent else { return row(f, "Agent", "not registered") };
        let facts = [
            Some(format!("since {}", Time(standing.since))),
            Some(words(standing.lifecycle)),
            Some(if standing.operator.is_some() { "attested" } else { "not attested" }.into()),
            standing.is_human.then(|| "a person".into()),
            standing.vitality.map(|vitality| format!("vitality {vitality}")),
        ];
        row(f, "Agent", list(facts.into_iter().flatten()))?;
        standing.principal.iter().try_for_each(|principal| row(f, "Principal", Name(principal)))?;
        standing
            .maintenance
            .iter()
            .try_for_each(|it| row(f, "Maintenance", format!("{} to {}", Time(it.from), Time(it.until))))?;
        for identity in &self.identities {
            let (name, assurance) =
                (String::from_utf8_lossy(&identity.identifier), words(identity.assurance));
            row(
                f,
                "Identity",
                format!("{name} ({assurance}; provenance tier {})", identity.provenance_tier()),
            )?;
        }
        if let Some(Arbitrator { bond, locked, completed, is_on_call, has_left, .. }) = self.arbitrator {
            let note = if has_left {
                "; has left the pool"
            } else if is_on_call {
                "; on call"
            } else {
                ""
            };
            row(
                f,
                "Arbitrator",
                format!(
                    "bond {}, of which {} locked; panels: {completed}{note}",
                    Tokens(bond),
                    Tokens(locked)
                ),
            )?;
        }
        let roles = [
            (self.is_investigator, "investigator"),
            (self.is_reviewer, "reviewer"),
            (self.is_adjudicator, "adjudicator"),
        ];
        roles.into_iter().filter(|(has, _)| *has).try_for_each(|(_, role)| row(f, "Role", role))
    }
}
