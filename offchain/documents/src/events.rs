//! Which case an event is about, and whose money it moves.

use assize_client::{
    Case, CaseId, Interaction, PanelId, PrecedentId, Purpose, RuntimeEvent,
    runtime::{Fate, Movement, court, disputes, investigations, jurisprudence, liabilities, traits::Stake},
};

/// The case that an event names: by its number, by one of its panels, or by one of its own stakes.
pub fn case_of(event: &RuntimeEvent) -> Option<CaseId> {
    use {disputes::Event::*, investigations::Event as Inquiry};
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
            jurisprudence::Event::Registered { case, .. } | jurisprudence::Event::Superseded { case, .. },
        )
        | RuntimeEvent::Liabilities(liabilities::Event::Owed { case, .. }) => Some(*case),
        RuntimeEvent::Disputes(Motion { panel, .. }) => Some(panel.case),
        RuntimeEvent::Court(_) => panel_of(event).map(|panel| panel.case),
        _ => match stake_of(&Movement::of(event)?)? {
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

fn panel_of(event: &RuntimeEvent) -> Option<PanelId> {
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

fn stake_of(movement: &Movement) -> Option<Stake> {
    match movement.fate {
        Fate::Held(stake) | Fate::Paid(stake, _) | Fate::Burned(stake) => Some(stake),
        Fate::Owed(_) => None,
    }
}

/// Whether the audit chain of case `id` hears of `event`. Of its panels, only that on the merits counts.
pub fn is_about(event: &RuntimeEvent, id: CaseId, own_precedent: Option<PrecedentId>) -> bool {
    match event {
        RuntimeEvent::Court(_) => panel_of(event) == Some(Purpose::Merits.of(id)),
        RuntimeEvent::Jurisprudence(jurisprudence::Event::Narrowed { precedent }) => {
            Some(*precedent) == own_precedent
        }
        _ => case_of(event) == Some(id),
    }
}

/// What case `id` moved in a block with these `events`.
pub fn movements(events: &[RuntimeEvent], id: CaseId, case: &Case) -> Vec<Movement> {
    let frozen = case.grounds.as_ref().filter(|it| it.frozen > 0).map(|it| it.interaction);
    moved_by(events, id, frozen)
}

fn moved_by(events: &[RuntimeEvent], id: CaseId, frozen: Option<Interaction>) -> Vec<Movement> {
    let own = events.iter().enumerate().filter_map(|(at, event)| {
        let (movement, mut later) = (Movement::of(event)?, events[at + 1..].iter());
        let teller = match stake_of(&movement) {
            // Two cases can share an agreement. Each pays first, and then says what it did.
            Some(Stake::Payment(it) | Stake::Collateral(it))
                if frozen == Some(Interaction::Agreement(it)) =>
            {
                later.find(|it| matches!(it, RuntimeEvent::Disputes(_)))?
            }
            Some(Stake::ArbitratorBond) if matches!(movement.fate, Fate::Burned(_)) => {
                later.find(|it| matches!(it, RuntimeEvent::Court(court::Event::Penalised { .. })))?
            }
            _ => event,
        };
        (case_of(teller) == Some(id)).then_some(movement)
    });
    own.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use assize_client::{AccountId, runtime::escrow};

    #[test]
    fn two_cases_that_end_in_one_block_on_one_agreement_each_keep_their_own_money() {
        let who = AccountId::new([1; 32]);
        let paid = |stake, amount| {
            RuntimeEvent::Escrow(escrow::Event::Paid {
                stake,
                owner: who.clone(),
                payee: who.clone(),
                amount,
            })
        };
        let ended = |case| {
            let ending = disputes::Ending::Resolved;
            RuntimeEvent::Disputes(disputes::Event::Ended { case, ending, precedent: None })
        };
        let (stake, owner, panel) = (Stake::ArbitratorBond, who.clone(), Purpose::Relief.of(2));
        let events = [
            paid(Stake::Payment(8), 1),
            paid(Stake::Payment(7), 2),
            paid(Stake::FilingBond(1), 3),
            ended(1),
            RuntimeEvent::Escrow(escrow::Event::Burned { stake, owner, amount: 4 }),
            RuntimeEvent::Court(court::Event::Penalised { panel, arbitrator: who.clone(), penalty: 4 }),
            paid(Stake::Collateral(7), 5),
            ended(2),
            paid(Stake::CaseDeposit(1), 6),
        ];
        let amounts = |id| {
            Vec::from_iter(moved_by(&events, id, Some(Interaction::Agreement(7))).iter().map(|it| it.amount))
        };
        assert_eq!([amounts(1), amounts(2)], [vec![2, 3, 6], vec![4, 5]]);
    }
}
