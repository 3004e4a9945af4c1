//! An application that uses Redis as a cache, and the counts that it keeps.

use super::Workload;
use crate::base::Bytes;
use crate::engine::Answer;
use crate::resp::Reply;

/// What a miss fetches from the database. It is too long to be embedded, so that the value, and not
/// the length of a key's name, decides most of what a key takes.
pub const VALUE: &[u8] = b"a row from the database, as the application has cached it...";

/// About what one cached key takes, with its place in the dict.
pub const BYTES_PER_KEY: usize = 114;

/// How many intervals a timeline has.
const SLOTS: usize = 120;

/// Cache-aside: ask Redis first, and on a miss fetch the value and store it.
#[derive(Default)]
pub struct CacheAside {
    key: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Served {
    Hit,
    Stored,
    /// A miss, whose SET got the OOM error.
    Refused,
    /// Any other error, or `None` if the client was made to wait.
    Failed(Option<Bytes>),
}

impl CacheAside {
    #[inline]
    pub fn request(
        &mut self,
        workload: &Workload,
        at: usize,
        mut send: impl FnMut(&[&[u8]]) -> Answer,
    ) -> Served {
        let number = workload.requests[at];
        workload.write_name(number, &mut self.key);
        match send(&[b"GET", &self.key]) {
            Answer::Reply(Reply::Nil) => {}
            answer => return Served::of(answer, Served::Hit),
        }
        let answer = match workload.ttl_seconds(number) {
            Some(ttl) => send(&[b"SET", &self.key, VALUE, b"EX", itoa::Buffer::new().format(ttl).as_bytes()]),
            None => send(&[b"SET", &self.key, VALUE]),
        };
        Served::of(answer, Served::Stored)
    }
}

impl Served {
    #[inline]
    pub fn of(answer: Answer, success: Self) -> Self {
        match answer {
            Answer::Reply(Reply::Error(error)) if error.starts_with(b"OOM command") => Self::Refused,
            Answer::Reply(Reply::Error(error)) => Self::Failed(Some(error)),
            Answer::Reply(_) => success,
            Answer::Blocked => Self::Failed(None),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub requests: u64,
    pub hits: u64,
    pub refused: u64,
    pub evicted: u64,
    pub expired: u64,
}

impl Tally {
    #[inline]
    pub fn count(&mut self, served: &Served) {
        self.requests += 1;
        self.hits += u64::from(*served == Served::Hit);
        self.refused += u64::from(*served == Served::Refused);
    }

    pub fn hit_ratio(&self) -> f64 {
        self.hits as f64 / self.requests.max(1) as f64
    }

    pub fn json(&self, policy: &str) -> serde_json::Value {
        serde_json::json!({
            "policy": policy, "hit_ratio": self.hit_ratio(), "hits": self.hits, "misses": self.requests - self.hits,
            "evictions": self.evicted, "expirations": self.expired, "refused_writes": self.refused,
        })
    }
}

/// A run in even intervals, for plotting.
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    pub requests: usize,
    pub slots: usize,
    pub hit_ratio: Vec<f64>,
    /// In bytes, at the end of each interval.
    pub memory: Vec<f64>,
    /// For each request.
    pub evictions: Vec<f64>,
    pub refusals: Vec<f64>,
    /// As of the last whole interval.
    pub tally: Tally,
}

impl Timeline {
    pub fn new(requests: usize) -> Self {
        Self { requests, slots: SLOTS.min(requests), ..Self::default() }
    }

    /// The requests of each interval, by their places in the workload.
    pub fn intervals(&self) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let Self { requests, slots, .. } = *self;
        (0..slots).map(move |slot| slot * requests / slots..(slot + 1) * requests / slots)
    }

    /// Ends an interval, with the counts of the whole run so far.
    pub fn note(&mut self, tally: Tally, memory: usize) {
        let before = std::mem::replace(&mut self.tally, tally);
        let share = |count: u64| count as f64 / (tally.requests - before.requests).max(1) as f64;
        self.hit_ratio.push(share(tally.hits - before.hits));
        self.evictions.push(share(tally.evicted - before.evicted));
        self.refusals.push(share(tally.refused - before.refused));
        self.memory.push(memory as f64);
    }
}
