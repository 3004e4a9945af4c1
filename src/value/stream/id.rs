//! The ID of a stream entry.

use std::fmt;

use crate::base::Bytes;

/// A time in milliseconds, and a sequence number that tells apart the entries of one millisecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct StreamId {
    pub ms: u64,
    pub seq: u64,
}

impl StreamId {
    pub const MIN: Self = Self { ms: 0, seq: 0 };
    pub const MAX: Self = Self { ms: u64::MAX, seq: u64::MAX };

    pub fn next(self) -> Option<Self> {
        u128::from(self).checked_add(1).map(Self::from)
    }

    pub fn previous(self) -> Option<Self> {
        u128::from(self).checked_sub(1).map(Self::from)
    }
}

/// In big-endian order, this number is the ID's key in the radix tree and in an RDB file.
impl From<StreamId> for u128 {
    fn from(id: StreamId) -> Self {
        Self::from(id.ms) << 64 | Self::from(id.seq)
    }
}

impl From<u128> for StreamId {
    fn from(number: u128) -> Self {
        Self { ms: (number >> 64) as u64, seq: number as u64 }
    }
}

impl From<StreamId> for Bytes {
    #[inline]
    fn from(id: StreamId) -> Self {
        let (mut text, mut len) = ([b'-'; 42], 0);
        for part in [id.ms, id.seq] {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(part).as_bytes();
            text[len..][..digits.len()].copy_from_slice(digits);
            len += digits.len() + 1;
        }
        Self::new(&text[..len - 1])
    }
}

impl fmt::Display for StreamId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.ms, self.seq)
    }
}
