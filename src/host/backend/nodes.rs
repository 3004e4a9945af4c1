//! A lab of several nodes on one clock.
//!
//! The node that the learner is typing on is always the backend's own, so all that works on one
//! node works on any. The others are parked here, and change places with it on `:node`.

use std::collections::BTreeMap;
use std::mem::replace;

use super::{Backend, Delivery};
use crate::base::UnixMillis;
use crate::engine::cluster::{Cluster, Member, Owners};
use crate::engine::network::Port;
use crate::engine::{ClientId, Engine};
use crate::host::topology::{Topology, Wire};
use crate::inspect::Journal;
use crate::limits;

/// What the lab's first node is called. No node listens on its port.
pub const FIRST_PORT: Port = 6379;

/// A node that the learner is not typing on.
struct Seat {
    engine: Engine,
    journal: Journal,
    /// The connections of the shell's clients to it.
    clients: Vec<ClientId>,
}

pub(super) struct Peers {
    pub topology: Topology,
    /// The place among the topology's ports of the backend's own node, which `parked` skips.
    place: usize,
    parked: Vec<Seat>,
}

impl Peers {
    pub fn fork(&self) -> Box<Self> {
        let fork = |seat: &Seat| Seat {
            engine: Engine::from(seat.engine.snapshot()),
            journal: Journal::default(),
            clients: seat.clients.clone(),
        };
        Box::new(Self {
            topology: self.topology.clone(),
            place: self.place,
            parked: self.parked.iter().map(fork).collect(),
        })
    }
}

/// The node that has the real folder and the outside clients, wherever the learner is.
pub(super) fn first<'a>(own: &'a mut Engine, peers: &'a mut Option<Box<Peers>>) -> &'a mut Engine {
    match peers {
        Some(peers) if peers.place > 0 => &mut peers.parked[0].engine,
        _ => own,
    }
}

impl Backend {
    /// The ports that name the nodes, oldest first.
    pub fn ports(&self) -> &[Port] {
        self.peers.as_ref().map_or(&[FIRST_PORT], |peers| &peers.topology.ports)
    }

    /// The node that commands are sent to.
    pub fn port(&self) -> Port {
        self.peers.as_ref().map_or(FIRST_PORT, |peers| peers.topology.ports[peers.place])
    }

    /// Every node's engine, in the order of [`Self::ports`].
    pub fn engines(&self) -> impl Iterator<Item = &Engine> {
        let (before, after) =
            self.peers.as_ref().map(|peers| peers.parked.split_at(peers.place)).unwrap_or_default();
        let parked = |seats| <[Seat]>::iter(seats).map(|seat| &seat.engine);
        parked(before).chain([&self.engine]).chain(parked(after))
    }

    /// Present once there are several nodes.
    #[inline]
    pub fn topology(&self) -> Option<&Topology> {
        self.peers.as_ref().map(|peers| &peers.topology)
    }

    pub fn has_cluster(&self) -> bool {
        self.engines().any(|engine| engine.state().cluster.is_some())
    }

    /// Starts an empty master at a port that no node has.
    pub fn add_node(&mut self, port: Port) {
        self.seat(port, None);
        self.take_note();
    }

    /// Starts a cluster of new nodes. The first `masters` share the slots, and the rest are dealt
    /// out to them as replicas.
    pub fn form_cluster(&mut self, ports: &[Port], masters: usize) {
        let member = |(place, port): (usize, &Port)| match place < masters {
            true => (*port, Member { epoch: place as u64 + 1, ..self.new_member(*port) }),
            false => (*port, Member { master: Some(ports[place % masters]), ..self.new_member(*port) }),
        };
        let members: BTreeMap<_, _> = ports.iter().enumerate().map(member).collect();
        let owners = Owners::shared_among(&ports[..masters]);
        for port in ports {
            self.seat(*port, Some(Cluster::new(*port, members.clone(), owners.clone())));
        }
        self.take_note();
    }

    /// Adds a master without slots to the cluster, if there is one.
    pub fn add_to_cluster(&mut self, port: Port) {
        let Some(known) = self.engines().find_map(|engine| engine.state().cluster.clone()) else { return };
        let (member, mut members) = (self.new_member(port), known.members.clone());
        self.with_engines(|_, engines| {
            engines.iter_mut().for_each(|engine| engine.meet(port, member.clone()))
        });
        members.insert(port, member);
        self.seat(port, Some(Cluster::new(port, members, known.owners.clone())));
        self.take_note();
    }

