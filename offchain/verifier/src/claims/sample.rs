//! Which of a deliverable's sentences are checked.

use crate::{Error, Result, deliverable::sha256};
use std::collections::BTreeMap;

/// How many claims are checked if the terms do not say, and at most.
const USUAL_CLAIMS: u64 = 5;
const MAX_CLAIMS: u64 = 20;
/// Some sentences state no fact, so this many are drawn for each claim.
const DRAWS_PER_CLAIM: usize = 3;
/// What has fewer letters and digits is a list's number or a table's rule.
const SHORTEST: usize = 4;

pub(crate) struct Sample<'a> {
    /// In random order.
    pub sentences: Vec<&'a str>,
    /// The first so many that are claims count.
    pub claims: usize,
}

impl<'a> Sample<'a> {
    /// The seed is the evaluator's and new each time. A provider could rewrite its work until one derived from that suited it.
    pub fn draw(text: &'a str, asked: u64) -> Result<Self> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed)
            .map_err(|cause| Error::Config(format!("the system gives no random numbers: {cause}")))?;
        Ok(Self::with_seed(text, asked, seed))
    }

    fn with_seed(text: &'a str, asked: u64, seed: [u8; 32]) -> Self {
        let claims = if asked == 0 { USUAL_CLAIMS } else { asked.min(MAX_CLAIMS) } as usize;
        // The rank depends on the words alone, so neither placing nor repeating a sentence changes its chance.
        let mut drawn = BTreeMap::new();
        for sentence in sentences(text) {
            drawn.insert(sha256(&[&seed[..], sentence.as_bytes()].concat()), sentence);
            if drawn.len() > claims * DRAWS_PER_CLAIM {
                drawn.pop_last();
            }
        }
        Self { sentences: drawn.into_values().collect(), claims }
    }
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['\n', '。'])
        .flat_map(|it| it.split_inclusive(". "))
        .flat_map(|it| it.split_inclusive("? "))
        .flat_map(|it| it.split_inclusive("! "))
        .map(str::trim)
        .filter(|it| it.chars().filter(|it| it.is_alphanumeric()).take(SHORTEST).count() == SHORTEST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_ends_at_a_stop_or_a_line_and_not_within_a_number() {
        let found = Vec::from_iter(sentences(
            "1. It rose 3.5%. Did it? It did!\r\n|---|\n売上が伸びた。利益は減った。",
        ));
        assert_eq!(found, ["It rose 3.5%.", "Did it?", "It did!", "売上が伸びた。", "利益は減った。"]);
    }

    #[test]
    fn repeating_or_placing_a_sentence_does_not_help_it_into_the_sample() {
        let text = "A safe claim. ".repeat(50) + "A second claim. A third claim. A risky claim.";
        let first = |seed| Sample::with_seed(&text, 1, [seed; 32]).sentences[0];
        for sentence in ["A safe claim.", "A risky claim."] {
            let times = (0..200).filter(|&seed| first(seed) == sentence).count();
            assert!((25..75).contains(&times), "{sentence} came first {times} times of 200");
        }
    }

    #[test]
    fn the_sample_is_bounded() {
        let text = String::from_iter((0..100).map(|it| format!("Claim {it}. ")));
        let sizes = [0, 2, u64::MAX].map(|asked| Sample::with_seed(&text, asked, [0; 32]).sentences.len());
        assert_eq!(sizes, [15, 6, 60]);
    }
}
