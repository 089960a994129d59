//! Receipts for dealings off the chain, and the debts that awards leave.

use super::accounts;
use crate::{
    caller::Caller,
    operation::Operation,
    problem::Result,
    values::{Account, Amount, File, Nothing, Time, name_of},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub fn all() -> Vec<Operation> {
    vec![
        Operation::new(
            "issue_receipt",
            "POST /receipts",
            "Record a dealing off the chain, so that it can be claimed on or rated",
            async |caller, Nothing {}, it: Dealing| {
                receipt(
                    caller,
                    caller.actor()?.issue_receipt(it.counterparty.id()?, &it.document.read(caller)?).await?,
                )
                .await
            },
        )
        .creating_in("/receipts"),
        Operation::new(
            "get_receipt",
            "GET /receipts/{id}",
            "A receipt",
            async |caller, Numbered { id }, Nothing {}| receipt(caller, id).await,
        ),
        Operation::new(
            "sign_receipt",
            "POST /receipts/{id}/sign",
            "Countersign a receipt; either party can then bring a claim on it",
            async |caller, Numbered { id }, Nothing {}| {
                caller.actor()?.sign_receipt(id).await?;
                receipt(caller, id).await
            },
        ),
        Operation::new("get_debt", "GET /debts/{id}", "An award that escrow did not cover", debt),
        Operation::new(
            "pay_debt",
            "POST /debts/{id}/pay",
            "Pay such a debt",
            async |caller, Numbered { id }, Nothing {}| {
                caller.actor()?.pay_debt(id).await?;
                accounts::view(caller, caller.actor()?.account()).await
            },
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct Numbered {
    /// Its number.
    id: u64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Dealing {
    /// With whom.
    counterparty: Account,
    /// What it was for.
    document: File,
}

#[derive(Serialize, JsonSchema)]
struct Receipt {
    id: u64,
    /// Its issuer first.
    parties: Vec<Account>,
    /// The paper that says what it was for.
    document: String,
    /// Null until it is countersigned.
    claims_close_at: Option<Time>,
}

async fn receipt(caller: &Caller, id: u64) -> Result<Receipt> {
    let it = caller.state().await?.receipt(id).await?;
    let parties = it.parties.iter().map(Account::from).collect();
    Ok(Receipt {
        id,
        parties,
        document: name_of(it.document),
        claims_close_at: it.claims_close_at.map(Time::from),
    })
}

#[derive(Serialize, JsonSchema)]
struct Debt {
    id: u64,
    case: u64,
    debtor: Account,
    creditor: Account,
    /// What is still unpaid.
    amount: Amount,
}

async fn debt(caller: &Caller, Numbered { id }: Numbered, _: Nothing) -> Result<Debt> {
    let it = caller.state().await?.debt(id).await?;
    Ok(Debt {
        id,
        case: it.case,
        debtor: (&it.debtor).into(),
        creditor: (&it.creditor).into(),
        amount: it.amount.into(),
    })
}
