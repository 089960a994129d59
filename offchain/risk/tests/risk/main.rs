//! Scores from documents, and figures for a population.

mod bad_input;
mod documents;
mod population;
mod support;
