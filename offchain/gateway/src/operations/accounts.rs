//! An account, and what is due from it.

use super::{OfAccount, usual_limit};
use crate::{
    caller::Caller,
    operation::{Audience, Operation},
    problem::Result,
    values::{Account, Amount, Nothing},
    views::DutyView,
};
use assize_client::{
    AccountId, dev,
    runtime::{investigations::Role, traits::Task},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub fn all() -> Vec<Operation> {
    vec![
        Operation::new(
            "get_account",
            "GET /accounts/{account}",
            "An account's money and roles",
            async |caller, OfAccount { account }, Nothing {}| view(caller, account.id()?).await,
        ),
        Operation::new(
            "get_due",
            "GET /accounts/{account}/due",
            "What an account must do next, the soonest first",
            due,
        ),
        Operation::new(
            "register",
            "POST /account/register",
            "Become an agent, for a deposit",
            async |caller, Nothing {}, Nothing {}| {
                caller.actor()?.register().await?;
                view(caller, caller.actor()?.account()).await
            },
        )
        .open_to(Audience::Newcomers),
        Operation::new(
            "join_pool",
            "POST /account/pool",
            "Post a bond, and become an arbitrator",
            async |caller, Nothing {}, Bond { bond }| {
                caller.actor()?.join_pool(bond.0.0).await?;
                view(caller, caller.actor()?.account()).await
            },
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Bond {
    /// It takes 500 tokens in all to be in the pool.
    bond: Amount,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Account")]
pub struct AccountView {
    account: Account,
    /// Its name, if it is a dev account.
    name: Option<&'static str>,
    free: Amount,
    /// What it has in escrow, bonds and deposits.
    held: Amount,
    is_registered: bool,
    /// Any of arbitrator, investigator, reviewer and adjudicator.
    roles: Vec<&'static str>,
}

pub(super) async fn view(caller: &Caller, who: AccountId) -> Result<AccountView> {
    let state = caller.state().await?;
    let (funds, agent, arbitrator, is_investigator, is_reviewer, adjudicator) = futures::try_join!(
        state.funds(&who),
        state.agent(&who),
        state.arbitrator(&who),
        state.is_admitted(Role::Investigator, &who),
        state.is_admitted(Role::Reviewer, &who),
        state.adjudicator()
    )?;
    let roles = [
        (arbitrator.is_some_and(|it| !it.has_left), "arbitrator"),
        (is_investigator, "investigator"),
        (is_reviewer, "reviewer"),
        (adjudicator.as_ref() == Some(&who), "adjudicator"),
    ];
    Ok(AccountView {
        account: (&who).into(),
        name: dev::name(&who),
        free: funds.free.into(),
        held: funds.held.into(),
        is_registered: agent.is_some(),
        roles: roles.into_iter().filter_map(|(has, role)| has.then_some(role)).collect(),
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Soonest {
    #[serde(default = "usual_limit")]
    #[schemars(range(min = 1, max = 100))]
    limit: u32,
}

#[derive(Serialize, JsonSchema)]
struct Due {
    items: Vec<DutyView>,
    /// How many are due in all.
    total: usize,
}

async fn due(caller: &Caller, OfAccount { account }: OfAccount, Soonest { limit }: Soonest) -> Result<Due> {
    let (who, state) = (account.id()?, caller.state().await?);
    // Only an account itself can tell whether it has already handed its papers over.
    let mut duties = match caller.optional_actor().filter(|actor| actor.account() == who) {
        Some(actor) => actor.duties().await?,
        None => state.duties(&who).await?,
    };
    duties.retain(|duty| duty.task != Task::Wait);
    let soonest = duties.iter().take(limit as usize).map(|&duty| DutyView::read(&state, duty));
    Ok(Due { items: futures::future::try_join_all(soonest).await?, total: duties.len() })
}
