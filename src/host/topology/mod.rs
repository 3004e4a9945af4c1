//! Several nodes in one process, on one clock: a model of the network that would join them.

mod router;
mod wires;

use std::sync::Arc;

pub use router::{Router, Routing, Trip};
pub use wires::{Wire, Wires};

use crate::base::UnixMillis;
use crate::engine::cluster::Cluster;
use crate::engine::network::{Message, Port};
use crate::engine::replication::{Link, Signal};
use crate::engine::{Engine, State};

/// All about the nodes but their engines, which its methods are lent in the order of `ports`.
#[derive(Clone, Debug, Default)]
pub struct Topology {
    /// Oldest first.
    pub ports: Vec<Port>,
    pub wires: Wires,
    pub router: Router,
    /// The replica that was answered last.
    pub last_synced: Option<Port>,
    /// Each node's `nodes.conf`, which outlives a restart.
    saved: Vec<Option<Arc<Cluster>>>,
    starts: u64,
}

/// Why a replica cannot connect to its master.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Cut,
    /// Going from master to master leads back to it.
    Ring,
    /// The master is a replica, and has lost its own.
    MasterAdrift,
    Password,
}

impl Topology {
    pub(super) fn add(&mut self, port: Port, cluster: Option<Cluster>) {
        self.ports.push(port);
        self.saved.push(cluster.map(Arc::new));
    }

    pub fn place_of(&self, port: Port) -> Option<usize> {
        self.ports.iter().position(|known| *known == port)
    }

    /// `states` are in the order of `ports`.
    pub fn obstacle(&self, states: &[&State], replica: &State) -> Option<Obstacle> {
        let master_of =
            |state: &&State| Some(states[self.place_of(state.replication.master.as_ref()?.port)?]);
        let (port, master) = (replica.place.port, master_of(&replica)?);
        let password = &master.config.password;
        let mut above = std::iter::successors(Some(master), master_of).take(states.len());
        let obstacles = [
            (self.wires.between(port, master.place.port).is_cut, Obstacle::Cut),
            (above.any(|state| state.place.port == port), Obstacle::Ring),
            (master.replication.master.as_ref().is_some_and(|own| !own.is_up()), Obstacle::MasterAdrift),
            (
                !password.is_empty() && *password != replica.config.replication.master_password,
                Obstacle::Password,
            ),
        ];
        obstacles.into_iter().find_map(|(holds, obstacle)| holds.then_some(obstacle))
    }

    /// A cut closes the connections at once, where Redis would take `repl-timeout` to notice.
    pub(super) fn rewire(&mut self, engines: &mut [&mut Engine], ends: [Port; 2], wire: Wire) {
        let was_cut = self.wires.between(ends[0], ends[1]).is_cut;
        self.wires.set(ends[0], ends[1], wire);
        if wire.is_cut != was_cut {
            self.break_connections(engines, ends);
        }
    }

    /// News that was lost on the way is sent again, and gets through if the wire is whole.
    fn break_connections(&mut self, engines: &mut [&mut Engine], [one, other]: [Port; 2]) {
        self.wires.lose_all_between(one, other);
        for (port, lost) in [(one, other), (other, one)] {
            if let Some(place) = self.place_of(port) {
                engines[place].lose_touch(lost);
            }
        }
    }

    /// Moves every clock to `target`, stopping wherever a message arrives.
    pub(super) fn advance(&mut self, engines: &mut [&mut Engine], target: UnixMillis) {
        // What a node sends by itself, such as the DEL of an expired key, is stamped at the next
        // stop. So there is a stop at every tick from which it could still be on its way at the end.
        let mut delays: Vec<_> = self.wires.altered().map(|(_, wire)| wire.delay).collect();
        delays.sort_unstable();
        let settled_by = target - delays.iter().rev().take(engines.len()).sum::<i64>();
        loop {
            self.exchange(engines);
            let now = engines.iter().map(|engine| engine.now()).min().unwrap_or(target);
            if now >= target {
                return;
            }
            let wakes = engines.iter().filter_map(|engine| Some(engine.next_wake()?.max(settled_by)));
            let stop = wakes.chain(self.next_arrival()).fold(target, UnixMillis::min).max(now + 1);
            engines.iter_mut().for_each(|engine| engine.advance_to(stop));
        }
    }

    pub(super) fn next_arrival(&self) -> Option<UnixMillis> {
        self.wires.next_arrival().map(|(arrival, ..)| arrival)
    }

    /// Passes messages until none is due.
    fn exchange(&mut self, engines: &mut [&mut Engine]) {
        self.welcome(engines);
        loop {
            self.carry_migrations(engines);
            self.dial(engines);
            for (engine, from) in engines.iter_mut().zip(&self.ports) {
                for (to, message) in engine.take_messages() {
                    self.wires.send(*from, to, engine.now(), message);
                }
            }
            let Some((from, to, packet)) = self.wires.take_arrived(engines[0].now()) else { break };
            if let Message::Replication(_, Signal::FullResync { .. } | Signal::Continue { .. }) =
                packet.message
            {
                self.last_synced = Some(to);
            }
            if let Some(place) = self.place_of(to) {
                engines[place].receive(from, &packet.message);
            }
        }
        for (saved, engine) in self.saved.iter_mut().zip(engines) {
            saved.clone_from(&engine.state().cluster);
        }
    }

    /// Tells each node that has just been added or restarted who it is.
    fn welcome(&mut self, engines: &mut [&mut Engine]) {
        for place in 0..engines.len() {
            let port = self.ports[place];
            if engines[place].state().place.port != port {
                self.starts += 1;
                engines[place].join(port, self.starts, self.saved[place].clone());
                for other in self.ports.clone().into_iter().filter(|other| *other != port) {
                    self.break_connections(engines, [port, other]);
                }
            }
            if engines[place].state().place.ports.len() != self.ports.len() {
                engines[place].set_neighbours(&self.ports);
            }
        }
    }

    /// A replica connects the moment that it can, where Redis tries once a second.
    fn dial(&self, engines: &mut [&mut Engine]) {
        for place in 0..engines.len() {
            let replica = engines[place].state();
            if replica.replication.master.as_ref().is_some_and(|master| master.link == Link::Down) {
                let states: Vec<_> = engines.iter().map(|engine| engine.state()).collect();
                if self.obstacle(&states, replica).is_none() {
                    engines[place].dial_master();
                }
            }
        }
    }

    fn carry_migrations(&self, engines: &mut [&mut Engine]) {
        for source in 0..engines.len() {
            for migration in engines[source].take_migrations() {
                let is_whole = !self.wires.between(self.ports[source], migration.target).is_cut;
                let target = self.place_of(migration.target).filter(|_| is_whole);
                match target.and_then(|target| engines.get_disjoint_mut([source, target]).ok()) {
                    Some([source, target]) => source.carry_out(&migration, Some(target)),
                    None => engines[source].carry_out(&migration, None),
                }
            }
        }
    }
}
