//! Cases as the protocols' own JSON records.
//!
//! A [`History`] is rebuilt from finalized blocks, with no key and no vault. It yields the case's
//! audit chain (DCP-07 §9.1), and every record is made from it. An account adds only the texts that
//! it can read, and its signature.
//!
//! ```no_run
//! use assize_documents::{History, Kind, export, verify};
//!
//! # async fn example(actor: assize_client::Actor) -> Result<(), assize_documents::Error> {
//! let history = History::read(actor.client(), 1).await?;
//! let record = export(&history, Kind::Dispute, None, Some(&actor)).await?;
//! println!("{:?}", verify(actor.client(), &record).await?.signers);
//! # Ok(())
//! # }
//! ```

mod ajp;
mod audit;
mod blocks;
mod canonical;
mod chronicle;
mod dcp;
mod error;
mod events;
mod export;
mod history;
mod index;
mod names;
mod signature;
mod texts;
#[cfg(test)]
mod vectors;
mod verify;

pub use ajp::inquiry_ids;
pub use audit::verify_links;
pub use chronicle::Chronicle;
pub use error::Error;
pub use events::case_of;
pub use export::{Kind, export};
pub use history::History;
pub use verify::{Verified, verify};

/// The result of anything in this crate.
pub type Result<T> = std::result::Result<T, Error>;
