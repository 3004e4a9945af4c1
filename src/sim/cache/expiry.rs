//! Four ways to collect expired keys, on one workload: the memory that each wastes, and its work.
//!
//! Redis uses the last. The others are the same engine with the cycle switched off, with reads that
//! do not check the deadline, or with a heap of timers beside it.

use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

use rand::{RngExt, SeedableRng};

use super::VALUE;
use super::scratch::{START, Scratch};
use crate::base::{Rng, UnixMillis};

pub const SECONDS: usize = 60;
pub const WRITES_A_SECOND: usize = 100;
/// Each write is followed by a read of one of this many latest keys.
const READ_AMONG: usize = 1000;
/// Every other key lives for up to this long, and the rest for an hour.
const SHORT_TTL_MILLIS: i64 = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Timers,
    Lazy,
    Periodic,
    Both,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub strategy: Strategy,
    /// The bytes that expired keys held, at the end of each second.
    pub stale_bytes: Vec<f64>,
    /// The deadlines that were compared, with the clock or with each other.
    pub work: u64,
    /// Reads that were answered with an expired value.
    pub stale_reads: u64,
}

impl Outcome {
    pub fn json(&self) -> serde_json::Value {
        let stale: Vec<_> = self.stale_bytes.iter().map(|bytes| *bytes as u64).collect();
        serde_json::json!({
            "strategy": self.strategy.id(), "stale_bytes_each_second": stale, "deadlines_compared": self.work,
            "stale_reads": self.stale_reads,
        })
    }
}

impl Strategy {
    pub const ALL: [Self; 4] = [Self::Timers, Self::Lazy, Self::Periodic, Self::Both];

    fn id(self) -> &'static str {
        ["timers", "lazy", "periodic", "both"][self as usize]
    }

    pub fn run(self, seed: u64) -> Outcome {
        let (mut scratch, mut rng) = (Scratch::new(seed), Rng::seed_from_u64(!seed));
        if matches!(self, Self::Timers | Self::Lazy) {
            scratch.send(&[b"DEBUG", b"SET-ACTIVE-EXPIRE", b"0"]);
        }
        let (work, mut timers) = (&Cell::new(0), BinaryHeap::<Timer>::new());
        let (mut stale_bytes, mut stale_reads) = (Vec::new(), 0);
        let name = |key: usize| format!("session:{key}").into_bytes();
        for key in 0..SECONDS * WRITES_A_SECOND {
            let now = START + (key * 1000 / WRITES_A_SECOND) as i64;
            scratch.reach(now);
            while let Some(due) = timers.peek().filter(|timer| timer.deadline < now).map(|timer| timer.key) {
                timers.pop();
                scratch.send(&[b"DEL", &name(due)]);
            }

            let ttl = if key % 2 == 0 { rng.random_range(1000..=SHORT_TTL_MILLIS) } else { 3_600_000 };
            scratch.send(&[b"SET", &name(key), VALUE, b"PX", ttl.to_string().as_bytes()]);
            if self == Self::Timers {
                timers.push(Timer { deadline: now + ttl, key, work });
            }

            let (wanted, keys) = (
                name(rng.random_range(key.saturating_sub(READ_AMONG)..=key)),
                &scratch.engine.state().dbs[0],
            );
            let found = keys.peek(&wanted);
            if matches!(self, Self::Lazy | Self::Both) {
                work.set(work.get() + u64::from(found.is_some()));
                scratch.send(&[b"GET", &wanted]);
            } else {
                stale_reads += u64::from(found.is_some_and(|id| keys.is_expired(id, now)));
            }

            if (key + 1) % WRITES_A_SECOND == 0 {
                let keys = &scratch.engine.state().dbs[0];
                let stale = keys.deadlines().iter().filter(|(_, deadline)| deadline.at < now);
                stale_bytes
                    .push(stale.map(|(_, deadline)| keys.allocated(deadline.object)).sum::<usize>() as f64);
            }
        }
        let work = work.get() + scratch.engine.state().stats.deadlines_checked;
        Outcome { strategy: self, stale_bytes, work, stale_reads }
    }
}

/// An entry of the heap, which counts how often it is compared. The soonest is the greatest.
struct Timer<'a> {
    deadline: UnixMillis,
    key: usize,
    work: &'a Cell<u64>,
}

impl Ord for Timer<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.work.set(self.work.get() + 1);
        other.deadline.cmp(&self.deadline)
    }
}

impl PartialOrd for Timer<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Timer<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.deadline == other.deadline
    }
}

impl Eq for Timer<'_> {}
