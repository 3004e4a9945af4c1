//! Adding, changing and removing keys, with the memory total kept right across each change.

use triomphe::Arc;

use super::memory::object_size;
use super::{Boxed, Db, Deadline, Form, Object};
use crate::base::{Bytes, UnixMillis};
use crate::encoding::arena::Id;
use crate::encoding::slab;
use crate::engine::Access;
use crate::value::{Str, StrRef, Value, ValueRef};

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
    pub(in crate::engine) fn insert(
        &mut self,
        key: &[u8],
        value: NewValue,
        access: Access,
        may_grow: bool,
    ) -> Id {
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
    pub(in crate::engine) fn reserve(&mut self, keys: usize, deadlines: usize) {
        self.objects.reserve(keys);
        self.deadlines.reserve(deadlines);
    }

    /// Gives a key a new value. Its id, deadline and access bits stay.
    pub(in crate::engine) fn replace(&mut self, id: Id, key: &[u8], value: NewValue) {
        self.accounting_for(id, |db| {
            let old = db.objects[id];
            db.release(old);
            db.objects[id] = db.lay_out(key, value, old);
        });
    }

    /// Changes a value in place, copying it first if a snapshot shares it.
    #[inline]
    pub(in crate::engine) fn edit<R>(&mut self, id: Id, edit: impl FnOnce(&mut Value) -> R) -> R {
        if self.objects[id].form != Form::Boxed {
            let (old, key, value) = (self.objects[id], self.key(id).into(), self.share_value(id));
            self.release(old);
            self.objects[id] = self.put_in_box(key, value, old);
        }
        // As `accounting_for`, but with the value at hand: nearly every write comes this way.
        let Object { place, has_deadline, .. } = self.objects[id];
        let Boxed { key, value } = self.boxes[place].as_mut().expect("a boxed object has its box");
        let size = |value: ValueRef| object_size(key.len(), has_deadline, value) + value.allocated();
        self.data_bytes -= size(value.view());
        let result = edit(Arc::make_mut(value));
        self.data_bytes += size(value.view());
        self.field_deadlines.set(id, next_field_deadline(value.view()));
        result
    }

    pub(in crate::engine) fn remove(&mut self, id: Id) {
        self.set_deadline(id, None);
        self.field_deadlines.set(id, None);
        self.data_bytes -= self.allocated(id);
        let object = self.objects.remove(id);
        self.release(object);
        self.objects.step_rehash();
    }

    pub(in crate::engine) fn set_deadline(&mut self, id: Id, deadline: Option<UnixMillis>) {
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
    pub(in crate::engine) fn set_access(&mut self, id: Id, access: Access) {
        // Most reads change nothing, and then no shared page needs copying.
        if self.objects[id].access != access {
            self.objects[id].access = access;
        }
    }

    #[inline]
    pub(in crate::engine) fn step_rehash(&mut self) {
        self.objects.step_rehash();
    }

    /// Whether either dict is resizing or due to shrink.
    pub(in crate::engine) fn needs_tidying(&self) -> bool {
        let Self { objects, deadlines, .. } = self;
        objects.is_rehashing() || objects.is_sparse() || deadlines.is_rehashing() || deadlines.is_sparse()
    }

    /// Resizes the dicts by up to `steps` buckets each, so that an idle server finishes too.
    pub(in crate::engine) fn tidy(&mut self, steps: usize) {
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
        self.field_deadlines.set(id, next_field_deadline(value));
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

#[inline]
fn next_field_deadline(value: ValueRef) -> Option<UnixMillis> {
    if let ValueRef::Hash(hash) = value { hash.next_to_expire()?.deadline } else { None }
}
