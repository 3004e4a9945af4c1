//! The ways in which commands spell IDs.

use crate::engine::errors::Error;
use crate::value::stream::StreamId;

pub const INVALID: Error = Error::fixed("ERR Invalid stream ID specified as stream command argument");
const MAX_BYTES: usize = 127;

/// `5-1`, or `5` for `5-0`.
pub fn exact(text: &[u8]) -> Result<StreamId, Error> {
    with_default_seq(text, 0)
}

pub fn all_exact(texts: &[&[u8]]) -> Result<Vec<StreamId>, Error> {
    texts.iter().map(|text| exact(text)).collect()
}

/// An exact ID, or `-` or `+` for the least or the greatest.
pub fn or_extreme(text: &[u8], default_seq: u64) -> Result<StreamId, Error> {
    match text {
        b"-" => Ok(StreamId::MIN),
        b"+" => Ok(StreamId::MAX),
        _ => with_default_seq(text, default_seq),
    }
}

/// The first ID within a range. `(` leaves out the one named.
pub fn range_start(text: &[u8]) -> Result<StreamId, Error> {
    match text {
        [b'(', id @ ..] => exact(id)?.next().ok_or(Error::fixed("ERR invalid start ID for the interval")),
        _ => or_extreme(text, 0),
    }
}

/// The last ID within a range. A time alone takes in its whole millisecond.
pub fn range_end(text: &[u8]) -> Result<StreamId, Error> {
    match text {
        [b'(', id @ ..] => with_default_seq(id, u64::MAX)?
            .previous()
            .ok_or(Error::fixed("ERR invalid end ID for the interval")),
        _ => or_extreme(text, u64::MAX),
    }
}

fn with_default_seq(text: &[u8], default_seq: u64) -> Result<StreamId, Error> {
    if text.len() > MAX_BYTES {
        return Err(INVALID);
    }
    match memchr::memchr(b'-', text) {
        Some(dash) => Ok(StreamId { ms: part(&text[..dash])?, seq: part(&text[dash + 1..])? }),
        None => Ok(StreamId { ms: part(text)?, seq: default_seq }),
    }
}

/// Unlike other integers in Redis, these may start with spaces, a plus or zeros.
pub fn part(text: &[u8]) -> Result<u64, Error> {
    str::from_utf8(text.trim_ascii_start()).ok().and_then(|text| text.parse().ok()).ok_or(INVALID)
}
