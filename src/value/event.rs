//! What a value reports about its own insides.

use std::ops::Range;

use super::bloom::BloomEvent;
use super::cuckoo::CuckooEvent;
use super::hyperloglog::DenseCause;
use super::stream::StreamEvent;
use super::zset::{AreaSearch, Purpose};
use super::{Encoding, Limit};
use crate::base::{Bytes, UnixMillis};
use crate::encoding::dict::Sweep;
use crate::encoding::hyperloglog::Hit;
use crate::encoding::skiplist::Search;

#[derive(Clone, Debug, PartialEq)]
pub enum ValueEvent {
    Converted {
        from: Encoding,
        to: Encoding,
        cause: Cause,
    },
    /// This part was added or changed.
    Wrote(Spot),
    Removed(Spot),
    Read(Spot),
    FieldDeadlineChanged {
        field: Bytes,
        from: Option<UnixMillis>,
        to: Option<UnixMillis>,
    },
    Stream(StreamEvent),
    Bloom(BloomEvent),
    Cuckoo(CuckooEvent),
    /// An intset of `from` bytes a member was widened to take the number `by`.
    Widened {
        from: usize,
        by: i64,
    },
    /// A change to a ziplist made this many later entries grow, each because the one before it had.
    Cascaded {
        entries: usize,
    },
    Scanned(Sweep),
    /// A skiplist was searched.
    Searched {
        purpose: Purpose,
        search: Box<Search>,
    },
    /// A sorted set was searched for the places in an area.
    AreaSearched(Box<AreaSearch>),
    /// PFADD sent an element to a register, which held `before` and keeps the higher value.
    Hashed {
        element: Bytes,
        hit: Hit,
        before: u8,
    },
    /// A sparse HyperLogLog became dense.
    MadeDense(DenseCause),
    /// PFCOUNT of one key answered from the header's cache, or else from the registers.
    Estimated {
        count: u64,
        cached: bool,
    },
}

/// A part of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spot {
    /// A hash's field, or a member of a set or sorted set.
    Member(Bytes),
    /// Elements of a list, counted from its head, or of a sorted set, from its lowest score.
    Indexes(Range<usize>),
    /// Bits of a string. Bit 0 is the most significant bit of byte 0.
    Bits(Range<u64>),
}

impl Spot {
    pub fn bytes(range: Range<usize>) -> Self {
        Self::Bits(range.start as u64 * 8..range.end as u64 * 8)
    }
}

/// Why a value changed its encoding, in the learner's own numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It would hold this many elements.
    TooMany { count: usize, limit: Limit },
    /// One element, or the whole packed value, is this many bytes.
    TooLong { bytes: usize, limit: Limit },
    /// A string was changed in place, which only `raw` allows.
    EditedInPlace,
    /// SORT reads a sorted set only as a skiplist, so even a small one is converted.
    Sorted,
    /// This member cannot go into an intset.
    NotAnInteger(Bytes),
    /// A hash's listpack needed room for the deadlines of its fields.
    FieldTtl,
    /// A quicklist's only node holds half of the limit or less: `size` bytes, or else elements.
    HalfEmpty { size: usize, in_bytes: bool, limit: Limit },
    /// SPOP took most of a set, and a new one was built from the `count` members left.
    Rebuilt { count: usize },
}

impl Limit {
    /// The cause for converting, if `count` elements are over this limit.
    pub fn check_count(self, count: usize) -> Option<Cause> {
        (count > self.max).then_some(Cause::TooMany { count, limit: self })
    }

    /// The cause for converting, if `bytes` are over this limit.
    pub fn check_bytes(self, bytes: usize) -> Option<Cause> {
        (bytes > self.max).then_some(Cause::TooLong { bytes, limit: self })
    }
}
