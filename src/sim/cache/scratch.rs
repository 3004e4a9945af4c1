//! An engine of an experiment's own, which can be held to a number of keys.

use crate::base::UnixMillis;
use crate::engine::eviction::Policy;
use crate::engine::{Answer, ClientId, Engine};

/// 2030-01-01T12:00:00Z. LRU and LFU round the time, so every experiment starts at the same instant.
pub const START: UnixMillis = 1_893_499_200_000;

pub struct Scratch {
    pub engine: Engine,
    client: ClientId,
}

impl Scratch {
    pub fn new(seed: u64) -> Self {
        let mut engine = Engine::new(seed, START);
        let client = engine.connect("app");
        let mut scratch = Self { engine, client };
        scratch.configure("save", "");
        scratch
    }

    pub fn under(policy: Policy, samples: usize, seed: u64) -> Self {
        let mut scratch = Self::new(seed);
        scratch.configure("maxmemory-policy", policy.name);
        scratch.configure("maxmemory-samples", &samples.to_string());
        scratch
    }

    pub fn configure(&mut self, setting: &str, value: &str) {
        self.send(&[b"CONFIG", b"SET", setting.as_bytes(), value.as_bytes()]);
    }

    #[inline]
    pub fn send(&mut self, args: &[&[u8]]) -> Answer {
        self.engine.execute(self.client, args)
    }

    #[inline]
    pub fn reach(&mut self, instant: UnixMillis) {
        if instant > self.engine.now() {
            self.engine.advance_to(instant);
        }
    }

    /// Sends a command to an engine that has room for exactly so many keys.
    ///
    /// `maxmemory` counts bytes, and what a number of keys takes drifts as the dicts resize. So the
    /// limit is moved whenever it disagrees with the count. A policy that has nothing to evict is
    /// full one key sooner, since Redis lets the last write go over.
    #[inline]
    pub fn send_within(&mut self, room: usize, args: &[&[u8]]) -> Answer {
        let state = self.engine.state();
        let (keys, limit) = (&state.dbs[0], state.config.maxmemory);
        let is_full = keys.len() > room || keys.len() == room && state.config.policy.eligible(keys) == 0;
        let used = keys.memory();
        if is_full != (limit > 0 && used > limit) {
            self.configure("maxmemory", &(used - usize::from(is_full)).to_string());
        }
        self.send(args)
    }
}
