//! How an investigation opens, draws those who work on it, and moves on at a deadline.

use crate::*;
use assize_pool::Dice;
use assize_primitives::Moment;
use assize_traits::{InvestigationWindows, Involved, Task, Timer};

/// With half of the pool in conflict, this many picks all miss once in four billion draws.
const MAX_PICKS: u32 = 32;

impl<T: Config> Pallet<T> {
    /// The most that [`Self::on_deadline`] weighs.
    pub fn deadline_weight() -> Weight {
        weigh(14 + 7 * u64::from(MAX_PICKS), 20)
    }

    /// Takes the exit of the investigation's stage.
    pub fn on_deadline(case: CaseId) -> DispatchResult {
        let is_due = |investigation: &InvestigationOf<T>| T::Deadlines::has_passed(investigation.deadline);
        let Some(mut investigation) = Investigations::<T>::get(case).filter(is_due) else { return Ok(()) };
        let next = match investigation.stage {
            Stage::Drawing => match Self::assign(case, &mut investigation, Role::Investigator) {
                None => return Self::conclude(case, investigation, Finding::NoInvestigator),
                drawn => {
                    investigation.investigator = drawn;
                    Stage::AwaitingEvidence
                }
            },
            Stage::AwaitingEvidence => return Self::conclude(case, investigation, Finding::LogsWithheld),
            Stage::Analysing => {
                Self::replace(case, Role::Investigator, investigation.investigator.take());
                Stage::Drawing
            }
            Stage::DrawingReviewer => match Self::assign(case, &mut investigation, Role::Reviewer) {
                None => return Self::conclude_review(case, investigation, None),
                drawn => {
                    investigation.reviewer = drawn;
                    Stage::Reviewing
                }
            },
            Stage::Reviewing => {
                Self::replace(case, Role::Reviewer, investigation.reviewer.take());
                Stage::DrawingReviewer
            }
            Stage::Concluded => return Ok(()),
        };
        Self::enter(case, &mut investigation, next);
        Ok(())
    }

    /// What the investigation waits for from `who`, and by when.
    pub fn task_of(who: &T::AccountId, case: CaseId) -> Option<(Task, Option<Moment>)> {
        let investigation = Investigations::<T>::get(case)?;
        let task = match investigation.stage {
            Stage::AwaitingEvidence if investigation.provider == *who => Task::SubmitLogs,
            Stage::Analysing if investigation.investigator.as_ref() == Some(who) => Task::Investigate,
            Stage::Reviewing if investigation.reviewer.as_ref() == Some(who) => Task::Review,
            _ => Task::Wait,
        };
        Some((task, investigation.deadline))
    }

    /// Stores the investigation at a new stage.
    pub(crate) fn enter(case: CaseId, investigation: &mut InvestigationOf<T>, stage: Stage) {
        let window = match stage {
            Stage::Drawing | Stage::DrawingReviewer => Some(0),
            Stage::AwaitingEvidence => Some(investigation.windows.evidence),
            Stage::Analysing => Some(investigation.windows.analysis),
            Stage::Reviewing => Some(investigation.windows.review),
            Stage::Concluded => None,
        };
        investigation.stage = stage;
        T::Deadlines::reset(Timer::Investigation(case), &mut investigation.deadline, window);
        Investigations::<T>::insert(case, &*investigation);
    }

    pub(crate) fn conclude(
        case: CaseId,
        mut investigation: InvestigationOf<T>,
        finding: Finding,
    ) -> DispatchResult {
        Self::enter(case, &mut investigation, Stage::Concluded);
        for who in investigation.investigator.iter().chain([&investigation.provider]) {
            T::Deadlines::list(who, Timer::Investigation(case), false);
        }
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

    fn assign(case: CaseId, investigation: &mut InvestigationOf<T>, role: Role) -> Option<T::AccountId> {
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
        Some(agent)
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
        [Role::Investigator, Role::Reviewer].into_iter().try_for_each(<Self as Pools>::try_state)
    }
}

impl<T: Config> assize_traits::Investigations<T::AccountId> for Pallet<T> {
    fn open(
        case: CaseId,
        involved: Involved<T::AccountId>,
        provider: T::AccountId,
        windows: InvestigationWindows,
    ) -> DispatchResult {
        T::Deadlines::list(&provider, Timer::Investigation(case), true);
        let mut investigation = Investigation {
            involved,
            provider,
            windows,
            stage: Stage::Drawing,
            deadline: None,
            investigator: None,
            reviewer: None,
            was_sent_to_review: false,
            draws: 0,
            evidence: Evidence::new(),
        };
        Self::enter(case, &mut investigation, Stage::Drawing);
        Ok(())
    }

    fn request_review(case: CaseId) -> DispatchResult {
        let mut investigation = Investigations::<T>::get(case).ok_or(Error::<T>::UnknownCase)?;
        ensure!(!investigation.was_sent_to_review, Error::<T>::AlreadyReviewed);
        (investigation.was_sent_to_review, investigation.draws) = (true, 0);
        Self::enter(case, &mut investigation, Stage::DrawingReviewer);
        Ok(())
    }

    fn prune(case: CaseId) {
        Investigations::<T>::remove(case);
    }
}
