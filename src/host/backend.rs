//! What the shell talks to: an engine, with its clock and the clients that the shell speaks as.

mod moment;
mod nodes;
mod real;
mod routing;

use std::cell::Cell;
use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::{Duration, Instant};

pub use self::moment::{Moment, Revision};
pub use self::nodes::FIRST_PORT;
use super::remote::Remote;
use super::server::{self, Server};
use super::{Doorbell, Interrupt, Node, Pace};
use crate::base::{Bytes, LongWork, UnixMillis};
use crate::engine::command::Command;
use crate::engine::disk::Notice;
use crate::engine::{Answer, Client, ClientId, Engine, Modes};
use crate::inspect::Journal;
use crate::limits;
use crate::resp::{Protocol, Reply};
use crate::value::Release;

const FIRST_CLIENT: &str = "A";

/// What a lab starts from. The same origin and input give the same output.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub seed: u64,
    /// `None` for whatever the wall clock says.
    pub clock: Option<UnixMillis>,
}

/// A reply that came later than its command, or a message for a subscriber.
pub struct Delivery {
    /// Its place in [`Backend::client_names`].
    pub client: usize,
    pub reply: Reply,
    pub protocol: Protocol,
    /// The node that it came from, unless that is the one being typed on.
    pub node: Option<u16>,
}

/// What the prompt shows of a client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub db: usize,
    pub protocol: Protocol,
    pub in_transaction: bool,
    pub is_subscribed: bool,
    pub is_monitor: bool,
    pub is_blocked: bool,
    /// When its wait times out, if it is blocked and ever does.
    pub deadline: Option<UnixMillis>,
}

impl Standing {
    pub fn is_listening(&self) -> bool {
        self.is_subscribed || self.is_monitor
    }

    pub fn marks(&self) -> impl Iterator<Item = &'static str> + use<> {
        let states = [
            (self.in_transaction, "TX"),
            (self.is_subscribed, "subscribed"),
            (self.is_monitor, "monitor"),
            (self.is_blocked, "blocked"),
        ];
        states.into_iter().filter_map(|(holds, mark)| holds.then_some(mark))
    }
}

pub struct Backend {
    /// The node that is being typed on.
    node: Node,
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
    /// When the running script was first seen to take long.
    script_began: Rc<Cell<Option<Instant>>>,
}

impl Backend {
    /// An empty lab with one client. Its clock is paused.
    pub fn new(origin: Origin) -> Self {
        let now = origin.clock.unwrap_or_else(server::wall_clock);
        let mut backend = Self {
            node: Node::new(origin.seed, now),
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
            script_began: Rc::default(),
        };
        backend.set_tracing(true);
        backend.switch_client(FIRST_CLIENT);
        backend.hook_interrupt();
        backend
    }

    /// A copy that shares nothing with the world but Ctrl-C. It is instant at any size.
    pub fn fork(&self) -> Self {
        let mut copy = Self {
            node: self.node.fork(),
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
            script_began: Rc::default(),
        };
        copy.hook_interrupt();
        copy
    }

