//! How an investigation opens, draws those who work on it, and moves on at a deadline.

use crate::*;
use assize_pool::Dice;
use assize_traits::{Inquiry, Task, Timer};

/// With half of the pool in conflict, this many picks all miss once in four billion draws.
pub const MAX_PICKS: u32 = 32;

impl<T: Config> Pallet<T> {
    /// The most that [`Self::on_deadline`] weighs for this investigation now.
    pub fn deadline_weight(case: CaseId) -> Weight {
        match Investigations::<T>::get(case).map_or(Stage::Concluded, |it| it.stage) {
            Stage::Drawing => {
                T::WeightInfo::on_investigator_draw(MAX_PICKS - 1).max(T::WeightInfo::on_no_investigator())
            }
            Stage::AwaitingEvidence => T::WeightInfo::on_no_logs().max(T::WeightInfo::on_no_wider_logs()),
            Stage::Analysing => T::WeightInfo::on_silent_investigator(),
            Stage::DrawingReviewer => {
                T::WeightInfo::on_reviewer_draw(MAX_PICKS - 1).max(T::WeightInfo::on_no_reviewer())
            }
            Stage::Reviewing => T::WeightInfo::on_silent_reviewer(),
            Stage::AwaitingOriginals => T::WeightInfo::on_no_originals(),
            Stage::ReviewingRedactions | Stage::Concluded => T::WeightInfo::on_no_ruling_on_redactions(),
        }
    }

    /// Takes the exit of the investigation's stage.
    pub fn on_deadline(case: CaseId) -> DispatchResultWithPostInfo {
        let is_due = |investigation: &InvestigationOf<T>| T::Deadlines::has_passed(investigation.deadline);
        let mut weight = None;
        if let Some(investigation) = Investigations::<T>::get(case).filter(is_due) {
            Self::take_exit(case, investigation, &mut weight)?;
        }
        Ok(weight.into())
    }

    /// A draw that finds someone says in `weight` what it weighed.
    fn take_exit(
        case: CaseId,
        mut investigation: InvestigationOf<T>,
        weight: &mut Option<Weight>,
    ) -> DispatchResult {
        let next = match investigation.stage {
            Stage::Drawing => match Self::assign(case, &mut investigation, Role::Investigator) {
                None => return Self::conclude(case, investigation, Finding::NoInvestigator),
                Some((drawn, misses)) => {
                    investigation.investigator = Some(drawn);
                    *weight = Some(T::WeightInfo::on_investigator_draw(misses));
                    Stage::AwaitingEvidence
                }
            },
            Stage::AwaitingEvidence if !investigation.superseded.is_empty() => {
                (investigation.request.reach, investigation.request.was_ignored) = (Reach::USUAL, true);
                Stage::Analysing
            }
            Stage::AwaitingEvidence => return Self::conclude(case, investigation, Finding::LogsWithheld),
            Stage::Analysing => {
                Self::replace(case, Role::Investigator, investigation.investigator.take());
                // The next investigator holds none of it.
                investigation.superseded.clear();
                Stage::Drawing
            }
            Stage::DrawingReviewer => match Self::assign(case, &mut investigation, Role::Reviewer) {
                None => return Self::conclude_review(case, investigation, None),
                Some((drawn, misses)) => {
                    investigation.reviewer = Some(drawn);
                    *weight = Some(T::WeightInfo::on_reviewer_draw(misses));
                    Stage::Reviewing
                }
            },
            Stage::Reviewing => {
                Self::replace(case, Role::Reviewer, investigation.reviewer.take());
                Stage::DrawingReviewer
            }
            Stage::AwaitingOriginals => {
                let all = investigation.redactions.count;
                return Self::conclude_redactions(case, investigation, all);
            }
            Stage::ReviewingRedactions => return Self::conclude_redactions(case, investigation, 0),
            Stage::Concluded => return Ok(()),
        };
        Self::enter(case, &mut investigation, next);
        Ok(())
    }

    /// What the investigation waits for from `who`, and by when.
    pub fn task_of(who: &T::AccountId, case: CaseId) -> Option<(Task, Option<Moment>)> {
        let investigation = Investigations::<T>::get(case)?;
        let task = match investigation.stage {
            Stage::AwaitingEvidence if investigation.target == *who => Task::SubmitLogs,
            Stage::Analysing if investigation.investigator.as_ref() == Some(who) => Task::Investigate,
            Stage::Reviewing if investigation.reviewer.as_ref() == Some(who) => Task::Review,
            Stage::AwaitingOriginals if investigation.target == *who => Task::SubmitOriginals,
            Stage::ReviewingRedactions if investigation.investigator.as_ref() == Some(who) => {
                Task::ReviewRedactions
            }
            _ => Task::Wait,
        };
        let is_urgent = |by: &Moment| {
            investigation.is_collecting()
                && investigation.preliminary.is_none()
                && *by > T::Deadlines::clock()
        };
        Some((task, investigation.preliminary_by.filter(is_urgent).or(investigation.deadline)))
    }

