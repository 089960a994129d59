//! How an investigation opens, draws its investigator, and moves on at a deadline.

use crate::*;
use assize_pool::Dice;
use assize_traits::{InvestigationWindows, Involved, Timer};

/// With half of the pool in conflict, this many picks all miss once in four billion draws.
const MAX_PICKS: u32 = 32;

impl<T: Config> Pallet<T> {
    /// The most that [`Self::on_deadline`] weighs.
    pub fn deadline_weight() -> Weight {
        weigh(12 + 7 * u64::from(MAX_PICKS), 16)
    }

    /// Takes the exit of the investigation's stage.
    pub fn on_deadline(case: CaseId) -> DispatchResult {
        let is_due = |investigation: &InvestigationOf<T>| T::Deadlines::has_passed(investigation.deadline);
        let Some(mut investigation) = Investigations::<T>::get(case).filter(is_due) else { return Ok(()) };
        let next = match investigation.stage {
            Stage::Drawing => Self::assign(case, &mut investigation),
            Stage::AwaitingEvidence => Stage::Concluded(Finding::LogsWithheld),
            Stage::Analysing => {
                investigation.investigator.take().into_iter().for_each(Self::do_dismiss);
                Stage::Drawing
            }
            Stage::Concluded(_) => return Ok(()),
        };
        Self::enter(case, investigation, next)
    }

    /// Stores the investigation at a new stage, and tells the case if that is the last.
    pub(crate) fn enter(case: CaseId, mut investigation: InvestigationOf<T>, stage: Stage) -> DispatchResult {
        let window = match stage {
            Stage::Drawing => Some(0),
            Stage::AwaitingEvidence => Some(investigation.windows.evidence),
            Stage::Analysing => Some(investigation.windows.analysis),
            Stage::Concluded(_) => None,
        };
        investigation.stage = stage;
        T::Deadlines::reset(Timer::Investigation(case), &mut investigation.deadline, window);
        Investigations::<T>::insert(case, &investigation);
        let Stage::Concluded(finding) = stage else { return Ok(()) };
        Self::deposit_event(Event::Concluded { case, finding });
        let reporter = investigation.investigator.filter(|_| finding != Finding::LogsWithheld);
        T::OnFinding::on_finding(case, finding, reporter)
    }

    fn assign(case: CaseId, investigation: &mut InvestigationOf<T>) -> Stage {
        let mut dice = Dice::new(T::Randomness::seed((b"investigator", case)));
        let weight = |candidate: &_| investigation.involved.can_be_judged_by::<T::Agents>(candidate).into();
        let may_draw = investigation.draws < T::MaxDraws::get();
        let Some((investigator, _)) = may_draw.then(|| Self::draw(&mut dice, MAX_PICKS, weight)).flatten()
        else {
            return Stage::Concluded(Finding::NoInvestigator);
        };
        investigation.draws += 1;
        investigation.investigator = Some(investigator.clone());
        Self::deposit_event(Event::Assigned { case, investigator });
        Stage::AwaitingEvidence
    }

    /// Checks the pool, and that every open investigation has a timer.
    #[cfg(feature = "std")]
    pub fn do_try_state() -> DispatchResult {
        for (case, investigation) in Investigations::<T>::iter() {
            let is_timed = investigation
                .deadline
                .is_some_and(|at| T::Deadlines::is_queued(Timer::Investigation(case), at));
            ensure!(
                is_timed != matches!(investigation.stage, Stage::Concluded(_)),
                "an investigation's timer is wrong"
            );
        }
        <Self as Pool>::try_state()
    }
}

impl<T: Config> assize_traits::Investigations<T::AccountId> for Pallet<T> {
    fn open(
        case: CaseId,
        involved: Involved<T::AccountId>,
        provider: T::AccountId,
        windows: InvestigationWindows,
    ) -> DispatchResult {
        let stage = Stage::Drawing;
        let evidence = Evidence::new();
        let investigation = Investigation {
            involved,
            provider,
            windows,
            stage,
            deadline: None,
            investigator: None,
            draws: 0,
            evidence,
        };
        Self::enter(case, investigation, stage)
    }

    fn prune(case: CaseId) {
        Investigations::<T>::remove(case);
    }
}
