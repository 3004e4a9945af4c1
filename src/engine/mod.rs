//! Redis as a deterministic state machine.
//!
//! The engine is given a seed, the time and commands. It gives back replies, [`Event`]s and the
//! writes to log. It reads no clock, file or socket, so the same input always has the same result.
//!
//! A command travels: `gate` (checks, eviction, MULTI) → its handler in `commands`, which works
//! through a [`Call`] → `keyspace` (lookup, lazy expiry) → [`Db`] → a value.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod access;
mod args;
mod audience;
mod blocking;
mod call;
mod changes;
mod client;
pub mod cluster;
pub mod command;
pub mod commands;
pub mod config;
mod db;
mod deferred;
mod digest;
pub mod disk;
pub mod errors;
mod event;
pub mod eviction;
mod expiry;
mod field_expiry;
mod gate;
mod keyspace;
pub mod left_out;
mod log;
pub mod network;
mod observers;
mod pause;
mod pubsub;
pub mod rdb;
pub mod replication;
pub mod script;
mod state;
mod stats;
mod subkeys;
pub mod syntax;
pub mod table;
mod timer;
mod tracking;
mod watch;

pub use access::Access;
pub use args::{Args, int};
pub use audience::Audience;
pub use blocking::{Blocked, Wait};
pub use call::{Call, Outcome, Slot};
pub use client::{Client, ClientId, Modes, Transaction};
pub use config::Config;
pub use db::{Db, Deadline, NewValue};
pub use errors::Error;
pub use event::{Class, Event, Expiry, KeyEvent, Logged};
pub use gate::Answer;
pub use keyspace::{Lookup, Ttl};
pub use observers::SlowCommand;
pub use pubsub::Topic;
pub use state::{DATABASES, State};
pub use stats::{CommandStats, NetworkStats, Stats};
pub use tracking::{Tracking, TrackingScope};

use crate::base::{Interrupt, Meter, Trace, UnixMillis, Work};
use crate::resp::Reply;
use crate::value::{Env, ValueEvent};

/// The version of Redis whose replies the engine gives.
pub const REDIS_VERSION: &str = "8.8.0";

pub struct Engine {
    /// Boxed, since the engine moves into the Lua machine and back for each script.
    state: Box<State>,
    meter: Meter,
    trace: Trace<Event>,
    /// What the value being worked on has reported, before it is labelled with its key.
    value_trace: Trace<ValueEvent>,
    /// A script has asked, with `redis.set_repl`, that its writes be left out of the log.
    is_log_muted: bool,
    /// The running command's writes, which go to the replicas when it is over, and whose they are.
    unfed: Vec<Logged>,
    unfed_author: Option<ClientId>,
    outbox: Vec<(network::Port, network::Message)>,
    migrations: Vec<commands::Migration>,
    /// The running command is declared to write.
    is_writing: bool,
    /// Made when the first script comes.
    vm: Option<Box<script::Vm>>,
    in_script: bool,
    deliveries: Vec<(ClientId, Reply)>,
    /// About what the messages among the deliveries take.
    undelivered_bytes: usize,
    /// How many of the deliveries there were when a key was last evicted.
    news_of_eviction: usize,
    subkeys: subkeys::Subkeys,
    closed: Vec<ClientId>,
    deferred: Vec<deferred::Deferred>,
    /// The client whose command is running, or ran last.
    running: ClientId,
    /// Whether its lookups count as uses of the keys.
    touches_keys: bool,
    /// All that DEBUG SLEEP has ever slept.
    slept_micros: u64,
    /// What commands are refused with while a script holds the server.
    busy: Option<Error>,
    process: Option<Process>,
    storage: Option<Box<dyn disk::Storage>>,
    notices: Vec<disk::Notice>,
    batches_writes: bool,
    is_hurried: bool,
    /// Logged commands are being repeated. Nothing expires, since the log says when it did.
    is_replaying: bool,
}

/// A process that does nothing but serve the engine.
#[derive(Clone, Copy)]
struct Process {
    id: u32,
    shut_down: bool,
}

