//! Which blocks have the events of which case, in bounded memory.

use assize_client::CaseId;
use std::{
    collections::HashMap,
    ops::{Range, RangeInclusive},
};

/// About 100 bytes and 4 for each block make a case, so two generations stay under 100 MB.
const CASES_PER_GENERATION: usize = 200_000;

/// What is known of one case's blocks.
#[derive(Clone, Default)]
pub struct Known {
    /// Sorted.
    blocks: Vec<u32>,
    /// It lacks none below this.
    scanned: u32,
    /// Nor any of these.
    followed: Range<u32>,
}

impl Known {
    /// The blocks of `span` that may have an event of the case, in order.
    pub fn candidates(&self, span: RangeInclusive<u32>) -> Vec<u32> {
        let (first, last) = ((*span.start()).max(self.scanned), *span.end());
        let unread = (first..self.followed.start.min(last + 1)).chain(first.max(self.followed.end)..=last);
        in_order(self.blocks.iter().copied().filter(|it| span.contains(it)).chain(unread))
    }
}

pub fn in_order(blocks: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let mut blocks = Vec::from_iter(blocks);
    blocks.sort_unstable();
    blocks.dedup();
    blocks
}

/// When `recent` is full it becomes `older`, and a case that nobody touched since is forgotten.
pub struct Index {
    recent: HashMap<CaseId, Known>,
    older: HashMap<CaseId, Known>,
    generation: usize,
    /// The blocks that have no event of any case which is not listed.
    followed: Range<u32>,
}

impl Default for Index {
    fn default() -> Self {
        Self {
            recent: HashMap::new(),
            older: HashMap::new(),
            generation: CASES_PER_GENERATION,
            followed: 0..0,
        }
    }
}

impl Index {
    /// The block to note next. The first is `head`.
    pub fn next(&mut self, head: u32) -> u32 {
        if self.followed.end == 0 {
            self.followed = head..head;
            let listed = self.recent.values_mut().chain(self.older.values_mut());
            listed.for_each(|known| known.followed = head..head);
        }
        self.followed.end
    }

    /// Has [`Self::next`] start anew. Histories then scan the blocks before that.
    pub fn skip_to_head(&mut self) {
        self.followed = 0..0;
    }

    /// Notes the cases of the next block.
    pub fn note(&mut self, block: u32, cases: impl IntoIterator<Item = CaseId>) {
        if block == self.followed.end {
            for case in cases {
                let blocks = &mut self.entry(case).blocks;
                if let Err(at) = blocks.binary_search(&block) {
                    blocks.insert(at, block);
                }
            }
            self.followed.end += 1;
            self.make_room();
        }
    }

    /// Notes all the blocks that a case had up to `head`.
    pub fn remember(&mut self, case: CaseId, blocks: impl IntoIterator<Item = u32>, head: u32) {
        let known = self.entry(case);
        known.blocks = in_order(known.blocks.drain(..).chain(blocks));
        known.scanned = known.scanned.max(head + 1);
        self.make_room();
    }

    pub fn known(&self, case: CaseId) -> Known {
        let listed = self.recent.get(&case).or(self.older.get(&case));
        let mut known = listed.cloned().unwrap_or_else(|| self.unlisted());
        known.followed.end = self.followed.end;
        known
    }

    fn unlisted(&self) -> Known {
        Known { followed: self.followed.clone(), ..Known::default() }
    }

    fn entry(&mut self, case: CaseId) -> &mut Known {
        let otherwise = self.older.remove(&case).unwrap_or_else(|| self.unlisted());
        self.recent.entry(case).or_insert(otherwise)
    }

    fn make_room(&mut self) {
        if self.recent.len() >= self.generation {
            if !self.older.is_empty() {
                self.followed.start = self.followed.end;
            }
            self.older = std::mem::take(&mut self.recent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_blocks_that_nobody_read_are_scanned_and_only_once() {
        let mut index = Index::default();
        assert_eq!(index.known(1).candidates(3..=5), [3, 4, 5]);
        index.remember(3, [2], 4);
        for block in index.next(6)..=1_000 {
            index.note(block, [1, 2].into_iter().filter(|_| block % 400 == 0));
        }
        assert_eq!(index.known(3).candidates(2..=1_000), [2, 5]);
        assert_eq!(index.known(2).candidates(400..=1_002), [400, 800, 1_001, 1_002]);
        assert_eq!(index.known(1).candidates(3..=500), [3, 4, 5, 400]);
        index.remember(1, [3, 400, 800], 900);
        assert_eq!(index.known(1).candidates(3..=1_000), [3, 400, 800]);
    }

    #[test]
    fn blocks_that_were_skipped_are_scanned() {
        let mut index = Index::default();
        for block in index.next(5)..=6 {
            index.note(block, [1]);
        }
        index.skip_to_head();
        assert_eq!(index.known(1).candidates(5..=8), [5, 6, 7, 8]);
        for block in index.next(9)..=12 {
            index.note(block, []);
        }
        assert_eq!([1, 2].map(|case| index.known(case).candidates(6..=12)), [[6, 7, 8]; 2]);
    }

    #[test]
    fn forgetting_bounds_the_memory_and_never_hides_a_block() {
        let mut index = Index { generation: 5, ..Index::default() };
        let case_in = |block: u32| CaseId::from(block * block % 37);
        for head in index.next(20)..400 {
            index.note(head, [case_in(head)]);
            let asked = case_in(head * 7);
            let blocks = Vec::from_iter((0..=head).filter(|&block| case_in(block) == asked));
            let candidates = index.known(asked).candidates(0..=head);
            assert!(blocks.iter().all(|block| candidates.contains(block)), "case {asked} at {head}");
            index.remember(asked, blocks, head);
            assert!(index.recent.len() + index.older.len() <= 10);
        }
    }
}
