//! The tokens of a model call, under the names that providers give them.

use crate::json::{Object, whole_number};

const HOLDERS: [&str; 5] = ["usageDetails", "usage", "usageMetadata", "modelUsage", "tokenUsage"];
const TOTALS: [&str; 3] = ["totalTokens", "totalTokenCount", "totalUsage"];
/// Anthropic counts cached input apart from the rest.
const PARTS: [&str; 6] = [
    "inputTokens",
    "outputTokens",
    "promptTokens",
    "completionTokens",
    "cacheCreationInputTokens",
    "cacheReadInputTokens",
];

/// What `record` states, itself or under a key such as `usage`; 0 if nothing.
pub fn tokens(record: &Object) -> u32 {
    let held = HOLDERS
        .iter()
        .filter_map(|key| record.get(key)?.object().ok())
        .map(|usage| stated(&usage, &TOTALS, &PARTS).max(stated(&usage, &["total"], &["input", "output"])));
    held.max().filter(|tokens| *tokens > 0).unwrap_or_else(|| stated(record, &TOTALS, &PARTS))
}

fn stated(usage: &Object, totals: &[&str], parts: &[&str]) -> u32 {
    let read = |key: &&str| count(&usage.text(key)?);
    totals.iter().find_map(read).unwrap_or_else(|| parts.iter().filter_map(read).fold(0, u32::saturating_add))
}

pub fn count(text: &str) -> Option<u32> {
    whole_number(text).map(|count| count.try_into().unwrap_or(u32::MAX))
}
