//! How much memory a database takes: as Redis would count it, and apart from a snapshot of it.

use triomphe::Arc;

use super::{Db, Object};
use crate::encoding::arena::Id;
use crate::encoding::pages::Sharing;
use crate::encoding::{jemalloc, slab};
use crate::value::{StrRef, ValueRef};

/// Redis's object header: type, encoding, access bits, reference count and a pointer.
const OBJECT_HEADER_BYTES: usize = 16;
/// What an entry adds to a dict beyond its bucket. Redis spends 16 bytes on each entry that is not
/// the last of its chain and nothing on the rest; the model spreads that evenly.
const LINK_BYTES: usize = 8;

impl Db {
    /// What MEMORY USAGE answers.
    pub fn memory_usage(&self, id: Id) -> usize {
        let (object, value) = (&self.objects[id], self.value(id));
        self.object_bytes(object, value) + value.memory_usage()
    }

    /// What the key counts for against `maxmemory`, apart from its place in the dicts.
    #[inline]
    pub fn allocated(&self, id: Id) -> usize {
        self.allocated_for(&self.objects[id])
    }

    pub(super) fn allocated_for(&self, object: &Object) -> usize {
        let value = self.value_of(object);
        self.object_bytes(object, value) + value.allocated()
    }

    /// The modelled memory of the whole database.
    #[inline]
    pub fn memory(&self) -> usize {
        if self.data_bytes == 0 { 0 } else { self.data_bytes + self.overhead() }
    }

    /// An upper estimate of the memory that this copy does not share with another.
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        // A change to a key copies its object's page, and with it a few pages of the other arrays.
        let objects = self.objects.unshared(&other.objects) * 2 * slab::MAX_BYTES;
        let values = self.boxes.unshared(&other.boxes).map(|pair| match pair {
            (Some(own), Some(Some(theirs))) if Arc::ptr_eq(&own.value, &theirs.value) => 0,
            (own, _) => own.as_ref().map_or(0, |own| own.key.len() + own.value.view().allocated()),
        });
        self.memory().min(objects + values.sum::<usize>())
    }

    /// Of the pages that hold keys, deadlines and short strings.
    pub fn sharing(&self, other: &Self) -> Sharing {
        let dicts = [self.objects.sharing(&other.objects), self.deadlines.sharing(&other.deadlines)];
        dicts.into_iter().chain([self.slab.sharing(&other.slab), self.boxes.sharing(&other.boxes)]).sum()
    }

    /// The part of [`Self::memory`] that the two dicts take.
    pub fn overhead(&self) -> usize {
        LINK_BYTES * self.objects.len() + self.objects.table_bytes() + self.deadline_overhead()
    }

    /// The part of [`Self::overhead`] that the dict of deadlines takes.
    pub fn deadline_overhead(&self) -> usize {
        LINK_BYTES * self.deadlines.len() + self.deadlines.table_bytes()
    }

    #[inline]
    fn object_bytes(&self, object: &Object, value: ValueRef) -> usize {
        let key_len = if object.is_boxed() { self.key_of(object).len() } else { object.key_len.into() };
        object_size(key_len, object.has_deadline, value)
    }
}

/// Redis makes one allocation for the header, the deadline, the key and an embedded string.
#[inline]
pub(super) fn object_size(key_len: usize, has_deadline: bool, value: ValueRef) -> usize {
    let deadline = if has_deadline { 8 } else { 0 };
    let key = 1 + jemalloc::sds_request(key_len);
    let embedded = if let ValueRef::Str(StrRef::Embstr(text)) = value { 3 + text.len() + 1 } else { 0 };
    jemalloc::size_class(OBJECT_HEADER_BYTES + deadline + key + embedded)
}
