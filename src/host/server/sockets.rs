//! The listener and its connections, and which of them need attention.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Write};
use std::net::SocketAddr;
use std::time::Duration;

use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};

use super::connection::{Connection, Phase, Standing};
use crate::engine::ClientId;
use crate::limits;

const LISTENER: Token = Token(usize::MAX);
pub const WAKER: Token = Token(usize::MAX - 1);

#[derive(Default)]
struct Slot {
    /// Empty while the connection is lent out to run its commands.
    connection: Option<Box<Connection>>,
    active: bool,
    /// What it counts for in `Sockets::memory`.
    memory: usize,
}

pub struct Sockets {
    pub poll: Poll,
    events: Events,
    listener: TcpListener,
    may_accept: bool,
    slots: Vec<Slot>,
    free: Vec<usize>,
    by_client: BTreeMap<ClientId, usize>,
    /// The slots that have something to read, run or write, in the order in which they came to.
    pub active: Vec<usize>,
    /// The AOF failed during this turn, with replies waiting that said it had not.
    pub has_broken_promise: bool,
    memory: usize,
}

impl Sockets {
    pub fn new(listener: std::net::TcpListener) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        let (poll, mut listener) = (Poll::new()?, TcpListener::from_std(listener));
        poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
        Ok(Self {
            poll,
            events: Events::with_capacity(1024),
            listener,
            may_accept: false,
            slots: Vec::new(),
            free: Vec::new(),
            by_client: BTreeMap::new(),
            active: Vec::new(),
            has_broken_promise: false,
            memory: 0,
        })
    }

    pub fn has(&self, client: ClientId) -> bool {
        self.by_client.contains_key(&client)
    }

    /// Sleeps until a socket has news, unless there is work already.
    pub fn wait(&mut self, timeout: Option<Duration>) -> io::Result<()> {
        let timeout = if self.active.is_empty() { timeout } else { Some(Duration::ZERO) };
        match self.poll.poll(&mut self.events, timeout) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            result => result?,
        }
        for event in &self.events {
            self.may_accept |= event.token() == LISTENER;
            let Some(slot) = self.slots.get_mut(event.token().0) else { continue };
            // The news of a connection that is lent out is made up for in `recheck`.
            let Some(connection) = &mut slot.connection else { continue };
            connection.peer_left |= event.is_read_closed() || event.is_error();
            connection.readable |= event.is_readable() || connection.peer_left;
            if !std::mem::replace(&mut slot.active, true) {
                self.active.push(event.token().0);
            }
        }
        Ok(())
    }

    /// Takes in new connections. `admit` gives each its client, or the error to turn it away with.
    pub fn accept(
        &mut self,
        mut admit: impl FnMut(SocketAddr) -> Result<(ClientId, Standing), &'static str>,
    ) {
        while self.may_accept {
            let (mut stream, peer) = match self.listener.accept() {
                Ok(accepted) => accepted,
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => continue,
                Err(error) => {
                    // With no file descriptor left, the next round tries again.
                    self.may_accept = error.kind() != ErrorKind::WouldBlock;
                    return;
                }
            };
            let index = self.free.last().copied().unwrap_or(self.slots.len());
            let interest = Interest::READABLE | Interest::WRITABLE;
            if stream.set_nodelay(true).is_err()
                || self.poll.registry().register(&mut stream, Token(index), interest).is_err()
            {
                continue;
            }
            match admit(peer) {
                Ok((client, standing)) => {
                    if self.free.pop().is_none() {
                        self.slots.push(Slot::default());
                    }
                    self.slots[index].connection = Some(Box::new(Connection::new(stream, client, standing)));
                    self.by_client.insert(client, index);
                }
                Err(refusal) => _ = stream.write(format!("-{refusal}\r\n").as_bytes()),
            }
        }
    }

    pub fn lend(&mut self, index: usize) -> Option<Box<Connection>> {
        self.slots[index].connection.take()
    }

    pub fn give_back(&mut self, index: usize, connection: Box<Connection>) {
        self.slots[index].connection = Some(connection);
    }

    /// A client's connection, which is then due to be flushed.
    pub fn activate(&mut self, client: ClientId) -> Option<&mut Connection> {
        let index = *self.by_client.get(&client)?;
        let slot = &mut self.slots[index];
        if !std::mem::replace(&mut slot.active, true) {
            self.active.push(index);
        }
        slot.connection.as_deref_mut()
    }

    /// Writes to each active connection, shows it to `flushed` with the bytes written, and drops it
    /// if it has closed.
    pub fn flush(&mut self, mut flushed: impl FnMut(&Connection, usize)) {
        self.active.retain(|index| {
            let slot = &mut self.slots[*index];
            let Some(connection) = &mut slot.connection else { return true };
            let written = connection.flush();
            flushed(connection, written);
            self.memory -= slot.memory;
            if connection.phase == Phase::Closed {
                self.by_client.remove(&connection.client);
                self.free.push(*index);
                *slot = Slot::default();
            } else {
                (slot.memory, slot.active) = (connection.memory(), connection.has_work());
                self.memory += slot.memory;
            }
            slot.active
        });
        if self.memory > limits::CONNECTION_BUFFER_BYTES {
            self.close_greediest();
        }
    }

    fn close_greediest(&mut self) {
        let connections = self.slots.iter().filter_map(|slot| slot.connection.as_deref());
        let greediest = connections.max_by_key(|connection| connection.memory()).map(|found| found.client);
        if let Some(connection) = greediest.and_then(|client| self.activate(client)) {
            connection.close(Phase::Closed);
        }
    }
}
