//! The index in the node's database: one entry for each case, and how far it has got.

use super::Result;
use crate::service::Backend;
use assize_client::CaseId;
use assize_runtime::concerns::Concerned;
use codec::{Decode, DecodeAll, Encode};
use sc_client_api::AuxStore;
use std::{collections::BTreeMap, sync::Arc};

const PROGRESS_KEY: &[u8] = b"assize/case-index/progress";

#[derive(Default, Encode, Decode)]
pub struct Progress {
    /// Every block up to this one was indexed or missed. The genesis block has no events.
    pub last: u32,
    pub last_missed: Option<u32>,
}

#[derive(Default, Encode, Decode)]
pub struct Entry {
    /// None if that block was missed, or is yet to come.
    pub opened_in: Option<u32>,
    pub blocks: Vec<u32>,
}

/// It goes to the backend, since a write through the client would take the lock that imports need.
#[derive(Clone)]
pub struct Store(pub Arc<Backend>);

impl Store {
    pub fn progress(&self) -> Result<Progress> {
        self.read(PROGRESS_KEY)
    }

    pub fn entry(&self, case: CaseId) -> Result<Entry> {
        self.read(&key_of(case))
    }

    fn read<T: Decode + Default>(&self, key: &[u8]) -> Result<T> {
        let Some(bytes) = self.0.get_aux(key)? else { return Ok(T::default()) };
        T::decode_all(&mut &bytes[..])
            .map_err(|cause| format!("the index of cases is damaged: {cause}").into())
    }
}

fn key_of(case: CaseId) -> Vec<u8> {
    (b"assize/case-index/case", case).encode()
}

/// The blocks that follow those in the store.
pub struct Batch<'a> {
    store: &'a Store,
    progress: Progress,
    entries: BTreeMap<CaseId, Entry>,
}

impl<'a> Batch<'a> {
    pub fn new(store: &'a Store) -> Result<Self> {
        Ok(Self { store, progress: store.progress()?, entries: BTreeMap::new() })
    }

    pub fn next_block(&self) -> u32 {
        self.progress.last + 1
    }

    /// Adds the next block, or with none notes that it was missed.
    pub fn add(&mut self, concerned: Option<Concerned>) -> Result<()> {
        let number = self.next_block();
        self.progress.last = number;
        let Some(Concerned { cases, opened }) = concerned else {
            self.progress.last_missed = Some(number);
            return Ok(());
        };
        for case in cases {
            let mut entry = self.entries.remove(&case).map_or_else(|| self.store.entry(case), Ok)?;
            entry.opened_in = entry.opened_in.or(opened.contains(&case).then_some(number));
            entry.blocks.push(number);
            self.entries.insert(case, entry);
        }
        Ok(())
    }

    /// In one transaction, so that no stop leaves the progress ahead of an entry or behind it.
    pub fn write(self) -> Result<()> {
        let mut changes = Vec::from_iter(self.entries.iter().map(|(&case, it)| (key_of(case), it.encode())));
        changes.push((PROGRESS_KEY.into(), self.progress.encode()));
        let changes = Vec::from_iter(changes.iter().map(|(key, value)| (&key[..], &value[..])));
        Ok(self.store.0.insert_aux(&changes, &[])?)
    }
}
