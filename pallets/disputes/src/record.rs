//! What a final ruling leaves behind: reputation, risk and a precedent.

use crate::{opening::MAX_LOSSES, payout::is_dismissal, *};
use assize_primitives::{Precedent, risk::Outcome};

impl<T: Config> Pallet<T> {
    pub(crate) fn record(id: CaseId, case: &CaseOf<T>, ruling: Ruling) -> PrecedentId {
        if let Subject::Incident(kind) = case.subject {
            Self::record_fault(case, Incident { kind, severity: case.severity }, ruling);
        }
        if ruling.forum.is_judgement() && case.follows.is_none() && !case.is_automatic() {
            Filers::<T>::mutate(case.claimant(), |Filer { losses, .. }| {
                let change = i8::from(is_dismissal(ruling)) - i8::from(ruling.decision.vote.upholds());
                *losses = losses.saturating_add_signed(change).min(MAX_LOSSES);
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
        let duration = ruling.decided_at.saturating_sub(case.opened_at);
        for (party, fault) in case.parties.iter().zip([fault.claimant, fault.respondent]) {
            let lapses = party.inference.lapses();
            T::Risk::note_outcome(
                &party.account,
                Outcome { severity: case.severity, fault, lapses, duration },
            );
        }
    }
}
