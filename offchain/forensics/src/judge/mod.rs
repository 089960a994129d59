//! A second opinion on the suspects, from a model that the caller reaches.

mod excerpt;
mod opinion;
mod question;

pub use opinion::{Mistake, Opinion};
pub use question::Question;

/// Why no question could be put, or no opinion read. None of these quotes a log or the judge.
#[derive(Debug, thiserror::Error)]
pub enum JudgeError {
    /// A log cannot be read.
    #[error(transparent)]
    Log(#[from] crate::Error),
    /// Not even one step fits beside the instructions.
    #[error("the judge's context has room for {0} bytes, which is too little to show it one step")]
    NoRoom(usize),
    /// The answer is not what was asked for.
    #[error("the judge's answer cannot be used: {0}")]
    BadAnswer(&'static str),
}
