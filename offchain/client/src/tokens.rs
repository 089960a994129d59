//! Amounts as people write them.

use crate::Error;
use assize_asa::Amount;
use assize_primitives::{Balance, DECIMALS, SYMBOL};
use std::{fmt, str::FromStr};

/// An amount that is written in whole tokens: `12.5` is 12,500,000,000,000 units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tokens(pub Balance);

impl Tokens {
    /// The number alone, as a document has it.
    pub fn amount(self) -> Amount {
        Amount::new(self.0, DECIMALS, 0)
    }
}

impl FromStr for Tokens {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let amount: Amount = text.trim().trim_end_matches(SYMBOL).parse().map_err(Error::Invalid)?;
        let invalid =
            || Error::Invalid(format!("{text:?} is too large, or has over {DECIMALS} decimal places"));
        amount.exactly(DECIMALS).map(Self).ok_or_else(invalid)
    }
}

/// From a JSON string or number.
impl<'de> serde::Deserialize<'de> for Tokens {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        assize_asa::json::text_of(&value).parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Tokens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {SYMBOL}", self.amount()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use assize_primitives::TOKEN;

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
