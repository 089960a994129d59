//! Reads the finalized blocks in which something happened to a case.

use assize_client::{
    Case, CaseId, Client, Error, Moment, Panel, Precedent, Purpose, Result, RuntimeEvent, State,
};
use futures::{StreamExt, TryStreamExt, stream};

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

/// The blocks with an event about case `id`, oldest first. Up to [`WIDTH`] of them take three round trips.
pub async fn read(client: &Client, id: CaseId) -> Result<Vec<Block>> {
    let mut stored =
        stream::iter(client.blocks_of(id).await?).map(|block| stored_in(block, id)).buffered(WIDTH);
    let mut blocks: Vec<Block> = Vec::new();
    while let Some((number, state, (time, events, case, panel))) = stored.try_next().await? {
        // A case no longer changes once it is closed, and its precedent and debts outlast its record.
        let case = case.or_else(|| blocks.last().map(|block| block.case.clone()));
        let case = case.ok_or_else(|| Error::NotFound(format!("case {id} in block {number}")))?;
        blocks.push(Block { state, number, time, events, case, panel, precedent: None });
    }
    stream::iter(blocks).map(with_precedent).buffered(WIDTH).try_collect().await
}

type Stored = (Moment, Vec<RuntimeEvent>, Option<Case>, Option<Panel>);

async fn stored_in((number, state): (u32, State), id: CaseId) -> Result<(u32, State, Stored)> {
    let case = async {
        match state.case(id).await {
            Err(Error::NotFound(_)) => Ok(None),
            case => case.map(Some),
        }
    };
    let stored =
        futures::try_join!(state.timestamp(), state.events(), case, state.panel(Purpose::Merits.of(id)))?;
    Ok((number, state, stored))
}

async fn with_precedent(mut block: Block) -> Result<Block> {
    if let Some(id) = block.case.precedent {
        block.precedent = Some(block.state.precedent(id).await?);
    }
    Ok(block)
}
