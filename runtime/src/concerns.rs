//! Which case an event concerns. No block runs this: the node's index and the SDK do.

use crate::{Movement, RuntimeEvent, court, disputes, investigations, jurisprudence, liabilities};
use alloc::collections::BTreeSet;
use assize_primitives::{CaseId, Hash, PanelId};
use assize_traits::Stake;
use codec::{Compact, Decode, Encode};
use frame_system::EventRecord;
use scale_info::TypeInfo;

/// Where a block's events are stored.
pub fn events_key() -> [u8; 32] {
    frame_support::storage::storage_prefix(b"System", b"Events")
}

/// The cases that one block's events concern.
#[derive(Debug, Default, PartialEq, Eq, Encode, Decode, TypeInfo)]
pub struct Concerned {
    pub cases: BTreeSet<CaseId>,
    /// Those of them that the block opened.
    pub opened: BTreeSet<CaseId>,
}

impl Concerned {
    /// From the bytes at [`events_key`]. None unless all of them decode.
    pub fn by(mut events: &[u8]) -> Option<Self> {
        let mut concerned = Self::default();
        // One at a time, since a full block's events are far larger once decoded.
        for _ in 0..Compact::<u32>::decode(&mut events).ok()?.0 {
            let event = EventRecord::<RuntimeEvent, Hash>::decode(&mut events).ok()?.event;
            concerned.cases.extend(case_of(&event));
            if let RuntimeEvent::Disputes(disputes::Event::Opened { case, .. }) = event {
                concerned.opened.insert(case);
            }
        }
        events.is_empty().then_some(concerned)
    }
}

/// The case that an event names: by its number, by one of its panels, or by one of its own stakes.
pub fn case_of(event: &RuntimeEvent) -> Option<CaseId> {
    use {
        disputes::Event::*, investigations::Event as Inquiry, jurisprudence::Event as Register,
        liabilities::Event as Debt,
    };
    match event {
        RuntimeEvent::Disputes(
            Opened { case, .. }
            | Entered { case, .. }
            | Filed { case, .. }
            | Responded { case, .. }
            | Pleaded { case }
            | PleaExamined { case, .. }
            | ExhibitsCommitted { case, .. }
            | EvidenceSubmitted { case, .. }
            | EvidenceRequested { case, .. }
            | Nominated { case, .. }
            | Offered { case, .. }
            | OfferAnswered { case, .. }
            | PartlySettled { case, .. }
            | HandedOver { case }
            | Ruled { case, .. }
            | Appealed { case, .. }
            | Waived { case, .. }
            | Objected { case, .. }
            | Ended { case, .. }
            | ComplianceChanged { case, .. },
        )
        | RuntimeEvent::Investigations(
            Inquiry::EvidenceSubmitted { case, .. }
            | Inquiry::Assigned { case, .. }
            | Inquiry::Widened { case, .. }
            | Inquiry::Preliminary { case, .. }
            | Inquiry::RedactionsReviewed { case, .. }
            | Inquiry::Concluded { case, .. }
            | Inquiry::Reviewed { case, .. },
        )
        | RuntimeEvent::Jurisprudence(
            Register::Registered { case, .. }
            | Register::Superseded { case, .. }
            | Register::Narrowed { case, .. },
        )
        | RuntimeEvent::Liabilities(
            Debt::Owed { case, .. }
            | Debt::Paid { case, .. }
            | Debt::Overdue { case, .. }
            | Debt::Lapsed { case, .. },
        ) => Some(*case),
        RuntimeEvent::Disputes(Motion { panel, .. }) => Some(panel.case),
        RuntimeEvent::Court(_) => panel_of(event).map(|panel| panel.case),
        _ => match Movement::of(event)?.stake()? {
            Stake::CaseDeposit(case)
            | Stake::CaseFees(case)
            | Stake::FilingBond(case)
            | Stake::AppealBond(case)
            | Stake::ReliefSecurity(case) => Some(case),
            Stake::MotionFee(panel) => Some(panel.case),
            _ => None,
        },
    }
}

/// The panel that one of the court's events is about.
pub fn panel_of(event: &RuntimeEvent) -> Option<PanelId> {
    use court::Event::*;
    match event {
        RuntimeEvent::Court(
            Seated { panel, .. }
            | Recused { panel, .. }
            | Committed { panel, .. }
            | RevealsOpened { panel }
            | Revealed { panel, .. }
            | Penalised { panel, .. }
            | Dissolved { panel },
        ) => Some(*panel),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{AccountId, escrow};
    use assize_primitives::{IncidentType, Subject};
    use frame_system::Phase;

    fn stored() -> Vec<u8> {
        let (who, subject) = (AccountId::new([1; 32]), Subject::Incident(IncidentType::ServiceFailure));
        let held = |stake| escrow::Event::Held { stake, owner: who.clone(), amount: 1 };
        let events = [
            RuntimeEvent::Escrow(held(Stake::Payment(1))),
            RuntimeEvent::Escrow(held(Stake::AppealBond(2))),
            RuntimeEvent::Jurisprudence(jurisprudence::Event::Narrowed { precedent: 9, case: 3 }),
            RuntimeEvent::Liabilities(liabilities::Event::Overdue { debt: 9, case: 4 }),
            RuntimeEvent::Disputes(disputes::Event::Opened { case: 5, subject, claimant: who.clone() }),
        ];
        let record = |event| EventRecord { phase: Phase::Finalization, event, topics: Vec::<Hash>::new() };
        Vec::from(events.map(record)).encode()
    }

    #[test]
    fn a_case_is_concerned_by_its_stakes_its_precedent_and_its_debts() {
        assert_eq!(
            Concerned::by(&stored()),
            Some(Concerned { cases: [2, 3, 4, 5].into(), opened: [5].into() })
        );
    }

    #[test]
    fn events_that_decode_only_in_part_give_no_answer() {
        let whole = stored();
        assert!((0..whole.len()).all(|length| Concerned::by(&whole[..length]).is_none()));
        assert_eq!(Concerned::by(&[whole, vec![0]].concat()), None);
    }
}
