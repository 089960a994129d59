//! The bond for going higher: posting it, and whether it comes back.

use crate::*;
use assize_primitives::Vote;

impl<T: Config> Pallet<T> {
    pub(crate) fn post_appeal_bond(
        Step { id, signer: payer, party }: Step<T>,
        case: &mut CaseOf<T>,
    ) -> DispatchResult {
        Self::settle_reopening(id, case)?;
        ensure!(!case.lacks_spokesman(), Error::<T>::NobodyToDecide);
        T::Escrow::hold(Stake::AppealBond(id), &payer, case.rules.prices.appeal_bond)?;
        let against = case.ruling.map(|ruling| ruling.decision);
        // A party did not choose its stand-in, so does not pay for that one's silence.
        let was_pursued = case.is_conflict() && case.parties[party].principal.is_none();
        case.appeal = Some(Appeal { party: party as u8, payer, against, was_pursued });
        Self::deposit_event(Event::Appealed { case: id, party: case.parties[party].account.clone() });
        Ok(())
    }

    /// Takes the appellant's bond, unless `decision` leaves it better off than it was.
    pub(crate) fn settle_appeal(id: CaseId, case: &mut CaseOf<T>, decision: &Ballot) -> DispatchResult {
        let Some(Appeal { party, against, .. }) = case.appeal else { return Ok(()) };
        let is_claimant = usize::from(party) == CLAIMANT;
        let has_gained = match (against, is_claimant) {
            (None, true) => decision.vote.upholds(),
            (None, false) => decision.vote != Vote::ForClaimant || decision.award < case.claimed(),
            (Some(before), true) => {
                (decision.award, decision.vote.upholds()) > (before.award, before.vote.upholds())
                    || decision.fault.claimant < before.fault.claimant
            }
            (Some(before), false) => {
                (decision.award, decision.vote.upholds()) < (before.award, before.vote.upholds())
                    || decision.fault.respondent < before.fault.respondent
            }
        };
        if has_gained { Self::release_appeal_bond(id, case) } else { Self::forfeit_appeal_bond(id, case) }
    }

    /// The bond that reopened a default is still held if Tier 1 then ruled.
    pub(crate) fn settle_reopening(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        let ruling =
            case.ruling.filter(|ruling| ruling.forum == Forum::Automated && case.stage == Stage::Ruled);
        ruling.map_or(Ok(()), |ruling| Self::settle_appeal(id, case, &ruling.decision))
    }

    pub(crate) fn forfeit_appeal_bond(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        let Some(Appeal { party, payer, .. }) = case.appeal.take() else { return Ok(()) };
        let other = if usize::from(party) == CLAIMANT { case.respondent() } else { case.claimant() };
        Self::forfeit(Stake::AppealBond(id), &payer, other)
    }

    pub(crate) fn release_appeal_bond(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        case.appeal.take().map_or(Ok(()), |appeal| T::Escrow::release(Stake::AppealBond(id), &appeal.payer))
    }
}
