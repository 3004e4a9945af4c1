//! Which keys outlive a flood of new ones, at each `maxmemory-samples`.
//!
//! A cache is filled in order, and then half as many keys again are written. Exact LRU evicts the
//! older half of the first keys and no other, so every old key left marks a mistake.

use super::ideal::Ideal;
use super::scratch::{START, Scratch};
use super::{CacheAside, Contender, Pattern, Shape, Workload};
use crate::engine::eviction::Policy;

pub const ROOM: usize = 2000;
pub const KEYS: usize = ROOM + ROOM / 2;
/// Slow enough that the LRU clock's whole seconds hardly matter.
const RATE: usize = 10;
const SAMPLES: [usize; 4] = [2, 3, 5, 10];

#[derive(Clone, Debug)]
pub struct Survivors {
    pub contender: Contender,
    /// `None` where there is no sampling.
    pub samples: Option<usize>,
    /// For each key, oldest first: 1 if it is still there, or else 0.
    pub alive: Vec<f64>,
}

impl Survivors {
    /// The share of the victims that exact LRU would have taken too.
    pub fn accuracy(&self) -> f64 {
        let gone = |keys: &[f64]| keys.len() as f64 - keys.iter().sum::<f64>();
        gone(&self.alive[..KEYS - ROOM]) / gone(&self.alive)
    }

    pub fn json(&self) -> serde_json::Value {
        let by_age = self.alive.chunks(KEYS / 30).map(|keys| keys.iter().sum::<f64>() / keys.len() as f64);
        serde_json::json!({
            "policy": self.contender.id(), "samples": self.samples, "accuracy": self.accuracy(),
            "alive_oldest_first": by_age.collect::<Vec<_>>(),
        })
    }
}

/// From random eviction to exact LRU.
pub fn run(seed: u64) -> Vec<Survivors> {
    let shape =
        Shape { room: Some(ROOM), requests: Some(KEYS), keys: Some(KEYS), rate: Some(RATE), ex: None };
    let workload = Workload::new(Pattern::Loop, shape, seed);
    let policy = |name: &str| Policy::named(name.as_bytes()).expect("the policy exists");
    let sampled = SAMPLES.map(|samples| (policy("allkeys-lru"), Some(samples)));
    let on_redis = [(policy("allkeys-random"), None)].into_iter().chain(sampled).map(|(policy, samples)| {
        let (mut scratch, mut client) =
            (Scratch::under(policy, samples.unwrap_or(1), seed), CacheAside::default());
        for at in 0..KEYS {
            scratch.reach(START + workload.instant(at));
            client.request(&workload, at, |args| scratch.send_within(ROOM, args));
        }
        scratch.send_within(ROOM, &[b"PING"]);
        let mut name = Vec::new();
        let alive = census(|key| {
            workload.write_name(key, &mut name);
            scratch.engine.state().dbs[0].peek(&name).is_some()
        });
        Survivors { contender: Contender::Redis(policy), samples, alive }
    });
    let mut exact = Ideal::exact_lru(&workload);
    (0..KEYS).for_each(|at| exact.request(at));
    let exact =
        Survivors { contender: Contender::ExactLru, samples: None, alive: census(|key| exact.holds(key)) };
    on_redis.chain([exact]).collect()
}

fn census(is_alive: impl FnMut(u32) -> bool) -> Vec<f64> {
    (0..KEYS as u32).map(is_alive).map(f64::from).collect()
}
