//! What reputation is told of a provider's results: aggregates only (ASA §9.2, §12.4).

use crate::{Score, runtime::agreements::TrackRecord};
use assize_asa::json::Points;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

/// The results that the parties let count.
#[derive(Copy, Clone, Debug, Serialize)]
pub struct Grades {
    /// How many there are.
    pub graded: u32,
    /// How many passed.
    pub passed: u32,
    /// How many missed an objective, whether they passed or not.
    pub missed_objectives: u32,
    /// Their mean, if there are any.
    pub mean_composite: Option<Points>,
}

impl From<TrackRecord> for Grades {
    fn from(TrackRecord { graded, passed, missed_objectives, total, .. }: TrackRecord) -> Self {
        let mean_composite = total.checked_div(graded.into()).map(|mean| Points(Score(mean as u16)));
        Self { graded, passed, missed_objectives, mean_composite }
    }
}

impl Display for Grades {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { graded, passed, missed_objectives, mean_composite } = *self;
        let Some(Points(mean)) = mean_composite else { return write!(f, "none graded") };
        write!(f, "passed {passed} of {graded} with a mean of {mean}")?;
        if missed_objectives > 0 {
            write!(f, " and missed an objective in {missed_objectives}")
        } else {
            Ok(())
        }
    }
}
