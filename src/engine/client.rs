//! What the engine remembers of each connection.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use bitflags::bitflags;

use super::command::{Command, Flags};
use super::deferred::Deferred;
use super::pubsub::Subscriptions;
use super::{Blocked, Engine, Tracking};
use crate::base::{Bytes, UnixMillis};
use crate::limits;
use crate::resp::{Protocol, Reply};

/// What a message is taken to cost while it waits for the host, apart from its text.
const MESSAGE_BYTES: usize = 160;

/// What CLIENT ID answers. No id is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u64);

bitflags! {
    /// All that makes the gate treat a client specially. For most clients it is empty.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modes: u16 {
        /// It came while a password was needed, and has not given it.
        const STRANGER = 1;
        const SUBSCRIBED = 1 << 1;
        const MONITOR = 1 << 2;
        const TRACKING = 1 << 3;
        /// CLIENT CACHING has made an exception of its next command or transaction.
        const CACHING = 1 << 4;
        const NO_TOUCH = 1 << 5;
        const NO_EVICT = 1 << 6;
        const REPLY_OFF = 1 << 7;
        const SKIP_REPLY = 1 << 8;
        const SKIP_NEXT_REPLY = 1 << 9;
        /// It stands for this node's master, or for one of its replicas.
        const MASTER = 1 << 10;
        const REPLICA = 1 << 11;
        const OTHER_NODE = Self::MASTER.bits() | Self::REPLICA.bits();
        /// ASKING has let its next command or transaction into a slot that is being imported.
        const ASKING = 1 << 12;
        /// It has sent READONLY.
        const READS_REPLICA = 1 << 13;
    }
}

#[derive(Clone, Debug, Default)]
pub struct Client {
    pub id: ClientId,
    /// Where the host says that it is: a socket address, or its name in the shell.
    pub address: String,
    pub name: Bytes,
    pub library_name: Bytes,
    pub library_version: Bytes,
    pub modes: Modes,
    pub db: usize,
    pub protocol: Protocol,
    pub connected: UnixMillis,
    pub last_active: UnixMillis,
    pub last_command: Option<&'static Command>,
    /// How many it has run.
    pub commands: u64,
    pub bytes_in: u64,
    pub bytes_out: u64,
    /// Present between MULTI and EXEC.
    pub transaction: Option<Transaction>,
    pub blocked: Option<Blocked>,
    /// Each watched key by its database, and whether it existed when WATCH came.
    pub watched: BTreeMap<(usize, Bytes), bool>,
    /// The first watched key to change.
    pub changed_under_watch: Option<Bytes>,
    pub subscriptions: Subscriptions,
    pub tracking: Option<Tracking>,
    /// The replication offset after its last write, which is what WAIT waits for.
    pub written_to: u64,
}

impl Client {
    pub fn is_subscribed(&self) -> bool {
        self.modes.contains(Modes::SUBSCRIBED)
    }

    /// In RESP2 a reply cannot be told from a message, so a subscriber may send very little.
    pub fn only_listens(&self) -> bool {
        self.is_subscribed() && self.protocol == Protocol::Resp2
    }

    /// A command's flags. EXEC writes if anything in its transaction does.
    pub(super) fn flags_of(&self, command: &Command) -> Flags {
        let queued = self.transaction.iter().filter(|_| command.name == "exec").flat_map(Transaction::kept);
        queued.fold(command.flags, |flags, (queued, _)| flags | (queued.flags & Flags::WRITE))
    }

