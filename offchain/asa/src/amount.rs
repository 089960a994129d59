//! Exact decimal amounts, in any currency.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};
use std::{fmt, str::FromStr};

/// More than any currency has.
const MAX_PLACES: u32 = 24;

/// A number that is not negative, with the decimal places that it was written with.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub struct Amount {
    digits: u128,
    places: u32,
}

impl Amount {
    /// `digits` with the point `places` from their end, less the zeros beyond the first `least_places`.
    pub fn new(mut digits: u128, mut places: u32, least_places: u32) -> Self {
        while places > least_places && digits.is_multiple_of(10) {
            (digits, places) = (digits / 10, places - 1);
        }
        Self { digits, places }
    }

    /// The decimal places that it was written with.
    pub fn places(self) -> u32 {
        self.places
    }

    /// In units of that many places, unless that would lose a digit or overflow.
    pub fn exactly(self, places: u32) -> Option<u128> {
        self.rounded_down(places).filter(|&units| Some(units) == self.rounded_up(places))
    }

    /// In such units, rounded down.
    pub fn rounded_down(self, places: u32) -> Option<u128> {
        self.scaled(places).map(|(dividend, divisor)| dividend / divisor)
    }

    /// In such units, rounded up.
    pub fn rounded_up(self, places: u32) -> Option<u128> {
        self.scaled(places).map(|(dividend, divisor)| dividend.div_ceil(divisor))
    }

    fn scaled(self, places: u32) -> Option<(u128, u128)> {
        let power = |more: u32, less: u32| 10u128.checked_pow(more.saturating_sub(less));
        Some((self.digits.checked_mul(power(places, self.places)?)?, power(self.places, places)?))
    }
}

impl FromStr for Amount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let invalid = |cause: &str| format!("{text:?} is not an amount: {cause}");
        let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let digits = format!("{whole}{fraction}");
        if digits.is_empty() || !digits.bytes().all(|it| it.is_ascii_digit()) {
            return Err(invalid("write digits and at most one point, as in 1250.5"));
        }
        let places = u32::try_from(fraction.len()).ok().filter(|&places| places <= MAX_PLACES);
        let (digits, places) =
            digits.parse().ok().zip(places).ok_or_else(|| invalid("it has too many digits"))?;
        Ok(Self { digits, places })
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{:01$}", self.digits, self.places as usize + 1);
        let (whole, fraction) = digits.split_at(digits.len() - self.places as usize);
        write!(f, "{whole}{}{fraction}", if fraction.is_empty() { "" } else { "." })
    }
}

/// From a JSON string or number.
impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        // Programs write small numbers as 1e-7.
        let plain =
            value.as_f64().filter(|_| value.to_string().contains(['e', 'E'])).map(|it| it.to_string());
        plain.unwrap_or_else(|| crate::json::text_of(&value)).parse().map_err(D::Error::custom)
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_keeps_every_digit() {
        for text in ["0", "5.00", "0.004", "123456789.123456789012345678"] {
            assert_eq!(text.parse::<Amount>().unwrap().to_string(), text);
            assert_eq!(serde_json::from_str::<Amount>(text).unwrap().to_string(), text);
        }
        assert_eq!(serde_json::from_str::<Amount>("1e-7").unwrap().to_string(), "0.0000001");
        let amount: Amount = "2.675".parse().unwrap();
        assert_eq!((amount.exactly(2), amount.exactly(4), amount.exactly(40)), (None, Some(26_750), None));
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for text in ["", ".", "1,000", "-1", "+1", "1e3", "1.2.3", "$5", &"9".repeat(40)] {
            assert!(text.parse::<Amount>().is_err(), "{text}");
        }
    }
}
