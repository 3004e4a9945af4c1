//! How keys came to be gone, kept long after the pane has moved on.

use std::rc::Rc;

use imbl::{OrdMap, Vector};

use super::KeyName;
use crate::base::{Bytes, UnixMillis};
use crate::engine::eviction::Eviction;
use crate::engine::{Expiry, KeyEvent};
use crate::limits;

/// A key that expired and has been deleted.
#[derive(Clone, Debug)]
pub struct Collected {
    pub name: KeyName,
    pub deadline: UnixMillis,
    pub at: UnixMillis,
    pub how: Expiry,
}

#[derive(Clone, Debug)]
pub enum Departure {
    Evicted(Rc<Eviction>),
    Expired(Collected),
    /// Deleted, emptied, renamed or moved by the command that starts with these words.
    Removed {
        at: UnixMillis,
        by: Rc<[Bytes]>,
    },
}

/// The last departure of each key, within [`limits::DEPARTURE_BYTES`]. A copy shares its memory.
#[derive(Clone, Debug, Default)]
pub struct Departures {
    /// Each with its place in the order of all departures.
    by_key: OrdMap<KeyName, (u64, Departure)>,
    /// Oldest first, each with its place and its weight.
    order: Vector<(KeyName, u64, usize)>,
    /// For each database that was flushed, swapped or reloaded, the count of departures by then.
    replaced: OrdMap<usize, u64>,
    count: u64,
    bytes: usize,
}

impl Departure {
    pub fn is_removal(event: &KeyEvent) -> bool {
        matches!(event, KeyEvent::Announced { action: "del" | "rename_from" | "move_from", .. })
    }

    pub(super) fn removed_by(args: &[Bytes], at: UnixMillis) -> Self {
        // One more of each than `:why` shows, so that it can tell that there was more.
        const WORDS: usize = 11;
        const WORD_BYTES: usize = 129;
        let by = args.iter().take(WORDS).map(|arg| Bytes::new(&arg[..arg.len().min(WORD_BYTES)]));
        Self::Removed { at, by: by.collect() }
    }

    /// About the memory that keeping it takes.
    fn weight(&self, name: &KeyName) -> usize {
        const ENTRY: usize = 256;
        const CANDIDATE: usize = 64;
        let eviction = match self {
            Self::Evicted(eviction) => eviction,
            Self::Expired(_) => return ENTRY + name.key.len(),
            Self::Removed { by, .. } => {
                return ENTRY
                    + name.key.len()
                    + by.iter().map(|word| size_of::<Bytes>() + word.len()).sum::<usize>();
            }
        };
        let pool = eviction.pool.iter().map(|pooled| &pooled.candidate);
        let candidates = pool.chain(&eviction.sample).chain(eviction.exact.iter().map(|exact| &exact.best));
        2 * ENTRY
            + name.key.len()
            + candidates.map(|candidate| CANDIDATE + candidate.key.len()).sum::<usize>()
    }
}

impl Departures {
    /// How a key last came to be gone, other than with its whole database.
    pub fn of(&self, name: &KeyName) -> Option<&Departure> {
        self.by_key.get(name).map(|(_, departure)| departure)
    }

    /// As [`Self::of`], unless the key may since have come back and gone with its whole database.
    pub fn still_explaining(&self, name: &KeyName) -> Option<&Departure> {
        let (place, departure) = self.by_key.get(name)?;
        self.replaced.get(&name.db).is_none_or(|replaced| place > replaced).then_some(departure)
    }

    pub(super) fn note_replacement(&mut self, db: usize) {
        self.replaced.insert(db, self.count);
    }

    pub(super) fn add(&mut self, name: KeyName, departure: Departure) {
        let weight = departure.weight(&name);
        (self.count, self.bytes) = (self.count + 1, self.bytes + weight);
        self.order.push_back((name.clone(), self.count, weight));
        self.by_key.insert(name, (self.count, departure));
        while self.bytes > limits::DEPARTURE_BYTES
            && let Some((name, place, weight)) = self.order.pop_front()
        {
            self.bytes -= weight;
            if self.by_key.get(&name).is_some_and(|(latest, _)| *latest == place) {
                self.by_key.remove(&name);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_go_first_and_the_weight_stays_within_the_limit() {
        let name = |n: usize| KeyName { db: 0, key: format!("{n:0>50000}").as_bytes().into() };
        let mut departures = Departures::default();
        for n in (0..400).flat_map(|n| [n, 0]) {
            let collected = Collected { name: name(n), deadline: 0, at: 1, how: Expiry::Lazy };
            departures.add(name(n), Departure::Expired(collected));
            assert!(departures.bytes <= limits::DEPARTURE_BYTES);
        }
        assert_eq!([0, 1, 399].map(|n| departures.of(&name(n)).is_some()), [true, false, true]);
    }
}
