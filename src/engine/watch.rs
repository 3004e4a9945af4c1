//! WATCH: an optimistic lock.
//!
//! Nothing is locked. A write to a watched key only leaves a mark on those who watch it, and EXEC
//! runs nothing for a client with that mark. A key that expires has changed too. One that had
//! expired before WATCH has not, whenever it is collected: it was already absent.

use super::{ClientId, Engine, State};
use crate::base::Bytes;

impl State {
    pub(super) fn is_live(&self, db: usize, key: &[u8]) -> bool {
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
        self.state.clients[id].changed_under_watch = None;
        self.release_watches(id);
    }

    /// After a write. A client whose EXEC is lost has no need to go on watching anything.
    pub(super) fn break_watches(&mut self, db: usize, key: &[u8]) {
        self.mark_watchers(db, key).into_iter().for_each(|id| self.release_watches(id));
    }

    /// After a flush or a swap.
    pub(super) fn break_all_watches(&mut self, db: usize) {
        let keys: Vec<Bytes> = self.state.watchers[db].iter().map(|(key, _)| key.clone()).collect();
        keys.iter().for_each(|key| _ = self.mark_watchers(db, key));
    }

    /// Returns those for whom the key has changed. One that was absent and still is has not.
    fn mark_watchers(&mut self, db: usize, key: &[u8]) -> Vec<ClientId> {
        let state = &mut self.state;
        let has_changed =
            |id: &ClientId| state.clients[*id].watched[&(db, key.into())] || state.is_live(db, key);
        let marked: Vec<ClientId> = state.watchers[db].of(key).filter(has_changed).collect();
        for id in &marked {
            state.clients[*id].changed_under_watch.get_or_insert_with(|| key.into());
        }
        marked
    }

    fn release_watches(&mut self, id: ClientId) {
        for (db, key) in std::mem::take(&mut self.state.clients[id].watched).into_keys() {
            self.state.watchers[db].leave(&key, id);
        }
    }
}
