//! Which of a deliverable's sentences are checked.

use crate::{Error, Result, deliverable::sha256};
use std::collections::BTreeSet;

/// How many claims are checked if the terms do not say, and at most.
pub(crate) const USUAL_CLAIMS: u64 = 5;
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
        let mut drawn = BTreeSet::new();
        for sentence in sentences(text) {
            drawn.insert((rank(sentence, seed), sentence));
            if drawn.len() > claims * DRAWS_PER_CLAIM {
                drawn.pop_last();
            }
        }
        Self { sentences: drawn.into_iter().map(|it| it.1).collect(), claims }
    }
}

/// The lowest is drawn first. Each is an exponential wait at the rate of the sentence's length, so its chance is its
/// share of the text, and packing claims into one sentence does not hide them.
fn rank(sentence: &str, seed: [u8; 32]) -> u64 {
    let digest = sha256(&[&seed[..], sentence.as_bytes()].concat());
    let random = u32::from_le_bytes(std::array::from_fn(|at| digest[at]));
    let uniform = (f64::from(random) + 0.5) / 2f64.powi(32);
    // Positive floats sort as their bits do.
    (-uniform.ln() / letters(sentence).count() as f64).to_bits()
}

fn letters(sentence: &str) -> impl Iterator<Item = char> {
    sentence.chars().filter(|it| it.is_alphanumeric())
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['\n', '。'])
        .flat_map(|it| it.split_inclusive(". "))
        .flat_map(|it| it.split_inclusive("? "))
        .flat_map(|it| it.split_inclusive("! "))
        .map(str::trim)
        .filter(|it| letters(it).take(SHORTEST).count() == SHORTEST)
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
    fn claims_packed_into_one_sentence_are_drawn_by_their_length() {
        let packed = String::from_iter((100..150).map(|it| format!("False {it}; ")));
        let text = String::from_iter((100..300).map(|it| format!("Sound {it}.\n"))) + &packed;
        let is_first = |&seed: &u8| Sample::with_seed(&text, 1, [seed; 32]).sentences[0] == packed.trim();
        let times = (0..200).filter(is_first).count();
        assert!((25..55).contains(&times), "a fifth of the text came first {times} times of 200");
    }

    #[test]
    fn the_sample_is_bounded() {
        let text = String::from_iter((0..100).map(|it| format!("Claim {it}. ")));
        let sizes = [0, 2, u64::MAX].map(|asked| Sample::with_seed(&text, asked, [0; 32]).sentences.len());
        assert_eq!(sizes, [15, 6, 60]);
    }
}
