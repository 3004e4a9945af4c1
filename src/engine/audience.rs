//! Which clients care about which names: a channel's subscribers, a key's watchers.

use std::collections::{BTreeMap, BTreeSet};

use super::ClientId;
use crate::base::Bytes;

/// A name is present only while somebody cares about it.
#[derive(Clone, Debug, Default)]
pub struct Audience(BTreeMap<Bytes, BTreeSet<ClientId>>);

impl Audience {
    /// The number of names.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Bytes, &BTreeSet<ClientId>)> {
        self.0.iter()
    }

    pub fn of(&self, name: &[u8]) -> impl Iterator<Item = ClientId> + use<'_> {
        self.0.get(name).into_iter().flatten().copied()
    }

    pub(super) fn join(&mut self, name: &[u8], client: ClientId) {
        self.0.entry(name.into()).or_default().insert(client);
    }

    pub(super) fn leave(&mut self, name: &[u8], client: ClientId) {
        if self.0.get_mut(name).is_some_and(|clients| clients.remove(&client) && clients.is_empty()) {
            self.0.remove(name);
        }
    }

    /// Forgets a name, and returns who cared about it.
    pub(super) fn dismiss(&mut self, name: &[u8]) -> BTreeSet<ClientId> {
        self.0.remove(name).unwrap_or_default()
    }
}
