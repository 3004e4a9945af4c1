//! The four ways to write a deadline: seconds or milliseconds, from now or since 1970.

use crate::base::{Bytes, UnixMillis};
use crate::encoding::arena::Id;
use crate::engine::{Call, Class, Error, errors, int, log};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Ex,
    Px,
    ExAt,
    PxAt,
}

impl Form {
    pub const KEYWORDS: [(&str, Self); 4] =
        [("ex", Self::Ex), ("px", Self::Px), ("exat", Self::ExAt), ("pxat", Self::PxAt)];

    pub fn is_relative(self) -> bool {
        matches!(self, Self::Ex | Self::Px)
    }

    pub fn unit_millis(self) -> i64 {
        if matches!(self, Self::Ex | Self::ExAt) { 1000 } else { 1 }
    }

    pub fn deadline(self, call: &Call, amount: i64) -> Result<UnixMillis, Error> {
        let origin = if self.is_relative() { call.now() } else { 0 };
        let deadline = amount.checked_mul(self.unit_millis()).and_then(|millis| millis.checked_add(origin));
        deadline.ok_or_else(|| errors::invalid_expire_time(call.command.name))
    }

    /// The deadline in an option of SET and its kin, where zero and less are refused.
    pub fn positive_deadline(self, call: &Call, amount: &[u8]) -> Result<UnixMillis, Error> {
        match int(amount)? {
            ..=0 => Err(errors::invalid_expire_time(call.command.name)),
            amount => self.deadline(call, amount),
        }
    }
}

/// Gives a key a deadline, or deletes it if the deadline has already come.
pub fn expire_at(call: &mut Call, key: &[u8], id: Id, deadline: UnixMillis) {
    if call.has_passed(deadline) {
        return delete_and_log(call, key, id, call.lazy_free().expire);
    }
    call.engine.set_deadline(call.db_index, key, id, Some(deadline));
    call.changed_key(key, Class::Generic, "expire", 1);
    call.log_as(|| vec!["PEXPIREAT".into(), key.into(), Bytes::decimal(deadline)]);
}

/// Takes a key's deadline away, and tells whether it had one.
pub fn persist(call: &mut Call, key: &[u8], id: Id) -> bool {
    let had_deadline = call.db().deadline(id).is_some();
    if had_deadline {
        call.engine.set_deadline(call.db_index, key, id, None);
        call.changed_key(key, Class::Generic, "persist", 1);
    }
    had_deadline
}

/// Deletes a key, and logs a plain DEL or UNLINK whatever the command was.
pub fn delete_and_log(call: &mut Call, key: &[u8], id: Id, is_lazy: bool) {
    call.delete(key, id);
    call.log_as(|| log::deletion(key, is_lazy));
}
