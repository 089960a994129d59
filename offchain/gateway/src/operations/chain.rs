//! The chain itself, transactions that were signed elsewhere, and what only a dev chain has.

use crate::{
    caller::Caller,
    operation::{Audience, Operation},
    problem::{Problem, Result},
    values::{Account, Nothing, Time, Transaction, name_of},
    views::{Page, Touched},
};
use assize_client::{Error, dev, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub fn all() -> Vec<Operation> {
    vec![
        Operation::new(
            "get_chain",
            "GET /chain",
            "The chain, its time, and the gateway's own account",
            async |caller, Nothing {}, Nothing {}| chain(caller).await,
        ),
        Operation::new(
            "relay",
            "POST /transactions",
            "Submit a transaction that you signed, and wait until it is final",
            relay,
        )
        .open_to(Audience::Anyone)
        .rest_only(),
        Operation::new("list_dev_accounts", "GET /dev/accounts", "A dev chain's accounts", dev_accounts)
            .open_to(Audience::Operator)
            .rest_only(),
        Operation::new("advance_clock", "POST /dev/clock", "Move a dev chain's time forward", advance)
            .open_to(Audience::Operator)
            .rest_only(),
    ]
}

#[derive(Serialize, JsonSchema)]
struct Chain {
    genesis: String,
    /// The node's WebSocket address.
    node: String,
    /// The latest finalized block.
    block: u32,
    time: Time,
    /// Whether the operator can act as the dev accounts.
    is_dev: bool,
    /// The account for which this gateway signs.
    operator: Option<Account>,
}

async fn chain(caller: &Caller) -> Result<Chain> {
    let (settings, state) = (&caller.gateway.settings, caller.state().await?);
    let (block, time) = futures::try_join!(state.number(), state.time())?;
    Ok(Chain {
        genesis: name_of(settings.client.genesis()),
        node: settings.node_url.clone(),
        block,
        time: time.into(),
        is_dev: settings.has_dev_accounts,
        operator: settings.operator.as_ref().map(|signer| (&signer.account()).into()),
    })
}

async fn relay(caller: &Caller, _: Nothing, signed: Transaction) -> Result<Touched> {
    Ok(Touched::by(&caller.client().relay(signed.decode()?).await?))
}

#[derive(Serialize, JsonSchema)]
struct DevAccount {
    name: &'static str,
    account: Account,
    /// Its derivation from the SDK's well-known phrase.
    path: String,
    papers_key: String,
}

async fn dev_accounts(caller: &Caller, _: Nothing, _: Nothing) -> Result<Page<DevAccount>> {
    if !caller.gateway.settings.has_dev_accounts {
        return Err(Problem::not_found("dev account here; `assize dev` has them"));
    }
    Ok(Page::whole(dev::cast().iter().map(|(name, signer)| DevAccount {
        name,
        account: (&signer.account()).into(),
        path: format!("//{}", dev::junction(name)),
        papers_key: name_of(signer.papers_key()),
    })))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Advance {
    /// Such as 14d, 72h or 90s.
    #[schemars(example = &"2h")]
    by: String,
}

async fn advance(caller: &Caller, _: Nothing, Advance { by }: Advance) -> Result<Chain> {
    match caller.client().advance_time(words::duration(&by)?).await {
        Err(refusal @ Error::Node { .. }) => Err(Problem::conflict(refusal)),
        advanced => advanced.map_err(Problem::from),
    }?;
    chain(caller).await
}
