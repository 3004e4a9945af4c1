//! What the engine lends to a value while a command works on it.

use super::{Thresholds, ValueEvent};
use crate::base::{Meter, Rng, Trace, UnixMillis};

pub struct Env<'a> {
    pub thresholds: &'a Thresholds,
    pub now: UnixMillis,
    pub rng: &'a mut Rng,
    /// The seed for any new dict.
    pub hash_seed: u64,
    pub meter: &'a Meter,
    pub trace: &'a mut Trace<ValueEvent>,
}

impl Env<'_> {
    /// Does work of which nothing is reported, such as building a value that no key holds yet.
    pub fn quietly<R>(&mut self, work: impl FnOnce(&mut Env) -> R) -> R {
        work(&mut Env { rng: self.rng, trace: &mut Trace::default(), ..*self })
    }
}

/// Owns all that an [`Env`] borrows, for testing a value without an engine.
#[cfg(test)]
pub struct TestEnv {
    pub thresholds: Thresholds,
    pub now: UnixMillis,
    pub rng: Rng,
    pub meter: Meter,
    pub trace: Trace<ValueEvent>,
}

#[cfg(test)]
impl TestEnv {
    pub fn new(seed: u64) -> Self {
        let rng = rand::SeedableRng::seed_from_u64(seed);
        Self {
            thresholds: Thresholds::default(),
            now: 0,
            rng,
            meter: Meter::default(),
            trace: Trace::default(),
        }
    }

    pub fn env(&mut self) -> Env<'_> {
        let Self { thresholds, now, rng, meter, trace } = self;
        Env { thresholds, now: *now, rng, hash_seed: 0, meter, trace }
    }
}
