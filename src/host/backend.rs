//! What the shell talks to: an engine, with its clock and the clients that the shell speaks as.

mod clients;
mod moment;
mod nodes;
mod port;
mod real;
mod routing;
mod runaway;
mod time;

use std::rc::Rc;
use std::time::Instant;

pub use self::clients::Delivery;
pub use self::moment::{Moment, Revision};
pub use self::nodes::FIRST_PORT;
use super::remote::Remote;
use super::server::{self, Server};
use super::{Doorbell, Interrupt, Pace};
use crate::base::{Bytes, UnixMillis};
use crate::engine::command::Command;
use crate::engine::disk::Notice;
use crate::engine::{Answer, ClientId, Engine};
use crate::inspect::Journal;
use crate::limits;
use crate::value::Release;

const FIRST_CLIENT: &str = "A";

/// What a lab starts from. The same origin and input give the same output.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub seed: u64,
    /// `None` for whatever the wall clock says.
    pub clock: Option<UnixMillis>,
}

pub struct Backend {
    /// That of the node which is being typed on.
    engine: Engine,
    journal: Journal,
    /// Present once there are other nodes.
    peers: Option<Box<nodes::Peers>>,
    /// The real server of `--connect`. It belongs to this lab alone: no copy, and so no lesson, has it.
    remote: Option<Box<Remote>>,
    origin: Origin,
    pace: Pace,
    is_tracing: bool,
    /// How often it has been worked on. See [`Revision`].
    changes: u64,
    /// The shell's clients, in the order in which they were first named.
    clients: Vec<(String, ClientId)>,
    current: usize,
    /// The port through which outside clients come in.
    server: Option<Server>,
    doorbell: Doorbell,
    interrupt: Interrupt,
    stopwatch: Rc<runaway::Stopwatch>,
}

impl Backend {
    /// An empty lab with one client. Its clock is paused.
    pub fn new(origin: Origin) -> Self {
        let now = origin.clock.unwrap_or_else(server::wall_clock);
        let mut backend = Self {
            engine: Engine::new(origin.seed, now),
            journal: Journal::default(),
            peers: None,
            remote: None,
            origin,
            pace: Pace::PAUSED,
            is_tracing: false,
            changes: 0,
            clients: Vec::new(),
            current: 0,
            server: None,
            doorbell: Doorbell::new(None),
            interrupt: Interrupt::default(),
            stopwatch: Rc::default(),
        };
        backend.set_tracing(true);
        backend.switch_client(FIRST_CLIENT);
        backend.hook_interrupt();
        backend
    }

    /// A copy that shares nothing with the world but Ctrl-C. It is instant at any size.
    pub fn fork(&self) -> Self {
        let mut copy = Self {
            engine: Engine::from(self.engine.snapshot()),
            journal: Journal::default(),
            peers: self.peers.as_ref().map(|peers| peers.fork()),
            remote: None,
            origin: self.origin,
            pace: Pace::PAUSED,
            is_tracing: false,
            changes: 0,
            clients: self.clients.clone(),
            current: self.current,
            server: None,
            doorbell: Doorbell::new(None),
            interrupt: self.interrupt.clone(),
            stopwatch: Rc::default(),
        };
        copy.hook_interrupt();
        copy
    }

    /// Puts `other` in this one's place, and returns this one with its time standing still.
    /// Ctrl-C and the port stay with the place; outside clients must connect again.
    pub fn replace(&mut self, mut other: Self) -> Self {
        if let Some(mut server) = self.server.take() {
            server.hang_up(nodes::first(&mut self.engine, &mut self.peers));
            other.server = Some(server);
        }
        (other.interrupt, other.doorbell) = (self.interrupt.clone(), self.doorbell.clone());
        other.hook_interrupt();
        other.changes = self.changes + 1;
        other.pace.take_millis(Instant::now());
        std::mem::replace(self, other)
    }

