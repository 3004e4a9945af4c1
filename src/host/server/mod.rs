//! The engine on a TCP port.
//!
//! One thread serves every connection, as in Redis. Each round waits for sockets, reads each ready
//! one once, runs the commands that came, and then writes each connection's replies in one go.

mod buffers;
mod connection;
mod sockets;
mod standalone;

use std::cell::RefCell;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::rc::Rc;
use std::time::Duration;

use connection::{Connection, Phase};
use sockets::Sockets;
pub use standalone::wall_clock;

use crate::engine::{Answer, ClientId, Engine};
use crate::limits;
use crate::resp::{Allowance, Reply};
use crate::text::Lang;

pub const DEFAULT_PORT: u16 = 6379;

/// After this many commands, the other connections get their turn.
const COMMANDS_PER_TURN: usize = 1024;

pub struct Server {
    sockets: Rc<RefCell<Sockets>>,
    address: SocketAddr,
    /// Deliveries for clients that have no connection here, such as the shell's.
    for_others: Vec<(ClientId, Reply)>,
}

/// What to tell the user when [`Server::bind`] has failed.
pub fn explain_bind_error(error: &io::Error, port: u16, lang: Lang) -> String {
    match error.kind() {
        io::ErrorKind::AddrInUse => lang.server_port_in_use(port),
        _ => lang.server_cannot_listen(port, error),
    }
}

impl Server {
    /// Listens on loopback. Port 0 picks a free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        Self::on(mio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port).into())?.into())
    }

    pub fn on(listener: TcpListener) -> io::Result<Self> {
        let address = listener.local_addr()?;
        if !address.ip().is_loopback() {
            return Err(io::ErrorKind::AddrNotAvailable.into());
        }
        Ok(Self { sockets: Rc::new(RefCell::new(Sockets::new(listener)?)), address, for_others: Vec::new() })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// One round, for a host that moves the clock itself. It takes all the engine's deliveries, and
    /// returns those for clients that are not its connections. So call it, with no timeout, in place
    /// of [`Engine::take_deliveries`].
    pub fn poll(&mut self, engine: &mut Engine, timeout: Duration) -> io::Result<Vec<(ClientId, Reply)>> {
        self.route(engine, None);
        self.sockets.borrow_mut().wait(Some(timeout))?;
        self.run_commands(engine);
        self.flush(engine);
        Ok(std::mem::take(&mut self.for_others))
    }

    /// Sleeps until a socket has news for [`Self::poll`], or the [`Self::waker`] is woken.
    pub fn wait(&mut self, timeout: Option<Duration>) -> io::Result<()> {
        self.sockets.borrow_mut().wait(timeout)
    }

    /// There can be only one.
    pub fn waker(&self) -> io::Result<mio::Waker> {
        mio::Waker::new(self.sockets.borrow().poll.registry(), sockets::WAKER)
    }

    /// Closes every connection, as a restart would, and goes on listening.
    pub fn hang_up(&mut self, engine: &mut Engine) {
        for client in engine.state().clients.iter() {
            if let Some(connection) = self.sockets.borrow_mut().activate(client.id) {
                connection.close(Phase::Closed);
            }
        }
        self.flush(engine);
    }

    fn run_commands(&mut self, engine: &mut Engine) {
        self.route(engine, None);
        self.sockets.borrow_mut().accept(|peer| Ok(engine.connect(&peer.to_string())));
        let due = self.sockets.borrow().active.len();
        for place in 0..due {
            let Some(index) = self.sockets.borrow().active.get(place).copied() else { break };
            let Some(mut connection) = self.sockets.borrow_mut().lend(index) else { continue };
            self.take_turn(engine, &mut connection);
            self.sockets.borrow_mut().give_back(index, connection);
        }
    }

    fn take_turn(&mut self, engine: &mut Engine, connection: &mut Connection) {
        let client = connection.client;
        connection.receive();
        for _ in 0..COMMANDS_PER_TURN {
            let allowance = Allowance { bulk_bytes: limits::VALUE_BYTES, authenticated: true };
            match connection.next_request(allowance, |args| engine.execute(client, args)) {
                None => break,
                Some(Answer::Blocked) => connection.blocked = true,
                Some(Answer::Reply(reply)) => {
                    connection.send(&reply, engine.state().clients[client].protocol)
                }
            }
            self.route(engine, Some(connection));
        }
    }

    /// Puts each delivery in its connection's outbox. `lent` is the one whose turn it is.
    #[inline]
    fn route(&mut self, engine: &mut Engine, mut lent: Option<&mut Connection>) {
        for (client, reply) in engine.take_deliveries() {
            let mut sockets = self.sockets.borrow_mut();
            let own = lent.as_deref_mut().filter(|connection| connection.client == client);
            match (own.or_else(|| sockets.activate(client)), engine.state().clients.get(client)) {
                (Some(connection), Some(receiver)) => {
                    if connection.unsent() > limits::UNSENT_BYTES {
                        connection.close(Phase::Closed);
                    }
                    connection.blocked = receiver.blocked.is_some();
                    connection.send(&reply, receiver.protocol);
                }
                _ => self.for_others.push((client, reply)),
            }
        }
    }

    fn flush(&mut self, engine: &mut Engine) {
        self.sockets.borrow_mut().flush(|connection, _| {
            if connection.phase == Phase::Closed {
                engine.disconnect(connection.client);
            }
        });
    }
}
