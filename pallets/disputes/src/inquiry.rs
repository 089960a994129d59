//! From an incident to its investigation: opening a claim or a report, and approval of a repeat (AJP §5.6, §5.7).

use crate::*;
use assize_traits::Inquiry;

impl<T: Config> Pallet<T> {
    pub(crate) fn open_claim(
        claimant: T::AccountId,
        interaction: Interaction,
        Incident { kind, severity }: Incident,
        circumstances: Circumstances,
        contests_score: bool,
    ) -> DispatchResult {
        let grounds =
            T::Interactions::admit_claim(interaction, &claimant, kind, contests_score, Self::next_id())?;
        let since = Self::standing_to_act(&claimant)?.since;
        // A challenge has hours, and each agreement allows one, so it is never turned away for its rate.
        let mut rules = Self::rules_for(&claimant, !contests_score)?;
        rules.panel.seats = grounds.seats.unwrap_or(rules.panel.seats);
        let Prices { investigator_fee, adjudicator_fee, .. } = rules.prices;
        let fees = rules.panel_fees().saturating_add(investigator_fee).saturating_add(adjudicator_fee);
        let parties = [claimant, grounds.respondent.clone()];
        let (id, mut case) = Self::open(parties, Subject::Incident(kind), severity, rules, fees)?;
        case.warnings.files_often = T::Reputation::note_claim(case.claimant());
        Self::join_latest_group(id, &mut case, since);
        case.finding = grounds.breach.map(Finding::Observed);
        case.grounds = Some(grounds);
        Self::inquire(id, &mut case, circumstances)?;
        T::Liabilities::expose(case.respondent(), None, case.exposure());
        Cases::<T>::insert(id, case);
        Ok(())
    }

    /// Opens a case that can end in a finding and no more, since there is no interaction to claim on.
    pub(crate) fn open_report(
        reporter: T::AccountId,
        target: T::AccountId,
        Incident { kind, severity }: Incident,
        circumstances: Circumstances,
    ) -> DispatchResult {
        Self::standing_to_act(&reporter)?;
        ensure!(
            circumstances.statement.is_some() && circumstances.own_finding.is_none(),
            Error::<T>::InvalidReport
        );
        let rules = Self::rules_for(&reporter, true)?;
        let fee = rules.prices.investigator_fee;
        let (id, mut case) = Self::open([reporter, target], Subject::Incident(kind), severity, rules, fee)?;
        Self::inquire(id, &mut case, circumstances)?;
        Cases::<T>::insert(id, case);
        Ok(())
    }

    /// Has the case investigated, or first approved, unless it has a finding.
    fn inquire(id: CaseId, case: &mut CaseOf<T>, circumstances: Circumstances) -> DispatchResult {
        let Circumstances { occurred_at, is_ongoing, statement, own_finding } = circumstances;
        ensure!(occurred_at <= Some(case.opened_at), Error::<T>::IncidentInFuture);
        (case.occurred_at, case.parties[CLAIMANT].statement) = (occurred_at, statement);
        case.relief_from =
            is_ongoing.then(|| T::Deadlines::clock().saturating_add(case.rules.claim.preliminary));
        case.finding =
            case.finding.or(own_finding.map(|(hash, document)| Finding::SelfHosted { hash, document }));
        if case.finding.is_some() {
            Self::enter(id, case, Stage::AwaitingClaim);
            return Ok(());
        }
        let first_on = case.grounds.as_ref().map(|grounds| (grounds.interaction, case.claimant().clone()));
        let first_on = first_on.filter(|key| !FirstInquiries::<T>::contains_key(key));
        first_on.iter().for_each(|key| FirstInquiries::<T>::insert(key, id));
        if first_on.is_some() || !Self::is_repeated(case) {
            return Self::investigate(id, case);
        }

        let rules = case.rules;
        let fees = rules.panel_fees().saturating_add(rules.prices.adjudicator_fee);
        T::Escrow::hold(Stake::CaseFees(id), case.claimant(), fees)?;
        let seats = T::Rules::get().panel.seats.min(rules.panel.seats);
        // The last third of the time is the adjudicator's, should the panel fail.
        Self::convene_for_question(Purpose::Approval.of(id), case, seats, rules.claim.approval / 3 * 2);
        case.approval = Some(Approval::BeforePanel);
        Self::enter(id, case, Stage::AwaitingApproval);
        Ok(())
    }

