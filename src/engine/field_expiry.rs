//! Collecting the fields of hashes that are past their deadline.
//!
//! As with keys, a command that asks for such a field deletes it, and a periodic cycle collects the
//! rest. But this cycle does not sample. Each database keeps its hashes in the order of their
//! earliest field deadline, so a tick goes straight to those that are due.

use super::event::{Expiry, KeyEvent};
use super::{Class, DATABASES, Engine};
use crate::base::{Bytes, UnixMillis};
use crate::encoding::arena::Id;
use crate::value::{Hash, Type, Variant};

/// Redis's allowance for the cycle, which it shares out among the ticks.
const FIELDS_PER_SECOND: usize = 10_000;

impl Engine {
    /// Deletes one expired field. After the last, the caller announces `hexpired` and removes an empty key.
    pub(super) fn expire_field(&mut self, db: usize, id: Id, name: &[u8], how: Expiry) {
        let (key, collected) = (Bytes::new(self.state.dbs[db].key(id)), self.state.now);
        let (keys, mut env) = self.db_and_env(db);
        let deadline = keys.edit(id, |hash: &mut Hash| {
            let deadline = hash.get(name, &env)?.deadline;
            hash.remove(name, &mut env);
            deadline
        });
        let deadline = deadline.expect("an expired field has a deadline");
        self.collect_value_events(db, &key);
        self.name_expired_field(name);
        self.state.stats.expired_fields += 1;
        self.state.stats.expired_fields_by_cycle += u64::from(how == Expiry::Active);
        self.note(db, &key, || KeyEvent::FieldExpired { field: name.into(), deadline, collected, how });
        self.propagate(db, || vec!["HDEL".into(), key, name.into()]);
    }

    /// Returns whether the key is still there.
    fn announce_expired_fields(&mut self, db: usize, id: Id) -> bool {
        let key = Bytes::new(self.state.dbs[db].key(id));
        self.key_changed(db, &key, Class::Of(Type::Hash), "hexpired");
        !self.remove_if_spent(db, &key, id)
    }

    /// Collects all expired fields of one hash. Returns whether the key is still there.
    pub(super) fn expire_due_fields(&mut self, db: usize, id: Id, how: Expiry) -> bool {
        !self.may_collect()
            || self.expire_fields(db, id, usize::MAX, how) == 0
            || self.announce_expired_fields(db, id)
    }

    /// Deletes up to `most` fields, earliest first, and returns how many that was.
    fn expire_fields(&mut self, db: usize, id: Id, most: usize, how: Expiry) -> usize {
        for count in 0..most {
            let next = Hash::from_ref(self.state.dbs[db].value(id)).and_then(Hash::next_to_expire);
            let Some(field) = next.filter(|field| field.is_expired(self.state.now)) else { return count };
            self.expire_field(db, id, &Bytes::from(field.name), how);
        }
        most
    }

    pub(super) fn field_expiry_cycle(&mut self) {
        let mut budget = FIELDS_PER_SECOND / self.state.config.hz as usize;
        while let Some((_, db, id)) =
            self.next_field_deadline().filter(|(at, ..)| *at < self.state.now && budget > 0)
        {
            budget -= self.expire_fields(db, id, budget, Expiry::Active);
            self.announce_expired_fields(db, id);
            self.seal_log();
        }
    }

    /// The earliest deadline of any field, with the database and the key that hold it.
    pub(super) fn next_field_deadline(&self) -> Option<(UnixMillis, usize, Id)> {
        let earliest =
            |db: usize| self.state.dbs[db].field_deadlines().earliest().map(|(at, id)| (at, db, id));
        (0..DATABASES).filter_map(earliest).min()
    }

    /// Runs the cycle at each tick from `tick` to just before `until` that has work for it, and
    /// returns the first tick that it has not dealt with. This is for a stretch that the clock skips.
    pub(super) fn sweep_fields(&mut self, mut tick: UnixMillis, until: UnixMillis) -> UnixMillis {
        while let Some((deadline, ..)) = self.next_field_deadline()
            && let due = tick.max(self.first_tick_after(deadline))
            && due < until
        {
            self.state.now = due;
            self.field_expiry_cycle();
            tick = self.first_tick_after(due);
        }
        tick.max(until)
    }
}
