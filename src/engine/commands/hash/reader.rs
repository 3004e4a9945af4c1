//! Looking fields up as a command does: one that is past its deadline is deleted on the way.

use crate::base::Bytes;
use crate::engine::commands::room::Room;
use crate::engine::{Call, Class, Expiry, KeyEvent, Slot};
use crate::resp::Reply;
use crate::value::{DataType, Hash, Spot, Type, ValueEvent};

/// The key stays, even with no field left, until [`drop_if_empty`]: a command may yet fill it again.
pub struct Reader<'k> {
    slot: Slot<'k, Hash>,
    expired: usize,
}

impl<'k> Reader<'k> {
    pub fn new(slot: Slot<'k, Hash>) -> Self {
        Self { slot, expired: 0 }
    }

    #[inline]
    pub fn value(&mut self, call: &mut Call, name: &[u8]) -> Option<Bytes> {
        if call.get(self.slot).is_rehashing() {
            call.edit(self.slot, |hash, _| hash.step_rehash());
        }
        let (value, is_expired) = call.view(self.slot, |hash, env| {
            env.trace.note(|| ValueEvent::Read(Spot::Member(name.into())));
            hash.get(name, env).map(|field| (Bytes::from(field.value), field.is_expired(env.now)))
        })?;
        let is_expired = is_expired && call.engine.heeds_deadlines();
        if is_expired && call.engine.may_collect() {
            call.engine.expire_field(call.db_index, self.slot.id, name, Expiry::Lazy);
            self.expired += 1;
        }
        (!is_expired).then_some(value)
    }

    /// One notification stands for all the fields that had expired.
    #[inline]
    pub fn announce(self, call: &mut Call) {
        if self.expired > 0 {
            call.engine.key_changed(call.db_index, self.slot.key, Class::Of(Type::Hash), "hexpired");
        }
    }

    /// Ends a plain read, and gives the slot back unless the key is gone. If a single field had
    /// expired and it was the last, Redis announces only that the key was deleted.
    #[inline]
    pub fn finish(self, call: &mut Call) -> Option<Slot<'k, Hash>> {
        let Self { slot, expired } = self;
        if expired == 0 {
            return Some(slot);
        }
        if expired == 1 && call.get(slot).size() == 0 {
            call.engine.subkeys = Default::default();
            call.engine.remove(call.db_index, slot.id);
            call.engine.note(call.db_index, slot.key, || KeyEvent::Emptied);
            call.engine.key_changed(call.db_index, slot.key, Class::Generic, "del");
            return None;
        }
        self.announce(call);
        (!drop_if_empty(call, slot)).then_some(slot)
    }
}

/// Returns whether the key went.
pub fn drop_if_empty(call: &mut Call, slot: Slot<Hash>) -> bool {
    call.engine.remove_if_spent(call.db_index, slot.key, slot.id)
}

/// Reads a single field. `slot` becomes `None` if the field had expired and the key went with it.
#[inline]
pub fn read_one(call: &mut Call, slot: &mut Option<Slot<Hash>>, name: &[u8]) -> Option<Bytes> {
    let mut reader = Reader::new((*slot)?);
    let value = reader.value(call, name);
    *slot = reader.finish(call);
    value
}

/// Reads the fields, and does `then` to each that exists. Those for which it returns true count as
/// changed by `action`. Returns the values, and whether anything was changed.
pub fn read_each(
    call: &mut Call,
    slot: Option<Slot<Hash>>,
    names: &[&[u8]],
    action: &'static str,
    mut then: impl FnMut(&mut Call, Slot<Hash>, &[u8]) -> bool,
) -> (Reply, bool) {
    let Some(slot) = slot else { return (Reply::Array(vec![Reply::Nil; names.len()]), false) };
    let (mut reader, mut room, mut changed) = (Reader::new(slot), Room::default(), 0);
    let values = names.iter().map(|name| {
        let value = reader.value(call, name);
        if value.is_some() && then(call, slot, name) {
            call.name_fields([*name]);
            changed += 1;
        }
        // The command may have written already, so only this value is refused.
        room.admit(Reply::bulk_or_nil(value)).unwrap_or_else(Reply::from)
    });
    let values = values.collect();
    reader.announce(call);
    if changed > 0 {
        call.changed_key(slot.key, Class::Of(Type::Hash), action, changed);
    }
    drop_if_empty(call, slot);
    (Reply::Array(values), changed > 0)
}
