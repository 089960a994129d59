//! Which events a case's audit chain hears of, and whose money they move.

use assize_client::{
    Case, CaseId, Interaction, Purpose, RuntimeEvent,
    runtime::{
        Fate, Movement,
        concerns::{case_of, panel_of},
        court,
        traits::Stake,
    },
};

/// Whether the audit chain of case `id` hears of `event`. Of its panels, only that on the merits counts.
pub fn is_about(event: &RuntimeEvent, id: CaseId) -> bool {
    match event {
        RuntimeEvent::Court(_) => panel_of(event) == Some(Purpose::Merits.of(id)),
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
        let teller = match movement.stake() {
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
    use assize_client::{
        AccountId,
        runtime::{disputes, escrow},
    };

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
