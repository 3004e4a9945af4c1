//! What a command's handler works through.
//!
//! A handler first finds its keys, which gives it [`Slot`]s; then reads or edits the values in
//! them; then says what it [`changed`](Call::changed). It checks all its arguments and types before
//! its first edit, since an error undoes nothing.

use std::marker::PhantomData;

use super::command::Command;
use super::config::LazyFree;
use super::errors::{self, Error};
use super::event::KeyEvent;
use super::{Class, Client, ClientId, Db, Engine, Lookup, NewValue, Ttl, Wait};
use crate::base::{Bytes, Meter, UnixMillis};
use crate::encoding::arena::Id;
use crate::limits;
use crate::resp::Reply;
use crate::value::{Env, Thresholds, Type, ValueEvent, Variant};

pub type Outcome = Result<Reply, Error>;

/// A key that was found to hold a `T`. It is good until the key is deleted or overwritten.
pub struct Slot<'k, T> {
    pub key: &'k [u8],
    pub id: Id,
    holds: PhantomData<T>,
}

impl<T> Clone for Slot<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<'_, T> {}

pub struct Call<'e> {
    pub(super) engine: &'e mut Engine,
    pub client_id: ClientId,
    /// The database that keys are looked up in.
    pub db_index: usize,
    pub command: &'static Command,
    may_block: bool,
    wait: Option<Box<Wait>>,
    wrote: bool,
    logged_effects: bool,
}

impl<'e> Call<'e> {
    #[inline]
    pub(super) fn new(
        engine: &'e mut Engine,
        client_id: ClientId,
        db_index: usize,
        command: &'static Command,
        may_block: bool,
    ) -> Self {
        Self {
            engine,
            client_id,
            db_index,
            command,
            may_block,
            wait: None,
            wrote: false,
            logged_effects: false,
        }
    }

    /// Whether the command is to be logged as typed, and what it waits for.
    #[inline]
    pub(super) fn finish(self) -> (bool, Option<Box<Wait>>) {
        (self.wrote && !self.logged_effects, self.wait)
    }

    pub fn now(&self) -> UnixMillis {
        self.engine.state.now
    }

    /// Whether a deadline that a command gives makes it delete at once.
    #[inline]
    pub fn has_passed(&self, deadline: UnixMillis) -> bool {
        deadline <= self.now() && !self.engine.is_replaying
    }

    #[inline]
    pub fn db(&self) -> &Db {
        &self.engine.state.dbs[self.db_index]
    }

    pub fn client(&mut self) -> &mut Client {
        &mut self.engine.state.clients[self.client_id]
    }

    pub fn thresholds(&self) -> &Thresholds {
        &self.engine.state.config.thresholds
    }

    /// How long a command may make a string. What a master or a log has made is not refused.
    #[inline]
    pub fn longest_string(&self) -> usize {
        let allowed =
            if self.engine.is_replaying { usize::MAX } else { self.engine.state.config.max_bulk_bytes };
        allowed.min(limits::VALUE_BYTES)
    }

    pub fn lazy_free(&self) -> LazyFree {
        self.engine.state.config.lazy_free
    }

    pub fn meter(&self) -> &Meter {
        &self.engine.meter
    }

    /// Finds a key of any type.
    #[inline]
    pub fn lookup(&mut self, key: &[u8], purpose: Lookup) -> Option<Id> {
        self.engine.lookup(self.db_index, key, purpose)
    }

