//! What an account's open matters wait for.

use super::{by, words};
use assize_client::{
    Interaction, PanelId, Purpose,
    runtime::traits::{Duty, Task, Timer},
};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

#[derive(Serialize)]
pub struct DueView(pub Vec<Duty>);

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

impl Display for DueView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return writeln!(f, "Nothing is open.");
        }
        let mut told = Vec::new();
        let (due, waiting): (Vec<&Duty>, _) = self.0.iter().partition(|duty| duty.task != Task::Wait);
        for Duty { matter: record, task, deadline } in due.into_iter().chain(waiting) {
            let matter = Matter(*record).to_string();
            match step(*task, *record) {
                Some((what, command)) => {
                    writeln!(f, "{matter:<17} {what}{}: assize {command}", by(*deadline))?
                }
                None if !told.contains(&matter) => writeln!(f, "{matter:<17} waits for others")?,
                None => {}
            }
            told.push(matter);
        }
        Ok(())
    }
}

/// What a task is, and the command that does it.
fn step(task: Task, matter: Timer) -> Option<(&'static str, &'static str)> {
    Some(match task {
        Task::Wait => return None,
        Task::Sign if matches!(matter, Timer::Receipt(_)) => ("countersign", "receipt sign"),
        Task::Sign => ("answer the offer", "agreement sign, counter or reject"),
        Task::Fund => ("fund", "agreement fund"),
        Task::Deliver => ("deliver", "agreement deliver"),
        Task::Score => ("score", "agreement score"),
        Task::NominateEvaluators => ("propose evaluators", "agreement nominate"),
        Task::RevealScore => ("reveal your score", "agreement reveal"),
        Task::HandOver if matches!(matter, Timer::Evaluation(_)) => {
            ("give the evaluators the work", "agreement hand-over")
        }
        Task::Challenge => ("challenge the score if it is wrong", "case challenge"),
        Task::ClaimCollateral => ("claim the collateral", "case complain"),
        Task::SubmitLogs => ("hand over your logs", "case evidence"),
        Task::Investigate => ("investigate", "case investigate"),
        Task::SubmitOriginals => ("show the investigator what you redacted", "case originals"),
        Task::ReviewRedactions => ("rule on the redactions", "case review-redactions"),
        Task::Approve => ("allow or refuse the investigation", "case approve"),
        Task::Review => ("review the finding", "case review"),
        Task::File => ("file the claim", "case file"),
        Task::Respond => ("answer the claim", "case accept, or case contest"),
        Task::Acknowledge => ("acknowledge the conflict", "conflict acknowledge"),
        Task::ExamineExcuse => ("examine the respondent's excuse", "worker"),
        Task::CommitExhibits => ("commit to exhibits, or pass", "case exhibits"),
        Task::DiscloseExhibits => ("disclose your exhibits", "case disclose"),
        Task::Negotiate => ("look for terms", "case offer, or conflict nominate"),
        Task::AnswerOffer => ("answer the offer", "case accept-offer, or case reject-offer"),
        Task::Nominate => ("name an arbitrator, or pass", "conflict nominate"),
        Task::HandOver => ("see that the judges have the file", "case hand-over"),
        Task::Commit => ("read the file and vote", "case papers, then arbitrator commit"),
        Task::Reveal => ("reveal your ballot", "arbitrator reveal"),
        Task::AppealOrWaive => ("appeal, or accept the ruling", "case appeal, or case waive"),
        Task::Adjudicate => ("decide", "case adjudicate"),
        Task::DecideTogether => ("decide with the other principals", "case offer"),
        Task::Comply => ("do as ordered, and report it", "case comply"),
        Task::CheckCompliance => ("check the other side's report", "case check"),
        Task::PayDebt => ("pay", "liability pay"),
        Task::Rate => ("rate the other party", "reputation rate"),
        Task::RevealRating => ("reveal your rating", "reputation reveal"),
    })
}
