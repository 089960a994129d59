//! Records as they are printed. Each view is its record in JSON, and a few lines as text.

mod account;
mod agreement;
mod case;
mod due;
mod evaluator;
mod precedent;
mod receipt;
mod risk;
mod standing;
mod status;
mod terms;

pub use account::AccountView;
pub use agreement::{AgreementList, AgreementView};
pub use case::{CaseView, Decision, PapersView, finding_in_words};
pub use due::{DueView, Matter};
pub use evaluator::{EvaluatorList, EvaluatorView};
pub use precedent::{OversightView, PrecedentList, PrecedentView};
pub use receipt::ReceiptView;
pub use risk::risk;
pub use standing::{LiabilityView, RatingsView, ReputationView};

use assize_client::{AccountId, Moment, dev};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

/// A dev account's name, or an address.
pub struct Name<'a>(pub &'a AccountId);

impl Display for Name<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(&dev::name(self.0).map_or_else(|| self.0.to_string(), String::from))
    }
}

/// An instant, to the second.
pub struct Time(pub Moment);

impl Display for Time {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.0.try_into().ok().and_then(|moment| jiff::Timestamp::from_millisecond(moment).ok()) {
            Some(time) => write!(f, "{time:.0}"),
            None => write!(f, "{} ms after 1970", self.0),
        }
    }
}

/// An enum's JSON name, as words.
pub fn words(variant: impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().replace('_', " ")
}

/// Items with commas between them.
fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn row(f: &mut Formatter, label: &str, value: impl Display) -> fmt::Result {
    writeln!(f, "  {label:<13}{value}")
}

/// ", by TIME", if there is a deadline.
fn by(deadline: Option<Moment>) -> String {
    deadline.map_or(String::new(), |deadline| format!(", by {}", Time(deadline)))
}
