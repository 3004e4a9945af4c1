//! Client-side caching: telling a client that a key which it may have cached has changed.
//!
//! By default the server remembers who has read which key, tells them once when it changes, and
//! forgets. In broadcast mode it remembers nothing, and reports every change under some prefixes.
//! Either way it goes by the key's name alone, whatever the database.

use std::collections::{BTreeMap, BTreeSet};

use super::command::Command;
use super::deferred::Deferred;
use super::{Audience, ClientId, Engine, Modes};
use crate::base::Bytes;
use crate::resp::{Protocol, Reply};

/// What a client asked for with CLIENT TRACKING ON.
#[derive(Clone, Debug, Default)]
pub struct Tracking {
    pub scope: TrackingScope,
    /// Only when broadcasting.
    pub prefixes: BTreeSet<Bytes>,
    /// Who is told in its place.
    pub redirect: Option<ClientId>,
    pub redirect_broken: bool,
    /// NOLOOP.
    pub skips_own_writes: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TrackingScope {
    #[default]
    EveryRead,
    /// Only reads that follow CLIENT CACHING YES.
    OptIn,
    /// All but the reads that follow CLIENT CACHING NO.
    OptOut,
    Broadcast,
}

#[derive(Clone, Debug, Default)]
pub struct Trackers {
    /// It may still name clients that have left or stopped tracking.
    pub readers: Audience,
    pub prefixes: Audience,
    /// The keys that the running command has changed, to be broadcast together when it ends.
    changed: BTreeMap<(Bytes, ClientId), BTreeSet<Bytes>>,
}

impl Trackers {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.readers.is_empty() && self.prefixes.is_empty()
    }
}

impl Engine {
    pub(super) fn set_tracking(&mut self, id: ClientId, tracking: Option<Tracking>) {
        let (client, prefixes) = (&mut self.state.clients[id], &mut self.state.trackers.prefixes);
        client.tracking.iter().flat_map(|old| &old.prefixes).for_each(|prefix| prefixes.leave(prefix, id));
        tracking.iter().flat_map(|new| &new.prefixes).for_each(|prefix| prefixes.join(prefix, id));
        client.modes.set(Modes::TRACKING, tracking.is_some());
        client.tracking = tracking;
    }

    pub(super) fn remember_reads(&mut self, id: ClientId, command: &Command, args: &[&[u8]]) {
        let client = &self.state.clients[id];
        let is_exception = client.modes.contains(Modes::CACHING);
        let wanted = client.tracking.as_ref().is_some_and(|tracking| match tracking.scope {
            TrackingScope::EveryRead => true,
            TrackingScope::OptIn => is_exception,
            TrackingScope::OptOut => !is_exception,
            TrackingScope::Broadcast => false,
        });
        // A script's reads are remembered one by one, as it makes them.
        if wanted && !command.runs_script() {
            for position in command.key_positions(args) {
                self.state.trackers.readers.join(args[position], id);
            }
            if self.tracks_too_many_keys() {
                self.defer(Deferred::TrimTracking);
            }
        }
    }

    fn tracks_too_many_keys(&self) -> bool {
        (1..self.state.trackers.readers.len()).contains(&self.state.config.max_tracked_keys)
    }

    /// Makes room in the table by saying that keys have changed which have not.
    pub(super) fn trim_tracking(&mut self) {
        while self.tracks_too_many_keys() {
            let first = self.state.trackers.readers.iter().next().map(|(key, _)| key.clone());
            first.into_iter().for_each(|key| self.tell_readers(&key, None));
        }
    }

    /// `author` is the client that changed the key, unless the server itself did.
    pub(super) fn invalidate(&mut self, key: &[u8], author: Option<ClientId>) {
        self.tell_readers(key, author);
        let prefixes = self.state.trackers.prefixes.iter().filter(|(prefix, _)| key.starts_with(prefix));
        let listeners: Vec<_> = prefixes
            .flat_map(|(prefix, clients)| clients.iter().map(move |id| (prefix.clone(), *id)))
            .filter(|(_, id)| self.tracking_for(*id, author).is_some())
            .collect();
        if self.state.trackers.changed.is_empty() && !listeners.is_empty() {
            self.defer(Deferred::Broadcast);
        }
        for listener in listeners {
            self.state.trackers.changed.entry(listener).or_default().insert(key.into());
        }
    }

    pub(super) fn broadcast(&mut self) {
        for ((_, id), keys) in std::mem::take(&mut self.state.trackers.changed) {
            self.send_invalidation(id, Reply::bulks(keys));
        }
    }

    /// After a flush, one nil stands for every key.
    pub(super) fn invalidate_everything(&mut self) {
        self.state.trackers.readers = Audience::default();
        let clients: Vec<ClientId> = self.state.clients.iter().map(|client| client.id).collect();
        clients.into_iter().for_each(|id| self.send_invalidation(id, Reply::Nil));
    }

    fn tell_readers(&mut self, key: &[u8], author: Option<ClientId>) {
        for id in self.state.trackers.readers.dismiss(key) {
            if self.tracking_for(id, author).is_some_and(|asked| asked.scope != TrackingScope::Broadcast) {
                self.send_invalidation(id, Reply::bulks([key]));
            }
        }
    }

    /// A client's tracking, if it wants to hear of what `author` does.
    fn tracking_for(&self, id: ClientId, author: Option<ClientId>) -> Option<&Tracking> {
        let tracking = self.state.clients.get(id)?.tracking.as_ref()?;
        (!tracking.skips_own_writes || author != Some(id)).then_some(tracking)
    }

    fn send_invalidation(&mut self, id: ClientId, keys: Reply) {
        let Some(redirect) = self.tracking_for(id, None).map(|tracking| tracking.redirect) else { return };
        let receiver_id = redirect.unwrap_or(id);
        let Some(receiver) = self.state.clients.get(receiver_id) else {
            let client = &mut self.state.clients[id];
            client.tracking.iter_mut().for_each(|tracking| tracking.redirect_broken = true);
            if client.protocol == Protocol::Resp3 {
                let news = vec![Reply::bulk("tracking-redir-broken"), Reply::Int(receiver_id.0 as i64)];
                self.push_to(id, Reply::Push(news));
            }
            return;
        };
        // RESP2 has no pushes, so the news can only go to another connection, as a message.
        let message = match receiver.protocol {
            Protocol::Resp3 => vec![Reply::bulk("invalidate"), keys],
            _ if redirect.is_some() && receiver.modes.contains(Modes::SUBSCRIBED) => {
                vec![Reply::bulk("message"), Reply::bulk("__redis__:invalidate"), keys]
            }
            _ => return,
        };
        self.push_to(receiver_id, Reply::Push(message));
    }
}
