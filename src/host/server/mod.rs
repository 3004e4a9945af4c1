//! The engine on a TCP port.
//!
//! One thread serves every connection, as in Redis. Each round waits for sockets, reads each ready
//! one once, runs the commands that came, and then writes each connection's replies in one go.

mod buffers;
mod busy;
mod connection;
mod crowd;
mod sockets;
mod standalone;

use std::cell::RefCell;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::rc::Rc;
use std::time::Duration;

use busy::Sentry;
use connection::{Connection, Phase, Standing};
use sockets::Sockets;
pub use standalone::wall_clock;

use crate::base::Interrupt;
use crate::engine::{Answer, Client, ClientId, Engine};
use crate::limits;
use crate::resp::{Allowance, Reply};
use crate::text::Lang;

pub const DEFAULT_PORT: u16 = 6379;

/// After this many commands, the other connections get their turn.
const COMMANDS_PER_TURN: usize = 1024;

pub struct Server {
    sockets: Rc<RefCell<Sockets>>,
    address: SocketAddr,
    sentry: Rc<RefCell<Sentry>>,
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
        let sockets = Rc::new(RefCell::new(Sockets::new(listener)?));
        let sentry = Rc::new(RefCell::new(Sentry::new(sockets.clone())));
        Ok(Self { sockets, address, sentry, for_others: Vec::new() })
    }

    /// The engine must be given this to ask. It tells the other connections BUSY during a long
    /// script, and says when one of them has killed it.
    pub fn interrupt(&self) -> Interrupt {
        let sentry = self.sentry.clone();
        Rc::new(move |work| sentry.borrow_mut().should_stop(work))
    }

    /// Runs a command, and tells whether other connections were served meanwhile.
    #[inline]
    pub fn execute(&self, engine: &mut Engine, client: ClientId, args: &[&[u8]]) -> (Answer, bool) {
        if !args.first().is_some_and(|name| Sentry::minds(engine, name)) {
            return (engine.execute(client, args), false);
        }
        // The replies that wait are sent if a script turns out to be long.
        keep_promises(engine, &mut self.sockets.borrow_mut());
        Sentry::escort(&self.sentry, engine, args, |engine| engine.execute(client, args))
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

    pub fn has_client(&self, id: ClientId) -> bool {
        self.sockets.borrow().has(id)
    }

    fn run_commands(&mut self, engine: &mut Engine) {
        engine.set_port(self.address.port());
        self.route(engine, None);
        self.sockets.borrow_mut().accept(|peer| {
            if engine.state().clients.iter().len() >= engine.state().config.max_clients {
                engine.network_stats().rejected += 1;
                return Err("ERR max number of clients reached");
            }
            let client = engine.connect(&peer.to_string());
            Ok((client, Standing::of(engine, &engine.state().clients[client])))
        });
        engine.batch_writes(true);
        let due = self.sockets.borrow().active.len();
        for place in 0..due {
            let Some(index) = self.sockets.borrow().active.get(place).copied() else { break };
            let Some(mut connection) = self.sockets.borrow_mut().lend(index) else { continue };
            self.sockets.borrow_mut().has_broken_promise = false;
            self.take_turn(engine, &mut connection);
            // It was out of reach when the others were closed.
            if self.sockets.borrow().has_broken_promise {
                connection.close(Phase::Closed);
            }
            self.sockets.borrow_mut().give_back(index, connection);
        }
        engine.batch_writes(false);
    }

    fn take_turn(&mut self, engine: &mut Engine, connection: &mut Connection) {
        // Undo can take the engine back to before this connection came.
        let Some(client) = engine.state().clients.get(connection.client) else {
            return connection.close(Phase::Closing);
        };
        (connection.standing, connection.blocked) = (Standing::of(engine, client), client.blocked.is_some());
        engine.count_traffic(connection.client, connection.receive(), 0);
        if connection.unread() > engine.state().config.max_request_bytes {
            engine.network_stats().input_overflows += 1;
            connection.close(Phase::Closed);
        }
        for _ in 0..COMMANDS_PER_TURN {
            if engine.is_shut_down() || !self.run_next(engine, connection) {
                break;
            }
            if engine.has_news() {
                self.route(engine, Some(connection));
            }
        }
    }

    /// Runs a connection's next command, if it has one.
    #[inline]
    fn run_next(&self, engine: &mut Engine, connection: &mut Connection) -> bool {
        let (client, bulk_bytes) = (connection.client, engine.state().config.max_bulk_bytes);
        let allowance = Allowance { bulk_bytes, authenticated: !connection.standing.is_stranger };
        let ran = connection.next_request(allowance, |args| self.execute(engine, client, args));
        let Some((answer, was_busy)) = ran else { return false };
        match answer {
            Answer::Blocked => connection.blocked = true,
            Answer::Reply(reply) => connection.answer(&reply, engine),
        }
        if was_busy {
            connection.recheck();
        }
        if connection.unsent() > 0 && engine.state().config.output_limits.normal.is_set() {
            enforce_output_limit(engine, connection);
        }
        true
    }

    /// Puts each delivery in its connection's outbox, and closes the connections of clients that the
    /// engine has closed. `lent` is the one whose turn it is.
    fn route(&mut self, engine: &mut Engine, mut lent: Option<&mut Connection>) {
        let mut sockets = self.sockets.borrow_mut();
        for (client, reply) in engine.take_deliveries() {
            let own = lent.as_deref_mut().filter(|connection| connection.client == client);
            match (own.or_else(|| sockets.activate(client)), engine.state().clients.get(client)) {
                (Some(connection), receiver) => {
                    if connection.unsent() > limits::UNSENT_BYTES {
                        connection.close(Phase::Closed);
                    }
                    connection.blocked = receiver.is_some_and(|receiver| receiver.blocked.is_some());
                    connection.standing = receiver.map_or(connection.standing, |it| Standing::of(engine, it));
                    connection.send(&reply, connection.standing.protocol);
                    enforce_output_limit(engine, connection);
                }
                (None, _) => self.for_others.push((client, reply)),
            }
        }
        for client in engine.take_closed() {
            keep_promises(engine, &mut sockets);
            if let Some(connection) = sockets.activate(client) {
                connection.flush();
                connection.close(Phase::Closed);
            }
        }
    }

    fn flush(&mut self, engine: &mut Engine) {
        keep_promises(engine, &mut self.sockets.borrow_mut());
        self.sockets.borrow_mut().flush(|connection, written| {
            engine.count_traffic(connection.client, 0, written);
            if connection.phase == Phase::Closed {
                engine.disconnect(connection.client);
            }
        });
    }
}

/// Writes the AOF, as must be done before any reply leaves. If `appendfsync always` cannot be
/// honoured, Redis exits. Here the connections are closed, with their replies unsent.
#[inline]
fn keep_promises(engine: &mut Engine, sockets: &mut Sockets) {
    if engine.write_aof().is_err() {
        for client in engine.state().clients.iter() {
            sockets.activate(client.id).into_iter().for_each(|connection| connection.close(Phase::Closed));
        }
        sockets.has_broken_promise = true;
    }
}

fn enforce_output_limit(engine: &mut Engine, connection: &mut Connection) {
    let (limits, client) =
        (engine.state().config.output_limits, engine.state().clients.get(connection.client));
    let limit = if client.is_some_and(Client::is_subscribed) { limits.pubsub } else { limits.normal };
    if connection.phase != Phase::Closed && connection.breaks(limit, engine.now()) {
        engine.network_stats().output_overflows += 1;
        connection.close(Phase::Closed);
    }
}
