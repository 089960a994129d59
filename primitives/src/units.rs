//! Money, time and identifiers.

use sp_arithmetic::Percent;

/// An amount in the token's smallest unit.
pub type Balance = u128;
/// Milliseconds: since the Unix epoch for an instant, or the length of a window.
pub type Moment = u64;
/// A SHA-256 digest.
pub type Hash = primitive_types::H256;
/// An X25519 public key, to which evidence is encrypted.
pub type EncryptionKey = primitive_types::H256;
/// Numbers an agreement.
pub type AgreementId = u64;
/// Numbers a case, and with it the case's investigation.
pub type CaseId = u64;
/// Numbers a precedent.
pub type PrecedentId = u64;
/// Numbers a receipt.
pub type ReceiptId = u64;
/// Numbers a debt.
pub type DebtId = u64;

/// The most parties that a case can have.
pub const MAX_PARTIES: u32 = 8;
/// The most seats that a panel can have.
pub const MAX_SEATS: u32 = 15;

/// Whether a panel of this size always has a majority, and is within bounds.
pub fn is_panel_size(seats: u8) -> bool {
    seats % 2 == 1 && (3..=MAX_SEATS).contains(&seats.into())
}

/// The token's symbol.
pub const SYMBOL: &str = "ASZ";
/// Decimal places of the token.
pub const DECIMALS: u32 = 12;
/// One token. The protocols' thresholds read it as one dollar.
pub const TOKEN: Balance = 10u128.pow(DECIMALS);

/// One second.
pub const SECOND: Moment = 1_000;
/// One minute.
pub const MINUTE: Moment = 60 * SECOND;
/// One hour.
pub const HOUR: Moment = 60 * MINUTE;
/// One day.
pub const DAY: Moment = 24 * HOUR;

/// `percent` of `amount`, rounded down so that dust stays with the payer.
pub fn percent_of(amount: Balance, percent: u8) -> Balance {
    Percent::from_percent(percent).mul_floor(amount)
}

/// Serialises an amount as a string, since JSON numbers lose digits above 2^53.
pub fn as_text<S: serde::Serializer>(amount: &Balance, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(amount)
}

/// Serialises an amount that may be absent, as [`as_text`] does or as null.
pub fn as_optional_text<S: serde::Serializer>(
    amount: &Option<Balance>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match amount {
        Some(amount) => as_text(amount, serializer),
        None => serializer.serialize_none(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panel_has_an_odd_number_of_seats_from_three_to_fifteen() {
        assert_eq!(Vec::from_iter((0..=u8::MAX).filter(|&it| is_panel_size(it))), [3, 5, 7, 9, 11, 13, 15]);
    }

    #[test]
    fn an_optional_amount_is_text_or_null() {
        let written = [Some(0), None].map(|it| as_optional_text(&it, serde_json::value::Serializer).unwrap());
        assert_eq!(written, [serde_json::json!("0"), serde_json::Value::Null]);
    }

    #[test]
    fn time_is_in_milliseconds() {
        assert_eq!([MINUTE, HOUR, DAY], [60_000, 3_600_000, 86_400_000]);
    }

    #[test]
    fn a_percentage_is_rounded_down_and_never_overflows() {
        assert_eq!([percent_of(199, 50), percent_of(Balance::MAX, 100)], [99, Balance::MAX]);
    }
}
