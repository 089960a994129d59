//! ASA's JSON: agreements, their quality criteria, templates and counter-offers. It needs no chain.
//!
//! ```
//! use assize_asa::{Payout, Template, json};
//!
//! let mut draft = Template::named("research")?.draft();
//! json::set(&mut draft, "escrow.payment.amount", "5.00".into())?;
//! assert_eq!(Payout::of(&draft, json::score("87")?)?.to_provider.to_string(), "4.25");
//! # Ok::<(), assize_asa::Error>(())
//! ```

mod agreement;
mod amount;
mod choices;
pub mod criteria;
mod draft;
pub mod json;
mod message;
mod native;
mod negotiation;
mod payment;
pub mod templates;

pub use agreement::*;
pub use amount::Amount;
pub use criteria::{Criteria, Depth};
pub use message::{Action, Message};
pub use negotiation::{changes, check_round};
pub use payment::{Payment, Payout};
pub use templates::Template;

/// Why a document cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It is not JSON, or is past a limit.
    #[error("{0}")]
    Unreadable(String),
    /// One field is missing or wrong.
    #[error("{path}: {cause}")]
    Field {
        /// Such as `escrow.payment.amount`.
        path: String,
        /// What is wrong with it.
        cause: String,
    },
}

impl Error {
    /// What is wrong with the field at `path`.
    pub fn at(path: impl Into<String>, cause: impl ToString) -> Self {
        Self::Field { path: path.into(), cause: cause.to_string() }
    }
}

/// The result of anything in this crate.
pub type Result<T> = std::result::Result<T, Error>;
