//! A number exactly as it was written, with no float in between.

use std::borrow::Cow;

/// `digits` times ten to the `power`.
pub struct Decimal<'a> {
    pub is_negative: bool,
    /// With no zero at either end, so none at all for zero.
    pub digits: Cow<'a, str>,
    pub power: i64,
}

impl<'a> Decimal<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, rest) = leading_digits(unsigned);
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), leading_digits);
        let power: i32 = if rest.is_empty() { 0 } else { rest.strip_prefix(['e', 'E'])?.parse().ok()? };
        let fraction = fraction.trim_end_matches('0');
        let (digits, zeros): (Cow<str>, _) = if fraction.is_empty() {
            let digits = whole.trim_end_matches('0');
            (digits.trim_start_matches('0').into(), whole.len() - digits.len())
        } else {
            (whole.chars().chain(fraction.chars()).skip_while(|digit| *digit == '0').collect(), 0)
        };
        let power = i64::from(power) + zeros as i64 - fraction.len() as i64;
        (!whole.is_empty()).then(|| Self {
            is_negative: unsigned.len() < text.len() && !digits.is_empty(),
            power: if digits.is_empty() { 0 } else { power },
            digits,
        })
    }

    /// The digits before the point.
    pub fn magnitude(&self) -> i64 {
        self.digits.len() as i64 + self.power
    }

    /// Times ten to the `power`, less any fraction. `None` if that is negative or too large.
    pub fn scaled(&self, power: i64) -> Option<u64> {
        let length = (self.magnitude() + power).max(0) as usize;
        let mut digits = self.digits.bytes().map(|digit| u64::from(digit - b'0')).chain(std::iter::repeat(0));
        let number =
            (0..length).try_fold(0u64, |number, _| number.checked_mul(10)?.checked_add(digits.next()?));
        number.filter(|_| !self.is_negative)
    }
}

/// Also reads `2.0` and `1.5e18`, as tools that hold numbers in floats rewrite them.
pub fn whole_number(text: &str) -> Option<u64> {
    text.parse().ok().or_else(|| Decimal::parse(text).filter(|number| number.power >= 0)?.scaled(0))
}

fn leading_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