    /// Stores the investigation at a new stage.
    pub(crate) fn enter(case: CaseId, investigation: &mut InvestigationOf<T>, stage: Stage) {
        let window = match stage {
            Stage::Drawing | Stage::DrawingReviewer => Some(0),
            Stage::AwaitingEvidence | Stage::AwaitingOriginals => Some(investigation.windows.evidence),
            Stage::Analysing => Some(investigation.windows.analysis),
            Stage::Reviewing | Stage::ReviewingRedactions => Some(investigation.windows.review),
            Stage::Concluded => None,
        };
        investigation.stage = stage;
        T::Deadlines::reset(Timer::Investigation(case), &mut investigation.deadline, window);
        Investigations::<T>::insert(case, &*investigation);
    }

    /// Puts it on the agendas of the target and the investigator, or takes it off.
    pub(crate) fn list_collectors(case: CaseId, investigation: &InvestigationOf<T>, is_open: bool) {
        for who in investigation.investigator.iter().chain([&investigation.target]) {
            T::Deadlines::list(who, Timer::Investigation(case), is_open);
        }
    }

    pub(crate) fn conclude(
        case: CaseId,
        mut investigation: InvestigationOf<T>,
        finding: Finding,
    ) -> DispatchResult {
        Self::enter(case, &mut investigation, Stage::Concluded);
        Self::list_collectors(case, &investigation, false);
        Self::deposit_event(Event::Concluded { case, finding });
        T::OnFinding::on_finding(
            case,
            finding,
            investigation.investigator.filter(|_| finding != Finding::LogsWithheld),
        )
    }

    pub(crate) fn conclude_review(
        case: CaseId,
        mut investigation: InvestigationOf<T>,
        review: Option<Review>,
    ) -> DispatchResult {
        Self::enter(case, &mut investigation, Stage::Concluded);
        investigation
            .reviewer
            .iter()
            .for_each(|who| T::Deadlines::list(who, Timer::Investigation(case), false));
        Self::deposit_event(Event::Reviewed { case, review });
        T::OnFinding::on_review(case, review.zip(investigation.reviewer))
    }

    /// Who is drawn, and after how many picks that missed.
    fn assign(
        case: CaseId,
        investigation: &mut InvestigationOf<T>,
        role: Role,
    ) -> Option<(T::AccountId, u32)> {
        let picks = if investigation.draws < T::MaxDraws::get() { MAX_PICKS } else { 0 };
        let mut dice = Dice::new(T::Randomness::seed((role, case)), picks);
        let agent = Self::draw(&[role], &mut dice, |candidate| {
            let may_act = investigation.involved.can_be_judged_by::<T::Agents>(&candidate)
                && investigation.investigator.as_ref() != Some(&candidate);
            may_act.then_some((1, candidate))
        })?;
        investigation.draws += 1;
        T::Deadlines::list(&agent, Timer::Investigation(case), true);
        Self::deposit_event(Event::Assigned { case, role, agent: agent.clone() });
        Some((agent, dice.rolls() - 1))
    }

    fn replace(case: CaseId, role: Role, silent: Option<T::AccountId>) {
        if let Some(agent) = silent {
            T::Deadlines::list(&agent, Timer::Investigation(case), false);
            Self::do_dismiss(role, agent);
        }
    }

    /// Checks the pools, and that every open investigation has a timer.
    #[cfg(feature = "std")]
    pub fn do_try_state() -> DispatchResult {
        for (case, investigation) in Investigations::<T>::iter() {
            let is_timed = investigation
                .deadline
                .is_some_and(|at| T::Deadlines::is_queued(Timer::Investigation(case), at));
            ensure!(
                is_timed != (investigation.stage == Stage::Concluded),
                "an investigation's timer is wrong"
            );
        }
        [Role::Investigator, Role::Reviewer, Role::Witness]
            .into_iter()
            .try_for_each(<Self as Pools>::try_state)
    }
}

impl<T: Config> assize_traits::Investigations<T::AccountId> for Pallet<T> {
    fn open(case: CaseId, inquiry: Inquiry<T::AccountId>) -> DispatchResult {
        let Inquiry { involved, target, windows, occurred_at, preliminary_by } = inquiry;
        T::Deadlines::list(&target, Timer::Investigation(case), true);
        let mut investigation = Investigation {
            involved,
            target,
            windows,
            stage: Stage::Drawing,
            deadline: None,
            investigator: None,
            reviewer: None,
            was_sent_to_review: false,
            draws: 0,
            evidence: Evidence::new(),
            superseded: Evidence::new(),
            submitted_at: None,
            corroboration: None,
            request: Request {
                occurred_at,
                is_dated_by_target: false,
                reach: Reach::USUAL,
                justification: None,
                was_ignored: false,
            },
            redactions: Redactions::default(),
            preliminary_by,
            preliminary: None,
        };
        Self::enter(case, &mut investigation, Stage::Drawing);
        Ok(())
    }

    fn challenge_redactions(case: CaseId) -> DispatchResult {
        Self::do_challenge_redactions(case)
    }

    fn request_review(case: CaseId) -> DispatchResult {
        let mut investigation = Self::record(case)?;
        ensure!(investigation.stage == Stage::Concluded, Error::<T>::Busy);
        ensure!(!investigation.was_sent_to_review, Error::<T>::AlreadyReviewed);
        (investigation.was_sent_to_review, investigation.draws) = (true, 0);
        Self::enter(case, &mut investigation, Stage::DrawingReviewer);
        Ok(())
    }

    fn prune(case: CaseId) {
        Investigations::<T>::remove(case);
    }
}
