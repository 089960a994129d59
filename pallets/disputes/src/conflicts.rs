//! The steps that only a conflict has (DCP-07 §4, §5, §8).

use crate::*;
use assize_primitives::{ConflictType, Severity};
use assize_traits::Lifecycle;

impl<T: Config> Pallet<T> {
    pub(crate) fn do_open_conflict(
        complainant: T::AccountId,
        complaint: Complaint<T::AccountId>,
    ) -> DispatchResult {
        let Complaint {
            kind,
            severity,
            respondents,
            statement,
            evidence,
            labels,
            tags,
            seats,
            starts_with_principals,
        } = complaint;
        let standing = Self::standing_to_act(&complainant)?;
        ensure!(standing.lifecycle == Lifecycle::Active, Error::<T>::NotActive);
        ensure!(standing.is_human || standing.principal.is_some(), Error::<T>::NoPrincipal);
        ensure!(severity != Severity::Critical || !evidence.is_empty(), Error::<T>::NoEvidence);
        ensure!(severity == Severity::Critical || !starts_with_principals, Error::<T>::NotCritical);
        let mut rules = Self::rules_for(&complainant, true)?;
        Self::enlarge_panel(&mut rules, seats)?;
        // A second panel sits if the principals stay silent after the first found no majority.
        let fees = rules.panel_fees().saturating_mul(2);
        let accounts = [complainant].into_iter().chain(respondents);
        let (id, mut case) = Self::open(accounts, Subject::Conflict(kind), severity, rules, fees)?;
        Self::set_tags(&mut case, tags)?;
        case.parties[CLAIMANT].statement = Some(statement);
        for (at, item) in evidence.into_iter().enumerate() {
            Self::add_evidence(id, &mut case.parties[CLAIMANT], item, labels.get(at).copied().flatten())?;
        }
        let stage = match kind {
            _ if starts_with_principals => Stage::Escalated(Escalation::Requested),
            ConflictType::DirectiveConflict => Stage::Nominating,
            _ => Stage::Negotiating,
        };
        Self::begin_conflict(id, &mut case, stage);
        ensure!(!(starts_with_principals && case.lacks_spokesman()), Error::<T>::NobodyToDecide);
        Ok(())
    }

    pub(crate) fn begin_conflict(id: CaseId, case: &mut CaseOf<T>, stage: Stage) {
        // Fixed now, as principals are, so that no party can later choose who decides.
        if case.lacks_spokesman() {
            case.stand_in = Self::adjudicator_for(case);
        }
        case.parties[CLAIMANT].has_answered = true;
        Self::note_quarrels(case, &[]);
        Self::enter(id, case, stage);
        Cases::<T>::insert(id, &*case);
    }

    /// Tells the register of each party that has begun or ceased to take part since `before`.
    pub(crate) fn note_quarrels(case: &CaseOf<T>, before: &[bool]) {
        let (claimant, respondents) = case.parties.split_at(RESPONDENT);
        for (at, is_open) in case.quarrelling().into_iter().enumerate() {
            if is_open != before.get(at).is_some_and(|&was_open| was_open) {
                for other in if at == CLAIMANT { respondents } else { claimant } {
                    T::Agents::note_quarrel(&case.parties[at].account, &other.account, is_open);
                }
            }
        }
    }

    pub(crate) fn do_acknowledge(
        Step { id, party, .. }: Step<T>,
        case: &mut CaseOf<T>,
        statement: Option<Hash>,
    ) -> DispatchResult {
        Self::ensure_pending_conflict(case)?;
        ensure!(party != CLAIMANT, Error::<T>::NotTheRespondent);
        let party = &mut case.parties[party];
        ensure!(party.statement.is_none(), Error::<T>::AlreadyDone);
        (party.has_answered, party.statement) = (true, statement);
        let response = Response::Contest { statement, has_exhibits: false };
        Self::deposit_event(Event::Responded { case: id, party: party.account.clone(), response });
        Ok(())
    }

