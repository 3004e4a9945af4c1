//! The port through which outside clients come in, and sleeping until something needs the lab.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use super::{Backend, nodes};
use crate::engine::ClientId;
use crate::host::Doorbell;
use crate::host::server::Server;
use crate::resp::Reply;

impl Backend {
    /// Lets outside clients in. Call it before any [`Self::doorbell`] is taken.
    pub fn listen(&mut self, port: u16) -> io::Result<SocketAddr> {
        let server = Server::bind(port)?;
        self.doorbell = Doorbell::new(Some(server.waker()?.into()));
        let address = self.server.insert(server).address();
        self.hook_interrupt();
        Ok(address)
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

    /// Serves outside clients, and returns what has come for others.
    pub(super) fn poll_server(&mut self) -> Vec<(ClientId, Reply)> {
        let engine = nodes::first(&mut self.engine, &mut self.peers);
        self.stopwatch.is_for_outsiders.set(true);
        let deliveries = self.server.as_mut().and_then(|server| server.poll(engine, Duration::ZERO).ok());
        self.stopwatch.is_for_outsiders.set(false);
        self.unasked(Self::take_note);
        deliveries.unwrap_or_default()
    }
}
