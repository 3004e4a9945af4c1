//! Replication: a master's writes as one stream of bytes, which its replicas repeat.
//!
//! A history of writes has an id, and an offset counts its bytes. Two nodes with the same id and
//! offset hold the same data. So a replica that connects says just those two things (PSYNC). If the
//! master shares that history and still has the missing bytes in its backlog, it sends them: a
//! partial resync. Otherwise it sends all its data as an RDB: a full one.
//!
//! The master never waits for a replica. That is why reads there can be stale, and why a promoted
//! replica can lack a write that was acknowledged.
//!
//! The lab has no heartbeat: a replica acknowledges each write at once, and offsets move only when
//! something is written.

mod backlog;
mod master;
mod replica;

use std::sync::Arc;

pub use backlog::Backlog;
pub use replica::each_command;

use super::command::{Command, Flags};
use super::network::{Message, Port};
use super::{ClientId, Engine, Error, State};
use crate::base::UnixMillis;

const READ_ONLY: Error = Error::fixed("READONLY You can't write against a read only replica.");
const NO_REPLICAS: Error = Error::fixed("NOREPLICAS Not enough good replicas to write.");
const MASTER_DOWN: Error =
    Error::fixed("MASTERDOWN Link with MASTER is down and replica-serve-stale-data is set to 'no'.");

#[derive(Clone, Debug, Default)]
pub struct Replication {
    /// `None` until the node first takes part: see [`State::replication_id`].
    id: Option<String>,
    /// The history that this one went on from, and the offset at which they part.
    pub previous: Option<(String, u64)>,
    pub offset: u64,
    /// Made when the first replica comes. Until then, writes are not counted.
    pub backlog: Option<Backlog>,
    /// Present on a replica.
    pub master: Option<Master>,
    pub replicas: Vec<Replica>,
    /// Clients that sent SYNC, and so are sent the stream too.
    listeners: Vec<ClientId>,
    /// The database that the stream has selected, and whether it must say so again.
    db: usize,
    has_selected: bool,
    connections: u64,
    pub(super) life: u64,
}

/// What a replica knows of its master.
#[derive(Clone, Debug)]
pub struct Master {
    pub host: String,
    pub port: Port,
    pub link: Link,
    /// When the link last came up or went down.
    pub since: Option<UnixMillis>,
    pub last_heard: UnixMillis,
    pub last_sync: Option<Resync>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Down,
    /// PSYNC is sent, and not yet answered.
    Handshake(Connection),
    /// The master's commands run as this client.
    Up(Connection, ClientId),
    /// The master's RDB would not load, so there is no point in asking again.
    Failed,
}

/// What a master knows of a replica.
#[derive(Clone, Debug)]
pub struct Replica {
    pub connection: Connection,
    client: ClientId,
    /// Where its stream began.
    joined_at: u64,
    /// How far it has said that it has got. `None` while its RDB is on the way.
    pub acknowledged: Option<u64>,
}

/// Tells a connection from earlier ones, whose messages may still be on their way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Connection {
    pub replica: Port,
    number: u64,
}

#[derive(Clone, Debug)]
pub enum Signal {
    Psync {
        id: String,
        offset: u64,
    },
    FullResync {
        id: String,
        offset: u64,
        db: usize,
        rdb: Arc<[u8]>,
        cause: Cause,
    },
    Continue {
        id: String,
        missed: u64,
    },
    /// Whole commands, and whole transactions.
    Stream(Vec<u8>),
    Ack(u64),
    HangUp,
    /// CLUSTER FAILOVER: the replica asks its master to stop taking writes, and is told that it has.
    StopWrites {
        until: UnixMillis,
    },
    WritesStopped {
        until: UnixMillis,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resync {
    Full { rdb_bytes: usize, cause: Cause },
    Partial { missed: u64 },
}

/// Why a partial resync would not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    OtherHistory,
    /// The replica has this many bytes of writes that the master never saw. They are lost.
    Ahead(u64),
    BeyondBacklog {
        missed: u64,
        held: u64,
    },
}

impl Master {
    pub fn is_up(&self) -> bool {
        matches!(self.link, Link::Up(..))
    }
}

impl Replication {
    pub fn online_replicas(&self) -> usize {
        self.replicas.iter().filter(|replica| replica.acknowledged.is_some()).count()
    }
}

impl State {
    #[inline]
    pub fn is_replica(&self) -> bool {
        self.replication.master.is_some()
    }

    pub fn replication_id(&self) -> String {
        self.replication.id.clone().unwrap_or_else(|| self.identifier("replication"))
    }

    /// Whether the gate has more to check than it has for a lone master.
    #[inline]
    pub(super) fn has_role(&self) -> bool {
        self.is_replica() || self.cluster.is_some() || self.config.replication.min_replicas > 0
    }

    /// Refuses a write that this node's role does not allow.
    pub(super) fn check_writable(&self) -> Result<(), Error> {
        let settings = &self.config.replication;
        if self.is_replica() {
            return if settings.read_only { Err(READ_ONLY) } else { Ok(()) };
        }
        let is_short = settings.max_lag > 0 && self.replication.online_replicas() < settings.min_replicas;
        if is_short { Err(NO_REPLICAS) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn check_role(&self, client: ClientId, command: &Command) -> Result<(), Error> {
        let flags = self.clients[client].flags_of(command);
        if flags.contains(Flags::WRITE) {
            self.check_writable()?;
        }
        let is_stale = self.replication.master.as_ref().is_some_and(|master| !master.is_up());
        let may_be_stale =
            self.config.replication.serves_stale || (flags.contains(Flags::STALE) && !command.runs_script());
        if is_stale && !may_be_stale { Err(MASTER_DOWN) } else { Ok(()) }
    }
}

impl Engine {
    fn signal(&mut self, to: Port, connection: Connection, signal: Signal) {
        self.outbox.push((to, Message::Replication(connection, signal)));
    }

    /// Deals with a client that has gone, if it stood for a master or a replica.
    #[cold]
    pub(super) fn link_closed(&mut self, client: ClientId) {
        self.drop_replicas(|replica| replica.client == client);
        let link = self.state.replication.master.as_ref().map(|master| master.link);
        if matches!(link, Some(Link::Up(_, own)) if own == client) {
            self.hang_up_on_master();
        }
    }

    /// Only a master deletes what has expired, and tells its replicas with a DEL. A replica hides
    /// such a key meanwhile, unless it is writable and the key is about to be written.
    pub(super) fn may_collect(&self) -> bool {
        !self.state.is_replica() || self.is_writing
    }
}
