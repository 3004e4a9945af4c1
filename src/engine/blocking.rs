//! Clients that wait for a key, as in BLPOP.
//!
//! A blocked client keeps its command. A write to a key that someone waits for only marks the key
//! as ready; once the writing command, transaction or script is over, the waiting commands are run
//! again, in the order in which they came.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::command::Command;
use super::{ClientId, DATABASES, Engine, Event};
use crate::base::{Bytes, UnixMillis};
use crate::resp::Reply;
use crate::value::Type;

/// What a command is waiting for.
#[derive(Clone, Debug)]
pub struct Wait {
    pub keys: Vec<Bytes>,
    /// The command is tried again when one of the keys changes and is of this type.
    /// With `None` it is tried after any change, deletion included.
    pub wants: Option<Type>,
    pub deadline: Option<UnixMillis>,
    pub on_timeout: Reply,
    /// The command to try again, if not the one typed: XREAD must fix what `$` meant.
    pub retry_as: Option<Vec<Bytes>>,
    /// When to try again though nothing has changed: XREADGROUP CLAIM waits for entries to go idle.
    pub retry_at: Option<UnixMillis>,
}

impl Wait {
    /// A wait that no key can end.
    pub fn until(deadline: Option<UnixMillis>, on_timeout: Reply) -> Self {
        Self { keys: Vec::new(), wants: None, deadline, on_timeout, retry_as: None, retry_at: None }
    }

    /// A wait for one of `keys` to hold this type.
    pub fn for_keys(keys: &[&[u8]], wants: Type, deadline: Option<UnixMillis>) -> Self {
        let keys = keys.iter().copied().map(Bytes::new).collect();
        Self { keys, wants: Some(wants), ..Self::until(deadline, Reply::NilArray) }
    }

    /// When the clock alone will next end this wait, or have the command tried again.
    pub fn alarm(&self) -> Option<UnixMillis> {
        self.deadline.into_iter().chain(self.retry_at).min()
    }
}

#[derive(Clone, Debug)]
pub struct Blocked {
    pub wait: Wait,
    pub since: UnixMillis,
    pub command: &'static Command,
    pub args: Vec<Bytes>,
}

#[derive(Clone, Debug, Default)]
pub struct Waiters {
    queues: [BTreeMap<Bytes, VecDeque<ClientId>>; DATABASES],
    deadlines: BTreeSet<(UnixMillis, ClientId)>,
    ready: VecDeque<(usize, Bytes)>,
}

impl Waiters {
    /// Each key that is waited for, with its database and its queue.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Bytes, &VecDeque<ClientId>)> {
        let dbs = self.queues.iter().enumerate();
        dbs.flat_map(|(db, queues)| queues.iter().map(move |(key, queue)| (db, key, queue)))
    }

    pub(super) fn next_deadline(&self) -> Option<(UnixMillis, ClientId)> {
        self.deadlines.first().copied()
    }

    #[inline]
    pub(super) fn mark_ready(&mut self, db: usize, key: &[u8]) {
        if !self.queues[db].is_empty()
            && self.queues[db].contains_key(key)
            && !self.ready.iter().any(|(ready_db, ready_key)| *ready_db == db && **ready_key == *key)
        {
            self.ready.push_back((db, key.into()));
        }
    }

    pub(super) fn mark_all_ready(&mut self, db: usize) {
        self.ready.extend(self.queues[db].keys().map(|key| (db, key.clone())));
    }
}

impl Engine {
    /// Ends a client's wait, and delivers `reply`, or else what a timeout would have.
    /// Returns whether the client was blocked.
    pub fn unblock(&mut self, client: ClientId, reply: Option<Reply>) -> bool {
        let Some(blocked) = self.stop_waiting(client) else { return false };
        let reply = reply.unwrap_or(blocked.wait.on_timeout);
        self.count_call(blocked.command, &reply, 0);
        self.answer_late(client, reply);
        true
    }

