//! What the pallets together wait for from one account, and who may read a case's file.

use crate::*;
use assize_primitives::{CaseId, Purpose};
use assize_traits::{Access, Duty, Task, Timer};
use court::{Phase, SeatKind};

/// The most matters that one answer covers.
pub const PAGE: usize = 256;

/// The account's open matters after `last`, each with its tasks or with [`Task::Wait`].
pub fn duties(who: &AccountId, last: Option<Timer>) -> Vec<Duty> {
    let agenda = match last {
        Some(last) => {
            let key = deadlines::Agendas::<Runtime>::hashed_key_for(who, last);
            deadlines::Agendas::<Runtime>::iter_key_prefix_from(who, key)
        }
        None => deadlines::Agendas::<Runtime>::iter_key_prefix(who),
    };
    agenda.take(PAGE).flat_map(|matter| duties_in(who, matter)).collect()
}

/// The claims after `last` that wait for the appointed adjudicator, or for a forum.
pub fn escalated(last: Option<CaseId>) -> Vec<CaseId> {
    let cases = match last {
        Some(last) => disputes::Escalated::<Runtime>::iter_keys_from_key(last),
        None => disputes::Escalated::<Runtime>::iter_keys(),
    };
    cases.take(PAGE).collect()
}

/// What one matter waits for from the account.
pub fn duties_in(who: &AccountId, matter: Timer) -> Vec<Duty> {
    let single = match matter {
        Timer::Case(id) => return case_duties(who, id),
        Timer::Investigation(case) => Investigations::task_of(who, case),
        Timer::Panel(panel) => Court::task_of(who, panel),
        Timer::Rating(interaction) => Reputation::task_of(who, interaction),
        Timer::Debt(debt) => Liabilities::task_of(who, debt),
        Timer::Agreement(agreement) => Agreements::task_of(who, agreement),
        Timer::Evaluation(agreement) => Evaluators::task_of(who, agreement),
        Timer::Receipt(receipt) => Agreements::receipt_task(receipt),
        Timer::Unbonding(_) => None,
    };
    let (task, deadline) = single.unwrap_or((Task::Wait, None));
    alloc::vec![Duty { matter, task, deadline }]
}

/// Who is judging the case now, and how much of its file each may read.
pub fn judges(id: CaseId) -> Vec<(AccountId, Access)> {
    let review = investigations::Investigations::<Runtime>::get(id)
        .filter(|it| it.stage == investigations::Stage::Reviewing);
    let case = disputes::Cases::<Runtime>::get(id);
    let deciders = case.as_ref().map_or(Vec::new(), Disputes::deciders);
    let people = deciders.into_iter().chain(review.and_then(|it| it.reviewer));
    let mut judges: Vec<_> = people.map(|person| (person, Access::Everything)).collect();
    if let Some(disputes::Approval::BeforeAdjudicator(approver)) = case.and_then(|case| case.approval) {
        judges.push((approver, Access::Summaries));
    }
    for purpose in Purpose::ALL {
        let panel =
            court::Panels::<Runtime>::get(purpose.of(id)).filter(|panel| panel.phase != Phase::Closed);
        judges.extend(panel.iter().flat_map(court::Panel::sitting).map(|seat| {
            let decides = purpose == Purpose::Merits && seat.kind != SeatKind::Apprentice;
            (seat.arbitrator.clone(), if decides { Access::Everything } else { Access::Summaries })
        }));
    }
    judges
}

fn case_duties(who: &AccountId, id: CaseId) -> Vec<Duty> {
    let Some(case) = disputes::Cases::<Runtime>::get(id) else { return Vec::new() };
    let mut tasks = Disputes::tasks_of(who, &case);
    // With no investigator to keep the file, each party passes on its own part.
    let keeps_file = case.investigator.as_ref().map_or(case.party_of(who).is_some(), |it| it == who);
    tasks.extend((keeps_file && !judges(id).is_empty()).then_some(Task::HandOver));
    tasks.extend(tasks.is_empty().then_some(Task::Wait));
    let deadline = |task| match task {
        Task::Comply => case.comply_by(case.party_of(who)?),
        Task::CheckCompliance => case.checks_end(),
        _ => case.deadline,
    };
    tasks.into_iter().map(|task| Duty { matter: Timer::Case(id), task, deadline: deadline(task) }).collect()
}