    fn is_repeated(case: &CaseOf<T>) -> bool {
        let Scrutiny { window, per_initiator, per_target } = case.rules.scrutiny;
        let mut recent = Scrutinised::<T>::get(case.target());
        recent.retain(|(_, at)| case.opened_at.saturating_sub(*at) < window);
        let own = recent.iter().filter(|(initiator, _)| initiator == case.claimant()).count();
        !case.reads_claimants_logs() && (own >= per_initiator.into() || recent.len() >= per_target.into())
    }

    fn investigate(id: CaseId, case: &CaseOf<T>) -> DispatchResult {
        let target = case.target().clone();
        if !case.reads_claimants_logs() {
            let entry = (case.claimant().clone(), T::Deadlines::now());
            Scrutinised::<T>::mutate(&target, |recent| {
                let _oldest = recent.force_insert_keep_left(0, entry);
            });
        }
        let (involved, windows) = (case.involved(), case.rules.claim.investigation);
        T::Investigations::open(
            id,
            Inquiry {
                involved,
                target,
                windows,
                occurred_at: case.occurred_at,
                preliminary_by: case.relief_from,
            },
        )
    }

    /// `verdict` is `None` if no panel could sit, or it found no majority.
    pub(crate) fn on_approval_verdict(
        id: CaseId,
        case: &mut CaseOf<T>,
        verdict: Option<bool>,
    ) -> DispatchResult {
        match (verdict, Self::adjudicator_for(case)) {
            _ if case.stage != Stage::AwaitingApproval => {}
            (None, Some(adjudicator)) => {
                T::Deadlines::list(&adjudicator, Timer::Case(id), true);
                case.approval = Some(Approval::BeforeAdjudicator(adjudicator));
            }
            (verdict, _) => return Self::end_approval(id, case, verdict == Some(true)),
        }
        Ok(())
    }

    pub(crate) fn do_approve(
        id: CaseId,
        case: &mut CaseOf<T>,
        who: T::AccountId,
        is_granted: bool,
    ) -> DispatchResult {
        ensure!(case.approval == Some(Approval::BeforeAdjudicator(who.clone())), Error::<T>::NotTheApprover);
        ensure!(!T::Deadlines::has_passed(case.deadline), Error::<T>::DeadlinePassed);
        Self::pay_fee(id, case, &who, case.rules.prices.adjudicator_fee)?;
        Self::end_approval(id, case, is_granted)
    }

    pub(crate) fn end_approval(id: CaseId, case: &mut CaseOf<T>, is_granted: bool) -> DispatchResult {
        Self::pay_arbitrators(id, case, &T::Court::dissolve(Purpose::Approval.of(id))?)?;
        let outcome = if is_granted { Approval::Granted } else { Approval::Refused };
        if let Some(Approval::BeforeAdjudicator(adjudicator)) = case.approval.replace(outcome) {
            T::Deadlines::list(&adjudicator, Timer::Case(id), false);
        }
        if !is_granted {
            case.ending = Some(Ending::NotApproved);
            Self::enter(id, case, Stage::Closing);
            return Ok(());
        }
        case.relief_from =
            case.relief_from.map(|_| T::Deadlines::clock().saturating_add(case.rules.claim.preliminary));
        Self::enter(id, case, Stage::Investigating);
        Self::investigate(id, case)
    }

    pub(crate) fn do_challenge_redactions(step: Step<T>, case: &mut CaseOf<T>) -> DispatchResult {
        ensure!(case.parties[step.party].account != *case.target(), Error::<T>::OwnRedactions);
        ensure!(case.stage == Stage::AwaitingClaim || case.is_pending(), Error::<T>::NotPending);
        T::Investigations::challenge_redactions(step.id)
    }

    pub(crate) fn forget_inquiry(id: CaseId, case: &CaseOf<T>) {
        if let Some(grounds) = &case.grounds {
            FirstInquiries::<T>::mutate_exists((grounds.interaction, case.claimant()), |first| {
                first.take_if(|first| *first == id);
            });
        }
        T::Investigations::prune(id);
    }
}