    fn new_member(&self, port: Port) -> Member {
        let id = sha1_smol::Sha1::from(format!("node {} {port}", self.origin.seed)).digest().to_string();
        Member { id, ..Member::default() }
    }

    fn seat(&mut self, port: Port, cluster: Option<Cluster>) {
        let mut engine = Engine::new(self.origin.seed ^ u64::from(port) << 32, self.now());
        engine.set_release(self.release()).expect("an empty node has nothing to refuse");
        engine.set_tracing(self.is_tracing);
        let peers = self.peers.get_or_insert_with(|| {
            let mut topology = Topology::default();
            topology.add(FIRST_PORT, None);
            Box::new(Peers { topology, place: 0, parked: Vec::new() })
        });
        peers.topology.add(port, cluster);
        peers.parked.push(Seat { engine, journal: Journal::default(), clients: Vec::new() });
    }

    /// Cuts, slows or mends the wires from one node to some others.
    pub fn rewire(&mut self, one: Port, others: &[Port], wire: Wire) {
        self.with_engines(|topology, engines| {
            others.iter().for_each(|other| topology.rewire(engines, [one, *other], wire));
        });
        self.take_note();
    }

    /// Skips the clock from message to message while the current client waits. Returns whether
    /// one of them ended the wait, as an acknowledgement ends WAIT.
    pub fn wait_for_other_nodes(&mut self) -> bool {
        let deadline = self.standing().deadline.unwrap_or(limits::LAST_INSTANT).min(limits::LAST_INSTANT);
        while self.standing().is_blocked
            && let Some(arrival) =
                self.topology().and_then(Topology::next_arrival).filter(|at| *at <= deadline)
        {
            self.advance_to(arrival);
        }
        !self.standing().is_blocked
    }

    fn with_engines(&mut self, work: impl FnOnce(&mut Topology, &mut [&mut Engine])) {
        let Some(peers) = &mut self.peers else { return };
        let mut engines: Vec<_> = peers.parked.iter_mut().map(|seat| &mut seat.engine).collect();
        engines.insert(peers.place, &mut self.engine);
        work(&mut peers.topology, &mut engines);
    }

    /// Types on that node from now on. Returns whether there is one.
    pub fn switch_node(&mut self, port: Port) -> bool {
        let Some(place) = self.ports().iter().position(|known| *known == port) else { return false };
        let Some(peers) = self.peers.as_mut().filter(|peers| peers.place != place) else { return true };
        let Seat { engine, journal, clients } = peers.parked.remove(place - usize::from(place > peers.place));
        // A client that has no connection to this node makes one when it speaks.
        let ids = clients.into_iter().chain(std::iter::repeat(ClientId::default()));
        let left = Seat {
            engine: replace(&mut self.engine, engine),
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
        self.parked().for_each(|seat| seat.engine.set_tracing(tracing));
    }

    /// Lets the other nodes answer whatever has just happened on one.
    #[cold]
    pub(super) fn settle(&mut self) {
        self.advance_nodes(self.engines().map(Engine::now).fold(UnixMillis::MIN, UnixMillis::max));
        if self.is_tracing {
            for Seat { engine, journal, .. } in self.parked() {
                journal.record(engine.take_events(), engine.now());
            }
        }
    }

    #[cold]
    pub(super) fn advance_nodes(&mut self, instant: UnixMillis) {
        self.with_engines(|topology, engines| topology.advance(engines, instant));
    }

    pub(super) fn next_event(&self) -> Option<UnixMillis> {
        self.engines()
            .filter_map(Engine::next_wake)
            .chain(self.topology().and_then(Topology::next_arrival))
            .min()
    }

    /// What has come for the shell's clients, from every node.
    #[cold]
    pub(super) fn take_deliveries_of_nodes(&mut self) -> Vec<Delivery> {
        let mut polled = self.server.is_some().then(|| self.poll_server());
        let Some(peers) = &mut self.peers else { return Vec::new() };
        let own: Vec<_> = self.clients.iter().map(|(_, id)| *id).collect();
        let mut seats: Vec<_> =
            peers.parked.iter_mut().map(|seat| (&mut seat.engine, &seat.clients)).collect();
        seats.insert(peers.place, (&mut self.engine, &own));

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
                    node: (place != peers.place).then(|| peers.topology.ports[place]),
                })
            }));
        }
        deliveries
    }
}
