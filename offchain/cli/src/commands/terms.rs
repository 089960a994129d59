//! Options that change an agreement's document.

use super::read_file;
use crate::parse;
use anyhow::{Context, Result, ensure};
use assize_client::{
    AccountId, SCHEME, SYMBOL, Selection, Tokens,
    asa::{Document, json},
};
use serde_json::{Value, json};
use std::path::Path;

/// Reads a JSON document. An error names the file.
pub fn read_json<T>(path: &Path, meaning: impl FnOnce(Value) -> assize_client::asa::Result<T>) -> Result<T> {
    json::read(&read_file(path)?).and_then(meaning).with_context(|| path.display().to_string())
}

/// A field that is read refuses a value of some type. A misspelt one would be signed, and ignored.
fn is_field(document: &Document, path: &str) -> bool {
    let is_read = [json!(true), json!({})].into_iter().any(|probe| document.with([(path, probe)]).is_err());
    is_read || json::get(document.json(), path).is_some()
}

#[derive(Clone)]
enum Evaluator {
    Named(AccountId),
    Found(Selection),
}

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
        let mut changes = Vec::new();
        let mut set = |path: &str, value| changes.push((path.to_owned(), value));
        let accounts = [
            ("parties.client.account", self.client),
            ("parties.provider.account", self.provider),
            ("verification.backup_evaluator", self.backup),
            ("dispute.forum", self.forum),
        ];
        accounts
            .into_iter()
            .filter(|(_, it)| it.is_some())
            .for_each(|(path, account)| set(path, json!(account)));
        self.max_risk.into_iter().for_each(|score| set("parties.provider.max_risk_score", score.into()));
        match self.evaluator {
            Some(Evaluator::Named(account)) => set("parties.evaluator.account", json!(account)),
            Some(Evaluator::Found(selection)) => {
                if document.json()["parties"].get("evaluator").is_some() {
                    set("parties.evaluator.account", Value::Null);
                    set("parties.evaluator.identity", Value::Null);
                }
                set("verification.evaluator_selection", json!(selection));
            }
            None => {}
        }
        if let Some(payment) = self.payment {
            let currency = document.payment.as_ref().and_then(|it| it.currency.as_deref());
            let is_restated =
                self.collateral.is_some() || currency.is_none_or(|it| it.eq_ignore_ascii_case(SYMBOL));
            ensure!(
                is_restated || document.escrow.collateral.amount.is_none(),
                "the collateral is in another currency too; state it in {SYMBOL} with --collateral"
            );
            if document
                .escrow
                .binding
                .kind
                .as_deref()
                .is_some_and(|it| ![SCHEME, "http_callback"].contains(&it))
            {
                set("escrow.binding", Value::Null);
            }
            if document.payment.is_none() {
                set("escrow.enabled", true.into());
            }
            set("escrow.payment.amount", json!(payment.amount()));
            set("escrow.payment.currency", SYMBOL.into());
        }
        self.collateral.into_iter().for_each(|it| set("escrow.collateral", json!({"amount": it.amount()})));
        for (path, text) in self.set {
            ensure!(
                is_field(document, &path),
                "{path} is no field of this document, or of any that Assize reads"
            );
            let was_text = json::get(document.json(), &path).is_some_and(Value::is_string) && text != "null";
            set(
                &path,
                serde_json::from_str(&text)
                    .ok()
                    .filter(|_| !was_text || text.starts_with('"'))
                    .unwrap_or(text.into()),
            );
        }
        Ok(changes)
    }

    pub fn apply(self, document: &Document) -> Result<Document> {
        Ok(document.with(self.changes(document)?)?)
    }
}
