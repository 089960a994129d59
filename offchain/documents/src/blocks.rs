//! Finds and reads the finalized blocks in which something happened to a case.

use crate::{
    case_of,
    events::is_about,
    index::{Known, in_order},
};
use assize_client::{
    Case, CaseId, Client, Error, Moment, Panel, Precedent, PrecedentId, Purpose, Result, RuntimeEvent, State,
    runtime::disputes::Stage,
};
use futures::{StreamExt, TryStreamExt, future, stream};
use std::ops::RangeInclusive;

/// How many blocks are read at once.
pub const WIDTH: usize = 64;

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

/// The blocks up to `head` with an event about case `id`, oldest first.
pub async fn read(client: &Client, id: CaseId, head: u32, known: &Known) -> Result<Vec<Block>> {
    let case_after = |number| async move {
        match client.state_after(number).await?.case(id).await {
            Err(Error::NotFound(_)) => Ok(None),
            case => case.map(Some),
        }
    };
    let current = case_after(head).await?;
    let opened = match &current {
        Some(case) => case.opened_in,
        None => opening(client, id, head).await?,
    };
    let is_closed =
        |number| async move { Ok(case_after(number).await?.is_none_or(|it| it.stage == Stage::Closed)) };
    let last = first_where(opened..=head, is_closed).await?.unwrap_or(head);
    let latest = &client.state_after(last).await?.case(id).await?;
    // Deleting a case returns its deposit.
    let is_deleted = |number| async move { Ok(case_after(number).await?.is_none()) };
    let (deletion, amendments) = futures::try_join!(
        first_where(last + 1..=head, is_deleted),
        amendments(client, latest.precedent, last + 1..=head),
    )?;

    let read_block = |number| async move {
        let state = client.state_after(number).await?;
        let events = state.events().await?;
        if !events.iter().any(|it| case_of(it) == Some(id) || is_about(it, id, latest.precedent)) {
            return Ok(None);
        }
        // A closed case no longer changes, and may have been deleted.
        let case = if number < last { state.case(id).await? } else { latest.clone() };
        let precedent = future::OptionFuture::from(case.precedent.map(|it| state.precedent(it)));
        let precedent = precedent.await.transpose()?;
        let (time, panel) = futures::try_join!(state.timestamp(), state.panel(Purpose::Merits.of(id)))?;
        Ok(Some(Block { state, number, time, events, case, panel, precedent }))
    };
    // Some events change no state, so a block of an open case is skipped only if it is known to have none.
    let numbers = in_order(known.candidates(opened..=last).into_iter().chain(amendments).chain(deletion));
    let blocks = stream::iter(numbers).map(read_block);
    blocks.buffered(WIDTH).try_filter_map(future::ok).try_collect().await
}

/// The block that opened a case which is no longer stored.
async fn opening(client: &Client, id: CaseId, head: u32) -> Result<u32> {
    let has_opened = |number| async move { Ok(client.state_after(number).await?.last_case().await? >= id) };
    first_where(0..=head, has_opened).await?.filter(|_| id > 0).ok_or(Error::NotFound(format!("case {id}")))
}

/// The blocks in which a precedent was narrowed or superseded. Each happens at most once.
async fn amendments(
    client: &Client,
    precedent: Option<PrecedentId>,
    blocks: RangeInclusive<u32>,
) -> Result<Vec<u32>> {
    let Some(id) = precedent else { return Ok(Vec::new()) };
    let read = |number| async move { client.state_after(number).await?.precedent(id).await };
    let (narrowed, superseded) = futures::try_join!(
        first_where(blocks.clone(), |number| async move { Ok(!read(number).await?.exceptions.is_empty()) }),
        first_where(blocks, |number| async move { Ok(read(number).await?.superseded_by.is_some()) }),
    )?;
    Ok(narrowed.into_iter().chain(superseded).collect())
}

/// Bisects for the first block of which `holds` is true. It must stay true from there on.
pub async fn first_where<Answer: Future<Output = Result<bool>>>(
    blocks: RangeInclusive<u32>,
    holds: impl Fn(u32) -> Answer,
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

#[cfg(test)]
mod tests {
    use super::*;
    use futures::executor::block_on;
    use std::cell::Cell;

    #[test]
    fn bisection_finds_the_first_block_in_few_reads() {
        for (turn, expected) in [(0, Some(5)), (5, Some(5)), (6, Some(6)), (999, Some(999)), (1_000, None)] {
            let reads = Cell::new(0);
            let holds = |number| {
                reads.set(reads.get() + 1);
                future::ok(number >= turn)
            };
            assert_eq!(block_on(first_where(5..=999, holds)).unwrap(), expected);
            assert!(reads.get() <= 11);
        }
    }
}
