//! Finding, storing and deleting keys, with all that Redis does on the way.

use super::event::{Expiry, KeyEvent};
use super::{Access, Class, Db, Engine, NewValue};
use crate::base::UnixMillis;
use crate::encoding::arena::Id;

/// A dict that memory does not allow to grow is made to anyway at this many entries a bucket.
const MAX_LOAD: f64 = 1.618;

/// Why a key is being looked up, which decides what traces the lookup leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// Counts as a use of the key, and as a hit or a miss.
    Read,
    /// Counts as a use.
    Write,
    /// Counts as a hit or a miss but not as a use, as in EXISTS, TYPE and TTL.
    Glance,
    /// The same, but a miss is not announced, as in OBJECT.
    Inspect,
    /// Counts as nothing.
    Quiet,
}

/// What becomes of a key's deadline when the key is given a new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ttl {
    Clear,
    Keep,
    Until(UnixMillis),
}

impl Engine {
    /// Finds a key. One that is past its deadline is deleted here: this is lazy expiry.
    #[inline]
    pub(super) fn lookup(&mut self, db: usize, key: &[u8], purpose: Lookup) -> Option<Id> {
        let now = self.state.now;
        self.state.dbs[db].step_rehash();
        let mut found = self.state.dbs[db].peek(key);
        if let Some(id) = found.filter(|id| self.counts_as_expired(db, *id)) {
            if self.may_collect_key() {
                self.expire(db, id, Expiry::Lazy);
            } else {
                self.note(db, key, || KeyEvent::Overlooked);
            }
            found = None;
        }
        if let (Some(id), Lookup::Read | Lookup::Write, true) = (found, purpose, self.touches_keys) {
            let state = &mut self.state;
            let before = state.dbs[db].access(id);
            let after = before.used(&state.config, now, &mut state.rng);
            // Most reads change nothing, and then no shared page needs copying.
            if after != before {
                state.dbs[db].set_access(id, after);
            }
        }
        match (found, purpose) {
            (Some(_), Lookup::Read | Lookup::Glance | Lookup::Inspect) => self.state.stats.hits += 1,
            (None, Lookup::Inspect) => self.state.stats.misses += 1,
            (None, Lookup::Read | Lookup::Glance) => {
                self.state.stats.misses += 1;
                self.notify(db, key, Class::Miss, "keymiss");
            }
            _ => {}
        }
        self.note(db, key, || KeyEvent::LookedUp { found: found.is_some() });
        if self.trace.is_listening()
            && let Some(deadline) = found.and_then(|id| self.state.dbs[db].deadline(id))
        {
            self.note(db, key, || KeyEvent::Unexpired { deadline });
        }
        found
    }

    #[inline]
    pub(super) fn counts_as_expired(&self, db: usize, id: Id) -> bool {
        self.state.dbs[db].is_expired(id, self.state.now) && self.heeds_deadlines()
    }

    #[inline]
    pub(super) fn heeds_deadlines(&self) -> bool {
        !self.is_replaying && !self.state.config.ignores_deadlines
    }

    /// No write runs during a pause, so it is enough then to overlook an expired key.
    pub(super) fn may_collect_key(&self) -> bool {
        !self.state.is_paused() && self.may_collect()
    }

    /// Stores a value under `key`. `existing` is what a lookup of the key has just found.
    #[inline]
    pub(super) fn put(
        &mut self,
        db: usize,
        key: &[u8],
        existing: Option<Id>,
        value: NewValue,
        ttl: Ttl,
    ) -> Id {
        let id = match existing {
            Some(id) => {
                self.state.dbs[db].replace(id, key, value);
                id
            }
            None => {
                let (access, may_grow) = (Access::new(&self.state.config, self.state.now), self.may_grow(db));
                let id = self.state.dbs[db].insert(key, value, access, may_grow);
                self.note(db, key, || KeyEvent::Created);
                self.notify(db, key, Class::New, "new");
                id
            }
        };
        match ttl {
            Ttl::Keep => {}
            Ttl::Clear => self.set_deadline(db, key, id, None),
            Ttl::Until(at) => self.set_deadline(db, key, id, Some(at)),
        }
        id
    }

    #[inline]
    pub(super) fn set_deadline(&mut self, db: usize, key: &[u8], id: Id, to: Option<UnixMillis>) {
        let from = self.state.dbs[db].deadline(id);
        if from != to {
            self.state.dbs[db].set_deadline(id, to);
            self.note(db, key, || KeyEvent::DeadlineChanged { from, to });
        }
    }

    pub(super) fn remove(&mut self, db: usize, id: Id) {
        self.state.dbs[db].remove(id);
        if self.state.dbs[db].is_empty() {
            // The pages that the keys lived in are given back only now, all at once.
            self.state.dbs[db] = Db::new(self.state.hash_seed);
        }
    }

    /// A key goes with the last element of its value. Returns whether this one did.
    pub(super) fn remove_if_spent(&mut self, db: usize, key: &[u8], id: Id) -> bool {
        let is_spent = self.state.dbs[db].value(id).is_spent();
        if is_spent {
            self.remove(db, id);
            self.note(db, key, || KeyEvent::Emptied);
            self.notify(db, key, Class::Generic, "del");
        }
        is_spent
    }

    /// A table that doubled near `maxmemory` would evict a burst of keys to pay for itself, so
    /// Redis lets the chains lengthen instead.
    fn may_grow(&self, db: usize) -> bool {
        let (objects, limit) = (self.state.dbs[db].objects(), self.state.config.maxmemory);
        limit == 0
            || !objects.is_full()
            || objects.len() as f64 >= objects.buckets() as f64 * MAX_LOAD
            || self.state.used_memory() + 2 * objects.table_bytes() <= limit
    }
}
