//! Two caches that Redis is not, to hold it against.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::{Served, Tally, Workload};

const NEVER: u32 = u32::MAX;

/// Keeps its keys in order, and evicts the last. Like Redis, it stores a key before it makes room.
pub struct Ideal<'a> {
    workload: &'a Workload,
    /// For each request, the next one for the same key. Only a clairvoyant cache has them.
    future: Option<Vec<u32>>,
    held: Vec<Option<Held>>,
    order: BTreeSet<(u32, u32)>,
    deadlines: BinaryHeap<Reverse<(i64, u32)>>,
    pub tally: Tally,
}

#[derive(Clone, Copy)]
struct Held {
    rank: u32,
    deadline: i64,
}

impl<'a> Ideal<'a> {
    /// Evicts the key that was used longest ago.
    pub fn exact_lru(workload: &'a Workload) -> Self {
        let (held, tally) = (vec![None; workload.keys], Tally::default());
        Self { workload, future: None, held, order: BTreeSet::new(), deadlines: BinaryHeap::new(), tally }
    }

    /// Evicts the key that will be needed last: Belady's rule. Without TTLs, nothing does better.
    pub fn clairvoyant(workload: &'a Workload) -> Self {
        let (mut next, mut future) = (vec![NEVER; workload.keys], vec![NEVER; workload.requests.len()]);
        for (at, key) in workload.requests.iter().enumerate().rev() {
            future[at] = std::mem::replace(&mut next[*key as usize], at as u32);
        }
        Self { future: Some(future), ..Self::exact_lru(workload) }
    }

    pub fn request(&mut self, at: usize) {
        let (key, now) = (self.workload.requests[at], self.workload.instant(at));
        while let Some(Reverse((deadline, key))) = self.deadlines.peek().copied().filter(|due| due.0.0 < now)
        {
            self.deadlines.pop();
            if self.held[key as usize].is_some_and(|held| held.deadline == deadline) {
                self.take(key);
                self.tally.expired += 1;
            }
        }
        let found = self.take(key);
        self.tally.count(&if found.is_some() { Served::Hit } else { Served::Stored });
        let deadline = found.map(|held| held.deadline).unwrap_or_else(|| {
            let deadline = self.workload.ttl_seconds(key).map(|ttl| now + 1000 * ttl as i64);
            self.deadlines.extend(deadline.map(|deadline| Reverse((deadline, key))));
            deadline.unwrap_or(i64::MAX)
        });
        let rank = match self.future.as_ref().map(|future| future[at]) {
            // A key that expires before it is next needed is of no further use.
            Some(next) if self.workload.instant(next as usize) > deadline => NEVER,
            Some(next) => next,
            None => NEVER - at as u32,
        };
        self.held[key as usize] = Some(Held { rank, deadline });
        self.order.insert((rank, key));
        if self.order.len() > self.workload.room
            && let Some((_, victim)) = self.order.pop_last()
        {
            self.held[victim as usize] = None;
            self.tally.evicted += 1;
        }
    }

    pub fn holds(&self, key: u32) -> bool {
        self.held[key as usize].is_some()
    }

    fn take(&mut self, key: u32) -> Option<Held> {
        self.held[key as usize].take().inspect(|held| _ = self.order.remove(&(held.rank, key)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::Bytes;
    use crate::sim::cache::Shape;

    /// The most hits that any choice of victims gives.
    fn best(requests: &[u32], mut held: Vec<u32>, room: usize) -> u64 {
        let Some((key, rest)) = requests.split_first() else { return 0 };
        if held.contains(key) {
            return 1 + best(rest, held, room);
        }
        held.push(*key);
        if held.len() <= room {
            return best(rest, held, room);
        }
        let without = |victim: &u32| held.iter().copied().filter(|key| key != victim).collect();
        held.iter().map(|victim| best(rest, without(victim), room)).max().unwrap_or(0)
    }

    fn lru(requests: &[u32], room: usize) -> u64 {
        let mut recent: Vec<u32> = Vec::new();
        let is_hit = |key: &&u32| {
            let place = recent.iter().position(|other| other == *key);
            recent.retain(|other| other != *key);
            recent.insert(0, **key);
            place.is_some_and(|place| place < room)
        };
        requests.iter().filter(is_hit).count() as u64
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn both_agree_with_a_plain_model(requests in prop::collection::vec(0..5u32, 1..12), room in 1..4usize) {
            let workload = Workload::recorded(requests.clone(), vec![Bytes::default(); 5], room, Shape::default());
            let hits = [Ideal::exact_lru(&workload), Ideal::clairvoyant(&workload)].map(|mut ideal| {
                (0..requests.len()).for_each(|at| ideal.request(at));
                ideal.tally.hits
            });
            prop_assert_eq!(hits, [lru(&requests, room), best(&requests, Vec::new(), room)]);
        }
    }
}
