//! Stories on the real runtime, in process. Every pallet's invariants are checked after every block.

mod agents;
mod agreements;
mod beacon;
mod cases;
mod chain;
mod conflicts;
mod court;
mod defaults;
mod draws;
mod exchange;
mod investigations;
mod levels;
mod liabilities;
mod model;
mod motions;
mod moves;
mod precedent;
mod ranks;
mod reputation;
mod risk;
mod settlements;
mod steps;
mod tiers;
