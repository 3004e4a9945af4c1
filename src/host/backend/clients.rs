//! The clients that the shell speaks as: who they are, how they stand, and what has come for them.

use super::Backend;
use crate::engine::command::Command;
use crate::engine::{Client, Modes};
use crate::host::Standing;
use crate::resp::{Protocol, Reply};

/// A reply that came later than its command, or a message for a subscriber.
pub struct Delivery {
    /// Its place in [`Backend::client_names`].
    pub client: usize,
    pub reply: Reply,
    pub protocol: Protocol,
    /// The node that it came from, unless that is the one being typed on.
    pub node: Option<u16>,
}

impl Backend {
    pub fn client_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.clients.iter().map(|(name, _)| &**name)
    }

    /// The place in [`Self::client_names`] of the client that commands are sent as.
    pub fn current_client(&self) -> usize {
        self.current
    }

    pub fn client_name(&self, client: usize) -> &str {
        &self.clients[client].0
    }

    /// Speaks as this client from now on, connecting it if it is new. Letter case does not count.
    pub fn switch_client(&mut self, name: &str) {
        let known = self.client_names().position(|known| known.eq_ignore_ascii_case(name));
        self.current = known.unwrap_or_else(|| {
            self.clients.push((name.to_owned(), self.engine.connect(name)));
            self.clients.len() - 1
        });
        self.remote.iter_mut().for_each(|remote| remote.switch_client(self.current));
    }

    #[inline(always)]
    pub fn standing(&self) -> Standing {
        self.standing_of(self.current)
    }

    #[inline(always)]
    pub fn standing_of(&self, client: usize) -> Standing {
        if let Some(remote) = &self.remote {
            return remote.clients()[client].standing();
        }
        self.client(client).map_or_else(Standing::default, |client| Standing {
            db: client.db,
            protocol: client.protocol,
            in_transaction: client.transaction.is_some(),
            is_subscribed: client.is_subscribed(),
            is_monitor: client.modes.contains(Modes::MONITOR),
            is_blocked: client.blocked.is_some(),
            deadline: client.blocked.as_ref().and_then(|blocked| blocked.wait.alarm()),
        })
    }

    #[inline]
    pub(super) fn client(&self, client: usize) -> Option<&Client> {
        self.engine.state().clients.get(self.clients[client].1)
    }

    /// What the current client last sent, if Redis knew it.
    #[inline]
    pub fn last_command(&self) -> Option<&'static Command> {
        self.remote().map_or_else(|| self.client(self.current)?.last_command, |remote| remote.last_command)
    }

    /// Ends the current client's wait, as if it had timed out.
    pub fn unblock(&mut self) {
        let id = self.clients[self.current].1;
        self.with_engine(|engine| engine.unblock(id, None));
    }

    /// False if there can be no delivery or notice to take.
    #[inline]
    pub fn may_have_news(&self) -> bool {
        self.server.is_some() || self.peers.is_some() || self.engine.has_news() || self.engine.has_notices()
    }

    /// What has come for the shell's clients. Outside clients get their turn first.
    pub fn take_deliveries(&mut self) -> Vec<Delivery> {
        let deliveries = match self.server {
            _ if self.peers.is_some() => return self.take_deliveries_of_nodes(),
            None => {
                // The shell's clients have no socket to close, and reconnect when they next speak.
                self.engine.take_closed();
                self.engine.take_deliveries()
            }
            Some(_) => self.poll_server(),
        };

        let ours = deliveries.into_iter().filter_map(|(id, reply)| {
            let client = self.clients.iter().position(|(_, own)| *own == id)?;
            Some(Delivery { client, reply, protocol: self.standing_of(client).protocol, node: None })
        });
        ours.collect()
    }
}
