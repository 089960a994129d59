//! Stories on the real runtime, in process. Every pallet's invariants are checked after every block,
//! but for the many blocks of `incentives`.

mod agents;
mod agreements;
mod anchors;
mod automatic;
mod beacon;
mod cases;
mod chain;
mod conflicts;
mod court;
mod defaults;
mod draws;
mod evaluators;
mod exchange;
mod governance;
mod incentives;
mod inquiries;
mod investigations;
mod levels;
mod liabilities;
mod model;
mod motions;
mod moves;
mod negotiation;
mod precedent;
mod questions;
mod ranks;
mod release;
mod reputation;
mod risk;
mod settlements;
mod spam;
mod steps;
mod stored;
mod tiers;
mod weights;
