//! The keys that an application asks for, in order.

use rand::{RngExt, SeedableRng};

use crate::base::{Bytes, Rng};
use crate::limits::WORKLOAD_REQUESTS;

/// How many keys a cache holds if nothing says otherwise.
const USUAL_ROOM: usize = 200;
/// A cache that misses every request is replaced whole in this many seconds. Any faster, and the
/// LRU clock, which ticks once a second, could hardly tell its keys apart.
const TURNOVER_SECONDS: usize = 5;
const SHIFT_PHASES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Every key is as likely as any other.
    Uniform,
    /// The nth most popular key is asked for 1/n as often as the first.
    Zipf,
    /// Nine requests in ten go to a hot set that fits, and that moves three times.
    Shift,
    /// A hot set that fits. In the middle of the run, two requests in three read a key never seen again.
    Scan,
    /// Round and round a tenth more keys than fit.
    Loop,
    /// Zipf, with TTLs of ten seconds, a minute and an hour. One key in forty has none.
    Ttl,
}

impl Pattern {
    pub const NAMED: [(&str, Self); 6] = [
        ("uniform", Self::Uniform),
        ("zipf", Self::Zipf),
        ("shift", Self::Shift),
        ("scan", Self::Scan),
        ("loop", Self::Loop),
        ("ttl", Self::Ttl),
    ];

    pub fn named(word: &[u8]) -> Option<Self> {
        Self::NAMED.iter().find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes())).map(|(_, it)| *it)
    }

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    fn usual_keys(self, room: usize) -> usize {
        match self {
            Self::Uniform => 4 * room,
            Self::Zipf | Self::Shift | Self::Ttl => 10 * room,
            Self::Scan => (room * 4).div_ceil(5),
            Self::Loop => (room * 11).div_ceil(10),
        }
    }
}

/// The sizes of a workload, each at least 1. Those left out follow from the room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// How many keys the cache holds.
    pub room: Option<usize>,
    pub requests: Option<usize>,
    pub keys: Option<usize>,
    /// Requests in a second of the lab's clock.
    pub rate: Option<usize>,
    /// A TTL for every key, in seconds.
    pub ex: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Workload {
    /// `None` for a trace.
    pub pattern: Option<Pattern>,
    /// Each is a number below `keys`.
    pub requests: Vec<u32>,
    pub keys: usize,
    pub room: usize,
    pub rate: usize,
    ex: Option<usize>,
    /// The keys of a trace. Other keys are named by their numbers.
    names: Vec<Bytes>,
}

impl Workload {
    pub fn new(pattern: Pattern, shape: Shape, seed: u64) -> Self {
        let room = shape.room.unwrap_or(USUAL_ROOM);
        let count = shape.requests.unwrap_or((100 * room).clamp(1000, 1_000_000));
        let keys = shape.keys.unwrap_or(pattern.usual_keys(room).min(WORKLOAD_REQUESTS));
        // The engine draws from the same seed, and must not draw the same numbers.
        let mut rng = Rng::seed_from_u64(!seed);
        let popularity = matches!(pattern, Pattern::Zipf | Pattern::Ttl).then(|| running_popularity(keys));
        let (hot, mut unseen) = ((room * 3).div_ceil(4).min(keys), keys..);
        let request = |at: usize| match (pattern, &popularity) {
            (_, Some(sums)) => {
                let point = rng.random::<f64>() * sums[keys - 1];
                sums.partition_point(|sum| *sum < point)
            }
            (Pattern::Shift, _) if rng.random_ratio(9, 10) => {
                (at * SHIFT_PHASES / count * hot + rng.random_range(0..hot)) % keys
            }
            (Pattern::Scan, _) if (3..7).contains(&(at * 10 / count)) && !at.is_multiple_of(3) => {
                unseen.next().unwrap_or(0)
            }
            (Pattern::Loop, _) => at % keys,
            _ => rng.random_range(0..keys),
        };
        let requests = (0..count).map(request).map(|key| key as u32).collect();
        Self {
            pattern: Some(pattern),
            keys: unseen.start,
            ..Self::recorded(requests, Vec::new(), room, shape)
        }
    }

    pub(super) fn recorded(requests: Vec<u32>, names: Vec<Bytes>, room: usize, shape: Shape) -> Self {
        let rate = shape.rate.unwrap_or(room.div_ceil(TURNOVER_SECONDS));
        Self { pattern: None, requests, keys: names.len(), room, rate, ex: shape.ex, names }
    }

    pub fn name(&self) -> &'static str {
        self.pattern.map_or("trace", Pattern::name)
    }

    /// The milliseconds from the start to request number `at`.
    #[inline]
    pub fn instant(&self, at: usize) -> i64 {
        (at as u64 * 1000 / self.rate as u64) as i64
    }

    pub fn has_ttls(&self) -> bool {
        self.ex.is_some() || self.pattern == Some(Pattern::Ttl)
    }

    #[inline]
    pub fn ttl_seconds(&self, key: u32) -> Option<usize> {
        let is_mixed = self.pattern == Some(Pattern::Ttl) && key % 40 != 39;
        self.ex.or(is_mixed.then_some([3600, 60, 10][key as usize % 3]))
    }

    /// The same workload with numbered keys, which all take the same memory.
    pub(super) fn numbered(self) -> Self {
        Self { names: Vec::new(), ..self }
    }

    #[inline]
    pub fn write_name(&self, key: u32, name: &mut Vec<u8>) {
        name.clear();
        match self.names.get(key as usize) {
            Some(own) => name.extend_from_slice(own),
            None => {
                name.extend_from_slice(b"item:");
                name.extend_from_slice(itoa::Buffer::new().format(key).as_bytes());
            }
        }
    }
}

/// For each key of a Zipf workload, its popularity added to that of the keys before it.
fn running_popularity(keys: usize) -> Vec<f64> {
    let mut sum = 0.0;
    let add = |rank| {
        sum += 1.0 / rank as f64;
        sum
    };
    (1..=keys).map(add).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_tenth_key_of_a_zipf_workload_is_a_tenth_as_popular_as_the_first() {
        let workload = Workload::new(Pattern::Zipf, Shape { requests: Some(100_000), ..Shape::default() }, 1);
        let asked = |key| workload.requests.iter().filter(|each| **each == key).count() as f64;
        assert!((9.0..11.0).contains(&(asked(0) / asked(9))));
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn any_shape_gives_its_requests(pattern in 0..6usize, room in 1..30usize, count in 1..99usize, keys in prop::option::of(1..9usize)) {
            let (name, pattern) = Pattern::NAMED[pattern];
            let workload = Workload::new(pattern, Shape { room: Some(room), requests: Some(count), keys, ..Shape::default() }, 1);
            prop_assert_eq!((workload.name(), workload.requests.len()), (name, count));
            prop_assert!(workload.requests.iter().all(|key| (*key as usize) < workload.keys));
        }
    }
}
