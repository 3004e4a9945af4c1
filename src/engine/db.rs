//! One database: a dict of keys, and a second dict for the deadlines of those that have one.
//!
//! This is storage only. Whether a key has expired, and who must hear of a change, is decided in
//! `keyspace`.

mod change;
mod memory;

use triomphe::Arc;

pub use self::change::NewValue;
use super::Access;
use crate::base::{Bytes, UnixMillis, first_word};
use crate::encoding::arena::{Arena, Id};
use crate::encoding::dict::Dict;
use crate::encoding::slab::Slab;
use crate::encoding::timers::Timers;
use crate::value::{Str, StrRef, Type, Value, ValueRef, Variant};

/// A smaller database stays in the processor's cache, and fetching ahead would only cost time.
const CACHED_BYTES: usize = 12 << 20;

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

impl Object {
    #[inline]
    fn is_boxed(&self) -> bool {
        matches!(self.form, Form::Boxed(_))
    }
}

/// A short string lies in the slab, straight after its key. Anything else is boxed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Form {
    #[default]
    Int,
    Embstr,
    Raw,
    Boxed(Type),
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

    /// Gets the processor started on finding these keys. It changes nothing but the time taken.
    pub fn prefetch<'k>(&self, keys: impl Iterator<Item = &'k [u8]>) {
        if self.memory() > CACHED_BYTES {
            self.objects.prefetch(&keys.map(|key| self.objects.hash(key)).collect::<Vec<_>>());
        }
    }

    pub fn key(&self, id: Id) -> &[u8] {
        self.key_of(&self.objects[id])
    }

    /// The keys that start with `prefix`, among at most `most` keys. Of a larger database those are
    /// from both ends of its memory: mostly its first and its latest, and so the ones typed by hand.
    pub fn some_starting(&self, prefix: &[u8], most: usize) -> impl Iterator<Item = Id> {
        let (start, mask) = (first_word(prefix), first_word(&[0xFF; 8][..prefix.len().min(8)]));
        // One comparison of whole words turns nearly every key away.
        let may_fit = move |object: &Object| {
            object.is_boxed()
                || object.key_len == 0
                || u64::from_le_bytes(self.slab.first_word(object.place)) & mask == start
        };
        self.objects.some(most, may_fit).filter(move |id| self.key(*id).starts_with(prefix))
    }

    #[inline]
    pub fn kind(&self, id: Id) -> Type {
        if let Form::Boxed(kind) = self.objects[id].form { kind } else { Type::String }
    }

    #[inline]
    pub fn value(&self, id: Id) -> ValueRef<'_> {
        self.value_of(&self.objects[id])
    }

    /// The value of a key that is known to hold a `T`.
    #[inline]
    pub(super) fn value_as<T: Variant>(&self, id: Id) -> T::Ref<'_> {
        let object = &self.objects[id];
        let value =
            if T::TYPE == Type::String { self.value_of(object) } else { self.boxed(object).value.view() };
        T::from_ref(value).expect("a slot keeps its type")
    }

    #[inline]
    fn value_of(&self, object: &Object) -> ValueRef<'_> {
        if object.is_boxed() {
            return self.boxed(object).value.view();
        }
        let text = &self.slab.get(object.place, object.block_len.into())[object.key_len.into()..];
        ValueRef::Str(match object.form {
            Form::Int => StrRef::Int(i64::from_le_bytes(text.try_into().expect("an integer is 8 bytes"))),
            Form::Embstr => StrRef::Embstr(text),
            _ => StrRef::raw(text),
        })
    }

    /// The value, to be stored under another key. Nothing large is copied.
    pub fn share_value(&self, id: Id) -> Arc<Value> {
        match (&self.objects[id], self.value(id)) {
            (object, ValueRef::Str(string)) if !object.is_boxed() => Arc::new(Str::from(string).into()),
            (object, _) => self.boxed(object).value.clone(),
        }
    }

    #[inline]
    pub fn access(&self, id: Id) -> Access {
        self.objects[id].access
    }

    pub fn deadline(&self, id: Id) -> Option<UnixMillis> {
        self.deadline_entry(id).map(|entry| self.deadlines[entry].at)
    }

    #[inline]
    pub fn has_deadline(&self, id: Id) -> bool {
        self.objects[id].has_deadline
    }

    /// A key lives through the millisecond of its deadline.
    #[inline(always)]
    pub fn is_expired(&self, id: Id, now: UnixMillis) -> bool {
        self.has_deadline(id) && self.deadline(id).is_some_and(|deadline| now > deadline)
    }

    #[inline(always)]
    fn key_of(&self, object: &Object) -> &[u8] {
        if object.is_boxed() {
            &self.boxed(object).key
        } else {
            self.slab.get(object.place, object.key_len.into())
        }
    }

    #[inline(always)]
    fn boxed(&self, object: &Object) -> &Boxed {
        self.boxes[object.place].as_ref().expect("a boxed object has its box")
    }

    #[inline]
    fn deadline_entry(&self, id: Id) -> Option<Id> {
        if !self.has_deadline(id) {
            return None;
        }
        self.deadlines.find(self.objects.hash_of(id), |deadline| deadline.object == id)
    }
}
