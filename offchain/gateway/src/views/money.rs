//! A movement of money.

use crate::values::{Account, Amount, Time, name_of};
use assize_client::{
    Moment,
    runtime::{Fate, Movement, trials::UNDRAWN},
};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Movement")]
pub struct MovementView {
    /// Null if it has yet to happen.
    at: Option<Time>,
    /// held, paid, returned, burned or owed.
    kind: &'static str,
    /// What it was held for, such as payment or filing_bond; debt for an award beyond what was held.
    stake: String,
    from: Account,
    /// Null if it was held or burned, or would go to an arbitrator who has not been drawn.
    to: Option<Account>,
    amount: Amount,
}

impl MovementView {
    pub fn new(at: Option<Moment>, Movement { owner, amount, fate }: &Movement) -> Self {
        let (kind, stake, to) = match fate {
            Fate::Held(stake) => ("held", name_of(stake), None),
            Fate::Paid(stake, payee) => {
                (if payee == owner { "returned" } else { "paid" }, name_of(stake), Some(payee))
            }
            Fate::Burned(stake) => ("burned", name_of(stake), None),
            Fate::Owed(creditor) => ("owed", "debt".into(), Some(creditor)),
        };
        Self {
            at: at.map(Time::from),
            kind,
            stake,
            from: owner.into(),
            to: to.filter(|&payee| *payee != UNDRAWN).map(Account::from),
            amount: (*amount).into(),
        }
    }
}
