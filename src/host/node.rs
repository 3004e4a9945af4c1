//! One Redis server: an engine, and the place where its files are kept.
//!
//! The disk that the crash lab reasons about is part of the engine's [`State`], so a snapshot or a
//! fork holds the files too, and touches nothing real.
//!
//! [`State`]: crate::engine::State

use crate::base::UnixMillis;
use crate::engine::Engine;

pub struct Node {
    pub engine: Engine,
}

impl Node {
    /// An empty server whose files are in memory only.
    pub fn new(seed: u64, now: UnixMillis) -> Self {
        Self { engine: Engine::new(seed, now) }
    }

    /// A copy, with its files in memory only. It is instant at any size.
    pub fn fork(&self) -> Self {
        Self { engine: Engine::from(self.engine.snapshot()) }
    }
}
