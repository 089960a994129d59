//! Public records as callers get them. Whoever may read a private document gets it as the protocol writes it.

mod agreement;
mod case;
mod due;
mod money;
mod ruling;
mod touched;

pub use agreement::AgreementView;
pub use case::{CaseEntry, CaseView};
pub use due::DutyView;
pub use money::MovementView;
pub use ruling::{PrecedentView, WholePrecedent};
pub use touched::Touched;

use schemars::JsonSchema;
use serde::Serialize;

/// Part of a list.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{T}Page")]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Pass it as `before` for the next page. Null on the last.
    pub next: Option<u64>,
}

impl<T> Page<T> {
    pub fn whole(items: impl IntoIterator<Item = T>) -> Self {
        Self { items: items.into_iter().collect(), next: None }
    }
}
