//! Whether parties do what a final ruling orders them to off the chain (DCP-07 §6.2).

use crate::*;
use assize_primitives::{ConflictType, Vote};

impl<T: Config> Pallet<T> {
    /// Starts the time to comply, or closes the case if nothing but money was ordered.
    pub(crate) fn order_compliance(id: CaseId, case: &mut CaseOf<T>) {
        let Some(ruling) = case.ruling.filter(|it| it.is_binding && it.decision.remedy.is_an_act()) else {
            return Self::enter(id, case, Stage::Closed);
        };
        let binds_all = case.is_conflict() && ruling.decision.vote == Vote::Split;
        for at in 0..case.parties.len() {
            if (binds_all || at != CLAIMANT) && case.toss_winner != Some(at as u8) {
                Self::set_compliance(id, case, at, Compliance::Owed);
            }
        }
        Self::enter(id, case, Stage::Complying);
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
        Self::set_compliance(step.id, case, checked, verdict);
        if !case
            .parties
            .iter()
            .any(|it| matches!(it.compliance, Some(Compliance::Owed | Compliance::Reported(_))))
        {
            T::Deadlines::reset(Timer::Case(step.id), &mut case.deadline, Some(0));
        }
        Ok(())
    }

    pub(crate) fn end_compliance(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        for at in 0..case.parties.len() {
            match case.parties[at].compliance {
                Some(Compliance::Reported(_)) => Self::set_compliance(id, case, at, Compliance::Verified),
                Some(Compliance::Owed) => {
                    T::Reputation::note(&case.parties[at].account, Deed::Noncompliance);
                    Self::set_compliance(id, case, at, Compliance::Failed);
                }
                _ => {}
            }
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
        Self::begin_conflict(id, new, Stage::Escalated(Escalation::Noncompliance));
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
