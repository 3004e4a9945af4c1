//! Telling everyone who cares that a key has changed.

use super::event::{Class, Event, KeyEvent};
use super::{Access, ClientId, Db, Engine};
use crate::value::Type;

impl Engine {
    /// Every write to a key ends here. `action` is the name of its keyspace notification.
    #[inline]
    pub(super) fn key_changed(&mut self, db: usize, key: &[u8], class: Class, action: &'static str) {
        let by_server = matches!(class, Class::Expired | Class::Evicted) || action == "hexpired";
        self.key_modified_by((!by_server).then_some(self.running), db, key);
        // These give a blocked reader nothing, and trying it again would count as seeing its consumer.
        if !matches!(action, "xdel" | "xtrim" | "expire" | "persist") {
            self.state.waiters.mark_ready(db, key);
        }
        self.notify(db, key, class, action);
    }

    /// All that a command's write sets off, apart from its notification.
    #[inline]
    pub(super) fn key_modified(&mut self, db: usize, key: &[u8]) {
        self.key_modified_by(Some(self.running), db, key);
        self.state.waiters.mark_ready(db, key);
    }

    /// There is no `author` if the server itself made the change.
    #[inline]
    fn key_modified_by(&mut self, author: Option<ClientId>, db: usize, key: &[u8]) {
        if self.state.config.policy.is_lrm()
            && let Some(id) = self.state.dbs[db].peek(key)
        {
            self.state.dbs[db].set_access(id, Access::at(self.state.now));
        }
        if !self.state.watchers[db].is_empty() {
            self.break_watches(db, key);
        }
        if !self.state.trackers.is_empty() {
            self.invalidate(key, author);
        }
    }

    /// Announces an action on a key, without counting it as a write.
    #[inline]
    pub(super) fn notify(&mut self, db: usize, key: &[u8], class: Class, action: &'static str) {
        if self.trace.is_listening() || !self.state.config.notify.is_empty() {
            self.announce(db, key, class, action);
        }
    }

    fn announce(&mut self, db: usize, key: &[u8], class: Class, action: &'static str) {
        self.note(db, key, || KeyEvent::Announced { class, action });
        if self.state.config.notify.covers(class) {
            self.publish_action(db, key, action);
            if class == Class::Of(Type::Hash) {
                self.publish_subkeys(db, key, action);
            }
        }
    }

    /// Announces that a value has taken the place of one of type `old`, if there was one.
    pub(super) fn notify_displaced(&mut self, db: usize, key: &[u8], old: Option<Type>, new: Type) {
        if let Some(old) = old {
            self.notify(db, key, Class::Overwritten, "overwritten");
            if old != new {
                self.notify(db, key, Class::TypeChanged, "type_changed");
            }
        }
    }

    /// Puts other contents in a database's place, as a flush or a swap does, and returns the old.
    pub(super) fn replace_db(&mut self, db: usize, contents: Db) -> Db {
        self.state.disk.copied = None;
        let old = std::mem::replace(&mut self.state.dbs[db], contents);
        self.state.waiters.mark_all_ready(db);
        self.break_all_watches(db);
        self.trace.note(|| Event::DbReplaced { db, keys_before: old.len(), is_restart: false });
        old
    }

    #[inline]
    pub(super) fn note(&mut self, db: usize, key: &[u8], event: impl FnOnce() -> KeyEvent) {
        self.trace.note(|| Event::Key { db, key: key.into(), event: event() });
    }

    /// Labels what a value has just reported with the key that holds it.
    #[inline]
    pub(super) fn collect_value_events(&mut self, db: usize, key: &[u8]) {
        if self.trace.is_listening() {
            for event in self.value_trace.take() {
                self.note(db, key, || KeyEvent::Value(event));
            }
        }
    }
}
