//! Where an agreement stands, in one line.

use super::{Name, Time, by};
use crate::{
    Agreement, Assignment,
    runtime::{
        agreements::{Ending, Stage},
        evaluators::Phase,
    },
};

/// Whom an agreement waits for, or how it ended.
pub fn agreement_status(record: &Agreement, evaluation: Option<&Assignment>) -> String {
    let Agreement { client, provider, deadline, .. } = record;
    let waits = |who, step| format!("waits for {} to {step}{}", Name(who), by(*deadline));
    match record.stage {
        Stage::Proposed => {
            waits(if record.offerer() == client { provider } else { client }, "sign or counter")
        }
        Stage::Signed => waits(client, "fund"),
        Stage::Funded => waits(provider, "deliver"),
        Stage::Delivered => {
            let step =
                if evaluation.is_some_and(|it| it.phase == Phase::Revealing) { "reveal" } else { "score" };
            format!("waits for its evaluators to {step}{}", by(evaluation.and_then(|it| it.deadline)))
        }
        Stage::Verified => format!("open to challenge until {}", Time(deadline.unwrap_or_default())),
        Stage::Undelivered => format!("not delivered; {}", waits(client, "claim the collateral")),
        Stage::Disputed => "disputed".into(),
        Stage::Closed(Ending::Rejected) => "closed: rejected, or out of rounds".into(),
        Stage::Closed(Ending::Expired) => "closed: not signed or funded in time".into(),
        Stage::Closed(Ending::NotDelivered) => "closed: not delivered in time".into(),
        Stage::Closed(Ending::Completed) => "closed: completed".into(),
    }
}
