//! Where each name and figure of a conversation first appears.

use crate::{Map, Set};

/// No Unicode table is consulted, since those change between compilers and findings are hashed.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_break = |it: char| match it {
        '\u{2000}'..='\u{206f}' | '\u{3000}'..='\u{303f}' => true,
        _ => it < '\u{c0}' && !it.is_ascii_alphanumeric(),
    };
    text.split(is_break).filter(|word| !word.is_empty())
}

/// A word in any ASCII case, as its FNV-1a hash.
fn key(word: &str) -> u64 {
    let step =
        |hash: u64, byte: u8| (hash ^ u64::from(byte.to_ascii_lowercase())).wrapping_mul(0x100_0000_01b3);
    word.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

pub fn vocabulary(text: &str) -> Set<u64> {
    words(text).map(key).collect()
}

/// What one message was the first to say. A value is a figure, or a word that is always capitalised.
#[derive(Clone, Copy, Default)]
pub struct Introduced {
    pub values: u32,
    /// Those of them that are in the final answer.
    pub answer_values: u32,
}

/// One count for each of `texts`. What the task says is introduced by none.
pub fn introduced<'a>(task: &str, texts: impl Iterator<Item = &'a str>, answer: &str) -> Vec<Introduced> {
    let given = vocabulary(task);
    let mut first_uses = Map::default();
    let mut counts = Vec::new();
    for (position, text) in (0u32..).zip(texts) {
        counts.push(Introduced::default());
        for word in words(text) {
            first_uses.entry(key(word)).or_insert((position, true)).1 &= looks_like_value(word);
        }
    }
    let answer = vocabulary(answer);
    for (key, (position, is_value)) in first_uses {
        if is_value && !given.contains(&key) {
            counts[position as usize].values += 1;
            counts[position as usize].answer_values += u32::from(answer.contains(&key));
        }
    }
    counts
}

/// Single digits mostly number lists.
fn looks_like_value(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9', _, ..] | [b'A'..=b'Z', _, _, ..])
}