    /// What is sent of the reply to a command that has just ended, given CLIENT REPLY.
    #[cold]
    pub(super) fn end_command(&mut self, reply: Reply) -> Reply {
        let is_muted = self.modes.intersects(Modes::REPLY_OFF | Modes::SKIP_REPLY | Modes::SKIP_NEXT_REPLY);
        self.modes.set(Modes::SKIP_REPLY, self.modes.contains(Modes::SKIP_NEXT_REPLY));
        self.modes.remove(Modes::SKIP_NEXT_REPLY);
        let name = self.last_command.map_or("", |command| command.name);
        if self.transaction.is_none() && !name.starts_with("client|") {
            self.modes.remove(Modes::CACHING);
        }
        if self.transaction.is_none() && name != "asking" {
            self.modes.remove(Modes::ASKING);
        }
        if is_muted && !matches!(reply, Reply::Push(_) | Reply::Several(_)) { Reply::NONE } else { reply }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Transaction {
    pub queued: Vec<(&'static Command, Vec<Bytes>)>,
    /// A command was refused while queueing, so EXEC will run nothing.
    pub doomed: bool,
    /// How many were queued after that. Redis answers QUEUED to those, and drops them.
    pub dropped: usize,
    /// The size of the queued arguments.
    pub bytes: usize,
}

impl Transaction {
    /// The commands that Redis would have kept.
    pub(super) fn kept(&self) -> &[(&'static Command, Vec<Bytes>)] {
        &self.queued[..self.queued.len() - self.dropped]
    }
}

/// The connected clients, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Clients {
    by_id: Vec<Client>,
    last_id: ClientId,
    /// Where the client that was changed last is. A command looks its client up many times.
    latest: usize,
}

impl Clients {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Client> {
        self.by_id.iter()
    }

    /// No clients, and no id that these have had.
    pub(super) fn none_but_later_ids(&self) -> Self {
        Self { last_id: self.last_id, ..Self::default() }
    }

    /// The id that the latest client was given.
    pub fn last_id(&self) -> ClientId {
        self.last_id
    }

    #[inline]
    pub fn get(&self, id: ClientId) -> Option<&Client> {
        self.position(id).map(|position| &self.by_id[position])
    }

    #[inline]
    fn position(&self, id: ClientId) -> Option<usize> {
        if self.by_id.get(self.latest).is_some_and(|client| client.id == id) {
            return Some(self.latest);
        }
        self.by_id.binary_search_by_key(&id, |client| client.id).ok()
    }
}

impl Index<ClientId> for Clients {
    type Output = Client;

    #[inline]
    fn index(&self, id: ClientId) -> &Client {
        self.get(id).expect("the client is connected")
    }
}

impl IndexMut<ClientId> for Clients {
    #[inline]
    fn index_mut(&mut self, id: ClientId) -> &mut Client {
        self.latest = self.position(id).expect("the client is connected");
        &mut self.by_id[self.latest]
    }
}

impl Engine {
    pub fn connect(&mut self, address: &str) -> ClientId {
        let id = ClientId(self.state.clients.last_id.0 + 1);
        self.adopt(Client {
            id,
            address: address.into(),
            modes: self.modes_of_newcomer(),
            ..Client::default()
        });
        self.state.stats.connections += 1;
        id
    }

    /// Takes in a client that has its id already. It must not wait for, watch or track anything.
    pub fn adopt(&mut self, client: Client) {
        let (clients, now) = (&mut self.state.clients, self.state.now);
        clients.last_id = clients.last_id.max(client.id);
        let place = clients.by_id.partition_point(|other| other.id < client.id);
        clients.by_id.insert(place, Client { connected: now, last_active: now, ..client });
    }

    pub fn disconnect(&mut self, id: ClientId) {
        if let Some(position) = self.state.clients.position(id) {
            let modes = self.state.clients[id].modes;
            self.stop_waiting(id);
            self.reset_client(id);
            self.state.clients.by_id.remove(position);
            if modes.intersects(Modes::OTHER_NODE) {
                self.link_closed(id);
            }
        }
    }

    /// Counts the bytes that a connection has received and sent.
    pub fn count_traffic(&mut self, id: ClientId, received: usize, sent: usize) {
        let (network, clients) = (&mut self.state.stats.network, &mut self.state.clients);
        network.bytes_in += received as u64;
        network.bytes_out += sent as u64;
        if let Some(position) = clients.position(id) {
            clients.by_id[position].bytes_in += received as u64;
            clients.by_id[position].bytes_out += sent as u64;
        }
    }

    /// Whether the client has yet to give a password that is needed.
    #[inline]
    pub fn is_stranger(&self, client: &Client) -> bool {
        client.modes.contains(Modes::STRANGER) && !self.state.config.password.is_empty()
    }

    /// Disconnects a client against its host's expectation.
    pub(super) fn close(&mut self, id: ClientId) {
        if self.state.clients.get(id).is_some() {
            self.disconnect(id);
            self.closed.push(id);
        }
    }

    /// Makes a connection as good as new.
    pub(super) fn reset_client(&mut self, id: ClientId) {
        self.unwatch(id);
        self.unsubscribe_from_all(id);
        self.set_tracking(id, None);
        self.state.monitors.remove(&id);
        let modes = self.modes_of_newcomer();
        let client = &mut self.state.clients[id];
        (client.modes, client.db, client.protocol) = (modes, 0, Protocol::Resp2);
        (client.name, client.transaction) = (Bytes::default(), None);
    }

    fn modes_of_newcomer(&self) -> Modes {
        if self.state.config.password.is_empty() { Modes::empty() } else { Modes::STRANGER }
    }

    /// Sends a client something that it did not just ask for. A script can make messages without
    /// end, and the host takes none until it is over, so past a limit the receivers are closed.
    pub(super) fn push_to(&mut self, client: ClientId, message: Reply) {
        self.undelivered_bytes += MESSAGE_BYTES;
        if self.undelivered_bytes <= limits::UNDELIVERED_BYTES {
            self.deliveries.push((client, message));
        } else if !self.deferred.contains(&Deferred::Close(client)) {
            self.state.stats.network.output_overflows += 1;
            self.defer(Deferred::Close(client));
        }
    }

    /// Delivers the reply to a command that had blocked.
    pub(super) fn answer_late(&mut self, client: ClientId, reply: Reply) {
        let reply = self.state.clients[client].end_command(reply);
        self.deliveries.push((client, reply));
    }

    /// When each client that `timeout` applies to will have been silent for too long.
    fn idle_deadlines(&self) -> impl Iterator<Item = (UnixMillis, ClientId)> {
        let seconds = i64::from(self.state.config.idle_timeout);
        let clients = if seconds == 0 { &[][..] } else { &self.state.clients.by_id };
        let is_exempt = |client: &Client| {
            client.blocked.is_some()
                || client.modes.intersects(Modes::SUBSCRIBED | Modes::MONITOR | Modes::OTHER_NODE)
        };
        // Redis counts whole seconds, and waits for more than `timeout` of them.
        let deadline = move |client: &Client| ((client.last_active / 1000 + seconds + 1) * 1000, client.id);
        clients.iter().filter(move |client| !is_exempt(client)).map(deadline)
    }

    pub(super) fn next_idle_deadline(&self) -> Option<UnixMillis> {
        self.idle_deadlines().map(|(deadline, _)| deadline).min()
    }

    pub(super) fn close_idle_clients(&mut self) {
        let idle: Vec<_> =
            self.idle_deadlines().filter(|(deadline, _)| *deadline <= self.state.now).collect();
        idle.into_iter().for_each(|(_, id)| self.close(id));
    }
}
