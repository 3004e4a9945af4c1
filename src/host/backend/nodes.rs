//! A lab of several nodes on one clock.
//!
//! The node that the learner is typing on is always the backend's own, so all that works on one
//! node works on any. The others are parked here, and change places with it on `:node`.

use std::mem::replace;

use super::{Backend, Delivery};
use crate::base::UnixMillis;
use crate::engine::{Answer, ClientId, Engine};
use crate::host::Node;
use crate::inspect::Journal;

/// What the lab's first node is called. No node listens on its port.
pub const FIRST_PORT: u16 = 6379;

/// A node that the learner is not typing on.
struct Seat {
    node: Node,
    journal: Journal,
    /// The connections of the shell's clients to it.
    clients: Vec<ClientId>,
}

pub(super) struct Peers {
    /// Of all nodes, oldest first.
    ports: Vec<u16>,
    /// The place in `ports` of the backend's own node, which `parked` skips.
    place: usize,
    parked: Vec<Seat>,
}

impl Peers {
    pub fn fork(&self) -> Box<Self> {
        let fork = |seat: &Seat| Seat {
            node: seat.node.fork(),
            journal: Journal::default(),
            clients: seat.clients.clone(),
        };
        Box::new(Self {
            ports: self.ports.clone(),
            place: self.place,
            parked: self.parked.iter().map(fork).collect(),
        })
    }
}

/// The node that has the real folder and the outside clients, wherever the learner is.
pub(super) fn first<'a>(own: &'a mut Node, peers: &'a mut Option<Box<Peers>>) -> &'a mut Node {
    match peers {
        Some(peers) if peers.place > 0 => &mut peers.parked[0].node,
        _ => own,
    }
}

impl Backend {
    /// The ports that name the nodes, oldest first.
    pub fn ports(&self) -> &[u16] {
        self.peers.as_ref().map_or(&[FIRST_PORT], |peers| &peers.ports)
    }

    /// The node that commands are sent to.
    pub fn port(&self) -> u16 {
        self.peers.as_ref().map_or(FIRST_PORT, |peers| peers.ports[peers.place])
    }

    /// Every node's engine, in the order of [`Self::ports`].
    pub fn engines(&self) -> impl Iterator<Item = &Engine> {
        let (before, after) =
            self.peers.as_ref().map(|peers| peers.parked.split_at(peers.place)).unwrap_or_default();
        let parked = |seats| <[Seat]>::iter(seats).map(|seat| &seat.node.engine);
        parked(before).chain([&self.node.engine]).chain(parked(after))
    }

    /// Starts an empty node, unless there is one at that port.
    pub fn add_node(&mut self, port: u16) {
        if self.ports().contains(&port) {
            return;
        }
        let node = Node::new(self.origin.seed ^ u64::from(port) << 32, self.now());
        let alone = || Box::new(Peers { ports: vec![FIRST_PORT], place: 0, parked: Vec::new() });
        let peers = self.peers.get_or_insert_with(alone);
        peers.ports.push(port);
        peers.parked.push(Seat { node, journal: Journal::default(), clients: Vec::new() });
        self.set_tracing(self.is_tracing);
        self.take_note();
    }

    /// Types on that node from now on. Returns whether there is one.
    pub fn switch_node(&mut self, port: u16) -> bool {
        let Some(place) = self.ports().iter().position(|known| *known == port) else { return false };
        let Some(peers) = self.peers.as_mut().filter(|peers| peers.place != place) else { return true };
        let Seat { node, journal, clients } = peers.parked.remove(place - usize::from(place > peers.place));
        // A client that has no connection to this node makes one when it speaks.
        let ids = clients.into_iter().chain(std::iter::repeat(ClientId::default()));
        let left = Seat {
            node: replace(&mut self.node, node),
            journal: replace(&mut self.journal, journal),
            clients: self.clients.iter_mut().zip(ids).map(|((_, id), there)| replace(id, there)).collect(),
        };
        peers.parked.insert(peers.place - usize::from(peers.place > place), left);
        peers.place = place;
        self.hook_interrupt();
        true
    }

    fn parked(&mut self) -> impl Iterator<Item = &mut Seat> {
        self.peers.iter_mut().flat_map(|peers| &mut peers.parked)
    }

    pub(super) fn set_tracing_of_peers(&mut self) {
        let tracing = self.is_tracing;
        self.parked().for_each(|seat| seat.node.engine.set_tracing(tracing));
    }

    #[cold]
    pub(super) fn execute_among_nodes(&mut self, args: &[&[u8]]) -> Answer {
        self.execute_here(args)
    }

    /// Lets the other nodes answer whatever has just happened on one.
    #[cold]
    pub(super) fn settle(&mut self) {
        self.advance_nodes(self.engines().map(Engine::now).fold(UnixMillis::MIN, UnixMillis::max));
        if self.is_tracing {
            for Seat { node, journal, .. } in self.parked() {
                journal.record(node.engine.take_events(), node.engine.now());
            }
        }
    }

    #[cold]
    pub(super) fn advance_nodes(&mut self, instant: UnixMillis) {
        self.node.engine.advance_to(instant);
        self.parked().for_each(|seat| seat.node.engine.advance_to(instant));
    }

    pub(super) fn next_event(&self) -> Option<UnixMillis> {
        self.engines().filter_map(Engine::next_wake).min()
    }

    /// What has come for the shell's clients, from every node.
    #[cold]
    pub(super) fn take_deliveries_of_nodes(&mut self) -> Vec<Delivery> {
        let mut polled = self.server.is_some().then(|| self.poll_server());
        let Some(peers) = &mut self.peers else { return Vec::new() };
        let own: Vec<_> = self.clients.iter().map(|(_, id)| *id).collect();
        let mut seats: Vec<_> =
            peers.parked.iter_mut().map(|seat| (&mut seat.node.engine, &seat.clients)).collect();
        seats.insert(peers.place, (&mut self.node.engine, &own));

        let mut deliveries = Vec::new();
        for (place, (engine, ids)) in seats.into_iter().enumerate() {
            let arrived = polled.take().unwrap_or_else(|| {
                engine.take_closed();
                engine.take_deliveries()
            });
            deliveries.extend(arrived.into_iter().filter_map(|(id, reply)| {
                let client = ids.iter().position(|own| *own == id)?;
                let protocol =
                    engine.state().clients.get(id).map(|client| client.protocol).unwrap_or_default();
                Some(Delivery {
                    client,
                    reply,
                    protocol,
                    node: (place != peers.place).then(|| peers.ports[place]),
                })
            }));
        }
        deliveries
    }
}
