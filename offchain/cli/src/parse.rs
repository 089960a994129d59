//! Arguments as people type them.

pub use assize_client::words::duration;

use crate::{home, keystore::Keystore};
use anyhow::{Context, Result, anyhow};
use assize_client::{AccountId, ConflictType, HOUR, Hash, Moment, Reach, Score, Subject, dev};
use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

/// The name of a dev account or of a key in the keystore, or an address.
pub fn account(text: &str) -> Result<AccountId> {
    if let Some(account) = dev::account(text) {
        return Ok(account);
    }
    let key = Keystore::in_home(&home::find()?).find(text).map_err(|cause| anyhow!("{cause:#}"))?;
    Ok(key
        .context("it is not an SS58 address, nor the name of a dev account or of a key in the keystore")?
        .account)
}

/// How far a window reaches, in whole hours.
pub fn reach(text: &str) -> Result<Reach> {
    let hours = duration(text)?.div_ceil(HOUR).try_into().unwrap_or(u32::MAX);
    Reach::try_from(hours).map_err(anyhow::Error::msg)
}

/// An RFC 3339 instant, or a date or time in UTC.
pub fn instant(text: &str) -> Result<Timestamp> {
    let in_utc = |_| TimeZone::UTC.to_timestamp(text.parse::<DateTime>()?);
    text.parse()
        .or_else(in_utc)
        .map_err(|_| anyhow!("write a time such as 2026-03-01T12:00:00Z, or a date such as 2026-03-01"))
}

/// An instant as the chain counts it.
pub fn moment(text: &str) -> Result<Moment> {
    instant(text)?.as_millisecond().try_into().map_err(|_| anyhow!("it is before 1970"))
}

/// A type of conflict, with or without `_conflict`.
pub fn conflict_type(text: &str) -> Result<ConflictType, value::Error> {
    variant(&format!("{text}_conflict")).or_else(|_| variant(text))
}

/// A type of incident or of conflict.
pub fn subject(text: &str) -> Result<Subject> {
    let incident = |not_conflict| {
        variant(text).map(Subject::Incident).map_err(|cause| anyhow!("{cause}; or else {not_conflict}"))
    };
    conflict_type(text).map(Subject::Conflict).or_else(incident)
}

/// A SHA-256 in hex, with or without `0x`.
pub fn hash(text: &str) -> Result<Hash> {
    text.parse().map_err(|_| anyhow!("a hash is 64 hex digits"))
}

/// A variant of an enum by its JSON name, in any case and with `-` for `_`.
pub fn variant<T: DeserializeOwned>(text: &str) -> Result<T, value::Error> {
    T::deserialize(text.to_lowercase().replace('-', "_").into_deserializer())
}

/// From 0 to 100.
pub fn score(text: &str) -> Result<Score> {
    Ok(assize_client::asa::json::score(text)?)
}

/// An `http` or `https` address.
pub fn web_address(text: &str) -> Result<url::Url> {
    let url = text.parse::<url::Url>().ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    url.context("write an address such as https://example.com/hooks")
}

/// `NAME=VALUE`.
pub fn assignment(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("write a name, then = and a value")?;
    Ok((name.trim().into(), value.trim().into()))
}

/// From 0 to 100, with or without `%`.
pub fn percent(text: &str) -> Result<u8> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|it| *it <= 100).context("write a whole percentage, from 0 to 100")
}

/// `NAME=TEXT`, with any ids of evidence after the name, each behind a comma.
pub fn cited(text: &str) -> Result<(String, Vec<String>, String)> {
    let (head, text) = assignment(text)?;
    let mut parts = head.split(',').map(|part| part.trim().to_owned());
    Ok((parts.next().unwrap_or_default(), parts.collect(), text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use assize_client::{DAY, IncidentType, MINUTE};

    #[test]
    fn durations_need_a_unit_of_fixed_length() {
        for (text, length) in
            [("14d", 14 * DAY), ("2 weeks", 14 * DAY), ("1h 30m", HOUR + 30 * MINUTE), ("PT2H", 2 * HOUR)]
        {
            assert_eq!(duration(text).unwrap(), length, "{text}");
        }
        for text in ["14", "-1h", "1 month", ""] {
            assert!(duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_time_without_a_zone_is_utc() {
        for text in ["2026-03-01", "2026-03-01 00:00", "2026-03-01T02:00:00+02:00"] {
            assert_eq!(instant(text).unwrap().to_string(), "2026-03-01T00:00:00Z", "{text}");
        }
    }

    #[test]
    fn a_wrong_variant_lists_the_right_ones() {
        assert_eq!(variant::<IncidentType>("Data-Loss").unwrap(), IncidentType::DataLoss);
        assert!(variant::<IncidentType>("oops").unwrap_err().to_string().contains("service_failure"));
    }

    #[test]
    fn a_mistyped_address_is_refused() {
        let address = account("Alice").unwrap().to_string();
        assert_eq!(account(&address).unwrap(), account("alice").unwrap());
        assert!(account(&address.replace('w', "x")).is_err());
    }
}
