//! A bound on replies that name one value many times, such as `MGET big big big`.

use crate::engine::{Error, errors};
use crate::limits;
use crate::resp::Reply;

/// Counts the bytes of a reply that is being built. Its first value always fits.
#[derive(Default)]
pub struct Room {
    used: usize,
}

impl Room {
    #[inline]
    pub fn take(&mut self, bytes: usize) -> Result<(), Error> {
        let is_first = self.used == 0;
        self.used += bytes;
        if self.used <= limits::REPEATED_BYTES || is_first { Ok(()) } else { Err(errors::reply_too_large()) }
    }

    #[inline]
    pub fn admit(&mut self, reply: Reply) -> Result<Reply, Error> {
        self.take(data_bytes(&reply)).map(|()| reply)
    }
}

pub fn data_bytes(reply: &Reply) -> usize {
    let nested = |reply| size_of::<Reply>() + data_bytes(reply);
    match reply {
        Reply::Bulk(bytes) => bytes.len(),
        Reply::Array(items) | Reply::Set(items) => items.iter().map(nested).sum(),
        Reply::Map(pairs) | Reply::Pairs(pairs) => pairs.iter().map(|(a, b)| nested(a) + nested(b)).sum(),
        _ => 0,
    }
}
