//! Why no result was issued.

use crate::display::printable;
use std::fmt;

/// The most characters of another program's words that a message or a piece of evidence quotes.
const EXCERPT: usize = 300;

/// Something that the criteria need and nothing measures.
#[derive(Clone, Debug)]
pub struct Gap {
    /// The dimension, gate or shadow metric.
    pub name: String,
    /// What would measure it.
    pub remedy: String,
}

/// Why no result was issued.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The operator's file cannot be used, or lacks something.
    #[error("{0}")]
    Config(String),
    /// The request, a report or the deliverable cannot be used.
    #[error("{0}")]
    Input(String),
    /// It is not the deliverable that was committed to (ASA §12.2).
    #[error("the deliverable's hash is {actual}, not {expected}")]
    HashMismatch {
        /// What the request says.
        expected: String,
        /// What it is.
        actual: String,
    },
    /// All that nothing configured can measure.
    #[error("{}", Gaps(.0))]
    Unmeasurable(Vec<Gap>),
    /// A checker did not give a measurement.
    #[error("the checker {name:?} failed: {cause}")]
    Checker {
        /// The operator's name for it.
        name: String,
        /// What went wrong.
        cause: String,
    },
    /// A model may not judge its own work (ASA §6.2).
    #[error("the judge's model {0:?} is the provider's; configure another")]
    SameModel(String),
    /// The model cannot read it all.
    #[error("the text is too long for the judge's model: {0}")]
    TooLong(String),
    /// The judge could cost more than was agreed (ASA §12.2).
    #[error("judging could cost ${estimate:.6}, and verification.max_cost_usd is {cap}")]
    OverBudget {
        /// In dollars.
        estimate: f64,
        /// Likewise.
        cap: f64,
    },
    /// The judge's server turned the request down.
    #[error("the judge's server refused the request: {0}")]
    Refused(String),
    /// What the judge said is not a whole, valid set of scores.
    #[error("the judge's answer cannot be used: {0}")]
    BadAnswer(String),
    /// The judge or a checker ran out of time.
    #[error("{0} timed out")]
    TimedOut(String),
    /// The judge's server wants fewer requests.
    #[error("the judge's server is at its rate limit: {0}")]
    RateLimited(String),
    /// The judge's server is down.
    #[error("the judge's server is unavailable: {0}")]
    Unavailable(String),
}

impl Error {
    /// Whether the same request may succeed later.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::TimedOut(_) | Self::RateLimited(_) | Self::Unavailable(_))
    }
}

struct Gaps<'a>(&'a [Gap]);

impl fmt::Display for Gaps<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "no result is issued, since nothing configured can measure these:")?;
        for gaps in self.0.chunk_by(|one, next| one.remedy == next.remedy) {
            let names: Vec<_> = gaps.iter().map(|gap| printable(&gap.name)).collect();
            writeln!(f, "  {}: {}", names.join(", "), gaps[0].remedy)?;
        }
        write!(f, "An evaluator can also give a value by hand.")
    }
}

/// The start of a text from outside, fit for one line of a terminal.
pub(crate) fn excerpt(text: impl fmt::Display) -> String {
    let text = text.to_string();
    let text = text.trim();
    match text.char_indices().nth(EXCERPT) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}
