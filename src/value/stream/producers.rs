//! What makes XADD idempotent: each producer's latest messages, by the names that it gave them.
//!
//! A producer that never saw its reply sends the message again under the same name, and gets the
//! first ID back instead of a second entry.

use imbl::OrdMap;

use super::StreamId;
use crate::base::{Bytes, UnixMillis};
use crate::encoding::jemalloc;

/// The sizes of Redis's own structs.
const PRODUCER_BYTES: usize = 56;
const MESSAGE_BYTES: usize = 32;

#[derive(Clone, Debug, Default)]
struct Producer {
    ids: OrdMap<Bytes, StreamId>,
    names: OrdMap<StreamId, Bytes>,
}

#[derive(Clone, Debug, Default)]
pub struct Producers {
    /// For how many seconds a message is remembered.
    pub duration: u64,
    /// How many are remembered for each producer.
    pub max_size: usize,
    pub added: u64,
    pub duplicates: u64,
    by_name: OrdMap<Bytes, Producer>,
    /// Every message's producer, oldest first, so that forgetting visits only what is due.
    by_age: OrdMap<StreamId, Bytes>,
    bytes: usize,
}

impl Producers {
    pub fn new(duration: u64, max_size: usize) -> Self {
        Self { duration, max_size, ..Self::default() }
    }

    /// Each producer that is still remembered, with its messages' names and IDs, oldest first.
    pub fn iter(&self, now: UnixMillis) -> impl Iterator<Item = (&Bytes, Vec<(&Bytes, StreamId)>)> {
        let producers = self.by_name.iter().map(move |(name, producer)| {
            let recent = producer.names.iter().filter(|(id, _)| self.is_recent(**id, now));
            (name, recent.map(|(id, message)| (message, *id)).collect::<Vec<_>>())
        });
        producers.filter(|(_, messages)| !messages.is_empty())
    }

    /// The ID that this message got the first time, if it is being sent again.
    pub fn recognise(&mut self, producer: &[u8], message: &[u8], now: UnixMillis) -> Option<StreamId> {
        while let Some((oldest, _)) = self.by_age.get_min().filter(|(id, _)| !self.is_recent(*id, now)) {
            self.forget(*oldest);
        }
        let id = self.id_of(producer, message)?;
        self.duplicates += 1;
        Some(id)
    }

    pub fn id_of(&self, producer: &[u8], message: &[u8]) -> Option<StreamId> {
        self.by_name.get(producer)?.ids.get(message).copied()
    }

    pub fn remember(&mut self, producer: &[u8], message: &[u8], id: StreamId) {
        // XSETID can wind a stream back, so an ID may come round again.
        self.forget(id);
        let known = self.by_name.entry(producer.into()).or_insert_with(|| {
            self.bytes += PRODUCER_BYTES;
            Producer::default()
        });
        known.ids.insert(message.into(), id);
        known.names.insert(id, message.into());
        self.by_age.insert(id, producer.into());
        self.bytes += jemalloc::size_class(MESSAGE_BYTES + message.len());
        self.added += 1;
        if let Some((oldest, _)) = known.names.get_min().filter(|_| known.names.len() > self.max_size) {
            let oldest = *oldest;
            self.forget(oldest);
        }
    }

    pub(super) fn memory_usage(&self) -> usize {
        self.bytes
    }

    fn is_recent(&self, id: StreamId, now: UnixMillis) -> bool {
        id.ms.saturating_add(self.duration.saturating_mul(1000)) > now as u64
    }

    fn forget(&mut self, id: StreamId) -> Option<()> {
        let name = self.by_age.remove(&id)?;
        let producer = self.by_name.get_mut(&name)?;
        let message = producer.names.remove(&id)?;
        producer.ids.remove(&message);
        self.bytes -= jemalloc::size_class(MESSAGE_BYTES + message.len());
        if producer.names.is_empty() {
            self.by_name.remove(&name);
            self.bytes -= PRODUCER_BYTES;
        }
        Some(())
    }
}
