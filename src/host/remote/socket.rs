//! The bytes to and from a server, with or without TLS.
//!
//! The `redis` crate's own connection will not do here. No other thread can write to it or close it
//! while it waits, and after a read that timed out it throws the next reply away.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use mio::{Events, Interest, Poll, Token, Waker};
use rustls::{ClientConfig, ClientConnection};

use super::Address;
use crate::limits;

trait Stream: Read + Write + mio::event::Source {}
impl<T: Read + Write + mio::event::Source> Stream for T {}

struct Shared {
    waker: Waker,
    has_hung_up: AtomicBool,
}

/// Writes to a [`Socket`] from another thread. Dropping it closes the socket.
pub struct Handle(Sender<Vec<u8>>, Arc<Shared>);

/// The other end of a [`Handle`].
pub struct Orders(Receiver<Vec<u8>>, Arc<Shared>, Poll);

pub fn handle() -> io::Result<(Handle, Orders)> {
    let (poll, (sender, receiver)) = (Poll::new()?, mpsc::channel());
    let shared =
        Arc::new(Shared { waker: Waker::new(poll.registry(), Token(0))?, has_hung_up: false.into() });
    Ok((Handle(sender, shared.clone()), Orders(receiver, shared, poll)))
}

impl Handle {
    pub fn write(&self, bytes: Vec<u8>) {
        // If the socket has gone, its reader says why.
        let _ = self.0.send(bytes);
        let _ = self.1.waker.wake();
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.1.has_hung_up.store(true, Ordering::SeqCst);
        let _ = self.1.waker.wake();
    }
}

/// Reading it waits for bytes, and meanwhile writes what there is to write.
pub struct Socket {
    stream: Box<dyn Stream>,
    tls: Option<ClientConnection>,
    orders: Orders,
    events: Events,
    pub unsent: VecDeque<u8>,
    /// While the connection is being set up. Until then, what the handle writes is held back.
    pub deadline: Option<Instant>,
}

impl Socket {
    pub fn open(address: &Address, tls: Option<Arc<ClientConfig>>, orders: Orders) -> io::Result<Self> {
        let (mut stream, tls): (Box<dyn Stream>, _) = match address {
            Address::Tcp(host, port) => {
                (Box::new(tcp(host, *port)?), tls.map(|tls| secured(host, tls)).transpose()?)
            }
            #[cfg(unix)]
            Address::Unix(path) => (Box::new(mio::net::UnixStream::connect(path)?), None),
            #[cfg(not(unix))]
            Address::Unix(_) => return Err(ErrorKind::Unsupported.into()),
        };
        orders.2.registry().register(&mut stream, Token(1), Interest::READABLE | Interest::WRITABLE)?;
        let deadline = Some(Instant::now() + limits::CONNECT_TIME);
        Ok(Self { stream, tls, orders, events: Events::with_capacity(2), unsent: VecDeque::new(), deadline })
    }

    fn write_out(&mut self) -> io::Result<()> {
        if self.deadline.is_none() {
            self.orders.0.try_iter().for_each(|bytes| self.unsent.extend(bytes));
        }
        let Some(tls) = &mut self.tls else {
            while !self.unsent.is_empty() {
                let written = self.stream.write(self.unsent.as_slices().0)?;
                self.unsent.drain(..written);
            }
            return Ok(());
        };
        io::copy(&mut self.unsent, &mut tls.writer())?;
        while tls.wants_write() {
            tls.write_tls(&mut self.stream)?;
        }
        Ok(())
    }

    /// `None` if TLS took a step that yielded no bytes yet.
    fn read_in(&mut self, buffer: &mut [u8]) -> io::Result<Option<usize>> {
        let Some(tls) = &mut self.tls else { return self.stream.read(buffer).map(Some) };
        match tls.reader().read(buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                tls.read_tls(&mut self.stream)?;
                tls.process_new_packets()
                    .map(|_| None)
                    .map_err(|error| io::Error::new(ErrorKind::InvalidData, error))
            }
            read => read.map(Some),
        }
    }

    fn sleep(&mut self) -> io::Result<()> {
        let left =
            |deadline: Instant| deadline.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut);
        self.orders.2.poll(&mut self.events, self.deadline.map(left).transpose()?)
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let must_wait = |error: &io::Error| error.kind() == ErrorKind::WouldBlock;
        while !self.orders.1.has_hung_up.load(Ordering::SeqCst) {
            // A server that hangs up may have said why, so reading comes before a failure to write.
            let failure = self.write_out().err().filter(|error| !must_wait(error));
            let step = match self.read_in(buffer) {
                Ok(Some(count)) => return Ok(count),
                Err(error) if must_wait(&error) => failure.map_or_else(|| self.sleep(), Err),
                step => step.map(drop),
            };
            step.or_else(|error| if error.kind() == ErrorKind::Interrupted { Ok(()) } else { Err(error) })?;
        }
        Err(ErrorKind::ConnectionAborted.into())
    }
}

fn tcp(host: &str, port: u16) -> io::Result<mio::net::TcpStream> {
    let mut connected = Err(ErrorKind::AddrNotAvailable.into());
    for address in (host, port).to_socket_addrs()? {
        connected = connected.or_else(|_| TcpStream::connect_timeout(&address, limits::CONNECT_TIME));
    }
    let stream = connected?;
    stream.set_nodelay(true)?;
    stream.set_nonblocking(true)?;
    Ok(mio::net::TcpStream::from_std(stream))
}

fn secured(host: &str, config: Arc<ClientConfig>) -> io::Result<ClientConnection> {
    let name = host.to_owned().try_into().map_err(io::Error::other)?;
    let mut tls = ClientConnection::new(config, name).map_err(io::Error::other)?;
    tls.set_buffer_limit(None);
    Ok(tls)
}
