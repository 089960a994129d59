//! The records of AJP, in the shape of its text.

mod agent;
mod decision;
mod escalation;
mod events;
mod inquiry;
mod pleadings;

pub use decision::decisions;
pub use escalation::escalation;
pub use events::{decided, filed, outcomes};
pub use inquiry::{found, initiated, inquiry_ids, request};
pub use pleadings::{claim, offers, response};

/// That of every record's schema (AJP §11.2).
const VERSION: u8 = 1;
