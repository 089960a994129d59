//! All that has happened to one case, in order.

use crate::{
    Result,
    audit::{self, Link},
    blocks::{self, Block},
    events,
    names::Ids,
};
use assize_client::{
    Case, CaseId, Client, Moment, RuntimeEvent,
    runtime::{Movement, Runtime, disputes::Event},
};
use serde_json::Value;
use std::sync::Arc;

/// A case's audit entries, each with the event and the state behind it.
#[derive(Clone)]
pub struct History {
    pub(crate) ids: Ids,
    /// Never empty: the first is the opening.
    pub(crate) steps: Vec<Step>,
    /// All that have an event of the case, whether or not it makes an entry.
    pub(crate) blocks: Vec<Arc<Block>>,
    pub(crate) client: Client,
}

#[derive(Clone)]
pub struct Step {
    /// Its place in the history, from 0.
    pub at: usize,
    pub event: RuntimeEvent,
    pub block: Arc<Block>,
    pub entry: Value,
    /// The entry's hashes, by which the next entry and any record refer to it.
    pub link: Link,
}

impl Step {
    pub fn dispute_event(&self) -> Option<&Event<Runtime>> {
        if let RuntimeEvent::Disputes(event) = &self.event { Some(event) } else { None }
    }
}

impl History {
    /// Rebuilds it from the finalized blocks that have its events. The node must still have their state.
    pub async fn read(client: &Client, case: CaseId) -> Result<Self> {
        let blocks = Vec::from_iter(blocks::read(client, case).await?.into_iter().map(Arc::new));
        let ids = Ids { chain: client.genesis(), case };
        let mut history = Self { ids, steps: Vec::new(), blocks: blocks.clone(), client: client.clone() };
        for block in blocks {
            for event in block.events.iter().filter(|it| events::is_about(it, case)) {
                for happening in audit::describe(&history, &block, event) {
                    let (at, previous) = (history.steps.len(), history.steps.last().map(|step| &step.link));
                    let entry = happening.entry(history.ids, at, &block, previous);
                    let link = Link::to(&entry)?;
                    history.steps.push(Step { at, event: event.clone(), block: block.clone(), entry, link });
                }
            }
        }
        if history.steps.is_empty() {
            return Err(crate::Error::NoRecord(case, "events on this node"));
        }
        Ok(history)
    }

    /// The audit chain (DCP-07 §9.1). Its entries begin those of any later one.
    pub fn audit_chain(&self) -> Value {
        let entries = self.steps.iter().map(|step| step.entry.clone()).collect();
        audit::chain(self.ids.dcp_dispute(), entries, &self.latest().link)
    }

    /// What the case held, paid, burned or recorded as debt, in order.
    ///
    /// That is its own stakes, its arbitrators' penalties, and what it froze of its agreement.
    pub fn movements(&self) -> Vec<(Moment, Movement)> {
        let each = self.blocks.iter().flat_map(|block| {
            events::movements(&block.events, self.ids.case, &block.case)
                .into_iter()
                .map(|it| (block.time, it))
        });
        each.collect()
    }

    /// The history as it was when `step` was its latest.
    pub(crate) fn until(&self, step: &Step) -> Self {
        let blocks = self.blocks.iter().filter(|block| block.number <= step.block.number).cloned().collect();
        Self { ids: self.ids, steps: self.steps[..=step.at].into(), blocks, client: self.client.clone() }
    }

    pub(crate) fn latest(&self) -> &Step {
        self.steps.last().expect("a history begins with the opening")
    }

    pub(crate) fn case(&self) -> &Case {
        &self.latest().block.case
    }

    /// The steps that the disputes pallet announced.
    pub(crate) fn events(&self) -> impl DoubleEndedIterator<Item = (&Step, &Event<Runtime>)> {
        self.steps.iter().filter_map(|step| Some((step, step.dispute_event()?)))
    }

    /// The step at which the case became final.
    pub(crate) fn ending(&self) -> Option<&Step> {
        self.events().find(|(_, event)| matches!(event, Event::Ended { .. })).map(|(step, _)| step)
    }

    /// The ending, if `step` gave the ruling by which the case ended.
    pub(crate) fn ending_by(&self, step: &Step) -> Option<&Step> {
        let (last, _) = self.events().rfind(|(_, event)| matches!(event, Event::Ruled { .. }))?;
        self.ending().filter(|ending| last.at == step.at && ending.block.case.ruling.is_some())
    }
}
