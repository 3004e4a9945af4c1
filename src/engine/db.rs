//! One database: a dict of keys, and a second dict for the deadlines of those that have one.
//!
//! This is storage only. Whether a key has expired, and who must hear of a change, is decided in
//! `keyspace`.

use triomphe::Arc;

use super::Access;
use crate::base::{Bytes, UnixMillis};
use crate::encoding::arena::{Arena, Id};
use crate::encoding::dict::Dict;
use crate::encoding::jemalloc;
use crate::encoding::pages::Sharing;
use crate::encoding::slab::{self, Slab};
use crate::encoding::timers::Timers;
use crate::value::{Str, StrRef, Value, ValueRef};

/// Redis's object header: type, encoding, access bits, reference count and a pointer.
const OBJECT_HEADER_BYTES: usize = 16;
/// What an entry adds to a dict beyond its bucket. Redis spends 16 bytes on each entry that is not
/// the last of its chain and nothing on the rest; the model spreads that evenly.
const LINK_BYTES: usize = 8;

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

    /// What MEMORY USAGE answers.
    pub fn memory_usage(&self, id: Id) -> usize {
        let value = self.value(id);
        self.object_bytes(id, value) + value.memory_usage()
    }

    /// What the key counts for against `maxmemory`, apart from its place in the dicts.
    #[inline]
    pub fn allocated(&self, id: Id) -> usize {
        let value = self.value(id);
        self.object_bytes(id, value) + value.allocated()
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

    /// Redis makes one allocation for the header, the deadline, the key and an embedded string.
    #[inline]
    fn object_bytes(&self, id: Id, value: ValueRef) -> usize {
        let object = &self.objects[id];
        let deadline = if object.has_deadline { 8 } else { 0 };
        let key = 1 + jemalloc::sds_request(self.key_of(object).len());
        let embedded = if let ValueRef::Str(StrRef::Embstr(text)) = value { 3 + text.len() + 1 } else { 0 };
        jemalloc::size_class(OBJECT_HEADER_BYTES + deadline + key + embedded)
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

/// A value on its way into a database.
pub enum NewValue<'a> {
    Str(StrRef<'a>),
    Shared(Arc<Value>),
}

impl<'a> From<StrRef<'a>> for NewValue<'a> {
    fn from(string: StrRef<'a>) -> Self {
        Self::Str(string)
    }
}

impl<T: Into<Value>> From<T> for NewValue<'_> {
    fn from(value: T) -> Self {
        Self::Shared(Arc::new(value.into()))
    }
}

impl NewValue<'_> {
    pub fn view(&self) -> ValueRef<'_> {
        match self {
            Self::Str(string) => ValueRef::Str(*string),
            Self::Shared(value) => value.view(),
        }
    }
}

impl Db {
    /// Adds a key that is absent. A full dict grows only if `may_grow`.
    pub(super) fn insert(&mut self, key: &[u8], value: NewValue, access: Access, may_grow: bool) -> Id {
        let object = self.lay_out(key, value, Object { access, ..Object::default() });
        let hash = self.objects.hash(key);
        let id = if may_grow {
            self.objects.insert(hash, object)
        } else {
            self.objects.insert_without_growing(hash, object)
        };
        self.account(id);
        id
    }

    /// Sizes the dicts ahead of a load, so that they need not grow step by step.
    pub(super) fn reserve(&mut self, keys: usize, deadlines: usize) {
        self.objects.reserve(keys);
        self.deadlines.reserve(deadlines);
    }

    /// Gives a key a new value. Its id, deadline and access bits stay.
    pub(super) fn replace(&mut self, id: Id, key: &[u8], value: NewValue) {
        self.accounting_for(id, |db| {
            let old = db.objects[id];
            db.release(old);
            db.objects[id] = db.lay_out(key, value, old);
        });
    }

    /// Changes a value in place, copying it first if a snapshot shares it.
    #[inline]
    pub(super) fn edit<R>(&mut self, id: Id, edit: impl FnOnce(&mut Value) -> R) -> R {
        if self.objects[id].form != Form::Boxed {
            let (old, key, value) = (self.objects[id], self.key(id).into(), self.share_value(id));
            self.release(old);
            self.objects[id] = self.put_in_box(key, value, old);
        }
        self.accounting_for(id, |db| {
            let boxed = db.boxes[db.objects[id].place].as_mut().expect("a boxed object has its box");
            edit(Arc::make_mut(&mut boxed.value))
        })
    }

