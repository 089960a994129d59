//! Finding the equal keys among millions. A hash table of that size would miss the cache on every
//! look-up, so each record would cost more the longer its log is. Sorting reads memory in order.

use crate::Map;
use rayon::prelude::*;
use std::hash::{BuildHasher, Hash};

/// Fewer positions are not worth handing to another thread.
const BATCH: usize = 4096;

/// For each of `count` positions, the first that has an equal key. One with no key is its own first.
pub fn firsts<K: Eq + Hash>(count: usize, key: impl Fn(usize) -> Option<K> + Sync) -> Vec<u32> {
    let hasher = foldhash::quality::RandomState::default();
    firsts_by_hash(count, key, |key| hasher.hash_one(key) as u32)
}

fn firsts_by_hash<K: Eq + Hash>(
    count: usize,
    key: impl Fn(usize) -> Option<K> + Sync,
    hash: impl Fn(K) -> u32 + Sync,
) -> Vec<u32> {
    let positions = || (0..count).into_par_iter().with_min_len(BATCH);
    let mark = |position| Some(u64::from(hash(key(position)?)) << 32 | position as u64);
    let mut marks: Vec<_> = positions().filter_map(mark).collect();
    // Stable, and by the hash alone, so that a key that recurs often needs no more sorting.
    marks.sort_by_key(|mark| mark >> 32);

    let mut firsts: Vec<_> = (0..count as u32).collect();
    for alike in marks.chunk_by(|a, b| a >> 32 == b >> 32) {
        alike[1..].iter().for_each(|mark| firsts[*mark as u32 as usize] = alike[0] as u32);
    }

    let only_hash_matches = |position: &usize| {
        let first = firsts[*position] as usize;
        first != *position && key(first) != key(*position)
    };
    let mut strays = Map::default();
    for position in positions().filter(only_hash_matches).collect::<Vec<_>>() {
        firsts[position] = *strays.entry(key(position)).or_insert(position as u32);
    }
    firsts
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn the_first_equal_key_is_found_even_when_hashes_collide(keys: Vec<Option<u8>>, hashes in 1..300u32) {
            let first = |at: usize| keys.iter().position(|key| key.is_some() && *key == keys[at]).unwrap_or(at);
            let expected: Vec<_> = (0..keys.len()).map(|at| first(at) as u32).collect();
            prop_assert_eq!(&firsts(keys.len(), |at| keys[at]), &expected);
            prop_assert_eq!(firsts_by_hash(keys.len(), |at| keys[at], |key| u32::from(key) % hashes), expected);
        }
    }

    #[test]
    fn keys_match_across_threads_batches() {
        let expected: Vec<_> = (0..5 * BATCH as u32).map(|at| at % 5000).collect();
        assert_eq!(firsts_by_hash(expected.len(), |at| Some(at % 5000), |key| key as u32 % 7), expected);
    }
}