impl Engine {
    pub fn new(seed: u64, now: UnixMillis) -> Self {
        Self::from(State::new(seed, now))
    }

    /// Everything that the engine knows. Nothing reached through here can change it.
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn now(&self) -> UnixMillis {
        self.state.now
    }

    /// All that its commands have visited so far.
    pub fn work(&self) -> Work {
        self.meter.total()
    }

    /// A copy of the state. It shares its memory with the engine, so it is instant at any size.
    pub fn snapshot(&self) -> State {
        State::clone(&self.state)
    }

    pub fn restore(&mut self, snapshot: State) {
        *self.state = snapshot;
        self.vm = None;
    }

    pub fn set_tracing(&mut self, tracing: bool) {
        self.trace.listen(tracing);
        self.value_trace.listen(tracing);
    }

    /// What has happened since the last call, if tracing is on.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.trace.take()
    }

    /// Replies that were not the direct answer to a command: those for clients that were blocked,
    /// and messages for subscribers.
    pub fn take_deliveries(&mut self) -> Vec<(ClientId, Reply)> {
        (self.undelivered_bytes, self.news_of_eviction) = (0, 0);
        std::mem::take(&mut self.deliveries)
    }

    /// The clients that the engine has disconnected itself, as after QUIT or CLIENT KILL.
    pub fn take_closed(&mut self) -> Vec<ClientId> {
        std::mem::take(&mut self.closed)
    }

    /// Whether there are deliveries or closed clients to take.
    #[inline]
    pub fn has_news(&self) -> bool {
        !self.deliveries.is_empty() || !self.closed.is_empty()
    }

    /// Tells the engine where its host listens, for INFO and CONFIG GET.
    pub fn set_port(&mut self, port: u16) {
        self.state.config.port = port;
    }

    /// Tells the engine that it has a process to itself, which SHUTDOWN may therefore end.
    pub fn own_process(&mut self, id: u32) {
        self.process = Some(Process { id, shut_down: false });
    }

    pub fn is_shut_down(&self) -> bool {
        self.process.is_some_and(|process| process.shut_down)
    }

    /// While this is set, most commands are refused with it.
    pub fn set_busy(&mut self, refusal: Option<Error>) {
        self.busy = refusal;
    }

    /// The counters of INFO that only the host can keep.
    pub fn network_stats(&mut self) -> &mut NetworkStats {
        &mut self.state.stats.network
    }

    /// Long work asks this whether to stop.
    pub fn set_interrupt(&mut self, interrupt: Option<Interrupt>) {
        self.meter.interrupt = interrupt;
    }

    /// Splits the engine into a database and what a value in it may borrow.
    #[inline]
    fn db_and_env(&mut self, db: usize) -> (&mut Db, Env<'_>) {
        let State { dbs, config, now, rng, hash_seed, .. } = &mut *self.state;
        let (meter, trace) = (&self.meter, &mut self.value_trace);
        (
            &mut dbs[db],
            Env { thresholds: &config.thresholds, now: *now, rng, hash_seed: *hash_seed, meter, trace },
        )
    }
}

impl From<State> for Engine {
    fn from(state: State) -> Self {
        Self {
            state: Box::new(state),
            meter: Meter::default(),
            trace: Trace::default(),
            value_trace: Trace::default(),
            is_log_muted: false,
            unfed: Vec::new(),
            unfed_author: None,
            outbox: Vec::new(),
            migrations: Vec::new(),
            is_writing: false,
            vm: None,
            in_script: false,
            deliveries: Vec::new(),
            undelivered_bytes: 0,
            news_of_eviction: 0,
            subkeys: subkeys::Subkeys::default(),
            closed: Vec::new(),
            deferred: Vec::new(),
            running: ClientId::default(),
            touches_keys: true,
            slept_micros: 0,
            busy: None,
            process: None,
            storage: None,
            notices: Vec::new(),
            batches_writes: false,
            is_hurried: false,
            is_replaying: false,
        }
    }
}
