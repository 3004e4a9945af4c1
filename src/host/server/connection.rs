//! One socket: turning what it has received into commands, and their replies into bytes.

use std::io::ErrorKind;

use mio::net::TcpStream;

use super::buffers::{Inbox, Outbox};
use crate::base::UnixMillis;
use crate::engine::config::OutputLimit;
use crate::engine::{Client, ClientId, Engine};
use crate::limits;
use crate::resp::{Allowance, Protocol, Reply, RequestParser};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Open,
    /// It takes no more commands, and closes once its replies are sent.
    Closing,
    Closed,
}

/// What the host keeps at hand of the engine's record of a client.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub protocol: Protocol,
    pub is_stranger: bool,
    pub in_transaction: bool,
}

impl Standing {
    #[inline]
    pub fn of(engine: &Engine, client: &Client) -> Self {
        Self {
            protocol: client.protocol,
            is_stranger: engine.is_stranger(client),
            in_transaction: client.transaction.is_some(),
        }
    }
}

pub struct Connection {
    pub client: ClientId,
    pub standing: Standing,
    pub phase: Phase,
    /// Its last command has not been answered yet.
    pub blocked: bool,
    /// The socket may have more to give. The system says so only once.
    pub readable: bool,
    /// The peer has shut its side, so reading must go on until it finds the end.
    pub peer_left: bool,
    /// The inbox may hold a whole request.
    backlog: bool,
    /// Since when its unsent replies have been over the soft limit.
    lagging_since: Option<UnixMillis>,
    stream: TcpStream,
    inbox: Inbox,
    outbox: Outbox,
    parser: RequestParser,
}

impl Connection {
    pub fn new(stream: TcpStream, client: ClientId, standing: Standing) -> Self {
        Self {
            client,
            standing,
            phase: Phase::Open,
            blocked: false,
            readable: false,
            peer_left: false,
            backlog: false,
            lagging_since: None,
            stream,
            inbox: Inbox::default(),
            outbox: Outbox::default(),
            parser: RequestParser::default(),
        }
    }

    /// Reads once, and returns how much came.
    pub fn receive(&mut self) -> usize {
        if !self.wants_to_read() {
            return 0;
        }
        match self.inbox.fill(&self.stream) {
            Ok((0, _)) => self.close(if self.blocked { Phase::Closed } else { Phase::Closing }),
            Ok((count, filled)) => {
                // On Unix a short read proves the socket empty, which saves a second call.
                self.readable = filled || self.peer_left || !cfg!(unix);
                self.backlog = true;
                if !self.takes_commands() && self.inbox.unread().len() > limits::WAITING_REQUEST_BYTES {
                    self.close(Phase::Closed);
                }
                return count;
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.readable = false,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(_) => self.close(Phase::Closed),
        }
        0
    }

    /// Hands the next request to `run`, if it is whole and its turn has come.
    #[inline]
    pub fn next_request<R>(&mut self, allowance: Allowance, run: impl FnOnce(&[&[u8]]) -> R) -> Option<R> {
        while self.backlog && self.takes_commands() {
            let input = self.inbox.unread();
            match self.parser.parse(input, allowance) {
                Ok(None) => self.backlog = false,
                Ok(Some(len)) if self.parser.is_blank() => self.inbox.consume(len),
                Ok(Some(len)) => {
                    let result = self.parser.with_args(input, |args| (!is_http(args[0])).then(|| run(args)));
                    self.inbox.consume(len);
                    if result.is_none() {
                        self.close(Phase::Closed);
                    }
                    return result;
                }
                Err(error) => {
                    self.send(&error.into(), Protocol::Resp2);
                    self.close(Phase::Closing);
                }
            }
        }
        None
    }

    #[inline]
    pub fn send(&mut self, reply: &Reply, protocol: Protocol) {
        if self.phase == Phase::Open {
            reply.encode(protocol, &mut self.outbox.bytes);
        }
    }

    /// Sends the reply to the command that `engine` has just run, which may have been its last.
    #[inline]
    pub fn answer(&mut self, reply: &Reply, engine: &Engine) {
        let client = engine.state().clients.get(self.client);
        self.standing = client.map_or(self.standing, |client| Standing::of(engine, client));
        self.send(reply, self.standing.protocol);
        if client.is_none() {
            self.close(Phase::Closing);
        }
    }

    /// Whether it has fallen too far behind in reading, by `client-output-buffer-limit`.
    #[inline]
    pub fn breaks(&mut self, limit: OutputLimit, now: UnixMillis) -> bool {
        let reaches = |bytes| bytes > 0 && self.unsent() as u64 >= bytes;
        let (hard, soft) = (reaches(limit.hard), reaches(limit.soft));
        self.lagging_since = soft.then(|| self.lagging_since.unwrap_or(now));
        hard || self.lagging_since.is_some_and(|since| (now - since) / 1000 > limit.soft_seconds)
    }

    /// Makes up for any news of its socket that came while it was lent out.
    pub fn recheck(&mut self) {
        (self.readable, self.peer_left) = (true, true);
    }

    /// Writes what the socket will take, and returns how much that was.
    pub fn flush(&mut self) -> usize {
        let before = self.unsent();
        if self.phase == Phase::Closed
            || self.outbox.drain(&self.stream).is_err()
            || (self.phase == Phase::Closing && self.unsent() == 0)
        {
            self.close(Phase::Closed);
        }
        before - self.unsent()
    }

    pub fn close(&mut self, phase: Phase) {
        self.phase = self.phase.max(phase);
    }

    /// Whether it can get on without a new event from its socket.
    pub fn has_work(&self) -> bool {
        self.wants_to_read() || (self.backlog && self.takes_commands())
    }

    pub fn unsent(&self) -> usize {
        self.outbox.unsent()
    }

    pub fn unread(&self) -> usize {
        self.inbox.unread().len()
    }

    pub fn memory(&self) -> usize {
        self.inbox.memory() + self.outbox.bytes.len() + self.parser.memory()
    }

    #[inline]
    fn takes_commands(&self) -> bool {
        self.phase == Phase::Open && !self.blocked && self.unsent() < limits::UNSENT_BYTES
    }

    /// A connection whose commands wait still reads: a client that writes a long pipeline before it
    /// reads anything would otherwise wait for the server while the server waits for it.
    fn wants_to_read(&self) -> bool {
        self.readable && self.phase == Phase::Open && !(self.backlog && self.takes_commands())
    }
}

/// A web page can make a browser post to a local port, with commands in the body. Every such
/// request has one of these words at the start of a line before the body.
#[inline]
fn is_http(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"post") || name.eq_ignore_ascii_case(b"host:")
}
