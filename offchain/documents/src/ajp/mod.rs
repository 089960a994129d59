//! The records of AJP, in the shape of its text.

mod agent;
mod compliance;
mod corpus;
mod decision;
mod escalation;
mod events;
mod inquiry;
mod observed;
mod pleadings;
mod review;

pub use agent::reference as agent_reference;
pub use decision::decisions;
pub use escalation::escalation;
pub use events::{decided, filed, outcomes};
pub use inquiry::{found, initiated, inquiry_ids, request, root_cause_group};
pub use observed::{observed, observed_finding};
pub use pleadings::{claim, offers, response};
pub use review::review;

/// That of every record's schema (AJP §11.2).
const VERSION: u8 = 1;