    /// Puts `other` in this one's place, and returns this one with its time standing still.
    /// Ctrl-C and the port stay with the place; outside clients must connect again.
    pub fn replace(&mut self, mut other: Self) -> Self {
        if let Some(mut server) = self.server.take() {
            server.hang_up(&mut nodes::first(&mut self.node, &mut self.peers).engine);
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
        fresh.node.engine.set_release(self.release()).expect("an empty lab has nothing to refuse");
        self.travel_to(fresh);
    }

    /// That of the node which has the port and the real folder.
    pub fn first_engine(&mut self) -> &mut Engine {
        &mut nodes::first(&mut self.node, &mut self.peers).engine
    }

    fn hook_interrupt(&mut self) {
        let (interrupt, began) = (self.interrupt.clone(), self.script_began.clone());
        self.node.engine.set_interrupt(Some(Rc::new(move |work| {
            let is_overdue = || {
                began.set(began.get().or_else(|| Some(Instant::now())));
                began.get().is_some_and(|began| began.elapsed() >= limits::SCRIPT_TIME)
            };
            interrupt.is_raised() || (matches!(work, LongWork::Script { .. }) && is_overdue())
        })));
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    pub fn release(&self) -> Release {
        self.node.engine.state().config.thresholds.release
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// For looking, which changes nothing.
    pub fn engine(&self) -> &Engine {
        &self.node.engine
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
        let result = change(&mut self.node.engine);
        self.take_note();
        result
    }

    #[inline]
    fn take_note(&mut self) {
        self.script_began.set(None);
        self.changes += 1;
        if self.peers.is_some() {
            self.settle();
        }
        if self.is_tracing {
            self.journal.record(self.node.engine.take_events(), self.node.engine.now());
        }
    }

    pub fn is_tracing(&self) -> bool {
        self.is_tracing
    }

    /// Turn it off for work that will never be drawn.
    pub fn set_tracing(&mut self, tracing: bool) {
        self.is_tracing = tracing;
        self.node.engine.set_tracing(tracing);
        self.set_tracing_of_peers();
    }

    /// Runs a command as the current client, which reconnects if it was killed.
    #[inline]
    pub fn execute(&mut self, args: &[&[u8]]) -> Answer {
        if self.peers.is_some() { self.execute_among_nodes(args) } else { self.execute_here(args) }
    }

    #[inline]
    fn execute_here(&mut self, args: &[&[u8]]) -> Answer {
        if self.client(self.current).is_none() {
            let (name, id) = &mut self.clients[self.current];
            *id = self.node.engine.connect(name);
        }
        let id = self.clients[self.current].1;
        self.with_engine(|engine| engine.execute(id, args))
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.node.engine.take_notices()
    }

    /// What has come for the shell's clients. Outside clients get their turn first.
    #[inline]
    pub fn take_deliveries(&mut self) -> Vec<Delivery> {
        let deliveries = match self.server {
            _ if self.peers.is_some() => return self.take_deliveries_of_nodes(),
            None if !self.node.engine.has_news() => return Vec::new(),
            None => {
                // The shell's clients have no socket to close, and reconnect when they next speak.
                self.node.engine.take_closed();
                self.node.engine.take_deliveries()
            }
            Some(_) => self.poll_server(),
        };

        let ours = deliveries.into_iter().filter_map(|(id, reply)| {
            let client = self.clients.iter().position(|(_, own)| *own == id)?;
            Some(Delivery { client, reply, protocol: self.standing_of(client).protocol, node: None })
        });
        ours.collect()
    }

    /// Serves outside clients, and returns what has come for others.
    fn poll_server(&mut self) -> Vec<(ClientId, Reply)> {
        let engine = &mut nodes::first(&mut self.node, &mut self.peers).engine;
        let deliveries = self.server.as_mut().and_then(|server| server.poll(engine, Duration::ZERO).ok());
        self.unasked(Self::take_note);
        deliveries.unwrap_or_default()
    }

    /// Some of the current database's keys that start with `prefix`. However many keys there are,
    /// it looks at a bounded number.
    pub fn keys_starting(&self, prefix: &[u8]) -> Vec<Bytes> {
        if let Some(remote) = &self.remote {
            return remote.keys_starting(prefix);
        }
        let db = &self.node.engine.state().dbs[self.standing().db];
        let some = db.objects().iter().take(limits::COMPLETION_KEYS).map(|(id, _)| id);
        let fitting = db.peek(prefix).into_iter().chain(some).filter(|id| db.key(*id).starts_with(prefix));
        let live = fitting.filter(|id| !db.is_expired(*id, self.now()));
        live.take(limits::COMPLETIONS).map(|id| db.key(id).into()).collect()
    }
}

/// The clients.
impl Backend {
    pub fn client_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.clients.iter().map(|(name, _)| &**name)
    }

    /// The place in [`Self::client_names`] of the client that commands are sent as.
    pub fn current_client(&self) -> usize {
        self.current
    }

    pub fn client_name(&self, client: usize) -> &str {
        &self.clients[client].0
    }

    /// Speaks as this client from now on, connecting it if it is new. Letter case does not count.
    pub fn switch_client(&mut self, name: &str) {
        let known = self.client_names().position(|known| known.eq_ignore_ascii_case(name));
        self.current = known.unwrap_or_else(|| {
            self.clients.push((name.to_owned(), self.node.engine.connect(name)));
            self.clients.len() - 1
        });
        self.remote.iter_mut().for_each(|remote| remote.switch_client(self.current));
    }

    #[inline]
    pub fn standing(&self) -> Standing {
        self.standing_of(self.current)
    }

    #[inline]
    pub fn standing_of(&self, client: usize) -> Standing {
        if let Some(remote) = &self.remote {
            return remote.clients()[client].standing();
        }
        self.client(client).map_or_else(Standing::default, |client| Standing {
            db: client.db,
            protocol: client.protocol,
            in_transaction: client.transaction.is_some(),
            is_subscribed: client.is_subscribed(),
            is_monitor: client.modes.contains(Modes::MONITOR),
            is_blocked: client.blocked.is_some(),
            deadline: client.blocked.as_ref().and_then(|blocked| blocked.wait.alarm()),
        })
    }

    #[inline]
    fn client(&self, client: usize) -> Option<&Client> {
        self.node.engine.state().clients.get(self.clients[client].1)
    }

    /// What the current client last sent, if Redis knew it.
    #[inline]
    pub fn last_command(&self) -> Option<&'static Command> {
        self.remote().map_or_else(|| self.client(self.current)?.last_command, |remote| remote.last_command)
    }

    /// Ends the current client's wait, as if it had timed out.
    pub fn unblock(&mut self) {
        let id = self.clients[self.current].1;
        self.with_engine(|engine| engine.unblock(id, None));
    }
}

/// The clock.
impl Backend {
    pub fn now(&self) -> UnixMillis {
        self.node.engine.now()
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn pause(&mut self) {
        self.pace.pause();
    }

    /// Follows the wall clock from now on, `speed` times as fast.
    pub fn run_clock(&mut self, speed: f64) {
        self.pace.run(speed, Instant::now());
    }

    /// Moves the clock forward, but never past [`limits::LAST_INSTANT`].
    pub fn advance_to(&mut self, instant: UnixMillis) {
        let instant = instant.min(limits::LAST_INSTANT);
        self.unasked(|lab| {
            if lab.peers.is_some() {
                lab.advance_nodes(instant);
            }
            lab.with_engine(|engine| engine.advance_to(instant));
        });
    }

    /// Moves the clock by as much as the wall clock has moved.
    pub fn catch_up(&mut self) {
        let passed = self.pace.take_millis(Instant::now());
        self.first_engine().set_hurried(true);
        self.advance_to(self.now().saturating_add_unsigned(passed));
        self.first_engine().set_hurried(false);
    }

    /// How long, by the wall clock, until the lab's reaches `instant`. `None` if it never does.
    pub fn time_until(&self, instant: UnixMillis) -> Option<Duration> {
        const SHORTEST_SLEEP: Duration = Duration::from_millis(2);
        if instant > limits::LAST_INSTANT {
            return None;
        }
        let ahead = instant.saturating_sub(self.now()).max(0);
        Some(self.pace.wall_time(ahead.unsigned_abs())?.max(SHORTEST_SLEEP))
    }

    /// How long until something happens by itself.
    pub fn next_wake(&self) -> Option<Duration> {
        self.time_until(self.next_event()?)
    }
}

/// The world outside.
impl Backend {
    /// Lets outside clients in. Call it before any [`Self::doorbell`] is taken.
    pub fn listen(&mut self, port: u16) -> io::Result<SocketAddr> {
        let server = Server::bind(port)?;
        self.doorbell = Doorbell::new(Some(server.waker()?.into()));
        Ok(self.server.insert(server).address())
    }

    pub fn address(&self) -> Option<SocketAddr> {
        self.server.as_ref().map(Server::address)
    }

    /// Sleeps until the timeout, the doorbell or an outside client, or sometimes for less.
    pub fn wait(&mut self, timeout: Option<Duration>) {
        match &mut self.server {
            _ if self.doorbell.answer() => {}
            Some(server) => drop(server.wait(timeout)),
            None => timeout.map_or_else(std::thread::park, std::thread::park_timeout),
        }
    }

    pub fn doorbell(&self) -> Doorbell {
        self.doorbell.clone()
    }
}
