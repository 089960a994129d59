//! A resolution's orders as a person or a program states them (DCP-07 §6.1).

use crate::{AccountId, Case, Error, Orders, Result, words::Name};
use serde::Deserialize;

/// What one party to a conflict is to do.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    /// Who.
    pub party: AccountId,
    /// What. It is kept with the reasons.
    pub action: String,
    /// By when, from the time that the decision is final. Unless given, the usual time to comply.
    pub within_hours: Option<u16>,
}

/// The part of these that the chain enforces.
pub(crate) fn orders_in(case: &Case, stated: &[Order], expires_after_days: Option<u16>) -> Result<Orders> {
    if expires_after_days == Some(0) || stated.iter().any(|order| order.within_hours == Some(0)) {
        return Err(Error::Invalid("an order needs at least an hour, and an expiry at least a day".into()));
    }
    let mut orders = Orders { expires_after_days: expires_after_days.unwrap_or(0), ..Orders::NONE };
    let usual = case.rules.usual_hours(orders.lifetime());
    for Order { party, within_hours, .. } in stated {
        let refusal = |cause: &str| Error::Invalid(format!("{} {cause}", Name(party)));
        let place = case.parties.iter().position(|it| it.account == *party);
        let hours =
            &mut orders.hours[place.ok_or_else(|| refusal("is no party, so can be given no order"))?];
        if *hours > 0 {
            return Err(refusal("has two orders; put all that it is to do in one"));
        }
        *hours = within_hours.unwrap_or(usual);
    }
    Ok(orders)
}