    pub(super) fn remove(&mut self, id: Id) {
        self.set_deadline(id, None);
        self.field_deadlines.set(id, None);
        self.data_bytes -= self.allocated(id);
        let object = self.objects.remove(id);
        self.release(object);
        self.objects.step_rehash();
    }

    pub(super) fn set_deadline(&mut self, id: Id, deadline: Option<UnixMillis>) {
        match (self.deadline_entry(id), deadline) {
            (None, None) => return,
            (Some(entry), Some(at)) => self.deadlines[entry].at = at,
            (Some(entry), None) => _ = self.deadlines.remove(entry),
            (None, Some(at)) => {
                _ = self.deadlines.insert(self.objects.hash_of(id), Deadline { object: id, at })
            }
        }
        self.deadlines.step_rehash();
        self.accounting_for(id, |db| db.objects[id].has_deadline = deadline.is_some());
    }

    #[inline]
    pub(super) fn set_access(&mut self, id: Id, access: Access) {
        // Most reads change nothing, and then no shared page needs copying.
        if self.objects[id].access != access {
            self.objects[id].access = access;
        }
    }

    #[inline]
    pub(super) fn step_rehash(&mut self) {
        self.objects.step_rehash();
    }

    /// Whether either dict is resizing or due to shrink.
    pub(super) fn needs_tidying(&self) -> bool {
        let Self { objects, deadlines, .. } = self;
        objects.is_rehashing() || objects.is_sparse() || deadlines.is_rehashing() || deadlines.is_sparse()
    }

    /// Resizes the dicts by up to `steps` buckets each, so that an idle server finishes too.
    pub(super) fn tidy(&mut self, steps: usize) {
        for _ in 0..steps {
            if !self.needs_tidying() {
                return;
            }
            self.objects.shrink_if_sparse();
            self.objects.step_rehash();
            self.deadlines.shrink_if_sparse();
            self.deadlines.step_rehash();
        }
    }

    /// Keeps the memory total right across a change to one key.
    #[inline]
    fn accounting_for<R>(&mut self, id: Id, change: impl FnOnce(&mut Self) -> R) -> R {
        self.data_bytes -= self.allocated(id);
        let result = change(self);
        self.account(id);
        result
    }

    /// Takes note of a value that is new or has changed.
    #[inline]
    fn account(&mut self, id: Id) {
        let value = self.value(id);
        let bytes = self.object_bytes(id, value) + value.allocated();
        let next = if let ValueRef::Hash(hash) = value { hash.next_to_expire() } else { None };
        let deadline = next.and_then(|field| field.deadline);
        self.field_deadlines.set(id, deadline);
        self.data_bytes += bytes;
    }

    /// Finds a home for a key and its value, and returns `object` pointing to it.
    fn lay_out(&mut self, key: &[u8], value: NewValue, object: Object) -> Object {
        let digits;
        let short = match value.view() {
            ValueRef::Str(StrRef::Int(number)) => {
                digits = number.to_le_bytes();
                Some((Form::Int, &digits[..]))
            }
            ValueRef::Str(StrRef::Embstr(text)) => Some((Form::Embstr, text)),
            // A string with spare room has been edited before, and is likely to be again.
            ValueRef::Str(raw @ StrRef::Raw { bytes, .. })
                if key.len() + bytes.len() <= slab::MAX_BYTES && raw == StrRef::raw(bytes) =>
            {
                Some((Form::Raw, bytes))
            }
            _ => None,
        };
        if let Some((form, text)) = short.filter(|(_, text)| key.len() + text.len() <= slab::MAX_BYTES) {
            let len = key.len() + text.len();
            let place = self.slab.allocate(len);
            let (key_part, text_part) = self.slab.get_mut(place, len).split_at_mut(key.len());
            key_part.copy_from_slice(key);
            text_part.copy_from_slice(text);
            return Object { place, form, key_len: key.len() as u8, block_len: len as u8, ..object };
        }
        let value = match value {
            NewValue::Str(string) => Arc::new(Str::from(string).into()),
            NewValue::Shared(value) => value,
        };
        self.put_in_box(key.into(), value, object)
    }

    fn put_in_box(&mut self, key: Bytes, value: Arc<Value>, object: Object) -> Object {
        Object { place: self.boxes.insert(Some(Boxed { key, value })), form: Form::Boxed, ..object }
    }

    fn release(&mut self, object: Object) {
        match object.form {
            Form::Boxed => _ = self.boxes.remove(object.place),
            _ => self.slab.free(object.place, object.block_len.into()),
        }
    }
}
