//! What a case waits for, and from whom.

use crate::*;
use assize_traits::Task;

impl<T: Config> Pallet<T> {
    /// The people who are to decide the case now: its adjudicator, or those who speak for its parties.
    pub fn deciders(case: &CaseOf<T>) -> Vec<T::AccountId> {
        match case.stage {
            Stage::Escalated(_) if case.is_conflict() => {
                (0..case.parties.len()).filter_map(|at| case.spokesman(at).cloned()).collect()
            }
            Stage::Escalated(_) => Self::adjudicator_for(case).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Every step that is open to `who`, if it is one that the case waits for.
    pub fn tasks_of(who: &T::AccountId, case: &CaseOf<T>) -> Vec<Task> {
        let is_examiner = case.plea.as_ref().is_some_and(|plea| plea.examiner == *who && !plea.is_examined);
        let mut tasks: Vec<_> =
            case.party_of(who).into_iter().flat_map(|at| Self::party_tasks(case, at)).collect();
        let owes_answer = case.is_before_principals()
            && case.offer.is_some_and(|it| it.is_open)
            && case.wards(who).into_iter().any(|at| !case.parties[at].has_accepted);
        tasks.extend(owes_answer.then_some(Task::AnswerOffer));
        let decision = if case.is_conflict() { Task::DecideTogether } else { Task::Adjudicate };
        tasks.extend(Self::deciders(case).contains(who).then_some(decision));
        tasks.extend((is_examiner && !case.is_final()).then_some(Task::ExamineExcuse));
        tasks.extend(
            (case.approval == Some(Approval::BeforeAdjudicator(who.clone()))).then_some(Task::Approve),
        );
        tasks
    }

    fn party_tasks(case: &CaseOf<T>, at: usize) -> impl Iterator<Item = Task> {
        let (party, stage) = (&case.parties[at], case.stage);
        let may_answer = case.is_pending() && !case.is_before_principals();
        let has_report_to_check = case.parties.iter().enumerate().any(|(other, party)| {
            (other == CLAIMANT) != (at == CLAIMANT)
                && matches!(party.compliance, Some(Compliance::Reported(_)))
        });
        [
            (Task::File, stage == Stage::AwaitingClaim && at == CLAIMANT && !case.is_report()),
            (if case.is_conflict() { Task::Acknowledge } else { Task::Respond }, Self::may_respond(case, at)),
            (Task::CommitExhibits, stage == Stage::Exchanging && party.exhibits == Exhibits::Pending),
            (
                Task::DiscloseExhibits,
                stage == Stage::Disclosing && matches!(party.exhibits, Exhibits::Committed(_)),
            ),
            (Task::Negotiate, stage == Stage::Negotiating),
            (Task::AnswerOffer, may_answer && case.offer.is_some_and(|it| it.is_open) && !party.has_accepted),
            (Task::Nominate, stage == Stage::Nominating && !party.has_nominated),
            (Task::SubmitEvidence, stage == Stage::Arbitrating && party.is_asked),
            (Task::AppealOrWaive, case.is_open_to_appeal_by(at)),
            (Task::Comply, party.compliance == Some(Compliance::Owed)),
            (Task::CheckCompliance, has_report_to_check && !party.has_confirmed),
        ]
        .into_iter()
        .filter_map(|(task, is_open)| is_open.then_some(task))
    }
}
