//! Risk (AJP §7) away from the chain: the profile as a document, scores from the protocol's own records,
//! and figures for a population. The arithmetic is the chain's, in `assize_primitives::risk`.
//!
//! ```
//! use assize_risk::{Options, Papers};
//!
//! let mut papers = Papers::default();
//! papers.read("agents.json", br#"{"agent_id": "bob", "total_interactions": 100}"#)?;
//! let scored = papers.score(&Options::at(1_800_000_000_000))?;
//! assert_eq!(scored.profiles[0].document()["risk_score"]["confidence"], 0.8333);
//! # Ok::<(), assize_risk::Error>(())
//! ```

mod assessment;
mod document;
mod papers;
mod population;
mod simulation;
mod table;
mod text;
mod units;

pub use assessment::Assessment;
pub use papers::{MAX_BYTES, Options, Papers, Scored};
pub use population::{Activity, Figures, Member, Overview, Pair, Population, Summary, Table};
pub use simulation::{Simulation, simulate};

/// Why documents cannot be scored.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file or one of its documents is wrong.
    #[error("{place}: {cause}")]
    Invalid {
        /// The file, and which of its documents.
        place: String,
        /// What is wrong.
        cause: String,
    },
    /// No document is of a kind that risk is computed from.
    #[error("the files hold no finding, claim, decision or count of interactions")]
    Nothing,
}

impl Error {
    fn at(place: &str, cause: impl ToString) -> Self {
        Self::Invalid { place: place.into(), cause: cause.to_string() }
    }
}

/// The result of anything in this crate.
pub type Result<T> = std::result::Result<T, Error>;
