//! One database: a dict of keys, and a second dict for the deadlines of those that have one.
//!
//! This is storage only. Whether a key has expired, and who must hear of a change, is decided in
//! `keyspace`.

mod change;
mod memory;

use triomphe::Arc;

pub use self::change::NewValue;
use super::Access;
use crate::base::{Bytes, UnixMillis};
use crate::encoding::arena::{Arena, Id};
use crate::encoding::dict::Dict;
use crate::encoding::slab::Slab;
use crate::encoding::timers::Timers;
use crate::value::{Str, StrRef, Value, ValueRef};

/// A key's entry. It holds no pointer, so a page of them is copied as plain bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Object {
    /// A block of the slab, or one of the boxes.
    place: Id,
    access: Access,
    form: Form,
    key_len: u8,
    /// The key's and the string's bytes together.
    block_len: u8,
    has_deadline: bool,
}

/// A short string lies in the slab, straight after its key. Anything else is boxed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Form {
    #[default]
    Int,
    Embstr,
    Raw,
    Boxed,
}

#[derive(Clone, Debug)]
struct Boxed {
    key: Bytes,
    /// Shared with snapshots and copies until one of them writes.
    value: Arc<Value>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline {
    pub object: Id,
    pub at: UnixMillis,
}

#[derive(Clone, Debug, Default)]
pub struct Db {
    objects: Dict<Object>,
    deadlines: Dict<Deadline>,
    /// For each hash that has fields with deadlines, the earliest of them.
    field_deadlines: Timers,
    slab: Slab,
    boxes: Arena<Option<Boxed>>,
    /// The modelled size of all objects and values.
    data_bytes: usize,
    /// Where the periodic expiry goes on from.
    pub(super) expiry_cursor: u64,
}

impl Db {
    pub fn new(hash_seed: u64) -> Self {
        Self { objects: Dict::new(hash_seed), ..Self::default() }
    }

    /// The number of keys, counting those that have expired but not yet been collected.
    pub fn len(&self) -> usize {
        self.objects.len()
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub fn objects(&self) -> &Dict<Object> {
        &self.objects
    }

    pub fn deadlines(&self) -> &Dict<Deadline> {
        &self.deadlines
    }

    pub fn field_deadlines(&self) -> &Timers {
        &self.field_deadlines
    }

    /// Finds a key, expired or not, and changes nothing.
    #[inline]
    pub fn peek(&self, key: &[u8]) -> Option<Id> {
        self.objects.find(self.objects.hash(key), |object| self.key_of(object) == key)
    }

    pub fn key(&self, id: Id) -> &[u8] {
        self.key_of(&self.objects[id])
    }

    #[inline]
    pub fn value(&self, id: Id) -> ValueRef<'_> {
        let object = &self.objects[id];
        let text = || &self.slab.get(object.place, object.block_len.into())[object.key_len.into()..];
        ValueRef::Str(match object.form {
            Form::Int => StrRef::Int(i64::from_le_bytes(text().try_into().expect("an integer is 8 bytes"))),
            Form::Embstr => StrRef::Embstr(text()),
            Form::Raw => StrRef::raw(text()),
            Form::Boxed => return self.boxed(object).value.view(),
        })
    }

    /// The value, to be stored under another key. Nothing large is copied.
    pub fn share_value(&self, id: Id) -> Arc<Value> {
        match (&self.objects[id], self.value(id)) {
            (object, ValueRef::Str(string)) if object.form != Form::Boxed => {
                Arc::new(Str::from(string).into())
            }
            (object, _) => self.boxed(object).value.clone(),
        }
    }

    pub fn access(&self, id: Id) -> Access {
        self.objects[id].access
    }

    #[inline]
    pub fn deadline(&self, id: Id) -> Option<UnixMillis> {
        self.deadline_entry(id).map(|entry| self.deadlines[entry].at)
    }

    /// A key lives through the millisecond of its deadline.
    #[inline]
    pub fn is_expired(&self, id: Id, now: UnixMillis) -> bool {
        self.deadline(id).is_some_and(|deadline| now > deadline)
    }

    #[inline]
    fn key_of(&self, object: &Object) -> &[u8] {
        match object.form {
            Form::Boxed => &self.boxed(object).key,
            _ => self.slab.get(object.place, object.key_len.into()),
        }
    }

    #[inline]
    fn boxed(&self, object: &Object) -> &Boxed {
        self.boxes[object.place].as_ref().expect("a boxed object has its box")
    }

    #[inline]
    fn deadline_entry(&self, id: Id) -> Option<Id> {
        if !self.objects[id].has_deadline {
            return None;
        }
        self.deadlines.find(self.objects.hash_of(id), |deadline| deadline.object == id)
    }
}
