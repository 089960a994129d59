//! What an account's open matters wait for.

use super::{Matter, by};
use assize_client::{
    runtime::traits::{Duty, Task, Timer},
    words::task_in_words,
};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

#[derive(Serialize)]
pub struct DueView(pub Vec<Duty>);

impl Display for DueView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return writeln!(f, "Nothing is open.");
        }
        let mut told = Vec::new();
        let (due, waiting): (Vec<&Duty>, _) = self.0.iter().partition(|duty| duty.task != Task::Wait);
        for Duty { matter: record, task, deadline } in due.into_iter().chain(waiting) {
            let matter = Matter(*record).to_string();
            let what = task_in_words(*task, *record);
            match command(*task, *record) {
                Some(command) => writeln!(f, "{matter:<17} {what}{}: assize {command}", by(*deadline))?,
                None if !told.contains(&matter) => writeln!(f, "{matter:<17} {what}")?,
                None => {}
            }
            told.push(matter);
        }
        Ok(())
    }
}

/// The command that does a task.
fn command(task: Task, matter: Timer) -> Option<&'static str> {
    Some(match task {
        Task::Wait => return None,
        Task::Sign if matches!(matter, Timer::Receipt(_)) => "receipt sign",
        Task::Sign => "agreement sign, counter or reject",
        Task::Fund => "agreement fund",
        Task::Deliver => "agreement deliver",
        Task::Score => "agreement score",
        Task::NominateEvaluators => "agreement nominate",
        Task::RevealScore => "agreement reveal",
        Task::HandOver if matches!(matter, Timer::Evaluation(_)) => "agreement hand-over",
        Task::Challenge => "case challenge",
        Task::ClaimCollateral => "case complain",
        Task::SubmitLogs => "case evidence",
        Task::Investigate => "case investigate",
        Task::SubmitOriginals => "case originals",
        Task::ReviewRedactions => "case review-redactions",
        Task::Approve => "case approve",
        Task::Review => "case review",
        Task::File => "case file",
        Task::Respond => "case accept, or case contest",
        Task::Acknowledge => "conflict acknowledge",
        Task::ExamineExcuse => "worker",
        Task::CommitExhibits => "case exhibits",
        Task::DiscloseExhibits => "case disclose",
        Task::Negotiate => "case offer, or conflict nominate",
        Task::AnswerOffer => "case accept-offer, or case reject-offer",
        Task::Nominate => "conflict nominate",
        Task::HandOver => "case hand-over",
        Task::Commit => "case papers, then arbitrator commit",
        Task::Reveal => "arbitrator reveal",
        Task::AppealOrWaive => "case appeal, or case waive",
        Task::Adjudicate => "case adjudicate",
        Task::DecideTogether => "case offer",
        Task::Comply => "case comply",
        Task::CheckCompliance => "case check",
        Task::SubmitEvidence => "case papers, then conflict evidence",
        Task::PayDebt => "liability pay",
        Task::Rate => "reputation rate",
        Task::RevealRating => "reputation reveal",
    })
}
