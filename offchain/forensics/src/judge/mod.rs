//! A second opinion on the suspects, from a model that the caller reaches.

mod opinion;

pub use opinion::{Mistake, Opinion};
