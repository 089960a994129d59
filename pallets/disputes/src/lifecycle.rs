//! What moves a case on other than a call: its deadlines, and its panel.

use crate::*;
use assize_traits::{ConflictRules, OnVerdict, Summons};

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

    pub(crate) fn convene(id: CaseId, case: &mut CaseOf<T>) {
        let (claimant, respondents) = case.parties.split_at(RESPONDENT);
        // A complainant chooses the respondents, so one of them alone must not choose for all.
        let nominee_of = |side: &[Party<T::AccountId>]| {
            side[0].nominee.clone().filter(|_| side.iter().all(|party| party.nominee == side[0].nominee))
        };
        let level = case.rules.conflict.level(case.severity);
        let summons = Summons {
            involved: case.involved(),
            claimed: case.claimed(),
            nominees: BoundedVec::truncate_from(
                [claimant, respondents].into_iter().filter_map(nominee_of).collect(),
            ),
            conflict: case.is_conflict().then(|| ConflictRules { usual_hours: case.rules.usual_hours(None) }),
            rules: if case.is_conflict() { case.rules.hurried_panel(level) } else { case.rules.panel },
        };
        T::Court::convene(Purpose::Merits.of(id), summons);
        Self::enter(id, case, Stage::Arbitrating);
    }

    /// Closes the panel if it is sitting, and pays those who held a seat.
    pub(crate) fn dissolve_panel(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        Self::pay_arbitrators(id, case, &T::Court::dissolve(Purpose::Merits.of(id))?)
    }

    pub(crate) fn rule_by_panel(
        id: CaseId,
        case: &mut CaseOf<T>,
        decision: Ballot,
        author: Option<T::AccountId>,
    ) -> DispatchResult {
        Self::settle_appeal(id, case, &decision)?;
        let forum = if case.is_conflict() { Forum::ContextualArbitration } else { Forum::PeerArbitration };
        Self::rule(id, case, forum, decision, author);
        Ok(())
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

impl<T: Config> OnVerdict<T::AccountId> for Pallet<T> {
    fn on_verdict(
        panel: PanelId,
        verdict: Option<(Ballot, T::AccountId)>,
        voters: &[T::AccountId],
    ) -> DispatchResult {
        let id = panel.case;
        Self::update(id, |case| {
            let is_granted = verdict.as_ref().map(|(it, _)| it.vote.upholds());
            if matches!(panel.purpose, Purpose::Relief | Purpose::Grouping) {
                return Self::decide_motion(panel, case, is_granted == Some(true), voters);
            }
            Self::pay_arbitrators(id, case, voters)?;
            if panel.purpose == Purpose::Approval {
                return Self::on_approval_verdict(id, case, is_granted);
            }
            match verdict {
                // The parties got there first.
                _ if case.stage != Stage::Arbitrating => {}
                Some((decision, author)) => Self::rule_by_panel(id, case, decision, Some(author))?,
                None if case.was_escalated => Self::enter(id, case, Stage::Closing),
                None => Self::enter(id, case, Stage::Escalated(Escalation::NoVerdict)),
            }
            Ok(())
        })
    }
}
