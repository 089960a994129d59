//! Putting a call to the council, and voting on it.

use super::Actor;
use crate::{Error, Motion, Result, RuntimeCall, RuntimeEvent};
use assize_runtime::{council, governance, offices::majority_of};
use codec::Encode;
use frame_support::dispatch::GetDispatchInfo;
use serde::Serialize;

/// How far a decision has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case", tag = "status")]
pub enum Passage {
    /// It has taken effect.
    Enacted,
    /// It was voted down, or its time ran out.
    Rejected,
    /// It waits for more of the council.
    Pending {
        /// Its number.
        motion: u32,
        /// The votes for it.
        ayes: u32,
        /// How many carry it.
        needed: u32,
    },
}

impl Actor {
    /// Votes for running `call` as root, and proposes that if nobody has. The vote that carries it enacts it.
    pub async fn support(&self, call: impl Into<RuntimeCall>) -> Result<Passage> {
        let (state, call) = (self.client.state().await?, call.into());
        state.try_motion(&call).await?;
        let proposal: RuntimeCall = governance::Call::enact { motion: Box::new(call) }.into();
        if let Some(motion) = state.motions().await?.iter().find(|it| it.call == proposal) {
            return self.vote_on_motion(motion.number, true).await;
        }
        let (threshold, length_bound) =
            (majority_of(state.council().await?.len() as u32), proposal.encoded_size() as u32);
        let propose = council::Call::propose { threshold, proposal: Box::new(proposal), length_bound };
        let events = self.client.submit(&self.signer, propose).await?;
        let number = events.iter().find_map(|event| match event {
            RuntimeEvent::Council(council::Event::Proposed { proposal_index, .. }) => Some(*proposal_index),
            _ => None,
        });
        match number {
            Some(number) => self.vote_on_motion(number, true).await,
            // A council of one has nobody to ask.
            None => passage_in(events),
        }
    }

    /// Votes on a motion, and closes it if that settles it.
    pub async fn vote_on_motion(&self, number: u32, approve: bool) -> Result<Passage> {
        let mut motion = self.motion(number).await?;
        if approve {
            self.client.refuse_dev_keys(&self.account(), &motion.call)?;
        }
        if !if approve { &motion.ayes } else { &motion.nays }.contains(&self.account()) {
            self.act(council::Call::vote { proposal: motion.hash, index: number, approve }).await?;
            motion = self.motion(number).await?;
        }
        let state = self.client.state().await?;
        let (ayes, needed) = (motion.ayes.len() as u32, motion.needed);
        let could_be_for = (state.council().await?.len() - motion.nays.len()) as u32;
        if ayes < needed && could_be_for >= needed && state.number().await? < motion.last_block {
            return Ok(Passage::Pending { motion: number, ayes, needed });
        }
        let close = council::Call::close {
            proposal_hash: motion.hash,
            index: number,
            proposal_weight_bound: motion.call.get_dispatch_info().call_weight,
            length_bound: motion.call.encoded_size() as u32,
        };
        passage_in(self.client.submit(&self.signer, close).await?)
    }

    async fn motion(&self, number: u32) -> Result<Motion> {
        let motion = self.client.state().await?.motions().await?.into_iter().find(|it| it.number == number);
        motion.ok_or_else(|| Error::NotFound(format!("open motion {number}")))
    }
}

/// The collective's own call succeeds even if the motion that it runs fails.
fn passage_in(events: Vec<RuntimeEvent>) -> Result<Passage> {
    let result = events.into_iter().find_map(|event| match event {
        RuntimeEvent::Council(council::Event::Executed { result, .. }) => Some(result),
        _ => None,
    });
    Ok(result.transpose()?.map_or(Passage::Rejected, |()| Passage::Enacted))
}
