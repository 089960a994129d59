//! The time to respond, and what excuses missing it (AJP §6.2, §6.7).

use crate::*;

impl<T: Config> Pallet<T> {
    /// A person gets the operator's windows.
    pub fn windows_of(case: &CaseOf<T>, party: usize) -> PartyWindows {
        if case.parties[party].is_person() { case.rules.claim.operator } else { case.rules.claim.agent }
    }

    /// Maintenance counts only if it was announced before the case opened.
    pub(crate) fn end_of_response_window(case: &CaseOf<T>) -> Moment {
        let end = T::Deadlines::now().saturating_add(Self::windows_of(case, RESPONDENT).response);
        let maintenance = T::Agents::standing(case.respondent()).and_then(|standing| standing.maintenance);
        let overlapping = maintenance.filter(|it| it.announced_at < case.opened_at && it.from < end);
        let date =
            overlapping.map_or(end, |it| end.max(it.until.saturating_add(case.rules.claim.excuse_margin)));
        T::Deadlines::clock().saturating_add(date - T::Deadlines::now())
    }

    pub(crate) fn do_plead(
        Step { id, party, .. }: Step<T>,
        case: &mut CaseOf<T>,
        log: Hash,
    ) -> DispatchResult {
        ensure!(!case.is_conflict(), Error::<T>::NotAClaim);
        ensure!(party == RESPONDENT, Error::<T>::NotTheRespondent);
        let is_open = case.is_pending() || case.stage == Stage::Ruled;
        ensure!(is_open && !case.parties[RESPONDENT].has_answered, Error::<T>::NotAwaitingResponse);
        ensure!(case.plea.is_none(), Error::<T>::AlreadyDone);
        let examiner = Self::examiner_for(case).ok_or(Error::<T>::NoExaminer)?;
        T::Deadlines::list(&examiner, Timer::Case(id), true);
        case.plea = Some(Plea { log, examiner, is_examined: false, excuse: None });
        Self::deposit_event(Event::Pleaded { case: id });
        Ok(())
    }

    /// Who would read a plea in this case.
    pub fn examiner_for(case: &CaseOf<T>) -> Option<T::AccountId> {
        case.investigator.clone().or_else(|| Self::adjudicator_for(case))
    }

    pub(crate) fn do_examine_plea(
        id: CaseId,
        case: &mut CaseOf<T>,
        who: &T::AccountId,
        excuse: Option<Excuse>,
    ) -> DispatchResult {
        ensure!(!case.is_final(), Error::<T>::NotPending);
        let plea = case.plea.as_mut().filter(|plea| plea.examiner == *who && !plea.is_examined);
        let plea = plea.ok_or(Error::<T>::NotTheExaminer)?;
        (plea.is_examined, plea.excuse) = (true, excuse);
        // An investigator has had this fee with its finding. It is still held if there was none.
        if case.investigator.is_none() {
            Self::pay_fee(id, case, who, case.rules.prices.investigator_fee)?;
        }
        Self::deposit_event(Event::PleaExamined { case: id, excuse });
        let ClaimWindows { excuse_margin, longest_excuse, .. } = case.rules.claim;
        let extension = match excuse {
            None => return Ok(()),
            Some(Excuse::Downtime(length)) => length.min(longest_excuse).saturating_add(excuse_margin),
            Some(Excuse::PoorConnectivity) => Self::windows_of(case, RESPONDENT).response,
        };
        case.respond_by = case.respond_by.map(|end| end.saturating_add(extension));
        case.parties[RESPONDENT].inference.no_response = false;
        if case.stage == Stage::AwaitingResponse {
            Self::enter(id, case, Stage::AwaitingResponse);
        }
        Ok(())
    }
}
