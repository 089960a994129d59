//! Counts words as `split_whitespace` would, many times faster.

/// The transitions in a block fit a byte, which lets the compiler count a vector of them at a time.
const BLOCK: usize = 256;

pub(crate) fn count_words(mut text: &str) -> usize {
    let (mut words, mut follows_space) = (0, true);
    while !text.is_empty() {
        let (block, rest) = text.split_at(text.floor_char_boundary(BLOCK));
        let bytes = block.as_bytes();
        // Every white space outside ASCII starts with one of these bytes.
        if bytes.iter().fold(false, |found, &it| found | (it == 0xc2) | (it.wrapping_sub(0xe1) < 3)) {
            for is_space in block.chars().map(char::is_whitespace) {
                words += usize::from(follows_space & !is_space);
                follows_space = is_space;
            }
        } else {
            let starts =
                bytes.iter().zip(&bytes[1..]).map(|(&one, &next)| u8::from(is_space(one) & !is_space(next)));
            words += usize::from(starts.fold(0, u8::wrapping_add))
                + usize::from(follows_space & !is_space(bytes[0]));
            follows_space = is_space(bytes[bytes.len() - 1]);
        }
        text = rest;
    }
    words
}

fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') < 5)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{
        prelude::*,
        test_runner::{Config, RngSeed},
    };

    #[test]
    fn every_white_space_parts_words() {
        for space in (char::MIN..'\u{4000}').filter(|it| it.is_whitespace()) {
            assert_eq!(count_words(&format!("a{space}").repeat(300)), 300, "{space:?}");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_count_is_the_standard_librarys(runs in prop::collection::vec("[ab \t\nñ字]{0,300}[\u{a0}\u{3000}—]?", 0..4)) {
            let text = runs.concat();
            prop_assert_eq!(count_words(&text), text.split_whitespace().count());
        }
    }
}
