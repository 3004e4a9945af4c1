//! The side that sends the stream: a master, or a replica in the middle of a chain.

use super::{Backlog, Cause, Connection, Replica, Signal};
use crate::base::{Bytes, number};
use crate::engine::deferred::Deferred;
use crate::engine::network::HOST;
use crate::engine::rdb::Snapshot;
use crate::engine::{ClientId, Engine, Logged, Modes, State};
use crate::format::aof::write_command;
use crate::limits;
use crate::resp::Reply;

impl State {
    /// Whether this node's own writes go into the stream. A writable replica's stay with it.
    #[inline]
    pub(in crate::engine) fn feeds_replicas(&self) -> bool {
        self.replication.backlog.is_some() && !self.is_replica()
    }

    /// How many replicas have acknowledged all that a client has written.
    pub(in crate::engine) fn replicas_in_step_with(&self, client: ClientId) -> usize {
        let wanted = Some(self.clients[client].written_to);
        self.replication.replicas.iter().filter(|replica| replica.acknowledged >= wanted).count()
    }

    /// Each client in WAIT, with the replicas that it wants and those that it has.
    pub fn waits(&self) -> impl Iterator<Item = (ClientId, i64, i64)> {
        let waiting = self.clients.iter().filter(|client| !self.pause.held.contains(&client.id));
        waiting.filter_map(|client| {
            let blocked = client.blocked.as_ref().filter(|blocked| blocked.command.name == "wait")?;
            Some((
                client.id,
                number::parse_int(&blocked.args[1])?,
                self.replicas_in_step_with(client.id) as i64,
            ))
        })
    }

    /// The bytes that a replica lacks, or why they cannot be given.
    fn missed_by(&self, id: &str, offset: u64) -> Result<Vec<u8>, Cause> {
        let own = &self.replication;
        let backlog = own.backlog.as_ref().ok_or(Cause::OtherHistory)?;
        let shared_until = match &own.previous {
            _ if id == self.replication_id() => own.offset,
            Some((previous, parted_at)) if previous == id => *parted_at,
            _ => return Err(Cause::OtherHistory),
        };
        if offset > shared_until {
            return Err(Cause::Ahead(offset - shared_until));
        }
        let missed = own.offset - offset;
        backlog.last(missed).ok_or(Cause::BeyondBacklog { missed, held: backlog.held() })
    }
}

impl Engine {
    /// Sends the writes of one atomic step.
    #[cold]
    pub(in crate::engine) fn feed_replicas(&mut self) {
        let (writes, author) = (std::mem::take(&mut self.unfed), self.unfed_author.take());
        if !self.state.feeds_replicas() {
            return;
        }
        let (own, mut bytes, mut heard) = (&mut self.state.replication, Vec::new(), Vec::new());
        own.listeners.retain(|listener| self.state.clients.get(*listener).is_some());
        let listeners = own.listeners.clone();
        let mut write = |args: &[Bytes]| {
            write_command(args, &mut bytes);
            heard.extend(listeners.iter().map(|listener| (*listener, Reply::bulks(args.iter().cloned()))));
        };
        let is_transaction = writes.len() > 1;
        if is_transaction {
            write(&["MULTI".into()]);
        }
        for Logged { db, args } in writes {
            if !own.has_selected || own.db != db {
                write(&["SELECT".into(), Bytes::decimal(db)]);
                (own.db, own.has_selected) = (db, true);
            }
            write(&args);
        }
        if is_transaction {
            write(&["EXEC".into()]);
        }
        self.extend_stream(&bytes);
        self.undelivered_bytes += bytes.len() * listeners.len();
        heard.into_iter().for_each(|(listener, command)| self.push_to(listener, command));
        if let Some(author) = author.filter(|author| self.state.clients.get(*author).is_some()) {
            self.state.clients[author].written_to = self.state.replication.offset;
        }
    }

    /// A replica passes on the very bytes that it was sent, so offsets agree all down a chain.
    pub(super) fn extend_stream(&mut self, bytes: &[u8]) {
        let offset = self.state.replication.offset;
        self.drop_replicas(|replica| {
            offset - replica.acknowledged.unwrap_or(replica.joined_at) > limits::REPLICA_LAG_BYTES
        });
        let (own, size) = (&mut self.state.replication, self.state.config.replication.backlog_bytes);
        own.offset += bytes.len() as u64;
        own.backlog.get_or_insert_default().append(bytes, size);
        for connection in own.replicas.iter().map(|replica| replica.connection).collect::<Vec<_>>() {
            self.signal(connection.replica, connection, Signal::Stream(bytes.to_vec()));
        }
    }

