//! Dates as people and spreadsheets spell them.

use crate::time::Stamp;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

/// What `text` means in each [`Order`]. Most spellings mean the same in both.
pub fn readings(text: &str) -> [Option<Stamp>; 2] {
    match Stamp::read(text) {
        None => spelt(&text.to_ascii_lowercase()).unwrap_or_default(),
        stamp => [stamp; 2],
    }
}

/// Spells it again as ISO 8601, which is then checked as any other.
fn spelt(text: &str) -> Option<[Option<Stamp>; 2]> {
    let hour =
        text.find(':').map(|colon| text[..colon].trim_end_matches(|it: char| it.is_ascii_digit()).len());
    let (date, clock) = text.split_at(hour.unwrap_or(text.len()));
    let clock = if clock.is_empty() { "00:00".into() } else { iso_clock(clock)? };
    let words = date.split(|it: char| !it.is_ascii_alphanumeric());
    let mut words = words.filter(|word| !matches!(*word, "" | "at") && position(&WEEKDAYS, word).is_none());
    let [first, second, third] =
        [words.next()?, words.next()?, words.next().filter(|_| words.next().is_none())?];
    let number = |word: &str| {
        let ending = word.trim_start_matches(|it: char| it.is_ascii_digit());
        let digits =
            word.strip_suffix(ending).filter(|_| matches!(ending, "" | "st" | "nd" | "rd" | "th" | "t"));
        digits?.parse::<usize>().ok()
    };
    let stamp = |year, month: &str, day| {
        let year = number(year).map(|year| if year < 100 { year + 2000 } else { year })?;
        let month = number(month).or_else(|| Some(position(&MONTHS, month)? + 1))?;
        Stamp::read(&format!("{year:04}-{month:02}-{:02}T{clock}", number(day)?))
    };
    let (day_first, month_first) = (stamp(third, second, first), stamp(third, first, second));
    Some(match [first, second].map(number) {
        [Some(100..), _] => [stamp(first, second, third); 2],
        [None, _] => [month_first; 2],
        // No country puts the month first between dots.
        [_, None] => [day_first; 2],
        _ if date.contains('.') => [day_first; 2],
        _ => [day_first, month_first],
    })
}

/// Of a name or its abbreviation.
fn position(names: &[&str], word: &str) -> Option<usize> {
    names.iter().position(|name| word.len() >= 3 && name.starts_with(word))
}

/// From such as `9:05:01 pm utc`.
fn iso_clock(clock: &str) -> Option<String> {
    let (hour, rest) = clock.split_once(':')?;
    let (minutes, rest) =
        rest.split_at(rest.find(|it| !matches!(it, '0'..='9' | ':' | '.' | ',')).unwrap_or(rest.len()));
    let (hour, rest) = (hour.parse::<u8>().ok()?, rest.trim_start());
    let (hour, zone) = match (rest.strip_prefix("am"), rest.strip_prefix("pm")) {
        (Some(zone), _) if hour <= 12 => (hour % 12, zone),
        (_, Some(zone)) if hour <= 12 => (hour % 12 + 12, zone),
        _ => (hour, rest),
    };
    let offset = match zone.trim() {
        "utc" | "gmt" => "Z",
        zone => zone.trim_start_matches("utc").trim_start_matches("gmt").trim_end_matches(" utc"),
    };
    Some(format!("{hour:02}:{minutes}{offset}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_its_time() {
        for text in [
            "2026/03/04 17:05:06",
            "2026-3-4T17:05:06",
            "4.3.2026 17:05:06",
            "04-Mar-26 17:05:06",
            "March 4th, 2026 at 5:05:06 PM",
            "Wed, 4 Mar 2026 17:05:06",
            "2026-03-04 17:05:06,000",
        ] {
            assert_eq!(readings(text), [Stamp::read("2026-03-04T17:05:06"); 2], "{text}");
        }
        for text in [
            "2026-03-04 17:05:06 UTC",
            "4 Mar 2026 18:05:06 +0100",
            "2026-03-04 17:05:06 +0000 UTC",
            "1772643906",
        ] {
            assert_eq!(readings(text), [Stamp::read("2026-03-04T17:05:06Z"); 2], "{text}");
        }
    }

    #[test]
    fn slashes_may_mean_either_order() {
        assert_eq!(readings("3/4/2026 12:05 AM"), ["2026-04-03T00:05", "2026-03-04T00:05"].map(Stamp::read));
        assert_eq!(readings("3/14/26"), [None, Stamp::read("2026-03-14")]);
    }

    #[test]
    fn what_is_no_date_has_no_reading() {
        for text in
            ["noon", "17:03.98", "45000.5", "31/02/2026", "2026-03-04 17:05 CET", "1/2/3/4", "é:é", ""]
        {
            assert_eq!(readings(text), [None; 2], "{text}");
        }
    }
}
