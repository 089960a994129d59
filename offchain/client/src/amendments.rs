//! The usual changes to an agreement's document, by what they mean instead of by path.

use crate::{AccountId, Error, Result, SCHEME, SYMBOL, Selection, Tokens};
use assize_asa::{Document, json};
use serde_json::{Value, json};

/// Who scores.
#[derive(Clone)]
pub enum Evaluator {
    /// This agent.
    Named(AccountId),
    /// Whoever is found in this way.
    Found(Selection),
}

/// What to change. What is absent stays as it is.
#[derive(Default)]
pub struct Amendments {
    /// Who works.
    pub provider: Option<AccountId>,
    /// Who pays.
    pub client: Option<AccountId>,
    /// Who scores.
    pub evaluator: Option<Evaluator>,
    /// Who stands in for it first.
    pub backup: Option<AccountId>,
    /// Who decides appeals, in place of the appointed adjudicator.
    pub forum: Option<AccountId>,
    /// The price, held on this chain. It replaces one in another currency or escrow.
    pub payment: Option<Tokens>,
    /// What the provider stakes from signing.
    pub collateral: Option<Tokens>,
    /// The highest risk score that the provider may have.
    pub max_risk: Option<u16>,
    /// Any other fields, by path. Null removes one.
    pub others: Vec<(String, Value)>,
}

impl Amendments {
    /// Each path that changes in `document`, with its new value.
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
            if !is_restated && document.escrow.collateral.amount.is_some() {
                return Err(Error::Invalid(format!(
                    "the collateral is in another currency too; give the option `collateral` in {SYMBOL}"
                )));
            }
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
        if let Some((path, _)) = self.others.iter().find(|(path, _)| !is_field(document, path)) {
            return Err(Error::Invalid(format!(
                "{path} is no field of this document, or of any that Assize reads"
            )));
        }
        Ok([changes, self.others].concat())
    }
}

/// A field that is read refuses a value of some type. A misspelt one would be signed, and ignored.
fn is_field(document: &Document, path: &str) -> bool {
    let is_read = [json!(true), json!({})].into_iter().any(|probe| document.with([(path, probe)]).is_err());
    is_read || json::get(document.json(), path).is_some()
}
