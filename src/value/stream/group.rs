//! A consumer group: how far it has read, and what it was given but has not acknowledged.
//!
//! The pending entries list (PEL) is indexed three ways: by ID for XACK, by consumer for a
//! consumer's own history, and by time of delivery to find what has been idle longest.

use imbl::{OrdMap, OrdSet};

use super::id_map::{EMPTY_TREE_BYTES, IdMap};
use super::{Entries, StreamId};
use crate::base::{Bytes, UnixMillis};
use crate::encoding::jemalloc;

/// The sizes of Redis's own structs.
const GROUP_BYTES: usize = 64;
const CONSUMER_BYTES: usize = 32;
const PENDING_BYTES: usize = 64;
/// A name's path and leaf in a radix tree, apart from its own bytes.
const NAME_BYTES: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pending {
    /// `None` once XNACK has released it for anyone to claim.
    pub owner: Option<Bytes>,
    pub delivered_at: UnixMillis,
    pub deliveries: i64,
}

impl Pending {
    pub fn has_idled(&self, millis: i64, now: UnixMillis) -> bool {
        self.owner.is_none() || millis == 0 || now.saturating_sub(self.delivered_at) >= millis
    }
}

#[derive(Clone, Debug)]
pub struct Consumer {
    /// When it last asked for anything.
    pub seen_at: UnixMillis,
    /// When it last got something.
    pub active_at: Option<UnixMillis>,
    pending: OrdSet<StreamId>,
}

impl Consumer {
    pub fn pending_count(&self) -> usize {
        self.pending.len()
    }

    pub fn pending_from(&self, start: StreamId) -> impl Iterator<Item = StreamId> {
        self.pending.range(start..).copied()
    }
}

/// A place in the order of claiming: released entries first, then by time, then by arrival.
type Turn = (Option<UnixMillis>, u64);

#[derive(Clone, Debug)]
pub struct Group {
    name: Bytes,
    /// The last ID delivered.
    pub last_id: StreamId,
    /// How many entries had ever been added when that one was, if known.
    pub entries_read: Option<u64>,
    pending: IdMap<(Pending, Turn)>,
    by_turn: OrdMap<Turn, StreamId>,
    arrivals: u64,
    consumers: OrdMap<Bytes, Consumer>,
    consumer_bytes: usize,
}

impl Group {
    pub fn new(name: &[u8], last_id: StreamId, entries_read: Option<u64>) -> Self {
        Self {
            name: name.into(),
            last_id,
            entries_read,
            pending: IdMap::default(),
            by_turn: OrdMap::new(),
            arrivals: 0,
            consumers: OrdMap::new(),
            consumer_bytes: 0,
        }
    }

    pub fn name(&self) -> &Bytes {
        &self.name
    }

    /// How many entries are yet to be delivered. Deletions can make that unknowable.
    pub fn lag(&self, entries: &Entries) -> Option<i64> {
        let history = entries.history();
        if history.entries_added == 0 || entries.is_empty() {
            return Some(0);
        }
        if self.last_id.max(history.max_deleted_id) < entries.first_id() {
            return Some(entries.len() as i64);
        }
        let counted = self.entries_read.filter(|_| !entries.has_gap_from(self.last_id));
        let read = counted.or_else(|| entries.added_up_to(self.last_id))?;
        Some(history.entries_added.wrapping_sub(read) as i64)
    }

    pub fn pending_count(&self) -> usize {
        self.pending.len()
    }

    pub fn pending(&self, id: StreamId) -> Option<&Pending> {
        self.pending.get(id).map(|(pending, _)| pending)
    }

    /// The pending entries from `start` on, in the order of their IDs.
    pub fn pending_from(&self, start: StreamId) -> impl DoubleEndedIterator<Item = (StreamId, &Pending)> {
        self.pending.range(start..).map(|(id, (pending, _))| (id, pending))
    }

    /// The pending entries in the order in which XREADGROUP CLAIM takes them.
    pub fn longest_idle(&self) -> impl Iterator<Item = (StreamId, &Pending)> {
        self.by_turn.values().filter_map(|id| Some((*id, self.pending(*id)?)))
    }

    /// The entries that XNACK released, in the order of their release.
    pub fn released(&self) -> impl Iterator<Item = StreamId> {
        self.by_turn.iter().take_while(|((time, _), _)| time.is_none()).map(|(_, id)| *id)
    }

    pub fn consumers(&self) -> impl ExactSizeIterator<Item = (&Bytes, &Consumer)> {
        self.consumers.iter()
    }

    pub fn consumer(&self, name: &[u8]) -> Option<&Consumer> {
        self.consumers.get(name)
    }

    /// Finds a consumer, or adds one that was first seen `now`.
    pub fn enrol(&mut self, name: &[u8], now: UnixMillis) -> &mut Consumer {
        self.consumers.entry(name.into()).or_insert_with(|| {
            self.consumer_bytes += consumer_bytes(name);
            Consumer { seen_at: now, active_at: None, pending: OrdSet::new() }
        })
    }

    /// Removes a consumer. What it had pending is forgotten, and the number of those is returned.
    pub fn remove_consumer(&mut self, name: &[u8]) -> Option<usize> {
        let consumer = self.consumers.remove(name)?;
        self.consumer_bytes -= consumer_bytes(name);
        Some(consumer.pending.iter().filter_map(|id| self.forget(*id)).count())
    }

    /// Records an entry as pending, in place of any record that it had, which is returned.
    pub fn assign(&mut self, id: StreamId, pending: Pending) -> Option<Pending> {
        self.arrivals += 1;
        let turn = (pending.owner.as_ref().map(|_| pending.delivered_at), self.arrivals);
        let old = self.pending.insert(id, (pending.clone(), turn)).map(|old| self.unlink(id, old));
        self.by_turn.insert(turn, id);
        if let Some(owner) = &pending.owner {
            self.enrol(owner, pending.delivered_at).pending.insert(id);
        }
        old
    }

    pub(super) fn forget(&mut self, id: StreamId) -> Option<Pending> {
        self.pending.remove(id).map(|old| self.unlink(id, old))
    }

    fn unlink(&mut self, id: StreamId, (pending, turn): (Pending, Turn)) -> Pending {
        self.by_turn.remove(&turn);
        if let Some(owner) = pending.owner.as_ref().and_then(|name| self.consumers.get_mut(name)) {
            owner.pending.remove(&id);
        }
        pending
    }

    pub(super) fn memory_usage(&self) -> usize {
        let empty = GROUP_BYTES + NAME_BYTES + self.name.len() + 2 * EMPTY_TREE_BYTES;
        // A pending ID is in three trees: the group's, its consumer's, and the stream's.
        let trees =
            if self.pending.len() == 0 { 0 } else { 3 * self.pending.tree_bytes() - EMPTY_TREE_BYTES };
        empty + self.consumer_bytes + trees + PENDING_BYTES * self.pending.len()
    }
}

fn consumer_bytes(name: &[u8]) -> usize {
    CONSUMER_BYTES + EMPTY_TREE_BYTES + NAME_BYTES + name.len() + jemalloc::sds_usage(name.len())
}
