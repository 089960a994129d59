//! Finds and reads the finalized blocks in which something happened to a case.

use assize_client::{
    Case, CaseId, Client, Error, Moment, Panel, Precedent, PrecedentId, Purpose, Result, RuntimeEvent, State,
    runtime::{court, disputes, disputes::Stage, investigations, jurisprudence},
};
use futures::{StreamExt, TryStreamExt, future, stream};
use std::ops::RangeInclusive;

/// How many blocks are read at once.
const WIDTH: usize = 64;

/// One block, and the case as that block left it.
pub struct Block {
    pub state: State,
    pub number: u32,
    pub time: Moment,
    /// All of the block's, whatever they are about.
    pub events: Vec<RuntimeEvent>,
    pub case: Case,
    /// The panel on the merits.
    pub panel: Option<Panel>,
    pub precedent: Option<Precedent>,
}

/// The blocks with an event about case `id`, oldest first.
pub async fn read(client: &Client, id: CaseId) -> Result<Vec<Block>> {
    let head = client.state().await?.number().await?;
    let opened = opening(client, id, head).await?;
    let is_closed = async |number| match client.state_after(number).await?.case(id).await {
        Err(Error::NotFound(_)) => Ok(true),
        case => Ok(case?.stage == Stage::Closed),
    };
    let last = first_where(opened..=head, is_closed).await?.unwrap_or(head);
    let latest = &client.state_after(last).await?.case(id).await?;
    let afterlife = afterlife(client, latest.precedent, last + 1..=head).await?;

    let read_block = async |number| {
        let state = client.state_after(number).await?;
        let events = state.events().await?;
        if !events.iter().any(|event| is_about(event, id, latest.precedent)) {
            return Ok(None);
        }
        // A closed case no longer changes, and may have been deleted.
        let case = if number < last { state.case(id).await? } else { latest.clone() };
        let precedent = future::OptionFuture::from(case.precedent.map(|it| state.precedent(it)));
        let precedent = precedent.await.transpose()?;
        let (time, panel) = futures::try_join!(state.time(), state.panel(Purpose::Merits.of(id)))?;
        Ok(Some(Block { state, number, time, events, case, panel, precedent }))
    };
    // Some events change no state, so no block of an open case can be skipped.
    let blocks = stream::iter((opened..=last).chain(afterlife)).map(read_block);
    blocks.buffered(WIDTH).try_filter_map(future::ok).try_collect().await
}

async fn opening(client: &Client, id: CaseId, head: u32) -> Result<u32> {
    match client.state_after(head).await?.case(id).await {
        Err(Error::NotFound(_)) if id > 0 => {
            let has_opened = async |number| Ok(client.state_after(number).await?.last_case().await? >= id);
            first_where(0..=head, has_opened).await?.ok_or(Error::NotFound(format!("case {id}")))
        }
        case => Ok(case?.opened_in),
    }
}

/// The blocks in which a precedent was narrowed or superseded. Each happens at most once.
async fn afterlife(
    client: &Client,
    precedent: Option<PrecedentId>,
    blocks: RangeInclusive<u32>,
) -> Result<Vec<u32>> {
    let Some(id) = precedent else { return Ok(Vec::new()) };
    let read = async |number| client.state_after(number).await?.precedent(id).await;
    let (narrowed, superseded) = futures::try_join!(
        first_where(blocks.clone(), async |number| Ok(!read(number).await?.exceptions.is_empty())),
        first_where(blocks, async |number| Ok(read(number).await?.superseded_by.is_some())),
    )?;
    Ok(std::collections::BTreeSet::from_iter(narrowed.into_iter().chain(superseded)).into_iter().collect())
}

/// Bisects for the first block of which `holds` is true. It must stay true from there on.
async fn first_where(
    blocks: RangeInclusive<u32>,
    holds: impl AsyncFn(u32) -> Result<bool>,
) -> Result<Option<u32>> {
    let (mut low, mut high) = blocks.into_inner();
    if low > high || !holds(high).await? {
        return Ok(None);
    }
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle).await? { high = middle } else { low = middle + 1 }
    }
    Ok(Some(low))
}

/// Whether `event` is about case `id`, or the precedent that it set.
pub fn is_about(event: &RuntimeEvent, id: CaseId, own_precedent: Option<PrecedentId>) -> bool {
    use {court::Event as Court, disputes::Event::*, investigations::Event as Inquiry};
    match event {
        RuntimeEvent::Disputes(
            Opened { case, .. }
            | Entered { case, .. }
            | Filed { case, .. }
            | Responded { case, .. }
            | PleaExamined { case, .. }
            | EvidenceSubmitted { case, .. }
            | EvidenceRequested { case, .. }
            | Nominated { case, .. }
            | Offered { case, .. }
            | OfferAnswered { case, .. }
            | PartlySettled { case, .. }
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
        ) => *case == id,
        RuntimeEvent::Disputes(Motion { panel, .. }) => panel.case == id,
        RuntimeEvent::Court(
            Court::Seated { panel, .. }
            | Court::Recused { panel, .. }
            | Court::RevealsOpened { panel }
            | Court::Revealed { panel, .. }
            | Court::Penalised { panel, .. },
        ) => *panel == Purpose::Merits.of(id),
        RuntimeEvent::Jurisprudence(
            jurisprudence::Event::Superseded { precedent, .. } | jurisprudence::Event::Narrowed { precedent },
        ) => Some(*precedent) == own_precedent,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use futures::executor::block_on;
    use std::cell::Cell;

    #[test]
    fn bisection_finds_the_first_block_in_few_reads() {
        for (turn, expected) in [(0, Some(5)), (5, Some(5)), (6, Some(6)), (999, Some(999)), (1_000, None)] {
            let reads = Cell::new(0);
            let holds = async |number| {
                reads.set(reads.get() + 1);
                Ok(number >= turn)
            };
            assert_eq!(block_on(first_where(5..=999, holds)).unwrap(), expected);
            assert!(reads.get() <= 11);
        }
    }
}
