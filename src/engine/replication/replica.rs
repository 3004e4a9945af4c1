//! The side that receives the stream.

use std::ops::ControlFlow;

use super::{Backlog, Connection, Link, Master, Resync, Signal};
use crate::engine::network::{HOST, Port};
use crate::engine::rdb::Expired;
use crate::engine::{ClientId, Engine, Error, Modes, table};
use crate::resp::{Allowance, RequestParser};

const DEMOTED: Error = Error::fixed(
    "UNBLOCKED force unblock from blocking operation, instance state changed (master -> replica?)",
);
/// How long a master stops its writes for CLUSTER FAILOVER, and its replica waits for that.
const FAILOVER_MILLIS: i64 = 5000;

/// Lends the arguments of each command in a piece of the stream.
pub fn each_command(mut stream: &[u8], mut visit: impl FnMut(&[&[u8]]) -> ControlFlow<()>) {
    let (mut parser, anything) =
        (RequestParser::default(), Allowance { bulk_bytes: usize::MAX, authenticated: true });
    while let Ok(Some(length)) = parser.parse(stream, anything)
        && parser.with_args(stream, &mut visit).is_continue()
    {
        stream = &stream[length..];
    }
}

impl Engine {
    /// Becomes a replica. It keeps its data and its history until the master answers.
    pub(in crate::engine) fn follow(&mut self, host: &str, port: Port) {
        self.seal_log();
        self.hang_up_on_master();
        let waiting =
            self.state.clients.iter().filter(|client| client.blocked.is_some()).map(|client| client.id);
        for client in waiting.collect::<Vec<_>>() {
            if !self.state.pause.held.contains(&client) {
                self.unblock(client, Some(DEMOTED.into()));
            }
        }
        let (host, last_heard) = (host.into(), self.state.now);
        self.state.replication.master =
            Some(Master { host, port, link: Link::Down, since: None, last_heard, last_sync: None });
    }

    /// Becomes a master. What it writes from here on is a history of its own.
    pub(in crate::engine) fn promote(&mut self) {
        self.hang_up_on_master();
        if self.state.replication.master.take().is_some() {
            self.begin_history();
            self.state.replication.has_selected = false;
        }
    }

    /// Sends PSYNC. The host calls it while the link is down and the master can be reached.
    pub fn dial_master(&mut self) {
        let (id, own) = (self.state.replication_id(), &mut self.state.replication);
        let Some(master) = &mut own.master else { return };
        own.connections += 1;
        let connection = Connection { replica: self.state.place.port, number: own.connections };
        master.link = Link::Handshake(connection);
        let (port, offset) = (master.port, own.offset);
        self.signal(port, connection, Signal::Psync { id, offset });
    }

    pub(in crate::engine) fn hang_up_on_master(&mut self) {
        let Some(master) = &mut self.state.replication.master else { return };
        let port = master.port;
        match std::mem::replace(&mut master.link, Link::Down) {
            Link::Down | Link::Failed => {}
            Link::Handshake(connection) => self.signal(port, connection, Signal::HangUp),
            Link::Up(connection, client) => {
                master.since = Some(self.state.now);
                self.signal(port, connection, Signal::HangUp);
                self.disconnect(client);
            }
        }
    }

    /// Begins a failover that loses nothing. Returns whether the master could be asked.
    pub(in crate::engine) fn ask_master_to_stop(&mut self) -> bool {
        let Some(Master { port, link: Link::Up(connection, _), .. }) = self.state.replication.master else {
            return false;
        };
        self.signal(port, connection, Signal::StopWrites { until: self.state.now + FAILOVER_MILLIS });
        true
    }

    pub(in crate::engine) fn hear_master(&mut self, connection: Connection, signal: &Signal) {
        let Some(master) = &mut self.state.replication.master else { return };
        if !matches!(master.link, Link::Handshake(own) | Link::Up(own, _) if own == connection) {
            return;
        }
        master.last_heard = self.state.now;
        let port = master.port;
        match (signal, master.link) {
            (Signal::FullResync { id, offset, db, rdb, cause }, _) => {
                let before = self.storage.is_some().then(|| self.snapshot());
                if self.load_rdb(rdb, Expired::Keep).is_err() {
                    self.hang_up_on_master();
                    return self
                        .state
                        .replication
                        .master
                        .iter_mut()
                        .for_each(|master| master.link = Link::Failed);
                }
                self.state.stats.changes += self.state.key_count() as u64;
                if let Some(before) = before {
                    self.keep_what_a_sync_replaced(&before);
                }
                self.restart_aof();
                self.drop_replicas(|_| true);
                let own = &mut self.state.replication;
                (own.id, own.previous, own.offset, own.db) = (Some(id.clone()), None, *offset, *db);
                own.backlog = Some(Backlog::default());
                self.come_online(connection, Resync::Full { rdb_bytes: rdb.len(), cause: *cause });
            }
            (Signal::Continue { id, missed }, _) => {
                if *id != self.state.replication_id() {
                    self.rename_history(id.clone());
                }
                self.come_online(connection, Resync::Partial { missed: *missed });
            }
            (Signal::Stream(bytes), Link::Up(_, client)) => self.repeat(client, bytes),
            // It came behind the last of the stream, so nothing is missing.
            (Signal::WritesStopped { until }, _) if self.state.now < *until => return self.take_over(),
            (Signal::HangUp, _) => return self.hang_up_on_master(),
            _ => return,
        }
        self.signal(port, connection, Signal::Ack(self.state.replication.offset));
    }

    fn come_online(&mut self, connection: Connection, sync: Resync) {
        let Some(port) = self.state.replication.master.as_ref().map(|master| master.port) else { return };
        let client = self.connect(&format!("{HOST}:{port}"));
        let state = &mut self.state;
        (state.clients[client].modes, state.clients[client].db) = (Modes::MASTER, state.replication.db);
        if let Some(master) = &mut state.replication.master {
            (master.link, master.since, master.last_sync) =
                (Link::Up(connection, client), Some(state.now), Some(sync));
        }
    }

    /// The master's commands pass no gate: they have been admitted once, and cannot be refused now.
    fn repeat(&mut self, master: ClientId, stream: &[u8]) {
        // Ctrl-C must not stop half of a command that the master has finished.
        let interrupt = self.meter.interrupt.take();
        let was_copy = self.state.is_mere_copy();
        each_command(stream, |args| {
            if let Ok(command) = table::resolve(args) {
                let client = &mut self.state.clients[master];
                (client.last_command, client.last_active) = (Some(command), self.state.now);
                self.is_replaying = true;
                _ = self.run(master, command, args, false);
                self.is_replaying = false;
            }
            if self.state.clients[master].transaction.is_none() {
                self.seal_log();
            }
            ControlFlow::Continue(())
        });
        self.meter.interrupt = interrupt;
        if was_copy {
            self.state.mark_as_copy();
        }
        // A failure is reported as a notice, and there is no reply to withhold.
        _ = self.write_aof();
        self.state.replication.db = self.state.clients[master].db;
        self.extend_stream(stream);
    }
}
