//! WATCH: an optimistic lock.
//!
//! Nothing is locked. A write to a watched key only leaves a mark on those who watch it, and EXEC
//! runs nothing for a client with that mark. A key that expires has changed too. One that had
//! expired before WATCH has not, whenever it is collected: it was already absent.

use super::{ClientId, Engine, State};
use crate::base::Bytes;

impl State {
    fn is_live(&self, db: usize, key: &[u8]) -> bool {
        self.dbs[db].peek(key).is_some_and(|id| !self.dbs[db].is_expired(id, self.now))
    }

    /// The watched key because of which this client's EXEC would run nothing.
    pub fn broken_watch(&self, client: ClientId) -> Option<&Bytes> {
        let client = &self.clients[client];
        let mut watched = client.watched.iter();
        let expired = watched.find(|((db, key), existed)| **existed && !self.is_live(*db, key));
        client.changed_under_watch.as_ref().or(expired.map(|((_, key), _)| key))
    }
}

impl Engine {
    pub(super) fn watch(&mut self, id: ClientId, db: usize, key: &[u8]) {
        let exists = self.state.is_live(db, key);
        let client = &mut self.state.clients[id];
        if client.changed_under_watch.is_none() {
            client.watched.entry((db, key.into())).or_insert(exists);
            self.state.watchers[db].join(key, id);
        }
    }

    pub(super) fn unwatch(&mut self, id: ClientId) {
        let client = &mut self.state.clients[id];
        client.changed_under_watch = None;
        for (db, key) in std::mem::take(&mut client.watched).into_keys() {
            self.state.watchers[db].leave(&key, id);
        }
    }

    pub(super) fn break_watches(&mut self, db: usize, key: &[u8]) {
        let watchers: Vec<ClientId> = self.state.watchers[db].of(key).collect();
        for id in watchers {
            if self.state.clients[id].watched[&(db, key.into())] || self.state.is_live(db, key) {
                self.unwatch(id);
                self.state.clients[id].changed_under_watch = Some(key.into());
            }
        }
    }

    /// After a flush or a swap. A key that was absent and still is has not changed.
    pub(super) fn break_all_watches(&mut self, db: usize) {
        let keys: Vec<Bytes> = self.state.watchers[db].iter().map(|(key, _)| key.clone()).collect();
        keys.iter().for_each(|key| self.break_watches(db, key));
    }
}
