//! What an offer and a ballot can both add to a decision.

use super::{Account, Text};
use crate::problem::Result;
use assize_client::{Order, PrecedentId};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ordered {
    party: Account,
    /// What it is to do.
    action: Text,
    /// From when the decision is final. If absent, 7 days.
    #[schemars(range(min = 1, max = 2160))]
    within_hours: Option<u16>,
}

impl Ordered {
    pub fn read(self) -> Result<Order> {
        Ok(Order { party: self.party.id()?, action: self.action.0, within_hours: self.within_hours })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Relevance {
    precedent: PrecedentId,
    /// Why it applies.
    text: Text,
}

impl Relevance {
    pub fn read(self) -> (PrecedentId, String) {
        (self.precedent, self.text.0)
    }
}