    /// Finds a key in order to read it. Another type than `T` is the WRONGTYPE error.
    #[inline]
    pub fn find<'k, T: Variant>(&mut self, key: &'k [u8]) -> Result<Option<Slot<'k, T>>, Error> {
        self.lookup(key, Lookup::Read).map(|id| self.slot(key, id)).transpose()
    }

    /// Like [`Self::find`], but counts no hit or miss.
    #[inline]
    pub fn find_to_write<'k, T: Variant>(&mut self, key: &'k [u8]) -> Result<Option<Slot<'k, T>>, Error> {
        self.lookup(key, Lookup::Write).map(|id| self.slot(key, id)).transpose()
    }

    /// The first of the keys that exists. Those after it are not even checked for their type.
    pub fn find_first_to_write<'k, T: Variant>(
        &mut self,
        keys: &[&'k [u8]],
    ) -> Result<Option<Slot<'k, T>>, Error> {
        keys.iter().find_map(|key| self.find_to_write(key).transpose()).transpose()
    }

    #[inline]
    pub fn find_or_create<'k, T: Variant>(
        &mut self,
        key: &'k [u8],
        new: impl FnOnce(&mut Env) -> T,
    ) -> Result<Slot<'k, T>, Error> {
        Ok(self.find_to_write(key)?.unwrap_or_else(|| self.create(key, new)))
    }

    /// Adds a key that a lookup has just found missing.
    pub fn create<'k, T: Variant>(&mut self, key: &'k [u8], new: impl FnOnce(&mut Env) -> T) -> Slot<'k, T> {
        let value = self.with_env(key, |_, env| new(env));
        let id = self.engine.put(self.db_index, key, None, NewValue::from(value), Ttl::Keep);
        Slot { key, id, holds: PhantomData }
    }

    #[inline]
    pub fn slot<'k, T: Variant>(&self, key: &'k [u8], id: Id) -> Result<Slot<'k, T>, Error> {
        if self.db().kind(id) == T::TYPE {
            Ok(Slot { key, id, holds: PhantomData })
        } else {
            Err(errors::WRONG_TYPE)
        }
    }

    #[inline]
    pub fn get<T: Variant>(&self, slot: Slot<T>) -> T::Ref<'_> {
        self.db().get(slot)
    }

    /// Reads a value in a way that needs randomness or reports events.
    #[inline]
    pub fn view<T: Variant, R>(&mut self, slot: Slot<T>, read: impl FnOnce(T::Ref<'_>, &mut Env) -> R) -> R {
        self.with_env(slot.key, |db, env| read(db.get(slot), env))
    }

    /// Lends a value for changing. A read that steps a rehash comes this way too.
    #[inline]
    pub fn edit<T: Variant, R>(&mut self, slot: Slot<T>, edit: impl FnOnce(&mut T, &mut Env) -> R) -> R {
        let (db, mut env) = self.engine.db_and_env(self.db_index);
        let result = db.edit(slot.id, |value| edit(value, &mut env));
        self.engine.collect_value_events(self.db_index, slot.key);
        result
    }

    /// Lends the database and an [`Env`] together, to build a value out of others.
    /// Whatever is reported is put down to `key`.
    #[inline]
    pub fn with_env<R>(&mut self, key: &[u8], work: impl FnOnce(&Db, &mut Env) -> R) -> R {
        let (db, mut env) = self.engine.db_and_env(self.db_index);
        let result = work(db, &mut env);
        self.engine.collect_value_events(self.db_index, key);
        result
    }

    #[inline]
    pub fn note(&mut self, key: &[u8], event: impl FnOnce() -> ValueEvent) {
        self.engine.note(self.db_index, key, || KeyEvent::Value(event()));
    }

    /// Gives `key` a new value, whatever it held. `existing` is what a lookup has just found.
    #[inline]
    pub fn overwrite<'v>(
        &mut self,
        key: &[u8],
        existing: Option<Id>,
        value: impl Into<NewValue<'v>>,
        ttl: Ttl,
    ) -> Id {
        let value = value.into();
        if let Some(id) = existing {
            let (kind, db) = (self.db().kind(id), self.db_index);
            self.engine.note(db, key, || KeyEvent::Overwritten { kind });
            self.engine.notify_displaced(db, key, Some(kind), value.view().kind());
        }
        self.engine.put(self.db_index, key, existing, value, ttl)
    }

    /// Stores a value that stands for an edit of the old one, as in INCR. The deadline stays.
    #[inline]
    pub fn update<'v>(&mut self, key: &[u8], existing: Option<Id>, value: impl Into<NewValue<'v>>) -> Id {
        self.engine.put(self.db_index, key, existing, value.into(), Ttl::Keep)
    }

    /// Ends a STORE command: `key` gets the result, or is deleted if the result is empty.
    pub fn store_result<T: Variant>(&mut self, key: &[u8], result: T, action: &'static str) {
        let (existing, result) = (self.lookup(key, Lookup::Write), NewValue::from(result));
        if !result.view().is_spent() {
            self.overwrite(key, existing, result, Ttl::Clear);
            self.changed_key(key, Class::Of(T::TYPE), action, 1);
        } else if let Some(id) = existing {
            self.delete(key, id);
        }
    }

    /// Deletes a key and says so.
    pub fn delete(&mut self, key: &[u8], id: Id) {
        self.engine.remove(self.db_index, id);
        self.changed_key(key, Class::Generic, "del", 1);
    }

    /// Says that `elements` of a value were changed by `action`, the name of the keyspace
    /// notification. If that emptied the value, the key goes and the slot is no longer good.
    #[inline]
    pub fn changed<T: Variant>(&mut self, slot: Slot<T>, action: &'static str, elements: usize) {
        self.changed_key(slot.key, Class::Of(T::TYPE), action, elements);
        if T::TYPE != Type::String && T::to_value(self.get(slot)).is_spent() {
            self.engine.remove_if_spent(self.db_index, slot.key, slot.id);
        }
    }

    #[inline]
    pub fn changed_key(&mut self, key: &[u8], class: Class, action: &'static str, elements: usize) {
        self.count_changes(elements);
        self.engine.key_changed(self.db_index, key, class, action);
    }

    /// Counts a write to `key` that sends no notification, such as PFCOUNT's to its cache.
    pub fn changed_quietly(&mut self, key: &[u8]) {
        self.count_changes(1);
        self.engine.key_modified(self.db_index, key);
    }

    /// Whether the command has changed anything so far.
    pub fn has_written(&self) -> bool {
        self.wrote
    }

    /// Sends a keyspace notification that is not in itself a write.
    pub fn notify(&mut self, key: &[u8], class: Class, action: &'static str) {
        self.engine.notify(self.db_index, key, class, action);
    }

    /// Makes this command one to be logged, and counts toward the next save point.
    #[inline]
    pub fn count_changes(&mut self, changes: usize) {
        self.wrote = true;
        self.engine.state.stats.changes += changes as u64;
    }

    /// Logs this in place of the command as typed. It may be called several times.
    #[inline]
    pub fn log_as(&mut self, args: impl FnOnce() -> Vec<Bytes>) {
        self.logged_effects = true;
        self.engine.propagate(self.db_index, args);
    }

    /// Keeps the command as typed out of the log, even if no effect is logged in its place.
    pub fn log_only_effects(&mut self) {
        self.logged_effects = true;
    }

    /// Blocks the client. Inside MULTI or a script nothing may block, so it times out at once.
    pub fn block(&mut self, wait: Wait) -> Outcome {
        let reply = wait.on_timeout.clone();
        if self.may_block {
            self.wait = Some(Box::new(wait));
        }
        Ok(reply)
    }

    /// False inside MULTI or a script.
    pub fn may_block(&self) -> bool {
        self.may_block
    }

    /// Runs a command as part of this one, for EXEC or a script. Its arity must have been checked.
    pub fn run_nested(&mut self, command: &'static Command, args: &[&[u8]]) -> Reply {
        self.engine.run(self.client_id, command, args, false).unwrap_or_else(|wait| wait.on_timeout)
    }
}

impl Db {
    /// The value in a slot of this database.
    #[inline]
    pub fn get<T: Variant>(&self, slot: Slot<T>) -> T::Ref<'_> {
        self.value_as::<T>(slot.id)
    }
}
