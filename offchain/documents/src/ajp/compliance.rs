//! Whether a party did what a final ruling ordered (AJP §8.3).

use crate::History;
use assize_client::{
    DebtId, RuntimeEvent,
    runtime::{Runtime, disputes::Compliance, liabilities::Event},
};

/// By the party's place in the case. None if it was ordered nothing, or if that is not yet known.
pub fn has_complied(history: &History, party: usize) -> Option<bool> {
    let case = history.case();
    let (party, is_respondent) = (&case.parties[party], party > 0);
    let mut duties = Vec::from_iter(party.compliance.map(|compliance| match compliance {
        Compliance::Verified => Some(true),
        Compliance::Failed => Some(false),
        // A rejected report is one party's word against the other's.
        Compliance::Owed | Compliance::Reported(_) | Compliance::Disputed => None,
    }));
    // What is frozen pays an award at once, and the rest of it is a debt.
    if is_respondent && case.ruling.is_some_and(|ruling| ruling.decision.award > 0) {
        duties.push(Some(true));
    }
    for event in debt_events(history) {
        if let Event::Owed { debt, case, debtor, .. } = event
            && *case == history.ids.case
            && *debtor == party.account
        {
            duties.push(was_paid_in_time(history, *debt));
        }
    }
    all_met(&duties)
}

/// None while it is not yet due. Paying late does not undo being overdue, as it does not on the chain.
fn was_paid_in_time(history: &History, id: DebtId) -> Option<bool> {
    debt_events(history).find_map(|event| match event {
        Event::Paid { debt, left: 0, .. } if *debt == id => Some(true),
        Event::Overdue { debt, .. } if *debt == id => Some(false),
        _ => None,
    })
}

fn debt_events(history: &History) -> impl Iterator<Item = &Event<Runtime>> {
    let events = history.blocks.iter().flat_map(|block| &block.events);
    events.filter_map(|event| if let RuntimeEvent::Liabilities(event) = event { Some(event) } else { None })
}

fn all_met(duties: &[Option<bool>]) -> Option<bool> {
    if duties.contains(&Some(false)) {
        Some(false)
    } else {
        (!duties.is_empty() && !duties.contains(&None)).then_some(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_failure_decides_and_success_waits_for_every_duty() {
        assert_eq!(all_met(&[]), None);
        assert_eq!(all_met(&[Some(true), Some(true)]), Some(true));
        assert_eq!(all_met(&[Some(true), None]), None);
        assert_eq!(all_met(&[None, Some(false), Some(true)]), Some(false));
    }
}
