//! What an offer and a ballot can both add to a decision.

use super::{Account, Text};
use crate::problem::Result;
use assize_client::{Opinion, Order, PrecedentId};
use schemars::JsonSchema;
use serde::Deserialize;

// A doc comment here would become the description of each input that it is flattened into.
#[derive(Deserialize, JsonSchema)]
pub struct Directions {
    /// Why those that are followed apply.
    #[serde(default)]
    #[schemars(length(max = 3))]
    relevance: Vec<Relevance>,
    /// In a conflict, what each party is to do. Only those named are then bound.
    #[serde(default)]
    #[schemars(length(max = 8))]
    orders: Vec<Ordered>,
    /// In a conflict, how long the resolution holds. If absent, for good.
    expires_after_days: Option<u16>,
}

impl Directions {
    pub fn added_to(self, opinion: Opinion) -> Result<Opinion> {
        Ok(Opinion {
            relevance: self.relevance.into_iter().map(|it| (it.precedent, it.text.0)).collect(),
            orders: self.orders.into_iter().map(Ordered::read).collect::<Result<_>>()?,
            expires_after_days: self.expires_after_days,
            ..opinion
        })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Ordered {
    party: Account,
    /// What it is to do.
    action: Text,
    /// From when the decision is final. If absent, 7 days.
    #[schemars(range(min = 1, max = 2160))]
    within_hours: Option<u16>,
}

impl Ordered {
    fn read(self) -> Result<Order> {
        Ok(Order { party: self.party.id()?, action: self.action.0, within_hours: self.within_hours })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Relevance {
    precedent: PrecedentId,
    /// Why it applies.
    text: Text,
}
