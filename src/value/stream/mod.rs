//! Streams: a log of entries that only grows at its end, and the groups that read it.
//!
//! The entries lie in listpacks of about a hundred each, found by their first IDs. Reading takes
//! nothing away. A consumer group is a bookmark in the log, with a list of the entries that it has
//! handed out and not yet seen acknowledged. Unlike other collections, a stream outlives its last
//! entry, since it must never use an ID twice.

mod delivery;
mod entries;
mod event;
mod group;
mod groups;
mod id;
mod id_map;
mod node;
mod producers;
#[cfg(test)]
mod tests;
mod trim;

pub use delivery::{Claim, Claimed, Deliveries};
pub use entries::{Entries, History};
pub use event::StreamEvent;
pub use group::{Consumer, Group, Pending};
pub use groups::{Groups, References};
pub use id::StreamId;
pub use node::{Entry, Node};
pub use producers::Producers;
pub use trim::{Keep, Trim};

use super::{DataType, Encoding, Env};

/// The size of Redis's own struct.
const STREAM_BYTES: usize = 160;

/// The parts are boxed because every key's value is as large as the largest type.
#[derive(Clone, Debug)]
pub struct Stream {
    entries: Box<Entries>,
    pub groups: Box<Groups>,
    pub producers: Box<Producers>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deletion {
    Deleted,
    NoSuchEntry,
    StillNeeded,
}

impl DataType for Stream {
    fn encoding(&self) -> Encoding {
        Encoding::Stream
    }

    fn size(&self) -> usize {
        self.entries.len()
    }

    fn is_spent(&self) -> bool {
        false
    }

    #[inline]
    fn memory_usage(&self) -> usize {
        STREAM_BYTES
            + self.entries.memory_usage()
            + self.groups.memory_usage()
            + self.producers.memory_usage()
    }
}

impl Stream {
    pub fn new(env: &mut Env) -> Self {
        let producers =
            Producers::new(env.thresholds.stream_idmp_seconds as u64, env.thresholds.stream_idmp_size);
        Self::from_parts(Entries::default(), Groups::default(), producers)
    }

    pub fn from_parts(entries: Entries, groups: Groups, producers: Producers) -> Self {
        Self { entries: entries.into(), groups: groups.into(), producers: producers.into() }
    }

    pub fn entries(&self) -> &Entries {
        &self.entries
    }

    /// Adds an entry of names and values in turn. `id` must be later than the last ID.
    pub fn add(&mut self, id: StreamId, fields: &[&[u8]], env: &mut Env) {
        self.entries.append(id, fields, env);
    }

    pub fn delete(&mut self, id: StreamId, references: References, env: &mut Env) -> Deletion {
        if !self.groups.let_go(id, references, env) {
            Deletion::StillNeeded
        } else if self.entries.delete(id, env) {
            Deletion::Deleted
        } else {
            Deletion::NoSuchEntry
        }
    }

    /// The last ID must not be earlier than any live entry's.
    pub fn set_history(&mut self, history: History, env: &mut Env) {
        self.entries.set_history(history, env);
    }

    /// Lends a group for changing, with the entries that it reads.
    pub fn edit_group<R>(&mut self, name: &[u8], edit: impl FnOnce(&mut Group, &Entries) -> R) -> Option<R> {
        self.groups.edit(name, |group| edit(group, &self.entries))
    }
}
