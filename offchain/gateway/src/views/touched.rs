//! The records that some events are about.

use assize_client::{
    AgreementId, CaseId, RuntimeEvent,
    runtime::{agreements, concerns::case_of, evaluators},
};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeSet;

/// The records that were created or changed.
#[derive(Serialize, JsonSchema)]
pub struct Touched {
    pub cases: BTreeSet<CaseId>,
    pub agreements: BTreeSet<AgreementId>,
}

impl Touched {
    pub fn by(events: &[RuntimeEvent]) -> Self {
        Self {
            cases: events.iter().filter_map(case_of).collect(),
            agreements: events.iter().filter_map(agreement_of).collect(),
        }
    }
}

fn agreement_of(event: &RuntimeEvent) -> Option<AgreementId> {
    use {agreements::Event::*, evaluators::Event::*};
    match event {
        RuntimeEvent::Agreements(
            Proposed { agreement, .. }
            | Countered { agreement, .. }
            | Nominated { agreement, .. }
            | Signed { agreement }
            | Funded { agreement }
            | Refunded { agreement }
            | Delivered { agreement }
            | Verified { agreement, .. }
            | Disputed { agreement, .. }
            | Closed { agreement, .. },
        )
        | RuntimeEvent::Evaluators(Seated { agreement, .. } | Answered { agreement, .. }) => Some(*agreement),
        _ => None,
    }
}
