//! A large hash: a dict of fields, and beside it their deadlines in order.

use super::Field;
use crate::base::{Bytes, UnixMillis};
use crate::encoding::arena::Id;
use crate::encoding::dict::{Dict, Keyed};
use crate::encoding::jemalloc;
use crate::encoding::packed::Element;
use crate::encoding::timers::Timers;

/// Redis keeps a field and its value in one allocation while they fit in this.
const EMBEDDED_BYTES: usize = 128;
/// What a deadline adds to a field's allocation.
const DEADLINE_BYTES: usize = 18;

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub name: Bytes,
    pub value: Bytes,
}

impl Keyed for Entry {
    fn key(&self) -> &[u8] {
        &self.name
    }
}

impl Entry {
    fn memory_usage(&self) -> usize {
        let name = jemalloc::sds_request(self.name.len());
        // An embedded value always has the header that can record spare room.
        let embedded = name + 3 + self.value.len() + 1;
        if embedded <= EMBEDDED_BYTES {
            embedded
        } else {
            size_of::<u64>() + name + jemalloc::sds_usage(self.value.len())
        }
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    dict: Dict<Entry>,
    deadlines: Timers,
    entry_bytes: usize,
}

impl Table {
    pub(super) fn of<'a>(fields: impl Iterator<Item = Field<'a>>, room: usize, seed: u64) -> Self {
        let mut table = Self { dict: Dict::new(seed), deadlines: Timers::default(), entry_bytes: 0 };
        table.dict.reserve(room);
        for field in fields {
            let entry = Entry { name: field.name.into(), value: field.value.into() };
            let id = table.add(table.dict.hash(&entry.name), entry);
            table.deadlines.set(id, field.deadline);
        }
        table
    }

    pub fn dict(&self) -> &Dict<Entry> {
        &self.dict
    }

    pub fn deadlines(&self) -> &Timers {
        &self.deadlines
    }

    #[inline]
    pub fn field(&self, id: Id) -> Field<'_> {
        let Entry { name, value } = &self.dict[id];
        Field { name: Element::Str(name), value: Element::Str(value), deadline: self.deadlines.get(id) }
    }

    pub(super) fn memory_usage(&self) -> usize {
        self.dict.memory_usage() + self.entry_bytes + DEADLINE_BYTES * self.deadlines.len()
    }

    pub(super) fn step_rehash(&mut self) {
        self.dict.step_rehash();
    }

    /// Returns whether the field is new.
    pub(super) fn set(&mut self, name: &[u8], value: &[u8]) -> bool {
        self.dict.step_rehash();
        let hash = self.dict.hash(name);
        let Some(id) = self.dict.find(hash, |entry| *entry.name == *name) else {
            self.add(hash, Entry { name: name.into(), value: value.into() });
            return true;
        };
        let entry = &mut self.dict[id];
        self.entry_bytes -= entry.memory_usage();
        entry.value = value.into();
        self.entry_bytes += entry.memory_usage();
        false
    }

    pub(super) fn remove(&mut self, name: &[u8]) -> bool {
        let Some(id) = self.dict.lookup(name) else { return false };
        self.deadlines.set(id, None);
        self.entry_bytes -= self.dict.remove(id).memory_usage();
        true
    }

    /// Returns the old deadline.
    pub(super) fn set_deadline(&mut self, id: Id, to: Option<UnixMillis>) -> Option<UnixMillis> {
        let from = self.deadlines.get(id);
        self.deadlines.set(id, to);
        from
    }

    fn add(&mut self, hash: u32, entry: Entry) -> Id {
        self.entry_bytes += entry.memory_usage();
        self.dict.insert(hash, entry)
    }
}
