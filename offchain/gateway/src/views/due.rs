//! A duty, with the operations that do it.

use crate::{
    operations::OPERATIONS,
    problem::Result,
    values::{Time, name_of},
};
use assize_client::{
    Interaction, PanelId, State,
    runtime::{
        disputes::Compliance,
        traits::{Duty, Task, Timer},
    },
    words::task_in_words,
};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "Duty")]
pub struct DutyView {
    task: String,
    summary: &'static str,
    deadline: Option<Time>,
    case: Option<u64>,
    agreement: Option<u64>,
    receipt: Option<u64>,
    debt: Option<u64>,
    /// The ways to do it.
    actions: Vec<Action>,
}

#[derive(Serialize, JsonSchema)]
struct Action {
    /// Its operation id, and its tool's name.
    operation: &'static str,
    summary: &'static str,
    method: String,
    path: String,
    /// The fields of its input that are already known.
    preset: Map<String, Value>,
}

impl DutyView {
    pub async fn read(state: &State, Duty { matter, task, deadline }: Duty) -> Result<Self> {
        let (summary, deadline) = (task_in_words(task, matter), deadline.map(Time::from));
        let mut view = Self { task: name_of(task), summary, deadline, ..Self::default() };
        match matter {
            Timer::Case(id) | Timer::Investigation(id) | Timer::Panel(PanelId { case: id, .. }) => {
                view.case = Some(id)
            }
            Timer::Agreement(id) | Timer::Evaluation(id) | Timer::Rating(Interaction::Agreement(id)) => {
                view.agreement = Some(id)
            }
            Timer::Receipt(id) | Timer::Rating(Interaction::Receipt(id)) => view.receipt = Some(id),
            Timer::Debt(id) => view.debt = Some(id),
            Timer::Unbonding(_) => {}
        }
        let id = view.case.or(view.agreement).or(view.receipt).or(view.debt).unwrap_or_default();
        let known = match (task, matter) {
            (Task::AnswerOffer, _) => json!({"offer": state.case(id).await?.offer.map(|offer| offer.number)}),
            (Task::CheckCompliance, _) => {
                let parties = state.case(id).await?.parties;
                let reporter =
                    parties.iter().find(|it| matches!(it.compliance, Some(Compliance::Reported(_))));
                json!({"party": reporter.map(|party| &party.account)})
            }
            (_, Timer::Panel(panel)) => json!({"panel": panel.purpose}),
            _ => json!({"agreement": view.agreement, "receipt": view.receipt}),
        };
        for name in operations_for(task, matter) {
            let operation = OPERATIONS.iter().find(|it| it.name == *name).expect("a test finds each one");
            let preset = operation.input.properties().filter(|(field, _)| !known[field].is_null());
            view.actions.push(Action {
                operation: operation.name,
                summary: operation.summary,
                method: operation.method.to_string(),
                path: operation.path.replace("{id}", &id.to_string()),
                preset: preset.map(|(field, _)| (field.clone(), known[field].clone())).collect(),
            });
        }
        Ok(view)
    }
}

/// Those of an investigator's tasks that take no judgement are left to its worker.
fn operations_for(task: Task, matter: Timer) -> &'static [&'static str] {
    match task {
        Task::Wait | Task::ExamineExcuse | Task::ReviewRedactions => &[],
        Task::Sign if matches!(matter, Timer::Receipt(_)) => &["sign_receipt"],
        Task::Sign => &["sign_agreement", "negotiate", "reject_agreement"],
        Task::Fund => &["fund_agreement"],
        Task::Deliver => &["deliver"],
        Task::NominateEvaluators => &["nominate_evaluators"],
        Task::Score => &["verify_delivery", "decline_to_score"],
        Task::RevealScore => &["reveal_score"],
        Task::HandOver if matches!(matter, Timer::Evaluation(_)) => &["hand_over_work"],
        Task::HandOver => &["hand_over_file"],
        Task::Challenge => &["challenge"],
        Task::ClaimCollateral => &["complain"],
        Task::SubmitLogs => &["submit_logs"],
        Task::SubmitOriginals => &["submit_originals"],
        Task::Investigate => &["investigate_case"],
        Task::Approve => &["approve_investigation"],
        Task::Review => &["review_finding"],
        Task::File => &["file_claim"],
        Task::Respond => &["respond", "make_offer"],
        Task::Acknowledge => &["acknowledge_conflict"],
        Task::CommitExhibits => &["commit_exhibits"],
        Task::DiscloseExhibits => &["disclose_exhibits"],
        Task::Negotiate => &["make_offer", "nominate_arbitrator"],
        Task::DecideTogether => &["make_offer"],
        Task::AnswerOffer => &["answer_offer", "make_offer"],
        Task::Nominate => &["nominate_arbitrator"],
        Task::Commit => &["vote", "recuse"],
        Task::Reveal => &["reveal_vote"],
        Task::AppealOrWaive => &["waive_appeal", "appeal"],
        Task::Adjudicate => &["adjudicate"],
        Task::Comply => &["report_compliance"],
        Task::CheckCompliance => &["check_compliance"],
        Task::SubmitEvidence => &["submit_evidence"],
        Task::PayDebt => &["pay_debt"],
        Task::Rate => &["rate"],
        Task::RevealRating => &["reveal_rating"],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use codec::Decode;

    #[test]
    fn every_task_names_steps_that_exist() {
        let tasks = Vec::from_iter((0..=u8::MAX).filter_map(|index| Task::decode(&mut &[index][..]).ok()));
        assert!(tasks.contains(&Task::RevealRating));
        for matter in [Timer::Case(1), Timer::Receipt(1), Timer::Evaluation(1)] {
            for name in tasks.iter().flat_map(|&task| operations_for(task, matter)) {
                assert!(OPERATIONS.iter().any(|it| it.name == *name && it.is_step), "{name}");
            }
        }
    }
}
