//! What the engine remembers of each connection.

use std::ops::{Index, IndexMut};

use super::command::Command;
use super::{Blocked, Engine};
use crate::base::{Bytes, UnixMillis};
use crate::resp::Protocol;

/// What CLIENT ID answers. No id is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u64);

#[derive(Clone, Debug, Default)]
pub struct Client {
    pub id: ClientId,
    /// Where the host says that it is: a socket address, or its name in the shell.
    pub address: String,
    pub db: usize,
    pub protocol: Protocol,
    pub connected: UnixMillis,
    pub last_active: UnixMillis,
    pub last_command: Option<&'static Command>,
    /// Present between MULTI and EXEC.
    pub transaction: Option<Transaction>,
    pub blocked: Option<Blocked>,
}

#[derive(Clone, Debug, Default)]
pub struct Transaction {
    pub queued: Vec<(&'static Command, Vec<Bytes>)>,
    /// A command was refused while queueing, so EXEC will run nothing.
    pub doomed: bool,
}

/// The connected clients, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Clients {
    by_id: Vec<Client>,
    last_id: ClientId,
}

impl Clients {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Client> {
        self.by_id.iter()
    }

    pub fn get(&self, id: ClientId) -> Option<&Client> {
        self.position(id).map(|position| &self.by_id[position])
    }

    #[inline]
    fn position(&self, id: ClientId) -> Option<usize> {
        // Clients that came together and are all still here are found without a search.
        let guess = id.0.wrapping_sub(self.by_id.first()?.id.0) as usize;
        if self.by_id.get(guess).is_some_and(|client| client.id == id) {
            return Some(guess);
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
        let position = self.position(id).expect("the client is connected");
        &mut self.by_id[position]
    }
}

impl Engine {
    pub fn connect(&mut self, address: &str) -> ClientId {
        let (clients, now) = (&mut self.state.clients, self.state.now);
        clients.last_id.0 += 1;
        let id = clients.last_id;
        clients.by_id.push(Client {
            id,
            address: address.into(),
            connected: now,
            last_active: now,
            ..Client::default()
        });
        self.state.stats.connections += 1;
        id
    }

    pub fn disconnect(&mut self, id: ClientId) {
        if let Some(position) = self.state.clients.position(id) {
            self.stop_waiting(id);
            self.state.clients.by_id.remove(position);
        }
    }
}
