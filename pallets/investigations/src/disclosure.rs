//! What the target must hand over, and the review of what it kept back (AJP §5.7).

use crate::*;

impl<T: Config> Pallet<T> {
    pub(crate) fn do_submit_evidence(
        who: T::AccountId,
        case: CaseId,
        evidence: Evidence,
        (occurred_at, reach): (Moment, Reach),
    ) -> DispatchResult {
        let mut investigation = Self::record(case)?;
        ensure!(who == investigation.target, Error::<T>::NotTheTarget);
        Self::ensure_stage(&investigation, Stage::AwaitingEvidence, Error::<T>::NotAwaitingEvidence)?;
        ensure!(!evidence.is_empty(), Error::<T>::NoEvidence);
        // Logs that were cut for another window would look as if part had been kept back.
        let request = &mut investigation.request;
        request.is_dated_by_target |= request.occurred_at.is_none();
        ensure!(
            (*request.occurred_at.get_or_insert(occurred_at), request.reach) == (occurred_at, reach),
            Error::<T>::OtherWindow
        );
        (investigation.evidence, investigation.submitted_at) = (evidence.clone(), Some(T::Deadlines::now()));
        Self::deposit_event(Event::EvidenceSubmitted { case, by: who, evidence });
        Self::enter(case, &mut investigation, Stage::Analysing);
        Ok(())
    }

    pub(crate) fn do_corroborate(who: T::AccountId, case: CaseId, hashes: Hash) -> DispatchResult {
        let mut investigation = Self::record(case)?;
        let is_other_party = investigation.involved.parties.contains(&who) && who != investigation.target;
        ensure!(is_other_party, Error::<T>::NotTheOtherParty);
        ensure!(investigation.is_collecting(), Error::<T>::NotAwaitingEvidence);
        investigation.corroboration = Some(hashes);
        let evidence = Evidence::truncate_from([hashes].into());
        Self::deposit_event(Event::EvidenceSubmitted { case, by: who, evidence });
        Investigations::<T>::insert(case, investigation);
        Ok(())
    }

    pub(crate) fn do_widen(
        who: T::AccountId,
        case: CaseId,
        reach: Reach,
        justification: Hash,
    ) -> DispatchResult {
        let mut investigation = Self::own_record(who, case)?;
        ensure!(investigation.is_collecting(), Error::<T>::NotAwaitingReport);
        ensure!(!T::Deadlines::has_passed(investigation.deadline), Error::<T>::DeadlinePassed);
        let request = &mut investigation.request;
        ensure!(
            request.justification.is_none() && request.reach < reach && reach <= Reach::MOST,
            Error::<T>::CannotWiden
        );
        (request.reach, request.justification) = (reach, Some(justification));
        if investigation.stage == Stage::Analysing {
            investigation.superseded = investigation.evidence.clone();
        }
        Self::deposit_event(Event::Widened { case, reach, justification });
        Self::enter(case, &mut investigation, Stage::AwaitingEvidence);
        Ok(())
    }

    pub(crate) fn do_challenge_redactions(case: CaseId) -> DispatchResult {
        let mut investigation = Investigations::<T>::get(case).ok_or(Error::<T>::NothingRedacted)?;
        let redactions = &mut investigation.redactions;
        ensure!(redactions.count > 0 && !redactions.was_challenged, Error::<T>::NothingRedacted);
        ensure!(investigation.stage == Stage::Concluded, Error::<T>::Busy);
        redactions.was_challenged = true;
        Self::list_collectors(case, &investigation, true);
        Self::enter(case, &mut investigation, Stage::AwaitingOriginals);
        Ok(())
    }

    pub(crate) fn do_submit_originals(
        who: T::AccountId,
        case: CaseId,
        originals: Evidence,
    ) -> DispatchResult {
        let mut investigation = Self::record(case)?;
        ensure!(who == investigation.target, Error::<T>::NotTheTarget);
        Self::ensure_stage(&investigation, Stage::AwaitingOriginals, Error::<T>::NotAwaitingOriginals)?;
        ensure!(!originals.is_empty(), Error::<T>::NoEvidence);
        investigation.redactions.originals = originals;
        Self::enter(case, &mut investigation, Stage::ReviewingRedactions);
        Ok(())
    }

    pub(crate) fn do_rule_on_redactions(
        who: T::AccountId,
        case: CaseId,
        unjustified: u32,
        reasons: Hash,
    ) -> DispatchResult {
        let mut investigation = Self::own_record(who, case)?;
        Self::ensure_stage(&investigation, Stage::ReviewingRedactions, Error::<T>::NotAwaitingReport)?;
        ensure!(unjustified <= investigation.redactions.count, Error::<T>::NothingRedacted);
        investigation.redactions.reasons = Some(reasons);
        Self::conclude_redactions(case, investigation, unjustified)
    }

    pub(crate) fn conclude_redactions(
        case: CaseId,
        mut investigation: InvestigationOf<T>,
        unjustified: u32,
    ) -> DispatchResult {
        Self::enter(case, &mut investigation, Stage::Concluded);
        Self::list_collectors(case, &investigation, false);
        Self::deposit_event(Event::RedactionsReviewed { case, unjustified });
        T::OnFinding::on_redactions(case, unjustified)
    }
}
