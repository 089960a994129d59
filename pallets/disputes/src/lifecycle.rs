//! A case's stages: how each is entered, how long it lasts, and its exit at the deadline.

use crate::*;

impl<T: Config> Pallet<T> {
    /// Takes the exit of the case's stage.
    pub fn on_deadline(id: CaseId) -> DispatchResult {
        match Cases::<T>::get(id).filter(|case| T::Deadlines::has_passed(case.deadline)) {
            Some(case) if case.stage == Stage::Closed => Self::prune(id, &case),
            Some(_) => Self::update(id, |case| Self::take_exit(id, case)),
            None => Ok(()),
        }
    }

    fn take_exit(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        match case.stage {
            Stage::Investigating | Stage::Arbitrating | Stage::Closed => {}
            Stage::AwaitingApproval => return Self::end_approval(id, case, false),
            Stage::AwaitingResponse => Self::on_no_response(id, case),
            Stage::Exchanging => Self::end_commitments(id, case),
            Stage::Disclosing => Self::end_exchange(id, case),
            Stage::Negotiating => Self::enter(id, case, Stage::Nominating),
            Stage::Tossing => Self::toss(id, case),
            Stage::Nominating => Self::convene(id, case),
            Stage::Ruled if case.ruling.is_some_and(|ruling| !ruling.is_binding) => {
                Self::enter(id, case, Stage::Escalated(Escalation::NotAccepted));
            }
            Stage::Escalated(_) if case.is_conflict() => return Self::on_silent_principals(id, case),
            Stage::AwaitingClaim | Stage::Ruled | Stage::Escalated(_) | Stage::Closing => {
                return Self::finish(id, case);
            }
            Stage::Complying => return Self::review_compliance(id, case),
        }
        Ok(())
    }

    /// A panel's ruling stands. With none a panel sits, if anyone has paid for one.
    fn on_silent_principals(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        if case.appeal.as_ref().is_some_and(|appeal| !appeal.was_pursued) {
            Self::forfeit_appeal_bond(id, case)?;
        }
        Self::release_appeal_bond(id, case)?;
        if case.ruling.is_some() || case.follows.is_some() {
            return Self::finish(id, case);
        }
        Self::convene(id, case);
        Ok(())
    }

    pub(crate) fn enter(id: CaseId, case: &mut CaseOf<T>, stage: Stage) {
        let is_escalated = |stage| matches!(stage, Stage::Escalated(_));
        if is_escalated(stage) != is_escalated(case.stage) {
            case.was_escalated = true;
            match &case.grounds {
                Some(grounds) => {
                    Escalated::<T>::set(id, is_escalated(stage).then_some(()));
                    grounds.forum.iter().for_each(|forum| T::Deadlines::list(forum, Timer::Case(id), true));
                }
                // What the parties proposed is not the principals' to accept, nor the other way round.
                None => Self::close_offer(case),
            }
            case.stand_in
                .iter()
                .for_each(|who| T::Deadlines::list(who, Timer::Case(id), is_escalated(stage)));
        }
        if stage == Stage::Closed {
            case.watchers().for_each(|who| T::Deadlines::list(who, Timer::Case(id), false));
        }
        case.stage = stage;
        let window = Self::window(case);
        T::Deadlines::reset(Timer::Case(id), &mut case.deadline, window);
        Self::deposit_event(Event::Entered { case: id, stage });
    }

    /// The length of the stage that the case is in, unless something else has the timer.
    pub(crate) fn window(case: &CaseOf<T>) -> Option<Moment> {
        let Rules { claim, conflict, retention, .. } = &case.rules;
        let level = conflict.level(case.severity);
        Some(match case.stage {
            Stage::Investigating | Stage::Arbitrating => return None,
            Stage::Tossing | Stage::Closing => 0,
            Stage::AwaitingApproval => claim.approval,
            Stage::AwaitingClaim => claim.filing,
            Stage::AwaitingResponse => case.respond_by?.saturating_sub(T::Deadlines::clock()),
            Stage::Exchanging | Stage::Disclosing => {
                Self::windows_of(case, CLAIMANT).exchange.max(Self::windows_of(case, RESPONDENT).exchange)
            }
            Stage::Negotiating => level,
            Stage::Nominating => level / 4,
            Stage::Ruled => match case.ruling?.forum {
                Forum::Automated => claim.automated_appeal,
                Forum::ContextualArbitration => conflict.objection,
                _ => claim.appeal,
            },
            Stage::Escalated(_) if case.is_conflict() => level,
            Stage::Escalated(_) => claim.adjudication,
            Stage::Complying => case.next_review()?.saturating_sub(T::Deadlines::clock()),
            Stage::Closed => *retention,
        })
    }

    /// Records a decision, and opens the time to appeal it if its forum has one.
    pub(crate) fn rule(
        id: CaseId,
        case: &mut CaseOf<T>,
        forum: Forum,
        decision: Ballot,
        author: Option<T::AccountId>,
    ) {
        // A respondent cannot be bound within hours by a case that it may not know of.
        let is_binding = forum != Forum::ContextualArbitration
            || case.rules.conflict.level(case.severity) >= case.rules.conflict.binding_from
            || case.parties.iter().all(|party| party.has_answered);
        let ruling = Ruling { forum, decision, is_binding, decided_at: T::Deadlines::now() };
        let overturns_panel = case.ruling.replace(ruling).is_some_and(|before| {
            before.forum == Forum::PeerArbitration
                && before.decision.vote.upholds() != decision.vote.upholds()
        });
        case.author = author;
        // Parties and their friends must not be able to mark an arbitrator's record.
        if overturns_panel && case.is_judged_impartially() {
            T::Court::note_reversal(Purpose::Merits.of(id));
        }
        case.parties.iter_mut().for_each(|party| party.has_waived = false);
        Self::close_offer(case);
        Self::deposit_event(Event::Ruled { case: id, ruling });
        let is_open = matches!(
            forum,
            Forum::Default | Forum::Automated | Forum::PeerArbitration | Forum::ContextualArbitration
        );
        Self::enter(id, case, if is_open { Stage::Ruled } else { Stage::Closing });
    }

    fn prune(id: CaseId, case: &CaseOf<T>) -> DispatchResult {
        Cases::<T>::remove(id);
        case.dockets().for_each(|who| Dockets::<T>::remove(who, Newest::from(id)));
        Self::leave_group(case);
        Self::forget_inquiry(id, case);
        T::Court::prune(id);
        T::Escrow::release(Stake::CaseDeposit(id), case.claimant())
    }
}
