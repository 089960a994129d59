//! How those who scored the work in a case have done on canaries (ASA §9.3).

use crate::{AccountId, Calibration, Case, Result, State};
use serde::Serialize;

/// What a judge can know of whether one evaluator's scores are to be believed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CanaryRecord {
    /// Whose it is.
    pub evaluator: AccountId,
    /// `None` if it has had no canary, since the full marks that it starts with show nothing.
    pub calibration: Option<Calibration>,
}

impl State {
    /// One for each evaluator that scored the work which a case is about.
    pub async fn canary_records(&self, case: &Case) -> Result<Vec<CanaryRecord>> {
        let evaluators = case.grounds.as_ref().map(|it| it.evaluators.to_vec()).unwrap_or_default();
        let mut records = Vec::new();
        for evaluator in evaluators {
            let calibration = self.evaluator(&evaluator).await?.map(|it| it.calibration);
            records.push(CanaryRecord { evaluator, calibration: calibration.filter(|it| it.canaries > 0) });
        }
        Ok(records)
    }
}
