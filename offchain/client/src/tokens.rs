//! Amounts as people write them.

use crate::Error;
use assize_primitives::{Balance, DECIMALS, TOKEN};
use std::{fmt, str::FromStr};

/// The token's symbol.
pub const SYMBOL: &str = "ASZ";

const PLACES: usize = DECIMALS as usize;

/// An amount that is written in whole tokens: `12.5` is 12,500,000,000,000 units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tokens(pub Balance);

impl FromStr for Tokens {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let invalid = |cause: &str| Error::Invalid(format!("{text:?} is not an amount: {cause}"));
        let number = text.trim().trim_end_matches(SYMBOL).trim_end();
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if !number.contains(|c: char| c.is_ascii_digit())
            || !whole.bytes().chain(fraction.bytes()).all(|c| c.is_ascii_digit())
        {
            return Err(invalid("write digits and at most one point, as in 1250.5"));
        }
        if fraction.len() > PLACES {
            return Err(invalid(&format!("the token has {DECIMALS} decimal places")));
        }
        format!("{whole}{fraction:0<PLACES$}").parse().map(Self).map_err(|_| invalid("it is too large"))
    }
}

/// From a JSON string or number.
impl<'de> serde::Deserialize<'de> for Tokens {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        value
            .as_str()
            .map_or_else(|| value.to_string(), String::from)
            .parse()
            .map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Tokens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = format!("{}.{:0PLACES$}", self.0 / TOKEN, self.0 % TOKEN);
        f.pad(&format!("{} {SYMBOL}", number.trim_end_matches('0').trim_end_matches('.')))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_exactly_and_written_back() {
        for (text, units) in
            [("0 ASZ", 0), ("100 ASZ", 100 * TOKEN), ("12.5 ASZ", 25 * TOKEN / 2), ("0.000000000001 ASZ", 1)]
        {
            assert_eq!(text.parse::<Tokens>().unwrap(), Tokens(units));
            assert_eq!(Tokens(units).to_string(), text);
        }
        assert_eq!(".5".parse::<Tokens>().unwrap(), Tokens(TOKEN / 2));
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for text in ["", ".", "1,000", "-1", "+1", "1e3", "1.2.3", "0.0000000000001", &"9".repeat(30)] {
            assert!(text.parse::<Tokens>().is_err(), "{text}");
        }
    }
}
