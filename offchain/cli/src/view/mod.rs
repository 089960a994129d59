//! Records as they are printed. Each view is its record in JSON, and a few lines as text.

mod account;
mod agreement;
mod audit;
mod case;
mod due;
mod evaluator;
mod governance;
mod precedent;
mod receipt;
mod standing;
mod terms;

pub use account::AccountView;
pub use agreement::{AgreementList, AgreementView};
pub use audit::audit_listing;
pub use case::{CaseView, PapersView};
pub use due::DueView;
pub use evaluator::{EvaluatorList, EvaluatorView};
pub use governance::{GovernanceView, MotionList, PassageView, RulesView};
pub use precedent::{OversightView, PrecedentList, PrecedentView};
pub use receipt::ReceiptView;
pub use standing::{LiabilityView, RatingsView, ReputationView};

pub use assize_client::words::{Decision, Matter, Name, Time, finding_in_words, words};

use assize_client::words::{by, list};
use std::fmt::{self, Display, Formatter};

/// What to add to the name of a ruling's forum.
fn force(ruling: &assize_client::Ruling) -> &'static str {
    if ruling.is_binding { "" } else { ", as a recommendation" }
}

fn row(f: &mut Formatter, label: &str, value: impl Display) -> fmt::Result {
    writeln!(f, "  {label:<13}{value}")
}
