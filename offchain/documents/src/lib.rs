//! Cases as the protocols' own JSON records.
//!
//! A [`History`] is rebuilt from finalized blocks, with no key and no vault. It yields the case's
//! audit chain (DCP-07 §9.1), and every record is made from it. An account adds only the texts that
//! it can read, and its signature. [`check`] needs no node, and [`verify`] asks one too.
//!
//! ```no_run
//! use assize_documents::{History, Kind, check, export};
//!
//! # async fn example(actor: assize_client::Actor) -> Result<(), assize_documents::Error> {
//! let history = History::read(actor.client(), 1).await?;
//! let record = export(&history, Kind::Dispute, None, Some(&actor)).await?;
//! println!("{:?}", check(record.to_string().as_bytes(), &[])?.signatures);
//! # Ok(())
//! # }
//! ```

mod agreement;
mod ajp;
mod audit;
mod blocks;
mod canonical;
mod check;
mod coc;
mod cosign;
mod dcp;
mod error;
mod events;
mod export;
mod gist;
mod history;
mod import;
mod keys;
mod names;
mod publish;
mod signature;
mod texts;
#[cfg(test)]
mod vectors;
mod verify;

pub use agreement::{export_agreement, export_result};
pub use ajp::{agent_reference, inquiry_ids, observed_finding, root_cause_group};
pub use check::{Checked, CheckedSignature, KeySource, MAX_BYTES, check, count_values};
pub use coc::{export_coc, export_results_coc};
pub use cosign::cosign;
pub use error::Error;
pub use export::{Kind, export, export_for_schema};
pub use gist::{Gist, Outline};
pub use history::History;
pub use import::import_dispute;
pub use keys::PublicKey;
pub use names::agent as agent_id;
pub use publish::publish_precedent;
pub use verify::{Place, Verified, verify};

/// The result of anything in this crate.
pub type Result<T> = std::result::Result<T, Error>;