    /// As [`Self::replace`], for a lab that is this one at another time, as in undo. A real folder
    /// stays with the place too, and its files are brought in line with those of `other`.
    pub fn turn_into(&mut self, mut other: Self) -> Self {
        other.first_engine().succeed(self.first_engine());
        self.replace(other)
    }

    /// Starts again from the origin, with the clock at the same pace and the same release.
    pub fn reset(&mut self) {
        let mut fresh = Self::new(self.origin);
        fresh.engine.set_release(self.release()).expect("an empty lab has nothing to refuse");
        self.travel_to(fresh);
    }

    /// That of the node which has the port and the real folder.
    pub fn first_engine(&mut self) -> &mut Engine {
        nodes::first(&mut self.engine, &mut self.peers)
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    pub fn release(&self) -> Release {
        self.engine.state().config.thresholds.release
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// For looking, which changes nothing.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// What has lately happened in the engine, while tracing was on.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    pub fn clear_marks(&mut self) {
        self.journal.clear_marks();
    }

    /// Changes the engine in some way other than a command, and takes note of what happened.
    #[inline]
    pub fn with_engine<T>(&mut self, change: impl FnOnce(&mut Engine) -> T) -> T {
        let result = change(&mut self.engine);
        self.take_note();
        result
    }

    #[inline]
    fn take_note(&mut self) {
        self.stopwatch.reset();
        self.changes += 1;
        if self.peers.is_some() {
            self.settle();
        }
        if self.is_tracing {
            self.journal.record(self.engine.take_events(), self.engine.now());
        }
    }

    pub fn is_tracing(&self) -> bool {
        self.is_tracing
    }

    /// Turn it off for work that will never be drawn.
    pub fn set_tracing(&mut self, tracing: bool) {
        self.is_tracing = tracing;
        self.engine.set_tracing(tracing);
        self.set_tracing_of_peers();
    }

    /// Runs a command as the current client, which reconnects if it was killed.
    #[inline]
    pub fn execute(&mut self, args: &[&[u8]]) -> Answer {
        self.execute_known(None, args)
    }

    /// See [`Engine::execute_known`].
    #[inline]
    pub fn execute_known(&mut self, known: Option<&'static Command>, args: &[&[u8]]) -> Answer {
        if self.peers.is_some() { self.execute_among_nodes(args) } else { self.execute_here(known, args) }
    }

    #[inline]
    fn execute_here(&mut self, known: Option<&'static Command>, args: &[&[u8]]) -> Answer {
        if self.client(self.current).is_none() {
            let (name, id) = &mut self.clients[self.current];
            *id = self.engine.connect(name);
        }
        let id = self.clients[self.current].1;
        let answer = match &self.server {
            Some(server) if self.peers.is_none() => server.execute(&mut self.engine, id, args).0,
            _ => self.engine.execute_known(id, known, args),
        };
        self.take_note();
        answer
    }

    /// Gets ready for commands on these keys of the current database.
    pub fn prefetch<'k>(&self, keys: impl Iterator<Item = &'k [u8]>) {
        // A real server holds its keys itself, and may have more databases than the lab.
        if self.remote.is_none() {
            self.engine.state().dbs[self.standing().db].prefetch(keys);
        }
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.engine.take_notices()
    }

    /// Some of the current database's keys that start with `prefix`. However many keys there are,
    /// it looks at a bounded number.
    pub fn keys_starting(&self, prefix: &[u8]) -> Vec<Bytes> {
        if let Some(remote) = &self.remote {
            return remote.keys_starting(prefix);
        }
        let db = &self.engine.state().dbs[self.standing().db];
        // No share of very many keys is worth offering, but for those that were typed by hand.
        let most = if db.len() <= limits::COMPLETION_KEYS { db.len() } else { limits::COMPLETION_ENDS };
        let fitting = db.peek(prefix).into_iter().chain(db.some_starting(prefix, most));
        let live = fitting.filter(|id| !db.is_expired(*id, self.now()));
        live.take(limits::COMPLETIONS).map(|id| db.key(id).into()).collect()
    }
}