    pub(super) fn start_waiting(
        &mut self,
        client: ClientId,
        command: &'static Command,
        args: &[&[u8]],
        mut wait: Wait,
    ) {
        let (waiters, db) = (&mut self.state.waiters, self.state.clients[client].db);
        for key in &wait.keys {
            let queue = waiters.queues[db].entry(key.clone()).or_default();
            if queue.back() != Some(&client) {
                queue.push_back(client);
            }
        }
        waiters.deadlines.extend(wait.alarm().map(|alarm| (alarm, client)));
        let args = wait.retry_as.take().unwrap_or_else(|| args.iter().copied().map(Bytes::new).collect());
        self.state.clients[client].blocked = Some(Blocked { wait, since: self.state.now, command, args });
        self.trace.note(|| Event::Blocked { client });
    }

    pub(super) fn stop_waiting(&mut self, client: ClientId) -> Option<Blocked> {
        let db = self.state.clients.get(client)?.db;
        let blocked = self.state.clients[client].blocked.take()?;
        let waiters = &mut self.state.waiters;
        for key in &blocked.wait.keys {
            let Some(queue) = waiters.queues[db].get_mut(key) else { continue };
            if let Some(place) = queue.iter().position(|waiter| *waiter == client) {
                queue.remove(place);
            }
            if queue.is_empty() {
                waiters.queues[db].remove(key);
            }
        }
        if let Some(alarm) = blocked.wait.alarm() {
            waiters.deadlines.remove(&(alarm, client));
        }
        self.state.pause.held.retain(|held| *held != client);
        self.state.clients[client].last_active = self.state.now;
        self.trace.note(|| Event::Unblocked { client });
        Some(blocked)
    }

    /// Serving one client can make another key ready, as BLMOVE does, so this goes on until none is.
    #[inline]
    pub(super) fn serve_ready_keys(&mut self) {
        if !self.state.waiters.ready.is_empty() {
            self.serve_each_ready_key();
        }
    }

    fn serve_each_ready_key(&mut self) {
        while let Some((db, key)) = self.state.waiters.ready.pop_front() {
            // The key may have expired while the transaction that wrote it slept.
            self.wake_up();
            for client in self.state.waiters.queues[db].get(&key).cloned().unwrap_or_default() {
                self.retry(client, db, &key);
            }
        }
    }

    fn retry(&mut self, client: ClientId, db: usize, key: &[u8]) {
        let Some(blocked) = &self.state.clients[client].blocked else { return };
        let keys = &self.state.dbs[db];
        let live = keys.peek(key).filter(|id| !keys.is_expired(*id, self.state.now));
        if blocked.wait.wants.is_some_and(|wanted| live.map(|id| keys.value(id).kind()) != Some(wanted)) {
            return;
        }
        self.run_again(client);
    }

    /// Deals with a client whose [alarm](Wait::alarm) has come.
    pub(super) fn sound_alarm(&mut self, client: ClientId) {
        let Some(blocked) = &self.state.clients[client].blocked else { return };
        if blocked.wait.alarm() == blocked.wait.deadline {
            self.unblock(client, None);
        } else {
            self.run_again(client);
            self.serve_ready_keys();
        }
    }

    fn run_again(&mut self, client: ClientId) {
        let Some(blocked) = &self.state.clients[client].blocked else { return };
        let (command, owned) = (blocked.command, blocked.args.clone());
        let args: Vec<&[u8]> = owned.iter().map(|arg| &**arg).collect();
        let earlier = self.deliveries.len();
        match self.run(client, command, &args, true) {
            Ok(reply) => {
                self.stop_waiting(client);
                // What the command itself gave its client to hear of comes after the reply.
                let news: Vec<_> = self.deliveries.extract_if(earlier.., |(to, _)| *to == client).collect();
                self.answer_late(client, reply);
                self.deliveries.extend(news);
            }
            // A command that still finds nothing keeps its deadline and its place in the queue.
            Err(again) => {
                if let Some(Blocked { wait, .. }) = &mut self.state.clients[client].blocked {
                    let alarms = &mut self.state.waiters.deadlines;
                    if let Some(alarm) = wait.alarm() {
                        alarms.remove(&(alarm, client));
                    }
                    wait.retry_at = again.retry_at;
                    alarms.extend(wait.alarm().map(|alarm| (alarm, client)));
                }
            }
        }
        self.seal_log();
    }
}
