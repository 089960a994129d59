//! What one arbitrator decides while the case keeps its schedule: interim relief, and grouping.

use crate::*;

impl<T: Config> Pallet<T> {
    pub(crate) fn do_seek_relief(
        step: Step<T>,
        case: &mut CaseOf<T>,
        request: Relief,
        statement: Hash,
    ) -> DispatchResult {
        ensure!(!case.is_conflict(), Error::<T>::NotAClaim);
        ensure!(step.party == CLAIMANT, Error::<T>::NotTheClaimant);
        ensure!(case.relief.is_none(), Error::<T>::AlreadyDone);
        ensure!(!case.is_report(), Error::<T>::NoInteraction);
        // Sitting on its logs must neither put off an order against a party, nor win it one.
        let is_backed = match case.finding {
            Some(Finding::Anchored { .. } | Finding::Observed(_)) => true,
            Some(Finding::SelfHosted { .. }) => false,
            _ => !case.reads_claimants_logs() && T::Deadlines::has_passed(case.relief_from),
        };
        ensure!(is_backed, Error::<T>::NoAnchoredFinding);
        let is_early =
            case.relief_from.is_some() && matches!(case.stage, Stage::Investigating | Stage::AwaitingClaim);
        ensure!(is_early || case.is_pending(), Error::<T>::NotPending);
        let most = if is_early { case.rules.tiers.human_above } else { case.claimed() };
        ensure!((1..=most).contains(&request.value), Error::<T>::DisproportionateRelief);
        T::Escrow::hold(Stake::ReliefSecurity(step.id), &step.signer, request.value)?;
        case.relief = Some(Self::hear_motion(step, case, Purpose::Relief, request, statement)?);
        Ok(())
    }

    pub(crate) fn do_seek_grouping(
        step: Step<T>,
        case: &mut CaseOf<T>,
        request: Grouping,
        statement: Hash,
    ) -> DispatchResult {
        ensure!(!case.is_conflict(), Error::<T>::NotAClaim);
        ensure!(case.grouping.is_none(), Error::<T>::AlreadyDone);
        ensure!(case.is_pending(), Error::<T>::NotPending);
        ensure!(Self::group_to_join(case, request.with).is_some(), Error::<T>::CannotGroup);
        case.grouping = Some(Self::hear_motion(step, case, Purpose::Grouping, request, statement)?);
        Ok(())
    }

    /// Pays the arbitrator, and puts the motion in force if it was granted.
    pub(crate) fn decide_motion(
        panel: PanelId,
        case: &mut CaseOf<T>,
        is_granted: bool,
        voters: &[T::AccountId],
    ) -> DispatchResult {
        let (mover, state) = match (panel.purpose, &mut case.relief, &mut case.grouping) {
            (Purpose::Relief, Some(Motion { mover, state, .. }), _)
            | (Purpose::Grouping, _, Some(Motion { mover, state, .. })) => (mover, state),
            _ => return Ok(()),
        };
        if *state != MotionState::Pending {
            return Ok(());
        }
        *state = if is_granted { MotionState::Granted } else { MotionState::Refused };
        Self::deposit_event(Event::Motion { panel, state: *state });
        let fee = Stake::MotionFee(panel);
        voters.iter().try_for_each(|voter| T::Escrow::pay(fee, mover, voter, T::Escrow::held(fee, mover)))?;
        T::Escrow::release(fee, mover)?;
        match (panel.purpose, is_granted) {
            (Purpose::Relief, false) => T::Escrow::release(Stake::ReliefSecurity(panel.case), mover)?,
            (Purpose::Grouping, true) => Self::regroup(case),
            _ => {}
        }
        Ok(())
    }

    /// Ends the case's motions with it. Relief that the outcome does not bear out is undone at the claimant's cost.
    pub(crate) fn end_motions(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        for (purpose, was_made) in
            [(Purpose::Relief, case.relief.is_some()), (Purpose::Grouping, case.grouping.is_some())]
        {
            if was_made {
                Self::decide_motion(purpose.of(id), case, false, &T::Court::dissolve(purpose.of(id))?)?;
            }
        }
        let was_wrong = match case.ruling {
            Some(ruling) => ruling.forum.is_judgement() && !ruling.decision.vote.upholds(),
            None => case.ending == Some(Ending::Withdrawn) || case.claim.is_none(),
        };
        let respondent = case.respondent().clone();
        let Some(relief) = case.relief.as_mut().filter(|it| it.state == MotionState::Granted) else {
            return Ok(());
        };
        relief.state = if was_wrong { MotionState::Reversed } else { MotionState::Upheld };
        Self::deposit_event(Event::Motion { panel: Purpose::Relief.of(id), state: relief.state });
        let payee = if was_wrong { &respondent } else { &relief.mover };
        T::Escrow::pay(Stake::ReliefSecurity(id), &relief.mover, payee, relief.request.value)
    }

    fn hear_motion<Request>(
        Step { id, signer: mover, .. }: Step<T>,
        case: &CaseOf<T>,
        purpose: Purpose,
        request: Request,
        statement: Hash,
    ) -> Result<Motion<T::AccountId, Request>, DispatchError> {
        let (panel, state) = (purpose.of(id), MotionState::Pending);
        T::Escrow::hold(Stake::MotionFee(panel), &mover, case.rules.prices.arbitrator_fee)?;
        Self::convene_for_question(panel, case, 1, case.rules.claim.motion);
        Self::deposit_event(Event::Motion { panel, state });
        Ok(Motion { mover, request, statement, state })
    }
}
