//! Whether parties do what a final ruling orders them to off the chain (DCP-07 §6.2).

use crate::*;
use assize_primitives::ConflictType;

impl<AccountId: Clone + PartialEq> Case<AccountId> {
    /// How many parties a decision can give orders to, if this is a conflict.
    pub fn parties_to_order(&self) -> Option<usize> {
        self.is_conflict().then_some(self.parties.len())
    }

    /// When the party in this place must have reported, if the final ruling orders it to act.
    pub fn comply_by(&self, party: usize) -> Option<Moment> {
        Some(self.ordered_at?.saturating_add(self.time_to_comply(party)?))
    }

    /// Until when reports can be checked: the usual time to comply, or any order's that is longer.
    pub fn checks_end(&self) -> Option<Moment> {
        let usual = self.ordered_at?.saturating_add(self.rules.compliance);
        Some((0..self.parties.len()).filter_map(|at| self.comply_by(at)).fold(usual, Moment::max))
    }

    /// The soonest deadline of a party that has yet to report, or else the end of checks.
    pub(crate) fn next_review(&self) -> Option<Moment> {
        let owing =
            (0..self.parties.len()).filter(|&at| self.parties[at].compliance == Some(Compliance::Owed));
        owing.filter_map(|at| self.comply_by(at)).min().or(self.checks_end())
    }

    fn time_to_comply(&self, party: usize) -> Option<Moment> {
        let is_excused = self.toss_winner == Some(party as u8);
        let decision = self.ruling.filter(|ruling| ruling.is_binding && !is_excused)?.decision;
        let orders = decision.orders;
        if orders.name_anyone() {
            return orders.time_of(party);
        }
        let is_bound = decision.remedy_binds(party, self.is_conflict());
        is_bound.then(|| self.rules.compliance.min(orders.lifetime().unwrap_or(Moment::MAX)))
    }

    fn awaits_compliance(&self) -> bool {
        self.parties
            .iter()
            .any(|it| matches!(it.compliance, Some(Compliance::Owed | Compliance::Reported(_))))
    }
}

impl<T: Config> Pallet<T> {
    /// Starts the time to comply, or closes the case if nothing but money was ordered.
    pub(crate) fn order_compliance(id: CaseId, case: &mut CaseOf<T>) {
        for at in 0..case.parties.len() {
            if case.time_to_comply(at).is_some() {
                case.ordered_at = Some(T::Deadlines::clock());
                Self::set_compliance(id, case, at, Compliance::Owed);
            }
        }
        let stage = if case.awaits_compliance() { Stage::Complying } else { Stage::Closed };
        Self::enter(id, case, stage);
    }

    pub(crate) fn do_report_compliance(
        Step { id, party, .. }: Step<T>,
        case: &mut CaseOf<T>,
        evidence: Hash,
    ) -> DispatchResult {
        ensure!(case.parties[party].compliance == Some(Compliance::Owed), Error::<T>::NothingOwed);
        Self::set_compliance(id, case, party, Compliance::Reported(evidence));
        Ok(())
    }

    pub(crate) fn do_check_compliance(
        step: Step<T>,
        case: &mut CaseOf<T>,
        party: &T::AccountId,
        is_met: bool,
    ) -> DispatchResult {
        let checked = case.party_of(party).filter(|&at| (at == CLAIMANT) != (step.party == CLAIMANT));
        let checked = checked.ok_or(Error::<T>::NothingOwed)?;
        // One who has not reported still has time, so only a report can be rejected.
        let verdict = match (case.parties[checked].compliance, is_met) {
            (Some(Compliance::Owed | Compliance::Reported(_)), true) => Compliance::Verified,
            (Some(Compliance::Reported(_)), false) => Compliance::Disputed,
            _ => return Err(Error::<T>::NothingOwed.into()),
        };
        // A complainant chooses the respondents, so one of them alone must not let it off.
        if is_met && checked == CLAIMANT {
            case.parties[step.party].has_confirmed = true;
            if !case.parties[RESPONDENT..].iter().all(|respondent| respondent.has_confirmed) {
                return Ok(());
            }
        }
        Self::set_compliance(step.id, case, checked, verdict);
        if !case.awaits_compliance() {
            T::Deadlines::reset(Timer::Case(step.id), &mut case.deadline, Some(0));
        }
        Ok(())
    }

    /// Fails each party whose time is up, and closes the case once nothing is left to report or check.
    pub(crate) fn review_compliance(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        for at in 0..case.parties.len() {
            match case.parties[at].compliance {
                Some(Compliance::Reported(_)) if T::Deadlines::has_passed(case.checks_end()) => {
                    Self::set_compliance(id, case, at, Compliance::Verified);
                }
                Some(Compliance::Owed) if T::Deadlines::has_passed(case.comply_by(at)) => {
                    T::Reputation::note(&case.parties[at].account, Deed::Noncompliance);
                    Self::set_compliance(id, case, at, Compliance::Failed);
                }
                _ => {}
            }
        }
        if case.awaits_compliance() {
            let window = Self::window(case);
            T::Deadlines::reset(Timer::Case(id), &mut case.deadline, window);
            return Ok(());
        }
        Self::enter(id, case, Stage::Closed);
        if case.is_conflict() { Self::follow_up(id, case) } else { Ok(()) }
    }

    /// Opens a policy conflict before the principals. Nobody asked for it, so nobody pays for it.
    fn follow_up(earlier: CaseId, case: &CaseOf<T>) -> DispatchResult {
        let has_failed =
            |party: &&Party<_>| matches!(party.compliance, Some(Compliance::Failed | Compliance::Disputed));
        let (failed, others): (Vec<_>, Vec<_>) = case.parties.iter().partition(has_failed);
        if failed.is_empty() {
            return Ok(());
        }
        let accounts = others.into_iter().take(1).chain(failed).map(|party| party.account.clone());
        let rules = Rules { prices: Prices::default(), ..case.rules };
        let (id, mut new) =
            Self::open(accounts, Subject::Conflict(ConflictType::PolicyConflict), case.severity, rules, 0)?;
        (new.follows, new.tags) = (Some(earlier), case.tags.clone());
        Self::begin_conflict(id, &mut new, Stage::Escalated(Escalation::Noncompliance));
        Ok(())
    }

    fn set_compliance(id: CaseId, case: &mut CaseOf<T>, party: usize, compliance: Compliance) {
        case.parties[party].compliance = Some(compliance);
        Self::deposit_event(Event::ComplianceChanged {
            case: id,
            party: case.parties[party].account.clone(),
            compliance,
        });
    }
}
