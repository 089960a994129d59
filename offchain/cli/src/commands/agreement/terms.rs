//! Options that change an agreement's document.

use crate::parse;
use anyhow::{Context, Result};
use assize_client::{
    AccountId, Amendments, Evaluator, Tokens,
    asa::{Document, json},
};
use serde_json::Value;

fn evaluator(text: &str) -> Result<Evaluator> {
    let named = |_| {
        parse::account(text).map(Evaluator::Named).context("it is not random, mutual or marketplace, and")
    };
    parse::variant(text).map(Evaluator::Found).or_else(named)
}

#[derive(clap::Args)]
pub struct Terms {
    /// Who works, if not you
    #[arg(long, value_name = "AGENT", value_parser = parse::account)]
    provider: Option<AccountId>,
    /// Who pays, if not you
    #[arg(long, value_name = "AGENT", value_parser = parse::account)]
    client: Option<AccountId>,
    /// Who scores: an agent, or random, mutual or marketplace
    #[arg(long, value_name = "AGENT", value_parser = evaluator)]
    evaluator: Option<Evaluator>,
    /// Who stands in for it first
    #[arg(long, value_name = "AGENT", value_parser = parse::account)]
    backup: Option<AccountId>,
    /// Who decides appeals, in place of the appointed adjudicator
    #[arg(long, value_name = "AGENT", value_parser = parse::account)]
    forum: Option<AccountId>,
    /// The price, held on this chain; it replaces one in another currency or escrow
    #[arg(long, value_name = "TOKENS")]
    payment: Option<Tokens>,
    /// What the provider stakes from signing
    #[arg(long, value_name = "TOKENS")]
    collateral: Option<Tokens>,
    /// The highest risk score, up to 1000, that the provider may have; it must then be rated
    #[arg(long, value_name = "SCORE")]
    max_risk: Option<u16>,
    /// Any other field, such as verification.evaluator_count=3; null removes it
    #[arg(long, value_name = "PATH=VALUE", value_parser = parse::assignment)]
    set: Vec<(String, String)>,
}

impl Terms {
    /// Each path that the options change in `document`, with its new value.
    pub fn changes(self, document: &Document) -> Result<Vec<(String, Value)>> {
        let Self { provider, client, evaluator, backup, forum, payment, collateral, max_risk, set } = self;
        let typed = |(path, text): (String, String)| {
            let was_text = json::get(document.json(), &path).is_some_and(Value::is_string) && text != "null";
            let value = serde_json::from_str(&text).ok().filter(|_| !was_text || text.starts_with('"'));
            (path, value.unwrap_or(text.into()))
        };
        let others = set.into_iter().map(typed).collect();
        Ok(Amendments { provider, client, evaluator, backup, forum, payment, collateral, max_risk, others }
            .changes(document)?)
    }

    pub fn apply(self, document: &Document) -> Result<Document> {
        Ok(document.with(self.changes(document)?)?)
    }
}
