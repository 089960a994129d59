//! Matters, and what is due in them.

use super::words;
use crate::{
    Interaction, PanelId, Purpose,
    runtime::traits::{Task, Timer},
};
use std::fmt::{self, Display, Formatter};

/// A record, by the name and number that commands take.
pub struct Matter(pub Timer);

impl Display for Matter {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(&match self.0 {
            Timer::Case(case)
            | Timer::Investigation(case)
            | Timer::Panel(PanelId { case, purpose: Purpose::Merits }) => {
                format!("case {case}")
            }
            Timer::Panel(PanelId { case, purpose }) => format!("case {case}, {}", words(purpose)),
            Timer::Agreement(id) | Timer::Evaluation(id) | Timer::Rating(Interaction::Agreement(id)) => {
                format!("agreement {id}")
            }
            Timer::Receipt(id) | Timer::Rating(Interaction::Receipt(id)) => format!("receipt {id}"),
            Timer::Debt(id) => format!("debt {id}"),
            Timer::Unbonding(_) => "liability bond".into(),
        })
    }
}

/// What a task asks for.
pub fn task_in_words(task: Task, matter: Timer) -> &'static str {
    match task {
        Task::Wait => "waits for others",
        Task::Sign if matches!(matter, Timer::Receipt(_)) => "countersign",
        Task::Sign => "answer the offer",
        Task::Fund => "fund",
        Task::Deliver => "deliver",
        Task::Score => "score",
        Task::NominateEvaluators => "propose evaluators",
        Task::RevealScore => "reveal your score",
        Task::HandOver if matches!(matter, Timer::Evaluation(_)) => "give the evaluators the work",
        Task::Challenge => "challenge the score if it is wrong",
        Task::ClaimCollateral => "claim the collateral",
        Task::SubmitLogs => "hand over your logs",
        Task::Investigate => "investigate",
        Task::SubmitOriginals => "show the investigator what you redacted",
        Task::ReviewRedactions => "rule on the redactions",
        Task::Approve => "allow or refuse the investigation",
        Task::Review => "review the finding",
        Task::File => "file the claim",
        Task::Respond => "answer the claim",
        Task::Acknowledge => "acknowledge the conflict",
        Task::ExamineExcuse => "examine the respondent's excuse",
        Task::CommitExhibits => "commit to exhibits, or pass",
        Task::DiscloseExhibits => "disclose your exhibits",
        Task::Negotiate => "look for terms",
        Task::AnswerOffer => "answer the offer",
        Task::Nominate => "name an arbitrator, or pass",
        Task::HandOver => "see that the judges have the file",
        Task::Commit => "read the file and vote",
        Task::Reveal => "reveal your ballot",
        Task::AppealOrWaive => "appeal, or accept the ruling",
        Task::Adjudicate => "decide",
        Task::DecideTogether => "decide with the other principals",
        Task::Comply => "do as ordered, and report it",
        Task::CheckCompliance => "check the other side's report",
        Task::SubmitEvidence => "give the panel any evidence that it asks for",
        Task::PayDebt => "pay",
        Task::Rate => "rate the other party",
        Task::RevealRating => "reveal your rating",
    }
}
