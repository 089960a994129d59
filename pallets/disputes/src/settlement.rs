//! Who gets what: fees, bonds, the contested amount, and the record that a ruling leaves.

use crate::*;
use assize_primitives::{Precedent, percent_of, risk::Outcome};

impl<T: Config> Pallet<T> {
    pub(crate) fn pay_fee(
        id: CaseId,
        case: &mut CaseOf<T>,
        payee: &T::AccountId,
        fee: Balance,
    ) -> DispatchResult {
        case.costs = case.costs.saturating_add(fee);
        T::Escrow::pay(Stake::CaseFees(id), &case.involved.claimant, payee, fee)
    }

    /// Takes the appellant's bond, unless `decision` leaves it better off than the panel's did.
    pub(crate) fn settle_appeal(id: CaseId, case: &CaseOf<T>, decision: &Ballot) -> DispatchResult {
        let Some(((appellant, other), Ruling { decision: before, .. })) = case.appeal().zip(case.ruling)
        else {
            return Ok(());
        };
        let has_gained = if *appellant == case.involved.claimant {
            decision.award > before.award || decision.fault.claimant < before.fault.claimant
        } else {
            decision.award < before.award || decision.fault.respondent < before.fault.respondent
        };
        if has_gained { Ok(()) } else { Self::forfeit(Stake::AppealBond(id), appellant, other) }
    }

    /// Pays everything by the latest ruling. With none, the score stands.
    pub(crate) fn close(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        let Involved { claimant, respondent, .. } = case.involved.clone();
        let decision = case.ruling.map(|ruling| ruling.decision);
        let award = decision.map_or(0, |decision| decision.award);
        if let Some(decision) = decision.filter(|_| award > 0) {
            let due = percent_of(case.costs, decision.fault.respondent);
            case.costs_repaid = due.min(case.contested.saturating_sub(award));
        }
        let to_claimant = award.saturating_add(case.costs_repaid);
        T::Agreements::settle(case.agreement, &claimant, to_claimant)?;

        // A claim that nobody decided is not thereby without merit.
        if case.claim.is_none() || (decision.is_some() && award == 0) {
            Self::forfeit(Stake::FilingBond(id), &claimant, &respondent)?;
        }
        T::Escrow::release(Stake::FilingBond(id), &claimant)?;
        T::Escrow::release(Stake::CaseFees(id), &claimant)?;
        if let Some((appellant, _)) = case.appeal() {
            T::Escrow::release(Stake::AppealBond(id), appellant)?;
        }

        case.precedent = case.ruling.map(|ruling| Self::record(id, case, ruling));
        Self::enter(id, case, Stage::Closed);
        Self::deposit_event(Event::Closed { case: id, to_claimant, precedent: case.precedent });
        Ok(())
    }

    /// Half goes to the other party. The rest is burned, so that suing oneself always costs.
    fn forfeit(bond: Stake, loser: &T::AccountId, winner: &T::AccountId) -> DispatchResult {
        let amount = T::Escrow::held(bond, loser);
        T::Escrow::pay(bond, loser, winner, amount / 2)?;
        T::Escrow::burn(bond, loser, amount - amount / 2)
    }

    fn record(id: CaseId, case: &CaseOf<T>, ruling: Ruling) -> PrecedentId {
        let Involved { claimant, respondent, .. } = &case.involved;
        let lacks_logs = case.finding.is_some_and(|finding| finding.lacks_provider_logs());
        let fault = ruling.decision.fault;
        for (party, fault, was_silent) in
            [(claimant, fault.claimant, false), (respondent, fault.respondent, case.response.is_none())]
        {
            let lapses = u8::from(was_silent) + u8::from(lacks_logs && *party == case.provider);
            let duration = ruling.decided_at.saturating_sub(case.opened_at);
            T::Risk::note_outcome(
                party,
                Outcome { severity: case.incident.severity, fault, lapses, duration },
            );
        }
        let finding = case.finding.and_then(|finding| finding.hash());
        T::Jurisprudence::register(Precedent {
            case: id,
            incident: case.incident,
            finding,
            claimed: case.claimed(),
            ruling,
        })
    }
}
