//! Measures a deliverable against quality criteria (ASA §5). It blocks, and needs no chain.
//!
//! ```
//! use assize_asa::{Criteria, json};
//! use assize_verifier::{Request, Verifier};
//!
//! let criteria = br#"{"dimensions": [
//!     {"name": "layout", "weight": 1, "check": {"type": "required_sections", "sections": ["Aim", "Result"]}}
//! ]}"#;
//! let request = Request::new(Criteria::read(&json::read(criteria)?, "")?);
//! let verification = Verifier::default().verify(&request, b"# Aim\nTo be brief.")?;
//! assert_eq!(verification.composite.score.to_string(), "50.00");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checker;
mod claims;
mod config;
mod deliverable;
mod display;
mod error;
mod grading;
mod guarantee;
mod judge;
mod measure;
mod plan;
mod reading;
mod report;
mod request;
mod structure;
mod verification;

pub use claims::{CheckedClaim, ClaimCheck, References, Support};
pub use deliverable::{MAX_BYTES, parse_hash, read_file};
pub use error::{Error, Gap};
pub use judge::Consultation;
pub use report::Report;
pub use request::Request;
pub use verification::*;

use std::{collections::BTreeMap, time::Instant};

/// The result of anything in this crate.
pub type Result<T> = std::result::Result<T, Error>;

/// An evaluator's tools. The default has the built-in structural checks and nothing else.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Verifier {
    judge: Option<judge::Judge>,
    checkers: BTreeMap<String, checker::Checker>,
}

impl Verifier {
    /// Measures everything that the criteria name, or issues no result.
    pub fn verify(&self, request: &Request, deliverable: &[u8]) -> Result<Verification> {
        let start = Instant::now();
        let deliverable = deliverable::Deliverable::open(deliverable, request)?;
        request.references.refuse_blanks()?;
        let plan = plan::make(self, request)?;
        let deadline = measure::Deadline { start, budget: request.budget };
        let measurements = measure::all(self, request, &deliverable, &plan, deadline)?;
        grading::conclude(request, deliverable.hash, measurements, start.elapsed())
    }
}
