//! Adding, changing and removing keys, with the memory total kept right across each change.

use triomphe::Arc;

use super::memory::object_size;
use super::{Boxed, Db, Deadline, Form, Object};
use crate::base::{Bytes, UnixMillis};
use crate::encoding::arena::Id;
use crate::encoding::slab;
use crate::engine::Access;
use crate::value::{Str, StrRef, Type, Value, ValueRef, Variant};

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
        self.note_field_deadline(id, &object);
        id
    }

    /// Sizes the dicts ahead of a load, so that they need not grow step by step.
    pub(in crate::engine) fn reserve(&mut self, keys: usize, deadlines: usize) {
        self.objects.reserve(keys);
        self.deadlines.reserve(deadlines);
    }

    /// Gives a key a new value. Its id, deadline and access bits stay.
    pub(in crate::engine) fn replace(&mut self, id: Id, key: &[u8], value: NewValue) {
        let old = self.objects[id];
        self.release(old);
        let object = self.lay_out(key, value, old);
        self.objects[id] = object;
        self.note_field_deadline(id, &object);
    }

    /// Changes a value in place, copying it first if a snapshot shares it.
    #[inline]
    pub(in crate::engine) fn edit<T: Variant, R>(&mut self, id: Id, edit: impl FnOnce(&mut T) -> R) -> R {
        if T::TYPE == Type::String && !self.objects[id].is_boxed() {
            self.move_to_box(id);
        }
        let Object { place, has_deadline, .. } = self.objects[id];
        let Boxed { key, value } = self.boxes[place].as_mut().expect("a boxed object has its box");
        let value = T::from_mut(Arc::make_mut(value)).expect("a slot keeps its type");
        // Only a string can lie in its key's object, and so change the size of that.
        let size = |value: &T| match T::TYPE {
            Type::String => {
                object_size(key.len(), has_deadline, value.as_value()) + value.as_value().allocated()
            }
            _ => value.as_value().allocated(),
        };
        self.data_bytes -= size(value);
        let result = edit(value);
        self.data_bytes += size(value);
        if T::TYPE == Type::Hash {
            self.field_deadlines.set(id, next_field_deadline(value.as_value()));
        }
        result
    }

    fn move_to_box(&mut self, id: Id) {
        let (old, key, value) = (self.objects[id], self.key(id).into(), self.share_value(id));
        self.release(old);
        self.objects[id] = self.put_in_box(key, value, old);
    }

    pub(in crate::engine) fn remove(&mut self, id: Id) {
        self.set_deadline(id, None);
        self.field_deadlines.set(id, None);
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
        let old = self.objects[id];
        if old.has_deadline != deadline.is_some() {
            let object = Object { has_deadline: deadline.is_some(), ..old };
            self.data_bytes = self.data_bytes - self.allocated_for(&old) + self.allocated_for(&object);
            self.objects[id] = object;
        }
    }

    pub(in crate::engine) fn set_access(&mut self, id: Id, access: Access) {
        self.objects[id].access = access;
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

    #[inline]
    fn note_field_deadline(&mut self, id: Id, object: &Object) {
        let is_hash = object.form == Form::Boxed(Type::Hash);
        self.field_deadlines.set(id, is_hash.then(|| next_field_deadline(self.value_of(object))).flatten());
    }

    /// Finds a home for a key and its value, counts their memory, and returns `object` pointing there.
    fn lay_out(&mut self, key: &[u8], value: NewValue, object: Object) -> Object {
        let view = value.view();
        let digits;
        let short = match view {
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
            self.data_bytes += object_size(key.len(), object.has_deadline, view) + view.allocated();
            return Object { place, form, key_len: key.len() as u8, block_len: len as u8, ..object };
        }
        let value = match value {
            NewValue::Str(string) => Arc::new(Str::from(string).into()),
            NewValue::Shared(value) => value,
        };
        self.put_in_box(key.into(), value, object)
    }

    fn put_in_box(&mut self, key: Bytes, value: Arc<Value>, object: Object) -> Object {
        let form = Form::Boxed(value.view().kind());
        let object = Object { place: self.boxes.insert(Some(Boxed { key, value })), form, ..object };
        self.data_bytes += self.allocated_for(&object);
        object
    }

    fn release(&mut self, object: Object) {
        self.data_bytes -= self.allocated_for(&object);
        match object.form {
            Form::Boxed(_) => _ = self.boxes.remove(object.place),
            _ => self.slab.free(object.place, object.block_len.into()),
        }
    }
}

#[inline]
fn next_field_deadline(value: ValueRef) -> Option<UnixMillis> {
    if let ValueRef::Hash(hash) = value { hash.next_to_expire()?.deadline } else { None }
}
