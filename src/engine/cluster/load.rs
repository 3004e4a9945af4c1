//! How many requests a node has served, and for which keys above all.

use crate::base::Bytes;

const COUNTERS: usize = 8;
/// Of a longer key, only this much is kept.
const KEY_BYTES: usize = 128;

/// Counts by the Misra-Gries method: a key that finds no free counter takes one off every counter.
/// A key with more than a ninth of the requests always keeps its counter.
#[derive(Clone, Debug, Default)]
pub struct Load {
    pub requests: u64,
    /// A key, its counter, and its requests since it got the counter.
    counters: Vec<(Bytes, u64, u64)>,
}

impl Load {
    pub(super) fn count(&mut self, key: &[u8]) {
        self.requests += 1;
        let key = &key[..key.len().min(KEY_BYTES)];
        if let Some((_, counter, seen)) = self.counters.iter_mut().find(|(known, ..)| **known == *key) {
            (*counter, *seen) = (*counter + 1, *seen + 1);
        } else if self.counters.len() < COUNTERS {
            self.counters.push((key.into(), 1, 1));
        } else {
            self.counters.iter_mut().for_each(|(_, counter, _)| *counter -= 1);
            self.counters.retain(|(_, counter, _)| *counter > 0);
        }
    }

    /// The key most asked for, and a number of requests that it has had at least.
    pub fn hottest(&self) -> Option<(&Bytes, u64)> {
        self.counters.iter().map(|(key, _, seen)| (key, *seen)).max_by_key(|(_, seen)| *seen)
    }
}