    pub(crate) fn do_submit_evidence(
        Step { id, party, .. }: Step<T>,
        case: &mut CaseOf<T>,
        item: Hash,
        label: Option<Hash>,
    ) -> DispatchResult {
        Self::ensure_pending_conflict(case)?;
        Self::add_evidence(id, &mut case.parties[party], item, label)
    }

    pub(crate) fn do_request_evidence(
        arbitrator: T::AccountId,
        id: CaseId,
        question: Hash,
    ) -> DispatchResult {
        Self::update(id, |case| {
            Self::ensure_pending_conflict(case)?;
            ensure!(T::Court::is_seated(Purpose::Merits.of(id), &arbitrator), Error::<T>::NotSeated);
            case.question = Some(question);
            case.parties.iter_mut().for_each(|party| party.is_asked = !party.evidence.is_full());
            Self::deposit_event(Event::EvidenceRequested { case: id, arbitrator, question });
            Ok(())
        })
    }

    pub(crate) fn do_nominate(
        Step { id, party, .. }: Step<T>,
        case: &mut CaseOf<T>,
        nominee: Option<T::AccountId>,
    ) -> DispatchResult {
        ensure!(case.is_conflict(), Error::<T>::NotAConflict);
        ensure!(matches!(case.stage, Stage::Negotiating | Stage::Nominating), Error::<T>::NotNominating);
        let party = &mut case.parties[party];
        (party.has_answered, party.has_nominated, party.nominee) = (true, true, nominee.clone());
        Self::deposit_event(Event::Nominated { case: id, party: party.account.clone(), nominee });
        // Parties who have all nominated are done talking.
        if case.parties.iter().all(|party| party.has_nominated) {
            Self::convene(id, case);
        }
        Ok(())
    }

    pub(crate) fn do_object(
        step: Step<T>,
        case: &mut CaseOf<T>,
        kind: ObjectionType,
        grounds: Hash,
    ) -> DispatchResult {
        ensure!(case.is_conflict(), Error::<T>::NotAConflict);
        let is_open = case.stage == Stage::Ruled || case.is_before_principals() && case.ruling.is_some();
        ensure!(is_open, Error::<T>::NotOpenToAppeal);
        let objection = Objection { party: step.party as u8, kind, grounds, filed_at: T::Deadlines::now() };
        let party = &mut case.parties[step.party];
        ensure!(party.objection.replace(objection).is_none(), Error::<T>::AlreadyDone);
        Self::deposit_event(Event::Objected { case: step.id, party: party.account.clone(), objection });
        if kind == ObjectionType::Rights && case.stage == Stage::Ruled {
            Self::do_appeal(step, case, Escalation::RightsObjection)?;
        }
        Ok(())
    }

    pub(crate) fn do_stay(step: Step<T>, case: &mut CaseOf<T>) -> DispatchResult {
        ensure!(case.is_conflict(), Error::<T>::NotAConflict);
        ensure!(case.parties[step.party].principal.as_ref() == Some(&step.signer), Error::<T>::NotAPrincipal);
        Self::do_appeal(step, case, Escalation::Stayed)
    }

    fn ensure_pending_conflict(case: &CaseOf<T>) -> DispatchResult {
        ensure!(case.is_conflict(), Error::<T>::NotAConflict);
        ensure!(case.is_pending(), Error::<T>::NotPending);
        Ok(())
    }

    fn add_evidence(
        id: CaseId,
        party: &mut Party<T::AccountId>,
        item: Hash,
        label: Option<Hash>,
    ) -> DispatchResult {
        party.evidence.try_push(item).map_err(|_| Error::<T>::TooMuchEvidence)?;
        label.into_iter().for_each(|label| party.labels.force_push(label));
        (party.has_answered, party.is_asked) = (true, false);
        Self::deposit_event(Event::EvidenceSubmitted { case: id, party: party.account.clone(), item, label });
        Ok(())
    }
}
