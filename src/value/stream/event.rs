//! What a stream reports about its entries and groups.

use super::StreamId;
use crate::base::Bytes;
use crate::value::{Cause, ValueEvent};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StreamEvent {
    Added(StreamId),
    /// XRANGE or XREAD gave the entries from the first of these IDs to the second.
    Read(StreamId, StreamId),
    /// An idempotent XADD was recognised as a repeat of this entry.
    Repeated(StreamId),
    /// The entry was flagged as deleted. Its bytes stay until its node goes.
    Deleted(StreamId),
    /// `cause` is why the node before it was full. A node is full on reaching its limit of bytes.
    NodeOpened {
        master_id: StreamId,
        cause: Option<Cause>,
    },
    /// A node went, with this many live entries.
    NodeDropped {
        master_id: StreamId,
        entries: usize,
    },
    /// An approximate trim stopped at this node, since some of its entries must stay.
    NodeSpared {
        master_id: StreamId,
        entries: usize,
    },
    /// A group got a new entry. With NOACK no consumer has it pending.
    Delivered {
        group: Bytes,
        id: StreamId,
        consumer: Option<Bytes>,
    },
    /// A consumer read an entry of its own history.
    DeliveredAgain {
        group: Bytes,
        id: StreamId,
        deliveries: i64,
    },
    Acknowledged {
        group: Bytes,
        id: StreamId,
        owner: Option<Bytes>,
    },
    Claimed {
        group: Bytes,
        id: StreamId,
        from: Option<Bytes>,
        to: Bytes,
    },
    Released {
        group: Bytes,
        id: StreamId,
        from: Option<Bytes>,
    },
    /// An entry left a pending list because it left the stream.
    ReferenceDropped {
        group: Bytes,
        id: StreamId,
    },
    /// ACKED kept an entry, since this group has not read or not acknowledged it.
    StillNeeded {
        group: Bytes,
        id: StreamId,
    },
}

impl From<StreamEvent> for ValueEvent {
    fn from(event: StreamEvent) -> Self {
        Self::Stream(event)
    }
}
