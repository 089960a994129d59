//! Whether a party did what a final ruling ordered (AJP §8.3).

use crate::{History, Result, blocks::first_where};
use assize_client::{
    DebtId, Error, RuntimeEvent,
    runtime::{
        disputes::Compliance,
        liabilities::{Event, Rank},
    },
};

/// By the party's place in the case. None if it was ordered nothing, or if that is not yet known.
pub async fn has_complied(history: &History, party: usize) -> Result<Option<bool>> {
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
    let mut debts = Vec::new();
    for block in &history.blocks {
        for event in &block.events {
            if let RuntimeEvent::Liabilities(Event::Owed { debt, case, debtor, .. }) = event
                && *case == history.ids.case
                && *debtor == party.account
            {
                debts.push((*debt, block.number));
            }
        }
    }
    for (debt, since) in debts {
        duties.push(was_paid_in_time(history, debt, since).await?);
    }
    Ok(all_met(&duties))
}

/// None while it is not yet due. Paying late does not undo being overdue, as it does not on the chain.
async fn was_paid_in_time(history: &History, id: DebtId, since: u32) -> Result<Option<bool>> {
    let client = &history.client;
    let is_decided = |number| async move {
        match client.state_after(number).await?.debt(id).await {
            Err(Error::NotFound(_)) => Ok(true),
            debt => debt.map(|debt| debt.rank == Rank::Overdue),
        }
    };
    let Some(number) = first_where(since..=history.head, is_decided).await? else { return Ok(None) };
    // It can fall overdue and be paid in one block, so the state alone would not tell.
    let events = client.state_after(number).await?.events().await?;
    let is_overdue =
        |it: &RuntimeEvent| matches!(it, RuntimeEvent::Liabilities(Event::Overdue { debt }) if *debt == id);
    Ok(Some(!events.iter().any(is_overdue)))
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
