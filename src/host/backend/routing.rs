//! Sending a command into a cluster, as a client of the chosen kind would.

use super::Backend;
use crate::base::Bytes;
use crate::engine::cluster::{Owners, Redirect, keys_of, slot_of};
use crate::engine::{Answer, table};
use crate::host::topology::{Router, Routing, Trip};
use crate::limits;
use crate::resp::Reply;

impl Backend {
    /// Chooses the kind of client, and starts its counts afresh.
    pub fn set_routing(&mut self, routing: Routing) {
        self.with_router(|router| *router = Router { routing, ..Router::default() });
        self.take_note();
    }

    /// The redirections that the last command followed.
    #[inline]
    pub fn redirects_followed(&self) -> &[Redirect] {
        let router = self.topology().map(|topology| &topology.router).filter(|router| router.is_trip_new);
        router.and_then(|router| router.trip.as_ref()).map_or(&[], |trip| &trip.followed)
    }

    fn with_router<T: Default>(&mut self, work: impl FnOnce(&mut Router) -> T) -> T {
        self.peers.as_mut().map(|peers| work(&mut peers.topology.router)).unwrap_or_default()
    }

    #[cold]
    pub(super) fn execute_among_nodes(&mut self, args: &[&[u8]]) -> Answer {
        self.with_router(|router| router.is_trip_new = false);
        let key = |command| keys_of(command, args).first().copied();
        let (Some(map), Some(key)) = (self.slot_map(), table::resolve(args).ok().and_then(key)) else {
            return self.execute_and_collect(args);
        };
        // A transaction belongs to its connection, and cannot go along to another node.
        let is_free = !self.standing().in_transaction;
        let routing = self.with_router(|router| if is_free { router.routing } else { Routing::Off });
        if routing == Routing::Cache
            && let Some(port) = self.with_router(|router| router.cache.get_or_insert(map).of(slot_of(key)))
        {
            self.switch_node(port);
        }
        let mut trip = Trip {
            key: Bytes::new(key),
            first: self.port(),
            followed: Vec::new(),
            refused: None,
            error: None,
        };
        let answer = loop {
            let answer = self.execute_and_collect(args);
            let Answer::Reply(Reply::Error(text)) = &answer else { break answer };
            let Some(redirect) = Redirect::parse(text) else { break answer };
            if routing == Routing::Off
                || trip.followed.len() == limits::REDIRECTS
                || !self.switch_node(redirect.port)
            {
                trip.refused = Some(redirect);
                break answer;
            }
            trip.followed.push(redirect);
            if redirect.is_ask {
                self.execute_here(None, &[b"ASKING"]);
            } else if routing == Routing::Cache {
                let map = self.slot_map();
                self.with_router(|router| router.cache = map);
            }
        };
        if let Answer::Reply(Reply::Error(text)) = &answer {
            trip.error = text.split(|byte| *byte == b' ').next().map(Bytes::new);
        }
        self.with_router(|router| {
            router.commands += 1;
            router.redirects += trip.followed.len() as u64 + u64::from(trip.refused.is_some());
            (router.trip, router.is_trip_new) = (Some(trip), true);
        });
        answer
    }

    /// What CLUSTER SLOTS would tell, on the node that is being typed on.
    fn slot_map(&self) -> Option<Owners> {
        self.engine().state().cluster.as_ref().map(|cluster| cluster.owners.clone())
    }

    /// A command that only had to wait for another node's answer, as MIGRATE does, has not blocked.
    fn execute_and_collect(&mut self, args: &[&[u8]]) -> Answer {
        match self.execute_here(None, args) {
            Answer::Blocked if !self.standing().is_blocked => {
                let client = self.clients[self.current].1;
                self.engine.take_late_reply(client).map_or(Answer::Blocked, Answer::Reply)
            }
            answer => answer,
        }
    }
}
