//! What a final ruling leaves behind: reputation, risk and a precedent.

use crate::{payout::is_dismissal, *};
use assize_primitives::{
    Precedent, Remedy, Vote,
    risk::{Lapses, Outcome},
};

impl<AccountId> Case<AccountId> {
    /// What `ruling` leaves on the record of the party in this place, of its failures to cooperate.
    ///
    /// Only logs that exist are owed (AJP §5.4), and a client may have none: one that answers and is judged
    /// blameless is excused. Nobody else is, since hiding the logs of the work may be how the case was won.
    pub fn lapses(&self, party: usize, ruling: Ruling) -> Lapses {
        let (Ballot { vote, fault, .. }, mut inference) = (ruling.decision, self.parties[party].inference);
        let is_client = party == RESPONDENT && self.grounds.as_ref().is_some_and(|it| it.targets_client);
        let has_won = vote == Vote::ForRespondent && fault.respondent == 0;
        if is_client && has_won && ruling.forum.is_judgement() && !inference.no_response {
            inference.no_logs = false;
        }
        Lapses { count: inference.lapses(), no_response: inference.no_response }
    }
}

impl<T: Config> Pallet<T> {
    pub(crate) fn record_ruling(id: CaseId, case: &CaseOf<T>, ruling: Ruling) -> PrecedentId {
        Self::record_outcome(id, case, ruling);
        if ruling.forum.is_judgement() && case.follows.is_none() && !case.is_automatic() {
            Filers::<T>::mutate(case.claimant(), |Filer { losses, .. }| {
                let change = i8::from(is_dismissal(ruling)) - i8::from(ruling.decision.vote.upholds());
                *losses = losses.saturating_add_signed(change).min(case.rules.counted_losses);
            });
        }
        T::Jurisprudence::register(
            Precedent {
                case: id,
                parties: case.involved().parties,
                subject: case.subject,
                severity: case.severity,
                tags: case.tags.clone(),
                exceptions: BoundedVec::new(),
                finding: case.finding.and_then(|finding| finding.hash()),
                claimed: case.claimed(),
                ruling,
                author: case.author.clone(),
                votes: BoundedVec::truncate_from(T::Court::votes(Purpose::Merits.of(id))),
                objections: BoundedVec::truncate_from(
                    case.parties.iter().filter_map(|party| party.objection).collect(),
                ),
                times_followed: 0,
                supersedes: None,
                superseded_by: None,
            },
            case.is_judged_impartially(),
        )
    }

    /// With the rest withdrawn or lapsed, the part that was settled is the claim's outcome (AJP §6.2).
    pub(crate) fn record_settled_part(id: CaseId, case: &CaseOf<T>) {
        let decision = Ballot { fault: case.admitted_fault, ..Ballot::granting(Remedy::Compensation, 0) };
        let (forum, decided_at) = (Forum::Settlement, T::Deadlines::now());
        Self::record_outcome(id, case, Ruling { forum, decision, is_binding: true, decided_at });
    }

    fn record_outcome(id: CaseId, case: &CaseOf<T>, ruling: Ruling) {
        if let Subject::Incident(kind) = case.subject {
            let incident = Incident { kind, severity: case.severity };
            // Exports find a ruling's adjustments of reputation right before its precedent.
            Self::record_risk(id, case, incident, ruling);
            Self::record_fault(case, incident, ruling);
        }
    }

    fn record_fault(case: &CaseOf<T>, incident: Incident, ruling: Ruling) {
        let (claimant, respondent, fault) = (case.claimant(), case.respondent(), ruling.decision.fault);
        T::Reputation::charge(claimant, incident, fault.claimant, &mut Default::default());
        if let Some(first) = case.group.filter(|_| fault.respondent > 0) {
            Groups::<T>::mutate_extant(first, |group| {
                T::Reputation::charge(respondent, incident, fault.respondent, &mut group.charged);
            });
        }
        if ruling.forum.is_judgement() && fault.respondent == 0 {
            T::Reputation::vindicate(respondent, claimant);
            if is_dismissal(ruling) && !case.is_automatic() {
                T::Reputation::note(claimant, Deed::MeritlessClaim);
            }
        }
    }

    fn record_risk(id: CaseId, case: &CaseOf<T>, incident: Incident, ruling: Ruling) {
        let Ruling { decision, decided_at, .. } = ruling;
        let loss = decision.award.saturating_add(case.settled_earlier.unwrap_or(0));
        let outcome = |party: usize, fault| Outcome {
            case: id,
            kind: Some(incident.kind),
            severity: incident.severity,
            fault,
            lapses: case.lapses(party, ruling),
            is_ordered: party == RESPONDENT && (loss > 0 || decision.remedy.is_an_act()),
            duration: decided_at.saturating_sub(case.opened_at),
            loss: if party == RESPONDENT { loss } else { 0 },
        };
        T::Risk::note_ruling(
            case.grounds.as_ref().map(|grounds| grounds.interaction),
            [case.claimant().clone(), case.respondent().clone()],
            [outcome(CLAIMANT, decision.fault.claimant), outcome(RESPONDENT, decision.fault.respondent)],
        );
    }
}
