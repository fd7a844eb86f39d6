//! Moments as people write them, and as the library counts them: in seconds from 1970.

use std::time::{SystemTime, UNIX_EPOCH};

use jiff::civil::{Date, date};
use jiff::{SignedDuration, Timestamp};

pub(crate) fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64)
}

/// A time of day without its zone could be any of 26 hours, so it is refused.
pub(crate) fn parse(text: &str) -> Result<i64, &'static str> {
    let text = text.trim();
    let seconds =
        text.strip_prefix('@').or(Some(text).filter(|text| (9..=11).contains(&text.len())));
    let day = || text.parse::<Date>().ok().filter(|_| text.len() <= "2031-01-02".len());
    seconds
        .and_then(|seconds| seconds.parse().ok())
        .or_else(|| Some(day()?.duration_since(date(1970, 1, 1)).as_secs()))
        .or_else(|| Some(text.parse::<Timestamp>().ok()?.as_second()))
        .ok_or("a time is written like 2031-01-02, 2031-01-02T03:04:05Z, or @SECONDS from 1970")
}

/// In RFC 3339. A `Timestamp` would end a day before the 9999-12-31 of certificates.
pub(crate) fn in_words(seconds: i64) -> String {
    let time = date(1970, 1, 1).at(0, 0, 0, 0).saturating_add(SignedDuration::from_secs(seconds));
    format!("{time}Z")
}