    pub(in crate::engine) fn hear_replica(&mut self, connection: Connection, signal: &Signal) {
        let known = self.state.replication.replicas.iter_mut().find(|known| known.connection == connection);
        match (signal, known) {
            (Signal::Psync { id, offset }, _) => self.take_on(connection, id, *offset),
            (Signal::Ack(offset), Some(replica)) => {
                replica.acknowledged = Some(*offset);
                self.review_waits();
            }
            (Signal::StopWrites { until }, Some(_)) => {
                self.defer(Deferred::Pause { until: *until, reads_too: false });
                self.signal(connection.replica, connection, Signal::WritesStopped { until: *until });
            }
            (Signal::HangUp, _) => self.drop_replicas(|replica| replica.connection == connection),
            _ => {}
        }
    }

    /// Answers PSYNC.
    fn take_on(&mut self, connection: Connection, id: &str, offset: u64) {
        let port = connection.replica;
        if self.state.replication.master.as_ref().is_some_and(|master| !master.is_up()) {
            return self.signal(port, connection, Signal::HangUp);
        }
        let acknowledged = match self.state.missed_by(id, offset) {
            Ok(missed) => {
                self.state.stats.partial_syncs += 1;
                let id = self.state.replication_id();
                self.signal(port, connection, Signal::Continue { id, missed: missed.len() as u64 });
                if !missed.is_empty() {
                    self.signal(port, connection, Signal::Stream(missed));
                }
                Some(offset)
            }
            Err(cause) => {
                self.state.stats.full_syncs += 1;
                let snapshot = self.full_resync(cause);
                self.signal(port, connection, snapshot);
                None
            }
        };
        let client = self.connect(&format!("{HOST}:{port}"));
        self.state.clients[client].modes = Modes::REPLICA;
        let own = &mut self.state.replication;
        own.replicas.push(Replica { connection, client, joined_at: own.offset, acknowledged });
    }

    /// Answers SYNC with an RDB. The writes that follow it are sent as they happen.
    pub(in crate::engine) fn take_on_listener(&mut self, client: ClientId) -> Reply {
        if self.state.replication.listeners.contains(&client) {
            return Reply::NONE;
        }
        self.state.stats.full_syncs += 1;
        self.state.replication.listeners.push(client);
        Reply::Snapshot(self.snapshot_for_stream().into())
    }

    fn full_resync(&mut self, cause: Cause) -> Signal {
        let rdb = self.snapshot_for_stream().into();
        let (id, own) = (self.state.replication_id(), &self.state.replication);
        Signal::FullResync { id, offset: own.offset, db: own.db, rdb, cause }
    }

    /// The data as it stands, from which the stream then goes on.
    fn snapshot_for_stream(&mut self) -> Vec<u8> {
        if self.state.replication.backlog.is_none() {
            // Its writes so far were not counted, so no offset of the old history can be trusted.
            self.begin_history();
            self.state.replication.previous = None;
            self.state.replication.backlog = Some(Backlog::default());
        }
        self.state.replication.has_selected = false;
        Snapshot::of(&self.state).to_bytes()
    }

    pub(super) fn begin_history(&mut self) {
        let (old, own) = (self.state.replication_id(), &self.state.replication);
        let new = self.state.identifier(&format!("{old} {} {}", own.life, own.connections));
        self.rename_history(new);
    }

    /// Replicas must connect again to learn the new id. The old one still earns a partial resync.
    pub(super) fn rename_history(&mut self, id: String) {
        self.state.replication.previous = Some((self.state.replication_id(), self.state.replication.offset));
        self.state.replication.id = Some(id);
        self.drop_replicas(|_| true);
    }

    pub(in crate::engine) fn drop_replicas(&mut self, goes: impl Fn(&Replica) -> bool) {
        let gone: Vec<_> = self.state.replication.replicas.extract_if(.., |replica| goes(replica)).collect();
        for Replica { connection, client, .. } in gone {
            self.signal(connection.replica, connection, Signal::HangUp);
            self.disconnect(client);
            self.review_waits();
        }
    }

    /// Ends each WAIT that has its replicas, and tells the others what to answer when time is up.
    fn review_waits(&mut self) {
        for (client, wanted, count) in self.state.waits().collect::<Vec<_>>() {
            if let Some(blocked) = &mut self.state.clients[client].blocked {
                blocked.wait.on_timeout = Reply::Int(count);
            }
            if count >= wanted {
                self.unblock(client, None);
            }
        }
    }
}
