//! How times, amounts, rates and names are written.

use assize_primitives::{
    Balance, Moment, TOKEN, Tag,
    risk::{Day, start_of},
};
use jiff::Timestamp;
use serde::Serialize;

/// To the second, in UTC.
pub fn time(moment: Moment) -> String {
    let instant = i64::try_from(moment).ok().and_then(|it| Timestamp::from_millisecond(it).ok());
    format!("{:.0}", instant.unwrap_or(Timestamp::MAX))
}

/// Such as `2027-01-31`.
pub fn date(day: Day) -> String {
    time(start_of(day))[..10].into()
}

/// In whole units. The protocol's amounts are floats, and these are advice that moves no money.
pub fn money(amount: Balance) -> f64 {
    amount as f64 / TOKEN as f64
}

/// To four places.
pub fn rounded(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4
}

/// `part` ÷ `whole`, unless there is no whole.
pub fn rate(part: impl Into<u128>, whole: impl Into<u128>) -> Option<f64> {
    Some(whole.into()).filter(|&whole| whole > 0).map(|whole| rounded(part.into() as f64 / whole as f64))
}

/// The text of a tag, if there is one.
pub fn tag(tag: &Option<Tag>) -> Option<String> {
    tag.as_ref().and_then(Tag::text).map(String::from)
}

/// An enum's JSON name, as words.
pub fn words(variant: impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().replace('_', " ")
}
