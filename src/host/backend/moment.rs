//! The whole lab at one instant, kept so that it can be gone back to.

use super::{Backend, nodes};
use crate::base::UnixMillis;
use crate::engine::ClientId;

/// About what a copy of a node takes however little it holds: settings, counters and the journal.
const NODE_BYTES: usize = 24 * 1024;

pub struct Moment {
    lab: Backend,
    /// Their sockets cannot be brought back.
    outside_clients: Vec<ClientId>,
}

/// Differs after anything that is worth undoing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    changes: u64,
    client: usize,
    port: u16,
}

impl Moment {
    pub fn now(&self) -> UnixMillis {
        self.lab.now()
    }

    /// A lab to work on, which shares nothing with the world but Ctrl-C.
    pub fn revive(&self) -> Backend {
        let mut lab = Backend { journal: self.lab.journal.clone(), ..self.lab.fork() };
        let engine = nodes::first(&mut lab.engine, &mut lab.peers);
        self.outside_clients.iter().for_each(|id| engine.disconnect(*id));
        lab.set_tracing(true);
        lab
    }

    /// At most about this much memory would be freed by dropping it, while `later` is kept.
    pub fn bytes_apart_from(&self, later: &Self) -> usize {
        let mut later = later.lab.engines().map(|engine| engine.state());
        self.lab.engines().map(|engine| NODE_BYTES + engine.state().bytes_apart_from(later.next())).sum()
    }
}

impl Backend {
    /// It is instant at any size.
    pub fn moment(&self) -> Moment {
        let lab = Self { journal: self.journal.clone(), ..self.fork() };
        let first = self.engines().next().unwrap_or(self.engine());
        let ids = first.state().clients.iter().map(|client| client.id);
        let outside = ids.filter(|id| self.server.as_ref().is_some_and(|server| server.has_client(*id)));
        Moment { lab, outside_clients: outside.collect() }
    }

    /// Becomes another lab, and leaves the clock at its pace.
    pub fn travel_to(&mut self, lab: Self) {
        self.turn_into(Self { pace: self.pace, ..lab });
    }

    /// Does work that leaves the revision alone: that of the clock, or of outside clients.
    pub(super) fn unasked(&mut self, work: impl FnOnce(&mut Self)) {
        let changes = self.changes;
        work(self);
        self.changes = changes;
    }

    pub fn revision(&self) -> Revision {
        Revision { changes: self.changes, client: self.current, port: self.port() }
    }
}
